/*
 * restore.c
 *		Reacting to the steps of a restore.
 *
 * A full restore makes a matrix whole by creating its tie, after the data of its parts.  A
 * data-only restore fills the tables of a matrix that is already whole, and may be in memory.  It
 * needs --disable-triggers, so the ALTER TABLEs around each table's data tell us of it.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/xact.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "campaign/table/validate.h"
#include "ddl/migrate.h"
#include "ddl/parts/assemble.h"
#include "dump/restore.h"
#include "extension/extension.h"
#include "extension/ids.h"
#include "matrix/cache.h"
#include "matrix/restoring.h"
#include "persist/budget.h"
#include "persist/queue.h"
#include "pipeline/statement.h"
#include "store/swap.h"

static bool
has_rows(Oid relid)
{
	Relation table = table_open(relid, NoLock);
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	TableScanDesc scan = table_beginscan(table, snapshot, 0, NULL);
	bool found = heap_getnext(scan, ForwardScanDirection) != NULL;

	table_endscan(scan);
	UnregisterSnapshot(snapshot);
	table_close(table, NoLock);
	return found;
}

/*
 * Advance the campaign sequence past the ids that a restored matrix knows of.  The profiles may
 * have come without their campaigns, and a new campaign must not inherit an old one's marks.
 */
static void
skip_campaign_ids(const AimMatrix *matrix)
{
	aim_ids_skip_past(aim_extension()->campaign_sequence, aim_budget_last_campaign(matrix));
}

/*
 * Finish the restore of a matrix that has just been given its tie, by doing what a dump cannot say
 * in SQL: record its dependencies, update the objects of an older release, and skip the campaign
 * ids that it has used.
 */
void
aim_restore_after_tie(Oid relid)
{
	aim_restoring_hold(relid);
	aim_assemble_record_parts(aim_matrix_open(relid, NoLock));
	CommandCounterIncrement();
	aim_migrate_matrix(relid);
	skip_campaign_ids(aim_matrix_open(relid, NoLock));
	if (aim_matrix_is_async(aim_matrix_open(relid, NoLock)))
		aim_queue_note_restored(aim_matrix_open(relid, NoLock));
}

/*
 * Note that a data-only restore has disabled a table's triggers, and is about to fill it.  Raises
 * an error for a matrix's table that is not empty.
 */
void
aim_restore_before_table(Oid relid)
{
	Oid matrix = aim_parts_matrix_of(relid);

	/* Two sets of stored profiles cannot be merged. */
	if (OidIsValid(matrix) && get_rel_relkind(relid) == RELKIND_RELATION && has_rows(relid))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("cannot restore data into matrix \"%s\", which has taken events",
					   get_rel_name(matrix)),
				errhint("TRUNCATE the matrix first."));
	if (OidIsValid(matrix))
		aim_restoring_hold(matrix);
	aim_restoring_note_filling(relid, true);
}

/*
 * Note that a data-only restore has filled a table and enabled its triggers again.  If the table is
 * aim_campaign or a part of a matrix, discard what memory has of it, which is out of date.
 */
void
aim_restore_after_table(Oid relid)
{
	Oid owning = aim_parts_matrix_of(relid);

	aim_restoring_note_filling(relid, false);
	if (relid == aim_extension()->campaign_table)
		aim_campaign_outdate_all();
	if (OidIsValid(owning))
	{
		const AimMatrix *matrix = aim_matrix_open(owning, AccessExclusiveLock);

		aim_statement_check_idle(owning);
		aim_swap_unload(aim_handle_open(matrix), matrix);
		skip_campaign_ids(matrix);
		if (aim_matrix_is_async(matrix))
			aim_queue_note_restored(matrix);
	}
}
