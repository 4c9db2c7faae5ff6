/*
 * keys.c
 *		Parsing and deparsing the "key" argument of aim_create_matrix().
 *
 * A plain key is read as a select list, and a cube as a GROUP BY clause.  A cube's columns are in
 * the order in which they first appear, and a grouping set that is given twice counts once.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "parser/parse_agg.h"
#include "parser/parse_target.h"
#include "parser/scansup.h"
#include "port/pg_bitutils.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"

#include "ddl/keys.h"
#include "expr/parser.h"

/* The state for parsing a key.  Columns are added to definition->keys and "names" in step. */
typedef struct KeyParser
{
	AimParser parser;
	AimDefinition *definition;
	List *names;
} KeyParser;

/*
 * If the text starts with "prefix", ignoring blanks and case, return the rest of it; else NULL.
 * "prefix" is in lower case and has no blanks.
 */
static const char *
skip_prefix(const char *text, const char *prefix)
{
	for (;; text++, prefix++)
	{
		while (scanner_isspace(*text))
			text++;
		if (*prefix == '\0')
			return text;
		if (pg_ascii_tolower((unsigned char) *text) != (unsigned char) *prefix)
			return NULL;
	}
}

static void
check_key_type(const AimParser *parser, Expr *key)
{
	Oid type = getBaseType(exprType((Node *) key));
	int position = exprLocation((Node *) key);

	if (get_typtype(type) == TYPTYPE_PSEUDO || !aim_key_type_is_hashable(type))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("a key cannot be of type %s", format_type_be(type)),
				errdetail("It needs a type that can be stored and hashed."),
				parser_errposition(parser->pstate, position));
	if (!aim_key_type_can_be_stored(type))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("a key cannot be of type %s", format_type_be(type)),
				errhint("Cast it to text."), parser_errposition(parser->pstate, position));
	if (type_is_collatable(type) && !OidIsValid(exprCollation((Node *) key)))
		ereport(ERROR, errcode(ERRCODE_INDETERMINATE_COLLATION),
				errmsg("could not determine which collation to use for a key"),
				errhint("Use the COLLATE clause to set the collation explicitly."),
				parser_errposition(parser->pstate, position));
}

/* Return true if a top-level item of the text starts with CUBE, ROLLUP or GROUPING SETS. */
static bool
is_cube(const char *text)
{
	char quote = '\0';
	int depth = 0;

	for (const char *at = text; *at != '\0'; at++)
	{
		if ((at == text || (at[-1] == ',' && depth == 0 && quote == '\0')) &&
			(skip_prefix(at, "cube(") || skip_prefix(at, "rollup(") ||
			 skip_prefix(at, "groupingsets(")))
			return true;

		if (*at == quote)
			quote = '\0';
		else if (quote == '\0' && (*at == '"' || *at == '\''))
			quote = *at;
		else if (quote == '\0')
			depth += (*at == '(') - (*at == ')');
	}
	return false;
}

static void
add_column(KeyParser *keys, Expr *key, char *name)
{
	check_key_type(&keys->parser, key);
	if (list_length(keys->names) == AIM_MAX_KEY_COLUMNS)
		ereport(ERROR, errcode(ERRCODE_TOO_MANY_COLUMNS),
				errmsg("a key cannot have more than %d columns", AIM_MAX_KEY_COLUMNS));
	keys->definition->keys = lappend(keys->definition->keys, key);
	keys->names = lappend(keys->names, name);
}

/* Parse a key without grouping sets, as a select list. */
static void
parse_plain(KeyParser *keys)
{
	ListCell *cell;

	foreach (cell, aim_parser_raw_list(&keys->parser))
	{
		const ResTarget *target = lfirst(cell);

		add_column(keys, aim_parser_transform(&keys->parser, target->val),
				   target->name != NULL ? target->name : FigureColname(target->val));
		if (target->name == NULL && !IsA(target->val, ColumnRef))
			ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
					errmsg("an expression in a key needs a name"),
					errhint("Write it as in lower(email) AS email."),
					parser_errposition(keys->parser.pstate, target->location));
	}
}

/* Return the number of the key column that "raw" names in a cube, adding it if it is new. */
static int
enter_column(KeyParser *keys, Node *raw)
{
	Expr *key;
	ListCell *cell;

	if (!IsA(raw, ColumnRef))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("a grouping set can have only columns"),
				errhint("Give the source a generated column."),
				parser_errposition(keys->parser.pstate, exprLocation(raw)));

	key = aim_parser_transform(&keys->parser, raw);
	foreach (cell, keys->definition->keys)
		if (equal(lfirst(cell), key))
			return foreach_current_index(cell);
	add_column(keys, key, FigureColname(raw));
	return list_length(keys->names) - 1;
}

/*
 * Convert a raw item of GROUP BY to the form that expand_grouping_sets() takes, with the numbers of
 * our key columns as its members.
 */
static GroupingSet *
transform_item(KeyParser *keys, Node *raw)
{
	List *content = NIL;
	ListCell *cell;

	check_stack_depth();
	if (IsA(raw, GroupingSet))
	{
		const GroupingSet *set = (GroupingSet *) raw;

		if (set->kind == GROUPING_SET_CUBE && list_length(set->content) > AIM_MAX_CUBE_COLUMNS)
			ereport(ERROR, errcode(ERRCODE_TOO_MANY_COLUMNS),
					errmsg("CUBE cannot have more than %d items", AIM_MAX_CUBE_COLUMNS));
		foreach (cell, set->content)
			content = lappend(content, transform_item(keys, lfirst(cell)));
		return makeGroupingSet(set->kind, content, -1);
	}

	if (IsA(raw, RowExpr) && ((RowExpr *) raw)->row_format == COERCE_IMPLICIT_CAST)
	{
		foreach (cell, ((RowExpr *) raw)->args)
			content = lappend_int(content, enter_column(keys, lfirst(cell)));
	}
	else
		content = list_make1_int(enter_column(keys, raw));
	return makeGroupingSet(GROUPING_SET_SIMPLE, content, -1);
}

static int
compare_sets(const ListCell *a, const ListCell *b)
{
	AimKeyNulls left = (AimKeyNulls) lfirst_int(a);
	AimKeyNulls right = (AimKeyNulls) lfirst_int(b);

	return (left > right) - (left < right);
}

/* Return the mask of the key columns numbered "first" to ncolumns - 1. */
static AimKeyNulls
columns_from(int first, int ncolumns)
{
	return (AimKeyNulls) ((UINT64CONST(1) << ncolumns) - (UINT64CONST(1) << first));
}

/* Parse a key with grouping sets.  Each set is kept as the mask of the columns that it lacks. */
static void
parse_cube(KeyParser *keys)
{
	List *items = NIL;
	List *sets = NIL;
	ListCell *cell;
	ListCell *column;

	foreach (cell, aim_parser_raw_grouping(&keys->parser))
		items = lappend(items, transform_item(keys, lfirst(cell)));
	foreach (cell, expand_grouping_sets(items, false, AIM_MAX_GROUPING_SETS))
	{
		AimKeyNulls nulls = columns_from(0, list_length(keys->names));

		foreach (column, lfirst(cell))
			nulls &= ~aim_key_bit(lfirst_int(column));
		sets = list_append_unique_int(sets, (int) nulls);
	}
	if (sets == NIL)
		ereport(ERROR, errcode(ERRCODE_STATEMENT_TOO_COMPLEX),
				errmsg("a key cannot have more than %d grouping sets", AIM_MAX_GROUPING_SETS));

	/* A single set has all the columns, and so is a plain key. */
	list_sort(sets, compare_sets);
	keys->definition->sets = list_length(sets) > 1 ? sets : NIL;
}

/*
 * Parse a key's text into the definition's keys and grouping sets, and return the names of the
 * key's columns.  The text "()" is a key without columns.
 */
List *
aim_keys_parse(AimDefinition *definition, const char *text)
{
	const char *after_empty = skip_prefix(text, "()");
	bool has_sets = is_cube(text);
	KeyParser keys = {.definition = definition};

	if (after_empty != NULL && *after_empty == '\0')
		return NIL;

	aim_parser_begin_source(&keys.parser, "a key", has_sets ? psprintf("GROUP BY %s", text) : text,
							definition->source);
	if (has_sets)
		parse_cube(&keys);
	else
		parse_plain(&keys);
	aim_parser_end(&keys.parser);
	return keys.names;
}

/* Return a list with the text of each of the key's columns. */
static List *
deparse_columns(const AimMatrix *matrix)
{
	List *context = deparse_context_for("event", matrix->definition->source);
	List *columns = NIL;

	for (int i = 0; i < matrix->key->ncolumns; i++)
	{
		char *text =
			deparse_expression(list_nth(matrix->definition->keys, i), context, false, false);
		const char *name =
			quote_identifier(NameStr(TupleDescAttr(matrix->key->tupdesc, i)->attname));

		if (!matrix->key->is_cube && strcmp(text, name) != 0)
			text = psprintf("%s AS %s", text, name);
		columns = lappend(columns, text);
	}
	return columns;
}

/* Join the texts of the columns with commas, except those in "left_out". */
static char *
format_columns(const List *columns, AimKeyNulls left_out)
{
	StringInfo out = makeStringInfo();

	for (int i = 0; i < list_length(columns); i++)
		if (!aim_key_is_null(left_out, i))
			appendStringInfo(out, "%s%s", out->len > 0 ? ", " : "", (char *) list_nth(columns, i));
	return out->data;
}

/* Return true if the grouping sets are exactly those of a ROLLUP over all the columns. */
static bool
is_rollup(const AimKeyDesc *key)
{
	bool is_so = key->nsets == key->ncolumns + 1;

	for (int set = 0; is_so && set < key->nsets; set++)
		is_so = key->sets[set] == columns_from(key->ncolumns - set, key->ncolumns);
	return is_so;
}

/* Order grouping sets for display: those with earlier columns come first. */
static int
compare_for_display(const ListCell *a, const ListCell *b)
{
	AimKeyNulls differing = (AimKeyNulls) (lfirst_int(a) ^ lfirst_int(b));

	if (differing == 0)
		return 0;
	return aim_key_is_null(lfirst_int(a), pg_rightmost_one_pos32(differing)) ? 1 : -1;
}

/*
 * Remove and return the grouping set to print next, and update the mask of the columns that are not
 * yet shown.
 *
 * Parsing numbers the columns as they first appear.  So that the text gives the same order again,
 * take the first set whose new columns are exactly the next ones in order.  If there is none, take
 * the first set.
 */
static AimKeyNulls
take_next_set(List **sets, AimKeyNulls *unshown, int ncolumns)
{
	AimKeyNulls set;
	int next = 0;

	for (int i = 0; i < list_length(*sets); i++)
	{
		AimKeyNulls left = *unshown & (AimKeyNulls) list_nth_int(*sets, i);

		if (left == 0 || left == columns_from(pg_rightmost_one_pos32(left), ncolumns))
		{
			next = i;
			break;
		}
	}
	set = (AimKeyNulls) list_nth_int(*sets, next);
	*sets = list_delete_nth_cell(*sets, next);
	*unshown &= set;
	return set;
}

/* Return a matrix's key as the palloc'd text that aim_create_matrix() would take. */
char *
aim_keys_format(const AimMatrix *matrix)
{
	const AimKeyDesc *key = matrix->key;
	const List *columns = deparse_columns(matrix);
	List *sets = list_copy(matrix->definition->sets);
	StringInfo out = makeStringInfo();
	AimKeyNulls unshown = columns_from(0, key->ncolumns);

	if (!key->is_cube)
		return key->ncolumns > 0 ? format_columns(columns, 0) : "()";
	if (key->nsets == INT64CONST(1) << key->ncolumns)
		return psprintf("CUBE (%s)", format_columns(columns, 0));
	if (is_rollup(key))
		return psprintf("ROLLUP (%s)", format_columns(columns, 0));

	list_sort(sets, compare_for_display);
	while (sets != NIL)
		appendStringInfo(out, "%s(%s)", out->len > 0 ? ", " : "",
						 format_columns(columns, take_next_set(&sets, &unshown, key->ncolumns)));
	return psprintf("GROUPING SETS (%s)", out->data);
}
