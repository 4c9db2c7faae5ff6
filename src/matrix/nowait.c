/*
 * nowait.c
 *		Opening a matrix or a table only if that takes no wait.
 *
 * The statistics views must answer while a migration holds its locks, or is queued for them.  So
 * they first try for every lock that reading will take.  The code that then reads finds those held
 * already.  A short lock_timeout would be simpler, but it can go off after its lock was granted.
 */
#include "postgres.h"

#include "access/relation.h"
#include "storage/lmgr.h"
#include "utils/rel.h"

#include "matrix/cache.h"
#include "matrix/nowait.h"

/* Open a relation for reading.  Returns NULL if that would have to wait, or if it is gone. */
static Relation
try_open(Oid relid)
{
	return ConditionalLockRelationOid(relid, AccessShareLock) ? try_relation_open(relid, NoLock)
															  : NULL;
}

/*
 * Lock a relation for reading until the end of the transaction, with its indexes and its TOAST
 * table.  Returns false if one of those would have to be waited for, or if the relation is gone.
 */
bool
aim_nowait_lock_table(Oid relid)
{
	Relation relation = try_open(relid);
	List *indexes;
	ListCell *cell;
	Oid toast;

	if (relation == NULL)
		return false;
	indexes = RelationGetIndexList(relation);
	toast = relation->rd_rel->reltoastrelid;
	relation_close(relation, NoLock);

	foreach (cell, indexes)
		if (!ConditionalLockRelationOid(lfirst_oid(cell), AccessShareLock))
			return false;
	return !OidIsValid(toast) || aim_nowait_lock_table(toast);
}

/*
 * Lock a matrix and its parts for reading, and open it as aim_matrix_try_open() does.  Returns NULL
 * also if a lock would have to be waited for.
 */
AimMatrix *
aim_nowait_open_matrix(Oid relid)
{
	Relation relation = try_open(relid);
	AimParts parts;
	bool is_whole;

	if (relation == NULL)
		return NULL;
	is_whole = aim_is_matrix(relation) && aim_parts_find(relation, &parts);
	relation_close(relation, NoLock);
	if (!is_whole)
		return NULL;

	for (int part = 0; part < parts.count; part++)
		if (part != AIM_PART_STORED && !aim_nowait_lock_table(parts.relids[part]))
			return NULL;
	return aim_matrix_try_open(relid, NoLock);
}
