/*
 * read_view.c
 *		Reading a store as a snapshot sees it.
 *
 * A read view relates a snapshot to the store's list of commits (commits.c).  When it is opened, it
 * finds the highest stamp up to which the snapshot sees every commit.  A slot with no higher stamp
 * is read as it is, and that is nearly always so.  For any other, the view follows the replaced
 * versions back until it comes to a commit that the snapshot sees.
 *
 * A view has *expired* once the list has been trimmed past that stamp.  It can then still read the
 * slots that have not changed, but its caller must read the tables for the rest.  README has the
 * argument.
 *
 * Each process announces in the store what its views need.  A view belongs to a resource owner, as
 * the lock on its matrix does, so that an error withdraws the announcement while the store is sure
 * to exist.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "storage/proc.h"
#include "utils/memutils.h"
#include "utils/resowner.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "store/claim.h"
#include "store/commits_internal.h"
#include "store/directory_internal.h"
#include "store/read_view.h"
#include "store/row_internal.h"
#include "store/slot_internal.h"

/* How a snapshot stands to a store's commits. */
typedef struct Horizon
{
	/* These two tell snapshots apart: the running transactions below an xmax only get fewer. */
	TransactionId xmax;
	uint32 xcnt;

	bool sees_base;		  /* if not, nothing in the store is of use */
	uint64 visible_stamp; /* it sees all commits up to this stamp */
	uint64 later_stamp;	  /* it sees none after this one */
	bool knows_newest;
	TimestampTz newest; /* the event clock */
} Horizon;

/* A page of the entries of a commit that the snapshot does not see. */
typedef struct UnseenPage
{
	uint64 first_stamp;
	const AimReplacedPage *page; /* valid only under the list's lock, and until the view expires */
	uint32 count;
	TransactionId xid;
} UnseenPage;

struct AimReadView
{
	dlist_node link; /* in open_views */
	ResourceOwner owner;
	AimStore *store;
	Snapshot snapshot; /* NULL for the view that a transaction keeps; see keep_horizon() */
	CommandId command;
	Horizon horizon;

	bool is_scanning;
	uint32 scan_generation; /* the store's, when it began to scan */

	/* What it has learnt of the unseen commits, up to "known_stamp".  Made when first needed. */
	MemoryContext context;
	uint64 known_stamp;
	UnseenPage *pages; /* in the order of their stamps */
	int npages;
	int pages_capacity;

	/* The slots that the first "npages_marked" of those have changed. */
	int npages_marked;
	List *changed;
	uint64 **changed_bits; /* a bitmap for each stripe that has any */
	uint32 nstripes;
};

static dlist_head open_views = DLIST_STATIC_INIT(open_views);

static inline AimCommitList *
list_of(const AimReadView *view)
{
	return &view->store->shared->commits;
}

/* Return true if a snapshot sees a transaction that has committed, or that is our own. */
static bool
sees(Snapshot snapshot, FullTransactionId full_xid)
{
	TransactionId xid = XidFromFullTransactionId(full_xid);

	/* An id that is older than any snapshot can look new, once the counter has wrapped around. */
	return !TransactionIdIsNormal(xid) || !XidInMVCCSnapshot(xid, snapshot) ||
		   TransactionIdIsCurrentTransactionId(xid) ||
		   U64FromFullTransactionId(ReadNextFullTransactionId()) -
				   U64FromFullTransactionId(full_xid) >
			   MaxTransactionId / 2;
}

/*
 * Find a snapshot's horizon, by walking back from the newest commit.  Each commit that the snapshot
 * sees proves that it sees those that were in the list by then, so the walk is short.  The caller
 * has passed the barrier, and holds the list's lock.
 */
static Horizon
find_horizon(AimStore *store, Snapshot snapshot)
{
	AimCommitList *list = &store->shared->commits;
	uint64 unproved = pg_atomic_read_u64(&list->last_stamp);
	uint64 proved = 0;
	TimestampTz newest_seen = DT_NOBEGIN;
	Horizon horizon = {.xmax = snapshot->xmax,
					   .xcnt = snapshot->xcnt,
					   .sees_base =
						   !snapshot->takenDuringRecovery && sees(snapshot, list->base_xid),
					   .visible_stamp = unproved,
					   .later_stamp = unproved,
					   .newest = aim_store_newest(store)};

	for (AimRef ref = list->newest; ref != AIM_NO_REF && unproved > proved;)
	{
		const AimCommit *commit = aim_commit_at(store, ref);

		if (sees(snapshot, commit->xid))
		{
			proved = Max(proved, commit->follows_stamp);
			newest_seen = Max(newest_seen, commit->newest);
		}
		else
		{
			horizon.visible_stamp = commit->after_stamp;
			horizon.newest = Max(commit->newest_before, newest_seen);
		}
		unproved = commit->after_stamp;
		ref = commit->older;
	}

	/* Nothing is known of the commits whose records are gone, unless they have been proved. */
	horizon.knows_newest = horizon.sees_base && unproved <= proved;
	if (unproved > proved)
		horizon.visible_stamp = proved;
	return horizon;
}

/* Return true if the view's caller must read the tables for any profile that may have changed. */
bool
aim_read_view_has_expired(const AimReadView *view)
{
	pg_read_barrier();
	return !view->horizon.sees_base ||
		   pg_atomic_read_u64(&list_of(view)->trimmed_stamp) > view->horizon.visible_stamp;
}

/*
 * Announce what this process's views of a store need.  To need more than before, the caller must
 * hold the list's lock.
 */
static void
announce(AimStore *store)
{
	AimStoreUser *user = &store->shared->users[MyProcNumber];
	uint64 needs_after = AIM_NO_STAMP;
	uint64 scans_after = AIM_NO_STAMP;
	uint32 generation = 0;
	dlist_iter iterator;

	dlist_foreach (iterator, &open_views)
	{
		const AimReadView *view = dlist_container(AimReadView, link, iterator.cur);

		if (view->store != store)
			continue;
		if (!aim_read_view_has_expired(view))
			needs_after = Min(needs_after, view->horizon.visible_stamp);
		if (!view->is_scanning)
			continue;
		if (scans_after == AIM_NO_STAMP ||
			aim_slot_may_be_recycled(view->scan_generation, generation))
			generation = view->scan_generation;
		scans_after = Min(scans_after, view->horizon.visible_stamp);
	}
	pg_atomic_write_u64(&user->needs_after, needs_after);
	pg_atomic_write_u64(&user->scans_after, scans_after);
	if (scans_after != AIM_NO_STAMP)
		pg_atomic_write_u32(&user->scan_generation, generation);
}

/* Close a view, and free it.  Cannot fail. */
void
aim_read_view_close(AimReadView *view)
{
	dlist_delete(&view->link);
	announce(view->store);
	if (view->context != NULL)
		MemoryContextDelete(view->context);
	pfree(view);
}

/* Close this process's views of a store that is going away, or with NULL those of all stores. */
void
aim_read_view_close_all(const AimStore *store)
{
	dlist_mutable_iter iterator;

	dlist_foreach_modify (iterator, &open_views)
	{
		AimReadView *view = dlist_container(AimReadView, link, iterator.cur);

		if (store == NULL || view->store == store)
			aim_read_view_close(view);
	}
}

/*
 * A ResourceReleaseCallback: close the views of the current resource owner, before its locks go.
 * After a commit its locks pass to its parent, and so does the view that the transaction keeps.
 */
static void
release_views(ResourceReleasePhase phase, bool is_commit, bool is_top_level, void *unused)
{
	dlist_mutable_iter iterator;

	if (phase != RESOURCE_RELEASE_BEFORE_LOCKS)
		return;
	dlist_foreach_modify (iterator, &open_views)
	{
		AimReadView *view = dlist_container(AimReadView, link, iterator.cur);

		if (view->owner != CurrentResourceOwner)
			continue;
		view->owner = ResourceOwnerGetParent(view->owner);
		if (!is_commit || view->snapshot != NULL || view->owner == NULL)
			aim_read_view_close(view);
	}
}

/* Make a view that has no horizon yet, for the current resource owner. */
static AimReadView *
create_view(AimStore *store, Snapshot snapshot)
{
	static bool has_callback;
	AimReadView *view;

	if (!has_callback)
		RegisterResourceReleaseCallback(release_views, NULL);
	has_callback = true;

	view = MemoryContextAlloc(TopMemoryContext, sizeof(AimReadView));
	*view = (AimReadView){.owner = CurrentResourceOwner, .store = store, .snapshot = snapshot};
	dlist_push_head(&open_views, &view->link);
	return view;
}

/* Return the view that this transaction keeps of a store, or NULL. */
static const AimReadView *
find_kept(const AimStore *store)
{
	dlist_iter iterator;

	dlist_foreach (iterator, &open_views)
	{
		const AimReadView *view = dlist_container(AimReadView, link, iterator.cur);

		if (view->store == store && view->snapshot == NULL)
			return view;
	}
	return NULL;
}

/*
 * Keep a view's horizon for the later statements of a transaction that has one snapshot.  The
 * versions that they need then stay in memory, as far as the limit allows.
 */
static void
keep_horizon(const AimReadView *view)
{
	create_view(view->store, NULL)->horizon = view->horizon;
}

/*
 * Open a view of a store for an MVCC snapshot.  The caller has taken the snapshot, then passed the
 * barrier, and keeps the snapshot until it closes the view.
 */
AimReadView *
aim_read_view_open(AimStore *store, Snapshot snapshot)
{
	const AimReadView *kept = find_kept(store);
	AimReadView *view = create_view(store, snapshot);

	Assert(IsMVCCSnapshot(snapshot) && MyProcNumber < MaxBackends);
	view->command = snapshot->curcid;

	LWLockAcquire(&list_of(view)->lock, LW_SHARED);
	if (kept != NULL && kept->horizon.xmax == snapshot->xmax &&
		kept->horizon.xcnt == snapshot->xcnt)
		view->horizon = kept->horizon;
	else
		view->horizon = find_horizon(store, snapshot);
	announce(store);
	LWLockRelease(&list_of(view)->lock);

	view->known_stamp = view->horizon.visible_stamp;
	if (kept == NULL && IsolationUsesXactSnapshot() && !IsParallelWorker())
		keep_horizon(view);
	return view;
}

/*
 * Give a parallel worker's new view the visible stamp of its leader's, which has the same snapshot.
 * By now the list may no longer prove as much.
 */
void
aim_read_view_adopt(AimReadView *view, uint64 visible_stamp)
{
	view->horizon.visible_stamp = Max(view->horizon.visible_stamp, visible_stamp);
	view->known_stamp = view->horizon.visible_stamp;
}

/* Return the store that a view reads. */
AimStore *
aim_read_view_store(const AimReadView *view)
{
	return view->store;
}

/* Return the stamp up to which the view's snapshot sees every commit. */
uint64
aim_read_view_visible_stamp(const AimReadView *view)
{
	return view->horizon.visible_stamp;
}

/*
 * Set "*newest" to the latest event time of the committed transactions that the snapshot sees.
 * Returns false if only the tables can tell.
 */
bool
aim_read_view_newest(const AimReadView *view, TimestampTz *newest)
{
	*newest = view->horizon.newest;
	return view->horizon.knows_newest;
}

/*
 * Prepare to read slots without knowing their keys.  From now until the view is closed, each key
 * that the snapshot sees keeps its slot, even if the view expires or the profile is evicted.
 * Returns false if the view has expired already or the store is not complete, since some of those
 * keys may then have no slot.
 */
bool
aim_read_view_begin_scan(AimReadView *view)
{
	if (view->is_scanning)
		return true;

	LWLockAcquire(&list_of(view)->lock, LW_SHARED);
	view->is_scanning = !aim_read_view_has_expired(view) && aim_store_is_complete(view->store);
	view->scan_generation = aim_store_generation(view->store);
	announce(view->store);
	LWLockRelease(&list_of(view)->lock);
	return view->is_scanning;
}

/* Switch to the view's own memory context, making it if need be, and return the previous one. */
static MemoryContext
enter_context(AimReadView *view)
{
	if (view->context == NULL)
		view->context =
			AllocSetContextCreate(TopMemoryContext, "aim read view", ALLOCSET_SMALL_SIZES);
	return MemoryContextSwitchTo(view->context);
}

/* Add the pages of a commit that the snapshot does not see to those that the view knows. */
static void
add_unseen(AimReadView *view, const AimCommit *commit)
{
	uint64 stamp = commit->after_stamp + 1;

	for (AimRef ref = commit->replaced; ref != AIM_NO_REF;)
	{
		const AimReplacedPage *page = aim_replaced_page_at(view->store, ref);

		if (view->npages == view->pages_capacity)
		{
			int capacity = Max(view->pages_capacity * 2, 8);
			Size size_bytes = capacity * sizeof(UnseenPage);

			view->pages =
				view->pages == NULL ? palloc(size_bytes) : repalloc(view->pages, size_bytes);
			view->pages_capacity = capacity;
		}
		view->pages[view->npages++] =
			(UnseenPage){stamp, page, page->count, XidFromFullTransactionId(commit->xid)};
		stamp += page->count;
		ref = page->next;
	}
}

/*
 * Learn of the commits that have been added since the last call.  The caller holds the list's lock.
 * Returns false if the view has expired.
 */
static bool
catch_up(AimReadView *view)
{
	AimCommitList *list = list_of(view);
	List *unseen = NIL;
	MemoryContext caller;

	if (aim_read_view_has_expired(view))
		return false;
	if (view->known_stamp == pg_atomic_read_u64(&list->last_stamp))
		return true;

	caller = enter_context(view);
	for (AimRef ref = list->newest; ref != AIM_NO_REF;)
	{
		AimCommit *commit = aim_commit_at(view->store, ref);

		if (commit->last_stamp <= view->known_stamp)
			break;
		if (commit->last_stamp > view->horizon.later_stamp || !sees(view->snapshot, commit->xid))
			unseen = lappend(unseen, commit);
		ref = commit->older;
	}
	for (int i = list_length(unseen) - 1; i >= 0; i--)
		add_unseen(view, list_nth(unseen, i));
	view->known_stamp = pg_atomic_read_u64(&list->last_stamp);
	list_free(unseen);
	MemoryContextSwitchTo(caller);
	return true;
}

static int
compare_stamp(const void *stamp, const void *element)
{
	uint64 wanted = *(const uint64 *) stamp;
	const UnseenPage *page = element;

	return wanted < page->first_stamp ? -1 : wanted >= page->first_stamp + page->count;
}

/* Return the page that has a stamp, or NULL if the snapshot sees its commit.  After catch_up(). */
static const UnseenPage *
find_unseen(const AimReadView *view, uint64 stamp)
{
	if (stamp <= view->horizon.visible_stamp || view->npages == 0)
		return NULL;
	return bsearch(&stamp, view->pages, view->npages, sizeof(UnseenPage), compare_stamp);
}

/* Fill in a row from a version of a slot whose group is locked, or that we have claimed. */
static inline AimViewResult
read_version(AimStore *store, AimRow *row, const AimSlot *slot, AimRef version)
{
	if (likely(aim_row_read_version(row, store, slot, version)))
		return AIM_VIEW_FOUND;
	if (version != AIM_UNCACHED)
		return AIM_VIEW_NO_PROFILE;
	row->key_word = aim_row_copy_slot_key(store, slot);
	return AIM_VIEW_UNCACHED;
}

/* Read a slot whose stamp was too high to be sure that the snapshot sees it. */
static pg_noinline AimViewResult
read_changed(AimReadView *view, AimRow *row, AimSlotGroup *group, const AimSlot *slot)
{
	AimStore *store = view->store;
	AimViewResult result = AIM_VIEW_EXPIRED;
	AimReplaced found;
	bool is_current;

	/* With the list's lock, all stamps that the slot can have are in the list, and stay there. */
	LWLockAcquire(&list_of(view)->lock, LW_SHARED);
	is_current = catch_up(view);
	LWLockAcquire(&group->lock, LW_SHARED);
	found = (AimReplaced){slot->version, slot->batch, slot->stamp};

	if (is_current || found.stamp <= view->horizon.visible_stamp)
	{
		const UnseenPage *unseen;

		while ((unseen = find_unseen(view, found.stamp)) != NULL)
			found = unseen->page->entries[found.stamp - unseen->first_stamp];
		row->batch = found.batch;
		result = read_version(store, row, slot, found.version);
	}
	else
		row->key_word = aim_row_copy_slot_key(store, slot);

	LWLockRelease(&group->lock);
	LWLockRelease(&list_of(view)->lock);
	return result;
}

/*
 * Read the profile that the snapshot sees in a slot, which includes what this transaction's earlier
 * commands have written.  Boxes are made in the current memory context.
 *
 * Unless the view is scanning, the slot may have gone to another key since the caller found it.
 */
AimViewResult
aim_read_view_read(AimReadView *view, AimRow *row, uint32 slot)
{
	AimStore *store = view->store;
	AimSlotGroup *group = aim_store_group(store, slot);
	const AimSlot *place = &group->slots[slot % AIM_GROUP_SLOTS];
	const AimWrite *write = store->writes != NULL ? aim_claim_own_write(store, slot) : NULL;
	AimViewResult result;

	if (write != NULL && write->first_command < view->command)
	{
		if (write->last_command >= view->command)
			return AIM_VIEW_OVERWRITTEN;
		row->batch = write->batch;
		return read_version(store, row, place, write->version);
	}
	if (unlikely(!view->horizon.sees_base))
		return AIM_VIEW_NO_PROFILE;

	LWLockAcquire(&group->lock, LW_SHARED);
	if (unlikely(place->stamp > view->horizon.visible_stamp))
	{
		LWLockRelease(&group->lock);
		return read_changed(view, row, group, place);
	}
	row->batch = place->batch;
	result = read_version(store, row, place, place->version);
	LWLockRelease(&group->lock);
	return result;
}

/*
 * Read a key's profile as aim_read_view_read() does that of a slot, and set "*slot" to its slot or
 * to AIM_NO_SLOT.  If the view has expired by the end of this, AIM_VIEW_NO_PROFILE may be wrong,
 * unless this transaction has written the slot.
 */
AimViewResult
aim_read_view_read_key(AimReadView *view, AimRow *row, AimKey key, uint32 *slot)
{
	AimViewResult result;

	*slot = aim_directory_lock_key(view->store, key);
	if (*slot != AIM_NO_SLOT)
		result = aim_read_view_read(view, row, *slot);
	else
		result = aim_store_is_complete(view->store) ? AIM_VIEW_NO_PROFILE : AIM_VIEW_UNCACHED;
	aim_directory_unlock_key(view->store, key);
	return result;
}

/* Return true if this transaction has truncated, unloaded or restored the view's matrix. */
bool
aim_read_view_has_own_base(const AimReadView *view)
{
	return FullTransactionIdIsValid(list_of(view)->base_xid) &&
		   FullTransactionIdEquals(list_of(view)->base_xid, GetTopFullTransactionIdIfAny());
}

/* Add a slot to the view's changed ones, unless it is there.  Call this in the view's context. */
static inline void
note_changed(AimReadView *view, uint32 slot)
{
	uint32 stripe = slot / AIM_STRIPE_SLOTS;
	uint64 *word;

	if (unlikely(stripe >= view->nstripes))
	{
		uint32 nstripes = Max(aim_stripes_count(aim_store_nslots(view->store)), view->nstripes * 2);
		uint64 **bits = palloc0(nstripes * sizeof(uint64 *));

		for (uint32 i = 0; i < view->nstripes; i++)
			bits[i] = view->changed_bits[i];
		view->changed_bits = bits;
		view->nstripes = nstripes;
	}
	if (unlikely(view->changed_bits[stripe] == NULL))
		view->changed_bits[stripe] = palloc0(sizeof(uint64[AIM_STRIPE_GROUPS]));

	word = &view->changed_bits[stripe][slot % AIM_STRIPE_SLOTS / AIM_GROUP_SLOTS];
	if ((*word & aim_slot_bit(slot)) == 0)
		view->changed = lappend_int(view->changed, (int) slot);
	*word |= aim_slot_bit(slot);
}

/*
 * Bring the view's changed slots up to date, so that they include all whose version, as anyone has
 * read it before this call, is too new for the snapshot.  Returns false if the view has expired.
 */
static bool
update_changed(AimReadView *view)
{
	AimCommitList *list = list_of(view);
	bool is_current;

	pg_read_barrier();
	if (view->npages_marked == view->npages &&
		view->known_stamp == pg_atomic_read_u64(&list->last_stamp))
		return true;

	LWLockAcquire(&list->lock, LW_SHARED);
	is_current = catch_up(view);
	for (; is_current && view->npages_marked < view->npages; view->npages_marked++)
	{
		const AimReplacedPage *page = view->pages[view->npages_marked].page;
		MemoryContext caller = enter_context(view);

		for (uint32 i = 0; i < page->count; i++)
			if (page->entries[i].slot != AIM_NO_SLOT)
				note_changed(view, page->entries[i].slot);
		MemoryContextSwitchTo(caller);
	}
	LWLockRelease(&list->lock);
	return is_current;
}

/* Return a bit for each slot of a group whose stamp is too high to be sure of. */
static uint64
find_high_stamps(const AimReadView *view, uint32 first_slot)
{
	AimSlotGroup *group = aim_store_group(view->store, first_slot);
	uint64 bits = 0;

	LWLockAcquire(&group->lock, LW_SHARED);
	for (int i = 0; i < AIM_GROUP_SLOTS; i++)
		if (group->slots[i].stamp > view->horizon.visible_stamp)
			bits |= aim_slot_bit(i);
	LWLockRelease(&group->lock);
	return bits;
}

/*
 * In a bitmap of a stripe's slots, set the bit of each whose cached values may be too new for the
 * snapshot.  Returns true if there are any.  The caller has pinned the stripe.
 */
bool
aim_read_view_mark_changed(AimReadView *view, uint32 stripe, uint64 *slots)
{
	uint32 first = stripe * AIM_STRIPE_SLOTS;
	uint32 nslots = aim_store_nslots(view->store);
	bool is_current = update_changed(view);
	uint64 any = 0;

	if (is_current && (stripe >= view->nstripes || view->changed_bits[stripe] == NULL))
		return false;

	for (int i = 0; i < AIM_STRIPE_GROUPS && first + i * AIM_GROUP_SLOTS < nslots; i++)
	{
		uint64 bits = is_current ? view->changed_bits[stripe][i]
								 : find_high_stamps(view, first + i * AIM_GROUP_SLOTS);

		slots[i] |= bits;
		any |= bits;
	}
	return any != 0;
}

/*
 * Set "*slots" to the list of the slots that transactions which the snapshot does not see have
 * changed.  It belongs to the view, and later calls only append to it.  Returns false if the view
 * has expired.
 */
bool
aim_read_view_list_changed(AimReadView *view, const List **slots)
{
	bool is_current = update_changed(view);

	*slots = view->changed;
	return is_current;
}

/* List the serializable transactions that have changed the store, and have not yet published. */
static List *
list_open_writers(const AimStore *store)
{
	List *xids = NIL;

	for (int i = 0; i < MaxBackends; i++)
	{
		TransactionId xid = pg_atomic_read_u32(&store->shared->users[i].serializable_xid);

		if (TransactionIdIsValid(xid))
			xids = lappend_oid(xids, xid);
	}
	return xids;
}

/* Append the transactions that have published changes to a slot which the snapshot does not see. */
static List *
add_slot_writers(const AimReadView *view, uint32 slot, List *xids)
{
	AimSlotGroup *group = aim_store_group(view->store, slot);
	const UnseenPage *unseen;
	uint64 stamp;

	LWLockAcquire(&group->lock, LW_SHARED);
	stamp = group->slots[slot % AIM_GROUP_SLOTS].stamp;
	LWLockRelease(&group->lock);

	while ((unseen = find_unseen(view, stamp)) != NULL)
	{
		xids = lappend_oid(xids, unseen->xid);
		stamp = unseen->page->entries[stamp - unseen->first_stamp].stamp;
	}
	return xids;
}

/*
 * For SERIALIZABLE: set "*xids" to a list of the transactions, open or committed, that have changed
 * a slot and that the snapshot does not see.  With AIM_NO_SLOT it is those of all slots.  The ids
 * are stored as OIDs, and may repeat or include our own.  Returns false if the view has expired.
 *
 * A writer is in the list of commits before it stops counting as open, so the open ones come first.
 */
bool
aim_read_view_list_writers(AimReadView *view, uint32 slot, List **xids)
{
	TransactionId holder =
		slot != AIM_NO_SLOT ? aim_claim_holder(view->store, slot) : InvalidTransactionId;
	bool is_current;

	*xids = slot == AIM_NO_SLOT ? list_open_writers(view->store) : NIL;
	if (TransactionIdIsValid(holder))
		*xids = list_make1_oid(holder);

	LWLockAcquire(&list_of(view)->lock, LW_SHARED);
	is_current = catch_up(view);
	if (is_current && slot != AIM_NO_SLOT)
		*xids = add_slot_writers(view, slot, *xids);
	for (int i = 0; is_current && slot == AIM_NO_SLOT && i < view->npages; i++)
		if (i == 0 || view->pages[i].xid != view->pages[i - 1].xid)
			*xids = lappend_oid(*xids, view->pages[i].xid);
	LWLockRelease(&list_of(view)->lock);
	return is_current;
}
