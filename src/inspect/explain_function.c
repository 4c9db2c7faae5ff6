/*
 * explain_function.c
 *		The SQL function aim_explain().
 *
 * This reads the arguments and checks the caller's rights.  explain.c does the work, which for a
 * distributed matrix happens on the node that has the key.
 */
#include "postgres.h"

#include "access/table.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"

#include "campaign/firing/to_json.h"
#include "compat.h"
#include "distributed/placement/shard.h"
#include "distributed/remote/call.h"
#include "expr/sandbox.h"
#include "extension/arguments.h"
#include "inspect/disclosure.h"
#include "inspect/explain.h"
#include "matrix/cache.h"
#include "matrix/key_json.h"
#include "matrix/program.h"
#include "matrix/rights.h"
#include "source/dry_row.h"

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
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	Jsonb *key = PG_ARGISNULL(2) ? NULL : PG_GETARG_JSONB_P(2);
	ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	const AimCampaign *campaign;
	AimMatrix *matrix;
	TupleTableSlot *row;
	AimRule rule;

	aim_relation_check_trigger(relid);
	matrix = aim_matrix_open(relid, AccessShareLock);
	LockRelationOid(matrix->definition->source, AccessShareLock);
	InitMaterializedSRF(fcinfo, 0);
	campaign = aim_campaign_find(relid, aim_argument_text(fcinfo, 1, "campaign"), false);

	PreventCommandDuringRecovery("aim_explain()");
	if (key == NULL && (PG_ARGISNULL(3) || matrix->key->is_cube))
		ereport(
			ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
			PG_ARGISNULL(3)
				? errmsg("aim_explain() needs a key or an event")
				: errmsg("aim_explain() needs a key, since an event has several cells in a cube"));
	rule = aim_disclosure_parse_rule(matrix, campaign);
	aim_disclosure_check_explain(matrix, campaign, rule.expr, !PG_ARGISNULL(3));
	row = PG_ARGISNULL(3) ? NULL : read_event(matrix, PG_GETARG_JSONB_P(3));
	if (aim_matrix_is_distributed(matrix))
		explain_on_node(matrix, campaign, key, row, result);
	else
		aim_explain_campaign(matrix, campaign, &rule, key, row, result);
	aim_disclosure_censor_explain(matrix, result);
	return (Datum) 0;
}
