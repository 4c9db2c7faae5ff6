/*
 * batches.c
 *		Answering the exchanges that distributed/remote/exchange.c describes.
 */
#include "postgres.h"

#include "access/xact.h"
#include "libpq/pqformat.h"
#include "miscadmin.h"
#include "utils/snapmgr.h"

#include "distributed/node/node.h"
#include "distributed/node/receipts.h"
#include "distributed/remote/confirmation.h"
#include "distributed/remote/exchange.h"
#include "persist/queue_scan.h"
#include "pipeline/dequeue.h"
#include "shmem/fault.h"

/* The start of a request. */
typedef struct Header
{
	AimOpenShare open;
	AimExchangeMode mode;
	int64 last_batch;
	AimFingerprints wanted;
	TimestampTz watermark;
} Header;

/* Read a request up to its rows, and lock the share as its mode demands. */
static Header
read_header(StringInfo request)
{
	Header header = {aim_node_open(pq_getmsgint64(request), RowExclusiveLock)};
	Oid relid = header.open.matrix->relid;

	header.mode = pq_getmsgbyte(request);
	header.last_batch = pq_getmsgint64(request);
	header.wanted.definition = pq_getmsgint64(request);
	header.wanted.campaigns = pq_getmsgint64(request);
	if (header.mode > AIM_EXCHANGE_APPLY)
		aim_message_fail();
	if (!bms_is_subset(aim_message_get_set(request), header.open.share->held))
		aim_node_report_lack(header.open.matrix);
	header.watermark = pq_getmsgint64(request);

	/* The call of a coordinator that has crashed may still be about to commit. */
	aim_handle_lock(relid, AIM_LOCK_EXCHANGE, false, true);
	if (header.mode != AIM_EXCHANGE_ROUTINE)
	{
		aim_handle_lock(relid, AIM_LOCK_QUEUE, false, true);
		aim_share_lock_timers(relid, ExclusiveLock);
	}
	return header;
}

/*
 * Return the sort time for new rows.  It is the watermark, so that the first row of the queue tells
 * how far the share has come.  But no row may come before one that is queued already.
 */
static TimestampTz
find_sort_time(const Header *header)
{
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	AimQueueScan *scan =
		aim_queue_scan_begin(header->open.matrix, AIM_SUBQUEUE_EVENTS, snapshot, false);
	TimestampTz newest = aim_queue_scan_newest(scan);

	(void) aim_queue_scan_end(scan);
	UnregisterSnapshot(snapshot);
	return Max(newest, Min(header->watermark, END_TIMESTAMP - 1));
}

/* Put the rows of a request into the queue, and begin the receipt with their count and names. */
static uint32
take_rows(const Header *header, StringInfo request, AimQueueWriter *writer, StringInfo receipt)
{
	uint32 count = pq_getmsgint(request, sizeof(uint32));
	TimestampTz sort_time = count > 0 ? find_sort_time(header) : DT_NOBEGIN;
	StringInfoData names = *request;

	for (uint32 i = 0; i < count; i++)
		(void) aim_exchange_get_name(request);
	pq_sendint32(receipt, count);
	pq_sendbytes(receipt, names.data + names.cursor, request->cursor - names.cursor);

	for (uint32 i = 0; i < count; i++)
	{
		AimQueueRow row = aim_exchange_get_name(&names);

		CHECK_FOR_INTERRUPTS();
		row.subqueue = AIM_SUBQUEUE_EVENTS;
		row.key = (AimQueueKey){sort_time, aim_queue_draw_number(writer)};
		row.nevents = (int32) pq_getmsgint(request, sizeof(int32));
		row.events.len = (int) pq_getmsgint(request, sizeof(int32));
		row.events.data = unconstify(char *, pq_getmsgbytes(request, row.events.len));
		if (!aim_queue_get_body(&row))
			aim_message_fail();
		aim_queue_insert(writer, &row);
	}
	return count;
}

/* Move some records from the outbox to the end of a receipt.  Returns true if more are left. */
static bool
take_firings(const Header *header, AimQueueWriter *writer, StringInfo receipt)
{
	bool will_move = header->mode == AIM_EXCHANGE_ROUTINE;
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	AimQueueScan *scan =
		aim_queue_scan_begin(writer->matrix, AIM_SUBQUEUE_OUTBOX, snapshot, will_move);
	const List *rows =
		aim_queue_scan_read(scan, DT_NOEND, PG_INT32_MAX, AIM_MESSAGE_BYTES, &(int){0});
	bool has_more = aim_queue_scan_has_next(scan, DT_NOEND);
	AimQueueProgress progress = aim_queue_scan_end(scan);
	ListCell *cell;

	UnregisterSnapshot(snapshot);
	foreach (cell, rows)
	{
		const AimQueueRow *row = lfirst(cell);

		pq_sendbytes(receipt, row->events.data + row->events.cursor,
					 row->events.len - row->events.cursor);
		aim_queue_delete(writer, row);
	}
	if (will_move)
		aim_queue_cursor_move(&writer->handle->cursors[AIM_SUBQUEUE_OUTBOX], &progress);
	return has_more;
}

static void
put_reply(StringInfo reply, AimExchangeOutcome outcome, int64 last_batch, bool has_more,
		  const StringInfoData *receipt)
{
	pq_sendbyte(reply, outcome);
	pq_sendint64(reply, last_batch);
	pq_sendbyte(reply, has_more);
	if (receipt != NULL)
		pq_sendbytes(reply, receipt->data + receipt->cursor, receipt->len - receipt->cursor);
}

/*
 * Make the next batch of a request's rows and the waiting firings, unless there are neither.  An
 * exchange that applies events always makes one, so that the coordinator would notice its loss.
 */
static void
make_batch(const Header *header, StringInfo request, StringInfo reply)
{
	const AimMatrix *share = header->open.matrix;
	AimQueueWriter writer = aim_queue_begin_writing(share);
	StringInfo receipt = makeStringInfo();
	uint32 nrows = take_rows(header, request, &writer, receipt);
	int names_bytes = receipt->len;
	bool has_more;

	if (header->mode == AIM_EXCHANGE_APPLY)
		aim_dequeue_catch_up(share);
	has_more = take_firings(header, &writer, receipt);
	if (header->mode == AIM_EXCHANGE_ROUTINE)
		aim_receipts_trim(&writer, header->last_batch);

	if (nrows == 0 && receipt->len == names_bytes && header->mode != AIM_EXCHANGE_APPLY)
		put_reply(reply, AIM_EXCHANGE_IDLE, header->last_batch, false, NULL);
	else
	{
		/* The coordinator will delete its rows, whatever synchronous_commit says here. */
		ForceSyncCommit();
		aim_receipts_add(&writer, header->last_batch + 1, receipt);
		put_reply(reply, AIM_EXCHANGE_NEW, header->last_batch + 1, has_more, receipt);
		aim_fault_at_step("batch made");
	}
	aim_queue_end_writing(&writer);
	CommandCounterIncrement();
}

/*
 * Answer AIM_REQUEST_EXCHANGE: queue the request's rows and return the waiting firings.  If the
 * coordinator is behind, repeat the receipt that it lacks instead.
 */
void
aim_node_exchange(StringInfo request, StringInfo reply)
{
	Header header = read_header(request);
	const AimMatrix *share = header.open.matrix;
	AimFingerprints has = header.open.share->has;
	int64 last_batch = aim_receipts_last(share);

	if (last_batch != header.last_batch)
	{
		const StringInfoData *receipt =
			last_batch > header.last_batch ? aim_receipts_read(share, header.last_batch + 1) : NULL;

		put_reply(reply, receipt != NULL ? AIM_EXCHANGE_REPEATED : AIM_EXCHANGE_OUT_OF_STEP,
				  last_batch, true, receipt);
		return;
	}
	if (!aim_matrix_has_outbox(share) ||
		(header.mode != AIM_EXCHANGE_FETCH &&
		 (has.definition != header.wanted.definition || has.campaigns != header.wanted.campaigns)))
	{
		pq_sendbyte(reply, AIM_EXCHANGE_OUTDATED);
		return;
	}

	if (header.mode == AIM_EXCHANGE_ROUTINE)
		aim_confirmation_note(share, has);
	if (header.watermark != DT_NOBEGIN)
		aim_handle_set(aim_handle_open(share), AIM_VARIABLE_WATERMARK, (uint64) header.watermark);
	make_batch(&header, request, reply);
}

/* Answer AIM_REQUEST_AWAIT: wait while the queue worker applies a long backlog of the share. */
void
aim_node_await(StringInfo request, StringInfo reply)
{
	aim_dequeue_await_worker(aim_node_open(pq_getmsgint64(request), RowExclusiveLock).matrix);
}
