/*
 * uncached.c
 *		Getting at the latest profiles, whether or not they are in memory.
 *
 * A writer *fetches* the profiles that it has claimed, which brings them into memory.  A reader
 * only makes a copy for itself, so that reads push no busy profile out.  A standby has no store.  A
 * reader passes NULL for it, and gets what the tables have under the active snapshot.
 */
#include "postgres.h"

#include "access/xlog.h"
#include "miscadmin.h"
#include "storage/ipc.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "matrix/cache.h"
#include "matrix/key_index.h"
#include "persist/flush.h"
#include "persist/load.h"
#include "persist/stored_read.h"
#include "persist/uncached.h"
#include "shmem/fault.h"
#include "store/barrier.h"
#include "store/newest.h"

/* A claimed profile that is not in memory. */
typedef struct Miss
{
	int64 indexed; /* what the key index has for its key */
	AimWrite *write;
} Miss;

/* The profile that is being fetched, and the pool that has its version. */
typedef struct Fetch
{
	AimPool *pool;
	AimStoredProfile profile;
} Fetch;

#define ST_SORT sort_misses
#define ST_ELEMENT_TYPE Miss
#define ST_COMPARE(a, b) (((a)->indexed > (b)->indexed) - ((a)->indexed < (b)->indexed))
#define ST_CHECK_FOR_INTERRUPTS
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

static AimKey
key_of(const AimWriteSet *set, const AimWrite *write)
{
	return (AimKey){aim_slot_key_word(set->store, write->slot),
					aim_slot_hash(set->store, write->slot)};
}

/* Return a write set's uncached writes, in the order of the key index. */
static Miss *
list_misses(const AimMatrix *matrix, const AimWriteSet *set)
{
	Miss *misses = palloc_extended(set->nuncached * sizeof(Miss), MCXT_ALLOC_HUGE);
	AimWrite *write = set->writes + set->nwrites;

	for (Size count = 0; count < set->nuncached;)
		if ((--write)->version == AIM_UNCACHED)
			misses[count++] = (Miss){aim_key_index_value(matrix->key, key_of(set, write)), write};
	sort_misses(misses, set->nuncached);
	return misses;
}

/* Fetch all of a set's uncached writes.  "profile" has the version that is being built, if any. */
static void
fetch_all(const AimMatrix *matrix, AimWriteSet *set, AimStoredProfile *profile)
{
	const Miss *misses = list_misses(matrix, set);
	const Miss *end = misses + set->nuncached;
	bool is_provisional = aim_matrix_may_be_redefined(matrix);
	AimStoredRead *read = aim_stored_read_begin_uncached(matrix, set->store);
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim fetched", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);

	for (const Miss *miss = misses; miss < end; miss++)
	{
		CHECK_FOR_INTERRUPTS();
		aim_stored_read_into(read, key_of(set, miss->write), &set->store->pool, profile);
		aim_fault_at_step("fetch");

		/* What this transaction has flushed may yet be rolled back. */
		profile->is_dirty |= aim_flush_is_pending();
		aim_writes_fill(set, miss->write, profile);
		miss->write->is_provisional = is_provisional;
		profile->copy.version = AIM_NO_REF;
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	aim_stored_read_end(read);
}

/* Free the version that a fetch was building when an error or the process's exit ended it. */
static void
abandon_fetch(int code, Datum arg)
{
	const Fetch *fetch = (const Fetch *) DatumGetPointer(arg);

	aim_object_release(fetch->pool, fetch->profile.copy.version);
}

/*
 * Bring the profiles that have just been claimed into memory, as far as they are not.  Every
 * function of claim.h must be followed by this.
 */
void
aim_uncached_fetch(const AimMatrix *matrix, AimWriteSet *set)
{
	MemoryContext caller;
	Fetch *fetch;

	if (likely(set->nuncached == 0))
		return;

	aim_handle_add(set->handle, AIM_VARIABLE_CACHE_MISSES, (int64) set->nuncached);
	caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim fetch", ALLOCSET_DEFAULT_SIZES));
	fetch = palloc(sizeof(Fetch));
	*fetch = (Fetch){&set->store->pool};
	PG_ENSURE_ERROR_CLEANUP(abandon_fetch, PointerGetDatum(fetch));
	{
		fetch_all(matrix, set, &fetch->profile);
	}
	PG_END_ENSURE_ERROR_CLEANUP(abandon_fetch, PointerGetDatum(fetch));
	MemoryContextDelete(MemoryContextSwitchTo(caller));
}

/*
 * Return the profile of a key that the caller has found to be uncached, in the current memory
 * context.  It is as of that moment or a later one.
 */
AimCopy
aim_uncached_copy(const AimMatrix *matrix, AimStore *store, AimKey key)
{
	AimStoredRead *read =
		store != NULL ? aim_stored_read_begin_uncached(matrix, store)
					  : aim_stored_read_begin(matrix, GetActiveSnapshot(), AIM_SCOPE_OTHERS);
	AimCopy copy = aim_stored_read_key(read, key);

	aim_stored_read_end(read);
	return copy;
}

/*
 * Read a key's profile into "row" as a writer would find it, and return false if it has none.  The
 * row's hash is not set.  Boxes, and some garbage, are made in the current memory context.
 */
bool
aim_uncached_read_key(const AimMatrix *matrix, AimStore *store, AimRow *row, AimKey key)
{
	AimPresence presence = likely(store != NULL) ? aim_row_read_key(row, store, key) : AIM_UNKNOWN;
	AimCopy copy;

	if (likely(presence != AIM_UNKNOWN))
		return presence == AIM_PRESENT;
	copy = aim_uncached_copy(matrix, store, key);
	return aim_row_read_copy(row, &copy);
}

/* Return a copy of a key's version as a writer would find it, in the local pool, or AIM_NO_REF. */
AimRef
aim_uncached_copy_version(const AimMatrix *matrix, AimStore *store, AimKey key)
{
	AimRef version = store != NULL ? aim_row_copy_own(store, key).version : AIM_UNCACHED;

	return version != AIM_UNCACHED ? version : aim_uncached_copy(matrix, store, key).version;
}

/* Return what aim_newest_time() does, also on a standby. */
TimestampTz
aim_uncached_newest(const AimMatrix *matrix, AimStore *store)
{
	AimStoredRead *read;
	TimestampTz newest;

	if (likely(store != NULL))
		return aim_newest_time(store, matrix);
	read = aim_stored_read_begin(matrix, GetActiveSnapshot(), AIM_SCOPE_OTHERS);
	newest = aim_stored_read_newest(read);
	aim_stored_read_end(read);
	return aim_newest_cap(matrix, newest);
}

/*
 * Return a locked matrix's store for a reader, with all that has been committed to it, or NULL on a
 * standby.
 */
AimStore *
aim_uncached_open_store(const AimMatrix *matrix)
{
	AimMatrixHandle *handle;
	AimStore *store;

	if (RecoveryInProgress())
		return NULL;
	handle = aim_handle_open(matrix);
	store = aim_load_store(handle, matrix);
	aim_barrier_pass(handle);
	return store;
}
