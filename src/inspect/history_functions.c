/*
 * history_functions.c
 *		aim_backtest() and aim_replay(), which run a history without changing the matrix.
 *
 * This reads their arguments, and checks what may be run.  backfill/ does the work.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "backfill/backtest.h"
#include "backfill/replay.h"
#include "campaign/table/condition.h"
#include "expr/subquery.h"
#include "extension/arguments.h"
#include "extension/progress.h"
#include "inspect/disclosure.h"
#include "matrix/cache.h"
#include "matrix/rights.h"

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
	Expr *expr = aim_disclosure_parse_rule(matrix, campaign).expr;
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
