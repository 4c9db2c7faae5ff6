/*
 * relation.c
 *		Looking up a relation's name and owner, and whether it is a matrix or a stream.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/relation.h"
#include "catalog/partition.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "extension/extension.h"
#include "extension/relation.h"

/*
 * Return true if the relation uses this table access method.  A partitioned table never does: its
 * access method is only the default for its partitions.
 */
static bool
has_access_method(Relation relation, Oid method)
{
	return relation->rd_rel->relam == method && RELKIND_HAS_TABLE_AM(relation->rd_rel->relkind);
}

/* Return true if the relation has the access method aim_matrix.  It may still lack its tie. */
bool
aim_is_matrix(Relation relation)
{
	return has_access_method(relation, aim_extension()->matrix_am);
}

/* Return true if the relation has the access method aim_stream. */
bool
aim_is_stream(Relation relation)
{
	return has_access_method(relation, aim_extension()->stream_am);
}

/*
 * Return the access method of an ordinary table, which need not be locked.  Returns InvalidOid for
 * any other kind of relation, or one that does not exist.
 */
Oid
aim_table_access_method(Oid relid)
{
	HeapTuple tuple = SearchSysCache1(RELOID, ObjectIdGetDatum(relid));
	Oid method = InvalidOid;

	if (!HeapTupleIsValid(tuple))
		return InvalidOid;
	if (((Form_pg_class) GETSTRUCT(tuple))->relkind == RELKIND_RELATION)
		method = ((Form_pg_class) GETSTRUCT(tuple))->relam;
	ReleaseSysCache(tuple);
	return method;
}

/* Return true if the relation exists and is a matrix.  It need not be locked. */
bool
aim_relid_is_matrix(Oid relid)
{
	return aim_table_access_method(relid) == aim_extension()->matrix_am;
}

/* Return a relation's name, qualified and quoted for use in SQL under any search_path. */
char *
aim_relation_sql(Oid relid)
{
	return quote_qualified_identifier(get_namespace_name(get_rel_namespace(relid)),
									  get_rel_name(relid));
}

/* Return the owner of a relation, which must exist. */
Oid
aim_relation_owner(Oid relid)
{
	HeapTuple tuple = SearchSysCache1(RELOID, ObjectIdGetDatum(relid));
	Oid owner;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for relation %u", relid);
	owner = ((Form_pg_class) GETSTRUCT(tuple))->relowner;
	ReleaseSysCache(tuple);
	return owner;
}

/*
 * Return the OID of the partitioned table at the top of a partition's tree, or else the relation's
 * own.
 */
Oid
aim_relation_root(Relation relation)
{
	Oid relid = RelationGetRelid(relation);

	return relation->rd_rel->relispartition
			   ? llast_oid(lcons_oid(relid, get_partition_ancestors(relid)))
			   : relid;
}

/* List the OIDs of a table's valid indexes.  No lock is kept. */
List *
aim_relation_list_valid_indexes(Oid relid)
{
	Relation table = relation_open(relid, AccessShareLock);
	List *indexes = RelationGetIndexList(table);
	ListCell *cell;

	foreach (cell, indexes)
		if (!get_index_isvalid(lfirst_oid(cell)))
			indexes = foreach_delete_current(indexes, cell);
	relation_close(table, AccessShareLock);
	return indexes;
}
