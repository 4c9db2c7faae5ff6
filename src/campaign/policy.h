/*
 * policy.h
 *		Which matches fire.
 */
#ifndef AIM_POLICY_H
#define AIM_POLICY_H

#include "campaign/matcher.h"

extern bool aim_policy_takes_window(const AimWindow *once_per);
extern bool aim_policy_allows(AimMatcher *matcher, const AimCampaign *campaign,
							  const AimWrite *write, TimestampTz at);
extern bool aim_policy_has_live_mark(const AimIndex *index, pg_tz *zone, AimPool *pool,
									 const AimObject *version, TimestampTz at);
extern void aim_policy_mark(AimMatcher *matcher, AimObject *version, const int64 *campaigns,
							int count, TimestampTz at, bool prunes);
extern void aim_policy_fire(AimSightings *kept);

#endif /* AIM_POLICY_H */
