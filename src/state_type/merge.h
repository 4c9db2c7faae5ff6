/*
 * merge.h
 *		Merging two aim_state values.
 */
#ifndef AIM_STATE_TYPE_MERGE_H
#define AIM_STATE_TYPE_MERGE_H

#include "state_type/value.h"

extern void aim_state_value_merge(AimStateValue *into, const AimStateValue *later);

#endif
