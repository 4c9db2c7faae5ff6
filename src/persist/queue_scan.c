/*
 * queue_scan.c
 *		Reading the rows of a queue in the order in which they are to be applied.
 *
 * The index scan returns all rows that are not dead to everyone.  Those that the snapshot sees are
 * the result.  For those of open transactions, the scan notes where the next search has to come
 * back to; see store/queue_cursor.c.
 */
#include "postgres.h"

#include "access/subtrans.h"
#include "access/table.h"
#include "access/tableam.h"
#include "miscadmin.h"
#include "utils/fmgroids.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "persist/queue_scan.h"

struct AimQueueScan
{
	const AimMatrix *matrix;
	Snapshot snapshot;
	SnapshotData not_dead;
	Relation table;
	Relation index;
	IndexScanDesc rows;
	TupleTableSlot *slot;

	AimQueueKey start;
	bool is_past_start_time; /* has it returned all rows with the time of "start"? */
	bool is_on_row;			 /* has the row in the slot yet to be returned? */
	AimQueueProgress
		progress; /* "resume" is the first row of an open transaction that found no room */
	bool has_open_rows;
};

/* Search from this time on, either for those rows with just that time or for the later ones. */
static void
search(AimQueueScan *scan, StrategyNumber strategy, RegProcedure function, AimQueueKey from)
{
	ScanKeyData keys[2];

	ScanKeyInit(&keys[0], AIM_QUEUE_SORT_TIME + 1, strategy, function,
				TimestampTzGetDatum(from.time));
	ScanKeyInit(&keys[1], AIM_QUEUE_NUMBER + 1, BTGreaterEqualStrategyNumber, F_INT8GE,
				Int64GetDatum(from.number));
	index_rescan(scan->rows, keys, lengthof(keys), NULL, 0);
}

/*
 * Begin to read the rows of a locked matrix's queue that a registered snapshot sees.  "will_move"
 * is as for aim_queue_cursor_read().
 */
AimQueueScan *
aim_queue_scan_begin(const AimMatrix *matrix, Snapshot snapshot, bool will_move)
{
	AimQueueScan *scan = palloc0(sizeof(AimQueueScan));

	scan->matrix = matrix;
	scan->snapshot = snapshot;
	scan->table = table_open(matrix->parts.relids[AIM_PART_QUEUE], AccessShareLock);
	scan->index = aim_queue_open_index(matrix);
	scan->slot = table_slot_create(scan->table, NULL);
	scan->progress = aim_queue_cursor_read(aim_handle_open(matrix)->queue, snapshot, will_move);
	scan->start = scan->progress.resume;
	scan->progress.resume = AIM_QUEUE_END;

	InitNonVacuumableSnapshot(scan->not_dead, GlobalVisTestFor(scan->table));
	scan->rows = index_beginscan(scan->table, scan->index, &scan->not_dead, NULL, 2, 0);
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

/*
 * Return true if the snapshot sees a further row whose time is at most "through".  The row can then
 * be read with aim_queue_scan_take().
 */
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

/* Return a copy of the row that aim_queue_scan_has_next() has found, and move past it. */
AimQueueRow *
aim_queue_scan_take(AimQueueScan *scan)
{
	Assert(scan->is_on_row);
	scan->is_on_row = false;
	return aim_queue_read_row(scan->matrix, scan->slot);
}

/* Return the latest time of any row that the snapshot sees, or -infinity.  Call this first. */
TimestampTz
aim_queue_scan_newest(AimQueueScan *scan)
{
	IndexScanDesc rows = index_beginscan(scan->table, scan->index, &scan->not_dead, NULL, 1, 0);
	TimestampTz newest = DT_NOBEGIN;
	ScanKeyData key;

	/* Any row before the start has been applied, or belongs to a transaction that is still open. */
	ScanKeyInit(&key, AIM_QUEUE_SORT_TIME + 1, BTGreaterEqualStrategyNumber, F_TIMESTAMPTZ_GE,
				TimestampTzGetDatum(scan->start.time));
	index_rescan(rows, &key, 1, NULL, 0);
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
 * deleted.  "*next_time" is set to the time of the first row that it has not come to, or to
 * infinity. The result's "search_at" is -infinity if a commit could make a difference, and else
 * infinity.
 */
AimQueueProgress
aim_queue_scan_end(AimQueueScan *scan, TimestampTz *next_time)
{
	AimQueueKey next = find_row(scan) ? current_key(scan) : AIM_QUEUE_END;
	AimQueueProgress progress = scan->progress;

	*next_time = next.time;
	if (aim_queue_key_precedes(next, progress.resume))
		progress.resume = next;
	progress.search_at = progress.nopen > 0 || scan->has_open_rows ? DT_NOBEGIN : DT_NOEND;

	ExecDropSingleTupleTableSlot(scan->slot);
	if (scan->rows != NULL)
		index_endscan(scan->rows);
	index_close(scan->index, NoLock);
	table_close(scan->table, NoLock);
	pfree(scan);
	return progress;
}
