/*
 * profile_size.h
 *		Measuring a version, and enforcing aim.max_profile_size.
 */
#ifndef AIM_AGGREGATE_PROFILE_SIZE_H
#define AIM_AGGREGATE_PROFILE_SIZE_H

#include "aggregate/layout.h"

extern Size aim_profile_size_measure(const AimLayout *layout, AimPool *pool, AimObject *version);
extern void aim_profile_size_check(const AimLayout *layout, AimPool *pool, AimObject *version);

#endif
