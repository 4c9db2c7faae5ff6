/*
 * area.c
 *		This database's shared memory area, and the limit on all areas.
 *
 * Each database that uses aim has one dynamic shared area, since a server has too few segments
 * for one per matrix.  A table of them is made at first use, so nothing needs to be preloaded.  It
 * must stay small: older servers take it from the slack in their main shared memory segment.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/inval.h"
#include "utils/memutils.h"
#include "utils/syscache.h"

#include "compat.h"
#include "settings.h"
#include "shmem/area.h"

#define AIM_MAX_DATABASES 256

typedef struct AimDatabase
{
	Oid oid; /* invalid in an unused entry */
	dsa_handle handle;
	dsa_pointer root;
	pg_atomic_uint64 used_bytes;
	pg_atomic_uint64 cache_bytes;
} AimDatabase;

typedef struct AimCluster
{
	LWLock lock; /* guards all of databases but their sizes */
	int tranche;
	pg_atomic_uint64 used_bytes;
	pg_atomic_uint64 cache_bytes; /* besides those */
	AimDatabase databases[AIM_MAX_DATABASES];
} AimCluster;

static AimCluster *cluster;
static AimDatabase *database;
static dsa_area *area;
static AimAreaRoot *root;

static void
init_cluster(void *memory)
{
	AimCluster *created = memset(memory, 0, sizeof(AimCluster));

	created->tranche = LWLockNewTrancheId();
	LWLockInitialize(&created->lock, created->tranche);
	pg_atomic_init_u64(&created->used_bytes, 0);
	pg_atomic_init_u64(&created->cache_bytes, 0);
}

static void
attach_cluster(void)
{
	bool found;

	if (cluster != NULL)
		return;

	cluster = GetNamedDSMSegment("aim", sizeof(AimCluster), init_cluster, &found);
	LWLockRegisterTranche(cluster->tranche, "aim");
}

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
	dsa_area *created = dsa_create(cluster->tranche);
	AimAreaRoot *new_root;

	entry->root = dsa_allocate0(created, sizeof(AimAreaRoot));
	new_root = dsa_get_address(created, entry->root);
	aim_area_init_lock(&new_root->lock);
	pg_atomic_init_u32(&new_root->garbage, 0);
	pg_atomic_init_u64(&new_root->frees, 0);
	SpinLockInit(&new_root->worker.mutex);

	dsa_pin(created);
	pg_atomic_init_u64(&entry->used_bytes, 0);
	pg_atomic_init_u64(&entry->cache_bytes, 0);
	entry->handle = dsa_get_handle(created);
	entry->oid = MyDatabaseId;
	return created;
}

/* Attach to this database's area for the rest of the session, creating it if need be. */
AimAreaRoot *
aim_area_root(void)
{
	MemoryContext caller;
	dsa_area *attached = NULL;

	if (likely(root != NULL))
		return root;

	aim_area_sweep_databases();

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
		pg_atomic_fetch_sub_u64(&cluster->used_bytes, pg_atomic_read_u64(&entry->used_bytes));
		pg_atomic_fetch_sub_u64(&cluster->cache_bytes, pg_atomic_read_u64(&entry->cache_bytes));
		dsa_unpin(orphan);
		dsa_detach(orphan);
	}
	LWLockRelease(&cluster->lock);
}

/* Free the areas of dropped databases.  Needs a transaction. */
void
aim_area_sweep_databases(void)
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

void
aim_area_init_lock(LWLock *lock)
{
	LWLockInitialize(lock, cluster->tranche);
}

/*
 * Allocate uninitialized memory.  Unless "limited", aim.max_memory may be passed: what is already
 * stored must stay readable whatever the setting says.
 */
dsa_pointer
aim_area_allocate(Size size_bytes, bool limited)
{
	uint64 used_bytes = pg_atomic_read_u64(&cluster->used_bytes);
	dsa_pointer pointer;

	if (limited && used_bytes + size_bytes > (uint64) aim_max_memory_kb * 1024)
		ereport(ERROR, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
				errmsg("could not allocate memory within aim.max_memory"),
				errdetail("Matrices take " UINT64_FORMAT
						  " kB of %d kB, and %zu kB more are needed.",
						  used_bytes / 1024, aim_max_memory_kb, size_bytes / 1024),
				errhint("Raise aim.max_memory, or delete profiles."));

	pointer = dsa_allocate_extended(area, size_bytes, DSA_ALLOC_HUGE);
	pg_atomic_fetch_add_u64(&cluster->used_bytes, size_bytes);
	pg_atomic_fetch_add_u64(&database->used_bytes, size_bytes);
	return pointer;
}

/* May raise an error, as may aim_area_address(): both can have to map a segment. */
void
aim_area_free(dsa_pointer pointer, Size size_bytes)
{
	dsa_free(area, pointer);
	pg_atomic_fetch_sub_u64(&cluster->used_bytes, size_bytes);
	pg_atomic_fetch_sub_u64(&database->used_bytes, size_bytes);
}

static bool
has_room(Size size_bytes)
{
	return pg_atomic_read_u64(&cluster->used_bytes) + pg_atomic_read_u64(&cluster->cache_bytes) +
			   size_bytes <=
		   (uint64) aim_max_memory_kb * 1024;
}

/*
 * Memory for what can be done without.  Invalid if there is no room.  It never keeps anything else
 * from being allocated, so whoever has it must watch aim_area_is_crowded().
 */
dsa_pointer
aim_area_allocate_cache(Size size_bytes)
{
	dsa_pointer pointer = has_room(size_bytes)
							  ? dsa_allocate_extended(area, size_bytes, DSA_ALLOC_NO_OOM)
							  : InvalidDsaPointer;

	if (DsaPointerIsValid(pointer))
	{
		pg_atomic_fetch_add_u64(&cluster->cache_bytes, size_bytes);
		pg_atomic_fetch_add_u64(&database->cache_bytes, size_bytes);
	}
	return pointer;
}

void
aim_area_free_cache(dsa_pointer pointer, Size size_bytes)
{
	dsa_free(area, pointer);
	pg_atomic_fetch_sub_u64(&cluster->cache_bytes, size_bytes);
	pg_atomic_fetch_sub_u64(&database->cache_bytes, size_bytes);
}

/* Should this database's caches make way? */
bool
aim_area_is_crowded(void)
{
	return root != NULL && pg_atomic_read_u64(&database->cache_bytes) > 0 && !has_room(0);
}

void *
aim_area_address(dsa_pointer pointer)
{
	return dsa_get_address(area, pointer);
}
