/*
 * coverage.c
 *		Finding where a version has the events that a window covers at some time, and copying their
 *		state.
 *
 * This serves whatever reading.c cannot take straight from an accumulator.  It changes nothing, and
 * calls no user code.
 */
#include "postgres.h"

#include "aggregate/box_list.h"
#include "aggregate/coverage.h"
#include "aggregate/session.h"

/*
 * Return what a window covers at a time that is not before the version's last event, given its
 * horizon then.
 */
AimCoverage
aim_coverage_at(const AimRetention *window, TimestampTz time, TimestampTz horizon)
{
	const AimWindowGroup *group = window->group;
	TimestampTz last_event_at = aim_version_words(window->version)[AIM_WORD_LAST_EVENT_AT];
	AimCoverage coverage = {window->version, DT_NOBEGIN, DT_NOEND};

	if (group->bounds != NULL)
		last_event_at = aim_session_bounds(window, window->version).last;
	if (last_event_at < horizon || last_event_at == DT_NOBEGIN)
		return (AimCoverage){0};
	if (group->eviction == AIM_EVICT_BY_TIME && (time > last_event_at || group->is_delayed))
		coverage.from = horizon;
	if (group->is_delayed)
		coverage.through =
			aim_window_kind(&group->window)->newest(&group->window, group->zone, time);
	return coverage.from <= coverage.through ? coverage : (AimCoverage){0};
}

/* Return true if a version has retained all of a window's events from a time on. */
static bool
has_retained(const AimRetention *window, TimestampTz from)
{
	return aim_retention_limits(window->group, window->pool, window->version) != NULL &&
		   from >= aim_retention_held_from(window);
}

/*
 * Set "*coverage" to what a window covers at any time, given its horizon then.  Returns false if
 * the version has not retained enough for that.  The window must not be a session.
 */
bool
aim_coverage_earlier(const AimRetention *window, TimestampTz time, TimestampTz horizon,
					 AimCoverage *coverage)
{
	const AimWindowGroup *group = window->group;
	TimestampTz start;

	if (time >= aim_version_words(window->version)[AIM_WORD_LAST_EVENT_AT])
	{
		*coverage = aim_coverage_at(window, time, horizon);
		return true;
	}
	if (!has_retained(window, horizon))
		return false;

	if (!aim_window_moves(group->eviction))
	{
		AimObject *period = aim_retention_period_before(window, horizon, &start);

		*coverage =
			(AimCoverage){period != NULL && start == horizon ? period : NULL, DT_NOBEGIN, DT_NOEND};
		return true;
	}
	if (group->is_delayed)
		time = aim_window_kind(&group->window)->newest(&group->window, group->zone, time);
	*coverage = (AimCoverage){horizon <= time ? window->version : NULL, horizon, time, true};
	return true;
}

/*
 * Set "*coverage" to the session that an event at this time is in, or would be in.  Returns false
 * if the version has not retained enough for that.
 */
bool
aim_coverage_of_session(const AimRetention *window, TimestampTz time, AimCoverage *coverage)
{
	*coverage = (AimCoverage){aim_session_find(window, time), DT_NOBEGIN, DT_NOEND};
	return coverage->holder == window->version ||
		   aim_period_horizon(&window->group->window, window->group->zone, time) >=
			   aim_retention_held_from(window);
}

/* Open the collection that has an accumulator's covered events.  Returns false if there is none. */
static bool
open_collection(const AimRetention *window, const AimCoverage *coverage, const AimAccumulator *acc,
				AimCollection *collection)
{
	const AimObject *holder = coverage->holder;

	if (coverage->is_retained)
		return holder != NULL && aim_retention_open_collection(window, acc, collection);
	if (holder == NULL || acc->extra >= holder->nrefs || holder->refs[acc->extra] == AIM_NO_REF)
		return false;
	*collection = aim_collection_open(acc, window->pool, holder->refs[acc->extra]);
	return true;
}

/*
 * Return true if the covered events are exactly those that the holder's accumulators have merged.
 */
static inline bool
is_all(const AimCoverage *coverage)
{
	return coverage->from == DT_NOBEGIN && coverage->through == DT_NOEND;
}

static AimPartial
read_collection(const AimRetention *window, const AimCoverage *coverage, const AimAccumulator *acc)
{
	const AimCollectionKind *kind = acc->kind->collection;
	AimCollection collection;

	if (kind->result == NULL || !open_collection(window, coverage, acc, &collection))
		return (AimPartial){0};
	if (collection.is_retained)
		return (AimPartial){{kind->result_between(&collection, coverage->from, coverage->through)}};
	return aim_collection_read(acc, window->pool, coverage->holder, coverage->from);
}

/* Return an accumulator's state for the covered events.  Its box, if any, is borrowed. */
AimPartial
aim_coverage_read(const AimRetention *window, const AimCoverage *coverage,
				  const AimAccumulator *acc)
{
	if (coverage->holder == NULL)
		return (AimPartial){0};
	if (acc->kind->collection != NULL)
		return read_collection(window, coverage, acc);
	if (is_all(coverage))
		return aim_accumulator_load_any(acc, window->pool, coverage->holder);
	if (acc->extra >= coverage->holder->nrefs)
		return (AimPartial){0};
	return aim_tree_fold_range(&(AimTree){acc, window->pool, &coverage->holder->refs[acc->extra]},
							   coverage->from, coverage->through);
}

/* An accumulator that stands in for one that merges late, and lists the states that it is given. */
typedef struct Lister
{
	AimAccumulator acc; /* must be first */
	StringInfo list;
} Lister;

static void
list_state(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	if (later->box.data != NULL)
		aim_box_list_append(((const Lister *) acc)->list, later->box);
}

static inline AimBox
box_of_list(const StringInfoData *list)
{
	return (AimBox){list->len > 0 ? list->data : NULL, list->len};
}

/*
 * For a kind that merges late, return a palloc'd list of some states that have the covered events.
 */
AimBox
aim_coverage_list_states(const AimRetention *window, const AimCoverage *coverage,
						 const AimAccumulator *acc)
{
	static const AimAccumulatorKind lister_kind = {.merge = list_state};
	StringInfoData list;
	Lister lister = {*acc, &list};
	AimPartial partial;

	initStringInfo(&list);
	lister.acc.kind = &lister_kind;
	partial = aim_coverage_read(window, coverage, &lister.acc);
	list_state(&lister.acc, NULL, &partial);
	return box_of_list(&list);
}

/*
 * Return a palloc'd list of what an aggregate's copy() gives for the covered events, for each of
 * some searches.
 */
AimBox
aim_coverage_list_members(const AimRetention *window, const AimCoverage *coverage,
						  const AimAccumulator *acc, const AimAggregate *aggregate,
						  const List *searches)
{
	AimCollection collection;
	StringInfoData list;
	ListCell *cell;

	if (!open_collection(window, coverage, acc, &collection))
		return (AimBox){0};
	initStringInfo(&list);
	foreach (cell, searches)
		aggregate->copy(&collection, coverage->from, coverage->through,
						*(const AimSearch *) lfirst(cell), &list);
	return box_of_list(&list);
}
