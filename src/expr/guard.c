/*
 * guard.c
 *		Running the code of many campaigns so that an error in one spares the rest.
 *
 * A *guard* is a subtransaction that catches errors.  Conditions only read, so one guard can serve
 * a whole series of jobs.  After an error a new guard begins with the next job, and the results of
 * the earlier jobs stay as they are.  Jobs that write are rolled back together, so a series of
 * those is tried again by halves.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "utils/resowner.h"

#include "expr/guard.h"
#include "expr/sandbox.h"

/* The sandbox that the guarded work is in at present, if any. */
struct AimGuard
{
	Oid role; /* invalid outside the sandbox */
	pg_tz *zone;
	AimSandbox sandbox;
};

static void
leave(AimGuard *guard)
{
	if (OidIsValid(guard->role))
		aim_sandbox_leave(&guard->sandbox);
	guard->role = InvalidOid;
}

/*
 * Enter the sandbox as "role", leaving the guard's previous sandbox if there is one.  Consecutive
 * jobs with the same role and zone share one sandbox.  The guard leaves it when the work ends.
 */
void
aim_guard_become(AimGuard *guard, Oid role, pg_tz *zone)
{
	if (OidIsValid(guard->role) && guard->role == role && guard->zone == zone)
		return;

	leave(guard);
	aim_sandbox_enter(&guard->sandbox, role, zone);
	guard->role = role;
	guard->zone = zone;
}

/*
 * Return true for errors that are not the campaign's fault: a cancel, a deadlock, a lack of
 * resources and the like.  To swallow one of these would lose a firing.
 */
bool
aim_guard_is_transient(int sqlstate)
{
	int category = ERRCODE_TO_CATEGORY(sqlstate);

	return category == ERRCODE_OPERATOR_INTERVENTION || category == ERRCODE_TRANSACTION_ROLLBACK ||
		   category == ERRCODE_INSUFFICIENT_RESOURCES || category == ERRCODE_SYSTEM_ERROR ||
		   sqlstate == ERRCODE_LOCK_NOT_AVAILABLE;
}

/*
 * Run "work" in a subtransaction, and return NULL if it succeeds.  If it raises any error, roll the
 * subtransaction back and return the error, allocated in the caller's memory context.
 */
ErrorData *
aim_guard_catch(AimGuardedWork work, void *arg)
{
	MemoryContext caller = CurrentMemoryContext;
	ResourceOwner owner = CurrentResourceOwner;
	ErrorData *volatile error = NULL;

	BeginInternalSubTransaction(NULL);
	MemoryContextSwitchTo(caller);
	PG_TRY();
	{
		AimGuard guard = {InvalidOid};

		work(&guard, arg);
		leave(&guard);
		ReleaseCurrentSubTransaction();
	}
	PG_CATCH();
	{
		MemoryContextSwitchTo(caller);
		error = CopyErrorData();
		FlushErrorState();
		RollbackAndReleaseCurrentSubTransaction();
	}
	PG_END_TRY();

	MemoryContextSwitchTo(caller);
	CurrentResourceOwner = owner;
	return error;
}

/*
 * Run "work" as aim_guard_catch() does, but rethrow an error that is not the work's fault, such as
 * a cancel.
 */
ErrorData *
aim_guard_try(AimGuardedWork work, void *arg)
{
	ErrorData *error = aim_guard_catch(work, arg);

	if (error != NULL && aim_guard_is_transient(error->sqlerrcode))
		ReThrowError(error);
	return error;
}

/* The progress of aim_guard_run().  After an error, "next" is the job that failed. */
typedef struct Jobs
{
	int next;
	int count;
	AimGuardedJob job;
	void *arg;
} Jobs;

static void
run_jobs(AimGuard *guard, void *arg)
{
	for (Jobs *jobs = arg; jobs->next < jobs->count; jobs->next++)
	{
		CHECK_FOR_INTERRUPTS();
		jobs->job(guard, jobs->next, jobs->arg);
	}
}

/*
 * Run the jobs numbered 0 to count - 1, and call "failed" for each one that raises an error.
 * Errors that aim_guard_try() rethrows end the whole series.
 *
 * The jobs must write nothing: they share a subtransaction, so one's error would roll back the
 * writes of those before it.
 */
void
aim_guard_run(int count, AimGuardedJob job, AimGuardFailure failed, void *arg)
{
	for (Jobs jobs = {0, count, job, arg}; jobs.next < count; jobs.next++)
	{
		ErrorData *error = aim_guard_try(run_jobs, &jobs);

		if (error == NULL)
			return;
		if (jobs.next == count)
			ReThrowError(error);
		failed(error, jobs.next, arg);
		FreeErrorData(error);
	}
}

/* The argument of run_range(). */
typedef struct Range
{
	const AimBisection *series;
	int first;
	int count;
} Range;

static void
run_range(AimGuard *guard, void *arg)
{
	const Range *range = arg;

	range->series->work(guard, range->first, range->count, range->series->arg);
}

/*
 * Run one or more jobs that may write, in order, and return how many have failed.  They share a
 * subtransaction if that works.  Otherwise each half is tried by itself, down to the single jobs
 * that fail, which go to series->failed.  A transient error is rethrown.
 */
int
aim_guard_bisect(const AimBisection *series, int first, int count)
{
	ErrorData *error = aim_guard_catch(run_range, &(Range){series, first, count});
	int half = count / 2;
	int nfailed;

	Assert(count > 0);
	if (error == NULL)
		return 0;

	if (series->is_transient(error))
		ReThrowError(error);
	if (count == 1)
		series->failed(error, first, series->arg);
	FreeErrorData(error);
	if (count == 1)
		return 1;

	nfailed = aim_guard_bisect(series, first, half);
	return nfailed + aim_guard_bisect(series, first + half, count - half);
}
