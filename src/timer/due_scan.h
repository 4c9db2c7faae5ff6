/*
 * due_scan.h
 *		Finding the profiles that have an absence or the end of a period due.
 */
#ifndef AIM_TIMER_DUE_SCAN_H
#define AIM_TIMER_DUE_SCAN_H

#include "timer/scan.h"

extern TimestampTz aim_due_scan_through(AimMatrix *matrix, AimStore *store);
extern List *aim_due_scan_run(AimMatrix *matrix, bool is_worker);

#endif
