/*
 * column_source.h
 *		How a vector gets the value of a column from a version or a profile.
 */
#ifndef AIM_STORE_COLUMN_SOURCE_H
#define AIM_STORE_COLUMN_SOURCE_H

#include "matrix/matrix.h"

/*
 * A value is an ordinal, the code of a text, or one of these.  AIM_UNUSUAL stands for a value that
 * has neither, such as a huge sum.  A narrower array uses its two lowest numbers.
 */
#define AIM_NULL PG_INT64_MIN
#define AIM_UNUSUAL (PG_INT64_MIN + 1)

/* A column's id is its attno, or this for last_event_at rounded down to seconds. */
#define AIM_SECONDS_COLUMN (-1)

#define AIM_MAX_CACHED_COLUMNS 48

/* How a column's value is got from a version. */
typedef struct AimColumnSource
{
	int id;
	const AimAttribute *attribute; /* NULL for the key and the times */
	bool is_key;
	bool is_text; /* its value is in the box of the attribute's accumulator */
	bool moves;	  /* events leave its window one after the other, as time passes */
} AimColumnSource;

extern bool aim_column_source_describe(const AimMatrix *matrix, int id, AimColumnSource *source);
extern bool aim_column_source_can_cache(const AimMatrix *matrix, const AimColumnSource *source);
extern int64 aim_column_source_value(const AimColumnSource *source, const int64 *words,
									 uint64 key_word);

/* Return true for a column with the time of each profile's last event. */
static inline bool
aim_column_source_is_time(const AimColumnSource *source)
{
	return source->attribute == NULL && !source->is_key;
}

/* Return true for the base types whose values get codes. */
static inline bool
aim_type_is_text(Oid type)
{
	return type == TEXTOID || type == VARCHAROID;
}

/* Return the value of a text column, given its accumulator's box, which must not be empty. */
static inline const text *
aim_column_source_text(AimBox box)
{
	return (const text *) ((const TimestampTz *) box.data + 1);
}

#endif
