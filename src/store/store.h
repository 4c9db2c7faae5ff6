/*
 * store.h
 *		The profiles of one matrix in shared memory.
 *
 * The shared structs are private to this folder.  Other folders name a slot by its number, and use
 * the functions here and in slot.h, row.h, directory.h, claim.h and writes.h.
 */
#ifndef AIM_STORE_STORE_H
#define AIM_STORE_STORE_H

#include "storage/itemptr.h"

#include "aggregate/version.h"
#include "matrix/key.h"

#define AIM_NO_SLOT PG_UINT32_MAX

/* In place of a version: memory does not know the key's profile, or whether it has one. */
#define AIM_UNCACHED ((AimRef) 1)

/* Slots come in groups that share a lock, and groups in stripes that are cached together. */
#define AIM_GROUP_SLOTS 64
#define AIM_STRIPE_GROUPS 32
#define AIM_STRIPE_SLOTS (AIM_STRIPE_GROUPS * AIM_GROUP_SLOTS)

/* The times by which profiles can be found; see deadlines.c. */
typedef enum AimDeadline
{
	AIM_DEADLINE_ATTEMPT,	 /* the earliest end of an attempt that is due then */
	AIM_DEADLINE_LAST_EVENT, /* that of the last event, from which idle_ttl counts */
	AIM_NDEADLINES
} AimDeadline;

/* One process's handle on a store. */
typedef struct AimStore
{
	dsa_pointer pointer;
	uint64 serial;				   /* tells it from the matrix's earlier stores */
	struct AimSharedStore *shared; /* NULL for a backtest, which has only the pool and the key */
	const AimKeyDesc *key;		   /* set anew whenever the store is opened */
	struct AimWriteSet *writes;	   /* this transaction's, if any */
	bool counts_usage;			   /* has this transaction claimed profiles for events? */
	AimPool pool;
} AimStore;

/* A whole version that belongs to no slot, usually in the local pool. */
typedef struct AimCopy
{
	AimRef version; /* test it with aim_store_profile_exists() */
	uint64 key_word;
	uint64 batch;
} AimCopy;

/* What the state table and the log have for a key. */
typedef struct AimStoredProfile
{
	AimCopy copy;
	ItemPointerData tid; /* of its row in the state table; invalid if it has none */
	bool is_dirty;		 /* does it differ from that row? */
} AimStoredProfile;

/* Changes to a store's counts of slots, gathered so that many cost one atomic operation. */
typedef struct AimGaugeDelta
{
	int64 nprofiles; /* of the matrix, in memory or not */
	int64 ncached;
	int64 ndirty;
	int64 nvacant;
} AimGaugeDelta;

/*
 * Shared memory that is set aside for a struct of a higher layer, as a page has special space for
 * its access method.  It starts zeroed, and this folder never looks inside.
 */
typedef struct AimSpecialSpace
{
	uint64 words[12];
} AimSpecialSpace;

extern uint32 aim_store_nslots(AimStore *store);
extern uint32 aim_store_generation(AimStore *store);
extern AimSpecialSpace *aim_store_special(AimStore *store);
extern uint64 aim_store_nevictions(AimStore *store);
extern bool aim_store_is_complete(AimStore *store);
extern void aim_store_mark_incomplete(AimStore *store);
extern void aim_store_mark_complete(AimStore *store, uint64 nevictions);
extern void aim_store_note_flush(AimStore *store, bool ends_round);
extern int64 aim_store_ncached(AimStore *store);
extern void aim_store_move_gauges(AimStore *store, const AimGaugeDelta *delta);
extern void aim_store_add_log_bytes(AimStore *store, int64 size_bytes);

extern TimestampTz aim_store_newest(AimStore *store);
extern void aim_store_raise_newest(AimStore *store, TimestampTz time);
extern void aim_store_rewind(AimStore *store);

/*
 * Return true if a version, as found in a slot, a write or a copy, is that of a profile.  This is
 * false both for AIM_NO_REF and for AIM_UNCACHED; aim_store_profile_is_absent() tells those apart.
 */
static inline bool
aim_store_profile_exists(AimRef version)
{
	return version > AIM_UNCACHED;
}

/* Return true if a slot's version says that its key has no profile. */
static inline bool
aim_store_profile_is_absent(AimRef version)
{
	return version == AIM_NO_REF;
}

/* Return the number of stripes that "nslots" slots take. */
static inline uint32
aim_stripes_count(uint32 nslots)
{
	return (nslots + AIM_STRIPE_SLOTS - 1) / AIM_STRIPE_SLOTS;
}

#endif
