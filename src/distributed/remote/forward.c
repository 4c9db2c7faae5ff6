/*
 * forward.c
 *		Taking the events of a distributed matrix from its queue to its nodes.
 *
 * Whoever does so locks the node, and only then takes a snapshot.  Mostly that is a queue worker.
 * A session does it for aim_catch_up(), and before a command that has to come after the queued
 * events, or after their firings.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "distributed/remote/call.h"
#include "distributed/remote/forward.h"
#include "persist/queue_scan.h"

/* About how much one exchange sends. */
#define AIM_FORWARD_BYTES ((int64) 4 * 1024 * 1024)

/* Return the time of the latest event that is due, if it is "clock" now. */
static TimestampTz
due_through(const AimMatrix *matrix, TimestampTz clock)
{
	int64 reorder_us = matrix->definition->reorder_us;

	return reorder_us != AIM_NO_REORDER ? aim_time_before(clock, reorder_us) : DT_NOEND;
}

/* Return when a worker should next search the subqueues of a node's shards. */
TimestampTz
aim_forward_search_at(const AimMatrix *matrix, const AimNode *node)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	TimestampTz at = DT_NOEND;

	for (int shard = -1; (shard = bms_next_member(node->shards, shard)) >= 0;)
		at = Min(at, aim_queue_cursor_status(&handle->cursors[shard]).search_at);
	return at;
}

/* Return those of a node's shards whose subqueues may have rows that are due. */
static Bitmapset *
find_busy_shards(const AimMatrix *matrix, const AimNode *node, TimestampTz clock)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	Bitmapset *busy = NULL;

	for (int shard = -1; (shard = bms_next_member(node->shards, shard)) >= 0;)
		if (aim_queue_cursor_status(&handle->cursors[shard]).search_at <= clock)
			busy = bms_add_member(busy, shard);
	return busy;
}

/*
 * Return the watermark for some shards: their subqueues have no earlier event, and any earlier one
 * that is still to come will be out of order.
 */
static TimestampTz
find_watermark(const AimMatrix *matrix, const Bitmapset *shards, Snapshot snapshot,
			   TimestampTz clock)
{
	TimestampTz watermark = Min(clock, due_through(matrix, clock));

	for (int shard = -1; (shard = bms_next_member(shards, shard)) >= 0;)
		watermark = aim_queue_scan_earliest(matrix, shard, snapshot, watermark);
	return watermark;
}

/* Return the node with this link for calls as it is now, or NULL if it has no shard. */
static const AimNode *
find_node(const AimMatrix *matrix, Oid calls)
{
	ListCell *cell;

	foreach (cell, aim_placement_nodes(matrix->relid))
	{
		const AimNode *node = lfirst(cell);

		if (node->links[AIM_LINK_CALLS] == calls && !bms_is_empty(node->shards))
			return node;
	}
	return NULL;
}

/*
 * Send a node some of its rows that are due, as the first half of a worker's transaction.  The
 * worker has locked the source and the matrix.  If there are no rows, the node is called only if
 * "polls" is set.  Returns NULL if it was not called, as when another process is at work on it.
 * Otherwise the worker goes on with aim_exchange_finish().
 */
AimExchange *
aim_forward_batch(const AimMatrix *matrix, Oid calls, bool polls)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	const AimNode *node = find_node(matrix, calls);
	TimestampTz clock = GetCurrentTimestamp();
	TimestampTz through = due_through(matrix, clock);
	AimExchange *exchange;
	AimQueueProgress *progress;
	Bitmapset *busy;
	Snapshot snapshot;
	int count = 0;

	/* A shard may have moved before we got the lock. */
	if (node == NULL || !aim_placement_lock_node(node, false) ||
		(node = find_node(matrix, calls)) == NULL)
		return NULL;

	snapshot = RegisterSnapshot(GetLatestSnapshot());
	busy = find_busy_shards(matrix, node, clock);
	progress = palloc(bms_num_members(busy) * sizeof(AimQueueProgress));
	exchange = palloc(sizeof(AimExchange));
	*exchange =
		(AimExchange){matrix, node, AIM_EXCHANGE_ROUTINE,
					  find_watermark(matrix, busy, snapshot, clock), .outcome = AIM_EXCHANGE_IDLE};
	for (int shard = -1, quota_bytes = AIM_FORWARD_BYTES / Max(bms_num_members(busy), 1);
		 (shard = bms_next_member(busy, shard)) >= 0; count++)
	{
		AimQueueScan *scan = aim_queue_scan_begin(matrix, shard, snapshot, true);
		bool has_more;

		exchange->rows =
			list_concat(exchange->rows,
						aim_queue_scan_read(scan, through, PG_INT32_MAX, quota_bytes, &(int){0}));
		has_more = aim_queue_scan_has_next(scan, through);
		progress[count] = aim_queue_scan_end(scan);
		if (has_more)
			progress[count].search_at = DT_NOBEGIN;
	}
	UnregisterSnapshot(snapshot);

	polls |= exchange->rows != NIL;
	if (polls)
		aim_exchange_send(exchange);
	count = 0;
	for (int shard = -1;
		 exchange->outcome != AIM_EXCHANGE_REPEATED && (shard = bms_next_member(busy, shard)) >= 0;)
		aim_queue_cursor_move(&handle->cursors[shard], &progress[count++]);
	return polls ? exchange : NULL;
}

/* Make an exchange, and then further ones without rows until the node has nothing more. */
static void
exchange_all(AimExchange exchange)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim exchange", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);

	do
	{
		CHECK_FOR_INTERRUPTS();
		aim_exchange_send(&exchange);
		aim_exchange_finish(&exchange);
		MemoryContextReset(scratch);
		exchange.mode = AIM_EXCHANGE_FETCH;
		exchange.rows = NIL;
	} while (exchange.has_more);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}

/* Lock the nodes of a matrix, and return those that have shards.  None moves a shard after that. */
static List *
lock_nodes(const AimMatrix *matrix)
{
	List *nodes = NIL;
	ListCell *cell;

	aim_placement_lock_shards(matrix);
	foreach (cell, aim_placement_nodes(matrix->relid))
	{
		aim_placement_lock_node(lfirst(cell), true);
		if (!bms_is_empty(((AimNode *) lfirst(cell))->shards))
			nodes = lappend(nodes, lfirst(cell));
	}
	return nodes;
}

/*
 * Take all firings that the nodes of a locked matrix have, and keep their workers from firing more
 * until this transaction ends.  The nodes learn how far they have come by "clock", which may be
 * -infinity.
 */
void
aim_forward_fetch(const AimMatrix *matrix, TimestampTz clock)
{
	ListCell *cell;

	foreach (cell, lock_nodes(matrix))
	{
		const AimNode *node = lfirst(cell);
		Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
		AimExchange exchange = {matrix, node, AIM_EXCHANGE_FETCH, DT_NOBEGIN};

		if (clock != DT_NOBEGIN)
			exchange.watermark = find_watermark(matrix, node->shards, snapshot, clock);
		UnregisterSnapshot(snapshot);
		exchange_all(exchange);
	}
}

/* A session's pass over the subqueues of one node. */
typedef struct Pass
{
	AimMatrix *matrix;
	const AimNode *node;
	MemoryContext context; /* for "rows" */
	List *rows;			   /* that have yet to be sent */
	int64 size_bytes;	   /* of those */
} Pass;

/* Have the node take the rows of a pass, and apply all that it has. */
static void
send_rows(Pass *pass)
{
	exchange_all(
		(AimExchange){pass->matrix, pass->node, AIM_EXCHANGE_APPLY, DT_NOBEGIN, pass->rows});
	MemoryContextReset(pass->context);
	pass->rows = NIL;
	pass->size_bytes = 0;
}

/*
 * Add a scan's remaining committed rows, up to the time "through", to a pass.  If "select" is
 * given, only the rows that it chooses are added.  The rows are sent whenever there are enough for
 * an exchange.
 */
static void
add_rows(Pass *pass, AimQueueScan *scan, TimestampTz through, AimRowSelector select,
		 const void *arg)
{
	while (aim_queue_scan_has_next(scan, through))
	{
		MemoryContext caller = MemoryContextSwitchTo(pass->context);
		List *rows = aim_queue_scan_read(scan, through, PG_INT32_MAX, AIM_MESSAGE_BYTES, &(int){0});
		ListCell *cell;

		foreach (cell, rows)
			pass->size_bytes +=
				((AimQueueRow *) lfirst(cell))->events.len + AIM_QUEUE_ROW_OVERHEAD_BYTES;
		foreach (cell, select != NULL ? select(pass->matrix, rows, arg) : rows)
			if (!((AimQueueRow *) lfirst(cell))->is_own)
				pass->rows = lappend(pass->rows, lfirst(cell));
		MemoryContextSwitchTo(caller);
		if (pass->size_bytes >= AIM_FORWARD_BYTES)
			send_rows(pass);
	}
}

/*
 * Have a locked node apply the committed events that are due, and take all its firings.  If
 * "select_held" is given, it chooses held rows that are applied too.
 */
void
aim_forward_catch_up_node(AimMatrix *matrix, const AimNode *node, AimRowSelector select_held,
						  const void *arg)
{
	TimestampTz through = due_through(matrix, GetCurrentTimestamp());
	Pass pass = {
		matrix, node,
		AllocSetContextCreate(CurrentMemoryContext, "aim forward", ALLOCSET_DEFAULT_SIZES)};
	Snapshot snapshot;

	/* The node may have taken some of the rows already. */
	exchange_all((AimExchange){matrix, node, AIM_EXCHANGE_FETCH, DT_NOBEGIN});

	CommandCounterIncrement();
	snapshot = RegisterSnapshot(GetLatestSnapshot());
	for (int shard = -1; (shard = bms_next_member(node->shards, shard)) >= 0;)
	{
		AimQueueScan *scan = aim_queue_scan_begin(matrix, shard, snapshot, false);

		add_rows(&pass, scan, through, NULL, NULL);
		if (select_held != NULL)
			add_rows(&pass, scan, DT_NOEND, select_held, arg);
		(void) aim_queue_scan_end(scan);
	}
	UnregisterSnapshot(snapshot);
	send_rows(&pass);
	MemoryContextDelete(pass.context);
}

/*
 * Call aim_forward_catch_up_node() for each node of a locked matrix.  Returns false if this
 * transaction has queued events itself.  Those are left, since a node could commit them although it
 * does not.
 */
bool
aim_forward_catch_up(AimMatrix *matrix, AimRowSelector select_held, const void *arg)
{
	ListCell *cell;

	foreach (cell, lock_nodes(matrix))
		aim_forward_catch_up_node(matrix, lfirst(cell), select_held, arg);
	return !aim_queue_measure(matrix).has_own_events;
}

/* Wait while the workers of a locked matrix's nodes apply long backlogs, all at the same time. */
void
aim_forward_await_nodes(const AimMatrix *matrix)
{
	ListCell *cell;

	foreach (cell, aim_placement_nodes(matrix->relid))
		if (!bms_is_empty(((AimNode *) lfirst(cell))->shards))
			aim_call(lfirst(cell),
					 aim_message_request_for(AIM_REQUEST_AWAIT, matrix->definition->uid));
}
