/*
 * rule.c
 *		What a campaign looks for, which is a condition or a pattern, and what it emits.
 */
#include "postgres.h"

#include "optimizer/tlist.h"

#include "campaign/table/condition.h"
#include "campaign/table/emit_list.h"
#include "campaign/table/rule.h"
#include "expr/subquery.h"

/* Set a rule's "expr" from its parts. */
static void
join_parts(AimRule *rule)
{
	RowExpr *row = makeNode(RowExpr);

	row->args = list_concat(rule->pattern != NULL ? aim_pattern_expressions(rule->pattern)
												  : list_make1(rule->condition),
							get_tlist_exprs(rule->emit, false));
	row->row_typeid = RECORDOID;
	row->location = -1;
	rule->expr = rule->pattern != NULL || rule->emit != NIL ? (Expr *) row : rule->condition;
}

/* Parse a condition or a pattern; see aim_condition_parse(). */
AimRule
aim_rule_parse(const AimMatrix *matrix, const char *text, bool is_pattern, bool is_resolved)
{
	AimRule rule = {0};

	if (is_pattern)
		rule.pattern = aim_pattern_parse(matrix, text, is_resolved);
	else
		rule.condition = aim_condition_parse(matrix, text, is_resolved);
	join_parts(&rule);
	return rule;
}

/*
 * Parse the select list that a rule emits, and add it to the rule.  "target" is a locked relation,
 * or invalid on a node.
 */
void
aim_rule_add_emit(AimRule *rule, const AimMatrix *matrix, Oid target, const char *text,
				  bool is_resolved)
{
	int nvalues = rule->pattern != NULL ? list_length(rule->pattern->values) : 0;

	rule->emit_to = target;
	rule->emit = rule->pattern != NULL
					 ? aim_pattern_parse_emit(rule->pattern, matrix, target, text, is_resolved)
					 : aim_emit_list_parse(matrix, target, text, is_resolved);
	if (rule->pattern != NULL)
		rule->nemit_values = list_length(rule->pattern->values) - nvalues;
	join_parts(rule);
}

/*
 * Parse the resolved texts of a campaign, but for its action.  Call this in the sandbox of its
 * owner.
 */
AimRule
aim_rule_of_texts(const AimMatrix *matrix, const AimCampaignTexts *texts, bool is_pattern)
{
	AimRule rule = aim_rule_parse(matrix, texts->condition, is_pattern, true);

	if (texts->emit != NULL)
		aim_rule_add_emit(&rule, matrix,
						  matrix->definition->kind != AIM_MATRIX_SHARE
							  ? aim_emit_list_find_target(texts->emit_to)
							  : InvalidOid,
						  texts->emit, true);
	return rule;
}

/* Parse a campaign's resolved texts into a rule.  Call this in the sandbox of its owner. */
AimRule
aim_rule_of(const AimMatrix *matrix, const AimCampaign *campaign)
{
	AimCampaignTexts texts = aim_campaign_texts(campaign);

	return aim_rule_of_texts(matrix, &texts, campaign->is_pattern);
}

/* List the OIDs of the relations that a rule's subqueries name, and of the one that it emits to. */
List *
aim_rule_relations(const AimRule *rule)
{
	List *relids = aim_subquery_relations((Node *) rule->expr);

	return OidIsValid(rule->emit_to) ? list_append_unique_oid(relids, rule->emit_to) : relids;
}
