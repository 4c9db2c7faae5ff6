/*
 * launch.c
 *		Starting and waking a database's background worker.
 *
 * Whoever uses a matrix starts the worker if none is running.  Two may be started at once; the
 * one that finds another registered exits.  No correctness depends on a worker: without one the log
 * only grows.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_database.h"
#include "miscadmin.h"
#include "utils/syscache.h"

#include "shmem/area.h"
#include "shmem/launch.h"
#include "shmem/monotonic.h"

/* How long a request is given before it is repeated, also when a worker keeps failing. */
#define AIM_LAUNCH_RETRY_MS 1000

StaticAssertDecl(sizeof(AimLaunchArguments) <= BGW_EXTRALEN, "they are passed in bgw_extra");

/*
 * Fill in the description of a background process that runs "function" of this library, may connect
 * to a database, and is not restarted.
 */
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

/*
 * Ask the postmaster for a process in a database.  Returns false if it has no slot left.  If
 * "handle" is given, it is set to a handle in the current memory context, and the caller's latch is
 * set when the process ends.
 */
bool
aim_launch_process(const char *name, const char *function, const AimLaunchArguments *arguments,
				   BackgroundWorkerHandle **handle)
{
	BackgroundWorker process;

	aim_launch_describe(&process, name, function);
	memcpy(process.bgw_extra, arguments, sizeof(*arguments));
	process.bgw_notify_pid = handle != NULL ? MyProcPid : 0;
	return RegisterDynamicBackgroundWorker(&process, handle);
}

/*
 * Return the role that may end a database's aim processes, which is its owner.  InvalidOid if that
 * is a superuser, who needs no such right, or if the database is gone.  Needs a transaction.
 */
Oid
aim_launch_database_owner(Oid database)
{
	HeapTuple tuple = SearchSysCache1(DATABASEOID, ObjectIdGetDatum(database));
	Oid owner;

	if (tuple == NULL)
		return InvalidOid;
	owner = ((Form_pg_database) GETSTRUCT(tuple))->datdba;
	ReleaseSysCache(tuple);
	return superuser_arg(owner) ? InvalidOid : owner;
}

/* Ask the postmaster for a database's worker.  Returns false if it has no slot left. */
bool
aim_launch_worker(Oid database, Oid owner)
{
	return aim_launch_process("aim worker", "aim_worker_main",
							  &(AimLaunchArguments){database, owner}, NULL);
}

/* Ask for this database's worker.  The first time that there is no slot, say so in the log. */
void
aim_launch_request_worker(void)
{
	static bool complained = false;

	if (aim_launch_worker(MyDatabaseId, aim_launch_database_owner(MyDatabaseId)) || complained)
		return;
	complained = true;
	ereport(LOG, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
			errmsg("could not start an aim worker"),
			errhint("Raise max_worker_processes, or call aim_flush() from time to time."));
}

/* Ask for this database's worker, unless it is running or someone has just done so. */
void
aim_launch_ensure_worker(void)
{
	AimWorkerEntry *entry = &aim_area_root()->worker;

	/* An unlocked look is enough: the next statement looks again, and a second worker exits. */
	if (likely(entry->latch != NULL) ||
		!aim_monotonic_has_passed(entry->requested_us, AIM_LAUNCH_RETRY_MS))
		return;
	entry->requested_us = aim_monotonic_us();
	aim_launch_request_worker();
}

/* Set the latch of this database's worker, if one is running. */
void
aim_launch_wake_worker(void)
{
	AimWorkerEntry *entry = &aim_area_root()->worker;
	Latch *latch;

	SpinLockAcquire(&entry->mutex);
	latch = entry->latch;
	SpinLockRelease(&entry->mutex);

	if (latch != NULL)
		SetLatch(latch);
}

/* Register this process as its database's worker.  Returns false if there already is one. */
bool
aim_launch_register_worker(void)
{
	AimWorkerEntry *entry = &aim_area_root()->worker;
	bool registered;

	SpinLockAcquire(&entry->mutex);
	registered = entry->latch == NULL;
	if (registered)
		entry->latch = MyLatch;
	SpinLockRelease(&entry->mutex);

	if (registered)
		aim_area_set_worker_state(AIM_WORKER_RUNNING);
	return registered;
}

/*
 * Give up the caller's registration as its database's worker.  "state" says whether a successor is
 * wanted.  It is set first, so that it cannot overwrite the state of a successor.
 */
void
aim_launch_unregister_worker(AimWorkerState state)
{
	AimWorkerEntry *entry = &aim_area_root()->worker;

	aim_area_set_worker_state(state);
	SpinLockAcquire(&entry->mutex);
	entry->latch = NULL;
	entry->requested_us = AIM_LONG_AGO;
	SpinLockRelease(&entry->mutex);
}

/*
 * Tell the queue workers that events have been committed, and wake one that is idle.  If none runs,
 * wake the database's worker, which starts one.  Cannot fail once the area is attached.
 */
void
aim_launch_wake_queue_worker(void)
{
	AimQueueWorkers *workers = &aim_area_root()->queue_workers;

	pg_atomic_fetch_add_u32(&workers->ncommits, 1);
	if (pg_atomic_read_u32(&workers->count) > 0)
		ConditionVariableSignal(&workers->idle);
	else
		aim_launch_wake_worker();
}
