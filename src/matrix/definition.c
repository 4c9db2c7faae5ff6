/*
 * definition.c
 *		A matrix's definition, and the view that keeps it.
 *
 * The view is never run.  It exists so that the server follows renames, blocks drops and dumps
 * the expressions:
 *
 *		SELECT '{"format": 2, ...}'::jsonb AS definition,
 *			   ARRAY[aim_refers_to(event.caller), ...] AS expressions
 *		FROM ONLY calls event WHERE false
 *
 * The expressions are the keys, the event time and the filter if there are any, the inputs, the key
 * columns of the dimension, the formulas, and each index's attribute and predicate.  The dimension
 * and the matrix are in FROM too, if any expression refers to them.  Column names and types are the
 * matrix's own, matched by position.
 *
 * The matrix's owner can replace the view, so nothing in it is taken on trust.
 */
#include "postgres.h"

#include "access/relation.h"
#include "catalog/pg_type.h"
#include "common/shortest_dec.h"
#include "nodes/nodeFuncs.h"
#include "parser/parsetree.h"
#include "rewrite/rewriteHandler.h"
#include "rewrite/rewriteManip.h"
#include "utils/builtins.h"
#include "utils/json.h"
#include "utils/jsonb.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/ruleutils.h"

#include "extension/extension.h"
#include "matrix/definition.h"
#include "matrix/key.h"
#include "matrix/parts.h"

/*
 * Format 1 lacks the lateness, follow, reorder, a pending attribute, and the places of the windows'
 * retentions and of the ids' clocks.
 */
#define AIM_DEFINITION_FORMAT 2

/*
 * The limit on input ids and on word and reference numbers within a version.  It is far more than
 * the server's limit on columns lets a matrix use.
 */
#define AIM_MAX_PLACES PG_UINT16_MAX

/* The state for reading a definition view.  Expressions and relations are taken in order. */
typedef struct Reader
{
	Oid view;
	List *expressions; /* those not yet taken */
	const Query *query;
	int nrelations; /* how many of those in FROM have been taken */
	int varno;		/* of the last of them */
} Reader;

/*
 * Raise the error that a matrix or one of its parts does not match the definition.  "problem" is a
 * sentence, for the error's detail.
 */
void
aim_definition_damaged(Oid relid, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
			errmsg("\"%s\" does not fit the definition of its matrix", get_rel_name(relid)),
			errdetail_internal("%s", problem),
			errhint("Change a matrix only through aim's functions, such as aim_drop_attribute()."));
}

static void
expect(const Reader *reader, bool condition)
{
	if (!condition)
		aim_definition_damaged(reader->view, "The view is not one that aim wrote.");
}

/* Return a JSON value, after checking that it exists and has this type. */
static JsonbValue *
typed(const Reader *reader, JsonbValue *value, enum jbvType type)
{
	expect(reader, value != NULL && value->type == type);
	return value;
}

static JsonbValue *
field(JsonbContainer *object, const char *name)
{
	return getKeyJsonValueFromContainer(object, name, (int) strlen(name), NULL);
}

static JsonbContainer *
as_array(const Reader *reader, JsonbValue *value)
{
	JsonbContainer *array = typed(reader, value, jbvBinary)->val.binary.data;

	expect(reader, JsonContainerIsArray(array));
	return array;
}

static char *
as_text(const Reader *reader, JsonbValue *value)
{
	typed(reader, value, jbvString);
	return pnstrdup(value->val.string.val, value->val.string.len);
}

static bool
as_bool(const Reader *reader, JsonbValue *value)
{
	return typed(reader, value, jbvBool)->val.boolean;
}

static int64
as_number(const Reader *reader, JsonbValue *value, int64 lowest, int64 highest)
{
	Numeric numeric = typed(reader, value, jbvNumeric)->val.numeric;
	int64 number = DatumGetInt64(DirectFunctionCall1(numeric_int8, NumericGetDatum(numeric)));

	expect(reader, number >= lowest && number <= highest);
	return number;
}

/* Read an id, a count, or a word or reference number, from "lowest" to AIM_MAX_PLACES. */
static int
as_place(const Reader *reader, JsonbValue *value, int lowest)
{
	return (int) as_number(reader, value, lowest, AIM_MAX_PLACES);
}

/* Read an aggregate's argument: the value of a constant, or else the id of an input. */
static AimArgumentDefinition
as_argument(const Reader *reader, JsonbValue *value, const AimParameter *parameter)
{
	Numeric numeric = typed(reader, value, jbvNumeric)->val.numeric;
	float8 constant;

	if (parameter->kind != AIM_PARAMETER_CONSTANT)
		return (AimArgumentDefinition){.input = as_place(reader, value, 0)};

	constant = DatumGetFloat8(DirectFunctionCall1(numeric_float8, NumericGetDatum(numeric)));
	expect(reader, aim_parameter_allows(parameter, constant));
	return (AimArgumentDefinition){.is_constant = true, .constant = constant};
}

/*
 * Tree walker: return true if an expression needs more than the columns of one row of the current
 * relation, and so could not be run on its own.
 */
static bool
needs_query(Node *node, Reader *reader)
{
	if (node == NULL)
		return false;
	if (IsA(node, Var))
		return ((Var *) node)->varno != reader->varno || ((Var *) node)->varattno <= 0;
	return IsA(node, SubLink) || IsA(node, Aggref) || IsA(node, GroupingFunc) ||
		   IsA(node, WindowFunc) || IsA(node, Param) ||
		   expression_tree_walker(node, needs_query, reader);
}

/* Take the view's next expression out of its aim_refers_to(), and give its Vars varno 1. */
static Expr *
take_expression(Reader *reader)
{
	FuncExpr *call;
	Node *node;

	expect(reader, reader->expressions != NIL);
	call = linitial(reader->expressions);
	reader->expressions = list_delete_first(reader->expressions);

	expect(reader, IsA(call, FuncExpr) && list_length(call->args) == 1);
	node = linitial(call->args);
	expect(reader, !needs_query(node, reader) && !expression_returns_set(node));
	ChangeVarNodes(node, reader->varno, 1, 0);
	return (Expr *) node;
}

/* Take the next relation in FROM.  The expressions taken after this are over that relation. */
static Oid
take_relation(Reader *reader)
{
	const List *from = reader->query->jointree->fromlist;
	const RangeTblRef *item;

	expect(reader, reader->nrelations < list_length(from));
	item = list_nth(from, reader->nrelations++);
	expect(reader, IsA(item, RangeTblRef) &&
					   rt_fetch(item->rtindex, reader->query->rtable)->rtekind == RTE_RELATION);
	reader->varno = item->rtindex;
	return rt_fetch(item->rtindex, reader->query->rtable)->relid;
}

static void
read_dimension(Reader *reader, AimDefinition *definition)
{
	definition->dimension = take_relation(reader);
	for (int i = 0; i < list_length(definition->keys); i++)
	{
		definition->dimension_keys = lappend(definition->dimension_keys, take_expression(reader));
		expect(reader, IsA(llast(definition->dimension_keys), Var));
	}
}

/* Read a cube's grouping sets, which are bitmasks of key columns in rising order. */
static void
read_sets(const Reader *reader, JsonbContainer *sets, AimDefinition *definition)
{
	int64 all = (INT64CONST(1) << Min(list_length(definition->keys), AIM_MAX_KEY_COLUMNS)) - 1;
	int64 previous = -1;

	expect(reader, JsonContainerSize(sets) <= (all > 0 ? AIM_MAX_GROUPING_SETS : 0));
	for (uint32 i = 0; i < JsonContainerSize(sets); i++)
	{
		previous = as_number(reader, getIthJsonbValueFromContainer(sets, i), previous + 1, all);
		definition->sets = lappend_int(definition->sets, (int) (AimKeyNulls) previous);
	}
}

/* Read the inputs.  Each is a JSON array of [id, filter, opaque], and has one expression. */
static void
read_inputs(Reader *reader, JsonbContainer *rows, AimDefinition *definition)
{
	int previous = AIM_ALWAYS;

	for (uint32 i = 0; i < JsonContainerSize(rows); i++)
	{
		JsonbContainer *row = as_array(reader, getIthJsonbValueFromContainer(rows, i));
		AimInputDefinition *input = palloc(sizeof(AimInputDefinition));

		input->id = as_place(reader, getIthJsonbValueFromContainer(row, 0), previous + 1);
		input->filter = as_place(reader, getIthJsonbValueFromContainer(row, 1), 0);
		input->opaque = as_bool(reader, getIthJsonbValueFromContainer(row, 2));
		input->expr = take_expression(reader);
		expect(reader, input->id < definition->next_input && input->filter < input->id);
		definition->inputs = lappend(definition->inputs, input);
		previous = input->id;
	}
}

/* Read one attribute from its JSON array; see write_attribute().  An empty one is a formula. */
static AimAttributeDefinition *
read_attribute(Reader *reader, JsonbContainer *row)
{
	/* An unknown aggregate is read as having one input.  Compiling the matrix reports it. */
	static const AimAggregate unknown = {.parameters = {AIM_INPUT_PARAMETER(0)}};
	AimAttributeDefinition *attribute = palloc0(sizeof(AimAttributeDefinition));
	const AimAggregate *aggregate;
	uint32 next = 0;

	if (JsonContainerSize(row) == 0)
	{
		attribute->formula = take_expression(reader);
		return attribute;
	}

#define AIM_NEXT getIthJsonbValueFromContainer(row, next++)
	attribute->aggregate = as_text(reader, AIM_NEXT);
	aggregate = aim_aggregate_lookup(attribute->aggregate);
	if (aggregate == NULL)
		aggregate = &unknown;
	attribute->narguments = aim_aggregate_count_parameters(aggregate);
	aim_window_parse(as_text(reader, AIM_NEXT), &attribute->window);
	attribute->arguments[0] = as_argument(reader, AIM_NEXT, &aggregate->parameters[0]);
	attribute->filter = as_place(reader, AIM_NEXT, 0);
	attribute->since_batch = as_number(reader, AIM_NEXT, 0, AIM_MAX_BATCH);
	attribute->since_time = as_number(reader, AIM_NEXT, DT_NOBEGIN, END_TIMESTAMP - 1);
	for (int i = 1; i < attribute->narguments; i++)
		attribute->arguments[i] = as_argument(reader, AIM_NEXT, &aggregate->parameters[i]);
	if (aim_window_is_session(&attribute->window))
		attribute->bounds = as_place(reader, AIM_NEXT, 0);
	for (int i = 0; i < AIM_MAX_AGGREGATE_ACCUMULATORS && next < JsonContainerSize(row); i++)
	{
		attribute->at[i] = as_place(reader, AIM_NEXT, 0);
		attribute->extra[i] = as_place(reader, AIM_NEXT, 0);
	}
#undef AIM_NEXT

	expect(reader,
		   attribute->since_time == DT_NOBEGIN || IS_VALID_TIMESTAMP(attribute->since_time));
	return attribute;
}

/* Read the secondary indexes.  "array" has a boolean for each, true if it has a predicate. */
static void
read_secondaries(Reader *reader, JsonbContainer *array, AimDefinition *definition)
{
	expect(reader, JsonContainerSize(array) <= AIM_MAX_SECONDARIES);
	for (uint32 i = 0; i < JsonContainerSize(array); i++)
	{
		AimSecondaryDefinition *index = palloc0(sizeof(AimSecondaryDefinition));

		index->attribute = (Var *) take_expression(reader);
		if (as_bool(reader, getIthJsonbValueFromContainer(array, i)))
			index->predicate = take_expression(reader);
		expect(reader, IsA(index->attribute, Var) &&
						   (index->predicate == NULL ||
							getBaseType(exprType((Node *) index->predicate)) == BOOLOID));
		definition->secondaries = lappend(definition->secondaries, index);
	}
}

/*
 * Reserve room in the profile for an attribute's retention, if its window needs one, and for a
 * session's bounds.  The attribute shares these with an earlier one in the same AimWindowGroup, if
 * there is one.
 */
void
aim_definition_place_retention(AimDefinition *definition, AimAttributeDefinition *attribute)
{
	ListCell *cell;

	if (attribute->formula != NULL || !aim_window_can_miss_events(&attribute->window))
		return;
	foreach (cell, definition->attributes)
	{
		const AimAttributeDefinition *other = lfirst(cell);

		if (other->retention != AIM_NO_RETENTION &&
			aim_window_equal(&other->window, &attribute->window) &&
			(!aim_window_is_session(&other->window) ||
			 other->since_batch == attribute->since_batch))
		{
			attribute->retention = other->retention;
			attribute->bounds = other->bounds;
			return;
		}
	}
	attribute->retention = definition->shape.nrefs++;
	if (aim_window_is_session(&attribute->window))
		attribute->bounds = aim_layout_give_bounds(&definition->shape);
}

/* Give a definition with an event_id the words for the clocks by which its ids expire. */
void
aim_definition_place_id_clock(AimDefinition *definition)
{
	definition->event_id_clock = definition->shape.nwords;
	definition->shape.nwords += AIM_EVENT_IDS_CLOCK_WORDS;
}

/*
 * Fill in the fields that format 1 lacks.  Stored profiles rely on the offsets chosen here, but the
 * definition records them only when it is next changed.  So the order in which they are chosen must
 * stay as it is.
 */
static void
complete_format_1(AimDefinition *definition)
{
	ListCell *cell;

	definition->lateness_us = AIM_DEFAULT_LATENESS;
	definition->follow = AIM_FOLLOW_INSERTS;
	definition->reorder_us = AIM_NO_REORDER;
	if (definition->event_id != AIM_ALWAYS)
		aim_definition_place_id_clock(definition);
	foreach (cell, definition->attributes)
		aim_definition_place_retention(definition, lfirst(cell));
}

/* Read the fields that came with format 2. */
static void
read_format_2(const Reader *reader, JsonbContainer *root, AimDefinition *definition)
{
	JsonbContainer *retentions = as_array(reader, field(root, "retentions"));
	ListCell *cell;

	definition->lateness_us =
		as_number(reader, field(root, "lateness_us"), AIM_DEFAULT_LATENESS, PG_INT64_MAX);
	definition->reorder_us =
		as_number(reader, field(root, "reorder_us"), AIM_NO_REORDER, PG_INT64_MAX);
	definition->event_id_clock = as_place(reader, field(root, "event_id_clock"), 0);
	foreach (cell, definition->attributes)
		((AimAttributeDefinition *) lfirst(cell))->retention = as_place(
			reader, getIthJsonbValueFromContainer(retentions, foreach_current_index(cell)), 0);

	definition->follow =
		(AimFollow) as_number(reader, field(root, "follow"), 0, AIM_FOLLOW_CHANGES);
	if (as_bool(reader, field(root, "last_is_pending")))
	{
		expect(reader, definition->attributes != NIL);
		definition->pending = llast(definition->attributes);
		definition->attributes = list_delete_last(definition->attributes);
		expect(reader, definition->pending->formula == NULL);
	}
}

/* Fill in a definition from the view's JSON document, taking expressions as it calls for them. */
static void
read_document(Reader *reader, JsonbContainer *root, AimDefinition *definition)
{
	JsonbContainer *attributes;
	int format;

	expect(reader, JsonContainerIsObject(root));
	format = as_place(reader, field(root, "format"), 1);
	if (format > AIM_DEFINITION_FORMAT)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("\"%s\" has format %d, which this release of aim cannot read",
					   get_rel_name(reader->view), format));

	for (int i = as_place(reader, field(root, "keys"), 0); i > 0; i--)
		definition->keys = lappend(definition->keys, take_expression(reader));
	read_sets(reader, as_array(reader, field(root, "sets")), definition);
	if (as_bool(reader, field(root, "event_time")))
		definition->event_time = take_expression(reader);
	if (as_bool(reader, field(root, "filter")))
		definition->filter = take_expression(reader);

	definition->time_zone = as_text(reader, field(root, "time_zone"));
	definition->event_clock = as_bool(reader, field(root, "event_clock"));
	definition->max_ahead_us =
		as_number(reader, field(root, "max_ahead_us"), AIM_NO_MAX_AHEAD, PG_INT64_MAX);
	definition->skip_bad_time = as_bool(reader, field(root, "skip_bad_time"));
	definition->idle_ttl_us = as_number(reader, field(root, "idle_ttl_us"), 0, PG_INT64_MAX);
	definition->event_id = as_place(reader, field(root, "event_id"), AIM_ALWAYS);
	definition->event_id_ttl_us =
		as_number(reader, field(root, "event_id_ttl_us"), 1, PG_INT64_MAX);
	definition->next_input = as_place(reader, field(root, "next_input"), AIM_ALWAYS + 1);
	definition->shape.nwords = as_place(reader, field(root, "words"), AIM_FIRST_ACCUMULATOR_WORD);
	definition->shape.nrefs = as_place(reader, field(root, "refs"), AIM_FIRST_ACCUMULATOR_REF);
	definition->kind = (AimMatrixKind) as_number(reader, field(root, "kind"), 0, AIM_MATRIX_SHARE);
	definition->nshards = (int) as_number(reader, field(root, "shards"),
										  definition->kind != AIM_MATRIX_LOCAL, AIM_MAX_SHARDS);
	definition->uid = as_number(reader, field(root, "uid"), 0, PG_INT64_MAX);

	read_inputs(reader, as_array(reader, field(root, "inputs")), definition);
	if (as_bool(reader, field(root, "dimension")))
		read_dimension(reader, definition);
	if (reader->nrelations < list_length(reader->query->jointree->fromlist))
		definition->matrix = take_relation(reader);
	else
		reader->varno = 0;
	attributes = as_array(reader, field(root, "attributes"));
	for (uint32 i = 0; i < JsonContainerSize(attributes); i++)
	{
		JsonbContainer *row = as_array(reader, getIthJsonbValueFromContainer(attributes, i));

		definition->attributes = lappend(definition->attributes, read_attribute(reader, row));
	}
	read_secondaries(reader, as_array(reader, field(root, "indexes")), definition);
	definition->cache_stamp = as_number(reader, field(root, "indexes_stamp"), 0, PG_INT64_MAX);
	if (format == 1)
		complete_format_1(definition);
	else
		read_format_2(reader, root, definition);
}

/*
 * Read and validate a definition from its view, into the current memory context.  Raises an error
 * if the view is not one that aim wrote.  The caller's lock on the matrix keeps the result current.
 */
AimDefinition *
aim_definition_read(Oid view)
{
	AimDefinition *definition = palloc0(sizeof(AimDefinition));
	Relation relation = relation_open(view, AccessShareLock);
	Reader reader = {.view = view};
	Query *query;
	Const *document;
	ArrayExpr *expressions;

	expect(&reader, relation->rd_rel->relkind == RELKIND_VIEW);
	query = copyObject(get_view_query(relation));
	relation_close(relation, AccessShareLock);

	expect(&reader, list_length(query->targetList) == 2 && query->setOperations == NULL);
	document = (Const *) linitial_node(TargetEntry, query->targetList)->expr;
	expressions = (ArrayExpr *) lsecond_node(TargetEntry, query->targetList)->expr;
	expect(&reader, IsA(expressions, ArrayExpr) && IsA(document, Const) &&
						document->consttype == JSONBOID && !document->constisnull);

	reader.query = query;
	definition->source = take_relation(&reader);
	reader.expressions = expressions->elements;
	read_document(&reader, &DatumGetJsonbP(document->constvalue)->root, definition);
	return definition;
}

static const char *
json_bool(bool value)
{
	return value ? "true" : "false";
}

static char *
argument_text(const AimArgumentDefinition *argument)
{
	return argument->is_constant ? double_to_shortest_decimal(argument->constant)
								 : psprintf("%d", argument->input);
}

/*
 * Append an attribute as a JSON array: its aggregate, window, first argument, filter, since_batch
 * and since_time, then its other arguments, for a session the place of its bounds, and then the two
 * places of each accumulator.  A formula's array is empty.
 */
static void
write_attribute(StringInfo out, const AimAttributeDefinition *attribute)
{
	if (attribute->formula != NULL)
	{
		appendStringInfoString(out, "[]");
		return;
	}

	appendStringInfo(out, "[\"%s\", \"%s\", %s, %d, " UINT64_FORMAT ", " INT64_FORMAT,
					 attribute->aggregate, aim_window_format(&attribute->window),
					 argument_text(&attribute->arguments[0]), attribute->filter,
					 attribute->since_batch, attribute->since_time);
	for (int i = 1; i < attribute->narguments; i++)
		appendStringInfo(out, ", %s", argument_text(&attribute->arguments[i]));
	if (aim_window_is_session(&attribute->window))
		appendStringInfo(out, ", %d", attribute->bounds);
	for (int i = 0; i < AIM_MAX_AGGREGATE_ACCUMULATORS && attribute->at[i] != 0; i++)
		appendStringInfo(out, ", %d, %d", attribute->at[i], attribute->extra[i]);
	appendStringInfoChar(out, ']');
}

/* List a definition's attributes, and after them the pending one if there is one. */
static List *
list_all_attributes(const AimDefinition *definition)
{
	if (definition->pending == NULL)
		return definition->attributes;
	return lappend(list_copy(definition->attributes), definition->pending);
}

/* Return the JSON document of a definition, which holds everything but its expressions. */
static char *
write_document(const AimDefinition *definition)
{
	StringInfo out = makeStringInfo();
	ListCell *cell;

	appendStringInfo(out, "{\"format\": %d, \"keys\": %d, \"event_time\": %s, \"filter\": %s",
					 AIM_DEFINITION_FORMAT, list_length(definition->keys),
					 json_bool(definition->event_time != NULL),
					 json_bool(definition->filter != NULL));
	appendStringInfo(out, ", \"dimension\": %s", json_bool(OidIsValid(definition->dimension)));
	appendStringInfoString(out, ", \"time_zone\": ");
	escape_json(out, definition->time_zone);
	appendStringInfo(out,
					 ", \"event_clock\": %s, \"max_ahead_us\": " INT64_FORMAT
					 ", \"skip_bad_time\": %s, \"next_input\": %d, \"words\": %d, \"refs\": %d",
					 json_bool(definition->event_clock), definition->max_ahead_us,
					 json_bool(definition->skip_bad_time), definition->next_input,
					 definition->shape.nwords, definition->shape.nrefs);
	appendStringInfo(out,
					 ", \"idle_ttl_us\": " INT64_FORMAT
					 ", \"event_id\": %d, \"event_id_ttl_us\": " INT64_FORMAT,
					 definition->idle_ttl_us, definition->event_id, definition->event_id_ttl_us);

	appendStringInfo(out, ", \"event_id_clock\": %d, \"lateness_us\": " INT64_FORMAT,
					 definition->event_id_clock, definition->lateness_us);
	appendStringInfo(out, ", \"kind\": %d, \"shards\": %d, \"uid\": " INT64_FORMAT,
					 (int) definition->kind, definition->nshards, definition->uid);

	appendStringInfo(out, ", \"follow\": %d, \"last_is_pending\": %s", (int) definition->follow,
					 json_bool(definition->pending != NULL));
	appendStringInfo(out, ", \"reorder_us\": " INT64_FORMAT, definition->reorder_us);

	appendStringInfoString(out, ", \"sets\": [");
	foreach (cell, definition->sets)
		appendStringInfo(out, "%s%u", foreach_current_index(cell) > 0 ? ", " : "",
						 (AimKeyNulls) lfirst_int(cell));
	appendStringInfoString(out, "], \"inputs\": [");
	foreach (cell, definition->inputs)
	{
		const AimInputDefinition *input = lfirst(cell);

		appendStringInfo(out, "%s[%d, %d, %s]", foreach_current_index(cell) > 0 ? ", " : "",
						 input->id, input->filter, json_bool(input->opaque));
	}
	appendStringInfoString(out, "], \"attributes\": [");
	foreach (cell, list_all_attributes(definition))
	{
		if (foreach_current_index(cell) > 0)
			appendStringInfoString(out, ", ");
		write_attribute(out, lfirst(cell));
	}
	appendStringInfoString(out, "], \"retentions\": [");
	foreach (cell, list_all_attributes(definition))
		appendStringInfo(out, "%s%d", foreach_current_index(cell) > 0 ? ", " : "",
						 ((AimAttributeDefinition *) lfirst(cell))->retention);

	appendStringInfoString(out, "], \"indexes\": [");
	foreach (cell, definition->secondaries)
		appendStringInfo(out, "%s%s", foreach_current_index(cell) > 0 ? ", " : "",
						 json_bool(((AimSecondaryDefinition *) lfirst(cell))->predicate != NULL));
	appendStringInfo(out, "], \"indexes_stamp\": " INT64_FORMAT "}", definition->cache_stamp);
	return out->data;
}

/* Append expressions over "relid" to a comma-separated list, each inside aim_refers_to(). */
static void
write_expressions(StringInfo out, const List *expressions, const char *alias, Oid relid)
{
	List *context = expressions != NIL ? deparse_context_for(alias, relid) : NIL;
	ListCell *cell;

	foreach (cell, expressions)
		appendStringInfo(out, "%s%s.aim_refers_to(%s)", out->len > 0 ? ", " : "",
						 aim_extension_schema_sql(),
						 deparse_expression(lfirst(cell), context, true, true));
}

/* List the expressions over the matrix's own columns: the formulas, then those of the indexes. */
static List *
list_profile_expressions(const AimDefinition *definition)
{
	List *expressions = NIL;
	ListCell *cell;

	foreach (cell, definition->attributes)
		if (((AimAttributeDefinition *) lfirst(cell))->formula != NULL)
			expressions = lappend(expressions, ((AimAttributeDefinition *) lfirst(cell))->formula);
	foreach (cell, definition->secondaries)
	{
		const AimSecondaryDefinition *index = lfirst(cell);

		expressions = lappend(expressions, index->attribute);
		if (index->predicate != NULL)
			expressions = lappend(expressions, index->predicate);
	}
	return expressions;
}

/*
 * Return the SQL query for a definition's view.  The caller must be under the sandbox's settings,
 * both for this call and when it creates the view.
 */
char *
aim_definition_query(const AimDefinition *definition)
{
	List *expressions = list_copy(definition->keys);
	List *of_profile = list_profile_expressions(definition);
	StringInfo array = makeStringInfo();
	StringInfo from = makeStringInfo();
	ListCell *cell;

	if (definition->event_time != NULL)
		expressions = lappend(expressions, definition->event_time);
	if (definition->filter != NULL)
		expressions = lappend(expressions, definition->filter);
	foreach (cell, definition->inputs)
		expressions = lappend(expressions, ((AimInputDefinition *) lfirst(cell))->expr);
	write_expressions(array, expressions, "event", definition->source);
	write_expressions(array, definition->dimension_keys, "dimension", definition->dimension);
	write_expressions(array, of_profile, "profile", definition->matrix);

	appendStringInfo(from, "ONLY %s event", aim_relation_sql(definition->source));
	if (OidIsValid(definition->dimension))
		appendStringInfo(from, ", %s dimension", aim_relation_sql(definition->dimension));
	if (of_profile != NIL)
		appendStringInfo(from, ", %s profile", aim_relation_sql(definition->matrix));

	return psprintf("SELECT %s::jsonb AS definition, "
					"ARRAY[%s]::boolean[] AS expressions FROM %s WHERE false",
					quote_literal_cstr(write_document(definition)), array->data, from->data);
}

/* Return the input with this id, or NULL if there is none. */
AimInputDefinition *
aim_definition_input(const AimDefinition *definition, int id)
{
	ListCell *cell;

	foreach (cell, definition->inputs)
		if (((AimInputDefinition *) lfirst(cell))->id == id)
			return lfirst(cell);
	return NULL;
}

/* Return the matrix's event_id expression, or NULL if it has none. */
Expr *
aim_definition_event_id(const AimDefinition *definition)
{
	const AimInputDefinition *input = aim_definition_input(definition, definition->event_id);

	return input != NULL ? input->expr : NULL;
}

/*
 * Remove the inputs that no attribute uses, so that events need not compute them and the source's
 * columns that they name can be dropped.
 */
void
aim_definition_drop_unused_inputs(AimDefinition *definition)
{
	Bitmapset *used = bms_make_singleton(definition->event_id);
	ListCell *cell;

	/* An input's own filter is that of an attribute that takes it, so this keeps those too. */
	foreach (cell, list_all_attributes(definition))
	{
		const AimAttributeDefinition *attribute = lfirst(cell);

		used = bms_add_member(used, attribute->filter);
		for (int i = 0; i < attribute->narguments; i++)
			used = bms_add_member(used, attribute->arguments[i].input);
	}
	foreach (cell, definition->inputs)
		if (!bms_is_member(((AimInputDefinition *) lfirst(cell))->id, used))
			definition->inputs = foreach_delete_current(definition->inputs, cell);
}

/* List a definition's expressions over its source.  Some may be NULL. */
List *
aim_definition_source_expressions(const AimDefinition *definition)
{
	List *all =
		list_concat(list_make2(definition->event_time, definition->filter), definition->keys);
	ListCell *cell;

	foreach (cell, definition->inputs)
		all = lappend(all, ((AimInputDefinition *) lfirst(cell))->expr);
	return all;
}

/*
 * Raise an error if a matrix follows changes, since it cannot then have "feature".  "reason" is a
 * sentence, for the error's detail.
 */
void
aim_definition_refuse_if_following(const AimDefinition *definition, const char *feature,
								   const char *reason)
{
	if (definition->follow == AIM_FOLLOW_CHANGES)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("%s is not supported with follow => 'changes'", feature),
				errdetail_internal("%s", reason));
}
