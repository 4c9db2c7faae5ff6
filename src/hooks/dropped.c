/*
 * dropped.c
 *		Cleaning up after the objects that a command drops, or refusing the command.
 *
 * This runs for every DROP in the database.  For an object that does not concern aim it takes a few
 * index probes, however many matrices and campaigns there are, and keeps no lock.
 */
#include "postgres.h"

#include "catalog/namespace.h"
#include "catalog/objectaddress.h"
#include "catalog/pg_cast.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_operator.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_trigger.h"
#include "catalog/pg_ts_config.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "campaign/table/follow.h"
#include "campaign/table/history.h"
#include "campaign/table/names.h"
#include "campaign/table/owners.h"
#include "compat.h"
#include "ddl/redefine.h"
#include "distributed/ddl/distribute.h"
#include "distributed/placement/share.h"
#include "dump/replaced.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "hooks/dropped.h"
#include "hooks/partitions.h"
#include "hooks/protected_objects.h"
#include "hooks/queues.h"
#include "matrix/cache.h"
#include "matrix/dependents.h"
#include "pipeline/statement.h"
#include "store/handle.h"

/* A row of pg_event_trigger_dropped_objects(). */
typedef struct Dropped
{
	ObjectAddress address;
	bool is_original; /* true if the command named it, false if it cascaded */
	const char *type; /* such as "table" or "index" */
	char *schema;
	char *table; /* of a column or trigger */
	char *name;
	char *cast_target; /* of a cast: the type that it converts to */
} Dropped;

/*
 * The OIDs of the matrices that a DROP TABLE has named, until they are gone.  After that nothing
 * shows that a table was a matrix, if its parts were dropped separately.  In TopMemoryContext.
 */
static List *named_matrices;

/* List the permanent objects that the current command has dropped, as Dropped structs. */
static List *
read_dropped(void)
{
	static SPIPlanPtr plan;
	List *rows = aim_sql_run_cached(
		&plan, "SELECT classid, objid, objsubid, original::int, object_type, "
			   "coalesce(schema_name, address_names[1]), address_names[2], "
			   "coalesce(object_name, address_names[cardinality(address_names)]), "
			   "replace(address_args[1], 'pg_catalog.', '') "
			   "FROM pg_event_trigger_dropped_objects() WHERE NOT is_temporary");
	ListCell *cell;

	foreach (cell, rows)
	{
		const List *row = lfirst(cell);
		Dropped *dropped = palloc(sizeof(Dropped));

		*dropped = (Dropped){
			.address = {aim_sql_oid(row, 0), aim_sql_oid(row, 1), (int32) aim_sql_number(row, 2)},
			.is_original = aim_sql_number(row, 3) != 0,
			.type = list_nth(row, 4),
			.schema = list_nth(row, 5),
			.table = list_nth(row, 6),
			.name = list_nth(row, 7),
			.cast_target = list_nth(row, 8),
		};
		lfirst(cell) = dropped;
	}
	return rows;
}

static bool
has_type(const Dropped *dropped, const char *type)
{
	return strcmp(dropped->type, type) == 0;
}

/*
 * Handle a dropped trigger.  Only one on a matrix that still exists matters here, and that is the
 * tie, since a matrix has no other trigger.
 */
static void
handle_trigger(const Dropped *trigger)
{
	Oid relid = get_relname_relid(trigger->table, get_namespace_oid(trigger->schema, true));

	if (!OidIsValid(relid) || !aim_relid_is_matrix(relid))
		return;

	/* CASCADE on a column, function or part would leave the matrix without its tie. */
	if (!trigger->is_original)
		ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
				errmsg("cannot drop an object that matrix \"%s\" needs", trigger->table),
				errhint("Drop the matrix first."));

	/* A restore with --clean takes a matrix apart to put it back, and its nodes must stay. */
	aim_placement_forget(relid);
	aim_handle_note_drop(relid);
}

/*
 * Remove what aim keeps about a dropped table, in case it was a matrix.  A matrix that was not
 * whole may have rows in our tables, but has no shared memory.
 */
static void
handle_table(const Dropped *table, bool may_be_whole_matrix, bool is_restore)
{
	Oid relid = table->address.objectId;
	bool has_campaigns = aim_extension_has_rows(AIM_CAMPAIGNS_BY_ID, relid);
	bool was_matrix = has_campaigns || list_member_oid(named_matrices, relid);

	aim_statement_check_idle(relid);
	named_matrices = list_delete_oid(named_matrices, relid);
	aim_replaced_forget(table->schema, table->name);
	if (was_matrix && is_restore && aim_extension_is_current())
		aim_replaced_keep(relid, table->schema, table->name);
	if (aim_extension_has_rows(AIM_SHARES_BY_MATRIX, relid))
		aim_share_forget(relid);
	if (has_campaigns)
	{
		aim_campaign_delete_rows(relid);
		aim_owners_release();
	}
	if (was_matrix || may_be_whole_matrix)
		aim_campaign_history_delete_rows(relid);
	if (may_be_whole_matrix)
		aim_handle_note_drop(relid);
}

/* Add the names by which a campaign may refer to a dropped object. */
static void
add_names(AimDdlChange *change, const Dropped *dropped)
{
	Oid catalog = dropped->address.classId;
	bool is_type = catalog == RelationRelationId || catalog == TypeRelationId;
	bool is_function = catalog == ProcedureRelationId || catalog == OperatorRelationId;

	if (dropped->address.objectSubId != 0)
	{
		change->names = lappend(change->names, dropped->name);
		aim_names_add_column(&change->search, dropped->address.objectId, dropped->name);
	}
	else if (catalog == CastRelationId)
	{
		/* A condition shows a cast only as its target type.  DROP CAST has a search of its own. */
		change->names = lappend(change->names, "");
		if (!dropped->is_original)
			aim_names_add(&change->search, psprintf("::%s", dropped->cast_target), false);
	}
	else if (is_type || is_function || catalog == CollationRelationId ||
			 catalog == TSConfigRelationId)
	{
		aim_names_add(&change->search, psprintf("%s.%s", dropped->schema, dropped->name), is_type);
		change->names = lappend(change->names, llast(change->search.names));
	}
	if (is_function)
		change->dropped_functions = lappend(change->dropped_functions, dropped->name);
}

/* Recheck the campaigns that may name a dropped object, and raise an error if one broke. */
static void
check_campaigns(const Node *command, const List *objects, bool may_have_matrix)
{
	AimDdlChange change = aim_follow_change(command);
	ListCell *cell;

	change.names = NIL;
	change.search.only_types =
		!may_have_matrix && (change.search.names == NIL || change.search.only_types);
	foreach (cell, objects)
		add_names(&change, lfirst(cell));
	aim_recheck_mentions(&change);
}

/* Take the dropped columns out of the queued events of their tables. */
static void
handle_columns(const List *objects)
{
	List *tables = NIL;
	ListCell *table;
	ListCell *cell;

	foreach (cell, objects)
		if (has_type(lfirst(cell), "table column"))
			tables = list_append_unique_oid(tables, ((Dropped *) lfirst(cell))->address.objectId);
	foreach (table, tables)
	{
		Bitmapset *attnos = NULL;

		foreach (cell, objects)
		{
			const Dropped *dropped = lfirst(cell);

			if (has_type(dropped, "table column") && dropped->address.objectId == lfirst_oid(table))
				attnos = bms_add_member(attnos, dropped->address.objectSubId);
		}
		aim_queues_after_drop(lfirst_oid(table), attnos);
	}
}

/*
 * Handle the sql_drop event: clean up after dropped matrices, and raise an error if the command has
 * dropped something that a matrix, a campaign or the extension needs.  The caller is under the
 * sandbox's settings.
 */
void
aim_dropped_handle(const Node *command, bool is_restore)
{
	List *objects = read_dropped();
	bool has_foreign_table = false;
	List *triggers = NIL;
	ListCell *cell;

	/* Dropping a whole matrix drops <matrix>_stored, so without a foreign table there was none. */
	foreach (cell, objects)
		has_foreign_table |= has_type(lfirst(cell), "foreign table");

	foreach (cell, objects)
	{
		const Dropped *dropped = lfirst(cell);

		if (dropped->address.classId == TriggerRelationId)
		{
			handle_trigger(dropped);
			triggers = lappend_oid(triggers, dropped->address.objectId);
		}
		else if (has_type(dropped, "index"))
			aim_protected_check_dropped_index(dropped->schema, dropped->name);
		else if (has_type(dropped, "table"))
			handle_table(dropped, has_foreign_table, is_restore);
	}

	aim_partitions_after_drop(command, triggers);
	handle_columns(objects);

	/* A coordinator drops shares that read each other one by one, and has checked it all. */
	if (!aim_share_allows_changes)
		check_campaigns(command, objects, has_foreign_table);
	if (has_foreign_table && aim_extension_has_rows(AIM_NODES_BY_MATRIX, InvalidOid))
		aim_distribute_after_drop();
}

/*
 * Before DROP TABLE, lock the tables that feed each matrix that it names.  Dropping a matrix drops
 * its feeds, and writers lock those tables before the matrix, so this order avoids a deadlock.
 * Also prepare for the partitions that it names.
 */
void
aim_dropped_before_tables(const DropStmt *command)
{
	List *owned = NIL;
	ListCell *name;
	ListCell *fed;

	foreach (name, command->objects)
	{
		Oid relid = RangeVarGetRelid(makeRangeVarFromNameList(lfirst(name)), NoLock, true);
		MemoryContext caller;

		if (!OidIsValid(relid) || !object_ownercheck(RelationRelationId, relid, GetUserId()))
			continue;
		owned = lappend_oid(owned, relid);
		if (!aim_relid_is_matrix(relid))
			continue;
		aim_extension_check_current();
		caller = MemoryContextSwitchTo(TopMemoryContext);
		named_matrices = list_append_unique_oid(named_matrices, relid);
		MemoryContextSwitchTo(caller);
		foreach (fed, aim_feed_relations(relid))
			LockRelationOid(lfirst_oid(fed), AccessExclusiveLock);
	}
	aim_partitions_before_drop((const Node *) command, owned);
}

/* Return true if an expression can depend on an object of this type, which is no relation. */
static bool
can_be_in_expression(ObjectType type)
{
	return type == OBJECT_FUNCTION || type == OBJECT_ROUTINE || type == OBJECT_OPERATOR ||
		   type == OBJECT_TYPE || type == OBJECT_DOMAIN || type == OBJECT_COLLATION ||
		   type == OBJECT_TSCONFIGURATION;
}

/* Before DROP of a function, a type or the like, remove the abandoned attributes in its way. */
void
aim_dropped_before_objects(const DropStmt *command)
{
	ListCell *name;
	ListCell *cell;

	foreach (name, can_be_in_expression(command->removeType) ? command->objects : NIL)
	{
		Relation unused;
		ObjectAddress object =
			get_object_address(command->removeType, lfirst(name), &unused, AccessShareLock, true);

		if (!OidIsValid(object.objectId))
			continue;

		/* To keep this lock could deadlock with another DROP of the object. */
		UnlockDatabaseObject(object.classId, object.objectId, 0, AccessShareLock);
		foreach (cell, aim_extension_is_current()
						   ? aim_dependents_find(object.classId, object.objectId).matrices
						   : NIL)
		{
			const AimMatrix *matrix = aim_matrix_try_open(lfirst_oid(cell), AccessShareLock);

			if (matrix != NULL)
				aim_redefine_remove_abandoned(matrix, "DROP");
		}
	}
}
