/*
 * subquery_run.h
 *		Executing the subqueries of campaigns.
 */
#ifndef AIM_EXPR_SUBQUERY_RUN_H
#define AIM_EXPR_SUBQUERY_RUN_H

#include "nodes/primnodes.h"

#include "xact/undo.h"

extern AimUndoStack aim_subquery_undo;

extern Expr *aim_subquery_prepare(Expr *expr, bool is_condition);
extern void aim_subquery_before_subcommit(int level);

#endif
