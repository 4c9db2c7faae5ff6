/*
 * join.c
 *		An in-memory hash join of profiles to a small table, on an integer key.
 *
 * Keys that lie close together index an array directly, and others go through a hash table.  A
 * profile that matches more than one row is left to the executor.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "vector/join.h"

/* An array is used if the keys span less than SPREAD entries for each row, plus SLACK. */
#define AIM_DIRECT_SPREAD 16
#define AIM_DIRECT_SLACK 65536

/* Create an empty join table, in the current memory context. */
AimJoin *
aim_join_create(void)
{
	AimJoin *join = palloc0(sizeof(AimJoin));

	join->capacity = 64;
	join->rows = palloc(join->capacity * sizeof(MinimalTuple));
	join->keys = palloc(join->capacity * sizeof(int64));
	return join;
}

/* Add a copy of a row, made in the current memory context, under a key that is not NULL. */
void
aim_join_add_row(AimJoin *join, int64 key, TupleTableSlot *row)
{
	if (join->nrows == join->capacity)
	{
		join->capacity *= 2;
		join->rows = repalloc(join->rows, join->capacity * sizeof(MinimalTuple));
		join->keys = repalloc(join->keys, join->capacity * sizeof(int64));
	}
	join->keys[join->nrows] = key;
	join->rows[join->nrows++] = ExecCopySlotMinimalTuple(row);
}

/*
 * Return the entry of the table that holds a key's first row, or AIM_NO_ROW if the key has none.  A
 * direct array has one extra entry, always empty, for all keys outside its range.
 */
static inline int32 *
find_bucket(const AimJoin *join, int64 key)
{
	uint64 at = (uint64) key - (uint64) join->lowest;

	if (join->is_direct)
		return &join->table[Min(at, join->size)];

	for (at = (uint64) key * UINT64CONST(0x9E3779B97F4A7C15) >> 32;; at++)
	{
		int32 *bucket = &join->table[at & (join->size - 1)];

		if (*bucket == AIM_NO_ROW || join->keys[*bucket] == key)
			return bucket;
	}
}

/* Build the lookup table.  Call this after adding the last row, and before any lookup. */
void
aim_join_finish(AimJoin *join)
{
	int64 highest = join->lowest = join->nrows > 0 ? join->keys[0] : 0;

	for (int row = 0; row < join->nrows; row++)
	{
		join->lowest = Min(join->lowest, join->keys[row]);
		highest = Max(highest, join->keys[row]);
	}
	join->is_direct = (int128) highest - join->lowest <
					  (int128) join->nrows * AIM_DIRECT_SPREAD + AIM_DIRECT_SLACK;
	join->size =
		join->is_direct ? highest - join->lowest + 1 : pg_nextpower2_64((uint64) join->nrows * 4);
	join->table =
		memset(MemoryContextAllocHuge(CurrentMemoryContext, (join->size + 1) * sizeof(int32)), 0xFF,
			   (join->size + 1) * sizeof(int32));
	join->next = palloc(join->nrows * sizeof(int32));

	for (int row = join->nrows - 1; row >= 0; row--)
	{
		int32 *bucket = find_bucket(join, join->keys[row]);

		join->has_duplicates |= *bucket != AIM_NO_ROW;
		join->next[row] = *bucket;
		*bucket = row;
	}
}

/* Return the number of the first row with this key, or AIM_NO_ROW. */
int32
aim_join_find(const AimJoin *join, int64 key)
{
	return *find_bucket(join, key);
}

/*
 * Probe a direct array that has no duplicate keys.  The selection is narrowed in a second pass, so
 * that the address of no write depends on an earlier lookup, and the CPU can overlap the lookups.
 */
static void
probe_direct(AimJoin *join, const int64 *keys, AimVectorBatch *batch)
{
	const int32 *table = join->table;
	uint8 *restrict flags = batch->flags;
	uint64 lowest = join->lowest;
	uint64 size = join->size;
	int n = batch->count;

	for (int i = 0; i < n; i++)
	{
		int32 row = table[Min((uint64) keys[i] - lowest, size)];

		join->matches[batch->selection[i]] = row;
		flags[i] = row != AIM_NO_ROW;
	}
	aim_vector_batch_keep_flagged(batch);
}

/* Probe any kind of table, and narrow the selection. */
static void
probe_any(AimJoin *join, const int64 *keys, AimVectorBatch *batch)
{
	int count = 0;

	for (int i = 0; i < batch->count; i++)
	{
		uint16 offset = batch->selection[i];
		int32 row = join->matches[offset] =
			keys[i] != AIM_NULL ? *find_bucket(join, keys[i]) : AIM_NO_ROW;

		if (row != AIM_NO_ROW && join->next[row] != AIM_NO_ROW)
			aim_vector_batch_fall_back(batch, offset);
		else if (row != AIM_NO_ROW)
			batch->selection[count++] = offset;
	}
	aim_vector_batch_set_count(batch, count);
}

/*
 * Narrow the selection to the profiles whose key matches exactly one row, and note that row in
 * join->matches.  Profiles with several rows or an AIM_UNUSUAL key are left to the executor.
 */
void
aim_join_probe(AimJoin *join, AimVector *key, AimVectorBatch *batch)
{
	bool is_simple = join->is_direct && !join->has_duplicates && join->lowest != AIM_NULL;

	aim_vector_batch_fall_back_unusual(batch, aim_vector_run(key, batch));
	(is_simple ? probe_direct : probe_any)(join, aim_vector_run(key, batch), batch);
}
