/*
 * directory.c
 *		The hash table from keys to slots.
 *
 * The high bits of a hash choose a partition, and the low bits a bucket in it, with linear
 * probing.  Each partition grows on its own, so growth holds up few writers, and briefly.
 *
 * Each slot has a *collision number* that no other slot with the same hash has.  So hash and
 * collision number name a slot, and put all slots in one order.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/bitmapset.h"
#include "nodes/pg_list.h"

#include "compat.h"
#include "store/directory_internal.h"
#include "store/slot_internal.h"

#define AIM_FIRST_BUCKETS 4

/* How many slots can have one hash.  This bounds the time that a probe takes. */
#define AIM_MAX_COLLISIONS 2048

/* A new slot needs up to two pieces, and making room for one can hand the other back. */
#define AIM_MAX_RESERVATIONS 4

typedef struct Bucket
{
	uint32 hash;
	uint32 slot; /* AIM_NO_SLOT if empty */
} Bucket;

/* An iterator over the slots that have one hash. */
typedef struct Probe
{
	Bucket *buckets; /* NULL if the partition has none */
	uint32 mask;
	uint32 hash;
	uint32 next;
} Probe;

/* Whether an image equals the key being looked for, although their bytes differ. */
typedef struct Comparison
{
	MinimalTuple image;
	bool equal;
} Comparison;

static inline Probe
begin_probe(AimStore *store, uint32 hash)
{
	const AimPartition *partition = aim_directory_partition(store, hash);
	Probe probe = {.mask = partition->nbuckets - 1, .hash = hash, .next = hash};

	if (partition->nbuckets > 0)
		probe.buckets = aim_pool_address(&store->pool, partition->buckets);
	return probe;
}

/* Return the probe's next slot, or AIM_NO_SLOT at the end. */
static inline uint32
next_slot(Probe *probe)
{
	while (probe->buckets != NULL)
	{
		Bucket bucket = probe->buckets[probe->next++ & probe->mask];

		if (bucket.slot == AIM_NO_SLOT || bucket.hash == probe->hash)
			return bucket.slot;
	}
	return AIM_NO_SLOT;
}

/* Prefetch the first bucket for a hash.  The caller holds the lock of the hash's partition. */
void
aim_directory_prefetch_bucket(AimStore *store, uint32 hash)
{
	Probe probe = begin_probe(store, hash);

	if (probe.buckets != NULL)
		aim_prefetch(&probe.buckets[hash & probe.mask]);
}

/* Prefetch the first slot with a hash.  The caller holds the lock of the hash's partition. */
void
aim_directory_prefetch_slot(AimStore *store, uint32 hash)
{
	Probe probe = begin_probe(store, hash);
	uint32 number = next_slot(&probe);

	if (number != AIM_NO_SLOT)
	{
		const AimSlot *slot = aim_store_slot(store, number);

		aim_prefetch(&slot->version);
		aim_prefetch(&slot->key);
	}
}

/*
 * Prefetch the key images that a probe will compare: that of "key", and that of the first slot with
 * its hash.  The caller holds the partition's lock, and has called aim_directory_prefetch_slot().
 */
void
aim_directory_prefetch_images(AimStore *store, AimKey key)
{
	Probe probe = begin_probe(store, key.hash);
	uint32 number = next_slot(&probe);

	aim_prefetch(aim_key_image(key.word));
	if (number != AIM_NO_SLOT)
		aim_prefetch_range(aim_object_at(&store->pool, aim_store_slot(store, number)->key),
						   PG_CACHE_LINE_SIZE / 2);
}

/*
 * Return the comparison that was made for an image, or NULL.  Comparisons are in the order of the
 * probe unless the partition has changed, so the search starts at position "guess".
 */
static const Comparison *
find_comparison(const List *comparisons, MinimalTuple image, int guess)
{
	for (int i = 0; i < list_length(comparisons); i++)
	{
		const Comparison *comparison =
			list_nth(comparisons, (guess + i) % list_length(comparisons));

		if (aim_key_images_identical(comparison->image, image))
			return comparison;
	}
	return NULL;
}

/*
 * Compare "images" with the key, and append the results to "comparisons".  A type's equality
 * function must not run under an LWLock, so the partition's lock is released meanwhile, and then
 * taken again in "mode".
 */
static List *
compare_unlocked(AimStore *store, AimKey key, List *comparisons, const List *images,
				 LWLockMode mode)
{
	LWLock *lock = &aim_directory_partition(store, key.hash)->lock;
	ListCell *cell;

	LWLockRelease(lock);
	foreach (cell, images)
	{
		Comparison *comparison = palloc(sizeof(Comparison));

		CHECK_FOR_INTERRUPTS();
		comparison->image = lfirst(cell);
		comparison->equal =
			aim_key_images_equal(store->key, aim_key_image(key.word), comparison->image);
		comparisons = lappend(comparisons, comparison);
	}
	LWLockAcquire(lock, mode);
	return comparisons;
}

/*
 * Return the slot whose image has the key's bytes, or is known from "comparisons" to equal it, or
 * else AIM_NO_SLOT.  Copies of the images that have yet to be compared are added to "*unknown".
 */
static uint32
probe_images(AimStore *store, AimKey key, const List *comparisons, List **unknown)
{
	Probe probe = begin_probe(store, key.hash);
	uint32 number;

	for (int i = 0; (number = next_slot(&probe)) != AIM_NO_SLOT; i++)
	{
		MinimalTuple image = aim_slot_image(store, aim_store_slot(store, number));
		const Comparison *comparison;

		if (aim_key_images_identical(image, aim_key_image(key.word)))
			break;
		comparison = find_comparison(comparisons, image, i);
		if (comparison == NULL)
			*unknown = lappend(*unknown, heap_copy_minimal_tuple(image, 0));
		else if (comparison->equal)
			break;
	}
	return number;
}

/* Do the work of find() for a key that is an image, and not a plain word. */
static uint32
find_image(AimStore *store, AimKey key, LWLockMode mode)
{
	List *comparisons = NIL;
	List *unknown = NIL;
	uint32 number;
	ListCell *cell;

	while ((number = probe_images(store, key, comparisons, &unknown)) == AIM_NO_SLOT &&
		   unknown != NIL)
	{
		comparisons = compare_unlocked(store, key, comparisons, unknown, mode);
		list_free(unknown);
		unknown = NIL;
	}
	list_free_deep(unknown);
	foreach (cell, comparisons)
		pfree(((Comparison *) lfirst(cell))->image);
	list_free_deep(comparisons);
	return number;
}

/*
 * Return the key's slot, or AIM_NO_SLOT.  The partition is locked in "mode" before and after the
 * call, but perhaps not throughout.
 */
static inline uint32
find(AimStore *store, AimKey key, LWLockMode mode)
{
	Probe probe;
	uint32 number;

	Assert(LWLockHeldByMeInMode(&aim_directory_partition(store, key.hash)->lock, mode));

	if (!store->key->direct)
		return find_image(store, key, mode);

	probe = begin_probe(store, key.hash);
	do
		number = next_slot(&probe);
	while (number != AIM_NO_SLOT && aim_store_slot(store, number)->key != key.word);
	return number;
}

/* Put an entry in the first empty bucket from its hash on.  There must be one. */
static void
put(Bucket *buckets, uint32 nbuckets, Bucket bucket)
{
	uint32 at = bucket.hash;

	while (buckets[at & (nbuckets - 1)].slot != AIM_NO_SLOT)
		at++;
	buckets[at & (nbuckets - 1)] = bucket;
}

static inline bool
is_full(const AimPartition *partition)
{
	return partition->nused >= partition->nbuckets / 4 * 3;
}

static inline uint32
grown_buckets(const AimPartition *partition)
{
	return Max(partition->nbuckets * 2, AIM_FIRST_BUCKETS);
}

/* Double a partition's buckets.  The caller holds its lock exclusively. */
static void
grow(AimStore *store, AimPartition *partition)
{
	uint32 nbuckets = grown_buckets(partition);
	AimRef ref = aim_pool_allocate(&store->pool, nbuckets * sizeof(Bucket));
	Bucket *buckets = aim_pool_address(&store->pool, ref);

	memset(buckets, 0xFF, nbuckets * sizeof(Bucket));
	if (partition->nbuckets > 0)
	{
		const Bucket *old = aim_pool_address(&store->pool, partition->buckets);

		for (uint32 i = 0; i < partition->nbuckets; i++)
			if (old[i].slot != AIM_NO_SLOT)
				put(buckets, nbuckets, old[i]);
		aim_pool_free(&store->pool, partition->buckets, partition->nbuckets * sizeof(Bucket));
	}
	partition->buckets = ref;
	partition->nbuckets = nbuckets;
}

/*
 * Return the lowest collision number that no slot with this hash has.  They start at 1, since 0
 * marks a free slot.
 */
static uint16
unused_collision(AimStore *store, uint32 hash)
{
	Probe probe = begin_probe(store, hash);
	Bitmapset *used = NULL;
	uint32 number;
	int collision = 1;

	while ((number = next_slot(&probe)) != AIM_NO_SLOT)
		used = bms_add_member(used, aim_store_slot(store, number)->collision);
	while (bms_is_member(collision, used))
		collision++;
	bms_free(used);

	if (collision > AIM_MAX_COLLISIONS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a matrix cannot have more than %d keys with the same hash",
					   AIM_MAX_COLLISIONS));
	return collision;
}

/* Give a slot to a key that has none, and return it.  The caller holds the partition's lock. */
static uint32
insert(AimStore *store, AimKey key)
{
	AimPartition *partition = aim_directory_partition(store, key.hash);
	uint16 collision = unused_collision(store, key.hash);
	uint32 number;
	AimSlot *slot;

	if (is_full(partition))
		grow(store, partition);

	number = aim_slot_take(store, key.word);
	slot = aim_store_slot(store, number);
	slot->hash = key.hash;
	slot->collision = collision;
	aim_slot_begin(store, number, !aim_store_is_complete(store));

	put(aim_pool_address(&store->pool, partition->buckets), partition->nbuckets,
		(Bucket){key.hash, number});
	partition->nused++;
	return number;
}

/* Return the size of a piece that insert() will allocate and that must be reserved, or else 0. */
static Size
find_unreserved(AimStore *store, AimKey key)
{
	const AimPartition *partition = aim_directory_partition(store, key.hash);
	Size buckets_bytes = grown_buckets(partition) * sizeof(Bucket);
	Size image_bytes =
		store->key->direct ? 0 : offsetof(AimObject, refs) + aim_key_image(key.word)->t_len;

	if (is_full(partition) && aim_pool_needs_reserving(&store->pool, buckets_bytes))
		return buckets_bytes;
	return image_bytes > 0 && aim_pool_needs_reserving(&store->pool, image_bytes) ? image_bytes : 0;
}

/*
 * Return the key's slot, making one if need be.  The caller holds the partition's lock exclusively,
 * and this may release it for a while, as when profiles must be evicted.  A new slot is uncached
 * unless the store is complete.  The caller must fill it, claim it or mark it vacant.
 */
uint32
aim_directory_enter_locked(AimStore *store, AimKey key)
{
	uint32 number;

	for (int nreserved = 0; (number = find(store, key, LW_EXCLUSIVE)) == AIM_NO_SLOT; nreserved++)
	{
		LWLock *lock = &aim_directory_partition(store, key.hash)->lock;
		Size size_bytes = find_unreserved(store, key);

		if (likely(size_bytes == 0) || nreserved == AIM_MAX_RESERVATIONS)
			return insert(store, key);
		LWLockRelease(lock);
		aim_pool_reserve(&store->pool, size_bytes);
		LWLockAcquire(lock, LW_EXCLUSIVE);
	}
	return number;
}

/*
 * Return the slot with this hash and collision number, or AIM_NO_SLOT.  The caller holds the lock
 * of the hash's partition.
 */
uint32
aim_directory_find_locked(AimStore *store, uint32 hash, uint16 collision)
{
	Probe probe = begin_probe(store, hash);
	uint32 number;

	do
		number = next_slot(&probe);
	while (number != AIM_NO_SLOT && aim_store_slot(store, number)->collision != collision);
	return number;
}

/*
 * Put a profile that was read from the tables into its key's slot, making the slot if need be.  The
 * slot takes over the hold on the version.  Returns false instead if the key is claimed or is no
 * longer uncached, or if there has been an eviction since aim_store_nevictions() returned
 * "nevictions".
 */
bool
aim_directory_fill(AimStore *store, AimKey key, const AimStoredProfile *profile, uint64 nevictions,
				   AimGaugeDelta *delta)
{
	LWLock *lock = &aim_directory_partition(store, key.hash)->lock;
	AimSlot *slot;
	uint32 number;
	bool fills;

	LWLockAcquire(lock, LW_EXCLUSIVE);
	number = aim_directory_enter_locked(store, key);
	slot = aim_store_slot(store, number);
	fills = pg_atomic_read_u64(&slot->claim) == 0;
	pg_read_barrier();
	fills = fills && slot->version == AIM_UNCACHED &&
			pg_atomic_read_u64(&store->shared->nevictions) == nevictions;
	if (fills)
		aim_slot_fill(store, number, profile, delta);
	LWLockRelease(lock);
	return fills;
}

/*
 * Lock a key's partition, which keeps its slot from being made or freed, and return that slot or
 * AIM_NO_SLOT.  The caller soon calls aim_directory_unlock_key().
 */
uint32
aim_directory_lock_key(AimStore *store, AimKey key)
{
	LWLockAcquire(&aim_directory_partition(store, key.hash)->lock, LW_SHARED);
	return find(store, key, LW_SHARED);
}

/* Mark a key's profile as dirty, if it is in memory. */
void
aim_directory_mark_dirty(AimStore *store, AimKey key)
{
	uint32 number = aim_directory_lock_key(store, key);
	AimGaugeDelta delta = {0};

	if (number != AIM_NO_SLOT && aim_slot_has_profile(store, number))
		aim_slot_mark_dirty(store, number, &delta);
	aim_directory_unlock_key(store, key);
	aim_store_move_gauges(store, &delta);
}

/* Return true if only the tables can tell whether a key has a profile, and what is in it. */
bool
aim_directory_is_uncached(AimStore *store, AimKey key)
{
	uint32 number = aim_directory_lock_key(store, key);
	bool is_uncached = number != AIM_NO_SLOT
						   ? aim_store_slot(store, number)->version == AIM_UNCACHED
						   : !aim_store_is_complete(store);

	aim_directory_unlock_key(store, key);
	return is_uncached;
}

/*
 * Return the key's slot, or AIM_NO_SLOT.  An unclaimed slot may be freed and taken for another key
 * as soon as this returns, so a reader must check the key of what it then reads.
 */
uint32
aim_directory_find(AimStore *store, AimKey key)
{
	uint32 number = aim_directory_lock_key(store, key);

	aim_directory_unlock_key(store, key);
	return number;
}

/*
 * Set numbers[i] to some slot that has the hash of keys[i], or to AIM_NO_SLOT, and prefetch those
 * slots.  Keys are not compared, so the caller must check each.  Doing many keys at once lets the
 * cache misses overlap.
 */
void
aim_directory_guess(AimStore *store, const AimKey *keys, int count, uint32 *numbers)
{
	for (int i = 0; i < count; i++)
	{
		LWLock *lock = &aim_directory_partition(store, keys[i].hash)->lock;

		LWLockAcquire(lock, LW_SHARED);
		aim_directory_prefetch_bucket(store, keys[i].hash);
		LWLockRelease(lock);
	}
	for (int i = 0; i < count; i++)
	{
		LWLock *lock = &aim_directory_partition(store, keys[i].hash)->lock;
		Probe probe;

		LWLockAcquire(lock, LW_SHARED);
		probe = begin_probe(store, keys[i].hash);
		numbers[i] = next_slot(&probe);
		LWLockRelease(lock);
		if (numbers[i] == AIM_NO_SLOT)
			continue;
		aim_prefetch(aim_store_group(store, numbers[i]));
		aim_prefetch_range(aim_store_slot(store, numbers[i]), sizeof(AimSlot));
	}
}

/*
 * Empty a slot's bucket, and move back the later entries that a probe would no longer reach.  The
 * caller holds the partition's lock exclusively.
 */
void
aim_directory_unlink(AimStore *store, uint32 hash, uint32 number)
{
	Probe probe = begin_probe(store, hash);
	uint32 hole = hash & probe.mask;

	Assert(probe.buckets != NULL);
	while (probe.buckets[hole].slot != number)
		hole = (hole + 1) & probe.mask;

	for (uint32 at = (hole + 1) & probe.mask; probe.buckets[at].slot != AIM_NO_SLOT;
		 at = (at + 1) & probe.mask)
	{
		if (((at - probe.buckets[at].hash) & probe.mask) >= ((at - hole) & probe.mask))
		{
			probe.buckets[hole] = probe.buckets[at];
			hole = at;
		}
	}
	probe.buckets[hole].slot = AIM_NO_SLOT;
	aim_directory_partition(store, hash)->nused--;
}

/*
 * Return true if every probe can be followed to its end, and add the directory's number of keys and
 * its size to "*nkeys" and "*size_bytes".  No writer may be running.
 */
bool
aim_directory_is_sound(AimStore *store, uint64 *nkeys, uint64 *size_bytes)
{
	for (int i = 0; i < lengthof(store->shared->partitions); i++)
	{
		const AimPartition *partition = &store->shared->partitions[i];
		Size buckets_bytes = partition->nbuckets * sizeof(Bucket);
		const Bucket *buckets;
		uint32 nused = 0;

		if (partition->nbuckets == 0)
			continue;
		if (!aim_pool_contains(&store->pool, partition->buckets, buckets_bytes))
			return false;

		buckets = aim_pool_address(&store->pool, partition->buckets);
		for (const Bucket *bucket = buckets; bucket < buckets + partition->nbuckets; bucket++)
		{
			if (bucket->slot == AIM_NO_SLOT)
				continue;
			if (bucket->slot >= aim_store_nslots(store))
				return false;
			nused++;
		}
		if (nused != partition->nused || nused == partition->nbuckets)
			return false;
		*nkeys += nused;
		*size_bytes += aim_pool_piece_bytes(buckets_bytes);
	}
	return true;
}
