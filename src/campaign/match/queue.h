/*
 * queue.h
 *		Match contexts that wait to be evaluated together, and their candidates.
 */
#ifndef AIM_CAMPAIGN_MATCH_QUEUE_H
#define AIM_CAMPAIGN_MATCH_QUEUE_H

#include "utils/memutils.h"

#include "campaign/match/attempt_data.h"
#include "campaign/match/matcher.h"

/* How many match contexts are evaluated together, at most, for each of the first few blocks. */
#define AIM_MANY_MATCH_CONTEXTS 256

typedef enum AimOutcome
{
	AIM_OUTCOME_SURE,	   /* the index says that the campaign matches */
	AIM_OUTCOME_UNSURE,	   /* the executor has to run its condition */
	AIM_OUTCOME_CONFIRMED, /* the executor has done so, and it matches */
	AIM_OUTCOME_MAY_START, /* it is a pattern, and the event may fit its first step */
} AimOutcome;

/* What a pattern's match gives its firing. */
typedef struct AimPatternMatch
{
	int64 number;		 /* of the attempt */
	Datum event;		 /* a jsonb; 0 if that is the match context's own */
	Datum measures;		 /* a jsonb */
	AimAttemptData data; /* its values end with those to emit, if the campaign has emit */
} AimPatternMatch;

/* A campaign that the index has not ruled out for a match context. */
typedef struct AimCandidate
{
	AimMatchContext *match;
	int64 id;	  /* the campaign's */
	int position; /* its block's number in the binding times AIM_BLOCK_CAMPAIGNS, plus its bit */
	AimOutcome outcome;
	const AimPatternMatch *found; /* NULL unless a pattern has matched */
	struct AimEmitted *emitted;	  /* set later, if it may emit a row */
} AimCandidate;

/* The match contexts of one source's events, or of one timer check, in order. */
typedef struct AimMatchQueue
{
	MemoryContext context; /* holds the match contexts; reset when the queue is cleared */
	List *contexts;
	int capacity;
	bool has_patterns; /* has any of their matchers?  Set when they are evaluated. */
	bool has_emit;	   /* likewise */

	/* How far evaluate.c has come with the index, so that it can go on after an error. */
	int next_context;
	bool has_begun_context;
	int nvisits; /* the blocks for that context; negative until they are listed */
	int next_visit;

	/* In the order of their match contexts. */
	AimCandidate *candidates;
	int ncandidates;
	int candidates_capacity;
	bool any_unsure;
} AimMatchQueue;

extern int aim_match_queue_capacity(const AimBinding *binding);
extern void aim_match_queue_begin(AimMatchQueue *queue, int capacity);
extern void aim_match_queue_recover(const AimMatchQueue *queue);
extern void aim_match_queue_clear(AimMatchQueue *queue);

/* Return whether to evaluate the queue now, while its match contexts are in the CPU's cache. */
static inline bool
aim_match_queue_is_full(const AimMatchQueue *queue)
{
	return list_length(queue->contexts) >= queue->capacity ||
		   MemoryContextMemAllocated(queue->context, false) > (Size) 4 * 1024 * 1024;
}

/* Return the index block that holds a candidate's campaign. */
static inline AimBoundBlock *
aim_candidate_block(const AimCandidate *candidate)
{
	return &candidate->match->matcher->probe.binding
				->blocks[candidate->position / AIM_BLOCK_CAMPAIGNS];
}

/* Return the number of a candidate's campaign within its block. */
static inline int
aim_candidate_bit(const AimCandidate *candidate)
{
	return candidate->position % AIM_BLOCK_CAMPAIGNS;
}

/* Return a candidate's campaign.  It is valid for as long as the matcher's index is. */
static inline const AimCampaign *
aim_candidate_campaign(const AimCandidate *candidate)
{
	return aim_block_campaign(aim_candidate_block(candidate)->block, aim_candidate_bit(candidate));
}

#endif
