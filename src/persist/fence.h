/*
 * fence.h
 *		Keeping another database's rows out of the state and log tables.
 */
#ifndef AIM_FENCE_H
#define AIM_FENCE_H

#include "catalog/matrix.h"

extern void aim_fence_check_flush(const AimMatrix *matrix, Relation state);

#endif /* AIM_FENCE_H */
