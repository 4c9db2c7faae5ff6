/*
 * maintenance.c
 *		Jobs that the worker gives to a process of their own.
 *
 * A maintenance task is a job that can take long, or run a user's code.  The worker queues these
 * tasks, starts a process for each, and ends those processes when it exits itself.  Only if there
 * is no worker slot does it run a task itself, under a deadline.  A task that fails is not repeated
 * until the worker queues it again.
 *
 * To spare slots, tasks of one kind run one after another.  But one that takes long is not waited
 * for, since it may never end: a second starts beside it, and of flushes as many as it takes.
 */
#include "postgres.h"

#include "access/relation.h"
#include "commands/vacuum.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "storage/bufmgr.h"
#include "storage/lmgr.h"
#include "utils/memutils.h"

#include "compat.h"
#include "matrix/restoring.h"
#include "persist/load.h"
#include "persist/warm_up.h"
#include "shmem/area.h"
#include "shmem/memory.h"
#include "shmem/monotonic.h"
#include "store/secondary.h"
#include "store/swap.h"
#include "worker/job.h"
#include "worker/maintenance.h"
#include "worker/tasks.h"

/* Truncating a file locks out writers, and a small one would only grow again. */
#define AIM_TRUNCATE_BLOCKS (64 * 1024 * 1024 / BLCKSZ)

/* How long a task can keep the next of its kind waiting.  For a flush, the limit is a tick. */
#define AIM_LONG_TASK_MS 5000
#define AIM_MAX_TASKS_OF_A_KIND 2

/* How long a failed task's process stays, which keeps the worker from repeating it at once. */
#define AIM_BACK_OFF_MS 1000

typedef struct QueuedTask
{
	AimMaintenanceTask task;
	Oid relid;
	BackgroundWorkerHandle *process; /* NULL until it is started */
	int64 started_us;
} QueuedTask;

/* The worker's QueuedTasks, in TopMemoryContext.  Within a kind, those that run come first. */
static List *queue;

static void
do_nothing(void)
{
}

static void
flush_matrix(Oid relid)
{
	aim_tasks_flush(relid, do_nothing);
}

/*
 * Load a matrix and fill free memory with its profiles, unless it is locked or being restored.
 * Then set up its secondary indexes.
 */
static void
load_matrix(Oid relid)
{
	bool has_more = true;

	while (has_more && !aim_job_is_overdue())
	{
		const AimMatrix *matrix;

		aim_job_begin();
		matrix = aim_job_try_matrix(relid, AccessShareLock);
		has_more = matrix != NULL && !aim_restoring_is_under_way(relid);
		if (has_more)
		{
			AimStore *store = aim_load_store(aim_handle_open(matrix), matrix);

			has_more = aim_warm_up_continue(matrix, store);
			if (!has_more)
				aim_secondaries_prepare(store, matrix);
		}
		aim_job_commit();
	}
}

/*
 * Give a matrix's memory back, if that is still short.  A pool is freed only as a whole, so the
 * matrix is left as after a crash: what is not in its state table is in its log.
 */
static void
shrink_matrix(Oid relid)
{
	const AimMatrix *matrix;

	aim_job_begin();
	matrix = aim_area_exists() && aim_memory_room_bytes() == 0 ? aim_job_await_matrix(relid) : NULL;
	if (matrix != NULL && aim_tasks_loaded_store(matrix) != NULL && aim_memory_room_bytes() == 0)
	{
		ereport(LOG, errmsg("emptying the memory of matrix \"%s\" to make room", matrix->name));
		aim_swap_unload(aim_handle_open(matrix), matrix);
	}
	aim_job_commit();
	if (matrix != NULL)
		load_matrix(relid);
}

/*
 * Return true if a table is big enough for VACUUM to try truncating it.  That attempt waits for
 * some seconds if the table is in use.
 */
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

/*
 * Vacuum one of a matrix's tables.  Autovacuum comes once a minute at best, and by then the
 * state table may hold seven versions of every profile.
 */
static void
vacuum_part(Oid relid, AimPart part)
{
	const AimMatrix *matrix;

	aim_job_begin();
	matrix = aim_job_try_matrix(relid, AccessShareLock);
	if (matrix != NULL && part < matrix->parts.count)
	{
		Oid table = matrix->parts.relids[part];
		bool truncates = is_worth_truncating(table);
		VacuumStmt *statement;

		/* VACUUM commits our transaction, and keeps its own data in a child of PortalContext. */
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
vacuum_queue(Oid relid)
{
	vacuum_part(relid, AIM_PART_QUEUE);
}

static const struct
{
	AimJob job;
	const char *activity;
} tasks[] = {
	[AIM_MAINTENANCE_FLUSH] = {flush_matrix, "flushing a matrix"},
	[AIM_MAINTENANCE_EXPIRE] = {aim_tasks_expire, "freeing idle profiles"},
	[AIM_MAINTENANCE_INDEX] = {aim_tasks_index, "refreshing indexes"},
	[AIM_MAINTENANCE_LOAD] = {load_matrix, "loading a matrix"},
	[AIM_MAINTENANCE_SHRINK] = {shrink_matrix, "shrinking a matrix"},
	[AIM_MAINTENANCE_VACUUM_STATE] = {vacuum_state, "vacuuming a state table"},
	[AIM_MAINTENANCE_VACUUM_LOG] = {vacuum_log, "vacuuming a log table"},
	[AIM_MAINTENANCE_VACUUM_QUEUE] = {vacuum_queue, "vacuuming a queue"},
};

static bool
run_task(AimMaintenanceTask task, Oid relid)
{
	return aim_job_attempt(tasks[task].job, relid, tasks[task].activity);
}

/* Run a maintenance process: do the task in its launch arguments, and exit. */
void
aim_maintenance_main(Datum arg)
{
	AimLaunchArguments arguments = aim_job_connect();
	int64 failed_us;

	if (run_task(arguments.task, arguments.matrix))
		return;
	failed_us = aim_monotonic_us();
	while (!aim_monotonic_has_passed(failed_us, AIM_BACK_OFF_MS))
		aim_job_sleep(AIM_TICK_MS, aim_wait_event("AimMaintenanceBackOff"));
}

/*
 * Queue a task in the worker, for aim_maintenance_dispatch() to start.  Does nothing if the same
 * task for the same matrix is waiting or running.
 */
void
aim_maintenance_queue(AimMaintenanceTask task, Oid relid)
{
	MemoryContext caller;
	QueuedTask *queued;

	for (int i = 0; i < list_length(queue); i++)
	{
		queued = list_nth(queue, i);
		if (queued->task == task && queued->relid == relid)
			return;
	}

	caller = MemoryContextSwitchTo(TopMemoryContext);
	queued = palloc(sizeof(QueuedTask));
	*queued = (QueuedTask){task, relid};
	queue = lappend(queue, queued);
	MemoryContextSwitchTo(caller);
}

/* Start the process for a task.  Returns false if there is no slot. */
static bool
start_process(QueuedTask *queued)
{
	queued->process = aim_process_start_child(
		"aim maintenance", "aim_maintenance_main",
		(AimLaunchArguments){.task = queued->task, .matrix = queued->relid});
	queued->started_us = aim_monotonic_us();
	return queued->process != NULL;
}

/*
 * Return true if later tasks of the same kind must wait for this one.  "place" is its position
 * among the queued tasks of that kind, from 1.
 */
static bool
holds_up_next(const QueuedTask *queued, int place)
{
	if (queued->process == NULL)
		return true;
	if (queued->task == AIM_MAINTENANCE_FLUSH)
		return !aim_monotonic_has_passed(queued->started_us, AIM_TICK_MS);
	return place >= AIM_MAX_TASKS_OF_A_KIND ||
		   !aim_monotonic_has_passed(queued->started_us, AIM_LONG_TASK_MS);
}

/*
 * Start the queued tasks that need not wait, and forget those that have ended.  A task that finds
 * no slot is run in this process, until the deadline has passed.  Returns false if the queue is
 * then empty.
 */
bool
aim_maintenance_dispatch(void)
{
	bool must_wait[lengthof(tasks)] = {0};
	int nqueued[lengthof(tasks)] = {0};
	bool is_out_of_time = false;
	ListCell *cell;

	foreach (cell, queue)
	{
		QueuedTask *queued = lfirst(cell);
		bool has_ended = aim_process_poll_child(&queued->process);

		if (!has_ended && queued->process == NULL && !must_wait[queued->task] &&
			!start_process(queued) && !is_out_of_time)
		{
			(void) run_task(queued->task, queued->relid);
			has_ended = true;
			is_out_of_time = aim_job_is_overdue();
		}

		if (has_ended)
		{
			queue = foreach_delete_current(queue, cell);
			pfree(queued);
		}
		else if (holds_up_next(queued, ++nqueued[queued->task]))
			must_wait[queued->task] = true;
	}
	return queue != NIL;
}

/* Terminate the processes of the running tasks, without waiting for them to exit. */
void
aim_maintenance_cancel(void)
{
	ListCell *cell;

	foreach (cell, queue)
		if (((QueuedTask *) lfirst(cell))->process != NULL)
			TerminateBackgroundWorker(((QueuedTask *) lfirst(cell))->process);
}
