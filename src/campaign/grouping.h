/*
 * grouping.h
 *		Dividing campaigns among blocks, so that an event can skip most of them.
 */
#ifndef AIM_GROUPING_H
#define AIM_GROUPING_H

#include "campaign/block.h"

/* A block with fewer campaigns costs more to visit than it saves. */
#define AIM_MIN_BLOCK_CAMPAIGNS 64

/* The range of an axis outside which something cannot match. */
typedef struct AimSpan
{
	AimCut low;
	AimCut high;
} AimSpan;

/* What one block is to be built from. */
typedef struct AimBlockPlan
{
	AimValue *entry; /* may be NULL */
	List *members;	 /* of AimCompiled */
} AimBlockPlan;

extern bool aim_grouping_span(const AimCompiled *campaign, AimValue *value, AimSpan *span);
extern List *aim_grouping_by_entry(List *campaigns, AimValue *entry);
extern List *aim_grouping_choose(List *campaigns, const AimValueSet *values);

#endif /* AIM_GROUPING_H */
