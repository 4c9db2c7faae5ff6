/*
 * forwarding.c
 *		When a queue worker makes its exchanges with the nodes of a distributed matrix.
 *
 * A node cannot call its coordinator.  So one that has no rows to take is polled for its firings,
 * at least once a tick.  Each exchange is a transaction of its own, and only moves rows from one
 * queue to another.  So one worker keeps many nodes busy, and a node that fails holds up no other.
 */
#include "postgres.h"

#include "storage/lmgr.h"
#include "storage/proc.h"
#include "utils/memutils.h"
#include "utils/timeout.h"
#include "utils/timestamp.h"

#include "distributed/remote/forward.h"
#include "shmem/monotonic.h"
#include "worker/forwarding.h"
#include "worker/job.h"
#include "worker/process.h"

/* After a batch the next poll comes this soon, and twice as late after each that finds nothing. */
#define AIM_FIRST_POLL_MS 2

/* After an error a node is left alone for this long, and twice as long after each further one. */
#define AIM_FIRST_BACK_OFF_MS 20
#define AIM_MAX_BACK_OFF_MS 2000

/* While a node keeps failing, that is logged this often. */
#define AIM_LOG_EVERY_MS 60000

/* The longest that a worker waits for a node. */
#define AIM_CALL_TIMEOUT_MS 30000

/* The longest that it waits for a lock, here or there. */
#define AIM_LOCK_WAIT_MS 250

/* What this process knows of one node of one matrix. */
typedef struct Schedule
{
	MemoryContext context; /* holds this struct */
	Oid relid;
	Oid calls; /* the node's AIM_LINK_CALLS */
	Oid server;
	bool is_listed;		   /* did the last listing find it? */
	TimestampTz search_at; /* when its subqueues may have rows that are due */
	int64 called_us;
	int pause_ms; /* from then to the next call */
	bool is_failing;
	int64 logged_us;
} Schedule;

/* The list itself is in TopMemoryContext. */
static List *schedules;

/* The schedule that exchange_with_node() is to work on. */
static Schedule *current;

/* Return the Schedule for a node, creating it if there is none. */
static Schedule *
enter_schedule(const AimNode *node)
{
	MemoryContext context;
	MemoryContext caller;
	Schedule *schedule;
	ListCell *cell;

	foreach (cell, schedules)
		if (((Schedule *) lfirst(cell))->calls == node->links[AIM_LINK_CALLS])
			return lfirst(cell);
	context = AllocSetContextCreate(TopMemoryContext, "aim node schedule", ALLOCSET_SMALL_SIZES);
	schedule = MemoryContextAlloc(context, sizeof(Schedule));
	*schedule = (Schedule){context,
						   node->matrix,
						   node->links[AIM_LINK_CALLS],
						   node->server,
						   .called_us = AIM_LONG_AGO,
						   .logged_us = AIM_LONG_AGO};
	caller = MemoryContextSwitchTo(TopMemoryContext);
	schedules = lappend(schedules, schedule);
	MemoryContextSwitchTo(caller);
	return schedule;
}

/*
 * Note the nodes of a locked matrix, and whether they have rows, for aim_forwarding_run().  Free
 * the schedules of the nodes that it no longer has.
 */
void
aim_forwarding_list(const AimMatrix *matrix)
{
	List *found = NIL;
	ListCell *cell;

	foreach (cell, aim_placement_nodes(matrix->relid))
	{
		const AimNode *node = lfirst(cell);
		Schedule *schedule = enter_schedule(node);

		schedule->is_listed = !bms_is_empty(node->shards);
		schedule->search_at = aim_forward_search_at(matrix, node);
		found = lappend(found, schedule);
	}
	foreach (cell, schedules)
	{
		const Schedule *schedule = lfirst(cell);

		if (schedule->relid != matrix->relid || list_member_ptr(found, schedule))
			continue;
		schedules = foreach_delete_current(schedules, cell);
		MemoryContextDelete(schedule->context);
	}
}

/* Free the schedules of all matrices but those with these OIDs. */
void
aim_forwarding_keep_only(const List *relids)
{
	ListCell *cell;

	foreach (cell, schedules)
	{
		const Schedule *schedule = lfirst(cell);

		if (list_member_oid(relids, schedule->relid))
			continue;
		schedules = foreach_delete_current(schedules, cell);
		MemoryContextDelete(schedule->context);
	}
}

static bool
pause_is_over(const Schedule *schedule)
{
	return aim_monotonic_has_passed(schedule->called_us, schedule->pause_ms);
}

/*
 * Job: make one exchange with the current schedule's node.  Only one worker at a time calls a
 * server, so that one which stalls holds up no more than one.
 *
 * The commit waits for the disk if it has firings, on which others may act, or if the node may soon
 * forget the batch. Otherwise the node repeats what a crash has undone.
 */
static void
exchange_with_node(Oid relid)
{
	const AimExchange *exchange = NULL;
	const AimMatrix *matrix;

	aim_job_begin_durable();
	aim_job_limit_lock_waits(Min(DeadlockTimeout / 4 + 1, AIM_LOCK_WAIT_MS));
	matrix = aim_job_try_matrix(relid, RowExclusiveLock);
	enable_timeout_after(STATEMENT_TIMEOUT, AIM_CALL_TIMEOUT_MS);
	if (matrix != NULL && aim_matrix_is_async(matrix) &&
		ConditionalLockRelationOid(matrix->definition->source, AccessShareLock) &&
		aim_handle_lock(current->server, AIM_LOCK_EXCHANGE, false, false))
		exchange = aim_forward_batch(matrix, current->calls, pause_is_over(current));

	/* What the firings cause here may take as long as it needs. */
	disable_timeout(STATEMENT_TIMEOUT, false);
	if (exchange != NULL)
	{
		if (!aim_exchange_finish(exchange) && exchange->outcome != AIM_EXCHANGE_REPEATED)
			aim_job_waive_durability();
		if (exchange->outcome == AIM_EXCHANGE_IDLE)
			current->pause_ms = Min(Max(current->pause_ms * 2, AIM_FIRST_POLL_MS), AIM_TICK_MS);
		else
			current->pause_ms = exchange->has_more ? 0 : AIM_FIRST_POLL_MS;
		current->called_us = aim_monotonic_us();
		current->is_failing = false;
	}
	else if (pause_is_over(current))
	{
		current->pause_ms = AIM_FIRST_BACK_OFF_MS;
		current->called_us = aim_monotonic_us();
	}
	enable_timeout_after(STATEMENT_TIMEOUT, AIM_CALL_TIMEOUT_MS);
	aim_job_commit();
}

/* Job: have the sessions that read a matrix look at its nodes again; see aim_sync_confirm(). */
static void
count_failure(Oid relid)
{
	const AimMatrix *matrix;

	aim_job_begin();
	matrix = aim_job_try_matrix(relid, AccessShareLock);
	if (matrix != NULL)
		pg_atomic_fetch_add_u64(
			&aim_handle_open(matrix)->variables[AIM_VARIABLE_FORWARDING_FAILURES], 1);
	aim_job_commit();
}

/* Attempt one exchange with a node, and back off if it fails. */
static void
serve_node(Schedule *schedule)
{
	bool logs =
		!schedule->is_failing || aim_monotonic_has_passed(schedule->logged_us, AIM_LOG_EVERY_MS);
	bool succeeded;

	current = schedule;
	succeeded = (logs ? aim_job_attempt : aim_job_attempt_quietly)(
		exchange_with_node, schedule->relid, "forwarding queued events");
	disable_timeout(STATEMENT_TIMEOUT, false);
	if (succeeded)
		return;

	schedule->called_us = aim_monotonic_us();
	schedule->pause_ms = schedule->is_failing && !aim_job_gave_up_waiting()
							 ? Min(schedule->pause_ms * 2, AIM_MAX_BACK_OFF_MS)
							 : AIM_FIRST_BACK_OFF_MS;
	schedule->is_failing = true;
	if (logs)
		schedule->logged_us = aim_job_gave_up_waiting() ? AIM_LONG_AGO : schedule->called_us;
	aim_job_attempt(count_failure, schedule->relid, "forwarding queued events");
}

/*
 * Make an exchange with each node that aim_forwarding_list() has just noted, if it has rows or is
 * to be polled.  Returns the milliseconds until that is wanted again, if no commit comes first.
 */
long
aim_forwarding_run(void)
{
	long next_ms = AIM_TICK_MS;
	ListCell *cell;

	foreach (cell, schedules)
	{
		Schedule *schedule = lfirst(cell);
		TimestampTz now = GetCurrentTimestamp();

		if (!schedule->is_listed)
			continue;
		schedule->is_listed = false;
		if (pause_is_over(schedule) || (schedule->search_at <= now && !schedule->is_failing))
			serve_node(schedule);
		else if (schedule->search_at > now &&
				 schedule->search_at < TimestampTzPlusMilliseconds(now, next_ms))
			next_ms = TimestampDifferenceMilliseconds(now, schedule->search_at);
		next_ms =
			Min(next_ms,
				Max(schedule->pause_ms - (aim_monotonic_us() - schedule->called_us) / 1000, 0));
	}
	return next_ms;
}
