/*
 * source_columns.c
 *		Following ALTER TABLE on the columns of a source or a dimension.
 *
 * The server refuses to change the type of a column that a view names.  So before such a command,
 * the definitions that name it get NULL in its place.  Afterwards ddl/rebind.c stores them whole
 * again, or refuses the command if the new type will not do.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "parser/parse_type.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"

#include "campaign/table/follow.h"
#include "ddl/attribute.h"
#include "ddl/dimension.h"
#include "ddl/parts/feeds.h"
#include "ddl/rebind.h"
#include "ddl/redefine.h"
#include "hooks/attempts.h"
#include "hooks/queues.h"
#include "hooks/source_columns.h"
#include "matrix/cache.h"
#include "matrix/dependents.h"
#include "pipeline/recompute.h"

/* A matrix that reads a column whose type a running command changes. */
typedef struct Affected
{
	AimMatrix *old; /* these two are private copies from before the command */
	AimMatrix *copy;
	List *campaigns; /* from aim_follow_save() */
} Affected;

/* A running command.  There can be several, since an event trigger can run more. */
typedef struct Retyping
{
	dlist_node link;
	const Node *command;
	MemoryContext context;
	MemoryContextCallback on_reset;
	List *affected;
} Retyping;

static dlist_head retypings = DLIST_STATIC_INIT(retypings);

/* Unlist a Retyping when its memory context goes, which also happens if the command fails. */
static void
forget(void *retyping)
{
	dlist_delete(&((Retyping *) retyping)->link);
}

/* Return true if a USING clause is missing, or only casts the column to its new type. */
static bool
keeps_column(const char *name, const ColumnDef *new)
{
	const Node *using = new->raw_default;

	if (using != NULL && IsA(using, TypeCast) &&
		equal(((const TypeCast *) using)->typeName, new->typeName))
		using = ((const TypeCast *) using)->arg;
	return using == NULL ||
		   (IsA(using, ColumnRef) &&
			equal(llast(((const ColumnRef *) using)->fields), makeString(pstrdup(name))));
}

/*
 * Refuse a new type for a source's column before the table is rewritten, as far as that can be
 * told.  A type that is not built in is found only afterwards.
 */
static void
check_step(const AimMatrix *matrix, AttrNumber attno, const AlterTableCmd *step)
{
	const ColumnDef *column = castNode(ColumnDef, step->def);
	AimColumnType old;
	AimColumnType new;

	if (!keeps_column(step->name, column))
		ereport(
			ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg(
				"cannot compute new values for column \"%s\" with USING, as matrix \"%s\" reads it",
				step->name, matrix->name),
			errhint("Change the type without USING, and then UPDATE the rows."));
	if (!OidIsValid(LookupTypeNameOid(NULL, column->typeName, true)))
		return;

	get_atttypetypmodcoll(matrix->definition->source, attno, &old.type, &old.typmod,
						  &old.collation);
	old.type = getBaseTypeAndTypmod(old.type, &old.typmod);
	typenameTypeIdAndMod(NULL, column->typeName, &new.type, &new.typmod);
	new.type = getBaseTypeAndTypmod(new.type, &new.typmod);
	old.collation = new.collation = InvalidOid;
	aim_rebind_check_column(matrix, step->name, old, new);
}

/*
 * Return the attnos in "read" of the columns whose type a command changes.  Raises an error if the
 * change would not keep their values.
 */
static Bitmapset *
find_retyped(const AlterTableStmt *command, Oid relid, const Bitmapset *read,
			 const AimMatrix *matrix)
{
	Bitmapset *retyped = NULL;
	ListCell *cell;

	foreach (cell, command->cmds)
	{
		const AlterTableCmd *step = lfirst(cell);
		AttrNumber attno =
			step->subtype == AT_AlterColumnType ? get_attnum(relid, step->name) : InvalidAttrNumber;

		if (attno <= 0 || !bms_is_member(attno, read))
			continue;
		if (relid == matrix->definition->source)
			check_step(matrix, attno, step);
		retyped = bms_add_member(retyped, attno);
	}
	return retyped;
}

/* Return the columns of a table that a matrix's definition names. */
static Bitmapset *
find_read(const AimMatrix *matrix, Oid relid)
{
	Bitmapset *attnos =
		matrix->definition->source == relid ? bms_copy(matrix->source_attnos) : NULL;
	ListCell *cell;

	foreach (cell,
			 matrix->definition->dimension == relid ? matrix->definition->dimension_keys : NIL)
		attnos = bms_add_member(attnos, lfirst_node(Var, cell)->varattno);
	return attnos;
}

/* Tree mutator: replace the Vars of some columns by NULLs of the same types. */
static Node *
hide_columns(Node *node, Bitmapset *attnos)
{
	if (node != NULL && IsA(node, Var) && bms_is_member(((Var *) node)->varattno, attnos))
		return (Node *) makeNullConst(exprType(node), exprTypmod(node), exprCollation(node));
	return expression_tree_mutator(node, hide_columns, attnos);
}

/* Store a definition that does not name these columns of a table, and is otherwise the matrix's. */
static void
store_without(Oid matrix, Oid relid, Bitmapset *attnos)
{
	const AimMatrix *stub = aim_redefine_copy(matrix);
	AimDefinition *definition = stub->definition;
	ListCell *cell;

	if (definition->dimension == relid)
		aim_dimension_set(definition, InvalidOid, NIL);
	if (definition->source == relid)
	{
		definition->keys = (List *) hide_columns((Node *) definition->keys, attnos);
		definition->event_time = (Expr *) hide_columns((Node *) definition->event_time, attnos);
		definition->filter = (Expr *) hide_columns((Node *) definition->filter, attnos);
		foreach (cell, definition->inputs)
			((AimInputDefinition *) lfirst(cell))->expr =
				(Expr *) hide_columns((Node *) ((AimInputDefinition *) lfirst(cell))->expr, attnos);
	}
	aim_redefine_store(stub);
}

/*
 * Prepare one matrix for a command on a table that it depends on.  Returns NULL if no type that it
 * reads changes.
 */
static Affected *
prepare_matrix(const AlterTableStmt *command, Oid relid, const AimMatrix *matrix)
{
	Bitmapset *retyped = find_retyped(command, relid, find_read(matrix, relid), matrix);
	Affected *affected;

	aim_redefine_remove_abandoned(matrix, "ALTER TABLE");
	if (retyped == NULL)
		return NULL;

	affected = palloc(sizeof(Affected));
	affected->old = aim_redefine_begin(matrix->relid, "ALTER TABLE");
	affected->copy = aim_redefine_copy(matrix->relid);
	affected->campaigns = aim_follow_save(matrix->relid);
	store_without(matrix->relid, relid, retyped);
	return affected;
}

/*
 * Before an ALTER TABLE that drops or retypes columns of a table that the current user owns, make
 * way for it. Call this under the sandbox's settings.
 */
void
aim_source_columns_before(const AlterTableStmt *command, Oid relid)
{
	const List *matrices = aim_dependents_find(RelationRelationId, relid).matrices;
	MemoryContext context;
	MemoryContext caller;
	Retyping *retyping;
	ListCell *cell;

	if (matrices == NIL || aim_relid_is_matrix(relid) || OidIsValid(aim_parts_matrix_of(relid)))
		return;

	/*
	 * The command takes these locks anyway.  Like a writer, we take them before those on matrices.
	 */
	aim_feeds_lock_tree(relid, AccessExclusiveLock);
	aim_queues_before_retyping(command, relid);
	foreach (cell, command->cmds)
	{
		const AlterTableCmd *step = lfirst(cell);

		if (step->subtype == AT_AlterColumnType &&
			!keeps_column(step->name, castNode(ColumnDef, step->def)))
			aim_attempts_check_using(matrices, relid, get_attnum(relid, step->name));
	}

	context =
		AllocSetContextCreate(CurTransactionContext, "aim ALTER TABLE", ALLOCSET_DEFAULT_SIZES);
	caller = MemoryContextSwitchTo(context);
	retyping = palloc(sizeof(Retyping));
	*retyping = (Retyping){
		.command = (const Node *) command, .context = context, .on_reset = {forget, retyping}};
	dlist_push_head(&retypings, &retyping->link);
	MemoryContextRegisterResetCallback(context, &retyping->on_reset);

	foreach (cell, matrices)
	{
		const AimMatrix *matrix = aim_matrix_try_open(lfirst_oid(cell), AccessShareLock);
		Affected *affected = matrix != NULL ? prepare_matrix(command, relid, matrix) : NULL;

		if (affected != NULL)
			retyping->affected = lappend(retyping->affected, affected);
	}
	MemoryContextSwitchTo(caller);
}

/*
 * Bind the matrices to the new types.  Campaigns may read several, and are checked once all are
 * done.
 */
static void
rebind_all(const List *all)
{
	List *rebuilt = NIL;
	ListCell *cell;

	foreach (cell, all)
	{
		const Affected *affected = lfirst(cell);

		if (aim_rebind(affected->old, affected->copy, affected->old->definition->source))
			rebuilt = lappend_oid(rebuilt, affected->old->relid);
	}
	foreach (cell, all)
	{
		aim_follow_check(((Affected *) lfirst(cell))->campaigns);
		aim_attribute_publish(((Affected *) lfirst(cell))->copy);
	}
	foreach (cell, rebuilt)
		aim_recompute_from_source(aim_matrix_open(lfirst_oid(cell), NoLock));
}

/* After any command, finish what aim_source_columns_before() has begun for it. */
void
aim_source_columns_after(const Node *command)
{
	dlist_iter iterator;

	dlist_foreach (iterator, &retypings)
	{
		const Retyping *retyping = dlist_container(Retyping, link, iterator.cur);

		if (retyping->command == command)
		{
			rebind_all(retyping->affected);
			MemoryContextDelete(retyping->context);
			return;
		}
	}
}
