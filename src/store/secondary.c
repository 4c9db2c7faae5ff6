/*
 * secondary.c
 *		Secondary indexes: from the hash of an attribute's value to slots.
 *
 * Each is a hash table whose chains run through an array with a link for each slot.  It holds no
 * values, so it only says which slots are worth reading.
 *
 * Finding a profile's place can run a user's code, which publishing must not.  So publishing only
 * marks the slot *unindexed*, and readers and the worker catch up (scan/lookup.c).  A lookup gives
 * all unindexed slots too.  So the indexes hold only committed versions, a rollback has nothing to
 * undo, and after a load or a change of definition they simply start with all slots unindexed.
 */
#include "postgres.h"

#include "shmem/area.h"
#include "shmem/memory.h"
#include "store/secondary.h"
#include "store/slot_internal.h"

/* Special values of Link.previous: the slot is in no chain, or is the first of its chain. */
#define AIM_UNLINKED AIM_NO_SLOT
#define AIM_FIRST_LINK (AIM_NO_SLOT - 1)

/* Element n of an index's array serves both as the link of slot n and as bucket n. */
typedef struct Link
{
	uint32 hash;
	uint32 previous;
	uint32 next;
	uint32 head; /* the first slot in the bucket's chain */
} Link;

/* All indexes of a store, one after the other. */
typedef struct Secondaries
{
	int64 stamp; /* of their definitions */
	int count;
	uint32 capacity; /* the length of each array; a power of two */
	Link links[FLEXIBLE_ARRAY_MEMBER];
} Secondaries;

/* The arguments of make_ready(). */
typedef struct Preparation
{
	AimStore *store;
	const AimMatrix *matrix;
} Preparation;

/* Return a store's indexes, or NULL if it has none.  The caller holds their lock. */
static Secondaries *
secondaries_of(const AimStore *store)
{
	Assert(LWLockHeldByMe(&store->shared->secondary_lock));
	return aim_area_address(store->shared->secondaries);
}

static Link *
links_of(Secondaries *secondaries, int index)
{
	return secondaries->links + (Size) index * secondaries->capacity;
}

static uint32 *
head_of(Secondaries *secondaries, int index, uint32 hash)
{
	return &links_of(secondaries, index)[hash & (secondaries->capacity - 1)].head;
}

static void
link_slot(Secondaries *secondaries, int index, uint32 number, uint32 hash)
{
	Link *links = links_of(secondaries, index);
	uint32 *head = head_of(secondaries, index, hash);

	links[number] = (Link){hash, AIM_FIRST_LINK, *head, links[number].head};
	if (*head != AIM_NO_SLOT)
		links[*head].previous = number;
	*head = number;
}

static void
unlink_slot(Secondaries *secondaries, int index, uint32 number)
{
	Link *links = links_of(secondaries, index);
	Link *link = &links[number];

	if (link->previous == AIM_UNLINKED)
		return;
	if (link->previous == AIM_FIRST_LINK)
		*head_of(secondaries, index, link->hash) = link->next;
	else
		links[link->previous].next = link->next;
	if (link->next != AIM_NO_SLOT)
		links[link->next].previous = link->previous;
	link->previous = AIM_UNLINKED;
}

/* Install new indexes, or with InvalidDsaPointer none, and free the old ones. */
static void
replace(AimSharedStore *shared, dsa_pointer pointer, Size size_bytes)
{
	dsa_pointer old = shared->secondaries;
	Size old_bytes = shared->secondary_bytes;

	shared->secondaries = pointer;
	shared->secondary_bytes = size_bytes;
	if (DsaPointerIsValid(old))
		aim_memory_free(old, old_bytes);
}

/* Mark every slot that may have a profile as unindexed. */
static void
outdate_all(AimStore *store)
{
	uint32 nslots = aim_store_nslots(store);

	for (uint32 first = 0; first < nslots; first += AIM_GROUP_SLOTS)
	{
		AimSlotGroup *group = aim_store_group(store, first);

		LWLockAcquire(&group->lock, LW_EXCLUSIVE);
		for (int i = 0; i < AIM_GROUP_SLOTS; i++)
			if (!aim_store_profile_is_absent(group->slots[i].version))
				aim_slot_mark_unindexed(store, group, first + i);
		LWLockRelease(&group->lock);
	}
}

/*
 * Replace the indexes by new ones with room for all slots, and with the entries of "kept".  That is
 * NULL if the definitions have changed, and then all profiles become unindexed.  This may exceed
 * aim.max_memory, since what is stored must stay readable at any limit.
 */
static void
rebuild(AimStore *store, const AimMatrix *matrix, Secondaries *kept)
{
	uint32 capacity = pg_nextpower2_32(Max(aim_store_nslots(store), AIM_GROUP_SLOTS));
	Size links_bytes = sizeof(Link) * capacity * matrix->nsecondaries;
	Size size_bytes = offsetof(Secondaries, links) + links_bytes;
	Secondaries *created;
	dsa_pointer pointer;

	if (kept == NULL)
		outdate_all(store);
	pointer = aim_memory_allocate(size_bytes);
	created = aim_area_address(pointer);
	*created = (Secondaries){matrix->definition->cache_stamp, matrix->nsecondaries, capacity};
	memset(created->links, 0xFF, links_bytes);

	for (int index = 0; kept != NULL && index < kept->count; index++)
		for (uint32 number = 0; number < kept->capacity; number++)
			if (links_of(kept, index)[number].previous != AIM_UNLINKED)
				link_slot(created, index, number, links_of(kept, index)[number].hash);
	replace(store->shared, pointer, size_bytes);
}

/* Return true if the indexes exist, and were made for the matrix's present definitions. */
static bool
are_current(const Secondaries *secondaries, const AimMatrix *matrix)
{
	return secondaries != NULL && secondaries->stamp == matrix->definition->cache_stamp &&
		   secondaries->count == matrix->nsecondaries;
}

/* Return true if aim_secondaries_prepare() has nothing to do.  The caller holds the lock. */
static bool
are_ready(AimStore *store, const AimMatrix *matrix)
{
	const Secondaries *secondaries = secondaries_of(store);

	if (matrix->nsecondaries == 0)
		return secondaries == NULL;
	return are_current(secondaries, matrix) && secondaries->capacity >= aim_store_nslots(store);
}

/* Do the work of aim_secondaries_prepare(), as a callback of aim_memory_try_caching(). */
static bool
make_ready(void *arg)
{
	AimStore *store = ((Preparation *) arg)->store;
	const AimMatrix *matrix = ((Preparation *) arg)->matrix;

	LWLockAcquire(&store->shared->secondary_lock, LW_EXCLUSIVE);
	if (matrix->nsecondaries == 0)
		replace(store->shared, InvalidDsaPointer, 0);
	else if (!are_ready(store, matrix))
		rebuild(store, matrix,
				are_current(secondaries_of(store), matrix) ? secondaries_of(store) : NULL);
	LWLockRelease(&store->shared->secondary_lock);
	return true;
}

/*
 * Make a store's indexes match the definitions of its matrix, which is locked, with room for all
 * slots.  Returns false if the system has no memory for that, and then neither
 * aim_secondaries_enter() nor aim_secondary_find() may be called.
 */
bool
aim_secondaries_prepare(AimStore *store, const AimMatrix *matrix)
{
	bool is_ready;

	LWLockAcquire(&store->shared->secondary_lock, LW_SHARED);
	is_ready = are_ready(store, matrix);
	LWLockRelease(&store->shared->secondary_lock);
	return is_ready || aim_memory_try_caching(make_ready, &(Preparation){store, matrix});
}

/* Return true if the store has indexes.  This takes no lock, so the answer is only a hint. */
bool
aim_secondaries_exist(AimStore *store)
{
	return store->shared->secondary_bytes > 0;
}

/* Append the unindexed slots of the group that starts at "group_start", from slot "first" on. */
static List *
add_unindexed(List *numbers, AimStore *store, uint32 group_start, uint32 first)
{
	AimSlotGroup *group = aim_store_group(store, group_start);
	uint64 bits;

	LWLockAcquire(&group->lock, LW_SHARED);
	bits = group->unindexed;
	LWLockRelease(&group->lock);

	for (; bits != 0; bits &= bits - 1)
		if (group_start + pg_rightmost_one_pos64(bits) >= first)
			numbers = lappend_int(numbers, (int) group_start + pg_rightmost_one_pos64(bits));
	return numbers;
}

/*
 * List the numbers of the unindexed slots from "first" on, in rising order.  The list ends with the
 * first stripe that brings its length to "limit".
 */
List *
aim_secondaries_list_unindexed(AimStore *store, uint32 first, int limit)
{
	uint32 nstripes = aim_stripes_count(aim_store_nslots(store));
	List *numbers = NIL;

	for (uint32 stripe = first / AIM_STRIPE_SLOTS;
		 stripe < nstripes && list_length(numbers) < limit; stripe++)
		for (uint32 groups = pg_atomic_read_u32(&aim_store_stripe(store, stripe)->unindexed);
			 groups != 0; groups &= groups - 1)
			numbers = add_unindexed(numbers, store,
									stripe * AIM_STRIPE_SLOTS +
										pg_rightmost_one_pos32(groups) * AIM_GROUP_SLOTS,
									first);
	return numbers;
}

/* Clear a slot's unindexed bit and return true, unless its batch or generation has changed. */
static bool
mark_indexed(AimStore *store, uint32 number, uint64 batch, uint32 generation)
{
	AimSlotGroup *group = aim_store_group(store, number);
	AimStripe *stripe = aim_store_stripe(store, number / AIM_STRIPE_SLOTS);
	const AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];
	bool is_unchanged;

	LWLockAcquire(&group->lock, LW_EXCLUSIVE);
	is_unchanged = slot->batch == batch && slot->generation == generation;
	if (is_unchanged)
		group->unindexed &= ~aim_slot_bit(number);
	if (group->unindexed == 0)
		pg_atomic_fetch_and_u32(&stripe->unindexed, ~aim_group_bit(number));
	LWLockRelease(&group->lock);
	return is_unchanged;
}

/*
 * Move a slot to its places in all indexes.  "entries" has one for each index, computed from the
 * slot's committed version as of "batch" and "generation".  If the slot has changed since, or the
 * indexes have no room for it yet, it stays unindexed.
 */
void
aim_secondaries_enter(AimStore *store, uint32 number, uint64 batch, uint32 generation,
					  const AimSecondaryEntry *entries)
{
	Secondaries *secondaries;

	LWLockAcquire(&store->shared->secondary_lock, LW_EXCLUSIVE);
	secondaries = secondaries_of(store);
	if (number < secondaries->capacity && mark_indexed(store, number, batch, generation))
	{
		for (int index = 0; index < secondaries->count; index++)
		{
			unlink_slot(secondaries, index, number);
			if (entries[index].is_member)
				link_slot(secondaries, index, number, entries[index].hash);
		}
	}
	LWLockRelease(&store->shared->secondary_lock);
}

/* Append the slots that an index has under a hash. */
static List *
add_chain(List *numbers, Secondaries *secondaries, int index, uint32 hash)
{
	const Link *links = links_of(secondaries, index);

	for (uint32 at = *head_of(secondaries, index, hash); at != AIM_NO_SLOT; at = links[at].next)
		if (links[at].hash == hash)
			numbers = lappend_int(numbers, (int) at);
	return numbers;
}

/*
 * List the slots whose committed version may belong in an index under this hash.  That includes all
 * unindexed slots, and those under AIM_FAILED_HASH.  A slot may be listed twice.
 */
List *
aim_secondary_find(AimStore *store, int index, uint32 hash)
{
	List *numbers;

	LWLockAcquire(&store->shared->secondary_lock, LW_SHARED);
	numbers = aim_secondaries_list_unindexed(store, 0, PG_INT32_MAX);
	numbers = add_chain(numbers, secondaries_of(store), index, hash);
	numbers = add_chain(numbers, secondaries_of(store), index, AIM_FAILED_HASH);
	LWLockRelease(&store->shared->secondary_lock);
	return numbers;
}

/* Free the indexes of a store that no one else can reach. */
void
aim_secondaries_free(AimStore *store)
{
	replace(store->shared, InvalidDsaPointer, 0);
}
