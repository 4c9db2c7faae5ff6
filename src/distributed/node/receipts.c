/*
 * receipts.c
 *		What a share remembers of its latest batches.
 *
 * A receipt is a row of a subqueue, whose number is the batch's.  It is kept until the coordinator
 * has committed that batch, and for some minutes in any case: a promoted standby of the coordinator
 * may be a few batches behind.  The last batch always keeps an empty row, for its number.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "distributed/node/receipts.h"
#include "persist/queue_scan.h"

/* For how long a receipt is kept. */
#define AIM_RECEIPT_LIFE_US (5 * USECS_PER_MINUTE)

static AimQueueRow *
find(const AimMatrix *share, int64 batch, ScanDirection direction)
{
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	AimQueueRow *row = aim_queue_scan_find(share, AIM_SUBQUEUE_RECEIPTS, snapshot,
										   (AimQueueKey){DT_NOBEGIN, batch}, direction);

	UnregisterSnapshot(snapshot);
	return row;
}

static bool
is_empty(const AimQueueRow *row)
{
	return row->events.cursor == row->events.len;
}

/* Return the number of a locked share's last batch, or 0 if it has had none. */
int64
aim_receipts_last(const AimMatrix *share)
{
	const AimQueueRow *row =
		aim_matrix_has_outbox(share) ? find(share, PG_INT64_MAX, BackwardScanDirection) : NULL;

	return row != NULL ? row->key.number : 0;
}

/* Return the number of the first batch that has a receipt, or else that of the next batch. */
int64
aim_receipts_first(const AimMatrix *share)
{
	const AimQueueRow *row =
		aim_matrix_has_outbox(share) ? find(share, 0, ForwardScanDirection) : NULL;

	return row != NULL ? row->key.number + is_empty(row) : 1;
}

/* Return the receipt of a batch, from its cursor on, or NULL if it is no longer kept. */
const StringInfoData *
aim_receipts_read(const AimMatrix *share, int64 batch)
{
	const AimQueueRow *row = find(share, batch, ForwardScanDirection);

	return row != NULL && row->key.number == batch && !is_empty(row) ? &row->events : NULL;
}

/* Store the receipt of the next batch. */
void
aim_receipts_add(AimQueueWriter *writer, int64 batch, const StringInfoData *receipt)
{
	AimQueueRow row = {.subqueue = AIM_SUBQUEUE_RECEIPTS,
					   .key = {DT_NOBEGIN, batch},
					   .queued_at = GetCurrentTimestamp(),
					   .events = *receipt};

	aim_queue_insert(writer, &row);
}

/*
 * Delete the receipts that are old enough, up to batch "last".  The coordinator has committed all
 * batches up to that one.
 */
void
aim_receipts_trim(AimQueueWriter *writer, int64 last)
{
	TimestampTz limit = GetCurrentTimestamp() - AIM_RECEIPT_LIFE_US;
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim receipt", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	const AimQueueRow *row;

	for (int64 next = 0;
		 next <= last && (row = find(writer->matrix, next, ForwardScanDirection)) != NULL &&
		 row->queued_at < limit && !(row->key.number == last && is_empty(row));
		 MemoryContextReset(scratch))
	{
		CHECK_FOR_INTERRUPTS();
		next = row->key.number + 1;
		aim_queue_delete(writer, row);
		if (row->key.number == last)
			aim_receipts_add(writer, last, makeStringInfo());
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}
