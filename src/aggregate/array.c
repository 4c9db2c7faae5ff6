/*
 * array.c
 *		array_agg.
 *
 * The collection uses only its map by time, in any window.  That has each event under its own time,
 * and a number that rises among those with the same time.  The box is the value, as in
 * input_value.c.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "aggregate/box_list.h"
#include "aggregate/collection.h"
#include "aggregate/input_value.h"
#include "aggregate/value_ids.h"
#include "aggregate/version.h"

/*
 * Add a member after those with the same time, and keep a window of the last n events to that many.
 */
static void
add_member(const AimCollection *collection, AimMember member)
{
	const AimMap *events = &collection->by_time;
	AimBox value = aim_member_value(&member);
	AimMapKey key = {member.time, PG_INT64_MAX};
	AimMapEntry entry;
	AimRef *place;

	key.minor = aim_map_seek_before(events, key, &entry) && entry.key.major == key.major
					? entry.key.minor + 1
					: 0;
	place = aim_map_add_boxed(events, key, 1);
	if (value.data != NULL)
		aim_map_set_box(events, place, aim_object_box(events->pool, value.data, value.size_bytes));

	if (collection->acc->eviction == AIM_EVICT_BY_COUNT &&
		events->totals->nentries > collection->acc->window_size &&
		aim_map_seek(events, AIM_MAP_START, &entry))
		aim_map_remove(events, &entry);
}

static bool
values_add(const AimCollection *collection, TimestampTz time, const AimInputs *inputs)
{
	add_member(collection, aim_value_ids_member_of_event(collection->acc, inputs->time, inputs));
	return false;
}

/* Take out the first event with the same time and the same bytes. */
static bool
values_remove(const AimCollection *collection, TimestampTz time, const AimInputs *inputs)
{
	const AimMap *events = &collection->by_time;
	AimBox wanted = aim_input_value_read(collection->acc->arguments, inputs);
	AimMapKey first = {inputs->time, PG_INT64_MIN};
	AimMapEntry entry;

	aim_map_foreach (entry, events, first)
	{
		AimBox value = aim_box_at(events->pool, entry.box);

		if (entry.key.major != inputs->time)
			break;
		if (value.data != NULL && value.size_bytes == wanted.size_bytes &&
			memcmp(value.data, wanted.data, value.size_bytes) == 0)
		{
			aim_map_remove(events, &entry);
			return true;
		}
	}
	return false;
}

static void
values_evict(const AimCollection *collection, TimestampTz horizon)
{
	AimMapEntry oldest;

	while (aim_collection_oldest(collection, horizon, &oldest))
	{
		CHECK_FOR_INTERRUPTS();
		aim_map_remove(&collection->by_time, &oldest);
	}
}

static void
values_list(const AimCollection *collection, AimMemberVisitor visit, void *arg)
{
	AimMapEntry entry;

	aim_map_foreach (entry, &collection->by_time, AIM_MAP_START)
	{
		AimMember member = {entry.key.major,
							.box = aim_box_at(collection->by_time.pool, entry.box)};

		if (member.box.data != NULL && !aim_scalar_is_boxed(collection->acc->scalar))
			member = (AimMember){member.time, 1, {*(const int64 *) member.box.data}};
		visit(&member, arg);
	}
}

static bool
values_restore(const AimCollection *collection, const AimMember *member)
{
	if (!aim_value_ids_member_is_valid(collection->acc, member))
		return false;
	add_member(collection, *member);
	return true;
}

static void
values_copy(const AimCollection *collection, TimestampTz from, TimestampTz through,
			AimSearch search, StringInfo list)
{
	AimMapKey first = {from, PG_INT64_MIN};
	AimMapEntry entry;

	aim_map_foreach (entry, &collection->by_time, first)
	{
		if (entry.key.major > through)
			break;
		if (entry.box != AIM_NO_REF)
			aim_box_list_append(list, aim_box_at(collection->by_time.pool, entry.box));
	}
}

static bool
array_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	int count;
	const void **values = aim_box_list_unpack(profile->boxes[attribute->collection_at], &count);

	*value = aim_input_value_array(attribute->arguments, values, count);
	return true;
}

static const AimCollectionKind values_collection = {
	.holds_values = true,
	.keeps_times = true,
	.add = values_add,
	.remove = values_remove,
	.evict = values_evict,
	.list = values_list,
	.restore = values_restore,
};

static const AimAccumulatorKind values_accumulator = {
	.nwords = 1,
	.collection = &values_collection,
};

static const AimAggregate aggregates[] = {
	{
		.name = "array_agg",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_VALUE)},
		.gives_array = true,
		.accumulators = {&values_accumulator},
		.value = array_value,
		.copy = values_copy,
	},
	{NULL},
};

const AimFamily aim_array_family = {AIM_WINDOWS_UNWEIGHTED, aggregates};
