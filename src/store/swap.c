/*
 * swap.c
 *		Giving a matrix a new store.
 *
 * A load fills a store that no one else can see, and installs it for good.  TRUNCATE installs an
 * empty one at once, which its exclusive lock makes safe, and keeps the old one for a rollback.
 */
#include "postgres.h"

#include "access/xact.h"
#include "utils/memutils.h"

#include "shmem/area.h"
#include "shmem/launch.h"
#include "store/commits_internal.h"
#include "store/handle_internal.h"
#include "store/read_view.h"
#include "store/stripe.h"
#include "store/swap.h"

/* A load that is under way, or a replacement of a matrix's store that has yet to commit. */
typedef struct Swap
{
	AimUndoEntry undo;
	AimMatrixHandle *handle;
	AimStore *loading;			/* for a load, the store that it fills; otherwise NULL */
	FullTransactionId base_xid; /* the matrix's, to put back at a rollback */
	AimStore *replaced; /* otherwise, the store to put back at a rollback, if there was one */
} Swap;

static void roll_back_swap(void *entry);

AimUndoStack aim_swap_undo = {.roll_back = roll_back_swap, .merge = aim_undo_never_merge};

/* Make the entry for a swap, which the caller pushes once nothing can fail any more. */
static Swap *
begin_swap(AimMatrixHandle *handle, AimStore *replaced)
{
	Swap *swap = MemoryContextAlloc(TopTransactionContext, sizeof(Swap));

	*swap = (Swap){.handle = handle, .base_xid = handle->shared->base_xid, .replaced = replaced};

	/* Give up the cache now, since eviction finds only the stores that are installed. */
	if (swap->replaced != NULL)
		aim_stripes_evict(swap->replaced);
	return swap;
}

/* Make an empty store for a matrix, without installing it. */
static AimStore *
create_store(AimMatrixHandle *handle, const AimMatrix *matrix)
{
	dsa_pointer pointer = aim_store_create(aim_handle_draw_serial(handle));

	aim_commits_init(aim_area_address(pointer), handle->shared->base_xid);
	return aim_handle_attach_store(pointer, matrix);
}

/* Make "store" the matrix's store for all sessions.  NULL leaves the matrix unloaded. */
static void
install(AimMatrixHandle *handle, AimStore *store)
{
	LWLockAcquire(&aim_area_root()->lock, LW_EXCLUSIVE);
	handle->shared->store = store != NULL ? store->pointer : InvalidDsaPointer;
	LWLockRelease(&aim_area_root()->lock);
	handle->store = store;
}

/*
 * Put a store on the list of those to be freed.  From then on any process may free it, so this one
 * must not touch it again.  Cannot fail.
 */
static void
retire(AimStore *store)
{
	AimAreaRoot *root = aim_area_root();

	Assert(store->writes == NULL);
	aim_read_view_close_all(store);
	aim_pool_return_freed();

	LWLockAcquire(&root->lock, LW_EXCLUSIVE);
	store->shared->next_retired = root->retired;
	root->retired = store->pointer;
	LWLockRelease(&root->lock);
	pg_atomic_write_u32(&root->garbage, 1);
	aim_launch_wake_worker();
}

/*
 * Make an empty store that no one else can see, for the caller to load.  The caller ends with
 * aim_swap_finish_load(); a rollback before that discards the store.
 */
AimStore *
aim_swap_begin_load(AimMatrixHandle *handle, const AimMatrix *matrix)
{
	Swap *swap = begin_swap(handle, NULL);

	swap->loading = create_store(handle, matrix);
	swap->loading->pool.limited = false;
	aim_undo_push(&aim_swap_undo, &swap->undo);
	return swap->loading;
}

/*
 * Install a store that has been loaded.  A rollback does not undo this.  The caller holds the load
 * lock.
 */
void
aim_swap_finish_load(AimMatrixHandle *handle, AimStore *store)
{
	Swap *swap = aim_undo_pop(&aim_swap_undo);

	Assert(swap != NULL && swap->loading == store);
	pfree(swap);
	store->pool.limited = true;
	aim_pool_return_freed();
	install(handle, store);
}

/*
 * Install an empty store.  The old store is retired at commit, or put back at a rollback.  The
 * caller holds AccessExclusiveLock on the matrix.
 */
void
aim_swap_truncate(AimMatrixHandle *handle, const AimMatrix *matrix)
{
	Swap *swap = begin_swap(handle, aim_handle_store(handle, matrix));
	FullTransactionId xid = GetTopFullTransactionId();
	AimStore *store = create_store(handle, matrix);

	handle->shared->base_xid = store->shared->commits.base_xid = xid;
	install(handle, store);
	aim_undo_push(&aim_swap_undo, &swap->undo);
}

/*
 * Leave a matrix without a store, so that its next user loads it anew.  The old store is retired at
 * commit, or put back at a rollback.  The caller holds AccessExclusiveLock on the matrix.
 */
void
aim_swap_unload(AimMatrixHandle *handle, const AimMatrix *matrix)
{
	Swap *swap = begin_swap(handle, aim_handle_store(handle, matrix));

	handle->shared->base_xid = GetTopFullTransactionId();
	aim_undo_push(&aim_swap_undo, &swap->undo);
	install(handle, NULL);
}

/* Return true if this transaction has replaced a store, or is loading one. */
bool
aim_swap_is_pending(void)
{
	return !aim_undo_is_empty(&aim_swap_undo);
}

/* Retire the store that a swap made, and put back the one that it replaced. */
static void
roll_back_swap(void *entry)
{
	Swap *swap = entry;
	AimStore *unwanted = swap->loading;

	if (unwanted == NULL)
	{
		unwanted = swap->handle->store;
		swap->handle->shared->base_xid = swap->base_xid;
		install(swap->handle, swap->replaced);
	}
	if (unwanted != NULL)
		retire(unwanted);
	pfree(swap);
}

/* Retire the stores that this transaction has replaced.  Cannot fail. */
void
aim_swap_at_commit(void)
{
	const Swap *swap;

	while ((swap = aim_undo_pop(&aim_swap_undo)) != NULL)
		if (swap->replaced != NULL)
			retire(swap->replaced);
}
