/*
 * statistics.c
 *		Gathering a distributed matrix's statistics from its nodes, for the views.
 *
 * A node that fails is skipped with a warning, since that is when monitoring is needed most.
 */
#include "postgres.h"

#include "access/xlog.h"
#include "funcapi.h"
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

static void
run_query(AimGuard *guard, void *arg)
{
	StatsQuery *query = arg;

	MemoryContextSwitchTo(query->context);
	query->rows = aim_call_sql(query->node, query->ncolumns, query->sql);
}

/* Run SQL on a node and set *rows.  If that fails, warn and return false, with no rows. */
static bool
try_query(const AimNode *node, int ncolumns, const char *sql, List **rows)
{
	StatsQuery query = {node, ncolumns, sql, CurrentMemoryContext};
	const ErrorData *error = aim_guard_try(run_query, &query);

	MemoryContextSwitchTo(query.context);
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
 * as JSON.
 */
static void
add_up(const AimMatrix *matrix, const char *function, const char *totals, StringInfo objects,
	   const ReturnSetInfo *result)
{
	const char *call = aim_call_function_sql(matrix, function, "");
	StringInfo columns = makeStringInfo();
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

		try_query(lfirst(node), 1, psprintf("SELECT to_json(f) FROM %s f", call), &rows);
		foreach (row, rows)
			appendStringInfo(objects, "%s%s", objects->len > 0 ? ", " : "",
							 (char *) linitial(lfirst(row)));
	}
	aim_call_return_rows(
		result,
		aim_sql_run_privileged(psprintf(
			"SELECT * FROM (WITH n AS (SELECT * FROM json_to_recordset(%s) AS r (%s)) %s) t",
			quote_literal_cstr(psprintf("[%s]", objects->data)), columns->data, totals)));
	aim_sandbox_leave(&sandbox);
}

/* SQL for an aggregate over the nodes that is NULL if some node does not know its part. */
#define AIM_IF_KNOWN(aggregate, column)                                                            \
	"CASE count(" column ") WHEN count(*) THEN " aggregate "(" column ") END"

/* Add one row to the result: aim_matrix_statistics() combined over the matrix's nodes.  "nqueued"
 * and "lag_us" are those of the coordinator's own queue; the first is negative if they are not
 * known. */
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
		appendStringInfoString(query, ", NULL, NULL FROM n");
	else
		appendStringInfo(
			query,
			", " INT64_FORMAT " + coalesce(sum(queued_events), 0), "
			"greatest(justify_hours(make_interval(secs => %f)), max(queue_lag)) FROM n",
			nqueued, (double) lag_us / USECS_PER_SEC);
	add_up(matrix, "aim_matrix_statistics", query->data, makeStringInfo(), result);
}

/* Return JSON objects for the campaigns whose emitted rows have failed here, on the coordinator. */
static StringInfo
list_own_errors(const AimMatrix *matrix)
{
	StringInfo objects = makeStringInfo();
	AimMatrixHandle *handle;
	AimCampaignScan scan;

	if (!aim_matrix_is_async(matrix) || RecoveryInProgress())
		return objects;
	handle = aim_handle_open(matrix);
	scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);
	while (aim_campaign_scan_next(&scan))
	{
		AimCounter counter = aim_pending_counts_read(handle, aim_campaign_scan_id(&scan));

		if (counter.errors == 0)
			continue;
		appendStringInfo(objects, "%s{\"errors\": " INT64_FORMAT ", \"campaign\": ",
						 objects->len > 0 ? ", " : "", counter.errors);
		escape_json(objects, aim_campaign_name(aim_campaign_scan_peek(&scan)));
		appendStringInfoString(objects, ", \"last_error\": ");
		escape_json(objects, counter.last_error);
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
		   psprintf("SELECT campaign, sum(matches), sum(firings), sum(errors), %s, "
					"sum(unchecked) FROM n GROUP BY 1",
					shows_errors ? "max(last_error)" : "NULL"),
		   list_own_errors(matrix), result);
}

/*
 * Add a row to the result for each of a node's shards.  Its number of profiles is NULL unless
 * "counts" is set and the node answers.
 */
static void
return_shards(const AimMatrix *matrix, const AimNode *node, bool counts,
			  const ReturnSetInfo *result)
{
	int64 *profiles = palloc0(matrix->definition->nshards * sizeof(int64));
	List *rows = NIL;
	ListCell *row;

	counts = counts && try_query(node, 2,
								 psprintf("SELECT %s, count(*) FROM %s GROUP BY 1",
										  aim_shard_sql(matrix), aim_relation_sql(matrix->relid)),
								 &rows);
	foreach (row, rows)
		profiles[(uint64) aim_sql_number(lfirst(row), 0) % matrix->definition->nshards] =
			aim_sql_number(lfirst(row), 1);

	for (int shard = -1; (shard = bms_next_member(node->shards, shard)) >= 0;)
	{
		Datum values[] = {
			Int32GetDatum(shard),
			DirectFunctionCall1(namein, CStringGetDatum(aim_placement_node_name(node))),
			Int64GetDatum(profiles[shard])};
		bool nulls[] = {false, false, !counts};

		tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	}
}

PG_FUNCTION_INFO_V1(aim_describe_shards);

/*
 * aim_describe_shards(matrix regclass, counts boolean): return each shard with its server, and
 * optionally its number of profiles.  A matrix that is not distributed has no rows.
 */
Datum
aim_describe_shards(PG_FUNCTION_ARGS)
{
	const AimMatrix *matrix = aim_matrix_try_open(PG_GETARG_OID(0), AccessShareLock);
	ListCell *cell;

	InitMaterializedSRF(fcinfo, 0);
	if (matrix != NULL && aim_matrix_is_distributed(matrix))
		foreach (cell, aim_placement_nodes(matrix->relid))
			return_shards(matrix, lfirst(cell), PG_GETARG_BOOL(1),
						  (ReturnSetInfo *) fcinfo->resultinfo);
	return (Datum) 0;
}
