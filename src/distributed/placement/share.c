/*
 * share.c
 *		A node's share of a distributed matrix.
 *
 * A share is an ordinary matrix with the same name as the coordinator's, which has the profiles of
 * all the shards on its node.  The table aim_share has a row for each.  The coordinator ensures
 * that only one call at a time changes that row.
 */
#include "postgres.h"

#include "catalog/pg_class.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"

#include "distributed/placement/share.h"
#include "expr/sql.h"
#include "extension/extension.h"

/* The timer lock's sub-id, which is above those that store/handle.h uses. */
#define AIM_LOCK_TIMERS 100

bool aim_share_allows_changes;

/* Read the share with this uid into the current memory context.  Returns NULL if there is none. */
AimShare *
aim_share_find(int64 uid)
{
	List *rows = aim_sql_run_privileged(
		psprintf("SELECT matrix::oid, definition, campaigns, held, timed, coordinator "
				 "FROM %s.aim_share WHERE uid = " INT64_FORMAT,
				 aim_extension_schema_sql(), uid));
	const List *row = rows != NIL ? linitial(rows) : NIL;
	AimShare *share;

	if (row == NIL)
		return NULL;
	share = palloc(sizeof(AimShare));
	*share = (AimShare){uid,
						(Oid) aim_sql_number(row, 0),
						{aim_sql_number(row, 1), aim_sql_number(row, 2)},
						aim_sql_to_set(list_nth(row, 3), AIM_MAX_SHARDS),
						aim_sql_to_set(list_nth(row, 4), AIM_MAX_SHARDS),
						list_nth(row, 5)};
	return share;
}

/* Return the OIDs of all shares in this database, without locking them. */
List *
aim_share_matrices(void)
{
	List *relids = NIL;
	ListCell *cell;

	foreach (cell,
			 aim_sql_run_privileged(psprintf("SELECT matrix::oid FROM %s.aim_share ORDER BY 1",
											 aim_extension_schema_sql())))
		relids = lappend_oid(relids, (Oid) aim_sql_number(lfirst(cell), 0));
	return relids;
}

/* Add or replace a share's row in aim_share. */
void
aim_share_store(const AimShare *share)
{
	aim_share_forget(share->matrix);
	aim_sql_run_privileged(psprintf(
		"INSERT INTO %s.aim_share VALUES (" INT64_FORMAT ", '%u', " INT64_FORMAT ", " INT64_FORMAT
		", '%s', '%s', %s)",
		aim_extension_schema_sql(), share->uid, share->matrix, share->has.definition,
		share->has.campaigns, aim_sql_from_set(share->held), aim_sql_from_set(share->timed),
		share->coordinator != NULL ? quote_literal_cstr(share->coordinator) : "NULL"));
}

/* Delete a matrix's row from aim_share, if it has one. */
void
aim_share_forget(Oid matrix)
{
	aim_sql_run_privileged(psprintf("DELETE FROM %s.aim_share WHERE matrix = '%u'::regclass",
									aim_extension_schema_sql(), matrix));
}

/*
 * Take the lock that protects AimShare.timed, until the end of the transaction.  Timers fire under
 * it in share mode, and a change takes it exclusively.
 */
void
aim_share_lock_timers(Oid matrix, LOCKMODE lockmode)
{
	LockDatabaseObject(RelationRelationId, matrix, AIM_LOCK_TIMERS, lockmode);
}

/*
 * Raise the error "cannot <action> matrix" if the matrix is a share, unless the request comes from
 * its coordinator.
 */
void
aim_share_refuse(const AimMatrix *matrix, const char *action)
{
	if (matrix->definition->kind == AIM_MATRIX_SHARE && !aim_share_allows_changes)
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("cannot %s matrix \"%s\" on a node", action, matrix->name),
				errhint("Do it in the database where the matrix was created."));
}
