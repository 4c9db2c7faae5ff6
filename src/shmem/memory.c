/*
 * memory.c
 *		Allocating in this database's area, within the limit on all areas.
 *
 * The limit is aim.max_memory, or less while /dev/shm is full.  What each database has allocated is
 * counted in the table of areas, with atomic operations.  Caches are counted apart, since they take
 * only what is left over, and must give way to anything else.
 */
#include "postgres.h"

#include <sys/statvfs.h>

#include "access/xact.h"
#include "miscadmin.h"
#include "storage/dsm_impl.h"
#include "utils/resowner.h"

#include "compat.h"
#include "settings.h"
#include "shmem/area_internal.h"
#include "shmem/fault.h"
#include "shmem/memory.h"
#include "shmem/monotonic.h"

/* This part of the limit is headroom, which profiles take only when none can be evicted. */
#define AIM_HEADROOM_DIVISOR 16

/* A quarter of /dev/shm, but no more than this, is left to the server's parallel queries. */
#define AIM_MAX_SYSTEM_RESERVE_BYTES ((uint64) 1024 * 1024 * 1024)

/* A growth of the area that stands for no limit, since it is more than any system has. */
#define AIM_ANY_GROWTH ((uint64) 1 << 48)

/* For how long a full /dev/shm lowers the limit, before it is looked at again. */
#define AIM_SYSTEM_LIMIT_MS 10000

/* The start of the last statement to which the system refused memory. */
static TimestampTz refused_statement;

/* Return aim.max_memory in bytes, or less if /dev/shm has lately been found full. */
uint64
aim_memory_limit_bytes(void)
{
	uint64 limit_bytes = (uint64) aim_max_memory_kb * 1024;
	int64 full_us;

	Assert(aim_area_cluster != NULL);
	full_us = (int64) pg_atomic_read_u64(&aim_area_cluster->system_full_us);
	if (likely(full_us == AIM_LONG_AGO) || aim_monotonic_has_passed(full_us, AIM_SYSTEM_LIMIT_MS))
		return limit_bytes;
	return Min(limit_bytes, pg_atomic_read_u64(&aim_area_cluster->system_limit_bytes));
}

/* Return how much more may be allocated before profiles must be evicted.  Caches do not count. */
uint64
aim_memory_room_bytes(void)
{
	uint64 limit_bytes = aim_memory_limit_bytes();
	uint64 used_bytes =
		pg_atomic_read_u64(&aim_area_cluster->used_bytes) + limit_bytes / AIM_HEADROOM_DIVISOR;

	return limit_bytes - Min(used_bytes, limit_bytes);
}

/* Return true if "size_bytes" more would fit in the limit, with its headroom. */
bool
aim_memory_is_within_limit(Size size_bytes)
{
	return pg_atomic_read_u64(&aim_area_cluster->used_bytes) + size_bytes <=
		   aim_memory_limit_bytes();
}

/* Raise an error if something that needs "size_bytes" in memory at once cannot fit in the limit. */
void
aim_memory_check_fits(uint64 size_bytes)
{
	uint64 limit_bytes = (uint64) aim_max_memory_kb * 1024;

	if (size_bytes <= limit_bytes)
		return;

	aim_memory_note_shortage();
	ereport(ERROR, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
			errmsg("could not allocate memory within aim.max_memory"),
			errdetail("At least " UINT64_FORMAT " kB are needed at once, and the limit is %d kB.",
					  size_bytes / 1024, aim_max_memory_kb),
			errhint("Raise aim.max_memory, or send fewer keys in one transaction."));
}

/*
 * Return true if aim_memory_check_fits() raised this error.  Its SQLSTATE cannot tell, since other
 * limits have the same one.
 */
bool
aim_memory_is_limit_error(const ErrorData *error)
{
	return error->funcname != NULL && strcmp(error->funcname, "aim_memory_check_fits") == 0;
}

/* Add to the number of this database's stores. */
void
aim_memory_count_stores(int count)
{
	pg_atomic_fetch_add_u32(&aim_area_database->nstores, count);
}

/*
 * Return the size up to which a store may grow at the cost of other stores: half of the limit,
 * divided by the number of stores in all databases.
 */
uint64
aim_memory_fair_share_bytes(void)
{
	uint64 nstores = 0;

	for (int i = 0; i < AIM_MAX_DATABASES; i++)
		if (OidIsValid(aim_area_cluster->databases[i].oid))
			nstores += pg_atomic_read_u32(&aim_area_cluster->databases[i].nstores);
	return aim_memory_limit_bytes() / 2 / Max(nstores, 1);
}

/* Let the workers of all databases know that memory is short, so that they shrink matrices. */
void
aim_memory_note_shortage(void)
{
	pg_atomic_write_u64(&aim_area_cluster->refused_us, aim_monotonic_us());
}

/* Return when memory was last short, by the monotonic clock.  AIM_LONG_AGO if it never was. */
int64
aim_memory_last_shortage_us(void)
{
	return (int64) pg_atomic_read_u64(&aim_area_cluster->refused_us);
}

/* Return how much of /dev/shm is free, besides what is left to the server. */
static uint64
find_system_room(void)
{
	struct statvfs shm;
	uint64 free_bytes;

	if (dynamic_shared_memory_type != DSM_IMPL_POSIX || statvfs("/dev/shm", &shm) != 0 ||
		shm.f_blocks == 0)
		return AIM_ANY_GROWTH;
	free_bytes = (uint64) shm.f_bavail * shm.f_frsize;
	return free_bytes - Min(free_bytes, Min((uint64) shm.f_blocks * shm.f_frsize / 4,
											AIM_MAX_SYSTEM_RESERVE_BYTES));
}

/*
 * Allocate in the area, which may take a new segment of up to "growth_bytes" for that.  "flags" are
 * those of dsa_allocate_extended(), which can raise an error even with DSA_ALLOC_NO_OOM.
 *
 * Left alone, the server makes each segment up to half as big as all before it.  It does not tell
 * how big those are, so we count what we have allocated in them, which is a little less.
 */
static dsa_pointer
allocate(Size size_bytes, uint64 growth_bytes, int flags)
{
	volatile dsa_pointer pointer = InvalidDsaPointer;

	dsa_set_size_limit(aim_area_dsa, pg_atomic_read_u64(&aim_area_database->used_bytes) +
										 pg_atomic_read_u64(&aim_area_database->cache_bytes) +
										 growth_bytes);
	PG_TRY();
	{
		aim_fault_at_allocation("allocate in area");
		pointer = dsa_allocate_extended(aim_area_dsa, size_bytes, flags | DSA_ALLOC_HUGE);
	}
	PG_CATCH();
	{
		aim_memory_note_shortage();
		refused_statement = GetCurrentStatementStartTimestamp();
		PG_RE_THROW();
	}
	PG_END_TRY();
	return pointer;
}

/* Add an allocation to the used bytes of the cluster and the database, and return "pointer". */
static dsa_pointer
count_allocated(dsa_pointer pointer, Size size_bytes)
{
	pg_atomic_fetch_add_u64(&aim_area_cluster->used_bytes, size_bytes);
	pg_atomic_fetch_add_u64(&aim_area_database->used_bytes, size_bytes);
	return pointer;
}

/*
 * Allocate uninitialized memory in the area, or return InvalidDsaPointer if /dev/shm is full.  The
 * limit is then lowered for a while, so that aim_memory_room_bytes() is 0.  aim.max_memory is for
 * the caller to check.
 */
dsa_pointer
aim_memory_try_allocate(Size size_bytes)
{
	dsa_pointer pointer = allocate(size_bytes, find_system_room(), DSA_ALLOC_NO_OOM);
	uint64 used_bytes = pg_atomic_read_u64(&aim_area_cluster->used_bytes);

	if (DsaPointerIsValid(pointer))
		return count_allocated(pointer, size_bytes);

	pg_atomic_write_u64(&aim_area_cluster->system_limit_bytes,
						used_bytes + used_bytes / (AIM_HEADROOM_DIVISOR - 1));
	pg_atomic_exchange_u64(&aim_area_cluster->system_full_us, aim_monotonic_us());
	return InvalidDsaPointer;
}

/*
 * Allocate uninitialized memory in the area, or raise an error.  If need be, this takes as little
 * as it can of the part of /dev/shm that is left to the server.
 */
dsa_pointer
aim_memory_allocate(Size size_bytes)
{
	dsa_pointer pointer = aim_memory_try_allocate(size_bytes);

	if (DsaPointerIsValid(pointer))
		return pointer;
	for (uint64 growth = size_bytes; !DsaPointerIsValid(pointer); growth += growth / 2)
		pointer = allocate(size_bytes, growth, growth < AIM_ANY_GROWTH ? DSA_ALLOC_NO_OOM : 0);
	return count_allocated(pointer, size_bytes);
}

/*
 * Free the result of aim_memory_allocate(), given the size that was asked for.  This can raise an
 * error, since it may have to map a segment.
 */
void
aim_memory_free(dsa_pointer pointer, Size size_bytes)
{
	dsa_free(aim_area_dsa, pointer);
	pg_atomic_fetch_sub_u64(&aim_area_cluster->used_bytes, size_bytes);
	pg_atomic_fetch_sub_u64(&aim_area_database->used_bytes, size_bytes);
}

/* Return true if "size_bytes" more would fit in aim.max_memory, with the caches counted. */
static bool
has_room(Size size_bytes)
{
	return pg_atomic_read_u64(&aim_area_cluster->used_bytes) +
			   pg_atomic_read_u64(&aim_area_cluster->cache_bytes) + size_bytes <=
		   aim_memory_limit_bytes();
}

/*
 * Allocate uninitialized memory for a cache, or return InvalidDsaPointer if there is no room.
 * Cache memory never keeps anything else from being allocated, so its owner must give it up when
 * aim_memory_needs_eviction() says so.
 */
dsa_pointer
aim_memory_allocate_cache(Size size_bytes)
{
	dsa_pointer pointer = has_room(size_bytes)
							  ? allocate(size_bytes, find_system_room(), DSA_ALLOC_NO_OOM)
							  : InvalidDsaPointer;

	if (DsaPointerIsValid(pointer))
	{
		pg_atomic_fetch_add_u64(&aim_area_cluster->cache_bytes, size_bytes);
		pg_atomic_fetch_add_u64(&aim_area_database->cache_bytes, size_bytes);
	}
	return pointer;
}

/*
 * Call "work", which allocates in the area for a cache, and return its result.  If the system has
 * no memory for it, return false instead of raising an error, since a read must not fail over a
 * cache.  Later calls in the same statement then return false at once.
 *
 * The error is caught without a subtransaction, which a parallel worker could not start.  So the
 * caller must hold no LWLock, and "work" may acquire nothing but LWLocks and memory.
 */
bool
aim_memory_try_caching(bool (*work)(void *arg), void *arg)
{
	MemoryContext caller = CurrentMemoryContext;
	ResourceOwner owner = CurrentResourceOwner;
	volatile bool result = false;
	ResourceOwner own;

	if (refused_statement == GetCurrentStatementStartTimestamp())
		return false;

	/* A segment that fails halfway is left with this resource owner, which can be released. */
	CurrentResourceOwner = own = ResourceOwnerCreate(owner, "aim cache");
	PG_TRY();
	{
		result = work(arg);
	}
	PG_CATCH();
	{
		if (refused_statement != GetCurrentStatementStartTimestamp())
			PG_RE_THROW();
		MemoryContextSwitchTo(caller);
		FlushErrorState();
		LWLockReleaseAll();
		pgstat_report_wait_end();
		ResourceOwnerRelease(own, RESOURCE_RELEASE_BEFORE_LOCKS, false, false);
	}
	PG_END_TRY();

	CurrentResourceOwner = owner;
	ResourceOwnerDelete(own);
	return result;
}

/* Free the result of aim_memory_allocate_cache(), given the size that was asked for. */
void
aim_memory_free_cache(dsa_pointer pointer, Size size_bytes)
{
	dsa_free(aim_area_dsa, pointer);
	pg_atomic_fetch_sub_u64(&aim_area_cluster->cache_bytes, size_bytes);
	pg_atomic_fetch_sub_u64(&aim_area_database->cache_bytes, size_bytes);
}

/* Return true if this database has caches, and all memory with caches exceeds aim.max_memory. */
bool
aim_memory_needs_eviction(void)
{
	return aim_area_dsa != NULL && pg_atomic_read_u64(&aim_area_database->cache_bytes) > 0 &&
		   !has_room(0);
}
