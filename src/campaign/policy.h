/*
 * policy.h
 *		Which matches fire.
 */
#ifndef AIM_POLICY_H
#define AIM_POLICY_H

#include "campaign/matcher.h"
#include "store/marks.h"

extern bool aim_policy_takes_window(const AimWindow *once_per);
extern void aim_policy_check_closer(const AimMatrix *matrix, Oid owner);
extern bool aim_policy_allows(AimMatcher *matcher, const AimCampaign *campaign, AimBox marks,
							  TimestampTz at);
extern bool aim_policy_has_live_mark(const AimIndex *index, pg_tz *zone, AimPool *pool,
									 const AimObject *version, TimestampTz at);
extern void aim_policy_apply(AimMatcher *matcher, const AimJournal *journal, uint32 write,
							 AimNote note);
extern void aim_policy_fire(AimSightings *kept);

/* The marks of a claimed profile. */
static inline AimBox
aim_policy_marks(const AimMatcher *matcher, uint32 write)
{
	return aim_marks_of(&matcher->writes->store->pool, matcher->writes->writes[write].version);
}

#endif /* AIM_POLICY_H */
