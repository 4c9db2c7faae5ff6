/*
 * policy.h
 *		Which matches fire.
 */
#ifndef AIM_POLICY_H
#define AIM_POLICY_H

#include "campaign/matcher.h"

extern bool aim_policy_takes_window(const AimWindow *once_per);
extern bool aim_policy_allows(AimMatcher *matcher, const AimCampaign *campaign,
							  const AimObject *version, TimestampTz at);
extern bool aim_policy_has_live_mark(const AimIndex *index, pg_tz *zone, AimPool *pool,
									 const AimObject *version, TimestampTz at);
extern void aim_policy_fire(AimSightings *kept);

#endif /* AIM_POLICY_H */
