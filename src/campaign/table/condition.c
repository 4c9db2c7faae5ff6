/*
 * condition.c
 *		Parsing and inspecting a campaign's condition.
 *
 * The text is parsed once as typed, under its author's search_path.  deparse.c then writes it out
 * with every name qualified, and this *resolved* text is stored beside the typed one.  All later
 * parsing is of the resolved text, in the sandbox.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/namespace.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "storage/lmgr.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"
#include "utils/rls.h"

#include "campaign/table/condition.h"
#include "expr/expression.h"
#include "expr/parser.h"
#include "expr/subquery.h"
#include "extension/extension.h"
#include "matrix/cache.h"

/* Return the relation whose columns a scope has, or InvalidOid if there is none. */
Oid
aim_condition_relation(const AimMatrix *matrix, Oid scope)
{
	switch (scope)
	{
		case AIM_SCOPE_PROFILE:
		case AIM_SCOPE_OLD:
			return matrix->relid;
		case AIM_SCOPE_EVENT:
		case AIM_SCOPE_OLD_EVENT:
			return matrix->definition->source;
		case AIM_SCOPE_DIMENSION:
			return matrix->definition->dimension;
		case AIM_SCOPE_ATTEMPT:
		case AIM_SCOPE_RELATION:
		case AIM_SCOPE_TIME:
			return InvalidOid;
		default:
			return scope;
	}
}

/*
 * Return the attribute that a column holds, or NULL if the column is not a profile's attribute.  If
 * it belongs to another matrix, the caller must have locked that.
 */
const AimAttribute *
aim_condition_attribute(const AimMatrix *matrix, AimColumnRef column)
{
	int number;

	if (!aim_scope_is_profile(column.scope))
		return NULL;
	if (aim_scope_is_other_matrix(column.scope))
		matrix = aim_matrix_open(column.scope, NoLock);
	number = matrix->columns[column.attno - 1] - aim_matrix_first_attribute(matrix);
	return number >= 0 ? &matrix->attributes[number] : NULL;
}

/*
 * Find the columns of the source of "matrix" that give the key of the matrix "other", and store
 * their numbers in "attnos".  A number is 0 if "other" has the same source and computes that key
 * column from an expression.  Returns NULL on success, or else the name of a key column that has no
 * match.
 */
const char *
aim_condition_match_key(const AimMatrix *matrix, const AimMatrix *other, AttrNumber *attnos)
{
	Oid source = matrix->definition->source;

	for (int i = 0; i < other->key->ncolumns; i++)
	{
		Form_pg_attribute column = TupleDescAttr(other->key->tupdesc, i);
		const Var *key = list_nth(other->definition->keys, i);

		if (other->definition->source == source)
			attnos[i] = IsA(key, Var) ? key->varattno : InvalidAttrNumber;
		else
		{
			attnos[i] = get_attnum(source, NameStr(column->attname));
			if (attnos[i] <= 0 ||
				!aim_key_types_match(get_atttype(source, attnos[i]), column->atttypid))
				return NameStr(column->attname);
		}
	}
	return NULL;
}

/*
 * Raise an error unless an event of "matrix" determines one profile of "other".  The error has a
 * position unless "location" is -1, and "pstate" may then be NULL.
 */
void
aim_condition_check_neighbor(const AimMatrix *matrix, const AimMatrix *other, ParseState *pstate,
							 int location)
{
	AttrNumber attnos[AIM_MAX_KEY_COLUMNS];
	const char *unmatched;

	if (other->key->is_cube)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot read cube \"%s\" from another matrix", other->name),
				errdetail("An event has several profiles there."),
				parser_errposition(pstate, location));
	unmatched = aim_condition_match_key(matrix, other, attnos);
	if (unmatched != NULL)
		ereport(
			ERROR, errcode(ERRCODE_INVALID_COLUMN_REFERENCE),
			errmsg("cannot find a profile of matrix \"%s\" from an event of \"%s\"", other->name,
				   get_rel_name(matrix->definition->source)),
			errdetail("The event needs a column \"%s\" of the type that the key has.", unmatched),
			parser_errposition(pstate, location));
}

static List *
qualifiers_of(const ColumnRef *ref)
{
	return list_truncate(list_copy(ref->fields), list_length(ref->fields) - 1);
}

/*
 * Return the scope of a column reference that is qualified by a matrix's name, and lock that
 * matrix.  It is an error if an event does not determine one profile of it.
 */
static Oid
resolve_matrix(ParseState *pstate, const AimMatrix *matrix, const ColumnRef *ref)
{
	List *names = qualifiers_of(ref);
	Oid relid = RangeVarGetRelid(makeRangeVarFromNameList(names), NoLock, true);
	const AimMatrix *other = OidIsValid(relid) ? aim_matrix_try_open(relid, AccessShareLock) : NULL;

	if (other == NULL)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
				errmsg("matrix \"%s\" does not exist", NameListToString(names)),
				errhint("A column can be qualified by event, old, dimension, a matrix or a "
						"pattern's step. Write a "
						"field of a composite column as (event.column).field."),
				parser_errposition(pstate, ref->location));
	if (relid == matrix->relid)
		return AIM_SCOPE_PROFILE;
	aim_condition_check_neighbor(matrix, other, pstate, ref->location);
	return relid;
}

/* Return the scope that a column reference names.  Locks the dimension or another matrix. */
static Oid
resolve_scope(ParseState *pstate, const AimMatrix *matrix, const ColumnRef *ref)
{
	const char *qualifier = list_length(ref->fields) > 1 ? strVal(linitial(ref->fields)) : "new";

	if (list_length(ref->fields) > 2)
		return resolve_matrix(pstate, matrix, ref);
	if (strcmp(qualifier, "new") == 0)
		return AIM_SCOPE_PROFILE;
	if (strcmp(qualifier, "event") == 0)
		return AIM_SCOPE_EVENT;
	if (strcmp(qualifier, "old_event") == 0)
		return AIM_SCOPE_OLD_EVENT;
	if (strcmp(qualifier, "old") == 0)
		return AIM_SCOPE_OLD;
	if (strcmp(qualifier, "dimension") != 0)
		return strcmp(qualifier, matrix->name) == 0 ? AIM_SCOPE_PROFILE
													: resolve_matrix(pstate, matrix, ref);

	if (!OidIsValid(matrix->definition->dimension))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
				errmsg("matrix \"%s\" has no dimension", matrix->name),
				errhint("Give it one with aim_alter_matrix()."),
				parser_errposition(pstate, ref->location));
	LockRelationOid(matrix->definition->dimension, AccessShareLock);
	return AIM_SCOPE_DIMENSION;
}

/*
 * Add a hint to the error for an unknown column; for use in ereport().  A bare name means a column
 * of the profile, but the user may have meant one of the event or the dimension.
 */
static int
hint_column(const AimMatrix *matrix, Oid scope, const ColumnRef *ref)
{
	const AimDefinition *definition = matrix->definition;
	const char *name = strVal(llast(ref->fields));
	bool is_bare = list_length(ref->fields) == 1;

	if (is_bare && get_attnum(definition->source, name) > 0)
		return aim_parser_hint_column("event.", name);
	if (is_bare && get_attnum(definition->dimension, name) > 0)
		return aim_parser_hint_column("dimension.", name);
	return aim_parser_hint_column(
		is_bare ? "" : psprintf("%s.", NameListToQuotedString(qualifiers_of(ref))),
		aim_parser_similar_column(aim_condition_relation(matrix, scope), ref));
}

static Node *
resolve_plain(ParseState *pstate, const AimMatrix *matrix, const ColumnRef *ref)
{
	Oid scope = resolve_scope(pstate, matrix, ref);
	Node *var = aim_parser_column(pstate, aim_condition_relation(matrix, scope), (int) scope, ref);

	if (var == NULL)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
				errmsg("column \"%s\" does not exist", NameListToString(ref->fields)),
				hint_column(matrix, scope, ref), parser_errposition(pstate, ref->location));
	return var;
}

/*
 * Return true if the campaigns of "matrix" can read "other" as it was before the event.  For that,
 * each event must reach both matrices together.
 */
bool
aim_condition_can_read_old(const AimMatrix *matrix, const AimMatrix *other)
{
	return other->definition->source == matrix->definition->source &&
		   !aim_matrix_is_async(matrix) && !aim_matrix_is_async(other);
}

/*
 * Return true if a reference is "old.matrix.column" or "old.schema.matrix.column".  In the first
 * form, a relation in a schema named "old" takes precedence.
 */
static bool
names_old_matrix(const ColumnRef *ref)
{
	if (list_length(ref->fields) < 3 || strcmp(strVal(linitial(ref->fields)), "old") != 0)
		return false;
	return list_length(ref->fields) > 3 ||
		   !OidIsValid(
			   get_relname_relid(strVal(lsecond(ref->fields)), get_namespace_oid("old", true)));
}

/* Turn a column reference into a Var whose varno is the scope, or raise an error. */
Node *
aim_condition_resolve_column(ParseState *pstate, const AimMatrix *matrix, const ColumnRef *ref)
{
	ColumnRef rest = *ref;
	Oid scope;
	Var *var;

	if (!names_old_matrix(ref))
		return resolve_plain(pstate, matrix, ref);

	rest.fields = list_copy_tail(ref->fields, 1);
	var = castNode(Var, resolve_plain(pstate, matrix, &rest));
	scope = aim_var_column(var).scope;
	if (scope == AIM_SCOPE_PROFILE)
		var->varno = AIM_SCOPE_OLD;
	else if (aim_scope_is_other_matrix(scope) &&
			 aim_condition_can_read_old(matrix, aim_matrix_open(scope, NoLock)))
		var->varattno += AIM_OLD_ATTNOS;
	else
		ereport(
			ERROR, errcode(ERRCODE_INVALID_COLUMN_REFERENCE),
			errmsg("cannot read \"%s\" as it was before the event", NameListToString(rest.fields)),
			errdetail(
				"That takes a matrix of the same source, and neither matrix can be asynchronous."),
			parser_errposition(pstate, ref->location));
	return (Node *) var;
}

static Node *
resolve_column(ParseState *pstate, ColumnRef *ref)
{
	return aim_condition_resolve_column(pstate, aim_parser_state(pstate), ref);
}

/* Begin to parse a text that can name what a condition can.  See aim_condition_parse(). */
void
aim_condition_begin(AimParser *parser, const char *what, const AimMatrix *matrix, const char *text,
					bool is_resolved)
{
	aim_parser_begin(parser, what, text, resolve_column, (void *) matrix);
	parser->allows_now = parser->allows_subqueries = true;
	parser->is_resolved = is_resolved;
}

/*
 * Parse a condition: as its author typed it, under the current search_path, or a resolved one in
 * the sandbox of the campaign's owner.
 */
Expr *
aim_condition_parse(const AimMatrix *matrix, const char *text, bool is_resolved)
{
	AimParser parser;
	Expr *condition;

	aim_condition_begin(&parser, "a condition", matrix, text, is_resolved);
	condition = aim_parser_transform_boolean(&parser, aim_parser_raw_single(&parser));
	aim_parser_end(&parser);
	return condition;
}

/* Return the position of the Var's column in "*vars", appending the Var if it is new. */
static int
enter_var(List **vars, Var *var)
{
	ListCell *cell;

	foreach (cell, *vars)
		if (((Var *) lfirst(cell))->varno == var->varno &&
			((Var *) lfirst(cell))->varattno == var->varattno)
			return foreach_current_index(cell);
	*vars = lappend(*vars, var);
	return list_length(*vars) - 1;
}

static bool
collect_vars(Node *node, List **vars)
{
	if (node != NULL && IsA(node, Var))
		enter_var(vars, (Var *) node);
	return expression_tree_walker(node, collect_vars, vars);
}

/* List one Var for each distinct column that an expression names. */
List *
aim_condition_vars(Expr *condition)
{
	List *vars = NIL;

	collect_vars((Node *) condition, &vars);
	return vars;
}

/* List the OIDs of a condition's *neighbors*, the other matrices that it reads. */
List *
aim_condition_neighbors(Expr *condition)
{
	List *relids = NIL;
	ListCell *cell;

	foreach (cell, aim_condition_vars(condition))
		if (aim_scope_is_other_matrix(aim_var_column(lfirst(cell)).scope))
			relids = list_append_unique_oid(relids, aim_var_column(lfirst(cell)).scope);
	return relids;
}

static bool
collect_function(Oid function, void *functions)
{
	if (function >= FirstNormalObjectId && function != aim_extension()->now_function &&
		function != aim_extension()->subquery_function)
		*(List **) functions = list_append_unique_oid(*(List **) functions, function);
	return false;
}

static bool
collect_functions(Node *node, void *functions)
{
	return check_functions_in_node(node, collect_function, functions);
}

/* List the OIDs of the functions that a condition calls, except built-in ones and ours. */
List *
aim_condition_user_functions(Expr *condition)
{
	List *functions = NIL;

	aim_subquery_any_node((Node *) condition, collect_functions, &functions);
	return functions;
}

/* Make a Param that can replace "part" of a condition: it has the same type and collation. */
Node *
aim_condition_make_param(const Node *part, ParamKind kind, int id)
{
	Param *param = makeNode(Param);

	param->paramkind = kind;
	param->paramid = id;
	param->paramtype = exprType(part);
	param->paramtypmod = exprTypmod(part);
	param->paramcollid = exprCollation(part);
	param->location = -1;
	return (Node *) param;
}

static Node *
parameterize(Node *node, List **vars)
{
	if (node != NULL && IsA(node, Var))
		return aim_condition_make_param(node, PARAM_EXTERN, enter_var(vars, (Var *) node) + 1);
	return expression_tree_mutator(node, parameterize, vars);
}

/*
 * Return a copy of a condition with parameters in place of its Vars, whose scopes the server would
 * not understand.  "*vars" is set to a list of the distinct Vars, of which $n stands for the nth.
 */
Expr *
aim_condition_parameterize(Expr *condition, List **vars)
{
	*vars = NIL;
	return (Expr *) parameterize((Node *) condition, vars);
}

static Node *
replace_now(Node *node, void *context)
{
	if (node != NULL && IsA(node, FuncExpr) &&
		((FuncExpr *) node)->funcid == aim_extension()->now_function)
		return (Node *) makeVar(AIM_SCOPE_TIME, AIM_TIME_NOW, TIMESTAMPTZOID, -1, InvalidOid, 0);
	return expression_tree_mutator(node, replace_now, context);
}

/* Return a copy of a condition with a Var of AIM_SCOPE_TIME in place of each aim_now(). */
Expr *
aim_condition_replace_now(Expr *condition)
{
	return (Expr *) replace_now((Node *) condition, NULL);
}

static void
check_column(Oid relid, AttrNumber attno, Oid role)
{
	if (pg_class_aclcheck(relid, role, ACL_SELECT) != ACLCHECK_OK &&
		pg_attribute_aclcheck(relid, attno, role, ACL_SELECT) != ACLCHECK_OK)
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for column \"%s\" of relation \"%s\"",
					   get_attname(relid, attno, false), get_rel_name(relid)),
				errdetail("A campaign's owner must be able to read all that it names."));
}

static void
check_dimension_keys(const AimMatrix *matrix, Oid role)
{
	ListCell *key;

	foreach (key, matrix->definition->dimension_keys)
		check_column(matrix->definition->dimension, ((Var *) lfirst(key))->varattno, role);
}

/*
 * Raise an error unless the role may read the column.  Row security is allowed only on the
 * dimension, which is read by an ordinary query.
 */
static void
check_var(const AimMatrix *matrix, const Var *var, Oid role)
{
	Oid scope = aim_var_column(var).scope;
	Oid relid = scope == AIM_SCOPE_TIME ? matrix->relid : aim_condition_relation(matrix, scope);

	/* aim_now() reveals the profile's last_event_at, so it needs the right to read that. */
	check_column(relid,
				 scope == AIM_SCOPE_TIME ? matrix->attnos[matrix->key->ncolumns]
										 : (AttrNumber) aim_var_column(var).attno,
				 role);

	if (scope == AIM_SCOPE_DIMENSION)
		check_dimension_keys(matrix, role);
	else if (check_enable_rls(relid, role, true) == RLS_ENABLED)
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for table %s", get_rel_name(relid)),
				errdetail("A condition cannot read events or profiles through row security."));
}

/*
 * Raise an error unless the role may call all of a condition's functions, and read its columns and
 * tables.
 */
void
aim_condition_check_rights(const AimMatrix *matrix, Expr *condition, Oid role)
{
	ListCell *var;

	aim_expression_check_execute(condition, role);
	aim_subquery_check_rights(condition, role);
	foreach (var, aim_condition_vars(aim_condition_replace_now(condition)))
		if (aim_var_column(lfirst(var)).scope != AIM_SCOPE_ATTEMPT)
			check_var(matrix, lfirst(var), role);
}

static bool
is_key_column(const AimMatrix *matrix, AttrNumber source_attno)
{
	ListCell *key;

	foreach (key, matrix->definition->keys)
		if (IsA(lfirst(key), Var) && ((Var *) lfirst(key))->varattno == source_attno)
			return true;
	return false;
}

/* Raise an error unless a key of "matrix" alone, with no event, determines a key of "other". */
static void
check_is_found_by_key(const AimMatrix *matrix, const AimMatrix *other)
{
	AttrNumber attnos[AIM_MAX_KEY_COLUMNS] = {0};

	aim_condition_match_key(matrix, other, attnos);
	for (int i = 0; i < other->key->ncolumns; i++)
		if (!is_key_column(matrix, attnos[i]))
			ereport(ERROR, errcode(ERRCODE_INVALID_COLUMN_REFERENCE),
					errmsg("a timer cannot find a profile of matrix \"%s\"", other->name),
					errdetail("Its key column \"%s\" is not in the key of \"%s\".",
							  NameStr(TupleDescAttr(other->key->tupdesc, i)->attname),
							  matrix->name));
}

/*
 * Raise an error if a condition names "event" or "old", or a matrix that only an event leads to.
 * "column" names the column of aim_campaign that has it checked without an event, for the message.
 */
void
aim_condition_check_without_event(const AimMatrix *matrix, Expr *condition, const char *column)
{
	ListCell *var;

	foreach (var, aim_condition_vars(condition))
	{
		Oid scope = aim_var_column(lfirst(var)).scope;

		if (scope == AIM_SCOPE_EVENT || scope == AIM_SCOPE_OLD ||
			aim_var_column(lfirst(var)).is_old)
			ereport(ERROR, errcode(ERRCODE_INVALID_COLUMN_REFERENCE),
					errmsg("a timer's condition cannot name \"%s\"",
						   scope == AIM_SCOPE_EVENT ? "event" : "old"),
					errdetail("A campaign with %s is checked without an event.", column));
		if (aim_scope_is_other_matrix(scope))
			check_is_found_by_key(matrix, aim_matrix_open(scope, AccessShareLock));
	}
}

/*
 * Raise an error unless a timer owned by "role" can have this condition.  It reads the dimension's
 * key columns whether or not its condition names the dimension, so the role must be able to read
 * those.
 */
void
aim_condition_check_for_timer(const AimMatrix *matrix, Expr *condition, Oid role)
{
	check_dimension_keys(matrix, role);
	aim_condition_check_without_event(matrix, condition, "check_every");
}

PG_FUNCTION_INFO_V1(aim_now);

/*
 * aim_now(): always raises an error.  In a condition, aim_condition_replace_now() replaces the call
 * before it could be made.
 */
Datum
aim_now(PG_FUNCTION_ARGS)
{
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("aim_now() can only be used directly in a campaign's condition"));
}
