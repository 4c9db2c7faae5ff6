/*
 * source.c
 *		Choosing the source of a matrix, and moving the matrix to another.
 */
#include "postgres.h"

#include "access/table.h"
#include "catalog/dependency.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "campaign/table/follow.h"
#include "ddl/attribute.h"
#include "ddl/following.h"
#include "ddl/parts/assemble.h"
#include "ddl/parts/feeds.h"
#include "ddl/rebind.h"
#include "ddl/redefine.h"
#include "ddl/source.h"
#include "distributed/placement/shard.h"
#include "distributed/placement/share.h"
#include "expr/sandbox.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "history/query.h"
#include "matrix/cache.h"
#include "matrix/rights.h"
#include "pipeline/dequeue.h"
#include "pipeline/recompute.h"

/* Lock a relation, and raise an error unless it can be the source of a further matrix. */
void
aim_source_check(Oid relid)
{
	Relation source = try_table_open(relid, AccessShareLock);
	const char *problem = NULL;
	ListCell *cell;

	if (source == NULL)
		aim_matrix_report_missing(relid);
	if (source->rd_rel->relkind != RELKIND_RELATION &&
		source->rd_rel->relkind != RELKIND_PARTITIONED_TABLE)
		problem = "It is not a table.";
	else if (aim_is_matrix(source) || OidIsValid(aim_parts_matrix_of(relid)) ||
			 relid == aim_extension()->firing_table || relid == aim_extension()->withheld_table ||
			 relid == aim_extension()->history_table)
		problem = "It is written by aim itself.";
	else if (source->rd_rel->relpersistence == RELPERSISTENCE_TEMP)
		problem = "It is temporary.";
	else if (source->rd_rel->relispartition)
		problem = "It is a partition. Use the partitioned table, with a filter if need be.";

	if (problem != NULL)
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("\"%s\" cannot be a source", RelationGetRelationName(source)),
				errdetail_internal("%s", problem));
	foreach (cell, aim_feed_matrices(source))
	{
		const AimMatrix *fed = aim_matrix_try_open(lfirst_oid(cell), AccessShareLock);

		if (fed != NULL)
			aim_share_refuse(fed, "add to the source of");
	}
	table_close(source, NoLock);
}

/*
 * Return a digest of a table's rows: their number, and the sum of their hashes.  Only the columns
 * that the matrix reads count, cast to the types that its source has.
 */
static char *
summarize(const AimMatrix *matrix, Oid table)
{
	TupleDesc desc = aim_matrix_event_slot(matrix)->tts_tupleDescriptor;
	StringInfo columns = makeStringInfo();
	AimSandbox sandbox;
	char *summary;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	aim_query_fix_settings(matrix->definition);
	for (int attno = -1; (attno = bms_next_member(matrix->source_attnos, attno)) >= 0;)
	{
		Form_pg_attribute column = TupleDescAttr(desc, attno - 1);

		appendStringInfo(columns, ", %s::%s", quote_identifier(NameStr(column->attname)),
						 format_type_with_typemod(column->atttypid, column->atttypmod));
	}
	summary = linitial(linitial(aim_sql_run_fresh(psprintf(
		"SELECT ROW(count(*), sum(hashtextextended(ROW(0%s)::text COLLATE \"C\", 0))) FROM %s%s",
		columns->data, get_rel_relkind(table) == RELKIND_RELATION ? "ONLY " : "",
		aim_relation_sql(table)))));
	aim_sandbox_leave(&sandbox);
	return summary;
}

/*
 * Raise an error if a move would show a matrix's waiting firings to a role that cannot see them
 * now. They hold rows of the old source.
 */
static void
check_firings_stay_hidden(const AimMatrix *matrix, Oid source)
{
	const List *roles = aim_sql_run_privileged(psprintf(
		"SELECT oid FROM pg_roles WHERE '%u'::regclass IN (SELECT matrix FROM %s.aim_firing "
		"UNION ALL SELECT matrix FROM %s.aim_withheld) ORDER BY oid",
		matrix->relid, aim_extension_schema_sql(), aim_extension_schema_sql()));
	ListCell *cell;

	foreach (cell, roles)
	{
		Oid role = aim_sql_oid(lfirst(cell), 0);

		if (aim_role_reads_all(matrix->relid, role) && aim_role_reads_all(source, role) &&
			!aim_matrix_shows_firings(matrix, role))
			ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
					errmsg("cannot move matrix \"%s\" to \"%s\" while it has waiting firings",
						   matrix->name, get_rel_name(source)),
					errdetail("They hold rows of \"%s\", which role \"%s\" could then read.",
							  get_rel_name(matrix->definition->source),
							  GetUserNameFromId(role, false)),
					errhint("Take the firings first, or give both tables the same privileges and "
							"row security."));
	}
}

/*
 * Move a matrix to another source.  "copy" is the caller's own, from aim_redefine_begin(), and the
 * old source is locked exclusively.  A matrix that follows changes must equal its source, so it is
 * rebuilt unless the two tables have the same rows.
 */
void
aim_source_replace(AimMatrix *copy, Oid source)
{
	Oid relid = copy->relid;
	Oid old_source = copy->definition->source;
	const List *campaigns;
	const AimMatrix *matrix;
	AimSandbox sandbox;
	ListCell *cell;
	bool rebuilds;

	if (source == old_source)
		return;
	if (aim_matrix_is_distributed(copy))
		aim_shard_refuse("changing the source",
						 "The shares on a node have one stream for each source.");
	aim_relation_check_owner(source);
	aim_source_check(source);
	aim_feeds_lock_tree(source, ShareRowExclusiveLock);
	aim_recompute_check_source_unused(relid);
	aim_dequeue_drain(copy);
	check_firings_stay_hidden(copy, source);
	campaigns = aim_follow_save(relid);

	aim_sandbox_enter_settings(&sandbox, copy->zone);
	foreach (cell, aim_feed_relations(relid))
		aim_feeds_drop(lfirst_oid(cell), relid);
	rebuilds = aim_rebind(aim_redefine_copy(relid), copy, source);
	aim_following_check(copy->definition, copy->owner, copy->zone);

	matrix = aim_matrix_open(relid, NoLock);
	deleteDependencyRecordsForSpecific(RelationRelationId, relid, DEPENDENCY_NORMAL,
									   RelationRelationId, old_source);
	aim_assemble_record_parts(matrix);
	aim_feeds_sync(matrix);
	aim_sandbox_leave(&sandbox);
	aim_recompute_check_source_unused(relid);

	aim_follow_check(campaigns);
	aim_attribute_publish(copy);
	if (rebuilds || (aim_matrix_follows_changes(matrix) &&
					 strcmp(summarize(matrix, old_source), summarize(matrix, source)) != 0))
		aim_recompute_from_source(aim_matrix_open(relid, NoLock));
}
