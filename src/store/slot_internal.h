/*
 * slot_internal.h
 *		What only the store may do with a slot.
 */
#ifndef AIM_STORE_SLOT_INTERNAL_H
#define AIM_STORE_SLOT_INTERNAL_H

#include "store/slot.h"
#include "store/store_internal.h"

extern uint32 aim_slot_take(AimStore *store, uint64 key_word);
extern void aim_slot_begin(AimStore *store, uint32 number, bool is_uncached);
extern void aim_slot_fill(AimStore *store, uint32 number, const AimStoredProfile *profile,
						  AimGaugeDelta *delta);
extern void aim_slot_free(AimStore *store, uint32 number);
extern void aim_slot_undo_fill(AimStore *store, uint32 number, AimGaugeDelta *delta);
extern void aim_slot_give_key(AimStore *store, uint32 number, AimObject *version, uint64 key_word);
extern void aim_slot_publish(AimStore *store, uint32 number, AimRef version, uint64 batch,
							 uint64 stamp, bool moves_deadlines, AimGaugeDelta *delta);
extern void aim_slot_mark_vacant(AimStore *store, uint32 number, AimGaugeDelta *delta);

/* Return how many bytes the next new slot would take from the pool at once, which is mostly 0. */
static inline Size
aim_slot_next_bytes(AimStore *store)
{
	uint32 group = pg_atomic_read_u32(&store->shared->nslots) / AIM_GROUP_SLOTS;

	if (store->shared->free_slot != AIM_NO_SLOT ||
		store->shared->segments[aim_tier_of(group)] != AIM_NO_REF)
		return 0;
	return sizeof(AimSlotGroup) << aim_tier_shift(group);
}

/* Return the bit of a slot's group in a bitmap of its stripe's groups. */
static inline uint32
aim_group_bit(uint32 number)
{
	return 1U << (number % AIM_STRIPE_SLOTS / AIM_GROUP_SLOTS);
}

/*
 * Note that the secondary indexes have yet to enter a slot's version.  The caller has locked the
 * slot's group exclusively.
 */
static inline void
aim_slot_mark_unindexed(AimStore *store, AimSlotGroup *group, uint32 number)
{
	if (unlikely(group->unindexed == 0))
		pg_atomic_fetch_or_u32(&aim_store_stripe(store, number / AIM_STRIPE_SLOTS)->unindexed,
							   aim_group_bit(number));
	group->unindexed |= aim_slot_bit(number);
}

/*
 * Tell the column cache to read a slot again.  The new version must be visible first: the caller
 * has swapped it in, and releasing the group's lock was a memory barrier.
 */
static inline void
aim_slot_mark_stale(AimStore *store, uint32 number)
{
	pg_atomic_uint64 *stale = &aim_store_stripe(store, number / AIM_STRIPE_SLOTS)
								   ->stale[number % AIM_STRIPE_SLOTS / AIM_GROUP_SLOTS];

	if ((pg_atomic_read_u64(stale) & aim_slot_bit(number)) == 0)
		pg_atomic_fetch_or_u64(stale, aim_slot_bit(number));
}

/* Return a slot's key as an image.  The key must not be direct. */
static inline MinimalTuple
aim_slot_image(AimStore *store, const AimSlot *slot)
{
	return aim_object_payload(aim_object_at(&store->pool, slot->key));
}

/* Clear a slot's bit in a bitmap of its locked group, and return 1 if it was set, or else 0. */
static inline int
aim_slot_clear_bit(uint64 *bits, uint32 number)
{
	bool was_set = (*bits & aim_slot_bit(number)) != 0;

	*bits &= ~aim_slot_bit(number);
	return was_set ? 1 : 0;
}

#endif
