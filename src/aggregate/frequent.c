/*
 * frequent.c
 *		mode and top_k.
 *
 * Both read a multiset.c that ranks its values by their counts.  Of two values with the same count
 * the lesser comes first.  Ordinals are ranked in that order.  For other values that takes the
 * type's own function, so a reader copies all that tie with the last place, and sorts those outside
 * its lock.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"

#include "aggregate/box_list.h"
#include "aggregate/collection.h"
#include "aggregate/input_value.h"
#include "aggregate/multiset.h"
#include "aggregate/value_ids.h"

#define AIM_MAX_TOP_K 10000

enum
{
	ARG_VALUE,
	ARG_K,
};

static bool
frequent_add(const AimCollection *collection, TimestampTz time, const AimInputs *inputs)
{
	AimMember member = aim_value_ids_member_of_event(collection->acc, time, inputs);

	aim_multiset_add(collection, &member);
	return false;
}

static bool
frequent_remove(const AimCollection *collection, TimestampTz time, const AimInputs *inputs)
{
	AimMember member = aim_value_ids_member_of_event(collection->acc, time, inputs);

	return aim_multiset_remove(collection, &member);
}

static bool
frequent_restore(const AimCollection *collection, const AimMember *member)
{
	return aim_value_ids_member_is_valid(collection->acc, member) &&
		   aim_multiset_restore(collection, member);
}

/* Return how many values the result has at most.  mode has no constant, which then is 0. */
static int
count_wanted(const AimArgument *arguments)
{
	return Max((int) arguments[ARG_K].constant, 1);
}

/*
 * The state of copying the values that may be among the most frequent, which come by falling rank.
 */
typedef struct Selection
{
	const AimCollection *collection;
	StringInfo list;  /* for each value, its count and then itself */
	int nmissing;	  /* how many more are needed whose rank is sure */
	int64 last_count; /* of the last of those */
} Selection;

/*
 * Copy a value with its count, less what of that is outside the window.  Returns false if neither
 * this value nor a later one can be in the result.
 */
static bool
select_value(Selection *selection, AimCount value, int64 outside)
{
	const AimMap *whole = &selection->collection->whole;
	int64 count = value.count - outside;
	AimMapEntry entry;

	if (selection->nmissing == 0 && (value.count < selection->last_count ||
									 !aim_scalar_is_boxed(selection->collection->acc->scalar)))
		return false;
	if (selection->nmissing > 0 && outside == 0)
	{
		selection->nmissing--;
		selection->last_count = count;
	}
	if (count > 0 && aim_value_ids_fetch(whole, value.id, &entry))
	{
		AimMember member = aim_value_ids_member_of_entry(whole, &entry, 0);

		aim_box_list_append(selection->list, (AimBox){&count, sizeof(count)});
		aim_box_list_append(selection->list, aim_member_value(&member));
	}
	return true;
}

static int
compare_counts(const void *a, const void *b)
{
	const AimCount *left = a;
	const AimCount *right = b;

	if (left->count != right->count)
		return left->count > right->count ? -1 : 1;
	return (left->id > right->id) - (left->id < right->id);
}

static void
frequent_copy(const AimCollection *collection, TimestampTz from, TimestampTz through,
			  AimSearch search, StringInfo list)
{
	Selection selection = {collection, list, count_wanted(collection->acc->arguments)};
	AimCounts counts = aim_multiset_count(collection, from, through);
	AimMapEntry entry;

	if (counts.are_inside)
	{
		qsort(counts.counts, counts.nvalues, sizeof(AimCount), compare_counts);
		for (int i = 0; i < counts.nvalues; i++)
			if (!select_value(&selection, counts.counts[i], 0))
				break;
		return;
	}
	aim_map_foreach (entry, &collection->third, AIM_MAP_START)
		if (!select_value(&selection, (AimCount){entry.key.minor, -entry.key.major},
						  aim_multiset_count_of(&counts, entry.key.minor)))
			break;
}

/*
 * Order two candidates by falling count, and then by rising value.  Each is a pair of pointers, to
 * its count and to its value.
 */
static int
compare_candidates(const void *a, const void *b, void *argument)
{
	const void *const *left = a;
	const void *const *right = b;

	CHECK_FOR_INTERRUPTS();
	if (*(const int64 *) left[0] != *(const int64 *) right[0])
		return *(const int64 *) left[0] > *(const int64 *) right[0] ? -1 : 1;
	return aim_input_value_compare(argument, left[1], right[1]);
}

/* Return the most frequent values in a profile, in order, and set "*count". */
static const void **
sort_candidates(const AimAttribute *attribute, const AimProfile *profile, int *count)
{
	const void **items = aim_box_list_unpack(profile->boxes[attribute->collection_at], count);

	qsort_arg((void *) items, *count / 2, 2 * sizeof(void *), compare_candidates,
			  unconstify(AimArgument *, attribute->arguments));
	*count = Min(*count / 2, count_wanted(attribute->arguments));
	for (int i = 0; i < *count; i++)
		items[i] = items[2 * i + 1];
	return items;
}

static bool
mode_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	int count;
	const void **values = sort_candidates(attribute, profile, &count);

	if (count > 0)
		*value = aim_input_value_datum(attribute->arguments, values[0]);
	return count > 0;
}

static bool
top_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	int count;
	const void **values = sort_candidates(attribute, profile, &count);

	*value = aim_input_value_array(attribute->arguments, values, count);
	return true;
}

static const AimCollectionKind frequent_collection = {
	.hashes = true,
	.holds_values = true,
	.ranks = true,
	.add = frequent_add,
	.remove = frequent_remove,
	.evict = aim_multiset_evict,
	.list = aim_multiset_list,
	.restore = frequent_restore,
};

static const AimAccumulatorKind frequent_accumulator = {
	.nwords = 1,
	.collection = &frequent_collection,
};

static const AimAggregate aggregates[] = {
	{
		.name = "mode",
		.parameters = {AIM_SORTED_PARAMETER(AIM_FORMS_VALUE)},
		.usage = "Give the value as the argument, as in mode(callee).",
		.accumulators = {&frequent_accumulator},
		.value = mode_value,
		.copy = frequent_copy,
	},
	{
		.name = "top_k",
		.parameters = {[ARG_VALUE] = AIM_SORTED_PARAMETER(AIM_FORMS_VALUE),
					   [ARG_K] = AIM_CONSTANT_PARAMETER("k", INT4OID, 1, AIM_MAX_TOP_K)},
		.usage = "Give a value and a number, as in top_k(callee, 3).",
		.gives_array = true,
		.accumulators = {&frequent_accumulator},
		.value = top_value,
		.copy = frequent_copy,
	},
	{NULL},
};

const AimFamily aim_frequent_family = {AIM_WINDOWS_UNWEIGHTED, aggregates};
