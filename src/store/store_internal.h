/*
 * store_internal.h
 *		The layout of a store in shared memory.
 *
 * LWLocks are taken in this order: the area's, that of eviction, a partition of the directory or a
 * stripe's or that of the secondary indexes or of the deadlines, the store's own lock, that of its
 * commits, a group's, the pool's.  None is taken under the backlog's.
 */
#ifndef AIM_STORE_STORE_INTERNAL_H
#define AIM_STORE_STORE_INTERNAL_H

#include "access/transam.h"
#include "storage/itemptr.h"

#include "store/store.h"

#define AIM_STORE_SEGMENTS 200
#define AIM_PARTITION_BITS 8

/* What the store knows of one key. */
typedef struct AimSlot
{
	/* Changed by the holder of the claim, under the group's lock. */
	AimRef version; /* the committed one, AIM_NO_REF if there is none, or AIM_UNCACHED */
	uint64 batch;	/* the last that changed the profile */
	uint64 stamp;	/* no lower than that of the commit that did; see commits.c */

	/* Taken under the partition's lock.  The top transaction's id, then the subtransaction's. */
	pg_atomic_uint64 claim;
	uint32 write; /* the position in the holder's write set; in a free slot, the next free slot */

	/* Fixed while the slot is in the directory. */
	uint32 hash;
	uint64 key;		   /* the word, or a reference to the image */
	uint32 generation; /* the store's, when the slot was taken */
	uint16 collision;  /* tells it from other slots with the same hash; 0 in a free slot */

	ItemPointerData stored; /* where its row in the state table may be; under the group's lock */
	uint8 usage;			/* for the clock sweep in reclaim.c; needs no lock */
} AimSlot;

#define AIM_MAX_USAGE 3

/* Some slots, and bitmaps with a bit for each.  The lock protects the bitmaps too. */
typedef struct AimSlotGroup
{
	LWLock lock;
	uint64 dirty;	  /* slots that differ from the state table */
	uint64 vacant;	  /* slots that may have no profile, and so may be worth freeing */
	uint64 unindexed; /* slots that have changed since the secondary indexes took them */
	TimestampTz deadlines[AIM_NDEADLINES]; /* no slot has an earlier one */
	AimSlot slots[AIM_GROUP_SLOTS];
} AimSlotGroup;

/* Some groups' part of the column cache (see stripe.c), and their deadlines. */
typedef struct AimStripe
{
	LWLock lock;				/* protects "columns", and the clearing of stale bits */
	dsa_pointer columns;		/* may be invalid */
	pg_atomic_uint32 unindexed; /* the groups that have such slots; under their locks */
	pg_atomic_uint64 stale[AIM_STRIPE_GROUPS];	/* slots that the columns must read again */
	pg_atomic_uint64 deadlines[AIM_NDEADLINES]; /* no group has an earlier one */
} AimStripe;

/* A part of the directory, which its lock protects; see directory.c. */
typedef struct AimPartition
{
	LWLock lock;
	AimRef buckets;
	uint32 nbuckets;
	uint32 nused;
} AimPartition;

/* Higher than any stamp. */
#define AIM_NO_STAMP PG_UINT64_MAX

/* A store's recent commits; see commits.c.  All is changed under the lock, but for the last two. */
typedef struct AimCommitList
{
	LWLock lock;

	/*
	 * A snapshot that sees this transaction sees all that the store started with.  It is the last
	 * that truncated, unloaded or restored the matrix.
	 */
	FullTransactionId base_xid;

	AimRef newest;
	AimRef oldest;		 /* these three go only as far as the forward links do */
	AimRef oldest_whole; /* the first that has not been trimmed */
	AimRef last_linked;

	pg_atomic_uint64 last_stamp;
	pg_atomic_uint64 trimmed_stamp; /* the replaced versions up to this stamp are gone */
	pg_atomic_uint64 retained_bytes;

	pg_atomic_uint64 limit_bytes; /* on "retained_bytes", as of the last trim */
	pg_atomic_uint64 next_trim_us;
} AimCommitList;

/* What one process announces of its use of a store.  Only it writes here. */
typedef struct AimStoreUser
{
	/* The lowest visible stamp of its read views that have not expired, and of those that scan. */
	pg_atomic_uint64 needs_after;
	pg_atomic_uint64 scans_after;
	pg_atomic_uint32 scan_generation; /* the store's, when the last of those scans began */

	pg_atomic_uint32 serializable_xid; /* its transaction, if that is serializable and writes */
} AimStoreUser;

/* The version of a backlog that has only what the log had when the store was made. */
#define AIM_FIRST_BACKLOG 1

/* The changes that neither memory nor the state table has; see backlog.c. */
typedef struct AimBacklog
{
	pg_atomic_uint64 version; /* rises whenever it grows */
	pg_atomic_uint64 cleared; /* the last version that a flush has stored */
	LWLock lock;			  /* protects the next two */
	dsa_pointer index;		  /* may be invalid */
	Size index_bytes;
} AimBacklog;

typedef struct AimSharedStore
{
	dsa_pointer next_retired; /* under the area's lock */
	uint64 serial;			  /* tells it from the matrix's earlier stores */

	LWLock lock;						 /* protects changes to the next five */
	pg_atomic_uint32 nslots;			 /* all slots below this number are initialized */
	uint32 free_slot;					 /* the first of the list of free slots */
	AimRef segments[AIM_STORE_SEGMENTS]; /* arrays of groups */
	AimRef stripes[AIM_STORE_SEGMENTS];	 /* arrays of stripes */
	AimRef spending;					 /* a trie; see spending.c */

	pg_atomic_uint32 generation; /* rises before any slot is freed */
	AimSpecialSpace special;	 /* see aim_store_special() */

	pg_atomic_uint64 newest; /* the latest event time, which is the event clock */

	/* Gauges, as signed numbers.  They are moved after the fact, and can be off for a moment. */
	pg_atomic_uint64 nprofiles;
	pg_atomic_uint64 ncached;
	pg_atomic_uint64 ndirty;
	pg_atomic_uint64 nvacant;
	pg_atomic_uint64 log_bytes;
	pg_atomic_uint64 cache_bytes;

	pg_atomic_uint64 last_scan_us; /* when the column cache was last used, by the monotonic clock */

	LWLock secondary_lock;	 /* protects the next two, and the clearing of "unindexed" bits */
	dsa_pointer secondaries; /* see secondary.c; may be invalid */
	Size secondary_bytes;

	/* Every profile has a slot if these two are equal; see aim_store_is_complete(). */
	pg_atomic_uint64 nevictions;
	pg_atomic_uint64 complete_at;

	/* What writers have freed in vain, in pieces of other sizes, since the pool was coalesced. */
	pg_atomic_uint64 mismatched_bytes;

	LWLock eviction_lock; /* protects the next two, and is held whenever "nevictions" rises */
	uint32 hand;		  /* the slot that the clock sweep visited last */
	int64 evicted_us;	  /* when it last evicted, by the monotonic clock */

	/* For writers that wait for a flush; see shortage.c. */
	pg_atomic_uint32 wants_flush;
	pg_atomic_uint64 nflushes;	 /* rises with each transaction of a flush, from 1 */
	pg_atomic_uint64 stalled_at; /* its value when a writer last gave up */

	/* See deadlines.c.  The lock protects the next two, and the raising of any bound. */
	LWLock deadlines_lock;
	uint64 nstored_scans;
	TimestampTz stored_due_at; /* a bound for what was not in memory when the last of those began */
	pg_atomic_uint64 evicted_due_at; /* and for what has been evicted since */

	AimBacklog backlog;
	AimCommitList commits;
	AimPartition partitions[1 << AIM_PARTITION_BITS];
	AimSharedPool pool;
	AimStoreUser users[FLEXIBLE_ARRAY_MEMBER]; /* by process number */
} AimSharedStore;

extern Size aim_store_shared_bytes(void);
extern dsa_pointer aim_store_create(uint64 serial);
extern void aim_store_destroy(AimStore *store);
extern void aim_store_attach(AimStore *store, dsa_pointer pointer);

/* Read a gauge.  One that is negative for a moment reads as 0. */
static inline int64
aim_gauge_read(pg_atomic_uint64 *gauge)
{
	int64 value = (int64) pg_atomic_read_u64(gauge);

	return Max(value, 0);
}

/*
 * Return the group that a slot is in.  Each segment holds one tier of groups (see
 * aim_tier_shift()), so that a small store is small and a big one has few segments.
 */
static inline AimSlotGroup *
aim_store_group(AimStore *store, uint32 slot_number)
{
	uint32 group = slot_number / AIM_GROUP_SLOTS;
	AimSlotGroup *segment =
		aim_pool_address(&store->pool, store->shared->segments[aim_tier_of(group)]);

	return segment + (group & ((1U << aim_tier_shift(group)) - 1));
}

/* Return the stripe with this number.  Its segments are laid out like those of the groups. */
static inline AimStripe *
aim_store_stripe(AimStore *store, uint32 number)
{
	AimStripe *segment =
		aim_pool_address(&store->pool, store->shared->stripes[aim_tier_of(number)]);

	return segment + (number & ((1U << aim_tier_shift(number)) - 1));
}

/* Return the slot with this number, which must be less than aim_store_nslots(). */
static inline AimSlot *
aim_store_slot(AimStore *store, uint32 number)
{
	return &aim_store_group(store, number)->slots[number % AIM_GROUP_SLOTS];
}

#endif
