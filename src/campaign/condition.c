/*
 * condition.c
 *		A campaign's condition as an SQL expression.
 *
 * The text is parsed once as typed, under its author's search_path, and is kept beside that with
 * every name qualified.  All later parsing is of the second form, in the sandbox.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "access/transam.h"
#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "nodes/plannodes.h"
#include "optimizer/optimizer.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"

#include "campaign/condition.h"
#include "catalog/expression.h"
#include "catalog/extension.h"

static Node *
resolve_column(ParseState *pstate, ColumnRef *ref)
{
	const AimMatrix *matrix = pstate->p_ref_hook_state;
	const char *qualifier = list_length(ref->fields) > 1 ? strVal(linitial(ref->fields)) : "new";
	Oid source = matrix->definition->source;
	Node *var = NULL;

	if (list_length(ref->fields) > 2)
		ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
				errmsg("name \"%s\" has too many parts", NameListToString(ref->fields)),
				errhint("Write a field of a composite column as (event.column).field."),
				parser_errposition(pstate, ref->location));

	if (strcmp(qualifier, "event") == 0)
		var = aim_parser_column(pstate, source, AIM_VAR_EVENT, ref);
	else if (strcmp(qualifier, "new") == 0 || strcmp(qualifier, matrix->name) == 0)
		var = aim_parser_column(pstate, matrix->relid, AIM_VAR_PROFILE, ref);
	else
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("reading \"%s\" in a condition is not supported", qualifier),
				errhint("A condition can name the matrix's columns, and the source's as "
						"event.column."),
				parser_errposition(pstate, ref->location));

	if (var == NULL)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
				errmsg("column \"%s\" does not exist", NameListToString(ref->fields)),
				list_length(ref->fields) == 1 &&
						aim_parser_column(pstate, source, AIM_VAR_EVENT, ref) != NULL
					? errhint("The event's column is written event.%s.", strVal(llast(ref->fields)))
					: 0,
				parser_errposition(pstate, ref->location));
	return var;
}

Expr *
aim_condition_parse(const AimMatrix *matrix, const char *text)
{
	AimParser parser;
	Expr *condition;

	aim_parser_begin(&parser, "a condition", text, resolve_column, (void *) matrix);
	parser.allows_now = true;
	condition = aim_parser_transform_boolean(&parser, aim_parser_raw_single(&parser));
	aim_parser_end(&parser);
	return condition;
}

static RangeTblEntry *
make_entry(Oid relid, const char *alias)
{
	RangeTblEntry *entry = makeNode(RangeTblEntry);

	entry->rtekind = RTE_RELATION;
	entry->relid = relid;
	entry->relkind = RELKIND_RELATION;
	entry->rellockmode = AccessShareLock;
	entry->eref = entry->alias = makeAlias(alias, NIL);
	return entry;
}

/* For deparse_expression().  It takes long to make for a wide matrix, so keep it. */
List *
aim_condition_deparse_context(const AimMatrix *matrix)
{
	PlannedStmt *statement = makeNode(PlannedStmt);

	statement->rtable = lappend(NIL, make_entry(matrix->relid, "new"));
	statement->rtable = lappend(statement->rtable, make_entry(matrix->definition->source, "event"));
	return deparse_context_for_plan_tree(statement, lappend(lappend(NIL, "new"), "event"));
}

static void
check_columns(Expr *condition, int varno, Oid relid, Oid role)
{
	Bitmapset *attnos = NULL;

	if (pg_class_aclcheck(relid, role, ACL_SELECT) == ACLCHECK_OK)
		return;

	pull_varattnos((Node *) condition, varno, &attnos);
	for (int member = -1; (member = bms_next_member(attnos, member)) >= 0;)
	{
		AttrNumber attno = (AttrNumber) (member + FirstLowInvalidHeapAttributeNumber);

		if (pg_attribute_aclcheck(relid, attno, role, ACL_SELECT) != ACLCHECK_OK)
			ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
					errmsg("permission denied for column \"%s\" of relation \"%s\"",
						   get_attname(relid, attno, false), get_rel_name(relid)),
					errdetail("A campaign's owner must be able to read all that it names."));
	}
}

/* aim_now() is the time at which the profile is read, and campaigns read it at its last event. */
static Node *
replace_now(Node *node, const AimMatrix *matrix)
{
	if (node != NULL && IsA(node, FuncExpr) &&
		((FuncExpr *) node)->funcid == aim_extension()->now_function)
		return (Node *) makeVar(AIM_VAR_PROFILE, matrix->attnos[matrix->key->ncolumns],
								TIMESTAMPTZOID, -1, InvalidOid, 0);
	return expression_tree_mutator(node, replace_now, (void *) matrix);
}

void
aim_condition_check_rights(const AimMatrix *matrix, Expr *condition, Oid role)
{
	aim_expression_check_execute(condition, role);
	condition = (Expr *) replace_now((Node *) condition, matrix);
	check_columns(condition, AIM_VAR_PROFILE, matrix->relid, role);
	check_columns(condition, AIM_VAR_EVENT, matrix->definition->source, role);
}

/* Fold constants, which runs functions: the caller must be in the sandbox of the campaign's owner.
 */
Expr *
aim_condition_plan(const AimMatrix *matrix, Expr *condition)
{
	return expression_planner((Expr *) replace_now((Node *) condition, matrix));
}

static bool
is_user_function(Oid function, void *context)
{
	return function >= FirstNormalObjectId && function != aim_extension()->now_function;
}

static bool
calls_user_function(Node *node, void *context)
{
	return node != NULL && (check_functions_in_node(node, is_user_function, NULL) ||
							expression_tree_walker(node, calls_user_function, NULL));
}

static Node *
hide_user_functions(Node *node, void *context)
{
	Param *unknown;

	if (IsA(node, BoolExpr) || IsA(node, List))
		return expression_tree_mutator(node, hide_user_functions, NULL);
	if (!calls_user_function(node, NULL))
		return node;

	unknown = makeNode(Param);
	*unknown = (Param){unknown->xpr, PARAM_EXEC, .paramtype = BOOLOID, .paramtypmod = -1};
	return (Node *) unknown;
}

/*
 * As aim_condition_plan(), but each test that calls a user's function becomes an unknown value.
 * The call would be folded or inlined, and the index does not learn when a function is replaced.
 */
Expr *
aim_condition_plan_for_index(const AimMatrix *matrix, Expr *condition)
{
	return aim_condition_plan(matrix, (Expr *) hide_user_functions((Node *) condition, NULL));
}

PG_FUNCTION_INFO_V1(aim_now);

/* Within a condition it is replaced before it could be called. */
Datum
aim_now(PG_FUNCTION_ARGS)
{
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("aim_now() can only be used directly in a campaign's condition"));
}
