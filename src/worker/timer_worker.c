/*
 * timer_worker.c
 *		The process that runs a database's timers.
 *
 * Timers have a process of their own, so that a slow check holds up no flush.  The database's
 * worker starts this process when there are timers, and terminates it when the worker exits.  Only
 * if there is no slot does the worker run the timers itself, under a deadline.
 */
#include "postgres.h"

#include "storage/lmgr.h"

#include "campaign/table/table.h"
#include "compat.h"
#include "extension/extension.h"
#include "shmem/monotonic.h"
#include "store/handle.h"
#include "store/status.h"
#include "worker/job.h"
#include "worker/schedule.h"
#include "worker/timer_worker.h"

/* What the database's worker knows of the timer worker, and of the need for one. */
static BackgroundWorkerHandle *process;
static int64 started_us = AIM_LONG_AGO;
static bool has_timers;
static bool has_looked;

/* Set has_timers from aim_campaign.  If that table is locked, has_looked stays false. */
static void
look_for_timers(Oid unused)
{
	aim_job_begin();
	if (!aim_extension_is_current())
		has_timers = false;
	else if (ConditionalLockRelationOid(aim_extension()->campaign_table, AccessShareLock))
	{
		AimCampaignScan scan = aim_campaign_scan_begin_timers(InvalidOid);

		has_timers = aim_campaign_scan_next(&scan);
		has_looked = true;
		aim_campaign_scan_end(&scan);
	}
	aim_job_commit();
}

/*
 * Return true if any campaigns have changed since the last call.  Whatever brings a new timer also
 * changes the campaigns of a matrix that is in memory, so only those matrices are compared.
 */
static bool
campaigns_have_changed(const List *statuses)
{
	static uint64 last_digest;
	uint64 digest = 0;
	bool has_changed;
	ListCell *cell;

	foreach (cell, statuses)
	{
		const AimMatrixStatus *status = lfirst(cell);

		digest += ((uint64) status->tie << 32) + status->variables[AIM_VARIABLE_CAMPAIGN_CHANGES];
	}
	has_changed = digest != last_digest;
	last_digest = digest;
	return has_changed;
}

/*
 * Start the timer worker if there are timers and it is not running, or run them here if there is no
 * slot.  The worker calls this once a tick, with the result of aim_status_list().
 */
void
aim_timer_worker_ensure(const List *statuses)
{
	if (campaigns_have_changed(statuses))
		has_looked = false;
	if (aim_process_poll_child(&process))
		has_looked = false;
	if (!has_looked)
		aim_job_attempt(look_for_timers, InvalidOid, "looking for timers");

	/* An exit wakes us, so without the pause a failing timer worker would restart at once. */
	if (!has_timers || process != NULL || !aim_monotonic_has_passed(started_us, AIM_TICK_MS))
		return;
	process = aim_process_start_child("aim timer worker", "aim_timer_worker_main",
									  (AimLaunchArguments){0});
	if (process != NULL)
		started_us = aim_monotonic_us();
	else
		aim_schedule_run_cycle();
}

/* Terminate the timer worker.  The next aim_timer_worker_ensure() starts another. */
void
aim_timer_worker_cancel(void)
{
	if (process != NULL)
		TerminateBackgroundWorker(process);
}

/* Run the timer worker process, until the database has no timers left. */
void
aim_timer_worker_main(Datum arg)
{
	long sleep_ms;

	aim_job_connect();
	while ((sleep_ms = aim_schedule_run_cycle()) >= 0)
		aim_job_sleep(sleep_ms, aim_wait_event("AimTimerWorkerMain"));
}
