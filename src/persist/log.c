/*
 * log.c
 *		The log table: what has changed since the profiles were last stored.
 *
 * A statement writes one batch per matrix, in its own transaction, as rows of (batch, part,
 * checksum, records).  A row holds as many records as fit in a page, so a big batch costs about as
 * much as its bytes.  The table has no index of its own; log_index.c builds one in memory.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "access/heapam.h"
#include "access/xact.h"
#include "storage/bufmgr.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "persist/checksum.h"
#include "persist/damage.h"
#include "persist/log.h"
#include "shmem/fault.h"

enum
{
	LOG_BATCH,
	LOG_PART,
	LOG_CHECKSUM,
	LOG_RECORDS,
	LOG_NCOLUMNS
};

/* A row is closed at this size, which leaves room for one more ordinary record in its page. */
#define AIM_LOG_ROW_BYTES (BLCKSZ - 512)

/* The size of a row that has no records. */
#define AIM_EMPTY_ROW_BYTES (VARHDRSZ + AIM_LOG_PREFIX_BYTES)

static void
begin_row(AimLogWriter *writer)
{
	writer->row.len = AIM_EMPTY_ROW_BYTES;
	writer->previous_time = 0;
}

/* Insert the writer's current row into the log, and begin the next. */
static void
write_row(AimLogWriter *writer)
{
	Relation log = table_open(writer->matrix->parts.relids[AIM_PART_LOG], RowExclusiveLock);
	Datum values[LOG_NCOLUMNS];
	bool nulls[LOG_NCOLUMNS] = {0};
	int16 nprofiles = (int16) Max(Min(writer->nprofiles, PG_INT16_MAX), PG_INT16_MIN);
	HeapTuple tuple;

	/* Profiles can be changed ahead of their records.  The rest goes into the next rows then. */
	aim_encode_log_prefix(writer->row.data + VARHDRSZ, nprofiles);
	writer->nprofiles -= nprofiles;

	SET_VARSIZE(writer->row.data, writer->row.len);
	values[LOG_BATCH] = Int64GetDatum((int64) writer->batch);
	values[LOG_PART] = Int32GetDatum(writer->nrows);
	values[LOG_CHECKSUM] =
		Int32GetDatum(aim_checksum(writer->batch, writer->nrows, NULL, (bytea *) writer->row.data));
	values[LOG_RECORDS] = PointerGetDatum(writer->row.data);
	tuple = heap_form_tuple(RelationGetDescr(log), values, nulls);
	simple_heap_insert(log, tuple);
	heap_freetuple(tuple);
	table_close(log, NoLock);
	aim_fault_at_step("log row");

	writer->nrows++;
	writer->size_bytes += writer->row.len;
	begin_row(writer);
}

/* Begin to write the batch with this number.  Allocates in the current memory context. */
void
aim_log_begin(AimLogWriter *writer, const AimMatrix *matrix, uint64 batch)
{
	*writer = (AimLogWriter){.matrix = matrix, .batch = batch};
	initStringInfo(&writer->row);
	begin_row(writer);
}

/*
 * Add a record to the batch, and return how many bytes it takes.  Call this in the matrix's sandbox
 * if aim_codec_needs_sandbox() says so.
 */
int64
aim_log_add(AimLogWriter *writer, const AimRecord *record)
{
	int start = writer->row.len;
	int size_bytes;

	aim_encode_record(&writer->row, writer->matrix, record, &writer->previous_time);
	size_bytes = writer->row.len - start;
	if (writer->row.len >= AIM_LOG_ROW_BYTES)
		write_row(writer);
	return size_bytes;
}

/* Write the batch's last row, and return how many bytes all its rows take. */
int64
aim_log_finish(AimLogWriter *writer)
{
	if (writer->row.len > AIM_EMPTY_ROW_BYTES || writer->needs_row)
		write_row(writer);
	Assert(writer->nprofiles == 0);
	return writer->size_bytes;
}

/* Begin a batch that consists of one special row, which has "part" as its number. */
static void
begin_sole_row(AimLogWriter *writer, const AimMatrix *matrix, uint64 batch, int32 part)
{
	aim_log_begin(writer, matrix, batch);
	writer->nrows = part;
	writer->needs_row = true;
}

/* Write a batch that holds what campaigns have spent, and return its size in bytes. */
int64
aim_log_write_spending(const AimMatrix *matrix, uint64 batch, const AimSpending *spending)
{
	AimLogWriter writer;

	begin_sole_row(&writer, matrix, batch, AIM_SPENDING_PART);
	aim_encode_spending(&writer.row, spending);
	return aim_log_finish(&writer);
}

/* Write a batch that rewinds the event clock, and return its size in bytes. */
int64
aim_log_write_rewind(const AimMatrix *matrix, uint64 batch)
{
	AimLogWriter writer;

	begin_sole_row(&writer, matrix, batch, AIM_REWIND_PART);
	return aim_log_finish(&writer);
}

/* Read a tuple's numbers into "row", and return how many bytes of records it has. */
int64
aim_log_read_row(const AimMatrix *matrix, Relation log, HeapTuple tuple, AimLogRow *row)
{
	Datum values[LOG_NCOLUMNS];
	bool nulls[LOG_NCOLUMNS];

	heap_deform_tuple(tuple, RelationGetDescr(log), values, nulls);
	if (nulls[LOG_BATCH] || nulls[LOG_PART] || nulls[LOG_RECORDS] ||
		!aim_batch_is_valid(DatumGetInt64(values[LOG_BATCH])))
		aim_damage_report(matrix, AIM_PART_LOG, "A row has a null or a wrong batch number.");

	*row = (AimLogRow){DatumGetInt64(values[LOG_BATCH]), DatumGetInt32(values[LOG_PART]),
					   tuple->t_self};
	return (int64) toast_raw_datum_size(values[LOG_RECORDS]);
}

/* Order two AimLogRows as they are to be replayed, for qsort(). */
int
aim_log_compare_rows(const void *a, const void *b)
{
	const AimLogRow *left = a;
	const AimLogRow *right = b;

	if (left->batch != right->batch)
		return left->batch < right->batch ? -1 : 1;
	return (left->part > right->part) - (left->part < right->part);
}

/* List the rows that a snapshot sees, in order, with or without those of this transaction. */
AimLogListing
aim_log_list(const AimMatrix *matrix, Snapshot snapshot, bool with_own)
{
	Relation log = table_open(matrix->parts.relids[AIM_PART_LOG], AccessShareLock);
	TableScanDesc scan = table_beginscan(log, snapshot, 0, NULL);
	Size capacity = 64;
	AimLogListing listing = {.rows = palloc(capacity * sizeof(AimLogRow))};
	HeapTuple tuple;

	while ((tuple = heap_getnext(scan, ForwardScanDirection)) != NULL)
	{
		if (!with_own && TransactionIdIsCurrentTransactionId(HeapTupleHeaderGetXmin(tuple->t_data)))
			continue;
		if (listing.nrows == capacity)
		{
			capacity *= 2;
			listing.rows = repalloc_huge(listing.rows, capacity * sizeof(AimLogRow));
		}
		listing.size_bytes += aim_log_read_row(matrix, log, tuple, &listing.rows[listing.nrows++]);
	}
	table_endscan(scan);
	table_close(log, NoLock);

	qsort(listing.rows, listing.nrows, sizeof(AimLogRow), aim_log_compare_rows);
	for (Size i = 1; i < listing.nrows; i++)
		if (aim_log_compare_rows(&listing.rows[i - 1], &listing.rows[i]) == 0)
			aim_damage_report(matrix, AIM_PART_LOG, "A row is there twice.");
	return listing;
}

/* Return a decoder at the first record of a row.  If "row" is given, verify the checksum first. */
static AimDecoder
open_row(const AimMatrix *matrix, Relation log, HeapTuple tuple, const AimLogRow *row)
{
	Datum values[LOG_NCOLUMNS];
	bool nulls[LOG_NCOLUMNS];
	const bytea *records;
	AimDecoder decoder;

	heap_deform_tuple(tuple, RelationGetDescr(log), values, nulls);
	records = DatumGetByteaPP(values[LOG_RECORDS]);
	if (row != NULL && !nulls[LOG_CHECKSUM] &&
		DatumGetInt32(values[LOG_CHECKSUM]) != aim_checksum(row->batch, row->part, NULL, records))
		aim_damage_report_checksum(matrix, AIM_PART_LOG, &row->tid);

	decoder = aim_decoder(matrix, AIM_PART_LOG, PointerGetDatum(records));
	decoder.lacks_checksum = nulls[LOG_CHECKSUM];
	decoder.nprofiles = aim_decode_log_prefix(&decoder);
	return decoder;
}

/* Verify a row's checksum, and return a decoder at its first record.  It may point into "tuple". */
AimDecoder
aim_log_open_row(const AimMatrix *matrix, Relation log, HeapTuple tuple, const AimLogRow *row)
{
	return open_row(matrix, log, tuple, row);
}

/* Like aim_log_open_row(), for a row that this session has verified before. */
AimDecoder
aim_log_reopen_row(const AimMatrix *matrix, Relation log, HeapTuple tuple)
{
	return open_row(matrix, log, tuple, NULL);
}

/* Fetch a copy of a row that was listed under this snapshot, and return a decoder for it. */
AimDecoder
aim_log_fetch(const AimMatrix *matrix, Relation log, Snapshot snapshot, const AimLogRow *row)
{
	HeapTupleData tuple = {.t_self = row->tid};
	HeapTuple copy;
	Buffer buffer;

	if (!heap_fetch(log, snapshot, &tuple, &buffer, false))
		elog(ERROR, "row of \"%s\" has vanished", RelationGetRelationName(log));
	copy = heap_copytuple(&tuple);
	ReleaseBuffer(buffer);
	return aim_log_open_row(matrix, log, copy, row);
}

/*
 * Open a row that has been verified under an earlier snapshot, leaving its buffer pinned.  Returns
 * false, with no pin, if this snapshot sees that it has been trimmed.  The table must not have been
 * rewritten meanwhile, and the TID must be within it.
 */
bool
aim_log_try_fetch(const AimMatrix *matrix, Relation log, Snapshot snapshot, const AimLogRow *row,
				  Buffer *buffer, AimDecoder *decoder)
{
	HeapTupleData tuple = {.t_self = row->tid};
	AimLogRow found;

	if (!heap_fetch(log, snapshot, &tuple, buffer, false))
		return false;
	aim_log_read_row(matrix, log, &tuple, &found);
	if (aim_log_compare_rows(row, &found) != 0)
	{
		ReleaseBuffer(*buffer);
		*buffer = InvalidBuffer;
		return false;
	}
	*decoder = aim_log_reopen_row(matrix, log, &tuple);
	return true;
}

/*
 * Delete the listed rows, add their spending and their new profiles to "header", and return their
 * size in bytes.  They are found by their numbers, since the table may have been rewritten since an
 * earlier transaction listed them.
 */
int64
aim_log_trim(const AimMatrix *matrix, Snapshot snapshot, const AimLogListing *listing,
			 AimHeader *header)
{
	Relation log = table_open(matrix->parts.relids[AIM_PART_LOG], RowExclusiveLock);
	TableScanDesc scan = table_beginscan(log, snapshot, 0, NULL);
	int64 trimmed_bytes = 0;
	HeapTuple tuple;

	while ((tuple = heap_getnext(scan, ForwardScanDirection)) != NULL)
	{
		AimLogRow row;
		int64 size_bytes = aim_log_read_row(matrix, log, tuple, &row);

		if (bsearch(&row, listing->rows, listing->nrows, sizeof(AimLogRow), aim_log_compare_rows) !=
			NULL)
		{
			AimDecoder decoder = aim_log_open_row(matrix, log, tuple, &row);

			header->nprofiles += decoder.nprofiles;
			if (row.part == AIM_SPENDING_PART)
				aim_decode_spending(&decoder, &header->spending);
			simple_heap_delete(log, &row.tid);
			trimmed_bytes += size_bytes;
			aim_fault_at_step("trim row");
		}
	}
	table_endscan(scan);
	table_close(log, NoLock);
	return trimmed_bytes;
}
