/*
 * sweeper.c
 *		Freeing the memory of a database that is dropped.
 *
 * Nothing tells us of DROP DATABASE: no event trigger fires, and its session may not have loaded
 * this library.  But the database's worker has to go first.  So a worker that leaves matrices
 * behind starts the sweeper, which is connected to no database.  That stays until each such
 * database has a worker again, or has been dropped and its area freed.
 */
#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_database.h"
#include "storage/lock.h"

#include "compat.h"
#include "shmem/area.h"
#include "shmem/launch.h"
#include "worker/job.h"
#include "worker/sweeper.h"
#include "worker/worker.h"

/* For a worker that is exiting.  Without a free slot, this is left to another database's worker. */
void
aim_sweeper_stand_in(void)
{
	BackgroundWorker sweeper;

	aim_area_set_deserted(true);
	aim_launch_describe(&sweeper, "aim sweeper", "aim_sweeper_main");
	RegisterDynamicBackgroundWorker(&sweeper, NULL);
}

static void
sweep_and_rest(void)
{
	StartTransactionCommand();
	aim_area_sweep_databases();
	CommitTransactionCommand();
	aim_launcher_rest(AIM_TICK_MS, aim_wait_event("AimSweeperMain"));
}

void
aim_sweeper_main(Datum arg)
{
	LOCKTAG seat;

	aim_launcher_connect();

	/* One is enough.  It looks again after leaving the seat, which another may have found taken. */
	SET_LOCKTAG_OBJECT(seat, InvalidOid, DatabaseRelationId, InvalidOid, 1);
	while (aim_area_any_is_deserted() &&
		   LockAcquire(&seat, ExclusiveLock, true, true) != LOCKACQUIRE_NOT_AVAIL)
	{
		while (aim_area_any_is_deserted())
			sweep_and_rest();
		LockRelease(&seat, ExclusiveLock, true);
	}
}
