/*
 * store.c
 *		The profiles of one matrix in shared memory: the store as a whole, its gauges and its clock.
 *
 * The slots, the directory and the versions all come from the store's own pool, and so are freed at
 * once.  See README for the protocol.
 */
#include "postgres.h"

#include "datatype/timestamp.h"
#include "miscadmin.h"

#include "shmem/area.h"
#include "shmem/memory.h"
#include "shmem/monotonic.h"
#include "store/store_internal.h"

/* Return the size of an AimSharedStore. */
Size
aim_store_shared_bytes(void)
{
	return offsetof(AimSharedStore, users) + MaxBackends * sizeof(AimStoreUser);
}

/*
 * Allocate an empty store in the area.  "serial" tells it from the matrix's other stores.  The
 * caller goes on to aim_commits_init().
 */
dsa_pointer
aim_store_create(uint64 serial)
{
	dsa_pointer pointer = aim_memory_allocate(aim_store_shared_bytes());
	AimSharedStore *shared = aim_area_address(pointer);

	memset(shared, 0, aim_store_shared_bytes());
	shared->serial = serial;
	shared->free_slot = AIM_NO_SLOT;
	aim_area_init_lock(&shared->lock, AIM_TRANCHE_STORE);
	pg_atomic_init_u32(&shared->nslots, 0);
	pg_atomic_init_u32(&shared->generation, 0);
	pg_atomic_init_u64(&shared->newest, (uint64) DT_NOBEGIN);
	pg_atomic_init_u64(&shared->nprofiles, 0);
	pg_atomic_init_u64(&shared->ncached, 0);
	pg_atomic_init_u64(&shared->ndirty, 0);
	pg_atomic_init_u64(&shared->nvacant, 0);
	pg_atomic_init_u64(&shared->log_bytes, 0);
	pg_atomic_init_u64(&shared->cache_bytes, 0);
	pg_atomic_init_u64(&shared->last_scan_us, 0);
	pg_atomic_init_u64(&shared->nevictions, 0);
	pg_atomic_init_u64(&shared->complete_at, 0);
	pg_atomic_init_u64(&shared->mismatched_bytes, 0);
	aim_area_init_lock(&shared->eviction_lock, AIM_TRANCHE_EVICTION);
	shared->evicted_us = AIM_LONG_AGO;
	aim_area_init_lock(&shared->deadlines_lock, AIM_TRANCHE_DEADLINES);
	shared->stored_due_at = DT_NOBEGIN;
	pg_atomic_init_u64(&shared->evicted_due_at, DT_NOEND);
	pg_atomic_init_u32(&shared->wants_flush, false);
	pg_atomic_init_u64(&shared->nflushes, 1);
	pg_atomic_init_u64(&shared->stalled_at, 0);
	pg_atomic_init_u64(&shared->backlog.version, 0);
	pg_atomic_init_u64(&shared->backlog.cleared, 0);
	aim_area_init_lock(&shared->backlog.lock, AIM_TRANCHE_BACKLOG);
	aim_area_init_lock(&shared->secondary_lock, AIM_TRANCHE_SECONDARY);
	for (int i = 0; i < lengthof(shared->partitions); i++)
		aim_area_init_lock(&shared->partitions[i].lock, AIM_TRANCHE_DIRECTORY);
	aim_pool_create(&shared->pool);
	aim_memory_count_stores(1);
	return pointer;
}

/*
 * Free a store that no one else can reach.  The caller has freed its column cache and all its
 * indexes.
 */
void
aim_store_destroy(AimStore *store)
{
	Assert(!DsaPointerIsValid(store->shared->secondaries));
	aim_memory_count_stores(-1);
	aim_pool_destroy(&store->shared->pool);
	aim_memory_free(store->pointer, aim_store_shared_bytes());
}

/* Initialize this process's AimStore for the store at "pointer".  The caller sets store->key. */
void
aim_store_attach(AimStore *store, dsa_pointer pointer)
{
	store->pointer = pointer;
	store->shared = aim_area_address(pointer);
	store->serial = store->shared->serial;
	store->writes = NULL;
	store->counts_usage = false;
	aim_pool_attach(&store->pool, &store->shared->pool);
}

/* Return the number of slots, free ones included.  It never falls, and all below it can be used. */
uint32
aim_store_nslots(AimStore *store)
{
	uint32 nslots = pg_atomic_read_u32(&store->shared->nslots);

	pg_read_barrier();
	return nslots;
}

/* Return a number that rises whenever a slot is freed; see aim_slot_may_be_recycled(). */
uint32
aim_store_generation(AimStore *store)
{
	return pg_atomic_read_u32(&store->shared->generation);
}

/* Return the store's special space.  It belongs to persist/, which says how it is locked. */
AimSpecialSpace *
aim_store_special(AimStore *store)
{
	return &store->shared->special;
}

/*
 * Return a counter that rises before profiles are evicted.  This waits for any eviction that is
 * under way, so the caller can detect a later one by a change of the counter.
 */
uint64
aim_store_nevictions(AimStore *store)
{
	uint64 nevictions;

	LWLockAcquire(&store->shared->eviction_lock, LW_SHARED);
	nevictions = pg_atomic_read_u64(&store->shared->nevictions);
	LWLockRelease(&store->shared->eviction_lock);
	return nevictions;
}

/*
 * Return true if every profile has a slot, so that a key without one has no profile.  A few of the
 * slots may still be uncached.  For one key, the answer holds while its partition is locked.
 */
bool
aim_store_is_complete(AimStore *store)
{
	return pg_atomic_read_u64(&store->shared->complete_at) ==
		   pg_atomic_read_u64(&store->shared->nevictions);
}

/* Note that the store lacks profiles.  The caller holds the eviction lock, or is alone. */
void
aim_store_mark_incomplete(AimStore *store)
{
	pg_atomic_fetch_add_u64(&store->shared->nevictions, 1);
}

/*
 * Mark the store as complete, unless there has been an eviction since aim_store_nevictions()
 * returned "nevictions".  The caller has given every profile a slot since that call.
 */
void
aim_store_mark_complete(AimStore *store, uint64 nevictions)
{
	pg_atomic_exchange_u64(&store->shared->complete_at, nevictions);
}

/* Tell the writers that wait for clean profiles that a transaction of a flush has committed. */
void
aim_store_note_flush(AimStore *store, bool ends_round)
{
	if (ends_round)
		pg_atomic_write_u32(&store->shared->wants_flush, false);
	pg_atomic_fetch_add_u64(&store->shared->nflushes, 1);
}

/* Return the number of profiles that are in memory. */
int64
aim_store_ncached(AimStore *store)
{
	return aim_gauge_read(&store->shared->ncached);
}

/* Add the changes that were gathered in "delta" to the store's gauges. */
void
aim_store_move_gauges(AimStore *store, const AimGaugeDelta *delta)
{
	if (delta->nprofiles != 0)
		pg_atomic_fetch_add_u64(&store->shared->nprofiles, delta->nprofiles);
	if (delta->ncached != 0)
		pg_atomic_fetch_add_u64(&store->shared->ncached, delta->ncached);
	if (delta->ndirty != 0)
		pg_atomic_fetch_add_u64(&store->shared->ndirty, delta->ndirty);
	if (delta->nvacant != 0)
		pg_atomic_fetch_add_u64(&store->shared->nvacant, delta->nvacant);
}

/* Add to the gauge of how much log awaits a flush.  "size_bytes" is negative after a trim. */
void
aim_store_add_log_bytes(AimStore *store, int64 size_bytes)
{
	pg_atomic_fetch_add_u64(&store->shared->log_bytes, size_bytes);
}

/* Return the latest time of any event that has been published, or DT_NOBEGIN. */
TimestampTz
aim_store_newest(AimStore *store)
{
	return (TimestampTz) pg_atomic_read_u64(&store->shared->newest);
}

/* Forget the newest event time.  No one else may be using the store. */
void
aim_store_rewind(AimStore *store)
{
	pg_atomic_write_u64(&store->shared->newest, (uint64) DT_NOBEGIN);
}

/* Raise the time of the store's newest event to "time", unless it is later already. */
void
aim_store_raise_newest(AimStore *store, TimestampTz time)
{
	uint64 newest = pg_atomic_read_u64(&store->shared->newest);

	while ((TimestampTz) newest < time &&
		   !pg_atomic_compare_exchange_u64(&store->shared->newest, &newest, (uint64) time))
		;
}
