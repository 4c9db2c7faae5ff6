/*
 * key.c
 *		The key of a profile: making, hashing and comparing it.
 *
 * A key of one integer-like column, or of none, is held in a word.  Any other is held as an
 * *image*, a minimal tuple of its detoasted values, and is hashed and compared by its types' own
 * functions.  The key index (key_index.c) holds these hashes on disk, and pg_upgrade keeps it, so
 * the way that they are combined must never change.
 *
 * Only a cube's keys have NULLs, in the columns that their grouping set rolls up.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "common/hashfn.h"
#include "miscadmin.h"
#include "utils/lsyscache.h"

#include "compat.h"
#include "matrix/key.h"

/* A key's detoasted values and their hashes, computed once for all grouping sets. */
typedef struct Prepared
{
	Datum values[AIM_MAX_KEY_COLUMNS];
	uint32 hashes[AIM_MAX_KEY_COLUMNS];
} Prepared;

/* Return true if the type's values are integers that are equal only if their Datums are. */
bool
aim_key_type_is_word(Oid type)
{
	return type == INT8OID || type == INT4OID || type == INT2OID || type == BOOLOID ||
		   type == DATEOID || type == TIMEOID || type == TIMESTAMPOID || type == TIMESTAMPTZOID;
}

/* Return true if the type has the equality operator and hash function that a key needs. */
bool
aim_key_type_is_hashable(Oid type)
{
	const TypeCacheEntry *entry = lookup_type_cache(type, TYPECACHE_EQ_OPR | TYPECACHE_HASH_PROC);

	return OidIsValid(entry->eq_opr) && OidIsValid(entry->hash_proc);
}

/*
 * Return true if "test" holds for the type, or for any type that its values are built from: a
 * domain's base, an array's element, a range's subtype or a row's field, to any depth.
 */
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

static bool
is_type(Oid type, Oid wanted)
{
	return type == wanted;
}

/* Return true if a type is "part", or its values contain values of that. */
bool
aim_key_type_is_built_on(Oid type, Oid part)
{
	return aim_key_type_contains(type, is_type, part);
}

/* Return true for types such as regclass, whose text form names a database object. */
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

/*
 * Return true unless the type contains a reference to a database object.  Values are stored as
 * text, and the object may be gone by the time that is read back.
 */
bool
aim_key_type_can_be_stored(Oid type)
{
	return !aim_key_type_contains(type, is_object_reference, InvalidOid);
}

/*
 * Return one representative for the integer types, one for text and varchar, and else the base
 * type.
 */
static Oid
family_of(Oid type)
{
	type = getBaseType(type);
	if (type == INT2OID || type == INT4OID)
		return INT8OID;
	return type == VARCHAROID ? TEXTOID : type;
}

/*
 * Return true if a value of one type can look up a key of the other, with no cast that could fail
 * or round.
 */
bool
aim_key_types_match(Oid a, Oid b)
{
	return family_of(a) == family_of(b);
}

/*
 * Make the descriptor for keys with these columns, whose types must be hashable.  "sets" is as in
 * AimDefinition.  The result is palloc'd, and keeps a pointer to "columns".
 */
AimKeyDesc *
aim_key_describe(TupleDesc columns, const List *sets)
{
	AimKeyDesc *desc = palloc0(sizeof(AimKeyDesc));
	AimKeyNulls *nulls;

	desc->is_cube = sets != NIL;
	desc->nsets = Max(list_length(sets), 1);
	desc->sets = nulls = palloc0(desc->nsets * sizeof(AimKeyNulls));
	for (int i = 0; i < list_length(sets); i++)
		nulls[i] = (AimKeyNulls) list_nth_int(sets, i);

	desc->ncolumns = columns->natts;
	desc->tupdesc = columns;
	desc->direct =
		columns->natts == 0 || (columns->natts == 1 && !desc->is_cube &&
								aim_key_type_is_word(TupleDescAttr(columns, 0)->atttypid));
	for (int i = 0; i < columns->natts; i++)
	{
		Oid type = TupleDescAttr(columns, i)->atttypid;

		desc->types[i] =
			lookup_type_cache(type, TYPECACHE_EQ_OPR_FINFO | TYPECACHE_HASH_PROC_FINFO);
		desc->scalars[i] = aim_scalar_describe(type, -1);
	}
	return desc;
}

static int
compare_sets(const void *a, const void *b)
{
	return (*(const AimKeyNulls *) a > *(const AimKeyNulls *) b) -
		   (*(const AimKeyNulls *) a < *(const AimKeyNulls *) b);
}

/* Return true if some grouping set rolls up exactly the columns in "nulls". */
bool
aim_key_has_set(const AimKeyDesc *desc, AimKeyNulls nulls)
{
	return bsearch(&nulls, desc->sets, desc->nsets, sizeof(AimKeyNulls), compare_sets) != NULL;
}

/*
 * Convert *value from the type "given" to that of a key column; the two must satisfy
 * aim_key_types_match().  Returns false if the value is out of the column's range, so that no key
 * can have it.
 */
bool
aim_key_convert(const AimKeyDesc *desc, int column, const AimScalar *given, Datum *value)
{
	const AimScalar *scalar = &desc->scalars[column];
	int64 number;

	if (scalar->form != AIM_FORM_INTEGER && scalar->form != AIM_FORM_BIGINT)
		return true;
	number = aim_scalar_to_ordinal(given, *value);
	*value = aim_scalar_from_ordinal(scalar, number);
	return aim_scalar_ordinal_is_valid(scalar, number);
}

/* Detoast and hash the values of a key's columns, except those in "nulls". */
static void
prepare_values(const AimKeyDesc *desc, const Datum *values, AimKeyNulls nulls, Prepared *prepared)
{
	for (int i = 0; i < desc->ncolumns; i++)
	{
		Form_pg_attribute column = TupleDescAttr(desc->tupdesc, i);

		prepared->values[i] = prepared->hashes[i] = 0;
		if (aim_key_is_null(nulls, i))
			continue;
		prepared->values[i] =
			column->attlen == -1 ? PointerGetDatum(PG_DETOAST_DATUM(values[i])) : values[i];
		prepared->hashes[i] = DatumGetUInt32(FunctionCall1Coll(
			&desc->types[i]->hash_proc_finfo, column->attcollation, prepared->values[i]));
	}
}

/*
 * Make an AimKey.  The hash is capped at MaxBlockNumber, since a scan hands it out as the block
 * number of a profile's ctid.
 */
static inline AimKey
finish_key(uint64 word, uint32 hash)
{
	return (AimKey){word, Min(hash, MaxBlockNumber)};
}

/* Make a key with an image, in which the columns in "nulls" are NULL. */
static AimKey
make_image(const AimKeyDesc *desc, Prepared *prepared, AimKeyNulls nulls)
{
	bool isnull[AIM_MAX_KEY_COLUMNS] = {0};
	uint32 hash = 0;

	for (int i = 0; i < desc->ncolumns; i++)
	{
		isnull[i] = aim_key_is_null(nulls, i);
		hash = murmurhash32(hash_combine(hash, isnull[i] ? 0 : prepared->hashes[i]));
	}
	return finish_key(
		PointerGetDatum(heap_form_minimal_tuple(desc->tupdesc, prepared->values, isnull, 0)), hash);
}

/*
 * Make a key from the values of its columns.  Only a cube's key may have NULLs.  If the key needs
 * an image, that is allocated in the current memory context.
 */
AimKey
aim_key_make(const AimKeyDesc *desc, const Datum *values, AimKeyNulls nulls)
{
	Prepared prepared;
	uint64 word;

	Assert(desc->is_cube || nulls == 0);
	if (!desc->direct)
	{
		prepare_values(desc, values, nulls, &prepared);
		return make_image(desc, &prepared, nulls);
	}
	if (desc->ncolumns == 0)
		return (AimKey){0};

	/* The unused bits of a narrow Datum depend on which function made it. */
	word = aim_scalar_to_ordinal(&desc->scalars[0], values[0]);
	return finish_key(word, murmurhash32((uint32) word ^ murmurhash32((uint32) (word >> 32))));
}

/*
 * Make an event's key in each grouping set that takes the event, in keys[set].  Returns false if no
 * set does.  A matrix that is not a cube has one set.
 */
bool
aim_key_make_all(const AimKeyDesc *desc, const Datum *values, AimKeyNulls nulls, AimKey *keys)
{
	bool any = false;
	Prepared prepared;

	if (likely(!desc->is_cube))
	{
		if (nulls == 0)
			keys[0] = aim_key_make(desc, values, 0);
		return nulls == 0;
	}

	prepare_values(desc, values, nulls, &prepared);
	for (int set = 0; set < desc->nsets; set++)
	{
		if (!aim_key_set_takes(desc, set, nulls))
			continue;
		keys[set] = make_image(desc, &prepared, desc->sets[set]);
		any = true;
	}
	return any;
}

/*
 * Extract the column values of the key with this AimKey.word, and return which are NULL.  The
 * values may point into the image.
 */
AimKeyNulls
aim_key_deform(const AimKeyDesc *desc, uint64 word, Datum *values)
{
	bool isnull[AIM_MAX_KEY_COLUMNS];
	HeapTupleData tuple = {0};
	AimKeyNulls nulls = 0;

	if (desc->direct)
	{
		if (desc->ncolumns == 1)
			values[0] = word;
		return 0;
	}
	tuple.t_len = aim_key_image(word)->t_len + MINIMAL_TUPLE_OFFSET;
	tuple.t_data = (HeapTupleHeader) ((char *) aim_key_image(word) - MINIMAL_TUPLE_OFFSET);
	heap_deform_tuple(&tuple, desc->tupdesc, values, isnull);
	for (int i = 0; i < desc->ncolumns; i++)
		nulls |= isnull[i] ? aim_key_bit(i) : 0;
	return nulls;
}

/*
 * Return true if two images are equal by their types' equality operators.  This may read the
 * catalogs, so no LWLock may be held.
 */
bool
aim_key_images_equal(const AimKeyDesc *desc, MinimalTuple a, MinimalTuple b)
{
	Datum left[AIM_MAX_KEY_COLUMNS] = {0};
	Datum right[AIM_MAX_KEY_COLUMNS] = {0};
	AimKeyNulls nulls;

	if (aim_key_images_identical(a, b))
		return true;

	nulls = aim_key_deform(desc, PointerGetDatum(a), left);
	if (aim_key_deform(desc, PointerGetDatum(b), right) != nulls)
		return false;
	for (int i = 0; i < desc->ncolumns; i++)
		if (!aim_key_is_null(nulls, i) &&
			!DatumGetBool(FunctionCall2Coll(&desc->types[i]->eq_opr_finfo,
											TupleDescAttr(desc->tupdesc, i)->attcollation, left[i],
											right[i])))
			return false;
	return true;
}

/* Return the key that has this AimKey.word.  Any image is a new one. */
AimKey
aim_key_of_word(const AimKeyDesc *desc, uint64 word)
{
	Datum values[AIM_MAX_KEY_COLUMNS];
	AimKeyNulls nulls;

	values[0] = (Datum) 0; /* the key () has no column */
	nulls = aim_key_deform(desc, word, values);
	return aim_key_make(desc, values, nulls);
}

/* Return the values of the key with this AimKey.word as a list for a message. */
char *
aim_key_format(const AimKeyDesc *desc, uint64 word)
{
	Datum values[AIM_MAX_KEY_COLUMNS] = {0};
	AimKeyNulls nulls = aim_key_deform(desc, word, values);
	StringInfo text = makeStringInfo();

	for (int i = 0; i < desc->ncolumns; i++)
	{
		Oid output;
		bool is_varlena;

		getTypeOutputInfo(TupleDescAttr(desc->tupdesc, i)->atttypid, &output, &is_varlena);
		appendStringInfo(text, "%s%s", i > 0 ? ", " : "",
						 aim_key_is_null(nulls, i) ? "null"
												   : OidOutputFunctionCall(output, values[i]));
	}
	return text->data;
}
