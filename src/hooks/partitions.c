/*
 * partitions.c
 *		Following the partitions that join a source, or leave it.
 *
 * A new partition needs the triggers of the source's matrices.  For those that follow changes, its
 * rows are also added to the profiles, without being events, and the rows of a former one are taken
 * out.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/relation.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/partition.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_trigger.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "ddl/parts/feeds.h"
#include "extension/extension.h"
#include "hooks/partitions.h"
#include "matrix/cache.h"
#include "pipeline/change_queue.h"
#include "pipeline/recompute.h"
#include "pipeline/statement.h"
#include "source/moves.h"
#include "source/table_rows.h"

/* The partitions whose rows a running DROP TABLE has queued. */
typedef struct QueuedDrop
{
	const Node *command;
	CommandId cid;
	List *tables;
	MemoryContextCallback on_reset;
} QueuedDrop;

/*
 * The list is in TopMemoryContext.  There can be several, since an event trigger can run more
 * commands.
 */
static List *queued_drops;

/* List a source's matrices that follow changes.  They get locked in "lockmode". */
List *
aim_partitions_list_following(Oid source, LOCKMODE lockmode)
{
	Relation relation = relation_open(source, AccessShareLock);
	const TriggerDesc *desc = CopyTriggerDesc(relation->trigdesc);
	List *relids = NIL;
	List *matrices = NIL;
	ListCell *cell;

	/* Only these have a tracker after TRUNCATE, so no other matrix needs to be opened. */
	relation_close(relation, NoLock);
	for (int i = 0; desc != NULL && i < desc->numtriggers; i++)
		if (desc->triggers[i].tgtype == TRIGGER_TYPE_TRUNCATE &&
			OidIsValid(aim_feed_matrix(&desc->triggers[i])) &&
			aim_parts_source_of(aim_feed_matrix(&desc->triggers[i])) == source)
			relids = lappend_oid(relids, aim_feed_matrix(&desc->triggers[i]));

	aim_matrix_lock_all(relids, lockmode);
	foreach (cell, relids)
		matrices = lappend(matrices, aim_matrix_open(lfirst_oid(cell), lockmode));
	return matrices;
}

static Oid
root_of(Oid relid)
{
	return llast_oid(lcons_oid(relid, get_partition_ancestors(relid)));
}

/* Queue all rows of these tables as changes of "source".  Returns true if there were any. */
static bool
queue_rows(const List *tables, Oid source, CommandId cid, AimChangeKind kind)
{
	bool has_rows = false;
	ListCell *cell;

	foreach (cell, tables)
		if (get_rel_relkind(lfirst_oid(cell)) == RELKIND_RELATION)
			has_rows |= aim_table_rows_queue_all(lfirst_oid(cell), source, cid, kind);
	return has_rows;
}

/*
 * Correct the matrices that follow a source's changes for the partitions that have come and gone.
 */
static void
correct_matrices(Oid source, AimPartitionChange change)
{
	CommandId cid = GetCurrentCommandId(true);
	bool has_rows;

	if (!aim_extension_is_current() ||
		aim_partitions_list_following(source, AccessShareLock) == NIL)
		return;
	has_rows = queue_rows(change.attached, source, cid, AIM_CHANGE_ADDED);
	has_rows |= queue_rows(change.detached, source, cid, AIM_CHANGE_REMOVED);

	/*
	 * A writer that read a key's rows just after our commit might not yet know the new partitions.
	 */
	if (has_rows || aim_moves_find(source) != NULL)
		aim_partitions_list_following(source, ShareRowExclusiveLock);
	aim_statement_end(cid);
}

/*
 * React to a command that has changed the partitions of "relid", or made it one.  Raises an error
 * if a source has become a partition.
 */
void
aim_partitions_after_change(Oid relid)
{
	Oid root = root_of(relid);
	AimPartitionChange change = {0};
	ListCell *cell;
	ListCell *matrix;

	foreach (cell, find_all_inheritors(relid, NoLock, NULL))
		foreach (matrix, aim_parts_matrices_of_source(lfirst_oid(cell)))
			if (lfirst_oid(cell) != root)
				ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
						errmsg("\"%s\" cannot be a partition, as it is the source of matrix \"%s\"",
							   get_rel_name(lfirst_oid(cell)), get_rel_name(lfirst_oid(matrix))));

	/* The matrices all find the same change. */
	foreach (matrix, aim_parts_matrices_of_source(root))
		change = aim_feeds_sync_partitions(root, lfirst_oid(matrix));
	if (change.attached == NIL && change.detached == NIL)
		return;

	foreach (cell, change.attached)
		if (lfirst_oid(cell) != root &&
			!list_member_oid(change.attached, get_partition_parent(lfirst_oid(cell), true)))
			aim_moves_search(get_partition_parent(lfirst_oid(cell), true), root);
	correct_matrices(root, change);
}

/* Raise an error for DETACH PARTITION CONCURRENTLY on a table whose changes a matrix follows. */
void
aim_partitions_check_concurrent_detach(Oid relid)
{
	ListCell *cell;

	foreach (cell, aim_partitions_list_following(root_of(relid), AccessShareLock))
		aim_definition_refuse_if_following(
			((AimMatrix *) lfirst(cell))->definition, "DETACH PARTITION CONCURRENTLY",
			"The rows would leave the source before they leave the matrix.");
}

/* Unlist a QueuedDrop.  If its command fails, that is done when its memory context goes. */
static void
forget_drop(void *drop)
{
	queued_drops = list_delete_ptr(queued_drops, drop);
}

static QueuedDrop *
find_drop(const Node *command)
{
	ListCell *cell;

	foreach (cell, queued_drops)
		if (((QueuedDrop *) lfirst(cell))->command == command)
			return lfirst(cell);
	return NULL;
}

/* Queue the rows of some tables that a command is about to drop, unless it has done so. */
static void
queue_dropped(const Node *command, Oid source, const List *tables)
{
	QueuedDrop *drop = find_drop(command);
	MemoryContext caller = MemoryContextSwitchTo(CurTransactionContext);

	if (drop == NULL)
	{
		drop = palloc(sizeof(QueuedDrop));
		*drop = (QueuedDrop){command, GetCurrentCommandId(true), NIL, {forget_drop, drop}};
		MemoryContextRegisterResetCallback(CurTransactionContext, &drop->on_reset);
		MemoryContextSwitchTo(TopMemoryContext);
		queued_drops = lappend(queued_drops, drop);
		MemoryContextSwitchTo(CurTransactionContext);
	}
	tables = list_difference_oid(tables, drop->tables);
	drop->tables = list_concat(drop->tables, tables);
	MemoryContextSwitchTo(caller);

	aim_change_queue_hold(source, drop->cid, true);
	queue_rows(tables, source, drop->cid, AIM_CHANGE_REMOVED);
}

/*
 * Before DROP TABLE, queue the rows of the partitions that it names, if a matrix follows their
 * source. "relids" has those of its tables that the current user owns.
 */
void
aim_partitions_before_drop(const Node *command, const List *relids)
{
	ListCell *cell;

	foreach (cell, relids)
	{
		Oid relid = lfirst_oid(cell);
		Oid source = get_rel_relispartition(relid) ? root_of(relid) : InvalidOid;
		const List *tables;

		if (!OidIsValid(source) || list_member_oid(relids, source) ||
			aim_parts_matrices_of_source(source) == NIL)
			continue;

		/* The command takes these locks anyway, and in this order. */
		LockRelationOid(get_partition_parent(relid, true), AccessExclusiveLock);
		tables = aim_feeds_lock_tree(relid, AccessExclusiveLock);
		if (aim_partitions_list_following(source, RowExclusiveLock) != NIL)
			queue_dropped(command, source, tables);
	}
}

/*
 * If a trigger that this transaction has dropped was a matrix's tracker for TRUNCATE, set *table to
 * its table and return the matrix.  Otherwise return InvalidOid.
 */
static Oid
find_follower(Oid oid, Oid *table)
{
	Relation catalog = table_open(TriggerRelationId, AccessShareLock);
	Oid matrix = InvalidOid;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&key, Anum_pg_trigger_oid, BTEqualStrategyNumber, F_OIDEQ, ObjectIdGetDatum(oid));
	scan = systable_beginscan(catalog, TriggerOidIndexId, true, SnapshotAny, 1, &key);
	while ((tuple = systable_getnext(scan)) != NULL)
	{
		Form_pg_trigger form = (Form_pg_trigger) GETSTRUCT(tuple);
		bool isnull;
		Datum clause;

		if (form->tgfoid != aim_extension()->feed_function ||
			form->tgtype != TRIGGER_TYPE_TRUNCATE ||
			!TransactionIdIsCurrentTransactionId(HeapTupleHeaderGetRawXmax(tuple->t_data)))
			continue;
		clause = heap_getattr(tuple, Anum_pg_trigger_tgqual, RelationGetDescr(catalog), &isnull);
		*table = form->tgrelid;
		matrix = aim_feed_matrix(&(Trigger){.tgoid = oid,
											.tgname = NameStr(form->tgname),
											.tgfoid = form->tgfoid,
											.tgtype = form->tgtype,
											.tgqual = isnull ? NULL : TextDatumGetCString(clause)});
	}
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return matrix;
}

/*
 * Take the rows of dropped partitions out of the profiles, given the OIDs of the dropped triggers.
 * If a partition has gone by CASCADE, as with its schema, its rows are unknown, and the matrix is
 * rebuilt.
 */
void
aim_partitions_after_drop(const Node *command, const List *triggers)
{
	QueuedDrop *drop = find_drop(command);
	List *rebuilt = NIL;
	ListCell *cell;

	foreach (cell, triggers)
	{
		Oid table = InvalidOid;
		Oid matrix = find_follower(lfirst_oid(cell), &table);

		if (OidIsValid(matrix) && get_rel_name(table) == NULL &&
			(drop == NULL || !list_member_oid(drop->tables, table)) &&
			OidIsValid(aim_parts_source_of(matrix)))
			rebuilt = list_append_unique_oid(rebuilt, matrix);
	}
	if (drop != NULL)
	{
		forget_drop(drop);
		aim_statement_end(drop->cid);
	}

	foreach (cell, rebuilt)
		aim_recompute_from_source(aim_matrix_open(lfirst_oid(cell), ShareRowExclusiveLock));
}
