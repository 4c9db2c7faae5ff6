/*
 * fired.h
 *		This transaction's firings, for aim_fired().
 */
#ifndef AIM_CAMPAIGN_FIRING_FIRED_H
#define AIM_CAMPAIGN_FIRING_FIRED_H

#include "fmgr.h"

#include "matrix/matrix.h"

extern void aim_fired_remember(int64 id);
extern void aim_fired_remember_matrix(const AimMatrix *matrix);
extern void aim_fired_check_all_rights(void);
extern void aim_fired_return(const ReturnSetInfo *result);
extern void aim_fired_at_end(void);
extern bool aim_fired_any(void);

#endif
