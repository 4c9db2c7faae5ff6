/*
 * rule.h
 *		What a campaign looks for, which is a condition or a pattern, and what it emits.
 */
#ifndef AIM_CAMPAIGN_TABLE_RULE_H
#define AIM_CAMPAIGN_TABLE_RULE_H

#include "campaign/table/pattern.h"
#include "campaign/table/table.h"

typedef struct AimRule
{
	Expr *expr;			 /* all that it evaluates: the condition, or a row of all its parts */
	Expr *condition;	 /* NULL for a pattern */
	AimPattern *pattern; /* NULL for a condition */
	Oid emit_to;		 /* invalid if it emits nothing, and on a node */
	List *emit;			 /* see emit_list.c */
	int nemit_values;	 /* how many of a pattern's values, the last ones, only emit needs */
} AimRule;

extern AimRule aim_rule_parse(const AimMatrix *matrix, const char *text, bool is_pattern,
							  bool is_resolved);
extern void aim_rule_add_emit(AimRule *rule, const AimMatrix *matrix, Oid target, const char *text,
							  bool is_resolved);
extern AimRule aim_rule_of_texts(const AimMatrix *matrix, const AimCampaignTexts *texts,
								 bool is_pattern);
extern AimRule aim_rule_of(const AimMatrix *matrix, const AimCampaign *campaign);
extern List *aim_rule_relations(const AimRule *rule);

#endif
