/*
 * columns.c
 *		Turning a profile into the columns of its matrix.
 *
 * A matrix can have hundreds of attributes and most readers want a few, so only those are made.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "miscadmin.h"
#include "utils/timestamp.h"

#include "catalog/columns.h"
#include "catalog/formula.h"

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

static void
add_to_reading(const AimColumns *columns, AimReading *reading, bool *added)
{
	const AimMatrix *matrix = columns->matrix;

	check_stack_depth();
	for (int i = 0; i < columns->count; i++)
	{
		int number = columns->numbers[i] - aim_matrix_first_attribute(matrix);

		if (number < 0 || added[number])
			continue;
		added[number] = true;
		if (matrix->attributes[number].aggregate != NULL)
			aim_reading_add(reading, &matrix->attributes[number]);
		else
			add_to_reading(aim_formula_columns(matrix, number), reading, added);
	}
}

/* For copying what these columns need, at the later of "clock" and each profile's last event. */
AimReading *
aim_columns_reading(const AimColumns *columns, TimestampTz clock)
{
	AimReading *reading = aim_reading_create(columns->matrix->layout, clock);

	add_to_reading(columns, reading, palloc0(columns->matrix->nattributes));
	return reading;
}

/* The column with this number, made as by aim_columns_fill(); false for NULL. */
bool
aim_columns_read(const AimMatrix *matrix, int column, const AimProfile *profile, uint64 key_word,
				 Datum *value)
{
	int number = column - aim_matrix_first_attribute(matrix);
	Datum keys[AIM_MAX_KEY_COLUMNS];

	if (number >= 0 && matrix->attributes[number].aggregate != NULL)
		return aim_attribute_read(&matrix->attributes[number], profile, value);
	if (number >= 0)
		return aim_formula_read(matrix, number, profile, key_word, value);
	if (column == matrix->key->ncolumns)
	{
		*value = TimestampTzGetDatum(profile->last_event_at);
		return profile->last_event_at != DT_NOBEGIN;
	}
	if (profile->is_keyless || aim_key_is_null(aim_key_deform(matrix->key, key_word, keys), column))
		return false;
	*value = keys[column];
	return true;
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

	ExecClearTuple(slot);
	for (int i = 0; i < columns->count; i++)
	{
		int at = matrix->attnos[columns->numbers[i]] - 1;

		slot->tts_isnull[at] = !aim_columns_read(matrix, columns->numbers[i], profile, key_word,
												 &slot->tts_values[at]);
	}
	ExecStoreVirtualTuple(slot);
}
