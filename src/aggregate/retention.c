/*
 * retention.c
 *		Keeping what has left a window, so that a late event can be judged by it.
 *
 * Each window of time has one reference in a version, which is mostly empty.  Otherwise it leads to
 * the window's *retention*: an object that says for how long the profile keeps what leaves the
 * window, and since when it has done so.  What is kept depends on the window:
 *
 * - One that evicts at the end of a period keeps each closed period in a map, by its start.  A
 *   closed period is an object like a version, with only that window's accumulators, so the code
 *   for versions serves it too.
 * - A session is kept likewise, but always and by its own rules; see session.c.
 * - One that evicts by time leaves the entries in its time trees for longer; see advance.c.  A
 *   collection cannot be read at an earlier time, so each has a second, *retained* collection
 *   here, which takes the same events.
 *
 * Only a log record sets the length, and from then on events alone decide what is kept.  So replay
 * needs to know nothing of the campaigns, for whose sake this is done.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "aggregate/retention.h"
#include "aggregate/session_bounds.h"
#include "aggregate/tree.h"

/* The reference that leads to the closed periods.  Retained collections have their own places. */
#define AIM_REF_PERIODS 0

/* The word in which a closed period has the size of the objects that it refers to. */
#define AIM_WORD_REFERRED_BYTES AIM_WORD_LAST_EVENT_AT

/* A retention's payload.  That of a moving window ends after the limits. */
typedef struct Header
{
	AimRetentionLimits limits;
	AimMapTotals periods;
	int64 referred_bytes; /* the sum of AIM_WORD_REFERRED_BYTES over the periods */
} Header;

static inline AimRef *
place_of(const AimRetention *retention)
{
	return &retention->version->refs[retention->group->retention];
}

/* Return the retention's object, which must exist, for reading. */
static inline AimObject *
open_object(const AimRetention *retention)
{
	return aim_object_at(retention->pool, *place_of(retention));
}

/*
 * Return the retention's object for changing, after making, copying or widening it if need be.  The
 * retained collections of dropped attributes are released here.
 */
static AimObject *
own_object(const AimRetention *retention)
{
	const AimWindowGroup *group = retention->group;
	bool moves = aim_window_moves(group->eviction);
	int nrefs = moves ? group->collections_end : AIM_REF_PERIODS + 1;
	AimRef *place = place_of(retention);
	AimObject *object;

	if (*place == AIM_NO_REF || open_object(retention)->holders > 1 ||
		open_object(retention)->nrefs < nrefs)
		aim_object_replace(retention->pool, place,
						   aim_object_clone(retention->pool, *place, nrefs,
											moves ? sizeof(AimRetentionLimits) : sizeof(Header)));
	object = open_object(retention);
	for (int at = AIM_FIRST_ACCUMULATOR_REF; at < object->nrefs; at++)
		if (object->refs[at] != AIM_NO_REF && aim_layout_ref_is_dropped(retention->layout, at))
			aim_object_replace(retention->pool, &object->refs[at], AIM_NO_REF);
	return object;
}

static inline Header *
header_of(AimObject *object)
{
	return aim_object_payload(object);
}

static inline AimMap
periods_of(const AimRetention *retention, AimObject *object)
{
	return (AimMap){retention->pool, &object->refs[AIM_REF_PERIODS], &header_of(object)->periods};
}

static inline AimTree
tree_of(const AimRetention *retention, const AimAccumulator *acc)
{
	return (AimTree){acc, retention->pool, &retention->version->refs[acc->extra]};
}

/*
 * Return the time from which a version has all of a window's events without a retention.  That is
 * the horizon at its last event, or for a session window at the first event of the latest session.
 * Returns DT_NOBEGIN if there is no such event.
 */
static TimestampTz
current_horizon(const AimRetention *retention)
{
	TimestampTz last_event_at = aim_version_words(retention->version)[AIM_WORD_LAST_EVENT_AT];
	AimHorizon cache = retention->group->horizon;

	if (retention->group->bounds != NULL)
		last_event_at =
			aim_session_bounds_load(retention->group->bounds, retention->pool, retention->version)
				.first;
	if (last_event_at == DT_NOBEGIN)
		return DT_NOBEGIN;
	return aim_period_move_horizon(&cache, &retention->group->window, retention->layout->zone,
								   last_event_at);
}

/*
 * Return the time from which a retention, which must exist, has all of the window's events, given
 * the time of the profile's last event.  "cache" is as for aim_period_move_horizon().
 */
TimestampTz
aim_retention_horizon(const AimRetention *retention, TimestampTz last_event_at, AimHorizon *cache)
{
	const AimRetentionLimits *limits = aim_object_payload(open_object(retention));
	TimestampTz earliest = aim_time_before(last_event_at, limits->length_us);

	if (earliest < MIN_TIMESTAMP)
		return limits->since;
	earliest = aim_period_move_horizon(cache, &retention->group->window, retention->layout->zone,
									   earliest);
	return Max(earliest, limits->since);
}

/* Open an accumulator's retained collection for reading.  Return false if it has none. */
bool
aim_retention_open_collection(const AimRetention *retention, const AimAccumulator *acc,
							  AimCollection *collection)
{
	const AimObject *object = open_object(retention);

	if (acc->extra >= object->nrefs || object->refs[acc->extra] == AIM_NO_REF)
		return false;
	*collection = aim_collection_open_retained(acc, retention->pool, object->refs[acc->extra]);
	return true;
}

/* Open an accumulator's retained collection for changing, after making or copying it if need be. */
AimCollection
aim_retention_own_collection(const AimRetention *retention, const AimAccumulator *acc)
{
	return aim_collection_own_retained(acc, retention->pool, own_object(retention));
}

/*
 * Apply an event to an accumulator's retained collection, which then begins at "horizon".  The
 * other arguments are as for aim_collection_advance().
 */
void
aim_retention_advance_collection(const AimRetention *retention, const AimAccumulator *acc,
								 const AimInputs *inputs, bool in_batch, TimestampTz time,
								 TimestampTz horizon)
{
	bool enters = in_batch && aim_accumulator_takes(acc, inputs) && time >= horizon;
	AimCollection collection;
	AimMapEntry oldest;

	if (!enters && !(aim_retention_open_collection(retention, acc, &collection) &&
					 aim_collection_oldest(&collection, horizon, &oldest)))
		return;
	collection = aim_retention_own_collection(retention, acc);
	acc->kind->collection->evict(&collection, horizon);
	if (enters)
		acc->kind->collection->add(&collection, time, inputs);
}

/* Start the retained collections of a moving window with what its own have. */
static void
copy_collections(const AimRetention *retention)
{
	AIM_GROUP_FOREACH (acc, retention->group)
	{
		AimRef ref = retention->version->refs[acc->extra];
		AimCollection own;
		AimCollection retained;

		if (acc->kind->collection == NULL || ref == AIM_NO_REF)
			continue;
		own = aim_collection_open(acc, retention->pool, ref);
		retained = aim_retention_own_collection(retention, acc);
		aim_collection_merge(&retained, &own, DT_NOBEGIN);
	}
}

/* Release all that is retained. */
static void
release(const AimRetention *retention)
{
	TimestampTz horizon = current_horizon(retention);

	aim_object_replace(retention->pool, place_of(retention), AIM_NO_REF);
	AIM_GROUP_FOREACH (acc, retention->group)
	{
		if (acc->has_tree && acc->kind->collection == NULL)
		{
			AimTree tree = tree_of(retention, acc);

			aim_tree_evict(&tree, horizon, PG_INT64_MAX);
		}
	}
}

/*
 * Have a version retain enough of a window for readings up to "length_us" before its last event, or
 * nothing if that is 0.  What has been evicted already stays lost.
 */
void
aim_retention_set_length(const AimRetention *retention, int64 length_us)
{
	TimestampTz last_event_at = aim_version_words(retention->version)[AIM_WORD_LAST_EVENT_AT];
	bool exists = *place_of(retention) != AIM_NO_REF;
	TimestampTz since;

	if (length_us == 0)
	{
		if (exists)
			release(retention);
		return;
	}
	since = exists ? aim_retention_horizon(retention, last_event_at, &(AimHorizon){0})
				   : current_horizon(retention);
	*(AimRetentionLimits *) aim_object_payload(own_object(retention)) =
		(AimRetentionLimits){length_us, since};
	if (!exists && aim_window_moves(retention->group->eviction))
		copy_collections(retention);
}

/*
 * Give a version that is being decoded a retention with these limits.  Its time trees must be
 * complete: their accumulators' states are merged anew, without the entries that are only retained.
 */
void
aim_retention_restore(const AimRetention *retention, AimRetentionLimits limits)
{
	TimestampTz horizon = current_horizon(retention);

	*(AimRetentionLimits *) aim_object_payload(own_object(retention)) = limits;
	AIM_GROUP_FOREACH (acc, retention->group)
	{
		if (acc->has_tree && acc->kind->collection == NULL)
		{
			AimTree tree = tree_of(retention, acc);
			AimPartial partial = aim_tree_fold(&tree, horizon);

			aim_accumulator_store(acc, retention->pool, retention->version, &partial);
		}
	}
}

/*
 * Return the closed period with this start for changing, after making or copying it if need be.
 * Call aim_retention_measure_period() after changing it.
 */
AimObject *
aim_retention_own_period(const AimRetention *retention, TimestampTz start)
{
	AimShape shape = retention->group->shape;
	AimMap periods = periods_of(retention, own_object(retention));
	AimRef *place = aim_map_add_boxed(&periods, (AimMapKey){start, 0}, 1);
	const AimObject *period = *place != AIM_NO_REF ? aim_object_at(retention->pool, *place) : NULL;

	if (period == NULL || period->holders > 1 || !aim_version_has_shape(period, shape))
		aim_map_set_box(
			&periods, place,
			aim_object_clone(retention->pool, *place, shape.nrefs, shape.nwords * sizeof(int64)));
	return aim_object_at(retention->pool, *place);
}

/* Bring the retention's size up to date, after a change to one of its closed periods. */
void
aim_retention_measure_period(const AimRetention *retention, AimObject *period)
{
	int64 *known_bytes = &aim_version_words(period)[AIM_WORD_REFERRED_BYTES];
	int64 size_bytes = 0;

	AIM_GROUP_FOREACH (acc, retention->group)
	{
		if (acc->kind->collection != NULL)
			size_bytes += (int64) aim_collection_bytes(retention->pool, period->refs[acc->extra]);
		else if (acc->kind->nwords == 0 && period->refs[acc->at] != AIM_NO_REF)
			size_bytes += aim_object_at(retention->pool, period->refs[acc->at])->size_bytes;
	}
	header_of(open_object(retention))->referred_bytes += size_bytes - *known_bytes;
	*known_bytes = size_bytes;
}

/* Keep the version's accumulators of the window as the closed period with this start. */
void
aim_retention_add_period(const AimRetention *retention, TimestampTz start)
{
	AimObject *period = aim_retention_own_period(retention, start);
	AimObject *version = retention->version;

	AIM_GROUP_FOREACH (acc, retention->group)
	{
		AimPartial partial = aim_accumulator_load(acc, retention->pool, version);

		aim_accumulator_store(acc, retention->pool, period, &partial);
		if (acc->kind->collection != NULL && version->refs[acc->extra] != AIM_NO_REF)
		{
			aim_object_hold(retention->pool, version->refs[acc->extra]);
			aim_object_replace(retention->pool, &period->refs[acc->extra],
							   version->refs[acc->extra]);
		}
	}
	aim_retention_measure_period(retention, period);
}

/* Return the oldest closed period for reading, and set "*start".  NULL if there is none. */
AimObject *
aim_retention_oldest_period(const AimRetention *retention, TimestampTz *start)
{
	AimMap periods = periods_of(retention, open_object(retention));
	AimMapEntry entry;

	if (!aim_map_seek(&periods, AIM_MAP_START, &entry))
		return NULL;
	*start = entry.key.major;
	return aim_object_at(retention->pool, entry.box);
}

/*
 * Return the latest closed period that starts no later than "through" for reading, and set
 * "*start".  Returns NULL if there is none.
 */
AimObject *
aim_retention_period_before(const AimRetention *retention, TimestampTz through, TimestampTz *start)
{
	AimMap periods = periods_of(retention, open_object(retention));
	AimMapEntry entry;

	if (!aim_map_seek_before(&periods, (AimMapKey){through, 1}, &entry))
		return NULL;
	*start = entry.key.major;
	return aim_object_at(retention->pool, entry.box);
}

/* Release the closed period with this start, which must exist. */
void
aim_retention_drop_period(const AimRetention *retention, TimestampTz start)
{
	AimObject *object = own_object(retention);
	AimMap periods = periods_of(retention, object);
	AimMapEntry entry;

	if (!aim_map_seek(&periods, (AimMapKey){start, 0}, &entry))
		elog(ERROR, "a closed period is missing");
	header_of(object)->referred_bytes -=
		aim_version_words(aim_object_at(retention->pool, entry.box))[AIM_WORD_REFERRED_BYTES];
	aim_map_remove(&periods, &entry);
}

/* Release the closed periods that start before a horizon. */
void
aim_retention_evict_periods(const AimRetention *retention, TimestampTz horizon)
{
	TimestampTz start;

	while (aim_retention_oldest_period(retention, &start) != NULL && start < horizon)
		aim_retention_drop_period(retention, start);
}

/* Call "visit" for each closed period, oldest first.  One may be shorter than its group's shape. */
void
aim_retention_visit_periods(const AimRetention *retention, AimPeriodVisitor visit, void *arg)
{
	AimMap periods = periods_of(retention, open_object(retention));
	AimMapEntry entry;

	aim_map_foreach (entry, &periods, AIM_MAP_START)
		visit(entry.key.major, aim_object_at(retention->pool, entry.box), arg);
}

/* Return the memory that a retention, which must exist, takes outside the time trees. */
Size
aim_retention_bytes(const AimRetention *retention)
{
	AimObject *object = open_object(retention);
	Size size_bytes = object->size_bytes;

	if (!aim_window_moves(retention->group->eviction))
		return size_bytes + header_of(object)->periods.size_bytes +
			   header_of(object)->referred_bytes;
	for (int at = AIM_FIRST_ACCUMULATOR_REF; at < object->nrefs; at++)
		size_bytes += aim_collection_bytes(retention->pool, object->refs[at]);
	return size_bytes;
}

/* List the starts of the closed periods, oldest first, as pointers to TimestampTz. */
List *
aim_retention_list_periods(const AimRetention *retention)
{
	AimMap periods = periods_of(retention, open_object(retention));
	List *starts = NIL;
	AimMapEntry entry;

	aim_map_foreach (entry, &periods, AIM_MAP_START)
		starts = lappend(
			starts, memcpy(palloc(sizeof(TimestampTz)), &entry.key.major, sizeof(TimestampTz)));
	return starts;
}

/* Release an accumulator's retained collection, if it has one. */
void
aim_retention_release_collection(const AimRetention *retention, const AimAccumulator *acc)
{
	aim_object_replace(retention->pool, &own_object(retention)->refs[acc->extra], AIM_NO_REF);
}

/*
 * Release the closed periods, and count the retention as complete.  The caller has emptied the
 * window's accumulators, and will give them all events from aim_retention_horizon() on.
 */
void
aim_retention_restart(const AimRetention *retention)
{
	((AimRetentionLimits *) aim_object_payload(own_object(retention)))->since = DT_NOBEGIN;
	if (!aim_window_moves(retention->group->eviction))
		aim_retention_evict_periods(retention, DT_NOEND);
}

/*
 * Return the time from which a version has all events of a window, whether it retains any or not.
 */
TimestampTz
aim_retention_held_from(const AimRetention *retention)
{
	TimestampTz last_event_at = aim_version_words(retention->version)[AIM_WORD_LAST_EVENT_AT];
	AimHorizon cache = retention->group->retained_horizon;

	if (aim_retention_limits(retention->group, retention->pool, retention->version) == NULL)
		return current_horizon(retention);
	return aim_retention_horizon(retention, last_event_at, &cache);
}
