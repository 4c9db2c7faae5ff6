/*
 * retain.h
 *		Deciding how much of each window a profile retains for campaigns.
 */
#ifndef AIM_PIPELINE_RETAIN_H
#define AIM_PIPELINE_RETAIN_H

#include "aggregate/retention.h"
#include "campaign/match/descriptor.h"
#include "persist/batch.h"

extern int64 *aim_retain_for_campaigns(AimMatrix *matrix, const AimMatchDesc *desc);
extern int64 *aim_retain_for_sessions(const AimMatrix *matrix);
extern int64 *aim_retain_for_history(const AimMatrix *matrix);
extern int64 *aim_retain_for_backtest(const AimMatrix *matrix, const AimMatchDesc *desc);
extern void aim_retain_before_event(AimBatch *batch, const int64 *lengths_us, AimWrite *write,
									const AimRecord *event);
extern int64 *aim_retain_for_dry_run(const AimMatrix *matrix, const AimMatchDesc *desc);

#endif
