/*
 * deadlines_internal.h
 *		What the store tells the deadlines of its slots.
 */
#ifndef AIM_STORE_DEADLINES_INTERNAL_H
#define AIM_STORE_DEADLINES_INTERNAL_H

#include "store/store_internal.h"

extern void aim_deadlines_enter(AimStore *store, AimSlotGroup *group, uint32 number);
extern void aim_deadlines_note_eviction(AimStore *store, AimRef version);

#endif
