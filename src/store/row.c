/*
 * row.c
 *		Copying a profile out of the store.
 *
 * A reader holds a group's lock for as long as the copy takes, and nothing afterwards.  So it sees
 * a whole version, waits for no transaction, and keeps no memory from being freed.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "aggregate/profile_size.h"
#include "compat.h"
#include "store/claim.h"
#include "store/directory_internal.h"
#include "store/row.h"
#include "store/row_internal.h"

/* Fill in a row from a version of a slot, and return what memory knows of its profile. */
static inline AimPresence
read_version(AimRow *row, AimStore *store, const AimSlot *slot, AimRef version)
{
	if (aim_row_read_version(row, store, slot, version))
		return AIM_PRESENT;
	return version == AIM_UNCACHED ? AIM_UNKNOWN : AIM_ABSENT;
}

/*
 * Read a slot's committed profile into "row".  If memory has none, only the row's batch and
 * generation are set.  Boxes are made in the current memory context.
 */
AimPresence
aim_row_read_committed(AimRow *row, AimStore *store, uint32 number)
{
	AimSlotGroup *group = aim_store_group(store, number);
	const AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];
	AimPresence presence;

	LWLockAcquire(&group->lock, LW_SHARED);
	row->batch = slot->batch;
	row->generation = slot->generation;
	presence = read_version(row, store, slot, slot->version);
	LWLockRelease(&group->lock);
	return presence;
}

/*
 * Read a slot's profile into "row" as a writer would find it: with this transaction's changes.
 * Otherwise this is like aim_row_read_committed().
 */
AimPresence
aim_row_read(AimRow *row, AimStore *store, uint32 number)
{
	const AimWrite *write = store->writes != NULL ? aim_claim_own_write(store, number) : NULL;

	if (write == NULL)
		return aim_row_read_committed(row, store, number);
	row->batch = write->batch;
	return read_version(row, store, aim_store_slot(store, number), write->version);
}

/* Read a key's profile as aim_row_read() does that of a slot. */
AimPresence
aim_row_read_key(AimRow *row, AimStore *store, AimKey key)
{
	uint32 number = aim_directory_lock_key(store, key);
	AimPresence presence = number != AIM_NO_SLOT		  ? aim_row_read(row, store, number)
						   : aim_store_is_complete(store) ? AIM_ABSENT
														  : AIM_UNKNOWN;

	aim_directory_unlock_key(store, key);
	return presence;
}

/* Fill in a row, but for its hash, from a local copy.  Returns false if that has no profile. */
bool
aim_row_read_copy(AimRow *row, const AimCopy *copy)
{
	if (!aim_store_profile_exists(copy->version))
		return false;

	aim_reading_copy(row->reading, &aim_local_pool, aim_object_at(&aim_local_pool, copy->version),
					 row->profile);
	row->key_word = copy->key_word;
	row->batch = copy->batch;
	return true;
}

/*
 * Prefetch the committed versions of slots that are about to be read, and then the objects that
 * "reading" needs of them.  Entries of AIM_NO_SLOT are skipped.  A slot's version is a piece of the
 * pool even if it has just been freed, but its references can be followed only under the lock.
 */
void
aim_row_prefetch(const AimReading *reading, AimStore *store, const uint32 *numbers, int count)
{
	for (int i = 0; i < count; i++)
	{
		AimRef version = numbers[i] != AIM_NO_SLOT
							 ? *(volatile AimRef *) &aim_store_slot(store, numbers[i])->version
							 : AIM_NO_REF;

		if (aim_store_profile_exists(version))
			aim_prefetch_range(aim_object_at(&store->pool, version), PG_CACHE_LINE_SIZE / 2);
	}
	for (int i = 0; i < count; i++)
	{
		AimSlotGroup *group;
		AimRef version;

		if (numbers[i] == AIM_NO_SLOT)
			continue;
		group = aim_store_group(store, numbers[i]);
		LWLockAcquire(&group->lock, LW_SHARED);
		version = group->slots[numbers[i] % AIM_GROUP_SLOTS].version;
		if (aim_store_profile_exists(version))
			aim_reading_prefetch(reading, &store->pool, aim_object_at(&store->pool, version));
		LWLockRelease(&group->lock);
	}
}

/* Copy the committed version of a slot whose group is locked into the current memory context. */
static AimCopy
copy_locked(AimStore *store, const AimSlot *slot)
{
	AimCopy copy = {slot->version, slot->key, slot->batch};

	if (!aim_store_profile_exists(copy.version))
		return copy;
	copy.version = aim_object_copy_out(&store->pool, copy.version);
	if (!store->key->direct)
	{
		const AimObject *version = aim_object_at(&aim_local_pool, copy.version);

		copy.key_word =
			PointerGetDatum(aim_box_at(&aim_local_pool, version->refs[AIM_REF_KEY]).data);
	}
	return copy;
}

/*
 * Copy a slot's whole committed version into the current memory context.  The copy's version is
 * AIM_NO_REF or AIM_UNCACHED if the slot's is.
 */
AimCopy
aim_row_copy_committed(AimStore *store, uint32 number)
{
	AimSlotGroup *group = aim_store_group(store, number);
	AimCopy copy;

	LWLockAcquire(&group->lock, LW_SHARED);
	copy = copy_locked(store, &group->slots[number % AIM_GROUP_SLOTS]);
	LWLockRelease(&group->lock);
	return copy;
}

/* Copy a key's committed version as aim_row_copy_committed() does that of a slot. */
AimCopy
aim_row_copy_key(AimStore *store, AimKey key)
{
	uint32 number = aim_directory_lock_key(store, key);
	AimCopy copy = {aim_store_is_complete(store) ? AIM_NO_REF : AIM_UNCACHED};

	if (number != AIM_NO_SLOT)
		copy = aim_row_copy_committed(store, number);
	aim_directory_unlock_key(store, key);
	return copy;
}

/* Return the size of the committed profile in a slot whose group is locked, or 0 if it has none. */
static inline int64
size_locked(AimStore *store, const AimLayout *layout, const AimSlot *slot)
{
	if (!aim_store_profile_exists(slot->version))
		return 0;
	return (int64) aim_profile_size_measure(layout, &store->pool,
											aim_object_at(&store->pool, slot->version));
}

/* Like copy_locked(), for a slot that has a profile, but copy only its key. */
static AimCopy
copy_key_locked(AimStore *store, const AimSlot *slot)
{
	AimCopy copy = {AIM_UNCACHED, slot->key, slot->batch};
	AimRef key = aim_object_at(&store->pool, slot->version)->refs[AIM_REF_KEY];

	if (!store->key->direct)
		copy.key_word = PointerGetDatum(
			aim_box_at(&aim_local_pool, aim_object_copy_out(&store->pool, key)).data);
	return copy;
}

/*
 * Copy a slot's key into the current memory context.  Returns false if the slot is known to have no
 * committed profile, as a free one is.
 */
bool
aim_row_copy_key_of_slot(AimStore *store, uint32 number, AimKey *key)
{
	AimSlotGroup *group = aim_store_group(store, number);
	const AimSlot *slot = &group->slots[number % AIM_GROUP_SLOTS];
	bool may_exist;

	LWLockAcquire(&group->lock, LW_SHARED);
	may_exist = !aim_store_profile_is_absent(slot->version);
	if (may_exist)
		*key = (AimKey){aim_row_copy_slot_key(store, slot), slot->hash};
	LWLockRelease(&group->lock);
	return may_exist;
}

/*
 * For a flush: copy the key and the committed version of slot flushed->number into the current
 * memory context, and fill in the rest of "flushed".  Returns false if the slot is no longer dirty.
 * A version of more than "most_bytes" is not copied, and the copy then has AIM_UNCACHED.
 */
bool
aim_row_copy_dirty(AimStore *store, const AimLayout *layout, int64 most_bytes,
				   AimFlushedSlot *flushed, AimKey *key, AimCopy *copy)
{
	AimSlotGroup *group = aim_store_group(store, flushed->number);
	const AimSlot *slot = &group->slots[flushed->number % AIM_GROUP_SLOTS];
	bool is_dirty;

	LWLockAcquire(&group->lock, LW_SHARED);
	is_dirty = (group->dirty & aim_slot_bit(flushed->number)) != 0;
	if (is_dirty)
	{
		*flushed = (AimFlushedSlot){slot->batch, flushed->number, slot->generation, slot->stored,
									size_locked(store, layout, slot)};
		*copy = flushed->size_bytes > most_bytes ? copy_key_locked(store, slot)
												 : copy_locked(store, slot);
		*key =
			(AimKey){flushed->size_bytes > 0 ? copy->key_word : aim_row_copy_slot_key(store, slot),
					 slot->hash};
	}
	LWLockRelease(&group->lock);
	return is_dirty;
}

/* Return the size of the largest committed profile that is dirty, or 0. */
int64
aim_row_largest_dirty(AimStore *store, const AimLayout *layout)
{
	uint32 nslots = aim_store_nslots(store);
	int64 largest_bytes = 0;

	for (uint32 first = 0; first < nslots; first += AIM_GROUP_SLOTS)
	{
		AimSlotGroup *group = aim_store_group(store, first);

		CHECK_FOR_INTERRUPTS();
		LWLockAcquire(&group->lock, LW_SHARED);
		for (uint64 dirty = group->dirty; dirty != 0; dirty &= dirty - 1)
		{
			int64 size_bytes =
				size_locked(store, layout, &group->slots[pg_rightmost_one_pos64(dirty)]);

			largest_bytes = Max(largest_bytes, size_bytes);
		}
		LWLockRelease(&group->lock);
	}
	return largest_bytes;
}

/*
 * Return true if a slot has a profile, as a writer would find it, whose version passes "test". This
 * copies nothing.  Unless the slot is claimed, the answer can change as soon as this returns.
 */
bool
aim_row_test(AimStore *store, uint32 number, AimVersionTest test, const void *arg)
{
	AimSlotGroup *group = aim_store_group(store, number);
	const AimWrite *write = aim_claim_own_write(store, number);
	AimRef version;
	bool passes;

	LWLockAcquire(&group->lock, LW_SHARED);
	version = write != NULL ? write->version : group->slots[number % AIM_GROUP_SLOTS].version;
	passes = aim_store_profile_exists(version) && test(aim_object_at(&store->pool, version), arg);
	LWLockRelease(&group->lock);
	return passes;
}

/*
 * Copy a key's version as aim_row_copy_key() does, but with this transaction's changes.  Only the
 * "version" field of the result may be used.
 */
AimCopy
aim_row_copy_own(AimStore *store, AimKey key)
{
	uint32 number = store->writes != NULL ? aim_directory_find(store, key) : AIM_NO_SLOT;
	const AimWrite *write = number != AIM_NO_SLOT ? aim_claim_own_write(store, number) : NULL;

	if (write == NULL)
		return aim_row_copy_key(store, key);
	return (AimCopy){aim_store_profile_exists(write->version)
						 ? aim_object_copy_out(&store->pool, write->version)
						 : write->version};
}
