/*
 * json.c
 *		Events that are given as JSON, and their INSERT.
 *
 * The objects are first made into an array of rows, so that an error can name its event and field.
 * The rows have the columns that any object names.  All go in one statement, so a field that only
 * some objects have needs a CASE between its value and its column's default.  For that, a row ends
 * with a letter for each column, which says whether its object had the field.
 *
 * Not every default can be written as SQL: an identity's takes no privilege on its sequence, and a
 * written cast cuts short what an assignment refuses.  So the statement has a parameter in its
 * place, for which the parser is handed the very expression that INSERT would use.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_type.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "parser/parse_node.h"
#include "rewrite/rewriteHandler.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "extension/relation.h"
#include "source/json.h"
#include "source/json_value.h"

/* How many of the objects have a column's field. */
#define AIM_FIELD_IN_NONE 'n'
#define AIM_FIELD_IN_SOME 's'
#define AIM_FIELD_IN_ALL 'a'

/* The rows are $1, and the default of the column with attno n is the nth parameter after that. */
#define AIM_ROWS_PARAMETER 1

/* The state of aim_json_rows(). */
typedef struct Reading
{
	Relation source;
	int nevents;
	JsonbValue *events;
	int ncolumns;
	AimJsonColumn *columns; /* those of the rows */
	TupleDesc desc;

	/* For an error's context. */
	int event;
	const char *field;
} Reading;

static void
report_position(void *arg)
{
	const Reading *reading = arg;

	if (reading->field != NULL)
		errcontext("JSON event %d, field \"%s\"", reading->event + 1, reading->field);
	else
		errcontext("JSON event %d", reading->event + 1);
}

/* Fill reading->events with the one object, or with the elements of the array. */
static void
list_events(Reading *reading, Jsonb *json)
{
	bool is_object = JB_ROOT_IS_OBJECT(json);

	reading->nevents = is_object ? 1 : (int) JB_ROOT_COUNT(json);
	reading->events = palloc(reading->nevents * sizeof(JsonbValue));
	if (is_object)
		JsonbToJsonbValue(json, reading->events);
	else
	{
		JsonbIterator *iterator = JsonbIteratorInit(&json->root);
		JsonbValue array;

		JsonbIteratorNext(&iterator, &array, true);
		for (int i = 0; i < reading->nevents; i++)
			JsonbIteratorNext(&iterator, &reading->events[i], true);
	}
}

/* Return the index of the column that has a field's name, or -1 if there is none. */
static int
find_column(TupleDesc desc, const JsonbValue *field,
			int (*compare)(const char *, const char *, size_t))
{
	int length = field->val.string.len;

	for (int i = 0; length < NAMEDATALEN && i < desc->natts; i++)
	{
		const char *name = NameStr(TupleDescAttr(desc, i)->attname);

		if (!TupleDescAttr(desc, i)->attisdropped &&
			compare(name, field->val.string.val, length) == 0 && name[length] == '\0')
			return i;
	}
	return -1;
}

/* Return the index of the source's column for a field, or raise an error. */
static int
column_of_field(Relation source, const JsonbValue *field)
{
	TupleDesc desc = RelationGetDescr(source);
	int column = find_column(desc, field, strncmp);

	if (column >= 0)
		return column;

	column = find_column(desc, field, pg_strncasecmp);
	ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
			errmsg("field \"%.*s\" is not a column of source \"%s\"", field->val.string.len,
				   field->val.string.val, RelationGetRelationName(source)),
			column < 0 ? 0
					   : errhint("Letter case counts, and the column is named \"%s\".",
								 NameStr(TupleDescAttr(desc, column)->attname)));
}

/* Add 1 to the count of each column that an event names.  Raises an error if it is no object. */
static void
count_fields(Relation source, JsonbValue *event, int *counts)
{
	JsonbIterator *iterator;
	JsonbIteratorToken token;
	JsonbValue field;

	if (event->type != jbvBinary || !JsonContainerIsObject(event->val.binary.data))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("events must be a JSON object or an array of objects"),
				errdetail("This event is a JSON %s.", JsonbTypeName(event)),
				event->type == jbvString ? errhint("It may have been encoded twice.") : 0);

	iterator = JsonbIteratorInit(event->val.binary.data);
	while ((token = JsonbIteratorNext(&iterator, &field, true)) != WJB_DONE)
		if (token == WJB_KEY)
			counts[column_of_field(source, &field)]++;
}

/*
 * Check the events' field names, and return a string with an AIM_FIELD_IN_ letter for each column
 * of the source.
 */
static char *
summarize_fields(Reading *reading)
{
	int natts = RelationGetNumberOfAttributes(reading->source);
	int *counts = palloc0(natts * sizeof(int));
	char *fields = palloc0(natts + 1);

	for (reading->event = 0; reading->event < reading->nevents; reading->event++)
	{
		CHECK_FOR_INTERRUPTS();
		count_fields(reading->source, &reading->events[reading->event], counts);
	}

	for (int i = 0; i < natts; i++)
	{
		fields[i] = counts[i] == reading->nevents ? AIM_FIELD_IN_ALL : AIM_FIELD_IN_SOME;
		if (counts[i] == 0)
			fields[i] = AIM_FIELD_IN_NONE;
	}
	return fields;
}

/* Set up the rows' columns and descriptor: the columns that any event names, then the letters. */
static void
describe_rows(Reading *reading, const char *fields)
{
	TupleDesc source = RelationGetDescr(reading->source);

	reading->columns = palloc(source->natts * sizeof(AimJsonColumn));
	for (int i = 0; i < source->natts; i++)
		if (fields[i] != AIM_FIELD_IN_NONE)
			aim_json_column_init(&reading->columns[reading->ncolumns++], TupleDescAttr(source, i));

	reading->desc = CreateTemplateTupleDesc(reading->ncolumns + 1);
	for (int i = 0; i < reading->ncolumns; i++)
		TupleDescInitEntry(reading->desc, (AttrNumber) (i + 1), NULL, reading->columns[i].type,
						   reading->columns[i].typmod, 0);
	TupleDescInitEntry(reading->desc, (AttrNumber) (reading->ncolumns + 1), NULL, BYTEAOID, -1, 0);
	BlessTupleDesc(reading->desc);
}

/* Convert one JSON object into a row of reading->desc. */
static Datum
read_event(Reading *reading, JsonbValue *event)
{
	int ncolumns = reading->ncolumns;
	Datum *values = palloc((ncolumns + 1) * sizeof(Datum));
	bool *nulls = palloc0((ncolumns + 1) * sizeof(bool));
	bytea *letters = palloc(VARHDRSZ + ncolumns);

	for (int i = 0; i < ncolumns; i++)
	{
		AimJsonColumn *column = &reading->columns[i];
		NullableDatum read = {0, true};
		JsonbValue value;
		bool has_field = getKeyJsonValueFromContainer(event->val.binary.data, column->name,
													  (int) strlen(column->name), &value) != NULL;

		reading->field = column->name;
		if (has_field)
			read = aim_json_column_read(column, event, &value);
		values[i] = read.value;
		nulls[i] = read.isnull;
		VARDATA(letters)[i] = has_field ? AIM_FIELD_IN_ALL : AIM_FIELD_IN_NONE;
	}
	reading->field = NULL;

	SET_VARSIZE(letters, VARHDRSZ + ncolumns);
	values[ncolumns] = PointerGetDatum(letters);
	return HeapTupleGetDatum(heap_form_tuple(reading->desc, values, nulls));
}

/*
 * Convert a JSON object, or an array of them, into the record[] that the INSERT takes. *fields is
 * set to a letter for each column of the source, which says whether none, some or all of the
 * objects have that field.  Pass it to aim_json_prepare().
 */
Datum
aim_json_rows(Relation source, Jsonb *events, char **fields)
{
	MemoryContext caller = CurrentMemoryContext;
	MemoryContext scratch = AllocSetContextCreate(caller, "aim JSON event", ALLOCSET_DEFAULT_SIZES);
	ArrayBuildState *rows = initArrayResult(RECORDOID, caller, true);
	Reading reading = {.source = source};
	ErrorContextCallback context = {error_context_stack, report_position, &reading};

	list_events(&reading, events);
	error_context_stack = &context;
	*fields = summarize_fields(&reading);
	describe_rows(&reading, *fields);

	MemoryContextSwitchTo(scratch);
	for (reading.event = 0; reading.event < reading.nevents; reading.event++)
	{
		CHECK_FOR_INTERRUPTS();
		accumArrayResult(rows, read_event(&reading, &reading.events[reading.event]), false,
						 RECORDOID, caller);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
	error_context_stack = context.previous;
	return makeArrayResult(rows, caller);
}

/* Raise an error unless a jsonb is one event, and not an array of them. */
void
aim_json_check_single(const Jsonb *event)
{
	if (!JB_ROOT_IS_OBJECT(event))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("the event must be one JSON object"),
				JB_ROOT_IS_SCALAR(event) ? errhint("It may have been encoded twice.") : 0);
}

/*
 * Store the fields of one JSON object in a virtual row of the source, without checking domains.
 * Returns the indexes of their columns.
 */
Bitmapset *
aim_json_fill_row(Relation source, Jsonb *event, TupleTableSlot *row)
{
	Reading reading = {.source = source};
	ErrorContextCallback context = {error_context_stack, report_position, &reading};
	Bitmapset *given = NULL;
	const char *fields;

	aim_json_check_single(event);
	list_events(&reading, event);
	error_context_stack = &context;
	fields = summarize_fields(&reading);
	reading.event = 0;
	for (int i = 0; fields[i] != '\0'; i++)
	{
		AimJsonColumn column;
		NullableDatum read;
		JsonbValue value;

		if (fields[i] == AIM_FIELD_IN_NONE)
			continue;
		aim_json_column_init(&column, TupleDescAttr(RelationGetDescr(source), i));
		reading.field = column.name;
		read =
			aim_json_column_read(&column, reading.events,
								 getKeyJsonValueFromContainer(&event->root, column.name,
															  (int) strlen(column.name), &value));
		row->tts_values[i] = read.value;
		row->tts_isnull[i] = read.isnull;
		given = bms_add_member(given, i);
	}
	error_context_stack = context.previous;
	return given;
}

/*
 * Parser hook: make the node for a parameter of the INSERT, which is the rows or a column's
 * default.  It is run again whenever the plan is made anew.
 */
static Node *
resolve_parameter(ParseState *pstate, ParamRef *ref)
{
	Relation source;
	Node *node;

	if (ref->number == AIM_ROWS_PARAMETER)
	{
		Param *rows = makeNode(Param);

		rows->paramkind = PARAM_EXTERN;
		rows->paramid = AIM_ROWS_PARAMETER;
		rows->paramtype = RECORDARRAYOID;
		rows->paramtypmod = -1;
		rows->location = ref->location;
		return (Node *) rows;
	}

	source = table_open(DatumGetObjectId(PointerGetDatum(pstate->p_ref_hook_state)), NoLock);
	node = build_column_default(source, ref->number - AIM_ROWS_PARAMETER);
	table_close(source, NoLock);
	return node != NULL ? node : (Node *) makeNullConst(UNKNOWNOID, -1, InvalidOid);
}

static void
set_up_parser(ParseState *pstate, void *source)
{
	pstate->p_paramref_hook = resolve_parameter;
	pstate->p_ref_hook_state = source;
}

/* Return the SQL for the value of a column that some or all objects have, the nth of the rows. */
static const char *
value_sql(Form_pg_attribute column, char how_many, int nth)
{
	if (how_many == AIM_FIELD_IN_ALL || column->attgenerated)
		return psprintf("field%d", nth);
	return psprintf("CASE WHEN pg_catalog.get_byte(letters, %d) OPERATOR(pg_catalog.=) %d "
					"THEN field%d ELSE $%d END",
					nth, AIM_FIELD_IN_ALL, nth, AIM_ROWS_PARAMETER + column->attnum);
}

/* Build the text of the INSERT.  "fields" is from aim_json_rows(). */
static char *
insert_sql(Relation source, const char *fields)
{
	StringInfo columns = makeStringInfo();
	StringInfo values = makeStringInfo();
	StringInfo record = makeStringInfo();
	int nth = 0;

	for (int i = 0; fields[i] != '\0'; i++)
	{
		Form_pg_attribute column = TupleDescAttr(RelationGetDescr(source), i);
		int32 typmod = column->atttypmod;
		Oid type;

		if (fields[i] == AIM_FIELD_IN_NONE)
			continue;

		type = getBaseTypeAndTypmod(column->atttypid, &typmod);
		appendStringInfo(columns, "%s%s", nth > 0 ? ", " : "(",
						 quote_identifier(NameStr(column->attname)));
		appendStringInfo(values, "%s%s", nth > 0 ? ", " : "", value_sql(column, fields[i], nth));
		appendStringInfo(record, "field%d %s, ", nth++,
						 format_type_extended(
							 type, typmod, FORMAT_TYPE_TYPEMOD_GIVEN | FORMAT_TYPE_FORCE_QUALIFY));
	}

	return psprintf("INSERT INTO %s %s%s OVERRIDING SYSTEM VALUE SELECT %s "
					"FROM pg_catalog.unnest($1) event(%sletters pg_catalog.bytea)",
					aim_relation_sql(RelationGetRelid(source)), columns->data, nth > 0 ? ")" : "",
					values->data, record->data);
}

/*
 * Prepare an INSERT whose $1 is the result of aim_json_rows(), and whose text ends in "clause". The
 * caller is connected to SPI.
 */
SPIPlanPtr
aim_json_prepare(Relation source, const char *fields, const char *clause)
{
	/* The plan keeps the hook's argument for longer than any memory of ours lasts. */
	return SPI_prepare_params(psprintf("%s%s", insert_sql(source, fields), clause), set_up_parser,
							  DatumGetPointer(ObjectIdGetDatum(RelationGetRelid(source))),
							  CURSOR_OPT_GENERIC_PLAN);
}
