/*
 * searches.h
 *		Listing the columns that a condition reads, and finding the sets that it only searches.
 */
#ifndef AIM_CAMPAIGN_TABLE_SEARCHES_H
#define AIM_CAMPAIGN_TABLE_SEARCHES_H

#include "campaign/table/condition.h"

extern AimColumnRef *aim_searches_list_columns(const AimMatrix *matrix, Expr *condition,
											   int *count);

#endif
