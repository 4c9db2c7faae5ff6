/*
 * call.c
 *		Calling a node.
 *
 * A call is an INSERT into a foreign table for the node's view aim_call, whose trigger puts the
 * reply in place of the request.  So postgres_fdw handles connections, savepoints and commits.
 */
#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "replication/logicalworker.h"
#include "replication/origin.h"
#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "distributed/remote/call.h"
#include "distributed/remote/snapshot.h"
#include "expr/clock.h"
#include "expr/sandbox.h"
#include "extension/extension.h"
#include "settings.h"

/* The start time of the last transaction that sent a clock to a node. */
static TimestampTz passed_clock_in;

/* Name the server in an error's context.  postgres_fdw names it only when it cannot connect. */
static void
report_context(void *node)
{
	errcontext("on server \"%s\"", aim_placement_node_name(node));
}

/* Insert a request into the node's aim_call, and return the reply, ready for reading. */
static StringInfo
insert(const AimNode *node, Datum request)
{
	MemoryContext caller = CurrentMemoryContext;
	const char *sql = psprintf("INSERT INTO %s VALUES ($1) RETURNING message",
							   aim_relation_sql(node->links[AIM_LINK_CALLS]));
	Oid type = BYTEAOID;
	bool isnull = true;
	Datum reply = 0;
	StringInfo opened;

	SPI_connect();
	if (SPI_execute_with_args(sql, 1, &type, &request, NULL, false, 0) == SPI_OK_INSERT_RETURNING &&
		SPI_processed == 1 && SPI_gettypeid(SPI_tuptable->tupdesc, 1) == BYTEAOID)
		reply = SPI_getbinval(SPI_tuptable->vals[0], SPI_tuptable->tupdesc, 1, &isnull);
	if (isnull)
		aim_message_fail();

	MemoryContextSwitchTo(caller);
	opened = aim_message_open(reply);
	SPI_finish();
	return opened;
}

/*
 * If this transaction applies replicated changes, make sure that its commit durably records how far
 * replication has got.  Otherwise it would be applied again after a restart, although the nodes
 * have committed it.  Progress is kept in the commit record, which only a transaction with an id
 * writes, and a subscription does not normally wait for that to reach the disk.
 */
static void
secure_replication_progress(void)
{
	bool is_replicating = IsLogicalWorker() || replorigin_session_origin != InvalidRepOriginId;

	/* A parallel query changes nothing, and may take no id. */
	if (is_replicating && !IsInParallelMode())
	{
		(void) GetTopTransactionId();
		ForceSyncCommit();
	}
}

/*
 * Send a request to a node, and return its reply, in the current memory context.  An error on the
 * node is raised here.
 *
 * The call runs as the matrix's owner, and works in a read-only transaction too.  So a caller whose
 * request writes must have checked that the user may.
 */
StringInfo
aim_call(const AimNode *node, StringInfo request)
{
	ErrorContextCallback context = {error_context_stack, report_context,
									unconstify(AimNode *, node)};
	bool was_read_only = XactReadOnly;
	StringInfo volatile reply = NULL;
	AimSandbox sandbox;

	secure_replication_progress();
	aim_snapshot_note_taken();
	if (aim_snapshot_must_be_kept(node->server))
		aim_message_keep_snapshot(request);

	aim_sandbox_enter(&sandbox, node->owner, session_timezone);
	error_context_stack = &context;
	XactReadOnly = false;
	PG_TRY();
	{
		reply = insert(node, aim_message_finish(request));
	}
	PG_FINALLY();
	{
		XactReadOnly = was_read_only;
	}
	PG_END_TRY();
	error_context_stack = context.previous;
	aim_sandbox_leave(&sandbox);
	return reply;
}

/*
 * Return SQL that calls one of the extension's functions with the matrix's share as its first
 * argument.  "more_sql" has any further arguments, each after a comma.
 */
char *
aim_call_function_sql(const AimMatrix *matrix, const char *function, const char *more_sql)
{
	return psprintf("%s.%s(%s%s)", aim_extension_schema_sql(), function,
					quote_literal_cstr(aim_relation_sql(matrix->relid)), more_sql);
}

/*
 * Run SQL on a node, under the sandbox's settings, and return its rows as aim_sql_run() does.
 * Raises an error unless each has "ncolumns" columns.
 */
List *
aim_call_sql(const AimNode *node, int ncolumns, const char *sql)
{
	StringInfo request = aim_message_request_for(AIM_REQUEST_SQL, node->uid);
	List *rows;
	ListCell *cell;

	aim_message_put_text(request, sql);
	rows = aim_message_get_rows(aim_call(node, request));
	foreach (cell, rows)
		if (list_length(lfirst(cell)) != ncolumns)
			aim_message_fail();
	return rows;
}

/* Run SQL on each node that has a shard of a locked matrix, and return the rows of all. */
List *
aim_call_sql_everywhere(const AimMatrix *matrix, int ncolumns, const char *sql)
{
	List *rows = NIL;
	ListCell *cell;

	foreach (cell, aim_placement_nodes(matrix->relid))
		if (!bms_is_empty(((AimNode *) lfirst(cell))->shards))
			rows = list_concat(rows, aim_call_sql(lfirst(cell), ncolumns, sql));
	return rows;
}

/*
 * Make a node read profiles at this session's aim.clock.  If that is not set, the node uses its own
 * clock, or with "pins_clock" the start of our statement.
 *
 * The node keeps the clock until the transaction ends.  So no call is needed in the usual case,
 * when there is none to send and this transaction has sent none before.
 */
void
aim_call_pass_clock(const AimNode *node, bool pins_clock)
{
	TimestampTz clock;
	bool is_set = aim_settings_clock(&clock);
	StringInfo request;

	if (!is_set && pins_clock)
		clock = aim_clock_now();
	is_set |= pins_clock;
	if (!is_set && passed_clock_in != GetCurrentTransactionStartTimestamp())
		return;
	if (IsInParallelMode())
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot give the clock to server \"%s\" in a parallel query",
					   aim_placement_node_name(node)),
				errhint("Set max_parallel_workers_per_gather to 0."));
	passed_clock_in = GetCurrentTransactionStartTimestamp();
	request = aim_message_request(AIM_REQUEST_CLOCK);
	aim_message_put_text(request, is_set ? timestamptz_to_str(clock) : "");
	aim_call(node, request);
}

/* Add rows of text, as from aim_call_sql(), to the tuplestore of a set-returning function. */
void
aim_call_return_rows(const ReturnSetInfo *result, const List *rows)
{
	AttInMetadata *input = TupleDescGetAttInMetadata(result->setDesc);
	char **values = palloc(result->setDesc->natts * sizeof(char *));
	ListCell *cell;

	foreach (cell, rows)
	{
		HeapTuple tuple;

		for (int i = 0; i < result->setDesc->natts; i++)
			values[i] = list_nth(lfirst(cell), i);
		tuple = BuildTupleFromCStrings(input, values);
		tuplestore_puttuple(result->setResult, tuple);
		heap_freetuple(tuple);
	}
}
