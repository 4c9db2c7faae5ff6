/*
 * truncate.c
 *		Emptying a matrix's tables without decoding them.
 *
 * The rows are deleted, because a real TRUNCATE would make a table look empty to a dump that is
 * under way.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/xact.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "persist/queue.h"
#include "persist/truncate.h"
#include "store/swap.h"

/* Delete every row of a table under a fresh snapshot. */
static void
delete_all_rows(Oid relid)
{
	Relation table = table_open(relid, RowExclusiveLock);
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	TableScanDesc scan = table_beginscan(table, snapshot, 0, NULL);
	HeapTuple tuple;

	while ((tuple = heap_getnext(scan, ForwardScanDirection)) != NULL)
		simple_heap_delete(table, &tuple->t_self);
	table_endscan(scan);
	UnregisterSnapshot(snapshot);
	table_close(table, NoLock);
}

/* Delete all of a matrix's log.  The caller must have locked out its writers. */
void
aim_truncate_log(const AimMatrix *matrix)
{
	delete_all_rows(matrix->parts.relids[AIM_PART_LOG]);
}

/*
 * Remove all of a matrix's profiles, from memory and from both tables, and its queued events.  The
 * caller holds AccessExclusiveLock on the matrix.  No row is decoded, so this also works where a
 * load would fail.
 */
void
aim_truncate_matrix(const AimMatrix *matrix)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);

	aim_swap_truncate(handle, matrix);
	CommandCounterIncrement();
	PushActiveSnapshot(GetLatestSnapshot());
	delete_all_rows(matrix->parts.relids[AIM_PART_STATE]);
	aim_truncate_log(matrix);
	if (aim_matrix_is_async(matrix))
		aim_queue_discard_events(matrix);
	PopActiveSnapshot();
	aim_handle_raise_last_batch(handle, matrix->layout->newest_since_batch);
}
