/*
 * plan_cache.h
 *		The plans of SQL that is written for campaigns, by its text.
 */
#ifndef AIM_EXPR_PLAN_CACHE_H
#define AIM_EXPR_PLAN_CACHE_H

#include "executor/spi.h"

extern SPIPlanPtr aim_plan_cache_get(const char *sql, int nparameters, Oid *types);
extern void aim_plan_cache_at_end(void);

#endif
