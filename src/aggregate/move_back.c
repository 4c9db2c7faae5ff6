/*
 * move_back.c
 *		Moving a profile's events back to an earlier time.
 *
 * Every time in the version that is later than a given limit is replaced by the limit.  So the
 * events keep their order, and stay in each window that has them.  Events that they had pushed out
 * of a window are not brought back, and are no longer retained.  The accumulators of a tumbling
 * period have no time of their own, and become those of the period that holds the limit.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "aggregate/collection.h"
#include "aggregate/move_back.h"
#include "aggregate/tree.h"
#include "aggregate/retention.h"

typedef struct Move
{
	const AimLayout *layout;
	AimObject *version;
	TimestampTz time;

	/* The accumulator being rebuilt, and the time of its window's entry for an event at "time". */
	const AimAccumulator *acc;
	TimestampTz entry_time;
} Move;

/* Return a state with the time that it holds, if any, moved back.  A box is changed in place. */
static AimPartial
move_partial(const AimAccumulator *acc, AimPartial partial, TimestampTz time)
{
	TimestampTz *boxed_time = acc->kind->timed ? partial.box.data : NULL;

	if (boxed_time != NULL)
		*boxed_time = Min(*boxed_time, time);
	for (int i = 0; i < acc->kind->ntime_words; i++)
		if (aim_time_from_word(partial.words[i]) > time)
			partial.words[i] = aim_time_to_word(time);
	return partial;
}

static AimTree
tree_of(const Move *move)
{
	return (AimTree){move->acc, &aim_local_pool, &move->version->refs[move->acc->extra]};
}

/* Insert an entry of the old time tree into the new one, with its time moved back. */
static void
move_entry(TimestampTz time, const AimPartial *partial, void *arg)
{
	const Move *move = arg;
	AimPartial moved = move_partial(move->acc, *partial, move->time);
	AimTree tree = tree_of(move);

	CHECK_FOR_INTERRUPTS();
	aim_tree_insert(&tree, Min(time, move->entry_time), &moved,
					move->acc->eviction != AIM_EVICT_BY_COUNT);
}

/* Add a member of the old collection to the new one, with its time moved back. */
static void
move_member(const AimMember *member, void *arg)
{
	const Move *move = arg;
	AimCollection collection = aim_collection_own(move->acc, &aim_local_pool, move->version);
	AimMember moved = *member;

	CHECK_FOR_INTERRUPTS();
	moved.time =
		Min(moved.time, move->acc->kind->collection->keeps_times ? move->time : move->entry_time);
	if (!move->acc->kind->collection->restore(&collection, &moved))
		elog(ERROR, "could not move a member of a collection");
}

/* Rebuild a tree, or a collection that has times, from the old one. */
static void
move_window(Move *move)
{
	const AimAccumulator *acc = move->acc;
	AimRef old = move->version->refs[acc->extra];

	if (old == AIM_NO_REF)
		return;
	move->version->refs[acc->extra] = AIM_NO_REF;
	if (acc->kind->collection != NULL)
	{
		AimCollection collection = aim_collection_open(acc, &aim_local_pool, old);

		acc->kind->collection->list(&collection, move_member, move);
		if (acc->eviction == AIM_EVICT_WHEN_FULL)
			*aim_collection_own(acc, &aim_local_pool, move->version).arrivals =
				*collection.arrivals;
	}
	else
		aim_tree_visit(&(AimTree){acc, &aim_local_pool, &old}, move_entry, move);
}

/* Move back the times in a group's accumulators, and in their trees and collections. */
static void
move_group(Move *move, const AimWindowGroup *group)
{
	move->entry_time = move->time;
	if (group->aligned)
		move->entry_time =
			aim_period_containing(&group->window, move->layout->zone, move->time).start;

	AIM_GROUP_FOREACH (acc, group)
	{
		AimPartial partial = move_partial(
			acc, aim_accumulator_load(acc, &aim_local_pool, move->version), move->time);

		aim_accumulator_store(acc, &aim_local_pool, move->version, &partial);
		move->acc = acc;
		if (aim_window_moves(group->eviction) ||
			(acc->kind->collection != NULL && acc->kind->collection->keeps_times))
			move_window(move);
	}
}

/*
 * Make "time" the version's last_event_at, and the time of all its events that were later.  The
 * version has the layout's shape, and is in the local pool with all that it refers to.  Its marks
 * are left to the caller.  A distinct count may call its type's functions.
 */
void
aim_move_back(const AimLayout *layout, AimObject *version, TimestampTz time)
{
	Move move = {.layout = layout, .version = version, .time = time};

	Assert(aim_version_words(version)[AIM_WORD_LAST_EVENT_AT] > time);

	for (int i = 0; i < layout->ngroups; i++)
		if (layout->groups[i].retention != AIM_NO_RETENTION)
			aim_retention_set_length(
				&(AimRetention){layout, &layout->groups[i], &aim_local_pool, version}, 0);
	aim_version_words(version)[AIM_WORD_LAST_EVENT_AT] = time;
	for (int i = 0; i < layout->ngroups; i++)
		move_group(&move, &layout->groups[i]);
	if (layout->event_ids != NULL)
		aim_event_ids_move_back(layout->event_ids, &aim_local_pool, version, time, DT_NOEND);
}
