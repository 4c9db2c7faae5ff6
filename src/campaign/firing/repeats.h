/*
 * repeats.h
 *		Answering a repeated event with the firings of the first.
 */
#ifndef AIM_CAMPAIGN_FIRING_REPEATS_H
#define AIM_CAMPAIGN_FIRING_REPEATS_H

#include "campaign/firing/caller.h"
#include "persist/batch.h"

extern void aim_repeats_remember(AimBatch *batch, AimWrite *write, uint64 key_word,
								 const AimEventId *event, const AimFiring *firing);
extern void aim_repeats_remember_failure(AimBatch *batch, uint32 write, uint64 key_word,
										 const AimEventId *event, const AimCampaign *campaign);
extern AimFiringSummary *aim_repeats_summarize(const AimEventId *entry, Oid matrix, Datum key);
extern void aim_repeats_add(AimCaller *caller, AimBatch *batch, const AimWrite *write,
							uint64 key_word, const AimInputs *inputs);
extern List *aim_repeats_list(AimCaller *caller);
extern void aim_repeats_return(AimCaller *caller, const ReturnSetInfo *result);

#endif
