/*
 * attempts.h
 *		What campaigns have begun for a profile, and have yet to finish.
 */
#ifndef AIM_STORE_ATTEMPTS_H
#define AIM_STORE_ATTEMPTS_H

#include "lib/stringinfo.h"

#include "aggregate/version.h"

/* These numbers are stored, and must not change. */
typedef enum AimAttemptState
{
	AIM_ATTEMPT_DROPPED = 0, /* only in a list of changes */
	AIM_ATTEMPT_OPEN = 1,	 /* nothing happens at its end */
	AIM_ATTEMPT_DUE = 2,	 /* its campaign matches, or is checked, at its end */
} AimAttemptState;

typedef struct AimAttempt
{
	int64 campaign;
	int64 number; /* rises in the order in which the campaign's attempts for the profile began */
	TimestampTz ends_at;
	int32 version;			/* the campaign's attempts_version */
	uint32 state : 2;		/* an AimAttemptState */
	uint32 size_bytes : 30; /* of the data */
	char data[FLEXIBLE_ARRAY_MEMBER];
} AimAttempt;

#define AIM_ATTEMPTS_FOREACH(attempt, list)                                                        \
	for (const AimAttempt *(attempt) = aim_attempts_first(list); (attempt) != NULL;                \
		 (attempt) = aim_attempts_next(list, attempt))

extern void aim_attempts_append(StringInfo list, const AimAttempt *attempt, AimBox data);
extern void aim_attempts_append_drop(StringInfo changes, const AimAttempt *attempt);
extern void aim_attempts_change(AimPool *pool, AimObject *version, AimBox changes);
extern void aim_attempts_move_back(AimPool *pool, AimObject *version, int64 length_us);

/* Return the first attempt of a list, or NULL if it is empty. */
static inline const AimAttempt *
aim_attempts_first(AimBox list)
{
	return list.size_bytes > 0 ? list.data : NULL;
}

/* Return the attempt that follows another in a list, or NULL after the last. */
static inline const AimAttempt *
aim_attempts_next(AimBox list, const AimAttempt *attempt)
{
	const char *next = attempt->data + MAXALIGN(attempt->size_bytes);

	return next < (const char *) list.data + list.size_bytes ? (const AimAttempt *) next : NULL;
}

/* Return an attempt's data, without copying it. */
static inline AimBox
aim_attempt_data(const AimAttempt *attempt)
{
	return (AimBox){unconstify(char *, &attempt->data[0]), attempt->size_bytes};
}

/* Compare two attempts by the order that a list has. */
static inline int
aim_attempt_compare(const AimAttempt *a, const AimAttempt *b)
{
	if (a->campaign != b->campaign)
		return a->campaign < b->campaign ? -1 : 1;
	return (a->number > b->number) - (a->number < b->number);
}

#endif
