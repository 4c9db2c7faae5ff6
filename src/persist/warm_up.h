/*
 * warm_up.h
 *		Filling free memory with the profiles that are not in it.
 */
#ifndef AIM_PERSIST_WARM_UP_H
#define AIM_PERSIST_WARM_UP_H

#include "store/status.h"

extern bool aim_warm_up_is_due(const AimMatrixStatus *status);
extern bool aim_warm_up_precedes_scan(const AimMatrixStatus *status);
extern bool aim_warm_up_continue(const AimMatrix *matrix, AimStore *store);
extern void aim_warm_up_for_scan(const AimMatrix *matrix, AimStore *store);

#endif
