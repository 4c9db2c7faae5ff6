/*
 * statistics.c
 *		The functions behind aim_stat_matrices and aim_stat_campaigns.
 */
#include "postgres.h"

#include "access/xlog.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "campaign/counters/pending_counts.h"
#include "distributed/placement/placement.h"
#include "distributed/remote/statistics.h"
#include "expr/guard.h"
#include "matrix/cache.h"
#include "matrix/rights.h"
#include "persist/flush.h"
#include "persist/load.h"
#include "persist/queue.h"
#include "store/barrier.h"

/* The argument and the result of load_matrix(). */
typedef struct Inspection
{
	Oid relid;
	int64 largest_bytes; /* -1 if it is not known */
	AimQueueSize queue;	 /* likewise its number of events */
} Inspection;

/*
 * Guarded job: measure a matrix's queue.  Except on a standby, also give it a store, wait until its
 * committed changes are published, and find the size of its largest profile.
 */
static void
load_matrix(AimGuard *guard, int number, void *arg)
{
	Inspection *inspection = arg;
	const AimMatrix *matrix = aim_matrix_try_open(inspection->relid, AccessShareLock);

	if (matrix == NULL)
		return;
	if (!aim_matrix_is_async(matrix))
		inspection->queue.nevents = 0;
	else if (ConditionalLockRelationOid(matrix->parts.relids[AIM_PART_QUEUE], AccessShareLock))
		inspection->queue = aim_queue_measure(matrix);

	if (!RecoveryInProgress())
	{
		AimMatrixHandle *handle = aim_handle_open(matrix);
		AimStore *store = aim_load_store(handle, matrix);

		aim_barrier_pass(handle);
		inspection->largest_bytes = aim_flush_largest_bytes(matrix, store);
	}
}

/* Return for how long the oldest event of a queue has been there. */
static int64
find_lag_us(AimQueueSize queue)
{
	return queue.nevents > 0 ? Max(GetCurrentTimestamp() - queue.oldest_at, 0) : 0;
}

/* Turn a failed load into a warning, so that one damaged matrix does not hide the others. */
static void
load_failed(ErrorData *error, int number, void *arg)
{
	ereport(WARNING, errcode(error->sqlerrcode),
			errmsg("could not load matrix \"%s\"", get_rel_name(((Inspection *) arg)->relid)),
			errhint("Read from it to see why."));
}

PG_FUNCTION_INFO_V1(aim_matrix_statistics);

/*
 * SQL function aim_matrix_statistics(): return a matrix's row of aim_stat_matrices, loading the
 * matrix first if that is possible.  The columns that describe the profiles are NULL if those are
 * not in memory.
 */
Datum
aim_matrix_statistics(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	Oid relid = PG_GETARG_OID(0);
	bool is_locked = ConditionalLockRelationOid(relid, AccessShareLock);
	Inspection inspection = {relid, -1, {-1}};
	AimMatrixStatus status;

	InitMaterializedSRF(fcinfo, 0);

	/* Monitoring does not wait for DDL. */
	if (is_locked)
		aim_guard_run(1, load_matrix, load_failed, &inspection);
	if (is_locked && list_member_oid(aim_placement_matrices(), relid))
	{
		aim_remote_stats_matrix(aim_matrix_open(relid, NoLock), inspection.queue.nevents,
								find_lag_us(inspection.queue), result);
		return (Datum) 0;
	}
	aim_handle_status(relid, &status);

	{
		Datum values[] = {
			Int64GetDatum(status.profiles),
			Int64GetDatum(status.memory_bytes),
			Int64GetDatum(status.events),
			Int64GetDatum(status.late_events),
			Int64GetDatum(status.skipped_events),
			Int64GetDatum(status.dirty_profiles),
			Int64GetDatum(status.log_bytes),
			TimestampTzGetDatum((TimestampTz) status.variables[AIM_VARIABLE_LAST_FLUSH_AT]),
			Int64GetDatum(status.free_bytes),
			Float8GetDatum((double) status.variables[AIM_VARIABLE_LAST_CHECK_US] / 1000),
			Int64GetDatum(status.cached_profiles),
			Int64GetDatum(inspection.largest_bytes),
			Int64GetDatum(inspection.queue.nevents),
			DirectFunctionCall2(timestamp_mi, TimestampTzGetDatum(find_lag_us(inspection.queue)),
								TimestampTzGetDatum(0)),
		};
		bool nulls[] = {
			!status.loaded,
			false,
			false,
			false,
			false,
			!status.loaded,
			!status.loaded,
			status.variables[AIM_VARIABLE_LAST_FLUSH_AT] == 0,
			!status.loaded,
			status.variables[AIM_VARIABLE_LAST_CHECK_US] == 0,
			!status.loaded,
			inspection.largest_bytes < 0,
			inspection.queue.nevents < 0,
			inspection.queue.nevents < 0,
		};

		tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	}
	return (Datum) 0;
}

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
	};
	bool nulls[] = {false, false, false, false, !shows_errors || counter.errors == 0, false};

	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
}

PG_FUNCTION_INFO_V1(aim_campaign_statistics);

/*
 * SQL function aim_campaign_statistics(): return a row of counters for each campaign of a matrix.
 * A role that may see neither the campaigns nor their firings gets no rows, and the last error is
 * shown only to one that may see the firings.
 */
Datum
aim_campaign_statistics(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	const AimMatrix *matrix = aim_matrix_try_open(PG_GETARG_OID(0), AccessShareLock);
	AimMatrixHandle *handle = NULL;
	AimCampaignScan scan;
	bool shows_errors;

	InitMaterializedSRF(fcinfo, 0);
	if (matrix == NULL)
		return (Datum) 0;
	shows_errors = aim_matrix_shows_firings(matrix, GetUserId());
	if (!shows_errors && pg_class_aclcheck(matrix->relid, GetUserId(), ACL_TRIGGER) != ACLCHECK_OK)
		return (Datum) 0;
	if (aim_matrix_is_distributed(matrix))
	{
		aim_remote_stats_campaigns(matrix, shows_errors, result);
		return (Datum) 0;
	}

	if (!RecoveryInProgress())
	{
		handle = aim_handle_open(matrix);
		aim_barrier_pass(handle);
	}

	scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);
	while (aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);

		return_counter(result, campaign,
					   handle != NULL ? aim_pending_counts_read(handle, campaign->id)
									  : (AimCounter){0},
					   shows_errors);
	}
	aim_campaign_scan_end(&scan);
	return (Datum) 0;
}
