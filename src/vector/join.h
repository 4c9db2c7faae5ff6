/*
 * join.h
 *		An in-memory hash join of profiles to a small table, on an integer key.
 */
#ifndef AIM_VECTOR_JOIN_H
#define AIM_VECTOR_JOIN_H

#include "vector/vector.h"

#define AIM_NO_ROW (-1)

/* The inner side of a join: its rows, and a table that finds them by key. */
typedef struct AimJoin
{
	int nrows;
	MinimalTuple *rows;
	int32 *next; /* by row, the next one with the same key, or AIM_NO_ROW */

	/* Set by aim_join_probe(): each selected profile's matching row, by offset in the stripe. */
	int32 matches[AIM_VECTOR_SIZE];

	/* Private to join.c. */
	int64 *keys; /* by row */
	int capacity;
	int32 *table; /* a key's first row; by key - lowest if is_direct, else by hash */
	uint64 size;  /* of the table */
	int64 lowest;
	bool is_direct;
	bool has_duplicates;
} AimJoin;

extern AimJoin *aim_join_create(void);
extern void aim_join_add_row(AimJoin *join, int64 key, TupleTableSlot *row);
extern void aim_join_finish(AimJoin *join);
extern int32 aim_join_find(const AimJoin *join, int64 key);
extern void aim_join_probe(AimJoin *join, AimVector *key, AimVectorBatch *batch);

#endif
