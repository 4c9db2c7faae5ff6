/*
 * launch.c
 *		Starting and waking a database's background worker.
 *
 * Whoever uses a matrix starts the worker if none is running.  Two may be started at once; the
 * one that finds the seat taken exits.  No correctness depends on a worker: without one the log
 * only grows.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "utils/timestamp.h"

#include "shmem/area.h"
#include "shmem/launch.h"

/* How long a request is given before it is repeated, also when a worker keeps failing. */
#define AIM_LAUNCH_RETRY_MS 1000

void
aim_launch_describe(BackgroundWorker *worker, const char *name, const char *function)
{
	memset(worker, 0, sizeof(*worker));
	worker->bgw_flags = BGWORKER_SHMEM_ACCESS | BGWORKER_BACKEND_DATABASE_CONNECTION;
	worker->bgw_start_time = BgWorkerStart_RecoveryFinished;
	worker->bgw_restart_time = BGW_NEVER_RESTART;
	strlcpy(worker->bgw_library_name, "aim", BGW_MAXLEN);
	strlcpy(worker->bgw_function_name, function, BGW_MAXLEN);
	strlcpy(worker->bgw_name, name, BGW_MAXLEN);
	strlcpy(worker->bgw_type, name, BGW_MAXLEN);
}

/* Ask the postmaster for a worker; false if it has no slot left. */
bool
aim_launch_worker(Oid database)
{
	BackgroundWorker worker;

	aim_launch_describe(&worker, "aim worker", "aim_worker_main");
	worker.bgw_main_arg = ObjectIdGetDatum(database);
	return RegisterDynamicBackgroundWorker(&worker, NULL);
}

void
aim_launch_ensure_worker(void)
{
	static bool complained = false;
	AimWorkerSeat *seat = &aim_area_root()->worker;
	TimestampTz now = GetCurrentStatementStartTimestamp();
	bool wanted;

	/* An unlocked look is enough: the next statement looks again. */
	if (likely(seat->latch != NULL))
		return;

	SpinLockAcquire(&seat->mutex);
	wanted = now > TimestampTzPlusMilliseconds(seat->requested_at, AIM_LAUNCH_RETRY_MS);
	if (wanted)
		seat->requested_at = now;
	SpinLockRelease(&seat->mutex);

	if (wanted && !aim_launch_worker(MyDatabaseId) && !complained)
	{
		complained = true;
		ereport(LOG, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
				errmsg("could not start an aim worker"),
				errhint("Raise max_worker_processes, or call aim_flush() from time to time."));
	}
}

void
aim_launch_wake_worker(void)
{
	AimWorkerSeat *seat = &aim_area_root()->worker;
	Latch *latch;

	SpinLockAcquire(&seat->mutex);
	latch = seat->latch;
	SpinLockRelease(&seat->mutex);

	if (latch != NULL)
		SetLatch(latch);
}

/* Become this database's worker, unless it has one. */
bool
aim_launch_take_seat(void)
{
	AimWorkerSeat *seat = &aim_area_root()->worker;
	bool vacant;

	SpinLockAcquire(&seat->mutex);
	vacant = seat->latch == NULL;
	if (vacant)
		seat->latch = MyLatch;
	SpinLockRelease(&seat->mutex);

	if (vacant)
		aim_area_set_deserted(AIM_NOT_DESERTED);
	return vacant;
}

/* Only this process can change the answer. */
bool
aim_launch_is_seated(void)
{
	return aim_area_root()->worker.latch == MyLatch;
}

void
aim_launch_leave_seat(void)
{
	AimWorkerSeat *seat = &aim_area_root()->worker;

	SpinLockAcquire(&seat->mutex);
	if (seat->latch == MyLatch)
	{
		seat->latch = NULL;
		seat->requested_at = 0;
	}
	SpinLockRelease(&seat->mutex);
}
