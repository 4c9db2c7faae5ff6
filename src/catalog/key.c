/*
 * key.c
 *		The key of a profile: making, hashing and comparing it.
 *
 * A key of one integer-like column, or of none, is held in a word.  Any other is held as an
 * *image*, a minimal tuple of its detoasted values, and is hashed and compared by its types' own
 * functions.  Hashes are never stored, so they need not be the same from one server to the next.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "common/hashfn.h"
#include "miscadmin.h"
#include "storage/block.h"
#include "utils/lsyscache.h"

#include "catalog/key.h"
#include "compat.h"

/* Are its values integers, equal only if their Datums are? */
bool
aim_key_type_is_word(Oid type)
{
	return type == INT8OID || type == INT4OID || type == INT2OID || type == BOOLOID ||
		   type == DATEOID || type == TIMEOID || type == TIMESTAMPOID || type == TIMESTAMPTZOID;
}

bool
aim_key_type_is_hashable(Oid type)
{
	const TypeCacheEntry *entry = lookup_type_cache(type, TYPECACHE_EQ_OPR | TYPECACHE_HASH_PROC);

	return OidIsValid(entry->eq_opr) && OidIsValid(entry->hash_proc);
}

/* Does "test" hold for the type, or for any that its values are built from? */
bool
aim_key_type_contains(Oid type, bool (*test)(Oid type, Oid arg), Oid arg)
{
	Oid inner[] = {getBaseType(type), get_element_type(type), get_range_subtype(type),
				   get_multirange_range(type)};
	bool found = test(type, arg);

	check_stack_depth();
	CHECK_FOR_INTERRUPTS();
	for (int i = 0; !found && i < lengthof(inner); i++)
		found =
			OidIsValid(inner[i]) && inner[i] != type && aim_key_type_contains(inner[i], test, arg);

	if (!found && get_typtype(type) == TYPTYPE_COMPOSITE)
	{
		TupleDesc fields = lookup_rowtype_tupdesc_copy(type, -1);

		for (int i = 0; !found && i < fields->natts; i++)
			found = !TupleDescAttr(fields, i)->attisdropped &&
					aim_key_type_contains(TupleDescAttr(fields, i)->atttypid, test, arg);
	}
	return found;
}

/* The text form of these names an object, which may be gone by the time it is read back. */
static bool
is_object_reference(Oid type, Oid unused)
{
	static const Oid types[] = {
		REGCLASSOID,	 REGCOLLATIONOID, REGCONFIGOID,	  REGDICTIONARYOID,
		REGNAMESPACEOID, REGOPEROID,	  REGOPERATOROID, REGPROCOID,
		REGPROCEDUREOID, REGROLEOID,	  REGTYPEOID,	  ACLITEMOID,
	};

	for (int i = 0; i < lengthof(types); i++)
		if (type == types[i])
			return true;
	return false;
}

bool
aim_key_type_can_be_stored(Oid type)
{
	return !aim_key_type_contains(type, is_object_reference, InvalidOid);
}

static Oid
family_of(Oid type)
{
	type = getBaseType(type);
	if (type == INT2OID || type == INT4OID)
		return INT8OID;
	return type == VARCHAROID ? TEXTOID : type;
}

/* Can a column of one type find a key of the other, with no cast that could fail or round? */
bool
aim_key_types_match(Oid a, Oid b)
{
	return family_of(a) == family_of(b);
}

/* The columns must be of hashable types. */
AimKeyDesc *
aim_key_describe(TupleDesc columns)
{
	AimKeyDesc *desc = palloc0(sizeof(AimKeyDesc));

	desc->ncolumns = columns->natts;
	desc->tupdesc = columns;
	desc->direct =
		columns->natts == 0 ||
		(columns->natts == 1 && aim_key_type_is_word(TupleDescAttr(columns, 0)->atttypid));
	for (int i = 0; i < columns->natts; i++)
	{
		Oid type = TupleDescAttr(columns, i)->atttypid;

		desc->types[i] =
			lookup_type_cache(type, TYPECACHE_EQ_OPR_FINFO | TYPECACHE_HASH_PROC_FINFO);
		desc->scalars[i] = aim_scalar_describe(type, -1);
	}
	return desc;
}

static AimKey
make_image(const AimKeyDesc *desc, const Datum *values)
{
	Datum plain[AIM_MAX_KEY_COLUMNS];
	bool nulls[AIM_MAX_KEY_COLUMNS] = {0};
	uint32 hash = 0;

	for (int i = 0; i < desc->ncolumns; i++)
	{
		Form_pg_attribute column = TupleDescAttr(desc->tupdesc, i);
		Datum part;

		plain[i] = column->attlen == -1 ? PointerGetDatum(PG_DETOAST_DATUM(values[i])) : values[i];
		part = FunctionCall1Coll(&desc->types[i]->hash_proc_finfo, column->attcollation, plain[i]);
		hash = murmurhash32(hash_combine(hash, DatumGetUInt32(part)));
	}
	return (AimKey){PointerGetDatum(heap_form_minimal_tuple(desc->tupdesc, plain, nulls, 0)), hash};
}

/* No value may be NULL.  An image is made in the current memory context. */
AimKey
aim_key_make(const AimKeyDesc *desc, const Datum *values)
{
	AimKey key = {0};

	if (!desc->direct)
		key = make_image(desc, values);
	else if (desc->ncolumns == 1)
	{
		/* The unused bits of a narrow Datum depend on which function made it. */
		key.word = aim_scalar_to_ordinal(&desc->scalars[0], values[0]);
		key.hash = murmurhash32((uint32) key.word ^ murmurhash32((uint32) (key.word >> 32)));
	}

	/* A scan hands out the hash as the block number of a profile's ctid. */
	key.hash = Min(key.hash, MaxBlockNumber);
	return key;
}

/* The values may point into the image. */
void
aim_key_deform(const AimKeyDesc *desc, uint64 word, Datum *values)
{
	bool nulls[AIM_MAX_KEY_COLUMNS];
	HeapTupleData tuple = {0};

	if (desc->direct)
	{
		if (desc->ncolumns == 1)
			values[0] = word;
		return;
	}
	tuple.t_len = aim_key_image(word)->t_len + MINIMAL_TUPLE_OFFSET;
	tuple.t_data = (HeapTupleHeader) ((char *) aim_key_image(word) - MINIMAL_TUPLE_OFFSET);
	heap_deform_tuple(&tuple, desc->tupdesc, values, nulls);
}

/* May look at the catalogs, so no LWLock may be held. */
bool
aim_key_images_equal(const AimKeyDesc *desc, MinimalTuple a, MinimalTuple b)
{
	Datum left[AIM_MAX_KEY_COLUMNS] = {0};
	Datum right[AIM_MAX_KEY_COLUMNS] = {0};

	if (aim_key_images_alike(a, b))
		return true;

	aim_key_deform(desc, PointerGetDatum(a), left);
	aim_key_deform(desc, PointerGetDatum(b), right);
	for (int i = 0; i < desc->ncolumns; i++)
		if (!DatumGetBool(FunctionCall2Coll(&desc->types[i]->eq_opr_finfo,
											TupleDescAttr(desc->tupdesc, i)->attcollation, left[i],
											right[i])))
			return false;
	return true;
}
