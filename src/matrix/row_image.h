/*
 * row_image.h
 *		Comparing rows of a source by the bytes of their values.
 */
#ifndef AIM_MATRIX_ROW_IMAGE_H
#define AIM_MATRIX_ROW_IMAGE_H

#include "access/attnum.h"
#include "executor/tuptable.h"
#include "nodes/bitmapset.h"
#include "utils/hsearch.h"

/* A hash of a row's values, long enough to stand for them. */
typedef struct AimRowDigest
{
	uint64 halves[2];
} AimRowDigest;

/* How many rows have one digest. */
typedef struct AimRowCount
{
	AimRowDigest digest;
	int64 count;
} AimRowCount;

extern AttrNumber aim_row_image_find_difference(const TupleTableSlot *a, const TupleTableSlot *b,
												const Bitmapset *attnos);
extern AimRowDigest aim_row_image_digest(TupleTableSlot *row, const Bitmapset *attnos);
extern HTAB *aim_row_image_create_counts(void);
extern void aim_row_image_add(HTAB *counts, AimRowDigest digest);
extern AimRowCount *aim_row_image_take(HTAB *counts, AimRowDigest digest);
extern Bitmapset *aim_row_image_all_columns(TupleDesc desc);
extern Bitmapset *aim_row_image_identity(Oid source);

#endif
