/*
 * functions.c
 *		aim_explain(), aim_backtest() and aim_replay()
 */
#include "postgres.h"

#include "access/table.h"
#include "catalog/pg_type.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "backfill/backtest.h"
#include "backfill/replay.h"
#include "campaign/firing/to_json.h"
#include "campaign/table/condition.h"
#include "distributed/placement/shard.h"
#include "distributed/remote/call.h"
#include "expr/sandbox.h"
#include "expr/subquery.h"
#include "extension/arguments.h"
#include "extension/progress.h"
#include "inspect/disclosure.h"
#include "inspect/explain.h"
#include "matrix/cache.h"
#include "matrix/key_json.h"
#include "matrix/program.h"
#include "matrix/rights.h"
#include "source/dry_row.h"

/*
 * Open the matrix in argument 0, lock its source, and set up the function's result set.  First,
 * "check_rights" is called with its OID.
 */
static AimMatrix *
open_matrix(FunctionCallInfo fcinfo, void (*check_rights)(Oid relid))
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	AimMatrix *matrix;

	check_rights(relid);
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

static char *
json_literal(Jsonb *json)
{
	return json != NULL ? quote_literal_cstr(JsonbToCString(NULL, &json->root, (int) VARSIZE(json)))
						: "NULL";
}

/* Return the shard of a row's key.  Any will do if it has none. */
static int
shard_of_row(AimMatrix *matrix, TupleTableSlot *row)
{
	ExprContext *econtext = CreateStandaloneExprContext();
	const AimProgram *program = aim_program_prepare(matrix);
	AimSandbox sandbox;
	AimKey key;
	int shard = 0;

	econtext->ecxt_scantuple = row;
	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	if (aim_program_run_filter(program, econtext) &&
		aim_program_run_key(program, econtext, &(AimProgramOutput){&key}))
		shard = aim_shard_of_key(matrix, key.word);
	aim_sandbox_leave(&sandbox);
	return shard;
}

/*
 * Run aim_explain() on the node that has the shard of a key or a row, and return that node's rows.
 * The row goes with all its columns, since the node has no defaults.
 */
static void
explain_on_node(AimMatrix *matrix, const AimCampaign *campaign, Jsonb *key, TupleTableSlot *row,
				const ReturnSetInfo *result)
{
	int shard = row != NULL ? shard_of_row(matrix, row)
							: aim_shard_of_key(matrix, aim_key_from_json(matrix, key).word);
	const AimNode *node = aim_placement_find(aim_placement_nodes(matrix->relid), shard);
	AimJsonBuilder builder = {CurrentMemoryContext};
	Jsonb *event = NULL;
	AimSandbox sandbox;
	const char *arguments;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	if (row != NULL)
		event = DatumGetJsonbP(aim_json_from_row(&builder, row->tts_tupleDescriptor,
												 row->tts_values, row->tts_isnull));
	aim_sandbox_leave(&sandbox);

	arguments = psprintf(", %s, %s, %s", quote_literal_cstr(aim_campaign_name(campaign)),
						 json_literal(key), json_literal(event));
	aim_call_pass_clock(node, false);
	aim_call_return_rows(
		result, aim_call_sql(node, result->setDesc->natts,
							 psprintf("SELECT * FROM %s",
									  aim_call_function_sql(matrix, "aim_explain", arguments))));
}

static TupleTableSlot *
read_event(const AimMatrix *matrix, Jsonb *event)
{
	Relation source = table_open(matrix->definition->source, NoLock);
	TupleTableSlot *row =
		aim_dry_row_from_json(source, event, list_make1(unconstify(AimMatrix *, matrix)));

	table_close(source, NoLock);
	return row;
}

PG_FUNCTION_INFO_V1(aim_explain);

/*
 * SQL function aim_explain(): show how each part of a campaign evaluates for one profile or event.
 */
Datum
aim_explain(PG_FUNCTION_ARGS)
{
	AimMatrix *matrix = open_matrix(fcinfo, aim_relation_check_trigger);
	const AimCampaign *campaign =
		aim_campaign_find(matrix->relid, aim_argument_text(fcinfo, 1, "campaign"), false);
	Jsonb *key = PG_ARGISNULL(2) ? NULL : PG_GETARG_JSONB_P(2);
	ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	TupleTableSlot *row;
	AimRule rule;

	PreventCommandDuringRecovery("aim_explain()");
	if (key == NULL && (PG_ARGISNULL(3) || matrix->key->is_cube))
		ereport(
			ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
			PG_ARGISNULL(3)
				? errmsg("aim_explain() needs a key or an event")
				: errmsg("aim_explain() needs a key, since an event has several cells in a cube"));
	rule = parse_rule(matrix, campaign);
	aim_disclosure_check_explain(matrix, campaign, rule.expr, !PG_ARGISNULL(3));
	row = PG_ARGISNULL(3) ? NULL : read_event(matrix, PG_GETARG_JSONB_P(3));
	if (aim_matrix_is_distributed(matrix))
		explain_on_node(matrix, campaign, key, row, result);
	else
		aim_explain_campaign(matrix, campaign, &rule, key, row, result);
	aim_disclosure_censor_explain(matrix, result);
	return (Datum) 0;
}

/* Read the argument "history" at this position, and "histories" after it. */
static AimHistories
read_histories(FunctionCallInfo fcinfo, int number, const AimMatrix *matrix)
{
	return aim_histories_read(matrix, DatumGetObjectId(aim_argument(fcinfo, number, "history")),
							  PG_ARGISNULL(number + 1) ? NULL : PG_GETARG_JSONB_P(number + 1));
}

/* Raise an error unless the current user may backtest a campaign. */
static void
check_backtest(const AimMatrix *matrix, const AimCampaign *campaign)
{
	Expr *expr = parse_rule(matrix, campaign).expr;
	ListCell *cell;

	aim_disclosure_check_backtest(matrix, campaign, expr);
	if (campaign->check_every_us != AIM_ON_EVENTS)
		aim_condition_check_for_timer(matrix, expr, GetUserId());
	foreach (cell, aim_subquery_base_relations((Node *) expr))
		if (lfirst_oid(cell) == matrix->definition->source ||
			aim_relid_is_matrix(lfirst_oid(cell)) ||
			OidIsValid(aim_parts_matrix_of(lfirst_oid(cell))))
			ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
					errmsg("cannot backtest campaign \"%s\", whose subquery reads \"%s\"",
						   aim_campaign_name(campaign), get_rel_name(lfirst_oid(cell))),
					errdetail("It would read that as it is today, and so see the future."),
					errhint("A matrix whose key is among the event's columns can be named without "
							"a subquery."));
}

/* List a campaign, and then the other live ones of its group. */
static List *
list_competitors(const AimMatrix *matrix, AimCampaign *campaign)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);
	List *campaigns = list_make1(campaign);
	ListCell *cell;

	while (campaign->group != AIM_NO_GROUP && aim_campaign_scan_next(&scan))
		if (aim_campaign_scan_id(&scan) != campaign->id &&
			aim_campaign_group(aim_campaign_scan_peek(&scan)) == campaign->group)
			campaigns = lappend(campaigns, aim_campaign_scan_read(&scan));
	aim_campaign_scan_end(&scan);

	foreach (cell, list_length(campaigns) > 1 ? campaigns : NIL)
	{
		const AimCampaign *member = lfirst(cell);

		if (member->check_every_us != AIM_ON_EVENTS || member->has_at_end_of)
			ereport(
				ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot backtest group \"%s\"",
					   aim_campaign_text(member, member->group_name)),
				errdetail("Its campaign \"%s\" has check_every or at_end_of.",
						  aim_campaign_name(member)),
				errhint(
					"Take the campaign out of its group, in a transaction that you roll back."));
	}
	return campaigns;
}

PG_FUNCTION_INFO_V1(aim_backtest);

/*
 * SQL function aim_backtest(): return the firings that a campaign would have made for a table of
 * events, had it been live.
 */
Datum
aim_backtest(PG_FUNCTION_ARGS)
{
	AimMatrix *matrix = open_matrix(fcinfo, aim_relation_check_trigger);
	AimCampaign *campaign =
		aim_campaign_find(matrix->relid, aim_argument_text(fcinfo, 1, "campaign"), false);
	List *campaigns = list_competitors(matrix, campaign);
	bool shows_progress = aim_progress_begin(AIM_COMMAND_BACKTEST, matrix->relid);
	AimHistories histories;
	ListCell *cell;

	foreach (cell, campaigns)
		check_backtest(matrix, lfirst(cell));
	histories = read_histories(fcinfo, 2, matrix);
	campaign->mode = AIM_MODE_LIVE;
	aim_backtest_campaign(matrix, campaigns, &histories, (ReturnSetInfo *) fcinfo->resultinfo);
	aim_progress_end(shows_progress);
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
	AimMatrix *matrix = open_matrix(fcinfo, aim_relation_check_owner);
	AimHistories histories = read_histories(fcinfo, 1, matrix);
	bool shows_progress = aim_progress_begin(AIM_COMMAND_REPLAY, matrix->relid);

	aim_replay_history(matrix, read_matrices(fcinfo, 3), &histories,
					   (ReturnSetInfo *) fcinfo->resultinfo);
	aim_progress_end(shows_progress);
	return (Datum) 0;
}
