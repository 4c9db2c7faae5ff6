/*
 * truncation.c
 *		Following TRUNCATE of a source, or of some of its partitions.
 *
 * A *statement tracker* fires before and after it, for each table that it empties.  A partition's
 * rows are queued beforehand, as if they were deleted.  If the source itself is emptied, no row is
 * read, and afterwards all profiles forget their events.
 */
#include "postgres.h"

#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "extension/relation.h"
#include "matrix/cache.h"
#include "pipeline/change_queue.h"
#include "pipeline/recompute.h"
#include "pipeline/statement.h"
#include "source/table_rows.h"
#include "source/truncation.h"

/* A source that a running TRUNCATE empties as a whole. */
typedef struct Truncation
{
	Oid source;
	CommandId cid;
} Truncation;

/*
 * In TopTransactionContext.  One that is rolled back stays, but its command id is not used again.
 */
static List *truncations;

static bool
is_emptied(Oid source, CommandId cid)
{
	ListCell *cell;

	foreach (cell, truncations)
		if (((Truncation *) lfirst(cell))->source == source &&
			((Truncation *) lfirst(cell))->cid == cid)
			return true;
	return false;
}

/* Return true if the running command is a TRUNCATE that empties this source as a whole. */
bool
aim_truncation_is_emptying(Oid source)
{
	return ActiveSnapshotSet() && is_emptied(source, GetActiveSnapshot()->curcid);
}

/*
 * Raise an error if a trigger of a TRUNCATE changes the source, whose rows may have been queued
 * already.
 */
void
aim_truncation_check_none(Oid source, CommandId cid)
{
	if (unlikely(aim_change_queue_is_held(source, cid, true)))
		ereport(
			ERROR, errcode(ERRCODE_OBJECT_IN_USE),
			errmsg("cannot change source \"%s\" while it is being truncated or loses a partition",
				   get_rel_name(source)),
			errdetail("A matrix follows its changes."));
}

/* Prepare for the command "cid" to empty a source, or one of its partitions. */
void
aim_truncation_before(Relation table, CommandId cid)
{
	Oid source = aim_relation_root(table);

	aim_change_queue_hold(source, cid, true);
	if (source == RelationGetRelid(table))
	{
		MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);

		truncations = lappend(truncations, palloc(sizeof(Truncation)));
		*(Truncation *) llast(truncations) = (Truncation){source, cid};
		MemoryContextSwitchTo(caller);
	}
	else if (table->rd_rel->relkind == RELKIND_RELATION && !is_emptied(source, cid))
		aim_table_rows_queue_all(RelationGetRelid(table), source, cid, AIM_CHANGE_REMOVED);
}

/*
 * Correct the profiles of the matrices of "table", once the command "cid" has emptied it and all
 * its other tables.
 */
void
aim_truncation_after(Relation table, CommandId cid)
{
	ListCell *cell;

	foreach (cell, table->rd_rel->relispartition ? NIL : aim_feed_matrices(table))
	{
		const AimMatrix *matrix = aim_matrix_open(lfirst_oid(cell), RowExclusiveLock);

		if (aim_matrix_follows_changes(matrix) &&
			matrix->definition->source == RelationGetRelid(table))
			aim_recompute_forget_all(matrix, NULL);
	}
	aim_statement_end(cid);
}

/* Forget the truncations, when the transaction ends. */
void
aim_truncation_at_end(void)
{
	truncations = NIL;
}
