/*
 * action_queue.h
 *		The matches that wait for an action or an emitted row, until they are delivered.
 */
#ifndef AIM_CAMPAIGN_FIRING_ACTION_QUEUE_H
#define AIM_CAMPAIGN_FIRING_ACTION_QUEUE_H

#include "utils/tuplestore.h"

#include "campaign/firing/crossing.h"
#include "campaign/firing/emit.h"
#include "campaign/firing/firing.h"

/* What is needed to decide later whether a match fires, and to fire it. */
typedef struct AimQueuedMatch
{
	struct AimFiringState *state;
	AimFiring firing;
	AimEmitted emitted;
	int position;		/* as in AimCandidate */
	uint32 incarnation; /* of the profile that matched; see AimWrite */
	bool has_fallback;	/* is the next match of its group, to fire if this one does not? */

	bool predates_emit; /* as in AimAttemptData; if so, it fires without a row */

	/* See crossing.c.  Only an on_change campaign that is delivered has a crossing. */
	bool is_retry;
	AimCrossing *crossing;

	/* As in AimProfileFirings. */
	bool has_events;
	uint32 write;
	TimestampTz at;
	const AimEventId *event_id;
} AimQueuedMatch;

/* An empty queue has only "context" set.  Everything is put in before anything is taken out. */
typedef struct AimActionQueue
{
	MemoryContext context;
	Tuplestorestate *store;
	TupleTableSlot *slot;
	StringInfoData buffer;
} AimActionQueue;

extern void aim_action_queue_put(AimActionQueue *queue, const AimQueuedMatch *match,
								 const AimMatrix *matrix);
extern AimQueuedMatch *aim_action_queue_take(AimActionQueue *queue);

#endif
