/*
 * expression.h
 *		Finding out what an analyzed expression calls, and what its result depends on.
 */
#ifndef AIM_EXPR_EXPRESSION_H
#define AIM_EXPR_EXPRESSION_H

#include "nodes/primnodes.h"

extern void aim_expression_check_execute(Expr *expr, Oid role);
extern bool aim_expression_reads_settings(Expr *expr);
extern bool aim_expression_is_builtin(Expr *expr);
extern bool aim_expression_is_plain(Expr *expr);
extern bool aim_expression_is_repeatable(Expr *expr);

#endif
