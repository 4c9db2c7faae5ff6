/*
 * budget.h
 *		Keeping what campaigns have spent of their budgets.
 */
#ifndef AIM_PERSIST_BUDGET_H
#define AIM_PERSIST_BUDGET_H

#include "matrix/matrix.h"
#include "store/handle.h"
#include "store/spending.h"

extern void aim_budget_log(AimMatrixHandle *handle, AimStore *store, AimSpending *spending);
extern void aim_budget_prepare_header(const AimMatrix *matrix, AimSpending *spending);
extern void aim_budget_load(AimStore *store, const AimSpending *spending);
extern int64 aim_budget_spent(const AimMatrix *matrix, AimStore *store, int64 campaign);
extern int64 aim_budget_last_campaign(const AimMatrix *matrix);

#endif
