/*
 * migrate.c
 *		Bringing the objects of a matrix that an earlier release made up to date.
 *
 * The upgrade script does this for every matrix.  A dump is restored into whatever version is
 * installed, so a restore does it too, when it creates a matrix's tie.  Each step looks at the
 * objects to see whether it is needed.  A damaged definition does not hold up the update.
 */
#include "postgres.h"

#include "access/relation.h"
#include "catalog/heap.h"
#include "fmgr.h"
#include "pgtime.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "ddl/migrate.h"
#include "ddl/options.h"
#include "ddl/parts/assemble.h"
#include "ddl/parts/feeds.h"
#include "ddl/parts/triggers.h"
#include "expr/guard.h"
#include "expr/sandbox.h"
#include "matrix/cache.h"
#include "persist/privacy.h"
#include "shmem/area.h"

/*
 * Give a matrix's state and log tables the protection of aim_assemble_protect_table(), if they lack
 * it, and delete their statistics.  This rewrites them.  In 1.0 they were plain heap tables, open
 * to anyone with a grant.  Returns true if the state table lacked it, and so is one of 1.0.
 */
static bool
protect_tables(Oid matrix)
{
	Relation relation = relation_open(matrix, ShareRowExclusiveLock);
	AimParts parts;
	bool is_old;

	aim_parts_find(relation, &parts);
	relation_close(relation, NoLock);

	/* The rewrite follows the new fillfactor. */
	is_old = !aim_privacy_covers(parts.relids[AIM_PART_STATE]);
	if (is_old)
		aim_assemble_leave_room(aim_relation_sql(parts.relids[AIM_PART_STATE]));
	for (AimPart part = AIM_PART_STATE; part <= AIM_PART_LOG; part++)
	{
		if (aim_privacy_covers(parts.relids[part]))
			continue;
		aim_assemble_protect_table(aim_relation_sql(parts.relids[part]), part);
		RemoveStatistics(parts.relids[part], 0);
		aim_triggers_enable(parts.relids[part], false);
	}
	return is_old;
}

static void
open_matrix(AimGuard *guard, void *matrix)
{
	aim_matrix_open(*(Oid *) matrix, AccessShareLock);
}

/*
 * Give a matrix of 1.0 its key index.  A matrix whose definition is damaged gets none, as its key
 * is unknown; aim_verify() points that out once it is mended.
 */
static void
add_key_index(Oid relid)
{
	const AimMatrix *matrix;

	if (aim_guard_try(open_matrix, &relid) != NULL)
		return;
	matrix = aim_matrix_open(relid, AccessShareLock);
	if (matrix->key_indexes == NIL)
		aim_assemble_key_index(matrix);
}

/*
 * Drop, with a warning, a matrix's feeds on tables other than its source and its partitions.  1.0
 * let a feed be copied to such a table, where it counted nothing.
 */
static void
drop_stray_feeds(Oid matrix)
{
	ListCell *cell;

	foreach (cell, aim_feed_relations(matrix))
	{
		if (aim_triggers_may_feed(lfirst_oid(cell), matrix))
			continue;
		ereport(
			WARNING,
			errmsg("dropping the triggers for matrix \"%s\" from \"%s\", which is not its source",
				   get_rel_name(matrix), get_rel_name(lfirst_oid(cell))),
			errdetail("They have counted none of that table's rows."));
		aim_feeds_drop(lfirst_oid(cell), matrix);
	}
}

/*
 * Bring the objects of a whole matrix up to date; nothing happens if they already are.  The caller
 * must be under the sandbox's settings.
 */
void
aim_migrate_matrix(Oid matrix)
{
	/* A later dump has the index, which a parallel restore may create after the tie. */
	if (protect_tables(matrix))
		add_key_index(matrix);
	drop_stray_feeds(matrix);
}

/*
 * Enable a matrix's triggers and feeds, which 1.0 let stay disabled, and warn if events may have
 * been missed.  A restore does not need this: a dump disables them with ALTER TABLE, which our
 * event triggers undo.
 */
static void
enable_triggers(Oid matrix)
{
	ListCell *cell;

	foreach (cell, aim_feed_relations(matrix))
		if (aim_triggers_enable(lfirst_oid(cell), false))
			ereport(WARNING,
					errmsg("the triggers of \"%s\" were disabled, so its matrices may lack events",
						   get_rel_name(lfirst_oid(cell))),
					errhint("They are enabled now. aim_backfill() can rebuild the matrices."));
	aim_triggers_enable(matrix, false);
}

static void
check_definition(AimGuard *guard, void *matrix)
{
	aim_option_check_windows(aim_matrix_open(*(Oid *) matrix, AccessShareLock));
}

/*
 * Give a warning if the matrix has a definition that this release would refuse.  Only its owner can
 * mend that, so the update goes on.
 */
static void
warn_of_definition(Oid matrix)
{
	ErrorData *error = aim_guard_try(check_definition, &matrix);

	if (error == NULL)
		return;
	error->elevel = WARNING;
	ThrowErrorData(error);
}

PG_FUNCTION_INFO_V1(aim_migrate);

/* SQL function aim_migrate(): update all matrices.  It exists only while an upgrade script runs. */
Datum
aim_migrate(PG_FUNCTION_ARGS)
{
	AimSandbox sandbox;
	ListCell *cell;

	/* Processes that still have the old library could not use the new objects. */
	aim_area_check_release();
	aim_sandbox_enter_settings(&sandbox, session_timezone);

	/* Locks on the sources come before those on the matrices, as for a writer. */
	foreach (cell, aim_parts_all_matrices())
	{
		enable_triggers(lfirst_oid(cell));
		aim_migrate_matrix(lfirst_oid(cell));
		warn_of_definition(lfirst_oid(cell));
	}
	aim_sandbox_leave(&sandbox);
	PG_RETURN_VOID();
}
