/*
 * statistics.c
 *		Gathering a distributed matrix's statistics from its nodes, for the views.
 *
 * A node that fails is skipped with a warning, since that is when monitoring is needed most.  The
 * views say how many were skipped, so that a partial total is not taken for a counter that has been
 * reset.  Nodes are called as the matrix's owner, so whoever looks needs no user mapping.
 */
#include "postgres.h"

#include "access/xlog.h"
#include "funcapi.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/json.h"

#include "campaign/counters/pending_counts.h"
#include "campaign/table/table.h"
#include "distributed/placement/shard.h"
#include "distributed/remote/call.h"
#include "distributed/remote/statistics.h"
#include "expr/guard.h"
#include "expr/sandbox.h"
#include "expr/sql.h"
#include "matrix/cache.h"

/* The arguments and the result of run_query(). */
typedef struct StatsQuery
{
	const AimNode *node;
	int ncolumns;
	const char *sql;
	MemoryContext context;
	List *rows;
} StatsQuery;

/* Guarded work: run a query on a node, unless the link to that is being changed. */
static void
run_query(AimGuard *guard, void *arg)
{
	StatsQuery *query = arg;

	if (!ConditionalLockRelationOid(query->node->links[AIM_LINK_CALLS], RowExclusiveLock))
		ereport(ERROR, errcode(ERRCODE_LOCK_NOT_AVAILABLE),
				errmsg("could not obtain lock on its foreign table"));
	MemoryContextSwitchTo(query->context);
	query->rows = aim_call_sql(query->node, query->ncolumns, query->sql);
}

/*
 * Run SQL on a node and set *rows.  If that fails, warn and return false, with no rows.  Only a
 * cancel is rethrown: that a node shuts down or runs out of memory is no error of ours.
 */
static bool
try_query(const AimNode *node, int ncolumns, const char *sql, List **rows)
{
	StatsQuery query = {node, ncolumns, sql, CurrentMemoryContext};
	ErrorData *error = aim_guard_catch(run_query, &query);

	MemoryContextSwitchTo(query.context);
	if (error != NULL && error->sqlerrcode == ERRCODE_QUERY_CANCELED)
		ReThrowError(error);
	if (error != NULL)
		ereport(WARNING, errcode(error->sqlerrcode),
				errmsg("could not get figures from server \"%s\": %s",
					   aim_placement_node_name(node), error->message));
	*rows = query.rows;
	return error == NULL;
}

/*
 * Call a statistics function for the matrix on each node, and add the rows of the query "totals" to
 * the result.  That query sees the rows of all nodes as the table "n", with any that "objects" has
 * as JSON.  The table "nodes" has one row, with the number of those that have "failed".
 */
static void
add_up(const AimMatrix *matrix, const char *function, const char *totals, StringInfo objects,
	   const ReturnSetInfo *result)
{
	const char *call = aim_call_function_sql(matrix, function, "");
	StringInfo columns = makeStringInfo();
	int nfailed = 0;
	AimSandbox sandbox;
	ListCell *node;
	ListCell *row;

	aim_sandbox_enter_settings(&sandbox, log_timezone);
	for (int i = 0; i < result->setDesc->natts; i++)
		appendStringInfo(columns, "%s%s %s", i > 0 ? ", " : "",
						 NameStr(TupleDescAttr(result->setDesc, i)->attname),
						 format_type_be(TupleDescAttr(result->setDesc, i)->atttypid));
	foreach (node, aim_placement_nodes(matrix->relid))
	{
		List *rows;

		if (!try_query(lfirst(node), 1, psprintf("SELECT to_json(f) FROM %s f", call), &rows))
			nfailed++;
		foreach (row, rows)
			appendStringInfo(objects, "%s%s", objects->len > 0 ? ", " : "",
							 (char *) linitial(lfirst(row)));
	}
	aim_call_return_rows(
		result,
		aim_sql_run_privileged(psprintf(
			"SELECT * FROM (WITH n AS (SELECT * FROM json_to_recordset(%s) AS r (%s)), "
			"nodes (failed) AS (VALUES (%d)) %s) t",
			quote_literal_cstr(psprintf("[%s]", objects->data)), columns->data, nfailed, totals)));
	aim_sandbox_leave(&sandbox);
}

/* SQL for an aggregate over the nodes that is NULL if some node does not know its part. */
#define AIM_IF_KNOWN(aggregate, column)                                                            \
	"CASE count(" column ") WHEN count(*) THEN " aggregate "(" column ") END"

/*
 * Add one row to the result: aim_matrix_statistics() combined over the matrix's nodes.  "nqueued"
 * and "lag_us" are those of the coordinator's own queue; the first is negative if they are not
 * known.
 */
void
aim_remote_stats_matrix(const AimMatrix *matrix, int64 nqueued, int64 lag_us,
						const ReturnSetInfo *result)
{
	static const char *const totals[] = {
		AIM_IF_KNOWN("sum", "profiles"),
		"sum(memory_bytes)",
		"sum(events)",
		"sum(late_events)",
		"sum(skipped_events)",
		AIM_IF_KNOWN("sum", "dirty_profiles"),
		AIM_IF_KNOWN("sum", "log_bytes"),
		"min(last_flush_at)",
		AIM_IF_KNOWN("sum", "free_bytes"),
		"max(last_check_ms)",
		AIM_IF_KNOWN("sum", "cached_profiles"),
		AIM_IF_KNOWN("max", "largest_profile_bytes"),
	};
	StringInfo query = makeStringInfo();

	for (int i = 0; i < (int) lengthof(totals); i++)
		appendStringInfo(query, "%s %s", i == 0 ? "SELECT" : ",", totals[i]);
	if (nqueued < 0)
		appendStringInfoString(query, ", NULL, NULL");
	else
		appendStringInfo(query,
						 ", " INT64_FORMAT " + coalesce(sum(queued_events), 0), "
						 "greatest(justify_hours(make_interval(secs => %f)), max(queue_lag))",
						 nqueued, (double) lag_us / USECS_PER_SEC);
	appendStringInfoString(query, ", (SELECT failed FROM nodes), sum(cache_misses) FROM n");
	add_up(matrix, "aim_matrix_statistics", query->data, makeStringInfo(), result);
}

/*
 * Return a JSON object for each campaign, so that it has a row even if no node answers.  Its errors
 * are those of its emitted rows that have failed here, on the coordinator.
 */
static StringInfo
list_own_counters(const AimMatrix *matrix)
{
	StringInfo objects = makeStringInfo();
	AimMatrixHandle *handle =
		aim_matrix_is_async(matrix) && !RecoveryInProgress() ? aim_handle_open(matrix) : NULL;
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);

	while (aim_campaign_scan_next(&scan))
	{
		AimCounter counter = handle != NULL
								 ? aim_pending_counts_read(handle, aim_campaign_scan_id(&scan))
								 : (AimCounter){0};

		appendStringInfo(objects,
						 "%s{\"matches\": 0, \"firings\": 0, \"unchecked\": 0, "
						 "\"errors\": " INT64_FORMAT ", \"campaign\": ",
						 objects->len > 0 ? ", " : "", counter.errors);
		escape_json(objects, aim_campaign_name(aim_campaign_scan_peek(&scan)));
		if (counter.errors > 0)
		{
			appendStringInfoString(objects, ", \"last_error\": ");
			escape_json(objects, counter.last_error);
		}
		appendStringInfoChar(objects, '}');
	}
	aim_campaign_scan_end(&scan);
	return objects;
}

/*
 * Add a row for each campaign to the result: aim_campaign_statistics() combined over the matrix's
 * nodes.  The last error is NULL unless "shows_errors" is set.
 */
void
aim_remote_stats_campaigns(const AimMatrix *matrix, bool shows_errors, const ReturnSetInfo *result)
{
	add_up(matrix, "aim_campaign_statistics",
		   psprintf("SELECT campaign, %s, %s, %s, %s, %s, failed "
					"FROM n, nodes GROUP BY campaign, failed",
					AIM_IF_KNOWN("sum", "matches"), AIM_IF_KNOWN("sum", "firings"),
					AIM_IF_KNOWN("sum", "errors"), shows_errors ? "max(last_error)" : "NULL",
					AIM_IF_KNOWN("sum", "unchecked")),
		   list_own_counters(matrix), result);
}

/* Add the rows that aim_firing_statistics() has on each of a matrix's nodes to the result. */
void
aim_remote_stats_firings(const AimMatrix *matrix, const ReturnSetInfo *result)
{
	add_up(matrix, "aim_firing_statistics", "TABLE n", makeStringInfo(), result);
}

/*
 * Return a palloc'd array with the number of profiles that a node has in each of a matrix's shards,
 * or NULL if the node does not answer.
 */
int64 *
aim_remote_stats_shards(const AimMatrix *matrix, const AimNode *node)
{
	int64 *profiles;
	List *rows;
	ListCell *row;

	if (!try_query(node, 2,
				   psprintf("SELECT %s, count(*) FROM %s GROUP BY 1", aim_shard_sql(matrix),
							aim_relation_sql(matrix->relid)),
				   &rows))
		return NULL;

	profiles = palloc0(matrix->definition->nshards * sizeof(int64));
	foreach (row, rows)
		profiles[(uint64) aim_sql_number(lfirst(row), 0) % matrix->definition->nshards] =
			aim_sql_number(lfirst(row), 1);
	return profiles;
}
