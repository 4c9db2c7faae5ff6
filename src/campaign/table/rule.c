/*
 * rule.c
 *		What a campaign looks for, which is a condition or a pattern.
 */
#include "postgres.h"

#include "campaign/table/condition.h"
#include "campaign/table/rule.h"

/* Parse a condition or a pattern; see aim_condition_parse(). */
AimRule
aim_rule_parse(const AimMatrix *matrix, const char *text, bool is_pattern, bool is_resolved)
{
	AimPattern *pattern;
	RowExpr *row;

	if (!is_pattern)
		return (AimRule){aim_condition_parse(matrix, text, is_resolved)};
	pattern = aim_pattern_parse(matrix, text, is_resolved);
	row = makeNode(RowExpr);
	row->args = aim_pattern_expressions(pattern);
	row->row_typeid = RECORDOID;
	row->location = -1;
	return (AimRule){(Expr *) row, pattern};
}

/* Parse a campaign's resolved text.  Call this in the sandbox of its owner. */
AimRule
aim_rule_of(const AimMatrix *matrix, const AimCampaign *campaign)
{
	return aim_rule_parse(matrix, aim_campaign_condition(campaign), campaign->is_pattern, true);
}
