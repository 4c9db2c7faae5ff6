/*
 * split.c
 *		Aggregating a distributed matrix on its nodes.
 *
 * postgres_fdw sends only whole aggregates.  So each is split into ordinary ones that a node
 * computes for its groups, and an expression over further ones that adds those up.  Both halves are
 * one query of remote/query.c, and this scan gives its rows as the result of the grouping.
 *
 * The scan's own target list has the groups, the aggregates, and then the clauses, which it does
 * not give.  Their parameters are listed in custom_exprs, where the planner looks for them.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_aggregate.h"
#include "catalog/pg_type.h"
#include "commands/explain.h"
#include "executor/executor.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/restrictinfo.h"
#include "optimizer/tlist.h"
#include "parser/parsetree.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/selfuncs.h"

#include "catalog/cache.h"
#include "compat.h"
#include "remote/clauses.h"
#include "remote/query.h"
#include "scan/access.h"
#include "scan/split.h"

/* In custom_private. */
enum
{
	SPLIT_MATRIX,
	SPLIT_NGROUPS,
	SPLIT_NAGGREGATES,
};

typedef struct SplitState
{
	CustomScanState base;
	MemoryContext context; /* from the first row to a rescan */
	AimQuery *query;
} SplitState;

/* The two select lists in the making. */
typedef struct Halves
{
	const AimMatrix *matrix;
	Index varno;
	ExprContext *econtext;
	int npartials;
	StringInfoData partial;
	StringInfoData final;
} Halves;

/* The aggregate that adds up the results of this one.  NULL if it cannot be split. */
static const char *
combiner_of(const Aggref *call)
{
	static const char *const combiners[][2] = {
		{"count", "sum"}, {"sum", "sum"},			{"avg", "sum"},			{"min", "min"},
		{"max", "max"},	  {"bool_and", "bool_and"}, {"bool_or", "bool_or"}, {"every", "every"},
	};

	if (call->aggfnoid >= FirstGenbkiObjectId || call->aggdistinct != NIL || call->aggorder != NIL)
		return NULL;
	for (int i = 0; i < lengthof(combiners); i++)
		if (strcmp(get_func_name(call->aggfnoid), combiners[i][0]) == 0)
			return combiners[i][1];
	return NULL;
}

static Expr *
argument_of(const Aggref *call)
{
	return call->args != NIL ? linitial_node(TargetEntry, call->args)->expr : NULL;
}

static char *
expression_sql(const Halves *halves, Expr *expr)
{
	return aim_clause_sql(
		halves->matrix, aim_clause_resolve(halves->matrix, expr, halves->varno, halves->econtext));
}

/* Have the nodes give one more column, and say what it is called. */
static char *
add_partial(Halves *halves, const char *sql)
{
	char *name = psprintf("c%d", ++halves->npartials);

	appendStringInfo(&halves->partial, "%s%s AS %s", halves->npartials > 1 ? ", " : "", sql, name);
	return name;
}

static char *
split_aggregate(Halves *halves, const Aggref *call)
{
	const char *name = get_func_name(call->aggfnoid);
	const char *argument = call->args != NIL ? expression_sql(halves, argument_of(call)) : "*";
	const char *filter = call->aggfilter != NULL ? psprintf(" FILTER (WHERE %s)",
															expression_sql(halves, call->aggfilter))
												 : "";
	const char *sum;

	if (strcmp(name, "avg") != 0)
		return psprintf("%s(%s)", combiner_of(call),
						add_partial(halves, psprintf("%s(%s)%s", name, argument, filter)));

	/* The sum of reals is a real, but their average is taken in double precision. */
	sum = add_partial(halves, psprintf("sum((%s)%s)%s", argument,
									   call->aggtype == FLOAT8OID ? "::float8" : "", filter));
	return psprintf("sum(%s) / sum(%s)", sum,
					add_partial(halves, psprintf("count(%s)%s", argument, filter)));
}

static AimQuery *
begin_query(SplitState *state)
{
	const CustomScan *plan = (CustomScan *) state->base.ss.ps.plan;
	int ngroups = intVal(list_nth(plan->custom_private, SPLIT_NGROUPS));
	int ncolumns = ngroups + intVal(list_nth(plan->custom_private, SPLIT_NAGGREGATES));
	List *exprs = get_tlist_exprs(plan->custom_scan_tlist, true);
	const List *vars = pull_var_clause((Node *) exprs, PVC_RECURSE_AGGREGATES);
	Halves halves = {
		aim_matrix_open((Oid) intVal(list_nth(plan->custom_private, SPLIT_MATRIX)), NoLock),
		vars != NIL ? linitial_node(Var, vars)->varno : 0, state->base.ss.ps.ps_ExprContext};
	StringInfo grouping = makeStringInfo();
	AimQuerySpec spec = {halves.matrix, AIM_LINK_PROFILES};

	initStringInfo(&halves.partial);
	initStringInfo(&halves.final);
	for (int i = 0; i < ncolumns; i++)
	{
		Expr *expr = list_nth(exprs, i);

		appendStringInfo(
			&halves.final, "%s(%s)::%s", i > 0 ? ", " : "",
			i < ngroups ? add_partial(&halves, expression_sql(&halves, expr))
						: split_aggregate(&halves, (Aggref *) expr),
			format_type_extended(exprType((Node *) expr), -1,
								 FORMAT_TYPE_TYPEMOD_GIVEN | FORMAT_TYPE_FORCE_QUALIFY));
		if (i < ngroups)
			appendStringInfo(grouping, "%s %d", i > 0 ? "," : "GROUP BY", i + 1);
	}

	spec.clauses = aim_clauses_resolve(halves.matrix, list_copy_tail(exprs, ncolumns), halves.varno,
									   halves.econtext);
	spec.targets = halves.partial.data;
	spec.final_targets = halves.final.data;
	spec.grouping = spec.final_grouping = grouping->data;
	return aim_query_begin(&spec);
}

static TupleTableSlot *
next_row(ScanState *node)
{
	SplitState *state = (SplitState *) node;
	TupleTableSlot *slot = ExecClearTuple(node->ss_ScanTupleSlot);
	const TupleTableSlot *row;

	if (state->query == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(state->context);

		state->query = begin_query(state);
		MemoryContextSwitchTo(caller);
	}
	row = aim_query_next(state->query);
	if (row == NULL)
		return slot;

	ExecStoreAllNullTuple(slot);
	memcpy(slot->tts_values, row->tts_values, row->tts_nvalid * sizeof(Datum));
	memcpy(slot->tts_isnull, row->tts_isnull, row->tts_nvalid * sizeof(bool));
	return slot;
}

static bool
recheck_row(ScanState *node, TupleTableSlot *slot)
{
	return true;
}

static void
begin_scan(CustomScanState *node, EState *estate, int flags)
{
	((SplitState *) node)->context =
		AllocSetContextCreate(estate->es_query_cxt, "aim split", ALLOCSET_DEFAULT_SIZES);
}

static TupleTableSlot *
exec_scan(CustomScanState *node)
{
	return ExecScan(&node->ss, next_row, recheck_row);
}

static void
stop(CustomScanState *node)
{
	SplitState *state = (SplitState *) node;

	if (state->query != NULL)
		aim_query_end(state->query);
	state->query = NULL;
	MemoryContextReset(state->context);
}

static void
explain_scan(CustomScanState *node, List *ancestors, ExplainState *explain)
{
	const CustomScan *plan = (CustomScan *) node->ss.ps.plan;

	ExplainPropertyText("Aggregated on Nodes",
						get_rel_name((Oid) intVal(list_nth(plan->custom_private, SPLIT_MATRIX))),
						explain);
}

static Node *
create_state(CustomScan *plan)
{
	static const CustomExecMethods methods = {
		.CustomName = "aim split",
		.BeginCustomScan = begin_scan,
		.ExecCustomScan = exec_scan,
		.ReScanCustomScan = stop,
		.EndCustomScan = stop,
		.ExplainCustomScan = explain_scan,
	};
	SplitState *state = palloc0(sizeof(SplitState));

	NodeSetTag(state, T_CustomScanState);
	state->base.methods = &methods;
	return (Node *) state;
}

const CustomScanMethods aim_split_scan_methods = {.CustomName = "aim split",
												  .CreateCustomScanState = create_state};

static bool
find_parameters(Node *node, List **parameters)
{
	if (node != NULL && IsA(node, Param))
		*parameters = lappend(*parameters, node);
	return node != NULL && expression_tree_walker(node, find_parameters, parameters);
}

/* The path has what goes to custom_private, the scan's expressions, and HAVING. */
static Plan *
make_plan(PlannerInfo *root, RelOptInfo *rel, CustomPath *path, List *targets, List *clauses,
		  List *children)
{
	CustomScan *scan = makeNode(CustomScan);
	ListCell *cell;

	scan->scan.plan.targetlist = targets;
	scan->scan.plan.qual = lthird(path->custom_private);
	scan->flags = path->flags;
	scan->custom_private = linitial(path->custom_private);
	foreach (cell, (List *) lsecond(path->custom_private))
		scan->custom_scan_tlist = lappend(
			scan->custom_scan_tlist, makeTargetEntry(copyObject(lfirst(cell)),
													 foreach_current_index(cell) + 1, NULL, false));
	find_parameters(lsecond(path->custom_private), &scan->custom_exprs);
	scan->methods = &aim_split_scan_methods;
	return &scan->scan.plan;
}

static bool
can_all_be_sent(const AimMatrix *matrix, Index varno, const List *exprs)
{
	ListCell *cell;

	foreach (cell, exprs)
	{
		Expr *expr = lfirst(cell);
		const Aggref *call = (Aggref *) expr;

		if (expr == NULL)
			continue;
		if (IsA(expr, Aggref) ? combiner_of(call) == NULL ||
									!can_all_be_sent(matrix, varno,
													 list_make2(argument_of(call), call->aggfilter))
							  : aim_clause_resolve(matrix, expr, varno, NULL) == NULL)
			return false;
	}
	return true;
}

/* The distributed matrix that is all of a relation, if it is one. */
static const AimMatrix *
find_matrix(PlannerInfo *root, const RelOptInfo *rel)
{
	const AimMatrix *matrix;

	if (rel->reloptkind != RELOPT_BASEREL || IS_DUMMY_REL(unconstify(RelOptInfo *, rel)) ||
		!aim_access_entry_is_matrix(planner_rt_fetch(rel->relid, root)))
		return NULL;
	matrix = aim_matrix_try_open(planner_rt_fetch(rel->relid, root)->relid, NoLock);
	return matrix != NULL && aim_matrix_is_distributed(matrix) ? matrix : NULL;
}

static List *
list_aggregates(List *exprs)
{
	List *aggregates = NIL;
	ListCell *cell;

	foreach (cell,
			 pull_var_clause((Node *) exprs, PVC_INCLUDE_AGGREGATES | PVC_INCLUDE_PLACEHOLDERS))
		if (!IsA(lfirst(cell), Var))
			aggregates = list_append_unique(aggregates, lfirst(cell));
	return aggregates;
}

void
aim_split_add_path(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output,
				   const GroupPathExtraData *extra)
{
	static const CustomPathMethods methods = {.CustomName = "aim split",
											  .PlanCustomPath = make_plan};
	const AimMatrix *matrix = find_matrix(root, input);
	List *having = (List *) extra->havingQual;
	List *groups;
	List *aggregates;
	List *exprs;
	CustomPath *custom;

	if (matrix == NULL || root->parse->groupingSets != NIL || root->parse->hasTargetSRFs ||
		root->qual_security_level > 0)
		return;
	groups = get_sortgrouplist_exprs(root->parse->groupClause, extra->targetList);
	aggregates = list_aggregates(list_concat_copy(output->reltarget->exprs, having));
	exprs = list_concat_copy(groups, aggregates);
	if (exprs == NIL)
		return;
	exprs = list_concat(exprs, extract_actual_clauses(input->baserestrictinfo, true));
	exprs = list_concat(exprs, extract_actual_clauses(input->baserestrictinfo, false));
	if (!can_all_be_sent(matrix, input->relid, exprs))
		return;

	custom = makeNode(CustomPath);
	custom->path.pathtype = T_CustomScan;
	custom->path.parent = output;
	custom->path.pathtarget = output->reltarget;
	custom->path.rows =
		groups != NIL ? estimate_num_groups(root, groups, input->rows, NULL, NULL) : 1;
	custom->path.total_cost = custom->path.rows * cpu_tuple_cost;
	custom->flags = CUSTOMPATH_SUPPORT_PROJECTION;
	custom->custom_private =
		list_make3(list_make3(makeInteger((int) matrix->relid), makeInteger(list_length(groups)),
							  makeInteger(list_length(aggregates))),
				   exprs, having);
	custom->methods = &methods;
	add_path(output, &custom->path);
}
