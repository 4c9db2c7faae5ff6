/*
 * worker.c
 *		The background worker of one database.
 *
 *		start --> wait <--> collect garbage, refresh caches, flush, start other processes
 *				   |
 *				   +--> exit, if no matrix is left or someone wants the database to themselves
 *
 * The postmaster never restarts it: the launcher starts another, or a session does.  After an
 * error in a flush, that matrix is left alone for aim.flush_interval.
 *
 * All matrices depend on this one process, so it leaves to maintenance tasks whatever can run a
 * user's code.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/transam.h"
#include "miscadmin.h"
#include "storage/ipc.h"
#include "storage/lmgr.h"
#include "storage/proc.h"
#include "storage/procarray.h"

#include "campaign/table/owners.h"
#include "compat.h"
#include "extension/extension.h"
#include "persist/codec.h"
#include "persist/warm_up.h"
#include "pipeline/expire.h"
#include "settings.h"
#include "shmem/fault.h"
#include "shmem/memory.h"
#include "shmem/monotonic.h"
#include "store/status.h"
#include "worker/caches.h"
#include "worker/job.h"
#include "worker/launcher.h"
#include "worker/maintenance.h"
#include "worker/queue_worker.h"
#include "worker/tasks.h"
#include "worker/timer_worker.h"
#include "worker/worker.h"

/* Nothing announces that a database, or the extension, has been dropped. */
#define AIM_GARBAGE_INTERVAL_MS 5000

/* Below this a log is too small to be worth an early flush. */
#define AIM_SMALL_LOG_BYTES ((int64) 16 * 1024 * 1024)

/* Fewer slots of removed profiles than this are left for the next flush to free. */
#define AIM_FEW_VACANT_SLOTS 1000

/* Removed profiles keep their slots until a flush.  Fewer than this are not worth an early one. */
#define AIM_FEW_REMOVED_PROFILES 50000

/*
 * For how long memory counts as short after a writer has said so.  If its statement has failed, it
 * lets go of its matrix only when it is rolled back.
 */
#define AIM_SHORTAGE_MS 10000

/* Replaced versions that take less than this are left for the next writer to free. */
#define AIM_SMALL_RETAINED_BYTES ((int64) 1024 * 1024)

/* A matrix whose profiles take less than this is not worth shrinking. */
#define AIM_SMALL_POOL_BYTES ((uint64) 256 * 1024)

/* A flush is not held back once the log is this big, and so many times the dirty profiles' size. */
#define AIM_BIG_LOG_BYTES ((int64) 256 * 1024 * 1024)
#define AIM_BIG_LOG_FACTOR 8

/* For how long the first flush after a restart waits for the warm-up. */
#define AIM_WARM_UP_WAIT_MS 60000

/* This many flushes run on time under an old snapshot, before should_hold_back() delays any. */
#define AIM_FLUSHES_UNDER_SNAPSHOT 2

#define AIM_START_TRIES 3

static bool is_registered; /* as this database's one worker; see shmem/launch.c */
static bool is_starting = true;
static TransactionId horizon; /* the result of find_horizon() */

/*
 * What the worker notes about a matrix's changes that wait for a flush.  It is kept in the matrix's
 * special space, and so outlasts the worker.
 */
typedef struct Unflushed
{
	int64 since_us; /* when they began, or a flush was last tried, by the monotonic clock */
	bool exists;
	bool was_tried;
	uint64 last_flush_at; /* the matrix's before that try, so that success changes it */

	/* The first flush whose replaced rows may still be needed, and the flushes since. */
	TransactionId pinned_xid; /* the next id when it began */
	int32 npinned;
	int64 pinned_us;
	int64 flushed_us; /* when the last of them began */
} Unflushed;

StaticAssertDecl(sizeof(Unflushed) <= sizeof(AimSpecialSpace), "Unflushed must fit");

/* Return a status's copy of its notes.  aim_status_write_special() keeps changes to it. */
static Unflushed *
unflushed_of(AimMatrixStatus *status)
{
	return (Unflushed *) &status->special;
}

static void
collect_garbage(Oid unused)
{
	aim_job_begin();
	aim_handle_collect_garbage();
	aim_area_free_dropped();
	aim_job_commit();
}

static void
end_children(void)
{
	aim_maintenance_cancel();
	aim_timer_worker_cancel();
	aim_queue_worker_cancel();
}

/*
 * Let the database's new owner, if it has one, end our processes.  The children may be busy for
 * long, so they are replaced by ones that the new owner can end.
 */
static void
follow_owner(Oid unused)
{
	aim_job_begin();
	if (aim_process_follow_owner())
		end_children();
	aim_job_commit();
}

/*
 * Flush a matrix, or queue a maintenance task for that if it would call the I/O functions of the
 * matrix's types.  Expiry is always a maintenance task, as it may have to compile the campaigns.
 * It is queued here because only events make profiles idle, and events also make a flush due.
 */
static void
flush_matrix(Oid relid)
{
	const AimMatrix *matrix;
	bool flushes_here = false;

	aim_job_begin();
	matrix = aim_job_try_matrix(relid, AccessShareLock);
	if (matrix != NULL)
	{
		flushes_here = !aim_codec_needs_sandbox(matrix);
		if (aim_expire_is_wanted(matrix))
		{
			/* Only a whole pass clears this, so one that is cut short is queued again. */
			aim_handle_set(aim_handle_open(matrix), AIM_VARIABLE_WANTS_EXPIRY, 1);
			aim_maintenance_queue(AIM_MAINTENANCE_EXPIRE, relid);
		}
		if (!flushes_here)
			aim_maintenance_queue(AIM_MAINTENANCE_FLUSH, relid);
	}
	aim_job_commit();
	if (flushes_here)
		aim_tasks_flush(relid, aim_caches_refresh_during_flush);
}

/* Estimate how much memory the dirty profiles take. */
static int64
dirty_bytes(const AimMatrixStatus *status)
{
	return status->pool_bytes / Max(status->cached_profiles, 1) * status->dirty_profiles;
}

/*
 * Return true if the log is big enough to be worth an early flush.  A flush writes a row for each
 * dirty profile, so the log may first grow to half the memory of those profiles.
 */
static bool
log_has_outgrown_state(const AimMatrixStatus *status)
{
	return status->log_bytes > Max(dirty_bytes(status) / 2, AIM_SMALL_LOG_BYTES);
}

/* A job: find the oldest transaction whose old rows a vacuum of the matrix's tables must keep. */
static void
find_horizon(Oid relid)
{
	const AimMatrix *matrix;

	aim_job_begin();
	matrix = aim_job_try_matrix(relid, AccessShareLock);
	horizon = InvalidTransactionId;
	if (matrix != NULL &&
		ConditionalLockRelationOid(matrix->parts.relids[AIM_PART_STATE], AccessShareLock))
	{
		Relation table = table_open(matrix->parts.relids[AIM_PART_STATE], NoLock);

		horizon = GetOldestNonRemovableTransactionId(table);
		table_close(table, NoLock);
	}
	aim_job_commit();
}

/*
 * Return true if a flush that is due should wait, because an old snapshot has kept what the last
 * ones replaced from being vacuumed.  Each flush under that snapshot waits twice as long as the one
 * before, so the state table grows only with the logarithm of the snapshot's age.  The log cannot
 * be vacuumed meanwhile either, so trimming it would free nothing.  But a restart reads all of it,
 * so the wait ends once a flush would write little beside its size.
 */
static bool
should_hold_back(AimMatrixStatus *status)
{
	Unflushed *unflushed = unflushed_of(status);

	if (!aim_job_attempt(find_horizon, status->relid, "looking for old snapshots"))
		return false;
	if (!TransactionIdIsValid(horizon) || !TransactionIdIsValid(unflushed->pinned_xid) ||
		TransactionIdFollows(horizon, unflushed->pinned_xid))
	{
		unflushed->pinned_xid = ReadNextTransactionId();
		unflushed->pinned_us = unflushed->flushed_us = aim_monotonic_us();
		unflushed->npinned = 0;
		return false;
	}

	if (unflushed->npinned >= AIM_FLUSHES_UNDER_SNAPSHOT &&
		status->log_bytes < Max(AIM_BIG_LOG_BYTES, dirty_bytes(status) * AIM_BIG_LOG_FACTOR) &&
		aim_monotonic_us() - unflushed->flushed_us < unflushed->flushed_us - unflushed->pinned_us)
		return true;
	unflushed->flushed_us = aim_monotonic_us();
	unflushed->npinned++;
	return false;
}

/*
 * Return true if most slots are those of profiles that have been closed or deleted since the last
 * flush.
 */
static bool
is_mostly_removed(const AimMatrixStatus *status)
{
	return status->dirty_profiles - status->cached_profiles >
		   Max(status->cached_profiles, AIM_FEW_REMOVED_PROFILES);
}

/*
 * Return true if changes have waited for aim.flush_interval, the log or the removed profiles have
 * grown too big, or memory is full.  All but the first count only after a tick if the last attempt
 * has not completed a flush, or it would be repeated at once.
 */
static bool
flush_is_due(AimMatrixStatus *status)
{
	const Unflushed *unflushed = unflushed_of(status);
	bool is_unfinished = unflushed->was_tried &&
						 unflushed->last_flush_at == status->variables[AIM_VARIABLE_LAST_FLUSH_AT];

	if (status->wants_flush &&
		(!is_unfinished || aim_monotonic_has_passed(unflushed->since_us, AIM_TICK_MS)))
		return true;

	/* A backlog is stored much faster once its profiles are in memory. */
	if (status->has_backlog && aim_warm_up_is_due(status) &&
		!aim_monotonic_has_passed(unflushed->since_us, AIM_WARM_UP_WAIT_MS))
		return false;
	return (aim_monotonic_has_passed(unflushed->since_us, aim_flush_interval_ms) ||
			(!is_unfinished && (log_has_outgrown_state(status) || is_mostly_removed(status)))) &&
		   !should_hold_back(status);
}

/*
 * Note since when a matrix has had changes to flush, and flush it if that is due.  Changes that we
 * see for the first time are dated "previous_cycle_us", the earliest that they can have come.
 */
static void
flush_if_due(AimMatrixStatus *status, int64 previous_cycle_us)
{
	Unflushed *unflushed = unflushed_of(status);
	bool has_changes = status->wants_flush ||
					   status->dirty_profiles + status->log_bytes + status->vacant_slots > 0 ||
					   status->variables[AIM_VARIABLE_WANTS_EXPIRY];

	if (has_changes != unflushed->exists)
	{
		unflushed->since_us = previous_cycle_us;
		unflushed->exists = has_changes;
		unflushed->was_tried = false;
		aim_status_write_special(status);
	}
	if (!has_changes || !flush_is_due(status))
		return;

	if (!aim_job_attempt(flush_matrix, status->relid, "flushing a matrix") &&
		aim_job_gave_up_waiting())
		aim_maintenance_queue(AIM_MAINTENANCE_FLUSH, status->relid);
	unflushed->since_us = aim_monotonic_us();
	unflushed->was_tried = true;
	unflushed->last_flush_at = status->variables[AIM_VARIABLE_LAST_FLUSH_AT];
	aim_status_write_special(status);
}

/* Return the time until aim.flush_interval can next make a flush due. */
static long
time_to_next_flush_ms(const List *statuses)
{
	int64 now_us = aim_monotonic_us();
	int64 oldest_us = now_us;
	ListCell *cell;

	foreach (cell, statuses)
	{
		const Unflushed *unflushed = unflushed_of(lfirst(cell));

		if (unflushed->exists && unflushed->npinned < AIM_FLUSHES_UNDER_SNAPSHOT)
			oldest_us = Min(oldest_us, unflushed->since_us);
	}
	return aim_flush_interval_ms - (now_us - oldest_us) / 1000;
}

/* Queue a vacuum of those of the matrix's tables for which one has been asked. */
static void
queue_vacuums(Oid relid)
{
	const AimMatrix *matrix;
	uint32 parts = 0;

	aim_job_begin();
	matrix = aim_job_try_matrix(relid, AccessShareLock);
	if (matrix != NULL)
		parts = pg_atomic_exchange_u64(
			&aim_handle_open(matrix)->variables[AIM_VARIABLE_PARTS_TO_VACUUM], 0);
	aim_job_commit();

	if ((parts & 1U << AIM_PART_LOG) != 0)
		aim_maintenance_queue(AIM_MAINTENANCE_VACUUM_LOG, relid);
	if ((parts & 1U << AIM_PART_STATE) != 0)
		aim_maintenance_queue(AIM_MAINTENANCE_VACUUM_STATE, relid);
	if ((parts & 1U << AIM_PART_QUEUE) != 0)
		aim_maintenance_queue(AIM_MAINTENANCE_VACUUM_QUEUE, relid);
}

/* Return true if memory is short, and the matrix has more than its fair share of it. */
static bool
should_shrink(const AimMatrixStatus *status)
{
	return (!aim_memory_is_within_limit(0) ||
			(aim_memory_room_bytes() == 0 &&
			 !aim_monotonic_has_passed(aim_memory_last_shortage_us(), AIM_SHORTAGE_MS))) &&
		   (uint64) status->pool_bytes >
			   Max(aim_memory_fair_share_bytes() * 3 / 2, AIM_SMALL_POOL_BYTES);
}

/* Do or queue whatever is due for one matrix: vacuums, freeing or filling memory, a flush. */
static void
maintain_matrix(AimMatrixStatus *status, int64 previous_cycle_us)
{
	if (status->variables[AIM_VARIABLE_PARTS_TO_VACUUM] != 0)
		aim_job_attempt(queue_vacuums, status->relid, "queuing a vacuum");
	if (status->retained_bytes > AIM_SMALL_RETAINED_BYTES)
		aim_job_attempt(aim_tasks_trim_commits, status->relid, "freeing replaced versions");
	if (status->vacant_slots > Max(status->cached_profiles / 8, AIM_FEW_VACANT_SLOTS) ||
		(status->backlog_bytes > 0 && !status->has_backlog))
		aim_job_attempt(aim_tasks_free_slots, status->relid, "freeing slots");
	if (should_shrink(status))
		aim_maintenance_queue(AIM_MAINTENANCE_SHRINK, status->relid);
	else if (aim_warm_up_is_due(status))
		aim_maintenance_queue(AIM_MAINTENANCE_LOAD, status->relid);
	flush_if_due(status, previous_cycle_us);
}

/*
 * List the database's matrices, or none if the extension awaits its update.  Needs a transaction.
 */
static List *
list_matrices(void)
{
	return aim_extension_is_current() ? aim_parts_all_matrices() : NIL;
}

/*
 * Unregister, which ends the main loop, if the database has no matrices.  This is called when none
 * is in memory.  But one that is locked or damaged still needs us, for its timers.
 */
static void
leave_unless_needed(Oid unused)
{
	aim_job_begin();
	if (list_matrices() == NIL)
	{
		aim_launch_unregister_worker(AIM_WORKER_NONE);

		/* A session that has just opened a matrix saw us registered, and started no worker. */
		is_registered = false;
		is_registered = aim_status_list() != NIL && aim_launch_register_worker();
	}
	aim_job_commit();
}

/* Do one pass of the main loop. */
static void
run_cycle(void)
{
	static int64 collected_us = AIM_LONG_AGO;
	static int64 cycle_us = AIM_LONG_AGO;
	int64 previous_cycle_us = cycle_us != AIM_LONG_AGO ? cycle_us : aim_monotonic_us();
	bool has_tasks;
	List *statuses;
	ListCell *cell;

	if (aim_process_owner_may_have_changed())
		aim_job_attempt(follow_owner, InvalidOid, "looking up the database's owner");
	if (pg_atomic_read_u32(&aim_area_root()->garbage) != 0 ||
		aim_monotonic_has_passed(collected_us, AIM_GARBAGE_INTERVAL_MS))
	{
		aim_job_attempt(collect_garbage, InvalidOid, "freeing memory");
		collected_us = aim_monotonic_us();
	}
	aim_caches_refresh();

	cycle_us = aim_monotonic_us();
	statuses = aim_status_list();
	foreach (cell, statuses)
		maintain_matrix(lfirst(cell), previous_cycle_us);

	/* What gets no worker slot runs in this process, until a flush is due. */
	aim_job_set_limit(AIM_JOB_DEADLINE, time_to_next_flush_ms(statuses));
	aim_timer_worker_ensure(statuses);
	has_tasks = aim_maintenance_dispatch();
	aim_queue_worker_ensure(statuses);
	aim_job_set_limit(AIM_JOB_BRIEF_WAITS, 0);

	if (statuses == NIL && !has_tasks)
		aim_job_attempt(leave_unless_needed, InvalidOid, "looking for matrices");
}

/*
 * Register as the database's worker and queue a load of each matrix that is not in memory.  Does
 * neither if the database needs no worker, or has one.
 */
static void
start_up(Oid unused)
{
	List *matrices;
	ListCell *cell;

	aim_job_begin();
	matrices = list_matrices();
	if (!is_registered && !aim_area_is_outdated() && (matrices != NIL || aim_area_exists()))
		is_registered = aim_launch_register_worker();
	if (!is_registered)
		matrices = NIL;
	aim_fault_at_step("worker registered");

	/* pg_upgrade brings the campaigns, but not what keeps their owners from being dropped. */
	if (matrices != NIL &&
		ConditionalLockRelationOid(aim_extension()->campaign_table, AccessShareLock))
		aim_owners_hold_missing();

	foreach (cell, matrices)
	{
		AimMatrixStatus status;

		if (!aim_status_read(lfirst_oid(cell), &status) || !status.loaded)
			aim_maintenance_queue(AIM_MAINTENANCE_LOAD, lfirst_oid(cell));
	}
	aim_job_commit();
}

/* Exit callback: end the children, and arrange for another worker if one is needed. */
static void
at_exit(int code, Datum arg)
{
	aim_process_release_all();
	end_children();
	if (is_registered)
	{
		aim_launch_unregister_worker(AIM_WORKER_EXITED);
		aim_launcher_request();
	}
	else if (is_starting && code != 0)
	{
		/* The launcher knows only of databases whose worker has registered. */
		(void) aim_launch_worker(MyDatabaseId, MyProc->roleId);
	}
}

/* Run a database's worker process, for as long as the database needs it. */
void
aim_worker_main(Datum arg)
{
	uint32 wait_event;

	aim_job_connect();
	before_shmem_exit(at_exit, (Datum) 0);
	wait_event = aim_wait_event("AimWorkerMain");
	aim_job_set_limit(AIM_JOB_BRIEF_WAITS, 0);

	for (int tries = 0; tries < AIM_START_TRIES; tries++)
	{
		if (aim_job_attempt(start_up, InvalidOid, "starting"))
			break;
		aim_job_sleep(AIM_TICK_MS, wait_event);
	}
	is_starting = false;

	while (is_registered)
	{
		run_cycle();
		if (is_registered)
			aim_job_sleep(aim_flush_interval_ms, wait_event);
	}
}
