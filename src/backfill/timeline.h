/*
 * timeline.h
 *		Running the histories of several sources through local profiles, merged by event time.
 */
#ifndef AIM_BACKFILL_TIMELINE_H
#define AIM_BACKFILL_TIMELINE_H

#include "backfill/histories.h"
#include "pipeline/apply.h"

/* The histories of all matrices that a match descriptor reads, and how far they are applied. */
typedef struct AimTimeline
{
	AimEventBuffer *buffer; /* of the descriptor's own source */
	AimTarget *target;		/* its first, which is the descriptor's matrix */

	/* The rest is private to timeline.c. */
	AimMatchDesc *desc;
	List *other_buffers; /* one for each matrix of another source */
	List *other_applies;
	AimApply *apply;
	MemoryContext scratch;
} AimTimeline;

extern AimTimeline *aim_timeline_collect(AimMatchDesc *desc, const AimHistories *histories);
extern void aim_timeline_create_profiles(AimTimeline *timeline);
extern void aim_timeline_begin(AimTimeline *timeline, AimQueueConsumer consume, void *arg);
extern TimestampTz aim_timeline_next_time(AimTimeline *timeline);
extern void aim_timeline_advance(AimTimeline *timeline, TimestampTz through);
extern void aim_timeline_fire_due(AimTimeline *timeline, uint32 write, uint64 key_word,
								  TimestampTz time);

#endif
