/*
 * stripe.c
 *		The column cache: attributes as plain arrays, a stripe of slots at a time.
 *
 * An array has an attribute's committed values as of each profile's last event, in the narrowest
 * width that they fit.  A column is added when a scan first asks for it.  Texts are held as codes,
 * with one dictionary for the stripe.
 *
 * A moving window is instead read at the clock of a scan.  Each slot then has the period for which
 * its values hold, which ends when one of its windows loses an event.  A scan reads those slots
 * again whose periods lack its clock.
 *
 * Publishing a version only sets the slot's *stale* bit.  Whoever next wants the stripe clears the
 * bits and reads those slots again, for all its columns at once, so no profile is ever torn.  If it
 * is published once more meanwhile, its bit is set once more.
 *
 * Arrays come straight from the area rather than from the store's pool, so that evicting them makes
 * room for any matrix.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "aggregate/reading.h"
#include "compat.h"
#include "shmem/area.h"
#include "shmem/monotonic.h"
#include "store/slot_internal.h"
#include "store/stripe.h"

/* A dictionary keeps the texts that slots no longer have.  With this many it is made anew. */
#define AIM_MOST_STRIPE_TEXTS (2 * AIM_STRIPE_SLOTS)

#define AIM_PERIODS_BYTES sizeof(AimPeriod[AIM_STRIPE_SLOTS])
#define AIM_ALL_TIME ((AimPeriod){DT_NOBEGIN, DT_NOEND})

/* One column's values for one stripe. */
typedef struct Array
{
	int16 id;	 /* the column's */
	int16 width; /* of a value, in bytes */
	dsa_pointer data;
} Array;

/* A stripe's arrays.  AimStripe.columns leads to it. */
typedef struct ArraySet
{
	bool is_valid; /* false if the arrays must be filled anew, as after an error */
	int64 stamp;   /* the cache_stamp of the definition that the arrays are of */
	bool has_uncached;
	uint64 uncached[AIM_STRIPE_GROUPS]; /* the slots that were not in memory when they were read */
	dsa_pointer dictionary;				/* once there is a text */

	/* These are set if an array has a moving window. */
	dsa_pointer periods; /* by slot */
	AimPeriod period;	 /* lies within all of those */
	TimestampTz clock;	 /* lies within that; slots are read at this time */

	int count;
	Array arrays[AIM_MAX_CACHED_COLUMNS];
} ArraySet;

/* The state of bringing one stripe up to date, under its exclusive lock. */
typedef struct Refresh
{
	const AimMatrix *matrix;
	AimStore *store;
	ArraySet *set;
	AimColumnSource sources[AIM_MAX_CACHED_COLUMNS];
	void *data[AIM_MAX_CACHED_COLUMNS];
	int64 *padded;	  /* for the words of a version that is too short; made when first needed */
	bool only_checks; /* true if the lock is shared, and nothing may change */

	/* These are set if an array has a moving window. */
	AimReading *reading;
	int64 *moved; /* the words of the slot that was read last, at the set's clock */
	AimPeriod *periods;
	MemoryContext context; /* has the reading */
	MemoryContext scratch;
} Refresh;

/* Allocate cache memory on the store's account.  InvalidDsaPointer if there is no room. */
static dsa_pointer
allocate(AimStore *store, Size size_bytes)
{
	dsa_pointer pointer = aim_area_allocate_cache(size_bytes);

	if (DsaPointerIsValid(pointer))
		pg_atomic_fetch_add_u64(&store->shared->cache_bytes, size_bytes);
	return pointer;
}

static void
release(AimStore *store, dsa_pointer pointer, Size size_bytes)
{
	aim_area_free_cache(pointer, size_bytes);
	pg_atomic_fetch_sub_u64(&store->shared->cache_bytes, size_bytes);
}

/* Free one of a stripe's arrays.  The last array takes its position. */
static void
drop_array(AimStore *store, ArraySet *set, int number)
{
	Array dropped = set->arrays[number];

	set->arrays[number] = set->arrays[--set->count];
	release(store, dropped.data, (Size) dropped.width * AIM_STRIPE_SLOTS);
}

static void
drop_dictionary(AimStore *store, ArraySet *set)
{
	dsa_pointer pointer = set->dictionary;

	set->dictionary = InvalidDsaPointer;
	if (DsaPointerIsValid(pointer))
		release(store, pointer,
				aim_dictionary_bytes(((AimDictionary *) aim_area_address(pointer))->capacity));
}

static void
drop_periods(AimStore *store, ArraySet *set)
{
	dsa_pointer pointer = set->periods;

	set->periods = InvalidDsaPointer;
	if (DsaPointerIsValid(pointer))
		release(store, pointer, AIM_PERIODS_BYTES);
}

static AimDictionary *
dictionary_of(const ArraySet *set)
{
	return DsaPointerIsValid(set->dictionary) ? aim_area_address(set->dictionary) : NULL;
}

/* Free all of a stripe's arrays.  The caller holds its lock exclusively. */
static void
drop_all(AimStore *store, AimStripe *stripe)
{
	dsa_pointer pointer = stripe->columns;
	ArraySet *set;

	if (!DsaPointerIsValid(pointer))
		return;
	set = aim_area_address(pointer);
	while (set->count > 0)
		drop_array(store, set, 0);
	drop_dictionary(store, set);
	drop_periods(store, set);
	stripe->columns = InvalidDsaPointer;
	release(store, pointer, sizeof(ArraySet));
}

static inline int64
lowest_of(int width)
{
	return width == 2 ? PG_INT16_MIN : width == 4 ? PG_INT32_MIN : PG_INT64_MIN;
}

/* Read a value from an array, whose two lowest numbers stand for AIM_NULL and AIM_UNUSUAL. */
static inline int64
get(const void *data, int width, int at)
{
	int64 value = width == 2   ? ((const int16 *) data)[at]
				  : width == 4 ? ((const int32 *) data)[at]
							   : ((const int64 *) data)[at];

	return value <= lowest_of(width) + 1 ? AIM_NULL + (value - lowest_of(width)) : value;
}

/* Write a value to an array.  Returns false if it does not fit the array's width. */
static inline bool
put(void *data, int width, int at, int64 value)
{
	int64 lowest = lowest_of(width);

	if (value <= AIM_UNUSUAL)
		value = lowest + (value - AIM_NULL);
	else if (value <= lowest + 1 || value > -(lowest + 1))
		return false;

	if (width == 2)
		((int16 *) data)[at] = (int16) value;
	else if (width == 4)
		((int32 *) data)[at] = (int32) value;
	else
		((int64 *) data)[at] = value;
	return true;
}

/* Replace an array by one of twice the width.  Returns false if there is no room. */
static bool
widen(Refresh *refresh, int number)
{
	Array *array = &refresh->set->arrays[number];
	Array old = *array;
	dsa_pointer wider = allocate(refresh->store, (Size) old.width * 2 * AIM_STRIPE_SLOTS);
	void *data;

	if (!DsaPointerIsValid(wider))
		return false;
	data = aim_area_address(wider);
	for (int at = 0; at < AIM_STRIPE_SLOTS; at++)
		put(data, old.width * 2, at, get(refresh->data[number], old.width, at));

	*array = (Array){old.id, (int16) (old.width * 2), wider};
	refresh->data[number] = data;
	release(refresh->store, old.data, (Size) old.width * AIM_STRIPE_SLOTS);
	return true;
}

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

/* Make a stripe's dictionary, or one of twice its capacity.  Returns false if there is no room. */
static bool
grow_dictionary(AimStore *store, ArraySet *set)
{
	const AimDictionary *old = dictionary_of(set);
	uint32 capacity = old != NULL ? 2 * old->capacity : AIM_FIRST_DICTIONARY_CAPACITY;
	dsa_pointer bigger = allocate(store, aim_dictionary_bytes(capacity));

	if (!DsaPointerIsValid(bigger))
		return false;
	aim_dictionary_create(aim_area_address(bigger), capacity, old, old != NULL ? old->count : 0);
	drop_dictionary(store, set);
	set->dictionary = bigger;
	return true;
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
		AimDictionary *dictionary = dictionary_of(refresh->set);
		int32 code;

		if (refresh->only_checks)
			return dictionary != NULL ? aim_dictionary_find(dictionary, text) : AIM_NO_CODE;
		code = dictionary != NULL ? aim_dictionary_enter(dictionary, text) : AIM_NO_CODE;
		if (code != AIM_NO_CODE || !grow_dictionary(refresh->store, refresh->set))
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

/* Return the value for an array.  "words" are from words_of(), and read_moving() has been called.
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

static inline bool
period_has(AimPeriod period, TimestampTz time)
{
	return time >= period.start && time < period.end;
}

/* Shorten the period for which all of a stripe's values hold, to lie within that of one slot. */
static inline void
narrow_period(ArraySet *set, AimPeriod period)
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
		while (unlikely(!put(refresh->data[i], refresh->set->arrays[i].width, at, value)))
			if (!widen(refresh, i))
				return false;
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
	const Array *array = &refresh->set->arrays[number];
	AimColumnSource *source = &refresh->sources[number];

	refresh->data[number] = aim_area_address(array->data);
	if (!aim_column_source_describe(refresh->matrix, array->id, source))
		return false;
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
	ArraySet *set = refresh->set;

	if (refresh->reading == NULL)
	{
		drop_periods(refresh->store, set);
		return true;
	}
	if (!DsaPointerIsValid(set->periods))
		set->periods = allocate(refresh->store, AIM_PERIODS_BYTES);
	if (!DsaPointerIsValid(set->periods))
		return false;
	refresh->periods = aim_area_address(set->periods);
	return true;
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

		if (period_has(period, refresh->set->clock))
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
	ArraySet *set = refresh->set;
	bool has_outdated =
		!reads_all && refresh->periods != NULL && !period_has(set->period, set->clock);

	if (reads_all)
		drop_dictionary(refresh->store, set);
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

/*
 * Bring a stripe's arrays up to date, at its clock.  The arrays of dropped attributes are freed.
 * Adds the number of slots read to "*nrefreshed", and returns false if there is no room.  The
 * caller holds the stripe's lock exclusively.
 */
static bool
refresh_arrays(const AimMatrix *matrix, AimStore *store, uint32 number, int64 *nrefreshed)
{
	ArraySet *set = aim_area_address(aim_store_stripe(store, number)->columns);
	Refresh refresh = {matrix, store, set};
	bool reads_all = !set->is_valid || (dictionary_of(set) != NULL &&
										dictionary_of(set)->count > AIM_MOST_STRIPE_TEXTS);

	set->is_valid = false;
	for (int i = 0; i < set->count;)
	{
		if (open_array(&refresh, i))
			i++;
		else
			drop_array(store, set, i);
	}
	set->is_valid = open_periods(&refresh) && read_groups(&refresh, number, reads_all, nrefreshed);
	end_refresh(&refresh);
	return set->is_valid;
}

static const Array *
find_array(const ArraySet *set, int id)
{
	for (int i = 0; i < set->count; i++)
		if (set->arrays[i].id == id)
			return &set->arrays[i];
	return NULL;
}

/*
 * Give a stripe an array for each of the requested columns that has none, to be filled by the next
 * refresh. If that would make too many, or an attribute has been replaced, the old arrays are
 * dropped first. The stripe also takes the request's clock.  Returns false if there is no room.
 */
static bool
add_arrays(const AimMatrix *matrix, AimStore *store, AimStripe *stripe,
		   const AimStripeRequest *request)
{
	const int *ids = request->ids;
	int count = request->count;
	ArraySet *set;
	int nmissing = 0;

	if (!DsaPointerIsValid(stripe->columns))
	{
		dsa_pointer pointer = allocate(store, sizeof(ArraySet));

		if (!DsaPointerIsValid(pointer))
			return false;
		memset(aim_area_address(pointer), 0, sizeof(ArraySet));
		stripe->columns = pointer;
	}

	set = aim_area_address(stripe->columns);
	for (int i = 0; i < count; i++)
		nmissing += find_array(set, ids[i]) == NULL;
	if (set->count + nmissing > AIM_MAX_CACHED_COLUMNS ||
		set->stamp != matrix->definition->cache_stamp)
		while (set->count > 0)
			drop_array(store, set, 0);
	set->stamp = matrix->definition->cache_stamp;
	if (request->any_moves)
		set->clock = request->clock;

	for (int i = 0; i < count; i++)
	{
		Array array = {(int16) ids[i], sizeof(int16)};

		if (find_array(set, ids[i]) != NULL)
			continue;
		if (!DsaPointerIsValid(array.data = allocate(store, sizeof(int16[AIM_STRIPE_SLOTS]))))
			return false;
		set->is_valid = false;
		set->arrays[set->count++] = array;
	}
	return true;
}

static bool
is_stale(AimStripe *stripe)
{
	uint64 any = 0;

	for (int i = 0; i < AIM_STRIPE_GROUPS; i++)
		any |= pg_atomic_read_u64(&stripe->stale[i]);
	return any != 0;
}

/*
 * Fill in "columns" from a locked stripe's arrays.  Returns false if any is missing, or not valid
 * at the clock.
 */
static bool
find_columns(const AimMatrix *matrix, const AimStripe *stripe, const AimStripeRequest *request,
			 AimCachedColumn *columns)
{
	const ArraySet *set =
		DsaPointerIsValid(stripe->columns) ? aim_area_address(stripe->columns) : NULL;

	if (set == NULL || !set->is_valid || set->stamp != matrix->definition->cache_stamp ||
		(request->any_moves && !period_has(set->period, request->clock)))
		return false;
	for (int i = 0; i < request->count; i++)
	{
		const Array *array = find_array(set, request->ids[i]);

		if (array == NULL)
			return false;
		columns[i] = (AimCachedColumn){aim_area_address(array->data), array->width};
	}
	return true;
}

/* The arguments of aim_stripe_pin(). */
typedef struct Pin
{
	const AimMatrix *matrix;
	AimStore *store;
	uint32 number;
	const AimStripeRequest *request;
	AimCachedColumn *columns;
	int64 *nrefreshed;
} Pin;

/*
 * Pin a stripe after adding and refreshing its arrays, as a callback of aim_area_try_caching().
 * The lock stays exclusive: scanning a stripe is quicker than waiting for the lock again.
 */
static bool
pin_refreshed(void *arg)
{
	const Pin *pin = arg;
	AimStripe *stripe = aim_store_stripe(pin->store, pin->number);

	LWLockAcquire(&stripe->lock, LW_EXCLUSIVE);
	if (add_arrays(pin->matrix, pin->store, stripe, pin->request) &&
		refresh_arrays(pin->matrix, pin->store, pin->number, pin->nrefreshed) &&
		find_columns(pin->matrix, stripe, pin->request, pin->columns))
		return true;
	drop_all(pin->store, stripe);
	LWLockRelease(&stripe->lock);
	return false;
}

/*
 * Pin a stripe, and fill in "columns" with the arrays of the requested columns.  They have every
 * version that was published before the call.  Adds the number of slots that had to be read to
 * "*nrefreshed".  Returns false, with no pin, if there is no memory for the arrays.
 *
 * A pin is an LWLock, so the caller must soon call aim_stripe_unpin().  The matrix's definition
 * must be a committed one.
 */
bool
aim_stripe_pin(const AimMatrix *matrix, AimStore *store, uint32 number,
			   const AimStripeRequest *request, AimCachedColumn *columns, int64 *nrefreshed)
{
	AimStripe *stripe = aim_store_stripe(store, number);

	Assert(request->count <= AIM_MAX_CACHED_COLUMNS);

	LWLockAcquire(&stripe->lock, LW_SHARED);
	if (likely(!is_stale(stripe) && find_columns(matrix, stripe, request, columns)))
		return true;
	LWLockRelease(&stripe->lock);
	return aim_area_try_caching(pin_refreshed,
								&(Pin){matrix, store, number, request, columns, nrefreshed});
}

/* Return the dictionary of a pinned stripe, or NULL if its arrays have no text. */
const AimDictionary *
aim_stripe_dictionary(AimStore *store, uint32 number)
{
	return dictionary_of(aim_area_address(aim_store_stripe(store, number)->columns));
}

/*
 * In a bitmap of a pinned stripe's slots, set the bit of each whose profile the arrays lack because
 * it was not in memory.  Returns true if there are any.
 */
bool
aim_stripe_mark_uncached(AimStore *store, uint32 number, uint64 *slots)
{
	const ArraySet *set = aim_area_address(aim_store_stripe(store, number)->columns);

	for (int i = 0; set->has_uncached && i < AIM_STRIPE_GROUPS; i++)
		slots[i] |= set->uncached[i];
	return set->has_uncached;
}

/* Release the pin of aim_stripe_pin().  Its arrays may not be used afterwards. */
void
aim_stripe_unpin(AimStore *store, uint32 number)
{
	LWLockRelease(&aim_store_stripe(store, number)->lock);
}

/* Note that a scan uses the column cache now, so that the cache is not given up as idle. */
void
aim_stripes_note_scan(AimStore *store)
{
	pg_atomic_write_u64(&store->shared->last_scan_us, aim_monotonic_us());
}

/* Return when aim_stripes_note_scan() was last called, by the monotonic clock. */
int64
aim_stripes_last_scan_us(AimStore *store)
{
	return (int64) pg_atomic_read_u64(&store->shared->last_scan_us);
}

/* Return the size of a store's column cache. */
int64
aim_stripes_bytes(AimStore *store)
{
	return aim_gauge_read(&store->shared->cache_bytes);
}

/* Refresh a store's stale stripes, so that the next scan need not.  Pinned stripes are skipped. */
void
aim_stripes_refresh(const AimMatrix *matrix, AimStore *store)
{
	uint32 count = aim_stripes_count(aim_store_nslots(store));
	int64 nrefreshed = 0;

	for (uint32 number = 0; number < count; number++)
	{
		AimStripe *stripe = aim_store_stripe(store, number);

		CHECK_FOR_INTERRUPTS();
		if (!is_stale(stripe) || !LWLockConditionalAcquire(&stripe->lock, LW_EXCLUSIVE))
			continue;
		if (DsaPointerIsValid(stripe->columns) &&
			(((ArraySet *) aim_area_address(stripe->columns))->stamp !=
				 matrix->definition->cache_stamp ||
			 !refresh_arrays(matrix, store, number, &nrefreshed)))
			drop_all(store, stripe);
		LWLockRelease(&stripe->lock);
	}
}

/* Free a store's whole column cache, waiting for any pins. */
void
aim_stripes_evict(AimStore *store)
{
	uint32 count = aim_stripes_count(aim_store_nslots(store));

	for (uint32 number = 0; number < count && aim_stripes_bytes(store) > 0; number++)
	{
		AimStripe *stripe = aim_store_stripe(store, number);

		LWLockAcquire(&stripe->lock, LW_EXCLUSIVE);
		drop_all(store, stripe);
		LWLockRelease(&stripe->lock);
	}
}

/* Return true if a locked stripe's arrays have the values of each slot that is not stale. */
static bool
is_sound(const AimMatrix *matrix, AimStore *store, uint32 number, ArraySet *set)
{
	AimStripe *stripe = aim_store_stripe(store, number);
	Refresh refresh = {matrix, store, set, .only_checks = true};
	uint32 first = number * AIM_STRIPE_SLOTS;
	bool exists[AIM_MAX_CACHED_COLUMNS] = {0};
	bool sound = true;

	for (int i = 0; i < set->count; i++)
		exists[i] = open_array(&refresh, i);
	for (int at = 0; at < AIM_STRIPE_SLOTS && first + at < aim_store_nslots(store); at++)
	{
		const AimSlot *slot = aim_store_slot(store, first + at);
		const int64 *words = words_of(&refresh, slot);

		if ((pg_atomic_read_u64(&stripe->stale[at / AIM_GROUP_SLOTS]) & aim_slot_bit(at)) != 0)
			continue;
		if (words != NULL && refresh.reading != NULL)
			(void) read_moving(&refresh, slot);
		for (int i = 0; i < set->count; i++)
			sound &= !exists[i] || get(refresh.data[i], set->arrays[i].width, at) ==
									   value_of(&refresh, i, slot, words);
	}
	end_refresh(&refresh);
	return sound;
}

/*
 * Return true if the column cache agrees with all slots that are not stale.  No writer may be
 * running.
 */
bool
aim_stripes_are_sound(const AimMatrix *matrix, AimStore *store)
{
	bool sound = true;

	for (uint32 number = 0; sound && number < aim_stripes_count(aim_store_nslots(store)); number++)
	{
		AimStripe *stripe = aim_store_stripe(store, number);
		ArraySet *set;

		CHECK_FOR_INTERRUPTS();
		LWLockAcquire(&stripe->lock, LW_SHARED);
		set = DsaPointerIsValid(stripe->columns) ? aim_area_address(stripe->columns) : NULL;
		if (set != NULL && set->is_valid && set->stamp == matrix->definition->cache_stamp)
			sound = is_sound(matrix, store, number, set);
		LWLockRelease(&stripe->lock);
	}
	return sound;
}
