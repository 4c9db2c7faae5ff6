/*
 * columns.c
 *		Turning a profile into the columns of its matrix.
 *
 * A matrix can have hundreds of attributes and most readers want a few, so only those are made.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "utils/timestamp.h"

#include "catalog/columns.h"

/* "attnos" is offset as by pull_varattnos().  A whole-row reference chooses all columns. */
AimColumns *
aim_columns_choose(const AimMatrix *matrix, const Bitmapset *attnos)
{
	bool all = bms_is_member(InvalidAttrNumber - FirstLowInvalidHeapAttributeNumber, attnos);
	int most = all ? matrix->ncolumns : bms_num_members(attnos);
	AimColumns *columns = palloc0(offsetof(AimColumns, numbers) + most * sizeof(int));

	columns->matrix = matrix;
	for (int i = 0; i < matrix->ncolumns && columns->count < most; i++)
		if (all || bms_is_member(matrix->attnos[i] - FirstLowInvalidHeapAttributeNumber, attnos))
			columns->numbers[columns->count++] = i;
	return columns;
}

AimColumns *
aim_columns_all(const AimMatrix *matrix)
{
	return aim_columns_choose(
		matrix, bms_make_singleton(InvalidAttrNumber - FirstLowInvalidHeapAttributeNumber));
}

/* For copying what these columns need, at the later of "clock" and each profile's last event. */
AimReading *
aim_columns_reading(const AimColumns *columns, TimestampTz clock)
{
	const AimMatrix *matrix = columns->matrix;
	AimReading *reading = aim_reading_create(matrix->layout, clock);

	for (int i = 0; i < columns->count; i++)
		if (columns->numbers[i] >= aim_matrix_first_attribute(matrix))
			aim_reading_add(
				reading,
				&matrix->attributes[columns->numbers[i] - aim_matrix_first_attribute(matrix)]);
	return reading;
}

/*
 * Store the chosen columns in a virtual slot of the matrix's row type, and leave the others as they
 * are.  Values are made in the current memory context, or point into the profile or key.
 */
void
aim_columns_fill(const AimColumns *columns, const AimProfile *profile, uint64 key_word,
				 TupleTableSlot *slot)
{
	const AimMatrix *matrix = columns->matrix;
	int nkeys = matrix->key->ncolumns;
	Datum keys[AIM_MAX_KEY_COLUMNS];

	ExecClearTuple(slot);
	if (columns->count > 0 && columns->numbers[0] < nkeys)
		aim_key_deform(matrix->key, key_word, keys);

	for (int i = 0; i < columns->count; i++)
	{
		int number = columns->numbers[i];
		int at = matrix->attnos[number] - 1;

		slot->tts_isnull[at] = false;
		if (number < nkeys)
			slot->tts_values[at] = keys[number];
		else if (number == nkeys)
			slot->tts_values[at] = TimestampTzGetDatum(profile->last_event_at);
		else
			slot->tts_isnull[at] = !aim_attribute_read(&matrix->attributes[number - nkeys - 1],
													   profile, &slot->tts_values[at]);
	}
	ExecStoreVirtualTuple(slot);
}
