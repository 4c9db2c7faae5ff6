/*
 * distinct.c
 *		count(DISTINCT), array_agg(DISTINCT), and approx_count_distinct over sliding windows.
 *
 * Each value in the window has an id; see value_ids.c.  A window of the last n events is a
 * multiset.c.  One that evicts by time has each value under (id, newest time) in the map of the
 * whole window, and under (newest time, id) in the map by time.  Any other has only (id, 0).
 *
 * A value is in a window for as long as its newest time is, so the count at a later clock is a rank
 * in the map by time.
 *
 * A retained collection is read at earlier times, so it keeps every time of a value, in both maps.
 * Each such occurrence makes its value count from its own time until it *ends*: when it leaves the
 * window, or the value's next occurrence takes over.  The third map counts the ends by time, and
 * the result is the occurrences that have begun less those that have ended.
 *
 * Nothing can be taken out of the sketch in cardinality.c.  So where events leave one by one,
 * approx_count_distinct counts the distinct fingerprints here, and keeps no values.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"

#include "aggregate/aggregate.h"
#include "aggregate/box_list.h"
#include "aggregate/collection.h"
#include "aggregate/fingerprint.h"
#include "aggregate/input_value.h"
#include "aggregate/layout.h"
#include "aggregate/multiset.h"
#include "aggregate/value_ids.h"
#include "window/period.h"

/* Return whether the map by time has an entry for each event, and not for each value. */
static inline bool
keeps_events(const AimCollection *collection)
{
	return collection->acc->eviction == AIM_EVICT_BY_COUNT;
}

/* Add one to the weight of a value under a key.  "known" is what aim_value_ids_find() returned. */
static void
enter_value(const AimMap *whole, AimMapKey key, const AimMember *member, const AimMapEntry *known)
{
	AimRef box = known->box;
	AimRef *place;

	if (member->box.data == NULL)
	{
		aim_map_add(whole, key, 1);
		return;
	}

	place = aim_map_add_boxed(whole, key, 1);
	if (box != AIM_NO_REF)
		aim_object_hold(whole->pool, box);
	else
		box = aim_object_box(whole->pool, member->box.data, member->box.size_bytes);
	aim_map_set_box(whole, place, box);
}

/*
 * Record that a value occurred at a time.  Return false if it is already known at that time or a
 * later one.
 */
static bool
add_value(const AimCollection *collection, const AimMember *member)
{
	bool moves = aim_collection_moves(collection);
	TimestampTz time = moves ? member->time : 0;
	AimMapEntry known = aim_value_ids_find(collection, member);
	int64 id = known.key.major;

	if (known.weight > 0 && known.key.minor >= time)
		return false;

	enter_value(&collection->whole, (AimMapKey){id, time}, member, &known);
	if (moves)
		aim_map_add(&collection->by_time, (AimMapKey){time, id}, 1);
	if (known.weight > 0)
	{
		aim_map_remove(&collection->whole, &known);
		aim_map_add(&collection->by_time, (AimMapKey){known.key.minor, id}, -1);
	}
	return true;
}

/* Return the first time of a value at or after that of a key (id, time), or else DT_NOEND. */
static TimestampTz
next_occurrence(const AimMap *whole, AimMapKey key)
{
	AimMapEntry entry;

	if (aim_map_seek(whole, key, &entry) && entry.key.major == key.major)
		return entry.key.minor;
	return DT_NOEND;
}

/* Add 1 or -1 to the count of the ends, for an occurrence at "time" whose next is at "next". */
static void
count_end(const AimCollection *collection, TimestampTz time, TimestampTz next, int64 change)
{
	TimestampTz leaves =
		aim_period_clear_of(&collection->acc->group->undelayed, collection->acc->group->zone, time);

	aim_map_add(&collection->third, (AimMapKey){Min(leaves, next), 0}, change);
}

/* Add an occurrence of a value to a retained collection.  Return false if it is already known. */
static bool
add_occurrence(const AimCollection *collection, const AimMember *member)
{
	const AimMap *whole = &collection->whole;
	AimMapKey key = {aim_value_ids_find(collection, member).key.major, member->time};
	TimestampTz next = next_occurrence(whole, key);
	AimMapEntry previous;

	if (next == member->time)
		return false;
	if (aim_map_seek_before(whole, key, &previous) && previous.key.major == key.major)
	{
		count_end(collection, previous.key.minor, next, -1);
		count_end(collection, previous.key.minor, member->time, 1);
	}
	count_end(collection, member->time, next, 1);

	/* Each occurrence has a box of its own, since one box can have only so many holders. */
	enter_value(whole, key, member, &(AimMapEntry){0});
	aim_map_add(&collection->by_time, (AimMapKey){member->time, key.major}, 1);
	return true;
}

static bool
add_member(const AimCollection *collection, const AimMember *member)
{
	if (collection->is_retained)
		return add_occurrence(collection, member);
	if (!keeps_events(collection))
		return add_value(collection, member);
	aim_multiset_add(collection, member);
	return true;
}

static bool
distinct_add(const AimCollection *collection, TimestampTz time, const AimInputs *inputs)
{
	AimMember member = aim_value_ids_member_of_event(collection->acc, time, inputs);

	return add_member(collection, &member);
}

static bool
fingerprint_add(const AimCollection *collection, TimestampTz time, const AimInputs *inputs)
{
	AimMember member = {time};

	if (aim_accumulator_takes(collection->acc, inputs))
		member.words[member.nwords++] = (int64) aim_fingerprint_input(collection->acc, inputs);
	return add_member(collection, &member);
}

static void
distinct_evict(const AimCollection *collection, TimestampTz horizon)
{
	AimMapEntry oldest;

	while (aim_collection_oldest(collection, horizon, &oldest))
	{
		AimMapKey key = {oldest.key.minor, oldest.key.major};

		CHECK_FOR_INTERRUPTS();
		aim_map_add(&collection->whole, key, -1);
		if (collection->is_retained)
			count_end(collection, key.minor, next_occurrence(&collection->whole, key), -1);
		aim_map_remove(&collection->by_time, &oldest);
	}
}

static int64
distinct_result(const AimCollection *collection, TimestampTz horizon)
{
	return collection->whole.totals->nentries -
		   aim_map_weight_before(&collection->by_time, (AimMapKey){horizon, PG_INT64_MIN});
}

static int64
distinct_result_between(const AimCollection *collection, TimestampTz from, TimestampTz through)
{
	AimMapKey after = {through + 1, PG_INT64_MIN};

	return aim_map_weight_before(&collection->by_time, after) -
		   aim_map_weight_before(&collection->third, after);
}

/* List the members: each value at its newest time, or each of the last n events. */
static void
distinct_list(const AimCollection *collection, AimMemberVisitor visit, void *arg)
{
	const AimMap *whole = &collection->whole;
	AimMapEntry entry;

	if (keeps_events(collection))
	{
		aim_multiset_list(collection, visit, arg);
		return;
	}
	aim_map_foreach (entry, whole, AIM_MAP_START)
	{
		AimMember member = aim_value_ids_member_of_entry(whole, &entry, entry.key.minor);

		visit(&member, arg);
	}
}

static bool
distinct_restore(const AimCollection *collection, const AimMember *member)
{
	if (!aim_value_ids_member_is_valid(collection->acc, member) || member->repeats != 0)
		return false;
	add_member(collection, member);
	return true;
}

/* Copy the values that a search asks for, as far as they occur between two times. */
static void
set_copy(const AimCollection *collection, TimestampTz from, TimestampTz through, AimSearch search,
		 StringInfo list)
{
	const AimMap *whole = &collection->whole;
	AimMapEntry entry;

	for (int64 id = search.first_id;
		 aim_map_seek(whole, (AimMapKey){id, from}, &entry) && entry.key.major <= search.last_id;)
	{
		id = entry.key.major;
		if (entry.key.minor < from)
			continue;
		if (entry.key.minor <= through)
		{
			AimMember member = aim_value_ids_member_of_entry(whole, &entry, 0);

			aim_box_list_append(list, aim_member_value(&member));
			if (search.wants_one)
				break;
		}
		if (id == search.last_id)
			break;
		id++;
	}
}

static int
compare_values(const void *a, const void *b, void *argument)
{
	CHECK_FOR_INTERRUPTS();
	return aim_input_value_compare(argument, *(const void *const *) a, *(const void *const *) b);
}

static bool
set_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	int count;
	const void **values = aim_box_list_unpack(profile->boxes[attribute->collection_at], &count);

	qsort_arg((void *) values, count, sizeof(void *), compare_values,
			  unconstify(AimArgument *, attribute->arguments));
	*value = aim_input_value_array(attribute->arguments, values, count);
	return true;
}

static const AimCollectionKind distinct_collection = {
	.hashes = true,
	.holds_values = true,
	.add = distinct_add,
	.evict = distinct_evict,
	.result = distinct_result,
	.result_between = distinct_result_between,
	.list = distinct_list,
	.restore = distinct_restore,
};

static const AimAccumulatorKind distinct_accumulator = {
	.nwords = 1,
	.collection = &distinct_collection,
};

static const AimAggregate aggregates[] = {
	{
		.name = "count" AIM_DISTINCT_SUFFIX,
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_VALUE)},
		.result_type = INT8OID,
		.accumulators = {&distinct_accumulator},
		.ordinal = aim_attribute_read_word,
	},
	{
		.name = "array_agg" AIM_DISTINCT_SUFFIX,
		.parameters = {AIM_SORTED_PARAMETER(AIM_FORMS_VALUE)},
		.gives_array = true,
		.accumulators = {&distinct_accumulator},
		.value = set_value,
		.copy = set_copy,
		.search = aim_value_ids_search,
	},
	{NULL},
};

const AimFamily aim_distinct_family = {AIM_WINDOWS_UNWEIGHTED, aggregates};

static const AimCollectionKind fingerprint_collection = {
	.hashes = true,
	.add = fingerprint_add,
	.evict = distinct_evict,
	.result = distinct_result,
	.result_between = distinct_result_between,
	.list = distinct_list,
	.restore = distinct_restore,
};

static const AimAccumulatorKind fingerprint_accumulator = {
	.nwords = 1,
	.collection = &fingerprint_collection,
};

static const AimAggregate approximate_aggregates[] = {
	{
		.name = "approx_count_distinct",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_VALUE)},
		.result_type = INT8OID,
		.accumulators = {&fingerprint_accumulator},
		.ordinal = aim_attribute_read_word,
	},
	{NULL},
};

const AimFamily aim_moving_cardinality_family = {AIM_WINDOWS_PER_EVENT, approximate_aggregates};
