/*
 * sweep_plan.h
 *		Offering the planner a sweep.
 */
#ifndef AIM_SWEEP_PLAN_H
#define AIM_SWEEP_PLAN_H

#include "nodes/pathnodes.h"

#include "vector/tile.h"

/* What a scan by vectors costs before it has read anything.  A lookup costs less. */
#define AIM_VECTOR_STARTUP_COST 0.5

extern bool aim_sweep_is_enabled(void);
extern Cost aim_sweep_cost_per_profile(const AimTile *tile, int nsteps);
extern void aim_sweep_add_grouping_paths(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output,
										 const GroupPathExtraData *extra);
extern void aim_sweep_add_ordered_paths(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output);

#endif /* AIM_SWEEP_PLAN_H */
