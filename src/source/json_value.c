/*
 * json_value.c
 *		Converting a JSON value to the type of a column.
 *
 * The result is that of the server's jsonb_to_record(), with three exceptions.  41.0 is an integer,
 * as it is to JSON.  A number is refused as a time: some counts of seconds would pass for dates.
 * And a date that could be read in several ways is refused (see date_order.c).
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "funcapi.h"
#include "utils/fmgroids.h"
#include "utils/fmgrprotos.h"
#include "utils/lsyscache.h"

#include "source/date_order.h"
#include "source/json_value.h"

/*
 * Set up the conversion for a column, in the current memory context.  "attribute" must outlive it.
 */
void
aim_json_column_init(AimJsonColumn *column, Form_pg_attribute attribute)
{
	Oid input;
	char category;
	bool is_preferred;

	*column = (AimJsonColumn){.name = NameStr(attribute->attname), .typmod = attribute->atttypmod};
	column->type = getBaseTypeAndTypmod(attribute->atttypid, &column->typmod);
	getTypeInputInfo(column->type, &input, &column->io_parameter);
	fmgr_info(input, &column->input);
	get_type_category_preferred(column->type, &category, &is_preferred);
	column->is_time = category == TYPCATEGORY_DATETIME;
	column->checks_dates = aim_date_order_matters(column->type);
}

/* Return a JSON number as text for the column's input function.  Refuses a date or time column. */
static char *
number_text(const AimJsonColumn *column, Numeric value)
{
	Datum number = NumericGetDatum(value);
	char *text;

	if (column->type == INT2OID || column->type == INT4OID || column->type == INT8OID)
		number = DirectFunctionCall1(numeric_trim_scale, number);
	text = DatumGetCString(DirectFunctionCall1(numeric_out, number));

	if (column->is_time)
		ereport(ERROR, errcode(ERRCODE_INVALID_DATETIME_FORMAT),
				errmsg("cannot read the number %s as a date or time", text),
				errhint("Send a string, such as \"2024-03-01T12:00:00Z\"."));
	return text;
}

static char *
scalar_text(const AimJsonColumn *column, const JsonbValue *value)
{
	if (value->type == jbvNumeric)
		return number_text(column, value->val.numeric);
	if (value->type == jbvBool)
		return pstrdup(value->val.boolean ? "true" : "false");
	return pnstrdup(value->val.string.val, value->val.string.len);
}

/*
 * Convert the column's field of an event with jsonb_to_record().  The server has no function for
 * one value, so this asks it for a row of one column.
 */
static NullableDatum
read_by_server(AimJsonColumn *column, JsonbValue *event)
{
	LOCAL_FCINFO(fcinfo, 1);
	ReturnSetInfo caller = {.type = T_ReturnSetInfo};
	NullableDatum result;

	if (column->alone == NULL)
	{
		MemoryContext previous = MemoryContextSwitchTo(column->input.fn_mcxt);

		column->alone = CreateTemplateTupleDesc(1);
		TupleDescInitEntry(column->alone, 1, column->name, column->type, column->typmod, 0);
		BlessTupleDesc(column->alone);
		fmgr_info(F_JSONB_TO_RECORD, &column->to_record);
		MemoryContextSwitchTo(previous);
	}

	caller.expectedDesc = column->alone;
	InitFunctionCallInfoData(*fcinfo, &column->to_record, 1, InvalidOid, NULL, (Node *) &caller);
	fcinfo->args[0] = (NullableDatum){JsonbPGetDatum(JsonbValueToJsonb(event)), false};
	result.value =
		GetAttributeByNum(DatumGetHeapTupleHeader(FunctionCallInvoke(fcinfo)), 1, &result.isnull);
	return result;
}

/*
 * Convert "value", the field of the JSON object "event" that the column names, to the column's
 * type.  Raises an error if it is not valid for that type, or has an ambiguous date.
 */
NullableDatum
aim_json_column_read(AimJsonColumn *column, JsonbValue *event, JsonbValue *value)
{
	NullableDatum result = {0, true};

	if (value->type == jbvNull)
		return result;
	if (value->type == jbvBinary || column->type == JSONOID || column->type == JSONBOID)
		result = read_by_server(column, event);
	else
		result = (NullableDatum){InputFunctionCall(&column->input, scalar_text(column, value),
												   column->io_parameter, column->typmod),
								 false};
	if (column->checks_dates)
		aim_date_order_check(column->type, value);
	return result;
}
