/*
 * context.h
 *		What both halves of a timer check share: its campaigns, its clock and its match contexts.
 */
#ifndef AIM_TIMER_CONTEXT_H
#define AIM_TIMER_CONTEXT_H

#include "campaign/match/queue.h"
#include "distributed/placement/share.h"
#include "campaign/firing/fire.h"

/*
 * Timers of one matrix that are checked together.  They have one owner, and so see the same rows of
 * the dimension.
 */
typedef struct AimTimers
{
	Oid owner;
	int count;
	int64 *ids;			/* in rising order */
	TimestampTz due_at; /* by the wall clock; DT_NOBEGIN if they are checked on request */
	bool aborts; /* on an error?  Such a timer is alone, so that it spoils no other's check */
	bool are_deadlines; /* if so, they stand for the matrix's absences and ends of periods */
} AimTimers;

/* The state for checking such timers at one moment.  It lasts for a statement. */
typedef struct AimTimerContext
{
	AimMatrix *matrix;
	AimStore *store;
	List *campaigns; /* those of the ids that are still timers of that owner */
	TimestampTz clock;
	AimMatchQueue queue;

	/* What a matcher for the campaigns is made of. */
	AimIndexVersion *index_version;
	AimBinding *binding;
	AimPendingCounts *pending;
	AimWarnings warnings;

	/* The rest is private to context.c. */
	TimestampTz idle_through;
	List *neighbors;
	bool is_of_share; /* if so, only the keys of the timed shards of "share" are checked */
	const AimShare *share;
	TupleTableSlot *event;
} AimTimerContext;

extern AimTimerContext *aim_timer_context_begin(AimMatrix *matrix, AimStore *store,
												const AimTimers *timers);
extern AimTimerContext *aim_timer_context_create(AimBinding *binding, List *campaigns,
												 const List *local_targets);
extern void aim_timer_context_set_clock(AimTimerContext *context, TimestampTz clock,
										TimestampTz due_at, TimestampTz newest);
extern AimMatchContext *aim_timer_context_queue(AimTimerContext *context, AimMatcher *matcher,
												AimProfileImage image, bool is_listed);
extern int aim_timer_context_ended_matches(const AimTimerContext *context, AimMatchContext *match,
										   int64 *marks);
extern void aim_timer_context_fire(AimTimerContext *context, AimBatch *batch, const List *matches,
								   AimSink *sink);

/* Return the match input for the profile that is being checked. */
static inline const AimMatchInput *
aim_timer_context_input(const AimTimerContext *context)
{
	return &context->binding->desc->inputs[AIM_INPUT_PROFILE];
}

#endif
