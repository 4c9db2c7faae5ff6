/*
 * backfill.c
 *		A node's part in aim_backfill(), before and after the history's events.
 *
 * The calls come in one transaction, and what is carried over waits between them in its memory.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "utils/memutils.h"

#include "ddl/redefine.h"
#include "distributed/node/backfill.h"
#include "distributed/node/node.h"
#include "matrix/cache.h"
#include "pipeline/recompute.h"

/* The backfill that is under way.  Its context is NULL if there is none. */
static struct
{
	MemoryContext context;
	MemoryContextCallback on_delete;
	Oid relid;
	AimCarryOver *carry;
} running;

static void
forget_running(void *unused)
{
	running.context = NULL;
}

/* Answer AIM_REQUEST_EMPTY: empty the share's profiles but keep their marks. */
void
aim_node_empty(StringInfo request, StringInfo reply)
{
	Oid relid = aim_node_open(pq_getmsgint64(request), AccessShareLock).matrix->relid;
	MemoryContext caller;

	aim_redefine_begin(relid, "aim_backfill()");
	if (running.context != NULL)
		MemoryContextDelete(running.context);
	running.context =
		AllocSetContextCreate(CurTransactionContext, "aim backfill", ALLOCSET_DEFAULT_SIZES);
	running.on_delete.func = forget_running;
	MemoryContextRegisterResetCallback(running.context, &running.on_delete);

	caller = MemoryContextSwitchTo(running.context);
	running.relid = relid;
	running.carry = aim_carry_over_create();
	aim_recompute_forget_all(aim_matrix_open(relid, NoLock), running.carry);
	MemoryContextSwitchTo(caller);
}

/* Answer AIM_REQUEST_FILLED: give the rebuilt profiles what is carried over from the old ones. */
void
aim_node_end_backfill(StringInfo request, StringInfo reply)
{
	const AimMatrix *matrix = aim_node_open(pq_getmsgint64(request), RowExclusiveLock).matrix;

	if (running.context == NULL || running.relid != matrix->relid)
		ereport(ERROR, errcode(ERRCODE_PROTOCOL_VIOLATION),
				errmsg("no backfill of matrix \"%s\" is under way", matrix->name));
	running.relid = InvalidOid;
	aim_carry_over_finish(running.carry, matrix);
	MemoryContextDelete(running.context);
}
