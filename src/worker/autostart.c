/*
 * autostart.c
 *		Starting a database's worker from sessions that use no matrix.
 *
 * Timers must run after a restart or a promotion even if no event comes.  Without preloading, no
 * code of ours runs until some session loads the library.  So the extension's SQL objects see to it
 * that sessions do: one that plans a query on aim_firing or aim_campaign, and from PostgreSQL 17
 * one that logs in.
 *
 * From then on that session looks for the worker at the end of a query or a transaction, once a
 * second at most, and asks for one if the database has matrices and no worker.  So it also starts
 * one after a promotion, or when a slot has come free.  The statement may have nothing to do with
 * aim, so this takes no lock on a matrix, and allocates no shared area.
 */
#include "postgres.h"

#include "access/xact.h"
#include "access/xlog.h"
#include "catalog/pg_database.h"
#include "commands/extension.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/supportnodes.h"
#include "storage/lock.h"

#include "compat.h"
#include "extension/extension.h"
#include "matrix/parts.h"
#include "matrix/restoring.h"
#include "shmem/launch.h"
#include "shmem/monotonic.h"
#include "worker/autostart.h"

#define AIM_LOOK_INTERVAL_MS 1000

static ExecutorEnd_hook_type previous_end_hook;

/* Set by aim_autostart_installed(), to start a worker once the extension's script has committed. */
static bool starts_at_commit;
static Oid database_owner;

/* Return true if this is a client's session that can read the catalogs and start a worker. */
static bool
can_look(void)
{
	return MyBackendType == B_BACKEND && IsNormalProcessingMode() && IsTransactionState() &&
		   !IsBinaryUpgrade && !creating_extension && !RecoveryInProgress();
}

/*
 * Ask for a worker if the database has matrices and none is running.  Looks once a second at most.
 */
static void
look_for_worker(void)
{
	static int64 looked_us = AIM_LONG_AGO;

	if (likely(!aim_monotonic_has_passed(looked_us, AIM_LOOK_INTERVAL_MS)) || !can_look())
		return;
	looked_us = aim_monotonic_us();

	if (!aim_session_is_restore() && !aim_session_is_dump() && aim_extension_is_current() &&
		!aim_area_is_outdated() && !aim_area_has_worker() && aim_parts_all_matrices() != NIL)
		aim_launch_request_worker();
}

static void
end_executor(QueryDesc *query)
{
	if (previous_end_hook != NULL)
		previous_end_hook(query);
	else
		standard_ExecutorEnd(query);
	look_for_worker();
}

/*
 * Transaction callback.  Before commit, look for the worker, since COPY and some other commands run
 * no query.  After commit, start the worker that aim_autostart_installed() has asked for.
 */
static void
on_transaction(XactEvent event, void *arg)
{
	if (event == XACT_EVENT_PRE_COMMIT)
	{
		look_for_worker();
		return;
	}
	if (starts_at_commit && event == XACT_EVENT_COMMIT)
		(void) aim_launch_worker(MyDatabaseId, database_owner);
	starts_at_commit = false;
}

/* Install the hook and the callback from which a session looks for the worker. */
void
aim_autostart_init(void)
{
	previous_end_hook = ExecutorEnd_hook;
	ExecutorEnd_hook = end_executor;
	RegisterXactCallback(on_transaction, NULL);
}

PG_FUNCTION_INFO_V1(aim_autostart);

/*
 * Return false. aim_autostart(id bigint) is the predicate of an empty index on aim_firing and on
 * aim_campaign, so planning a query on either table loads the library.
 */
Datum
aim_autostart(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(false);
}

PG_FUNCTION_INFO_V1(aim_autostart_support);

/*
 * Simplify a call of aim_autostart() to false.  This is its planner support function, which the
 * planner calls for any role and whatever rows the table has, with no privilege check.
 */
Datum
aim_autostart_support(PG_FUNCTION_ARGS)
{
	const Node *request = (Node *) PG_GETARG_POINTER(0);

	PG_RETURN_POINTER(IsA(request, SupportRequestSimplify) ? makeBoolConst(false, false) : NULL);
}

PG_FUNCTION_INFO_V1(aim_autostart_installed);

/*
 * Release the lock that creating the login trigger has taken, and have a worker started at commit
 * if the database has matrices.  The extension's script calls this last.
 *
 * To create a login trigger, the server locks the database in a way that holds up all logins until
 * commit, and a migration or a restore may go on for long.  That lock only keeps a login from
 * clearing pg_database.dathasloginevt, which no login does unless such a trigger has just been
 * dropped.
 *
 * The worker must wait for the commit, or it would find the extension still outdated.
 */
Datum
aim_autostart_installed(PG_FUNCTION_ARGS)
{
	LOCKTAG tag;

	SET_LOCKTAG_OBJECT(tag, InvalidOid, DatabaseRelationId, MyDatabaseId, 0);

	/* The lock was taken once to create the trigger, and once to enable it. */
	for (int i = 0; i < 2 && LockHeldByMe(&tag, AccessExclusiveLock, false); i++)
		LockRelease(&tag, AccessExclusiveLock, false);

	database_owner = aim_launch_database_owner(MyDatabaseId);
	starts_at_commit = aim_parts_all_matrices() != NIL;
	PG_RETURN_VOID();
}
