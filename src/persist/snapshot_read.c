/*
 * snapshot_read.c
 *		Reading the profiles that a query's snapshot sees, from memory or else from the tables.
 *
 * A query sees the events of the transactions that its snapshot sees.  For a profile that its own
 * transaction wrote in an earlier command, it sees what that command left.
 *
 * Memory nearly always has the answer (store/read_view.c).  Where it no longer does, and on a
 * standby, the answer comes from the state table and the log (stored_read.c).  This file chooses
 * between the two, for each profile.
 */
#include "postgres.h"

#include "access/xact.h"
#include "access/xlog.h"
#include "miscadmin.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "persist/load.h"
#include "persist/serializable.h"
#include "persist/snapshot_read.h"
#include "persist/stored_read.h"
#include "persist/uncached.h"
#include "persist/warm_up.h"
#include "store/barrier.h"
#include "store/claim.h"
#include "store/directory.h"
#include "store/newest.h"
#include "store/slot.h"

struct AimSnapshotRead
{
	MemoryContext context;
	const AimMatrix *matrix;
	ResourceOwner owner;
	Snapshot snapshot;
	bool has_own_snapshot;
	AimStore *store; /* these two are NULL on a standby */
	AimReadView *view;
	AimStoredRead *stored; /* begun when first needed */
	bool reports_keys;	   /* is it serializable, and has yet to lock the whole matrix? */

	/* A scan of the tables is followed by the profiles that this transaction has written. */
	bool is_past_tables;
	Size next_write;
};

static AimSnapshotRead *
create_read(const AimMatrix *matrix, Snapshot snapshot)
{
	AimSnapshotRead *read = palloc(sizeof(AimSnapshotRead));

	*read = (AimSnapshotRead){.context = CurrentMemoryContext,
							  .matrix = matrix,
							  .owner = CurrentResourceOwner,
							  .snapshot = snapshot};
	return read;
}

/*
 * Begin to read a locked matrix, in the current memory context.  The caller keeps the MVCC snapshot
 * until the end.  On a primary this loads the matrix if need be, and waits for the transactions
 * that have committed but not yet published.
 */
AimSnapshotRead *
aim_snapshot_read_begin(const AimMatrix *matrix, Snapshot snapshot)
{
	AimSnapshotRead *read = create_read(matrix, snapshot);
	AimMatrixHandle *handle;

	if (RecoveryInProgress())
		return read;

	handle = aim_handle_open(matrix);
	read->store = aim_load_store(handle, matrix);
	aim_barrier_pass(handle);
	read->view = aim_read_view_open(read->store, snapshot);
	read->reports_keys = IsolationIsSerializable();
	return read;
}

/*
 * Begin to read what is committed by now, and all that this transaction has written, whatever the
 * isolation level.  This is for aim's own work on a primary.
 */
AimSnapshotRead *
aim_snapshot_read_begin_latest(const AimMatrix *matrix)
{
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	AimSnapshotRead *read;

	snapshot->curcid++;
	read = aim_snapshot_read_begin(matrix, snapshot);
	read->has_own_snapshot = true;
	read->reports_keys = false;
	return read;
}

/*
 * Begin to read slots in a parallel worker.  Its leader must be scanning them, with a view that has
 * this visible stamp, and must not have changed the matrix.
 */
AimSnapshotRead *
aim_snapshot_read_begin_worker(const AimMatrix *matrix, Snapshot snapshot, uint64 visible_stamp)
{
	AimSnapshotRead *read = create_read(matrix, snapshot);

	read->store = aim_handle_store(aim_handle_open(matrix), matrix);
	read->view = aim_read_view_open(read->store, snapshot);
	aim_read_view_adopt(read->view, visible_stamp);
	return read;
}

/* End a read. */
void
aim_snapshot_read_end(AimSnapshotRead *read)
{
	if (read->stored != NULL)
		aim_stored_read_end(read->stored);
	if (read->view != NULL)
		aim_read_view_close(read->view);
	if (read->has_own_snapshot)
		UnregisterSnapshot(read->snapshot);
}

/* Return the read's view of memory, or NULL on a standby. */
AimReadView *
aim_snapshot_read_view(const AimSnapshotRead *read)
{
	return read->view;
}

/* Return the stored read that serves when memory cannot, beginning it at the first call. */
static AimStoredRead *
stored_of(AimSnapshotRead *read)
{
	if (unlikely(read->stored == NULL))
	{
		MemoryContext caller = MemoryContextSwitchTo(read->context);
		ResourceOwner owner = CurrentResourceOwner;

		/* If this transaction has filled or emptied the tables, no other has a part in them. */
		bool is_own = read->view != NULL && aim_read_view_has_own_base(read->view);

		CurrentResourceOwner = read->owner;
		read->stored = aim_stored_read_begin(read->matrix, read->snapshot,
											 is_own ? AIM_SCOPE_ALL : AIM_SCOPE_OTHERS);
		CurrentResourceOwner = owner;
		MemoryContextSwitchTo(caller);
	}
	return read->stored;
}

static inline const AimWriteSet *
writes_of(const AimSnapshotRead *read)
{
	return read->store != NULL ? read->store->writes : NULL;
}

/* Under SERIALIZABLE, make the read conflict with every event of the matrix. */
static void
depend_on_all(AimSnapshotRead *read)
{
	if (read->reports_keys)
		aim_serializable_read_all(read->matrix, read->view, read->snapshot);
	read->reports_keys = false;
}

/*
 * Return the time of the newest event that the snapshot sees, capped as aim_newest_cap() does.
 * DT_NOBEGIN if there is none.  Any event can change this.
 */
TimestampTz
aim_snapshot_read_newest(AimSnapshotRead *read)
{
	const AimWriteSet *set = writes_of(read);
	TimestampTz newest;

	depend_on_all(read);
	if (read->view == NULL || !aim_read_view_newest(read->view, &newest))
		newest = aim_stored_read_newest(stored_of(read));

	if (set == NULL || set->first_command >= read->snapshot->curcid)
		return aim_newest_cap(read->matrix, newest);
	if (set->totals.clock_command >= read->snapshot->curcid)
		newest = aim_stored_read_own_newest(stored_of(read), newest);
	else
		newest = set->totals.rewinds ? set->totals.newest : Max(newest, set->totals.newest);
	return aim_newest_cap(read->matrix, newest);
}

/* Return true if this transaction has written to the matrix both before and after the snapshot. */
bool
aim_snapshot_read_may_be_overwritten(const AimSnapshotRead *read)
{
	const AimWriteSet *set = writes_of(read);

	return set != NULL && set->first_command < read->snapshot->curcid &&
		   set->last_command >= read->snapshot->curcid;
}

/* Return true if this transaction wrote a slot before the snapshot.  "slot" may be AIM_NO_SLOT. */
static bool
is_own(const AimSnapshotRead *read, uint32 slot)
{
	const AimWrite *write = slot != AIM_NO_SLOT ? aim_claim_own_write(read->store, slot) : NULL;

	return write != NULL && write->first_command < read->snapshot->curcid;
}

/* Fill in a row from a local copy of a key's profile.  Returns false if there is no profile. */
static bool
read_copy(AimRow *row, AimKey key, const AimCopy *copy)
{
	row->hash = key.hash;
	return aim_row_read_copy(row, copy);
}

static bool
read_stored(AimSnapshotRead *read, AimRow *row, AimKey key)
{
	AimCopy copy = aim_stored_read_key(stored_of(read), key);

	return read_copy(row, key, &copy);
}

/*
 * Read a profile that this transaction has changed again since the snapshot.  Its claim has kept
 * the committed version as it was, so the earlier commands' records can be replayed on that.
 */
static bool
read_overwritten(AimSnapshotRead *read, AimRow *row, uint32 slot)
{
	AimKey key = {aim_slot_key_word(read->store, slot), aim_slot_hash(read->store, slot)};
	AimCopy copy = aim_row_copy_committed(read->store, slot);

	aim_stored_read_add_own(stored_of(read), key, &copy);
	return read_copy(row, key, &copy);
}

/*
 * Read a key's profile through the view.
 *
 * A profile is evicted only once its last commit has been trimmed.  So if a key is uncached and the
 * view has not expired, the snapshot sees its latest profile.  That is far cheaper to read than the
 * tables under the snapshot, but both conditions must still hold afterwards.
 */
static inline bool
read_key(AimSnapshotRead *read, AimRow *row, AimKey key)
{
	for (;;)
	{
		uint32 slot;
		AimViewResult result = aim_read_view_read_key(read->view, row, key, &slot);
		AimCopy copy;

		if (likely(result == AIM_VIEW_FOUND))
			return true;
		if (result == AIM_VIEW_OVERWRITTEN)
			return read_overwritten(read, row, slot);
		if (result == AIM_VIEW_NO_PROFILE && is_own(read, slot))
			return false;
		if (aim_read_view_has_expired(read->view))
			return read_stored(read, row, key);
		if (result == AIM_VIEW_NO_PROFILE)
			return false;

		copy = aim_uncached_copy(read->matrix, read->store, key);
		if (aim_directory_is_uncached(read->store, key) && !aim_read_view_has_expired(read->view))
			return read_copy(row, key, &copy);
		CHECK_FOR_INTERRUPTS();
	}
}

/*
 * Read a key's profile into "row", and return false if it has none.  Boxes, and some garbage, are
 * made in the current memory context.
 */
bool
aim_snapshot_read_key(AimSnapshotRead *read, AimRow *row, AimKey key)
{
	if (read->view == NULL)
		return read_stored(read, row, key);
	if (unlikely(read->reports_keys) &&
		!aim_serializable_read_key(read->matrix, read->view, read->snapshot, key))
		depend_on_all(read);
	return read_key(read, row, key);
}

/*
 * Begin a scan of all profiles, or begin it again.  If this returns true, the caller reads the
 * store's slots with aim_snapshot_read_slot(), in any order.  Otherwise it must call
 * aim_snapshot_read_next_stored().
 */
bool
aim_snapshot_read_begin_scan(AimSnapshotRead *read)
{
	depend_on_all(read);
	if (read->view != NULL && !aim_read_view_has_expired(read->view))
		aim_warm_up_for_scan(read->matrix, read->store);
	if (read->view != NULL && aim_read_view_begin_scan(read->view))
		return true;

	aim_stored_read_rewind(stored_of(read));
	read->is_past_tables = false;
	read->next_write = 0;
	return false;
}

/* Read the profile of a slot, as aim_snapshot_read_key() does that of a key. */
bool
aim_snapshot_read_slot(AimSnapshotRead *read, AimRow *row, uint32 slot)
{
	AimViewResult result = aim_read_view_read(read->view, row, slot);

	if (result == AIM_VIEW_OVERWRITTEN)
		return read_overwritten(read, row, slot);
	if (unlikely(result == AIM_VIEW_EXPIRED))
		return read_stored(read, row, aim_key_of_word(read->matrix->key, row->key_word));
	if (unlikely(result == AIM_VIEW_UNCACHED))
		return read_key(read, row, aim_key_of_word(read->matrix->key, row->key_word));
	return result == AIM_VIEW_FOUND;
}

/*
 * Read the next profile of a scan of the tables, and return false after the last.  This may reset
 * the current memory context, in which the row's boxes are made.
 */
bool
aim_snapshot_read_next_stored(AimSnapshotRead *read, AimRow *row)
{
	const AimWriteSet *set = writes_of(read);
	AimStoredProfile stored;
	AimKey key;

	while (!read->is_past_tables && aim_stored_read_next(read->stored, &key, &stored))
	{
		if ((set == NULL || !is_own(read, aim_directory_find(read->store, key))) &&
			read_copy(row, key, &stored.copy))
			return true;
		MemoryContextReset(CurrentMemoryContext);
	}
	read->is_past_tables = true;

	while (set != NULL && read->next_write < set->nwrites)
	{
		uint32 slot = set->writes[read->next_write++].slot;

		if (is_own(read, slot) && aim_snapshot_read_slot(read, row, slot))
			return true;
	}
	return false;
}

/* Read the next profile of a scan, which is at "*next_slot" if it goes through the slots. */
static bool
read_next(AimSnapshotRead *read, AimRow *row, bool has_slots, uint32 *next_slot)
{
	if (!has_slots)
		return aim_snapshot_read_next_stored(read, row);
	while (*next_slot < aim_store_nslots(read->store))
		if (aim_snapshot_read_slot(read, row, (*next_slot)++))
			return true;
	return false;
}

/*
 * Show "visit" the key of each profile that aim_snapshot_read_begin_latest() sees, in a memory
 * context that is then reset.
 */
void
aim_snapshot_read_visit_keys(const AimMatrix *matrix, AimKeyVisitor visit, void *arg)
{
	AimSnapshotRead *read = aim_snapshot_read_begin_latest(matrix);
	AimRow row = {aim_reading_create(matrix->layout, DT_NOBEGIN),
				  aim_profile_create(matrix->layout->shape)};
	bool has_slots = aim_snapshot_read_begin_scan(read);
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim key scan", ALLOCSET_DEFAULT_SIZES));
	uint32 next_slot = 0;

	while (read_next(read, &row, has_slots, &next_slot))
	{
		CHECK_FOR_INTERRUPTS();
		visit((AimKey){row.key_word, row.hash}, row.profile->last_event_at, arg);
		MemoryContextReset(CurrentMemoryContext);
	}
	MemoryContextDelete(MemoryContextSwitchTo(caller));
	aim_snapshot_read_end(read);
}
