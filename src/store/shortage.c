/*
 * shortage.c
 *		What a writer does when memory is full.
 *
 * It makes room in its own store, by the cheapest means that works:
 *
 * 1. It evicts clean profiles.
 * 2. It waits for the worker to flush dirty ones, and evicts those.
 * 3. It frees the versions that are kept for old snapshots.
 * 4. If no flush comes, it evicts dirty profiles, whose changes are safe in the log.
 *
 * That frees pieces of the store's own pool, which no other matrix can use.  If they keep having
 * the wrong sizes, they are coalesced.  A store that has less than its fair share, or that all this
 * does not help, takes more memory instead.  If that would pass the limit, the workers shrink other
 * matrices.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "storage/latch.h"

#include "compat.h"
#include "shmem/area.h"
#include "shmem/fault.h"
#include "shmem/launch.h"
#include "shmem/memory.h"
#include "shmem/monotonic.h"
#include "store/commits_internal.h"
#include "store/reclaim.h"
#include "store/shortage.h"

/* How long a writer waits for a flush's next commit. */
#define AIM_PATIENCE_MS 1000

/*
 * How long a writer waits for other matrices to shrink.  Its own locks may be what prevents that.
 */
#define AIM_SHRINK_PATIENCE_MS 300

/* After other matrices have failed to shrink, a process does not wait again for this long. */
#define AIM_IMPATIENT_MS 10000

/* A transaction that has taken less than this part of the limit is never refused. */
#define AIM_SMALL_TRANSACTION_DIVISOR 64

/* The open transactions' changes to a store may together take this many times the limit. */
#define AIM_OVERDRAFT_FACTOR 2

/* One transaction of a timer or of expiry claims at most this part of a full store. */
#define AIM_BACKGROUND_DIVISOR 16

/* A pool is coalesced whenever this part of it has been freed in pieces of the wrong sizes. */
#define AIM_MISMATCHED_DIVISOR 16

/* A piece above this size is taken from the headroom if one sweep has not freed any. */
#define AIM_BIG_PIECE_BYTES 4096

static void
sleep_briefly(void)
{
	static uint32 wait_event;

	if (wait_event == 0)
		wait_event = aim_wait_event("AimMemoryFull");
	(void) WaitLatch(MyLatch, WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH, 1, wait_event);
	ResetLatch(MyLatch);
	CHECK_FOR_INTERRUPTS();
}

static void
request_flush(AimStore *store)
{
	if (!pg_atomic_exchange_u32(&store->shared->wants_flush, true))
		aim_launch_wake_worker();
}

/*
 * Wait for the next commit of a flush.  Returns false if none comes, and then at once until one
 * has: there may be no worker, or this transaction may be what holds it up.
 */
static bool
wait_for_flush(AimStore *store)
{
	AimSharedStore *shared = store->shared;
	uint64 nflushes = pg_atomic_read_u64(&shared->nflushes);
	int64 start_us = aim_monotonic_us();

	if (nflushes == pg_atomic_read_u64(&shared->stalled_at))
		return false;
	request_flush(store);
	aim_fault_at_step("await flush");
	while (pg_atomic_read_u64(&shared->nflushes) == nflushes)
	{
		if (!aim_area_has_worker() || aim_monotonic_has_passed(start_us, AIM_PATIENCE_MS))
		{
			pg_atomic_write_u64(&shared->stalled_at, nflushes);
			return false;
		}
		sleep_briefly();
	}
	return true;
}

/* Call aim_reclaim_evict(), and then pass a fault point for tests. */
static AimEvicted
evict(AimStore *store, int options)
{
	AimEvicted evicted = aim_reclaim_evict(store, options);

	if ((options & AIM_EVICT_DIRTY) != 0)
		aim_fault_at_step("evicted dirty");
	else
		aim_fault_at_step("evicted");
	return evicted;
}

/* Free something in a store, or wait for that to be possible.  Returns false if neither is. */
static bool
free_some(AimStore *store)
{
	AimSharedStore *shared = store->shared;
	int options = store->counts_usage ? AIM_EVICT_AGING : 0;
	AimEvicted evicted;

	if (aim_gauge_read(&shared->ndirty) > aim_gauge_read(&shared->ncached) / 2)
		request_flush(store);
	aim_commits_trim_if_due(store);

	evicted = evict(store, options);
	if (evicted.is_enough || (evicted.has_dirty && wait_for_flush(store)) || evicted.count > 0)
		return true;
	return aim_commits_trim_all(store) ||
		   (evicted.has_dirty && evict(store, AIM_EVICT_AGING | AIM_EVICT_DIRTY).count > 0);
}

/* Return true if the store should make room for itself rather than take more memory. */
static bool
has_fair_share(const AimStore *store)
{
	return store->shared->pool.size_bytes >= aim_memory_fair_share_bytes();
}

/* Return true if a pool can get a piece from the area without passing the limit. */
static bool
can_grow(const AimPool *pool, Size size_bytes)
{
	return aim_memory_is_within_limit(aim_pool_growth_bytes(pool, size_bytes));
}

/*
 * Call free_some(), and return how much that has freed, or -1 if it could do nothing.  The count of
 * the transaction's own memory stays as it is.
 */
static int64
free_others(AimStore *store)
{
	int64 own_bytes = aim_pool_net_bytes(&store->pool);
	bool has_progress = free_some(store);
	int64 freed_bytes = own_bytes - aim_pool_net_bytes(&store->pool);

	aim_pool_set_net_bytes(&store->pool, own_bytes);
	return has_progress ? freed_bytes : -1;
}

/*
 * Count "freed_bytes" as freed in pieces of the wrong sizes, and coalesce the pool once there are
 * enough such bytes.  Returns true if it has coalesced.
 */
static bool
coalesce_if_due(AimStore *store, int64 freed_bytes)
{
	AimSharedStore *shared = store->shared;

	if (pg_atomic_add_fetch_u64(&shared->mismatched_bytes, freed_bytes) <
		shared->pool.size_bytes / AIM_MISMATCHED_DIVISOR)
		return false;
	pg_atomic_write_u64(&shared->mismatched_bytes, 0);
	aim_pool_coalesce(&store->pool);
	return true;
}

/* Free memory in a store until its pool has room for a piece, or has to grow after all. */
static void
free_for_piece(AimStore *store, Size size_bytes)
{
	AimPool *pool = &store->pool;
	int64 freed_bytes;

	while ((freed_bytes = free_others(store)) >= 0 && !aim_pool_has_room(pool, size_bytes))
	{
		if (freed_bytes > 0 && size_bytes > AIM_BIG_PIECE_BYTES && can_grow(pool, size_bytes))
			return;
		if (coalesce_if_due(store, freed_bytes) &&
			(aim_pool_has_room(pool, size_bytes) || can_grow(pool, size_bytes) ||
			 aim_pool_free_bytes(pool) >= pool->shared->size_bytes / 2))
			return;
	}

	/* Nothing is left to evict, but a rollback or a trim may have freed much. */
	if (freed_bytes < 0 && aim_pool_free_bytes(pool) >= pool->shared->size_bytes / 4)
		aim_pool_coalesce(pool);
}

/*
 * Raise an error if this transaction's changes to a store do not fit in the limit.  The changes of
 * other open transactions count only once they are far beyond it, and never against a small one.
 */
static void
check_changes_fit(const AimPool *pool, Size size_bytes)
{
	uint64 limit_bytes = aim_memory_limit_bytes();
	uint64 used_bytes = pool->shared->size_bytes - aim_pool_free_bytes(pool) + size_bytes;
	uint64 own_bytes = Min(Max(aim_pool_net_bytes(pool), 0) + size_bytes, used_bytes);

	aim_memory_check_fits(own_bytes);
	if (own_bytes > limit_bytes / AIM_SMALL_TRANSACTION_DIVISOR &&
		used_bytes > AIM_OVERDRAFT_FACTOR * limit_bytes)
		aim_memory_check_fits(used_bytes);
}

/* Ask the workers to shrink other matrices, and give them some time to do so. */
static void
wait_for_others(const AimPool *pool, Size size_bytes)
{
	static int64 gave_up_us = AIM_LONG_AGO;
	int64 start_us = aim_monotonic_us();

	aim_memory_note_shortage();
	aim_launch_wake_worker();
	if (!INTERRUPTS_CAN_BE_PROCESSED() || !aim_monotonic_has_passed(gave_up_us, AIM_IMPATIENT_MS) ||
		pool->shared->size_bytes > aim_memory_limit_bytes() / 2)
		return;

	while (!can_grow(pool, size_bytes))
	{
		if (aim_monotonic_has_passed(start_us, AIM_SHRINK_PATIENCE_MS))
		{
			gave_up_us = aim_monotonic_us();
			return;
		}
		sleep_briefly();
	}
}

/*
 * The "make_room" callback of a store's pool, for a writer.  Raises an error if the transaction's
 * changes do not fit.
 */
void
aim_shortage_make_room(AimPool *pool, Size size_bytes)
{
	AimStore *store = (AimStore *) ((char *) pool - offsetof(AimStore, pool));

	/* Under an LWLock, which holds off interrupts, we can neither evict nor wait. */
	if (INTERRUPTS_CAN_BE_PROCESSED() && has_fair_share(store))
		free_for_piece(store, size_bytes);
	if (aim_pool_has_room(pool, size_bytes) || can_grow(pool, size_bytes))
		return;

	if (pool->limited)
		check_changes_fit(pool, size_bytes);
	wait_for_others(pool, size_bytes);
}

/*
 * Return how many profiles, of at most "wanted", one transaction of background work should claim.
 * If memory is full, that is few enough to leave the busy profiles there.
 */
int
aim_shortage_limit_claims(AimStore *store, int wanted)
{
	if (aim_memory_room_bytes() > aim_memory_limit_bytes() / AIM_BACKGROUND_DIVISOR)
		return wanted;
	return (int) Min(wanted, aim_gauge_read(&store->shared->ncached) / AIM_BACKGROUND_DIVISOR + 1);
}

/* Evict profiles until the store has a free slot, if it can.  The caller holds no LWLock. */
void
aim_shortage_free_slots(AimStore *store)
{
	while (store->shared->free_slot == AIM_NO_SLOT && has_fair_share(store) &&
		   free_others(store) >= 0)
		;
}
