/*
 * explain.h
 *		How each part of a campaign stands for one profile.
 */
#ifndef AIM_EXPLAIN_H
#define AIM_EXPLAIN_H

#include "nodes/execnodes.h"
#include "utils/jsonb.h"

#include "campaign/table.h"
#include "catalog/matrix.h"

extern AimKey aim_explain_key(const AimMatrix *matrix, Jsonb *json);
extern void aim_explain_campaign(AimMatrix *matrix, const AimCampaign *campaign, Expr *condition,
								 Jsonb *key, ReturnSetInfo *result);

#endif /* AIM_EXPLAIN_H */
