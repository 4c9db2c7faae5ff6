/*
 * dequeue.c
 *		Taking events from the queue of an asynchronous matrix.
 *
 * Whoever takes events holds AIM_LOCK_QUEUE until its transaction ends, takes its snapshot after
 * that, and deletes the rows in the transaction that applies them.  So each event is applied
 * exactly once, and in the queue's order.  Mostly that is a queue worker, a batch at a time.  A
 * session does it for aim_catch_up(), and before a command that has to come after the queued
 * events.
 *
 * An event is *held* while its time is later than the matrix's clock less "reorder", and else is
 * *due*.
 *
 * The events of a distributed matrix are applied on its nodes, so distributed/remote/forward.c
 * takes those.
 */
#include "postgres.h"

#include "access/tableam.h"
#include "access/xact.h"
#include "distributed/remote/forward.h"
#include "miscadmin.h"
#include "storage/latch.h"
#include "utils/snapmgr.h"
#include "utils/wait_event.h"

#include "compat.h"
#include "extension/progress.h"
#include "matrix/cache.h"
#include "persist/load.h"
#include "persist/queue.h"
#include "persist/queue_scan.h"
#include "pipeline/dequeue.h"
#include "pipeline/queued_events.h"
#include "pipeline/statement.h"
#include "shmem/fault.h"
#include "shmem/memory.h"
#include "shmem/monotonic.h"
#include "store/newest.h"
#include "store/shortage.h"
#include "store/status.h"

/* A worker's batch grows or shrinks so as to take about this long, within the next two limits. */
#define AIM_BATCH_US (INT64CONST(100) * 1000)
#define AIM_MAX_BATCH_EVENTS 16384
#define AIM_MAX_BATCH_BYTES ((int64) 16 * 1024 * 1024)

/*
 * A session leaves a backlog of more events than this to a worker, unless that makes no progress.
 */
#define AIM_LONG_BACKLOG_EVENTS 10000
#define AIM_NO_PROGRESS_MS 1000
#define AIM_PROGRESS_POLL_MS 5

/* One pass over a queue. */
typedef struct Dequeue
{
	struct Dequeue *outer; /* the pass, of another matrix, whose action has led to this one */
	AimMatrix *matrix;
	Snapshot snapshot;
	AimQueueScan *scan;
	TimestampTz due_through; /* the time of the latest event that is due */
} Dequeue;

/* The pass whose events are being applied, if there is one. */
static Dequeue *applying;

/* Return true if this session is running an action for one of the matrix's queued events. */
bool
aim_dequeue_is_running(Oid relid)
{
	for (const Dequeue *pass = applying; pass != NULL; pass = pass->outer)
		if (pass->matrix->relid == relid)
			return true;
	return false;
}

/* Return the time of the latest event that is due.  The scan has just begun. */
static TimestampTz
find_due_through(const AimMatrix *matrix, AimQueueScan *scan)
{
	const AimDefinition *definition = matrix->definition;
	TimestampTz clock = GetCurrentTimestamp();

	if (definition->reorder_us == AIM_NO_REORDER)
		return DT_NOEND;
	if (definition->event_clock)
	{
		clock = aim_queue_scan_newest(scan);
		clock =
			Max(clock, aim_newest_time(aim_load_store(aim_handle_open(matrix), matrix), matrix));
	}
	return clock != DT_NOBEGIN ? aim_time_before(clock, definition->reorder_us) : DT_NOBEGIN;
}

/* Begin a pass under a new snapshot.  "will_move" is as for aim_queue_cursor_read(). */
static Dequeue
begin_pass(AimMatrix *matrix, int subqueue, bool will_move)
{
	Dequeue pass = {applying, matrix};

	CommandCounterIncrement();
	pass.snapshot = RegisterSnapshot(GetLatestSnapshot());
	pass.scan = aim_queue_scan_begin(matrix, subqueue, pass.snapshot, will_move);
	pass.due_through = find_due_through(matrix, pass.scan);
	return pass;
}

/* End a pass that does not move the cursor, and return its snapshot, which is still registered. */
static Snapshot
end_pass(const Dequeue *pass)
{
	(void) aim_queue_scan_end(pass->scan);
	return pass->snapshot;
}

/* Read the next rows up to a time, until they have at least "limit" events.  Sets "*nevents". */
static List *
read_rows(const Dequeue *pass, TimestampTz through, int limit, int *nevents)
{
	return aim_queue_scan_read(pass->scan, through, limit, AIM_MAX_BATCH_BYTES, nevents);
}

/* Put the last "count" events of a deleted row back, under the same key. */
static void
put_back(AimQueueWriter *writer, AimQueueRow *row, int count)
{
	AimQueueRow rest = *row;

	row->nevents -= count;
	rest.nevents = count;
	rest.nskipped = 0;
	aim_packed_row_skip(&rest.events, row->nevents * row->signature.ncolumns);
	aim_queue_insert(writer, &rest);
}

/* Return true if one of a matrix's live campaigns has an action, or emits. */
static bool
has_actions(const AimMatrix *matrix)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);
	bool found = false;

	while (!found && aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);

		found = aim_campaign_is_delivered(campaign);
	}
	aim_campaign_scan_end(&scan);
	return found;
}

/*
 * Raise an error if an action would run without seeing what was committed with its event, as this
 * transaction keeps a snapshot from before that.
 */
static void
check_visible(const AimQueueWriter *writer, const List *rows)
{
	TupleTableSlot *slot = table_slot_create(writer->table, NULL);
	bool is_visible = true;

	for (int i = 0; is_visible && i < list_length(rows); i++)
		is_visible =
			table_tuple_fetch_row_version(writer->table, &((AimQueueRow *) list_nth(rows, i))->tid,
										  GetTransactionSnapshot(), slot);
	ExecDropSingleTupleTableSlot(slot);
	if (!is_visible && has_actions(writer->matrix))
		ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
				errmsg("could not apply the queued events of matrix \"%s\" under this "
					   "transaction's snapshot",
					   writer->matrix->name),
				errdetail("Some were committed after it was taken, and their actions would not see "
						  "what was committed with them."),
				errhint("Try again, or use READ COMMITTED."));
}

/* Error context callback for applying the events of a matrix. */
static void
report_matrix(void *matrix)
{
	errcontext("applying queued events of matrix \"%s\"", ((const AimMatrix *) matrix)->name);
}

/*
 * Delete some rows and apply their events, but for the last "nleft" of the last row.  Conditions
 * read tables under the pass's snapshot, which sees all that was committed with those events.
 */
static void
take_rows(Dequeue *pass, const List *rows, int nleft)
{
	ErrorContextCallback context = {error_context_stack, report_matrix, pass->matrix};
	AimQueueWriter writer;
	ListCell *cell;

	if (rows == NIL)
		return;
	writer = aim_queue_begin_writing(pass->matrix);
	if (IsolationUsesXactSnapshot())
		check_visible(&writer, rows);
	foreach (cell, rows)
		aim_queue_delete(&writer, lfirst(cell));
	if (nleft > 0)
		put_back(&writer, llast(rows), nleft);
	aim_queue_end_writing(&writer);
	aim_fault_at_step("dequeue deleted");

	applying = pass;
	PG_TRY();
	{
		error_context_stack = &context;
		PushCopiedSnapshot(pass->snapshot);
		aim_queued_events_apply(pass->matrix, rows);
		PopActiveSnapshot();
	}
	PG_FINALLY();
	{
		applying = pass->outer;
	}
	PG_END_TRY();
	aim_fault_at_step("dequeue applied");
}

/* Return the size for the next batch, after one that had so many events and took so long. */
static int
next_batch_events(int nevents, int64 took_us)
{
	int64 fitting = nevents * AIM_BATCH_US / Max(took_us, 1);

	return (int) Max(Min(Min(fitting, AIM_MAX_BATCH_EVENTS),
						 Max(nevents * AIM_BATCH_GROWTH, AIM_FIRST_BATCH_EVENTS)),
					 1);
}

/*
 * Apply a batch of the events that are due, as a worker's whole transaction.  The worker has locked
 * the source, the matrix and its queue.  Returns true if more are due.
 */
bool
aim_dequeue_batch(AimMatrix *matrix)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	AimStore *store = aim_load_store(handle, matrix);
	int64 began_us = aim_monotonic_us();
	Dequeue pass = begin_pass(matrix, AIM_SUBQUEUE_EVENTS, true);
	int limit = aim_shortage_limit_claims(store, aim_queue_scan_batch_events(pass.scan));
	int nevents;
	List *rows = read_rows(&pass, pass.due_through, limit, &nevents);
	int nleft = Max(nevents - limit, 0);
	bool has_more = nleft > 0 || aim_queue_scan_has_next(pass.scan, pass.due_through);
	AimQueueProgress progress = aim_queue_scan_end(pass.scan);

	take_rows(&pass, rows, nleft);
	UnregisterSnapshot(pass.snapshot);

	if (has_more)
		progress.search_at = DT_NOBEGIN;
	if (nevents > 0)
		progress.batch_events = next_batch_events(nevents - nleft, aim_monotonic_us() - began_us);
	aim_queue_cursor_move(&handle->cursors[AIM_SUBQUEUE_EVENTS], &progress);
	return has_more;
}

/*
 * Return true if a subqueue has more than "limit" events due, and the first of them were queued no
 * later than the row with the number "last".
 */
static bool
has_backlog(AimMatrix *matrix, int subqueue, int64 last, int limit)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim backlog", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	Dequeue pass = begin_pass(matrix, subqueue, false);
	int nevents;
	const List *rows = read_rows(&pass, pass.due_through, limit, &nevents);
	bool found = rows != NIL && ((AimQueueRow *) llast(rows))->key.number <= last &&
				 aim_queue_scan_has_next(pass.scan, pass.due_through);

	UnregisterSnapshot(end_pass(&pass));
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
	return found;
}

/* Wait until a worker has been through a queue once more.  Returns false if none has for long. */
static bool
await_progress(AimQueueCursor *cursor)
{
	uint32 nmoves = aim_queue_cursor_status(cursor).nmoves;
	int64 began_us = aim_monotonic_us();

	while (aim_queue_cursor_status(cursor).nmoves == nmoves)
	{
		if (aim_monotonic_has_passed(began_us, AIM_NO_PROGRESS_MS))
			return false;
		(void) WaitLatch(MyLatch, WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH,
						 AIM_PROGRESS_POLL_MS, aim_wait_event("AimCatchUp"));
		ResetLatch(MyLatch);
		CHECK_FOR_INTERRUPTS();
	}
	return true;
}

/* Return how many events a matrix has applied or skipped since the server started. */
static int64
count_taken(const AimMatrix *matrix)
{
	AimMatrixStatus status;

	aim_status_read(matrix->relid, &status);
	return status.events + status.skipped_events;
}

/* Wait while has_backlog() is true.  Returns false if no worker has made progress for long. */
static bool
await_subqueue(AimMatrix *matrix, int subqueue, int64 last, int limit)
{
	int64 ntaken = count_taken(matrix);

	while (has_backlog(matrix, subqueue, last, limit))
	{
		int64 nbefore = ntaken;

		if (!await_progress(&aim_handle_open(matrix)->cursors[subqueue]))
			return false;
		ntaken = count_taken(matrix);
		aim_progress_advance(AIM_PHASE_WAITING_FOR_WORKER, ntaken - nbefore);
	}
	return true;
}

/*
 * Wait while a worker applies a long backlog of a locked matrix.  The caller is about to apply the
 * rest, in one transaction, whose changes must fit in memory.  A transaction that has written does
 * not wait, since the worker may be waiting for it.
 */
void
aim_dequeue_await_worker(AimMatrix *matrix)
{
	AimMatrixHandle *handle;
	AimQueueWriter writer;
	int64 last;
	int limit;

	if (!aim_matrix_is_async(matrix) || TransactionIdIsValid(GetTopTransactionIdIfAny()))
		return;
	handle = aim_handle_open(matrix);
	limit = aim_shortage_limit_claims(
		aim_load_store(handle, matrix),
		(int) Min(AIM_LONG_BACKLOG_EVENTS, aim_memory_limit_bytes() / BLCKSZ + 1));
	writer = aim_queue_begin_writing(matrix);
	last = aim_queue_draw_number(&writer);
	aim_queue_end_writing(&writer);

	if (!aim_matrix_is_distributed(matrix))
	{
		await_subqueue(matrix, AIM_SUBQUEUE_EVENTS, last, limit);
		return;
	}
	for (int shard = 0; shard < matrix->definition->nshards; shard++)
		if (!await_subqueue(matrix, shard, last, limit / matrix->definition->nshards + 1))
			break;
	aim_forward_await_nodes(matrix);
}

/*
 * Take the rest of a pass's rows up to a time, or if "keys" is given, those of them that have an
 * event for one.  Returns false if there was none.
 */
static bool
take_through(Dequeue *pass, TimestampTz through, const AimKeySet *keys)
{
	MemoryContext batch =
		AllocSetContextCreate(CurrentMemoryContext, "aim dequeue", ALLOCSET_DEFAULT_SIZES);
	bool found = false;

	while (aim_queue_scan_has_next(pass->scan, through))
	{
		MemoryContext caller = MemoryContextSwitchTo(batch);
		List *rows = read_rows(pass, through, AIM_MAX_BATCH_EVENTS, &(int){0});

		take_rows(pass, keys != NULL ? aim_queued_events_select(pass->matrix, rows, keys) : rows,
				  0);
		found = true;
		MemoryContextSwitchTo(caller);
		MemoryContextReset(batch);
	}
	MemoryContextDelete(batch);
	return found;
}

/* Lock an asynchronous matrix as a writer does, and then its queue.  Begin a pass over that. */
static Dequeue
begin_session_pass(Oid relid)
{
	AimMatrix *matrix = aim_matrix_open(relid, RowExclusiveLock);

	aim_statement_check_not_applying();
	if (aim_dequeue_is_running(relid))
		ereport(
			ERROR, errcode(ERRCODE_OBJECT_IN_USE),
			errmsg("cannot apply the queued events of matrix \"%s\" from one of its own actions",
				   matrix->name));
	aim_handle_lock(relid, AIM_LOCK_QUEUE, false, true);
	return begin_pass(matrix, AIM_SUBQUEUE_EVENTS, false);
}

/*
 * Apply all events in the queue of a matrix that is not distributed.  Returns false if there were
 * none.
 */
static bool
take_all(Oid relid)
{
	Dequeue pass = begin_session_pass(relid);
	bool found = take_through(&pass, DT_NOEND, NULL);

	UnregisterSnapshot(end_pass(&pass));
	CommandCounterIncrement();
	return found;
}

/*
 * Have the nodes of a distributed matrix apply its committed events; see aim_forward_catch_up().
 * If this transaction has queued some itself, report that at "elevel".
 */
static void
take_on_nodes(Oid relid, AimRowSelector select_held, const void *arg, int elevel)
{
	AimMatrix *matrix = aim_matrix_open(relid, RowExclusiveLock);

	aim_statement_check_not_applying();
	if (!aim_forward_catch_up(matrix, select_held, arg))
		ereport(elevel, errcode(ERRCODE_ACTIVE_SQL_TRANSACTION),
				errmsg("cannot apply the events that this transaction has queued for matrix \"%s\"",
					   matrix->name),
				errdetail("Its nodes take only events that have been committed."),
				errhint("Commit first."));
}

/* An AimRowSelector: select all rows. */
static List *
select_all(AimMatrix *matrix, List *rows, const void *unused)
{
	return rows;
}

/* An AimRowSelector: select the rows that have an event for a key of an AimKeySet. */
static List *
select_by_keys(AimMatrix *matrix, List *rows, const void *keys)
{
	return aim_queued_events_select(matrix, rows, keys);
}

/*
 * Apply all events that are in a locked, asynchronous matrix's queue now, held or not.  That
 * includes this transaction's own, unless the matrix is distributed.
 */
void
aim_dequeue_catch_up(const AimMatrix *matrix)
{
	if (aim_matrix_is_distributed(matrix))
		take_on_nodes(matrix->relid, select_all, NULL, NOTICE);
	else
		take_all(matrix->relid);
}

/*
 * Empty a matrix's queue, if it has one, by applying its events and those that their actions add.
 * The caller has locked out its writers.
 */
void
aim_dequeue_drain(const AimMatrix *matrix)
{
	if (aim_matrix_is_async(matrix) && aim_matrix_is_distributed(matrix))
		take_on_nodes(matrix->relid, select_all, NULL, ERROR);
	else
		while (aim_matrix_is_async(matrix) && take_all(matrix->relid))
			;
}

/* An AimRowSelector: select no row. */
static List *
select_none(AimMatrix *matrix, List *rows, const void *unused)
{
	return NIL;
}

/* Return true if "changed" cannot compute one of the events in a subqueue of a matrix. */
static bool
would_fail(AimMatrix *matrix, int subqueue, AimMatrix *changed)
{
	MemoryContext batch =
		AllocSetContextCreate(CurrentMemoryContext, "aim dequeue", ALLOCSET_DEFAULT_SIZES);
	Dequeue pass = begin_pass(matrix, subqueue, false);
	bool fails = false;

	while (!fails && aim_queue_scan_has_next(pass.scan, DT_NOEND))
	{
		MemoryContext caller = MemoryContextSwitchTo(batch);

		fails = aim_queued_events_would_fail(
			changed, read_rows(&pass, DT_NOEND, AIM_MAX_BATCH_EVENTS, &(int){0}));
		MemoryContextSwitchTo(caller);
		MemoryContextReset(batch);
	}
	UnregisterSnapshot(end_pass(&pass));
	MemoryContextDelete(batch);
	return fails;
}

/*
 * Empty a matrix's queue if an input that is about to be added would fail for one of its events.
 * Their writers could not have known, and they would be skipped for all attributes.  "copy" is from
 * aim_redefine_begin(), and has those inputs in its definition.
 */
void
aim_dequeue_before_new_inputs(const AimMatrix *copy)
{
	AimMatrix *matrix;
	AimMatrix *changed;
	bool fails = false;

	if (!aim_matrix_is_async(copy))
		return;
	changed = aim_matrix_with_new_inputs(copy);
	if (changed->ninputs == copy->ninputs)
		return;
	matrix = aim_matrix_open(copy->relid, NoLock);

	/* The queues of nodes cannot be read from here, but they hold nothing back. */
	if (aim_matrix_is_distributed(matrix))
		take_on_nodes(matrix->relid, select_none, NULL, DEBUG1);
	for (int i = 0; !fails && i < aim_matrix_count_subqueues(matrix); i++)
		fails = would_fail(matrix, i, changed);
	if (fails)
		aim_dequeue_drain(matrix);
}

/*
 * Apply the events that are due, and the held ones of some keys.  No one else applies any until the
 * transaction ends.  For a local matrix, this returns a registered snapshot that sees exactly those
 * of these keys' events which have then been applied, and otherwise InvalidSnapshot.
 */
Snapshot
aim_dequeue_keys(const AimMatrix *matrix, const AimKeySet *keys)
{
	Dequeue pass;

	if (aim_matrix_is_distributed(matrix))
	{
		take_on_nodes(matrix->relid, select_by_keys, keys, ERROR);
		return InvalidSnapshot;
	}
	pass = begin_session_pass(matrix->relid);
	take_through(&pass, pass.due_through, NULL);
	take_through(&pass, DT_NOEND, keys);
	CommandCounterIncrement();
	return end_pass(&pass);
}

/*
 * Return the time up to which an asynchronous matrix has applied its events, given a time on the
 * wall clock.  No earlier event is queued, may yet be put in order, or is waiting on the
 * coordinator.
 */
TimestampTz
aim_dequeue_applied_through(const AimMatrix *matrix, TimestampTz clock)
{
	int64 reorder_us = matrix->definition->reorder_us;
	Snapshot snapshot;

	if (reorder_us != AIM_NO_REORDER)
		clock = aim_time_before(clock, reorder_us);
	if (aim_matrix_has_outbox(matrix))
	{
		TimestampTz watermark =
			(TimestampTz) aim_handle_get(aim_handle_open(matrix), AIM_VARIABLE_WATERMARK);

		clock = watermark != 0 ? Min(clock, watermark) : DT_NOBEGIN;
	}

	CommandCounterIncrement();
	snapshot = RegisterSnapshot(GetLatestSnapshot());
	clock = aim_queue_scan_earliest(matrix, AIM_SUBQUEUE_EVENTS, snapshot, clock);
	UnregisterSnapshot(snapshot);
	return clock;
}
