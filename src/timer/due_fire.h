/*
 * due_fire.h
 *		Firing what is due for the profiles that due_scan.c has found.
 */
#ifndef AIM_TIMER_DUE_FIRE_H
#define AIM_TIMER_DUE_FIRE_H

#include "campaign/firing/sink.h"
#include "campaign/index/version.h"
#include "persist/batch.h"

extern AimIndexVersion *aim_due_fire_profiles(AimMatrix *matrix, AimWriteSet *set, uint32 *writes,
											  int count, AimBatch *batch, AimSink *sink);

#endif
