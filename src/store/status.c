/*
 * status.c
 *		Reading a matrix's gauges and counters, without locking it.
 *
 * The workers choose their tasks by these, and the planner and the views read them too.  Only the
 * area's lock is taken, which keeps the matrix's shared memory in place.  Writers go on meanwhile,
 * so the numbers of one status need not be of the same instant.
 */
#include "postgres.h"

#include "shmem/area.h"
#include "store/backlog.h"
#include "store/handle_internal.h"
#include "store/status.h"
#include "store/store_internal.h"

/* Return a palloc'd status of a matrix.  The caller holds the area's lock. */
static AimMatrixStatus *
read_status(AimSharedMatrix *shared)
{
	AimMatrixStatus *status = palloc0(sizeof(AimMatrixStatus));

	status->relid = shared->relid;
	status->tie = shared->tie;
	status->loaded = DsaPointerIsValid(shared->store);
	status->memory_bytes =
		(int64) (aim_handle_shared_bytes(shared->nsubqueues) + shared->pool.size_bytes);
	status->events = aim_gauge_read(&shared->events);
	status->late_events = aim_gauge_read(&shared->late_events);
	status->skipped_events = aim_gauge_read(&shared->skipped_events);
	for (int i = 0; i < AIM_NVARIABLES; i++)
		status->variables[i] = pg_atomic_read_u64(&shared->variables[i]);
	status->special = shared->special;
	status->is_distributed = shared->is_distributed;
	status->queue = aim_queue_cursor_status(aim_handle_cursors(shared));

	if (status->loaded)
	{
		AimSharedStore *store = aim_area_address(shared->store);

		status->profiles = aim_gauge_read(&store->nprofiles);
		status->cached_profiles = aim_gauge_read(&store->ncached);
		status->is_complete =
			pg_atomic_read_u64(&store->complete_at) == pg_atomic_read_u64(&store->nevictions);
		status->wants_flush =
			pg_atomic_read_u32(&store->wants_flush) ||
			pg_atomic_read_u64(&store->backlog.version) >
				Max(pg_atomic_read_u64(&store->backlog.cleared), AIM_FIRST_BACKLOG);
		status->has_backlog = pg_atomic_read_u64(&store->backlog.version) !=
							  pg_atomic_read_u64(&store->backlog.cleared);
		status->evicted_us = store->evicted_us;
		status->backlog_bytes = (int64) store->backlog.index_bytes;
		status->store_special = store->special;
		status->dirty_profiles = aim_gauge_read(&store->ndirty);
		status->vacant_slots = aim_gauge_read(&store->nvacant);
		status->pool_bytes = (int64) store->pool.size_bytes;
		status->log_bytes = aim_gauge_read(&store->log_bytes);
		status->cache_bytes = aim_gauge_read(&store->cache_bytes);
		status->secondary_bytes = (int64) store->secondary_bytes;
		status->retained_bytes = aim_gauge_read(&store->commits.retained_bytes);
		status->memory_bytes += (int64) (aim_store_shared_bytes() + store->pool.size_bytes) +
								status->cache_bytes + status->secondary_bytes +
								status->backlog_bytes;
		status->free_bytes = (int64) (store->pool.size_bytes - store->pool.used_bytes) +
							 status->retained_bytes +
							 Max(pg_atomic_read_u32(&store->nslots) - status->cached_profiles, 0) *
								 (int64) sizeof(AimSlot);
	}
	return status;
}

/* List the statuses of the matrices with this OID, or with InvalidOid of all. */
static List *
read_statuses(Oid relid)
{
	AimAreaRoot *root;
	List *statuses = NIL;

	if (!aim_area_exists())
		return NIL;

	root = aim_area_root();
	LWLockAcquire(&root->lock, LW_SHARED);
	for (dsa_pointer next = root->handles; DsaPointerIsValid(next);)
	{
		AimSharedMatrix *shared = aim_area_address(next);

		if (!OidIsValid(relid) || shared->relid == relid)
			statuses = lappend(statuses, read_status(shared));
		next = shared->next;
	}
	LWLockRelease(&root->lock);
	return statuses;
}

/*
 * List a palloc'd AimMatrixStatus for each matrix of this database that has been used since the
 * server started.  Some may have been dropped since.  Needs no transaction, and locks no matrix.
 */
List *
aim_status_list(void)
{
	return read_statuses(InvalidOid);
}

/*
 * Read one matrix's status, without locking it.  Returns false, with a status of all zeros, if the
 * matrix has not been used since the server started.
 */
bool
aim_status_read(Oid relid, AimMatrixStatus *status)
{
	List *statuses = read_statuses(relid);
	bool found = statuses != NIL;

	*status = found ? *(AimMatrixStatus *) llast(statuses) : (AimMatrixStatus){0};
	list_free_deep(statuses);
	return found;
}

/*
 * Write status->special back to shared memory, unless the matrix has gone since the status was
 * read.  Needs no transaction, and locks no matrix.
 */
void
aim_status_write_special(const AimMatrixStatus *status)
{
	AimAreaRoot *root = aim_area_root();
	dsa_pointer pointer;

	LWLockAcquire(&root->lock, LW_EXCLUSIVE);
	pointer = *aim_handle_find_link(status->relid, status->tie);
	if (DsaPointerIsValid(pointer))
		((AimSharedMatrix *) aim_area_address(pointer))->special = status->special;
	LWLockRelease(&root->lock);
}
