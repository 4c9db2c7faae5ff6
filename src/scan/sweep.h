/*
 * sweep.h
 *		A scan that takes a query's filters, joins, and aggregates or order all at once.
 */
#ifndef AIM_SWEEP_H
#define AIM_SWEEP_H

#include "nodes/extensible.h"

/*
 * The plan has an arm of the join for each child.  Its custom_scan_tlist has the matrix's Vars,
 * then the columns of each child, and then whatever else it gives.
 */

/* In custom_exprs, a list each. */
typedef enum AimSweepExprs
{
	AIM_SWEEP_FILTERS,
	AIM_SWEEP_MATRIX_KEYS, /* these two by child */
	AIM_SWEEP_ARM_KEYS,
	AIM_SWEEP_SORT_KEYS, /* the first of the order; none if it aggregates */
	AIM_SWEEP_LIMITS,	 /* the count and the offset, if there are sort keys */
} AimSweepExprs;

/* In custom_private, a list of integers each. */
typedef enum AimSweepNumbers
{
	AIM_SWEEP_MATRIX,  /* its OID, and how many Vars it has */
	AIM_SWEEP_OUTPUTS, /* if it aggregates: where the groups' keys and partial states go, from 0 */
	AIM_SWEEP_SORT_FLAGS, /* by sort key */
} AimSweepNumbers;

#define AIM_SORT_DESCENDING 1
#define AIM_SORT_NULLS_FIRST 2
#define AIM_SORT_NEEDS_TIES 4 /* of the last */

extern const CustomScanMethods aim_sweep_scan_methods;

#endif /* AIM_SWEEP_H */
