/*
 * advance.c
 *		Applying an event to a version.
 *
 * Afterwards every accumulator holds its window as of the profile's last event, so campaigns, which
 * read the profile at that time, need look at nothing else.  Only a delayed window differs: it is
 * kept with all its events up to then, and a reader picks the older ones.  The eviction policy says
 * how:
 *
 * - AIM_EVICT_AT_PERIOD_END: a profile is never read before its last event, so only the period of
 *   that event can matter, and no period is stored.  An event in a later period empties the
 *   accumulators first, and one in an earlier period leaves them alone.
 * - AIM_EVICT_AT_PAUSE: likewise, but the periods are the profile's own sessions; see session.c.
 * - AIM_EVICT_WHEN_FULL: a word beside each accumulator counts the events of the current group.
 * - AIM_EVICT_BY_TIME, AIM_EVICT_BY_COUNT: a tree beside each accumulator has the window's events.
 *
 * An accumulator with a collection is emptied here when its period ends, and collection.c does the
 * rest.
 *
 * A version may also retain what leaves a window of time; see retention.c.  That changes none of
 * the above, but the trees then have entries from before the window's horizon too.
 *
 * This is the hottest code of aim.  A window's callbacks are called at most once for each event and
 * window, never for each accumulator, and for an aligned window only when the period changes.
 */
#include "postgres.h"

#include "aggregate/advance.h"
#include "aggregate/collection.h"
#include "aggregate/retention.h"
#include "aggregate/session.h"
#include "aggregate/tree.h"

/* The state of one call of aim_advance() */
typedef struct Advance
{
	AimLayout *layout;
	AimPool *pool;
	AimObject *version;
	uint64 batch;
	const AimInputs *inputs;
	TimestampTz last_event_at; /* the version's, before this event */
	bool reaches_all;		   /* true if batch_reaches() holds for every accumulator */
} Advance;

/*
 * Return whether the event's batch is meant for an accumulator.  The log may hold batches from
 * before the accumulator was added, and an event may be for only some of them.
 */
static inline bool
batch_reaches(const Advance *advance, const AimAccumulator *acc)
{
	if (unlikely(advance->inputs->places != NULL))
		return bms_is_member(aim_accumulator_place(acc), advance->inputs->places);
	return advance->batch > acc->since_batch;
}

/* Add the event to accumulators of one kind, over a window that does not move. */
static inline void
update_accumulators(const Advance *advance, const AimAccumulator *accumulators, int naccumulators)
{
	if (likely(accumulators->kind->update != NULL))
	{
		accumulators->kind->update(accumulators, naccumulators, advance->inputs,
								   aim_version_words(advance->version));
		return;
	}

	for (const AimAccumulator *acc = accumulators; acc < accumulators + naccumulators; acc++)
	{
		if (acc->kind->collection != NULL)
			aim_collection_advance(acc, advance->pool, advance->version, advance->inputs, true, 0,
								   DT_NOBEGIN);
		else if (aim_accumulator_takes(acc, advance->inputs))
		{
			AimPartial partial = aim_accumulator_lift(acc, advance->inputs);

			aim_accumulator_merge(acc, advance->pool, advance->version, &partial);
		}
	}
}

/* Return the event's period in a group's window, from the group's cache if that has it. */
static inline AimPeriod
period_of(const Advance *advance, AimWindowGroup *group)
{
	TimestampTz time = advance->inputs->time;

	if (unlikely(time < group->period.start || time >= group->period.end))
	{
		AimPeriod period = aim_period_containing(&group->window, advance->layout->zone, time);

		if (!group->aligned)
			return period;
		group->period = period;
	}
	return group->period;
}

/* Add the event to a group whose window does not move, after emptying that if asked to. */
static inline void
update_group(const Advance *advance, const AimWindowGroup *group, bool empties)
{
	for (const AimAccumulatorRange *range = group->ranges; range < group->ranges + group->nranges;
		 range++)
	{
		for (int i = 0; empties && i < range->naccumulators; i++)
			aim_accumulator_empty(&range->accumulators[i], advance->pool, advance->version);
		if (likely(advance->reaches_all))
			update_accumulators(advance, range->accumulators, range->naccumulators);
		for (int i = 0; !advance->reaches_all && i < range->naccumulators; i++)
			if (batch_reaches(advance, &range->accumulators[i]))
				update_accumulators(advance, &range->accumulators[i], 1);
	}
}

static inline bool
is_retained(const Advance *advance, const AimWindowGroup *group)
{
	return aim_retention_limits(group, advance->pool, advance->version) != NULL;
}

static inline AimRetention
retention_of(const Advance *advance, const AimWindowGroup *group)
{
	return (AimRetention){advance->layout, group, advance->pool, advance->version};
}

/* Return the time from which a group's retention has all events, once it has taken this one. */
static TimestampTz
retained_from(const Advance *advance, AimWindowGroup *group)
{
	AimRetention retention = retention_of(advance, group);

	return aim_retention_horizon(&retention, Max(advance->inputs->time, advance->last_event_at),
								 &group->retained_horizon);
}

/* Return a group's horizon before the event.  The profile must have had an earlier event. */
static TimestampTz
previous_horizon(const Advance *advance, AimWindowGroup *group)
{
	return aim_period_move_horizon(&group->previous_horizon, &group->window, advance->layout->zone,
								   advance->last_event_at);
}

/*
 * Bring a group's closed periods up to date with an event of this period: release those that are
 * too old, keep the one that the event closes, or add a late event to its own.
 */
static pg_noinline void
apply_closed_periods(const Advance *advance, AimWindowGroup *group, AimPeriod period)
{
	AimRetention retention = retention_of(advance, group);
	TimestampTz from = retained_from(advance, group);

	aim_retention_evict_periods(&retention, from);
	if (advance->last_event_at >= period.end && period.start >= from)
	{
		Advance late = *advance;

		late.version = aim_retention_own_period(&retention, period.start);
		update_group(&late, group, false);
		aim_retention_measure_period(&retention, late.version);
	}
	else if (advance->last_event_at < period.start && advance->last_event_at != DT_NOBEGIN &&
			 previous_horizon(advance, group) >= from)
		aim_retention_add_period(&retention, previous_horizon(advance, group));
}

/* Apply the event to a group with AIM_EVICT_AT_PERIOD_END. */
static inline void
apply_period(const Advance *advance, AimWindowGroup *group)
{
	AimPeriod period = period_of(advance, group);

	if (unlikely(is_retained(advance, group)))
		apply_closed_periods(advance, group, period);
	if (advance->last_event_at < period.end)
		update_group(advance, group, advance->last_event_at < period.start);
}

/*
 * Apply the event to a group with AIM_EVICT_AT_PAUSE, unless it is meant for none of its
 * accumulators.
 */
static void
apply_session(const Advance *advance, AimWindowGroup *group)
{
	AimRetention window = retention_of(advance, group);
	Advance session = *advance;
	bool reaches = false;

	AIM_GROUP_FOREACH (acc, group)
		reaches |= batch_reaches(advance, acc);
	if (!reaches)
		return;

	session.version =
		aim_session_open(&window, (AimSessionBounds){advance->inputs->time, advance->inputs->time},
						 is_retained(advance, group) ? retained_from(advance, group) : DT_NOEND);
	if (session.version == NULL)
		return;
	update_group(&session, group, false);
	if (session.version != advance->version)
		aim_retention_measure_period(&window, session.version);
}

/* Apply the event to an accumulator with AIM_EVICT_WHEN_FULL, after emptying it if it is full. */
static void
apply_counted(const Advance *advance, const AimAccumulator *acc)
{
	int64 *nevents = &aim_version_words(advance->version)[acc->extra];

	if (*nevents >= acc->window_size)
	{
		*nevents = 0;
		aim_accumulator_empty(acc, advance->pool, advance->version);
	}
	(*nevents)++;
	update_accumulators(advance, acc, 1);
}

/* Where an event goes in the trees of a moving window, and what those keep */
typedef struct TreePosition
{
	TimestampTz time;	 /* of the entry: the event's own, or the start of its period */
	TimestampTz horizon; /* earlier entries are not in the window */
	bool by_count;		 /* true for AIM_EVICT_BY_COUNT */

	bool is_retained;
	TimestampTz retained_from;	  /* earlier entries are evicted; without retention, the horizon */
	TimestampTz previous_horizon; /* with retention, the horizon before the event */
} TreePosition;

/* Compute the event's position in the trees of a group whose window moves. */
static TreePosition
find_position(const Advance *advance, AimWindowGroup *group)
{
	TreePosition position = {.time = advance->inputs->time,
							 .by_count = group->eviction == AIM_EVICT_BY_COUNT,
							 .is_retained = is_retained(advance, group)};

	position.horizon = position.retained_from = position.previous_horizon =
		aim_period_move_horizon(&group->horizon, &group->window, advance->layout->zone,
								Max(position.time, advance->last_event_at));
	if (group->aligned)
	{
		Assert(!position.by_count);
		position.time = period_of(advance, group).start;
		position.time = Max(position.time, MIN_TIMESTAMP);
	}
	if (position.is_retained)
	{
		position.retained_from = retained_from(advance, group);
		if (advance->last_event_at != DT_NOBEGIN)
			position.previous_horizon = previous_horizon(advance, group);
	}
	return position;
}

/*
 * Apply the event to an accumulator with a time tree: evict, insert, and bring the accumulator's
 * own state up to date.  An event that a FILTER leaves out still counts among the last n.
 */
static void
apply_moving(const Advance *advance, const AimAccumulator *acc, const TreePosition *position)
{
	AimTree tree = {acc, advance->pool, &advance->version->refs[acc->extra]};
	bool enters = batch_reaches(advance, acc) &&
				  (position->by_count || (aim_accumulator_takes(acc, advance->inputs) &&
										  position->time >= position->retained_from));
	AimPartial partial = enters ? aim_accumulator_lift(acc, advance->inputs) : (AimPartial){0};
	bool has_shrunk = position->is_retained &&
					  aim_tree_has_between(&tree, position->previous_horizon, position->horizon);

	if (!position->by_count && aim_tree_evict(&tree, position->retained_from, PG_INT64_MAX))
		has_shrunk |= !position->is_retained;
	if (enters)
		aim_tree_insert(&tree, position->time, &partial, !position->by_count);
	if (position->by_count)
		has_shrunk = aim_tree_evict(&tree, DT_NOBEGIN, acc->window_size);

	if (has_shrunk)
	{
		partial = aim_tree_fold(&tree, position->horizon);
		aim_accumulator_store(acc, advance->pool, advance->version, &partial);
	}
	else if (enters && position->time >= position->horizon)
		aim_accumulator_merge(acc, advance->pool, advance->version, &partial);
}

/* Apply the event to an accumulator's collection, and to its retained one if it has that. */
static void
apply_collection(const Advance *advance, const AimWindowGroup *group, const AimAccumulator *acc,
				 const TreePosition *position)
{
	bool in_batch = batch_reaches(advance, acc);
	AimRetention retention = retention_of(advance, group);

	aim_collection_advance(acc, advance->pool, advance->version, advance->inputs, in_batch,
						   position->time, position->horizon);
	if (position->is_retained)
		aim_retention_advance_collection(&retention, acc, advance->inputs, in_batch, position->time,
										 position->retained_from);
}

/* Apply the event to a group whose accumulators each keep their own tree or counter. */
static void
apply_one_by_one(const Advance *advance, AimWindowGroup *group)
{
	TreePosition position = {0, DT_NOBEGIN};

	if (aim_window_moves(group->eviction))
		position = find_position(advance, group);

	AIM_GROUP_FOREACH (acc, group)
	{
		if (acc->kind->collection != NULL)
			apply_collection(advance, group, acc, &position);
		else if (acc->has_tree)
			apply_moving(advance, acc, &position);
		else if (batch_reaches(advance, acc))
			apply_counted(advance, acc);
	}
}

/*
 * Apply an event of the given batch to a version that the caller alone holds, and that has the
 * layout's shape.  After an error the version is good only for releasing.  Leaves garbage in the
 * current memory context if there are boxed accumulators.
 */
void
aim_advance(AimLayout *layout, AimPool *pool, AimObject *version, uint64 batch,
			const AimInputs *inputs)
{
	TimestampTz *last_event_at = &aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];
	Advance advance = {layout,
					   pool,
					   version,
					   batch,
					   inputs,
					   *last_event_at,
					   batch > layout->newest_since_batch && inputs->places == NULL};

	Assert(version->holders == 1 && aim_version_has_shape(version, layout->shape));

	for (AimWindowGroup *group = layout->groups; group < layout->groups + layout->ngroups; group++)
	{
		if (likely(group->eviction == AIM_EVICT_AT_PERIOD_END))
			apply_period(&advance, group);
		else if (group->eviction == AIM_EVICT_AT_PAUSE)
			apply_session(&advance, group);
		else
			apply_one_by_one(&advance, group);
	}
	*last_event_at = Max(*last_event_at, inputs->time);

	/* Remembering the id of one attribute's history would hide the event from the others. */
	if (layout->event_ids != NULL && inputs->places == NULL)
		aim_event_ids_remember(layout->event_ids, pool, version, inputs);

	aim_advance_prune(layout, pool, version);
}

/* Return whether a version still refers to a box or a tree of a dropped attribute. */
bool
aim_advance_needs_pruning(const AimLayout *layout, const AimObject *version)
{
	for (int at = AIM_FIRST_ACCUMULATOR_REF; at < Min(version->nrefs, layout->shape.nrefs); at++)
		if (version->refs[at] != AIM_NO_REF && aim_layout_ref_is_dropped(layout, at))
			return true;
	return false;
}

/*
 * Release the boxes and trees of dropped attributes, from a version that the caller alone holds and
 * that has the layout's shape.
 */
void
aim_advance_prune(const AimLayout *layout, AimPool *pool, AimObject *version)
{
	for (int at = AIM_FIRST_ACCUMULATOR_REF; at < layout->shape.nrefs; at++)
		if (version->refs[at] != AIM_NO_REF && aim_layout_ref_is_dropped(layout, at))
			aim_object_replace(pool, &version->refs[at], AIM_NO_REF);
}
