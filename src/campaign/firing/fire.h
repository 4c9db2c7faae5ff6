/*
 * fire.h
 *		The one path from a match to a firing.
 */
#ifndef AIM_CAMPAIGN_FIRING_FIRE_H
#define AIM_CAMPAIGN_FIRING_FIRE_H

#include "campaign/firing/closing.h"
#include "campaign/firing/sink.h"
#include "campaign/match/queue.h"
#include "persist/batch.h"

/* A matcher whose matches fire.  Its match contexts name profiles in the batch's write set. */
typedef struct AimFiringState
{
	AimMatcher matcher;	 /* must be first */
	AimBatch *batch;	 /* for marks and closings */
	AimClosing *closing; /* NULL unless events can close profiles */
	AimBinding *shared;	 /* for the ends of periods, the binding that has their shared campaigns */
	AimCrossings crossings;
} AimFiringState;

/* The firings of one claimed profile at one moment, and what they have yet to do to it. */
typedef struct AimProfileFirings
{
	AimFiringState *state;
	AimSink *sink;
	uint32 write; /* the profile's position in the write set */
	uint64 key_word;
	TimestampTz at;				/* when the profile was read */
	bool has_events;			/* if not, as only a timer can find, it is not closed */
	int64 *marks;				/* must have room for two ids for each firing */
	const AimEventId *event_id; /* as in AimMatchContext */

	/* These start as zero. */
	int nmarks;
	bool has_group_marks;
	bool closes;
	List *fired; /* the AimFirings to keep with the event's id */
} AimProfileFirings;

extern AimFiringState *aim_fire_begin(AimBinding *binding, TupleDesc source, AimBatch *batch,
									  AimPendingCounts *pending, AimWarnings *warnings);
extern AimFiringState *aim_fire_begin_ends(const AimFiringState *events, AimWarnings *warnings);
extern void aim_fire_queue(AimMatchQueue *queue, void *sink);

extern bool aim_fire_one(AimProfileFirings *firings, const AimCampaign *campaign,
						 AimWithheld withheld, AimFiring *firing);
extern void aim_fire_change_profile(const AimProfileFirings *firings, AimBatch *batch);
extern void aim_fire_clear_marks(AimBatch *batch, uint32 write, uint64 key_word, TimestampTz at,
								 const int64 *marks, int nmarks);

#endif
