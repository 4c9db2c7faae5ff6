/*
 * queues.c
 *		Keeping queued events readable when a command changes their source's columns or types.
 *
 * A packed row can be read after a column has been added or renamed, or its type widened; see
 * matrix/packed_row.c.  This file sees to the other changes.
 */
#include "postgres.h"

#include "access/relation.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "hooks/queues.h"
#include "matrix/cache.h"
#include "matrix/parts.h"
#include "persist/queue.h"
#include "pipeline/dequeue.h"
#include "pipeline/statement.h"

/* List the asynchronous matrices of a table, and lock them in "lockmode". */
static List *
list_async(Oid source, LOCKMODE lockmode)
{
	List *matrices = NIL;
	ListCell *cell;

	foreach (cell, aim_parts_matrices_of_source(source))
		if (OidIsValid(aim_parts_queue_of(lfirst_oid(cell))))
			matrices = lappend(matrices, aim_matrix_open(lfirst_oid(cell), lockmode));
	return matrices;
}

/*
 * Return true if a command changes the type of a column of the source that a matrix does not read.
 */
static bool
retypes_other_column(const AlterTableStmt *command, const AimMatrix *matrix)
{
	ListCell *cell;

	foreach (cell, command->cmds)
	{
		const AlterTableCmd *step = lfirst(cell);

		if (step->subtype == AT_AlterColumnType &&
			!bms_is_member(Max(get_attnum(matrix->definition->source, step->name), 0),
						   matrix->source_attnos))
			return true;
	}
	return false;
}

/*
 * Before ALTER TABLE on an exclusively locked table, apply the queued events whose values it might
 * not keep.  A column that the matrix reads can only be widened.
 */
void
aim_queues_before_retyping(const AlterTableStmt *command, Oid relid)
{
	ListCell *cell;

	foreach (cell, list_async(relid, AccessShareLock))
		if (retypes_other_column(command, lfirst(cell)))
			aim_dequeue_drain(lfirst(cell));
}

/* After a command has dropped the columns with these attnos, take them out of a table's queues. */
void
aim_queues_after_drop(Oid relid, const Bitmapset *attnos)
{
	Bitmapset *positions = NULL;
	int position = 0;
	ListCell *cell;

	for (AttrNumber attno = 1; bms_next_member(attnos, attno - 1) >= 0; attno++)
	{
		if (bms_is_member(attno, attnos))
			positions = bms_add_member(positions, position++);
		else if (OidIsValid(get_atttype(relid, attno)))
			position++;
	}
	foreach (cell, list_async(relid, RowExclusiveLock))
	{
		aim_statement_check_idle(((AimMatrix *) lfirst(cell))->relid);
		aim_queue_drop_columns(lfirst(cell), positions);
	}
}

/* Return true if a relation has a column whose values contain a type. */
static bool
has_column_of(Oid relid, Oid type)
{
	Relation relation = relation_open(relid, AccessShareLock);
	TupleDesc desc = RelationGetDescr(relation);
	bool found = false;

	for (int i = 0; i < desc->natts && !found; i++)
		found = !TupleDescAttr(desc, i)->attisdropped &&
				aim_key_type_is_built_on(getBaseType(TupleDescAttr(desc, i)->atttypid), type);
	relation_close(relation, AccessShareLock);
	return found;
}

/*
 * Raise an error if queued events may hold values of a type whose text a command has changed.
 * "dependents" lists the ObjectAddresses that depend on the type.
 */
void
aim_queues_check_type(Oid type, const List *dependents)
{
	ListCell *dependent;
	ListCell *cell;

	foreach (dependent, dependents)
	{
		const ObjectAddress *table = lfirst(dependent);

		if (table->classId != RelationRelationId ||
			aim_parts_matrices_of_source(table->objectId) == NIL ||
			!has_column_of(table->objectId, type))
			continue;

		/* The lock waits for the writers that may have used the old text. */
		foreach (cell, list_async(table->objectId, ShareLock))
			if (aim_queue_measure(lfirst(cell)).nevents > 0)
				ereport(
					ERROR, errcode(ERRCODE_OBJECT_IN_USE),
					errmsg("could not change how values of type %s are written",
						   format_type_be(type)),
					errdetail("Matrix \"%s\" has queued events that may hold them.",
							  ((AimMatrix *) lfirst(cell))->name),
					errhint(
						"Lock its source and call aim_catch_up() first, in the same transaction."));
	}
}
