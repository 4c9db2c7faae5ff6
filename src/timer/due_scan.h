/*
 * due_scan.h
 *		Finding the profiles that have an absence or the end of a period due, and firing those.
 */
#ifndef AIM_TIMER_DUE_SCAN_H
#define AIM_TIMER_DUE_SCAN_H

#include "timer/scan.h"

extern List *aim_due_scan_run(AimMatrix *matrix, bool is_worker);
extern AimIndexVersion *aim_due_scan_fire(AimMatrix *matrix, AimWriteSet *set, uint32 *writes,
										  int count, AimBatch *batch, AimSink *sink);

#endif
