/*
 * define.c
 *		Creating, altering and dropping a share, as its coordinator's matrix spec says.
 *
 * Accumulators keep the offsets in a profile that the coordinator has given them, so that profiles
 * can move between nodes.  Only their since_batch, the batch from which they take events, is the
 * node's own, since each node numbers its batches itself.
 */
#include "postgres.h"

#include "access/relation.h"
#include "catalog/namespace.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "campaign/firing/outbox.h"
#include "campaign/table/changes.h"
#include "ddl/parts/assemble.h"
#include "ddl/parts/command.h"
#include "ddl/parts/reshape.h"
#include "ddl/redefine.h"
#include "distributed/node/coordinator.h"
#include "distributed/node/node.h"
#include "distributed/remote/matrix_spec.h"
#include "expr/sandbox.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "extension/table_spec.h"
#include "matrix/cache.h"
#include "persist/load.h"
#include "pipeline/dequeue.h"
#include "pipeline/expire.h"
#include "store/secondary.h"

/* Return a schema's OID, creating the schema if need be. */
static Oid
open_schema(const char *name)
{
	if (!OidIsValid(get_namespace_oid(name, true)))
		aim_command_run(psprintf("CREATE SCHEMA %s", quote_identifier(name)));
	return get_namespace_oid(name, false);
}

/* Return the OIDs of the matrices that a source feeds, and set *is_stream. */
static List *
matrices_of(Oid source, bool *is_stream)
{
	Relation relation = relation_open(source, AccessShareLock);
	List *matrices = aim_feed_matrices(relation);

	*is_stream = aim_is_stream(relation);
	relation_close(relation, NoLock);
	return matrices;
}

/*
 * Apply the queued events of all shares of a stream, if it is to get other columns.  The commands
 * that give it those need not be the coordinator's, and may not keep the values.  New last columns
 * do no harm.
 */
static void
drain_unless_kept(Oid source, const List *wanted)
{
	const List *found = aim_table_spec_of(source).columns;
	bool is_kept = list_length(found) <= list_length(wanted);
	ListCell *cell;

	for (int i = 0; is_kept && i < list_length(found); i++)
		is_kept = strcmp(linitial(list_nth(found, i)), linitial(list_nth(wanted, i))) == 0 &&
				  strcmp(lsecond(list_nth(found, i)), lsecond(list_nth(wanted, i))) == 0;
	foreach (cell, is_kept ? NIL : matrices_of(source, &(bool){false}))
		aim_dequeue_drain(aim_matrix_open(lfirst_oid(cell), RowExclusiveLock));
}

/*
 * Create the stream that stands for the coordinator's source, or update its columns if it exists:
 * all shares with one source use one stream.  Raises an error if any other relation has its name.
 */
static void
open_source(const AimTableSpec *table_spec)
{
	Oid source = get_relname_relid(table_spec->name, open_schema(table_spec->schema));
	bool is_stream;

	if (!OidIsValid(source))
		aim_command_run(psprintf("CREATE TABLE %s (%s) USING aim_stream",
								 quote_qualified_identifier(table_spec->schema, table_spec->name),
								 aim_table_spec_columns_sql(table_spec)));
	else if (list_difference_oid(matrices_of(source, &is_stream), aim_share_matrices()) != NIL ||
			 !is_stream)
		ereport(ERROR, errcode(ERRCODE_DUPLICATE_TABLE),
				errmsg("relation \"%s\" already exists", table_spec->name),
				errdetail("A node needs the source's name for a stream of its own."));
	else
	{
		drain_unless_kept(source, table_spec->columns);
		aim_reshape_columns(source, table_spec->columns, true);
	}
}

/* Create the share's matrix and its stream, and return the matrix's OID. */
static Oid
create_share(const AimMatrixSpec *spec)
{
	const AimTableSpec *table_spec = &spec->matrix;
	Oid schema = open_schema(table_spec->schema);

	if (OidIsValid(get_relname_relid(table_spec->name, schema)))
		ereport(ERROR, errcode(ERRCODE_DUPLICATE_TABLE),
				errmsg("relation \"%s\" already exists", table_spec->name),
				errhint("If it is left from an earlier matrix, drop it on the node."));
	open_source(&spec->source);
	return aim_assemble_matrix(schema, table_spec->name, aim_table_spec_columns_sql(table_spec),
							   spec->query);
}

/*
 * Give a share and its stream the names, columns and definition of a matrix spec.  Returns true if
 * a name or a column has changed, which can matter to campaigns.
 */
static bool
reshape(const AimMatrix *matrix, const AimMatrixSpec *spec)
{
	Oid source = matrix->definition->source;
	Oid view = matrix->parts.relids[AIM_PART_DEFINITION];
	bool has_changed;

	aim_command_empty_view(aim_relation_sql(view));
	open_schema(spec->source.schema);
	open_schema(spec->matrix.schema);
	has_changed = aim_reshape_name(source, spec->source.schema, spec->source.name);
	if (aim_reshape_name(matrix->relid, spec->matrix.schema, spec->matrix.name))
	{
		aim_assemble_sync_parts(matrix->relid, strcmp(matrix->name, spec->matrix.name) != 0);
		has_changed = true;
	}

	has_changed |= aim_reshape_columns(source, spec->source.columns, true);
	has_changed |= aim_reshape_columns(matrix->relid, spec->matrix.columns, false);
	aim_reshape_columns(matrix->parts.relids[AIM_PART_STORED], spec->matrix.columns, false);
	aim_command_store_view(aim_relation_sql(view), spec->query);
	return has_changed;
}

/*
 * Return the old matrix's accumulator at the offset where the new matrix has an attribute's nth, or
 * NULL if the old profiles end before that.  Raises an error if this node has dropped it.
 */
static const AimAccumulator *
find_old_accumulator(const AimMatrix *old, const AimMatrix *new, int attribute, int n)
{
	const AimAttribute *compiled = &new->attributes[attribute];
	bool is_boxed = compiled->aggregate->accumulators[n]->nwords == 0;
	int at = (int) compiled->at[n];
	const AimAccumulator *acc;

	if (at >= (is_boxed ? old->layout->shape.nrefs : old->layout->shape.nwords))
		return NULL;
	acc = is_boxed ? old->layout->ref_accumulators[at] : old->layout->word_accumulators[at];
	if (acc == NULL)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("attribute \"%s\" has been dropped on this node only",
					   aim_matrix_column_name(new, aim_matrix_first_attribute(new) + attribute)),
				errdetail("The commit of that change was interrupted."),
				errhint("Call aim_drop_attribute() again."));
	return acc;
}

/*
 * Return this node's since_batch for the attributes that have "theirs" on the coordinator: that of
 * an existing accumulator of one, or else "if_new".  Those attributes may share accumulators, and
 * so must all get the same number.
 */
static uint64
find_since_batch(const AimMatrix *old, const AimMatrix *new, uint64 theirs, uint64 if_new)
{
	uint64 ours = if_new;

	for (int i = 0; i < new->nattributes; i++)
	{
		const AimAttributeDefinition *attribute = list_nth(new->definition->attributes, i);

		for (int n = 0; attribute->formula == NULL && attribute->since_batch == theirs &&
						n < AIM_MAX_AGGREGATE_ACCUMULATORS &&
						new->attributes[i].aggregate->accumulators[n] != NULL;
			 n++)
		{
			const AimAccumulator *acc = find_old_accumulator(old, new, i, n);

			ours = acc != NULL ? acc->since_batch : ours;
		}
	}
	return ours;
}

/*
 * Replace the coordinator's since_batch numbers in the new definition by this node's, and keep
 * reserved the offsets and input numbers that the old one has used.  Both matrices are the caller's
 * private copies.
 */
static void
keep_own_numbers(const AimMatrix *old, const AimMatrix *new)
{
	AimDefinition *definition = new->definition;
	uint64 if_new = aim_handle_draw_batch(aim_handle_open(old));
	uint64 *batches = palloc(new->nattributes * sizeof(uint64));
	const AimAttributeDefinition *previous = NULL;
	ListCell *cell;

	foreach (cell, definition->attributes)
	{
		const AimAttributeDefinition *attribute = lfirst(cell);
		int i = foreach_current_index(cell);

		batches[i] = previous != NULL && previous->since_batch == attribute->since_batch
						 ? batches[i - 1]
						 : find_since_batch(old, new, attribute->since_batch, if_new);
		previous = attribute;
	}
	foreach (cell, definition->attributes)
		((AimAttributeDefinition *) lfirst(cell))->since_batch =
			batches[foreach_current_index(cell)];

	definition->shape.nwords = Max(definition->shape.nwords, old->definition->shape.nwords);
	definition->shape.nrefs = Max(definition->shape.nrefs, old->definition->shape.nrefs);
	definition->next_input = Max(definition->next_input, old->definition->next_input);
}

/* Alter an existing share to a matrix spec, keeping its profiles. */
static void
redefine_share(Oid relid, const AimMatrixSpec *spec)
{
	const AimMatrix *old = aim_redefine_begin(relid, "aim_call");
	AimMatrixHandle *handle = aim_handle_open(old);
	const AimMatrix *matrix;
	bool has_changed;
	ListCell *cell;

	drain_unless_kept(old->definition->source, spec->source.columns);
	has_changed = reshape(old, spec);
	matrix = aim_redefine_begin(relid, "aim_call");
	keep_own_numbers(old, matrix);
	aim_redefine_store(matrix);

	matrix = aim_matrix_open(relid, NoLock);
	aim_redefine_note_id_ttl(old);
	has_changed |= matrix->definition->cache_stamp != old->definition->cache_stamp;
	if (has_changed)
		aim_expire_note_dropped(handle);
	if (matrix->definition->cache_stamp != old->definition->cache_stamp)
		aim_secondaries_prepare(aim_load_store(handle, matrix), matrix);
	if (has_changed || matrix->definition->dimension != old->definition->dimension)
		foreach (cell, aim_share_matrices())
			aim_changes_note_ddl(aim_matrix_open(lfirst_oid(cell), AccessShareLock));
}

/*
 * Give a locked share a queue if its matrix has become asynchronous.  The reverse change is an
 * error, since the queue may hold firings.
 */
static void
follow_async(const AimMatrix *share, bool is_async)
{
	if (is_async && !aim_matrix_is_async(share))
	{
		aim_assemble_add_queue(share);
		CommandCounterIncrement();
		aim_outbox_take_waiting(aim_matrix_open(share->relid, NoLock));
	}
	else if (!is_async && aim_matrix_is_async(share))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("matrix \"%s\" has been made asynchronous on this node only", share->name),
				errdetail("The commit of that change was interrupted."),
				errhint("Call aim_alter_matrix() again."));
}

/* Answer AIM_REQUEST_DEFINE: create or alter the share, and store the definition's fingerprint. */
void
aim_node_define(StringInfo request, StringInfo reply)
{
	int64 uid = pq_getmsgint64(request);
	int64 fingerprint = pq_getmsgint64(request);
	AimMatrixSpec spec = aim_matrix_spec_read(request);
	AimShare *share = aim_share_find(uid);
	AimSandbox sandbox;

	aim_sandbox_enter_settings(&sandbox, session_timezone);
	if (share != NULL)
	{
		share = aim_node_open(uid, AccessShareLock).share;
		redefine_share(share->matrix, &spec);
	}
	else
	{
		share = palloc(sizeof(AimShare));
		*share = (AimShare){uid, create_share(&spec),
							.coordinator = aim_identity_text(&aim_coordinator_caller)};
	}
	follow_async(aim_matrix_open(share->matrix, NoLock), spec.is_async);
	aim_sandbox_leave(&sandbox);

	share->has.definition = fingerprint;
	aim_share_store(share);
}

/* Drop a share, and its stream too if that feeds no other. */
static void
drop_share(const AimMatrix *matrix)
{
	Oid source = matrix->definition->source;
	bool is_stream;

	aim_sql_run(psprintf("DROP TABLE %s", aim_relation_sql(matrix->relid)));
	if (matrices_of(source, &is_stream) == NIL && is_stream)
		aim_sql_run(psprintf("DROP TABLE %s", aim_relation_sql(source)));
}

/* Answer AIM_REQUEST_DROP: drop the share, if it exists and the caller is no copy. */
void
aim_node_drop(StringInfo request, StringInfo reply)
{
	int64 uid = pq_getmsgint64(request);
	const AimShare *share = aim_share_find(uid);
	bool stays = share != NULL && !aim_coordinator_is_caller(share);

	pq_sendbyte(reply, stays);
	if (share != NULL && !stays)
		drop_share(aim_node_open(uid, AccessShareLock).matrix);
}

/*
 * Answer AIM_REQUEST_LEAVE: drop a share whose shards have all moved away.  If it still has
 * firings, only its campaigns are deleted, because the privileges on a matrix decide who may take
 * its firings.  Any coordinator of the matrix can then use it again.  The reply says whether the
 * share has stayed.
 */
void
aim_node_leave(StringInfo request, StringInfo reply)
{
	AimOpenShare open = aim_node_open(pq_getmsgint64(request), AccessShareLock);
	const char *ours = aim_extension_schema_sql();
	Oid relid = open.matrix->relid;
	bool stays = aim_sql_run_privileged(psprintf(
					 "SELECT 1 FROM (SELECT matrix FROM %s.aim_firing UNION ALL SELECT matrix FROM "
					 "%s.aim_withheld) f WHERE matrix = '%u'::regclass LIMIT 1",
					 ours, ours, relid)) != NIL;

	pq_sendbyte(reply, stays);
	if (!stays)
	{
		drop_share(open.matrix);
		return;
	}
	aim_sql_run_fresh(
		psprintf("DELETE FROM %s.aim_campaign WHERE matrix = '%u'::regclass", ours, relid));
	open.share->has.campaigns = 0;
	open.share->coordinator = NULL;
	aim_share_store(open.share);
}
