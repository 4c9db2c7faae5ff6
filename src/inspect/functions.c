/*
 * functions.c
 *		aim_explain(), aim_backtest() and aim_replay()
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/array.h"
#include "utils/builtins.h"

#include "backfill/backtest.h"
#include "backfill/replay.h"
#include "campaign/table/condition.h"
#include "distributed/placement/shard.h"
#include "distributed/remote/call.h"
#include "expr/sandbox.h"
#include "extension/arguments.h"
#include "inspect/explain.h"
#include "matrix/cache.h"
#include "matrix/key_json.h"
#include "matrix/rights.h"

/*
 * Open the matrix in argument 0, which the current user must own, lock its source, and set up the
 * function's result set.
 */
static AimMatrix *
open_matrix(FunctionCallInfo fcinfo)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	AimMatrix *matrix;

	aim_relation_check_owner(relid);
	matrix = aim_matrix_open(relid, AccessShareLock);
	LockRelationOid(matrix->definition->source, AccessShareLock);
	InitMaterializedSRF(fcinfo, 0);
	return matrix;
}

/*
 * Parse a campaign's condition or pattern as its owner, and check the rights to what it reads.
 * Both the owner and the current user need them: it runs as the one, and its results are shown to
 * the other.
 */
static AimRule
parse_rule(const AimMatrix *matrix, const AimCampaign *campaign)
{
	AimSandbox sandbox;
	AimRule rule;

	aim_sandbox_enter(&sandbox, campaign->owner, matrix->zone);
	rule = aim_rule_of(matrix, campaign);
	aim_sandbox_leave(&sandbox);
	aim_condition_check_rights(matrix, rule.expr, campaign->owner);
	aim_condition_check_rights(matrix, rule.expr, GetUserId());
	return rule;
}

/* Run aim_explain() on the node that has the key's shard, and return that node's rows. */
static void
explain_on_node(const AimMatrix *matrix, const AimCampaign *campaign, Jsonb *key,
				const ReturnSetInfo *result)
{
	int shard = aim_shard_of_key(matrix, aim_key_from_json(matrix, key).word);
	const AimNode *node = aim_placement_find(aim_placement_nodes(matrix->relid), shard);
	const char *arguments =
		psprintf(", %s, %s", quote_literal_cstr(aim_campaign_name(campaign)),
				 quote_literal_cstr(JsonbToCString(NULL, &key->root, VARSIZE(key))));
	const char *sql =
		psprintf("SELECT * FROM %s", aim_call_function_sql(matrix, "aim_explain", arguments));

	aim_call_pass_clock(node, false);
	aim_call_return_rows(result, aim_call_sql(node, result->setDesc->natts, sql));
}

PG_FUNCTION_INFO_V1(aim_explain);

/* SQL function aim_explain(): show how each part of a campaign evaluates for one profile. */
Datum
aim_explain(PG_FUNCTION_ARGS)
{
	AimMatrix *matrix = open_matrix(fcinfo);
	const AimCampaign *campaign =
		aim_campaign_find(matrix->relid, aim_argument_text(fcinfo, 1, "campaign"));
	Jsonb *key = DatumGetJsonbP(aim_argument(fcinfo, 2, "key"));
	ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	AimRule rule;

	PreventCommandDuringRecovery("aim_explain()");
	rule = parse_rule(matrix, campaign);
	if (aim_matrix_is_distributed(matrix))
		explain_on_node(matrix, campaign, key, result);
	else
		aim_explain_campaign(matrix, campaign, rule, key, result);
	return (Datum) 0;
}

/* Read the argument "history" at this position, and "histories" after it. */
static AimHistories
read_histories(FunctionCallInfo fcinfo, int number, const AimMatrix *matrix)
{
	return aim_histories_read(matrix, DatumGetObjectId(aim_argument(fcinfo, number, "history")),
							  PG_ARGISNULL(number + 1) ? NULL : PG_GETARG_JSONB_P(number + 1));
}

PG_FUNCTION_INFO_V1(aim_backtest);

/*
 * SQL function aim_backtest(): return the firings that a campaign would have made for a table of
 * events, had it been live.
 */
Datum
aim_backtest(PG_FUNCTION_ARGS)
{
	AimMatrix *matrix = open_matrix(fcinfo);
	AimCampaign *campaign =
		aim_campaign_find(matrix->relid, aim_argument_text(fcinfo, 1, "campaign"));
	Expr *condition = parse_rule(matrix, campaign).expr;
	AimHistories histories = read_histories(fcinfo, 2, matrix);

	if (campaign->check_every_us != AIM_ON_EVENTS)
		aim_condition_check_for_timer(matrix, condition, GetUserId());
	campaign->mode = AIM_MODE_LIVE;
	aim_backtest_campaign(matrix, campaign, &histories, (ReturnSetInfo *) fcinfo->resultinfo);
	return (Datum) 0;
}

/* List the OIDs in the argument "with_matrices", which has this position and may be NULL. */
static List *
read_matrices(FunctionCallInfo fcinfo, int number)
{
	List *relids = NIL;
	Datum *elements = NULL;
	int count = 0;

	if (!PG_ARGISNULL(number))
		deconstruct_array(PG_GETARG_ARRAYTYPE_P(number), REGCLASSOID, sizeof(Oid), true,
						  TYPALIGN_INT, &elements, NULL, &count);
	for (int i = 0; i < count; i++)
		relids = lappend_oid(relids, DatumGetObjectId(elements[i]));
	return relids;
}

PG_FUNCTION_INFO_V1(aim_replay);

/*
 * SQL function aim_replay(): return each of a table of events, with its profile before and after.
 */
Datum
aim_replay(PG_FUNCTION_ARGS)
{
	AimMatrix *matrix = open_matrix(fcinfo);
	AimHistories histories = read_histories(fcinfo, 1, matrix);

	aim_replay_history(matrix, read_matrices(fcinfo, 3), &histories,
					   (ReturnSetInfo *) fcinfo->resultinfo);
	return (Datum) 0;
}
