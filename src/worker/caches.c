/*
 * caches.c
 *		Refreshing column caches and secondary indexes in the worker.
 *
 * A commit only marks what it has changed, and a scan or a lookup first catches up with that.  The
 * worker does so once a tick, also during a long flush, so that they find little to do.
 */
#include "postgres.h"

#include "access/transam.h"

#include "shmem/monotonic.h"
#include "store/column_eviction.h"
#include "store/secondary.h"
#include "store/status.h"
#include "store/stripe.h"
#include "worker/caches.h"
#include "worker/job.h"
#include "worker/maintenance.h"
#include "worker/tasks.h"

/* A column cache costs a little with each event, so one that nobody reads is given up. */
#define AIM_CACHE_IDLE_MS (10 * 60 * 1000)

/* Fewer unindexed profiles than this are not worth a process: a lookup just reads them all. */
#define AIM_FEW_UNINDEXED 32

static int64 refreshed_us = AIM_LONG_AGO;
static bool all_succeeded; /* no matrix failed in the last refresh */

static bool
is_user_defined(Oid type, Oid unused)
{
	return type >= FirstNormalObjectId;
}

/*
 * Return true if entering a profile in the matrix's secondary indexes can run a user's code: a
 * predicate, a formula, or the functions of a user-defined type.
 */
static bool
indexes_run_user_code(const AimMatrix *matrix)
{
	for (int i = 0; i < matrix->nsecondaries; i++)
	{
		const AimSecondary *index = &matrix->secondaries[i];
		int attribute = matrix->columns[index->attno - 1] - aim_matrix_first_attribute(matrix);

		if (index->predicate != NULL || matrix->attributes[attribute].aggregate == NULL ||
			aim_key_type_contains(matrix->attributes[attribute].result.type, is_user_defined,
								  InvalidOid))
			return true;
	}
	return false;
}

/* Bring the matrix's column cache up to date, or evict it if no scan has read it for long. */
static void
refresh_column_cache(const AimMatrix *matrix, AimStore *store)
{
	if (aim_stripes_bytes(store) == 0)
		return;
	if (aim_monotonic_has_passed(aim_stripes_last_scan_us(store), AIM_CACHE_IDLE_MS))
		aim_stripes_evict(store);
	else
		aim_stripes_refresh(matrix, store);
}

/*
 * Refresh a matrix's column cache and secondary indexes.  Indexes that can run a user's code are
 * left to a maintenance task.  This is a job; see job.c.
 */
static void
refresh_matrix(Oid relid)
{
	const AimMatrix *matrix;
	AimStore *store;
	bool indexes_here = false;

	aim_job_begin();
	aim_column_eviction_make_room();
	matrix = aim_job_try_matrix(relid, AccessShareLock);
	if ((store = aim_tasks_loaded_store(matrix)) != NULL)
	{
		refresh_column_cache(matrix, store);
		if (!indexes_run_user_code(matrix))
			indexes_here = aim_secondaries_exist(store);
		else if (aim_store_is_complete(store) &&
				 list_length(aim_secondaries_list_unindexed(store, 0, AIM_FEW_UNINDEXED)) >=
					 AIM_FEW_UNINDEXED)
			aim_maintenance_queue(AIM_MAINTENANCE_INDEX, relid);
	}
	aim_job_commit();
	if (indexes_here)
		aim_tasks_index(relid);
}

/*
 * Call "refresh" for each matrix with a cache or an index, unless that was done within half a tick.
 */
static void
refresh_all(AimJob refresh)
{
	List *statuses;
	ListCell *cell;

	if (!aim_monotonic_has_passed(refreshed_us, AIM_TICK_MS / 2))
		return;

	all_succeeded = true;
	statuses = aim_status_list();
	foreach (cell, statuses)
	{
		const AimMatrixStatus *status = lfirst(cell);

		if (status->cache_bytes + status->secondary_bytes > 0)
			refresh(status->relid);
	}
	list_free_deep(statuses);
	refreshed_us = aim_monotonic_us();
}

static void
attempt_matrix(Oid relid)
{
	if (!aim_job_attempt(refresh_matrix, relid, "refreshing column caches and indexes"))
		all_succeeded = false;
}

/* Refresh the caches and indexes of all matrices, each in a job of its own.  Call between jobs. */
void
aim_caches_refresh(void)
{
	refresh_all(attempt_matrix);
}

/*
 * Refresh the caches and indexes of all matrices, between two transactions of a flush.  Jobs do not
 * nest, so an error here ends the flush too.  This therefore does nothing while some matrix fails
 * in aim_caches_refresh().
 */
void
aim_caches_refresh_during_flush(void)
{
	if (all_succeeded)
		refresh_all(refresh_matrix);
}
