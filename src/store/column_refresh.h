/*
 * column_refresh.h
 *		Reading profiles into a stripe's arrays.
 */
#ifndef AIM_STORE_COLUMN_REFRESH_H
#define AIM_STORE_COLUMN_REFRESH_H

#include "store/column_arrays.h"

extern bool aim_column_refresh(const AimMatrix *matrix, AimStore *store, uint32 number,
							   int64 *nrefreshed);
extern bool aim_column_refresh_check(const AimMatrix *matrix, AimStore *store, uint32 number,
									 AimArraySet *set);

#endif
