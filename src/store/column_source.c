/*
 * column_source.c
 *		How a vector gets the value of a column from a version or a profile.
 */
#include "postgres.h"

#include "store/column_source.h"

static const AimWindowKind *
window_kind_of(const AimMatrix *matrix, const AimColumnSource *source)
{
	return aim_window_kind(&matrix->layout->groups[source->attribute->group].window);
}

/*
 * Fill in how the value of column "id" is got from a version.  Returns false if there is no such
 * column, or its values cannot be given as ordinals or codes.
 */
bool
aim_column_source_describe(const AimMatrix *matrix, int id, AimColumnSource *source)
{
	int number;

	*source = (AimColumnSource){id};
	if (id == AIM_SECONDS_COLUMN)
		return true;
	if (id <= 0 || id > matrix->tupdesc->natts || (number = matrix->columns[id - 1]) < 0)
		return false;
	if (number <= matrix->key->ncolumns)
	{
		source->is_key = number < matrix->key->ncolumns;
		return !source->is_key || matrix->key->direct;
	}
	source->attribute = &matrix->attributes[number - aim_matrix_first_attribute(matrix)];
	if (source->attribute->aggregate == NULL)
		return false;
	source->moves = window_kind_of(matrix, source)->eviction == AIM_EVICT_BY_TIME;
	source->is_text = source->attribute->aggregate->gives_timed_box &&
					  aim_type_is_text(source->attribute->result.type);
	return source->is_text || source->attribute->aggregate->ordinal != NULL;
}

/*
 * Return true if a column can be cached.  Between a profile's events, the passing of time may only
 * empty its window, or take the oldest events from one whose state is in words.
 */
bool
aim_column_source_can_cache(const AimMatrix *matrix, const AimColumnSource *source)
{
	const AimWindowKind *kind;

	if (source->attribute == NULL)
		return true;
	kind = window_kind_of(matrix, source);
	return kind->eviction != AIM_EVICT_AT_PAUSE && !kind->decays && kind->undelayed == NULL &&
		   !(source->moves && source->is_text);
}

static inline int64
whole_seconds(TimestampTz time)
{
	return time / USECS_PER_SEC - (time % USECS_PER_SEC < 0);
}

/*
 * Return a column's value for one profile: an ordinal, AIM_NULL or AIM_UNUSUAL.  "words" are those
 * of a version or a profile that has had an event.  The column is not one of text.
 */
int64
aim_column_source_value(const AimColumnSource *source, const int64 *words, uint64 key_word)
{
	const AimAttribute *attribute = source->attribute;
	int64 ordinal = source->is_key ? (int64) key_word : words[AIM_WORD_LAST_EVENT_AT];

	if (attribute == NULL)
		return source->id == AIM_SECONDS_COLUMN ? whole_seconds(ordinal)
												: Max(ordinal, AIM_UNUSUAL);
	if (!attribute->aggregate->ordinal(attribute, words, &ordinal))
		return AIM_NULL;
	if (attribute->result.form == AIM_FORM_SCALED &&
		(ordinal >= AIM_SCALED_NAN - 1 || ordinal <= -AIM_SCALED_NAN + 1))
		return AIM_UNUSUAL;
	return Max(ordinal, AIM_UNUSUAL);
}
