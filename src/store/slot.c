/*
 * slot.c
 *		A store's slots, and the bits that track them.
 *
 * A slot is the place of one key.  It has the committed version, or knows that there is no profile,
 * or is *uncached*: then only the tables can tell.  Slots are numbered densely and never move. Each
 * has four bits that tell others of work to do:
 *
 *		dirty		a flush must store it
 *		vacant		it may have no profile, and so may be worth freeing
 *		stale		the column cache must read it again
 *		unindexed	the secondary indexes must enter it again
 */
#include "postgres.h"

#include "store/deadlines_internal.h"

#include "compat.h"
#include "shmem/area.h"
#include "store/slot_internal.h"

StaticAssertDecl(sizeof(AimSlot) <= 64, "every profile pays for a slot");

/* The last segment has a sixteenth of these slots, and is one piece of the pool. */
#define AIM_MAX_SLOTS ((uint32) 1 << 27)

StaticAssertDecl(AIM_MAX_SLOTS / 16 / AIM_GROUP_SLOTS * sizeof(AimSlotGroup) <= MaxAllocSize,
				 "every segment can be allocated");

/*
 * Initialize a new stripe, allocating its segment if need be.  The caller holds the store's lock.
 */
static void
add_stripe(AimStore *store, uint32 number)
{
	AimRef *segment = &store->shared->stripes[aim_tier_of(number)];
	AimStripe *stripe;

	if (*segment == AIM_NO_REF)
		*segment = aim_pool_allocate(&store->pool, sizeof(AimStripe) << aim_tier_shift(number));

	stripe = aim_store_stripe(store, number);
	aim_area_init_lock(&stripe->lock, AIM_TRANCHE_CACHE);
	stripe->columns = InvalidDsaPointer;
	pg_atomic_init_u32(&stripe->unindexed, 0);
	for (int i = 0; i < AIM_STRIPE_GROUPS; i++)
		pg_atomic_init_u64(&stripe->stale[i], 0);
	for (int i = 0; i < AIM_NDEADLINES; i++)
		pg_atomic_init_u64(&stripe->deadlines[i], DT_NOEND);
}

/* Initialize the group that starts with this slot, allocating its segment if need be. */
static void
add_group(AimStore *store, uint32 slot_number)
{
	uint32 number = slot_number / AIM_GROUP_SLOTS;
	AimRef *segment = &store->shared->segments[aim_tier_of(number)];
	AimSlotGroup *group;

	if (*segment == AIM_NO_REF)
		*segment = aim_pool_allocate(&store->pool, sizeof(AimSlotGroup) << aim_tier_shift(number));

	group = aim_store_group(store, slot_number);
	memset(group, 0, sizeof(*group));
	aim_area_init_lock(&group->lock, AIM_TRANCHE_PROFILES);
	for (int i = 0; i < AIM_NDEADLINES; i++)
		group->deadlines[i] = DT_NOEND;
	for (int i = 0; i < AIM_GROUP_SLOTS; i++)
		pg_atomic_init_u64(&group->slots[i].claim, 0);
}

/* Add a new slot to the list of free ones, which is empty.  The caller holds the store's lock. */
static void
add_slot(AimStore *store)
{
	AimSharedStore *shared = store->shared;
	uint32 number = pg_atomic_read_u32(&shared->nslots);

	if (number == AIM_MAX_SLOTS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a matrix cannot have more than %u profiles in memory", AIM_MAX_SLOTS));
	if (number % AIM_STRIPE_SLOTS == 0)
		add_stripe(store, number / AIM_STRIPE_SLOTS);
	if (number % AIM_GROUP_SLOTS == 0)
		add_group(store, number);
	aim_store_slot(store, number)->write = AIM_NO_SLOT;
	shared->free_slot = number;
	pg_write_barrier();
	pg_atomic_write_u32(&shared->nslots, number + 1);
}

/*
 * Take a free slot for a key, and return its number.  The slot gets a copy of the key, and has no
 * version, claim or stored row.  The caller enters it in the directory.  An error leaks nothing.
 */
uint32
aim_slot_take(AimStore *store, uint64 key_word)
{
	AimSharedStore *shared = store->shared;
	MinimalTuple image = aim_key_image(key_word);
	uint32 number;
	AimSlot *slot;

	LWLockAcquire(&shared->lock, LW_EXCLUSIVE);
	if (shared->free_slot == AIM_NO_SLOT)
		add_slot(store);
	number = shared->free_slot;
	slot = aim_store_slot(store, number);
	slot->key = store->key->direct ? key_word : aim_object_box(&store->pool, image, image->t_len);

	shared->free_slot = slot->write;
	slot->generation = pg_atomic_read_u32(&shared->generation);
	LWLockRelease(&shared->lock);
	return number;
}

/* Put a slot on the list of free ones.  The caller has taken it out of the directory. */
void
aim_slot_free(AimStore *store, uint32 number)
{
	AimSlot *slot = aim_store_slot(store, number);

	Assert(aim_store_profile_is_absent(slot->version));

	LWLockAcquire(&store->shared->lock, LW_EXCLUSIVE);
	slot->collision = 0;
	slot->usage = 0;
	slot->write = store->shared->free_slot;
	store->shared->free_slot = number;
	LWLockRelease(&store->shared->lock);
}

/*
 * Store a profile's key in its first version.  Equal keys can have different bytes, as 1.0 and 1.00
 * have, and the slot may be left from a profile that was deleted or rolled back.  So the version
 * shares the slot's image only if the bytes are the same.
 */
void
aim_slot_give_key(AimStore *store, uint32 number, AimObject *version, uint64 key_word)
{
	MinimalTuple image = aim_key_image(key_word);
	const AimSlot *slot;

	if (store->key->direct)
		return;

	slot = store->shared != NULL ? aim_store_slot(store, number) : NULL;
	if (slot != NULL && aim_key_images_identical(image, aim_slot_image(store, slot)))
	{
		aim_object_hold(&store->pool, slot->key);
		version->refs[AIM_REF_KEY] = slot->key;
	}
	else
		aim_version_set_box(&store->pool, version, AIM_REF_KEY, image, image->t_len);
}

/* Set a slot's bit in a bitmap of its locked group.  Returns 1 if it was clear, and otherwise 0. */
static inline int
set_bit(uint64 *bits, uint32 number)
{
	bool was_set = (*bits & aim_slot_bit(number)) != 0;

	*bits |= aim_slot_bit(number);
	return was_set ? 0 : 1;
}

/*
 * Give a slot a version as of "batch", and tell the column cache, the indexes and, if they may
 * have come forward, the deadlines.  The caller has locked the group exclusively, which this
 * releases.
 */
static inline void
set_version(AimStore *store, AimSlotGroup *group, uint32 number, AimRef version, uint64 batch,
			bool is_dirty, bool moves_deadlines, AimGaugeDelta *delta)
{
	AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];

	delta->ncached += aim_store_profile_exists(version) - aim_store_profile_exists(slot->version);
	slot->version = version;
	slot->batch = batch;
	aim_slot_mark_unindexed(store, group, number);
	if (moves_deadlines)
		aim_deadlines_enter(store, group, number);
	if (is_dirty)
		delta->ndirty += set_bit(&group->dirty, number);
	if (aim_store_profile_is_absent(version))
		delta->nvacant += set_bit(&group->vacant, number);
	LWLockRelease(&group->lock);
	aim_slot_mark_stale(store, number);
}

/*
 * Make a committed transaction's version that of a claimed slot, which takes over the hold on it.
 * The version that it replaces belongs to the commit, under "stamp".  Cannot fail in a mapped pool.
 */
void
aim_slot_publish(AimStore *store, uint32 number, AimRef version, uint64 batch, uint64 stamp,
				 bool moves_deadlines, AimGaugeDelta *delta)
{
	AimSlotGroup *group = aim_store_group(store, number);
	AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];

	Assert(slot->version != AIM_UNCACHED);
	delta->nprofiles += aim_store_profile_exists(version) - aim_store_profile_exists(slot->version);
	LWLockAcquire(&group->lock, LW_EXCLUSIVE);
	slot->stamp = stamp;
	set_version(store, group, number, version, batch, true, moves_deadlines, delta);
}

/*
 * Set up a slot that has just been taken, as uncached or else as having no profile.  It gets the
 * trimmed stamp, since any earlier slot of its key was freed only after its last commit had been
 * trimmed.
 */
void
aim_slot_begin(AimStore *store, uint32 number, bool is_uncached)
{
	AimSlotGroup *group = aim_store_group(store, number);
	AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];

	LWLockAcquire(&group->lock, LW_EXCLUSIVE);
	slot->stamp = pg_atomic_read_u64(&store->shared->commits.trimmed_stamp);
	if (is_uncached)
		set_version(store, group, number, AIM_UNCACHED, 0, false, true, &(AimGaugeDelta){0});
	else
		LWLockRelease(&group->lock);
}

/*
 * Give an uncached slot what the tables have for its key.  The slot takes over the hold on the
 * version, unless this fails.  The caller has claimed the slot, or else has locked its partition
 * and found it unclaimed.
 */
void
aim_slot_fill(AimStore *store, uint32 number, const AimStoredProfile *profile, AimGaugeDelta *delta)
{
	AimSlotGroup *group = aim_store_group(store, number);
	AimRef version = profile->copy.version;

	if (aim_store_profile_exists(version))
		aim_slot_give_key(store, number, aim_object_at(&store->pool, version),
						  profile->copy.key_word);

	LWLockAcquire(&group->lock, LW_EXCLUSIVE);
	Assert(group->slots[number % AIM_GROUP_SLOTS].version == AIM_UNCACHED);
	group->slots[number % AIM_GROUP_SLOTS].stored = profile->tid;
	set_version(store, group, number, version, profile->copy.batch, profile->is_dirty, true, delta);
}

/*
 * Make a slot uncached again.  The caller has held its claim since before aim_slot_fill(), and has
 * kept everyone else out of the matrix.  Cannot fail.
 */
void
aim_slot_undo_fill(AimStore *store, uint32 number, AimGaugeDelta *delta)
{
	AimSlotGroup *group = aim_store_group(store, number);
	AimRef version = group->slots[number % AIM_GROUP_SLOTS].version;

	LWLockAcquire(&group->lock, LW_EXCLUSIVE);
	delta->ndirty -= aim_slot_clear_bit(&group->dirty, number);
	aim_deadlines_note_eviction(store, version);
	set_version(store, group, number, AIM_UNCACHED, 0, false, true, delta);
	aim_object_release(&store->pool, version);
}

/* Mark a slot as one that may have no profile, so that it is looked at for reclaiming. */
void
aim_slot_mark_vacant(AimStore *store, uint32 number, AimGaugeDelta *delta)
{
	AimSlotGroup *group = aim_store_group(store, number);

	LWLockAcquire(&group->lock, LW_EXCLUSIVE);
	delta->nvacant += set_bit(&group->vacant, number);
	LWLockRelease(&group->lock);
}

/* Mark a slot as differing from the state table, so that the next flush stores it. */
void
aim_slot_mark_dirty(AimStore *store, uint32 number, AimGaugeDelta *delta)
{
	AimSlotGroup *group = aim_store_group(store, number);

	LWLockAcquire(&group->lock, LW_EXCLUSIVE);
	delta->ndirty += set_bit(&group->dirty, number);
	LWLockRelease(&group->lock);
}

/*
 * Note that a flush has committed a slot's profile to the state table.  The slot stays dirty if it
 * has changed since, and is left alone if it has gone to another key.  Cannot fail in a mapped
 * pool.
 */
void
aim_slot_mark_clean(AimStore *store, const AimFlushedSlot *flushed, AimGaugeDelta *delta)
{
	AimSlotGroup *group = aim_store_group(store, flushed->number);
	AimSlot *slot = &group->slots[flushed->number % AIM_GROUP_SLOTS];

	LWLockAcquire(&group->lock, LW_EXCLUSIVE);
	if (slot->generation == flushed->generation &&
		(group->dirty & aim_slot_bit(flushed->number)) != 0)
	{
		slot->stored = flushed->tid;
		if (slot->batch == flushed->batch)
		{
			group->dirty &= ~aim_slot_bit(flushed->number);
			delta->ndirty--;
		}
	}
	LWLockRelease(&group->lock);
}

/* Return the last committed batch that changed a slot. */
uint64
aim_slot_batch(AimStore *store, uint32 number)
{
	AimSlotGroup *group = aim_store_group(store, number);
	uint64 batch;

	LWLockAcquire(&group->lock, LW_SHARED);
	batch = group->slots[number % AIM_GROUP_SLOTS].batch;
	LWLockRelease(&group->lock);
	return batch;
}

/* Return the first dirty slot from "from" up to but not including "end", or AIM_NO_SLOT. */
uint32
aim_slot_next_dirty(AimStore *store, uint32 from, uint32 end)
{
	while (from < end)
	{
		AimSlotGroup *group = aim_store_group(store, from);
		uint64 later;

		LWLockAcquire(&group->lock, LW_SHARED);
		later = group->dirty >> (from % AIM_GROUP_SLOTS);
		LWLockRelease(&group->lock);

		if (later != 0)
		{
			from += pg_rightmost_one_pos64(later);
			return from < end ? from : AIM_NO_SLOT;
		}
		from += AIM_GROUP_SLOTS - from % AIM_GROUP_SLOTS;
	}
	return AIM_NO_SLOT;
}

/*
 * Prefetch the dirty profiles of a slot's group together, so that the misses overlap.  That needs
 * no lock: a version may be replaced at any moment, but its memory stays the pool's.
 */
void
aim_slot_prefetch_dirty(AimStore *store, uint32 number)
{
	const volatile AimSlotGroup *group = aim_store_group(store, number);

	for (uint64 dirty = group->dirty; dirty != 0; dirty &= dirty - 1)
	{
		AimRef version = group->slots[pg_rightmost_one_pos64(dirty)].version;

		if (aim_store_profile_exists(version))
			aim_prefetch(aim_object_at(&store->pool, version));
	}
}

/* Return how much memory a slot takes, without its key's image and its version. */
Size
aim_slot_bytes(void)
{
	return sizeof(AimSlot);
}

/*
 * Return a slot's key, as a word.  The caller keeps the slot from being freed, as a claim does, and
 * the word is good for as long as that lasts.
 */
uint64
aim_slot_key_word(AimStore *store, uint32 number)
{
	const AimSlot *slot = aim_store_slot(store, number);

	return store->key->direct ? slot->key : PointerGetDatum(aim_slot_image(store, slot));
}

/* Return the hash of a slot's key.  The caller keeps the slot from being freed. */
uint32
aim_slot_hash(AimStore *store, uint32 number)
{
	return aim_store_slot(store, number)->hash;
}

/*
 * Return true if a slot has a committed profile.  This takes no lock, so a commit can change the
 * answer at any moment.
 */
bool
aim_slot_has_profile(AimStore *store, uint32 number)
{
	return aim_store_profile_exists(aim_store_slot(store, number)->version);
}

/* Return true if only the tables can tell what a slot's key has.  This takes no lock. */
bool
aim_slot_is_uncached(AimStore *store, uint32 number)
{
	return aim_store_slot(store, number)->version == AIM_UNCACHED;
}

/* Return true if a slot has this TID for its row in the state table.  This takes no lock. */
bool
aim_slot_may_be_stored_at(AimStore *store, uint32 number, const ItemPointerData *tid)
{
	return memcmp(&aim_store_slot(store, number)->stored, tid, sizeof(ItemPointerData)) == 0;
}
