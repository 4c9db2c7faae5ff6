/*
 * check.c
 *		aim_check(): running a matrix's timer campaigns on request, here or on its nodes.
 */
#include "postgres.h"

#include "access/xact.h"
#include "fmgr.h"
#include "funcapi.h"
#include "miscadmin.h"

#include "campaign/firing/fired.h"
#include "campaign/firing/privileges.h"
#include "distributed/remote/call.h"
#include "distributed/remote/firings.h"
#include "distributed/remote/forward.h"
#include "expr/sql.h"
#include "extension/arguments.h"
#include "matrix/cache.h"
#include "matrix/rights.h"
#include "settings.h"
#include "timer/timer.h"

/* Run aim_check() on each node of a distributed matrix, and add its firings to the result. */
static void
check_on_nodes(const AimMatrix *matrix, const ReturnSetInfo *result)
{
	const char *sql = psprintf("SELECT * FROM %s", aim_call_function_sql(matrix, "aim_check", ""));
	ListCell *node;
	ListCell *row;

	aim_placement_lock_shards(matrix);
	if (aim_matrix_is_async(matrix))
		aim_forward_fetch(matrix, aim_matrix_clock(matrix, DT_NOBEGIN));
	foreach (node, aim_campaigns_enabled ? aim_placement_nodes(matrix->relid) : NIL)
	{
		const List *rows;

		aim_call_pass_clock(lfirst(node), false);
		rows = aim_call_sql(lfirst(node), result->setDesc->natts, sql);
		aim_call_return_rows(result, rows);
		foreach (row, aim_matrix_is_async(matrix) ? NIL : rows)
			aim_remote_firings_remember(lfirst(node), aim_sql_number(lfirst(row), AIM_FIRING_ID),
										aim_sql_number(lfirst(row), AIM_FIRING_ID));
	}
	if (aim_matrix_is_async(matrix))
		aim_forward_fetch(matrix, DT_NOBEGIN);
}

static void
check_here(void *matrix)
{
	aim_timer_check_now(matrix, GetCurrentCommandId(true));
}

PG_FUNCTION_INFO_V1(aim_check);

/* SQL function aim_check(): run a matrix's timer campaigns now, and return their firings. */
Datum
aim_check(PG_FUNCTION_ARGS)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	AimMatrix *matrix;
	AimCaller caller;

	PreventCommandIfReadOnly("aim_check()");
	aim_relation_check_owner(relid);
	matrix = aim_matrix_open(relid, RowExclusiveLock);
	aim_privileges_check_firings(relid, matrix->definition->source);
	aim_fired_remember_matrix(matrix);

	/* Take a new command id, to tell these firings from those of the calling statement. */
	GetCurrentCommandId(true);
	CommandCounterIncrement();
	InitMaterializedSRF(fcinfo, 0);
	aim_caller_init(&caller, AIM_DETAIL_ROW);
	if (aim_matrix_is_distributed(matrix))
		check_on_nodes(matrix, result);
	else
		aim_caller_run(&caller, GetCurrentCommandId(true), check_here, matrix);
	aim_caller_return_rows(&caller, result);
	return (Datum) 0;
}
