/*
 * caretaker.c
 *		Looking after the databases whose workers have had to go.
 *
 * Nothing tells us of DROP DATABASE: no event trigger fires, and its session may not have loaded
 * this library.  But the database's worker has to go first.  So a worker that leaves matrices
 * behind starts the caretaker, which is connected to no database.  That stays until each such
 * database has a worker again, or has been dropped and its area freed.
 *
 * Mostly the next use of a matrix starts that worker.  Timers cannot wait for one, so for them the
 * caretaker does, as soon as the database is to be had.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/xact.h"
#include "catalog/pg_database.h"
#include "storage/lock.h"
#include "utils/inval.h"
#include "utils/syscache.h"

#include "compat.h"
#include "shmem/area.h"
#include "shmem/launch.h"
#include "worker/caretaker.h"
#include "worker/job.h"
#include "worker/launcher.h"

/* For a worker that is exiting.  Without a free slot, this is left to another database's worker. */
void
aim_caretaker_stand_in(bool has_timers)
{
	BackgroundWorker caretaker;

	aim_area_set_deserted(has_timers ? AIM_DESERTED_TIMERS : AIM_DESERTED_MATRICES);
	aim_launch_describe(&caretaker, "aim caretaker", "aim_caretaker_main");
	RegisterDynamicBackgroundWorker(&caretaker, NULL);
}

static bool
any_is_deserted(void)
{
	List *databases = aim_area_list_deserted(AIM_DESERTED_MATRICES);
	bool any = databases != NIL;

	list_free(databases);
	return any;
}

static bool
takes_connections(Oid oid)
{
	HeapTuple tuple;
	LOCKTAG tag;

	SET_LOCKTAG_OBJECT(tag, InvalidOid, DatabaseRelationId, oid, 0);
	if (LockAcquire(&tag, RowExclusiveLock, false, true) == LOCKACQUIRE_NOT_AVAIL)
		return false;
	AcceptInvalidationMessages();
	tuple = SearchSysCacheCopy1(DATABASEOID, ObjectIdGetDatum(oid));
	return tuple != NULL && aim_launcher_serves((Form_pg_database) GETSTRUCT(tuple));
}

static void
take_turn(void)
{
	ListCell *cell;

	StartTransactionCommand();
	aim_area_free_dropped();
	foreach (cell, aim_area_list_deserted(AIM_DESERTED_TIMERS))
		if (takes_connections(lfirst_oid(cell)))
			aim_launch_worker(lfirst_oid(cell));
	CommitTransactionCommand();
	aim_launcher_rest(AIM_TICK_MS, aim_wait_event("AimCaretakerMain"));
}

void
aim_caretaker_main(Datum arg)
{
	LOCKTAG seat;

	aim_launcher_connect();

	/* One is enough.  It looks again after leaving the seat, which another may have found taken. */
	SET_LOCKTAG_OBJECT(seat, InvalidOid, DatabaseRelationId, InvalidOid, 1);
	while (any_is_deserted() &&
		   LockAcquire(&seat, ExclusiveLock, true, true) != LOCKACQUIRE_NOT_AVAIL)
	{
		while (any_is_deserted())
			take_turn();
		LockRelease(&seat, ExclusiveLock, true);
	}
}
