/*
 * evaluate.h
 *		Finding the campaigns that match each match context of a queue.
 */
#ifndef AIM_CAMPAIGN_MATCH_EVALUATE_H
#define AIM_CAMPAIGN_MATCH_EVALUATE_H

#include "campaign/match/queue.h"

/*
 * A function that receives the matches of live and shadow campaigns, in the order of their match
 * contexts.  All matches of one context come in one call.  It may overwrite the array.  If there
 * are patterns, it also gets those that may start, and is called for all contexts, up to the
 * queue's "next_context", even if they have no match.
 */
typedef void (*AimMatchReceiver)(AimCandidate *matches, int count, void *arg);

extern void aim_match_queue_evaluate(AimMatchQueue *queue, AimMatchReceiver receive, void *arg);

#endif
