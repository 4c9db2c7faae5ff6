/*
 * handle.h
 *		What a matrix keeps in shared memory.
 *
 * Besides its store, a matrix has room for the shared state of the higher layers: variables for
 * numbers, and roots for structures.  This folder only initializes them.  They outlast TRUNCATE and
 * reloading, but not a restart.  To add one, add a name to its enum.
 */
#ifndef AIM_STORE_HANDLE_H
#define AIM_STORE_HANDLE_H

#include "matrix/matrix.h"
#include "store/queue_cursor.h"
#include "store/store.h"

/* A matrix's shared variables.  Each is an atomic number that starts at 0. */
typedef enum AimVariable
{
	AIM_VARIABLE_CAMPAIGN_CHANGES,	  /* see campaign/table/changes.c */
	AIM_VARIABLE_CAMPAIGN_EPOCH,	  /* see campaign/table/changes.c */
	AIM_VARIABLE_WANTS_EXPIRY,		  /* 1 if profiles may hold what has been dropped, or be idle */
	AIM_VARIABLE_WANTS_PRUNING,		  /* 1 if they may hold what has been dropped */
	AIM_VARIABLE_NEXT_DUE_SCAN_US,	  /* see timer/due_scan.c */
	AIM_VARIABLE_PARTS_TO_VACUUM,	  /* a bit for each AimPart that wants a vacuum */
	AIM_VARIABLE_LAST_FLUSH_AT,		  /* when the last flush ended, if there was one */
	AIM_VARIABLE_LAST_CHECK_US,		  /* how long the last timer check took, if there was one */
	AIM_VARIABLE_SHORTEST_ID_TTL_US,  /* see aim_redefine_note_id_ttl() */
	AIM_VARIABLE_EXPIRED_THROUGH,	  /* see pipeline/expire.c */
	AIM_VARIABLE_IDS_LEFT_AT,		  /* when an ended profile first left event ids behind */
	AIM_VARIABLE_LAST_DEQUEUED_AT,	  /* the latest time at which an applied event was queued */
	AIM_VARIABLE_DEQUEUED_BYTES,	  /* deleted from the queue since it was last vacuumed */
	AIM_VARIABLE_FORWARDING_FAILURES, /* how many exchanges with its nodes have failed */
	AIM_VARIABLE_CONFIRMED,			  /* on a node; see aim_confirmation_note() */
	AIM_VARIABLE_WATERMARK,			  /* on a node: all events from before this time have come */
	AIM_VARIABLE_CACHE_MISSES,		  /* profiles that writers have looked for in the tables */
	AIM_NVARIABLES
} AimVariable;

/* A matrix's roots.  Each leads to a structure in the handle's pool, which has its own owner. */
typedef enum AimRoot
{
	AIM_ROOT_INDEX_VERSION, /* see campaign/index/version.c */
	AIM_ROOT_COUNTERS,		/* see campaign/counters/pending_counts.c */
	AIM_NROOTS
} AimRoot;

typedef struct AimSharedRoot
{
	LWLock lock; /* protects "ref", and whatever else the owner says */
	AimRef ref;	 /* AIM_NO_REF at first */
} AimSharedRoot;

/* One process's handle on a matrix.  It is good for the transaction, as is the matrix's lock. */
typedef struct AimMatrixHandle
{
	struct AimSharedMatrix *shared;
	Oid relid;
	Oid tie;
	AimStore *store;			   /* the last that this process has used; see aim_handle_store() */
	pg_atomic_uint64 *variables;   /* in shared memory, by AimVariable */
	AimSharedRoot *roots;		   /* in shared memory, by AimRoot */
	AimQueueCursor *cursors;	   /* in shared memory, by subqueue */
	void *root_caches[AIM_NROOTS]; /* see aim_handle_root_cache() */
	AimPool pool;				   /* for the roots' structures; freed with the matrix */
} AimMatrixHandle;

/* Heavyweight locks on something that a matrix has. */
typedef enum AimMatrixLock
{
	AIM_LOCK_LOAD = 1,
	AIM_LOCK_FLUSH,
	AIM_LOCK_CAMPAIGNS,
	AIM_LOCK_NODES,
	AIM_LOCK_REBALANCE,
	AIM_LOCK_WARM_UP,
	AIM_LOCK_QUEUE, /* to take events from it */
	AIM_LOCK_EXCHANGE,
	AIM_LOCK_COORDINATOR, /* to record a share's coordinator */
} AimMatrixLock;

extern AimMatrixHandle *aim_handle_open(const AimMatrix *matrix);
extern AimStore *aim_handle_store(AimMatrixHandle *handle, const AimMatrix *matrix);
extern void *aim_handle_root_cache(AimMatrixHandle *handle, AimRoot root, Size size_bytes);

extern uint64 aim_handle_draw_serial(AimMatrixHandle *handle);
extern uint64 aim_handle_draw_batch(AimMatrixHandle *handle);
extern uint64 aim_handle_last_batch(const AimMatrixHandle *handle);
extern void aim_handle_raise_last_batch(AimMatrixHandle *handle, uint64 batch);

extern bool aim_handle_lock(Oid relid, AimMatrixLock which, bool for_session, bool wait);
extern void aim_handle_unlock(Oid relid, AimMatrixLock which, bool for_session);

extern void aim_handle_note_drop(Oid relid);
extern void aim_handle_collect_garbage(void);
extern void aim_handle_at_end(bool committed);

/* Read one of a matrix's variables.  This is not a memory barrier. */
static inline uint64
aim_handle_get(const AimMatrixHandle *handle, AimVariable variable)
{
	return pg_atomic_read_u64(&handle->variables[variable]);
}

/* Write one of a matrix's variables.  This is not a memory barrier. */
static inline void
aim_handle_set(AimMatrixHandle *handle, AimVariable variable, uint64 value)
{
	pg_atomic_write_u64(&handle->variables[variable], value);
}

/* Add to one of a matrix's variables, atomically. */
static inline void
aim_handle_add(AimMatrixHandle *handle, AimVariable variable, int64 amount)
{
	pg_atomic_fetch_add_u64(&handle->variables[variable], amount);
}

#endif
