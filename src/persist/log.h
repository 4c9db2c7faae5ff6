/*
 * log.h
 *		The log table: what has changed since the profiles were last stored.
 */
#ifndef AIM_PERSIST_LOG_H
#define AIM_PERSIST_LOG_H

#include "storage/buf.h"
#include "utils/snapshot.h"

#include "persist/codec.h"
#include "store/log_place.h"

/* The "part" of a row that has spending instead of records. */
#define AIM_SPENDING_PART (-1)

/* The "part" of an empty row, at which the matrix forgets its newest event time. */
#define AIM_REWIND_PART (-2)

/* The state for writing one batch.  Only batch.c writes to the log. */
typedef struct AimLogWriter
{
	const AimMatrix *matrix;
	uint64 batch;
	int32 nrows;
	int64 size_bytes; /* of the rows written so far */
	int64 nprofiles;  /* what the batch has added to the number of profiles, but not yet logged */
	bool needs_row;	  /* must it write one even if it has no records? */
	TimestampTz previous_time;
	StringInfoData row; /* the "records" column of the next row, as a bytea */
} AimLogWriter;

/* Rows in the order in which they are to be replayed. */
typedef struct AimLogListing
{
	AimLogRow *rows;
	Size nrows;
	int64 size_bytes;
} AimLogListing;

extern void aim_log_begin(AimLogWriter *writer, const AimMatrix *matrix, uint64 batch);
extern int64 aim_log_add(AimLogWriter *writer, const AimRecord *record);
extern int64 aim_log_finish(AimLogWriter *writer);
extern int64 aim_log_write_spending(const AimMatrix *matrix, uint64 batch,
									const AimSpending *spending);
extern int64 aim_log_write_rewind(const AimMatrix *matrix, uint64 batch);

extern int64 aim_log_read_row(const AimMatrix *matrix, Relation log, HeapTuple tuple,
							  AimLogRow *row);
extern int aim_log_compare_rows(const void *a, const void *b);
extern AimDecoder aim_log_open_row(const AimMatrix *matrix, Relation log, HeapTuple tuple,
								   const AimLogRow *row);
extern AimDecoder aim_log_reopen_row(const AimMatrix *matrix, Relation log, HeapTuple tuple);

extern AimLogListing aim_log_list(const AimMatrix *matrix, Snapshot snapshot, bool with_own);
extern AimDecoder aim_log_fetch(const AimMatrix *matrix, Relation log, Snapshot snapshot,
								const AimLogRow *row);
extern bool aim_log_try_fetch(const AimMatrix *matrix, Relation log, Snapshot snapshot,
							  const AimLogRow *row, Buffer *buffer, AimDecoder *decoder);
extern int64 aim_log_trim(const AimMatrix *matrix, Snapshot snapshot, const AimLogListing *listing,
						  AimHeader *header);

#endif
