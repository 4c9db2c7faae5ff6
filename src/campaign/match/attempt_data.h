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
	AimBox values; /* the pattern's values, as a packed row */

	/* For one that is due, what its firing gets. */
	AimBox event_json;
	AimBox measures_json;
} AimAttemptData;

extern AimAttemptData aim_attempt_data_read(const AimAttempt *attempt);
extern AimAttempt *aim_attempt_data_make(const AimAttempt *head, const AimAttemptData *data);
extern AimBox aim_attempt_data_from_jsonb(Datum jsonb);
extern Datum aim_attempt_data_to_jsonb(const AimAttemptData *data, AimBox json);
extern AimAttemptData aim_attempt_data_copy_values(const AimAttemptData *data);

#endif
