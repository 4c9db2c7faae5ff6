/*
 * receipt_firings.c
 *		Removing firings from the receipts that a node keeps.
 *
 * exchange.c describes the format of a receipt.
 */
#include "postgres.h"

#include "access/xact.h"
#include "libpq/pqformat.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "distributed/remote/exchange.h"
#include "distributed/remote/receipt_firings.h"
#include "persist/queue_scan.h"
#include "store/handle.h"

/* Store a receipt again without some firings, if it has any of those. */
static void
rewrite_receipt(AimQueueWriter *writer, const AimQueueRow *row, AimOutboxKeyTest is_unwanted,
				void *arg)
{
	StringInfoData receipt = row->events;
	AimQueueRow copy = *row;

	if (receipt.cursor == receipt.len)
		return;
	for (uint32 count = pq_getmsgint(&receipt, sizeof(uint32)); count > 0; count--)
		(void) aim_exchange_get_name(&receipt);
	initStringInfo(&copy.events);
	appendBinaryStringInfo(&copy.events, receipt.data + row->events.cursor,
						   receipt.cursor - row->events.cursor);
	aim_outbox_copy_except(&receipt, &copy.events, is_unwanted, arg);
	if (copy.events.len == row->events.len - row->events.cursor)
		return;
	aim_queue_delete(writer, row);
	aim_queue_insert(writer, &copy);
}

/*
 * Take the firings of some keys out of the receipts of a locked share, on its node.  They would
 * otherwise be sent again to a coordinator that is behind.
 */
void
aim_receipt_firings_forget(const AimMatrix *share, AimOutboxKeyTest is_unwanted, void *arg)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim receipt", ALLOCSET_DEFAULT_SIZES);
	AimQueueKey next = {DT_NOBEGIN};
	AimQueueWriter writer;
	const AimQueueRow *row;
	MemoryContext caller;
	Snapshot snapshot;

	aim_handle_lock(share->relid, AIM_LOCK_EXCHANGE, false, true);
	writer = aim_queue_begin_writing(share);
	snapshot = RegisterSnapshot(GetLatestSnapshot());
	caller = MemoryContextSwitchTo(scratch);
	while ((row = aim_queue_scan_find(share, AIM_SUBQUEUE_RECEIPTS, snapshot, next,
									  ForwardScanDirection)) != NULL)
	{
		next.number = row->key.number + 1;
		rewrite_receipt(&writer, row, is_unwanted, arg);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
	UnregisterSnapshot(snapshot);
	aim_queue_end_writing(&writer);
	CommandCounterIncrement();
}
