/*
 * worker.c
 *		The background worker of one database.
 *
 *		start --> load every matrix --> wait <--> collect garbage, tend caches, expire and flush
 *										 |
 *										 +--> exit, if no matrix is left or someone wants the
 *											  database to themselves
 *
 * It is never restarted by the postmaster; the next use of a matrix starts another.  It runs as a
 * superuser, and enters the owner's sandbox for anything of a matrix's.  An error is reported, and
 * that matrix is left alone for aim.flush_interval.
 */
#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_database.h"
#include "miscadmin.h"
#include "pgstat.h"
#include "postmaster/interrupt.h"
#include "storage/ipc.h"
#include "storage/lmgr.h"
#include "tcop/tcopprot.h"
#include "utils/guc.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "catalog/cache.h"
#include "catalog/extension.h"
#include "ingest/expire.h"
#include "persist/flush.h"
#include "persist/load.h"
#include "settings.h"
#include "shmem/area.h"
#include "shmem/launch.h"
#include "shmem/pause.h"
#include "store/eviction.h"
#include "store/stripe.h"
#include "worker/worker.h"

/* DROP DATABASE gives other sessions five seconds to go away. */
#define AIM_WORKER_TICK_MS 200

/* Nothing announces that a database, or the extension, has been dropped. */
#define AIM_SWEEP_INTERVAL_MS 5000

/* Below this a log is too small to be worth an early flush. */
#define AIM_SMALL_LOG_BYTES ((int64) 16 * 1024 * 1024)

/* A column cache costs a little with each event, so one that nobody reads is given up. */
#define AIM_CACHE_IDLE_MS (10 * 60 * 1000)

typedef struct Schedule
{
	Oid relid;
	TimestampTz waiting_since; /* when it last had nothing to flush, or was last tried */
	bool failed;
} Schedule;

static MemoryContext turn_context; /* reset at each tick */
static HTAB *schedules;

/* Exit if someone waits for, or holds, a lock on the database that our presence would defeat. */
static void
yield_database(void)
{
	LOCKTAG tag;

	SET_LOCKTAG_OBJECT(tag, InvalidOid, DatabaseRelationId, MyDatabaseId, 0);
	if (LockAcquire(&tag, RowExclusiveLock, true, true) == LOCKACQUIRE_NOT_AVAIL)
		proc_exit(0);
	LockRelease(&tag, RowExclusiveLock, true);
}

static void
begin_transaction(void)
{
	yield_database();
	SetCurrentStatementStartTimestamp();
	StartTransactionCommand();
	PushActiveSnapshot(GetTransactionSnapshot());
}

static void
commit_transaction(void)
{
	PopActiveSnapshot();
	CommitTransactionCommand();
	MemoryContextSwitchTo(turn_context);
}

/* NULL if it is gone, or if waiting for it could hold up those who wait for us. */
static AimMatrix *
try_matrix(Oid relid, LOCKMODE lockmode)
{
	if (!ConditionalLockRelationOid(relid, lockmode) || !aim_extension_is_installed())
		return NULL;
	return aim_matrix_try_open(relid, NoLock);
}

static void
load_matrix(Oid relid)
{
	const AimMatrix *matrix;

	begin_transaction();
	matrix = try_matrix(relid, AccessShareLock);
	if (matrix != NULL)
		aim_load_store(aim_resident_open(matrix), matrix);
	commit_transaction();
}

static void
tend_cache(Oid relid)
{
	const AimMatrix *matrix = try_matrix(relid, AccessShareLock);
	AimStore *store = matrix != NULL ? aim_resident_store(aim_resident_open(matrix), matrix) : NULL;

	if (store == NULL)
		return;
	if (TimestampDifferenceExceeds((TimestampTz) pg_atomic_read_u64(&store->shared->last_scan_at),
								   GetCurrentTimestamp(), AIM_CACHE_IDLE_MS))
		aim_stripes_evict(store);
	else
		aim_stripes_refresh(matrix, store);
}

/* Once a tick, also during a long flush, so that a scan finds little to refresh. */
static void
tend_caches(Oid unused)
{
	static TimestampTz tended_at;
	List *statuses;
	ListCell *cell;

	if (!TimestampDifferenceExceeds(tended_at, GetCurrentTimestamp(), AIM_WORKER_TICK_MS / 2))
		return;

	statuses = aim_resident_statuses();
	foreach (cell, statuses)
	{
		if (((AimResidentStatus *) lfirst(cell))->cache_bytes == 0)
			continue;
		begin_transaction();
		aim_eviction_make_room();
		tend_cache(((AimResidentStatus *) lfirst(cell))->relid);
		commit_transaction();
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

	begin_transaction();
	matrix = try_matrix(relid, AccessShareLock);
	if (matrix != NULL)
	{
		MemoryContext transaction = MemoryContextSwitchTo(turn_context);

		round = aim_flush_begin(matrix);
		MemoryContextSwitchTo(transaction);
	}
	while (matrix != NULL && aim_flush_step(&round, matrix))
	{
		commit_transaction();
		aim_pause_at("flush between steps");
		tend_caches(InvalidOid);
		begin_transaction();
		matrix = try_matrix(relid, AccessShareLock);
	}
	commit_transaction();

	aim_resident_unlock(relid, AIM_LOCK_FLUSH, true);
}

static void
expire_matrix(Oid relid)
{
	uint32 next_slot = 0;
	bool more = true;

	while (more)
	{
		AimMatrix *matrix;

		begin_transaction();
		matrix = try_matrix(relid, RowExclusiveLock);
		more = matrix != NULL && aim_expire_idle(matrix, &next_slot, aim_flush_batch_size);
		commit_transaction();
	}
}

static void
sweep(Oid unused)
{
	begin_transaction();
	aim_resident_collect_garbage();
	aim_area_sweep_databases();
	commit_transaction();
}

/* Run a job, and say whether it got through. */
static bool
attempt(void (*job)(Oid relid), Oid relid, const char *activity)
{
	volatile bool succeeded = true;

	pgstat_report_activity(STATE_RUNNING, activity);
	PG_TRY();
	{
		job(relid);
	}
	PG_CATCH();
	{
		HOLD_INTERRUPTS();
		EmitErrorReport();
		AbortOutOfAnyTransaction();
		MemoryContextSwitchTo(turn_context);
		FlushErrorState();
		RESUME_INTERRUPTS();
		succeeded = false;
	}
	PG_END_TRY();
	pgstat_report_activity(STATE_IDLE, NULL);
	return succeeded;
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
	Schedule *schedule = hash_search(schedules, &status->relid, HASH_ENTER, &known);

	if (!known || (status->dirty_profiles + status->log_bytes + status->vacant_slots == 0 &&
				   !status->has_dropped))
		*schedule = (Schedule){status->relid, now};
	else if (TimestampDifferenceExceeds(schedule->waiting_since, now, aim_flush_interval_ms) ||
			 (!schedule->failed && log_has_outgrown_state(status)))
	{
		/* Only events make profiles idle, and events also make a flush due. */
		attempt(expire_matrix, status->relid, "freeing idle profiles");
		schedule->failed = !attempt(flush_matrix, status->relid, "flushing a matrix");
		schedule->waiting_since = GetCurrentTimestamp();
	}
}

static void
leave_seat(int code, Datum arg)
{
	aim_launch_leave_seat();
}

/* False if there is no longer anything to look after. */
static bool
take_turn(void)
{
	static TimestampTz swept_at;
	List *statuses;
	ListCell *cell;

	if (pg_atomic_read_u32(&aim_area_root()->garbage) != 0 ||
		TimestampDifferenceExceeds(swept_at, GetCurrentTimestamp(), AIM_SWEEP_INTERVAL_MS))
	{
		attempt(sweep, InvalidOid, "freeing memory");
		swept_at = GetCurrentTimestamp();
	}

	attempt(tend_caches, InvalidOid, "refreshing column caches");

	statuses = aim_resident_statuses();
	foreach (cell, statuses)
		flush_if_due(lfirst(cell));
	if (statuses != NIL)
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

	begin_transaction();
	MemoryContextSwitchTo(turn_context);
	if (aim_extension_is_installed())
		matrices = aim_parts_all_matrices();
	if (matrices != NIL || aim_area_exists())
	{
		aim_area_root();
		before_shmem_exit(leave_seat, (Datum) 0);
		seated = aim_launch_take_seat();
	}
	commit_transaction();

	foreach (cell, matrices)
		if (seated)
			attempt(load_matrix, lfirst_oid(cell), "loading a matrix");
	return seated;
}

void
aim_worker_main(Datum database)
{
	HASHCTL control = {.keysize = sizeof(Oid), .entrysize = sizeof(Schedule)};

	pqsignal(SIGHUP, SignalHandlerForConfigReload);
	pqsignal(SIGTERM, die);
	BackgroundWorkerUnblockSignals();
	BackgroundWorkerInitializeConnectionByOid(DatumGetObjectId(database), InvalidOid, 0);

	/* The database's owner can set these.  A flush that is lost is made again, so none waits. */
	SetConfigOption("search_path", "pg_catalog, pg_temp", PGC_SUSET, PGC_S_OVERRIDE);
	SetConfigOption("default_transaction_isolation", "read committed", PGC_SUSET, PGC_S_OVERRIDE);
	SetConfigOption("default_transaction_read_only", "off", PGC_SUSET, PGC_S_OVERRIDE);
	SetConfigOption("synchronous_commit", "off", PGC_SUSET, PGC_S_OVERRIDE);

	turn_context = AllocSetContextCreate(TopMemoryContext, "aim worker", ALLOCSET_DEFAULT_SIZES);
	schedules = hash_create("aim schedules", 16, &control, HASH_ELEM | HASH_BLOBS);
	if (!start_up())
		return;

	while (take_turn())
	{
		MemoryContextReset(turn_context);
		pgstat_report_stat(false);
		(void) WaitLatch(MyLatch, WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH,
						 Min(aim_flush_interval_ms, AIM_WORKER_TICK_MS), PG_WAIT_EXTENSION);
		ResetLatch(MyLatch);
		CHECK_FOR_INTERRUPTS();
		if (ConfigReloadPending)
		{
			ConfigReloadPending = false;
			ProcessConfigFile(PGC_SIGHUP);
		}
		yield_database();
	}
}
