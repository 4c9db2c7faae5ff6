/*
 * reset.c
 *		aim_reset(): making a matrix as it was before its first event, as between two tests.
 *
 * This does what TRUNCATE of the matrix does, and deletes its firings too.  It also works on a
 * matrix that follows changes, which is then filled again from the rows of its source.
 */
#include "postgres.h"

#include "access/relation.h"
#include "commands/tablecmds.h"
#include "miscadmin.h"
#include "storage/predicate.h"

#include "ddl/parts/feeds.h"
#include "distributed/placement/placement.h"
#include "distributed/remote/call.h"
#include "expr/sql.h"
#include "extension/arguments.h"
#include "extension/extension.h"
#include "matrix/cache.h"
#include "persist/truncate.h"
#include "pipeline/recompute.h"
#include "pipeline/statement.h"

/* Empty an exclusively locked matrix, after the checks that the server makes for TRUNCATE. */
static void
empty_matrix(const AimMatrix *matrix)
{
	Relation relation = relation_open(matrix->relid, NoLock);

	CheckTableNotInUse(relation, "reset");
	CheckTableForSerializableConflictIn(relation);
	relation_close(relation, NoLock);
	aim_truncate_matrix(matrix);
}

/* Reset a distributed matrix on its nodes.  One that has no shard left may still have firings. */
static void
reset_nodes(const AimMatrix *matrix)
{
	ListCell *cell;

	foreach (cell, aim_placement_nodes(matrix->relid))
		aim_call_sql(lfirst(cell), 1,
					 psprintf("SELECT %s", aim_call_function_sql(matrix, "aim_reset", "")));
}

/* Delete a matrix's rows from aim_firing or aim_withheld. */
static void
delete_firings(Oid table, Oid matrix)
{
	aim_sql_run_privileged(
		psprintf("DELETE FROM %s WHERE matrix = '%u'::regclass", aim_relation_sql(table), matrix));
}

PG_FUNCTION_INFO_V1(aim_reset);

/* SQL function aim_reset(): remove a matrix's profiles and firings.  Only its owner may call it. */
Datum
aim_reset(PG_FUNCTION_ARGS)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	AimMatrix *matrix;

	PreventCommandIfReadOnly("aim_reset()");
	aim_extension_check_current();
	aim_feeds_lock_source(relid, ShareLock);
	aim_statement_check_idle(relid);
	matrix = aim_matrix_open(relid, AccessExclusiveLock);

	empty_matrix(matrix);
	if (aim_matrix_is_distributed(matrix))
		reset_nodes(matrix);
	delete_firings(aim_extension()->firing_table, relid);
	delete_firings(aim_extension()->withheld_table, relid);
	if (aim_matrix_follows_changes(matrix))
		aim_recompute_from_source(matrix);
	PG_RETURN_VOID();
}
