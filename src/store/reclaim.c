/*
 * reclaim.c
 *		Freeing slots: those of removed profiles, and those whose profiles are evicted.
 *
 * Either must be unclaimed, and the last commit to it must have been trimmed, so that every read
 * view that has not expired sees that commit.  README has the argument.
 *
 * Profiles are chosen for eviction by a clock sweep, as the server's buffers are.  An event raises
 * the usage count of a profile that it finds in memory, and the sweep lowers it.  A profile starts
 * at 0, so those that are used only once go first.  Counts are not lowered while there are enough
 * profiles at 0 that only wait for a flush or a trim, or the busy ones would soon be at 0 too.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "store/deadlines_internal.h"

#include "shmem/monotonic.h"
#include "store/backlog.h"
#include "store/commits.h"
#include "store/directory_internal.h"
#include "store/reclaim.h"
#include "store/slot_internal.h"

/* One sweep evicts this part of the cached profiles, or of the pool. */
#define AIM_EVICTED_DIVISOR 64

/* A sweep for events evicts no more than this many profiles, since a writer waits for it. */
#define AIM_MAX_EVICTED 1024

/* Which slots some read view may still come to. */
typedef struct Needed
{
	uint64 after_stamp; /* those that a later commit changed */
	bool has_scans;		/* if so, also those that were taken by the following generation */
	uint32 generation;
} Needed;

/* The state of one call of aim_reclaim_evict(). */
typedef struct Sweep
{
	AimStore *store;
	int options;
	bool has_begun; /* has it marked the store as incomplete, and set "needed"? */
	Needed needed;
	bool has_aged;	/* has it lowered a usage count in this turn? */
	int64 nwaiting; /* the slots in this turn that only wait for a flush or a trim */
	AimEvicted result;
	AimGaugeDelta delta;
} Sweep;

/*
 * Find out which slots must stay.  A scan of slots relies on finding the key of each profile that
 * it sees.  Unless "for_eviction" is set, only a scan whose view has expired counts: any other
 * knows that a removal which has been trimmed is older than its snapshot.
 */
static Needed
find_needed(AimStore *store, bool for_eviction)
{
	AimCommitList *list = &store->shared->commits;
	Needed needed = {0};

	/* The generation rises even if no slot is freed, so that an old scan keeps only old slots. */
	pg_atomic_fetch_add_u32(&store->shared->generation, 1);

	LWLockAcquire(&list->lock, LW_EXCLUSIVE);
	needed.after_stamp = pg_atomic_read_u64(&list->trimmed_stamp);
	for (int i = 0; i < MaxBackends; i++)
	{
		AimStoreUser *user = &store->shared->users[i];
		uint32 generation = pg_atomic_read_u32(&user->scan_generation);

		if (pg_atomic_read_u64(&user->scans_after) >=
			(for_eviction ? AIM_NO_STAMP : needed.after_stamp))
			continue;
		if (!needed.has_scans || aim_slot_may_be_recycled(generation, needed.generation))
			needed.generation = generation;
		needed.has_scans = true;
	}
	LWLockRelease(&list->lock);
	return needed;
}

static inline bool
is_scanned(const Needed *needed, const AimSlot *slot)
{
	return needed->has_scans && !aim_slot_may_be_recycled(slot->generation, needed->generation);
}

/*
 * Return true if the state table alone would not give a slot's key what memory has.  A removal that
 * has been flushed counts while there is a backlog, which may have the key's earlier events.
 */
static inline bool
differs_from_table(AimStore *store, const AimSlotGroup *group, uint32 number)
{
	const AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];

	return (group->dirty & aim_slot_bit(number)) != 0 ||
		   (aim_store_profile_is_absent(slot->version) && slot->batch != 0 &&
			aim_backlog_exists(store));
}

/* Give a slot in a locked group the contents of a free one. */
static void
empty_slot(AimSlot *slot)
{
	slot->version = AIM_NO_REF;
	slot->batch = slot->stamp = 0;
	ItemPointerSetInvalid(&slot->stored);
}

/* Take an emptied slot out of the directory, and free it.  The caller has locked its partition. */
static void
free_slot(AimStore *store, uint32 number)
{
	const AimSlot *slot = aim_store_slot(store, number);

	aim_directory_unlink(store, slot->hash, number);
	if (!store->key->direct)
		aim_object_release(&store->pool, slot->key);
	pg_atomic_fetch_add_u32(&store->shared->generation, 1);
	aim_slot_free(store, number);
}

/*
 * Lock a slot's partition and group exclusively, and return the partition's lock.  Returns NULL,
 * with no lock, if the slot is claimed or is not in the directory.
 */
static LWLock *
lock_unclaimed(AimStore *store, uint32 number)
{
	AimSlotGroup *group = aim_store_group(store, number);
	AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];
	uint32 hash = *(volatile uint32 *) &slot->hash;
	LWLock *lock = &aim_directory_partition(store, hash)->lock;

	LWLockAcquire(lock, LW_EXCLUSIVE);
	if (aim_directory_find_locked(store, hash, slot->collision) != number ||
		pg_atomic_read_u64(&slot->claim) != 0)
	{
		LWLockRelease(lock);
		return NULL;
	}
	LWLockAcquire(&group->lock, LW_EXCLUSIVE);
	return lock;
}

/*
 * Free a slot that is marked vacant, if it has no profile, is not needed, and leaves a flush
 * nothing to do.  If it is not vacant after all, only clear the mark.  Cannot fail in a mapped
 * pool.
 */
static void
reclaim_slot(AimStore *store, uint32 number, const Needed *needed, AimGaugeDelta *delta)
{
	AimSlotGroup *group = aim_store_group(store, number);
	AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];
	LWLock *partition_lock = lock_unclaimed(store, number);
	bool is_unused;

	if (partition_lock == NULL)
		return;
	is_unused = aim_store_profile_is_absent(slot->version) && slot->stamp <= needed->after_stamp &&
				!is_scanned(needed, slot) && !differs_from_table(store, group, number);
	if (is_unused || !aim_store_profile_is_absent(slot->version))
		delta->nvacant -= aim_slot_clear_bit(&group->vacant, number);
	if (is_unused)
		empty_slot(slot);
	LWLockRelease(&group->lock);

	if (is_unused)
		free_slot(store, number);
	LWLockRelease(partition_lock);
}

/*
 * Free the slots of the keys that have no profile, as far as nothing needs them.  The caller holds
 * the flush lock and the warm-up lock.
 */
void
aim_reclaim_vacant(AimStore *store)
{
	uint32 nslots = aim_store_nslots(store);
	Needed needed;

	if (aim_gauge_read(&store->shared->nvacant) == 0)
		return;
	aim_commits_trim(store);
	needed = find_needed(store, false);

	for (uint32 first = 0; first < nslots; first += AIM_GROUP_SLOTS)
	{
		AimSlotGroup *group = aim_store_group(store, first);
		AimGaugeDelta delta = {0};
		uint64 vacant;

		CHECK_FOR_INTERRUPTS();
		LWLockAcquire(&group->lock, LW_SHARED);
		vacant = group->vacant;
		LWLockRelease(&group->lock);

		/* Nothing may fail once a slot is on its way out. */
		aim_pool_map(&store->pool);
		for (; vacant != 0; vacant &= vacant - 1)
			reclaim_slot(store, first + pg_rightmost_one_pos64(vacant), &needed, &delta);
		aim_store_move_gauges(store, &delta);
	}
}

/* Return true if a sweep can free something in a slot, whatever its usage count. */
static bool
can_evict(Sweep *sweep, const AimSlotGroup *group, uint32 number)
{
	const AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];

	if (is_scanned(&sweep->needed, slot) && !aim_store_profile_exists(slot->version))
		return false;
	if (slot->stamp <= sweep->needed.after_stamp)
	{
		if ((sweep->options & AIM_EVICT_DIRTY) != 0 ||
			!differs_from_table(sweep->store, group, number))
			return true;
		sweep->result.has_dirty = true;
	}
	sweep->nwaiting++;
	return false;
}

/*
 * Evict a slot's profile, unless it has become unfit for that.  The slot goes too, unless a scan
 * may come to it; it then stays as an uncached one.
 */
static void
evict_slot(Sweep *sweep, uint32 number)
{
	AimStore *store = sweep->store;
	AimSlotGroup *group = aim_store_group(store, number);
	AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];
	LWLock *partition_lock;
	AimRef version;
	bool stays;

	/* A scan either finds the store incomplete, or has announced itself before we look. */
	if (!sweep->has_begun)
	{
		aim_store_mark_incomplete(store);
		sweep->needed = find_needed(store, true);
		sweep->has_begun = true;
	}
	if ((partition_lock = lock_unclaimed(store, number)) == NULL)
		return;
	aim_pool_map(&store->pool);
	if (!can_evict(sweep, group, number))
	{
		LWLockRelease(&group->lock);
		LWLockRelease(partition_lock);
		return;
	}

	if (differs_from_table(store, group, number))
		aim_backlog_extend(store);
	version = slot->version;
	stays = is_scanned(&sweep->needed, slot);
	if (stays)
		slot->version = AIM_UNCACHED;
	else
		empty_slot(slot);
	sweep->delta.ndirty -= aim_slot_clear_bit(&group->dirty, number);
	sweep->delta.nvacant -= aim_slot_clear_bit(&group->vacant, number);
	aim_slot_mark_unindexed(store, group, number);
	aim_deadlines_note_eviction(store, version);
	LWLockRelease(&group->lock);
	aim_slot_mark_stale(store, number);

	if (aim_store_profile_exists(version))
	{
		aim_object_release(&store->pool, version);
		sweep->delta.ncached--;
	}
	if (!stays)
		free_slot(store, number);
	LWLockRelease(partition_lock);

	aim_store_move_gauges(store, &sweep->delta);
	sweep->delta = (AimGaugeDelta){0};
	sweep->result.count++;
}

/* Move the hand over one slot.  What is read here without a lock is only a hint. */
static inline void
visit_slot(Sweep *sweep, uint32 number, bool ages)
{
	AimSlotGroup *group = aim_store_group(sweep->store, number);
	AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];
	uint8 usage = *(volatile uint8 *) &slot->usage;

	if (slot->collision == 0 || pg_atomic_read_u64(&slot->claim) != 0)
		return;
	if (usage > 0 && ages)
	{
		slot->usage = usage - 1;
		sweep->has_aged = true;
	}
	if (usage == 0 && can_evict(sweep, group, number))
		evict_slot(sweep, number);
}

/*
 * Evict some of the profiles that have been used least.  "options" are AIM_EVICT_* flags.  The
 * caller must be a writer, and hold no LWLock.
 */
AimEvicted
aim_reclaim_evict(AimStore *store, int options)
{
	AimSharedStore *shared = store->shared;
	bool is_for_events = (options & AIM_EVICT_AGING) != 0;
	uint64 wanted_bytes = store->pool.freed_bytes + shared->pool.size_bytes / AIM_EVICTED_DIVISOR;
	int64 wanted = aim_gauge_read(&shared->ncached) / AIM_EVICTED_DIVISOR + 1;
	uint32 nslots = aim_store_nslots(store);
	Sweep sweep = {store, options};
	uint32 aged_through = 0;

	if (is_for_events)
		wanted = Min(wanted, AIM_MAX_EVICTED);

	LWLockAcquire(&shared->eviction_lock, LW_EXCLUSIVE);
	sweep.needed = find_needed(store, true);
	for (int turn = 0; turn <= AIM_MAX_USAGE + 1; turn++)
	{
		bool ages = is_for_events || turn > 0;

		sweep.has_aged = false;
		sweep.nwaiting = 0;
		for (uint32 i = 0; i < nslots && !sweep.result.is_enough; i++)
		{
			shared->hand = shared->hand + 1 < nslots ? shared->hand + 1 : 0;
			if (sweep.nwaiting < wanted)
				aged_through = shared->hand;
			visit_slot(&sweep, shared->hand, ages && sweep.nwaiting < wanted);
			sweep.result.is_enough =
				sweep.result.count >= wanted || store->pool.freed_bytes >= wanted_bytes;
		}
		if (sweep.result.is_enough || sweep.nwaiting >= wanted || (ages && !sweep.has_aged))
			break;
	}

	/* The next sweep must not lower the same counts again. */
	if (!sweep.result.is_enough)
		shared->hand = aged_through;
	if (sweep.result.count > 0)
		shared->evicted_us = aim_monotonic_us();
	LWLockRelease(&shared->eviction_lock);
	return sweep.result;
}
