/*
 * batch.h
 *		Reading the profiles of one stripe at a time as vectors.
 */
#ifndef AIM_VECTOR_BATCH_H
#define AIM_VECTOR_BATCH_H

#include "aggregate/reading.h"
#include "store/read_view.h"
#include "store/slot.h"
#include "vector/kernels.h"
#include "vector/texts.h"

/* What is fixed when a scan starts.  A parallel scan's leader passes it to the workers. */
typedef struct AimScanParams
{
	TimestampTz clock;		  /* the time at which windows are read */
	TimestampTz idle_through; /* profiles with no later event have expired (idle_ttl) */
	uint64 visible_stamp;	  /* see store/read_view.c */
	uint32 nslots;			  /* slots added later are not scanned */
} AimScanParams;

/* Numbers of slots, for EXPLAIN ANALYZE. */
typedef struct AimVectorBatchCounts
{
	int64 cached;	 /* read from the column cache */
	int64 refreshed; /* of those, stale ones that had to be refreshed first */
	int64 uncached;	 /* read from their profiles, without the cache */
	int64 fallback;	 /* handed to the ordinary executor */
} AimVectorBatchCounts;

typedef struct AimVectorBatch
{
	const AimMatrix *matrix;
	const AimKernels *kernels;
	AimVectorBatchCounts counts;
	AimTexts *texts;

	/*
	 * The selection: the slots that have passed all filters so far, as ascending offsets from
	 * "first_slot".  Element i of every vector belongs to selection[i].
	 */
	uint32 first_slot;
	int count;
	uint16 selection[AIM_VECTOR_SIZE];
	uint64 generation;			  /* rises when the selection changes */
	uint8 flags[AIM_VECTOR_SIZE]; /* says which of the selection to keep, while it is narrowed */

	/* A bitmap, by offset, of the slots that the ordinary executor must process. */
	uint64 fallback[AIM_STRIPE_GROUPS];

	struct AimVectorBatchSource *source; /* private to batch.c */
} AimVectorBatch;

extern AimVectorBatch *aim_vector_batch_create(const AimMatrix *matrix);
extern int aim_vector_batch_add_column(AimVectorBatch *batch, const AimColumnSource *source);
extern bool aim_vector_batch_can_cache(const AimVectorBatch *batch);
extern bool aim_vector_batch_is_private(const AimMatrix *matrix, const AimStore *store);
extern void aim_vector_batch_begin(AimVectorBatch *batch, AimReadView *view,
								   const AimScanParams *params);

extern void aim_vector_batch_open(AimVectorBatch *batch, uint32 stripe);
extern const int64 *aim_vector_batch_load(AimVectorBatch *batch, int column);
extern void aim_vector_batch_keep_flagged(AimVectorBatch *batch);
extern bool aim_vector_batch_keep_between(AimVectorBatch *batch, int column, AimRange range,
										  bool negated);
extern void aim_vector_batch_keep(AimVectorBatch *batch, const int64 *truth);
extern bool aim_vector_batch_fall_back_unusual(AimVectorBatch *batch, const int64 *values);
extern void aim_vector_batch_fall_back_all(AimVectorBatch *batch);
extern void aim_vector_batch_close(AimVectorBatch *batch);
extern uint32 aim_vector_batch_take_fallback(AimVectorBatch *batch);

/* Add "counts" to "sum". */
static inline void
aim_vector_batch_add_counts(AimVectorBatchCounts *sum, const AimVectorBatchCounts *counts)
{
	sum->cached += counts->cached;
	sum->refreshed += counts->refreshed;
	sum->uncached += counts->uncached;
	sum->fallback += counts->fallback;
}

/* Leave one slot to the executor.  The caller must remove it from the selection. */
static inline void
aim_vector_batch_fall_back(AimVectorBatch *batch, int offset)
{
	batch->fallback[offset / AIM_GROUP_SLOTS] |= aim_slot_bit(offset);
}

/* Record the selection's new length, after the caller has removed slots from it in place. */
static inline void
aim_vector_batch_set_count(AimVectorBatch *batch, int count)
{
	batch->generation += count != batch->count;
	batch->count = count;
}

#endif
