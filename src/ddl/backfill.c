/*
 * backfill.c
 *		aim_backfill(): rebuilding all profiles of a matrix, or those of some keys.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"

#include "ddl/backfill.h"
#include "ddl/following.h"
#include "ddl/parts/feeds.h"
#include "ddl/redefine.h"
#include "distributed/ddl/distribute.h"
#include "distributed/placement/placement.h"
#include "distributed/placement/shard.h"
#include "distributed/placement/share.h"
#include "distributed/remote/call.h"
#include "distributed/remote/message.h"
#include "expr/parser.h"
#include "extension/arguments.h"
#include "extension/extension.h"
#include "extension/progress.h"
#include "matrix/cache.h"
#include "pipeline/recompute.h"
#include "pipeline/statement.h"

/* Send a request that has only a matrix's uid to each of its nodes, if it has any. */
static void
tell_nodes(const AimMatrix *matrix, AimRequestKind kind)
{
	ListCell *cell;

	foreach (cell, aim_matrix_is_distributed(matrix) ? aim_placement_nodes(matrix->relid) : NIL)
		aim_call(lfirst(cell), aim_message_request_for(kind, matrix->definition->uid));
}

/*
 * Rebuild all profiles from a history, and return how many events they took.  "matrix" is the
 * caller's own copy, from aim_redefine_begin().
 */
int64
aim_backfill_all(AimMatrix *matrix, Oid history)
{
	AimCarryOver *carry = aim_carry_over_create();
	Oid relid = matrix->relid;
	ListCell *cell;
	int64 nused;

	foreach (cell, matrix->definition->attributes)
		((AimAttributeDefinition *) lfirst(cell))->since_time = DT_NOBEGIN;
	aim_redefine_store(matrix);
	matrix = aim_matrix_open(relid, NoLock);
	aim_recompute_forget_all(matrix, carry);

	/*
	 * Only a local matrix sets its event clock back.  A node does not use that clock, and its
	 * replay would advance it again for moved profiles.
	 */
	if (matrix->definition->kind == AIM_MATRIX_LOCAL)
		aim_recompute_rewind_clock(matrix);

	aim_distribute_changes(relid);
	tell_nodes(matrix, AIM_REQUEST_EMPTY);
	nused = aim_recompute_all(matrix, history, AIM_INGEST_BACKFILL);
	tell_nodes(matrix, AIM_REQUEST_FILLED);
	aim_carry_over_finish(carry, matrix);
	return nused;
}

/* Parse a condition on a matrix's key columns, and return it as SQL over those of "profile". */
static char *
parse_keys(const AimMatrix *matrix, const char *text)
{
	AimSandbox sandbox;
	AimParser parser;
	Expr *condition;
	ListCell *cell;
	char *sql;

	aim_sandbox_enter_zone(&sandbox, matrix->zone);
	aim_parser_begin_source(&parser, "a condition on keys", text, matrix->relid);
	condition = aim_parser_transform_boolean(&parser, aim_parser_raw_single(&parser));
	foreach (cell, pull_var_clause((Node *) condition, 0))
	{
		const Var *var = lfirst(cell);

		if (matrix->columns[var->varattno - 1] >= matrix->key->ncolumns)
			ereport(ERROR, errcode(ERRCODE_INVALID_COLUMN_REFERENCE),
					errmsg("\"%s\" is not a key column of matrix \"%s\"",
						   get_attname(matrix->relid, var->varattno, false), matrix->name),
					parser_errposition(parser.pstate, var->location));
	}
	aim_parser_end(&parser);
	aim_sandbox_leave(&sandbox);

	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	sql = deparse_expression((Node *) condition, deparse_context_for("profile", matrix->relid),
							 true, true);
	aim_sandbox_leave(&sandbox);
	return sql;
}

/*
 * Rebuild the profiles whose keys meet a condition.  This locks the matrix only as a writer does.
 */
static int64
backfill_keys(Oid relid, Oid history, const char *condition)
{
	AimMatrix *matrix;

	PreventCommandIfReadOnly("aim_backfill()");
	aim_feeds_lock_source(relid, AccessShareLock);
	aim_statement_check_idle(relid);
	matrix = aim_matrix_open(relid, RowExclusiveLock);
	aim_share_refuse(matrix, "change");
	if (aim_matrix_is_distributed(matrix))
		aim_shard_refuse(
			"argument \"keys\"",
			"The keys would have to be claimed on their nodes before the history is read.");
	return aim_recompute_keys(matrix, aim_following_choose_history(matrix->definition, history),
							  parse_keys(matrix, condition));
}

PG_FUNCTION_INFO_V1(aim_backfill);

/*
 * SQL function aim_backfill(): rebuild profiles from a table of events, without firing campaigns.
 * Returns the number of events used.
 */
Datum
aim_backfill(PG_FUNCTION_ARGS)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	Oid history = DatumGetObjectId(aim_argument(fcinfo, 1, "history"));
	bool shows_progress = aim_progress_begin(AIM_COMMAND_BACKFILL, relid);
	int64 nused;

	aim_extension_check_current();
	if (!PG_ARGISNULL(2))
		nused = backfill_keys(relid, history, aim_argument_text(fcinfo, 2, "keys"));
	else
	{
		AimMatrix *matrix = aim_redefine_begin_history(relid, "aim_backfill()");

		nused = aim_backfill_all(matrix, aim_following_choose_history(matrix->definition, history));
	}
	aim_progress_end(shows_progress);
	PG_RETURN_INT64(nused);
}
