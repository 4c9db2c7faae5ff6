/*
 * split.h
 *		Aggregating a distributed matrix on its nodes.
 */
#ifndef AIM_SPLIT_H
#define AIM_SPLIT_H

#include "nodes/extensible.h"

/*
 * The plan's custom_scan_tlist has the groups, the aggregates, and then the clauses, which it does
 * not give.  Their parameters are listed in custom_exprs, where the planner looks for them.
 */

/* In custom_private. */
enum
{
	AIM_SPLIT_MATRIX,
	AIM_SPLIT_NGROUPS,
	AIM_SPLIT_NAGGREGATES,
};

extern const CustomScanMethods aim_split_scan_methods;

extern const char *aim_split_combiner(const Aggref *call);
extern Expr *aim_split_argument(const Aggref *call);

#endif /* AIM_SPLIT_H */
