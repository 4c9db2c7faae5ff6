/*
 * json.c
 *		The INSERT for events that are given as JSON.
 *
 * The server's jsonb_to_record() converts the values.  All objects of a call go in one statement,
 * so a field that only some of them have needs its column's default written out.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "rewrite/rewriteHandler.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/ruleutils.h"

#include "catalog/parts.h"
#include "catalog/sandbox.h"
#include "ingest/json.h"

/* How many of the objects have a column's field. */
#define AIM_FIELD_IN_NONE 'n'
#define AIM_FIELD_IN_SOME 's'
#define AIM_FIELD_IN_ALL 'a'

Jsonb *
aim_json_as_array(Jsonb *events)
{
	JsonbParseState *array = NULL;
	JsonbValue only;

	if (JB_ROOT_IS_ARRAY(events) && !JB_ROOT_IS_SCALAR(events))
		return events;

	JsonbToJsonbValue(events, &only);
	pushJsonbValue(&array, WJB_BEGIN_ARRAY, NULL);
	pushJsonbValue(&array, WJB_ELEM, &only);
	return JsonbValueToJsonb(pushJsonbValue(&array, WJB_END_ARRAY, NULL));
}

static int
find_column(Relation source, const JsonbValue *field)
{
	TupleDesc desc = RelationGetDescr(source);
	int length = field->val.string.len;

	for (int i = 0; length < NAMEDATALEN && i < desc->natts; i++)
	{
		const char *name = NameStr(TupleDescAttr(desc, i)->attname);

		if (!TupleDescAttr(desc, i)->attisdropped &&
			strncmp(name, field->val.string.val, length) == 0 && name[length] == '\0')
			return i;
	}
	ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
			errmsg("field \"%.*s\" is not a column of source \"%s\"", length, field->val.string.val,
				   RelationGetRelationName(source)));
}

static void
count_fields(Relation source, const JsonbValue *event, uint32 *counts)
{
	JsonbIterator *iterator;
	JsonbIteratorToken token;
	JsonbValue field;

	if (event->type != jbvBinary || !JsonContainerIsObject(event->val.binary.data))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("events must be a JSON object or an array of objects"));

	CHECK_FOR_INTERRUPTS();
	iterator = JsonbIteratorInit(event->val.binary.data);
	while ((token = JsonbIteratorNext(&iterator, &field, true)) != WJB_DONE)
		if (token == WJB_KEY)
			counts[find_column(source, &field)]++;
}

/* Check an array of events, and say with a letter per column how many of them have its field. */
char *
aim_json_fields(Relation source, Jsonb *events)
{
	int natts = RelationGetNumberOfAttributes(source);
	uint32 *counts = palloc0(natts * sizeof(uint32));
	char *fields = palloc0(natts + 1);
	JsonbIterator *iterator = JsonbIteratorInit(&events->root);
	JsonbIteratorToken token;
	JsonbValue event;

	while ((token = JsonbIteratorNext(&iterator, &event, true)) != WJB_DONE)
		if (token == WJB_ELEM)
			count_fields(source, &event, counts);

	for (int i = 0; i < natts; i++)
	{
		fields[i] = counts[i] == JB_ROOT_COUNT(events) ? AIM_FIELD_IN_ALL : AIM_FIELD_IN_SOME;
		if (counts[i] == 0)
			fields[i] = AIM_FIELD_IN_NONE;
	}
	return fields;
}

/* The value for a column that some or all of the objects have. */
static const char *
value_sql(Relation source, Form_pg_attribute column, char how_many)
{
	const char *value = psprintf("field.%s", quote_identifier(NameStr(column->attname)));
	Node *fallback = build_column_default(source, column->attnum);

	if (how_many == AIM_FIELD_IN_ALL || fallback == NULL || column->attgenerated)
		return value;
	return psprintf("CASE WHEN event.value OPERATOR(pg_catalog.?) %s THEN %s ELSE %s END",
					quote_literal_cstr(NameStr(column->attname)), value,
					deparse_expression(fallback, NIL, false, true));
}

/* An INSERT of the objects in the array $1. */
char *
aim_json_sql(Relation source, const char *fields)
{
	StringInfo columns = makeStringInfo();
	StringInfo values = makeStringInfo();
	StringInfo record = makeStringInfo();
	const char *table = aim_relation_sql(RelationGetRelid(source));
	const char *elements = "pg_catalog.jsonb_array_elements($1) event";
	AimSandbox sandbox;

	aim_sandbox_enter_settings(&sandbox, session_timezone);
	for (int i = 0; fields[i] != '\0'; i++)
	{
		Form_pg_attribute column = TupleDescAttr(RelationGetDescr(source), i);
		const char *name = quote_identifier(NameStr(column->attname));
		const char *comma = columns->len > 0 ? ", " : "";
		int32 typmod = column->atttypmod;
		Oid type;

		if (fields[i] == AIM_FIELD_IN_NONE)
			continue;

		/* A domain is checked by the INSERT, after a missing field has got its default. */
		type = getBaseTypeAndTypmod(column->atttypid, &typmod);
		appendStringInfo(columns, "%s%s", comma, name);
		appendStringInfo(values, "%s%s", comma, value_sql(source, column, fields[i]));
		appendStringInfo(record, "%s%s %s", comma, name, format_type_with_typemod(type, typmod));
	}
	aim_sandbox_leave(&sandbox);

	if (columns->len == 0)
		return psprintf("INSERT INTO %s SELECT FROM %s", table, elements);
	return psprintf("INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE SELECT %s FROM %s, "
					"pg_catalog.jsonb_to_record(event.value) field(%s)",
					table, columns->data, values->data, elements, record->data);
}
