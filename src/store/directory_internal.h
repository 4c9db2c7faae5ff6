/*
 * directory_internal.h
 *		The directory's partitions, and working under their locks.
 */
#ifndef AIM_STORE_DIRECTORY_INTERNAL_H
#define AIM_STORE_DIRECTORY_INTERNAL_H

#include "store/directory.h"
#include "store/store_internal.h"

/* These need the lock of the hash's partition. */
extern void aim_directory_prefetch_bucket(AimStore *store, uint32 hash);
extern void aim_directory_prefetch_slot(AimStore *store, uint32 hash);
extern void aim_directory_prefetch_images(AimStore *store, AimKey key);
extern uint32 aim_directory_enter_locked(AimStore *store, AimKey key);
extern uint32 aim_directory_find_locked(AimStore *store, uint32 hash, uint16 collision);
extern void aim_directory_unlink(AimStore *store, uint32 hash, uint32 number);

extern uint32 aim_directory_lock_key(AimStore *store, AimKey key);
extern bool aim_directory_is_sound(AimStore *store, uint64 *nkeys, uint64 *size_bytes);

/* Return the partition that a hash belongs to.  Keys in hash order visit each partition once. */
static inline AimPartition *
aim_directory_partition(AimStore *store, uint32 hash)
{
	return &store->shared->partitions[hash >> (32 - AIM_PARTITION_BITS)];
}

/* Release the lock of aim_directory_lock_key(). */
static inline void
aim_directory_unlock_key(AimStore *store, AimKey key)
{
	LWLockRelease(&aim_directory_partition(store, key.hash)->lock);
}

#endif
