/*
 * log_place.h
 *		Where a row of the log is, and a record in it.
 *
 * Both indexes of the log are made of these: backlog.c and persist/log_index.c.
 */
#ifndef AIM_STORE_LOG_PLACE_H
#define AIM_STORE_LOG_PLACE_H

#include "datatype/timestamp.h"
#include "storage/itemptr.h"

/* Where a row of the log is. */
typedef struct AimLogRow
{
	uint64 batch;
	int32 part;
	ItemPointerData tid;
} AimLogRow;

/* An index's entry for a record.  persist/log_entry.h makes and follows these. */
typedef struct AimLogEntry
{
	TimestampTz previous_time; /* as in AimDecoder, just before the record */
	uint32 hash;			   /* of its key */
	uint32 row;				   /* a position in the index's array of rows */
	uint32 remaining_bytes;	   /* of the row's records, from this one on */
	uint32 next;			   /* the entry that was added to its bucket before it */
} AimLogEntry;

#endif
