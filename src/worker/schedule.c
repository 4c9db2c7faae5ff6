/*
 * schedule.c
 *		When timers are checked, and in which transactions.
 *
 * A timer is due whenever the wall clock has passed a multiple of its check_every.  So nothing has
 * to be stored, a restart brings no extra check, and timers with the same interval share one timer
 * scan.  If the clock jumps ahead there is one check, and if it jumps back the next check comes at
 * the next multiple.
 *
 * A check is a timer scan, and then the firing of the candidates that it has found.  Those are
 * fired in short transactions, since their claims hold up writers.  The transactions never wait
 * while they hold a claim, and so cannot deadlock over profiles.  A candidate whose profile a
 * writer has claimed is busy.  It is tried again until it can be claimed, or until the next check
 * of the same timers.
 *
 * A matrix with absences or at_end_of gets a check of its deadlines in each cycle, as if those were
 * a timer.  What that does not fire stays due, so it goes on after an error, past the profile that
 * failed.
 */
#include "postgres.h"

#include "access/xact.h"
#include "storage/lmgr.h"
#include "utils/hsearch.h"
#include "utils/timestamp.h"

#include "extension/extension.h"
#include "matrix/restoring.h"
#include "settings.h"
#include "shmem/monotonic.h"
#include "store/shortage.h"
#include "timer/due_scan.h"
#include "timer/timer.h"
#include "worker/job.h"
#include "worker/schedule.h"
#include "worker/tasks.h"

/* A transaction takes more candidates or fewer, so as to last about this long. */
#define AIM_FIRING_US (INT64CONST(10) * 1000)
#define AIM_MAX_CANDIDATES 4096

/* How soon a matrix that DDL has locked is tried again. */
#define AIM_RETRY_MS 20

/*
 * How often the worker tries a check that its deadline cuts short.  Once is not enough, since the
 * check may have begun just before the deadline.
 */
#define AIM_MAX_OVERRUNS 3

/* The id of the timer that stands for a matrix's deadlines.  No campaign has it. */
#define AIM_DEADLINES_ID 0

/*
 * How long a matrix's deadlines are left alone after an error, which will most likely come again.
 */
#define AIM_FAILURE_PAUSE_MS 2000

/* A timer campaign that this process knows of. */
typedef struct Timer
{
	struct
	{
		int64 id;
		int64 relid;
	} key;
	TimestampTz seen_at; /* when a cycle last read it from aim_campaign */
	int64 failed_us;	 /* for deadlines, when their check last failed */
} Timer;

/* A check that is under way, of some timers of one matrix.  It has a memory context to itself. */
typedef struct Check
{
	MemoryContext context;
	Oid relid;
	Oid tie; /* invalid until the timer scan is done */
	AimTimers timers;
	int64 duration_us;
	List *candidates;
	int nfired; /* how many of those have been fired, or found busy */
	List *busy;
	int fire_count; /* how many candidates the next transaction takes */
	int64 xact_began_us;
	int ntried; /* how many candidates the last transaction took */
	int noverruns;
} Check;

/* In TopMemoryContext. */
static HTAB *timers;
static List *checks;

/* The state of the current cycle. */
static TimestampTz next_due_at;
static Check *current;
static bool was_locked_out;
static bool has_waiting_check; /* some check waits for the end of a restore */

static void
drop_timer(AimTimers *group, int64 id)
{
	int nkept = 0;

	for (int i = 0; i < group->count; i++)
		if (group->ids[i] != id)
			group->ids[nkept++] = group->ids[i];
	group->count = nkept;
}

/* Add a check of these timers to the list.  It takes them over from any earlier check. */
static void
begin_check(Oid relid, const AimTimers *due)
{
	MemoryContext context =
		AllocSetContextCreate(TopMemoryContext, "aim check", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Check *check = palloc(sizeof(Check));
	ListCell *cell;

	*check = (Check){context, relid, InvalidOid, *due, .fire_count = 1};
	check->timers.ids =
		memcpy(palloc(due->count * sizeof(int64)), due->ids, due->count * sizeof(int64));
	foreach (cell, checks)
		for (int i = 0; ((Check *) lfirst(cell))->relid == relid && i < due->count; i++)
			drop_timer(&((Check *) lfirst(cell))->timers, due->ids[i]);

	MemoryContextSwitchTo(TopMemoryContext);
	checks = lappend(checks, check);
	MemoryContextSwitchTo(caller);
}

static void
begin_checks(Oid relid, const List *groups)
{
	ListCell *cell;

	foreach (cell, groups)
		begin_check(relid, lfirst(cell));
}

/*
 * Return true if a multiple of the timer's interval has passed since the last cycle, and lower
 * next_due_at to its next multiple.  A timer that is new to us waits for that one.
 */
static bool
is_due(Oid relid, const AimCampaign *campaign, TimestampTz now)
{
	TimestampTz last_multiple = aim_campaign_last_due(campaign, now);
	Timer wanted = {{campaign->id, relid}};
	bool is_known;
	Timer *timer = hash_search(timers, &wanted.key, HASH_ENTER, &is_known);
	bool due = is_known && timer->seen_at < last_multiple;

	timer->seen_at = now;
	if (campaign->check_every_us < next_due_at - last_multiple)
		next_due_at = last_multiple + campaign->check_every_us;
	return due;
}

/* Return the entry that stands for a matrix's deadlines, after adding it if it is new. */
static Timer *
enter_deadlines(Oid relid)
{
	Timer wanted = {{AIM_DEADLINES_ID, relid}, DT_NOBEGIN, AIM_LONG_AGO};
	bool is_known;
	Timer *timer = hash_search(timers, &wanted.key, HASH_ENTER, &is_known);

	if (!is_known)
		*timer = wanted;
	return timer;
}

/* Begin a check of a matrix's deadlines, unless this cycle has, or the last has just failed. */
static void
begin_deadlines_check(Oid relid, TimestampTz now)
{
	Timer *timer = enter_deadlines(relid);

	if (timer->seen_at != now && aim_campaigns_enabled &&
		aim_monotonic_has_passed(timer->failed_us, AIM_FAILURE_PAUSE_MS))
		begin_check(
			relid,
			&(AimTimers){.count = 1, .ids = &(int64){AIM_DEADLINES_ID}, .are_deadlines = true});
	timer->seen_at = now;
}

/* Remove the timers that were not read at the time "now" from the hash table. */
static void
forget_unseen_timers(TimestampTz now)
{
	HASH_SEQ_STATUS status;
	const Timer *timer;

	hash_seq_init(&status, timers);
	while ((timer = hash_seq_search(&status)) != NULL)
		if (timer->seen_at != now)
			hash_search(timers, &timer->key, HASH_REMOVE, NULL);
}

/* Read all timers from aim_campaign, and begin a check for each group of them that is due. */
static void
read_timers(TimestampTz now)
{
	AimCampaignScan scan = aim_campaign_scan_begin_timers(InvalidOid);
	Oid relid = InvalidOid;
	List *groups = NIL;

	while (aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);

		if (relid != aim_campaign_scan_matrix(&scan))
		{
			begin_checks(relid, groups);
			relid = aim_campaign_scan_matrix(&scan);
			groups = NIL;
		}
		if (campaign->check_every_us == AIM_ON_EVENTS)
			begin_deadlines_check(relid, now);
		else if (is_due(relid, campaign, now) && aim_campaigns_enabled)
			groups = aim_timers_add(groups, campaign, aim_campaign_last_due(campaign, now));
	}
	begin_checks(relid, groups);
	aim_campaign_scan_end(&scan);
	forget_unseen_timers(now);
}

/* Call read_timers() in a transaction, unless aim_campaign is locked or the extension outdated. */
static void
begin_due_checks(Oid unused)
{
	aim_job_begin();
	if (!aim_extension_is_current())
		forget_unseen_timers(DT_NOBEGIN);
	else if (ConditionalLockRelationOid(aim_extension()->campaign_table, AccessShareLock))
		read_timers(GetCurrentTimestamp());
	else
		was_locked_out = true;
	aim_job_commit();
}

/*
 * Begin a transaction of a check, and return its matrix, locked.  Returns NULL if the check has to
 * go on later, as the matrix is locked or being restored.  If the matrix is gone or has been
 * replaced, this returns NULL too, and ends the check.
 */
static AimMatrix *
begin_transaction(Check *check, LOCKMODE lockmode)
{
	AimMatrix *matrix;

	check->xact_began_us = aim_monotonic_us();
	aim_job_begin_durable();
	if (!ConditionalLockRelationOid(check->relid, lockmode))
	{
		was_locked_out = true;
		return NULL;
	}
	if (aim_restoring_is_under_way(check->relid))
	{
		has_waiting_check = true;
		return NULL;
	}
	matrix = aim_job_try_matrix(check->relid, lockmode);
	if (matrix != NULL && (!OidIsValid(check->tie) || check->tie == matrix->parts.tie))
		return matrix;
	check->timers.count = 0;
	return NULL;
}

/* Commit a transaction of a check.  Once all candidates have been tried, report the time taken. */
static void
end_transaction(Check *check, const AimMatrix *matrix)
{
	check->duration_us += aim_monotonic_us() - check->xact_began_us;
	if (matrix != NULL && check->nfired == list_length(check->candidates) &&
		!check->timers.are_deadlines)
		aim_timer_note_duration(matrix, check->duration_us);
	aim_job_commit();
}

/* Run the timer scan of a check, in a transaction of its own. */
static void
find_candidates(Check *check)
{
	AimMatrix *matrix = begin_transaction(check, AccessShareLock);

	if (matrix != NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(check->context);

		check->candidates =
			check->timers.are_deadlines
				? aim_due_scan_run(matrix, true)
				: aim_timer_scan_run(matrix, &check->timers, GetCurrentCommandId(true));
		check->tie = matrix->parts.tie;
		MemoryContextSwitchTo(caller);
	}
	end_transaction(check, matrix);
}

/*
 * In one transaction, fire some candidates from "first" on, and append the busy ones to
 * check->busy.  Returns how many were tried.
 */
static int
fire_some(Check *check, const List *candidates, int first, AimTimerWait wait)
{
	AimMatrix *matrix = begin_transaction(check, RowExclusiveLock);
	List *some = NIL;
	const List *busy = NIL;
	MemoryContext caller;
	int count = matrix != NULL ? Min(check->fire_count, list_length(candidates) - first) : 0;
	AimStore *store = aim_tasks_loaded_store(matrix);

	if (store != NULL)
		count = aim_shortage_limit_claims(store, count);
	check->ntried = candidates == check->candidates ? count : 0;
	for (int i = first; i < first + count; i++)
		some = lappend(some, list_nth(candidates, i));
	if (matrix != NULL)
		busy = aim_timer_fire(matrix, &check->timers, some, wait, GetCurrentCommandId(true));

	caller = MemoryContextSwitchTo(check->context);
	check->busy = list_concat(check->busy, busy);
	MemoryContextSwitchTo(caller);
	if (candidates == check->candidates)
		check->nfired += count;
	if (aim_monotonic_us() - check->xact_began_us > AIM_FIRING_US)
		check->fire_count = Max(check->fire_count / 2, 1);
	else
		check->fire_count = Min(check->fire_count * 2, AIM_MAX_CANDIDATES);
	end_transaction(check, matrix);
	return count;
}

/*
 * Try some busy candidates again, waiting briefly for the first.  A writer may keep that one for
 * long, so if the wait times out we try without waiting, which moves it to the end of the list.
 */
static void
fire_busy(Check *check)
{
	volatile int count = 0;

	PG_TRY();
	{
		count = fire_some(check, check->busy, 0, AIM_WAIT_FOR_FIRST);
	}
	PG_CATCH();
	{
		if (geterrcode() != ERRCODE_LOCK_NOT_AVAILABLE)
			PG_RE_THROW();
		aim_job_recover();
		count = fire_some(check, check->busy, 0, AIM_WAIT_FOR_NONE);
	}
	PG_END_TRY();
	check->busy = list_delete_first_n(check->busy, count);
}

/* Job: take the check "current" as far as the deadline and other transactions allow. */
static void
advance_check(Oid unused)
{
	Check *check = current;

	if (!OidIsValid(check->tie))
		find_candidates(check);
	while (check->nfired < list_length(check->candidates) &&
		   fire_some(check, check->candidates, check->nfired, AIM_WAIT_FOR_NONE) > 0 &&
		   !aim_job_is_overdue())
		;
	if (check->busy != NIL && check->timers.count > 0)
		fire_busy(check);
}

/* Return true if a check has no timers left, or has fired all its candidates. */
static bool
is_over(const Check *check)
{
	return check->timers.count == 0 || (OidIsValid(check->tie) && check->busy == NIL &&
										check->nfired == list_length(check->candidates));
}

/*
 * Prepare a check of deadlines to continue after an error.  If the failed transaction had several
 * candidates, they are retried one at a time.  If it had only one, that is skipped.  Returns false
 * if the check is over.
 */
static bool
pass_failure(Check *check)
{
	enter_deadlines(check->relid)->failed_us = aim_monotonic_us();
	if (check->ntried == 0)
		return false;
	if (check->ntried == 1)
		check->nfired = Min(check->nfired + 1, list_length(check->candidates));
	check->fire_count = 1;
	check->ntried = 0;
	return !is_over(check);
}

/* Do what can be done of a check now.  Returns false if it is over, or has failed. */
static bool
continue_check(Check *check)
{
	current = check;
	if (is_over(check))
		return false;
	if (aim_job_attempt(advance_check, InvalidOid, "checking timers"))
		return !is_over(check);

	if (check->timers.are_deadlines && !aim_job_is_overdue())
		return pass_failure(check);

	/* Retry only the scan: after a failed firing we cannot tell what has been rolled back. */
	return aim_job_is_overdue() && !OidIsValid(check->tie) && ++check->noverruns < AIM_MAX_OVERRUNS;
}

/*
 * Begin the checks that are due, and advance all that are under way.  Returns the milliseconds
 * until the next call should come, or -1 if there are no timers.  Call outside a transaction.
 */
long
aim_schedule_run_cycle(void)
{
	HASHCTL control = {.keysize = offsetof(Timer, seen_at), .entrysize = sizeof(Timer)};
	ListCell *cell;

	if (timers == NULL)
		timers = hash_create("aim timers", 16, &control, HASH_ELEM | HASH_BLOBS);
	next_due_at = TimestampTzPlusMilliseconds(GetCurrentTimestamp(), AIM_TICK_MS);
	was_locked_out = has_waiting_check = false;
	if (!aim_job_attempt(begin_due_checks, InvalidOid, "looking for timers"))
		return AIM_TICK_MS;

	foreach (cell, checks)
	{
		Check *check = lfirst(cell);

		if (!continue_check(check))
		{
			checks = foreach_delete_current(checks, cell);
			MemoryContextDelete(check->context);
		}
		if (aim_job_is_overdue())
			break;
	}

	if (was_locked_out)
		return AIM_RETRY_MS;
	if (checks != NIL && !has_waiting_check)
		return 0;
	if (hash_get_num_entries(timers) == 0)
		return -1;
	return TimestampDifferenceMilliseconds(GetCurrentTimestamp(), next_due_at);
}
