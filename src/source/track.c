/*
 * track.c
 *		Seeing the rows that are updated in a source, or deleted from it.
 *
 * A *row tracker* is an AFTER row trigger on a table that has a source's rows.  Like a relay, it
 * does its work in the WHEN clause, aim_track(), and never fires.  So it sees each change as it is
 * made, before any trigger can make another, and however it is made: by a cascade, through a parent
 * table, or by logical replication.  It queues the rows for the matrices that follow changes, and
 * refuses an update that a matrix without "follow" would miss.
 *
 * An update that moves a row to another partition comes as a deletion and an insertion.  So
 * partitions have a tracker for insertions too, which ignores all others.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_trigger.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodes.h"
#include "nodes/supportnodes.h"
#include "storage/lmgr.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "campaign/table/event_columns.h"
#include "extension/extension.h"
#include "extension/relation.h"
#include "matrix/cache.h"
#include "matrix/row_image.h"
#include "pipeline/statement.h"
#include "source/replica.h"
#include "source/table_rows.h"
#include "source/track.h"
#include "source/truncation.h"

enum
{
	ARG_MATRIX,
	ARG_TABLE,
	ARG_OLD, /* the ctid, or NULL for an insertion */
	ARG_NEW, /* the ctid, or NULL for a deletion */
};

/* What a call of aim_track() keeps for the rest of its statement. */
typedef struct Tracker
{
	Oid source;
	bool is_followed;	 /* does any matrix follow changes? */
	Bitmapset *followed; /* the columns whose updates concern those */
	List *refusing;		 /* the matrices without "follow" */
	AimTableRows *old;
	AimTableRows *new;
} Tracker;

/* A row that has left its partition, and may be about to enter another. */
typedef struct Move
{
	Oid source;
	CommandId cid;
	MinimalTuple row;
} Move;

/* In TopTransactionContext, with the innermost command's last. */
static List *moves;

/* Stands for a tracker whose work an earlier one on the same table does. */
static Tracker idle_tracker;

static bool
is_system_column(const Node *node, AttrNumber attno)
{
	return IsA(node, Var) && ((const Var *) node)->varattno == attno &&
		   (((const Var *) node)->varno == INNER_VAR || ((const Var *) node)->varno == OUTER_VAR);
}

/* Raise an error unless the call is a trigger's.  No query can have such Vars as its arguments. */
static void
check_caller(FunctionCallInfo fcinfo)
{
	const FuncExpr *call = (const FuncExpr *) fcinfo->flinfo->fn_expr;
	bool is_valid = call != NULL && IsA(call, FuncExpr) && IsA(linitial(call->args), Const) &&
					is_system_column(lsecond(call->args), TableOidAttributeNumber);

	for (int i = ARG_OLD; is_valid && i <= ARG_NEW; i++)
		is_valid = PG_ARGISNULL(i) ||
				   is_system_column(list_nth(call->args, i), SelfItemPointerAttributeNumber);
	if (!is_valid || PG_ARGISNULL(ARG_MATRIX) || (PG_ARGISNULL(ARG_OLD) && PG_ARGISNULL(ARG_NEW)))
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("aim_track() must be the WHEN clause of a trigger that aim has made"));
}

/*
 * List the matrices that have a row tracker on a table for one type of event, in the order of their
 * triggers.
 */
static List *
list_tracking(Relation table, int event)
{
	List *relids = NIL;

	/* Fill the cache of OIDs first: its catalog lookups can rebuild the trigger descriptor. */
	Oid function = aim_extension()->feed_function;

	for (int i = 0; table->trigdesc != NULL && i < table->trigdesc->numtriggers; i++)
	{
		const Trigger *trigger = &table->trigdesc->triggers[i];

		if (trigger->tgfoid == function && aim_feed_is_tracker(trigger) &&
			TRIGGER_FOR_ROW(trigger->tgtype) && (trigger->tgtype & event) != 0)
			relids = lappend_oid(relids, aim_feed_matrix(trigger));
	}
	return relids;
}

/*
 * Make the state for a call, in the current memory context.  A table has a tracker for each matrix,
 * and the first one works for all.  That locks them, so their definitions hold until the commit.
 */
static Tracker *
create_tracker(Relation table, Oid own, int event)
{
	List *relids = list_tracking(table, event);
	Tracker *tracker;
	ListCell *cell;

	if (relids == NIL || linitial_oid(relids) != own)
		return &idle_tracker;
	tracker = palloc0(sizeof(Tracker));
	tracker->source = aim_relation_root(table);
	LockRelationOid(tracker->source, AccessShareLock);

	list_sort(relids, list_oid_cmp);
	aim_matrix_lock_all(relids, RowExclusiveLock);
	foreach (cell, relids)
	{
		AimMatrix *matrix = aim_matrix_open(lfirst_oid(cell), RowExclusiveLock);

		if (matrix->definition->source != tracker->source)
			continue;
		if (matrix->definition->follow == AIM_FOLLOW_UNSET)
			tracker->refusing = lappend(tracker->refusing, matrix);
		else if (aim_matrix_follows_changes(matrix))
		{
			tracker->is_followed = true;
			tracker->followed =
				bms_add_members(tracker->followed, aim_event_columns_for_update(matrix));
		}
	}
	tracker->old = aim_table_rows_create(table, tracker->source);
	tracker->new =
		event == TRIGGER_TYPE_UPDATE ? aim_table_rows_create(table, tracker->source) : tracker->old;
	return tracker;
}

static TupleTableSlot *
fetch_row(Relation table, const AimTableRows *rows, Datum tid)
{
	if (!table_tuple_fetch_row_version(table, (ItemPointer) DatumGetPointer(tid), SnapshotAny,
									   rows->stored))
		elog(ERROR, "could not fetch a changed row of \"%s\"", RelationGetRelationName(table));
	return aim_table_rows_convert(rows);
}

static TupleTableSlot *
with_virtuals(const AimTableRows *rows, TupleTableSlot *row)
{
	return rows->virtuals != NULL ? aim_virtuals_fill(rows->virtuals, row) : row;
}

/* Raise an error if an update changes a value that a matrix without "follow" reads. */
static void
check_update(const Tracker *tracker, const TupleTableSlot *old, const TupleTableSlot *new)
{
	ListCell *cell;

	foreach (cell, tracker->refusing)
	{
		const AimMatrix *matrix = lfirst(cell);
		AttrNumber attno = aim_row_image_find_difference(old, new, matrix->source_attnos);

		if (attno != InvalidAttrNumber)
			ereport(
				ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("cannot update column \"%s\" of \"%s\", which matrix \"%s\" reads",
					   get_attname(tracker->source, attno, false), get_rel_name(tracker->source),
					   matrix->name),
				errdetail("The matrix has not been told what an update means."),
				errhint("Call aim_alter_matrix(%s, 'follow', 'changes') to have updates and "
						"deletions correct its profiles, or with 'inserts' to have it ignore them.",
						quote_literal_cstr(DatumGetCString(
							DirectFunctionCall1(regclassout, ObjectIdGetDatum(matrix->relid))))));
	}
}

/* Refuse an update that a matrix would miss, and queue it if it changes a followed column. */
static void
track_update(const Tracker *tracker, CommandId cid, TupleTableSlot *old, TupleTableSlot *new)
{
	const TupleTableSlot *whole_old = with_virtuals(tracker->old, old);
	const TupleTableSlot *whole_new = with_virtuals(tracker->new, new);

	check_update(tracker, whole_old, whole_new);
	if (aim_row_image_find_difference(whole_old, whole_new, tracker->followed) == InvalidAttrNumber)
		return;
	aim_change_queue_add(tracker->source, cid, AIM_CHANGE_OLD, old);
	aim_change_queue_add(tracker->source, cid, AIM_CHANGE_NEW, new);
}

/*
 * Forget the moves of this command and of later ones, whose rows have entered a partition or never
 * will.
 */
static void
forget_moves(CommandId cid)
{
	while (moves != NIL && ((Move *) llast(moves))->cid >= cid)
	{
		pfree(((Move *) llast(moves))->row);
		pfree(llast(moves));
		moves = list_delete_last(moves);
	}
}

/* Return the row that a command is moving between partitions, or NULL. */
static const Move *
find_move(CommandId cid)
{
	forget_moves(cid + 1);
	return moves != NIL && ((Move *) llast(moves))->cid == cid ? llast(moves) : NULL;
}

/*
 * Track a deletion.  The executor marks a row that it moves to another partition.  Logical
 * replication does not, but it inserts a row in the same command only for a move.
 */
static void
track_deletion(const Tracker *tracker, Relation table, CommandId cid, TupleTableSlot *old)
{
	bool is_moved = table->rd_rel->relispartition &&
					(aim_replica_is_applying() ||
					 HeapTupleHeaderIndicatesMovedPartitions(
						 ExecFetchSlotHeapTuple(tracker->old->stored, false, NULL)->t_data));

	if (tracker->is_followed)
		aim_change_queue_add(tracker->source, cid, is_moved ? AIM_CHANGE_OLD : AIM_CHANGE_REMOVED,
							 old);
	if (is_moved)
	{
		const TupleTableSlot *whole = with_virtuals(tracker->old, old);
		MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);
		Move *move = palloc(sizeof(Move));

		forget_moves(cid);
		*move = (Move){tracker->source, cid,
					   heap_form_minimal_tuple(whole->tts_tupleDescriptor, whole->tts_values,
											   whole->tts_isnull, 0)};
		moves = lappend(moves, move);
		MemoryContextSwitchTo(caller);
	}
}

/* Track the insertion that completes a move. */
static void
track_move(const Tracker *tracker, const Move *move, TupleTableSlot *new)
{
	TupleTableSlot *old = MakeSingleTupleTableSlot(new->tts_tupleDescriptor, &TTSOpsMinimalTuple);

	slot_getallattrs(ExecStoreMinimalTuple(move->row, old, false));
	check_update(tracker, old, with_virtuals(tracker->new, new));

	/* Replication has applied the deletion already.  Undo that, so that campaigns see an update. */
	if (tracker->is_followed && aim_replica_is_applying())
	{
		aim_change_queue_add(tracker->source, move->cid, AIM_CHANGE_ADDED, old);
		aim_change_queue_add(tracker->source, move->cid, AIM_CHANGE_OLD, old);
	}
	if (tracker->is_followed)
		aim_change_queue_add(tracker->source, move->cid, AIM_CHANGE_MOVED_IN, new);
	forget_moves(move->cid);
}

/* Return the state of a call of aim_track(), making it on the first. */
static const Tracker *
tracker_of(FunctionCallInfo fcinfo, Relation table)
{
	if (fcinfo->flinfo->fn_extra == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(fcinfo->flinfo->fn_mcxt);
		int event = PG_ARGISNULL(ARG_OLD)	? TRIGGER_TYPE_INSERT
					: PG_ARGISNULL(ARG_NEW) ? TRIGGER_TYPE_DELETE
											: TRIGGER_TYPE_UPDATE;

		fcinfo->flinfo->fn_extra = create_tracker(table, PG_GETARG_OID(ARG_MATRIX), event);
		MemoryContextSwitchTo(caller);
	}
	return fcinfo->flinfo->fn_extra;
}

PG_FUNCTION_INFO_V1(aim_track);

/*
 * Track one changed row.  This is the WHEN clause of a row tracker, and always returns false, so
 * the trigger never fires.
 */
Datum
aim_track(PG_FUNCTION_ARGS)
{
	CommandId cid = GetActiveSnapshot()->curcid;
	const Tracker *tracker;
	Relation table;

	if (fcinfo->flinfo->fn_extra == &idle_tracker ||
		(PG_ARGISNULL(ARG_OLD) && (moves == NIL || ((Move *) linitial(moves))->cid > cid)))
		PG_RETURN_BOOL(false);
	check_caller(fcinfo);
	if (PG_ARGISNULL(ARG_OLD) && find_move(cid) == NULL)
		PG_RETURN_BOOL(false);

	table = table_open(PG_GETARG_OID(ARG_TABLE), NoLock);
	tracker = tracker_of(fcinfo, table);
	if (tracker != &idle_tracker)
	{
		aim_truncation_check_none(tracker->source, cid);
		if (PG_ARGISNULL(ARG_NEW))
			track_deletion(tracker, table, cid,
						   fetch_row(table, tracker->old, PG_GETARG_DATUM(ARG_OLD)));
		else if (!PG_ARGISNULL(ARG_OLD))
			track_update(tracker, cid, fetch_row(table, tracker->old, PG_GETARG_DATUM(ARG_OLD)),
						 fetch_row(table, tracker->new, PG_GETARG_DATUM(ARG_NEW)));
		else if (find_move(cid)->source == tracker->source)
			track_move(tracker, find_move(cid),
					   fetch_row(table, tracker->new, PG_GETARG_DATUM(ARG_NEW)));
		ExecClearTuple(tracker->old->stored);
		ExecClearTuple(tracker->new->stored);
	}
	table_close(table, NoLock);

	/* A replicated change is a statement of its own; see replica.c. */
	if (aim_replica_is_applying())
		aim_statement_end(cid);
	PG_RETURN_BOOL(false);
}

PG_FUNCTION_INFO_V1(aim_track_support);

/*
 * Planner support function for aim_track(): let a role insert into a partition without the EXECUTE
 * privilege on it.  Such a role cannot move a row, as its deletion is refused.
 */
Datum
aim_track_support(PG_FUNCTION_ARGS)
{
	const SupportRequestSimplify *request = (SupportRequestSimplify *) PG_GETARG_POINTER(0);
	const Const *old;

	if (!IsA(request, SupportRequestSimplify))
		PG_RETURN_POINTER(NULL);
	old = list_nth(request->fcall->args, ARG_OLD);
	if (IsA(old, Const) && old->constisnull &&
		object_aclcheck(ProcedureRelationId, request->fcall->funcid, GetUserId(), ACL_EXECUTE) !=
			ACLCHECK_OK)
		PG_RETURN_POINTER(makeBoolConst(false, false));
	PG_RETURN_POINTER(NULL);
}

/* Forget the moves, when the transaction ends. */
void
aim_track_at_end(void)
{
	moves = NIL;
}
