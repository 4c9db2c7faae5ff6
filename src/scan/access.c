/*
 * access.c
 *		The aim_matrix access method.
 *
 * Queries read a matrix through the custom scans of plan.c.  The scan here serves commands that
 * bypass the planner, such as COPY TO.  The other callbacks implement DELETE, TRUNCATE and VACUUM
 * FULL, and refuse INSERT.
 */
#include "postgres.h"

#include "access/table.h"
#include "commands/trigger.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "distributed/remote/call.h"
#include "extension/rowless.h"
#include "matrix/cache.h"
#include "matrix/restoring.h"
#include "persist/flush.h"
#include "persist/truncate.h"
#include "pipeline/ctid.h"
#include "pipeline/statement.h"
#include "scan/access.h"
#include "scan/cursor.h"
#include "source/truncation.h"

typedef struct MatrixScan
{
	TableScanDescData base;
	AimCursor *cursor; /* NULL if there is nothing to read */
	Snapshot snapshot;
} MatrixScan;

/* Which version of a profile to fetch by its ctid. */
typedef enum Version
{
	VERSION_READ,	 /* the one that the running query's snapshot sees */
	VERSION_CLAIMED, /* the latest, which a DELETE has claimed */
} Version;

static TableAmRoutine routine;

/*
 * Return true if a range table entry is a matrix.  Its relation must be locked.  Unlike
 * aim_is_matrix(), this is safe to call in a database that lacks the extension.
 */
bool
aim_access_entry_is_matrix(const RangeTblEntry *rte)
{
	Relation relation;
	bool is_matrix;

	if (rte->rtekind != RTE_RELATION || rte->relkind != RELKIND_RELATION)
		return false;
	relation = table_open(rte->relid, NoLock);
	is_matrix = relation->rd_tableam == &routine;
	table_close(relation, NoLock);
	return is_matrix;
}

/* Begin a table scan.  Only a sequential scan returns rows. */
static TableScanDesc
scan_begin(Relation relation, Snapshot snapshot, int nkeys, ScanKey keys,
		   ParallelTableScanDesc parallel, uint32 flags)
{
	MatrixScan *scan = palloc0(sizeof(MatrixScan));
	const AimMatrix *matrix = NULL;

	scan->base = (TableScanDescData){.rs_rd = relation, .rs_snapshot = snapshot, .rs_flags = flags};
	if ((flags & SO_TYPE_SEQSCAN) != 0)
		matrix = aim_cursor_matrix(relation);
	if (matrix == NULL)
		return &scan->base;

	/* Only MVCC snapshots can be served, so a fresh one stands in for any other. */
	scan->snapshot = RegisterSnapshot(
		snapshot != NULL && IsMVCCSnapshot(snapshot) ? snapshot : GetLatestSnapshot());
	scan->cursor = aim_cursor_open(aim_columns_all(matrix), scan->snapshot);
	if (aim_cursor_fetch(scan->cursor) == NULL)
		aim_cursor_rewind(scan->cursor);
	return &scan->base;
}

static void
scan_end(TableScanDesc scan)
{
	if (((MatrixScan *) scan)->cursor != NULL)
	{
		aim_cursor_close(((MatrixScan *) scan)->cursor);
		UnregisterSnapshot(((MatrixScan *) scan)->snapshot);
	}
	aim_rowless_routine.scan_end(scan);
}

static void
scan_rescan(TableScanDesc scan, ScanKey keys, bool set_params, bool allow_strategy, bool allow_sync,
			bool allow_pagemode)
{
	if (((MatrixScan *) scan)->cursor != NULL)
		aim_cursor_rewind(((MatrixScan *) scan)->cursor);
}

static bool
scan_getnextslot(TableScanDesc scan, ScanDirection direction, TupleTableSlot *slot)
{
	AimCursor *cursor = ((MatrixScan *) scan)->cursor;

	if (!ScanDirectionIsForward(direction))
		aim_rowless_refuse(scan->rs_rd, "backward scans");
	ExecClearTuple(slot);
	return cursor != NULL && aim_cursor_next(cursor, slot);
}

/*
 * Copy the profile with this ctid into a slot, even if it has expired since the scan.  Returns
 * false if there is none.
 */
static bool
fetch_profile(const AimMatrix *matrix, ItemPointer tid, Version version, TupleTableSlot *slot)
{
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim fetch", ALLOCSET_DEFAULT_SIZES));
	AimCursor *cursor = version == VERSION_CLAIMED
							? aim_cursor_open_latest(aim_columns_all(matrix))
							: aim_cursor_open(aim_columns_all(matrix), GetActiveSnapshot());
	bool found;

	aim_cursor_include_expired(cursor);
	aim_cursor_seek_key(cursor, aim_ctid_key(matrix, tid));
	if ((found = aim_cursor_next(cursor, slot)))
	{
		ExecMaterializeSlot(slot);
		slot->tts_tid = *tid;
	}
	aim_cursor_close(cursor);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
	return found;
}

/*
 * Fetch a profile by ctid.  For DELETE ... RETURNING that is the version which is being deleted.
 * For the recheck of a joined row, after a concurrent change to the other table, it is the version
 * that the query has read.
 */
static bool
tuple_fetch_row_version(Relation relation, ItemPointer tid, Snapshot snapshot, TupleTableSlot *slot)
{
	const AimMatrix *matrix = aim_matrix_open(RelationGetRelid(relation), NoLock);
	const AimRemoval *removal = aim_statement_find_removal(matrix->relid);

	if (!aim_matrix_is_distributed(matrix))
	{
		bool is_deleted = removal != NULL && aim_removal_contains(removal, tid);

		return fetch_profile(matrix, tid, is_deleted ? VERSION_CLAIMED : VERSION_READ, slot);
	}
	if (removal == NULL)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot read a profile of distributed matrix \"%s\" again", matrix->name),
				errhint("Read it in a WITH query that is MATERIALIZED."));
	aim_remote_delete_fetch_row(aim_removal_remote_delete(removal), tid, slot);
	return true;
}

/* Add a profile to those that this statement deletes; see pipeline/removal.c. */
static TM_Result
tuple_delete(Relation relation, ItemPointer tid, CommandId cid, Snapshot snapshot,
			 Snapshot crosscheck, bool wait, TM_FailureData *failure, bool changing_partition)
{
	*failure = (TM_FailureData){.ctid = *tid, .cmax = cid};
	return aim_removal_add(aim_statement_removal(cid, RelationGetRelid(relation)), tid);
}

/*
 * Return a profile's latest version, for the executor to recheck after a concurrent change.  There
 * is nothing to lock: the planner refuses FOR UPDATE, so we get here only after tuple_delete() has
 * claimed the profile.
 */
static TM_Result
tuple_lock(Relation relation, ItemPointer tid, Snapshot snapshot, TupleTableSlot *slot,
		   CommandId cid, LockTupleMode mode, LockWaitPolicy policy, uint8 flags,
		   TM_FailureData *failure)
{
	const AimMatrix *matrix = aim_matrix_open(RelationGetRelid(relation), NoLock);

	*failure = (TM_FailureData){.ctid = *tid, .cmax = cid, .traversed = true};
	return fetch_profile(matrix, tid, VERSION_CLAIMED, slot) ? TM_Ok : TM_Deleted;
}

/* Raise the error for an attempt to insert rows into a matrix. */
pg_noreturn static void
refuse_insert(Relation relation)
{
	ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
			errmsg("cannot insert into matrix \"%s\"", RelationGetRelationName(relation)),
			errhint("Insert events into its source."));
}

/*
 * Refuse rows, except during a restore, which discards them.  Dumps made by 1.0 contain the
 * matrix's rows, but it is the state and log tables that bring the profiles back.  Rows are
 * discarded only while the tie is missing or disabled.
 */
static void
multi_insert(Relation relation, TupleTableSlot **slots, int nslots, CommandId cid, int options,
			 struct BulkInsertStateData *bulk)
{
	const Trigger *tie = aim_parts_tie(relation);

	if (!aim_session_is_restore() || (tie != NULL && tie->tgenabled != TRIGGER_DISABLED))
		refuse_insert(relation);
}

static void
tuple_insert(Relation relation, TupleTableSlot *slot, CommandId cid, int options,
			 struct BulkInsertStateData *bulk)
{
	multi_insert(relation, &slot, 1, cid, options, bulk);
}

/*
 * Remove all of a matrix's profiles for TRUNCATE, on its nodes too.  The server also gets here for
 * a relation that it is creating; that has no tie yet, and nothing is done.
 */
static void
truncate_profiles(Relation relation)
{
	const AimMatrix *matrix;

	if (aim_parts_tie(relation) == NULL)
		return;
	aim_statement_check_idle(RelationGetRelid(relation));
	matrix = aim_matrix_open(RelationGetRelid(relation), NoLock);
	if (!aim_truncation_is_emptying(matrix->definition->source))
		aim_definition_refuse_if_following(
			matrix->definition, "TRUNCATE of a matrix",
			"It has a profile for each key that has rows.  Truncate it together with its source.");
	aim_truncate_matrix(matrix);
	if (aim_matrix_is_distributed(matrix))
		aim_call_sql_everywhere(matrix, 0,
								psprintf("TRUNCATE %s", aim_relation_sql(matrix->relid)));
}

static void
relation_set_new_filelocator(Relation relation, const RelFileLocator *locator, char persistence,
							 TransactionId *freeze_xid, MultiXactId *min_multi)
{
	aim_rowless_routine.relation_set_new_filelocator(relation, locator, persistence, freeze_xid,
													 min_multi);
	truncate_profiles(relation);
}

/*
 * Implement VACUUM FULL: flush and unload the matrix, which gives back its free memory.  The next
 * use loads it again.
 */
static void
relation_copy_for_cluster(Relation old, Relation new, Relation index, bool use_sort,
						  TransactionId oldest_xmin, TransactionId *xid_cutoff,
						  MultiXactId *multi_cutoff, double *ntuples, double *nvacuumed,
						  double *nrecently_dead)
{
	const AimMatrix *matrix = aim_matrix_try_open(RelationGetRelid(old), NoLock);

	aim_rowless_routine.relation_copy_for_cluster(old, new, index, use_sort, oldest_xmin,
												  xid_cutoff, multi_cutoff, ntuples, nvacuumed,
												  nrecently_dead);
	if (matrix != NULL)
		aim_flush_and_unload(matrix);
}

static void
relation_estimate_size(Relation relation, int32 *widths, BlockNumber *npages, double *ntuples,
					   double *all_visible)
{
	*ntuples = aim_cursor_estimate_rows(RelationGetRelid(relation));
	*npages = 1;
	*all_visible = 0;
}

PG_FUNCTION_INFO_V1(aim_matrix_handler);

/* The handler of the access method: return its callbacks. */
Datum
aim_matrix_handler(PG_FUNCTION_ARGS)
{
	routine = aim_rowless_routine;
	routine.scan_begin = scan_begin;
	routine.scan_end = scan_end;
	routine.scan_rescan = scan_rescan;
	routine.scan_getnextslot = scan_getnextslot;
	routine.tuple_fetch_row_version = tuple_fetch_row_version;
	routine.tuple_delete = tuple_delete;
	routine.tuple_lock = tuple_lock;
	routine.tuple_insert = tuple_insert;
	routine.multi_insert = multi_insert;
	routine.relation_set_new_filelocator = relation_set_new_filelocator;
	routine.relation_nontransactional_truncate = truncate_profiles;
	routine.relation_copy_for_cluster = relation_copy_for_cluster;
	routine.relation_estimate_size = relation_estimate_size;
	PG_RETURN_POINTER(&routine);
}

PG_FUNCTION_INFO_V1(aim_tie);

/*
 * The function of the tie, the trigger that names a matrix's parts; see matrix/parts.c.  If the
 * trigger ever fires, it refuses the insertion.
 */
Datum
aim_tie(PG_FUNCTION_ARGS)
{
	if (!CALLED_AS_TRIGGER(fcinfo))
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("aim_tie() must be called as a trigger"));
	refuse_insert(((TriggerData *) fcinfo->context)->tg_relation);
}
