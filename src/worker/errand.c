/*
 * errand.c
 *		Long jobs that the worker gives to a process of their own.
 *
 * The worker has to keep flushing, and to notice in time that its database is wanted.  So it queues
 * these jobs, starts a process for one at a time, and ends that process when it exits itself.  Only
 * if there is no worker slot does it do them in person.  None of them is needed for correctness.
 */
#include "postgres.h"

#include "access/relation.h"
#include "commands/vacuum.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "storage/bufmgr.h"
#include "storage/lmgr.h"
#include "utils/memutils.h"

#include "persist/flush.h"
#include "persist/load.h"
#include "store/secondary.h"
#include "worker/errand.h"
#include "worker/job.h"

/* Truncating a file locks out writers, and a small one would only grow again. */
#define AIM_TRUNCATE_BLOCKS (64 * 1024 * 1024 / BLCKSZ)

typedef struct Order
{
	AimErrand errand;
	Oid relid;
} Order;

StaticAssertDecl(sizeof(Order) <= BGW_EXTRALEN, "an order is passed in bgw_extra");

/* In the worker, and in its TopMemoryContext.  The first order is the one that is running. */
static List *orders;
static BackgroundWorkerHandle *runner;

static void
load_matrix(Oid relid)
{
	const AimMatrix *matrix;

	aim_job_begin();
	matrix = aim_job_try_matrix(relid, AccessShareLock);
	if (matrix != NULL)
		aim_secondaries_prepare(aim_load_store(aim_resident_open(matrix), matrix), matrix);
	aim_job_commit();
}

/* A pool gives memory back only as a whole. */
static void
shrink_matrix(Oid relid)
{
	const AimMatrix *matrix;

	aim_job_begin();
	matrix = aim_job_try_matrix(relid, AccessExclusiveLock);
	if (matrix != NULL)
	{
		ereport(LOG, errmsg("loading matrix \"%s\" anew to free its unused memory", matrix->name));
		aim_flush_and_unload(matrix);
	}
	aim_job_commit();
	load_matrix(relid);
}

/* VACUUM would wait for some seconds if the table is in use. */
static bool
is_worth_truncating(Oid relid)
{
	Relation table;
	bool is_big;

	if (!ConditionalLockRelationOid(relid, AccessShareLock))
		return false;
	table = relation_open(relid, NoLock);
	is_big = RelationGetNumberOfBlocks(table) > AIM_TRUNCATE_BLOCKS;
	relation_close(table, NoLock);
	return is_big;
}

/* Autovacuum comes once a minute at best, and by then every profile may be there seven times. */
static void
vacuum_part(Oid relid, AimPart part)
{
	const AimMatrix *matrix;

	aim_job_begin();
	matrix = aim_job_try_matrix(relid, AccessShareLock);
	if (matrix != NULL)
	{
		Oid table = matrix->parts.relids[part];
		bool truncates = is_worth_truncating(table);
		VacuumStmt *statement;

		/* It ends our transaction, and keeps what it needs in a child of this context. */
		MemoryContextSwitchTo(PortalContext = aim_job_context);
		statement = makeNode(VacuumStmt);
		statement->is_vacuumcmd = true;
		statement->rels = list_make1(makeVacuumRelation(NULL, table, NIL));
		statement->options =
			list_make2(makeDefElem("skip_locked", NULL, -1),
					   makeDefElem("truncate", (Node *) makeInteger(truncates), -1));
		ExecVacuum(make_parsestate(NULL), statement, true);
	}
	aim_job_commit();
}

static void
vacuum_state(Oid relid)
{
	vacuum_part(relid, AIM_PART_STATE);
}

static void
vacuum_log(Oid relid)
{
	vacuum_part(relid, AIM_PART_LOG);
}

static void
run_order(const Order *order)
{
	static const struct
	{
		AimJob job;
		const char *activity;
	} errands[] = {
		[AIM_ERRAND_LOAD] = {load_matrix, "loading a matrix"},
		[AIM_ERRAND_SHRINK] = {shrink_matrix, "shrinking a matrix"},
		[AIM_ERRAND_VACUUM_STATE] = {vacuum_state, "vacuuming a state table"},
		[AIM_ERRAND_VACUUM_LOG] = {vacuum_log, "vacuuming a log table"},
	};

	aim_job_attempt(errands[order->errand].job, order->relid, errands[order->errand].activity);
}

void
aim_errand_main(Datum database)
{
	Order order;

	memcpy(&order, MyBgworkerEntry->bgw_extra, sizeof(order));
	aim_job_connect(DatumGetObjectId(database));
	run_order(&order);
}

/* Does nothing if the same errand is waiting or running. */
void
aim_errand_queue(AimErrand errand, Oid relid)
{
	MemoryContext caller;
	Order *order;

	for (int i = 0; i < list_length(orders); i++)
	{
		order = list_nth(orders, i);
		if (order->errand == errand && order->relid == relid)
			return;
	}

	caller = MemoryContextSwitchTo(TopMemoryContext);
	order = palloc(sizeof(Order));
	*order = (Order){errand, relid};
	orders = lappend(orders, order);
	MemoryContextSwitchTo(caller);
}

static bool
start_runner(const Order *order)
{
	runner = aim_job_start_process("aim errand", "aim_errand_main", order, sizeof(*order));
	return runner != NULL;
}

static void
drop_first_order(void)
{
	pfree(linitial(orders));
	orders = list_delete_first(orders);
}

/* Start the next errand unless one is running.  False if there is none left. */
bool
aim_errand_dispatch(void)
{
	if (aim_job_reap_process(&runner))
		drop_first_order();
	while (runner == NULL && orders != NIL && !start_runner(linitial(orders)))
	{
		run_order(linitial(orders));
		drop_first_order();
	}
	return orders != NIL;
}

void
aim_errand_cancel(void)
{
	if (runner != NULL)
		TerminateBackgroundWorker(runner);
}
