/*
 * area.h
 *		This database's shared memory area, and the table of all areas.
 */
#ifndef AIM_SHMEM_AREA_H
#define AIM_SHMEM_AREA_H

#include "nodes/pg_list.h"
#include "storage/condition_variable.h"
#include "storage/latch.h"
#include "storage/lwlock.h"
#include "storage/spin.h"
#include "utils/dsa.h"

/* Where a database's worker can be found; see launch.c. */
typedef struct AimWorkerEntry
{
	slock_t mutex;		/* protects "latch" */
	Latch *latch;		/* NULL while no worker runs */
	int64 requested_us; /* when one was last asked for, by the monotonic clock */
} AimWorkerEntry;

/* How commits reach a database's queue workers, and how those are getting on; see launch.c. */
typedef struct AimQueueWorkers
{
	ConditionVariable idle;
	pg_atomic_uint32 ncommits; /* of transactions that have queued events */
	pg_atomic_uint32 count;	   /* of those that are running */

	/* When any of them, and the first of them, last got through all queues.  See monotonic.h. */
	pg_atomic_uint64 any_passed_us;
	pg_atomic_uint64 first_passed_us;
} AimQueueWorkers;

/* The part of an area that everything else in it is reached from. */
typedef struct AimAreaRoot
{
	LWLock lock;					   /* protects the two lists */
	dsa_pointer handles;			   /* the list of matrices; see store/handle.c */
	dsa_pointer retired;			   /* the list of stores that wait to be freed */
	pg_atomic_uint32 garbage;		   /* 1 if there may be a store or a matrix to free */
	pg_atomic_uint64 frees;			   /* how many of those have been freed */
	pg_atomic_uint64 campaign_changes; /* see campaign/table/changes.c */
	AimWorkerEntry worker;
	AimQueueWorkers queue_workers;
} AimAreaRoot;

/* What an LWLock protects.  Each kind has a wait event of its own. */
typedef enum AimTranche
{
	AIM_TRANCHE_AREA,
	AIM_TRANCHE_POOL,
	AIM_TRANCHE_STORE,
	AIM_TRANCHE_DIRECTORY,
	AIM_TRANCHE_PROFILES,
	AIM_TRANCHE_CACHE,
	AIM_TRANCHE_CAMPAIGNS,
	AIM_TRANCHE_SECONDARY,
	AIM_TRANCHE_COMMITS,
	AIM_TRANCHE_EVICTION,
	AIM_TRANCHE_BACKLOG,
	AIM_TRANCHE_DEADLINES,
} AimTranche;

#define AIM_NTRANCHES (AIM_TRANCHE_DEADLINES + 1)

/* Whether a database has a worker, as processes that are not attached to its area can see it. */
typedef enum AimWorkerState
{
	AIM_WORKER_NONE, /* none has started yet, or the last one had nothing left to do */
	AIM_WORKER_RUNNING,
	AIM_WORKER_EXITED, /* it has had to exit, and the launcher is to start another */
} AimWorkerState;

extern AimAreaRoot *aim_area_root(void);
extern bool aim_area_exists(void);
extern bool aim_area_is_outdated(void);
extern void aim_area_check_release(void);
extern void aim_area_free_dropped(void);
extern void aim_area_set_worker_state(AimWorkerState state);
extern bool aim_area_has_worker(void);
extern List *aim_area_list_worker_exits(void);
extern void aim_area_register_launcher(void);
extern bool aim_area_wake_launcher(void);

extern void aim_area_init_lock(LWLock *lock, AimTranche tranche);
extern void *aim_area_address(dsa_pointer pointer);

#endif
