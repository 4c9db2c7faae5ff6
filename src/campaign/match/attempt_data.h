/*
 * attempt_data.h
 *		The bytes in which a pattern's attempt has its progress.
 */
#ifndef AIM_CAMPAIGN_MATCH_ATTEMPT_DATA_H
#define AIM_CAMPAIGN_MATCH_ATTEMPT_DATA_H

#include "matrix/packed_row.h"
#include "store/attempts.h"

/* How far a pattern's attempt has come.  All zeros is one that has yet to take its first event. */
typedef struct AimAttemptData
{
	int step;		  /* the last that has taken an event */
	int32 count;	  /* how many that has taken */
	bool has_skipped; /* has it passed over an event since? */
	int64 covers; /* attempts up to this number began at or before the last event that it took */
	AimSignature signature;
	AimBox values;	   /* the pattern's values, as a packed row */
	AimBox taken_rows; /* empty unless its matrix follows changes */

	/*
	 * This is not stored.  It is set if the campaign's emit has changed, and the values lack what
	 * the new one needs.  Only the pattern's own values then count.
	 */
	bool predates_emit;

	/* For one that is due, what its firing gets. */
	AimBox event_json;
	AimBox measures_json;
} AimAttemptData;

/* A row that an attempt has taken; see pipeline/taken_rows.c. */
typedef struct AimTakenRow
{
	TimestampTz time;
	uint64 digest;
} AimTakenRow;

extern AimAttemptData aim_attempt_data_read(const AimAttempt *attempt);
extern AimAttempt *aim_attempt_data_make(const AimAttempt *head, const AimAttemptData *data);
extern AimBox aim_attempt_data_from_jsonb(Datum jsonb);
extern Datum aim_attempt_data_to_jsonb(const AimAttemptData *data, AimBox json);
extern AimAttemptData aim_attempt_data_copy_values(const AimAttemptData *data);

extern AimBox aim_attempt_taken_rows(const AimAttempt *attempt);
extern AimTakenRow aim_taken_row_of(TupleTableSlot *row, const Bitmapset *identity,
									TimestampTz time);
extern AimTakenRow aim_taken_rows_get(AimBox rows, int number);
extern void aim_taken_rows_set(AimBox rows, int number, AimTakenRow row);
extern AimBox aim_taken_rows_add(AimBox rows, AimTakenRow row);

/* Return the length of a list of taken rows. */
static inline int
aim_taken_rows_count(AimBox rows)
{
	return (int) (rows.size_bytes / sizeof(AimTakenRow));
}

#endif
