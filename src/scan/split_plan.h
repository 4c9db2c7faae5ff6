/*
 * split_plan.h
 *		Offering the planner to aggregate a distributed matrix on its nodes.
 */
#ifndef AIM_SPLIT_PLAN_H
#define AIM_SPLIT_PLAN_H

#include "nodes/pathnodes.h"

extern void aim_split_add_path(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output,
							   const GroupPathExtraData *extra);

#endif /* AIM_SPLIT_PLAN_H */
