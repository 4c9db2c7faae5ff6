/*
 * handle.c
 *		What a matrix keeps in shared memory.
 *
 * When a matrix is first used it gets an AimSharedMatrix, which leads to its store once the
 * profiles are loaded.  Whoever has a lock on the matrix can rely on both staying in place.  A
 * process reaches them through its *matrix handle*.
 *
 * Nothing is freed at commit, because freeing can fail.  A store that is no longer needed is put
 * on a list, and an AimSharedMatrix is garbage once its tie is gone.  The worker, or the next
 * session to open a matrix, collects both.
 */
#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_class.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/inval.h"
#include "utils/memutils.h"

#include "compat.h"
#include "shmem/area.h"
#include "shmem/launch.h"
#include "shmem/memory.h"
#include "store/backlog.h"
#include "store/handle_internal.h"
#include "store/secondary.h"
#include "store/store_internal.h"
#include "store/stripe.h"

/* This process's handles.  All are dropped after any store or matrix has been freed. */
static MemoryContext handle_context;
static List *handles;
static uint64 handles_as_of; /* the area's count of "frees" when they were last dropped */

/* What tells one AimSharedMatrix from all others. */
typedef struct MatrixId
{
	Oid relid;
	Oid tie;
} MatrixId;

/* Whether this transaction may leave a matrix to be freed, by how it ends. */
static bool garbage_if_committed;
static bool garbage_if_aborted;

/* Return where the cursors of a matrix's subqueues begin in its AimSharedMatrix. */
static Size
cursors_offset(void)
{
	return MAXALIGN(offsetof(AimSharedMatrix, committing) + MaxBackends * sizeof(pg_atomic_uint32));
}

/* Return the cursors of a matrix's subqueues. */
AimQueueCursor *
aim_handle_cursors(AimSharedMatrix *shared)
{
	return (AimQueueCursor *) ((char *) shared + cursors_offset());
}

/* Return the size of an AimSharedMatrix, with its cursors. */
Size
aim_handle_shared_bytes(int nsubqueues)
{
	return cursors_offset() + nsubqueues * sizeof(AimQueueCursor);
}

/*
 * Return the link that leads to a matrix's AimSharedMatrix, or else the link that ends the list.
 * The caller holds the area's lock.
 */
dsa_pointer *
aim_handle_find_link(Oid relid, Oid tie)
{
	dsa_pointer *link = &aim_area_root()->handles;

	Assert(LWLockHeldByMe(&aim_area_root()->lock));
	while (DsaPointerIsValid(*link))
	{
		AimSharedMatrix *shared = aim_area_address(*link);

		if (shared->relid == relid && shared->tie == tie)
			break;
		link = &shared->next;
	}
	return link;
}

/* Allocate and initialize a matrix's AimSharedMatrix, which the caller puts on the area's list. */
static dsa_pointer
create_shared(const AimMatrix *matrix, FullTransactionId base_xid)
{
	int nsubqueues = aim_matrix_count_subqueues(matrix);
	dsa_pointer pointer = aim_memory_allocate(aim_handle_shared_bytes(nsubqueues));
	AimSharedMatrix *shared = aim_area_address(pointer);

	memset(shared, 0, aim_handle_shared_bytes(nsubqueues));
	shared->relid = matrix->relid;
	shared->tie = matrix->parts.tie;
	shared->base_xid = base_xid;
	pg_atomic_init_u64(&shared->last_serial, 0);
	pg_atomic_init_u64(&shared->last_batch, 0);
	pg_atomic_init_u64(&shared->events, 0);
	pg_atomic_init_u64(&shared->late_events, 0);
	pg_atomic_init_u64(&shared->skipped_events, 0);
	for (int i = 0; i < AIM_NVARIABLES; i++)
		pg_atomic_init_u64(&shared->variables[i], 0);
	for (int i = 0; i < AIM_NROOTS; i++)
		aim_area_init_lock(&shared->roots[i].lock, AIM_TRANCHE_CAMPAIGNS);
	aim_pool_create(&shared->pool);
	shared->is_distributed = aim_matrix_is_distributed(matrix);
	shared->nsubqueues = nsubqueues;
	for (int i = 0; i < nsubqueues; i++)
		aim_queue_cursor_init(&aim_handle_cursors(shared)[i], aim_matrix_is_async(matrix));
	pg_atomic_init_u32(&shared->ncommitting, 0);
	for (int i = 0; i < MaxBackends; i++)
		pg_atomic_init_u32(&shared->committing[i], InvalidTransactionId);

	/*
	 * This transaction may have created the matrix, which an abort would then take away.  And it
	 * may take the place of one that was dropped with the extension, which nothing announces.
	 */
	garbage_if_aborted = garbage_if_committed = true;
	return pointer;
}

/* Make this process's handle on a matrix, and the shared part too if no process has. */
static AimMatrixHandle *
attach_handle(const AimMatrix *matrix)
{
	AimAreaRoot *root = aim_area_root();
	FullTransactionId tied_by = aim_parts_tied_by(matrix->parts.tie);
	AimMatrixHandle *handle;
	MemoryContext caller;
	dsa_pointer *link;

	if (handle_context == NULL)
		handle_context =
			AllocSetContextCreate(TopMemoryContext, "aim matrix handles", ALLOCSET_DEFAULT_SIZES);
	handle = MemoryContextAlloc(handle_context, sizeof(AimMatrixHandle));
	handle->relid = matrix->relid;
	handle->tie = matrix->parts.tie;
	handle->store = NULL;
	memset(handle->root_caches, 0, sizeof(handle->root_caches));

	LWLockAcquire(&root->lock, LW_EXCLUSIVE);
	link = aim_handle_find_link(handle->relid, handle->tie);
	if (!DsaPointerIsValid(*link))
		*link = create_shared(matrix, tied_by);
	handle->shared = aim_area_address(*link);
	LWLockRelease(&root->lock);
	handle->variables = handle->shared->variables;
	handle->roots = handle->shared->roots;
	handle->cursors = aim_handle_cursors(handle->shared);
	aim_pool_attach(&handle->pool, &handle->shared->pool);

	caller = MemoryContextSwitchTo(handle_context);
	handles = lappend(handles, handle);
	MemoryContextSwitchTo(caller);
	return handle;
}

/*
 * Return the handle of a matrix that the caller has locked.  It is good until the transaction ends.
 * This also collects garbage, and starts the database's worker if none is running.  Not for use
 * during recovery: shared memory does not follow WAL.
 */
AimMatrixHandle *
aim_handle_open(const AimMatrix *matrix)
{
	AimMatrixHandle *handle = NULL;
	ListCell *cell;

	/* A parallel worker shares its leader's locks, and so could not tell what that is dropping. */
	if (unlikely(pg_atomic_read_u32(&aim_area_root()->garbage) != 0) && !IsInParallelMode())
		aim_handle_collect_garbage();

	foreach (cell, handles)
	{
		AimMatrixHandle *open = lfirst(cell);

		if (open->relid == matrix->relid && open->tie == matrix->parts.tie)
			handle = open;
	}
	if (handle == NULL)
		handle = attach_handle(matrix);

	aim_launch_ensure_worker();
	return handle;
}

/* Make this process's AimStore for a store of the matrix.  It lasts as long as the handles do. */
AimStore *
aim_handle_attach_store(dsa_pointer pointer, const AimMatrix *matrix)
{
	AimStore *store = MemoryContextAlloc(handle_context, sizeof(AimStore));

	aim_store_attach(store, pointer);
	store->key = matrix->key;
	return store;
}

#ifdef USE_ASSERT_CHECKING
/* Return true if a key's description is in memory that lasts until the transaction has ended. */
static bool
lasts_for_transaction(const AimMatrix *matrix)
{
	MemoryContext context = GetMemoryChunkContext(matrix->key);

	return context == TopTransactionContext || context->parent == TopTransactionContext ||
		   context->parent == CacheMemoryContext;
}
#endif

/* Return the store of a matrix that the caller has locked, or NULL if it is not loaded. */
AimStore *
aim_handle_store(AimMatrixHandle *handle, const AimMatrix *matrix)
{
	/* With the matrix locked this can only change from invalid to valid. */
	dsa_pointer pointer = *(volatile dsa_pointer *) &handle->shared->store;
	AimStore *store = handle->store;

	Assert(lasts_for_transaction(matrix));
	if (!DsaPointerIsValid(pointer))
		return NULL;
	pg_read_barrier();

	if (store == NULL || store->pointer != pointer ||
		store->serial != ((AimSharedStore *) aim_area_address(pointer))->serial)
		store = handle->store = aim_handle_attach_store(pointer, matrix);
	store->key = matrix->key;
	return store;
}

/*
 * Return this process's private memory for a root, in which its owner can remember addresses in the
 * handle's pool.  It starts zeroed, and lasts as long as the handle and so as those addresses.
 * Every call for a root must ask for the same size.
 */
void *
aim_handle_root_cache(AimMatrixHandle *handle, AimRoot root, Size size_bytes)
{
	if (unlikely(handle->root_caches[root] == NULL))
		handle->root_caches[root] = MemoryContextAllocZero(handle_context, size_bytes);
	return handle->root_caches[root];
}

/* Return a number that no earlier call for the matrix has returned, to tell its objects apart. */
uint64
aim_handle_draw_serial(AimMatrixHandle *handle)
{
	return pg_atomic_add_fetch_u64(&handle->shared->last_serial, 1);
}

/* Return a batch number that is higher than all that have been drawn for the matrix. */
uint64
aim_handle_draw_batch(AimMatrixHandle *handle)
{
	return pg_atomic_add_fetch_u64(&handle->shared->last_batch, 1);
}

/* Return the highest batch number that has been drawn for the matrix, committed or not. */
uint64
aim_handle_last_batch(const AimMatrixHandle *handle)
{
	return pg_atomic_read_u64(&handle->shared->last_batch);
}

/* Make sure that batch numbers drawn from now on are above "batch".  No writer may be running. */
void
aim_handle_raise_last_batch(AimMatrixHandle *handle, uint64 batch)
{
	if (batch > pg_atomic_read_u64(&handle->shared->last_batch))
		pg_atomic_write_u64(&handle->shared->last_batch, batch);
}

static LOCKTAG
lock_tag(Oid relid, AimMatrixLock which)
{
	LOCKTAG tag;

	SET_LOCKTAG_OBJECT(tag, MyDatabaseId, RelationRelationId, relid, which);
	return tag;
}

/*
 * Take one of a matrix's heavyweight locks, exclusively.  Returns false if another has it and
 * "wait" is not set.  The lock lasts for the transaction, unless "for_session" is set.  An abort
 * releases even a session's lock; after an error between transactions, worker/process.c does.
 */
bool
aim_handle_lock(Oid relid, AimMatrixLock which, bool for_session, bool wait)
{
	LOCKTAG tag = lock_tag(relid, which);

	return LockAcquire(&tag, ExclusiveLock, for_session, !wait) != LOCKACQUIRE_NOT_AVAIL;
}

/* Release a lock that aim_handle_lock() took with the same arguments. */
void
aim_handle_unlock(Oid relid, AimMatrixLock which, bool for_session)
{
	LOCKTAG tag = lock_tag(relid, which);

	LockRelease(&tag, ExclusiveLock, for_session);
}

/* Free a store that no one else can reach, with its column cache and its indexes. */
static void
free_store(dsa_pointer pointer)
{
	AimStore *store = palloc(sizeof(AimStore));

	aim_store_attach(store, pointer);
	aim_stripes_evict(store);
	aim_secondaries_free(store);
	aim_backlog_free_index(store);
	aim_store_destroy(store);
	pfree(store);
}

/* Free all stores on the area's list of retired ones. */
static void
free_retired_stores(AimAreaRoot *root)
{
	for (;;)
	{
		dsa_pointer pointer;

		LWLockAcquire(&root->lock, LW_EXCLUSIVE);
		pointer = root->retired;
		if (DsaPointerIsValid(pointer))
			root->retired = ((AimSharedStore *) aim_area_address(pointer))->next_retired;
		LWLockRelease(&root->lock);

		if (!DsaPointerIsValid(pointer))
			return;
		pg_atomic_fetch_add_u64(&root->frees, 1);
		free_store(pointer);
	}
}

/* Free all the shared memory of a dropped matrix, unless another process has done so. */
static void
free_shared(AimAreaRoot *root, Oid relid, Oid tie)
{
	AimSharedMatrix *shared = NULL;
	dsa_pointer *link;
	dsa_pointer pointer;

	LWLockAcquire(&root->lock, LW_EXCLUSIVE);
	link = aim_handle_find_link(relid, tie);
	pointer = *link;
	if (DsaPointerIsValid(pointer))
	{
		shared = aim_area_address(pointer);
		*link = shared->next;
	}
	LWLockRelease(&root->lock);

	if (shared == NULL)
		return;
	pg_atomic_fetch_add_u64(&root->frees, 1);
	if (DsaPointerIsValid(shared->store))
		free_store(shared->store);
	aim_pool_destroy(&shared->pool);
	aim_memory_free(pointer, aim_handle_shared_bytes(shared->nsubqueues));
}

/* List a palloc'd MatrixId for each AimSharedMatrix that has this OID, or with InvalidOid all. */
static List *
list_shared(Oid relid)
{
	AimAreaRoot *root = aim_area_root();
	List *ids = NIL;

	LWLockAcquire(&root->lock, LW_SHARED);
	for (dsa_pointer next = root->handles; DsaPointerIsValid(next);)
	{
		const AimSharedMatrix *shared = aim_area_address(next);

		if (!OidIsValid(relid) || shared->relid == relid)
		{
			MatrixId *id = palloc(sizeof(MatrixId));

			*id = (MatrixId){.relid = shared->relid, .tie = shared->tie};
			ids = lappend(ids, id);
		}
		next = shared->next;
	}
	LWLockRelease(&root->lock);
	return ids;
}

/*
 * Free a matrix's shared memory if its tie is gone.  Returns false if that cannot be told yet: a
 * tie that we cannot see may be one that is being created, or one that we are dropping ourselves
 * and may yet bring back.
 *
 * In both cases the matrix is locked, in a mode that conflicts with ExclusiveLock.  Readers come
 * here too, and to ask for AccessExclusiveLock would give them a transaction id.
 */
static bool
free_if_dropped(AimAreaRoot *root, const MatrixId *id)
{
	LOCKTAG tag;

	if (aim_parts_tie_exists(id->tie))
		return true;

	SET_LOCKTAG_RELATION(tag, MyDatabaseId, id->relid);
	if (LockHeldByMe(&tag, AccessExclusiveLock, false) ||
		!ConditionalLockRelationOid(id->relid, ExclusiveLock))
		return false;
	if (!aim_parts_tie_exists(id->tie))
		free_shared(root, id->relid, id->tie);
	UnlockRelationOid(id->relid, ExclusiveLock);
	return true;
}

/* Free the retired stores, and the shared memory of dropped matrices.  Needs a transaction. */
void
aim_handle_collect_garbage(void)
{
	AimAreaRoot *root = aim_area_root();
	List *ids;
	ListCell *cell;

	pg_atomic_exchange_u32(&root->garbage, 0);
	free_retired_stores(root);

	ids = list_shared(InvalidOid);
	AcceptInvalidationMessages();
	foreach (cell, ids)
		if (!free_if_dropped(root, lfirst(cell)))
			pg_atomic_write_u32(&root->garbage, 1);
	list_free_deep(ids);
}

/*
 * Note that this transaction drops a table, so that if it is a matrix, its memory is freed after
 * commit.  Memory that is laid out for another release is left alone, and does not stop the drop.
 */
void
aim_handle_note_drop(Oid relid)
{
	if (!aim_area_is_outdated() && aim_area_exists() && list_shared(relid) != NIL)
		garbage_if_committed = true;
}

/*
 * Wake the worker if the transaction has left garbage, and drop this process's handles if any may
 * lead to freed memory.  Call this at the end of a transaction, when no handle is in use any more.
 */
void
aim_handle_at_end(bool committed)
{
	if (committed ? garbage_if_committed : garbage_if_aborted)
	{
		pg_atomic_write_u32(&aim_area_root()->garbage, 1);
		aim_launch_wake_worker();
	}
	garbage_if_committed = garbage_if_aborted = false;

	if (handles != NIL && handles_as_of != pg_atomic_read_u64(&aim_area_root()->frees))
	{
		handles_as_of = pg_atomic_read_u64(&aim_area_root()->frees);
		handles = NIL;
		MemoryContextReset(handle_context);
	}
}
