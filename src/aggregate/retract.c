/*
 * retract.c
 *		Taking an event out of a version again, or replacing it by another with the same time.
 *
 * Each accumulator that holds the event is asked to retract it.  Where one cannot do so exactly, as
 * when the greatest input of a max goes, the caller is told of its window, or only of one entry if
 * the accumulator has a time tree.  It must then empty that, and give it its events again, before
 * anyone reads the version.
 *
 * An accumulator to which the event and its replacement are the same is left alone.  So is one
 * whose window no longer holds the event.  last_event_at never changes here.
 */
#include "postgres.h"

#include "aggregate/advance.h"
#include "aggregate/retention.h"
#include "aggregate/retract.h"
#include "aggregate/session.h"

/* One window's part of a retraction. */
typedef struct Retraction
{
	AimRetention window;
	const AimInputs *removed;
	const AimInputs *replacement; /* may be NULL */
	TimestampTz time;			  /* the event's own, or the start of its period, step or session */
	TimestampTz end;			  /* the time after that instant, period or step */
	TimestampTz horizon;		  /* an earlier time is only retained */
} Retraction;

/* Find where a window has the event.  Returns false if it has left, and is not retained either. */
static bool
locate(Retraction *retraction)
{
	const AimWindowGroup *group = retraction->window.group;
	pg_tz *zone = retraction->window.layout->zone;
	AimHorizon cache = group->horizon;

	retraction->time = retraction->removed->time;
	retraction->end = retraction->time + 1;
	if (group->bounds != NULL)
	{
		AimObject *session = aim_session_find(&retraction->window, retraction->time);

		if (session == NULL)
			return false;
		retraction->time = aim_session_bounds(&retraction->window, session).first;
		retraction->horizon =
			aim_session_bounds(&retraction->window, retraction->window.version).first;
		return true;
	}
	if (group->aligned)
	{
		AimPeriod period = aim_period_containing(&group->window, zone, retraction->time);

		retraction->time = Max(period.start, MIN_TIMESTAMP);
		retraction->end = period.end;
	}
	retraction->horizon = aim_period_move_horizon(
		&cache, &group->window, zone,
		aim_version_words(retraction->window.version)[AIM_WORD_LAST_EVENT_AT]);
	return retraction->time >= aim_retention_held_from(&retraction->window);
}

/* Return true if a window of the last n events has any with this time or an earlier one. */
static bool
may_be_among_last(const Retraction *retraction, const AimAccumulator *acc)
{
	AimPool *pool = retraction->window.pool;
	AimObject *version = retraction->window.version;
	AimCollection collection;
	AimMapEntry oldest;

	if (acc->extra >= version->nrefs || version->refs[acc->extra] == AIM_NO_REF)
		return false;
	if (acc->kind->collection == NULL)
		return aim_tree_has_between(&(AimTree){acc, pool, &version->refs[acc->extra]}, DT_NOBEGIN,
									retraction->time + 1);
	collection = aim_collection_open(acc, pool, version->refs[acc->extra]);
	return aim_collection_oldest(&collection, retraction->time + 1, &oldest);
}

/*
 * Return true if a retraction makes a difference to an accumulator of a window that has the event.
 */
static bool
affects(const Retraction *retraction, const AimAccumulator *acc)
{
	const AimInputs *removed = retraction->removed;
	const AimInputs *replacement = retraction->replacement;
	bool is_by_count = acc->eviction == AIM_EVICT_BY_COUNT;

	if (is_by_count && !may_be_among_last(retraction, acc))
		return false;
	if (replacement == NULL)
		return is_by_count || aim_accumulator_takes(acc, removed);
	if (!aim_accumulator_takes(acc, removed) || !aim_accumulator_takes(acc, replacement))
		return aim_accumulator_takes(acc, removed) != aim_accumulator_takes(acc, replacement);

	for (const AimArgument *argument = acc->arguments;
		 argument < acc->arguments + AIM_MAX_AGGREGATE_ARGUMENTS; argument++)
		if (!aim_inputs_agree(removed, replacement, argument->input, &argument->scalar))
			return true;
	return false;
}

/* Take the event out of the collection that a version or a closed period has for an accumulator. */
static bool
remove_member(const Retraction *retraction, const AimAccumulator *acc, AimObject *holder,
			  TimestampTz time)
{
	const AimCollectionKind *kind = acc->kind->collection;
	AimCollection collection = aim_collection_own(acc, retraction->window.pool, holder);
	bool is_found = kind->remove(&collection, time, retraction->removed);

	aim_collection_store_result(&collection, holder);
	return is_found;
}

/*
 * Take the event out of a moving window's collection, and out of the retained one if there is one.
 */
static bool
retract_from_collections(const Retraction *retraction, const AimAccumulator *acc)
{
	const AimRetention *window = &retraction->window;
	bool is_exact = retraction->time < retraction->horizon ||
					remove_member(retraction, acc, window->version, retraction->time);

	if (aim_retention_limits(window->group, window->pool, window->version) != NULL)
	{
		AimCollection retained = aim_retention_own_collection(window, acc);

		is_exact &= acc->kind->collection->remove(&retained, retraction->time, retraction->removed);
	}
	return is_exact;
}

/* Take the event out of an accumulator without a collection, in a version or a closed period. */
static bool
retract_from_state(const Retraction *retraction, const AimAccumulator *acc, AimObject *holder)
{
	AimPool *pool = retraction->window.pool;
	AimPartial removed = aim_accumulator_lift(acc, retraction->removed);
	AimPartial replacement = retraction->replacement != NULL
								 ? aim_accumulator_lift(acc, retraction->replacement)
								 : (AimPartial){0};
	AimPartial partial;
	bool is_exact;

	if (acc->has_tree)
	{
		AimTree tree = {acc, pool, &holder->refs[acc->extra]};

		is_exact = aim_tree_retract(&tree, retraction->time, &removed, &replacement);
		partial = aim_tree_fold(&tree, retraction->horizon);
	}
	else
	{
		partial = aim_accumulator_load(acc, pool, holder);
		is_exact = acc->kind->retract(acc, &partial, &removed, &replacement);
	}
	aim_accumulator_store(acc, pool, holder, &partial);
	return is_exact;
}

/* Take the event out of an accumulator that has taken it, and return whether that is exact. */
static bool
retract_from(const Retraction *retraction, const AimAccumulator *acc)
{
	const AimCollectionKind *collection = acc->kind->collection;
	bool moves = aim_window_moves(acc->eviction);
	bool is_closed = !moves && retraction->time < retraction->horizon;
	AimObject *holder = retraction->window.version;
	bool is_exact;

	if (collection != NULL ? collection->remove == NULL : acc->kind->retract == NULL)
		return false;
	if (collection != NULL && moves)
		return retract_from_collections(retraction, acc);

	if (is_closed)
		holder = aim_retention_own_period(&retraction->window, retraction->time);
	is_exact = collection != NULL ? remove_member(retraction, acc, holder, 0)
								  : retract_from_state(retraction, acc, holder);
	if (is_closed)
		aim_retention_measure_period(&retraction->window, holder);
	return is_exact;
}

/*
 * Return true if aim_retract() would change a version, or find a window that it cannot correct.
 * This only reads, so the version may be shared.
 */
bool
aim_retract_has_effect(const AimLayout *layout, AimPool *pool, AimObject *version,
					   const AimInputs *removed, const AimInputs *replacement)
{
	for (int i = 0; i < layout->ngroups; i++)
	{
		Retraction retraction = {{layout, &layout->groups[i], pool, version}, removed, replacement};

		if (!locate(&retraction))
			continue;
		AIM_GROUP_FOREACH (acc, &layout->groups[i])
			if (affects(&retraction, acc))
				return true;
	}
	return false;
}

/* Return true if an accumulator has a tree with one entry for each time or step. */
static bool
has_entry_for_each_time(const AimAccumulator *acc)
{
	return acc->has_tree && acc->kind->collection == NULL && acc->eviction != AIM_EVICT_BY_COUNT;
}

/*
 * Take the event out of one window.  Adds the accumulators that it affects to "*places", and what
 * is left inexact to "*inexact".
 */
static void
retract_from_group(const Retraction *retraction, uint64 batch, Bitmapset **places,
				   AimInexact *inexact)
{
	const AimLayout *layout = retraction->window.layout;
	int group = (int) (retraction->window.group - layout->groups);
	AimInexactEntry entry = {group, {retraction->time, retraction->end}};

	AIM_GROUP_FOREACH (acc, retraction->window.group)
	{
		/* An attribute that is being filled may not have had the event yet. */
		bool is_pending = acc->since_batch == layout->pending_since_batch && acc->since_batch > 0;
		bool has_taken = aim_accumulator_takes(acc, retraction->removed);

		if (batch <= acc->since_batch || !affects(retraction, acc))
			continue;
		*places = bms_add_member(*places, aim_accumulator_place(acc));

		if (acc->eviction != AIM_EVICT_BY_COUNT &&
			(!has_taken || (!is_pending && retract_from(retraction, acc))))
			continue;
		if (has_entry_for_each_time(acc) && !is_pending)
			entry.places = bms_add_member(entry.places, aim_accumulator_place(acc));
		else
			inexact->groups = bms_add_member(inexact->groups, group);
	}

	if (entry.places == NULL)
		return;
	entry.places = bms_add_member(entry.places, AIM_WORD_LAST_EVENT_AT);
	inexact->entries = lappend(inexact->entries, palloc(sizeof(AimInexactEntry)));
	*(AimInexactEntry *) llast(inexact->entries) = entry;
}

/*
 * Take an event out of a version that has taken it, as part of the given batch, and add
 * "replacement" unless that is NULL.  Returns what is now inexact.  The rest is as for
 * aim_advance().
 */
AimInexact
aim_retract(AimLayout *layout, AimPool *pool, AimObject *version, uint64 batch,
			const AimInputs *removed, const AimInputs *replacement)
{
	AimInexact inexact = {0};
	Bitmapset *places = NULL;

	for (int i = 0; i < layout->ngroups; i++)
	{
		Retraction retraction = {{layout, &layout->groups[i], pool, version}, removed, replacement};

		if (locate(&retraction))
			retract_from_group(&retraction, batch, &places, &inexact);
	}

	if (replacement != NULL && places != NULL)
	{
		AimInputs inputs = *replacement;

		inputs.places = places;
		aim_advance(layout, pool, version, batch, &inputs);
	}
	return inexact;
}

/*
 * Empty the entry for a time in the trees of the accumulators at these places, so that it can be
 * given its events again.  The version must have events.
 */
void
aim_retract_empty_entries(const AimLayout *layout, AimPool *pool, AimObject *version,
						  const Bitmapset *places, TimestampTz time)
{
	for (int i = 0; i < layout->ngroups; i++)
	{
		Retraction retraction = {{layout, &layout->groups[i], pool, version},
								 &(AimInputs){.time = time}};

		if (!locate(&retraction))
			continue;
		AIM_GROUP_FOREACH (acc, &layout->groups[i])
		{
			AimTree tree = {acc, pool};
			AimPartial partial;

			if (!has_entry_for_each_time(acc) || !bms_is_member(aim_accumulator_place(acc), places))
				continue;
			tree.root = &version->refs[acc->extra];
			aim_tree_empty_entry(&tree, retraction.time);
			partial = aim_tree_fold(&tree, retraction.horizon);
			aim_accumulator_store(acc, pool, version, &partial);
		}
	}
}
