/*
 * barrier.h
 *		Waiting out transactions that have committed but not yet published.
 */
#ifndef AIM_BARRIER_H
#define AIM_BARRIER_H

#include "store/resident.h"

extern void aim_barrier_raise(AimResident *resident);
extern void aim_barrier_lower_all(void);
extern void aim_barrier_pass(AimResident *resident);

#endif /* AIM_BARRIER_H */
