/*
 * worker.c
 *		The background worker of one database.
 *
 *		start --> wait <--> collect garbage, tend caches, start errands and timers, expire, flush
 *				   |
 *				   +--> exit, if no matrix is left or someone wants the database to themselves
 *
 * The postmaster never restarts it: the next use of a matrix starts another, or the caretaker does.
 * After an error in a flush, that matrix is left alone for aim.flush_interval.
 */
#include "postgres.h"

#include "storage/ipc.h"
#include "storage/lmgr.h"
#include "utils/hsearch.h"
#include "utils/timestamp.h"

#include "campaign/owners.h"
#include "catalog/extension.h"
#include "compat.h"
#include "ingest/expire.h"
#include "persist/flush.h"
#include "scan/lookup.h"
#include "settings.h"
#include "shmem/area.h"
#include "shmem/fault.h"
#include "shmem/launch.h"
#include "store/eviction.h"
#include "store/resident.h"
#include "store/stripe.h"
#include "worker/caretaker.h"
#include "worker/checker.h"
#include "worker/errand.h"
#include "worker/job.h"
#include "worker/worker.h"

/* Nothing announces that a database, or the extension, has been dropped. */
#define AIM_GARBAGE_INTERVAL_MS 5000

/* Below this a log is too small to be worth an early flush. */
#define AIM_SMALL_LOG_BYTES ((int64) 16 * 1024 * 1024)

/* A column cache costs a little with each event, so one that nobody reads is given up. */
#define AIM_CACHE_IDLE_MS (10 * 60 * 1000)

/* So that filling a new secondary index holds up no flush for long. */
#define AIM_INDEXED_A_TICK 200000

#define AIM_FEW_VACANT_SLOTS 1000

/* How long after a refusal memory counts as short.  The statement has yet to be rolled back. */
#define AIM_SHORTAGE_MS 10000

/* Below this, or a quarter of its memory, a matrix has too little to give to be worth a load. */
#define AIM_SMALL_FREE_BYTES ((int64) 1024 * 1024)

/* What a matrix has yet to flush. */
typedef struct Backlog
{
	Oid relid;
	TimestampTz waiting_since; /* when it last had nothing to flush, or was last tried */
	bool failed;
} Backlog;

static HTAB *backlogs;

/* NULL if the matrix is, or if it is not loaded. */
static AimStore *
loaded_store(const AimMatrix *matrix)
{
	return matrix != NULL ? aim_resident_store(aim_resident_open(matrix), matrix) : NULL;
}

static void
tend_cache(const AimResidentStatus *status)
{
	const AimMatrix *matrix = aim_job_try_matrix(status->relid, AccessShareLock);
	AimStore *store = loaded_store(matrix);

	if (store != NULL && status->secondary_bytes > 0)
		aim_lookup_catch_up(matrix, store, 1, AIM_INDEXED_A_TICK);
	if (store == NULL || status->cache_bytes == 0)
		return;
	if (TimestampDifferenceExceeds((TimestampTz) pg_atomic_read_u64(&store->shared->last_scan_at),
								   GetCurrentTimestamp(), AIM_CACHE_IDLE_MS))
		aim_stripes_evict(store);
	else
		aim_stripes_refresh(matrix, store);
}

/* Once a tick, also during a long flush, so that scans and lookups find little to refresh. */
static void
tend_caches(Oid unused)
{
	static TimestampTz tended_at;
	List *statuses;
	ListCell *cell;

	if (!TimestampDifferenceExceeds(tended_at, GetCurrentTimestamp(), AIM_TICK_MS / 2))
		return;

	statuses = aim_resident_statuses();
	foreach (cell, statuses)
	{
		const AimResidentStatus *status = lfirst(cell);

		if (status->cache_bytes + status->secondary_bytes == 0)
			continue;
		aim_job_begin();
		aim_eviction_make_room();
		tend_cache(status);
		aim_job_commit();
	}
	list_free_deep(statuses);
	tended_at = GetCurrentTimestamp();
}

/* Each step of the round is a transaction, so that DDL and vacuum are not held up for long. */
static void
flush_matrix(Oid relid)
{
	const AimMatrix *matrix;
	AimFlushRound round;

	if (!aim_resident_lock(relid, AIM_LOCK_FLUSH, true, false))
		return;

	aim_job_begin();
	matrix = aim_job_try_matrix(relid, AccessShareLock);
	if (matrix != NULL)
	{
		MemoryContext transaction = MemoryContextSwitchTo(aim_job_context);

		round = aim_flush_begin(matrix);
		MemoryContextSwitchTo(transaction);
	}
	while (matrix != NULL && aim_flush_step(&round, matrix))
	{
		aim_job_commit();
		aim_fault_at_step("flush between steps");
		tend_caches(InvalidOid);
		aim_job_begin();
		matrix = aim_job_try_matrix(relid, AccessShareLock);
	}
	aim_job_commit();

	aim_resident_unlock(relid, AIM_LOCK_FLUSH, true);
}

/* Where profiles come and go, new keys are not to wait for a flush to free their slots. */
static void
reap_matrix(Oid relid)
{
	AimStore *store;

	aim_job_begin();
	store = loaded_store(aim_job_try_matrix(relid, AccessShareLock));
	if (store != NULL && aim_resident_lock(relid, AIM_LOCK_FLUSH, false, false))
		aim_flush_reap(store);
	aim_job_commit();
}

static void
expire_matrix(Oid relid)
{
	uint32 next_slot = 0;
	bool more = true;

	while (more)
	{
		AimMatrix *matrix;

		aim_job_begin();
		matrix = aim_job_try_matrix(relid, RowExclusiveLock);
		more = matrix != NULL && aim_expire_idle(matrix, &next_slot, aim_flush_batch_size);
		aim_job_commit();
	}
}

static void
collect_garbage(Oid unused)
{
	aim_job_begin();
	aim_resident_collect_garbage();
	aim_area_free_dropped();
	aim_job_commit();
}

/* Flushing writes a row for each dirty profile, so let the log first grow to about as much. */
static bool
log_has_outgrown_state(const AimResidentStatus *status)
{
	int64 profile_bytes = (status->memory_bytes - status->cache_bytes) / Max(status->profiles, 1);

	return status->log_bytes > Max(status->dirty_profiles * profile_bytes / 2, AIM_SMALL_LOG_BYTES);
}

static void
flush_if_due(const AimResidentStatus *status)
{
	TimestampTz now = GetCurrentTimestamp();
	bool known;
	Backlog *backlog = hash_search(backlogs, &status->relid, HASH_ENTER, &known);

	if (!known || (status->dirty_profiles + status->log_bytes + status->vacant_slots == 0 &&
				   !status->has_dropped))
		*backlog = (Backlog){status->relid, now};
	else if (TimestampDifferenceExceeds(backlog->waiting_since, now, aim_flush_interval_ms) ||
			 (!backlog->failed && log_has_outgrown_state(status)))
	{
		/* Only events make profiles idle, and events also make a flush due. */
		aim_job_attempt(expire_matrix, status->relid, "freeing idle profiles");
		backlog->failed = !aim_job_attempt(flush_matrix, status->relid, "flushing a matrix");
		backlog->waiting_since = GetCurrentTimestamp();
	}
}

static void
order_vacuums(Oid relid)
{
	const AimMatrix *matrix;
	uint32 worn = 0;

	aim_job_begin();
	matrix = aim_job_try_matrix(relid, AccessShareLock);
	if (matrix != NULL)
		worn = pg_atomic_exchange_u32(&aim_resident_open(matrix)->shared->worn_parts, 0);
	aim_job_commit();

	if ((worn & 1U << AIM_PART_LOG) != 0)
		aim_errand_queue(AIM_ERRAND_VACUUM_LOG, relid);
	if ((worn & 1U << AIM_PART_STATE) != 0)
		aim_errand_queue(AIM_ERRAND_VACUUM_STATE, relid);
}

/* A statement that ran out of memory may have left all there is to one matrix, unused. */
static bool
should_shrink(const AimResidentStatus *status)
{
	TimestampTz refused_at = aim_area_last_refusal();

	return refused_at != 0 &&
		   !TimestampDifferenceExceeds(refused_at, GetCurrentTimestamp(), AIM_SHORTAGE_MS) &&
		   status->free_bytes > Max(status->memory_bytes / 4, AIM_SMALL_FREE_BYTES);
}

static void
leave_seat(int code, Datum arg)
{
	aim_errand_cancel();
	aim_checker_cancel();
	if (aim_launch_is_seated())
		aim_caretaker_stand_in(aim_checker_is_needed());
	aim_launch_leave_seat();
}

/* False if there is no longer anything to look after. */
static bool
take_turn(void)
{
	static TimestampTz collected_at;
	bool has_errands;
	List *statuses;
	ListCell *cell;

	if (pg_atomic_read_u32(&aim_area_root()->garbage) != 0 ||
		TimestampDifferenceExceeds(collected_at, GetCurrentTimestamp(), AIM_GARBAGE_INTERVAL_MS))
	{
		aim_job_attempt(collect_garbage, InvalidOid, "freeing memory");
		collected_at = GetCurrentTimestamp();
	}

	aim_job_attempt(tend_caches, InvalidOid, "refreshing column caches and indexes");

	statuses = aim_resident_statuses();
	foreach (cell, statuses)
	{
		const AimResidentStatus *status = lfirst(cell);

		if (status->worn_parts != 0)
			aim_job_attempt(order_vacuums, status->relid, "ordering a vacuum");
		if (status->vacant_slots > Max(status->profiles / 8, AIM_FEW_VACANT_SLOTS))
			aim_job_attempt(reap_matrix, status->relid, "freeing slots");
		if (should_shrink(status))
			aim_errand_queue(AIM_ERRAND_SHRINK, status->relid);
	}
	has_errands = aim_errand_dispatch();
	aim_checker_tend(statuses);
	foreach (cell, statuses)
		flush_if_due(lfirst(cell));
	if (statuses != NIL || has_errands)
		return true;

	/* Whoever opened a matrix just now saw the seat taken, and started no one. */
	aim_launch_leave_seat();
	return aim_resident_statuses() != NIL && aim_launch_take_seat();
}

/* False if this database needs no worker, or has one. */
static bool
start_up(void)
{
	List *matrices = NIL;
	bool seated = false;
	ListCell *cell;

	aim_job_begin();
	if (aim_extension_is_installed())
		matrices = aim_parts_all_matrices();
	if (matrices != NIL || aim_area_exists())
	{
		aim_area_root();
		before_shmem_exit(leave_seat, (Datum) 0);
		seated = aim_launch_take_seat();
	}

	/* pg_upgrade brings the campaigns, but not what keeps their owners from being dropped. */
	if (seated && matrices != NIL &&
		ConditionalLockRelationOid(aim_extension()->campaign_table, AccessShareLock))
		aim_owners_hold_all();

	foreach (cell, matrices)
	{
		AimResidentStatus status;

		if (!aim_resident_status(lfirst_oid(cell), &status) || !status.loaded)
			aim_errand_queue(AIM_ERRAND_LOAD, lfirst_oid(cell));
	}
	aim_job_commit();
	return seated;
}

void
aim_worker_main(Datum database)
{
	HASHCTL control = {.keysize = sizeof(Oid), .entrysize = sizeof(Backlog)};

	aim_job_connect(DatumGetObjectId(database));
	backlogs = hash_create("aim backlogs", 16, &control, HASH_ELEM | HASH_BLOBS);
	if (!start_up())
		return;
	while (take_turn())
		aim_job_rest(aim_flush_interval_ms, aim_wait_event("AimWorkerMain"));
}
