/*
 * redefine.c
 *		Locking a matrix to change its definition, and storing the result.
 */
#include "postgres.h"

#include "access/relation.h"
#include "access/xact.h"
#include "common/pg_prng.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "storage/proc.h"
#include "utils/acl.h"
#include "utils/guc.h"
#include "utils/inval.h"
#include "utils/rel.h"

#include "compat.h"
#include "ddl/parts/command.h"
#include "ddl/redefine.h"
#include "distributed/placement/share.h"
#include "expr/guard.h"
#include "expr/sandbox.h"
#include "matrix/cache.h"
#include "matrix/pending.h"
#include "matrix/rights.h"
#include "persist/load.h"
#include "pipeline/dequeue.h"
#include "pipeline/expire.h"
#include "pipeline/statement.h"

/* The longest that a source's writers are held up by a request for a lock that may be given up. */
#define AIM_SOURCE_WAIT_MS 250

/* How a change gets its exclusive lock on the matrix. */
typedef enum Locking
{
	LOCKING_ALONE,
	LOCKING_WITH_SOURCE, /* in a transaction block, after the source if that can be had */
	LOCKING_POLITELY,	 /* without making others wait for long behind the request */
} Locking;

/* Take AccessExclusiveLock on a matrix and on <matrix>_stored. */
static void
lock_exclusively(const AimMatrix *matrix)
{
	/* In the order in which a reader of <matrix>_stored takes them. */
	LockRelationOid(matrix->parts.relids[AIM_PART_STORED], AccessExclusiveLock);
	LockRelationOid(matrix->relid, AccessExclusiveLock);
}

/* Shorten lock_timeout until the returned GUC nesting level is left. */
static int
shorten_timeout(void)
{
	int level = NewGUCNestLevel();
	int wait_ms = Min(DeadlockTimeout / 4 + 1, AIM_SOURCE_WAIT_MS);

	if (LockTimeout == 0 || LockTimeout > wait_ms)
		set_config_option("lock_timeout", psprintf("%d", wait_ms), PGC_USERSET, PGC_S_SESSION,
						  GUC_ACTION_SAVE, true, 0, false);
	return level;
}

/* Guarded work: take the locks of lock_exclusively() under a short lock_timeout. */
static void
lock_briefly(AimGuard *guard, void *matrix)
{
	int level = shorten_timeout();

	lock_exclusively(matrix);
	AtEOXact_GUC(false, level);
}

/*
 * Guarded work: lock the source against writers, and then the matrix, under a short lock_timeout.
 */
static void
lock_with_source(AimGuard *guard, void *matrix)
{
	int level = shorten_timeout();
	ListCell *fed;

	foreach (fed, aim_feed_relations(((AimMatrix *) matrix)->relid))
		LockRelationOid(lfirst_oid(fed), ShareLock);
	lock_exclusively(matrix);
	AtEOXact_GUC(false, level);
}

/* Do work that takes locks.  After a timeout or deadlock, release them and return false. */
static bool
try_locking(AimGuardedWork work, AimMatrix *matrix)
{
	ErrorData *error = aim_guard_catch(work, matrix);

	if (error != NULL && error->sqlerrcode != ERRCODE_LOCK_NOT_AVAILABLE &&
		error->sqlerrcode != ERRCODE_T_R_DEADLOCK_DETECTED)
		ReThrowError(error);
	return error == NULL;
}

/*
 * Lock a matrix exclusively.  While a long transaction uses it, wait for that without blocking
 * others.
 */
static void
lock_politely(AimMatrix *matrix)
{
	LOCKTAG tags[2];

	SET_LOCKTAG_RELATION(tags[0], MyDatabaseId, matrix->relid);
	SET_LOCKTAG_RELATION(tags[1], MyDatabaseId, matrix->parts.relids[AIM_PART_STORED]);
	do
		WaitForLockersMultiple(list_make2(&tags[0], &tags[1]), AccessExclusiveLock, false);
	while (!try_locking(lock_briefly, matrix));
}

/*
 * Return true if this transaction has an exclusive lock on one of the source's matrices, and so
 * blocks the source's writers already.
 */
static bool
holds_a_matrix_of(Oid source)
{
	ListCell *cell;

	foreach (cell, aim_parts_matrices_of_source(source))
	{
		LOCKTAG tag;

		SET_LOCKTAG_RELATION(tag, MyDatabaseId, lfirst_oid(cell));
		if (LockHeldByMe(&tag, AccessExclusiveLock, false))
			return true;
	}
	return false;
}

/*
 * Try to lock a matrix's source against writers, and then the matrix.
 *
 * An insert locks the source first.  If it then waited for the matrix, it would deadlock with a
 * migration that goes on to alter the source, or to create or drop another of its matrices.  So it
 * is better that inserts wait for the source.  But we must not wait long for the matrix while
 * holding the source, as a reader of the matrix may be about to insert.  After a timeout or
 * deadlock we release both, and the caller locks the matrix alone.
 */
static void
try_lock_with_source(AimMatrix *matrix)
{
	(void) try_locking(lock_with_source, matrix);
}

/* The body of aim_redefine_begin() and its variants. */
static AimMatrix *
begin(Oid relid, const char *function, Locking locking, bool awaits_worker)
{
	AimMatrix *matrix;
	Relation relation;
	AimParts parts;

	PreventCommandIfReadOnly(function);
	aim_relation_check_owner(relid);
	aim_statement_check_idle(relid);

	relation = try_relation_open(relid, ShareUpdateExclusiveLock);
	if (relation == NULL || !aim_is_matrix(relation) || !aim_parts_find(relation, &parts))
		aim_matrix_report_missing(relid);

	/*
	 * Load the profiles now: a load is too slow to do under the exclusive lock, and it must use the
	 * definition that a rollback would bring back.
	 */
	matrix = aim_matrix_compile(relation, TopTransactionContext);
	aim_share_refuse(matrix, "change");
	if (matrix->definition->pending != NULL && !aim_pending_is_mine(relid))
		ereport(ERROR, errcode(ERRCODE_OBJECT_IN_USE),
				errmsg("cannot change matrix \"%s\" while an attribute is being added concurrently",
					   matrix->name));
	aim_load_store(aim_handle_open(matrix), matrix);

	if (awaits_worker)
		aim_dequeue_await_worker(matrix);

	if (locking == LOCKING_POLITELY)
		lock_politely(matrix);
	else if (locking == LOCKING_WITH_SOURCE && IsTransactionBlock() &&
			 matrix->definition->kind != AIM_MATRIX_SHARE &&
			 !holds_a_matrix_of(matrix->definition->source))
		try_lock_with_source(matrix);
	lock_exclusively(matrix);
	relation_close(relation, NoLock);
	LockRelationOid(matrix->definition->source, AccessShareLock);
	return matrix;
}

/*
 * Begin a change to a matrix that the current user owns: lock it exclusively, and return a private
 * copy whose definition the caller may change.  Inside a transaction block this also tries to lock
 * the source against writers.  "function" names the caller in error messages.
 *
 * The copy is in the current memory context, because the cache would keep every intermediate state
 * of the matrix until commit.
 */
AimMatrix *
aim_redefine_begin(Oid relid, const char *function)
{
	return begin(relid, function, LOCKING_WITH_SOURCE, false);
}

/*
 * As aim_redefine_begin(), for a change that may go on to apply the queued events.  A long backlog
 * is left to the worker before the writers are locked out.
 */
AimMatrix *
aim_redefine_begin_caught_up(Oid relid, const char *function)
{
	return begin(relid, function, LOCKING_WITH_SOURCE, true);
}

/*
 * As aim_redefine_begin(), for a change that reads a history.  That takes long, so the source is
 * not locked against writers.  The history may have the queued events, so those are applied first.
 */
AimMatrix *
aim_redefine_begin_history(Oid relid, const char *function)
{
	AimMatrix *matrix = begin(relid, function, LOCKING_ALONE, true);

	aim_dequeue_drain(matrix);
	return matrix;
}

/* As aim_redefine_begin(), for a short step of a change that must keep out of the writers' way. */
AimMatrix *
aim_redefine_begin_politely(Oid relid, const char *function)
{
	return begin(relid, function, LOCKING_POLITELY, false);
}

/* Return another private copy of a matrix that is locked exclusively, as it is stored now. */
AimMatrix *
aim_redefine_copy(Oid relid)
{
	Relation relation = relation_open(relid, NoLock);
	AimMatrix *matrix = aim_matrix_compile(relation, TopTransactionContext);

	relation_close(relation, NoLock);
	return matrix;
}

/*
 * Give a definition a new cache_stamp, and invalidate the cached matrix.  The stamp is random: a
 * counter would repeat after a rollback, while memory still has the indexes that the old value
 * stood for, and so would a clock that is set back.
 */
void
aim_redefine_renew_stamp(const AimMatrix *matrix)
{
	matrix->definition->cache_stamp = pg_prng_int64p(&pg_global_prng_state);
	CacheInvalidateRelcacheByRelid(matrix->relid);
}

/*
 * Remember a matrix's event_id_ttl if it is the shortest so far, before the definition is changed.
 * aim_verify() needs that, since profiles may have forgotten ids by it.  The caller has locked the
 * matrix for that change.
 */
void
aim_redefine_note_id_ttl(const AimMatrix *matrix)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	uint64 shortest_us = aim_handle_get(handle, AIM_VARIABLE_SHORTEST_ID_TTL_US);
	uint64 ttl_us = (uint64) matrix->definition->event_id_ttl_us;

	if (shortest_us == 0 || ttl_us < shortest_us)
		aim_handle_set(handle, AIM_VARIABLE_SHORTEST_ID_TTL_US, ttl_us);
}

/* Write the changed definition to the matrix's view.  Open the matrix again to use it. */
void
aim_redefine_store(const AimMatrix *matrix)
{
	AimSandbox sandbox;

	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	aim_command_store_view(aim_relation_sql(matrix->parts.relids[AIM_PART_DEFINITION]),
						   aim_definition_query(matrix->definition));
	aim_sandbox_leave(&sandbox);
	if (matrix->had_pending)
		aim_expire_note_dropped(aim_handle_open(matrix));
}

/*
 * Remove a matrix's abandoned attribute, if it has one and the current user owns it.  That must not
 * keep a command from changing or dropping what it names.
 */
void
aim_redefine_remove_abandoned(const AimMatrix *matrix, const char *command)
{
	if (matrix->had_pending && object_ownercheck(RelationRelationId, matrix->relid, GetUserId()))
		aim_redefine_store(aim_redefine_begin(matrix->relid, command));
}

/* Run an ALTER TABLE action, such as ADD COLUMN, on both the matrix and <matrix>_stored. */
void
aim_redefine_columns(const AimMatrix *matrix, const char *action_sql)
{
	AimSandbox sandbox;

	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	aim_command_run(psprintf("ALTER TABLE %s %s", aim_relation_sql(matrix->relid), action_sql));
	aim_command_run(psprintf("ALTER FOREIGN TABLE %s %s",
							 aim_relation_sql(matrix->parts.relids[AIM_PART_STORED]), action_sql));
	aim_sandbox_leave(&sandbox);
}
