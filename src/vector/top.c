/*
 * top.c
 *		Top-n pruning: skipping the profiles that cannot be among the first n in some order.
 *
 * The server still sorts and limits.  We only keep a threshold, the nth best of the rows that it
 * has been given so far, and pass on no profile that is worse.  The threshold comes from those rows
 * as the executor computed them, and not from the column cache.  So a profile that changes between
 * the two readings cannot push another out of the result.
 */
#include "postgres.h"

#include "lib/binaryheap.h"
#include "utils/memutils.h"

#include "vector/top.h"

/* A profile's position in the order: a score for each sort key.  Lower scores sort first. */
typedef struct Rank
{
	int64 scores[AIM_MAX_TOP_KEYS];
	uint32 slot;
} Rank;

struct AimTop
{
	AimTopKey keys[AIM_MAX_TOP_KEYS];
	int nkeys;
	List *vectors;
	bool needs_ties;
	int limit;
	binaryheap *best; /* the n best Ranks so far, with the worst on top */

	/* The last stripe's profiles that reached the threshold, the best first. */
	Rank candidates[AIM_VECTOR_SIZE];
	int ncandidates;
	int next;
};

static int
compare_ranks(const void *a, const void *b)
{
	const Rank *left = a;
	const Rank *right = b;

	for (int i = 0; i < AIM_MAX_TOP_KEYS; i++)
		if (left->scores[i] != right->scores[i])
			return left->scores[i] < right->scores[i] ? -1 : 1;
	return 0;
}

static int
compare_in_heap(Datum a, Datum b, void *arg)
{
	return compare_ranks(DatumGetPointer(a), DatumGetPointer(b));
}

/*
 * Set up pruning for the first "limit" rows, in the current memory context.
 *
 * "keys" are the leading keys of the ORDER BY, and only the last may be approximate.  "needs_ties"
 * says that rows which equal the threshold must be passed on too, because further keys order them
 * or because of WITH TIES.
 */
AimTop *
aim_top_create(const AimTopKey *keys, int nkeys, bool needs_ties, int64 limit)
{
	AimTop *top = palloc(sizeof(AimTop));

	Assert(nkeys <= AIM_MAX_TOP_KEYS && limit > 0 && limit <= AIM_MAX_TOP_ROWS);

	memcpy(top->keys, keys, nkeys * sizeof(AimTopKey));
	top->nkeys = nkeys;
	top->vectors = NIL;
	for (int i = 0; i < nkeys; i++)
		top->vectors = lappend(top->vectors, keys[i].vector);
	top->needs_ties = needs_ties || keys[nkeys - 1].vector->is_approximate;
	top->limit = (int) limit;
	top->best = binaryheap_allocate(top->limit, compare_in_heap, NULL);
	top->ncandidates = top->next = 0;
	return top;
}

/*
 * Convert a sort key's ordinal into a score.  An approximate key is moved by its margin of error:
 * towards the front if "direction" is -1, and towards the back if it is 1.
 */
static inline int64
score_of(const AimTopKey *key, int64 ordinal, int direction)
{
	if (ordinal == AIM_NULL)
		return key->nulls_first ? PG_INT64_MIN : PG_INT64_MAX;
	if (ordinal == -1 && key->vector->scalar.form == AIM_FORM_FLOAT)
		ordinal = 0;

	/* An ordinal is above AIM_UNUSUAL, so this leaves room for NULL at both ends. */
	return (key->descending ? -ordinal : ordinal - 1) +
		   (key->vector->is_approximate ? direction * AIM_APPROXIMATION : 0);
}

/* Return the nth best row so far, or NULL while there are fewer than n rows. */
static const Rank *
threshold_of(const AimTop *top)
{
	return top->best->bh_size == top->limit
			   ? (const Rank *) DatumGetPointer(binaryheap_first(top->best))
			   : NULL;
}

/* Return true if a rank is better than the threshold, or equal to it when ties are needed. */
static inline bool
reaches(const AimTop *top, const Rank *rank, const Rank *threshold)
{
	return threshold == NULL || compare_ranks(rank, threshold) < top->needs_ties;
}

/*
 * Remove from the selection the profiles whose first key alone is worse than the threshold's.  That
 * is most of them, and a kernel can do it.
 */
static void
keep_by_first_key(const AimTop *top, AimVectorBatch *batch, int64 threshold)
{
	const AimTopKey *key = top->keys;
	const int64 *values = aim_vector_run(key->vector, batch);
	int64 margin = key->vector->scalar.form == AIM_FORM_FLOAT ? AIM_APPROXIMATION + 1 : 0;
	AimRange range = {1, 0};

	if (threshold == PG_INT64_MAX)
		return;
	if (threshold != PG_INT64_MIN)
		range = key->descending ? (AimRange){-threshold - margin, PG_INT64_MAX}
								: (AimRange){AIM_UNUSUAL + 1, threshold + 1 + margin};

	batch->kernels->flag_within(batch->count, range, key->nulls_first, values, batch->flags);
	aim_vector_batch_keep_flagged(batch);
}

/*
 * Collect the selected profiles that reach the threshold, for aim_top_take().  Profiles with an
 * AIM_UNUSUAL sort key are left to the executor.
 */
void
aim_top_choose(AimTop *top, AimVectorBatch *batch)
{
	const Rank *threshold = threshold_of(top);
	const int64 *values[AIM_MAX_TOP_KEYS] = {0};

	aim_vector_batch_fall_back_unusual(batch, aim_vector_run(top->keys->vector, batch));
	if (threshold != NULL)
		keep_by_first_key(top, batch, threshold->scores[0]);
	aim_vector_fall_back_unusual(top->vectors, batch);

	for (int key = 0; key < top->nkeys; key++)
		values[key] = aim_vector_run(top->keys[key].vector, batch);
	top->ncandidates = top->next = 0;
	for (int i = 0; i < batch->count; i++)
	{
		Rank *rank = &top->candidates[top->ncandidates];

		*rank = (Rank){.slot = batch->first_slot + batch->selection[i]};
		for (int key = 0; key < top->nkeys; key++)
			rank->scores[key] = score_of(&top->keys[key], values[key][i], -1);
		top->ncandidates += reaches(top, rank, threshold);
	}
	qsort(top->candidates, top->ncandidates, sizeof(Rank), compare_ranks);
}

/*
 * Return the slot of the best remaining candidate, or AIM_NO_SLOT if there is none or the threshold
 * has moved past it.
 */
uint32
aim_top_take(AimTop *top, AimVectorBatch *batch)
{
	if (top->next == top->ncandidates ||
		!reaches(top, &top->candidates[top->next], threshold_of(top)))
		return AIM_NO_SLOT;
	batch->counts.fallback++;
	return top->candidates[top->next++].slot;
}

/*
 * Update the threshold for a row that is being returned with these sort keys.  A row with a key
 * that has no ordinal leaves the threshold as it is.
 */
void
aim_top_note_row(AimTop *top, const NullableDatum *keys)
{
	Rank *threshold = unconstify(Rank *, threshold_of(top));
	Rank rank = {0};

	for (int key = 0; key < top->nkeys; key++)
	{
		int64 ordinal = AIM_NULL;

		if (!keys[key].isnull &&
			!aim_vector_ordinal_of(top->keys[key].vector, keys[key].value, &ordinal))
			return;
		rank.scores[key] = score_of(&top->keys[key], ordinal, 1);
	}

	if (threshold == NULL)
		binaryheap_add(top->best, PointerGetDatum(memcpy(
									  MemoryContextAlloc(GetMemoryChunkContext(top), sizeof(rank)),
									  &rank, sizeof(rank))));
	else if (compare_ranks(&rank, threshold) < 0)
	{
		*threshold = rank;
		binaryheap_replace_first(top->best, PointerGetDatum(threshold));
	}
}
