/*
 * column_arrays.h
 *		The memory of one stripe's part of the column cache.
 */
#ifndef AIM_STORE_COLUMN_ARRAYS_H
#define AIM_STORE_COLUMN_ARRAYS_H

#include "shmem/area.h"
#include "store/column_source.h"
#include "store/dictionary.h"
#include "store/store.h"

/* One column's values for one stripe. */
typedef struct AimArray
{
	int16 id;	 /* the column's */
	int16 width; /* of a value, in bytes */
	dsa_pointer data;
	int64 earliest; /* for last event times: the lowest, which is AIM_NULL if a slot has none */
} AimArray;

/* A stripe's arrays.  AimStripe.columns leads to it. */
typedef struct AimArraySet
{
	bool is_valid; /* false if the arrays must be filled anew, as after an error */
	int64 stamp;   /* the cache_stamp of the definition that the arrays are of */
	bool has_uncached;
	uint64 uncached[AIM_STRIPE_GROUPS]; /* the slots that were not in memory when they were read */
	dsa_pointer dictionary;				/* once there is a text */

	/* These are set if an array has a moving window. */
	dsa_pointer periods; /* by slot */
	AimPeriod period;	 /* lies within all of those */
	TimestampTz clock;	 /* lies within that; slots are read at this time */

	int count;
	AimArray arrays[AIM_MAX_CACHED_COLUMNS];
} AimArraySet;

extern void aim_arrays_drop(AimStore *store, AimArraySet *set, int number);
extern void aim_arrays_drop_dictionary(AimStore *store, AimArraySet *set);
extern void aim_arrays_drop_periods(AimStore *store, AimArraySet *set);
extern bool aim_arrays_grow_dictionary(AimStore *store, AimArraySet *set);
extern const AimArray *aim_arrays_find(const AimArraySet *set, int id);
extern AimPeriod *aim_arrays_make_periods(AimStore *store, AimArraySet *set);
extern bool aim_arrays_widen(AimStore *store, AimArray *array);
extern void aim_arrays_drop_all(AimStore *store, dsa_pointer *columns);
extern bool aim_arrays_add(AimStore *store, dsa_pointer *columns, int64 stamp, const int *ids,
						   int count);

/* Return the arrays that an AimStripe's "columns" leads to, or NULL if it has none. */
static inline AimArraySet *
aim_arrays_at(dsa_pointer pointer)
{
	return DsaPointerIsValid(pointer) ? aim_area_address(pointer) : NULL;
}

/* Return their dictionary, or NULL. */
static inline AimDictionary *
aim_arrays_dictionary(const AimArraySet *set)
{
	return DsaPointerIsValid(set->dictionary) ? aim_area_address(set->dictionary) : NULL;
}

/* Return the lowest number that an array of this width can hold. */
static inline int64
aim_array_lowest(int width)
{
	return width == 2 ? PG_INT16_MIN : width == 4 ? PG_INT32_MIN : PG_INT64_MIN;
}

/* Read a value from an array, whose two lowest numbers stand for AIM_NULL and AIM_UNUSUAL. */
static inline int64
aim_array_get(const void *data, int width, int at)
{
	int64 value = width == 2   ? ((const int16 *) data)[at]
				  : width == 4 ? ((const int32 *) data)[at]
							   : ((const int64 *) data)[at];

	return value <= aim_array_lowest(width) + 1 ? AIM_NULL + (value - aim_array_lowest(width))
												: value;
}

/* Write a value to an array.  Returns false if it does not fit the array's width. */
static inline bool
aim_array_put(void *data, int width, int at, int64 value)
{
	int64 lowest = aim_array_lowest(width);

	if (value <= AIM_UNUSUAL)
		value = lowest + (value - AIM_NULL);
	else if (value <= lowest + 1 || value > -(lowest + 1))
		return false;

	if (width == 2)
		((int16 *) data)[at] = (int16) value;
	else if (width == 4)
		((int32 *) data)[at] = (int32) value;
	else
		((int64 *) data)[at] = value;
	return true;
}

#endif
