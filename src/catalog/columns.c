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

/* From now on read each profile at the later of "clock" and its last_event_at. */
void
aim_columns_set_clock(AimColumns *columns, TimestampTz clock)
{
	columns->horizons = aim_layout_horizons(columns->matrix->layout, clock);
	columns->empty = aim_profile_create(columns->matrix->layout->shape);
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
	TimestampTz last_event_at = profile->words[AIM_WORD_LAST_EVENT_AT];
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
			slot->tts_values[at] = TimestampTzGetDatum(last_event_at);
		else
		{
			const AimAttribute *attribute = &matrix->attributes[number - nkeys - 1];
			bool past =
				columns->horizons != NULL && last_event_at < columns->horizons[attribute->group];

			slot->tts_isnull[at] = !aim_attribute_read(attribute, past ? columns->empty : profile,
													   &slot->tts_values[at]);
		}
	}
	ExecStoreVirtualTuple(slot);
}
