/*
 * queue_worker.c
 *		The processes that apply the events of a database's asynchronous matrices.
 *
 * One queue worker serves all matrices, a batch of each in turn, and sleeps until a commit wakes
 * it.  If it is held up, as by a slow action, the database's worker starts an extra one, which
 * stays until the first has been free for a while.  Only if there is no slot, or the queue workers
 * already have half of them, does the database's worker apply events itself, under a deadline.
 *
 * For a distributed matrix, its turn is an exchange with each node; see forwarding.c.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "storage/ipc.h"
#include "storage/latch.h"
#include "storage/lmgr.h"
#include "storage/proc.h"

#include "campaign/firing/fired.h"
#include "compat.h"
#include "distributed/remote/confirmation.h"
#include "matrix/matrix.h"
#include "matrix/restoring.h"
#include "pipeline/dequeue.h"
#include "shmem/monotonic.h"
#include "store/handle.h"
#include "store/status.h"
#include "worker/forwarding.h"
#include "worker/job.h"
#include "worker/queue_worker.h"

/* How soon a matrix that someone else has locked is tried again. */
#define AIM_LOCKED_RETRY_MS 20

/* After an error a matrix is left alone for this long, and twice as long after each further one. */
#define AIM_FIRST_BACK_OFF_MS 5
#define AIM_MAX_BACK_OFF_MS 2000

/* The longest that a batch waits for a lock. */
#define AIM_QUEUE_LOCK_WAIT_MS 250

/*
 * While commits keep coming, the worker rests after each pass for this many times as long as the
 * pass took, but at most for AIM_MAX_REST_MS.
 */
#define AIM_REST_FACTOR 9
#define AIM_MAX_REST_MS 10

/*
 * A worker that has not finished a pass for this long counts as held up.  An idle worker finishes
 * one in each tick.
 */
#define AIM_HELD_UP_MS (AIM_TICK_MS * 3 / 2)

/* For how long an extra worker stays after the first was last held up. */
#define AIM_EXTRA_STAY_MS 5000

/* A matrix whose last batch has failed. */
typedef struct Failure
{
	Oid relid;
	int64 failed_us;
	int back_off_ms;
} Failure;

/* The Failures of this process, in TopMemoryContext. */
static List *failures;

/* The milliseconds until the next pass is wanted, as far as the current pass has found. */
static long next_pass_ms;

/* In the database's worker: the handles of the first queue worker, and of the extra ones. */
static BackgroundWorkerHandle *first_process;
static List *extra_processes;
static int64 started_us = AIM_LONG_AGO;

/*
 * Lock a matrix, its source and its queue, and open the matrix.  Returns NULL if it has no queue,
 * or if that would have to wait.  A share also waits for its coordinator to confirm its definition.
 */
static AimMatrix *
try_open(Oid relid)
{
	AimMatrix *matrix = aim_job_try_matrix(relid, RowExclusiveLock);

	if (matrix != NULL && !aim_matrix_is_async(matrix))
	{
		aim_queue_cursor_note_gone(aim_handle_open(matrix)->cursors);
		return NULL;
	}
	if (matrix != NULL && ConditionalLockRelationOid(matrix->definition->source, AccessShareLock) &&
		(aim_matrix_is_distributed(matrix) ||
		 aim_handle_lock(relid, AIM_LOCK_QUEUE, false, false)) &&
		(!aim_matrix_has_outbox(matrix) || aim_confirmation_is_current(matrix)))
	{
		/* The campaigns, and what they need, may be yet to come. */
		return aim_restoring_is_under_way(relid) ? NULL : matrix;
	}
	next_pass_ms = Min(next_pass_ms, AIM_LOCKED_RETRY_MS);
	return NULL;
}

/*
 * Job: apply a batch of a matrix's events.  It gives up a wait for a lock before the server would
 * look for a deadlock, so that no user's transaction fails for one.  Its commit waits for the disk
 * only if there are firings, on which others may act.  Anything else is simply done again after a
 * crash.
 */
static void
apply_batch(Oid relid)
{
	AimMatrix *matrix;

	aim_job_begin_durable();
	aim_job_limit_lock_waits(Min(DeadlockTimeout / 4 + 1, AIM_QUEUE_LOCK_WAIT_MS));
	matrix = try_open(relid);
	if (matrix != NULL && aim_dequeue_batch(matrix))
		next_pass_ms = 0;
	if (!aim_fired_any())
		aim_job_waive_durability();
	aim_job_commit();
}

/* Job: find the nodes of a distributed matrix. */
static void
list_nodes(Oid relid)
{
	const AimMatrix *matrix;

	aim_job_begin();
	matrix = try_open(relid);
	if (matrix != NULL)
		aim_forwarding_list(matrix);
	aim_job_commit();
}

static Failure *
find_failure(Oid relid)
{
	ListCell *cell;

	foreach (cell, failures)
		if (((Failure *) lfirst(cell))->relid == relid)
			return lfirst(cell);
	return NULL;
}

/* Note that a matrix's batch has failed.  "failure" is its earlier one, or NULL. */
static Failure *
note_failure(Failure *failure, Oid relid)
{
	if (failure == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);

		failure = palloc0(sizeof(Failure));
		failures = lappend(failures, failure);
		MemoryContextSwitchTo(caller);
	}
	*failure =
		(Failure){relid, aim_monotonic_us(),
				  Min(Max(failure->back_off_ms * 2, AIM_FIRST_BACK_OFF_MS),
					  aim_job_gave_up_waiting() ? AIM_LOCKED_RETRY_MS : AIM_MAX_BACK_OFF_MS)};
	return failure;
}

/* Apply a batch of a matrix's events if any may be due, and lower next_pass_ms as it needs. */
static void
serve_matrix(const AimMatrixStatus *status)
{
	Failure *failure = find_failure(status->relid);
	TimestampTz now = GetCurrentTimestamp();

	if (status->queue.search_at > now && !status->is_distributed)
	{
		if (status->queue.search_at < TimestampTzPlusMilliseconds(now, next_pass_ms))
			next_pass_ms = TimestampDifferenceMilliseconds(now, status->queue.search_at);
		return;
	}

	if (failure == NULL || aim_monotonic_has_passed(failure->failed_us, failure->back_off_ms))
	{
		if (!aim_job_attempt(status->is_distributed ? list_nodes : apply_batch, status->relid,
							 "applying queued events"))
			failure = note_failure(failure, status->relid);
		else if (failure != NULL)
		{
			failures = list_delete_ptr(failures, failure);
			pfree(failure);
			failure = NULL;
		}
	}
	if (failure != NULL)
		next_pass_ms = Min(next_pass_ms, failure->back_off_ms);
	if (status->is_distributed)
	{
		long wanted_ms = aim_forwarding_run();

		next_pass_ms = Min(next_pass_ms, wanted_ms);
	}
}

/* List the statuses of those matrices that are asynchronous. */
static List *
list_async(const List *statuses)
{
	List *found = NIL;
	ListCell *cell;

	foreach (cell, statuses)
		if (((AimMatrixStatus *) lfirst(cell))->queue.is_async)
			found = lappend(found, lfirst(cell));
	return found;
}

/* Free what this process keeps for matrices that have been dropped, or are no longer asynchronous.
 */
static void
forget_others(const List *statuses)
{
	List *relids = NIL;
	ListCell *cell;

	foreach (cell, statuses)
		relids = lappend_oid(relids, ((AimMatrixStatus *) lfirst(cell))->relid);
	foreach (cell, failures)
	{
		Failure *failure = lfirst(cell);

		if (list_member_oid(relids, failure->relid))
			continue;
		failures = foreach_delete_current(failures, cell);
		pfree(failure);
	}
	aim_forwarding_keep_only(relids);
	list_free(relids);
}

/*
 * Serve each of some asynchronous matrices once, or as many as the deadline allows; the next pass
 * then goes on from there.  Returns the milliseconds until that is wanted, if no commit comes
 * first.
 */
static long
run_pass(const List *statuses)
{
	static int next;

	forget_others(statuses);
	next_pass_ms = AIM_TICK_MS;
	for (int i = 0; i < list_length(statuses); i++)
	{
		next = (next + 1) % list_length(statuses);
		serve_matrix(list_nth(statuses, next));
		if (aim_job_is_overdue())
			return 0;
	}
	return next_pass_ms;
}

/* Start a queue worker.  Returns false if there is no slot. */
static bool
start_process(bool is_extra)
{
	BackgroundWorkerHandle *process = aim_process_start_child(
		"aim queue worker", "aim_queue_worker_main", (AimLaunchArguments){.is_extra = is_extra});
	MemoryContext caller;

	if (process == NULL)
		return false;
	started_us = aim_monotonic_us();
	caller = MemoryContextSwitchTo(TopMemoryContext);
	if (is_extra)
		extra_processes = lappend(extra_processes, process);
	else
		first_process = process;
	MemoryContextSwitchTo(caller);
	return true;
}

/* Forget the queue workers that have exited, and return how many are left. */
static int
count_processes(void)
{
	ListCell *cell;

	aim_process_poll_child(&first_process);
	foreach (cell, extra_processes)
		if (aim_process_poll_child(&(BackgroundWorkerHandle *){lfirst(cell)}))
			extra_processes = foreach_delete_current(extra_processes, cell);
	return list_length(extra_processes) + (first_process != NULL ? 1 : 0);
}

/* Return true if some asynchronous matrices may have work for so many queue workers at once. */
static bool
can_keep_busy(const List *statuses, int nprocesses)
{
	ListCell *cell;

	foreach (cell, statuses)
		if (((AimMatrixStatus *) lfirst(cell))->is_distributed)
			return true;
	return nprocesses <= list_length(statuses);
}

/*
 * Start a queue worker if there is none, or if all are held up and there may be more to do.
 * If that cannot be done, apply events here.  The database's worker calls this once a tick, with
 * the result of aim_status_list().
 */
void
aim_queue_worker_ensure(const List *statuses)
{
	AimQueueWorkers *workers = &aim_area_root()->queue_workers;
	const List *matrices = list_async(statuses);
	int nprocesses = count_processes();
	bool is_extra = first_process != NULL;

	/* An exit wakes us, so without the pause a failing process would restart at once. */
	if (matrices == NIL || !aim_monotonic_has_passed(started_us, AIM_TICK_MS))
		return;
	if (is_extra && (!can_keep_busy(matrices, nprocesses + 1) ||
					 !aim_monotonic_has_passed((int64) pg_atomic_read_u64(&workers->any_passed_us),
											   AIM_HELD_UP_MS)))
		return;
	if ((!is_extra || nprocesses < max_worker_processes / 2) && start_process(is_extra))
		return;
	if (run_pass(matrices) == 0)
		SetLatch(MyLatch);
}

/* Terminate the queue workers.  The next aim_queue_worker_ensure() starts another. */
void
aim_queue_worker_cancel(void)
{
	ListCell *cell;

	if (first_process != NULL)
		TerminateBackgroundWorker(first_process);
	foreach (cell, extra_processes)
		TerminateBackgroundWorker(lfirst(cell));
}

/* Exit callback: leave the list of sleepers, which is in the area, while that is still mapped. */
static void
at_exit(int code, Datum arg)
{
	ConditionVariableCancelSleep();
	pg_atomic_fetch_sub_u32(&aim_area_root()->queue_workers.count, 1);
}

/* Job: attach to the area, and be counted there. */
static void
start_up(Oid unused)
{
	aim_job_begin();
	pg_atomic_fetch_add_u32(&aim_area_root()->queue_workers.count, 1);
	before_shmem_exit(at_exit, (Datum) 0);
	aim_job_commit();
}

/*
 * Sleep after a pass that began at "began_us" and "ncommits", for at most "timeout_ms".  If several
 * transactions have committed meanwhile, rest for a moment, so that the next batch is worth its
 * commit.
 */
static void
sleep_after_pass(int64 began_us, uint32 ncommits, long timeout_ms, uint32 wait_event)
{
	AimQueueWorkers *workers = &aim_area_root()->queue_workers;
	uint32 nmissed = pg_atomic_read_u32(&workers->ncommits) - ncommits;

	if (nmissed > 1)
	{
		long rest_ms = (aim_monotonic_us() - began_us) * AIM_REST_FACTOR / 1000;

		aim_job_sleep(Min(timeout_ms, Min(rest_ms, AIM_MAX_REST_MS)), wait_event);
		return;
	}
	ConditionVariablePrepareToSleep(&workers->idle);
	aim_job_sleep(pg_atomic_read_u32(&workers->ncommits) != ncommits ? 0 : timeout_ms, wait_event);
	ConditionVariableCancelSleep();
}

/*
 * Run a queue worker, until the database has no asynchronous matrix, or an extra one is not needed.
 */
void
aim_queue_worker_main(Datum arg)
{
	bool is_extra = aim_job_connect().is_extra;
	uint32 wait_event = aim_wait_event("AimQueueWorkerMain");
	int64 needed_us = aim_monotonic_us();
	AimQueueWorkers *workers;
	const List *matrices;

	if (!aim_job_attempt(start_up, InvalidOid, "starting"))
		return;
	workers = &aim_area_root()->queue_workers;
	do
	{
		uint32 ncommits = pg_atomic_read_u32(&workers->ncommits);
		int64 began_us = aim_monotonic_us();
		long timeout_ms;

		matrices = list_async(aim_status_list());
		timeout_ms = run_pass(matrices);

		pg_atomic_write_u64(&workers->any_passed_us, aim_monotonic_us());
		if (!is_extra)
			pg_atomic_write_u64(&workers->first_passed_us, aim_monotonic_us());
		if (!is_extra || aim_monotonic_has_passed(
							 (int64) pg_atomic_read_u64(&workers->first_passed_us), AIM_HELD_UP_MS))
			needed_us = aim_monotonic_us();
		sleep_after_pass(began_us, ncommits, timeout_ms, wait_event);
	} while (matrices != NIL && !aim_monotonic_has_passed(needed_us, AIM_EXTRA_STAY_MS));
}
