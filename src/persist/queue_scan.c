/*
 * queue_scan.c
 *		Reading the rows of a subqueue in the order in which they are to be applied.
 *
 * The index scan returns all rows that are not dead to everyone.  Those that the snapshot sees are
 * the result.  For those of open transactions, the scan notes where the next search has to come
 * back to; see store/queue_cursor.c.
 */
#include "postgres.h"

#include "access/subtrans.h"
#include "access/table.h"
#include "access/tableam.h"
#include "common/int.h"
#include "miscadmin.h"
#include "utils/fmgroids.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "persist/queue_scan.h"

struct AimQueueScan
{
	const AimMatrix *matrix;
	int subqueue;
	Snapshot snapshot;
	SnapshotData not_dead;
	Relation table;
	Relation index;
	IndexScanDesc rows;
	TupleTableSlot *slot;

	AimQueueKey start;
	bool is_past_start_time; /* has it returned all rows with the time of "start"? */
	bool is_on_row;			 /* has the row in the slot yet to be returned? */
	bool has_open_rows;		 /* has aim_queue_scan_newest() passed a row of an open transaction? */

	/* Its "resume" is the first row of an open transaction for which its "open" had no room. */
	AimQueueProgress progress;
};

static void
init_subqueue_key(ScanKey key, int subqueue)
{
	ScanKeyInit(key, AIM_QUEUE_SUBQUEUE + 1, BTEqualStrategyNumber, F_INT4EQ,
				Int32GetDatum(subqueue));
}

/*
 * Restart the index scan at the rows whose time compares with that of "from" as "strategy" says,
 * and whose number is at least that of "from".  "function" is the strategy's comparison of times.
 */
static void
search(AimQueueScan *scan, StrategyNumber strategy, RegProcedure function, AimQueueKey from)
{
	ScanKeyData keys[3];

	init_subqueue_key(&keys[0], scan->subqueue);
	ScanKeyInit(&keys[1], AIM_QUEUE_SORT_TIME + 1, strategy, function,
				TimestampTzGetDatum(from.time));
	ScanKeyInit(&keys[2], AIM_QUEUE_NUMBER + 1, BTGreaterEqualStrategyNumber, F_INT8GE,
				Int64GetDatum(from.number));
	index_rescan(scan->rows, keys, lengthof(keys), NULL, 0);
}

/*
 * Begin to read the rows of a locked matrix's subqueue that a registered snapshot sees. "will_move"
 * is as for aim_queue_cursor_read().
 */
AimQueueScan *
aim_queue_scan_begin(const AimMatrix *matrix, int subqueue, Snapshot snapshot, bool will_move)
{
	AimQueueScan *scan = palloc0(sizeof(AimQueueScan));

	scan->matrix = matrix;
	scan->subqueue = subqueue;
	scan->snapshot = snapshot;
	scan->table = table_open(matrix->parts.relids[AIM_PART_QUEUE], AccessShareLock);
	scan->index = aim_queue_open_index(matrix);
	scan->slot = table_slot_create(scan->table, NULL);
	scan->progress =
		aim_queue_cursor_read(&aim_handle_open(matrix)->cursors[subqueue], snapshot, will_move);
	scan->start = scan->progress.resume;
	scan->progress.resume = AIM_QUEUE_END;

	InitNonVacuumableSnapshot(scan->not_dead, GlobalVisTestFor(scan->table));
	scan->rows = index_beginscan(scan->table, scan->index, &scan->not_dead, NULL, 3, 0);
	search(scan, BTEqualStrategyNumber, F_TIMESTAMPTZ_EQ, scan->start);
	return scan;
}

static AimQueueKey
current_key(const AimQueueScan *scan)
{
	slot_getsomeattrs(scan->slot, AIM_QUEUE_NUMBER + 1);
	return (AimQueueKey){DatumGetTimestampTz(scan->slot->tts_values[AIM_QUEUE_SORT_TIME]),
						 DatumGetInt64(scan->slot->tts_values[AIM_QUEUE_NUMBER])};
}

/* Return the open transaction that has inserted the current row, which is not visible, if any. */
static TransactionId
find_open_writer(const AimQueueScan *scan)
{
	TransactionId xid =
		HeapTupleHeaderGetXmin(ExecFetchSlotHeapTuple(scan->slot, false, NULL)->t_data);

	if (!XidInMVCCSnapshot(xid, scan->snapshot))
		return InvalidTransactionId;
	return SubTransGetTopmostTransaction(xid);
}

/* Note the current row, which is not visible, if that is because its transaction is open. */
static void
note_if_open(AimQueueScan *scan)
{
	AimQueueProgress *progress = &scan->progress;
	TransactionId xid = find_open_writer(scan);

	if (!TransactionIdIsValid(xid))
		return;
	for (int i = progress->nopen - 1; i >= 0; i--)
		if (progress->open[i].xid == xid)
			return;
	if (progress->nopen < AIM_MAX_OPEN_WRITERS)
		progress->open[progress->nopen++] = (AimOpenWriter){xid, current_key(scan)};
	else if (aim_queue_key_precedes(current_key(scan), progress->resume))
		progress->resume = current_key(scan);
}

/* Have the slot hold the next row, whether visible or not.  Returns false at the end. */
static bool
find_row(AimQueueScan *scan)
{
	CHECK_FOR_INTERRUPTS();
	if (!scan->is_on_row && scan->rows != NULL)
		scan->is_on_row = index_getnext_slot(scan->rows, ForwardScanDirection, scan->slot);
	if (!scan->is_on_row && !scan->is_past_start_time)
	{
		scan->is_past_start_time = true;
		search(scan, BTGreaterStrategyNumber, F_TIMESTAMPTZ_GT,
			   (AimQueueKey){scan->start.time, PG_INT64_MIN});
		scan->is_on_row = index_getnext_slot(scan->rows, ForwardScanDirection, scan->slot);
	}

	/* An index scan that is asked again after its end would start anew. */
	if (!scan->is_on_row && scan->rows != NULL)
	{
		index_endscan(scan->rows);
		scan->rows = NULL;
	}
	return scan->is_on_row;
}

/* Return true if the snapshot sees a further row whose time is at most "through". */
bool
aim_queue_scan_has_next(AimQueueScan *scan, TimestampTz through)
{
	while (find_row(scan) && current_key(scan).time <= through)
	{
		if (table_tuple_satisfies_snapshot(scan->table, scan->slot, scan->snapshot))
			return true;
		note_if_open(scan);
		scan->is_on_row = false;
	}
	return false;
}

/*
 * Return copies of the next rows whose time is at most "through", until they have at least
 * "max_events" events or "max_bytes" bytes.  Sets "*nevents".
 */
List *
aim_queue_scan_read(AimQueueScan *scan, TimestampTz through, int max_events, int64 max_bytes,
					int *nevents)
{
	int64 size_bytes = 0;
	List *rows = NIL;

	*nevents = 0;
	while (*nevents < max_events && size_bytes < max_bytes &&
		   aim_queue_scan_has_next(scan, through))
	{
		AimQueueRow *row = aim_queue_read_row(scan->matrix, scan->slot);

		scan->is_on_row = false;
		rows = lappend(rows, row);
		*nevents += row->nevents;
		size_bytes += row->events.len + AIM_QUEUE_ROW_OVERHEAD_BYTES;
	}
	return rows;
}

/* Return the latest time of any row that the snapshot sees, or -infinity.  Call this first. */
TimestampTz
aim_queue_scan_newest(AimQueueScan *scan)
{
	IndexScanDesc rows = index_beginscan(scan->table, scan->index, &scan->not_dead, NULL, 2, 0);
	TimestampTz newest = DT_NOBEGIN;
	ScanKeyData keys[2];

	/* Any row before the start has been applied, or belongs to a transaction that is still open. */
	init_subqueue_key(&keys[0], scan->subqueue);
	ScanKeyInit(&keys[1], AIM_QUEUE_SORT_TIME + 1, BTGreaterEqualStrategyNumber, F_TIMESTAMPTZ_GE,
				TimestampTzGetDatum(scan->start.time));
	index_rescan(rows, keys, lengthof(keys), NULL, 0);
	while (index_getnext_slot(rows, BackwardScanDirection, scan->slot))
	{
		CHECK_FOR_INTERRUPTS();
		if (table_tuple_satisfies_snapshot(scan->table, scan->slot, scan->snapshot))
		{
			newest = current_key(scan).time;
			break;
		}
		scan->has_open_rows |= TransactionIdIsValid(find_open_writer(scan));
	}
	ExecClearTuple(scan->slot);
	index_endscan(rows);
	return newest;
}

/* Return how many events the cursor allows a worker to take in this scan. */
int
aim_queue_scan_batch_events(const AimQueueScan *scan)
{
	return scan->progress.batch_events;
}

/*
 * End a scan, and return where the next has to begin if all rows that this one has returned are
 * deleted.  The result's "search_at" is -infinity if a commit could make a difference.  Otherwise
 * it is when the next row comes due by the wall clock, or infinity.
 */
AimQueueProgress
aim_queue_scan_end(AimQueueScan *scan)
{
	const AimDefinition *definition = scan->matrix->definition;
	AimQueueKey next = find_row(scan) ? current_key(scan) : AIM_QUEUE_END;
	AimQueueProgress progress = scan->progress;

	if (aim_queue_key_precedes(next, progress.resume))
		progress.resume = next;
	if (progress.nopen > 0 || scan->has_open_rows)
		progress.search_at = DT_NOBEGIN;
	else if (next.time == DT_NOEND || definition->event_clock ||
			 definition->reorder_us == AIM_NO_REORDER ||
			 pg_add_s64_overflow(next.time, definition->reorder_us, &progress.search_at))
		progress.search_at = DT_NOEND;

	ExecDropSingleTupleTableSlot(scan->slot);
	if (scan->rows != NULL)
		index_endscan(scan->rows);
	index_close(scan->index, NoLock);
	table_close(scan->table, NoLock);
	pfree(scan);
	return progress;
}

/*
 * Return the time of a subqueue's first row under a registered snapshot, or "limit" if that is
 * earlier.  A row that is not reordered goes by when it was queued.
 */
TimestampTz
aim_queue_scan_earliest(const AimMatrix *matrix, int subqueue, Snapshot snapshot, TimestampTz limit)
{
	AimQueueScan *scan = aim_queue_scan_begin(matrix, subqueue, snapshot, false);

	if (aim_queue_scan_has_next(scan, limit))
	{
		TimestampTz time = current_key(scan).time;
		bool isnull;

		if (time == DT_NOBEGIN)
			time = DatumGetTimestampTz(slot_getattr(scan->slot, AIM_QUEUE_QUEUED_AT + 1, &isnull));
		limit = Min(limit, time);
	}
	(void) aim_queue_scan_end(scan);
	return limit;
}

/*
 * Search a subqueue's rows that have the time of "key", under a registered snapshot.  Returns a
 * copy of the first whose number is not below the key's, or going backward the last whose number is
 * not above it.  NULL if there is none.
 */
AimQueueRow *
aim_queue_scan_find(const AimMatrix *matrix, int subqueue, Snapshot snapshot, AimQueueKey key,
					ScanDirection direction)
{
	Relation table = table_open(matrix->parts.relids[AIM_PART_QUEUE], AccessShareLock);
	Relation index = aim_queue_open_index(matrix);
	TupleTableSlot *slot = table_slot_create(table, NULL);
	bool is_forward = ScanDirectionIsForward(direction);
	AimQueueRow *row = NULL;
	ScanKeyData keys[3];
	IndexScanDesc scan = index_beginscan(table, index, snapshot, NULL, lengthof(keys), 0);

	init_subqueue_key(&keys[0], subqueue);
	ScanKeyInit(&keys[1], AIM_QUEUE_SORT_TIME + 1, BTEqualStrategyNumber, F_TIMESTAMPTZ_EQ,
				TimestampTzGetDatum(key.time));
	ScanKeyInit(&keys[2], AIM_QUEUE_NUMBER + 1,
				is_forward ? BTGreaterEqualStrategyNumber : BTLessEqualStrategyNumber,
				is_forward ? F_INT8GE : F_INT8LE, Int64GetDatum(key.number));
	index_rescan(scan, keys, lengthof(keys), NULL, 0);
	if (index_getnext_slot(scan, direction, slot))
		row = aim_queue_read_row(matrix, slot);

	ExecDropSingleTupleTableSlot(slot);
	index_endscan(scan);
	index_close(index, NoLock);
	table_close(table, NoLock);
	return row;
}
