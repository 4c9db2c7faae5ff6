/*
 * backtest.h
 *		Finding what a campaign would have fired for a history.
 */
#ifndef AIM_BACKFILL_BACKTEST_H
#define AIM_BACKFILL_BACKTEST_H

#include "nodes/execnodes.h"

#include "backfill/histories.h"
#include "campaign/table/table.h"

extern void aim_backtest_campaign(AimMatrix *matrix, const List *campaigns,
								  const AimHistories *histories, ReturnSetInfo *result);

#endif
