/*
 * batch.h
 *		The profiles of one stripe at a time, as vectors.
 */
#ifndef AIM_BATCH_H
#define AIM_BATCH_H

#include "aggregate/reading.h"
#include "vector/kernels.h"

/* What all who share a scan must agree on. */
typedef struct AimViewpoint
{
	TimestampTz clock;
	TimestampTz idle_through; /* see aim_matrix_idle_through() */
	uint32 reaps;			  /* the store's, and its number of slots */
	uint32 nslots;
} AimViewpoint;

/* In slots.  EXPLAIN shows them. */
typedef struct AimBatchCounts
{
	int64 cached;
	int64 refreshed; /* of those, first read from their profiles */
	int64 uncached;
	int64 ejected;
} AimBatchCounts;

typedef struct AimBatch
{
	const AimMatrix *matrix;
	const AimKernels *kernels;
	AimBatchCounts counts;

	/* The slots still in play, as rising offsets from "first_slot".  Vectors follow this order. */
	uint32 first_slot;
	int count;
	uint16 selection[AIM_VECTOR_SIZE];
	uint64 generation; /* rises when the selection changes */

	/* By offset, the slots that are left to the executor. */
	uint64 ejected[AIM_STRIPE_BLOCKS];

	struct AimBatchSource *source;
} AimBatch;

extern AimBatch *aim_batch_create(const AimMatrix *matrix);
extern int aim_batch_add_column(AimBatch *batch, const AimColumnSource *source);
extern bool aim_batch_can_cache(const AimBatch *batch);
extern bool aim_batch_is_private(const AimMatrix *matrix, const AimStore *store);
extern void aim_batch_begin(AimBatch *batch, AimStore *store, const AimViewpoint *viewpoint);

extern void aim_batch_open(AimBatch *batch, uint32 stripe);
extern const int64 *aim_batch_load(AimBatch *batch, int column);
extern void aim_batch_keep(AimBatch *batch, const int64 *truth);
extern bool aim_batch_eject_unusual(AimBatch *batch, const int64 *values);
extern void aim_batch_eject_all(AimBatch *batch);
extern void aim_batch_close(AimBatch *batch);
extern uint32 aim_batch_take_ejected(AimBatch *batch);

static inline void
aim_batch_add_counts(AimBatchCounts *sum, const AimBatchCounts *counts)
{
	sum->cached += counts->cached;
	sum->refreshed += counts->refreshed;
	sum->uncached += counts->uncached;
	sum->ejected += counts->ejected;
}

/* The caller must take it out of the selection. */
static inline void
aim_batch_eject(AimBatch *batch, int offset)
{
	batch->ejected[offset / AIM_BLOCK_SLOTS] |= aim_slot_bit(offset);
}

/* After the caller has changed the selection itself. */
static inline void
aim_batch_set_count(AimBatch *batch, int count)
{
	batch->generation += count != batch->count;
	batch->count = count;
}

#endif /* AIM_BATCH_H */
