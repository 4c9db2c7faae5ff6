/*
 * newest.h
 *		The time of a matrix's newest event.
 */
#ifndef AIM_STORE_NEWEST_H
#define AIM_STORE_NEWEST_H

#include "matrix/matrix.h"
#include "store/store.h"

extern TimestampTz aim_newest_time(AimStore *store, const AimMatrix *matrix);
extern TimestampTz aim_newest_cap(const AimMatrix *matrix, TimestampTz highest);
extern bool aim_newest_is_in_future(AimStore *store, const AimMatrix *matrix, TimestampTz *latest);

#endif
