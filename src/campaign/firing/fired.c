/*
 * fired.c
 *		This transaction's firings, for aim_fired().
 *
 * Only ranges of ids are kept, and the rows are read back from aim_firing.  So those of a
 * subtransaction that was rolled back are not found.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

#include "campaign/firing/fired.h"
#include "campaign/firing/id_ranges.h"
#include "extension/extension.h"
#include "matrix/cache.h"
#include "matrix/rights.h"

/* All in TopTransactionContext. */
static List *ranges;
static List *fed_matrices;
static List *fed_sources;

/* Remember the id of a firing. */
void
aim_fired_remember(int64 id)
{
	ranges = aim_id_ranges_add(ranges, id, TopTransactionContext);
}

/* Remember that the transaction has given a matrix events, whether or not any fired. */
void
aim_fired_remember_matrix(const AimMatrix *matrix)
{
	if (!list_member_oid(fed_matrices, matrix->relid))
	{
		MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);

		fed_sources = lappend_oid(fed_sources, matrix->definition->source);
		fed_matrices = lappend_oid(fed_matrices, matrix->relid);
		MemoryContextSwitchTo(caller);
	}
}

/* Forget everything, at the end of the transaction. */
void
aim_fired_at_end(void)
{
	ranges = fed_matrices = fed_sources = NIL;
}

static void
check_select(Oid relid)
{
	if (SearchSysCacheExists1(RELOID, ObjectIdGetDatum(relid)) &&
		!aim_role_reads_all(relid, GetUserId()))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for table %s", get_rel_name(relid)),
				errdetail("Seeing firings takes SELECT on the matrix and on its source."),
				errhint("A plain INSERT adds events without returning firings."));
}

/*
 * Raise an error unless the current user may see a matrix's firings.  To return none instead would
 * make a missing grant read as "nothing fired".
 */
void
aim_fired_check_rights(Oid matrix, Oid source)
{
	check_select(matrix);
	check_select(source);
}

static void
return_range(const AimIdRange *range, Tuplestorestate *result)
{
	Relation table = table_open(aim_extension()->firing_table, AccessShareLock);
	Relation index = aim_extension_open_index(AIM_FIRINGS_BY_ID);
	ScanKeyData keys[2];
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&keys[0], 1, BTGreaterEqualStrategyNumber, F_INT8GE, Int64GetDatum(range->first));
	ScanKeyInit(&keys[1], 1, BTLessEqualStrategyNumber, F_INT8LE, Int64GetDatum(range->last));
	scan = systable_beginscan_ordered(table, index, SnapshotSelf, lengthof(keys), keys);
	while ((tuple = systable_getnext_ordered(scan, ForwardScanDirection)) != NULL)
	{
		CHECK_FOR_INTERRUPTS();
		tuplestore_puttuple(result, tuple);
	}
	systable_endscan_ordered(scan);
	index_close(index, NoLock);
	table_close(table, NoLock);
}

/* Add the transaction's rows of aim_firing to a set-returning function's result. */
void
aim_fired_return(const ReturnSetInfo *result)
{
	ListCell *cell;

	foreach (cell, ranges)
		return_range(lfirst(cell), result->setResult);
}

/* Call aim_fired_check_rights() for each matrix that the transaction has given events. */
void
aim_fired_check_all_rights(void)
{
	for (int i = 0; i < list_length(fed_matrices); i++)
		aim_fired_check_rights(list_nth_oid(fed_matrices, i), list_nth_oid(fed_sources, i));
}

PG_FUNCTION_INFO_V1(aim_shows_firings);

/* aim_shows_firings(matrix regclass): the test of aim_firing's row security. */
Datum
aim_shows_firings(PG_FUNCTION_ARGS)
{
	Oid relid = PG_GETARG_OID(0);
	const AimMatrix *matrix = NULL;
	bool dropped = false;

	if (pg_class_aclcheck_ext(relid, GetUserId(), ACL_SELECT, &dropped) == ACLCHECK_OK)
		matrix = aim_matrix_try_open(relid, AccessShareLock);
	PG_RETURN_BOOL(matrix != NULL && aim_matrix_shows_firings(matrix, GetUserId()));
}

/* Return true if any campaign has fired in this transaction. */
bool
aim_fired_any(void)
{
	return ranges != NIL;
}
