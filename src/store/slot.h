/*
 * slot.h
 *		A store's slots, which other folders know only by their numbers.
 */
#ifndef AIM_STORE_SLOT_H
#define AIM_STORE_SLOT_H

#include "storage/itemptr.h"

#include "store/store.h"

/* A slot whose profile a flush is storing. */
typedef struct AimFlushedSlot
{
	uint64 batch; /* the last that the stored profile includes */
	uint32 number;
	uint32 generation;
	ItemPointerData tid; /* of its row, as far as that is known */
	int64 size_bytes;	 /* of that profile in memory; see aim_profile_size_measure() */
} AimFlushedSlot;

extern Size aim_slot_bytes(void);
extern uint64 aim_slot_key_word(AimStore *store, uint32 number);
extern uint32 aim_slot_hash(AimStore *store, uint32 number);
extern bool aim_slot_has_profile(AimStore *store, uint32 number);
extern bool aim_slot_is_uncached(AimStore *store, uint32 number);
extern bool aim_slot_may_be_stored_at(AimStore *store, uint32 number, const ItemPointerData *tid);
extern uint64 aim_slot_batch(AimStore *store, uint32 number);

/* For a flush. */
extern void aim_slot_mark_dirty(AimStore *store, uint32 number, AimGaugeDelta *delta);
extern void aim_slot_mark_clean(AimStore *store, const AimFlushedSlot *flushed,
								AimGaugeDelta *delta);
extern uint32 aim_slot_next_dirty(AimStore *store, uint32 from, uint32 end);
extern void aim_slot_prefetch_dirty(AimStore *store, uint32 number);

/* Return a slot's bit in a bitmap that has a word for each group. */
static inline uint64
aim_slot_bit(uint32 number)
{
	return UINT64CONST(1) << (number % AIM_GROUP_SLOTS);
}

/*
 * Return true if a slot may have been freed and taken again during a scan.  It may then have a key
 * that the scan has already returned from another slot.  "slot_generation" is from an AimRow, and
 * "scan_generation" is what aim_store_generation() returned when the scan began.
 */
static inline bool
aim_slot_may_be_recycled(uint32 slot_generation, uint32 scan_generation)
{
	return (int32) (slot_generation - scan_generation) > 0;
}

#endif
