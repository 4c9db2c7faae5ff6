/*
 * subquery_run.c
 *		Executing the subqueries of campaigns.
 *
 * A wrapped subquery (subquery.c) becomes a query of one row, and its call of aim_subquery() gets
 * the text of that in place of the SubLink.  The query takes the arguments from a subquery in its
 * FROM clause.  So the planner treats the SubLink as correlated, and one executor can serve many
 * events by rescanning: an event costs no more than a row of a nested loop, and what does not
 * depend on the arguments is computed once.  An executor lasts as long as the guard in which it was
 * started.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"
#include "utils/snapmgr.h"

#include "expr/plan_cache.h"
#include "expr/subquery.h"
#include "expr/subquery_run.h"

#define ARGUMENTS "outer_row"

/* A query whose executor has been started. */
typedef struct OpenQuery
{
	AimUndoEntry undo;

	ResourceOwner owner;
	CachedPlan *plan;
	QueryDesc *desc;
} OpenQuery;

/* What a call of aim_subquery() keeps in its FmgrInfo. */
typedef struct CallCache
{
	uint64 generation;
	OpenQuery *query;
} CallCache;

static void forget_query(void *entry);

AimUndoStack aim_subquery_undo = {.roll_back = forget_query, .merge = aim_undo_never_merge};

/* Raised whenever an OpenQuery goes, which outdates all CallCaches. */
static uint64 generation = 1;

/*
 * Free an OpenQuery.  After an error, the subtransaction frees its executor and releases its plan.
 */
static void
forget_query(void *entry)
{
	generation++;
	pfree(entry);
}

/* An AimParameterWriter.  Parameters beyond the "*count" arguments are the columns of "list". */
static void
append_parameter(StringInfo out, int number, const void *count)
{
	if (number <= *(const int *) count)
		appendStringInfo(out, ARGUMENTS ".p%d", number);
	else
		appendStringInfo(out, "list.c%d", number - *(const int *) count);
}

/* Tree mutator: number the parameters for a SubLink's own columns after its "*count" arguments. */
static Node *
number_columns(Node *node, int *count)
{
	Param *param;

	if (node == NULL || IsA(node, SubLink))
		return node;
	if (!IsA(node, Param) || ((Param *) node)->paramkind != PARAM_SUBLINK)
		return expression_tree_mutator(node, number_columns, count);
	param = (Param *) copyObject(node);
	param->paramkind = PARAM_EXTERN;
	param->paramid += *count;
	return (Node *) param;
}

static char *
sql_of(Node *expr, int count)
{
	StringInfo out = makeStringInfo();

	aim_subquery_append_sql(out, expr, list_make2(ARGUMENTS, "list"), append_parameter, &count);
	return out->data;
}

/*
 * If a SubLink is an IN, or the like with an equality that is NULL only for a NULL operand, list
 * its comparisons.  Otherwise return NIL.
 */
static List *
list_equalities(const SubLink *link, int count)
{
	List *tests;
	ListCell *cell;

	if (link->subLinkType != ANY_SUBLINK)
		return NIL;
	tests = make_ands_implicit((Expr *) number_columns(link->testexpr, &count));
	foreach (cell, tests)
		if (!IsA(lfirst(cell), OpExpr) ||
			get_mergejoin_opfamilies(lfirst_node(OpExpr, cell)->opno) == NIL ||
			!op_strict(lfirst_node(OpExpr, cell)->opno))
			return NIL;
	return tests;
}

/* Return SQL that is true if the left (0) or the right (1) operand of some comparison is NULL. */
static char *
any_is_null_sql(const List *tests, int side, int count)
{
	StringInfo out = makeStringInfo();
	ListCell *cell;

	foreach (cell, tests)
		appendStringInfo(out, "%s(%s) IS NULL", out->len > 0 ? " OR " : "",
						 sql_of(list_nth(lfirst_node(OpExpr, cell)->args, side), count));
	return out->data;
}

/*
 * Return the SQL for an IN in terms of EXISTS.  The server would read the whole list to answer IN,
 * but answers EXISTS from an index.  Unless "tells_null" is set, the result is false for NULL.
 */
static char *
membership_sql(const SubLink *link, List *tests, int count, bool tells_null)
{
	const char *test = sql_of((Node *) make_ands_explicit(tests), count);
	SubLink *rows = makeNode(SubLink);
	StringInfo exists = makeStringInfo();

	/* This is written as the bare query in parentheses. */
	rows->subLinkType = EXPR_SUBLINK;
	rows->subselect = link->subselect;
	appendStringInfo(exists, "EXISTS (SELECT FROM %s list (c1", sql_of((Node *) rows, count));
	for (int i = 2; i <= list_length(tests); i++)
		appendStringInfo(exists, ", c%d", i);
	appendStringInfoString(exists, ") WHERE");

	if (!tells_null)
		return psprintf("%s %s)", exists->data, test);
	return psprintf("CASE WHEN %s %s) THEN true WHEN (%s OR %s %s)) AND %s (%s) IS NULL) THEN NULL "
					"ELSE false END",
					exists->data, test, any_is_null_sql(tests, 0, count), exists->data,
					any_is_null_sql(tests, 1, count), exists->data, test);
}

/* Return a copy of a wrapper that has the text of its query in place of the SubLink. */
static Node *
prepare_wrapper(const FuncExpr *wrapper, bool tells_null)
{
	FuncExpr *call = copyObject(unconstify(FuncExpr *, wrapper));
	SubLink *link = linitial_node(SubLink, call->args);
	int count = list_length(call->args) - 1;
	List *tests = list_equalities(link, count);
	StringInfo sql = makeStringInfo();

	appendStringInfo(sql, "SELECT %s FROM (SELECT",
					 tests != NIL ? membership_sql(link, tests, count, tells_null)
								  : sql_of((Node *) link, count));
	for (int i = 1; i <= count; i++)
	{
		Oid collation = exprCollation(list_nth(call->args, i));

		appendStringInfo(sql, "%s $%d", i > 1 ? "," : "", i);
		if (OidIsValid(collation))
			appendStringInfo(sql, " COLLATE %s", generate_collation_name(collation));
		appendStringInfo(sql, " AS p%d", i);
	}
	appendStringInfoString(sql, " OFFSET 0) " ARGUMENTS);
	linitial(call->args) =
		makeConst(CSTRINGOID, -1, InvalidOid, -2, CStringGetDatum(sql->data), false, false);
	return (Node *) call;
}

static Node *
prepare_all(Node *node, void *unused)
{
	if (node != NULL && aim_subquery_is_wrapper(node))
		return prepare_wrapper((FuncExpr *) node, true);
	return expression_tree_mutator(node, prepare_all, NULL);
}

/* Like prepare_all(), where only whether the result is true matters. */
static Node *
prepare_for_truth(Node *node)
{
	List *arguments = NIL;
	ListCell *cell;

	check_stack_depth();
	if (aim_subquery_is_wrapper(node))
		return prepare_wrapper((FuncExpr *) node, false);
	if (!is_andclause(node) && !is_orclause(node))
		return prepare_all(node, NULL);
	foreach (cell, ((BoolExpr *) node)->args)
		arguments = lappend(arguments, prepare_for_truth(lfirst(cell)));
	return (Node *) makeBoolExpr(((BoolExpr *) node)->boolop, arguments, -1);
}

/*
 * Return an expression whose subqueries the executor can run, inside a guard.  If "is_condition" is
 * set, it may be false where it should be NULL.  Call this in the sandbox.
 */
Expr *
aim_subquery_prepare(Expr *expr, bool is_condition)
{
	if (!aim_subquery_exists(expr))
		return expr;
	return (Expr *) (is_condition ? prepare_for_truth((Node *) expr)
								  : prepare_all((Node *) expr, NULL));
}

/* Start the executor for a call's query, as the current role and under the active snapshot. */
static OpenQuery *
open_query(FunctionCallInfo fcinfo)
{
	MemoryContext caller = MemoryContextSwitchTo(CurTransactionContext);
	OpenQuery opened = {.owner = CurrentResourceOwner};
	ParamListInfo parameters = makeParamList(PG_NARGS() - 1);
	const char *sql = pstrdup(PG_GETARG_CSTRING(0));
	Oid types[FUNC_MAX_ARGS];
	OpenQuery *query;

	for (int i = 0; i < parameters->numParams; i++)
	{
		types[i] = get_fn_expr_argtype(fcinfo->flinfo, i + 1);
		parameters->params[i] = (ParamExternData){.isnull = true, .ptype = types[i]};
	}
	SPI_connect();
	opened.plan = SPI_plan_get_cached_plan(aim_plan_cache_get(sql, parameters->numParams, types));
	SPI_finish();

	opened.desc =
		CreateQueryDesc(linitial_node(PlannedStmt, opened.plan->stmt_list), sql,
						GetActiveSnapshot(), InvalidSnapshot, None_Receiver, parameters, NULL, 0);
	ExecutorStart(opened.desc, 0);
	MemoryContextSwitchTo(caller);
	if (TupleDescAttr(opened.desc->tupDesc, 0)->atttypid != get_fn_expr_rettype(fcinfo->flinfo))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("a column has changed since the subquery was compiled"),
				errhint("Update the campaign to have it compiled again."));

	query =
		memcpy(MemoryContextAlloc(TopTransactionContext, sizeof(opened)), &opened, sizeof(opened));
	aim_undo_push(&aim_subquery_undo, &query->undo);
	return query;
}

/* End the executors of a subtransaction that is about to commit. */
void
aim_subquery_before_subcommit(int level)
{
	OpenQuery *query;

	while ((query = aim_undo_top(&aim_subquery_undo)) != NULL && query->undo.level == level)
	{
		const char *sql = query->desc->sourceText;
		ParamListInfo parameters = query->desc->params;

		ExecutorFinish(query->desc);
		ExecutorEnd(query->desc);
		FreeQueryDesc(query->desc);
		ReleaseCachedPlan(query->plan, query->owner);
		pfree(unconstify(char *, sql));
		pfree(parameters);
		forget_query(aim_undo_pop(&aim_subquery_undo));
	}
}

/* Return the open query for a call, starting one if need be. */
static OpenQuery *
query_of(FunctionCallInfo fcinfo)
{
	CallCache *cache = fcinfo->flinfo->fn_extra;

	if (unlikely(cache == NULL))
	{
		if (GetCurrentTransactionNestLevel() == AIM_TOP_LEVEL || PG_ARGISNULL(0) ||
			get_fn_expr_argtype(fcinfo->flinfo, 0) != CSTRINGOID)
			ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
					errmsg("aim_subquery() cannot be called from SQL"));
		cache = fcinfo->flinfo->fn_extra =
			MemoryContextAllocZero(fcinfo->flinfo->fn_mcxt, sizeof(CallCache));
	}
	if (unlikely(cache->generation != generation))
	{
		OpenQuery *query = open_query(fcinfo);

		*cache = (CallCache){generation, query};
	}
	return cache->query;
}

PG_FUNCTION_INFO_V1(aim_subquery);

/* Run the query whose text is the first argument, with the others as its parameters. */
Datum
aim_subquery(PG_FUNCTION_ARGS)
{
	QueryDesc *desc = query_of(fcinfo)->desc;
	Form_pg_attribute column = TupleDescAttr(desc->tupDesc, 0);
	MemoryContext caller = MemoryContextSwitchTo(desc->estate->es_query_cxt);
	Datum result;

	for (int i = 1; i < PG_NARGS(); i++)
	{
		desc->params->params[i - 1].value = PG_GETARG_DATUM(i);
		desc->params->params[i - 1].isnull = PG_ARGISNULL(i);
	}
	ExecReScan(desc->planstate);
	result = slot_getattr(ExecProcNode(desc->planstate), 1, &fcinfo->isnull);
	MemoryContextSwitchTo(caller);
	return fcinfo->isnull ? (Datum) 0 : datumCopy(result, column->attbyval, column->attlen);
}
