/*
 * rule.h
 *		What a campaign looks for, which is a condition or a pattern.
 */
#ifndef AIM_CAMPAIGN_TABLE_RULE_H
#define AIM_CAMPAIGN_TABLE_RULE_H

#include "campaign/table/pattern.h"
#include "campaign/table/table.h"

typedef struct AimRule
{
	Expr *expr;			 /* the condition, or a row of all that the pattern evaluates */
	AimPattern *pattern; /* NULL for a condition */
} AimRule;

extern AimRule aim_rule_parse(const AimMatrix *matrix, const char *text, bool is_pattern,
							  bool is_resolved);
extern AimRule aim_rule_of(const AimMatrix *matrix, const AimCampaign *campaign);

#endif
