/*
 * marks.h
 *		When each once_per campaign last fired for a profile.
 */
#ifndef AIM_MARKS_H
#define AIM_MARKS_H

#include "datatype/timestamp.h"

#include "aggregate/version.h"

typedef struct AimMark
{
	int64 campaign;		  /* its id */
	TimestampTz fired_at; /* the profile's last_event_at then */
} AimMark;

/* Says whether a campaign's marks are still worth keeping. */
typedef bool (*AimMarkFilter)(int64 campaign, const void *arg);

extern const AimMark *aim_marks_read(AimPool *pool, const AimObject *version, int *count);
extern const AimMark *aim_marks_find(AimPool *pool, const AimObject *version, int64 campaign);
extern void aim_marks_set(AimPool *pool, AimObject *version, const int64 *campaigns, int count,
						  TimestampTz fired_at, AimMarkFilter keep, const void *arg);

#endif /* AIM_MARKS_H */
