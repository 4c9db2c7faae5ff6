/*
 * claim.c
 *		Claiming profiles, so that one transaction at a time changes each.
 *
 * A claim is a transaction id in a slot.  Whoever finds one waits on that id, as for a row lock,
 * so that lock_timeout and deadlock detection work.  A statement takes its claims in the order of
 * hash and collision number, and so cannot deadlock with another single statement.
 *
 * A claim ends only when its holder clears it.  That the holder looks committed is not enough: it
 * may not have published yet.
 *
 * A profile that is claimed need not be in memory.  Whoever claims must then call
 * aim_uncached_fetch() before it looks at the write.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "storage/lmgr.h"

#include "shmem/fault.h"
#include "store/claim.h"
#include "store/directory_internal.h"
#include "store/shortage.h"
#include "store/slot_internal.h"

/* How many keys are looked up under one hold of a partition's lock. */
#define AIM_CLAIMS_PER_LOCK 32

#define ST_SORT sort_by_hash
#define ST_ELEMENT_TYPE AimClaim
#define ST_COMPARE(a, b) (((a)->hash > (b)->hash) - ((a)->hash < (b)->hash))
#define ST_CHECK_FOR_INTERRUPTS
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

/* One of several keys with the same hash, and its slot's collision number. */
typedef struct Collision
{
	AimClaim claim;
	int number;
} Collision;

/* Return the id of the top transaction that holds a claim. */
static inline TransactionId
top_of(uint64 claim)
{
	return (TransactionId) (claim >> 32);
}

/*
 * Return the current subtransaction's claim.  This assigns transaction ids, so no LWLock may be
 * held.
 */
static uint64
my_claim(void)
{
	TransactionId subtransaction = GetCurrentTransactionId();

	return (uint64) GetTopTransactionId() << 32 | subtransaction;
}

/* Return this transaction's write to a slot, or NULL if it has not claimed the slot. */
AimWrite *
aim_claim_own_write(AimStore *store, uint32 number)
{
	AimSlot *slot = aim_store_slot(store, number);
	uint64 claim = pg_atomic_read_u64(&slot->claim);

	if (store->writes == NULL || claim == 0 || top_of(claim) != GetTopTransactionIdIfAny())
		return NULL;
	return &store->writes->writes[slot->write];
}

/* Return the top transaction that has claimed a slot, or InvalidTransactionId. */
TransactionId
aim_claim_holder(AimStore *store, uint32 number)
{
	return top_of(pg_atomic_read_u64(&aim_store_slot(store, number)->claim));
}

/* An error context callback: after a deadlock, say what the wait was for and how to avoid it. */
static void
explain_wait(void *unused)
{
	if (geterrcode() != ERRCODE_T_R_DEADLOCK_DETECTED)
		return;
	errcontext("while waiting for a profile that another transaction has changed");
	errhint("Send a transaction's events in one statement.  Or, if it needs no answer from the "
			"matrix, give that async => true, so that its writers wait for no one.");
}

/*
 * Wait until the holder of a claim has released it.
 *
 * Waiting on the subtransaction's id lets us go on as soon as that rolls back.  If it commits
 * instead, the server stops waiting once the top transaction looks committed, which may be before
 * it has published.  So we then wait on the top transaction's id too.
 */
static void
wait_for_release(AimSlot *slot, uint64 claim)
{
	ErrorContextCallback context = {error_context_stack, explain_wait};

	error_context_stack = &context;
	XactLockTableWait((TransactionId) claim, NULL, NULL, XLTW_None);
	if (pg_atomic_read_u64(&slot->claim) == claim)
		XactLockTableWait(top_of(claim), NULL, NULL, XLTW_None);
	error_context_stack = context.previous;
}

/*
 * Claim a slot, and return its write.  The caller holds "lock", the slot's partition's,
 * exclusively.  If another transaction has the slot, wait with the lock released and return NULL:
 * by then the slot may be another key's, so the caller must look it up again.
 */
static inline AimWrite *
claim_slot(AimWriteSet *set, LWLock *lock, uint32 number, uint64 mine)
{
	AimSlot *slot = aim_store_slot(set->store, number);
	uint64 claim = pg_atomic_read_u64(&slot->claim);

	if (likely(claim == 0))
	{
		pg_read_barrier();
		pg_atomic_write_u64(&slot->claim, mine);
		slot->write = set->nwrites++;
		set->writes[slot->write] =
			(AimWrite){slot->version, slot->batch, number, .first_command = InvalidCommandId};
		if (slot->version == AIM_UNCACHED)
			set->nuncached++;
		else if (set->store->counts_usage && aim_store_profile_exists(slot->version) &&
				 slot->usage < AIM_MAX_USAGE)
			slot->usage++;
	}
	else if (top_of(claim) != top_of(mine))
	{
		LWLockRelease(lock);
		wait_for_release(slot, claim);
		LWLockAcquire(lock, LW_EXCLUSIVE);
		return NULL;
	}
	return &set->writes[slot->write];
}

/*
 * Return a key's slot, making one if need be.  The caller holds "lock", the key's partition's,
 * exclusively.  If there is no memory for more slots, the lock is released to evict some.
 */
static inline uint32
enter_key(AimStore *store, LWLock *lock, AimKey key)
{
	Size size_bytes = aim_slot_next_bytes(store);

	if (unlikely(size_bytes > 0) && !aim_pool_has_room(&store->pool, size_bytes))
	{
		uint32 number;

		LWLockRelease(lock);
		number = aim_directory_find(store, key);
		if (number == AIM_NO_SLOT)
			aim_shortage_free_slots(store);
		LWLockAcquire(lock, LW_EXCLUSIVE);
	}
	return aim_directory_enter_locked(store, key);
}

static int
compare_collisions(const void *a, const void *b)
{
	return ((const Collision *) a)->number - ((const Collision *) b)->number;
}

/*
 * Sort keys that have one hash by their collision numbers.  A key has a number only once it has a
 * slot, so new keys get one here, marked vacant in case it is never claimed.
 */
static void
order_collisions(AimStore *store, AimClaim *claims, Size count)
{
	LWLock *lock = &aim_directory_partition(store, claims->hash)->lock;
	Collision *collisions = palloc(count * sizeof(Collision));

	for (Size i = 0; i < count; i++)
	{
		AimGaugeDelta delta = {0};
		uint32 number;

		LWLockAcquire(lock, LW_EXCLUSIVE);
		number = aim_directory_enter_locked(store, (AimKey){claims[i].word, claims[i].hash});
		collisions[i] = (Collision){claims[i], aim_store_slot(store, number)->collision};
		aim_slot_mark_vacant(store, number, &delta);
		LWLockRelease(lock);
		aim_store_move_gauges(store, &delta);
	}

	qsort(collisions, count, sizeof(Collision), compare_collisions);
	for (Size i = 0; i < count; i++)
		claims[i] = collisions[i].claim;
	pfree(collisions);
}

/* Claim some keys of one partition, in the order given. */
static void
claim_in_partition(AimWriteSet *set, const AimClaim *claims, Size count, uint64 mine,
				   uint32 *writes)
{
	AimStore *store = set->store;
	LWLock *lock = &aim_directory_partition(store, claims->hash)->lock;

	LWLockAcquire(lock, LW_EXCLUSIVE);
	for (Size i = 0; i < count; i++)
		aim_directory_prefetch_bucket(store, claims[i].hash);
	for (Size i = 0; i < count; i++)
		aim_directory_prefetch_slot(store, claims[i].hash);
	for (Size i = 0; !store->key->direct && i < count; i++)
		aim_directory_prefetch_images(store, (AimKey){claims[i].word, claims[i].hash});

	for (Size i = 0; i < count; i++)
	{
		AimKey key = {claims[i].word, claims[i].hash};
		const AimWrite *write;

		do
			write = claim_slot(set, lock, enter_key(store, lock, key), mine);
		while (write == NULL);
		writes[claims[i].number] = write - set->writes;
	}
	LWLockRelease(lock);
}

/*
 * Claim distinct keys, making slots for the new ones and waiting for other writers as need be.
 * "claims" gets reordered, and writes[claim.number] is set to the position of that key's write in
 * the set.  The claims last until commit, or until the current subtransaction rolls back.  This may
 * move set->writes.
 */
void
aim_claim_keys(AimWriteSet *set, AimClaim *claims, Size nclaims, uint32 *writes)
{
	AimStore *store = set->store;
	uint64 mine = my_claim();
	Size end;

	aim_writes_reserve(set, nclaims);
	sort_by_hash(claims, nclaims);

	for (Size start = 0; start < nclaims; start = end)
	{
		const AimPartition *partition = aim_directory_partition(store, claims[start].hash);

		/* Order keys with one hash just before claiming them, lest their slots be reclaimed. */
		for (end = start + 1; end < nclaims && claims[end].hash == claims[start].hash;)
			end++;
		if (end - start > 1)
			order_collisions(store, claims + start, end - start);

		/* Add the partition's next keys, but stop before any that share their hash. */
		while (end < nclaims && end - start < AIM_CLAIMS_PER_LOCK &&
			   aim_directory_partition(store, claims[end].hash) == partition &&
			   (end + 1 == nclaims || claims[end + 1].hash != claims[end].hash))
			end++;

		CHECK_FOR_INTERRUPTS();
		aim_fault_at_step("claim");
		claim_in_partition(set, claims + start, end - start, mine, writes);
	}
}

static bool
is_claimed_by_other(AimStore *store, uint32 number, uint64 mine)
{
	uint64 claim = pg_atomic_read_u64(&aim_store_slot(store, number)->claim);

	return claim != 0 && top_of(claim) != top_of(mine);
}

/*
 * Claim one key, making a slot if need be, and return its write.  Returns NULL at once if another
 * transaction has claimed it.  This may move set->writes.
 */
AimWrite *
aim_claim_try_key(AimWriteSet *set, AimKey key)
{
	LWLock *lock = &aim_directory_partition(set->store, key.hash)->lock;
	uint64 mine = my_claim();
	AimWrite *write = NULL;
	uint32 number;

	aim_writes_reserve(set, 1);
	LWLockAcquire(lock, LW_EXCLUSIVE);
	number = enter_key(set->store, lock, key);
	if (!is_claimed_by_other(set->store, number, mine))
		write = claim_slot(set, lock, number, mine);
	LWLockRelease(lock);
	return write;
}

/*
 * Claim a slot by its number, and return its write.  Returns NULL at once if another transaction
 * has claimed it.  If the slot has been freed meanwhile, the result is NULL or the write of
 * some other key, so the caller must judge the profile anew.  This may move set->writes.
 */
AimWrite *
aim_claim_try_slot(AimWriteSet *set, uint32 number)
{
	const AimSlot *slot = aim_store_slot(set->store, number);
	uint32 hash = *(const volatile uint32 *) &slot->hash;
	LWLock *lock = &aim_directory_partition(set->store, hash)->lock;
	uint64 mine = my_claim();
	AimWrite *write = NULL;

	aim_writes_reserve(set, 1);
	LWLockAcquire(lock, LW_EXCLUSIVE);
	if (aim_directory_find_locked(set->store, hash, slot->collision) == number &&
		!is_claimed_by_other(set->store, number, mine))
		write = claim_slot(set, lock, number, mine);
	LWLockRelease(lock);
	return write;
}
