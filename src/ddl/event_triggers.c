/*
 * event_triggers.c
 *		Event triggers: following, or refusing, DDL on matrices and sources.
 *
 * Hooks would miss a session's first statement, as the library is not loaded by then.  Rather than
 * know every form of ALTER, we look at the relations that a command has touched and raise an error
 * if one no longer fits.
 */
#include "postgres.h"

#include "access/relation.h"
#include "access/xact.h"
#include "catalog/index.h"
#include "catalog/namespace.h"
#include "catalog/partition.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_trigger.h"
#include "catalog/pg_type.h"
#include "commands/event_trigger.h"
#include "commands/trigger.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "campaign/owners.h"
#include "campaign/recheck.h"
#include "catalog/cache.h"
#include "catalog/extension.h"
#include "catalog/rights.h"
#include "catalog/sandbox.h"
#include "catalog/share.h"
#include "catalog/sql.h"
#include "compat.h"
#include "ddl/assemble.h"
#include "ddl/command.h"
#include "ddl/distribute.h"
#include "ddl/fixtures.h"
#include "ddl/follow.h"
#include "ddl/restore.h"
#include "ingest/rowless.h"
#include "ingest/statement.h"
#include "store/resident.h"

/* What a command may have done to a relation. */
typedef struct Effects
{
	AimDdlChange change;
	bool renames;
	bool breaks_columns; /* by renaming, dropping or retyping one */
	bool moves_partitions;
	bool reshapes_rows;
	bool sets_access_method;
	bool disables_triggers;
	bool enables_triggers;
} Effects;

static Effects
find_effects(const Node *command)
{
	Effects effects = {aim_follow_change(command)};
	ListCell *cell;

	if (IsA(command, RenameStmt))
	{
		effects.breaks_columns = ((const RenameStmt *) command)->subname != NULL;
		effects.renames = !effects.breaks_columns;
	}
	effects.moves_partitions = IsA(command, CreateStmt) || IsA(command, CreateForeignTableStmt) ||
							   IsA(command, CreateSchemaStmt);
	if (!IsA(command, AlterTableStmt))
		return effects;

	foreach (cell, ((const AlterTableStmt *) command)->cmds)
	{
		AlterTableType type = lfirst_node(AlterTableCmd, cell)->subtype;

		effects.breaks_columns |= type == AT_DropColumn || type == AT_AlterColumnType;
		effects.reshapes_rows |= type == AT_DropColumn || type == AT_AddColumn;
		effects.moves_partitions |= type == AT_AttachPartition || type == AT_DetachPartition ||
									type == AT_DetachPartitionFinalize;
		effects.sets_access_method |= type == AT_SetAccessMethod;
		effects.disables_triggers |= type == AT_DisableTrigAll;
		effects.enables_triggers |= type == AT_EnableTrigAll || type == AT_EnableTrigUser ||
									type == AT_EnableTrig || type == AT_EnableReplicaTrig;
	}
	return effects;
}

static bool
is_type(Oid type, Oid wanted)
{
	return type == wanted;
}

static bool
stores_type(Oid relid, Oid type)
{
	const AimMatrix *matrix;
	Oid column;

	for (AttrNumber attno = 1; OidIsValid(column = get_atttype(relid, attno)); attno++)
		if (aim_key_type_contains(column, is_type, type))
			return true;

	/* The values that an attribute counts have no column of their type. */
	matrix = aim_matrix_try_open(relid, AccessShareLock);
	for (int i = 0; matrix != NULL && i < matrix->ninputs; i++)
		if (aim_key_type_contains(matrix->inputs[i].scalar.type, is_type, type))
			return true;
	return false;
}

/* Stored keys and values are in their text form, which must stay readable. */
static void
check_not_stored(Oid type)
{
	ListCell *cell;

	foreach (cell, aim_parts_all_matrices())
	{
		Oid matrix = lfirst_oid(cell);

		if (stores_type(matrix, type))
			ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
					errmsg("cannot change how values of type %s are written", format_type_be(type)),
					errdetail("Matrix \"%s\" stores them.", get_rel_name(matrix)));
	}
}

static bool
is_after_row(const Trigger *trigger)
{
	return TRIGGER_FOR_ROW(trigger->tgtype) && TRIGGER_FOR_AFTER(trigger->tgtype);
}

static void
check_stream(Relation stream)
{
	for (int i = 0; stream->trigdesc != NULL && i < stream->trigdesc->numtriggers; i++)
		if (is_after_row(&stream->trigdesc->triggers[i]))
			aim_rowless_refuse(stream, "AFTER row triggers and foreign keys");
}

static void
check_matrix(Relation matrix)
{
	int ntriggers = matrix->trigdesc != NULL ? matrix->trigdesc->numtriggers : 0;

	if (ntriggers > (aim_parts_tie(matrix) != NULL ? 1 : 0))
		aim_rowless_refuse(matrix, "triggers and foreign keys");
	if (RelationGetDescr(matrix)->constr != NULL)
		aim_rowless_refuse(matrix, "constraints and defaults");
}

static void
follow_matrix(Oid relid, const Effects *effects)
{
	const AimMatrix *matrix;

	aim_assemble_sync_parts(relid, effects->renames);
	matrix = aim_matrix_open(relid, AccessShareLock);
	aim_assemble_sync_columns(matrix);
	if (effects->breaks_columns)
		aim_recheck_matrix(matrix, &effects->change);
}

/* The source that a matrix names, which is unknown while a restore is under way. */
static Oid
source_of(Oid relid)
{
	const AimMatrix *matrix = aim_matrix_try_open(relid, AccessShareLock);

	return matrix != NULL ? matrix->definition->source : InvalidOid;
}

static List *
matrices_fed_by(Oid relid)
{
	Relation relation = relation_open(relid, AccessShareLock);
	List *matrices = aim_feed_matrices(relation);

	relation_close(relation, AccessShareLock);
	return matrices;
}

/* Rows that are routed to a partition fire the triggers of the table they were given to. */
static void
follow_partitions(Oid relid)
{
	Oid root = llast_oid(lcons_oid(relid, get_partition_ancestors(relid)));
	ListCell *cell;
	ListCell *matrix;

	foreach (cell, find_all_inheritors(relid, NoLock, NULL))
		foreach (matrix, matrices_fed_by(lfirst_oid(cell)))
			if (lfirst_oid(cell) != root && source_of(lfirst_oid(matrix)) == lfirst_oid(cell))
				ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
						errmsg("\"%s\" cannot be a partition, as it is the source of matrix \"%s\"",
							   get_rel_name(lfirst_oid(cell)), get_rel_name(lfirst_oid(matrix))));

	foreach (matrix, matrices_fed_by(root))
		if (source_of(lfirst_oid(matrix)) == root)
			aim_assemble_sync_feeds(root, lfirst_oid(matrix));
}

static void
follow_source(Oid relid, const List *matrices, const Effects *effects)
{
	ListCell *cell;

	if (effects->sets_access_method && matrices != NIL)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot change the access method of source \"%s\"", get_rel_name(relid)));

	foreach (cell, matrices)
		if (effects->breaks_columns && source_of(lfirst_oid(cell)) == relid)
			aim_recheck_matrix(aim_matrix_open(lfirst_oid(cell), NoLock), &effects->change);
}

static void
follow_relation(Oid relid, const Effects *effects)
{
	Relation relation = relation_open(relid, AccessShareLock);
	bool is_partition = relation->rd_rel->relispartition;
	bool partitioned = is_partition || relation->rd_rel->relkind == RELKIND_PARTITIONED_TABLE;
	bool whole_matrix = aim_is_matrix(relation) && aim_parts_tie(relation) != NULL;
	List *fed = aim_feed_matrices(relation);

	if (aim_is_stream(relation))
		check_stream(relation);
	if (aim_is_matrix(relation))
		check_matrix(relation);
	relation_close(relation, NoLock);

	aim_fixtures_check_family(relid, effects->moves_partitions);
	if (effects->reshapes_rows)
		check_not_stored(get_rel_type_id(relid));
	if (whole_matrix)
		follow_matrix(relid, effects);
	if (partitioned && effects->moves_partitions)
		follow_partitions(relid);
	if (effects->disables_triggers)
		aim_restore_before_table(relid);
	if (effects->enables_triggers)
		aim_restore_after_table(relid);
	follow_source(relid, fed, effects);
	if (effects->breaks_columns)
		aim_recheck_readers(relid, &effects->change);
}

/* TRIGGER on a matrix is the right to write campaigns, and must not reach the tie. */
static void
follow_trigger(Oid relid, Oid oid)
{
	Relation relation = relation_open(relid, AccessShareLock);
	const TriggerDesc *desc = CopyTriggerDesc(relation->trigdesc);
	bool is_matrix = aim_is_matrix(relation);

	relation_close(relation, NoLock);
	if (is_matrix)
		aim_relation_check_owner(relid);

	for (int i = 0; desc != NULL && i < desc->numtriggers; i++)
	{
		const Trigger *trigger = &desc->triggers[i];

		if (trigger->tgoid != oid)
			continue;
		if (trigger->tgfoid == aim_extension()->tie_function)
		{
			const AimMatrix *matrix = aim_matrix_open(relid, NoLock);

			aim_assemble_record_parts(matrix);
			aim_restore_after_data(matrix);
		}
		if (OidIsValid(aim_feed_matrix(trigger)))
			aim_assemble_record_feed(oid, aim_feed_matrix(trigger));
	}
}

/* Invalid for NULL. */
static Oid
oid_at(const List *row, int column)
{
	return list_nth(row, column) != NULL ? (Oid) aim_sql_number(row, column) : InvalidOid;
}

static bool
renames_label(const Node *command)
{
	return IsA(command, AlterEnumStmt) && ((const AlterEnumStmt *) command)->oldVal != NULL;
}

/* Could a value that the type used to take be refused now? */
static bool
narrows_type(const Node *command)
{
	return renames_label(command) ||
		   (IsA(command, AlterDomainStmt) && ((const AlterDomainStmt *) command)->subtype == 'C');
}

static void
after_drop_owned(const DropOwnedStmt *command)
{
	ListCell *cell;

	foreach (cell, command->roles)
		aim_owners_check_free(get_rolespec_oid(lfirst(cell), false));
	aim_owners_release();
}

static void
after_command(const Node *command)
{
	Effects effects = find_effects(command);
	bool renames =
		IsA(command, RenameStmt) || IsA(command, AlterObjectSchemaStmt) || renames_label(command);
	ListCell *cell;

	if (renames)
		aim_extension_check_names();
	if (IsA(command, DropOwnedStmt))
		after_drop_owned((const DropOwnedStmt *) command);
	aim_follow_after(command, &effects.change);

	foreach (cell, aim_sql_run("SELECT DISTINCT c.classid, c.objid, t.tgrelid "
							   "FROM pg_event_trigger_ddl_commands() c LEFT JOIN pg_trigger t "
							   "ON c.classid = t.tableoid AND c.objid = t.oid"))
	{
		Oid classid = oid_at(lfirst(cell), 0);
		Oid object = oid_at(lfirst(cell), 1);
		Oid relid = classid == RelationRelationId ? object : oid_at(lfirst(cell), 2);

		if (classid == TypeRelationId && (effects.reshapes_rows || narrows_type(command)))
			check_not_stored(object);
		if (classid == TriggerRelationId)
			follow_trigger(relid, object);
		if (OidIsValid(relid) && get_rel_relkind(relid) == RELKIND_INDEX)
			relid = IndexGetRelation(relid, false);
		if (!OidIsValid(relid))
			continue;
		aim_fixtures_check_relation(relid, command);
		follow_relation(relid, &effects);
	}
	if (renames || IsA(command, AlterTableStmt))
		aim_distribute_after_command(renames);
}

/*
 * A resolved text has the schema of all that is not in pg_catalog, other than columns.  A type's
 * address is qualified and quoted, and a cast has no name.
 */
static void
check_campaigns_after_drop(const Node *command)
{
	AimDdlChange change = {.broken = aim_follow_change(command).broken};
	ListCell *cell;

	foreach (cell, aim_sql_run(
					   "SELECT DISTINCT object_type, CASE object_type WHEN 'type' THEN object_name "
					   "WHEN 'cast' THEN '' ELSE address_names[cardinality(address_names)] END, "
					   "CASE WHEN objsubid = 0 THEN NULLIF(schema_name, 'pg_catalog') END "
					   "FROM pg_event_trigger_dropped_objects() WHERE NOT is_temporary "
					   "AND classid = ANY ('{pg_class, pg_type, pg_proc, pg_operator, pg_cast, "
					   "pg_collation, pg_ts_config}'::regclass[])"))
	{
		const char *kind = linitial(lfirst(cell));
		char *name = lsecond(lfirst(cell));
		const char *schema = lthird(lfirst(cell));

		change.names =
			lappend(change.names, schema != NULL ? psprintf("%s.%s", schema, name) : name);
		if (strcmp(kind, "function") == 0 || strcmp(kind, "operator") == 0)
			change.dropped_functions = lappend(change.dropped_functions, name);
	}

	/* A coordinator drops shares that read each other one by one, and has checked it all. */
	if (change.names != NIL && !aim_share_is_being_led)
		aim_recheck_mentions(&change);
}

static void
after_drop(const Node *command)
{
	ListCell *cell;

	/* CASCADE on a column, function or part would leave the matrix without its tie. */
	foreach (cell, aim_sql_run("SELECT c.oid FROM pg_event_trigger_dropped_objects() d "
							   "JOIN pg_namespace n ON n.nspname = d.address_names[1] "
							   "JOIN pg_class c ON c.relname = d.address_names[2] "
							   "AND c.relnamespace = n.oid "
							   "WHERE d.object_type = 'trigger' AND NOT d.original "
							   "AND c.relkind = 'r' "
							   "AND c.relam = (SELECT oid FROM pg_am WHERE amname = 'aim_matrix')"))
		ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
				errmsg("cannot drop an object that matrix \"%s\" needs",
					   get_rel_name(oid_at(lfirst(cell), 0))),
				errhint("Drop the matrix first."));

	foreach (cell, aim_sql_run("SELECT objid FROM pg_event_trigger_dropped_objects() "
							   "WHERE object_type = 'table' AND NOT is_temporary"))
	{
		Oid relid = oid_at(lfirst(cell), 0);

		aim_statement_check_idle(relid);
		aim_share_forget(relid);
		if (aim_campaign_delete_rows(relid))
			aim_owners_release();
		aim_resident_note_drop(relid);
	}

	foreach (cell,
			 aim_sql_run("SELECT schema_name, object_name FROM pg_event_trigger_dropped_objects() "
						 "WHERE object_type = 'index' AND NOT is_temporary"))
		aim_fixtures_check_dropped_index(linitial(lfirst(cell)), lsecond(lfirst(cell)));

	check_campaigns_after_drop(command);
	if (aim_sql_run("SELECT objid FROM pg_event_trigger_dropped_objects() "
					"WHERE object_type IN ('table', 'foreign table') AND NOT is_temporary") != NIL)
		aim_distribute_after_drop();
}

/* Dropping a matrix drops its feeds.  Lock their tables first, as a writer does. */
static void
before_drop(const DropStmt *command)
{
	ListCell *name;
	ListCell *fed;

	foreach (name, command->objects)
	{
		Oid relid = RangeVarGetRelid(makeRangeVarFromNameList(lfirst(name)), NoLock, true);

		if (OidIsValid(relid) && object_ownercheck(RelationRelationId, relid, GetUserId()))
			foreach (fed, aim_feed_relations(relid))
				LockRelationOid(lfirst_oid(fed), AccessExclusiveLock);
	}
}

static void
before_rewrite(void)
{
	Oid relid = oid_at(linitial(aim_sql_run("SELECT pg_event_trigger_table_rewrite_oid()")), 0);
	Relation relation = relation_open(relid, NoLock);

	if (aim_is_matrix(relation))
		aim_rowless_refuse(relation, "changes that rewrite a table");
	relation_close(relation, NoLock);
}

PG_FUNCTION_INFO_V1(aim_follow_ddl);

Datum
aim_follow_ddl(PG_FUNCTION_ARGS)
{
	const EventTriggerData *trigger = (EventTriggerData *) fcinfo->context;
	AimSandbox sandbox;

	if (!CALLED_AS_EVENT_TRIGGER(fcinfo))
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_EVENT_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("aim_follow_ddl() must be called as an event trigger"));
	if (aim_command_is_running())
		PG_RETURN_VOID();

	/* These look names up as the command will. */
	if (strcmp(trigger->event, "ddl_command_start") == 0 && trigger->tag == CMDTAG_DROP_TABLE)
		before_drop(castNode(DropStmt, trigger->parsetree));
	if (strcmp(trigger->event, "ddl_command_start") == 0 && trigger->tag == CMDTAG_DROP_TRIGGER)
		aim_fixtures_check_drop_trigger(castNode(DropStmt, trigger->parsetree));
	if (strcmp(trigger->event, "ddl_command_start") == 0 && IsA(trigger->parsetree, CreateTrigStmt))
		aim_fixtures_check_create_trigger((CreateTrigStmt *) trigger->parsetree);

	aim_sandbox_enter_settings(&sandbox, session_timezone);
	if (strcmp(trigger->event, "ddl_command_start") == 0)
		aim_follow_before(trigger->parsetree);
	else if (strcmp(trigger->event, "sql_drop") == 0)
		after_drop(trigger->parsetree);
	else if (strcmp(trigger->event, "table_rewrite") == 0)
		before_rewrite();
	else
		after_command(trigger->parsetree);
	aim_sandbox_leave(&sandbox);
	PG_RETURN_VOID();
}
