/*
 * exchange.c
 *		Sending queued events to a node, and taking its firings, exactly once.
 *
 * An exchange that moves anything is a *batch*, and has the next number.  The node stores a
 * *receipt* for it, and replies with that.  README has the argument.
 *
 * A request (AIM_REQUEST_EXCHANGE) has the matrix's uid, the mode, the number of the coordinator's
 * last batch, the fingerprints and the shards that the node should have, and the watermark.  Then
 * come the count and the names of its rows, and for each its number of events, and its body's size
 * and bytes.
 *
 * A reply has the outcome, the number of the node's last batch, whether it has more, and the
 * receipt.  That is the count and the names of the rows that were taken, and then records as in
 * campaign/firing/outbox.h.
 */
#include "postgres.h"

#include "access/xact.h"
#include "access/xlog.h"
#include "libpq/pqformat.h"
#include "miscadmin.h"
#include "utils/snapmgr.h"

#include "campaign/firing/outbox.h"
#include "distributed/remote/call.h"
#include "distributed/remote/exchange.h"
#include "distributed/remote/sync.h"
#include "matrix/cache.h"
#include "persist/load.h"
#include "persist/queue_scan.h"
#include "shmem/fault.h"

/*
 * Append the name of a queue's row: the fields that tell it from all others that the queue will
 * ever have.
 */
static void
put_name(StringInfo message, const AimQueueRow *row)
{
	pq_sendint32(message, row->subqueue);
	pq_sendint64(message, row->key.time);
	pq_sendint64(message, row->key.number);
	pq_sendint64(message, row->queued_at);
}

/* Build the request for an exchange, in the format described above. */
static StringInfo
write_request(const AimExchange *exchange)
{
	const AimNode *node = exchange->node;
	StringInfo request = aim_message_request_for(AIM_REQUEST_EXCHANGE, node->uid);
	AimFingerprints wanted = {0};
	StringInfo body = makeStringInfo();
	ListCell *cell;

	if (exchange->mode != AIM_EXCHANGE_FETCH)
		wanted = aim_sync_fingerprints(aim_matrix_open(node->matrix, NoLock));
	pq_sendbyte(request, exchange->mode);
	pq_sendint64(request, exchange->last_batch);
	pq_sendint64(request, wanted.definition);
	pq_sendint64(request, wanted.campaigns);
	aim_message_put_set(request, node->shards);
	pq_sendint64(request, exchange->watermark);

	pq_sendint32(request, list_length(exchange->rows));
	foreach (cell, exchange->rows)
		put_name(request, lfirst(cell));
	foreach (cell, exchange->rows)
	{
		const AimQueueRow *row = lfirst(cell);

		resetStringInfo(body);
		aim_queue_put_body(body, row);
		pq_sendint32(request, row->nevents);
		pq_sendint32(request, body->len);
		pq_sendbytes(request, body->data, body->len);
	}
	return request;
}

/* Read the name of a row into an otherwise empty one. */
AimQueueRow
aim_exchange_get_name(StringInfo message)
{
	AimQueueRow row = {.subqueue = (int) pq_getmsgint(message, sizeof(int32))};

	row.key.time = pq_getmsgint64(message);
	row.key.number = pq_getmsgint64(message);
	row.queued_at = pq_getmsgint64(message);
	return row;
}

/*
 * Make the call of an exchange with a locked node, and set its results.  The node is brought up to
 * date first if need be.  Raises an error if its batches and this database's do not fit together.
 */
void
aim_exchange_send(AimExchange *exchange)
{
	const AimNode *node = exchange->node;
	const AimMatrix *matrix = exchange->matrix;
	StringInfo reply;
	int64 theirs;

	/* An attribute that is added later must not share an accumulator that has had events. */
	if (exchange->rows != NIL)
	{
		aim_load_store(aim_handle_open(matrix), matrix);
		(void) aim_handle_draw_batch(aim_handle_open(matrix));
	}

	exchange->last_batch = aim_placement_last_batch(node);
	reply = aim_call(node, write_request(exchange));
	for (int attempt = 1; (exchange->outcome = pq_getmsgbyte(reply)) == AIM_EXCHANGE_OUTDATED;
		 attempt++)
	{
		if (attempt == AIM_MAX_SEND_ATTEMPTS)
			aim_sync_report_outdated(node);
		aim_sync_node(node);
		reply = aim_call(node, write_request(exchange));
	}
	theirs = pq_getmsgint64(reply);
	exchange->has_more = pq_getmsgbyte(reply) != 0;
	exchange->receipt = reply;

	if (exchange->outcome > AIM_EXCHANGE_OUT_OF_STEP)
		aim_message_fail();
	if (exchange->outcome == AIM_EXCHANGE_OUT_OF_STEP && theirs < exchange->last_batch)
		aim_sync_report_lost_batches(matrix, node, theirs, exchange->last_batch);
	if (exchange->outcome == AIM_EXCHANGE_OUT_OF_STEP)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("server \"%s\" is too far ahead of this database for matrix \"%s\"",
					   aim_placement_node_name(node), matrix->name),
				errdetail("It has taken " INT64_FORMAT " batches, of which only " INT64_FORMAT
						  " are known here.",
						  theirs, exchange->last_batch),
				errhint("Recover this database to a later point.  To go on, although queued events "
						"may then "
						"count twice, call aim_adopt_nodes()."));
}

/* Delete the rows that a receipt names, if they are still queued.  Returns how many it names. */
static uint32
delete_taken(const AimMatrix *matrix, StringInfo receipt)
{
	uint32 count = pq_getmsgint(receipt, sizeof(uint32));
	AimQueueWriter writer = aim_queue_begin_writing(matrix);
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());

	for (uint32 i = 0; i < count; i++)
	{
		AimQueueRow named = aim_exchange_get_name(receipt);
		const AimQueueRow *row =
			aim_queue_scan_find(matrix, named.subqueue, snapshot, named.key, ForwardScanDirection);

		CHECK_FOR_INTERRUPTS();
		if (row != NULL && row->key.number == named.key.number && row->queued_at == named.queued_at)
			aim_queue_delete(&writer, row);
	}
	UnregisterSnapshot(snapshot);
	aim_queue_end_writing(&writer);
	return count;
}

/*
 * Act on the receipt of an exchange, if it has one: delete the rows that the node has taken, count
 * the batch, and deliver its firings.  Returns true if it had any.  This leaks into the current
 * memory context.
 */
bool
aim_exchange_finish(const AimExchange *exchange)
{
	uint32 ntaken;
	bool has_firings;

	if (exchange->outcome == AIM_EXCHANGE_IDLE)
		return false;
	aim_fault_at_step("exchange sent");
	ntaken = delete_taken(exchange->matrix, exchange->receipt);
	aim_placement_set_last_batch(exchange->node, exchange->last_batch + 1);

	/* The node must not commit events whose own commits a crash here could still undo. */
	if (ntaken > 0)
		XLogFlush(XactLastRecEnd);

	has_firings = exchange->receipt->cursor < exchange->receipt->len;
	if (has_firings)
		aim_outbox_deliver(exchange->matrix, exchange->receipt);
	CommandCounterIncrement();
	aim_fault_at_step("exchange delivered");
	return has_firings;
}
