/*
 * retain.c
 *		Deciding how much of each window a profile retains for campaigns.
 *
 * A profile retains what has left a window (aggregate/retention.c) only if a campaign names that:
 * for the matrix's lateness if the campaign is checked on events, and for a few steps if it is a
 * timer.  The result is an array of lengths by group, in which 0 stands for nothing.  Closed
 * sessions are retained whatever the campaigns name, since a late event may join them.  A matrix
 * that follows changes keeps them all, as it must be exact for a row of any age.
 *
 * Before each event, the profile's retentions are brought in line with those lengths, by records of
 * their own.  A writer that does not yet know of a new campaign thus does no harm: the profile
 * knows since when it has retained a window, and an event that needs more is unchecked.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "campaign/table/changes.h"
#include "campaign/table/readers.h"
#include "matrix/columns.h"
#include "pipeline/retain.h"
#include "store/store.h"

/* In place of a length: the retention stays as it is. */
#define AIM_RETAIN_AS_BEFORE (-1)

/* The lengths that a matrix's timers and other matrices' campaigns need, cached with the matrix. */
typedef struct AimRetentionNeeds
{
	uint64 changes; /* aim_changes_anywhere() before they were found */
	int64 lengths_us[FLEXIBLE_ARRAY_MEMBER];
} AimRetentionNeeds;

/*
 * Return for how long a window must be retained for a timer.  Its check may be delayed, and
 * senders' clocks may have moved a profile ahead meanwhile.
 */
static int64
timer_length(const AimMatrix *matrix, const AimWindowGroup *group)
{
	int64 ahead_us = Min(matrix->definition->max_ahead_us, USECS_PER_HOUR);

	return group->aligned ? Max(aim_period_timer_delay_us(&group->window), ahead_us) : 0;
}

/* Raise the lengths to what the windows of a reading need, for a timer or else for events. */
static void
add_reading(const AimMatrix *matrix, const AimReading *reading, bool is_timed, int64 *lengths_us)
{
	const AimLayout *layout = matrix->layout;
	ListCell *cell;

	foreach (cell, aim_reading_groups(reading))
	{
		const AimWindowGroup *group = &layout->groups[lfirst_int(cell)];
		int64 length_us;

		if (group->retention == AIM_NO_RETENTION)
			continue;
		if (is_timed)
			length_us = timer_length(matrix, group);
		else if ((length_us = aim_layout_lateness_us(layout, group)) <
				 aim_period_shortest_stay_us(&group->undelayed))
			continue;
		lengths_us[lfirst_int(cell)] = Max(lengths_us[lfirst_int(cell)], length_us);
	}
}

/* Raise the lengths to what the inputs of a match descriptor need of a matrix. */
static void
add_descriptor(const AimMatrix *matrix, const AimMatchDesc *desc, int64 *lengths_us)
{
	for (const AimMatchInput *input = desc->inputs; input < desc->inputs + desc->ninputs; input++)
		if (input->matrix == matrix)
			add_reading(matrix, input->reading, desc->is_timed, lengths_us);
}

/* Raise the lengths to what aim_readers_find_columns() finds. */
static void
add_readers(const AimMatrix *matrix, bool with_indexed, int64 *lengths_us)
{
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim retention", ALLOCSET_SMALL_SIZES));
	AimNamedColumns named = aim_readers_find_columns(matrix, with_indexed);

	add_reading(matrix,
				aim_columns_reading(aim_columns_choose(matrix, named.by_events), DT_NOBEGIN), false,
				lengths_us);
	add_reading(matrix,
				aim_columns_reading(aim_columns_choose(matrix, named.by_timers), DT_NOBEGIN), true,
				lengths_us);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
}

static inline Size
lengths_bytes(const AimMatrix *matrix)
{
	return matrix->layout->ngroups * sizeof(int64);
}

/* Return palloc'd lengths that are what each session needs, and "others" for the other windows. */
static int64 *
create_lengths(const AimMatrix *matrix, int64 others)
{
	const AimLayout *layout = matrix->layout;
	int64 *lengths_us = palloc(lengths_bytes(matrix));

	for (int i = 0; i < layout->ngroups; i++)
	{
		if (layout->groups[i].bounds == NULL)
			lengths_us[i] = others;
		else
			lengths_us[i] = aim_matrix_follows_changes(matrix)
								? PG_INT64_MAX
								: aim_layout_lateness_us(layout, &layout->groups[i]);
	}
	return lengths_us;
}

/* Return true if any of a layout's windows can be retained. */
static bool
can_miss_events(const AimLayout *layout)
{
	for (int i = 0; i < layout->ngroups; i++)
		if (layout->groups[i].retention != AIM_NO_RETENTION)
			return true;
	return false;
}

/*
 * Return the palloc'd lengths for live events, or NULL if no window can be retained.  "desc" is
 * that of the matrix's campaign index, or NULL if that has no campaign.
 */
int64 *
aim_retain_for_campaigns(AimMatrix *matrix, const AimMatchDesc *desc)
{
	AimRetentionNeeds *needs = matrix->retention_needs;
	uint64 changes;
	int64 *lengths_us;

	if (!can_miss_events(matrix->layout))
		return NULL;
	changes = aim_changes_anywhere();
	lengths_us = create_lengths(matrix, 0);
	if (unlikely(needs == NULL || needs->changes != changes))
	{
		add_readers(matrix, false, lengths_us);
		if (needs == NULL)
			needs = matrix->retention_needs = MemoryContextAlloc(
				matrix->context, offsetof(AimRetentionNeeds, lengths_us) + lengths_bytes(matrix));
		needs->changes = changes;
		memcpy(needs->lengths_us, lengths_us, lengths_bytes(matrix));
	}
	memcpy(lengths_us, needs->lengths_us, lengths_bytes(matrix));
	if (desc != NULL)
		add_descriptor(matrix, desc, lengths_us);
	return lengths_us;
}

/*
 * Return the palloc'd lengths for a writer that has aim.campaigns off, or NULL if no window can be
 * retained.  They cover session windows, and leave the others as they are.
 */
int64 *
aim_retain_for_sessions(const AimMatrix *matrix)
{
	return can_miss_events(matrix->layout) ? create_lengths(matrix, AIM_RETAIN_AS_BEFORE) : NULL;
}

/* Like aim_retain_for_campaigns(), for a history, which opens no campaign index. */
int64 *
aim_retain_for_history(const AimMatrix *matrix)
{
	int64 *lengths_us;

	if (!can_miss_events(matrix->layout))
		return NULL;
	lengths_us = create_lengths(matrix, 0);
	add_readers(matrix, true, lengths_us);
	return lengths_us;
}

/* Return the palloc'd lengths for one of the matrices that a backtest's descriptor reads. */
int64 *
aim_retain_for_backtest(const AimMatrix *matrix, const AimMatchDesc *desc)
{
	int64 *lengths_us = create_lengths(matrix, 0);

	add_descriptor(matrix, desc, lengths_us);
	return lengths_us;
}

/*
 * Return for how long a profile whose last event is at "now" must retain a window.  For most of a
 * long period that is not at all, since every event that is not too late falls into it.
 */
static inline int64
needed_length(const AimLayout *layout, AimWindowGroup *group, int64 length_us, TimestampTz now)
{
	if (length_us <= 0 || group->eviction != AIM_EVICT_AT_PERIOD_END)
		return length_us;
	if (unlikely(now < group->horizon.during.start || now >= group->horizon.during.end))
		aim_period_move_horizon(&group->horizon, &group->window, layout->zone, now);
	return aim_time_before(now, length_us) < group->horizon.time ? length_us : 0;
}

/*
 * Set how long a claimed profile retains each window.  Call this just before the profile takes the
 * event of a record.
 */
void
aim_retain_before_event(AimBatch *batch, const int64 *lengths_us, AimWrite *write,
						const AimRecord *event)
{
	const AimLayout *layout = batch->matrix->layout;
	AimPool *pool = &batch->writes->store->pool;
	AimObject *version =
		aim_store_profile_exists(write->version) ? aim_object_at(pool, write->version) : NULL;
	TimestampTz now = event->time;

	if (version != NULL)
		now = Max(now, aim_version_words(version)[AIM_WORD_LAST_EVENT_AT]);
	for (int i = 0; i < layout->ngroups; i++)
	{
		AimWindowGroup *group = &layout->groups[i];
		int64 length_us = needed_length(layout, group, lengths_us[i], now);
		const AimRetentionLimits *limits =
			version != NULL ? aim_retention_limits(group, pool, version) : NULL;

		if (likely(length_us == (limits != NULL ? limits->length_us : 0)) ||
			length_us == AIM_RETAIN_AS_BEFORE)
			continue;
		aim_batch_apply_queued(batch, write,
							   &(AimRecord){AIM_RECORD_RETENTION, event->key_word, event->time,
											.retention = group->retention,
											.retention_us = length_us});
		version = aim_object_at(pool, write->version);
	}
}

/*
 * Return the palloc'd lengths for a dry run, or NULL.  "desc" is that of the matrix's campaigns, or
 * NULL.  What only others need stays as it is.
 */
int64 *
aim_retain_for_dry_run(const AimMatrix *matrix, const AimMatchDesc *desc)
{
	int64 *lengths_us = aim_retain_for_sessions(matrix);

	if (lengths_us != NULL && desc != NULL)
		add_descriptor(matrix, desc, lengths_us);
	return lengths_us;
}
