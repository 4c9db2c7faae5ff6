/*
 * backlog.c
 *		The changes that are only in the log, and an index of them by key.
 *
 * Normally a profile that is not in memory is whole in the state table.  After a restart, or once a
 * dirty profile has been evicted, some of its changes may be only in the log.  The store then has a
 * *backlog*, until a flush has stored those changes.
 *
 * The backlog of a restart has an index in shared memory, so that no session has to read the whole
 * log before its first event.  The load builds it once, and it is never changed.  It is of no use
 * once the backlog has grown; each session then indexes the log for itself (persist/log_index.c).
 * That index has the same entries, but is private, and follows the log from snapshot to snapshot.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "compat.h"
#include "shmem/area.h"
#include "shmem/memory.h"
#include "store/backlog.h"
#include "store/store_internal.h"

#define AIM_NO_ENTRY PG_UINT32_MAX

/* Building the index prefetches the bucket of the entry that is this far ahead. */
#define AIM_BUCKET_LOOKAHEAD 16

/* The index.  Its entries are followed by its rows, and those by its buckets. */
typedef struct SharedIndex
{
	Oid file;
	uint32 nentries;
	uint32 nrows;
	uint32 nbuckets;
	AimLogEntry entries[FLEXIBLE_ARRAY_MEMBER];
} SharedIndex;

static inline AimLogRow *
rows_of(SharedIndex *index)
{
	return (AimLogRow *) (index->entries + index->nentries);
}

static inline uint32 *
bucket_of(SharedIndex *index, uint32 hash)
{
	return (uint32 *) (rows_of(index) + index->nrows) + (hash & (index->nbuckets - 1));
}

/*
 * Give a new store, which no one else can see, the backlog of a restart.  It gets no index if that
 * would take more than half of the memory that is free.
 */
void
aim_backlog_create(AimStore *store, const AimBacklogContents *contents)
{
	AimBacklog *backlog = &store->shared->backlog;
	uint64 nbuckets = pg_nextpower2_64(contents->nentries + 1);
	Size size_bytes = offsetof(SharedIndex, entries) + contents->nentries * sizeof(AimLogEntry) +
					  contents->nrows * sizeof(AimLogRow) + nbuckets * sizeof(uint32);
	SharedIndex *index;

	pg_atomic_write_u64(&backlog->version, AIM_FIRST_BACKLOG);
	if (size_bytes <= aim_memory_room_bytes() / 2 && contents->nentries < PG_INT32_MAX)
		backlog->index = aim_memory_try_allocate(size_bytes);
	if (!DsaPointerIsValid(backlog->index))
	{
		aim_backlog_extend(store);
		return;
	}

	backlog->index_bytes = size_bytes;
	index = aim_area_address(backlog->index);
	*index = (SharedIndex){contents->file, contents->nentries, contents->nrows, nbuckets};
	memcpy(rows_of(index), contents->rows, contents->nrows * sizeof(AimLogRow));
	memset(bucket_of(index, 0), 0xFF, nbuckets * sizeof(uint32));
	for (uint32 number = 0; number < index->nentries; number++)
	{
		uint32 *bucket = bucket_of(index, contents->entries[number].hash);

		if (number + AIM_BUCKET_LOOKAHEAD < index->nentries)
			aim_prefetch(bucket_of(index, contents->entries[number + AIM_BUCKET_LOOKAHEAD].hash));
		index->entries[number] = contents->entries[number];
		index->entries[number].next = *bucket;
		*bucket = number;
	}
}

/*
 * Note that the backlog has changes which the shared index lacks, as when a dirty profile is about
 * to be evicted.
 */
void
aim_backlog_extend(AimStore *store)
{
	pg_atomic_fetch_add_u64(&store->shared->backlog.version, 1);
}

/* Return a number that rises whenever the backlog grows. */
uint64
aim_backlog_version(AimStore *store)
{
	pg_memory_barrier();
	return pg_atomic_read_u64(&store->shared->backlog.version);
}

/*
 * Return true if the state table may lack changes to profiles that are not in memory.  If not, a
 * snapshot that is taken afterwards finds them all there.
 */
bool
aim_backlog_exists(AimStore *store)
{
	uint64 cleared = pg_atomic_read_u64(&store->shared->backlog.cleared);

	return aim_backlog_version(store) != cleared;
}

/* Note that a flush has committed all that the backlog had at this version.  Cannot fail. */
void
aim_backlog_clear(AimStore *store, uint64 version)
{
	pg_atomic_uint64 *cleared = &store->shared->backlog.cleared;

	if (version > pg_atomic_read_u64(cleared))
		pg_atomic_exchange_u64(cleared, version);
}

/*
 * Copy the backlog's records that have a hash, and that are later than "after_batch", into the
 * current memory context.  The newest comes first.  Returns false if there is no index, or it does
 * not cover the backlog or the log's present file.
 */
bool
aim_backlog_find(AimStore *store, Oid file, uint32 hash, uint64 after_batch,
				 AimBacklogRecord **records, Size *count)
{
	AimBacklog *backlog = &store->shared->backlog;
	SharedIndex *index;
	Size capacity = 0;
	bool is_covered;

	*records = NULL;
	*count = 0;
	LWLockAcquire(&backlog->lock, LW_SHARED);
	index = aim_area_address(backlog->index);
	is_covered =
		index != NULL && index->file == file && aim_backlog_version(store) == AIM_FIRST_BACKLOG;

	for (uint32 number = is_covered ? *bucket_of(index, hash) : AIM_NO_ENTRY;
		 number != AIM_NO_ENTRY; number = index->entries[number].next)
	{
		const AimLogEntry *entry = &index->entries[number];

		if (entry->hash != hash)
			continue;
		if (rows_of(index)[entry->row].batch <= after_batch)
			break;
		if (*count == capacity)
		{
			capacity = Max(capacity * 2, 8);
			*records = *records == NULL
						   ? palloc(capacity * sizeof(AimBacklogRecord))
						   : repalloc_huge(*records, capacity * sizeof(AimBacklogRecord));
		}
		(*records)[(*count)++] = (AimBacklogRecord){rows_of(index)[entry->row], *entry};
	}
	LWLockRelease(&backlog->lock);
	return is_covered;
}

/* Free the index, if there is one. */
void
aim_backlog_free_index(AimStore *store)
{
	AimBacklog *backlog = &store->shared->backlog;
	dsa_pointer index;
	Size size_bytes;

	LWLockAcquire(&backlog->lock, LW_EXCLUSIVE);
	index = backlog->index;
	size_bytes = backlog->index_bytes;
	backlog->index = InvalidDsaPointer;
	backlog->index_bytes = 0;
	LWLockRelease(&backlog->lock);

	if (DsaPointerIsValid(index))
		aim_memory_free(index, size_bytes);
}
