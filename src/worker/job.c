/*
 * job.c
 *		Pieces of work in the background processes of a database, and their transactions.
 *
 * A job is a function that runs one or more transactions, and is called by aim_job_attempt().  An
 * error ends only the job that raised it.  A job runs as a superuser, and enters the owner's
 * sandbox to run any code of a matrix.  The worker puts limits on its jobs, as README explains.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "pgstat.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"
#include "utils/timeout.h"
#include "utils/timestamp.h"

#include "extension/extension.h"
#include "matrix/cache.h"
#include "shmem/fault.h"
#include "shmem/monotonic.h"
#include "worker/job.h"

#define AIM_BRIEF_WAIT_MS 50

/* How long aim_job_await_matrix() waits for the transactions that are using a matrix. */
#define AIM_USERS_WAIT_MS 500

/* A transaction gets this much time however near the deadline is, so that short work gets done. */
#define AIM_MIN_TIME_MS 250

/* No deadline is further off, so that the process notices in time that its database is wanted. */
#define AIM_MAX_TIME_MS 3000

/* How long a transaction that has been cancelled may go on before the process is terminated. */
#define AIM_CANCEL_GRACE_MS 1000

MemoryContext aim_job_context;

static AimJobLimit limit;
static int64 deadline_us;
static TimeoutId deadline_timeout;
static volatile sig_atomic_t was_cancelled; /* by that timeout, in this transaction */
static bool waits_briefly;					/* has this transaction a lock_timeout of ours? */
static bool gave_up_waiting;

/*
 * Cancel the transaction when its deadline passes, and terminate the process if the timeout fires
 * again: PL/pgSQL can catch a cancel, but not a termination.  Runs in a signal handler.
 */
static void
handle_deadline(void)
{
	if (was_cancelled)
		ProcDiePending = true;
	was_cancelled = QueryCancelPending = InterruptPending = true;
	SetLatch(MyLatch);
}

static void
arm_deadline(void)
{
	int64 left_ms = Max((deadline_us - aim_monotonic_us()) / 1000, AIM_MIN_TIME_MS);

	enable_timeout_every(deadline_timeout,
						 TimestampTzPlusMilliseconds(GetCurrentTimestamp(), left_ms),
						 AIM_CANCEL_GRACE_MS);
}

/* Stop the timeout, and drop a cancel that came too late, so that it hits no later transaction. */
static void
disarm_deadline(void)
{
	if (limit != AIM_JOB_DEADLINE)
		return;
	disable_timeout(deadline_timeout, false);
	if (was_cancelled)
		was_cancelled = QueryCancelPending = false;
}

/* Start up as a process that runs jobs in a database, and return its launch arguments. */
AimLaunchArguments
aim_job_connect(void)
{
	AimLaunchArguments arguments = aim_process_connect_to_database();

	deadline_timeout = RegisterTimeout(USER_TIMEOUT, handle_deadline);
	aim_job_context = AllocSetContextCreate(TopMemoryContext, "aim job", ALLOCSET_DEFAULT_SIZES);
	MemoryContextSwitchTo(aim_job_context);
	return arguments;
}

/*
 * Wait between jobs, for the latch or the timeout but a tick at most.  This resets aim_job_context,
 * and exits if a command wants the database to itself.
 */
void
aim_job_sleep(long timeout_ms, uint32 wait_event)
{
	MemoryContextReset(aim_job_context);
	pgstat_report_stat(false);
	aim_fault_at_step("rest");
	aim_process_wait(Min(timeout_ms, AIM_TICK_MS), wait_event);
	aim_process_yield_database();
}

/* Set the limit for the jobs that follow.  "deadline_in_ms" counts only for AIM_JOB_DEADLINE. */
void
aim_job_set_limit(AimJobLimit new_limit, long deadline_in_ms)
{
	limit = new_limit;
	deadline_us = aim_monotonic_us() + Min(deadline_in_ms, AIM_MAX_TIME_MS) * 1000;
}

/* Return true if the deadline has passed, so that what can wait should be left for later. */
bool
aim_job_is_overdue(void)
{
	return limit == AIM_JOB_DEADLINE && aim_monotonic_us() >= deadline_us;
}

/*
 * Clean up after an error: abort the transaction, release all locks, and forget the error.  Call
 * this from a PG_CATCH block that does not rethrow.
 */
void
aim_job_recover(void)
{
	HOLD_INTERRUPTS();
	disarm_deadline();
	aim_process_release_all();
	MemoryContextSwitchTo(aim_job_context);
	FlushErrorState();
	RESUME_INTERRUPTS();
}

/*
 * Log the error that is being handled.  Of the cancels by a deadline only the first is logged, and
 * a lock timeout that the job has set itself is only noted.
 */
static void
report_failure(const char *activity, bool is_quiet)
{
	static bool has_complained = false;

	if (was_cancelled && geterrcode() == ERRCODE_QUERY_CANCELED)
	{
		if (!has_complained)
			ereport(LOG, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
					errmsg("aim worker ran out of time while %s", activity),
					errdetail("There was no slot for another process to do that in."),
					errhint("Raise max_worker_processes."));
		has_complained = true;
	}
	else if (waits_briefly && geterrcode() == ERRCODE_LOCK_NOT_AVAILABLE)
		gave_up_waiting = true;
	else if (!is_quiet)
		EmitErrorReport();
}

/* Run a job and recover from any error, which is logged unless "is_quiet" is set. */
static bool
attempt(AimJob job, Oid relid, const char *activity, bool is_quiet)
{
	volatile bool succeeded = true;

	gave_up_waiting = false;
	pgstat_report_activity(STATE_RUNNING, activity);
	PG_TRY();
	{
		job(relid);
	}
	PG_CATCH();
	{
		HOLD_INTERRUPTS();
		report_failure(activity, is_quiet);
		aim_job_recover();
		RESUME_INTERRUPTS();
		succeeded = false;
	}
	PG_END_TRY();
	pgstat_report_activity(STATE_IDLE, NULL);
	return succeeded;
}

/*
 * Run a job, and return false if it raised an error, which is logged and not rethrown.  "activity"
 * is shown in pg_stat_activity.  Jobs do not nest, since a failure releases every lock.
 */
bool
aim_job_attempt(AimJob job, Oid relid, const char *activity)
{
	return attempt(job, relid, activity, false);
}

/*
 * Run a job as aim_job_attempt() does, but log no error.  This is for retrying a job that has just
 * failed.
 */
bool
aim_job_attempt_quietly(AimJob job, Oid relid, const char *activity)
{
	return attempt(job, relid, activity, true);
}

/* Return true if the last job failed because it had limited its wait for a lock. */
bool
aim_job_gave_up_waiting(void)
{
	return gave_up_waiting;
}

static void
set_for_transaction(const char *name, const char *value)
{
	set_config_option(name, value, PGC_SUSET, PGC_S_SESSION, GUC_ACTION_LOCAL, true, 0, false);
}

/* Have the job fail, without a report in the log, if its transaction waits longer for a lock. */
void
aim_job_limit_lock_waits(int64 timeout_ms)
{
	char value[MAXINT8LEN + 1];

	pg_lltoa(timeout_ms, value);
	set_for_transaction("lock_timeout", value);
	waits_briefly = true;
}

/* Have the transaction's commit wait for no disk or standby. */
void
aim_job_waive_durability(void)
{
	set_for_transaction("synchronous_commit", "off");
}

/*
 * Begin a job's transaction, with a snapshot and under the current limit.  Its commit follows
 * synchronous_commit, for results that others may act on.  Exits instead if a command wants the
 * database to itself.
 */
void
aim_job_begin_durable(void)
{
	aim_process_yield_database();
	SetCurrentStatementStartTimestamp();
	StartTransactionCommand();
	PushActiveSnapshot(GetTransactionSnapshot());
	waits_briefly = false;
	if (limit == AIM_JOB_BRIEF_WAITS)
		aim_job_limit_lock_waits(AIM_BRIEF_WAIT_MS);
	else if (limit == AIM_JOB_DEADLINE)
		arm_deadline();
	aim_fault_at_step("job begun");
}

/*
 * Begin a transaction like aim_job_begin_durable(), but one whose commit waits for no disk or
 * standby.  This is for work that is simply done again if a crash loses it.
 */
void
aim_job_begin(void)
{
	aim_job_begin_durable();
	aim_job_waive_durability();
}

/* Commit a job's transaction, and switch to aim_job_context. */
void
aim_job_commit(void)
{
	/* VACUUM pops the snapshot itself. */
	if (ActiveSnapshotSet())
		PopActiveSnapshot();
	CommitTransactionCommand();
	disarm_deadline();
	MemoryContextSwitchTo(aim_job_context);
	aim_fault_at_step("job committed");
}

/*
 * Lock and open a matrix.  Returns NULL if the matrix is gone, if the extension waits for its
 * update, or if the lock is not free: waiting for it could hold up those who wait for us.
 */
AimMatrix *
aim_job_try_matrix(Oid relid, LOCKMODE lockmode)
{
	if (!ConditionalLockRelationOid(relid, lockmode) || !aim_extension_is_current())
		return NULL;
	return aim_matrix_try_open(relid, NoLock);
}

/*
 * Lock a matrix exclusively and open it, as aim_job_try_matrix() does, even if some transaction is
 * always using it.  A request for that lock holds up all later ones.  So this first waits, without
 * a request, until the present users have ended, and then lets its request wait about as long as
 * that took.  If either wait is too long the job fails, and that is not logged.
 */
AimMatrix *
aim_job_await_matrix(Oid relid)
{
	int64 start_us = aim_monotonic_us();
	LOCKTAG tag;

	SET_LOCKTAG_RELATION(tag, MyDatabaseId, relid);
	aim_job_limit_lock_waits(AIM_USERS_WAIT_MS);
	WaitForLockers(tag, AccessExclusiveLock, false);
	aim_job_limit_lock_waits(AIM_BRIEF_WAIT_MS + (aim_monotonic_us() - start_us) / 1000);
	LockRelationOid(relid, AccessExclusiveLock);
	return aim_job_try_matrix(relid, AccessExclusiveLock);
}
