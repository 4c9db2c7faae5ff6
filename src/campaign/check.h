/*
 * check.h
 *		Checking campaigns when they, or the things that they name, are changed.
 */
#ifndef AIM_CAMPAIGN_CHECK_H
#define AIM_CAMPAIGN_CHECK_H

#include "catalog/matrix.h"

extern void aim_campaign_outdate_all(void);
extern void aim_campaign_recheck_all(const AimMatrix *matrix);

#endif /* AIM_CAMPAIGN_CHECK_H */
