/*
 * placement.c
 *		Where the shards of a distributed matrix are.
 *
 * The table aim_node has a row for each matrix and server.  Like a catalog, it is read under a
 * fresh snapshot and cached with the matrix.  A change invalidates the matrix's relcache entry.
 *
 * A writer first locks a shard in share mode, and only then looks up where it is.  A move locks it
 * exclusively.  Matrices that move together must not deadlock over these locks, so a lock is
 * identified by the shard's number alone, and covers that shard of every matrix in the database.
 */
#include "postgres.h"

#include "catalog/pg_class.h"
#include "foreign/foreign.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/inval.h"

#include "compat.h"
#include "distributed/placement/placement.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "matrix/cache.h"

/* Shard numbers are mapped onto this many locks, which bounds those that a transaction takes. */
#define AIM_SHARD_LOCKS 32

/* The first shard lock's sub-id, which is above those that store/handle.h uses. */
#define AIM_FIRST_SHARD_LOCK 100

/* The sub-id of a node's lock, which is on its link for calls. */
#define AIM_NODE_LOCK 1

static AimNode *
read_node(const AimMatrix *matrix, const List *row)
{
	AimNode *node = palloc(sizeof(AimNode));

	*node = (AimNode){matrix->relid, matrix->owner, .uid = matrix->definition->uid};
	for (int link = 0; link < AIM_NLINKS; link++)
		node->links[link] = (Oid) aim_sql_number(row, link);
	node->server = GetForeignTable(node->links[AIM_LINK_CALLS])->serverid;
	node->shards = aim_sql_to_set(list_nth(row, AIM_NLINKS), matrix->definition->nshards);
	node->is_settled = aim_sql_number(row, AIM_NLINKS + 1) != 0;
	node->followed = aim_sql_number(row, AIM_NLINKS + 2);
	return node;
}

static int
compare_nodes(const ListCell *a, const ListCell *b)
{
	Oid left = ((const AimNode *) lfirst(a))->server;
	Oid right = ((const AimNode *) lfirst(b))->server;

	return (left > right) - (left < right);
}

/*
 * Read a matrix's nodes from aim_node, into the current memory context.  They are sorted by server
 * OID, the order in which all sessions must visit them.
 */
List *
aim_placement_read(const AimMatrix *matrix)
{
	List *nodes = NIL;
	ListCell *cell;

	foreach (cell, aim_sql_run_privileged(psprintf(
					   "SELECT calls::oid, profiles::oid, stored::oid, shards, is_settled::int, "
					   "followed FROM %s.aim_node WHERE matrix = '%u'::regclass",
					   aim_extension_schema_sql(), matrix->relid)))
		nodes = lappend(nodes, read_node(matrix, lfirst(cell)));
	list_sort(nodes, compare_nodes);
	return nodes;
}

/*
 * Read a matrix's nodes as a snapshot sees them, for aim_placement_moved().  Only their shards and
 * their links for calls are set, since the links of a node that has left are gone.
 */
List *
aim_placement_read_under(const AimMatrix *matrix, Snapshot snapshot)
{
	const char *sql =
		psprintf("SELECT calls::oid, shards FROM %s.aim_node WHERE matrix = '%u'::regclass",
				 aim_extension_schema_sql(), matrix->relid);
	List *nodes = NIL;
	ListCell *cell;

	foreach (cell, aim_sql_select_privileged(sql, snapshot))
	{
		AimNode *node = palloc0(sizeof(AimNode));

		node->links[AIM_LINK_CALLS] = (Oid) aim_sql_number(lfirst(cell), 0);
		node->shards = aim_sql_to_set(lsecond(lfirst(cell)), matrix->definition->nshards);
		nodes = lappend(nodes, node);
	}
	return nodes;
}

/* Raise an error unless each of the matrix's shards is on exactly one of the nodes. */
static void
check_covers(const AimMatrix *matrix, const List *nodes)
{
	Bitmapset *placed = NULL;
	int count = 0;
	ListCell *cell;

	foreach (cell, nodes)
	{
		placed = bms_add_members(placed, ((AimNode *) lfirst(cell))->shards);
		count += bms_num_members(((AimNode *) lfirst(cell))->shards);
	}
	if (count != matrix->definition->nshards || count != bms_num_members(placed))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("table \"aim_node\" does not place each shard of matrix \"%s\" once",
					   matrix->name),
				errhint("A restore of the matrix must include that table's rows."));
}

/*
 * Return the current nodes of a locked matrix, sorted by server OID.  The list is cached with the
 * matrix, and stays valid until the end of the transaction.
 */
List *
aim_placement_nodes(Oid relid)
{
	AimMatrix *matrix;

	AcceptInvalidationMessages();
	matrix = aim_matrix_open(relid, NoLock);
	if (matrix->nodes == NIL)
	{
		MemoryContext caller = MemoryContextSwitchTo(matrix->context);
		List *nodes = aim_placement_read(matrix);

		MemoryContextSwitchTo(caller);
		check_covers(matrix, nodes);
		matrix->nodes = nodes;
	}
	return matrix->nodes;
}

/* Return the node that has a shard, from a result of aim_placement_nodes(). */
const AimNode *
aim_placement_find(const List *nodes, int shard)
{
	ListCell *cell;

	foreach (cell, nodes)
		if (bms_is_member(shard, ((AimNode *) lfirst(cell))->shards))
			return lfirst(cell);
	elog(ERROR, "shard %d is on no node", shard);
}

/* Return the shards that are on another node in the second of two lists of a matrix's nodes. */
Bitmapset *
aim_placement_moved(const List *before, const List *after)
{
	Bitmapset *moved = NULL;
	ListCell *old_cell;
	ListCell *new_cell;

	foreach (old_cell, before != after ? before : NIL)
	{
		const AimNode *from = lfirst(old_cell);

		foreach (new_cell, after)
		{
			const AimNode *to = lfirst(new_cell);

			if (from->links[AIM_LINK_CALLS] != to->links[AIM_LINK_CALLS])
				moved = bms_join(moved, bms_intersect(from->shards, to->shards));
		}
	}
	return moved;
}

/* Return the OIDs of all distributed matrices, in ascending order, without locking them. */
List *
aim_placement_matrices(void)
{
	List *relids = NIL;
	ListCell *cell;

	foreach (cell, aim_sql_run_privileged(
					   psprintf("SELECT DISTINCT matrix::oid FROM %s.aim_node ORDER BY 1",
								aim_extension_schema_sql())))
		relids = lappend_oid(relids, (Oid) aim_sql_number(lfirst(cell), 0));
	return relids;
}

/*
 * Return true if two matrices have the same shards on the same servers, and neither is being
 * rebalanced.
 */
bool
aim_placement_is_alike(const AimMatrix *a, const AimMatrix *b)
{
	const List *ours = aim_placement_nodes(a->relid);
	const List *theirs = aim_placement_nodes(b->relid);
	bool alike = list_length(ours) == list_length(theirs);

	for (int i = 0; alike && i < list_length(ours); i++)
	{
		const AimNode *one = list_nth(ours, i);
		const AimNode *other = list_nth(theirs, i);

		alike = one->server == other->server && bms_equal(one->shards, other->shards) &&
				one->is_settled && other->is_settled;
	}
	return alike;
}

/* Return the name of a node's foreign server. */
char *
aim_placement_node_name(const AimNode *node)
{
	return GetForeignServer(node->server)->servername;
}

/*
 * Lock a node until the end of the transaction, to change its row in aim_node or to take from the
 * subqueues of its shards.  Returns false if another has the lock and "wait" is not set.
 */
bool
aim_placement_lock_node(const AimNode *node, bool wait)
{
	LOCKTAG tag;

	SET_LOCKTAG_OBJECT(tag, MyDatabaseId, RelationRelationId, node->links[AIM_LINK_CALLS],
					   AIM_NODE_LOCK);
	return LockAcquire(&tag, ExclusiveLock, false, !wait) != LOCKACQUIRE_NOT_AVAIL;
}

/* Return an SQL condition for a node's row in aim_node. */
static char *
row_sql(const AimNode *node)
{
	return psprintf("matrix = '%u'::regclass AND calls = '%u'::regclass", node->matrix,
					node->links[AIM_LINK_CALLS]);
}

/* Return the number of the last batch that this database has exchanged with a node, or 0. */
int64
aim_placement_last_batch(const AimNode *node)
{
	const List *rows = aim_sql_run_privileged(psprintf(
		"SELECT last_batch FROM %s.aim_node WHERE %s", aim_extension_schema_sql(), row_sql(node)));

	return rows != NIL ? aim_sql_number(linitial(rows), 0) : 0;
}

/* Store the number of the last batch that this database has exchanged with a locked node. */
void
aim_placement_set_last_batch(const AimNode *node, int64 batch)
{
	aim_sql_run_privileged(psprintf("UPDATE %s.aim_node SET last_batch = " INT64_FORMAT " WHERE %s",
									aim_extension_schema_sql(), batch, row_sql(node)));
}

/* Add or replace a node's row in aim_node, and invalidate the matrix's cached nodes. */
void
aim_placement_store(const AimMatrix *matrix, const AimNode *node)
{
	int64 last_batch;

	aim_placement_lock_node(node, true);
	last_batch = aim_placement_last_batch(node);
	aim_placement_remove(node);
	aim_sql_run_privileged(
		psprintf("INSERT INTO %s.aim_node VALUES ('%u', '%u', '%u', '%u', '%s', '%d', " INT64_FORMAT
				 ", %s, " INT64_FORMAT ", %s, " INT64_FORMAT ")",
				 aim_extension_schema_sql(), matrix->relid, node->links[AIM_LINK_CALLS],
				 node->links[AIM_LINK_PROFILES], node->links[AIM_LINK_STORED],
				 aim_sql_from_set(node->shards), node->is_settled, node->followed,
				 quote_literal_cstr(aim_placement_node_name(node)), matrix->definition->uid,
				 quote_literal_cstr(GetUserNameFromId(matrix->owner, false)), last_batch));
}

/* Delete a node's row from aim_node, and invalidate the matrix's cached nodes. */
void
aim_placement_remove(const AimNode *node)
{
	aim_placement_lock_node(node, true);
	CacheInvalidateRelcacheByRelid(node->matrix);
	aim_sql_run_privileged(
		psprintf("DELETE FROM %s.aim_node WHERE %s", aim_extension_schema_sql(), row_sql(node)));
}

/* Delete a matrix's rows from aim_node, if it has any, without calling its nodes. */
void
aim_placement_forget(Oid matrix)
{
	aim_sql_run_privileged(psprintf("DELETE FROM %s.aim_node WHERE matrix = '%u'::regclass",
									aim_extension_schema_sql(), matrix));
}

/* Lock a shard until the end of the transaction: ShareLock to write, ExclusiveLock to move it. */
void
aim_placement_lock_shard(int shard, LOCKMODE lockmode)
{
	LockDatabaseObject(RelationRelationId, aim_extension()->campaign_table,
					   AIM_FIRST_SHARD_LOCK + shard % AIM_SHARD_LOCKS, lockmode);
}

/* Return true if this transaction has the lock for writing to a shard. */
bool
aim_placement_has_locked_shard(int shard)
{
	LOCKTAG tag;

	SET_LOCKTAG_OBJECT(tag, MyDatabaseId, RelationRelationId, aim_extension()->campaign_table,
					   AIM_FIRST_SHARD_LOCK + shard % AIM_SHARD_LOCKS);
	return LockHeldByMe(&tag, ShareLock, false);
}

/* Lock all of a matrix's shards in share mode, so that none moves until the transaction ends. */
void
aim_placement_lock_shards(const AimMatrix *matrix)
{
	for (int shard = 0; shard < Min(matrix->definition->nshards, AIM_SHARD_LOCKS); shard++)
		aim_placement_lock_shard(shard, ShareLock);
}
