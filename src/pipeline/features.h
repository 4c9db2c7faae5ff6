/*
 * features.h
 *		Reading the attributes that aim_decide() is to return.
 */
#ifndef AIM_PIPELINE_FEATURES_H
#define AIM_PIPELINE_FEATURES_H

#include "pipeline/event_buffer.h"

extern void aim_features_read(AimEventBuffer *buffer, AimEntry *const *entries, TimestampTz time);

#endif
