/*
 * assemble.c
 *		Making a matrix's parts, and keeping them in step with it.
 *
 * matrix/parts.c says what they are.  The functions here that run SQL must be called under the
 * sandbox's settings.
 */
#include "postgres.h"

#include "access/heaptoast.h"
#include "access/relation.h"
#include "commands/defrem.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "ddl/parts/assemble.h"
#include "ddl/parts/command.h"
#include "ddl/parts/feeds.h"
#include "extension/extension.h"
#include "matrix/cache.h"
#include "matrix/key_index.h"
#include "persist/queue.h"

static const struct
{
	const char *suffix;
	const char *kind;
	const char *comment;
} part_kinds[AIM_NPARTS] = {
	[AIM_PART_DEFINITION] = {"aim_definition", "VIEW",
							 "internal: a matrix's definition; see aim_matrices"},
	[AIM_PART_STATE] = {"aim_state", "TABLE", "internal: a matrix's flushed profiles"},
	[AIM_PART_LOG] = {"aim_log", "TABLE", "internal: a matrix's changes that await a flush"},
	[AIM_PART_STORED] = {"stored", "FOREIGN TABLE",
						 "a matrix's profiles as last flushed; see aim_flush()"},
	[AIM_PART_QUEUE] = {"aim_queue", "TABLE",
						"internal: a matrix's events that have yet to be applied"},
};

/*
 * Choose the name of a matrix's part.  Most are shortened or numbered as needed, but users write
 * the name <matrix>_stored, so it is an error if that is too long.
 */
static char *
choose_part_name(Oid schema, const char *matrix, AimPart part)
{
	char *name = psprintf("%s_%s", matrix, part_kinds[part].suffix);

	if (part != AIM_PART_STORED)
		return ChooseRelationName(matrix, NULL, part_kinds[part].suffix, schema, false);
	if (strlen(name) >= NAMEDATALEN)
		ereport(ERROR, errcode(ERRCODE_NAME_TOO_LONG),
				errmsg("matrix name \"%s\" is too long", matrix),
				errdetail("\"%s\" must fit in %d bytes.", name, NAMEDATALEN - 1));
	return name;
}

static void
create_fence(const char *table_sql, const char *name, const char *events, const char *level)
{
	aim_command_run(psprintf("CREATE TRIGGER %s BEFORE %s ON %s FOR EACH %s "
							 "EXECUTE FUNCTION %s.aim_fence(); "
							 "ALTER TABLE %s ENABLE ALWAYS TRIGGER %s",
							 name, events, table_sql, level, aim_extension_schema_sql(), table_sql,
							 name));
}

/* The columns of the tables that reveal users' data, the biggest first. */
static const char *const data_columns[AIM_NPARTS][3] = {
	[AIM_PART_STATE] = {"body", "checksum", "key"},
	[AIM_PART_LOG] = {"records", "checksum"},
	[AIM_PART_QUEUE] = {"body", "checksum", "sort_time"},
};

/*
 * Protect one of the tables from roles that have only a grant on it.  The access method aim_heap
 * checks who reads it, a fence checks who writes it, and its data columns are kept out of pg_stats.
 */
void
aim_assemble_protect_table(const char *table_sql, AimPart part)
{
	aim_command_run(psprintf("ALTER TABLE %s SET ACCESS METHOD aim_heap", table_sql));
	for (int i = 0; i < lengthof(data_columns[part]) && data_columns[part][i] != NULL; i++)
		aim_command_run(
			psprintf("ALTER TABLE %s ALTER %s SET STATISTICS 0", table_sql, data_columns[part][i]));
	create_fence(table_sql, "aim_owner_fence", "INSERT OR UPDATE OR DELETE OR TRUNCATE",
				 "STATEMENT");
}

/*
 * Create a state, log or queue table, with its fences.
 *
 * Compressing a row costs many times more than writing it, so no row is compressed, and a row stays
 * in its page if it fits.  The replica identity lets a publication of all tables include the table.
 */
static void
create_table(const char *table_sql, AimPart part, const char *columns_sql)
{
	aim_command_run(psprintf("CREATE TABLE %s (%s) USING aim_heap WITH (toast_tuple_target = %d)",
							 table_sql, columns_sql, (int) TOAST_TUPLE_TARGET_MAIN));
	aim_command_run(psprintf("ALTER TABLE %s ALTER %s SET STORAGE EXTERNAL, REPLICA IDENTITY FULL",
							 table_sql, data_columns[part][0]));
	create_fence(table_sql, "aim_fence", "INSERT OR UPDATE OR DELETE", "ROW");
	aim_assemble_protect_table(table_sql, part);
}

/* Have a state table keep room in each page for a second version of every row. */
void
aim_assemble_leave_room(const char *state_sql)
{
	aim_command_run(psprintf("ALTER TABLE %s SET (fillfactor = 50)", state_sql));
}

static char *
choose_index_name(Oid matrix, Oid table, AimPart part)
{
	return ChooseRelationName(get_rel_name(matrix), NULL,
							  psprintf("%s_idx", part_kinds[part].suffix), get_rel_namespace(table),
							  false);
}

/* Create the key index on a matrix's state table. */
void
aim_assemble_key_index(const AimMatrix *matrix)
{
	Oid table = matrix->parts.relids[AIM_PART_STATE];
	const char *name = choose_index_name(matrix->relid, table, AIM_PART_STATE);

	aim_command_run(aim_key_index_sql(matrix->key, table, name));
	aim_command_comment(get_relname_relid(name, get_rel_namespace(table)), NULL,
						"internal: finds a matrix's flushed profiles by key");
}

static void
add_comments(const AimMatrix *matrix)
{
	aim_command_comment(matrix->relid, NULL,
						"a matrix: one live profile per key; see aim_matrices");
	aim_command_comment(matrix->relid, aim_matrix_column_name(matrix, matrix->key->ncolumns),
						"the time of the profile's newest event");
	for (int part = 0; part < matrix->parts.count; part++)
		aim_command_comment(matrix->parts.relids[part], NULL, part_kinds[part].comment);
}

/* Create a matrix's tie to the first "count" of these parts, or have it name those instead. */
static void
store_tie(const char *matrix_sql, const char *const *parts_sql, int count)
{
	const char *ours = aim_extension_schema_sql();
	StringInfo references = makeStringInfo();

	for (int part = 0; part < count; part++)
		appendStringInfo(references, "%s%s::regclass", part > 0 ? ", " : "",
						 quote_literal_cstr(parts_sql[part]));
	aim_command_run(
		psprintf("CREATE OR REPLACE TRIGGER aim_tie BEFORE INSERT ON %s FOR EACH STATEMENT "
				 "WHEN (%s.aim_refers_to(%s)) EXECUTE FUNCTION %s.aim_tie()",
				 matrix_sql, ours, references->data, ours));
}

/*
 * Create a synchronous matrix with its parts, tie and feeds, and return its OID.  "columns_sql" is
 * the column list for CREATE TABLE, and "definition_query" comes from aim_definition_query().
 */
Oid
aim_assemble_matrix(Oid schema, const char *name, const char *columns_sql,
					const char *definition_query)
{
	const char *schema_name = get_namespace_name(schema);
	const char *matrix_sql = quote_qualified_identifier(schema_name, name);
	const char *parts_sql[AIM_NPARTS];
	const AimMatrix *matrix;
	Oid relid;

	aim_extension_check_current();
	for (int part = 0; part < AIM_PART_QUEUE; part++)
		parts_sql[part] =
			quote_qualified_identifier(schema_name, choose_part_name(schema, name, part));

	aim_command_run(psprintf("CREATE TABLE %s (%s) USING aim_matrix", matrix_sql, columns_sql));
	aim_command_run(psprintf("ALTER TABLE %s REPLICA IDENTITY FULL", matrix_sql));
	aim_command_store_view(parts_sql[AIM_PART_DEFINITION], definition_query);
	create_table(parts_sql[AIM_PART_STATE], AIM_PART_STATE,
				 "batch bigint NOT NULL, checksum integer, key bytea, body bytea NOT NULL");
	aim_assemble_leave_room(parts_sql[AIM_PART_STATE]);
	create_table(
		parts_sql[AIM_PART_LOG], AIM_PART_LOG,
		"batch bigint NOT NULL, part integer NOT NULL, checksum integer, records bytea NOT NULL");
	aim_command_run(psprintf("CREATE FOREIGN TABLE %s (%s) SERVER aim_stored",
							 parts_sql[AIM_PART_STORED], columns_sql));
	aim_command_run(psprintf("GRANT SELECT ON %s TO PUBLIC", parts_sql[AIM_PART_STORED]));
	store_tie(matrix_sql, parts_sql, AIM_PART_QUEUE);

	relid = get_relname_relid(name, schema);
	matrix = aim_matrix_open(relid, NoLock);
	aim_assemble_key_index(matrix);
	add_comments(matrix);
	aim_assemble_record_parts(matrix);
	aim_feeds_sync(matrix);
	return relid;
}

/* Have a matrix's tie name this queue, or none if that is invalid.  The tie keeps its OID. */
static void
tie_queue(const AimMatrix *matrix, Oid queue)
{
	const char *parts_sql[AIM_NPARTS];
	int count = 0;

	for (; count < AIM_PART_QUEUE; count++)
		parts_sql[count] = aim_relation_sql(matrix->parts.relids[count]);
	if (OidIsValid(queue))
		parts_sql[count++] = aim_relation_sql(queue);
	store_tie(aim_relation_sql(matrix->relid), parts_sql, count);
}

/* Make an exclusively locked matrix asynchronous, by giving it a queue. */
void
aim_assemble_add_queue(const AimMatrix *matrix)
{
	Oid schema = get_rel_namespace(matrix->relid);
	const char *name = choose_part_name(schema, matrix->name, AIM_PART_QUEUE);
	const char *queue_sql = quote_qualified_identifier(get_namespace_name(schema), name);
	const char *index;
	Oid queue;

	create_table(
		queue_sql, AIM_PART_QUEUE,
		"subqueue integer NOT NULL, sort_time timestamptz NOT NULL, number bigint NOT NULL, "
		"queued_at timestamptz NOT NULL, events integer NOT NULL, checksum integer, body bytea NOT "
		"NULL");
	queue = get_relname_relid(name, schema);
	index = choose_index_name(matrix->relid, queue, AIM_PART_QUEUE);
	aim_command_run(psprintf("CREATE INDEX %s ON %s (subqueue, sort_time, number)",
							 quote_identifier(index), queue_sql));
	aim_command_comment(queue, NULL, part_kinds[AIM_PART_QUEUE].comment);
	aim_command_comment(get_relname_relid(index, schema), NULL,
						"internal: the order in which a matrix's queued events are applied");
	if (GetUserId() != matrix->owner)
		aim_command_run(psprintf("ALTER TABLE %s OWNER TO %s", queue_sql,
								 quote_identifier(GetUserNameFromId(matrix->owner, false))));

	tie_queue(matrix, queue);
	aim_command_record_dependency(RelationRelationId, queue, matrix->relid, DEPENDENCY_AUTO);
	aim_queue_rewind(aim_matrix_open(matrix->relid, NoLock));
}

/* Make an exclusively locked matrix synchronous, by dropping its queue, which must be empty. */
void
aim_assemble_drop_queue(const AimMatrix *matrix)
{
	tie_queue(matrix, InvalidOid);
	aim_command_run(
		psprintf("DROP TABLE %s", aim_relation_sql(matrix->parts.relids[AIM_PART_QUEUE])));

	/* A worker then finds that it has gone, if this commits. */
	aim_queue_rewind(matrix);
}

/*
 * Record in pg_depend that the parts are dropped with the matrix, and that the matrix needs its
 * source.  No SQL can say this, so it is done again when a restore creates the tie.
 */
void
aim_assemble_record_parts(const AimMatrix *matrix)
{
	for (int part = 0; part < matrix->parts.count; part++)
		aim_command_record_dependency(RelationRelationId, matrix->parts.relids[part], matrix->relid,
									  DEPENDENCY_AUTO);
	aim_command_record_dependency(RelationRelationId, matrix->relid, matrix->definition->source,
								  DEPENDENCY_NORMAL);
}

static List *
column_names(Oid relid)
{
	Relation relation = relation_open(relid, AccessShareLock);
	TupleDesc desc = RelationGetDescr(relation);
	List *names = NIL;

	for (int i = 0; i < desc->natts; i++)
		if (!TupleDescAttr(desc, i)->attisdropped)
			names = lappend(names, pstrdup(NameStr(TupleDescAttr(desc, i)->attname)));
	relation_close(relation, NoLock);
	return names;
}

static void
alter_part(const AimParts *parts, AimPart part, const char *action, const char *name)
{
	aim_command_run(psprintf("ALTER %s %s %s %s", part_kinds[part].kind,
							 aim_relation_sql(parts->relids[part]), action,
							 quote_identifier(name)));
}

/* Give the columns of <matrix>_stored the names of the matrix's. */
void
aim_assemble_sync_columns(const AimMatrix *matrix)
{
	ListCell *ours;
	ListCell *stored;

	forboth (ours, column_names(matrix->relid), stored,
			 column_names(matrix->parts.relids[AIM_PART_STORED]))
		if (strcmp(lfirst(ours), lfirst(stored)) != 0)
			alter_part(&matrix->parts, AIM_PART_STORED,
					   psprintf("RENAME COLUMN %s TO", quote_identifier(lfirst(stored))),
					   lfirst(ours));
}

/* Give the index on one of a matrix's tables a name that matches the matrix's. */
static void
rename_index(Oid matrix, Oid table, AimPart part)
{
	ListCell *cell;

	foreach (cell, aim_relation_list_valid_indexes(table))
		aim_command_run(psprintf("ALTER INDEX %s RENAME TO %s", aim_relation_sql(lfirst_oid(cell)),
								 quote_identifier(choose_index_name(matrix, table, part))));
}

/*
 * After a whole matrix has been altered, give its parts its schema and owner, and if it was
 * "renamed", names that match.
 */
void
aim_assemble_sync_parts(Oid matrix, bool renamed)
{
	Relation relation = relation_open(matrix, AccessShareLock);
	Oid schema = RelationGetNamespace(relation);
	Oid matrix_owner = relation->rd_rel->relowner;
	AimParts parts;

	aim_parts_find(relation, &parts);
	relation_close(relation, NoLock);

	for (int part = 0; part < parts.count; part++)
	{
		if (get_rel_namespace(parts.relids[part]) != schema)
			alter_part(&parts, part, "SET SCHEMA", get_namespace_name(schema));
		if (renamed)
			alter_part(&parts, part, "RENAME TO",
					   choose_part_name(schema, get_rel_name(matrix), part));
		if (aim_relation_owner(parts.relids[part]) != matrix_owner)
			alter_part(&parts, part, "OWNER TO", GetUserNameFromId(matrix_owner, false));
	}
	if (renamed)
		rename_index(matrix, parts.relids[AIM_PART_STATE], AIM_PART_STATE);
	if (renamed && parts.count > AIM_PART_QUEUE)
		rename_index(matrix, parts.relids[AIM_PART_QUEUE], AIM_PART_QUEUE);
}
