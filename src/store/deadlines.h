/*
 * deadlines.h
 *		Finding the profiles that have something due, without looking at the others.
 */
#ifndef AIM_STORE_DEADLINES_H
#define AIM_STORE_DEADLINES_H

#include "nodes/pg_list.h"

#include "store/store.h"

extern List *aim_deadlines_find(AimStore *store, AimDeadline deadline, TimestampTz through,
								uint32 *next_slot, int limit);
extern uint64 aim_deadlines_begin_stored(AimStore *store, TimestampTz through);
extern void aim_deadlines_end_stored(AimStore *store, uint64 number, TimestampTz due_at);

#endif
