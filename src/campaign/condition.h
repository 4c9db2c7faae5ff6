/*
 * condition.h
 *		A campaign's condition as an SQL expression.
 */
#ifndef AIM_CONDITION_H
#define AIM_CONDITION_H

#include "catalog/matrix.h"

/* The varnos of a condition. */
#define AIM_VAR_PROFILE 1
#define AIM_VAR_EVENT 2

extern Expr *aim_condition_parse(const AimMatrix *matrix, const char *text);
extern List *aim_condition_deparse_context(const AimMatrix *matrix);
extern void aim_condition_check_rights(const AimMatrix *matrix, Expr *condition, Oid role);
extern Expr *aim_condition_plan(const AimMatrix *matrix, Expr *condition);
extern Expr *aim_condition_plan_for_index(const AimMatrix *matrix, Expr *condition);

#endif /* AIM_CONDITION_H */
