/*
 * fired.c
 *		This transaction's firings, for aim_fired() and aim_ingest().
 *
 * Only ranges of ids are kept, and the rows are read back from aim_firing.  So a big COPY needs
 * next to no memory for them, and those of a subtransaction that was rolled back are not found.
 * A range names its statement only until the next begins, and is then joined to adjacent ranges.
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
#include "extension/extension.h"
#include "matrix/cache.h"
#include "matrix/rights.h"

typedef struct IdRange
{
	CommandId statement;
	int64 first;
	int64 last;
} IdRange;

/* All in TopTransactionContext. */
static List *ranges;
static List *fed_matrices;
static List *fed_sources;

/* Return whether "earlier" has ended, now that "statement" begins within "outer". */
static bool
has_ended(CommandId earlier, CommandId statement, CommandId outer)
{
	return earlier < statement && (outer == InvalidCommandId || earlier > outer);
}

/* Remember the id of a statement's firing. */
void
aim_fired_remember(CommandId statement, int64 id)
{
	IdRange *range = ranges != NIL ? llast(ranges) : NULL;

	if (range == NULL || range->statement != statement || range->last != id - 1)
	{
		MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);

		range = palloc(sizeof(IdRange));
		*range = (IdRange){statement, id};
		ranges = lappend(ranges, range);
		MemoryContextSwitchTo(caller);
	}
	range->last = id;
}

/*
 * Note that a statement begins, within "outer" or, if that is invalid, within none.  No one will
 * ask for the firings of a statement that has ended, so the ranges of such statements are joined.
 */
void
aim_fired_begin_statement(CommandId statement, CommandId outer)
{
	while (list_length(ranges) >= 2)
	{
		IdRange *last = llast(ranges);
		IdRange *previous = list_nth(ranges, list_length(ranges) - 2);

		if (previous->last + 1 != last->first ||
			!has_ended(previous->statement, statement, outer) ||
			!has_ended(last->statement, statement, outer))
			return;
		previous->last = last->last;
		pfree(last);
		ranges = list_delete_last(ranges);
	}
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
return_range(int64 first, int64 last, void *result)
{
	Relation table = table_open(aim_extension()->firing_table, AccessShareLock);
	Relation index = aim_extension_open_index(AIM_FIRINGS_BY_ID);
	ScanKeyData keys[2];
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&keys[0], 1, BTGreaterEqualStrategyNumber, F_INT8GE, Int64GetDatum(first));
	ScanKeyInit(&keys[1], 1, BTLessEqualStrategyNumber, F_INT8LE, Int64GetDatum(last));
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

/* Call "visit" for each range of a statement's ids, or of all statements if it is invalid. */
void
aim_fired_visit(CommandId statement, void (*visit)(int64 first, int64 last, void *arg), void *arg)
{
	int first = list_length(ranges);

	/* Only those of statements nested in it can come after a statement's own. */
	while (first > 0 && (statement == InvalidCommandId ||
						 ((IdRange *) list_nth(ranges, first - 1))->statement >= statement))
		first--;

	for (int i = first; i < list_length(ranges); i++)
	{
		const IdRange *range = list_nth(ranges, i);

		if (statement == InvalidCommandId || range->statement == statement)
			visit(range->first, range->last, arg);
	}
}

/* Return whether a statement that is running has given out this id. */
bool
aim_fired_is_of(CommandId statement, int64 id)
{
	for (int i = list_length(ranges) - 1; i >= 0; i--)
	{
		const IdRange *range = list_nth(ranges, i);

		if (range->statement < statement)
			break;
		if (range->statement == statement && id >= range->first && id <= range->last)
			return true;
	}
	return false;
}

/* Add one statement's firings, or all if it is invalid, to a set-returning function's result. */
void
aim_fired_return(FunctionCallInfo fcinfo, CommandId statement)
{
	aim_fired_visit(statement, return_range, ((ReturnSetInfo *) fcinfo->resultinfo)->setResult);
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
