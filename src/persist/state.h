/*
 * state.h
 *		The state table: each profile as of its last flush.
 */
#ifndef AIM_STATE_H
#define AIM_STATE_H

#include "access/relscan.h"

#include "persist/codec.h"
#include "store/row.h"

/* The columns.  The key is null in the header. */
enum
{
	AIM_STATE_BATCH,
	AIM_STATE_CHECKSUM,
	AIM_STATE_KEY,
	AIM_STATE_BODY,
	AIM_STATE_NCOLUMNS
};

/* One row.  The bytes are good until the next row is read. */
typedef struct AimStateRow
{
	ItemPointerData tid;
	uint64 batch;
	bool is_header;
	bool is_malformed; /* then nothing below may be read */
	NullableDatum checksum;
	Datum key;
	Datum body;
} AimStateRow;

typedef struct AimStateScan
{
	const AimMatrix *matrix;
	Relation table;
	TableScanDesc scan;
	bool takes_malformed; /* rows, which are otherwise an error */
} AimStateScan;

extern AimStateScan aim_state_begin_scan(const AimMatrix *matrix, Snapshot snapshot);
extern bool aim_state_next(AimStateScan *scan, AimStateRow *row);
extern void aim_state_end_scan(AimStateScan *scan);

extern bool aim_state_is_intact(AimStateRow *row);
extern AimKey aim_state_key(const AimMatrix *matrix, AimStateRow *row);
extern void aim_state_profile(const AimMatrix *matrix, const AimStateRow *row, AimPool *pool,
							  AimObject *version);
extern TimestampTz aim_state_header(const AimMatrix *matrix, AimStateRow *row,
									AimSpending *spending);

extern bool aim_state_row_exists(Relation table, Snapshot snapshot, ItemPointer tid);
extern int64 aim_state_write_profile(const AimMatrix *matrix, Relation table, ItemPointer tid,
									 const AimCopy *copy);
extern void aim_state_fetch_spending(const AimMatrix *matrix, Relation table, Snapshot snapshot,
									 ItemPointer tid, AimSpending *spending);
extern void aim_state_write_header(Relation table, ItemPointer tid, TimestampTz newest,
								   const AimSpending *spending);

#endif /* AIM_STATE_H */
