/*
 * bulk.h
 *		Refusing events that would make a stored row too big to write or to dump.
 */
#ifndef AIM_BULK_H
#define AIM_BULK_H

#include "catalog/matrix.h"

#define AIM_MAX_RECORD_BYTES (32 * 1024 * 1024)

extern int aim_bulk_weight(const AimMatrix *matrix);
extern void aim_bulk_check(const AimMatrix *matrix, AimPool *pool, AimRef version,
						   int64 record_bytes, int weight);

#endif /* AIM_BULK_H */
