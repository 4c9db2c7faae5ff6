/*
 * deparse.h
 *		Turning a parsed condition or pattern back into text.
 */
#ifndef AIM_CAMPAIGN_TABLE_DEPARSE_H
#define AIM_CAMPAIGN_TABLE_DEPARSE_H

#include "campaign/table/condition.h"
#include "campaign/table/rule.h"

extern char *aim_deparse_condition(const AimMatrix *matrix, Expr *condition);
extern AimCampaignTexts aim_deparse_rule(const AimMatrix *matrix, const AimRule *rule);

#endif
