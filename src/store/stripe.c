/*
 * stripe.c
 *		The column cache: attributes as plain arrays, a stripe of slots at a time.
 *
 * A scan pins a stripe to use its arrays (column_arrays.c).  A column is added when a scan first
 * asks for it, and whoever finds the arrays out of date refreshes them (column_refresh.c).
 */
#include "postgres.h"

#include "miscadmin.h"

#include "shmem/memory.h"
#include "shmem/monotonic.h"
#include "store/column_arrays.h"
#include "store/column_refresh.h"
#include "store/slot_internal.h"
#include "store/stripe.h"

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
	const AimArraySet *set = aim_arrays_at(stripe->columns);

	if (set == NULL || !set->is_valid || set->stamp != matrix->definition->cache_stamp ||
		(request->any_moves && !aim_period_has(set->period, request->clock)))
		return false;
	for (int i = 0; i < request->count; i++)
	{
		const AimArray *array = aim_arrays_find(set, request->ids[i]);

		if (array == NULL)
			return false;
		columns[i] =
			(AimCachedColumn){aim_area_address(array->data), array->width, array->earliest};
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
 * Pin a stripe after adding and refreshing its arrays, as a callback of aim_memory_try_caching().
 * The lock stays exclusive: scanning a stripe is quicker than waiting for the lock again.
 */
static bool
pin_refreshed(void *arg)
{
	const Pin *pin = arg;
	AimStripe *stripe = aim_store_stripe(pin->store, pin->number);

	LWLockAcquire(&stripe->lock, LW_EXCLUSIVE);
	if (aim_arrays_add(pin->store, &stripe->columns, pin->matrix->definition->cache_stamp,
					   pin->request->ids, pin->request->count))
	{
		if (pin->request->any_moves)
			aim_arrays_at(stripe->columns)->clock = pin->request->clock;
		if (aim_column_refresh(pin->matrix, pin->store, pin->number, pin->nrefreshed) &&
			find_columns(pin->matrix, stripe, pin->request, pin->columns))
			return true;
	}
	aim_arrays_drop_all(pin->store, &stripe->columns);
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
	return aim_memory_try_caching(pin_refreshed,
								  &(Pin){matrix, store, number, request, columns, nrefreshed});
}

/* Return the dictionary of a pinned stripe, or NULL if its arrays have no text. */
const AimDictionary *
aim_stripe_dictionary(AimStore *store, uint32 number)
{
	return aim_arrays_dictionary(aim_arrays_at(aim_store_stripe(store, number)->columns));
}

/*
 * In a bitmap of a pinned stripe's slots, set the bit of each whose profile the arrays lack because
 * it was not in memory.  Returns true if there are any.
 */
bool
aim_stripe_mark_uncached(AimStore *store, uint32 number, uint64 *slots)
{
	const AimArraySet *set = aim_arrays_at(aim_store_stripe(store, number)->columns);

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
			(aim_arrays_at(stripe->columns)->stamp != matrix->definition->cache_stamp ||
			 !aim_column_refresh(matrix, store, number, &nrefreshed)))
			aim_arrays_drop_all(store, &stripe->columns);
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
		aim_arrays_drop_all(store, &stripe->columns);
		LWLockRelease(&stripe->lock);
	}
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
		AimArraySet *set;

		CHECK_FOR_INTERRUPTS();
		LWLockAcquire(&stripe->lock, LW_SHARED);
		set = aim_arrays_at(stripe->columns);
		if (set != NULL && set->is_valid && set->stamp == matrix->definition->cache_stamp)
			sound = aim_column_refresh_check(matrix, store, number, set);
		LWLockRelease(&stripe->lock);
	}
	return sound;
}
