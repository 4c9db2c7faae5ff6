/*
 * parser.c
 *		Parsing and checking the SQL expressions that users give as text.
 *
 * The server's parser does the work.  We resolve column names ourselves, since they belong to no
 * FROM clause, and refuse what would make the same event give different results at another time.
 *
 * To parse a text, call aim_parser_begin(), then an aim_parser_raw_*() function, then
 * aim_parser_transform() on each raw expression, and last aim_parser_end().
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/namespace.h"
#include "catalog/pg_operator.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "parser/parse_coerce.h"
#include "parser/parse_collate.h"
#include "parser/parse_expr.h"
#include "parser/parse_relation.h"
#include "parser/parser.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "utils/varlena.h"

#include "compat.h"
#include "expr/complexity.h"
#include "expr/parser.h"
#include "expr/sandbox.h"
#include "expr/subquery.h"
#include "extension/extension.h"

/* The greatest edit distance at which a column is suggested for a misspelled name. */
#define AIM_MAX_TYPOS 3

/*
 * Error context callback: make an error's position refer to the text that is being parsed, and not
 * to the statement that passed the text in.
 */
static void
report_position(void *arg)
{
	const AimParser *parser = arg;
	int position = geterrposition();

	if (position > 0)
	{
		errposition(0);
		internalerrposition(pg_mbstrlen_with_len(parser->whole_text, parser->offset_bytes) +
							position);
		internalerrquery(parser->whole_text);
	}
}

/* The parser's first hook for a column reference.  In a subquery, its own tables come first. */
static Node *
resolve_before(ParseState *pstate, ColumnRef *ref)
{
	const AimParser *parser = pstate->p_ref_hook_state;

	return pstate == parser->pstate && parser->resolve != NULL ? parser->resolve(pstate, ref)
															   : NULL;
}

/*
 * The parser's second hook, for a name that a subquery's tables do not have.  The server would
 * misread our Vars there, so it gets a parameter.
 */
static Node *
resolve_after(ParseState *pstate, ColumnRef *ref, Node *found)
{
	AimParser *parser = pstate->p_ref_hook_state;
	int levels_up;

	if (found != NULL || pstate == parser->pstate ||
		(list_length(ref->fields) == 2 &&
		 refnameNamespaceItem(pstate, NULL, strVal(linitial(ref->fields)), ref->location,
							  &levels_up) != NULL))
		return NULL;
	return aim_subquery_parameter(&parser->outer_columns, parser->resolve(pstate, ref));
}

/*
 * Begin parsing a text.  "what" names it in error messages, and "resolve" turns its column
 * references into nodes.  This pushes an error context, which aim_parser_end() pops.
 */
void
aim_parser_begin(AimParser *parser, const char *what, const char *text,
				 PreParseColumnRefHook resolve, void *resolve_state)
{
	parser->what = what;
	parser->allows_now = parser->allows_subqueries = parser->is_resolved = false;
	parser->resolve = resolve;
	parser->resolve_state = resolve_state;
	parser->outer_columns = NIL;
	parser->whole_text = text;
	parser->offset_bytes = 0;
	parser->pstate = make_parsestate(NULL);
	parser->pstate->p_sourcetext = text;
	parser->pstate->p_pre_columnref_hook = resolve_before;
	parser->pstate->p_post_columnref_hook = resolve_after;
	parser->pstate->p_ref_hook_state = parser;
	parser->context = (ErrorContextCallback){error_context_stack, report_position, parser};
	error_context_stack = &parser->context;
}

/* Pop the parser's error context and free its state.  Parsed expressions stay valid. */
void
aim_parser_end(AimParser *parser)
{
	error_context_stack = parser->context.previous;
	free_parsestate(parser->pstate);
}

/*
 * Return a Var for the column of "relid" that the last field of "ref" names, or NULL if there is no
 * such column.  Raises an error for "*".
 */
Node *
aim_parser_column(ParseState *pstate, Oid relid, int varno, const ColumnRef *ref)
{
	AttrNumber attno;
	Oid type;
	int32 typmod;
	Oid collation;
	Var *var;

	if (!IsA(llast(ref->fields), String))
		ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR), errmsg("\"*\" is not allowed here"),
				parser_errposition(pstate, ref->location));

	attno = get_attnum(relid, strVal(llast(ref->fields)));
	if (attno <= 0)
		return NULL;
	get_atttypetypmodcoll(relid, attno, &type, &typmod, &collation);
	var = makeVar(varno, attno, type, typmod, collation, 0);
	var->location = ref->location;
	return (Node *) var;
}

/* Return the column name nearest to the misspelled one in "ref", or NULL if none is near. */
char *
aim_parser_similar_column(Oid relid, const ColumnRef *ref)
{
	const char *typed = strVal(llast(ref->fields));
	int typed_bytes = (int) strlen(typed);
	int most_edits = Min(typed_bytes / 2, AIM_MAX_TYPOS);
	char *nearest = NULL;
	char *name;

	for (AttrNumber attno = 1; (name = get_attname(relid, attno, true)) != NULL; attno++)
	{
		int edits = varstr_levenshtein(typed, typed_bytes, name, (int) strlen(name), 1, 1, 1, true);

		if (edits <= most_edits)
		{
			nearest = name;
			most_edits = edits - 1;
		}
	}
	return nearest;
}

/*
 * Within ereport(), add a hint that suggests the column "name", unless that is NULL.  "qualifier"
 * is empty or ends in a dot.
 */
int
aim_parser_hint_column(const char *qualifier, const char *name)
{
	return name != NULL ? errhint("Perhaps you meant %s%s.", qualifier, quote_identifier(name)) : 0;
}

/* Resolve a column that is named bare, or qualified by "event" or its relation's name. */
static Node *
resolve_source_column(ParseState *pstate, ColumnRef *ref)
{
	Oid source = *(Oid *) aim_parser_state(pstate);
	Node *var = aim_parser_column(pstate, source, 1, ref); /* refuses "*", which is no string */
	const char *qualifier = strVal(linitial(ref->fields));

	if (var == NULL || list_length(ref->fields) > 2 ||
		(list_length(ref->fields) == 2 && strcmp(qualifier, "event") != 0 &&
		 strcmp(qualifier, get_rel_name(source)) != 0))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
				errmsg("column \"%s\" of relation \"%s\" does not exist",
					   NameListToString(ref->fields), get_rel_name(source)),
				aim_parser_hint_column("", aim_parser_similar_column(source, ref)),
				parser_errposition(pstate, ref->location));
	return var;
}

/*
 * Begin parsing a text whose names are columns of the relation "source".  For a formula, that
 * relation is the matrix itself.
 */
void
aim_parser_begin_source(AimParser *parser, const char *what, const char *text, Oid source)
{
	Oid *state = palloc(sizeof(Oid));

	*state = source;
	aim_parser_begin(parser, what, text, resolve_source_column, state);
}

/* Tree walker: raise an error if a raw expression contains a subquery. */
static bool
check_raw(Node *node, AimParser *parser)
{
	if (node == NULL)
		return false;
	if (IsA(node, SubLink))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot use a subquery in %s", parser->what),
				parser_errposition(parser->pstate, exprLocation(node)));
	return raw_expression_tree_walker(node, check_raw, parser);
}

/*
 * Raise an error unless two parses of one text are equal.  "as_typed" was made under the session's
 * settings, and "as_fixed" under the sandbox's.  They differ, for example, for "x = NULL" with
 * transform_null_equals on.
 *
 * search_path, DateStyle and lc_monetary are the session's in both parses: by them the author says
 * which objects are meant, and how dates and money are written.
 */
static void
check_same_meaning(const AimParser *parser, const void *as_typed, const void *as_fixed)
{
	if (!equal(as_typed, as_fixed))
		ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
				errmsg("the meaning of %s cannot depend on the session's settings", parser->what),
				errdetail("It would be another with the default array_nulls, IntervalStyle, "
						  "standard_conforming_strings, timezone_abbreviations or "
						  "transform_null_equals."),
				errhint("Write IS NULL, E'...' strings, a sign on each field of an interval, and "
						"numeric time zone offsets."));
}

/*
 * Parse the text into a raw SELECT.  This parser mode accepts all that can follow the word SELECT,
 * so callers must reject the clauses that they do not want.
 */
static SelectStmt *
parse_raw(const AimParser *parser)
{
	const char *text = parser->pstate->p_sourcetext;
	AimSandbox sandbox;
	List *statements;

	if (!parser->is_resolved)
		aim_complexity_check_text(parser->what, text);
	statements = raw_parser(text, RAW_PARSE_PLPGSQL_EXPR);
	if (!parser->is_resolved)
	{
		if (aim_sandbox_enter_syntax(&sandbox))
			check_same_meaning(parser, statements, raw_parser(text, RAW_PARSE_PLPGSQL_EXPR));
		aim_sandbox_leave(&sandbox);
	}
	return castNode(SelectStmt, linitial_node(RawStmt, statements)->stmt);
}

/* Parse a text that is a GROUP BY clause and nothing else, and return its raw items. */
List *
aim_parser_raw_grouping(AimParser *parser)
{
	SelectStmt *select = parse_raw(parser);
	SelectStmt *bare = makeNode(SelectStmt);

	bare->groupClause = select->groupClause;
	if (!equal(select, bare))
		ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
				errmsg("%s must end with its grouping sets", parser->what));
	return select->groupClause;
}

/*
 * Parse a text that is a list of expressions, and return their raw ResTargets.  Raises an error for
 * any other clause, a subquery that is not allowed, or an expression beyond the limits in
 * complexity.c.
 */
List *
aim_parser_raw_list(AimParser *parser)
{
	SelectStmt *select = parse_raw(parser);
	SelectStmt *bare = makeNode(SelectStmt);
	ListCell *cell;

	bare->targetList = select->targetList;
	if (select->targetList == NIL || !equal(select, bare))
		ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
				errmsg("%s must be an expression", parser->what));
	if (!parser->allows_subqueries)
		check_raw((Node *) select->targetList, parser);
	foreach (cell, parser->is_resolved ? NIL : select->targetList)
		aim_complexity_check_tree(parser->what, lfirst_node(ResTarget, cell)->val);
	return select->targetList;
}

/* Parse a text that is one expression without an alias, and return its raw tree. */
Node *
aim_parser_raw_single(AimParser *parser)
{
	List *targets = aim_parser_raw_list(parser);
	ResTarget *target = linitial(targets);

	if (list_length(targets) > 1 || target->name != NULL)
		ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
				errmsg("%s must be one expression, without a name", parser->what),
				parser_errposition(parser->pstate, ((ResTarget *) llast(targets))->location));
	return target->val;
}

/* Return true if the function reads the current time, unless it is an allowed aim_now(). */
static bool
reads_the_clock(Oid function, void *parser)
{
	if (function == aim_extension()->now_function)
		return !((const AimParser *) parser)->allows_now;
	return function == F_NOW || function == F_TRANSACTION_TIMESTAMP ||
		   function == F_STATEMENT_TIMESTAMP || function == F_CLOCK_TIMESTAMP ||
		   function == F_AGE_TIMESTAMPTZ || function == F_AGE_TIMESTAMP;
}

static bool
is_volatile(Oid function, void *context)
{
	return func_volatile(function) == PROVOLATILE_VOLATILE;
}

/*
 * Return true if the function's result can depend on client_encoding, as that of the send function
 * of any type that can hold text does.  The sandbox cannot pin this setting, since messages to the
 * client are converted by it.
 */
static bool
reads_client_encoding(Oid function, void *context)
{
	static const Oid for_any_type[] = {F_ARRAY_SEND,		F_ENUM_SEND,   F_MULTIRANGE_SEND,
									   F_RANGE_SEND,		F_RECORD_SEND, F_NAMESEND,
									   F_PG_CLIENT_ENCODING};
	static const Oid without_text[] = {F_BIT_SEND,	   F_BYTEASEND, F_CIDR_SEND, F_INET_SEND,
									   F_NUMERIC_SEND, F_PATH_SEND, F_POLY_SEND, F_VARBIT_SEND};
	Oid *arguments;
	int narguments;

	for (int i = 0; i < lengthof(for_any_type); i++)
		if (function == for_any_type[i])
			return true;
	for (int i = 0; i < lengthof(without_text); i++)
		if (function == without_text[i])
			return false;
	return get_func_signature(function, &arguments, &narguments) == BYTEAOID && narguments == 1 &&
		   get_typlen(arguments[0]) < 0 &&
		   function ==
			   GetSysCacheOid1(TYPEOID, Anum_pg_type_typsend, ObjectIdGetDatum(arguments[0]));
}

static bool
is_temporary(Oid function, void *context)
{
	return isAnyTempNamespace(get_func_namespace(function));
}

/*
 * Return true if the node uses a user-defined "=" without naming it, as IS DISTINCT FROM, NULLIF
 * and a simple CASE do.  There is no way to write the operator's schema.  So if the expression were
 * stored as text and read back under another search_path, it could silently get a different one.
 */
static bool
has_implicit_operator(Node *node)
{
	if (IsA(node, DistinctExpr) || IsA(node, NullIfExpr))
		return ((OpExpr *) node)->opno >= FirstNormalObjectId;

	if (IsA(node, CaseExpr) && ((CaseExpr *) node)->arg != NULL)
	{
		ListCell *cell;

		foreach (cell, ((CaseExpr *) node)->args)
		{
			OpExpr *test = (OpExpr *) lfirst_node(CaseWhen, cell)->expr;

			if (IsA(test, OpExpr) && test->opno >= FirstNormalObjectId)
				return true;
		}
	}
	return false;
}

/*
 * Return true if the node compares rows with operators from different schemas.  Its text has one
 * operator name for all columns, so it could not be stored and read back faithfully.
 */
static bool
mixes_operator_schemas(Node *node)
{
	Oid schema = InvalidOid;
	ListCell *cell;

	foreach (cell, IsA(node, RowCompareExpr) ? ((RowCompareExpr *) node)->opnos : NIL)
	{
		Oid previous = schema;

		schema = GetSysCacheOid1(OPEROID, Anum_pg_operator_oprnamespace,
								 ObjectIdGetDatum(lfirst_oid(cell)));
		if (OidIsValid(previous) && schema != previous)
			return true;
	}
	return false;
}

/*
 * An AimNodeTest: raise an error for a part of an analyzed expression that could give another
 * result later, or that would not survive being stored as text.
 */
static bool
check_transformed(Node *node, void *arg)
{
	AimParser *parser = arg;

	if (check_functions_in_node(node, reads_the_clock, parser) ||
		(IsA(node, SQLValueFunction) && ((SQLValueFunction *) node)->type != NAMEOID))
		ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
				errmsg("cannot read the current time in %s", parser->what),
				parser->allows_now
					? errhint("Use aim_now().  To notice that no event "
							  "has come, use a timer, or a pattern that ends with NOT.")
					: errhint("Only a campaign's condition can, with aim_now()."),
				parser_errposition(parser->pstate, exprLocation(node)));
	if (check_functions_in_node(node, is_volatile, NULL))
		ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
				errmsg("cannot use a volatile function in %s", parser->what),
				parser_errposition(parser->pstate, exprLocation(node)));
	if (!parser->is_resolved && check_functions_in_node(node, reads_client_encoding, NULL))
		ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
				errmsg("cannot use a function that depends on client_encoding in %s", parser->what),
				errhint("To make bytes of text, use convert_to()."),
				parser_errposition(parser->pstate, exprLocation(node)));
	if (check_functions_in_node(node, is_temporary, NULL) ||
		isAnyTempNamespace(
			GetSysCacheOid1(TYPEOID, Anum_pg_type_typnamespace, ObjectIdGetDatum(exprType(node)))))
		ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
				errmsg("cannot use a temporary object in %s", parser->what),
				parser_errposition(parser->pstate, exprLocation(node)));
	if (has_implicit_operator(node))
		ereport(
			ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("cannot use a user-defined equality operator implicitly in %s", parser->what),
			errhint("Write the comparison out, as in CASE WHEN a = b THEN ... END."),
			parser_errposition(parser->pstate, exprLocation(node)));
	if (mixes_operator_schemas(node))
		ereport(
			ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("cannot compare rows with operators of different schemas in %s", parser->what),
			errhint("Compare the columns one by one."),
			parser_errposition(parser->pstate, exprLocation(node)));
	return false;
}

/* Analyze a raw expression.  If a user typed it, check that the settings did not matter. */
static Node *
transform(AimParser *parser, Node *raw)
{
	AimSandbox sandbox;
	Node *node;

	if (parser->is_resolved)
		return transformExpr(parser->pstate, raw, EXPR_KIND_WHERE);

	/* Transforming may change the raw tree. */
	node = transformExpr(parser->pstate, copyObject(raw), EXPR_KIND_WHERE);
	if (aim_sandbox_enter_syntax(&sandbox))
		check_same_meaning(parser, node, transformExpr(parser->pstate, raw, EXPR_KIND_WHERE));
	aim_sandbox_leave(&sandbox);
	return node;
}

/* Assign collations to an analyzed expression, and validate it. */
static Expr *
finish(AimParser *parser, Node *node)
{
	assign_expr_collations(parser->pstate, node);
	aim_subquery_any_node(node, check_transformed, parser);
	return parser->allows_subqueries ? aim_subquery_wrap_all(node, parser->outer_columns)
									 : (Expr *) node;
}

/* Analyze and validate a raw expression.  An untyped literal becomes text. */
Expr *
aim_parser_transform(AimParser *parser, Node *raw)
{
	Node *node = transform(parser, raw);

	if (exprType(node) == UNKNOWNOID)
		node = coerce_to_specific_type(parser->pstate, node, TEXTOID, parser->what);
	return finish(parser, node);
}

/* Analyze and validate a raw expression, and coerce it to boolean. */
Expr *
aim_parser_transform_boolean(AimParser *parser, Node *raw)
{
	Node *node = transform(parser, raw);

	return finish(parser, coerce_to_boolean(parser->pstate, node, parser->what));
}

/* Analyze and validate a raw expression, and coerce it as INSERT would for a relation's column. */
Expr *
aim_parser_transform_assigned(AimParser *parser, Node *raw, Oid relid, AttrNumber attno)
{
	Node *node = transform(parser, raw);
	Node *coerced;
	Oid type;
	int32 typmod;
	Oid collation;

	get_atttypetypmodcoll(relid, attno, &type, &typmod, &collation);
	coerced = coerce_to_target_type(parser->pstate, node, exprType(node), type, typmod,
									COERCION_ASSIGNMENT, COERCE_IMPLICIT_CAST, -1);
	if (coerced == NULL)
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("a value of type %s does not fit column \"%s\", which has type %s",
					   format_type_be(exprType(node)), get_attname(relid, attno, false),
					   format_type_be(type)),
				errhint("Give it a cast."), parser_errposition(parser->pstate, exprLocation(raw)));
	return finish(parser, coerced);
}
