/*
 * places.c
 *		Sets of accumulators, and emptying those so that they can be filled anew.
 *
 * Log records name some of a version's accumulators by their places, which are never reused.  In a
 * set, word n is the member 2n, and reference n is 2n + 1.  An accumulator is named by its own
 * place, and not that of its tree.  Every set has last_event_at, word 0, so that none is a null
 * pointer.
 */
#include "postgres.h"

#include "aggregate/places.h"
#include "aggregate/retention.h"

static inline int
retention_place(const AimWindowGroup *group)
{
	return group->retention * 2 + 1;
}

/* Return the places of all that a version has for the groups with these numbers. */
Bitmapset *
aim_places_of_groups(const AimLayout *layout, const Bitmapset *groups)
{
	Bitmapset *places = bms_make_singleton(AIM_WORD_LAST_EVENT_AT);

	for (int number = -1; (number = bms_next_member(groups, number)) >= 0;)
	{
		const AimWindowGroup *group = &layout->groups[number];

		if (group->retention != AIM_NO_RETENTION)
			places = bms_add_member(places, retention_place(group));
		AIM_GROUP_FOREACH (acc, group)
			places = bms_add_member(places, aim_accumulator_place(acc));
	}
	return places;
}

/* Return the places of the accumulators that have this since_batch. */
Bitmapset *
aim_places_added_at(const AimLayout *layout, uint64 since_batch)
{
	Bitmapset *places = bms_make_singleton(AIM_WORD_LAST_EVENT_AT);

	for (int i = 0; i < layout->ngroups; i++)
		AIM_GROUP_FOREACH (acc, &layout->groups[i])
			if (acc->since_batch == since_batch)
				places = bms_add_member(places, aim_accumulator_place(acc));
	return places;
}

/* Empty those of a group's accumulators that are in the set, in a version or a closed period. */
static void
empty_accumulators(const AimWindowGroup *group, AimPool *pool, AimObject *holder,
				   const Bitmapset *places)
{
	AIM_GROUP_FOREACH (acc, group)
	{
		if (!bms_is_member(aim_accumulator_place(acc), places))
			continue;
		aim_accumulator_store(acc, pool, holder, &(AimPartial){0});
		if (acc->has_tree)
			aim_object_replace(pool, &holder->refs[acc->extra], AIM_NO_REF);
		else if (acc->eviction == AIM_EVICT_WHEN_FULL)
			aim_version_words(holder)[acc->extra] = 0;
	}
}

/* Empty what a retention, which must exist, has for the accumulators in the set. */
static void
empty_retention(const AimRetention *retention, const Bitmapset *places)
{
	const AimWindowGroup *group = retention->group;
	ListCell *cell;

	if (bms_is_member(retention_place(group), places) ||
		(group->bounds != NULL && bms_is_member(aim_accumulator_place(group->bounds), places)))
		aim_retention_restart(retention);

	if (aim_window_moves(group->eviction))
	{
		AIM_GROUP_FOREACH (acc, group)
			if (acc->kind->collection != NULL && bms_is_member(aim_accumulator_place(acc), places))
				aim_retention_release_collection(retention, acc);
		return;
	}
	foreach (cell, aim_retention_list_periods(retention))
	{
		AimObject *period = aim_retention_own_period(retention, *(TimestampTz *) lfirst(cell));

		empty_accumulators(group, retention->pool, period, places);
		aim_retention_measure_period(retention, period);
	}
}

/*
 * Empty the accumulators at these places, with what is retained of them.  The caller alone holds
 * the version, which has the layout's shape.  Leaves garbage in the current memory context.
 */
void
aim_places_empty(const AimLayout *layout, AimPool *pool, AimObject *version,
				 const Bitmapset *places)
{
	for (const AimWindowGroup *group = layout->groups; group < layout->groups + layout->ngroups;
		 group++)
	{
		empty_accumulators(group, pool, version, places);
		if (aim_retention_limits(group, pool, version) != NULL)
			empty_retention(&(AimRetention){layout, group, pool, version}, places);
	}
}
