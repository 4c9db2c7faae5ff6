/*
 * cache.c
 *		Each session's cache of compiled matrices.
 *
 * A matrix that has been opened stays allocated until the end of the transaction, even if it is
 * invalidated meanwhile.  So there is nothing to close, and an error leaks nothing.
 */
#include "postgres.h"

#include "access/relation.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/inval.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "compat.h"
#include "matrix/cache.h"
#include "matrix/pending.h"

/* How often aim_matrix_lock_all() lets go of its locks to wait for another. */
#define AIM_MAX_LOCK_RESTARTS 8

typedef struct Entry
{
	Oid relid;
	AimMatrix *matrix;
} Entry;

static HTAB *entries;
/* Counts invalidations, so that compile() can tell whether one arrived while it worked. */
static uint64 invalidations;

static bool
depends_on(const AimMatrix *matrix, Oid relid)
{
	for (int part = 0; part < matrix->parts.count; part++)
		if (matrix->parts.relids[part] == relid)
			return true;
	return matrix->relid == relid || matrix->definition->source == relid ||
		   matrix->definition->dimension == relid;
}

/*
 * Relcache callback: forget the matrices that depend on a relation, or all if "relid" is invalid.
 * Inside a transaction they may still be in use, so they are freed at its end.
 */
static void
invalidate_relation(Datum arg, Oid relid)
{
	HASH_SEQ_STATUS status;
	Entry *entry;

	invalidations++;
	hash_seq_init(&status, entries);
	while ((entry = hash_seq_search(&status)) != NULL)
	{
		if (OidIsValid(relid) && !depends_on(entry->matrix, relid))
			continue;
		if (TopTransactionContext != NULL)
			MemoryContextSetParent(entry->matrix->context, TopTransactionContext);
		else
			MemoryContextDelete(entry->matrix->context);
		hash_search(entries, &entry->relid, HASH_REMOVE, NULL);
	}
}

static void
invalidate_all(Datum arg, int cache, uint32 hash)
{
	invalidate_relation(arg, InvalidOid);
}

/* Create the cache, and register the callbacks that invalidate it. */
void
aim_cache_init(void)
{
	HASHCTL control = {.keysize = sizeof(Oid), .entrysize = sizeof(Entry)};

	entries = hash_create("aim matrices", 16, &control, HASH_ELEM | HASH_BLOBS);
	CacheRegisterRelcacheCallback(invalidate_relation, (Datum) 0);

	/* Compiled conditions, and the privilege checks on them, are kept with their matrix. */
	CacheRegisterSyscacheCallback(PROCOID, invalidate_all, (Datum) 0);
	CacheRegisterSyscacheCallback(AUTHOID, invalidate_all, (Datum) 0);
	CacheRegisterSyscacheCallback(AUTHMEMROLEMEM, invalidate_all, (Datum) 0);
}

/*
 * Compile a matrix into a memory context of its own, and cache it.  If an invalidation arrived
 * meanwhile, the result is not cached and lasts for this transaction only.
 */
static AimMatrix *
compile(Relation relation)
{
	MemoryContext context =
		AllocSetContextCreate(TopTransactionContext, "aim matrix", ALLOCSET_START_SMALL_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	uint64 invalidations_before = invalidations;
	AimMatrix *matrix = aim_matrix_compile(relation, context);

	MemoryContextSwitchTo(caller);
	if (matrix == NULL)
		MemoryContextDelete(context);
	else if (invalidations == invalidations_before)
	{
		Entry *entry = hash_search(entries, &matrix->relid, HASH_ENTER, NULL);

		entry->matrix = matrix;
		MemoryContextSetParent(context, CacheMemoryContext);
	}
	return matrix;
}

/*
 * Lock a matrix until the end of the transaction, and return its compiled definition, which stays
 * allocated as long.  Returns NULL if there is no such relation, or it is not a whole matrix (see
 * parts.c).
 */
AimMatrix *
aim_matrix_try_open(Oid relid, LOCKMODE lockmode)
{
	AimMatrix *matrix = NULL;
	Relation relation;
	const Entry *entry;

	if (lockmode != NoLock)
		LockRelationOid(relid, lockmode);

	entry = hash_search(entries, &relid, HASH_FIND, NULL);
	if (unlikely(entry != NULL && entry->matrix->definition->pending != NULL) &&
		!aim_pending_is_alive(relid))
		invalidate_relation((Datum) 0, relid);
	else if (likely(entry != NULL))
		return entry->matrix;

	relation = try_relation_open(relid, NoLock);
	if (relation == NULL)
		return NULL;
	if (aim_is_matrix(relation))
		matrix = compile(relation);
	relation_close(relation, NoLock);
	return matrix;
}

/*
 * Return true if this transaction may have changed a matrix's definition.  That may yet be rolled
 * back, so nothing that was computed or decoded by it may outlast a rollback in shared memory.
 */
bool
aim_matrix_may_be_redefined(const AimMatrix *matrix)
{
	LOCKTAG tag;

	SET_LOCKTAG_RELATION(tag, MyDatabaseId, matrix->relid);
	return LockHeldByMe(&tag, AccessExclusiveLock, false);
}

/*
 * Lock several matrices, and hold none of these locks while waiting for another.  So the caller
 * does not deadlock with a transaction that changes the same matrices in some other order.
 *
 * This gives up after some attempts, and a list of one needs no such care.  The caller then locks
 * the matrices by opening them.  An attempt also fails if a request is merely queued for the lock,
 * and that request may be waiting for us, which only the server's deadlock check can resolve.
 */
void
aim_matrix_lock_all(const List *relids, LOCKMODE lockmode)
{
	int count = list_length(relids);

	/*
	 * Wait for the first lock, and try the others without waiting.  If one is not available,
	 * release them all and start again with that one.
	 */
	for (int first = 0, nrestarts = 0; count > 1 && nrestarts < AIM_MAX_LOCK_RESTARTS; nrestarts++)
	{
		int nlocked = 1;

		LockRelationOid(list_nth_oid(relids, first), lockmode);
		while (nlocked < count && ConditionalLockRelationOid(
									  list_nth_oid(relids, (first + nlocked) % count), lockmode))
			nlocked++;
		if (nlocked == count)
			return;

		for (; nlocked > 0; nlocked--, first = (first + 1) % count)
			UnlockRelationOid(list_nth_oid(relids, first), lockmode);
		CHECK_FOR_INTERRUPTS();
	}
}

/* Raise the error that says why aim_matrix_try_open() returned NULL for a relation. */
void
aim_matrix_report_missing(Oid relid)
{
	Relation relation = try_relation_open(relid, AccessShareLock);

	if (relation == NULL)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
				errmsg("relation with OID %u does not exist", relid));
	if (!aim_is_matrix(relation))
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("\"%s\" is not a matrix", RelationGetRelationName(relation)));
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("matrix \"%s\" is not whole", RelationGetRelationName(relation)),
			errdetail("It was not made by aim_create_matrix(), or its restore has not finished."));
}

/* Open a matrix as aim_matrix_try_open() does, but raise an error instead of returning NULL. */
AimMatrix *
aim_matrix_open(Oid relid, LOCKMODE lockmode)
{
	AimMatrix *matrix = aim_matrix_try_open(relid, lockmode);

	if (matrix == NULL)
		aim_matrix_report_missing(relid);
	return matrix;
}
