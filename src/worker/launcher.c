/*
 * launcher.c
 *		Starting the workers along with the server, if the library is preloaded.
 *
 * Only a process connected to a database can tell whether it has matrices.  So a worker is started
 * for each database in turn, and exits at once if there is nothing to do.
 *
 * The launcher then sleeps.  The postmaster would forget one that had exited, and not run it again
 * after a crash.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/xact.h"
#include "catalog/pg_database.h"
#include "commands/dbcommands.h"
#include "miscadmin.h"
#include "storage/latch.h"
#include "tcop/tcopprot.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"
#include "utils/wait_event.h"

#include "compat.h"
#include "shmem/launch.h"
#include "worker/launcher.h"

/* How long to wait for a worker slot.  A database that gets none starts its own on first use. */
#define AIM_LAUNCHER_TRIES 20
#define AIM_LAUNCHER_PAUSE_MS 100

#define AIM_LAUNCHER_SLEEP_MS 60000

void
aim_launcher_init(void)
{
	BackgroundWorker launcher;

	if (!process_shared_preload_libraries_in_progress || IsBinaryUpgrade)
		return;
	aim_launch_describe(&launcher, "aim launcher", "aim_launcher_main");
	launcher.bgw_restart_time = 1;
	RegisterBackgroundWorker(&launcher);
}

/* Does the database get a worker before anyone uses it? */
bool
aim_launcher_serves(Form_pg_database database)
{
	return database->datallowconn && !database->datistemplate &&
		   !database_is_invalid_form(database);
}

static List *
list_databases(void)
{
	List *databases = NIL;
	Relation catalog;
	TableScanDesc scan;
	HeapTuple tuple;

	StartTransactionCommand();
	(void) GetTransactionSnapshot();
	catalog = table_open(DatabaseRelationId, AccessShareLock);
	scan = table_beginscan_catalog(catalog, 0, NULL);
	while ((tuple = heap_getnext(scan, ForwardScanDirection)) != NULL)
	{
		Form_pg_database database = (Form_pg_database) GETSTRUCT(tuple);
		MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);

		if (aim_launcher_serves(database))
			databases = lappend_oid(databases, database->oid);
		MemoryContextSwitchTo(caller);
	}
	table_endscan(scan);
	table_close(catalog, AccessShareLock);
	CommitTransactionCommand();
	return databases;
}

/* For a process that needs only the shared catalogs. */
void
aim_launcher_connect(void)
{
	pqsignal(SIGTERM, die);
	BackgroundWorkerUnblockSignals();
	BackgroundWorkerInitializeConnection(NULL, NULL, 0);
}

void
aim_launcher_rest(long timeout_ms, uint32 wait_event)
{
	(void) WaitLatch(MyLatch, WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH, timeout_ms,
					 wait_event);
	ResetLatch(MyLatch);
	CHECK_FOR_INTERRUPTS();
}

void
aim_launcher_main(Datum arg)
{
	uint32 wait_event;
	ListCell *cell;

	aim_launcher_connect();
	wait_event = aim_wait_event("AimLauncherMain");
	foreach (cell, list_databases())
	{
		for (int tries = 0; tries < AIM_LAUNCHER_TRIES && !aim_launch_worker(lfirst_oid(cell));
			 tries++)
			aim_launcher_rest(AIM_LAUNCHER_PAUSE_MS, wait_event);
	}
	for (;;)
		aim_launcher_rest(AIM_LAUNCHER_SLEEP_MS, wait_event);
}
