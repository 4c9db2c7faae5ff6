/*
 * job.c
 *		What all background processes of a database have in common.
 *
 * They run as a superuser, and enter the owner's sandbox for anything of a matrix's.  An error ends
 * only the job that raised it.  They exit when someone wants the database to themselves.
 */
#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_database.h"
#include "miscadmin.h"
#include "pgstat.h"
#include "postmaster/bgworker.h"
#include "postmaster/interrupt.h"
#include "storage/ipc.h"
#include "storage/latch.h"
#include "storage/lmgr.h"
#include "tcop/tcopprot.h"
#include "utils/guc.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "catalog/cache.h"
#include "catalog/extension.h"
#include "shmem/launch.h"
#include "worker/job.h"

MemoryContext aim_job_context;

void
aim_job_connect(Oid database)
{
	pqsignal(SIGHUP, SignalHandlerForConfigReload);
	pqsignal(SIGTERM, die);
	BackgroundWorkerUnblockSignals();
	BackgroundWorkerInitializeConnectionByOid(database, InvalidOid, 0);

	/* The database's owner can set these. */
	SetConfigOption("role", "none", PGC_SUSET, PGC_S_OVERRIDE);
	SetConfigOption("search_path", "pg_catalog, pg_temp", PGC_SUSET, PGC_S_OVERRIDE);
	SetConfigOption("default_transaction_isolation", "read committed", PGC_SUSET, PGC_S_OVERRIDE);
	SetConfigOption("default_transaction_read_only", "off", PGC_SUSET, PGC_S_OVERRIDE);

	/* Where the server has this, it would end a long load, vacuum or check at every attempt. */
	if (GetConfigOption("transaction_timeout", true, false) != NULL)
		SetConfigOption("transaction_timeout", "0", PGC_SUSET, PGC_S_OVERRIDE);

	aim_job_context = AllocSetContextCreate(TopMemoryContext, "aim job", ALLOCSET_DEFAULT_SIZES);
	MemoryContextSwitchTo(aim_job_context);
}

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

/* Wait for the latch, or for a tick at most. */
void
aim_job_rest(long timeout_ms, uint32 wait_event)
{
	MemoryContextReset(aim_job_context);
	pgstat_report_stat(false);
	(void) WaitLatch(MyLatch, WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH,
					 Min(timeout_ms, AIM_TICK_MS), wait_event);
	ResetLatch(MyLatch);
	CHECK_FOR_INTERRUPTS();
	if (ConfigReloadPending)
	{
		ConfigReloadPending = false;
		ProcessConfigFile(PGC_SIGHUP);
	}
	yield_database();
}

/* For a PG_CATCH block that is done with the error. */
void
aim_job_recover(void)
{
	HOLD_INTERRUPTS();
	AbortOutOfAnyTransaction();
	MemoryContextSwitchTo(aim_job_context);
	FlushErrorState();
	RESUME_INTERRUPTS();
}

/* Run a job, and say whether it got through. */
bool
aim_job_attempt(AimJob job, Oid relid, const char *activity)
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
		aim_job_recover();
		RESUME_INTERRUPTS();
		succeeded = false;
	}
	PG_END_TRY();
	pgstat_report_activity(STATE_IDLE, NULL);
	return succeeded;
}

/* For work that others may act on, and that so has to be as durable as their own. */
void
aim_job_begin_durable(void)
{
	yield_database();
	SetCurrentStatementStartTimestamp();
	StartTransactionCommand();
	PushActiveSnapshot(GetTransactionSnapshot());
}

/* For work that is done again if it is lost, and whose commit so waits for no disk or standby. */
void
aim_job_begin(void)
{
	aim_job_begin_durable();
	set_config_option("synchronous_commit", "off", PGC_SUSET, PGC_S_SESSION, GUC_ACTION_LOCAL, true,
					  0, false);
}

/* VACUUM has given up the snapshot by now. */
void
aim_job_commit(void)
{
	if (ActiveSnapshotSet())
		PopActiveSnapshot();
	CommitTransactionCommand();
	MemoryContextSwitchTo(aim_job_context);
}

/* NULL if it is gone, or if waiting for it could hold up those who wait for us. */
AimMatrix *
aim_job_try_matrix(Oid relid, LOCKMODE lockmode)
{
	if (!ConditionalLockRelationOid(relid, lockmode) || !aim_extension_is_installed())
		return NULL;
	return aim_matrix_try_open(relid, NoLock);
}

/* Start another process for this database, which reads "extra" from its entry.  NULL if no slot. */
BackgroundWorkerHandle *
aim_job_start_process(const char *name, const char *function, const void *extra, Size extra_bytes)
{
	MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);
	BackgroundWorkerHandle *handle = NULL;
	BackgroundWorker process;

	aim_launch_describe(&process, name, function);
	process.bgw_main_arg = ObjectIdGetDatum(MyDatabaseId);
	process.bgw_notify_pid = MyProcPid;
	memcpy(process.bgw_extra, extra, extra_bytes);
	RegisterDynamicBackgroundWorker(&process, &handle);
	MemoryContextSwitchTo(caller);
	return handle;
}

/* Has it exited since the last call?  Then the handle becomes NULL, as it may be already. */
bool
aim_job_reap_process(BackgroundWorkerHandle **handle)
{
	pid_t pid;

	if (*handle == NULL || GetBackgroundWorkerPid(*handle, &pid) != BGWH_STOPPED)
		return false;
	pfree(*handle);
	*handle = NULL;
	return true;
}
