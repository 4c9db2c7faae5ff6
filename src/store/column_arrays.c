/*
 * column_arrays.c
 *		The memory of one stripe's part of the column cache.
 *
 * Each array has the narrowest width that its values fit.  Texts are held as codes, with one
 * dictionary for the stripe.  Whoever changes any of this holds the stripe's lock exclusively.
 *
 * Arrays come straight from the area rather than from the store's pool, so that evicting them makes
 * room for any matrix.
 */
#include "postgres.h"

#include "shmem/memory.h"
#include "store/column_arrays.h"
#include "store/store_internal.h"

#define AIM_PERIODS_BYTES sizeof(AimPeriod[AIM_STRIPE_SLOTS])

/* Allocate cache memory on the store's account.  InvalidDsaPointer if there is no room. */
static dsa_pointer
allocate(AimStore *store, Size size_bytes)
{
	dsa_pointer pointer = aim_memory_allocate_cache(size_bytes);

	if (DsaPointerIsValid(pointer))
		pg_atomic_fetch_add_u64(&store->shared->cache_bytes, size_bytes);
	return pointer;
}

static void
release(AimStore *store, dsa_pointer pointer, Size size_bytes)
{
	aim_memory_free_cache(pointer, size_bytes);
	pg_atomic_fetch_sub_u64(&store->shared->cache_bytes, size_bytes);
}

/* Free one of a stripe's arrays.  The last array takes its position. */
void
aim_arrays_drop(AimStore *store, AimArraySet *set, int number)
{
	AimArray dropped = set->arrays[number];

	set->arrays[number] = set->arrays[--set->count];
	release(store, dropped.data, (Size) dropped.width * AIM_STRIPE_SLOTS);
}

/* Free a stripe's dictionary, if it has one. */
void
aim_arrays_drop_dictionary(AimStore *store, AimArraySet *set)
{
	dsa_pointer pointer = set->dictionary;

	set->dictionary = InvalidDsaPointer;
	if (DsaPointerIsValid(pointer))
		release(store, pointer,
				aim_dictionary_bytes(((AimDictionary *) aim_area_address(pointer))->capacity));
}

/* Free a stripe's array of periods, if it has one. */
void
aim_arrays_drop_periods(AimStore *store, AimArraySet *set)
{
	dsa_pointer pointer = set->periods;

	set->periods = InvalidDsaPointer;
	if (DsaPointerIsValid(pointer))
		release(store, pointer, AIM_PERIODS_BYTES);
}

/* Make a stripe's dictionary, or one of twice its capacity.  Returns false if there is no room. */
bool
aim_arrays_grow_dictionary(AimStore *store, AimArraySet *set)
{
	const AimDictionary *old = aim_arrays_dictionary(set);
	uint32 capacity = old != NULL ? 2 * old->capacity : AIM_FIRST_DICTIONARY_CAPACITY;
	dsa_pointer bigger = allocate(store, aim_dictionary_bytes(capacity));

	if (!DsaPointerIsValid(bigger))
		return false;
	aim_dictionary_create(aim_area_address(bigger), capacity, old, old != NULL ? old->count : 0);
	aim_arrays_drop_dictionary(store, set);
	set->dictionary = bigger;
	return true;
}

/* Return the array of a column, or NULL. */
const AimArray *
aim_arrays_find(const AimArraySet *set, int id)
{
	for (int i = 0; i < set->count; i++)
		if (set->arrays[i].id == id)
			return &set->arrays[i];
	return NULL;
}

/* Return a stripe's periods, after allocating them if need be.  NULL if there is no room. */
AimPeriod *
aim_arrays_make_periods(AimStore *store, AimArraySet *set)
{
	if (!DsaPointerIsValid(set->periods))
		set->periods = allocate(store, AIM_PERIODS_BYTES);
	return DsaPointerIsValid(set->periods) ? aim_area_address(set->periods) : NULL;
}

/* Replace an array by one of twice the width.  Returns false if there is no room. */
bool
aim_arrays_widen(AimStore *store, AimArray *array)
{
	AimArray old = *array;
	dsa_pointer wider = allocate(store, (Size) old.width * 2 * AIM_STRIPE_SLOTS);
	const void *from = aim_area_address(old.data);
	void *to;

	if (!DsaPointerIsValid(wider))
		return false;
	to = aim_area_address(wider);
	for (int at = 0; at < AIM_STRIPE_SLOTS; at++)
		aim_array_put(to, old.width * 2, at, aim_array_get(from, old.width, at));

	*array = (AimArray){old.id, (int16) (old.width * 2), wider, old.earliest};
	release(store, old.data, (Size) old.width * AIM_STRIPE_SLOTS);
	return true;
}

/* Free all of a stripe's arrays.  "columns" is that field of its AimStripe. */
void
aim_arrays_drop_all(AimStore *store, dsa_pointer *columns)
{
	dsa_pointer pointer = *columns;
	AimArraySet *set = aim_arrays_at(pointer);

	if (set == NULL)
		return;
	while (set->count > 0)
		aim_arrays_drop(store, set, 0);
	aim_arrays_drop_dictionary(store, set);
	aim_arrays_drop_periods(store, set);
	*columns = InvalidDsaPointer;
	release(store, pointer, sizeof(AimArraySet));
}

/*
 * Give a stripe an array for each of these columns that has none, to be filled by the next refresh.
 * If that would make too many, or the definition has another cache_stamp, the old arrays are
 * dropped first.  Returns false if there is no room.
 */
bool
aim_arrays_add(AimStore *store, dsa_pointer *columns, int64 stamp, const int *ids, int count)
{
	AimArraySet *set;
	int nmissing = 0;

	if (!DsaPointerIsValid(*columns))
	{
		dsa_pointer pointer = allocate(store, sizeof(AimArraySet));

		if (!DsaPointerIsValid(pointer))
			return false;
		memset(aim_area_address(pointer), 0, sizeof(AimArraySet));
		*columns = pointer;
	}

	set = aim_area_address(*columns);
	for (int i = 0; i < count; i++)
		nmissing += aim_arrays_find(set, ids[i]) == NULL;
	if (set->count + nmissing > AIM_MAX_CACHED_COLUMNS || set->stamp != stamp)
		while (set->count > 0)
			aim_arrays_drop(store, set, 0);
	set->stamp = stamp;

	for (int i = 0; i < count; i++)
	{
		AimArray array = {(int16) ids[i], sizeof(int16)};

		if (aim_arrays_find(set, ids[i]) != NULL)
			continue;
		if (!DsaPointerIsValid(array.data = allocate(store, sizeof(int16[AIM_STRIPE_SLOTS]))))
			return false;
		set->is_valid = false;
		set->arrays[set->count++] = array;
	}
	return true;
}
