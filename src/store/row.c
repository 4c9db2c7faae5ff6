/*
 * row.c
 *		Copying a profile out of the store.
 *
 * A reader holds a block's lock for as long as the copy takes, and nothing afterwards.  So it sees
 * a whole version, waits for no transaction, and keeps no memory from being freed.
 */
#include "postgres.h"

#include "store/claim.h"
#include "store/row.h"

static bool
copy_version(AimRow *row, AimStore *store, const AimSlot *slot, AimRef version, bool with_marks)
{
	if (version == AIM_NO_REF)
		return false;

	aim_profile_from_version(row->profile, &store->pool, aim_object_at(&store->pool, version),
							 with_marks);
	row->key_word =
		store->key->direct ? slot->key : PointerGetDatum(row->profile->boxes[AIM_REF_KEY].data);
	row->born = slot->born;
	ItemPointerSet(&row->tid, slot->hash, slot->twin);
	return true;
}

static bool
copy_committed(AimRow *row, AimStore *store, uint32 number, bool with_marks)
{
	AimSlotBlock *block = aim_store_block(store, number);
	const AimSlot *slot = &block->slots[number % AIM_BLOCK_SLOTS];
	bool exists;

	LWLockAcquire(&block->lock, LW_SHARED);
	row->batch = slot->batch;
	exists = copy_version(row, store, slot, slot->version, with_marks);
	LWLockRelease(&block->lock);
	return exists;
}

/*
 * Read a slot as a query sees it: with this transaction's changes, and without marks.  False if it
 * has no profile.  Boxes are made in the current memory context.
 */
bool
aim_row_read(AimRow *row, AimStore *store, uint32 number)
{
	AimSlot *slot = aim_store_slot(store, number);
	const AimWrite *write = store->writes != NULL ? aim_claim_own_write(store, slot) : NULL;

	if (write == NULL)
		return copy_committed(row, store, number, false);
	row->batch = write->batch;
	return copy_version(row, store, slot, write->version, false);
}

/* Read a slot as a flush sees it.  The batch is set even if there is no profile. */
bool
aim_row_read_committed(AimRow *row, AimStore *store, uint32 number)
{
	return copy_committed(row, store, number, true);
}

/* The newest event time, this transaction's events included. */
TimestampTz
aim_row_newest(AimStore *store)
{
	TimestampTz newest = (TimestampTz) pg_atomic_read_u64(&store->shared->newest);

	return store->writes != NULL ? Max(newest, store->writes->totals.newest) : newest;
}
