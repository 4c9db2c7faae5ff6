/*
 * fingerprint.c
 *		A 64-bit hash of a value that may be stored.
 *
 * A sketch cannot be rehashed, so equal values must have the same fingerprint in every database
 * that it is restored into.  A type's own hash nearly does that, since hash partitions rest on it.
 * But it is made for tables that go on to compare, and some of it will not do for counting:
 *
 * - an enum's is that of an OID, which a restore changes;
 * - a numeric's leaves out the sign;
 * - a 64-bit integer's is that of its two halves XORed.
 *
 * So we hash those ourselves, and take apart whatever may contain them.  Changing anything here
 * makes stored sketches count their values a second time.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "common/hashfn.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/jsonb.h"
#include "utils/lsyscache.h"
#include "utils/multirangetypes.h"
#include "utils/numeric.h"
#include "utils/typcache.h"

#include "aggregate/fingerprint.h"

static uint64 hash_value(Datum value, Oid type, Oid collation);

/* Fold a number into a hash, with the finalizer of SplitMix64. */
static inline uint64
mix(uint64 hash, uint64 number)
{
	hash = (hash ^ number) + UINT64CONST(0x9E3779B97F4A7C15);
	hash = (hash ^ hash >> 30) * UINT64CONST(0xBF58476D1CE4E5B9);
	hash = (hash ^ hash >> 27) * UINT64CONST(0x94D049BB133111EB);
	return hash ^ hash >> 31;
}

static uint64
hash_string(const char *string, Size size_bytes)
{
	return hash_bytes_extended((const unsigned char *) string, (int) size_bytes, 0);
}

/* Hash a numeric by its digits, so that 1.0 and 1.00 agree. */
static uint64
hash_decimal(Numeric number)
{
	const char *digits = numeric_normalize(number);

	return hash_string(digits, strlen(digits));
}

/* Hash an enum value by its label. */
static uint64
hash_label(Datum value)
{
	const char *label = DatumGetCString(DirectFunctionCall1(enum_out, value));

	return hash_string(label, strlen(label));
}

/* Fold an element, a field or a bound, which may be NULL, into a hash. */
static uint64
mix_part(uint64 hash, Datum value, bool isnull, Oid type, Oid collation)
{
	hash = mix(hash, isnull);
	return isnull ? hash : mix(hash, hash_value(value, type, collation));
}

static uint64
hash_elements(ArrayType *array, Oid collation)
{
	ArrayIterator iterator = array_create_iterator(array, 0, NULL);
	uint64 hash = 0;
	Datum element;
	bool isnull;

	for (int i = 0; i < ARR_NDIM(array); i++)
		hash = mix(mix(hash, ARR_DIMS(array)[i]), ARR_LBOUND(array)[i]);
	while (array_iterate(iterator, &element, &isnull))
		hash = mix_part(hash, element, isnull, ARR_ELEMTYPE(array), collation);
	array_free_iterator(iterator);
	return hash;
}

static uint64
hash_fields(HeapTupleHeader row, Oid type)
{
	TupleDesc desc = lookup_rowtype_tupdesc(type, -1);
	HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(row), .t_data = row};
	uint64 hash = 0;

	for (int i = 0; i < desc->natts; i++)
	{
		Form_pg_attribute field = TupleDescAttr(desc, i);
		bool isnull;
		Datum value;

		if (field->attisdropped)
			continue;
		value = heap_getattr(&tuple, i + 1, desc, &isnull);
		hash = mix_part(hash, value, isnull, field->atttypid, field->attcollation);
	}
	ReleaseTupleDesc(desc);
	return hash;
}

static uint64
hash_bounds(const RangeType *range, Oid type)
{
	TypeCacheEntry *entry = lookup_type_cache(type, TYPECACHE_RANGE_INFO);
	RangeBound bounds[2];
	bool empty;
	uint64 hash = 0;

	range_deserialize(entry, range, &bounds[0], &bounds[1], &empty);
	for (int i = 0; !empty && i < lengthof(bounds); i++)
		hash = mix_part(mix(hash, bounds[i].inclusive), bounds[i].val, bounds[i].infinite,
						entry->rngelemtype->type_id, entry->rng_collation);
	return hash;
}

static uint64
hash_ranges(const MultirangeType *ranges, Oid type)
{
	TypeCacheEntry *entry = lookup_type_cache(type, TYPECACHE_MULTIRANGE_INFO)->rngtype;
	uint64 hash = 0;

	for (uint32 i = 0; i < ranges->rangeCount; i++)
		hash = mix(hash, hash_bounds(multirange_get_range(entry, ranges, (int) i), entry->type_id));
	return hash;
}

/* The server does not store these numbers, and so is free to change them. */
StaticAssertDecl(WJB_KEY == 1 && WJB_VALUE == 2 && WJB_ELEM == 3 && WJB_BEGIN_ARRAY == 4 &&
					 WJB_END_ARRAY == 5 && WJB_BEGIN_OBJECT == 6 && WJB_END_OBJECT == 7 &&
					 jbvNull == 0 && jbvString == 1 && jbvNumeric == 2 && jbvBool == 3,
				 "stored sketches depend on the numbers of jsonb's tokens and types");

static uint64
hash_document(Jsonb *document)
{
	JsonbIterator *iterator = JsonbIteratorInit(&document->root);
	uint64 hash = JB_ROOT_IS_SCALAR(document);
	JsonbIteratorToken token;
	JsonbValue value;

	while ((token = JsonbIteratorNext(&iterator, &value, false)) != WJB_DONE)
	{
		CHECK_FOR_INTERRUPTS();
		hash = mix(hash, token);
		if (token != WJB_KEY && token != WJB_VALUE && token != WJB_ELEM)
			continue;

		hash = mix(hash, value.type);
		if (value.type == jbvString)
			hash = mix(hash, hash_string(value.val.string.val, value.val.string.len));
		else if (value.type == jbvNumeric)
			hash = mix(hash, hash_decimal(value.val.numeric));
		else if (value.type == jbvBool)
			hash = mix(hash, value.val.boolean);
	}
	return hash;
}

/* Hash a value with its type's own function: the 64-bit one if there is one. */
static uint64
hash_by_type(Datum value, Oid type, Oid collation)
{
	TypeCacheEntry *entry =
		lookup_type_cache(type, TYPECACHE_HASH_PROC_FINFO | TYPECACHE_HASH_EXTENDED_PROC_FINFO);

	if (OidIsValid(entry->hash_extended_proc))
		return DatumGetUInt64(FunctionCall2Coll(&entry->hash_extended_proc_finfo, collation, value,
												UInt64GetDatum(0)));
	if (!OidIsValid(entry->hash_proc))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_FUNCTION),
				errmsg("could not identify a hash function for type %s", format_type_be(type)));
	return DatumGetUInt32(FunctionCall1Coll(&entry->hash_proc_finfo, collation, value));
}

/* Hash a value of any type, taking containers apart. */
static uint64
hash_value(Datum value, Oid type, Oid collation)
{
	const TypeCacheEntry *entry = lookup_type_cache(type, 0);

	check_stack_depth();
	CHECK_FOR_INTERRUPTS();
	switch (entry->typtype)
	{
		case TYPTYPE_DOMAIN:
			return hash_value(value, getBaseType(type), collation);
		case TYPTYPE_ENUM:
			return hash_label(value);
		case TYPTYPE_COMPOSITE:
			return hash_fields(DatumGetHeapTupleHeader(value), type);
		case TYPTYPE_RANGE:
			return hash_bounds(DatumGetRangeTypeP(value), type);
		case TYPTYPE_MULTIRANGE:
			return hash_ranges(DatumGetMultirangeTypeP(value), type);
		default:
			break;
	}

	switch (type)
	{
		case INT8OID:
		case TIMEOID:
		case TIMESTAMPOID:
		case TIMESTAMPTZOID:
		case PG_LSNOID:
		case XID8OID:
			return DatumGetUInt64(value);
		case NUMERICOID:
			return hash_decimal(DatumGetNumeric(value));
		case JSONBOID:
			return hash_document(DatumGetJsonbP(value));
		default:
			if (entry->typsubscript == F_ARRAY_SUBSCRIPT_HANDLER)
				return hash_elements(DatumGetArrayTypeP(value), collation);
			return hash_by_type(value, type, collation);
	}
}

/*
 * Return the fingerprint of a boxed value of the accumulator's input type.  This looks at the
 * catalogs, may call the type's functions, and leaves garbage in the current memory context.
 */
uint64
aim_fingerprint_box(const AimAccumulator *acc, const void *box)
{
	return mix(0,
			   hash_value(aim_scalar_unbox(acc->scalar, box), acc->scalar->type, acc->collation));
}

/*
 * Return the fingerprint of the accumulator's main input, which may be of any of
 * AIM_FORMS_VALUE.  For a boxed one, see aim_fingerprint_box().
 */
uint64
aim_fingerprint_input(const AimAccumulator *acc, const AimInputs *inputs)
{
	if (aim_scalar_is_boxed(acc->scalar))
		return aim_fingerprint_box(acc, aim_accumulator_boxed_input(acc, inputs));
	return mix(0, aim_canonical_ordinal(acc->scalar, inputs->values[acc->input]));
}
