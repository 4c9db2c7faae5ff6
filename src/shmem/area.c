/*
 * area.c
 *		This database's shared memory area, and the table of all areas.
 *
 * Each database that uses aim has one dynamic shared area, since a server has too few segments
 * for one per matrix.  The table of all areas is made at first use, so nothing needs to be
 * preloaded.  That table must stay small: older servers take it from the slack in their main shared
 * memory segment.  memory.c allocates in the area.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/inval.h"
#include "utils/memutils.h"
#include "utils/syscache.h"

#include "compat.h"
#include "shmem/area_internal.h"
#include "shmem/fault.h"
#include "shmem/monotonic.h"

#define AIM_RELEASE "1.1.0"

static const char *const tranche_names[AIM_NTRANCHES] = {
	[AIM_TRANCHE_AREA] = "AimArea",			  [AIM_TRANCHE_POOL] = "AimPool",
	[AIM_TRANCHE_STORE] = "AimStore",		  [AIM_TRANCHE_DIRECTORY] = "AimDirectory",
	[AIM_TRANCHE_PROFILES] = "AimProfiles",	  [AIM_TRANCHE_CACHE] = "AimColumnCache",
	[AIM_TRANCHE_CAMPAIGNS] = "AimCampaigns", [AIM_TRANCHE_SECONDARY] = "AimIndexes",
	[AIM_TRANCHE_COMMITS] = "AimCommits",	  [AIM_TRANCHE_EVICTION] = "AimEviction",
	[AIM_TRANCHE_BACKLOG] = "AimBacklog",	  [AIM_TRANCHE_DEADLINES] = "AimDeadlines",
};

/*
 * The size of the segment that holds AimCluster.  It must be the same in every release, or after an
 * upgrade the server would refuse the segment before attach_cluster() could say why.
 */
#define AIM_CLUSTER_BYTES (12 * 1024)

StaticAssertDecl(sizeof(AimCluster) <= AIM_CLUSTER_BYTES, "AimCluster outgrows its segment");

AimCluster *aim_area_cluster;
AimDatabase *aim_area_database;
dsa_area *aim_area_dsa;
static AimAreaRoot *root;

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
	return aim_area_cluster == NULL && strcmp(find_cluster()->release, AIM_RELEASE) != 0;
}

/* Raise an error if the server's shared memory is outdated. */
void
aim_area_check_release(void)
{
	if (aim_area_is_outdated())
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("aim %s is installed, but the server's memory is still that of aim %s",
					   AIM_RELEASE, find_cluster()->release),
				errhint("Restart the server."));
}

/* Attach to the table of areas, creating it if need be.  Raises an error if it is outdated. */
static void
attach_cluster(void)
{
	if (aim_area_cluster != NULL)
		return;

	aim_area_check_release();
	aim_area_cluster = find_cluster();
	for (int i = 0; i < lengthof(tranche_names); i++)
		LWLockRegisterTranche(aim_area_cluster->tranches[i], tranche_names[i]);
}

/* Return a database's entry, or NULL.  InvalidOid finds an unused entry. */
static AimDatabase *
find_database(Oid oid)
{
	Assert(LWLockHeldByMe(&aim_area_cluster->lock));

	for (int i = 0; i < AIM_MAX_DATABASES; i++)
		if (aim_area_cluster->databases[i].oid == oid)
			return &aim_area_cluster->databases[i];
	return NULL;
}

/* Create this database's area.  The entry is taken last, so an error leaves nothing behind. */
static dsa_area *
create_area(AimDatabase *entry)
{
	dsa_area *created = dsa_create(aim_area_cluster->tranches[AIM_TRANCHE_AREA]);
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
	LWLockAcquire(&aim_area_cluster->lock, LW_EXCLUSIVE);
	if ((aim_area_database = find_database(MyDatabaseId)) != NULL)
		attached = dsa_attach(aim_area_database->handle);
	else if ((aim_area_database = find_database(InvalidOid)) != NULL)
		attached = create_area(aim_area_database);
	else
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("cannot use aim in more than %d databases", AIM_MAX_DATABASES));
	LWLockRelease(&aim_area_cluster->lock);
	MemoryContextSwitchTo(caller);

	dsa_pin_mapping(attached);
	aim_area_dsa = attached;
	root = dsa_get_address(aim_area_dsa, aim_area_database->root);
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
	LWLockAcquire(&aim_area_cluster->lock, LW_SHARED);
	exists = find_database(MyDatabaseId) != NULL;
	LWLockRelease(&aim_area_cluster->lock);
	return exists;
}

/* Free the area of a database that has been dropped, unless another process has done so. */
static void
destroy_area(Oid oid)
{
	AimDatabase *entry;

	LWLockAcquire(&aim_area_cluster->lock, LW_EXCLUSIVE);
	entry = find_database(oid);
	if (entry != NULL)
	{
		dsa_area *orphan = dsa_attach(entry->handle);

		entry->oid = InvalidOid;
		entry->worker_state = AIM_WORKER_NONE;
		pg_atomic_fetch_sub_u64(&aim_area_cluster->used_bytes,
								pg_atomic_read_u64(&entry->used_bytes));
		pg_atomic_fetch_sub_u64(&aim_area_cluster->cache_bytes,
								pg_atomic_read_u64(&entry->cache_bytes));
		dsa_unpin(orphan);
		dsa_detach(orphan);
	}
	LWLockRelease(&aim_area_cluster->lock);
}

/* Free the areas of dropped databases.  Needs a transaction. */
void
aim_area_free_dropped(void)
{
	Oid oids[AIM_MAX_DATABASES];

	attach_cluster();
	LWLockAcquire(&aim_area_cluster->lock, LW_SHARED);
	for (int i = 0; i < AIM_MAX_DATABASES; i++)
		oids[i] = aim_area_cluster->databases[i].oid;
	LWLockRelease(&aim_area_cluster->lock);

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
	aim_area_database->worker_state = state;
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
	LWLockAcquire(&aim_area_cluster->lock, LW_SHARED);
	entry = find_database(MyDatabaseId);
	has_worker = entry != NULL && entry->worker_state == AIM_WORKER_RUNNING;
	LWLockRelease(&aim_area_cluster->lock);
	return has_worker;
}

/* List the OIDs of the databases whose worker has had to exit, and has no successor yet. */
List *
aim_area_list_worker_exits(void)
{
	List *oids = NIL;

	attach_cluster();
	for (int i = 0; i < AIM_MAX_DATABASES; i++)
		if (aim_area_cluster->databases[i].worker_state == AIM_WORKER_EXITED)
			oids = lappend_oid(oids, aim_area_cluster->databases[i].oid);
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
	aim_area_cluster->launcher = MyLatch;
	pg_memory_barrier();
}

/* Wake the permanent launcher.  Returns false if the server has none. */
bool
aim_area_wake_launcher(void)
{
	Latch *latch;

	attach_cluster();
	latch = aim_area_cluster->launcher;
	if (latch != NULL)
		SetLatch(latch);
	return latch != NULL;
}

/* Initialize an LWLock that lies in the area. */
void
aim_area_init_lock(LWLock *lock, AimTranche tranche)
{
	LWLockInitialize(lock, aim_area_cluster->tranches[tranche]);
}

/*
 * Return the local address of a pointer into the area, or NULL for InvalidDsaPointer.  This can
 * raise an error, since it may have to map a segment.
 */
void *
aim_area_address(dsa_pointer pointer)
{
	return dsa_get_address(aim_area_dsa, pointer);
}
