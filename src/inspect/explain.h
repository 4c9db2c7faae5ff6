/*
 * explain.h
 *		How each part of a campaign stands for one profile.
 */
#ifndef AIM_INSPECT_EXPLAIN_H
#define AIM_INSPECT_EXPLAIN_H

#include "nodes/execnodes.h"
#include "utils/jsonb.h"

#include "campaign/table/rule.h"
#include "campaign/table/table.h"
#include "matrix/matrix.h"

extern void aim_explain_campaign(AimMatrix *matrix, const AimCampaign *campaign,
								 const AimRule *rule, Jsonb *key, TupleTableSlot *event,
								 ReturnSetInfo *result);

#endif
