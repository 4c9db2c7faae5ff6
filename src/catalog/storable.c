/*
 * storable.c
 *		The limits on the keys and values that a matrix keeps.
 *
 * They are stored in their text form.  The server can build and write JSON that is nested deeper
 * than its stack lets it parse, and one such value would keep the whole matrix from being loaded.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"
#include "utils/lsyscache.h"
#include "utils/multirangetypes.h"
#include "utils/rangetypes.h"
#include "utils/typcache.h"

#include "catalog/storable.h"

#define AIM_MAX_KEY_BYTES (4 * 1024 * 1024)
#define AIM_MAX_VALUE_BYTES (16 * 1024 * 1024)
#define AIM_MAX_JSON_DEPTH 1000

StaticAssertDecl(AIM_SURELY_STORABLE_BYTES <= 2 * AIM_MAX_JSON_DEPTH, "a level takes two bytes");

static void check_nesting(Oid type, Datum value);

static void
check_depth(int depth)
{
	if (depth > AIM_MAX_JSON_DEPTH)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a matrix cannot keep JSON that is nested more than %d deep",
					   AIM_MAX_JSON_DEPTH));
}

static void
check_json(const char *next)
{
	bool in_string = false;

	for (int depth = 0; *next != '\0'; next++)
	{
		if (*next == '"')
			in_string = !in_string;
		else if (in_string)
			next += *next == '\\' && next[1] != '\0';
		else if (*next == '[' || *next == '{')
			check_depth(++depth);
		else if (*next == ']' || *next == '}')
			depth--;
	}
}

static void
check_jsonb(Jsonb *document)
{
	JsonbIterator *iterator = JsonbIteratorInit(&document->root);
	JsonbIteratorToken token;
	JsonbValue unused;

	for (int depth = 0; (token = JsonbIteratorNext(&iterator, &unused, false)) != WJB_DONE;)
	{
		if (token == WJB_BEGIN_ARRAY || token == WJB_BEGIN_OBJECT)
			check_depth(++depth);
		else if (token == WJB_END_ARRAY || token == WJB_END_OBJECT)
			depth--;
	}
}

static void
check_elements(ArrayType *array)
{
	ArrayIterator iterator = array_create_iterator(array, 0, NULL);
	Datum element;
	bool isnull;

	while (array_iterate(iterator, &element, &isnull))
		if (!isnull)
			check_nesting(ARR_ELEMTYPE(array), element);
}

static void
check_fields(Oid type, HeapTupleHeader row)
{
	TupleDesc desc = lookup_rowtype_tupdesc_copy(type, -1);
	HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(row), .t_data = row};

	for (int i = 0; i < desc->natts; i++)
	{
		bool isnull;
		Datum field = heap_getattr(&tuple, i + 1, desc, &isnull);

		if (!isnull && !TupleDescAttr(desc, i)->attisdropped)
			check_nesting(TupleDescAttr(desc, i)->atttypid, field);
	}
	FreeTupleDesc(desc);
}

static void
check_bounds(const RangeType *range)
{
	TypeCacheEntry *type = lookup_type_cache(RangeTypeGetOid(range), TYPECACHE_RANGE_INFO);
	RangeBound bounds[2];
	bool is_empty;

	range_deserialize(type, range, &bounds[0], &bounds[1], &is_empty);
	for (int i = 0; !is_empty && i < lengthof(bounds); i++)
		if (!bounds[i].infinite)
			check_nesting(type->rngelemtype->type_id, bounds[i].val);
}

static void
check_ranges(const MultirangeType *multirange)
{
	const TypeCacheEntry *type =
		lookup_type_cache(MultirangeTypeGetOid(multirange), TYPECACHE_MULTIRANGE_INFO);
	RangeType **ranges;
	int32 count;

	multirange_deserialize(type->rngtype, multirange, &count, &ranges);
	for (int i = 0; i < count; i++)
		check_bounds(ranges[i]);
}

/* It follows every way by which aim_key_type_contains() finds one type in another. */
static void
check_nesting(Oid type, Datum value)
{
	check_stack_depth();
	CHECK_FOR_INTERRUPTS();

	type = getBaseType(type);
	if (type == JSONOID)
		check_json(TextDatumGetCString(value));
	else if (type == JSONBOID)
		check_jsonb(DatumGetJsonbP(value));
	else if (type_is_array(type))
		check_elements(DatumGetArrayTypeP(value));
	else if (type_is_rowtype(type))
		check_fields(type, DatumGetHeapTupleHeader(value));
	else if (type_is_range(type))
		check_bounds(DatumGetRangeTypeP(value));
	else if (type_is_multirange(type))
		check_ranges(DatumGetMultirangeTypeP(value));
}

static bool
is_json(Oid type, Oid unused)
{
	return type == JSONOID || type == JSONBOID;
}

/* The value is not toasted.  Leaves garbage in the current memory context. */
void
aim_storable_check_value(Oid type, Datum value, Size size_bytes)
{
	if (size_bytes > (Size) AIM_MAX_VALUE_BYTES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("an aggregate's input cannot be larger than %d bytes", AIM_MAX_VALUE_BYTES),
				errdetail("It has %zu bytes.", size_bytes));
	if (aim_key_type_contains(type, is_json, InvalidOid))
		check_nesting(type, value);
}

/* For a key that has an image. */
void
aim_storable_check_key(const AimKeyDesc *desc, AimKey key)
{
	Size size_bytes = aim_key_image(key.word)->t_len;
	Datum values[AIM_MAX_KEY_COLUMNS];
	AimKeyNulls nulls = aim_key_deform(desc, key.word, values);

	if (size_bytes > (Size) AIM_MAX_KEY_BYTES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a key cannot be larger than %d bytes", AIM_MAX_KEY_BYTES),
				errdetail("It has %zu bytes.", size_bytes));

	for (int i = 0; i < desc->ncolumns; i++)
		if (!aim_key_is_null(nulls, i))
			aim_storable_check_value(desc->scalars[i].type, values[i], size_bytes);
}
