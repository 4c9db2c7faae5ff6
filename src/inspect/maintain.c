/*
 * maintain.c
 *		The maintenance that an owner can ask for: aim_catch_up(), aim_flush() and aim_verify().
 *
 * Each checks the caller's rights, locks the matrix, and leaves the work to another module.
 */
#include "postgres.h"

#include "fmgr.h"
#include "miscadmin.h"
#include "storage/lmgr.h"

#include "distributed/remote/call.h"
#include "extension/progress.h"
#include "inspect/verify.h"
#include "inspect/verify_source.h"
#include "matrix/cache.h"
#include "matrix/rights.h"
#include "persist/flush.h"
#include "pipeline/dequeue.h"

/* Open a matrix that the current user must own. */
static AimMatrix *
open_matrix(Oid relid)
{
	aim_relation_check_owner(relid);
	return aim_matrix_open(relid, AccessShareLock);
}

/* If the matrix is distributed, call this SQL function for its share on every node. */
static void
call_on_nodes(const AimMatrix *matrix, const char *function)
{
	if (aim_matrix_is_distributed(matrix))
		aim_call_sql_everywhere(matrix, 1,
								psprintf("SELECT %s", aim_call_function_sql(matrix, function, "")));
}

PG_FUNCTION_INFO_V1(aim_catch_up);

/* SQL function aim_catch_up(): return once a matrix's queued events have all been applied. */
Datum
aim_catch_up(PG_FUNCTION_ARGS)
{
	Oid relid = PG_GETARG_OID(0);
	bool shows_progress = aim_progress_begin(AIM_COMMAND_CATCH_UP, relid);
	AimMatrix *matrix;

	PreventCommandIfReadOnly("aim_catch_up()");
	aim_relation_check_owner(relid);

	/* Like a writer, take the lock on the source first. */
	if (OidIsValid(aim_parts_source_of(relid)))
		LockRelationOid(aim_parts_source_of(relid), AccessShareLock);
	matrix = aim_matrix_open(relid, RowExclusiveLock);
	aim_progress_set_phase(AIM_PHASE_WAITING_FOR_WORKER, AIM_UNKNOWN_TOTAL);
	aim_dequeue_await_worker(matrix);
	aim_progress_set_phase(AIM_PHASE_APPLYING_EVENTS, AIM_UNKNOWN_TOTAL);
	if (aim_matrix_is_async(matrix))
		aim_dequeue_catch_up(matrix);
	aim_progress_end(shows_progress);
	PG_RETURN_VOID();
}

PG_FUNCTION_INFO_V1(aim_flush);

/* SQL function aim_flush(): store a matrix's committed profiles now, and trim its log. */
Datum
aim_flush(PG_FUNCTION_ARGS)
{
	const AimMatrix *matrix;

	PreventCommandIfReadOnly("aim_flush()");
	matrix = open_matrix(PG_GETARG_OID(0));
	aim_flush_matrix(matrix);
	call_on_nodes(matrix, "aim_flush");
	PG_RETURN_VOID();
}

PG_FUNCTION_INFO_V1(aim_verify);

/*
 * SQL function aim_verify(): raise an error if a matrix's memory differs from its tables.  A matrix
 * that follows changes is also compared with its source.
 */
Datum
aim_verify(PG_FUNCTION_ARGS)
{
	bool shows_progress = aim_progress_begin(AIM_COMMAND_VERIFY, PG_GETARG_OID(0));
	AimMatrix *matrix;

	PreventCommandDuringRecovery("aim_verify()");

	/*
	 * A change of definition takes this lock first.  Otherwise it could come to wait for us while
	 * we wait to keep out the writers.
	 */
	aim_relation_check_owner(PG_GETARG_OID(0));
	LockRelationOid(PG_GETARG_OID(0), ShareUpdateExclusiveLock);
	matrix = aim_matrix_open(PG_GETARG_OID(0), AccessShareLock);
	aim_verify_matrix(matrix);
	UnlockRelationOid(matrix->relid, ShareUpdateExclusiveLock);
	if (aim_matrix_follows_changes(matrix))
	{
		/* It goes through the same profiles again. */
		aim_progress_set_phase(AIM_PHASE_COMPARING_SOURCE, aim_progress_done());
		aim_verify_source(matrix);
	}
	if (aim_matrix_is_distributed(matrix))
		aim_progress_set_phase(AIM_PHASE_CHECKING_NODES, AIM_UNKNOWN_TOTAL);
	call_on_nodes(matrix, "aim_verify");
	aim_progress_end(shows_progress);
	PG_RETURN_VOID();
}
