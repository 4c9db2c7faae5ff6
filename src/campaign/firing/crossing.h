/*
 * crossing.h
 *		Trying an on_change campaign again within the statement in which its delivery fails.
 */
#ifndef AIM_CAMPAIGN_FIRING_CROSSING_H
#define AIM_CAMPAIGN_FIRING_CROSSING_H

#include "datatype/timestamp.h"
#include "utils/hsearch.h"

/* The consecutive matches of an on_change campaign for one profile, of which one is to fire. */
typedef struct AimCrossing
{
	int64 nqueued;	 /* those that wait for deliver.c */
	bool has_failed; /* has the last that was tried failed? */
	TimestampTz at;	 /* the time of its match mark, once a match is queued */
	bool is_over;	 /* has a later crossing taken over the match mark? */
} AimCrossing;

/* The latest crossings of a firing state.  All zeros has none. */
typedef struct AimCrossings
{
	HTAB *latest;
} AimCrossings;

extern void aim_crossing_begin(AimCrossings *crossings, MemoryContext context, uint32 write,
							   int64 campaign);
extern AimCrossing *aim_crossing_find(const AimCrossings *crossings, uint32 write, int64 campaign);

#endif
