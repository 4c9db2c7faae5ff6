/*
 * disclosure.h
 *		What aim_explain() and aim_backtest() may show to a role that does not own the matrix.
 */
#ifndef AIM_INSPECT_DISCLOSURE_H
#define AIM_INSPECT_DISCLOSURE_H

#include "nodes/execnodes.h"

#include "campaign/table/rule.h"
#include "campaign/table/table.h"
#include "matrix/matrix.h"

extern AimRule aim_disclosure_parse_rule(const AimMatrix *matrix, const AimCampaign *campaign);
extern void aim_disclosure_check_backtest(const AimMatrix *matrix, const AimCampaign *campaign,
										  Expr *rule);
extern void aim_disclosure_check_explain(const AimMatrix *matrix, const AimCampaign *campaign,
										 Expr *rule, bool has_event);
extern void aim_disclosure_censor_explain(const AimMatrix *matrix, ReturnSetInfo *result);

#endif
