/*
 * statistics.h
 *		Gathering a distributed matrix's statistics from its nodes, for the views.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_STATISTICS_H
#define AIM_DISTRIBUTED_REMOTE_STATISTICS_H

#include "nodes/execnodes.h"

#include "distributed/placement/placement.h"
#include "matrix/matrix.h"

extern void aim_remote_stats_matrix(const AimMatrix *matrix, int64 nqueued, int64 lag_us,
									const ReturnSetInfo *result);
extern void aim_remote_stats_campaigns(const AimMatrix *matrix, bool shows_errors,
									   const ReturnSetInfo *result);
extern void aim_remote_stats_firings(const AimMatrix *matrix, const ReturnSetInfo *result);
extern int64 *aim_remote_stats_shards(const AimMatrix *matrix, const AimNode *node);

#endif
