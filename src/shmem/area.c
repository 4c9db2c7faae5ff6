/*
 * area.c
 *		This database's shared memory area, and the limit on all areas.
 *
 * Each database that uses aim has one dynamic shared area, since a server has too few segments
 * for one per matrix.  The table of all areas is made at first use, so nothing needs to be
 * preloaded.  That table must stay small: older servers take it from the slack in their main shared
 * memory segment.
 */
#include "postgres.h"

#include <sys/statvfs.h>

#include "access/xact.h"
#include "miscadmin.h"
#include "storage/dsm_impl.h"
#include "utils/inval.h"
#include "utils/memutils.h"
#include "utils/resowner.h"
#include "utils/syscache.h"

#include "compat.h"
#include "settings.h"
#include "shmem/area.h"
#include "shmem/fault.h"
#include "shmem/monotonic.h"

#define AIM_RELEASE "1.1.0"
#define AIM_MAX_DATABASES 256

/* This part of the limit is headroom, which profiles take only when none can be evicted. */
#define AIM_HEADROOM_DIVISOR 16

/* A quarter of /dev/shm, but no more than this, is left to the server's parallel queries. */
#define AIM_MAX_SYSTEM_RESERVE_BYTES ((uint64) 1024 * 1024 * 1024)

/* A growth of the area that stands for no limit, since it is more than any system has. */
#define AIM_ANY_GROWTH ((uint64) 1 << 48)

/* For how long a full /dev/shm lowers the limit, before it is looked at again. */
#define AIM_SYSTEM_LIMIT_MS 10000

static const char *const tranche_names[] = {
	[AIM_TRANCHE_AREA] = "AimArea",			  [AIM_TRANCHE_POOL] = "AimPool",
	[AIM_TRANCHE_STORE] = "AimStore",		  [AIM_TRANCHE_DIRECTORY] = "AimDirectory",
	[AIM_TRANCHE_PROFILES] = "AimProfiles",	  [AIM_TRANCHE_CACHE] = "AimColumnCache",
	[AIM_TRANCHE_CAMPAIGNS] = "AimCampaigns", [AIM_TRANCHE_SECONDARY] = "AimIndexes",
	[AIM_TRANCHE_COMMITS] = "AimCommits",	  [AIM_TRANCHE_EVICTION] = "AimEviction",
	[AIM_TRANCHE_BACKLOG] = "AimBacklog",	  [AIM_TRANCHE_DEADLINES] = "AimDeadlines",
};

/* One database's entry in the table of areas. */
typedef struct AimDatabase
{
	Oid oid; /* invalid in an unused entry */
	dsa_handle handle;
	dsa_pointer root;
	volatile AimWorkerState worker_state; /* needs no lock */
	pg_atomic_uint32 nstores;
	pg_atomic_uint64 used_bytes;
	pg_atomic_uint64 cache_bytes;
} AimDatabase;

/* The table of areas, and the memory that they take together. */
typedef struct AimCluster
{
	char release[16]; /* of the library that made it; stays the first field in every release */
	LWLock lock;	  /* protects "databases", except for their byte counts and worker states */
	int tranches[lengthof(tranche_names)];
	pg_atomic_uint64 refused_us;	 /* when an allocation last failed, by the monotonic clock */
	pg_atomic_uint64 system_full_us; /* when /dev/shm was last found full, by that clock */
	pg_atomic_uint64 system_limit_bytes; /* the limit that follows from that */
	pg_atomic_uint64 used_bytes;
	pg_atomic_uint64 cache_bytes; /* of the column caches; not part of used_bytes */
	Latch *volatile launcher;	  /* the permanent launcher's, or NULL; needs no lock */
	AimDatabase databases[AIM_MAX_DATABASES];
} AimCluster;

/*
 * The size of the segment that holds AimCluster.  It must be the same in every release, or after an
 * upgrade the server would refuse the segment before attach_cluster() could say why.
 */
#define AIM_CLUSTER_BYTES (12 * 1024)

StaticAssertDecl(sizeof(AimCluster) <= AIM_CLUSTER_BYTES, "AimCluster outgrows its segment");

static AimCluster *cluster;
static AimDatabase *database;
static dsa_area *area;
static AimAreaRoot *root;

/* The start of the last statement to which the system refused memory. */
static TimestampTz refused_statement;

static void
init_cluster(void *memory)
{
	AimCluster *created = memset(memory, 0, sizeof(AimCluster));

	strlcpy(created->release, AIM_RELEASE, sizeof(created->release));
	for (int i = 0; i < lengthof(tranche_names); i++)
		created->tranches[i] = LWLockNewTrancheId();
	LWLockInitialize(&created->lock, created->tranches[AIM_TRANCHE_AREA]);
	pg_atomic_init_u64(&created->refused_us, AIM_LONG_AGO);
	pg_atomic_init_u64(&created->system_full_us, AIM_LONG_AGO);
	pg_atomic_init_u64(&created->system_limit_bytes, 0);
	pg_atomic_init_u64(&created->used_bytes, 0);
	pg_atomic_init_u64(&created->cache_bytes, 0);
}

static AimCluster *
find_cluster(void)
{
	bool found;

	return GetNamedDSMSegment("aim", AIM_CLUSTER_BYTES, init_cluster, &found);
}

/*
 * Return true if the server's shared memory was laid out by another release of aim, so that this
 * process must not use it.  That can happen after an upgrade without a restart: unless the library
 * is preloaded, each process loads the one that is installed at the time.
 */
bool
aim_area_is_outdated(void)
{
	return cluster == NULL && strcmp(find_cluster()->release, AIM_RELEASE) != 0;
}

/* Attach to the table of areas, creating it if need be.  Raises an error if it is outdated. */
static void
attach_cluster(void)
{
	if (cluster != NULL)
		return;

	if (aim_area_is_outdated())
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("aim %s is installed, but the server's memory is still that of aim %s",
					   AIM_RELEASE, find_cluster()->release),
				errhint("Restart the server."));

	cluster = find_cluster();
	for (int i = 0; i < lengthof(tranche_names); i++)
		LWLockRegisterTranche(cluster->tranches[i], tranche_names[i]);
}

/* Return a database's entry, or NULL.  InvalidOid finds an unused entry. */
static AimDatabase *
find_database(Oid oid)
{
	Assert(LWLockHeldByMe(&cluster->lock));

	for (int i = 0; i < AIM_MAX_DATABASES; i++)
		if (cluster->databases[i].oid == oid)
			return &cluster->databases[i];
	return NULL;
}

/* Create this database's area.  The entry is taken last, so an error leaves nothing behind. */
static dsa_area *
create_area(AimDatabase *entry)
{
	dsa_area *created = dsa_create(cluster->tranches[AIM_TRANCHE_AREA]);
	AimAreaRoot *new_root;

	aim_fault_at_allocation("create area");
	entry->root = dsa_allocate0(created, sizeof(AimAreaRoot));
	new_root = dsa_get_address(created, entry->root);
	aim_area_init_lock(&new_root->lock, AIM_TRANCHE_AREA);
	pg_atomic_init_u32(&new_root->garbage, 0);
	pg_atomic_init_u64(&new_root->frees, 0);
	pg_atomic_init_u64(&new_root->campaign_changes, 0);
	SpinLockInit(&new_root->worker.mutex);
	ConditionVariableInit(&new_root->queue_workers.idle);
	pg_atomic_init_u32(&new_root->queue_workers.ncommits, 0);
	pg_atomic_init_u32(&new_root->queue_workers.count, 0);
	pg_atomic_init_u64(&new_root->queue_workers.any_passed_us, 0);
	pg_atomic_init_u64(&new_root->queue_workers.first_passed_us, 0);

	dsa_pin(created);
	pg_atomic_init_u32(&entry->nstores, 0);
	pg_atomic_init_u64(&entry->used_bytes, 0);
	pg_atomic_init_u64(&entry->cache_bytes, 0);
	entry->handle = dsa_get_handle(created);
	entry->oid = MyDatabaseId;
	return created;
}

/*
 * Return the root of this database's area.  The first call attaches to the area for the rest of the
 * session, creating it if need be, and needs a transaction.
 */
AimAreaRoot *
aim_area_root(void)
{
	MemoryContext caller;
	dsa_area *attached = NULL;

	if (likely(root != NULL))
		return root;

	aim_area_free_dropped();

	caller = MemoryContextSwitchTo(TopMemoryContext);
	LWLockAcquire(&cluster->lock, LW_EXCLUSIVE);
	if ((database = find_database(MyDatabaseId)) != NULL)
		attached = dsa_attach(database->handle);
	else if ((database = find_database(InvalidOid)) != NULL)
		attached = create_area(database);
	else
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("cannot use aim in more than %d databases", AIM_MAX_DATABASES));
	LWLockRelease(&cluster->lock);
	MemoryContextSwitchTo(caller);

	dsa_pin_mapping(attached);
	area = attached;
	root = dsa_get_address(area, database->root);
	return root;
}

/* Return true if this database has an area.  This neither creates one nor attaches to it. */
bool
aim_area_exists(void)
{
	bool exists;

	if (root != NULL)
		return true;

	attach_cluster();
	LWLockAcquire(&cluster->lock, LW_SHARED);
	exists = find_database(MyDatabaseId) != NULL;
	LWLockRelease(&cluster->lock);
	return exists;
}

/* Free the area of a database that has been dropped, unless another process has done so. */
static void
destroy_area(Oid oid)
{
	AimDatabase *entry;

	LWLockAcquire(&cluster->lock, LW_EXCLUSIVE);
	entry = find_database(oid);
	if (entry != NULL)
	{
		dsa_area *orphan = dsa_attach(entry->handle);

		entry->oid = InvalidOid;
		entry->worker_state = AIM_WORKER_NONE;
		pg_atomic_fetch_sub_u64(&cluster->used_bytes, pg_atomic_read_u64(&entry->used_bytes));
		pg_atomic_fetch_sub_u64(&cluster->cache_bytes, pg_atomic_read_u64(&entry->cache_bytes));
		dsa_unpin(orphan);
		dsa_detach(orphan);
	}
	LWLockRelease(&cluster->lock);
}

/* Free the areas of dropped databases.  Needs a transaction. */
void
aim_area_free_dropped(void)
{
	Oid oids[AIM_MAX_DATABASES];

	attach_cluster();
	LWLockAcquire(&cluster->lock, LW_SHARED);
	for (int i = 0; i < AIM_MAX_DATABASES; i++)
		oids[i] = cluster->databases[i].oid;
	LWLockRelease(&cluster->lock);

	/* Our view of pg_database must be no older than that list. */
	AcceptInvalidationMessages();

	for (int i = 0; i < AIM_MAX_DATABASES; i++)
		if (OidIsValid(oids[i]) && !SearchSysCacheExists1(DATABASEOID, ObjectIdGetDatum(oids[i])))
			destroy_area(oids[i]);
}

/* Record the state of this database's worker.  Only the registered worker may call this. */
void
aim_area_set_worker_state(AimWorkerState state)
{
	database->worker_state = state;
	pg_memory_barrier();
}

/*
 * Return true if this database's worker is running.  This neither creates an area nor attaches to
 * one.
 */
bool
aim_area_has_worker(void)
{
	const AimDatabase *entry;
	bool has_worker;

	attach_cluster();
	LWLockAcquire(&cluster->lock, LW_SHARED);
	entry = find_database(MyDatabaseId);
	has_worker = entry != NULL && entry->worker_state == AIM_WORKER_RUNNING;
	LWLockRelease(&cluster->lock);
	return has_worker;
}

/* List the OIDs of the databases whose worker has had to exit, and has no successor yet. */
List *
aim_area_list_worker_exits(void)
{
	List *oids = NIL;

	attach_cluster();
	for (int i = 0; i < AIM_MAX_DATABASES; i++)
		if (cluster->databases[i].worker_state == AIM_WORKER_EXITED)
			oids = lappend_oid(oids, cluster->databases[i].oid);
	return oids;
}

/*
 * Record this process as the permanent launcher.  That is never undone: the postmaster restarts a
 * launcher that fails, the new one looks for work before it sleeps, and meanwhile it does no harm
 * to set the latch of some other process.
 */
void
aim_area_register_launcher(void)
{
	attach_cluster();
	cluster->launcher = MyLatch;
	pg_memory_barrier();
}

/* Wake the permanent launcher.  Returns false if the server has none. */
bool
aim_area_wake_launcher(void)
{
	Latch *latch;

	attach_cluster();
	latch = cluster->launcher;
	if (latch != NULL)
		SetLatch(latch);
	return latch != NULL;
}

/* Initialize an LWLock that lies in the area. */
void
aim_area_init_lock(LWLock *lock, AimTranche tranche)
{
	LWLockInitialize(lock, cluster->tranches[tranche]);
}

/* Return aim.max_memory in bytes, or less if /dev/shm has lately been found full. */
uint64
aim_area_limit_bytes(void)
{
	uint64 limit_bytes = (uint64) aim_max_memory_kb * 1024;
	int64 full_us;

	Assert(cluster != NULL);
	full_us = (int64) pg_atomic_read_u64(&cluster->system_full_us);
	if (likely(full_us == AIM_LONG_AGO) || aim_monotonic_has_passed(full_us, AIM_SYSTEM_LIMIT_MS))
		return limit_bytes;
	return Min(limit_bytes, pg_atomic_read_u64(&cluster->system_limit_bytes));
}

/* Return how much more may be allocated before profiles must be evicted.  Caches do not count. */
uint64
aim_area_room_bytes(void)
{
	uint64 limit_bytes = aim_area_limit_bytes();
	uint64 used_bytes =
		pg_atomic_read_u64(&cluster->used_bytes) + limit_bytes / AIM_HEADROOM_DIVISOR;

	return limit_bytes - Min(used_bytes, limit_bytes);
}

/* Return true if "size_bytes" more would fit in the limit, with its headroom. */
bool
aim_area_is_within_limit(Size size_bytes)
{
	return pg_atomic_read_u64(&cluster->used_bytes) + size_bytes <= aim_area_limit_bytes();
}

/* Raise an error if something that needs "size_bytes" in memory at once cannot fit in the limit. */
void
aim_area_check_fits(uint64 size_bytes)
{
	uint64 limit_bytes = (uint64) aim_max_memory_kb * 1024;

	if (size_bytes <= limit_bytes)
		return;

	aim_area_note_shortage();
	ereport(ERROR, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
			errmsg("could not allocate memory within aim.max_memory"),
			errdetail("At least " UINT64_FORMAT " kB are needed at once, and the limit is %d kB.",
					  size_bytes / 1024, aim_max_memory_kb),
			errhint("Raise aim.max_memory, or send fewer keys in one transaction."));
}

/*
 * Return true if aim_area_check_fits() raised this error.  Its SQLSTATE cannot tell, since other
 * limits have the same one.
 */
bool
aim_area_is_limit_error(const ErrorData *error)
{
	return error->funcname != NULL && strcmp(error->funcname, "aim_area_check_fits") == 0;
}

/* Add to the number of this database's stores. */
void
aim_area_count_stores(int count)
{
	pg_atomic_fetch_add_u32(&database->nstores, count);
}

/*
 * Return the size up to which a store may grow at the cost of other stores: half of the limit,
 * divided by the number of stores in all databases.
 */
uint64
aim_area_fair_share_bytes(void)
{
	uint64 nstores = 0;

	for (int i = 0; i < AIM_MAX_DATABASES; i++)
		if (OidIsValid(cluster->databases[i].oid))
			nstores += pg_atomic_read_u32(&cluster->databases[i].nstores);
	return aim_area_limit_bytes() / 2 / Max(nstores, 1);
}

/* Let the workers of all databases know that memory is short, so that they shrink matrices. */
void
aim_area_note_shortage(void)
{
	pg_atomic_write_u64(&cluster->refused_us, aim_monotonic_us());
}

/* Return when memory was last short, by the monotonic clock.  AIM_LONG_AGO if it never was. */
int64
aim_area_last_shortage_us(void)
{
	return (int64) pg_atomic_read_u64(&cluster->refused_us);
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

	dsa_set_size_limit(area, pg_atomic_read_u64(&database->used_bytes) +
								 pg_atomic_read_u64(&database->cache_bytes) + growth_bytes);
	PG_TRY();
	{
		aim_fault_at_allocation("allocate in area");
		pointer = dsa_allocate_extended(area, size_bytes, flags | DSA_ALLOC_HUGE);
	}
	PG_CATCH();
	{
		aim_area_note_shortage();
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
	pg_atomic_fetch_add_u64(&cluster->used_bytes, size_bytes);
	pg_atomic_fetch_add_u64(&database->used_bytes, size_bytes);
	return pointer;
}

/*
 * Allocate uninitialized memory in the area, or return InvalidDsaPointer if /dev/shm is full.  The
 * limit is then lowered for a while, so that aim_area_room_bytes() is 0.  aim.max_memory is for the
 * caller to check.
 */
dsa_pointer
aim_area_try_allocate(Size size_bytes)
{
	dsa_pointer pointer = allocate(size_bytes, find_system_room(), DSA_ALLOC_NO_OOM);
	uint64 used_bytes = pg_atomic_read_u64(&cluster->used_bytes);

	if (DsaPointerIsValid(pointer))
		return count_allocated(pointer, size_bytes);

	pg_atomic_write_u64(&cluster->system_limit_bytes,
						used_bytes + used_bytes / (AIM_HEADROOM_DIVISOR - 1));
	pg_atomic_exchange_u64(&cluster->system_full_us, aim_monotonic_us());
	return InvalidDsaPointer;
}

/*
 * Allocate uninitialized memory in the area, or raise an error.  If need be, this takes as little
 * as it can of the part of /dev/shm that is left to the server.
 */
dsa_pointer
aim_area_allocate(Size size_bytes)
{
	dsa_pointer pointer = aim_area_try_allocate(size_bytes);

	if (DsaPointerIsValid(pointer))
		return pointer;
	for (uint64 growth = size_bytes; !DsaPointerIsValid(pointer); growth += growth / 2)
		pointer = allocate(size_bytes, growth, growth < AIM_ANY_GROWTH ? DSA_ALLOC_NO_OOM : 0);
	return count_allocated(pointer, size_bytes);
}

/*
 * Free the result of aim_area_allocate(), given the size that was asked for.  This can raise an
 * error, since it may have to map a segment.
 */
void
aim_area_free(dsa_pointer pointer, Size size_bytes)
{
	dsa_free(area, pointer);
	pg_atomic_fetch_sub_u64(&cluster->used_bytes, size_bytes);
	pg_atomic_fetch_sub_u64(&database->used_bytes, size_bytes);
}

/* Return true if "size_bytes" more would fit in aim.max_memory, with the caches counted. */
static bool
has_room(Size size_bytes)
{
	return pg_atomic_read_u64(&cluster->used_bytes) + pg_atomic_read_u64(&cluster->cache_bytes) +
			   size_bytes <=
		   aim_area_limit_bytes();
}

/*
 * Allocate uninitialized memory for a cache, or return InvalidDsaPointer if there is no room.
 * Cache memory never keeps anything else from being allocated, so its owner must give it up when
 * aim_area_needs_eviction() says so.
 */
dsa_pointer
aim_area_allocate_cache(Size size_bytes)
{
	dsa_pointer pointer = has_room(size_bytes)
							  ? allocate(size_bytes, find_system_room(), DSA_ALLOC_NO_OOM)
							  : InvalidDsaPointer;

	if (DsaPointerIsValid(pointer))
	{
		pg_atomic_fetch_add_u64(&cluster->cache_bytes, size_bytes);
		pg_atomic_fetch_add_u64(&database->cache_bytes, size_bytes);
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
aim_area_try_caching(bool (*work)(void *arg), void *arg)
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

/* Free the result of aim_area_allocate_cache(), given the size that was asked for. */
void
aim_area_free_cache(dsa_pointer pointer, Size size_bytes)
{
	dsa_free(area, pointer);
	pg_atomic_fetch_sub_u64(&cluster->cache_bytes, size_bytes);
	pg_atomic_fetch_sub_u64(&database->cache_bytes, size_bytes);
}

/* Return true if this database has caches, and all memory with caches exceeds aim.max_memory. */
bool
aim_area_needs_eviction(void)
{
	return root != NULL && pg_atomic_read_u64(&database->cache_bytes) > 0 && !has_room(0);
}

/*
 * Return the local address of a pointer into the area, or NULL for InvalidDsaPointer.  This can
 * raise an error, since it may have to map a segment.
 */
void *
aim_area_address(dsa_pointer pointer)
{
	return dsa_get_address(area, pointer);
}
