/*
 * to_json.c
 *		Converting columns to the JSON objects of a firing.
 *
 * A value that jsonb cannot hold, or whose cast to JSON fails, is given as a string of its text
 * form.  An event must not be refused because it fires a campaign.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "access/detoast.h"
#include "utils/builtins.h"
#include "utils/json.h"

#include "campaign/firing/to_json.h"
#include "expr/guard.h"

/* to_jsonb(), set up for one type. */
typedef struct Converter
{
	Oid type;
	FmgrInfo function;
} Converter;

typedef struct Conversion
{
	Converter *converter;
	Datum value;
	JsonbValue result;
} Conversion;

static Converter *
converter_for(AimJsonBuilder *builder, Oid type)
{
	MemoryContext caller;
	Converter *converter;
	ListCell *cell;

	foreach (cell, builder->converters)
		if (((Converter *) lfirst(cell))->type == type)
			return lfirst(cell);

	/* A polymorphic function learns its argument's type from the expression that calls it. */
	caller = MemoryContextSwitchTo(builder->context);
	converter = palloc(sizeof(Converter));
	converter->type = type;
	fmgr_info(F_TO_JSONB, &converter->function);
	fmgr_info_set_expr((Node *) makeFuncExpr(F_TO_JSONB, JSONBOID,
											 list_make1(makeNullConst(type, -1, InvalidOid)),
											 InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL),
					   &converter->function);
	builder->converters = lappend(builder->converters, converter);
	MemoryContextSwitchTo(caller);
	return converter;
}

static JsonbValue
make_string(char *string)
{
	JsonbValue json = {.type = jbvString};

	json.val.string.val = string;
	json.val.string.len = (int) strlen(string);
	return json;
}

static void
convert(AimGuard *guard, int number, void *arg)
{
	Conversion *conversion = arg;
	Jsonb *json =
		DatumGetJsonbP(FunctionCall1(&conversion->converter->function, conversion->value));

	if (!JsonbExtractScalar(&json->root, &conversion->result))
		JsonbToJsonbValue(json, &conversion->result);
}

static void
convert_to_text(ErrorData *error, int number, void *arg)
{
	Conversion *conversion = arg;
	Oid function;
	bool is_varlena;

	getTypeOutputInfo(conversion->converter->type, &function, &is_varlena);
	conversion->result = make_string(OidOutputFunctionCall(function, conversion->value));
}

/* Convert a value as to_jsonb() does, or to a string of its text form if that fails. */
static pg_noinline JsonbValue
call_to_jsonb(AimJsonBuilder *builder, Oid type, Datum value)
{
	Conversion conversion = {converter_for(builder, type), value};

	if (type == JSONOID || type == JSONARRAYOID || type >= FirstNormalObjectId)
		aim_guard_run(1, convert, convert_to_text, &conversion);
	else
		convert(NULL, 0, &conversion);

	/* JsonbValueToJsonb() takes no container that is packed already. */
	if (conversion.result.type == jbvBinary)
	{
		JsonbParseState *state = NULL;
		const JsonbValue *array;

		pushJsonbValue(&state, WJB_BEGIN_ARRAY, NULL);
		pushJsonbValue(&state, WJB_ELEM, &conversion.result);
		array = pushJsonbValue(&state, WJB_END_ARRAY, NULL);
		return array->val.array.elems[0];
	}
	return conversion.result;
}

static inline JsonbValue
make_number(Numeric number)
{
	JsonbValue json = {.type = jbvNumeric};

	json.val.numeric = number;
	return json;
}

/*
 * Convert a value to JSON.  The commonest types take a shorter way to the same result.  The others
 * can run a user's cast, so the caller must be in a sandbox.
 */
static inline JsonbValue
to_json_value(AimJsonBuilder *builder, Oid type, Datum value)
{
	JsonbValue json = {.type = jbvBool};

	switch (type)
	{
		case BOOLOID:
			json.val.boolean = DatumGetBool(value);
			return json;
		case INT4OID:
			return make_number(int64_to_numeric(DatumGetInt32(value)));
		case INT8OID:
			return make_number(int64_to_numeric(DatumGetInt64(value)));
		case NUMERICOID:
			json = make_number(DatumGetNumeric(value));
			if (numeric_is_nan(json.val.numeric) || numeric_is_inf(json.val.numeric))
				break;
			return json;
		case TEXTOID:
			if (toast_raw_datum_size(value) > JENTRY_OFFLENMASK)
				break;
			return make_string(TextDatumGetCString(value));
		case TIMESTAMPTZOID:
			return make_string(JsonEncodeDateTime(NULL, value, type, NULL));
		default:
			break;
	}
	return call_to_jsonb(builder, type, value);
}

/* Compare two keys of an object as jsonb orders them: shorter ones first. */
static int
compare_keys(const char *a, const char *b)
{
	return strlen(a) != strlen(b) ? (strlen(a) < strlen(b) ? -1 : 1) : strcmp(a, b);
}

/* Pack an object whose keys are distinct and in the order of compare_keys(). */
static Datum
pack_object(JsonbPair *pairs, int count)
{
	JsonbValue object = {.type = jbvObject};

	object.val.object.pairs = pairs;
	object.val.object.nPairs = count;
	return JsonbPGetDatum(JsonbValueToJsonb(&object));
}

struct AimJsonField
{
	JsonbValue key; /* its string has a terminator */
	AimPlace place;
	Oid type;
	bool is_formula;
};

/*
 * Make a palloc'd field, which is named as its column.  "qualifier" goes before that, or is NULL.
 */
AimJsonField *
aim_json_field(const AimMatchDesc *desc, AimPlace place, const char *qualifier)
{
	const AimMatrix *matrix = desc->inputs[place.input].matrix;
	Form_pg_attribute column = TupleDescAttr(matrix->tupdesc, matrix->attnos[place.number] - 1);
	int attribute = place.number - aim_matrix_first_attribute(matrix);
	char *name = NameStr(column->attname);
	AimJsonField *field = palloc(sizeof(AimJsonField));

	*field = (AimJsonField){
		.key = make_string(qualifier != NULL ? psprintf("%s.%s", qualifier, name) : name),
		.place = place,
		.type = column->atttypid,
		.is_formula = attribute >= 0 && matrix->attributes[attribute].aggregate == NULL,
	};
	return field;
}

static int
compare_fields(const ListCell *a, const ListCell *b)
{
	return compare_keys(((const AimJsonField *) lfirst(a))->key.val.string.val,
						((const AimJsonField *) lfirst(b))->key.val.string.val);
}

/* Sort a list of fields for aim_json_from_fields().  Of those with one name, only one is kept. */
List *
aim_json_sort_fields(List *fields)
{
	list_sort(fields, compare_fields);
	for (int i = list_length(fields) - 1; i > 0; i--)
		if (compare_fields(list_nth_cell(fields, i - 1), list_nth_cell(fields, i)) == 0)
			fields = list_delete_nth_cell(fields, i);
	return fields;
}

typedef struct Fetch
{
	AimReader *reader;
	const AimPlace *place;
	Datum value;
	bool known;
} Fetch;

static void
read_place(AimGuard *guard, void *arg)
{
	Fetch *fetch = arg;

	fetch->known = aim_reader_read(fetch->reader, fetch->place, &fetch->value);
}

/*
 * Convert some sorted fields of the reader's match context to a jsonb object.  A formula that fails
 * is null, and so are the columns whose numbers are in "unknown".  Call this in a sandbox.
 */
Datum
aim_json_from_fields(AimJsonBuilder *builder, AimReader *reader, const List *fields,
					 const Bitmapset *unknown)
{
	JsonbPair *pairs = palloc(list_length(fields) * sizeof(JsonbPair));
	ListCell *cell;

	foreach (cell, fields)
	{
		const AimJsonField *field = lfirst(cell);
		JsonbPair *pair = &pairs[foreach_current_index(cell)];
		Fetch fetch = {reader, &field->place};

		if (unknown != NULL && bms_is_member(field->place.number, unknown))
			fetch.known = false;
		else if (field->is_formula)
			aim_guard_try(read_place, &fetch);
		else
			read_place(NULL, &fetch);
		pair->key = field->key;
		pair->value = fetch.known ? to_json_value(builder, field->type, fetch.value)
								  : (JsonbValue){.type = jbvNull};
	}
	return pack_object(pairs, list_length(fields));
}

/* The columns of a row type that are not dropped, in the order of compare_keys(). */
typedef struct RowOrder
{
	TupleDesc desc;
	int count;
	int columns[FLEXIBLE_ARRAY_MEMBER];
} RowOrder;

static int
compare_columns(const void *a, const void *b, void *desc)
{
	return compare_keys(NameStr(TupleDescAttr((TupleDesc) desc, *(const int *) a)->attname),
						NameStr(TupleDescAttr((TupleDesc) desc, *(const int *) b)->attname));
}

static const RowOrder *
order_of(AimJsonBuilder *builder, TupleDesc desc)
{
	MemoryContext caller;
	RowOrder *order;
	ListCell *cell;

	foreach (cell, builder->row_orders)
		if (((RowOrder *) lfirst(cell))->desc == desc)
			return lfirst(cell);

	caller = MemoryContextSwitchTo(builder->context);
	order = palloc0(offsetof(RowOrder, columns) + desc->natts * sizeof(int));
	order->desc = desc;
	for (int i = 0; i < desc->natts; i++)
		if (!TupleDescAttr(desc, i)->attisdropped)
			order->columns[order->count++] = i;
	qsort_arg(order->columns, order->count, sizeof(int), compare_columns, desc);
	builder->row_orders = lappend(builder->row_orders, order);
	MemoryContextSwitchTo(caller);
	return order;
}

/*
 * Convert a row to a jsonb object with a field for each column.  "desc" must last as long as the
 * builder is used.  Call this in a sandbox.
 */
Datum
aim_json_from_row(AimJsonBuilder *builder, TupleDesc desc, const Datum *values, const bool *nulls)
{
	const RowOrder *order = order_of(builder, desc);
	JsonbPair *pairs = palloc(order->count * sizeof(JsonbPair));

	for (int i = 0; i < order->count; i++)
	{
		int number = order->columns[i];
		Form_pg_attribute column = TupleDescAttr(desc, number);

		pairs[i].key = make_string(NameStr(column->attname));
		if (nulls[number])
			pairs[i].value.type = jbvNull;
		else
			pairs[i].value = to_json_value(builder, column->atttypid, values[number]);
	}
	return pack_object(pairs, order->count);
}

/* Convert a key to a jsonb object with a field for each of its columns.  Call this in a sandbox. */
Datum
aim_json_from_key(AimJsonBuilder *builder, const AimKeyDesc *desc, uint64 key_word)
{
	Datum values[AIM_MAX_KEY_COLUMNS];
	bool isnull[AIM_MAX_KEY_COLUMNS];
	AimKeyNulls nulls = aim_key_deform(desc, key_word, values);

	for (int i = 0; i < AIM_MAX_KEY_COLUMNS; i++)
		isnull[i] = aim_key_is_null(nulls, i);
	return aim_json_from_row(builder, desc->tupdesc, values, isnull);
}

/* Return a jsonb object with these fields, each of which is a jsonb object, or 0 for null. */
Datum
aim_json_from_objects(int count, char *const *names, const Datum *objects)
{
	JsonbParseState *state = NULL;

	pushJsonbValue(&state, WJB_BEGIN_OBJECT, NULL);
	for (int i = 0; i < count; i++)
	{
		JsonbValue key = make_string(names[i]);
		JsonbValue value = {.type = jbvNull};

		if (objects[i] != (Datum) 0)
			JsonbToJsonbValue(DatumGetJsonbP(objects[i]), &value);
		pushJsonbValue(&state, WJB_KEY, &key);
		pushJsonbValue(&state, WJB_VALUE, &value);
	}
	return JsonbPGetDatum(JsonbValueToJsonb(pushJsonbValue(&state, WJB_END_OBJECT, NULL)));
}
