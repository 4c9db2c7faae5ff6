/*
 * statistics.c
 *		The functions behind aim_stat_matrices and aim_stat_campaigns.
 *
 * Monitoring is needed most when something is stuck or broken.  So these functions never queue for
 * a lock, and one damaged matrix does not hide the others.  What they cannot find out is NULL.
 */
#include "postgres.h"

#include "access/xact.h"
#include "access/xlog.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "storage/latch.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"
#include "utils/wait_event.h"

#include "campaign/counters/pending_counts.h"
#include "distributed/placement/placement.h"
#include "distributed/remote/statistics.h"
#include "expr/guard.h"
#include "extension/extension.h"
#include "inspect/statistics.h"
#include "matrix/nowait.h"
#include "matrix/rights.h"
#include "persist/flush.h"
#include "persist/load.h"
#include "persist/queue.h"
#include "store/barrier.h"
#include "store/status.h"

/* For how long one statement looks again while others load matrices, and at what interval. */
#define AIM_LOAD_PATIENCE_MS 3000
#define AIM_LOAD_POLL_MS 5

/* The argument and the result of open_matrix() and measure_matrix(). */
typedef struct Inspection
{
	Oid relid;
	const AimMatrix *matrix; /* NULL if it is locked, damaged or gone */
	int64 largest_bytes;	 /* -1 if it is not known */
	AimQueueSize queue;		 /* likewise its number of events */
} Inspection;

/* Guarded job: open a matrix, unless reading it or the list of its nodes would take a wait. */
static void
open_matrix(AimGuard *guard, int number, void *arg)
{
	Inspection *inspection = arg;
	const AimMatrix *matrix = aim_nowait_open_matrix(inspection->relid);

	if (matrix != NULL &&
		(!aim_matrix_is_distributed(matrix) || aim_nowait_lock_table(aim_extension()->node_table)))
		inspection->matrix = matrix;
}

/* Turn a failed load into a warning, so that one damaged matrix does not hide the others. */
static void
load_failed(ErrorData *error, int number, void *arg)
{
	ereport(WARNING, errcode(error->sqlerrcode),
			errmsg("could not load matrix \"%s\"", get_rel_name(((Inspection *) arg)->relid)),
			errhint("Read from it to see why."));
}

/*
 * Lock and open a matrix for a statistics view.  Returns NULL if that would take a wait or the
 * matrix is gone, and with a warning if it is damaged.
 */
const AimMatrix *
aim_statistics_open(Oid relid)
{
	Inspection inspection = {relid};

	aim_guard_run(1, open_matrix, load_failed, &inspection);
	return inspection.matrix;
}

/* Return true if a matrix is distributed, or might be.  This needs no lock on it. */
bool
aim_statistics_is_distributed(Oid relid)
{
	AimMatrixStatus status;

	if (aim_status_read(relid, &status))
		return status.is_distributed;
	return !aim_nowait_lock_table(aim_extension()->node_table) ||
		   list_member_oid(aim_placement_matrices(), relid);
}

/* Pause for a moment and return true, unless this statement has used up its patience. */
static bool
pause_for_load(void)
{
	static TimestampTz statement;
	static int paused_ms;

	if (statement != GetCurrentStatementStartTimestamp())
		paused_ms = 0;
	statement = GetCurrentStatementStartTimestamp();
	if (paused_ms >= AIM_LOAD_PATIENCE_MS)
		return false;

	paused_ms += AIM_LOAD_POLL_MS;
	(void) WaitLatch(MyLatch, WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH, AIM_LOAD_POLL_MS,
					 WAIT_EVENT_PG_SLEEP);
	ResetLatch(MyLatch);
	CHECK_FOR_INTERRUPTS();
	return true;
}

/*
 * Return a matrix's store, making one if it has none.  Returns NULL if another process is doing
 * that, and takes long.  Most loads take a moment, and the worker that we start may begin one.
 */
static AimStore *
try_load(AimMatrixHandle *handle, const AimMatrix *matrix)
{
	AimStore *store;

	while ((store = aim_handle_store(handle, matrix)) == NULL)
	{
		if (aim_handle_lock(matrix->relid, AIM_LOCK_LOAD, false, false))
		{
			store = aim_load_store(handle, matrix);
			aim_handle_unlock(matrix->relid, AIM_LOCK_LOAD, false);
			break;
		}
		if (!pause_for_load())
			break;
	}
	return store;
}

/*
 * Guarded job: measure an open matrix's queue.  Except on a standby, also give it a store, wait
 * until its committed changes are published, and find the size of its largest profile.
 */
static void
measure_matrix(AimGuard *guard, int number, void *arg)
{
	Inspection *inspection = arg;
	const AimMatrix *matrix = inspection->matrix;
	AimMatrixHandle *handle;
	AimStore *store;

	inspection->queue = aim_matrix_is_async(matrix) ? aim_queue_measure(matrix) : (AimQueueSize){0};
	if (RecoveryInProgress())
		return;

	handle = aim_handle_open(matrix);
	store = try_load(handle, matrix);
	aim_barrier_pass(handle);
	if (store != NULL)
		inspection->largest_bytes = aim_flush_largest_bytes(matrix, store);
}

/* Return for how long the oldest event of a queue has been there. */
static int64
find_lag_us(AimQueueSize queue)
{
	return queue.nevents > 0 ? Max(GetCurrentTimestamp() - queue.oldest_at, 0) : 0;
}

/* Add a row to the result with what this server's memory has on a matrix. */
static void
return_status(const ReturnSetInfo *result, const Inspection *inspection,
			  const AimMatrixStatus *status)
{
	const NullableDatum columns[] = {
		{Int64GetDatum(status->profiles), !status->loaded},
		{Int64GetDatum(status->memory_bytes)},
		{Int64GetDatum(status->events)},
		{Int64GetDatum(status->late_events)},
		{Int64GetDatum(status->skipped_events)},
		{Int64GetDatum(status->dirty_profiles), !status->loaded},
		{Int64GetDatum(status->log_bytes), !status->loaded},
		{TimestampTzGetDatum((TimestampTz) status->variables[AIM_VARIABLE_LAST_FLUSH_AT]),
		 status->variables[AIM_VARIABLE_LAST_FLUSH_AT] == 0},
		{Int64GetDatum(status->free_bytes), !status->loaded},
		{Float8GetDatum((double) status->variables[AIM_VARIABLE_LAST_CHECK_US] / 1000),
		 status->variables[AIM_VARIABLE_LAST_CHECK_US] == 0},
		{Int64GetDatum(status->cached_profiles), !status->loaded},
		{Int64GetDatum(inspection->largest_bytes), inspection->largest_bytes < 0},
		{Int64GetDatum(inspection->queue.nevents), inspection->queue.nevents < 0},
		{DirectFunctionCall2(timestamp_mi, TimestampTzGetDatum(find_lag_us(inspection->queue)),
							 TimestampTzGetDatum(0)),
		 inspection->queue.nevents < 0},
		{Int32GetDatum(0)},
		{UInt64GetDatum(status->variables[AIM_VARIABLE_CACHE_MISSES])},
	};
	Datum values[lengthof(columns)];
	bool nulls[lengthof(columns)];

	for (int i = 0; i < lengthof(columns); i++)
	{
		values[i] = columns[i].value;
		nulls[i] = columns[i].isnull;
	}
	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
}

/* Add a row to the result that has only NULLs, but for "name" in its first column if given. */
static void
return_unknown(const ReturnSetInfo *result, const char *name)
{
	int ncolumns = result->setDesc->natts;
	Datum *values = palloc0(ncolumns * sizeof(Datum));
	bool *nulls = memset(palloc(ncolumns), true, ncolumns);

	if (name != NULL)
	{
		values[0] = CStringGetTextDatum(name);
		nulls[0] = false;
	}
	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
}

PG_FUNCTION_INFO_V1(aim_matrix_statistics);

/*
 * SQL function aim_matrix_statistics(): return a matrix's row of aim_stat_matrices, loading the
 * matrix first if that is possible.  The columns that describe the profiles are NULL if those are
 * not in memory.  All are NULL for a distributed matrix that cannot be opened.
 */
Datum
aim_matrix_statistics(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	Oid relid = PG_GETARG_OID(0);
	Inspection inspection = {relid, NULL, -1, {-1}};
	AimMatrixStatus status;

	InitMaterializedSRF(fcinfo, 0);
	inspection.matrix = aim_statistics_open(relid);
	if (inspection.matrix != NULL)
		aim_guard_run(1, measure_matrix, load_failed, &inspection);

	if (inspection.matrix != NULL && aim_matrix_is_distributed(inspection.matrix))
		aim_remote_stats_matrix(inspection.matrix, inspection.queue.nevents,
								find_lag_us(inspection.queue), result);
	else if (inspection.matrix == NULL && aim_statistics_is_distributed(relid))
		return_unknown(result, NULL);
	else
	{
		aim_status_read(relid, &status);
		return_status(result, &inspection, &status);
	}
	return (Datum) 0;
}

/* Add a row to the result with a campaign's counters. */
static void
return_counter(const ReturnSetInfo *result, const AimCampaign *campaign, AimCounter counter,
			   bool shows_errors)
{
	Datum values[] = {
		CStringGetTextDatum(aim_campaign_name(campaign)),
		Int64GetDatum(counter.matches),
		Int64GetDatum(counter.firings),
		Int64GetDatum(counter.errors),
		CStringGetTextDatum(counter.last_error),
		Int64GetDatum(counter.unchecked),
		Int32GetDatum(0),
	};
	bool nulls[] = {false, false, false, false, !shows_errors || counter.errors == 0, false, false};

	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
}

PG_FUNCTION_INFO_V1(aim_campaign_statistics);

/*
 * SQL function aim_campaign_statistics(): return a row of counters for each campaign of a matrix,
 * to a role that may see those.  The last error is shown only to one that may see the firings.  The
 * counters are NULL if the matrix cannot be opened, and there are no rows while aim_campaign itself
 * is locked.
 */
Datum
aim_campaign_statistics(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	Oid relid = PG_GETARG_OID(0);
	AimMatrixHandle *handle = NULL;
	const AimMatrix *matrix;
	AimCampaignScan scan;
	bool shows_errors;

	aim_extension_check_current();
	InitMaterializedSRF(fcinfo, 0);
	if (!aim_role_sees_counters(relid, GetUserId()) ||
		!aim_nowait_lock_table(aim_extension()->campaign_table))
		return (Datum) 0;
	matrix = aim_statistics_open(relid);
	shows_errors = matrix != NULL && aim_matrix_shows_firings(matrix, GetUserId());
	if (matrix != NULL && aim_matrix_is_distributed(matrix))
	{
		aim_remote_stats_campaigns(matrix, shows_errors, result);
		return (Datum) 0;
	}

	if (matrix != NULL && !RecoveryInProgress())
	{
		handle = aim_handle_open(matrix);
		aim_barrier_pass(handle);
	}

	scan = aim_campaign_scan_begin(relid, AccessShareLock);
	while (aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);

		if (matrix == NULL)
			return_unknown(result, aim_campaign_name(campaign));
		else
			return_counter(result, campaign,
						   handle != NULL ? aim_pending_counts_read(handle, campaign->id)
										  : (AimCounter){0},
						   shows_errors);
	}
	aim_campaign_scan_end(&scan);
	return (Datum) 0;
}
