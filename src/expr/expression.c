/*
 * expression.c
 *		Finding out what an analyzed expression calls, and what its result depends on.
 *
 * Callers decide by this whether a role may run an expression, whether it needs the sandbox, and
 * whether it gives the same result at another time or on another node.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "utils/acl.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "compat.h"
#include "expr/expression.h"
#include "expr/subquery.h"

static bool
check_execute_function(Oid function, void *role)
{
	AclResult result = object_aclcheck(ProcedureRelationId, function, *(Oid *) role, ACL_EXECUTE);

	if (result != ACLCHECK_OK)
		aclcheck_error(result, OBJECT_FUNCTION, get_func_name(function));
	return false;
}

static bool
check_execute(Node *node, void *role)
{
	return check_functions_in_node(node, check_execute_function, role);
}

/* Raise an error unless "role" has EXECUTE on every function that the expression calls. */
void
aim_expression_check_execute(Expr *expr, Oid role)
{
	aim_subquery_any_node((Node *) expr, check_execute, &role);
}

/*
 * Return true for those of the server's functions that are marked immutable but read a setting.
 * They are matched by name, since some of them are missing from older servers.
 */
static bool
reads_a_setting(Oid function, void *context)
{
	const char *name = get_func_name(function);
	Oid *arguments;
	int narguments;

	get_func_signature(function, &arguments, &narguments);

	/* A zone's name is first looked up as an abbreviation.  A JSON path can hold one too. */
	if (strcmp(name, "timezone") == 0)
		return arguments[0] == TEXTOID;
	if (strcmp(name, "date_add") == 0 || strcmp(name, "date_subtract") == 0 ||
		strcmp(name, "date_trunc") == 0)
		return narguments == 3;
	if (narguments >= 2 && arguments[1] == JSONPATHOID)
		return true;

	/* These follow quote_all_identifiers and extra_float_digits. */
	return strcmp(name, "quote_ident") == 0 || strcmp(name, "xpath") == 0;
}

static bool
calls_setting_reader(Node *node, void *context)
{
	return node != NULL && (check_functions_in_node(node, reads_a_setting, NULL) ||
							expression_tree_walker(node, calls_setting_reader, context));
}

/*
 * Return true if the result of an expression depends on a setting.  The answer is complete only for
 * expressions that pass aim_expression_is_builtin().
 */
bool
aim_expression_reads_settings(Expr *expr)
{
	return calls_setting_reader((Node *) expr, NULL);
}

static bool
is_not_builtin_function(Oid function, void *context)
{
	return function >= FirstGenbkiObjectId || func_volatile(function) != PROVOLATILE_IMMUTABLE;
}

/* Tree walker: return true at the first node not known to run only immutable server code. */
static bool
is_not_builtin(Node *node, void *context)
{
	if (node == NULL || IsA(node, Var) || IsA(node, Const))
		return false;

	switch (nodeTag(node))
	{
		case T_FuncExpr:
		case T_OpExpr:
		case T_DistinctExpr:
		case T_NullIfExpr:
		case T_ScalarArrayOpExpr:
			/* Output functions count as immutable, yet some follow a setting. */
			if (exprType(node) == CSTRINGOID ||
				check_functions_in_node(node, is_not_builtin_function, NULL))
				return true;
			break;
		case T_List:
		case T_ArrayExpr:
		case T_BoolExpr:
		case T_BooleanTest:
		case T_CaseExpr:
		case T_CaseTestExpr:
		case T_CoalesceExpr:
		case T_CollateExpr:
		case T_NullTest:
		case T_RelabelType:
			break;
		default:
			return true;
	}
	return expression_tree_walker(node, is_not_builtin, context);
}

/*
 * Return true if the expression runs only the server's own immutable code.  Then its result does
 * not depend on the role, and its functions cannot be redefined.
 */
bool
aim_expression_is_builtin(Expr *expr)
{
	return !is_not_builtin((Node *) expr, NULL);
}

/* Return true if the expression is built in and reads no setting, and so needs no sandbox. */
bool
aim_expression_is_plain(Expr *expr)
{
	return aim_expression_is_builtin(expr) && !aim_expression_reads_settings(expr);
}

/*
 * Return true if a function can give another result for the same arguments.  Of the server's stable
 * functions, those without arguments describe the session, as pg_backend_pid() does.
 */
static bool
function_may_vary(Oid function, void *context)
{
	if (function < FirstNormalObjectId && get_func_nargs(function) > 0)
		return function == F_CURRENT_SETTING_TEXT || function == F_CURRENT_SETTING_TEXT_BOOL;
	return func_volatile(function) != PROVOLATILE_IMMUTABLE;
}

static bool
may_vary(Node *node, void *context)
{
	if (node != NULL && IsA(node, SQLValueFunction))
		return ((SQLValueFunction *) node)->op == SVFOP_SESSION_USER;
	return node != NULL && (check_functions_in_node(node, function_may_vary, NULL) ||
							expression_tree_walker(node, may_vary, NULL));
}

/*
 * Return true if an expression gives the same result for a row whenever the sandbox runs it.  The
 * server's other stable functions count, as they depend on settings that are fixed there.
 */
bool
aim_expression_is_repeatable(Expr *expr)
{
	return !may_vary((Node *) expr, NULL);
}
