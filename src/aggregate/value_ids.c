/*
 * value_ids.c
 *		Numbering the values of a collection, since the keys of its maps are numbers.
 *
 * A value's id is its ordinal if it has one.  Otherwise it is most of its fingerprint, and a number
 * that tells it from the unequal values whose fingerprints collide in that part; the value itself
 * is then the box of its entries in the map of the whole window.  Such ids are never stored.  Only
 * the search among colliding values calls the type's functions.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/typcache.h"

#include "aggregate/fingerprint.h"
#include "aggregate/input_value.h"
#include "aggregate/value_ids.h"

/* The part of an id that numbers the values whose fingerprints collide */
#define AIM_COLLISION_MASK INT64CONST(0xFFFFFF)

/* Fetch the first entry of the value with this id.  Return false if there is none. */
bool
aim_value_ids_fetch(const AimMap *whole, int64 id, AimMapEntry *entry)
{
	return aim_map_seek(whole, (AimMapKey){id, PG_INT64_MIN}, entry) && entry->key.major == id;
}

/* Compare two values, by the type's equality operator unless their bytes are the same. */
static bool
boxes_equal(const AimAccumulator *acc, AimBox a, AimBox b)
{
	Assert(a.data != NULL && b.data != NULL);
	if (a.size_bytes == b.size_bytes && memcmp(a.data, b.data, a.size_bytes) == 0)
		return true;
	return DatumGetBool(FunctionCall2Coll(
		&lookup_type_cache(acc->scalar->type, TYPECACHE_EQ_OPR_FINFO)->eq_opr_finfo, acc->collation,
		aim_scalar_unbox(acc->scalar, a.data), aim_scalar_unbox(acc->scalar, b.data)));
}

/* Do aim_value_ids_find() for a boxed value: compare it with each value that it collides with. */
static AimMapEntry
find_boxed_value(const AimCollection *collection, AimBox value)
{
	const AimMap *whole = &collection->whole;
	int64 prefix = (int64) aim_fingerprint_box(collection->acc, value.data) & ~AIM_COLLISION_MASK;
	AimMapKey first = {prefix, PG_INT64_MIN};
	int64 unused = 0;
	AimMapEntry entry;

	aim_map_foreach (entry, whole, first)
	{
		if ((entry.key.major & ~AIM_COLLISION_MASK) != prefix)
			break;
		CHECK_FOR_INTERRUPTS();
		if (boxes_equal(collection->acc, aim_box_at(whole->pool, entry.box), value))
			return entry;
		unused += (entry.key.major & AIM_COLLISION_MASK) == unused;
	}

	if (unused > AIM_COLLISION_MASK)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("too many distinct values have the same hash"));
	return (AimMapEntry){{prefix | unused}};
}

/*
 * Return a member's first entry in the map of the whole window.  For a new value, return an entry
 * with no weight, and with the id that the value is to get.
 */
AimMapEntry
aim_value_ids_find(const AimCollection *collection, const AimMember *member)
{
	int64 id = member->words[0];
	AimMapEntry entry;

	if (member->box.data != NULL)
		return find_boxed_value(collection, member->box);
	if (collection->acc->kind->collection->holds_values)
		id = aim_canonical_ordinal(collection->acc->scalar, id);
	return aim_value_ids_fetch(&collection->whole, id, &entry) ? entry : (AimMapEntry){{id}};
}

/* Return the ids among which a value of the accumulator's input is, or any one id for NULL. */
AimSearch
aim_value_ids_search(const AimAccumulator *acc, NullableDatum value)
{
	int64 id;

	if (value.isnull)
		return (AimSearch){PG_INT64_MIN, PG_INT64_MAX, true};
	if (aim_scalar_is_boxed(acc->scalar))
	{
		id = (int64) aim_fingerprint_box(acc, aim_scalar_box(acc->scalar, &value.value));
		return (AimSearch){id & ~AIM_COLLISION_MASK, id | AIM_COLLISION_MASK};
	}
	id = aim_canonical_ordinal(acc->scalar, aim_scalar_to_ordinal(acc->scalar, value.value));
	return (AimSearch){id, id};
}

/*
 * Return the member for an event at a time.  It has no value if the accumulator does not take it.
 */
AimMember
aim_value_ids_member_of_event(const AimAccumulator *acc, TimestampTz time, const AimInputs *inputs)
{
	if (!aim_accumulator_takes(acc, inputs))
		return (AimMember){time};
	if (aim_scalar_is_boxed(acc->scalar))
		return (AimMember){time, .box = aim_input_value_read(acc->arguments, inputs)};
	return (AimMember){time, 1, {inputs->values[acc->input]}};
}

/* Return the member for an entry of the map of the whole window, with this time. */
AimMember
aim_value_ids_member_of_entry(const AimMap *whole, const AimMapEntry *entry, TimestampTz time)
{
	if (entry->box != AIM_NO_REF)
		return (AimMember){time, .box = aim_box_at(whole->pool, entry->box)};
	return (AimMember){time, 1, {entry->key.major}};
}

/* Return whether a stored member is a value of the input, or an event that may be without one. */
bool
aim_value_ids_member_is_valid(const AimAccumulator *acc, const AimMember *member)
{
	if (!aim_member_has_value(member))
		return acc->eviction == AIM_EVICT_BY_COUNT;
	if (!acc->kind->collection->holds_values)
		return member->nwords == 1;
	if (aim_scalar_is_boxed(acc->scalar))
		return member->box.data != NULL;
	return member->nwords == 1 && aim_scalar_ordinal_is_valid(acc->scalar, member->words[0]);
}
