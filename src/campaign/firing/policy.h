/*
 * policy.h
 *		The rules that say whether a match fires: on_change, once_per, budget and holdout.
 */
#ifndef AIM_CAMPAIGN_FIRING_POLICY_H
#define AIM_CAMPAIGN_FIRING_POLICY_H

#include "campaign/firing/firing.h"
#include "campaign/match/queue.h"
#include "persist/batch.h"

extern bool aim_policy_once_per_allows(const AimCampaign *campaign, pg_tz *zone,
									   TimestampTz fired_at, TimestampTz at);
extern bool aim_policy_admits(const AimMatcher *matcher, const AimCampaign *campaign,
							  TimestampTz fired_at, TimestampTz at);
extern bool aim_policy_holds_out(const AimCampaign *campaign, const AimKeyDesc *desc,
								 uint64 key_word);
extern TimestampTz aim_policy_fired_at_among(AimBox marks, const AimCampaign *campaign);
extern TimestampTz aim_policy_mend_fired_at(AimBatch *batch, const AimMatchContext *match,
											const AimCampaign *campaign, TimestampTz at);
extern TimestampTz aim_policy_fired_at(const AimBatch *batch, uint32 write,
									   const AimCampaign *campaign);
extern TimestampTz aim_policy_matched_at(const AimBatch *batch, uint32 write,
										 const AimCampaign *campaign);
extern int64 *aim_policy_ended_matches(const AimBatch *batch, AimMatchContext *match,
									   bool spares_kept, int *count);
extern bool aim_policy_would_act(const AimCandidate *candidate);

extern bool aim_policy_has_live_mark(const AimIndex *index, pg_tz *zone, AimPool *pool,
									 const AimObject *version, TimestampTz at);
extern bool aim_policy_awaits_end(const AimIndex *index, AimPool *pool, const AimObject *version);
extern void aim_policy_drop_dead_marks(AimBatch *batch, const AimIndexVersion *index_version);

/* Return why a campaign's firings for a key are withheld, if they are.  Call this in a sandbox. */
static inline AimWithheld
aim_policy_withholds(const AimCampaign *campaign, const AimKeyDesc *desc, uint64 key_word)
{
	if (campaign->mode == AIM_MODE_SHADOW)
		return AIM_WITHHELD_SHADOW;
	return campaign->holdout > 0 && aim_policy_holds_out(campaign, desc, key_word)
			   ? AIM_WITHHELD_HOLDOUT
			   : AIM_NOT_WITHHELD;
}

/* Return the marks of the profile in a timer's match context. */
static inline AimBox
aim_match_context_marks(const AimMatchContext *match)
{
	return match->images[AIM_INPUT_PROFILE].profile->boxes[AIM_REF_MARKS];
}

#endif
