/*
 * expire.h
 *		Forgetting what profiles hold, but for their marks.
 */
#ifndef AIM_EXPIRE_H
#define AIM_EXPIRE_H

#include "catalog/matrix.h"

extern bool aim_expire_idle(AimMatrix *matrix, uint32 *next_slot, int limit);
extern void aim_expire_all(AimMatrix *matrix);

#endif /* AIM_EXPIRE_H */
