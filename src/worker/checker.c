/*
 * checker.c
 *		The process that runs a database's timers.
 *
 * It is not the worker, so that a slow check holds up no flush.  The worker starts it when there
 * are timers, and ends it when it exits itself.  Only if there is no slot for it does the worker
 * take its turns.
 */
#include "postgres.h"

#include "storage/lmgr.h"

#include "campaign/table.h"
#include "catalog/extension.h"
#include "compat.h"
#include "store/resident.h"
#include "worker/checker.h"
#include "worker/job.h"
#include "worker/schedule.h"

/* In the worker. */
static BackgroundWorkerHandle *process;
static bool has_timers;
static bool has_looked;

static void
look_for_timers(Oid unused)
{
	aim_job_begin();
	if (!aim_extension_is_installed())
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

/* Whatever brings a timer also changes the campaigns of a matrix that is in memory. */
static bool
campaigns_have_changed(const List *statuses)
{
	static uint64 last_digest;
	uint64 digest = 0;
	bool has_changed;
	ListCell *cell;

	foreach (cell, statuses)
	{
		const AimResidentStatus *status = lfirst(cell);

		digest += ((uint64) status->tie << 32) + status->campaign_changes;
	}
	has_changed = digest != last_digest;
	last_digest = digest;
	return has_changed;
}

/* Once a tick: see that the timers run, if there are any. */
void
aim_checker_tend(const List *statuses)
{
	if (campaigns_have_changed(statuses))
		has_looked = false;
	if (aim_job_reap_process(&process))
		has_looked = false;
	if (!has_looked)
		aim_job_attempt(look_for_timers, InvalidOid, "looking for timers");

	if (has_timers && process == NULL)
		process = aim_job_start_process("aim checker", "aim_checker_main", "", 0);
	if (has_timers && process == NULL)
		aim_schedule_take_turn();
}

bool
aim_checker_is_needed(void)
{
	return has_timers;
}

void
aim_checker_cancel(void)
{
	if (process != NULL)
		TerminateBackgroundWorker(process);
}

void
aim_checker_main(Datum database)
{
	long rest_ms;

	aim_job_connect(DatumGetObjectId(database));
	while ((rest_ms = aim_schedule_take_turn()) >= 0)
		aim_job_rest(rest_ms, aim_wait_event("AimCheckerMain"));
}
