/*
 * column_refresh.c
 *		Reading profiles into a stripe's arrays.
 *
 * An array has an attribute's committed values as of each profile's last event.  Publishing a
 * version only sets the slot's *stale* bit.  A refresh clears the bits and reads those slots again,
 * for all columns at once, so no profile is ever torn.  If it is published once more meanwhile, its
 * bit is set once more.
 *
 * A moving window is instead read at the clock of a scan.  Each slot then has the period for which
 * its values hold, which ends when one of its windows loses an event.  A refresh also reads the
 * slots whose periods lack the clock.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "aggregate/reading.h"
#include "compat.h"
#include "store/column_refresh.h"
#include "store/slot_internal.h"

/* A dictionary keeps the texts that slots no longer have.  With this many it is made anew. */
#define AIM_MOST_STRIPE_TEXTS (2 * AIM_STRIPE_SLOTS)

#define AIM_ALL_TIME ((AimPeriod){DT_NOBEGIN, DT_NOEND})

/* The state of bringing one stripe up to date, under its exclusive lock. */
typedef struct Refresh
{
	const AimMatrix *matrix;
	AimStore *store;
	AimArraySet *set;
	AimColumnSource sources[AIM_MAX_CACHED_COLUMNS];
	void *data[AIM_MAX_CACHED_COLUMNS];
	int64 *padded;		 /* for the words of a version that is too short; made when first needed */
	bool follows_refs;	 /* true if an array has a text or a moving window */
	bool moves_earliest; /* true if the "earliest" of an array may have changed */
	bool only_checks;	 /* true if the lock is shared, and nothing may change */

	/* These are set if an array has a moving window. */
	AimReading *reading;
	int64 *moved; /* the words of the slot that was read last, at the set's clock */
	AimPeriod *periods;
	MemoryContext context; /* has the reading */
	MemoryContext scratch;
} Refresh;

/*
 * Return the words of a slot's committed version, padded with zeros if it is older than some
 * attributes.  NULL if "slot" is NULL, or has no profile with events.
 */
static const int64 *
words_of(Refresh *refresh, const AimSlot *slot)
{
	Size full_bytes = refresh->matrix->layout->shape.nwords * sizeof(int64);
	AimObject *version;

	if (slot == NULL || !aim_store_profile_exists(slot->version))
		return NULL;
	version = aim_object_at(&refresh->store->pool, slot->version);
	if (aim_version_words(version)[AIM_WORD_LAST_EVENT_AT] == DT_NOBEGIN)
		return NULL;
	if (likely(aim_object_payload_bytes(version) >= full_bytes))
		return aim_version_words(version);

	if (refresh->padded == NULL)
		refresh->padded = palloc(full_bytes);
	memset(refresh->padded, 0, full_bytes);
	return memcpy(refresh->padded, aim_version_words(version), aim_object_payload_bytes(version));
}

/*
 * Return the value of a text column for a slot that has a profile.  AIM_NO_CODE if the dictionary
 * lacks the text and cannot be given it.
 */
static int64
code_of(const Refresh *refresh, const AimColumnSource *source, const AimSlot *slot)
{
	AimPool *pool = &refresh->store->pool;
	const AimObject *version = aim_object_at(pool, slot->version);
	uint32 at = source->attribute->at[0];
	AimText text;

	if (at >= version->nrefs || version->refs[at] == AIM_NO_REF)
		return AIM_NULL;
	if (!aim_text_of(aim_column_source_text(aim_box_at(pool, version->refs[at])), &text))
		return AIM_UNUSUAL;
	for (;;)
	{
		AimDictionary *dictionary = aim_arrays_dictionary(refresh->set);
		int32 code;

		if (refresh->only_checks)
			return dictionary != NULL ? aim_dictionary_find(dictionary, text) : AIM_NO_CODE;
		code = dictionary != NULL ? aim_dictionary_enter(dictionary, text) : AIM_NO_CODE;
		if (code != AIM_NO_CODE || !aim_arrays_grow_dictionary(refresh->store, refresh->set))
			return code;
	}
}

/*
 * Read the moving windows of a slot that has a profile into refresh->moved.  Returns the period for
 * which they are like that.
 */
static AimPeriod
read_moving(const Refresh *refresh, const AimSlot *slot)
{
	AimPool *pool = &refresh->store->pool;
	MemoryContext caller = MemoryContextSwitchTo(refresh->scratch);
	AimPeriod period = {refresh->set->clock,
						aim_reading_copy_moving(refresh->reading, pool,
												aim_object_at(pool, slot->version),
												refresh->moved)};

	MemoryContextSwitchTo(caller);
	MemoryContextReset(refresh->scratch);
	return period;
}

/*
 * Return a slot's value for the array with this number.  "words" are from words_of().  If any array
 * has a moving window, read_moving() must have been called for the slot.
 */
static inline int64
value_of(const Refresh *refresh, int number, const AimSlot *slot, const int64 *words)
{
	const AimColumnSource *source = &refresh->sources[number];

	if (words == NULL)
		return AIM_NULL;
	if (source->is_text)
		return code_of(refresh, source, slot);
	return aim_column_source_value(source, source->moves ? refresh->moved : words, slot->key);
}

/* Shorten the period for which all of a stripe's values hold, to lie within that of one slot. */
static inline void
narrow_period(AimArraySet *set, AimPeriod period)
{
	set->period =
		(AimPeriod){Max(set->period.start, period.start), Min(set->period.end, period.end)};
}

/*
 * Write a slot's values to position "at" of all arrays.  "slot" is NULL if the store has no such
 * slot yet.  Returns false if there is no room to widen an array, or for a text.
 */
static inline bool
read_slot(Refresh *refresh, const AimSlot *slot, int at)
{
	const int64 *words = words_of(refresh, slot);

	if (refresh->periods != NULL)
	{
		refresh->periods[at] = words != NULL ? read_moving(refresh, slot) : AIM_ALL_TIME;
		narrow_period(refresh->set, refresh->periods[at]);
	}
	for (int i = 0; i < refresh->set->count; i++)
	{
		int64 value = value_of(refresh, i, slot, words);

		if (unlikely(refresh->sources[i].is_text && value == AIM_NO_CODE))
			return false;
		if (!refresh->moves_earliest && aim_column_source_is_time(&refresh->sources[i]))
			refresh->moves_earliest =
				Min(value, aim_array_get(refresh->data[i], refresh->set->arrays[i].width, at)) <=
				refresh->set->arrays[i].earliest;
		while (unlikely(!aim_array_put(refresh->data[i], refresh->set->arrays[i].width, at, value)))
		{
			if (!aim_arrays_widen(refresh->store, &refresh->set->arrays[i]))
				return false;
			refresh->data[i] = aim_area_address(refresh->set->arrays[i].data);
		}
	}
	return true;
}

/* Prefetch what read_slot() needs of the slots in "which".  The caller has locked their group. */
static void
prefetch_versions(const Refresh *refresh, const AimSlotGroup *group, uint64 which)
{
	int nrefs = refresh->matrix->layout->shape.nrefs;

	for (; which != 0; which &= which - 1)
	{
		AimRef ref = group->slots[pg_rightmost_one_pos64(which)].version;
		const AimObject *version =
			aim_store_profile_exists(ref) ? aim_object_at(&refresh->store->pool, ref) : NULL;

		if (version == NULL)
			continue;
		aim_prefetch(version);
		for (int i = 0; i < refresh->set->count; i++)
			if (refresh->sources[i].attribute != NULL && !refresh->sources[i].is_text)
				aim_prefetch(&version->refs[nrefs + refresh->sources[i].attribute->at[0]]);
	}
}

/* Prefetch the texts and trees of the slots in "which".  Call prefetch_versions() first. */
static void
prefetch_objects(const Refresh *refresh, const AimSlotGroup *group, uint64 which)
{
	AimPool *pool = &refresh->store->pool;

	for (; which != 0; which &= which - 1)
	{
		AimRef ref = group->slots[pg_rightmost_one_pos64(which)].version;

		if (aim_store_profile_exists(ref))
			aim_version_prefetch_refs(pool, aim_object_at(pool, ref));
	}
}

/*
 * Read the slots in "which" of the group that starts at slot "first" into the arrays.  Returns
 * false if there is no room.
 */
static bool
read_group(Refresh *refresh, uint32 first, uint64 which)
{
	AimSlotGroup *group =
		first < aim_store_nslots(refresh->store) ? aim_store_group(refresh->store, first) : NULL;
	uint64 *uncached = &refresh->set->uncached[first % AIM_STRIPE_SLOTS / AIM_GROUP_SLOTS];
	bool fits = true;

	*uncached &= ~which;
	if (group != NULL)
	{
		LWLockAcquire(&group->lock, LW_SHARED);
		prefetch_versions(refresh, group, which);
		if (refresh->follows_refs)
			prefetch_objects(refresh, group, which);
	}
	for (; fits && which != 0; which &= which - 1)
	{
		int bit = pg_rightmost_one_pos64(which);

		if (group != NULL && unlikely(group->slots[bit].version == AIM_UNCACHED))
			*uncached |= aim_slot_bit(bit);
		fits = read_slot(refresh, group != NULL ? &group->slots[bit] : NULL,
						 (int) (first % AIM_STRIPE_SLOTS) + bit);
	}
	if (group != NULL)
		LWLockRelease(&group->lock);
	return fits;
}

/* Have read_moving() read an attribute. */
static void
add_moving(Refresh *refresh, const AimAttribute *attribute)
{
	const AimLayout *layout = refresh->matrix->layout;
	MemoryContext caller = CurrentMemoryContext;

	if (refresh->context == NULL)
	{
		refresh->context = AllocSetContextCreate(caller, "aim stripe", ALLOCSET_SMALL_SIZES);
		refresh->scratch =
			AllocSetContextCreate(refresh->context, "aim slot", ALLOCSET_SMALL_SIZES);
		MemoryContextSwitchTo(refresh->context);
		refresh->reading = aim_reading_create(layout, refresh->set->clock);
		refresh->moved = palloc0(layout->shape.nwords * sizeof(int64));
	}
	MemoryContextSwitchTo(refresh->context);
	aim_reading_add(refresh->reading, attribute);
	MemoryContextSwitchTo(caller);
}

/* Prepare to read one of the arrays.  Returns false if its attribute has been dropped. */
static bool
open_array(Refresh *refresh, int number)
{
	const AimArray *array = &refresh->set->arrays[number];
	AimColumnSource *source = &refresh->sources[number];

	refresh->data[number] = aim_area_address(array->data);
	if (!aim_column_source_describe(refresh->matrix, array->id, source))
		return false;
	refresh->follows_refs |= source->moves || source->is_text;
	if (source->moves)
		add_moving(refresh, source->attribute);
	return true;
}

static void
end_refresh(const Refresh *refresh)
{
	if (refresh->context != NULL)
		MemoryContextDelete(refresh->context);
	if (refresh->padded != NULL)
		pfree(refresh->padded);
}

/* Give a stripe its periods if it needs them, or free them.  Returns false if there is no room. */
static bool
open_periods(Refresh *refresh)
{
	if (refresh->reading == NULL)
	{
		aim_arrays_drop_periods(refresh->store, refresh->set);
		return true;
	}
	refresh->periods = aim_arrays_make_periods(refresh->store, refresh->set);
	return refresh->periods != NULL;
}

/*
 * Return a bitmap of the slots of a stripe's nth group whose periods lack the clock.  The stripe's
 * period is narrowed to those of the others.
 */
static uint64
find_outdated(const Refresh *refresh, int group)
{
	uint64 outdated = 0;

	for (int bit = 0; bit < AIM_GROUP_SLOTS; bit++)
	{
		AimPeriod period = refresh->periods[group * AIM_GROUP_SLOTS + bit];

		if (aim_period_has(period, refresh->set->clock))
			narrow_period(refresh->set, period);
		else
			outdated |= aim_slot_bit(bit);
	}
	return outdated;
}

/* Read the stale and the outdated slots, or all.  Returns false if there is no room. */
static bool
read_groups(Refresh *refresh, uint32 number, bool reads_all, int64 *nrefreshed)
{
	AimStripe *stripe = aim_store_stripe(refresh->store, number);
	AimArraySet *set = refresh->set;
	bool has_outdated =
		!reads_all && refresh->periods != NULL && !aim_period_has(set->period, set->clock);

	if (reads_all)
		aim_arrays_drop_dictionary(refresh->store, set);
	if (reads_all || has_outdated)
		set->period = AIM_ALL_TIME;
	set->has_uncached = false;
	for (int i = 0; i < AIM_STRIPE_GROUPS; i++)
	{
		uint64 which = reads_all ? PG_UINT64_MAX : has_outdated ? find_outdated(refresh, i) : 0;

		if (pg_atomic_read_u64(&stripe->stale[i]) != 0)
			which |= pg_atomic_exchange_u64(&stripe->stale[i], 0);
		if (which != 0 &&
			!read_group(refresh, number * AIM_STRIPE_SLOTS + i * AIM_GROUP_SLOTS, which))
			return false;
		*nrefreshed += pg_popcount64(which);
		set->has_uncached |= set->uncached[i] != 0;
	}
	return true;
}

/* Return the lowest value of one of the arrays. */
static int64
find_lowest(const Refresh *refresh, int number)
{
	int64 lowest = PG_INT64_MAX;

	for (int at = 0; at < AIM_STRIPE_SLOTS; at++)
	{
		int64 value = aim_array_get(refresh->data[number], refresh->set->arrays[number].width, at);

		lowest = Min(lowest, value);
	}
	return lowest;
}

/*
 * Bring a stripe's arrays up to date, at its clock.  The arrays of dropped attributes are freed.
 * Adds the number of slots read to "*nrefreshed", and returns false if there is no room.  The
 * caller holds the stripe's lock exclusively.
 */
bool
aim_column_refresh(const AimMatrix *matrix, AimStore *store, uint32 number, int64 *nrefreshed)
{
	AimArraySet *set = aim_area_address(aim_store_stripe(store, number)->columns);
	Refresh refresh = {matrix, store, set};
	bool reads_all = !set->is_valid || (aim_arrays_dictionary(set) != NULL &&
										aim_arrays_dictionary(set)->count > AIM_MOST_STRIPE_TEXTS);

	set->is_valid = false;
	refresh.moves_earliest = reads_all;
	for (int i = 0; i < set->count;)
	{
		if (open_array(&refresh, i))
			i++;
		else
			aim_arrays_drop(store, set, i);
	}
	set->is_valid = open_periods(&refresh) && read_groups(&refresh, number, reads_all, nrefreshed);
	for (int i = 0; set->is_valid && refresh.moves_earliest && i < set->count; i++)
		if (aim_column_source_is_time(&refresh.sources[i]))
			set->arrays[i].earliest = find_lowest(&refresh, i);
	end_refresh(&refresh);
	return set->is_valid;
}

/* Return true if a locked stripe's arrays have the values of each slot that is not stale. */
bool
aim_column_refresh_check(const AimMatrix *matrix, AimStore *store, uint32 number, AimArraySet *set)
{
	AimStripe *stripe = aim_store_stripe(store, number);
	Refresh refresh = {matrix, store, set, .only_checks = true};
	uint32 first = number * AIM_STRIPE_SLOTS;
	bool exists[AIM_MAX_CACHED_COLUMNS] = {0};
	bool sound = true;

	for (int i = 0; i < set->count; i++)
	{
		exists[i] = open_array(&refresh, i);
		if (exists[i] && aim_column_source_is_time(&refresh.sources[i]))
			sound &= set->arrays[i].earliest == find_lowest(&refresh, i);
	}
	for (int at = 0; at < AIM_STRIPE_SLOTS && first + at < aim_store_nslots(store); at++)
	{
		const AimSlot *slot = aim_store_slot(store, first + at);
		const int64 *words = words_of(&refresh, slot);

		if ((pg_atomic_read_u64(&stripe->stale[at / AIM_GROUP_SLOTS]) & aim_slot_bit(at)) != 0)
			continue;
		if (words != NULL && refresh.reading != NULL)
			(void) read_moving(&refresh, slot);
		for (int i = 0; i < set->count; i++)
			sound &= !exists[i] || aim_array_get(refresh.data[i], set->arrays[i].width, at) ==
									   value_of(&refresh, i, slot, words);
	}
	end_refresh(&refresh);
	return sound;
}
