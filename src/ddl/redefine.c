/*
 * redefine.c
 *		What all changes to a matrix's definition have in common.
 */
#include "postgres.h"

#include "access/relation.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/rel.h"

#include "catalog/cache.h"
#include "catalog/rights.h"
#include "catalog/sandbox.h"
#include "catalog/share.h"
#include "ddl/command.h"
#include "ddl/redefine.h"
#include "ingest/statement.h"
#include "persist/load.h"

static void
lock_exclusively(Relation relation, const AimParts *parts)
{
	/* In the order in which a reader of <matrix>_stored takes them. */
	LockRelationOid(parts->relids[AIM_PART_STORED], AccessExclusiveLock);
	LockRelationOid(RelationGetRelid(relation), AccessExclusiveLock);
}

/*
 * Lock a matrix exclusively, and give a copy of it whose definition the caller may change.  It is
 * in the current memory context; the cache would keep every state of a matrix until commit.
 */
AimMatrix *
aim_redefine_begin(Oid relid, const char *function)
{
	AimMatrix *matrix;
	Relation relation;
	AimParts parts;

	PreventCommandIfReadOnly(function);
	aim_relation_check_owner(relid);
	aim_statement_check_idle(relid);

	relation = try_relation_open(relid, ShareUpdateExclusiveLock);
	if (relation == NULL || !aim_is_matrix(relation) || !aim_parts_find(relation, &parts))
		aim_matrix_report_missing(relid);

	/* A load is slow, and must go by a definition that a rollback would bring back. */
	matrix = aim_matrix_compile(relation);
	aim_share_refuse(matrix, "change");
	aim_load_store(aim_resident_open(matrix), matrix);

	lock_exclusively(relation, &parts);
	relation_close(relation, NoLock);
	LockRelationOid(matrix->definition->source, AccessShareLock);
	return matrix;
}

void
aim_redefine_store(const AimMatrix *matrix)
{
	AimSandbox sandbox;

	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	aim_command_store_view(aim_relation_sql(matrix->parts.relids[AIM_PART_DEFINITION]),
						   aim_definition_query(matrix->definition));
	aim_sandbox_leave(&sandbox);
}

/* Alter the columns of the matrix and of <matrix>_stored alike. */
void
aim_redefine_columns(const AimMatrix *matrix, const char *action_sql)
{
	AimSandbox sandbox;

	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	aim_command_run(psprintf("ALTER TABLE %s %s", aim_relation_sql(matrix->relid), action_sql));
	aim_command_run(psprintf("ALTER FOREIGN TABLE %s %s",
							 aim_relation_sql(matrix->parts.relids[AIM_PART_STORED]), action_sql));
	aim_sandbox_leave(&sandbox);
}
