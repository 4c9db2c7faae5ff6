/*
 * uncached.h
 *		Getting at the latest profiles, whether or not they are in memory.
 */
#ifndef AIM_PERSIST_UNCACHED_H
#define AIM_PERSIST_UNCACHED_H

#include "store/row.h"
#include "store/writes.h"

extern void aim_uncached_fetch(const AimMatrix *matrix, AimWriteSet *set);

extern AimCopy aim_uncached_copy(const AimMatrix *matrix, AimStore *store, AimKey key);
extern bool aim_uncached_read_key(const AimMatrix *matrix, AimStore *store, AimRow *row,
								  AimKey key);
extern AimRef aim_uncached_copy_version(const AimMatrix *matrix, AimStore *store, AimKey key);
extern TimestampTz aim_uncached_newest(const AimMatrix *matrix, AimStore *store);
extern AimStore *aim_uncached_open_store(const AimMatrix *matrix);

#endif
