/*
 * patterns.h
 *		Taking the events of a match queue through their profiles' attempts.
 */
#ifndef AIM_CAMPAIGN_FIRING_PATTERNS_H
#define AIM_CAMPAIGN_FIRING_PATTERNS_H

#include "campaign/match/queue.h"
#include "persist/batch.h"

/* A function that returns the batch which changes a match context's profile. */
typedef AimBatch *(*AimBatchOf)(const AimMatchContext *match);

extern AimCandidate *aim_patterns_advance(AimMatchQueue *queue, int first,
										  const AimCandidate *candidates, int *count,
										  AimBatchOf batch_of);

#endif
