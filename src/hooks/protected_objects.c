/*
 * protected_objects.c
 *		Refusing changes to the objects that aim has made for itself.
 *
 * We read and write their rows below the executor, and by position.  So a changed column would be
 * misread, and a constraint would first be met when a dump is restored.  A matrix and its parts
 * have their columns checked when it is compiled, in matrix/matrix.c.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/relation.h"
#include "access/table.h"
#include "catalog/index.h"
#include "catalog/namespace.h"
#include "catalog/pg_inherits.h"
#include "commands/extension.h"
#include "commands/trigger.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "compat.h"
#include "expr/sandbox.h"
#include "extension/extension.h"
#include "extension/rowless.h"
#include "history/source_index.h"
#include "hooks/partitions.h"
#include "hooks/protected_objects.h"
#include "matrix/cache.h"
#include "matrix/key_index.h"
#include "matrix/restoring.h"
#include "persist/privacy.h"
#include "persist/state_table.h"

/* Return true for the extension's tables and sequences, except while its scripts run. */
static bool
is_extension_relation(Oid relid)
{
	return !creating_extension && aim_extension_has_relation(relid);
}

/*
 * If the relation is a matrix, a part of one, or the extension's, raise the error that it does not
 * support "feature", which is a plural noun.
 */
static void
refuse_if_ours(Oid relid, const char *feature)
{
	Oid matrix = aim_parts_matrix_of(relid);

	if (aim_relid_is_matrix(relid))
		aim_rowless_refuse(relation_open(relid, AccessShareLock), feature);
	if (OidIsValid(matrix) || is_extension_relation(relid))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("%s are not supported on \"%s\"", feature, get_rel_name(relid)),
				OidIsValid(matrix)
					? errdetail("It is a part of matrix \"%s\".", get_rel_name(matrix))
					: errdetail("It belongs to extension \"aim\"."));
}

static bool
has_subcommand(const Node *command, AlterTableType type)
{
	ListCell *cell;

	foreach (cell, IsA(command, AlterTableStmt) ? ((const AlterTableStmt *) command)->cmds : NIL)
		if (lfirst_node(AlterTableCmd, cell)->subtype == type)
			return true;
	return false;
}

static bool
changes_columns(const Node *command)
{
	if (IsA(command, RenameStmt))
		return ((const RenameStmt *) command)->renameType == OBJECT_COLUMN;
	return has_subcommand(command, AT_AddColumn) || has_subcommand(command, AT_DropColumn) ||
		   has_subcommand(command, AT_AlterColumnType) || has_subcommand(command, AT_DropNotNull);
}

/* Name the unsupported change that a command made to one of the extension's relations, or NULL. */
static const char *
find_unsupported_on_extension(Relation relation, const Node *command)
{
	if (changes_columns(command))
		return "changes to columns";
	if (!RelationIsPermanent(relation) || has_subcommand(command, AT_SetAccessMethod))
		return "other kinds of storage";
	return NULL;
}

/* Name an unsupported feature that a matrix's part has, or return NULL. */
static const char *
find_unsupported_on_part(Relation part, const AimMatrix *matrix)
{
	TupleDesc desc = RelationGetDescr(part);

	for (int i = 0; part->trigdesc != NULL && i < part->trigdesc->numtriggers; i++)
		if (OidIsValid(part->trigdesc->triggers[i].tgconstraint))
			return "foreign keys";
	if (part->rd_rel->relkind == RELKIND_RELATION && !aim_privacy_covers(RelationGetRelid(part)))
		return "other access methods";
	if ((desc->constr != NULL && desc->constr->num_check > 0) ||
		(RelationGetRelid(part) == matrix->parts.relids[AIM_PART_STATE] &&
		 TupleDescAttr(desc, AIM_STATE_TABLE_KEY)->attnotnull))
		return "further constraints";
	return NULL;
}

/*
 * Raise an error if a command has made an unsupported change to "relid", and that relation is one
 * of aim's.  Call this after the command, for each relation that it touched.
 */
void
aim_protected_check_relation(Oid relid, const Node *command)
{
	Oid owning = aim_parts_matrix_of(relid);
	const AimMatrix *matrix = OidIsValid(owning) ? aim_matrix_open(owning, AccessShareLock) : NULL;
	Relation relation = relation_open(relid, AccessShareLock);
	const char *unsupported = NULL;

	if (matrix != NULL)
		unsupported = find_unsupported_on_part(relation, matrix);
	else if (is_extension_relation(relid))
		unsupported = find_unsupported_on_extension(relation, command);

	/* ALTER TYPE would change their columns without being reported for them. */
	if (OidIsValid(relation->rd_rel->reloftype))
		unsupported = "row types given by OF";
	relation_close(relation, NoLock);
	if (unsupported != NULL)
		refuse_if_ours(relid, unsupported);
}

static List *
parents_of(Oid relid)
{
	Relation catalog = table_open(InheritsRelationId, AccessShareLock);
	List *parents = NIL;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&key, Anum_pg_inherits_inhrelid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(relid));
	scan = systable_beginscan(catalog, InheritsRelidSeqnoIndexId, true, NULL, 1, &key);
	while ((tuple = systable_getnext(scan)) != NULL)
		parents = lappend_oid(parents, ((Form_pg_inherits) GETSTRUCT(tuple))->inhparent);
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return parents;
}

/*
 * Raise an error if inheritance or partitioning links "relid" with one of aim's relations, or it is
 * one itself and has a parent.  The server reports INHERIT for the child, but ATTACH PARTITION for
 * the parent, so pass "with_children" for that.
 */
void
aim_protected_check_family(Oid relid, bool with_children)
{
	List *family = parents_of(relid);
	ListCell *cell;

	if (family != NIL)
		family = lappend_oid(family, relid);
	if (with_children)
		family = list_concat(family, find_inheritance_children(relid, NoLock));
	foreach (cell, family)
		refuse_if_ours(lfirst_oid(cell), "inheritance and partitioning");
}

/*
 * Before CREATE INDEX, refuse a concurrent build on a matrix's part.  Any other build is checked at
 * its end, but by then a concurrent one has committed its index.
 */
void
aim_protected_check_create_index(const IndexStmt *command)
{
	Oid relid =
		command->concurrent ? RangeVarGetRelid(command->relation, NoLock, true) : InvalidOid;

	if (OidIsValid(relid) && OidIsValid(aim_parts_matrix_of(relid)))
		refuse_if_ours(relid, "further indexes");
}

/* Raise an error if a matrix follows a table's changes, and needs one of these indexes to do so. */
static void
check_source_keeps_index(Oid table, const List *dropped)
{
	ListCell *cell;

	if (aim_session_is_restore() || aim_parts_matrices_of_source(table) == NIL ||
		!object_ownercheck(RelationRelationId, table, GetUserId()))
		return;
	foreach (cell, aim_partitions_list_following(table, AccessShareLock))
	{
		const AimMatrix *matrix = lfirst(cell);
		AimSandbox sandbox;

		aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
		if (aim_source_index_exists(matrix->definition, NIL) &&
			!aim_source_index_exists(matrix->definition, dropped))
			ereport(
				ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
				errmsg("cannot drop the last index on \"%s\" that begins with the key of matrix "
					   "\"%s\"",
					   get_rel_name(table), matrix->name),
				errdetail("A matrix that follows changes may have to read the rows of one key."),
				errhint("Create its replacement first."));
		aim_sandbox_leave(&sandbox);
	}
}

/* List those indexes of a matrix's part of which it needs one. */
static List *
list_needed_indexes(Oid matrix, Oid part)
{
	return aim_parts_queue_of(matrix) == part ? aim_relation_list_valid_indexes(part)
											  : aim_key_index_list_valid(part);
}

/*
 * Before DROP INDEX, raise an error if it would take the last valid index from a whole matrix's
 * state table or queue, or one that it needs from its source.  A restore with --clean has dropped
 * the tie by then.
 */
void
aim_protected_check_drop_index(const DropStmt *command)
{
	List *dropped = NIL;
	ListCell *cell;

	foreach (cell, command->objects)
		dropped = lappend_oid(
			dropped, RangeVarGetRelid(makeRangeVarFromNameList(lfirst(cell)), NoLock, true));

	foreach (cell, dropped)
	{
		Oid index = lfirst_oid(cell);
		Oid table = IndexGetRelation(index, true);
		Oid matrix = OidIsValid(table) ? aim_parts_matrix_of(table) : InvalidOid;
		const List *valid = OidIsValid(matrix) ? list_needed_indexes(matrix, table) : NIL;

		if (OidIsValid(table))
			check_source_keeps_index(table, dropped);
		if (list_member_oid(valid, index) && list_difference_oid(valid, dropped) == NIL)
			ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
					errmsg("cannot drop index \"%s\" because matrix \"%s\" requires it",
						   get_rel_name(index), get_rel_name(matrix)));
	}
}

/*
 * Raise an error if a dropped index was one that the extension needs.  This goes by the dropped
 * index's name, and not by whether that name still resolves, since another index may have taken it
 * already.
 */
void
aim_protected_check_dropped_index(const char *schema, const char *name)
{
	if (!creating_extension && aim_extension_has_index(name) &&
		get_namespace_oid(schema, true) == aim_extension()->schema)
		ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
				errmsg("cannot drop index \"%s\" because extension \"aim\" requires it", name));
}
