/*
 * carry_over.h
 *		What a backfill takes from the old profiles into the new ones.
 */
#ifndef AIM_PIPELINE_CARRY_OVER_H
#define AIM_PIPELINE_CARRY_OVER_H

#include "persist/batch.h"

typedef struct AimCarryOver AimCarryOver;

extern AimCarryOver *aim_carry_over_create(void);
extern void aim_carry_over_add(AimCarryOver *carry, const AimBatch *batch, const AimWrite *write,
							   uint64 key_word);
extern void aim_carry_over_finish(AimCarryOver *carry, const AimMatrix *matrix);

#endif
