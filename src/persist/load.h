/*
 * load.h
 *		Bringing a matrix's profiles into shared memory.
 */
#ifndef AIM_LOAD_H
#define AIM_LOAD_H

#include "store/resident.h"

extern AimStore *aim_load_store(AimResident *resident, const AimMatrix *matrix);
extern void aim_load_truncate(const AimMatrix *matrix);

#endif /* AIM_LOAD_H */
