/*
 * settle.h
 *		Taking sightings through the index, the executor and the policy.
 */
#ifndef AIM_SETTLE_H
#define AIM_SETTLE_H

#include "campaign/matcher.h"

extern void aim_sightings_settle(AimSightings *kept);

#endif /* AIM_SETTLE_H */
