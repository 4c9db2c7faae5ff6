/*
 * multiset.c
 *		A collection that counts how often each value occurs.
 *
 * The map of the whole window has each value under (id, 0), with its count as the weight; see
 * value_ids.c.  If the window evicts by time, the map by time has the counts under (time, id).  If
 * it evicts by count, that map has each event under (time, arrival), with its id as the box.
 * Counts are integers, so taking events out is exact.
 *
 * For a kind that ranks its values, the third map has (-count, id) for each.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "aggregate/multiset.h"
#include "aggregate/value_ids.h"

/* Stored counts may add up to this, which leaves events room to go on. */
#define AIM_MAX_STORED_COUNT (PG_INT64_MAX / 2)

static inline bool
keeps_events(const AimCollection *collection)
{
	return collection->acc->eviction == AIM_EVICT_BY_COUNT;
}

static inline int64
id_in_box(const AimMap *map, AimRef box)
{
	return *(const int64 *) aim_object_payload(aim_object_at(map->pool, box));
}

/* Add to the count of a value in the whole window.  "box" is needed only to raise a boxed one's. */
static void
count_in_whole(const AimCollection *collection, const AimMapEntry *known, AimBox box, int64 change)
{
	const AimMap *whole = &collection->whole;
	int64 id = known->key.major;

	if (collection->acc->kind->collection->ranks && known->weight > 0)
		aim_map_add(&collection->third, (AimMapKey){-known->weight, id}, -1);
	if (collection->acc->kind->collection->ranks && known->weight + change > 0)
		aim_map_add(&collection->third, (AimMapKey){-(known->weight + change), id}, 1);

	if (box.data == NULL)
		aim_map_add(whole, known->key, change);
	else
	{
		AimRef *place = aim_map_add_boxed(whole, known->key, change);

		if (*place == AIM_NO_REF)
			aim_map_set_box(whole, place, aim_object_box(whole->pool, box.data, box.size_bytes));
	}
}

/* Lower the count of a value that the whole window has. */
static void
take_from_whole(const AimCollection *collection, int64 id, int64 count)
{
	AimMapEntry known;

	if (aim_value_ids_fetch(&collection->whole, id, &known))
		count_in_whole(collection, &known, (AimBox){0}, -count);
}

/* Add one of the last n events, and evict the oldest if that makes more than n. */
static void
add_event(const AimCollection *collection, const AimMember *member)
{
	const AimMap *by_time = &collection->by_time;
	AimRef *place =
		aim_map_add_boxed(by_time, (AimMapKey){member->time, (*collection->arrivals)++}, 1);
	AimMapEntry oldest;

	if (aim_member_has_value(member))
	{
		AimMapEntry known = aim_value_ids_find(collection, member);

		count_in_whole(collection, &known, member->box, 1);
		aim_map_set_box(by_time, place,
						aim_object_box(by_time->pool, &known.key.major, sizeof(int64)));
	}

	if (by_time->totals->nentries > collection->acc->window_size &&
		aim_map_seek(by_time, AIM_MAP_START, &oldest))
	{
		if (oldest.box != AIM_NO_REF)
			take_from_whole(collection, id_in_box(by_time, oldest.box), 1);
		aim_map_remove(by_time, &oldest);
	}
}

/* Add a member with its repeats.  Only in a window of the last n events may it lack a value. */
void
aim_multiset_add(const AimCollection *collection, const AimMember *member)
{
	AimMapEntry known;

	if (keeps_events(collection))
	{
		add_event(collection, member);
		return;
	}
	known = aim_value_ids_find(collection, member);
	count_in_whole(collection, &known, member->box, 1 + member->repeats);
	if (aim_collection_moves(collection))
		aim_map_add(&collection->by_time, (AimMapKey){member->time, known.key.major},
					1 + member->repeats);
}

/* Add a stored member whose value is valid.  Returns false if its repeats are not. */
bool
aim_multiset_restore(const AimCollection *collection, const AimMember *member)
{
	if (member->repeats < 0 ||
		member->repeats >= AIM_MAX_STORED_COUNT - collection->whole.totals->weight ||
		(keeps_events(collection) && member->repeats != 0))
		return false;
	aim_multiset_add(collection, member);
	return true;
}

/*
 * Take out one occurrence of a member, in a window that does not evict by count.  False if there is
 * none.
 */
bool
aim_multiset_remove(const AimCollection *collection, const AimMember *member)
{
	AimMapEntry known = aim_value_ids_find(collection, member);
	AimMapKey key = {member->time, known.key.major};
	AimMapEntry entry;

	if (known.weight == 0)
		return false;
	if (aim_collection_moves(collection))
	{
		if (!aim_map_seek(&collection->by_time, key, &entry) || entry.key.major != key.major ||
			entry.key.minor != key.minor)
			return false;
		aim_map_add(&collection->by_time, key, -1);
	}
	count_in_whole(collection, &known, (AimBox){0}, -1);
	return true;
}

/* Drop all that is before a time, as an evict() callback. */
void
aim_multiset_evict(const AimCollection *collection, TimestampTz horizon)
{
	AimMapEntry oldest;

	while (aim_collection_oldest(collection, horizon, &oldest))
	{
		CHECK_FOR_INTERRUPTS();
		take_from_whole(collection, oldest.key.minor, oldest.weight);
		aim_map_remove(&collection->by_time, &oldest);
	}
}

/*
 * List each value with its repeats at each time, or each of the last n events, as a list()
 * callback.
 */
void
aim_multiset_list(const AimCollection *collection, AimMemberVisitor visit, void *arg)
{
	const AimMap *whole = &collection->whole;
	const AimMap *map = aim_collection_moves(collection) ? &collection->by_time : whole;
	AimMapEntry entry;

	aim_map_foreach (entry, map, AIM_MAP_START)
	{
		AimMember member = {entry.key.major};
		AimMapEntry value;

		if (map == whole)
			member = aim_value_ids_member_of_entry(whole, &entry, 0);
		else if ((!keeps_events(collection) || entry.box != AIM_NO_REF) &&
				 aim_value_ids_fetch(
					 whole, keeps_events(collection) ? id_in_box(map, entry.box) : entry.key.minor,
					 &value))
			member = aim_value_ids_member_of_entry(whole, &value, member.time);
		member.repeats = entry.weight - 1;
		visit(&member, arg);
	}
}

static int
compare_ids(const void *a, const void *b)
{
	int64 left = ((const AimCount *) a)->id;
	int64 right = ((const AimCount *) b)->id;

	return (left > right) - (left < right);
}

/* Append an AimCount for each entry of the map by time between two times, both included. */
static void
gather(const AimMap *by_time, TimestampTz from, TimestampTz through, StringInfo counts)
{
	AimMapKey first = {from, PG_INT64_MIN};
	AimMapEntry entry;

	aim_map_foreach (entry, by_time, first)
	{
		if (entry.key.major > through)
			break;
		appendBinaryStringInfoNT(counts, (const char *) &(AimCount){entry.key.minor, entry.weight},
								 sizeof(AimCount));
	}
}

/*
 * Count the values of the events between two times, both included.  If there are fewer events
 * outside those times, count them instead: the caller then takes them off the counts of the whole
 * window.  The result is in the current memory context.  This changes nothing, and calls no user
 * code.
 */
AimCounts
aim_multiset_count(const AimCollection *collection, TimestampTz from, TimestampTz through)
{
	const AimMap *by_time = &collection->by_time;
	int64 all = collection->whole.totals->weight;
	AimCounts result = {.nevents = all};
	StringInfoData counts;

	if (collection->acc->eviction != AIM_EVICT_BY_TIME ||
		(from == DT_NOBEGIN && through == DT_NOEND))
		return result;
	result.nevents =
		(through == DT_NOEND
			 ? all
			 : aim_map_weight_before(by_time, (AimMapKey){through + 1, PG_INT64_MIN})) -
		aim_map_weight_before(by_time, (AimMapKey){from, PG_INT64_MIN});
	result.are_inside = result.nevents < all - result.nevents;
	if (result.nevents == all)
		return result;

	initStringInfo(&counts);
	if (result.are_inside)
		gather(by_time, from, through, &counts);
	if (!result.are_inside && from != DT_NOBEGIN)
		gather(by_time, DT_NOBEGIN, from - 1, &counts);
	if (!result.are_inside && through != DT_NOEND)
		gather(by_time, through + 1, DT_NOEND, &counts);

	result.counts = (AimCount *) counts.data;
	qsort(result.counts, counts.len / sizeof(AimCount), sizeof(AimCount), compare_ids);
	for (const AimCount *next = result.counts; (const char *) next < counts.data + counts.len;
		 next++)
	{
		if (result.nvalues > 0 && result.counts[result.nvalues - 1].id == next->id)
			result.counts[result.nvalues - 1].count += next->count;
		else
			result.counts[result.nvalues++] = *next;
	}
	return result;
}

/* Return the count that a result of aim_multiset_count() has for an id, which may be 0. */
int64
aim_multiset_count_of(const AimCounts *counts, int64 id)
{
	const AimCount *found = counts->nvalues > 0
								? bsearch(&(AimCount){id}, counts->counts, counts->nvalues,
										  sizeof(AimCount), compare_ids)
								: NULL;

	return found != NULL ? found->count : 0;
}
