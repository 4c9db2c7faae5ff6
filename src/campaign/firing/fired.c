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
#include "utils/fmgroids.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "campaign/firing/fired.h"
#include "campaign/firing/id_ranges.h"
#include "campaign/firing/privileges.h"
#include "extension/extension.h"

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

/* Call aim_privileges_check_firings() for each matrix that the transaction has given events. */
void
aim_fired_check_all_rights(void)
{
	for (int i = 0; i < list_length(fed_matrices); i++)
		aim_privileges_check_firings(list_nth_oid(fed_matrices, i), list_nth_oid(fed_sources, i));
}

/* Return true if any campaign has fired in this transaction. */
bool
aim_fired_any(void)
{
	return ranges != NIL;
}
