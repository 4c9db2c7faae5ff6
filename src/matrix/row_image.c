/*
 * row_image.c
 *		Comparing rows of a source by the bytes of their values.
 *
 * Equality operators would not do: 1.0 equals 1.00, but first() tells them apart.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "access/table.h"
#include "common/hashfn.h"
#include "fmgr.h"
#include "utils/datum.h"
#include "utils/rel.h"

#include "compat.h"
#include "matrix/row_image.h"

/*
 * Return the first of the columns "attnos" in which two deformed rows of one type differ, or
 * InvalidAttrNumber if they differ in none.
 */
AttrNumber
aim_row_image_find_difference(const TupleTableSlot *a, const TupleTableSlot *b,
							  const Bitmapset *attnos)
{
	for (int attno = -1; (attno = bms_next_member(attnos, attno)) >= 0;)
	{
		Form_pg_attribute column = TupleDescAttr(a->tts_tupleDescriptor, attno - 1);
		Datum left = a->tts_values[attno - 1];
		Datum right = b->tts_values[attno - 1];

		/* The first test saves fetching a value to which both rows have the same TOAST pointer. */
		if (a->tts_isnull[attno - 1] != b->tts_isnull[attno - 1] ||
			(!a->tts_isnull[attno - 1] &&
			 !datumIsEqual(left, right, column->attbyval, column->attlen) &&
			 !datum_image_eq(left, right, column->attbyval, column->attlen)))
			return (AttrNumber) attno;
	}
	return InvalidAttrNumber;
}

static void
add_bytes(AimRowDigest *digest, const void *data, Size size_bytes)
{
	for (int i = 0; i < lengthof(digest->halves); i++)
		digest->halves[i] = hash_bytes_extended(data, (int) size_bytes, digest->halves[i]);
}

static void
add_value(AimRowDigest *digest, Form_pg_attribute column, Datum value)
{
	if (column->attbyval)
	{
		Datum bytes = 0;

		store_att_byval(&bytes, value, column->attlen);
		add_bytes(digest, &bytes, sizeof(bytes));
	}
	else if (column->attlen == -1)
	{
		struct varlena *whole = PG_DETOAST_DATUM_PACKED(value);

		add_bytes(digest, VARDATA_ANY(whole), VARSIZE_ANY_EXHDR(whole));
		if (PointerGetDatum(whole) != value)
			pfree(whole);
	}
	else
		add_bytes(digest, DatumGetPointer(value), datumGetSize(value, false, column->attlen));
}

/* Return the digest of the columns "attnos" of a row. */
AimRowDigest
aim_row_image_digest(TupleTableSlot *row, const Bitmapset *attnos)
{
	AimRowDigest digest = {{1, 2}};

	slot_getallattrs(row);
	for (int attno = -1; (attno = bms_next_member(attnos, attno)) >= 0;)
	{
		add_bytes(&digest, &row->tts_isnull[attno - 1], sizeof(bool));
		if (!row->tts_isnull[attno - 1])
			add_value(&digest, TupleDescAttr(row->tts_tupleDescriptor, attno - 1),
					  row->tts_values[attno - 1]);
	}
	return digest;
}

/* Create an empty hash table of AimRowCount, in the current memory context. */
HTAB *
aim_row_image_create_counts(void)
{
	HASHCTL control = {.keysize = sizeof(AimRowDigest),
					   .entrysize = sizeof(AimRowCount),
					   .hcxt = CurrentMemoryContext};

	return hash_create("aim rows", 16, &control, HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
}

/* Count one more row with this digest. */
void
aim_row_image_add(HTAB *counts, AimRowDigest digest)
{
	bool found;
	AimRowCount *entry = hash_search(counts, &digest, HASH_ENTER, &found);

	entry->count = found ? entry->count + 1 : 1;
}

/* Count one row less with this digest, and return its entry.  Returns NULL if none is left. */
AimRowCount *
aim_row_image_take(HTAB *counts, AimRowDigest digest)
{
	AimRowCount *entry = hash_search(counts, &digest, HASH_FIND, NULL);

	if (entry == NULL || entry->count == 0)
		return NULL;
	entry->count--;
	return entry;
}

/* Return the attnos of all columns that a table stores. */
Bitmapset *
aim_row_image_all_columns(TupleDesc desc)
{
	Bitmapset *attnos = NULL;

	for (int i = 0; i < desc->natts; i++)
		if (!TupleDescAttr(desc, i)->attisdropped &&
			TupleDescAttr(desc, i)->attgenerated != ATTRIBUTE_GENERATED_VIRTUAL)
			attnos = bms_add_member(attnos, i + 1);
	return attnos;
}

/*
 * Return the attnos of the columns that tell the rows of a table apart: those of its primary
 * key, or all if it has none.
 */
Bitmapset *
aim_row_image_identity(Oid source)
{
	Relation table = table_open(source, AccessShareLock);
	const Bitmapset *key = RelationGetIndexAttrBitmap(table, INDEX_ATTR_BITMAP_PRIMARY_KEY);
	Bitmapset *attnos =
		bms_is_empty(key) ? aim_row_image_all_columns(RelationGetDescr(table)) : NULL;

	for (int member = -1; (member = bms_next_member(key, member)) >= 0;)
		attnos = bms_add_member(attnos, member + FirstLowInvalidHeapAttributeNumber);
	table_close(table, NoLock);
	return attnos;
}
