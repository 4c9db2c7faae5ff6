/*
 * distribute.c
 *		Giving a matrix its nodes, and carrying changes of its definition to them.
 *
 * The coordinator reaches a node through three foreign tables, its links: one for the node's view
 * aim_call, one for its share, and one for <share>_stored.  They are in the matrix's schema and
 * have its owner.
 *
 * AimNode.followed is a fingerprint of the definition and owner that the links and the share were
 * last updated for.  DDL that leaves it unchanged calls no node.
 */
#include "postgres.h"

#include "access/xact.h"
#include "catalog/namespace.h"
#include "catalog/objectaddress.h"
#include "commands/defrem.h"
#include "foreign/foreign.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"

#include "campaign/table/changes.h"
#include "ddl/parts/command.h"
#include "ddl/parts/reshape.h"
#include "distributed/ddl/distribute.h"
#include "distributed/ddl/servers.h"
#include "distributed/remote/call.h"
#include "distributed/remote/sync.h"
#include "expr/guard.h"
#include "expr/sandbox.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "extension/table_spec.h"
#include "matrix/cache.h"
#include "matrix/dependents.h"

static const char *const link_suffixes[AIM_NLINKS] = {"aim_calls", "aim_profiles", "aim_stored"};

/* Return the OPTIONS items that name a remote table.  "verb" is "SET" for ALTER, and else empty. */
static char *
options_sql(const char *verb, const char *schema, const char *name)
{
	return psprintf("%s schema_name %s, %s table_name %s", verb, quote_literal_cstr(schema), verb,
					quote_literal_cstr(name));
}

static char *
calls_options_sql(const char *verb)
{
	return options_sql(verb, get_namespace_name(aim_extension()->schema), "aim_call");
}

/* Return the OPTIONS items that name the relation on the node that a link leads to. */
static char *
link_options_sql(const char *verb, const AimMatrix *matrix, AimLink link)
{
	Oid relid = link == AIM_LINK_STORED ? matrix->parts.relids[AIM_PART_STORED] : matrix->relid;

	if (link == AIM_LINK_CALLS)
		return calls_options_sql(verb);
	return options_sql(verb, get_namespace_name(get_rel_namespace(relid)), get_rel_name(relid));
}

/* Create a link's foreign table.  Its options override any that the server has for other uses. */
static void
create_link(const char *table_sql, const char *columns_sql, Oid server, const char *options)
{
	aim_command_run(psprintf(
		"CREATE FOREIGN TABLE %s (%s) SERVER %s OPTIONS (%s, updatable 'true', "
		"async_capable 'true', use_remote_estimate 'false', fetch_size '10000')",
		table_sql, columns_sql, quote_identifier(GetForeignServer(server)->servername), options));
}

/* Return the value that AimNode.followed has when the node is up to date. */
static int64
fingerprint_of(AimMatrix *matrix)
{
	return aim_sync_definition_fingerprint(matrix) ^ matrix->owner;
}

/* Give a node's links the matrix's current schema, columns, remote names and owner. */
static void
update_links(const AimMatrix *matrix, const AimNode *node)
{
	AimSandbox sandbox;
	AimTableSpec table_spec;

	aim_servers_check_mapping(matrix, node->server);
	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	table_spec = aim_table_spec_of(matrix->relid);
	for (int link = 0; link < AIM_NLINKS; link++)
	{
		Oid relid = node->links[link];

		aim_reshape_name(relid, table_spec.schema, get_rel_name(relid));
		if (link != AIM_LINK_CALLS)
			aim_reshape_columns(relid, table_spec.columns, false);
		aim_command_run(psprintf("ALTER TABLE %s OPTIONS (%s), OWNER TO %s",
								 aim_relation_sql(relid), link_options_sql("SET", matrix, link),
								 quote_identifier(GetUserNameFromId(matrix->owner, false))));
	}
	aim_sandbox_leave(&sandbox);
}

/*
 * Create the links to a server, and return the new node.  It has no shard and no share yet, and the
 * caller must store it in aim_node.
 */
AimNode *
aim_distribute_add_node(const AimMatrix *matrix, Oid server)
{
	Oid schema = get_rel_namespace(matrix->relid);
	AimNode *node = palloc(sizeof(AimNode));
	AimSandbox sandbox;
	AimTableSpec table_spec;

	*node = (AimNode){matrix->relid, matrix->owner, server, matrix->definition->uid};
	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	table_spec = aim_table_spec_of(matrix->relid);
	for (int link = 0; link < AIM_NLINKS; link++)
	{
		const char *name = ChooseRelationName(matrix->name, aim_placement_node_name(node),
											  link_suffixes[link], schema, false);

		create_link(quote_qualified_identifier(table_spec.schema, name),
					link == AIM_LINK_CALLS ? "message bytea"
										   : aim_table_spec_columns_sql(&table_spec),
					server, link_options_sql("", matrix, link));
		node->links[link] = get_relname_relid(name, schema);
		aim_command_comment(node->links[link], NULL,
							"internal: leads to a node of a matrix; see aim_shards");
	}
	aim_sandbox_leave(&sandbox);

	update_links(matrix, node);
	node->followed = fingerprint_of(aim_matrix_open(matrix->relid, NoLock));
	return node;
}

static void
drop_link(Oid relid)
{
	if (get_rel_relkind(relid) == RELKIND_FOREIGN_TABLE)
		aim_command_run(psprintf("DROP FOREIGN TABLE %s", aim_relation_sql(relid)));
}

/*
 * Take a node that has no shard out of a matrix: drop its share, its row in aim_node and its links.
 * A share that still has firings stays on the node, with a notice.
 */
void
aim_distribute_remove_node(const AimMatrix *matrix, const AimNode *node)
{
	StringInfo reply =
		aim_call(node, aim_message_request_for(AIM_REQUEST_LEAVE, matrix->definition->uid));

	if (pq_getmsgbyte(reply) != 0)
		ereport(NOTICE,
				errmsg("server \"%s\" still has firings of matrix \"%s\"",
					   aim_placement_node_name(node), matrix->name),
				errhint("Take them, and then drop the table of that name there."));
	aim_placement_remove(node);
	for (int link = 0; link < AIM_NLINKS; link++)
		drop_link(node->links[link]);
}

/*
 * Send a node a set of shards, as an AIM_REQUEST_KEEP or an AIM_REQUEST_TIMERS.  Returns true if
 * the node has done only a part, and must be told again after a commit.
 */
bool
aim_distribute_tell_shards(const AimNode *node, AimRequestKind kind, const Bitmapset *shards)
{
	StringInfo request =
		aim_message_request_for(kind, aim_matrix_open(node->matrix, NoLock)->definition->uid);
	const StringInfoData *reply;

	aim_message_put_set(request, shards);
	reply = aim_call(node, request);
	return reply->cursor < reply->len;
}

/*
 * Create a new matrix's shares on these servers, and assign its shards to them round-robin.  So
 * matrices with the same servers and number of shards get the same placement.
 */
void
aim_distribute_matrix(Oid relid, const List *servers)
{
	const AimMatrix *matrix = aim_matrix_open(relid, NoLock);
	List *nodes = NIL;
	ListCell *cell;

	foreach (cell, servers)
		nodes = lappend(nodes, aim_distribute_add_node(matrix, lfirst_oid(cell)));
	aim_servers_check_databases(nodes);

	foreach (cell, nodes)
	{
		AimNode *node = lfirst(cell);

		aim_sync_node(node);
		for (int shard = foreach_current_index(cell); shard < matrix->definition->nshards;
			 shard += list_length(nodes))
			node->shards = bms_add_member(node->shards, shard);
		aim_distribute_tell_shards(node, AIM_REQUEST_KEEP, node->shards);
		aim_distribute_tell_shards(node, AIM_REQUEST_TIMERS, node->shards);
		node->is_settled = true;
		aim_placement_store(matrix, node);
	}
}

/*
 * Update the links and shares of a distributed matrix to its current definition.  Returns true if
 * any node needed that, and false too if the relation is no distributed matrix.
 */
bool
aim_distribute_changes(Oid relid)
{
	AimMatrix *matrix = aim_matrix_try_open(relid, AccessShareLock);
	bool has_changed = false;
	ListCell *cell;

	if (matrix == NULL || !aim_matrix_is_distributed(matrix))
		return false;
	foreach (cell, aim_placement_nodes(relid))
	{
		AimNode node = *(AimNode *) lfirst(cell);

		if (node.followed == fingerprint_of(matrix))
			continue;
		has_changed = true;
		update_links(matrix, &node);
		aim_sync_definition(&node);
		node.followed = fingerprint_of(matrix);
		aim_placement_store(matrix, &node);
	}
	return has_changed;
}

/*
 * Reduce a list of OIDs, in place, to the matrices that have nodes: each once, in ascending order.
 */
static List *
only_distributed(List *relids)
{
	ListCell *cell;

	list_sort(relids, list_oid_cmp);
	list_deduplicate_oid(relids);
	foreach (cell, relids)
		if (!aim_extension_has_rows(AIM_NODES_BY_MATRIX, lfirst_oid(cell)))
			relids = foreach_delete_current(relids, cell);
	return relids;
}

/*
 * Update the nodes after a command has renamed or altered these objects, a list of ObjectAddress.
 * Each distributed matrix that depends on one sends its definition.  If any had changed, campaigns
 * are sent too, for those matrices and for all whose campaigns the command has rewritten.
 */
void
aim_distribute_after_command(const List *objects)
{
	List *relids = NIL;
	bool has_changed = false;
	ListCell *cell;

	if (!aim_extension_has_rows(AIM_NODES_BY_MATRIX, InvalidOid))
		return;
	foreach (cell, objects)
	{
		const ObjectAddress *object = lfirst(cell);

		relids =
			list_concat(relids, aim_dependents_find(object->classId, object->objectId).matrices);
	}
	relids = only_distributed(relids);

	/* The server invalidates no matrix when it renames a schema, a type or a label. */
	foreach (cell, relids)
		if (aim_matrix_try_open(lfirst_oid(cell), AccessShareLock) != NULL)
			CacheInvalidateRelcacheByRelid(lfirst_oid(cell));
	CommandCounterIncrement();

	foreach (cell, relids)
		has_changed |= aim_distribute_changes(lfirst_oid(cell));
	if (has_changed)
		foreach (cell, only_distributed(list_concat(relids, aim_changes_matrices())))
			aim_sync_matrix(lfirst_oid(cell));
}

/*
 * Drop a dropped matrix's share on one node.  "row" is as in aim_distribute_after_drop().  The
 * matrix's links may be gone, so this makes a temporary one.  The call runs as the matrix's owner
 * if that role still exists and the user has its privileges, and else as the user.
 */
static void
drop_share(AimGuard *guard, void *row)
{
	Oid owner = get_role_oid(llast(row), true);
	AimNode node = {InvalidOid,
					OidIsValid(owner) && has_privs_of_role(GetUserId(), owner) ? owner
																			   : GetUserId(),
					get_foreign_server_oid(linitial(row), false)};

	create_link("pg_temp.aim_calls", "message bytea", node.server, calls_options_sql(""));
	aim_command_run("GRANT SELECT, INSERT ON pg_temp.aim_calls TO PUBLIC");
	node.links[AIM_LINK_CALLS] =
		RangeVarGetRelid(makeRangeVar("pg_temp", "aim_calls", -1), NoLock, false);
	if (pq_getmsgbyte(aim_call(
			&node, aim_message_request_for(AIM_REQUEST_DROP, aim_sql_number(row, 1)))) != 0)
		ereport(
			NOTICE,
			errmsg(
				"server \"%s\" keeps its share of the matrix, since it serves another coordinator",
				(char *) linitial(row)));
	drop_link(node.links[AIM_LINK_CALLS]);
}

/*
 * Drop a dropped matrix's share on one node, and its links.  A failure on the node is only a
 * warning, since a node that cannot be reached must not keep a matrix from being dropped.
 */
static void
release_node(List *row)
{
	const ErrorData *error;

	aim_extension_check_current();
	error = aim_guard_try(drop_share, row);
	if (error != NULL)
		ereport(WARNING, errcode(error->sqlerrcode),
				errmsg("could not drop the share of a matrix on server \"%s\": %s",
					   (char *) linitial(row), error->message),
				errhint("Drop the table of the same name there."));
	for (int link = 0; link < AIM_NLINKS; link++)
		drop_link((Oid) aim_sql_number(row, 2 + link));
}

/*
 * After a DROP, clean up the nodes of the matrices that are gone.  Raises an error if the command
 * has dropped a link of a matrix that remains.
 */
void
aim_distribute_after_drop(void)
{
	const char *ours = aim_extension_schema_sql();
	ListCell *cell;

	foreach (
		cell,
		aim_sql_run_privileged(psprintf(
			"DELETE FROM %s.aim_node WHERE NOT EXISTS (SELECT FROM pg_class WHERE oid = matrix) "
			"RETURNING coalesce((SELECT srvname FROM pg_foreign_table JOIN pg_foreign_server s "
			"ON s.oid = ftserver WHERE ftrelid = calls), server), "
			"uid, calls::oid, profiles::oid, stored::oid, owner",
			ours)))
		release_node(lfirst(cell));

	foreach (cell, aim_sql_run_privileged(psprintf(
					   "SELECT matrix::oid FROM %s.aim_node WHERE (SELECT count(*) FROM pg_class "
					   "WHERE oid IN (calls, profiles, stored)) < %d",
					   ours, AIM_NLINKS)))
		ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
				errmsg("cannot drop a foreign table that matrix \"%s\" needs",
					   get_rel_name((Oid) aim_sql_number(lfirst(cell), 0))),
				errhint("Drop the matrix first, or take the server out with aim_rebalance()."));
}
