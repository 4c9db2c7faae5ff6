/*
 * queue.c
 *		The queue table of an asynchronous matrix: events that have yet to be applied.
 *
 * A row has consecutive events of one statement, as many as fit in a page.  If the matrix reorders
 * its events, they also have the same time.  So the events of a subqueue are applied in the order
 * of the table's index, on (subqueue, sort_time, number); see AimQueueKey.
 *
 * A row's body is the format, a byte that is 1 if campaigns are to be checked, a byte for the depth
 * of the chain of actions that led to it, and four for the number of skipped events.  Then comes
 * the signature, as a byte for the encoding, two for the number of columns, and one for each.  The
 * rest is the events; see matrix/packed_row.c.  Numbers are big-endian.
 *
 * The checksum is over "number", "events", the subqueue, the two times, and the body; see
 * checksum.h.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/htup_details.h"
#include "access/xact.h"
#include "libpq/pqformat.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "storage/bufmgr.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "persist/checksum.h"
#include "persist/queue.h"
#include "shmem/fault.h"

#define AIM_QUEUE_FORMAT 1

/* The size of what aim_queue_put_body() writes before the kinds of the columns. */
#define AIM_QUEUE_HEADER_BYTES 10

/* Fewer deleted bytes than this are left to autovacuum. */
#define AIM_QUEUE_VACUUM_BYTES ((uint64) 8 * 1024 * 1024)

/* Raise the error that a row of the queue is damaged. */
pg_noreturn static void
report_damage(const AimMatrix *matrix, const ItemPointerData *tid)
{
	ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED),
			errmsg("table \"%s\" of matrix \"%s\" is damaged",
				   get_rel_name(matrix->parts.relids[AIM_PART_QUEUE]), matrix->name),
			errdetail("Row (%u,%u) is not one that aim wrote.", ItemPointerGetBlockNumber(tid),
					  ItemPointerGetOffsetNumber(tid)),
			errhint("To give up that row's events and go on with the rest, delete it."));
}

static int32
compute_checksum(const AimQueueRow *row, const bytea *body)
{
	StringInfoData others;

	pq_begintypsend(&others);
	pq_sendint32(&others, row->subqueue);
	pq_sendint64(&others, row->key.time);
	pq_sendint64(&others, row->queued_at);
	return aim_checksum(row->key.number, row->nevents, pq_endtypsend(&others), body);
}

/*
 * Open the index of a locked queue.  Raises an error if it has none, as when a restore has yet to
 * create it.
 */
Relation
aim_queue_open_index(const AimMatrix *matrix)
{
	const List *indexes = aim_relation_list_valid_indexes(matrix->parts.relids[AIM_PART_QUEUE]);

	if (indexes == NIL)
		ereport(
			ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("the queue of matrix \"%s\" has no index", matrix->name),
			errhint("If no restore is running, create one on \"%s\" (subqueue, sort_time, number).",
					get_rel_name(matrix->parts.relids[AIM_PART_QUEUE])));
	return index_open(linitial_oid(indexes), AccessShareLock);
}

/*
 * Return a number that is higher than any in the queue, even of a prepared transaction.  Rows with
 * the same subqueue and time are in the order of their numbers, so this reads the last of each.
 */
static int64
find_unused_number(const AimQueueWriter *writer)
{
	Relation index = aim_queue_open_index(writer->matrix);
	IndexScanDesc scan = index_beginscan(writer->table, index, SnapshotAny, NULL, 2, 0);
	TupleTableSlot *slot = table_slot_create(writer->table, NULL);
	int64 highest = 0;
	ScanKeyData keys[2];
	bool isnull;

	for (int subqueue = 0; subqueue < aim_matrix_count_subqueues(writer->matrix); subqueue++)
	{
		ScanKeyInit(&keys[0], AIM_QUEUE_SUBQUEUE + 1, BTEqualStrategyNumber, F_INT4EQ,
					Int32GetDatum(subqueue));
		ScanKeyInit(&keys[1], AIM_QUEUE_SORT_TIME + 1, BTLessStrategyNumber, F_TIMESTAMPTZ_LT,
					TimestampTzGetDatum(DT_NOEND));
		for (index_rescan(scan, keys, lengthof(keys), NULL, 0);
			 index_getnext_slot(scan, BackwardScanDirection, slot);
			 index_rescan(scan, keys, lengthof(keys), NULL, 0))
		{
			int64 number = DatumGetInt64(slot_getattr(slot, AIM_QUEUE_NUMBER + 1, &isnull));

			CHECK_FOR_INTERRUPTS();
			highest = Max(highest, Min(number, AIM_MAX_BATCH));
			keys[1].sk_argument = slot_getattr(slot, AIM_QUEUE_SORT_TIME + 1, &isnull);
		}
	}
	ExecDropSingleTupleTableSlot(slot);
	index_endscan(scan);
	index_close(index, NoLock);
	return highest + 1;
}

/* Begin to insert or delete rows of a locked matrix's queue. */
AimQueueWriter
aim_queue_begin_writing(const AimMatrix *matrix)
{
	Relation table = table_open(matrix->parts.relids[AIM_PART_QUEUE], RowExclusiveLock);

	return (AimQueueWriter){matrix, aim_handle_open(matrix), table, CurrentMemoryContext};
}

/* Return the number for a new row. */
int64
aim_queue_draw_number(const AimQueueWriter *writer)
{
	pg_atomic_uint64 *last = &writer->handle->cursors->last_number;

	/* Several may search at once.  No row can have been added before the first of them is done. */
	if (unlikely(pg_atomic_read_u64(last) == 0))
		pg_atomic_compare_exchange_u64(last, &(uint64){0}, find_unused_number(writer));
	return (int64) pg_atomic_add_fetch_u64(last, 1);
}

/* Append a row's body. */
void
aim_queue_put_body(StringInfo out, const AimQueueRow *row)
{
	pq_sendbyte(out, AIM_QUEUE_FORMAT);
	pq_sendbyte(out, row->checks_campaigns);
	pq_sendbyte(out, row->chain_depth);
	pq_sendint32(out, row->nskipped);
	pq_sendbyte(out, row->signature.encoding);
	pq_sendint16(out, row->signature.ncolumns);
	pq_sendbytes(out, (const char *) row->signature.kinds, row->signature.ncolumns);
	pq_sendbytes(out, row->events.data + row->events.cursor, row->events.len - row->events.cursor);
}

/*
 * Read the body that is in a row's "events", which are left at the first event.  Its other columns
 * must be set.  Returns false if the row is not valid.
 */
bool
aim_queue_get_body(AimQueueRow *row)
{
	StringInfo in = &row->events;

	if (in->len - in->cursor < AIM_QUEUE_HEADER_BYTES || pq_getmsgbyte(in) != AIM_QUEUE_FORMAT)
		return false;
	row->checks_campaigns = pq_getmsgbyte(in) != 0;
	row->chain_depth = pq_getmsgbyte(in);
	row->nskipped = (int32) pq_getmsgint(in, sizeof(int32));
	row->signature.encoding = pq_getmsgbyte(in);
	row->signature.ncolumns = (int) pq_getmsgint(in, sizeof(int16));
	if (row->signature.ncolumns > in->len - in->cursor)
		return false;
	row->signature.kinds = (const uint8 *) pq_getmsgbytes(in, row->signature.ncolumns);
	return row->nevents >= 0 && row->nevents <= AIM_QUEUE_ROW_BYTES && row->nskipped >= 0 &&
		   IS_VALID_TIMESTAMP(row->queued_at) && PG_VALID_BE_ENCODING(row->signature.encoding);
}

/* Insert a row.  Its "tid" is ignored.  This leaks into the current memory context. */
void
aim_queue_insert(AimQueueWriter *writer, const AimQueueRow *row)
{
	Datum values[AIM_QUEUE_NCOLUMNS];
	bool nulls[AIM_QUEUE_NCOLUMNS] = {0};
	StringInfoData body;

	pq_begintypsend(&body);
	aim_queue_put_body(&body, row);

	values[AIM_QUEUE_SUBQUEUE] = Int32GetDatum(row->subqueue);
	values[AIM_QUEUE_SORT_TIME] = TimestampTzGetDatum(row->key.time);
	values[AIM_QUEUE_NUMBER] = Int64GetDatum(row->key.number);
	values[AIM_QUEUE_QUEUED_AT] = TimestampTzGetDatum(row->queued_at);
	values[AIM_QUEUE_EVENTS] = Int32GetDatum(row->nevents);
	values[AIM_QUEUE_BODY] = PointerGetDatum(pq_endtypsend(&body));
	values[AIM_QUEUE_CHECKSUM] = Int32GetDatum(compute_checksum(row, (bytea *) body.data));

	if (writer->indexes == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(writer->context);

		writer->indexes = CatalogOpenIndexes(writer->table);
		MemoryContextSwitchTo(caller);
	}
	CatalogTupleInsertWithInfo(writer->table,
							   heap_form_tuple(RelationGetDescr(writer->table), values, nulls),
							   writer->indexes);
	pfree(body.data);
	aim_queue_cursor_note_added(&writer->handle->cursors[row->subqueue], row->key);
	aim_fault_at_step("queue row");
}

/* Delete a row that has been read in this transaction. */
void
aim_queue_delete(AimQueueWriter *writer, const AimQueueRow *row)
{
	ItemPointerData tid = row->tid;

	simple_heap_delete(writer->table, &tid);
	writer->deleted_bytes += AIM_QUEUE_ROW_OVERHEAD_BYTES + row->events.len;
}

/* Ask the worker for a vacuum, if a good part of the table has been deleted since the last. */
static void
consider_vacuum(const AimQueueWriter *writer)
{
	pg_atomic_uint64 *variables = writer->handle->variables;
	uint64 dead_bytes =
		pg_atomic_add_fetch_u64(&variables[AIM_VARIABLE_DEQUEUED_BYTES], writer->deleted_bytes);

	if (dead_bytes < AIM_QUEUE_VACUUM_BYTES ||
		dead_bytes < (uint64) RelationGetNumberOfBlocks(writer->table) * BLCKSZ / 4)
		return;
	aim_handle_set(writer->handle, AIM_VARIABLE_DEQUEUED_BYTES, 0);
	pg_atomic_fetch_or_u64(&variables[AIM_VARIABLE_PARTS_TO_VACUUM], 1U << AIM_PART_QUEUE);
}

/* Close the queue and its indexes, and ask for a vacuum if enough rows have been deleted. */
void
aim_queue_end_writing(AimQueueWriter *writer)
{
	if (writer->indexes != NULL)
		CatalogCloseIndexes(writer->indexes);
	if (writer->deleted_bytes > 0)
		consider_vacuum(writer);
	table_close(writer->table, NoLock);
}

/* Have the workers search a matrix's queue from its start.  The caller has locked the matrix. */
void
aim_queue_rewind(const AimMatrix *matrix)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);

	for (int i = 0; i < aim_matrix_count_subqueues(matrix); i++)
		aim_queue_cursor_note_added(&handle->cursors[i], AIM_QUEUE_START);
}

/*
 * Forget all that memory has about a queue into which a restore has put rows.  The caller has
 * locked out its writers.
 */
void
aim_queue_note_restored(const AimMatrix *matrix)
{
	pg_atomic_write_u64(&aim_handle_open(matrix)->cursors->last_number, 0);
	aim_queue_rewind(matrix);
}

/* Return true if this transaction has inserted the row that is in a slot. */
static bool
is_own(TupleTableSlot *slot)
{
	return TransactionIdIsCurrentTransactionId(
		HeapTupleHeaderGetXmin(ExecFetchSlotHeapTuple(slot, false, NULL)->t_data));
}

/* Return true if a row of the queue is in a subqueue of events. */
static bool
holds_events(const AimMatrix *matrix, TupleTableSlot *slot)
{
	bool isnull;

	return !aim_matrix_has_outbox(matrix) ||
		   DatumGetInt32(slot_getattr(slot, AIM_QUEUE_SUBQUEUE + 1, &isnull)) ==
			   AIM_SUBQUEUE_EVENTS;
}

/* Verify a row of the queue, and return a copy in the current memory context. */
AimQueueRow *
aim_queue_read_row(const AimMatrix *matrix, TupleTableSlot *slot)
{
	AimQueueRow *row = palloc0(sizeof(AimQueueRow));
	const Datum *values = slot->tts_values;
	bytea *body;

	slot_getallattrs(slot);
	for (int i = 0; i < AIM_QUEUE_NCOLUMNS; i++)
		if (slot->tts_isnull[i] && i != AIM_QUEUE_CHECKSUM)
			report_damage(matrix, &slot->tts_tid);
	row->tid = slot->tts_tid;
	row->is_own = is_own(slot);
	row->subqueue = DatumGetInt32(values[AIM_QUEUE_SUBQUEUE]);
	row->key = (AimQueueKey){DatumGetTimestampTz(values[AIM_QUEUE_SORT_TIME]),
							 DatumGetInt64(values[AIM_QUEUE_NUMBER])};
	row->queued_at = DatumGetTimestampTz(values[AIM_QUEUE_QUEUED_AT]);
	row->nevents = DatumGetInt32(values[AIM_QUEUE_EVENTS]);
	body = DatumGetByteaPCopy(values[AIM_QUEUE_BODY]);
	row->events = (StringInfoData){VARDATA(body), (int) (VARSIZE(body) - VARHDRSZ)};

	if ((!slot->tts_isnull[AIM_QUEUE_CHECKSUM] &&
		 DatumGetInt32(values[AIM_QUEUE_CHECKSUM]) != compute_checksum(row, body)) ||
		row->subqueue < 0 || row->subqueue >= aim_matrix_count_subqueues(matrix) ||
		!aim_queue_get_body(row))
		report_damage(matrix, &row->tid);

	/* A row that matches its checksum is not cut short. */
	if (slot->tts_isnull[AIM_QUEUE_CHECKSUM] && holds_events(matrix, slot) &&
		!aim_packed_row_has_values(row->events, (int64) row->nevents * row->signature.ncolumns))
		report_damage(matrix, &row->tid);
	return row;
}

/* Delete a queue's events, without reading them.  The caller has locked the matrix exclusively. */
void
aim_queue_discard_events(const AimMatrix *matrix)
{
	Relation table = table_open(matrix->parts.relids[AIM_PART_QUEUE], RowExclusiveLock);
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	TableScanDesc scan = table_beginscan(table, snapshot, 0, NULL);
	TupleTableSlot *slot = table_slot_create(table, NULL);

	while (table_scan_getnextslot(scan, ForwardScanDirection, slot))
		if (holds_events(matrix, slot))
			simple_heap_delete(table, &slot->tts_tid);
	ExecDropSingleTupleTableSlot(slot);
	table_endscan(scan);
	UnregisterSnapshot(snapshot);
	table_close(table, NoLock);
}

/* Count the committed events in a locked matrix's queue, and this transaction's. */
AimQueueSize
aim_queue_measure(const AimMatrix *matrix)
{
	Relation table = table_open(matrix->parts.relids[AIM_PART_QUEUE], AccessShareLock);
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	TableScanDesc scan = table_beginscan(table, snapshot, 0, NULL);
	TupleTableSlot *slot = table_slot_create(table, NULL);
	AimQueueSize size = {0, DT_NOEND};

	while (table_scan_getnextslot(scan, ForwardScanDirection, slot))
	{
		if (!holds_events(matrix, slot))
			continue;
		slot_getsomeattrs(slot, AIM_QUEUE_EVENTS + 1);
		size.nevents += DatumGetInt32(slot->tts_values[AIM_QUEUE_EVENTS]);
		size.has_own_events |= is_own(slot);
		size.oldest_at =
			Min(size.oldest_at, DatumGetTimestampTz(slot->tts_values[AIM_QUEUE_QUEUED_AT]));
	}
	ExecDropSingleTupleTableSlot(slot);
	table_endscan(scan);
	UnregisterSnapshot(snapshot);
	table_close(table, NoLock);
	return size;
}

/* Take the values at some positions out of a row's events and its signature. */
static void
remove_columns(AimQueueRow *row, const Bitmapset *positions)
{
	StringInfoData old = row->events;
	uint8 *kinds = palloc(row->signature.ncolumns);
	int nkept = 0;

	initStringInfo(&row->events);
	for (int event = 0; event < row->nevents; event++)
		for (int column = 0; column < row->signature.ncolumns; column++)
		{
			int start = old.cursor;

			aim_packed_row_skip(&old, 1);
			if (!bms_is_member(column, positions))
				appendBinaryStringInfo(&row->events, old.data + start, old.cursor - start);
		}
	for (int column = 0; column < row->signature.ncolumns; column++)
		if (!bms_is_member(column, positions))
			kinds[nkept++] = row->signature.kinds[column];
	row->signature.ncolumns = nkept;
	row->signature.kinds = kinds;
}

/*
 * Rewrite a queue without some columns of the source, which has been locked exclusively to drop
 * them.  "positions" count from 0, among the columns that the source had.
 */
void
aim_queue_drop_columns(const AimMatrix *matrix, const Bitmapset *positions)
{
	AimQueueWriter writer = aim_queue_begin_writing(matrix);
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim queue row", ALLOCSET_DEFAULT_SIZES);
	TupleTableSlot *slot = table_slot_create(writer.table, NULL);
	Snapshot snapshot;
	TableScanDesc scan;

	CommandCounterIncrement();
	snapshot = RegisterSnapshot(GetLatestSnapshot());
	scan = table_beginscan(writer.table, snapshot, 0, NULL);
	while (table_scan_getnextslot(scan, ForwardScanDirection, slot))
	{
		MemoryContext caller = MemoryContextSwitchTo(scratch);
		AimQueueRow *row = aim_queue_read_row(matrix, slot);

		if (holds_events(matrix, slot))
		{
			aim_queue_delete(&writer, row);
			remove_columns(row, positions);
			aim_queue_insert(&writer, row);
		}
		MemoryContextSwitchTo(caller);
		MemoryContextReset(scratch);
	}
	ExecDropSingleTupleTableSlot(slot);
	table_endscan(scan);
	UnregisterSnapshot(snapshot);
	MemoryContextDelete(scratch);
	aim_queue_end_writing(&writer);
	CommandCounterIncrement();
}
