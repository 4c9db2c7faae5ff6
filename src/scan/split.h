/*
 * split.h
 *		Aggregating a distributed matrix on its nodes.
 */
#ifndef AIM_SPLIT_H
#define AIM_SPLIT_H

#include "nodes/extensible.h"
#include "nodes/pathnodes.h"

extern const CustomScanMethods aim_split_scan_methods;

extern void aim_split_add_path(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output,
							   const GroupPathExtraData *extra);

#endif /* AIM_SPLIT_H */
