/*
 * subquery.c
 *		Subqueries in a campaign's expressions, as they are parsed.
 *
 * An expression is run without a plan, and its Vars mean nothing to the server.  So each outermost
 * SubLink is wrapped in a call of aim_subquery().  The SubLink is the first argument, and has
 * parameters in place of all that it takes from outside: $1 is the second argument, and so on.
 * Code that looks for Vars thus finds them without knowing of subqueries.  subquery_run.c executes
 * these.
 */
#include "postgres.h"

#include "access/table.h"
#include "catalog/pg_namespace.h"
#include "common/string.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "rewrite/rewriteHandler.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/ruleutils.h"

#include "compat.h"
#include "expr/subquery.h"
#include "extension/extension.h"

/* The state of aim_subquery_any_node(). */
typedef struct Search
{
	AimNodeTest test;
	void *arg;
} Search;

/* The state of wrap(). */
typedef struct Wrapping
{
	const List *outer_columns; /* what the parser's parameters stand for */
	List *arguments;		   /* likewise the new ones */
	int depth;				   /* how many queries the current node is in */
} Wrapping;

/* Return false for the nodes of a query that are no expression, and so have no type. */
static bool
has_type(const Node *node)
{
	switch (nodeTag(node))
	{
		case T_CommonTableExpr:
		case T_CTECycleClause:
		case T_CTESearchClause:
		case T_FromExpr:
		case T_JoinExpr:
		case T_List:
		case T_RangeTblFunction:
		case T_RangeTblRef:
		case T_SetOperationStmt:
		case T_SortGroupClause:
		case T_TableFunc:
		case T_TableSampleClause:
		case T_TargetEntry:
		case T_WindowClause:
			return false;
		default:
			return true;
	}
}

static bool
search_nodes(Node *node, Search *search)
{
	if (node == NULL)
		return false;
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, search_nodes, search, QTW_IGNORE_JOINALIASES);
	return (has_type(node) && search->test(node, search->arg)) ||
		   expression_tree_walker(node, search_nodes, search);
}

/* Call "test" for each part of an expression, also in its subqueries, until it returns true. */
bool
aim_subquery_any_node(Node *expr, AimNodeTest test, void *arg)
{
	return search_nodes(expr, &(Search){test, arg});
}

static bool
collect_queries(Node *node, List **queries)
{
	if (node == NULL || !IsA(node, Query))
		return expression_tree_walker(node, collect_queries, queries);
	*queries = lappend(*queries, node);
	return query_tree_walker((Query *) node, collect_queries, queries, QTW_IGNORE_JOINALIASES);
}

/* List the Query nodes of an expression, at any depth. */
static List *
list_queries(Node *expr)
{
	List *queries = NIL;

	collect_queries(expr, &queries);
	return queries;
}

/* List the OIDs of the relations that the subqueries of an expression or a Query name. */
List *
aim_subquery_relations(Node *expr)
{
	List *relids = NIL;
	ListCell *query;
	ListCell *cell;

	foreach (query, list_queries(expr))
		foreach (cell, lfirst_node(Query, query)->rtable)
			if (lfirst_node(RangeTblEntry, cell)->rtekind == RTE_RELATION)
				relids = list_append_unique_oid(relids, lfirst_node(RangeTblEntry, cell)->relid);
	return relids;
}

/* Like aim_subquery_relations(), but add those that the views among them read. */
List *
aim_subquery_base_relations(Node *expr)
{
	List *relids = aim_subquery_relations(expr);

	for (int i = 0; i < list_length(relids); i++)
	{
		Relation relation = table_open(list_nth_oid(relids, i), AccessShareLock);

		if (relation->rd_rel->relkind == RELKIND_VIEW)
			relids = list_concat_unique_oid(
				relids, aim_subquery_relations((Node *) get_view_query(relation)));
		table_close(relation, NoLock);
	}
	return relids;
}

/*
 * Raise an error unless a role may read all that an expression's subqueries do.  Runs no user's
 * code.
 */
void
aim_subquery_check_rights(Expr *expr, Oid role)
{
	Oid user;
	int context;
	ListCell *cell;

	GetUserIdAndSecContext(&user, &context);
	SetUserIdAndSecContext(role, context | SECURITY_LOCAL_USERID_CHANGE);
	foreach (cell, list_queries((Node *) expr))
		ExecCheckPermissions(lfirst_node(Query, cell)->rtable,
							 lfirst_node(Query, cell)->rteperminfos, true);
	SetUserIdAndSecContext(user, context);
}

/*
 * Return a parameter that stands for an expression.  Its number is the expression's place in
 * "*expressions", from 1.  A new expression is appended to that list.
 */
Node *
aim_subquery_parameter(List **expressions, Node *expr)
{
	Param *param = makeNode(Param);
	int number = 0;

	while (number < list_length(*expressions) && !equal(list_nth(*expressions, number), expr))
		number++;
	if (number == list_length(*expressions))
		*expressions = lappend(*expressions, expr);

	param->paramkind = PARAM_EXTERN;
	param->paramid = number + 1;
	param->paramtype = exprType(expr);
	param->paramtypmod = exprTypmod(expr);
	param->paramcollid = exprCollation(expr);
	param->location = exprLocation(expr);
	return (Node *) param;
}

/* Tree mutator: move what a SubLink takes from outside to the arguments of its wrapper. */
static Node *
extract_arguments(Node *node, Wrapping *wrapping)
{
	if (node == NULL)
		return NULL;
	if (IsA(node, Query))
	{
		wrapping->depth++;
		node = (Node *) query_tree_mutator((Query *) node, extract_arguments, wrapping, 0);
		wrapping->depth--;
		return node;
	}
	if (IsA(node, Param) && ((Param *) node)->paramkind == PARAM_EXTERN)
		return aim_subquery_parameter(
			&wrapping->arguments, list_nth(wrapping->outer_columns, ((Param *) node)->paramid - 1));
	if ((IsA(node, Var) && wrapping->depth == 0) ||
		(IsA(node, FuncExpr) && ((FuncExpr *) node)->funcid == aim_extension()->now_function))
		return aim_subquery_parameter(&wrapping->arguments, node);
	return expression_tree_mutator(node, extract_arguments, wrapping);
}

/* Raise an error if a subquery would lock rows, draw a sample, or read a temporary relation. */
static void
check_queries(Node *link)
{
	ListCell *query;
	ListCell *cell;

	foreach (query, list_queries(link))
	{
		if (lfirst_node(Query, query)->rowMarks != NIL)
			ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
					errmsg("a campaign's subquery cannot lock rows"));
		foreach (cell, lfirst_node(Query, query)->rtable)
			if (lfirst_node(RangeTblEntry, cell)->tablesample != NULL)
				ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
						errmsg("a campaign's subquery cannot have TABLESAMPLE"));
	}
	foreach (cell, aim_subquery_relations(link))
		if (get_rel_persistence(lfirst_oid(cell)) == RELPERSISTENCE_TEMP)
			ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
					errmsg("a campaign's subquery cannot read temporary relation \"%s\"",
						   get_rel_name(lfirst_oid(cell))));
}

/* Tree mutator: validate each outermost SubLink, and wrap it in a call of aim_subquery(). */
static Node *
wrap(Node *node, List *outer_columns)
{
	Wrapping wrapping = {outer_columns};
	Node *link;

	if (node == NULL || !IsA(node, SubLink))
		return expression_tree_mutator(node, wrap, outer_columns);

	check_queries(node);
	link = extract_arguments(node, &wrapping);
	if (list_length(wrapping.arguments) >= FUNC_MAX_ARGS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a subquery cannot name more than %d columns of events and profiles",
					   FUNC_MAX_ARGS - 1));
	return (Node *) makeFuncExpr(aim_extension()->subquery_function, exprType(link),
								 lcons(link, wrapping.arguments), exprCollation(link), InvalidOid,
								 COERCE_EXPLICIT_CALL);
}

/*
 * Return a copy of an analyzed expression whose SubLinks are validated and wrapped.  The parameters
 * in those stand for "outer_columns".
 */
Expr *
aim_subquery_wrap_all(Node *expr, List *outer_columns)
{
	return (Expr *) wrap(expr, outer_columns);
}

/* Return true if a node is a wrapped subquery. */
bool
aim_subquery_is_wrapper(const Node *node)
{
	return IsA(node, FuncExpr) &&
		   ((const FuncExpr *) node)->funcid == aim_extension()->subquery_function;
}

static bool
is_wrapper(Node *node, void *unused)
{
	return aim_subquery_is_wrapper(node);
}

/* Return true if an expression has a subquery. */
bool
aim_subquery_exists(Expr *expr)
{
	return aim_subquery_any_node((Node *) expr, is_wrapper, NULL);
}

/*
 * Append the SQL for an expression that has no Var outside its subqueries.  "append_parameter"
 * writes each parameter.  No table of a subquery goes by one of the names in "reserved", so those
 * can qualify columns.  Call this under the sandbox's settings, which put no backslash before a
 * quote.
 */
void
aim_subquery_append_sql(StringInfo out, Node *expr, const List *reserved,
						AimParameterWriter append_parameter, const void *arg)
{
	List *context = NIL;
	char quote = '\0';
	ListCell *name;
	char *next;

	foreach (name, reserved)
		context = list_concat(context, deparse_context_for(lfirst(name), NamespaceRelationId));
	next = deparse_expression(expr, context, false, false);

	while (*next != '\0')
	{
		if (*next == '$' && quote == '\0')
		{
			append_parameter(out, strtoint(next + 1, &next, 10), arg);
			continue;
		}
		if (*next == quote)
			quote = '\0';
		else if (quote == '\0' && (*next == '\'' || *next == '"'))
			quote = *next;
		appendStringInfoCharMacro(out, *next++);
	}
}
