/*
 * plan.h
 *		Planning scans of a matrix.
 */
#ifndef AIM_PLAN_H
#define AIM_PLAN_H

#include "nodes/pathnodes.h"

extern void aim_plan_init(void);
extern void aim_plan_add_path(PlannerInfo *root, RelOptInfo *rel, List *private, List *exprs,
							  Relids outer, double nread, Cost finding);

#endif /* AIM_PLAN_H */
