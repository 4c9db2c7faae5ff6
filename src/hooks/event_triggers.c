/*
 * event_triggers.c
 *		Event triggers: reacting to DDL on matrices and sources, or refusing it.
 *
 * Hooks would miss a session's first statement, as the library is not loaded by then.  Rather than
 * know every form of ALTER, we look at the relations that a command has touched and raise an error
 * if one is left in a state that aim cannot support.
 *
 * The event triggers run for most DDL in the database, and opening a matrix locks it.  So no matrix
 * is opened before the catalogs, or the text of a campaign, have shown that the command may concern
 * it.
 */
#include "postgres.h"

#include "access/relation.h"
#include "catalog/index.h"
#include "catalog/namespace.h"
#include "catalog/pg_trigger.h"
#include "catalog/pg_type.h"
#include "commands/event_trigger.h"
#include "commands/extension.h"
#include "commands/trigger.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "campaign/table/follow.h"
#include "campaign/table/names.h"
#include "campaign/table/owners.h"
#include "campaign/table/recheck.h"
#include "compat.h"
#include "ddl/following.h"
#include "ddl/parts/assemble.h"
#include "ddl/parts/command.h"
#include "ddl/parts/feeds.h"
#include "ddl/parts/triggers.h"
#include "distributed/ddl/distribute.h"
#include "dump/replaced.h"
#include "dump/restore.h"
#include "expr/sandbox.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "extension/rowless.h"
#include "hooks/attempts.h"
#include "hooks/dropped.h"
#include "hooks/partitions.h"
#include "hooks/protected_objects.h"
#include "hooks/queues.h"
#include "hooks/source_columns.h"
#include "matrix/cache.h"
#include "matrix/dependents.h"
#include "matrix/restoring.h"
#include "matrix/rights.h"
#include "pipeline/recompute.h"

/* What a command may have done to a relation. */
typedef struct Effects
{
	AimDdlChange change;
	bool renames;		   /* the relation itself */
	bool breaks_columns;   /* by renaming, dropping or retyping one */
	bool moves_partitions; /* by creating, attaching or detaching one */
	bool reshapes_rows;	   /* by adding or dropping a column */
	bool sets_access_method;
	bool may_hinder_following; /* by dropping an index with a constraint or a column, or by SET
								  UNLOGGED */
	bool changes_rows;		   /* by SET EXPRESSION, or by finishing a concurrent DETACH */
	bool changes_owner;
	bool switches_triggers; /* by ENABLE or DISABLE */
	bool is_restore;
	bool begins_filling; /* it is the DISABLE TRIGGER ALL of a data-only restore */
	bool ends_filling;	 /* it is that restore's ENABLE TRIGGER ALL */
} Effects;

static void
add_effects(Effects *effects, AlterTableType type)
{
	effects->breaks_columns |= type == AT_DropColumn || type == AT_AlterColumnType;
	effects->reshapes_rows |= type == AT_DropColumn || type == AT_AddColumn;
	effects->moves_partitions |= type == AT_AttachPartition || type == AT_DetachPartition ||
								 type == AT_DetachPartitionFinalize;
	effects->sets_access_method |= type == AT_SetAccessMethod;
	effects->may_hinder_following |=
		type == AT_DropConstraint || type == AT_DropColumn || type == AT_SetUnLogged;
	effects->changes_rows |= aim_is_set_expression(type) || type == AT_DetachPartitionFinalize;
	effects->changes_owner |= type == AT_ChangeOwner;
	effects->switches_triggers |= type == AT_EnableTrig || type == AT_EnableAlwaysTrig ||
								  type == AT_EnableReplicaTrig || type == AT_DisableTrig ||
								  type == AT_EnableTrigAll || type == AT_DisableTrigAll ||
								  type == AT_EnableTrigUser || type == AT_DisableTrigUser;
	effects->begins_filling |= effects->is_restore && type == AT_DisableTrigAll;
	effects->ends_filling |= effects->is_restore && type == AT_EnableTrigAll;
}

/* Work out from a command's parse tree what it may have done. */
static Effects
find_effects(const Node *command, bool is_restore)
{
	const AlterTableStmt *alter = (const AlterTableStmt *) command;
	Effects effects = {.change = aim_follow_change(command), .is_restore = is_restore};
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

	foreach (cell, alter->cmds)
		add_effects(&effects, lfirst_node(AlterTableCmd, cell)->subtype);

	/* A restore attaches indexes while some partitions are yet to be given their feeds. */
	effects.moves_partitions &= alter->objtype != OBJECT_INDEX;
	return effects;
}

/* Return true if a matrix keeps values that contain this type, in a column or as an input. */
static bool
stores_type(Oid relid, Oid type)
{
	const AimMatrix *matrix;
	Oid column;

	for (AttrNumber attno = 1; OidIsValid(column = get_atttype(relid, attno)); attno++)
		if (aim_key_type_is_built_on(column, type))
			return true;

	/* The values that an attribute counts have no column of their type. */
	matrix = aim_matrix_try_open(relid, AccessShareLock);
	for (int i = 0; matrix != NULL && i < matrix->ninputs; i++)
		if (aim_key_type_is_built_on(matrix->inputs[i].scalar.type, type))
			return true;
	return false;
}

/*
 * Raise an error if any matrix stores values of a type that the command has changed: they are
 * stored as text, which must stay readable.  "classid" and "object" identify the type, or the
 * relation whose row type it is.
 */
static void
check_not_stored(Oid type, Oid classid, Oid object)
{
	AimDependents dependents = aim_dependents_find(classid, object);
	ListCell *cell;

	foreach (cell, dependents.matrices)
	{
		Oid matrix = lfirst_oid(cell);

		if (stores_type(matrix, type))
			ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
					errmsg("cannot change how values of type %s are written", format_type_be(type)),
					errdetail("Matrix \"%s\" stores them.", get_rel_name(matrix)));
	}
	aim_attempts_check_type(type, dependents.objects);
	aim_queues_check_type(type, dependents.objects);
}

static bool
is_after_row(const Trigger *trigger)
{
	return TRIGGER_FOR_ROW(trigger->tgtype) && TRIGGER_FOR_AFTER(trigger->tgtype);
}

/* Raise an error if a stream has an AFTER row trigger, which would need a stored row. */
static void
check_stream(Relation stream)
{
	for (int i = 0; stream->trigdesc != NULL && i < stream->trigdesc->numtriggers; i++)
		if (is_after_row(&stream->trigdesc->triggers[i]))
			aim_rowless_refuse(stream, "AFTER row triggers and foreign keys");
}

/* Raise an error if a matrix has a constraint, a default, or any trigger but its tie. */
static void
check_matrix(Relation matrix)
{
	int ntriggers = matrix->trigdesc != NULL ? matrix->trigdesc->numtriggers : 0;

	if (ntriggers > (aim_parts_tie(matrix) != NULL ? 1 : 0))
		aim_rowless_refuse(matrix, "triggers and foreign keys");
	if (RelationGetDescr(matrix)->constr != NULL)
		aim_rowless_refuse(matrix, "constraints and defaults");
}

/* After DDL on a whole matrix, bring its parts into line, and recheck campaigns if need be. */
static void
handle_matrix(Oid relid, const Effects *effects)
{
	const AimMatrix *matrix;

	aim_assemble_sync_parts(relid, effects->renames);
	matrix = aim_matrix_open(relid, AccessShareLock);
	aim_assemble_sync_columns(matrix);
	if (effects->breaks_columns)
		aim_recheck_matrix(matrix, &effects->change);
}

/*
 * After DDL on a table that feeds "matrices", refuse a new access method, and recheck their
 * campaigns if a column has changed.
 */
static void
handle_source(Oid relid, const List *matrices, const Effects *effects)
{
	ListCell *cell;

	if (effects->sets_access_method && matrices != NIL)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot change the access method of source \"%s\"", get_rel_name(relid)));

	foreach (cell, matrices)
		if (effects->breaks_columns && aim_parts_source_of(lfirst_oid(cell)) == relid)
			aim_recheck_matrix(aim_matrix_open(lfirst_oid(cell), AccessShareLock),
							   &effects->change);
}

/*
 * After DDL on a source or a partition, refuse what keeps a matrix from following it, and rebuild
 * one that has missed rows.
 */
static void
handle_followed(Oid relid, Oid source, const Effects *effects)
{
	ListCell *cell;

	foreach (cell, aim_partitions_list_following(
					   source, effects->changes_rows ? ShareRowExclusiveLock : AccessShareLock))
	{
		AimMatrix *matrix = lfirst(cell);

		aim_feeds_check_table(relid, matrix->definition);
		if (!effects->is_restore)
			aim_following_check(matrix->definition, matrix->owner, matrix->zone);
		if (effects->changes_rows)
			aim_recompute_from_source(matrix);
	}
}

/* Validate a relation that a command has touched, and react to each of the command's effects. */
static void
handle_relation(Oid relid, const Effects *effects)
{
	Relation relation = relation_open(relid, AccessShareLock);
	bool is_partition = relation->rd_rel->relispartition;
	bool partitioned = is_partition || relation->rd_rel->relkind == RELKIND_PARTITIONED_TABLE;
	bool whole_matrix = aim_is_matrix(relation) && aim_parts_tie(relation) != NULL;
	List *fed = aim_feed_matrices(relation);
	Oid root = fed != NIL ? aim_relation_root(relation) : InvalidOid;

	if (aim_is_stream(relation))
		check_stream(relation);
	if (aim_is_matrix(relation))
		check_matrix(relation);
	relation_close(relation, NoLock);

	aim_protected_check_family(relid, effects->moves_partitions);
	if (effects->reshapes_rows)
		check_not_stored(get_rel_type_id(relid), RelationRelationId, relid);
	if (whole_matrix)
		handle_matrix(relid, effects);
	if (partitioned && effects->moves_partitions)
		aim_partitions_after_change(relid);
	if (effects->begins_filling)
		aim_restore_before_table(relid);
	if (effects->switches_triggers)
		aim_triggers_enable(relid, effects->begins_filling);
	if (effects->ends_filling)
		aim_restore_after_table(relid);
	handle_source(relid, fed, effects);
	if (fed != NIL && (effects->may_hinder_following || effects->changes_rows))
		handle_followed(relid, root, effects);
	if (effects->breaks_columns)
		aim_recheck_readers(relid, &effects->change);
}

/*
 * React to CREATE TRIGGER, by which a restore creates ties and feeds.  Only the owner may put a
 * trigger on a matrix or its parts: the TRIGGER privilege on a matrix is the right to write
 * campaigns, and must give no more than that.
 */
static void
handle_new_trigger(Oid relid, Oid oid, bool is_restore)
{
	Relation relation = relation_open(relid, AccessShareLock);
	const TriggerDesc *desc = CopyTriggerDesc(relation->trigdesc);

	relation_close(relation, NoLock);
	if (aim_relid_is_matrix(relid) || OidIsValid(aim_parts_matrix_of(relid)))
		aim_relation_check_owner(relid);

	for (int i = 0; desc != NULL && i < desc->numtriggers; i++)
	{
		const Trigger *trigger = &desc->triggers[i];

		if (trigger->tgoid != oid)
			continue;
		if (trigger->tgfoid == aim_extension()->tie_function)
			aim_restore_after_tie(relid);
		if (OidIsValid(aim_feed_matrix(trigger)))
		{
			aim_triggers_check_feed(relid, trigger, is_restore);
			aim_feeds_record(oid, aim_feed_matrix(trigger));
		}
	}
}

static bool
renames_label(const Node *command)
{
	return IsA(command, AlterEnumStmt) && ((const AlterEnumStmt *) command)->oldVal != NULL;
}

/* Return true if the command may make a type refuse a value that it accepted before. */
static bool
narrows_type(const Node *command)
{
	return renames_label(command) ||
		   (IsA(command, AlterDomainStmt) && ((const AlterDomainStmt *) command)->subtype == 'C');
}

/* Refuse DROP OWNED for a role that owns campaigns, and release the roles that own none. */
static void
after_drop_owned(const DropOwnedStmt *command)
{
	ListCell *cell;

	foreach (cell, command->roles)
		aim_owners_check_free(get_rolespec_oid(lfirst(cell), false));
	aim_owners_release();
}

/*
 * Return a row for each object that the command reports: its catalog, its OID, and for a trigger
 * its table.
 */
static List *
read_reported(void)
{
	static SPIPlanPtr plan;

	return aim_sql_run_cached(
		&plan, "SELECT DISTINCT c.classid, c.objid, (SELECT t.tgrelid FROM pg_trigger t "
			   "WHERE c.classid = 'pg_trigger'::regclass AND t.oid = c.objid) "
			   "FROM pg_event_trigger_ddl_commands() c");
}

/* Handle the ddl_command_end event. */
static void
after_command(const Node *command, bool is_restore)
{
	Effects effects = find_effects(command, is_restore);
	bool renames =
		IsA(command, RenameStmt) || IsA(command, AlterObjectSchemaStmt) || renames_label(command);
	List *objects = NIL;
	ListCell *cell;

	if (renames)
		aim_extension_check_names();
	if (IsA(command, DropOwnedStmt))
		after_drop_owned((const DropOwnedStmt *) command);
	aim_source_columns_after(command);
	aim_follow_after(command, &effects.change);

	foreach (cell, read_reported())
	{
		Oid classid = aim_sql_oid(lfirst(cell), 0);
		Oid object = aim_sql_oid(lfirst(cell), 1);
		Oid relid = classid == RelationRelationId ? object : aim_sql_oid(lfirst(cell), 2);

		objects = lappend(objects, palloc(sizeof(ObjectAddress)));
		ObjectAddressSet(*(ObjectAddress *) llast(objects), classid, object);

		if (classid == TypeRelationId && (effects.reshapes_rows || narrows_type(command)))
			check_not_stored(object, classid, object);
		if (classid == TriggerRelationId && IsA(command, CreateTrigStmt))
			handle_new_trigger(relid, object, is_restore);

		/*
		 * A new index may be unsupported on its table, so check the table.  Skip that for a command
		 * that alters an index, which has not locked the table.
		 */
		if (OidIsValid(relid) && get_rel_relkind(relid) == RELKIND_INDEX)
			relid = renames || IsA(command, AlterTableStmt) ? InvalidOid
															: IndexGetRelation(relid, false);
		if (!OidIsValid(relid))
			continue;
		aim_protected_check_relation(relid, command);
		handle_relation(relid, &effects);
		if (is_restore && IsA(command, CreateStmt) && aim_relid_is_matrix(relid))
			aim_replaced_hand_over(relid);
	}

	/* A restore does none of these to a matrix that is whole, so it never calls a node. */
	if (renames || effects.breaks_columns || effects.reshapes_rows || effects.changes_owner)
		aim_distribute_after_command(objects);
}

/*
 * Before ALTER TABLE, refuse a concurrent DETACH that a matrix could not follow, and make way for
 * changes of columns.
 */
static void
before_alter_table(const AlterTableStmt *command)
{
	Oid relid = RangeVarGetRelid(command->relation, NoLock, true);
	bool detaches_concurrently = false;
	Effects effects = {0};
	AimSandbox sandbox;
	ListCell *cell;

	foreach (cell, command->cmds)
	{
		const AlterTableCmd *step = lfirst(cell);

		add_effects(&effects, step->subtype);
		detaches_concurrently |=
			step->subtype == AT_DetachPartition && castNode(PartitionCmd, step->def)->concurrent;
	}
	if (!(effects.breaks_columns || detaches_concurrently) || !OidIsValid(relid) ||
		!object_ownercheck(RelationRelationId, relid, GetUserId()))
		return;

	aim_sandbox_enter_settings(&sandbox, session_timezone);
	if (detaches_concurrently)
		aim_partitions_check_concurrent_detach(relid);
	else
		aim_source_columns_before(command, relid);
	aim_sandbox_leave(&sandbox);
}

/*
 * Handle the ddl_command_start event.  This looks names up as the command will, so the caller must
 * not be in the sandbox.
 */
static void
before_command(const Node *command, CommandTag tag)
{
	AimMentionSearch search = aim_names_search(command);
	AimSandbox sandbox;

	if (tag == CMDTAG_DROP_TABLE)
		aim_dropped_before_tables((const DropStmt *) command);
	else if (tag == CMDTAG_DROP_TRIGGER)
		aim_triggers_check_drop((const DropStmt *) command);
	else if (tag == CMDTAG_DROP_INDEX)
		aim_protected_check_drop_index((const DropStmt *) command);
	else if (IsA(command, DropStmt))
		aim_dropped_before_objects((const DropStmt *) command);
	else if (IsA(command, IndexStmt))
		aim_protected_check_create_index((const IndexStmt *) command);
	else if (IsA(command, CreateTrigStmt))
		aim_triggers_check_replace((const CreateTrigStmt *) command);
	if (search.names != NIL)
	{
		aim_sandbox_enter_settings(&sandbox, session_timezone);
		aim_follow_before(command, &search);
		aim_sandbox_leave(&sandbox);
	}
	if (IsA(command, AlterTableStmt))
		before_alter_table((const AlterTableStmt *) command);
}

/* Handle the table_rewrite event, by refusing to rewrite a matrix. */
static void
before_rewrite(void)
{
	Oid relid =
		aim_sql_oid(linitial(aim_sql_run("SELECT pg_event_trigger_table_rewrite_oid()")), 0);
	Relation relation = relation_open(relid, NoLock);

	if (aim_is_matrix(relation))
		aim_rowless_refuse(relation, "changes that rewrite a table");
	relation_close(relation, NoLock);
}

PG_FUNCTION_INFO_V1(aim_follow_ddl);

/*
 * The function of all of aim's event triggers.  It ignores the DDL that aim itself runs, including
 * the extension's scripts.
 */
Datum
aim_follow_ddl(PG_FUNCTION_ARGS)
{
	const EventTriggerData *trigger = (EventTriggerData *) fcinfo->context;
	bool is_restore = aim_session_is_restore();
	AimSandbox sandbox;

	if (!CALLED_AS_EVENT_TRIGGER(fcinfo))
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_EVENT_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("aim_follow_ddl() must be called as an event trigger"));
	if (aim_command_is_running() ||
		(creating_extension && CurrentExtensionObject == get_extension_oid("aim", true)))
		PG_RETURN_VOID();
	if (strcmp(trigger->event, "ddl_command_start") == 0)
	{
		before_command(trigger->parsetree, trigger->tag);
		PG_RETURN_VOID();
	}

	aim_sandbox_enter_settings(&sandbox, session_timezone);
	if (strcmp(trigger->event, "sql_drop") == 0)
		aim_dropped_handle(trigger->parsetree, is_restore);
	else if (strcmp(trigger->event, "table_rewrite") == 0)
		before_rewrite();
	else
		after_command(trigger->parsetree, is_restore);
	aim_sandbox_leave(&sandbox);
	PG_RETURN_VOID();
}
