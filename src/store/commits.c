/*
 * commits.c
 *		A store's recent commits, and the versions that they replaced.
 *
 * A slot has only its latest version, but a snapshot may not see the transaction that wrote it.  So
 * each commit adds a record to a list, with its transaction id and what each of its slots had
 * before.  Each such entry has a number, its *stamp*, which the slot keeps.  read_view.c follows
 * those back to the version that a snapshot sees.  README has the argument.
 *
 * The record is built before the commit, where errors are harmless.  The replaced versions give up
 * their holds then too, while the slots are still claimed, and the objects that are left without a
 * holder are only listed.  So *trimming*, which frees them later, touches no count of holders and
 * needs no claim.  It goes in the order of the list, since an old version can share objects with
 * the next.
 *
 * A commit is trimmed once it is some milliseconds old and no open read view needs it.  But past a
 * limit on memory it is trimmed regardless, and those views read the tables instead.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"

#include "shmem/area.h"
#include "shmem/memory.h"
#include "shmem/monotonic.h"
#include "store/commits_internal.h"

/* A commit is kept this long for the statements that have a snapshot, but no read view yet. */
#define AIM_COMMIT_GRACE_US 20000

/* Replaced versions may take a quarter of what the rest of the store does, or else this much. */
#define AIM_SMALL_RETAINED_BYTES ((uint64) 16 * 1024 * 1024)

/* So many entries make a page of just under 4 kB. */
#define AIM_PAGE_ENTRIES 127
#define AIM_SMALL_PAGE_ENTRIES 7

/* How many commits are trimmed under one hold of the lock. */
#define AIM_TRIMMED_AT_ONCE 128

/* The arguments of add_garbage(). */
typedef struct Garbage
{
	AimStore *store;
	AimCommit *commit;
} Garbage;

/* Set up the empty list of a new store.  "base_xid" is as in AimCommitList. */
void
aim_commits_init(AimSharedStore *shared, FullTransactionId base_xid)
{
	AimCommitList *list = &shared->commits;

	aim_area_init_lock(&list->lock, AIM_TRANCHE_COMMITS);
	list->base_xid = base_xid;
	pg_atomic_init_u64(&list->last_stamp, 0);
	pg_atomic_init_u64(&list->trimmed_stamp, 0);
	pg_atomic_init_u64(&list->retained_bytes, 0);
	pg_atomic_init_u64(&list->limit_bytes, 0);
	pg_atomic_init_u64(&list->next_trim_us, AIM_LONG_AGO);
	for (int i = 0; i < MaxBackends; i++)
	{
		pg_atomic_init_u64(&shared->users[i].needs_after, AIM_NO_STAMP);
		pg_atomic_init_u64(&shared->users[i].scans_after, AIM_NO_STAMP);
		pg_atomic_init_u32(&shared->users[i].scan_generation, 0);
		pg_atomic_init_u32(&shared->users[i].serializable_xid, InvalidTransactionId);
	}
}

static inline Size
page_bytes(uint32 capacity)
{
	return offsetof(AimReplacedPage, entries) + capacity * sizeof(AimReplaced);
}

/*
 * Allocate an empty page on a commit's account.  The caller links it in before anything fails.  If
 * memory is full the page may be smaller than "capacity", since eviction frees only small pieces.
 */
static AimRef
create_page(AimStore *store, AimCommit *commit, uint32 capacity, AimRef next)
{
	AimRef ref;

	while (capacity > AIM_SMALL_PAGE_ENTRIES &&
		   unlikely(!aim_pool_has_room(&store->pool, page_bytes(capacity))))
		capacity = pg_prevpower2_32(capacity) - 1;

	ref = aim_pool_allocate(&store->pool, page_bytes(capacity));
	*aim_replaced_page_at(store, ref) = (AimReplacedPage){.next = next, .capacity = capacity};
	commit->size_bytes += aim_pool_piece_bytes(page_bytes(capacity));
	return ref;
}

/*
 * Begin the record of the current transaction, which is about to commit and has claimed "count"
 * slots.  Call aim_commits_add_slot() for each, and then either aim_commits_append() or, also after
 * an error in any of this, aim_commits_discard().
 */
void
aim_commits_begin(AimStore *store, AimPendingCommit *pending, uint64 count)
{
	FullTransactionId xid = GetTopFullTransactionId();
	AimCommit *commit;

	pending->count = count;
	pending->ref = aim_pool_allocate(&store->pool, sizeof(AimCommit));
	commit = aim_commit_at(store, pending->ref);
	*commit = (AimCommit){.xid = xid,
						  .follows_stamp = pg_atomic_read_u64(&store->shared->commits.last_stamp)};
	pg_atomic_init_u32(&commit->is_published, false);
}

/* An AimObjectVisitor: list an object for the commit to free when it is trimmed. */
static void
add_garbage(AimRef ref, Size size_bytes, void *arg)
{
	const Garbage *garbage = arg;
	AimCommit *commit = garbage->commit;
	AimReplacedPage *page = commit->garbage != AIM_NO_REF
								? aim_replaced_page_at(garbage->store, commit->garbage)
								: NULL;

	if (page == NULL || page->count == page->capacity)
	{
		uint32 capacity =
			page == NULL ? AIM_SMALL_PAGE_ENTRIES : Min(page->capacity * 2 + 1, AIM_PAGE_ENTRIES);

		commit->garbage = create_page(garbage->store, commit, capacity, commit->garbage);
		page = aim_replaced_page_at(garbage->store, commit->garbage);
	}
	page->entries[page->count++] = (AimReplaced){.version = ref, .size_bytes = size_bytes};
	commit->size_bytes += aim_pool_piece_bytes(size_bytes);
}

/* Return the page that has room for a pending commit's next entry, adding one if need be. */
static inline AimReplacedPage *
page_with_room(AimStore *store, AimPendingCommit *pending, AimCommit *commit)
{
	AimReplacedPage *last =
		pending->nadded > 0 ? aim_replaced_page_at(store, pending->last_page) : NULL;

	if (last != NULL && last->count < last->capacity)
		return last;

	pending->last_page = create_page(
		store, commit, Min(pending->count - pending->nadded, AIM_PAGE_ENTRIES), AIM_NO_REF);
	*(last != NULL ? &last->next : &commit->replaced) = pending->last_page;
	return aim_replaced_page_at(store, pending->last_page);
}

/*
 * Add the entry for the next claimed slot, whose committed version the transaction will replace.
 * Pass AIM_NO_SLOT for one that it has not changed.  The version stays intact, and in its slot.
 */
void
aim_commits_add_slot(AimStore *store, AimPendingCommit *pending, uint32 slot)
{
	AimCommit *commit = aim_commit_at(store, pending->ref);
	AimReplacedPage *page = page_with_room(store, pending, commit);
	AimReplaced *entry = &page->entries[page->count++];
	const AimSlot *place;

	pending->nadded++;
	if (slot == AIM_NO_SLOT)
	{
		*entry = (AimReplaced){.slot = AIM_NO_SLOT};
		return;
	}

	place = aim_store_slot(store, slot);
	*entry = (AimReplaced){place->version, place->batch, place->stamp, slot};
	if (!aim_store_profile_exists(entry->version))
		return;

	entry->size_bytes = aim_object_at(&store->pool, entry->version)->size_bytes;
	commit->size_bytes += aim_pool_piece_bytes(entry->size_bytes);
	if (aim_object_unhold(&store->pool, entry->version) > 1)
		aim_object_visit_unheld(&store->pool, entry->version, add_garbage,
								&(Garbage){store, commit});
}

/* Free a chain of pages, and if "with_objects" is set, the objects that their entries list. */
static void
free_chain(AimStore *store, AimRef ref, bool with_objects)
{
	while (ref != AIM_NO_REF)
	{
		const AimReplacedPage *page = aim_replaced_page_at(store, ref);
		AimRef next = page->next;

		for (uint32 i = 0; with_objects && i < page->count; i++)
			if (aim_store_profile_exists(page->entries[i].version))
				aim_pool_free(&store->pool, page->entries[i].version, page->entries[i].size_bytes);
		aim_pool_free(&store->pool, ref, page_bytes(page->capacity));
		ref = next;
	}
}

/*
 * Undo aim_commits_begin() and aim_commits_add_slot(), if they were called, for a transaction that
 * has failed to commit.  It must still have its claims.  Cannot fail.
 */
void
aim_commits_discard(AimStore *store, AimPendingCommit *pending)
{
	const AimCommit *commit;

	if (pending->ref == AIM_NO_REF)
		return;
	commit = aim_commit_at(store, pending->ref);

	for (AimRef ref = commit->replaced; ref != AIM_NO_REF;)
	{
		const AimReplacedPage *page = aim_replaced_page_at(store, ref);

		for (uint32 i = 0; i < page->count; i++)
			aim_object_rehold(&store->pool, page->entries[i].version);
		ref = page->next;
	}
	free_chain(store, commit->replaced, false);
	free_chain(store, commit->garbage, false);
	aim_pool_free(&store->pool, pending->ref, sizeof(AimCommit));
	*pending = (AimPendingCommit){0};
}

/*
 * Add a transaction that has committed to the list, and move the event clock by its "newest" event,
 * first setting the clock back if it "rewinds".  Returns the stamp of its first entry.  The caller
 * then publishes its versions, and calls aim_commits_finish().  Cannot fail.
 */
uint64
aim_commits_append(AimStore *store, const AimPendingCommit *pending, TimestampTz newest,
				   bool rewinds)
{
	AimCommitList *list = &store->shared->commits;
	AimCommit *commit = aim_commit_at(store, pending->ref);

	Assert(pending->nadded == pending->count);
	commit->newest = newest;
	commit->added_us = aim_monotonic_us();

	LWLockAcquire(&list->lock, LW_EXCLUSIVE);
	commit->older = list->newest;
	commit->after_stamp = pg_atomic_read_u64(&list->last_stamp);
	commit->last_stamp = commit->after_stamp + Max(pending->count, 1);
	commit->newest_before = aim_store_newest(store);
	if (rewinds)
		aim_store_rewind(store);
	aim_store_raise_newest(store, newest);

	list->newest = pending->ref;
	pg_atomic_write_u64(&list->last_stamp, commit->last_stamp);
	pg_atomic_write_u64(&list->retained_bytes,
						pg_atomic_read_u64(&list->retained_bytes) + commit->size_bytes);
	LWLockRelease(&list->lock);
	return commit->after_stamp + 1;
}

/* Note that all of a commit's versions are in their slots, so that it may be trimmed. */
void
aim_commits_finish(AimStore *store, const AimPendingCommit *pending)
{
	pg_memory_barrier();
	pg_atomic_write_u32(&aim_commit_at(store, pending->ref)->is_published, true);
}

/*
 * Set the forward links of the commits that have been added since the last trim.  A committing
 * transaction cannot do this itself, as it may not have mapped the record before its own.
 */
static void
link_forward(AimStore *store)
{
	AimCommitList *list = &store->shared->commits;
	AimRef newer = AIM_NO_REF;

	for (AimRef ref = list->newest; ref != list->last_linked;
		 ref = aim_commit_at(store, ref)->older)
	{
		aim_commit_at(store, ref)->newer = newer;
		newer = ref;
	}
	if (newer == AIM_NO_REF)
		return;

	if (list->last_linked != AIM_NO_REF)
		aim_commit_at(store, list->last_linked)->newer = newer;
	else
		list->oldest = newer;
	if (list->oldest_whole == AIM_NO_REF)
		list->oldest_whole = newer;
	list->last_linked = list->newest;
}

/* Return the highest stamp that can be trimmed without making another read view expire. */
static uint64
find_needed_after(const AimStore *store)
{
	uint64 trimmed = pg_atomic_read_u64(&store->shared->commits.trimmed_stamp);
	uint64 lowest = AIM_NO_STAMP;

	for (int i = 0; i < MaxBackends; i++)
	{
		uint64 stamp = pg_atomic_read_u64(&store->shared->users[i].needs_after);

		if (stamp >= trimmed)
			lowest = Min(lowest, stamp);
	}
	return lowest;
}

/*
 * Return how much memory the replaced versions may take.  That falls to a sixteenth of the pool as
 * memory fills up, so that they take little room from profiles.
 */
static uint64
compute_limit(const AimStore *store)
{
	const volatile AimSharedPool *pool = &store->shared->pool;
	uint64 retained = pg_atomic_read_u64(&store->shared->commits.retained_bytes);
	uint64 rest = pool->used_bytes - Min(retained, pool->used_bytes);
	uint64 room = aim_memory_room_bytes() + (pool->size_bytes - Min(rest, pool->size_bytes));

	return Min(Max(rest / 4, AIM_SMALL_RETAINED_BYTES), Max(room / 4, pool->size_bytes / 16));
}

/*
 * Free the records of the commits that were in the list before "last_trimmed" committed.  No view
 * needs them: one that has not expired sees "last_trimmed", and so sees those commits too.
 */
static void
drop_records(AimStore *store, const AimCommit *last_trimmed)
{
	AimCommitList *list = &store->shared->commits;

	while (aim_commit_at(store, list->oldest)->last_stamp <= last_trimmed->follows_stamp)
	{
		AimRef ref = list->oldest;

		list->oldest = aim_commit_at(store, ref)->newer;
		aim_commit_at(store, list->oldest)->older = AIM_NO_REF;
		aim_pool_free(&store->pool, ref, sizeof(AimCommit));
	}
}

/*
 * Trim some of the oldest commits: those that are past their grace and that no view needs, and any
 * others while the replaced versions take more than "limit_bytes".  Returns their number.
 */
static int
trim_some(AimStore *store, uint64 limit_bytes, int64 now_us)
{
	AimCommitList *list = &store->shared->commits;
	AimRef chains[AIM_TRIMMED_AT_ONCE][2];
	AimCommit *last = NULL;
	uint64 retained;
	uint64 needed_after;
	int count = 0;

	/* Nothing can fail once all that the list refers to is mapped. */
	LWLockAcquire(&list->lock, LW_EXCLUSIVE);
	aim_pool_map(&store->pool);
	link_forward(store);
	needed_after = find_needed_after(store);
	retained = pg_atomic_read_u64(&list->retained_bytes);

	for (; count < AIM_TRIMMED_AT_ONCE && list->oldest_whole != AIM_NO_REF; count++)
	{
		AimCommit *commit = aim_commit_at(store, list->oldest_whole);
		bool is_wanted =
			commit->last_stamp > needed_after || now_us - commit->added_us < AIM_COMMIT_GRACE_US;

		if (!pg_atomic_read_u32(&commit->is_published) || (is_wanted && retained < limit_bytes))
			break;
		chains[count][0] = commit->replaced;
		chains[count][1] = commit->garbage;
		retained -= commit->size_bytes;
		commit->replaced = commit->garbage = AIM_NO_REF;
		commit->size_bytes = 0;
		list->oldest_whole = commit->newer;
		last = commit;
	}
	if (last != NULL)
	{
		pg_atomic_write_u64(&list->trimmed_stamp, last->last_stamp);
		pg_atomic_write_u64(&list->retained_bytes, retained);
		drop_records(store, last);
	}
	LWLockRelease(&list->lock);

	for (int i = 0; i < count; i++)
	{
		free_chain(store, chains[i][0], true);
		free_chain(store, chains[i][1], true);
	}
	return count;
}

/* Trim all commits that are due, given a limit.  Returns true if there were any. */
static bool
trim_to(AimStore *store, uint64 limit_bytes)
{
	AimCommitList *list = &store->shared->commits;
	int64 now_us = aim_monotonic_us();
	int count;
	bool any;

	pg_atomic_write_u64(&list->limit_bytes, limit_bytes);
	pg_atomic_write_u64(&list->next_trim_us, now_us + AIM_COMMIT_GRACE_US / 4);
	count = trim_some(store, limit_bytes, now_us);
	any = count > 0;
	while (count == AIM_TRIMMED_AT_ONCE)
		count = trim_some(store, limit_bytes, now_us);
	return any;
}

/*
 * Free the replaced versions that are no longer needed, or that there is no room for.  The caller
 * must be a writer, or hold the flush lock, so that aim_verify() is not counting the memory.
 */
void
aim_commits_trim(AimStore *store)
{
	trim_to(store, compute_limit(store));
}

/* Call aim_commits_trim(), unless it has just been called and the list is within its limit. */
void
aim_commits_trim_if_due(AimStore *store)
{
	AimCommitList *list = &store->shared->commits;

	if (pg_atomic_read_u64(&list->retained_bytes) > pg_atomic_read_u64(&list->limit_bytes) ||
		aim_monotonic_us() >= (int64) pg_atomic_read_u64(&list->next_trim_us))
		aim_commits_trim(store);
}

/* Free all replaced versions, whatever needs them.  Returns true if there were any. */
bool
aim_commits_trim_all(AimStore *store)
{
	return trim_to(store, 0);
}

/* Return how much of the pool the list takes.  No one may be committing or trimming. */
uint64
aim_commits_count_bytes(AimStore *store)
{
	uint64 size_bytes = 0;

	for (AimRef ref = store->shared->commits.newest; ref != AIM_NO_REF;
		 ref = aim_commit_at(store, ref)->older)
		size_bytes +=
			aim_pool_piece_bytes(sizeof(AimCommit)) + aim_commit_at(store, ref)->size_bytes;
	return size_bytes;
}
