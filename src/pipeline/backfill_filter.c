/*
 * backfill_filter.c
 *		Choosing the rows of a history that count for one new attribute.
 *
 * The attribute is to hold what a backfill would give it in an empty matrix.  The real profiles
 * cannot tell which rows those are: they may have taken every one of them already.  So the filter
 * keeps what event_id and idle_ttl go by for each key, in local memory.  It sees each row twice:
 *
 * - It is *noted* when it is collected.  That finds the repeated ids and the idle gaps.
 * - Unless it is a repetition, it is *judged* before it is applied.  By then it is known which gap
 *   was its key's last.  Rows before that are dropped, since no record of the log could take them
 *   out of one attribute again.
 *
 * Whether a real profile has expired is asked once, by the matrix's clock as it was before the
 * history.  So no gap in the history empties a live profile, and no row revives an expired one.
 *
 * The rows of a pending attribute must change nothing that a reader sees.  So a key is *postponed*
 * if its rows would create or restart its profile, or advance its last_event_at.
 *
 * Only the rows that count are applied and logged, so a replay needs nothing of this.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "pipeline/arrival.h"
#include "pipeline/backfill_filter.h"
#include "store/newest.h"

#define AIM_FIRST_KEYS 64

/* What the history has had for one key.  Its rows are numbered from 0, without the repetitions. */
typedef struct KeyState
{
	TimestampTz last_event_at;
	AimRef ids; /* a version without accumulators; none unless the matrix has an event_id */
	int64 nnoted;
	int64 njudged;
	int64 first_counted;
	bool is_postponed;
} KeyState;

struct AimBackfillFilter
{
	const AimMatrix *matrix;
	TimestampTz newest; /* the history's own clock */
	KeyState *keys;		/* by key number */
	Size nkeys;
	Size capacity;
	AimPool pool;
};

/* Create a filter in the given memory context. */
AimBackfillFilter *
aim_backfill_filter_create(const AimMatrix *matrix, MemoryContext context)
{
	AimBackfillFilter *filter = MemoryContextAllocZero(context, sizeof(AimBackfillFilter));

	filter->matrix = matrix;
	filter->newest = DT_NOBEGIN;
	filter->capacity = AIM_FIRST_KEYS;
	filter->keys = MemoryContextAlloc(context, filter->capacity * sizeof(KeyState));
	filter->pool.context = context;
	return filter;
}

static KeyState *
key_state(AimBackfillFilter *filter, uint32 key_number)
{
	while (key_number >= filter->nkeys)
	{
		if (filter->nkeys == filter->capacity)
		{
			filter->capacity *= 2;
			filter->keys = repalloc_huge(filter->keys, filter->capacity * sizeof(KeyState));
		}
		filter->keys[filter->nkeys++] = (KeyState){DT_NOBEGIN, AIM_NO_REF};
	}
	return &filter->keys[key_number];
}

static void
remember_id(AimBackfillFilter *filter, KeyState *key, const AimInputs *inputs)
{
	AimShape shape = {filter->matrix->layout->event_ids->clock_word + AIM_EVENT_IDS_CLOCK_WORDS,
					  AIM_EVENT_IDS_REF + AIM_EVENT_IDS_GENERATIONS};
	AimObject *version;

	if (key->ids == AIM_NO_REF)
		key->ids = aim_version_clone(&filter->pool, AIM_NO_REF, shape);
	version = aim_object_at(&filter->pool, key->ids);
	aim_version_words(version)[AIM_WORD_LAST_EVENT_AT] = key->last_event_at;
	aim_event_ids_remember(filter->matrix->layout->event_ids, &filter->pool, version, inputs);
}

/*
 * Note the history's next row for a key.  Returns false if it repeats an id.  Leaves garbage in the
 * current memory context.
 */
bool
aim_backfill_filter_note(AimBackfillFilter *filter, uint32 key_number, const AimInputs *inputs)
{
	KeyState *key = key_state(filter, key_number);
	AimInputs arrived = *inputs;
	AimArrival arrival;

	arrived.arrived_at = aim_arrival_in_history(inputs->time, filter->newest);
	arrival = aim_arrival_classify(filter->matrix, &filter->pool, key->ids, key->last_event_at,
								   &arrived, &filter->newest);
	if (arrival == AIM_ARRIVAL_REPEATED)
		return false;
	if (arrival != AIM_ARRIVAL_COUNTS)
	{
		key->first_counted = key->nnoted;
		key->last_event_at = DT_NOBEGIN;
	}
	if (arrival == AIM_ARRIVAL_RESTARTS)
		aim_object_replace(&filter->pool, &key->ids, AIM_NO_REF);
	key->nnoted++;
	key->last_event_at = Max(key->last_event_at, inputs->time);
	if (filter->matrix->layout->event_ids != NULL)
		remember_id(filter, key, &arrived);
	return true;
}

/* Judge the first row after a key's last idle gap.  The history has not yet touched its profile. */
static AimBackfillVerdict
judge_first(const AimBackfillFilter *filter, const KeyState *key, const AimWriteSet *writes,
			const AimWrite *write)
{
	TimestampTz through =
		aim_matrix_idle_through(filter->matrix, aim_newest_time(writes->store, filter->matrix));
	TimestampTz last_event_at = aim_write_last_event_at(writes, write);

	/* The profile is gone in the history, or would be gone here even with these rows. */
	if (key->last_event_at <= aim_matrix_idle_through(filter->matrix, filter->newest) ||
		Max(last_event_at, key->last_event_at) <= through)
		return AIM_BACKFILL_SKIP;
	return last_event_at != DT_NOBEGIN && last_event_at <= through ? AIM_BACKFILL_RESTART
																   : AIM_BACKFILL_COUNT;
}

/*
 * Return true if a key has a row that is newer than its profile, or the profile has no events.
 * Without an event_time no row is newer: the caller gives them the profile's last_event_at.
 */
static bool
is_ahead(const AimBackfillFilter *filter, const KeyState *key, TimestampTz last_event_at)
{
	return filter->matrix->definition->event_time != NULL ? key->last_event_at > last_event_at
														  : last_event_at == DT_NOBEGIN;
}

/*
 * Say whether a key's next row counts.  Call this once all rows are noted, for those that were no
 * repetitions, in the same order.  "write" is the key's claimed profile.  The matrix's clock must
 * stand still until the last row is judged.  Only with "must_not_show" is a key postponed.
 */
AimBackfillVerdict
aim_backfill_filter_judge(AimBackfillFilter *filter, uint32 key_number, const AimWriteSet *writes,
						  const AimWrite *write, bool must_not_show)
{
	KeyState *key = &filter->keys[key_number];
	int64 number = key->njudged++;
	AimBackfillVerdict verdict;

	Assert(key_number < filter->nkeys && number < key->nnoted);

	if (key->is_postponed)
		return AIM_BACKFILL_POSTPONE;
	if (number != key->first_counted)
		return number > key->first_counted ? AIM_BACKFILL_COUNT : AIM_BACKFILL_SKIP;
	verdict = judge_first(filter, key, writes, write);
	if (must_not_show && verdict != AIM_BACKFILL_SKIP &&
		(verdict == AIM_BACKFILL_RESTART ||
		 is_ahead(filter, key, aim_write_last_event_at(writes, write))))
		verdict = AIM_BACKFILL_POSTPONE;
	key->is_postponed = verdict == AIM_BACKFILL_POSTPONE;
	if (verdict == AIM_BACKFILL_SKIP)
		key->first_counted = key->nnoted;
	return verdict;
}
