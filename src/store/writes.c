/*
 * writes.c
 *		A transaction's own versions of the profiles that it has claimed.
 *
 * A committed version is never changed.  The first change that a subtransaction makes to a profile
 * copies the version it sees; later ones change that copy in place.  If an outer level had claimed
 * the profile, that level's version is saved for a rollback.  So memory grows with the profiles
 * touched at each open level, and not with events.
 *
 * All that can fail is done before commit.  Publishing and rolling back cannot.
 */
#include "postgres.h"

#include "access/xact.h"
#include "storage/proc.h"
#include "utils/memutils.h"

#include "compat.h"
#include "shmem/fault.h"
#include "store/barrier.h"
#include "store/commits_internal.h"
#include "store/handle_internal.h"
#include "store/shortage.h"
#include "store/slot_internal.h"
#include "store/writes.h"

/* For how many writes at once publishing prefetches the memory that it will touch. */
#define AIM_PUBLISH_LOOKAHEAD 16

/* The set as it was when a subtransaction first wrote to it. */
typedef struct AimSavepoint
{
	AimUndoEntry undo;
	AimWriteSet *set;
	struct AimSavepoint *outer; /* the set's previous savepoint, if any */
	Size nwrites;
	Size nsaved;
	AimTotals totals;
} AimSavepoint;

/* A write as it was before an inner subtransaction changed it. */
typedef struct AimSavedWrite
{
	Size write; /* its position in the set */
	AimWrite before;
} AimSavedWrite;

static void roll_back_savepoint(void *entry);
static bool merge_savepoint(void *entry, int parent_level);

/* The savepoints of all write sets.  At the top level, each set has exactly one. */
AimUndoStack aim_writes_undo = {.roll_back = roll_back_savepoint, .merge = merge_savepoint};

/* Make or enlarge an array that lasts for the transaction, to at least "needed" elements. */
static void *
enlarge(void *array, Size *capacity, Size needed, Size element_bytes)
{
	Size enlarged = Max(needed, *capacity * 2);

	if (array == NULL)
		array = MemoryContextAllocHuge(TopTransactionContext, enlarged * element_bytes);
	else
		array = repalloc_huge(array, enlarged * element_bytes);
	*capacity = enlarged;
	return array;
}

/*
 * Return this transaction's write set for a store, ready for the current subtransaction to write
 * to.  Each subtransaction must call this before it claims or changes anything.  The set lasts
 * until the transaction ends, or the subtransaction that first opened it rolls back.
 */
AimWriteSet *
aim_writes_open(AimMatrixHandle *handle, AimStore *store)
{
	AimWriteSet *set = store->writes;
	int level = GetCurrentTransactionNestLevel();
	AimSavepoint *savepoint;

	if (set != NULL && set->savepoint->undo.level == level)
		return set;

	savepoint = MemoryContextAlloc(TopTransactionContext, sizeof(AimSavepoint));
	if (set == NULL)
	{
		/* What this frees is what the transaction will allocate first. */
		aim_commits_trim_if_due(store);
		set = MemoryContextAllocZero(TopTransactionContext, sizeof(AimWriteSet));
		set->handle = handle;
		set->store = store;
		set->totals.newest = DT_NOBEGIN;
		set->first_command = InvalidCommandId;
		store->writes = set;
		store->pool.takes_magazines = true;
		store->pool.make_room = aim_shortage_make_room;
		aim_pool_set_net_bytes(&store->pool, 0);
	}
	*savepoint = (AimSavepoint){.set = set,
								.outer = set->savepoint,
								.nwrites = set->nwrites,
								.nsaved = set->nsaved,
								.totals = set->totals};
	aim_undo_push(&aim_writes_undo, &savepoint->undo);
	set->savepoint = savepoint;
	return set;
}

/*
 * Make a write set for a backtest, with "count" writes that have no profile yet.  It has no shared
 * store, and is never published or rolled back.  All is in the current memory context.
 */
AimWriteSet *
aim_writes_create_local(Size count, const AimKeyDesc *key)
{
	AimWriteSet *set = palloc0(sizeof(AimWriteSet));

	set->store = palloc0(sizeof(AimStore));
	set->store->key = key;
	set->store->pool.context = CurrentMemoryContext;
	set->writes = palloc_extended(count * sizeof(AimWrite), MCXT_ALLOC_HUGE | MCXT_ALLOC_ZERO);
	set->savepoint = palloc0(sizeof(AimSavepoint));
	set->savepoint->undo.level = GetCurrentTransactionNestLevel();
	return set;
}

/*
 * Make room for "count" more writes, so that a claim can be recorded without failing.  This may
 * move set->writes.
 */
void
aim_writes_reserve(AimWriteSet *set, Size count)
{
	if (set->nwrites + count > set->writes_capacity)
		set->writes =
			enlarge(set->writes, &set->writes_capacity, set->nwrites + count, sizeof(AimWrite));
}

/*
 * Return a new batch number.  Call this after claiming the batch's profiles, so that the numbers of
 * a profile's batches rise in the order of their commits.
 */
uint64
aim_writes_draw_batch(AimWriteSet *set)
{
	if (set->nuncached > 0)
		elog(ERROR, "a claimed profile has not been read from its tables");
	set->last_command = GetCurrentCommandId(true);
	set->first_command = Min(set->first_command, set->last_command);
	return aim_handle_draw_batch(set->handle);
}

/*
 * Give a write that is uncached, and its slot, what the tables have for its key.  The slot takes
 * over the hold on the version, which is in the store's pool, unless this fails.
 */
void
aim_writes_fill(AimWriteSet *set, AimWrite *write, const AimStoredProfile *profile)
{
	AimGaugeDelta delta = {0};

	aim_slot_fill(set->store, write->slot, profile, &delta);
	aim_store_move_gauges(set->store, &delta);
	write->version = profile->copy.version;
	write->batch = profile->copy.batch;
	set->nuncached--;
}

/* Make room to save one more write, if outer subtransactions have any. */
static inline void
reserve_saved(AimWriteSet *set)
{
	if (unlikely(set->nsaved == set->saved_capacity) && set->savepoint->nwrites > 0)
		set->saved =
			enlarge(set->saved, &set->saved_capacity, set->nsaved + 1, sizeof(AimSavedWrite));
}

/*
 * Give a write a new version.  The old one is released if this subtransaction made it, and saved if
 * an outer one had claimed the profile.  Cannot fail after reserve_saved().
 */
static inline void
replace_version(AimWriteSet *set, AimWrite *write, AimRef version)
{
	Size number = write - set->writes;

	if (write->level == set->savepoint->undo.level)
		aim_object_release(&set->store->pool, write->version);
	else if (number < set->savepoint->nwrites)
		set->saved[set->nsaved++] = (AimSavedWrite){number, *write};
	write->version = version;
	write->level = set->savepoint->undo.level;
}

/* Note that the current batch has changed a write, which replace_version() has made our own. */
static inline void
note_batch(const AimWriteSet *set, AimWrite *write, uint64 batch)
{
	write->batch = batch;
	write->first_command = Min(write->first_command, set->last_command);
	write->last_command = set->last_command;
}

/* Add a write to the list of changed ones, and stop tracking if that outgrows the set. */
static void
note_change(AimWriteSet *set, const AimWrite *write)
{
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);

	set->changed = lappend_int(set->changed, (int) (write - set->writes));
	set->tracks_changes = (Size) list_length(set->changed) <= set->nwrites;
	MemoryContextSwitchTo(caller);
}

/*
 * Return a version of a claimed profile that the caller may change in place, with at least the
 * given shape, and note that "batch" changes it.  If there is no profile, an empty one is made with
 * the key "key_word".
 */
AimObject *
aim_writes_change(AimWriteSet *set, AimWrite *write, uint64 batch, uint64 key_word, AimShape shape)
{
	AimPool *pool = &set->store->pool;
	bool is_new = !aim_store_profile_exists(write->version);

	Assert(set->savepoint->undo.level == GetCurrentTransactionNestLevel());

	if (unlikely(set->tracks_changes))
		note_change(set, write);
	if (is_new || write->level != set->savepoint->undo.level ||
		!aim_version_has_shape(aim_object_at(pool, write->version), shape))
	{
		reserve_saved(set);
		replace_version(set, write, aim_version_clone(pool, write->version, shape));
		if (is_new)
			aim_slot_give_key(set->store, write->slot, aim_object_at(pool, write->version),
							  key_word);
	}
	note_batch(set, write, batch);
	return aim_object_at(pool, write->version);
}

/* Remove a claimed profile, with its marks, as part of "batch". */
void
aim_writes_remove(AimWriteSet *set, AimWrite *write, uint64 batch)
{
	bool had_events = aim_write_has_events(set, write);

	reserve_saved(set);
	replace_version(set, write, AIM_NO_REF);
	write->incarnation += had_events;
	note_batch(set, write, batch);
}

/* Move the transaction's event clock to "newest", if that is later or the batch "rewinds". */
void
aim_writes_move_clock(AimWriteSet *set, TimestampTz newest, bool rewinds)
{
	if (!rewinds && newest <= set->totals.newest)
		return;
	set->totals.newest = newest;
	set->totals.rewinds |= rewinds;
	set->totals.clock_command = set->last_command;
}

static inline pg_atomic_uint32 *
serializable_xid_of(const AimStore *store)
{
	return &store->shared->users[MyProcNumber].serializable_xid;
}

/*
 * Let readers know that this transaction, which is serializable, changes the store.  That lasts
 * until it has published or rolled back; see aim_read_view_list_writers().
 */
void
aim_writes_announce_serializable(AimWriteSet *set)
{
	pg_atomic_exchange_u32(serializable_xid_of(set->store), GetTopTransactionId());
}

/* List the numbers of all slots that the set has claimed. */
List *
aim_writes_list_slots(const AimWriteSet *set)
{
	List *slots = NIL;

	for (Size i = 0; i < set->nwrites; i++)
		slots = lappend_int(slots, (int) set->writes[i].slot);
	return slots;
}

/*
 * Start to track which profiles go through aim_writes_change(), for a caller that keeps something
 * derived from the set up to date.  Removals are not tracked.  Tracking stops by itself at a
 * rollback, or when there are more changes than writes, and the caller must then start afresh.
 */
void
aim_writes_start_tracking(AimWriteSet *set)
{
	aim_writes_stop_tracking(set);
	set->tracks_changes = true;
}

/* Stop tracking changes, and forget those that have been tracked. */
void
aim_writes_stop_tracking(AimWriteSet *set)
{
	set->tracks_changes = false;
	list_free(set->changed);
	set->changed = NIL;
}

/* Return true if every change since aim_writes_start_tracking() has been tracked. */
bool
aim_writes_is_tracking(const AimWriteSet *set)
{
	return set->tracks_changes;
}

/* Return the number of changes that have been tracked. */
int
aim_writes_count_changes(const AimWriteSet *set)
{
	return list_length(set->changed);
}

/* List the slot of each change that has been tracked.  The set must still be tracking. */
List *
aim_writes_list_changed_slots(const AimWriteSet *set)
{
	List *slots = NIL;
	ListCell *cell;

	Assert(set->tracks_changes);
	foreach (cell, set->changed)
		slots = lappend_int(slots, (int) set->writes[lfirst_int(cell)].slot);
	return slots;
}

/* Return true if this transaction has a write set for any store. */
bool
aim_writes_exist(void)
{
	return !aim_undo_is_empty(&aim_writes_undo);
}

/*
 * Hand a committing subtransaction's versions to its parent, and free those of the parent that they
 * replace.  True if the parent has a savepoint of its own, which then serves for both.
 */
static bool
merge_savepoint(void *entry, int parent_level)
{
	AimSavepoint *inner = entry;
	AimWriteSet *set = inner->set;
	AimSavepoint *outer =
		inner->outer != NULL && inner->outer->undo.level == parent_level ? inner->outer : inner;
	Size kept = inner->nsaved;

	for (Size i = inner->nwrites; i < set->nwrites; i++)
		set->writes[i].level = Min(set->writes[i].level, parent_level);

	for (Size i = inner->nsaved; i < set->nsaved; i++)
	{
		const AimSavedWrite *saved = &set->saved[i];

		set->writes[saved->write].level = parent_level;
		if (saved->before.level == parent_level)
			aim_object_release(&set->store->pool, saved->before.version);
		else if (saved->write < outer->nwrites)
			set->saved[kept++] = *saved;
	}
	set->nsaved = kept;
	set->savepoint = outer;
	return outer != inner;
}

/* Release a slot's claim, after all that we wrote to the slot has become visible. */
static inline void
release_claim(AimStore *store, uint32 number)
{
	pg_memory_barrier();
	pg_atomic_write_u64(&aim_store_slot(store, number)->claim, 0);
}

/* Release a claim, and leave the profile as it was committed. */
static void
abandon(AimStore *store, const AimWrite *write, AimGaugeDelta *delta)
{
	if (write->level != 0)
		aim_object_release(&store->pool, write->version);
	if (!aim_slot_has_profile(store, write->slot))
		aim_slot_mark_vacant(store, write->slot, delta);
	release_claim(store, write->slot);
}

/* Detach a store from this transaction's write set. */
static void
leave_store(AimStore *store)
{
	store->writes = NULL;
	store->counts_usage = false;
	store->pool.takes_magazines = false;
	store->pool.make_room = NULL;
	store->pool.limited = true;
	if (IsolationIsSerializable())
		pg_atomic_write_u32(serializable_xid_of(store), InvalidTransactionId);
}

static void
free_set(AimWriteSet *set)
{
	leave_store(set->store);
	if (set->writes != NULL)
		pfree(set->writes);
	if (set->saved != NULL)
		pfree(set->saved);
	pfree(set);
}

/* Put a set back as it was at its innermost savepoint, and free it if that was its first. */
static void
roll_back_savepoint(void *entry)
{
	AimSavepoint *savepoint = entry;
	AimWriteSet *set = savepoint->set;
	AimGaugeDelta delta = {0};

	if (set->commit != NULL)
		aim_commits_discard(set->store, set->commit);
	while (set->nsaved > savepoint->nsaved)
	{
		const AimSavedWrite *saved = &set->saved[--set->nsaved];

		aim_object_release(&set->store->pool, set->writes[saved->write].version);
		set->writes[saved->write] = saved->before;
	}
	while (set->nwrites > savepoint->nwrites)
	{
		const AimWrite *write = &set->writes[--set->nwrites];

		set->nuncached -= write->version == AIM_UNCACHED;
		if (unlikely(write->is_provisional))
			aim_slot_undo_fill(set->store, write->slot, &delta);
		abandon(set->store, write, &delta);
	}
	aim_store_move_gauges(set->store, &delta);

	set->tracks_changes = false;
	set->totals = savepoint->totals;
	set->savepoint = savepoint->outer;
	pfree(savepoint);
	if (set->savepoint == NULL)
		free_set(set);
}

/*
 * Prefetch the versions that the next writes from "first" on will replace, and the slots of the
 * writes after those.
 */
static void
prefetch_replaced(const AimWriteSet *set, Size first)
{
	AimStore *store = set->store;
	Size middle = Min(first + AIM_PUBLISH_LOOKAHEAD, set->nwrites);

	for (Size i = middle; i < Min(middle + AIM_PUBLISH_LOOKAHEAD, set->nwrites); i++)
		aim_prefetch_range(aim_store_slot(store, set->writes[i].slot), offsetof(AimSlot, claim));
	for (Size i = first; i < middle; i++)
	{
		AimRef version = aim_store_slot(store, set->writes[i].slot)->version;

		if (aim_store_profile_exists(version))
			aim_prefetch(aim_object_at(&store->pool, version));
	}
}

/*
 * Build the record of a set's commit.  It is small beside the versions, and may pass
 * aim.max_memory: a transaction whose changes fit must not fail for the sake of readers.
 */
static void
prepare_commit(AimWriteSet *set)
{
	set->commit = MemoryContextAllocZero(TopTransactionContext, sizeof(AimPendingCommit));
	set->store->pool.limited = false;
	aim_commits_begin(set->store, set->commit, set->nwrites);
	for (Size i = 0; i < set->nwrites; i++)
	{
		if (i % AIM_PUBLISH_LOOKAHEAD == 0)
			prefetch_replaced(set, i);
		aim_commits_add_slot(set->store, set->commit,
							 set->writes[i].level != 0 ? set->writes[i].slot : AIM_NO_SLOT);
	}
}

/*
 * Get ready to publish: build each set's commit, map all of its store's pool, and raise its
 * matrix's barrier.  No profile may be changed afterwards.
 */
void
aim_writes_before_commit(void)
{
	AIM_UNDO_FOREACH (const AimSavepoint, savepoint, &aim_writes_undo)
	{
		AimWriteSet *set = savepoint->set;

		aim_pool_map(&set->store->pool);
		if (set->nwrites > 0 || set->totals.rewinds)
			prepare_commit(set);
	}

	/* Building a commit may wait for a flush, which a raised barrier would hold up. */
	AIM_UNDO_FOREACH (const AimSavepoint, savepoint, &aim_writes_undo)
		aim_barrier_raise(savepoint->set->handle);
}

/*
 * Prefetch for a pass over a write set that is at "position", and that reads the deadlines of each
 * version: the versions well ahead, and the attempts of those that are nearer.  Unless "of_all" is
 * set, the pass reads only those of the writes that have moves_deadlines.
 */
void
aim_writes_prefetch_deadlines(const AimWriteSet *set, Size position, bool of_all)
{
	AimPool *pool = &set->store->pool;
	Size far = position + AIM_PUBLISH_LOOKAHEAD;
	Size near = position + AIM_PUBLISH_LOOKAHEAD / 2;
	AimRef attempts;

	if (far < set->nwrites && (of_all || set->writes[far].moves_deadlines) &&
		aim_store_profile_exists(set->writes[far].version))
		aim_prefetch_range(aim_object_at(pool, set->writes[far].version), PG_CACHE_LINE_SIZE / 2);
	if (near >= set->nwrites || !(of_all || set->writes[near].moves_deadlines) ||
		!aim_store_profile_exists(set->writes[near].version))
		return;
	attempts = aim_object_at(pool, set->writes[near].version)->refs[AIM_REF_MARKS];
	if (attempts != AIM_NO_REF)
		aim_prefetch_range(aim_object_at(pool, attempts), PG_CACHE_LINE_SIZE / 2);
}

/* Prefetch the slots and group locks of the writes that come some way after "first". */
static void
prefetch_slots(const AimWriteSet *set, Size first)
{
	Size end = Min(first + (Size) 2 * AIM_PUBLISH_LOOKAHEAD, set->nwrites);

	for (Size i = first + AIM_PUBLISH_LOOKAHEAD; i < end; i++)
	{
		aim_prefetch(aim_store_group(set->store, set->writes[i].slot));
		aim_prefetch_range(aim_store_slot(set->store, set->writes[i].slot),
						   offsetof(AimSlot, write));
	}
}

/* Make a set's versions the committed ones, and release its claims. */
static void
publish_versions(AimWriteSet *set)
{
	AimStore *store = set->store;
	AimGaugeDelta delta = {0};

	/* The commit comes first, so that no reader finds a stamp or an event that the list lacks. */
	uint64 stamp = aim_commits_append(store, set->commit, set->totals.newest, set->totals.rewinds);

	for (Size i = 0; i < set->nwrites; i++)
	{
		const AimWrite *write = &set->writes[i];

		aim_fault_after_commit("publish");
		if (i % AIM_PUBLISH_LOOKAHEAD == 0)
			prefetch_slots(set, i);
		aim_writes_prefetch_deadlines(set, i, false);
		if (write->level == 0)
			abandon(store, write, &delta);
		else
		{
			aim_slot_publish(store, write->slot, write->version, write->batch, stamp + i,
							 write->moves_deadlines, &delta);
			release_claim(store, write->slot);
		}
	}
	aim_commits_finish(store, set->commit);
	aim_store_move_gauges(store, &delta);
}

/* Publish a set's versions, and add up its totals. */
static void
publish(AimWriteSet *set)
{
	AimSharedMatrix *shared = set->handle->shared;

	Assert(set->nsaved == 0);

	if (set->commit != NULL)
		publish_versions(set);
	aim_store_add_log_bytes(set->store, set->totals.log_bytes);
	pg_atomic_fetch_add_u64(&shared->events, set->totals.events);
	pg_atomic_fetch_add_u64(&shared->late_events, set->totals.late_events);
	pg_atomic_fetch_add_u64(&shared->skipped_events, set->totals.skipped_events);
}

/* Publish every write set of the transaction, which has committed.  Cannot fail. */
void
aim_writes_at_commit(void)
{
	const AimSavepoint *savepoint;

	while ((savepoint = aim_undo_pop(&aim_writes_undo)) != NULL)
	{
		Assert(savepoint->outer == NULL);
		publish(savepoint->set);
		leave_store(savepoint->set->store);
	}
}

/*
 * Start a write of a local set from a version in the local pool, which it may then change in place.
 */
void
aim_writes_seed_local(AimWriteSet *set, uint32 position, AimRef version)
{
	set->writes[position].version = version;
	set->writes[position].level = set->savepoint->undo.level;
}
