/*
 * timer.c
 *		Firing timer campaigns.
 *
 * A check has two halves.  scan.c goes over all profiles, and finds those for which there is
 * something to do.  Here they are claimed and looked at again, since an event or another check may
 * have come between.  So firings, marks and closings commit with the profile that they were decided
 * on, as an event's do.
 *
 * on_change remembers a match by a match mark, which the first check that finds no match takes
 * off.  A dimension row with no events keeps its marks in a version that has nothing else.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/guc.h"

#include "campaign/firing/fire.h"
#include "campaign/firing/policy.h"
#include "persist/load.h"
#include "persist/uncached.h"
#include "pipeline/statement.h"
#include "settings.h"
#include "shmem/fault.h"
#include "shmem/monotonic.h"
#include "store/keyset.h"
#include "timer/due_fire.h"
#include "timer/due_scan.h"
#include "timer/timer.h"

/* How long AIM_WAIT_FOR_FIRST waits.  Other timers may be due meanwhile. */
#define AIM_BRIEF_WAIT "50ms"

/* The second half of a check, for some of the scan's candidates. */
typedef struct Recheck
{
	AimMatrix *matrix;
	const AimTimers *timers;
	const List *candidates;
	AimTimerWait wait;
	uint32 *writes; /* by candidate; AIM_NO_KEY if another transaction has claimed it */

	/* The actions need these too. */
	AimBatch batch;
	AimIndexVersion *index_version; /* NULL if there was nothing to check */

	/* These are freed with the statement. */
	AimTimerContext *context;
	AimFiringState *firing;
	List *matches; /* the match contexts since the last evaluation, queued or not */
} Recheck;

/*
 * Add a timer to the group that it can be checked with, in a list of AimTimers, and return the
 * list.  Timers must come in the order of their ids.  "due_at" is as in AimTimers.
 */
List *
aim_timers_add(List *groups, const AimCampaign *campaign, TimestampTz due_at)
{
	AimTimers *timers = NULL;
	ListCell *cell;

	foreach (cell, groups)
		if (((AimTimers *) lfirst(cell))->owner == campaign->owner &&
			((AimTimers *) lfirst(cell))->due_at == due_at && !((AimTimers *) lfirst(cell))->aborts)
			timers = lfirst(cell);
	if (timers == NULL || aim_campaign_aborts(campaign))
	{
		timers = palloc(sizeof(AimTimers));
		*timers = (AimTimers){campaign->owner, 0, palloc(0), due_at, aim_campaign_aborts(campaign)};
		groups = lappend(groups, timers);
	}
	timers->ids = repalloc(timers->ids, (timers->count + 1) * sizeof(int64));
	timers->ids[timers->count++] = campaign->id;
	return groups;
}

/* Claim the first "count" candidates, waiting for their writers. */
static void
claim_waiting(Recheck *recheck, AimWriteSet *set, int count)
{
	AimClaim *claims = palloc_extended(count * sizeof(AimClaim), MCXT_ALLOC_HUGE);

	for (int i = 0; i < count; i++)
	{
		const AimTimerCandidate *candidate = list_nth(recheck->candidates, i);

		claims[i] = (AimClaim){candidate->key.word, candidate->key.hash, i};
	}
	aim_claim_keys(set, claims, count, recheck->writes);
	pfree(claims);
}

/* Claim as many of the candidates as "wait" allows. */
static void
claim(Recheck *recheck, AimWriteSet *set)
{
	int next = 0;

	if (recheck->wait == AIM_WAIT_FOR_ALL)
		claim_waiting(recheck, set, next = list_length(recheck->candidates));
	if (recheck->wait == AIM_WAIT_FOR_FIRST)
	{
		int level = NewGUCNestLevel();

		set_config_option("lock_timeout", AIM_BRIEF_WAIT, PGC_USERSET, PGC_S_SESSION,
						  GUC_ACTION_SAVE, true, 0, false);
		claim_waiting(recheck, set, next = 1);
		AtEOXact_GUC(false, level);
	}

	for (; next < list_length(recheck->candidates); next++)
	{
		const AimWrite *write = aim_claim_try_key(
			set, ((AimTimerCandidate *) list_nth(recheck->candidates, next))->key);

		recheck->writes[next] = write != NULL ? write - set->writes : AIM_NO_KEY;
	}
}

/* Fire the match contexts that have been made since the last call. */
static void
evaluate(Recheck *recheck, AimSink *sink)
{
	aim_timer_context_fire(recheck->context, &recheck->batch, recheck->matches, sink);
	recheck->matches = NIL;
	aim_fault_at_step("timer");
}

/* Make a match context of a candidate's claimed profile, as it is now. */
static void
queue_candidate(Recheck *recheck, const AimTimerCandidate *candidate, uint32 write)
{
	AimTimerContext *context = recheck->context;
	AimProfileImage image =
		aim_profile_image_claimed(aim_timer_context_input(context), recheck->batch.writes, write,
								  candidate->key.word, context->clock);
	AimMatchContext *match =
		aim_timer_context_queue(context, &recheck->firing->matcher, image, candidate->is_listed);

	match->write = write;
	recheck->matches = lappend(recheck->matches, match);
}

/* An AimStatementWork: claim the candidates, check them again, and fire into the sink. */
static void
run_recheck(AimSink *sink, void *arg)
{
	Recheck *recheck = arg;
	AimMatrixHandle *handle = aim_handle_open(recheck->matrix);
	AimWriteSet *set = aim_writes_open(handle, aim_load_store(handle, recheck->matrix));
	AimTimerContext *context;
	MemoryContext caller;

	if (recheck->matrix->definition->kind == AIM_MATRIX_SHARE)
		aim_share_lock_timers(recheck->matrix->relid, ShareLock);
	claim(recheck, set);
	aim_uncached_fetch(recheck->matrix, set);
	if (recheck->timers->are_deadlines)
	{
		recheck->index_version =
			aim_due_fire_profiles(recheck->matrix, set, recheck->writes,
								  list_length(recheck->candidates), &recheck->batch, sink);
		return;
	}
	context = aim_timer_context_begin(recheck->matrix, set->store, recheck->timers);
	if (context == NULL)
		return;

	recheck->context = context;
	recheck->index_version = context->index_version;
	aim_batch_begin(&recheck->batch, recheck->matrix, set);
	aim_policy_drop_dead_marks(&recheck->batch, context->index_version);
	recheck->firing = aim_fire_begin(context->binding, NULL, &recheck->batch, context->pending,
									 &context->warnings);

	caller = MemoryContextSwitchTo(context->queue.context);
	for (int i = 0; i < list_length(recheck->candidates); i++)
	{
		CHECK_FOR_INTERRUPTS();
		if (recheck->writes[i] != AIM_NO_KEY)
			queue_candidate(recheck, list_nth(recheck->candidates, i), recheck->writes[i]);
		if (aim_match_queue_is_full(&context->queue))
			evaluate(recheck, sink);
	}
	evaluate(recheck, sink);
	MemoryContextSwitchTo(caller);
	aim_batch_end(&recheck->batch);
}

/*
 * Check the candidates of a timer scan again, fire what still matches, and run the actions.  The
 * matrix must be locked as for writing.  Returns the candidates that were skipped because another
 * transaction has claimed them, or that have more due.
 */
List *
aim_timer_fire(AimMatrix *matrix, const AimTimers *timers, const List *candidates,
			   AimTimerWait wait, CommandId statement)
{
	Recheck recheck = {matrix, timers, candidates, wait};
	List *busy = NIL;

	if (candidates == NIL)
		return NIL;
	recheck.writes = palloc_extended(list_length(candidates) * sizeof(uint32), MCXT_ALLOC_HUGE);
	aim_statement_run(statement, matrix->relid, run_recheck, &recheck);
	if (recheck.index_version != NULL)
		aim_index_version_close(recheck.index_version);

	for (int i = 0; i < list_length(candidates); i++)
		if (recheck.writes[i] == AIM_NO_KEY)
			busy = lappend(busy, list_nth(candidates, i));
	pfree(recheck.writes);
	return busy;
}

/* Record how long a matrix's last check took, for aim_stat_matrices. */
void
aim_timer_note_duration(const AimMatrix *matrix, int64 duration_us)
{
	aim_handle_set(aim_handle_open(matrix), AIM_VARIABLE_LAST_CHECK_US, Max(duration_us, 1));
}

/* Fire all that is due for a matrix's profiles, waiting for their writers. */
static void
fire_due(AimMatrix *matrix, CommandId statement)
{
	const List *candidates = aim_due_scan_run(matrix, false);

	while (candidates != NIL)
		candidates = aim_timer_fire(matrix, &(AimTimers){.are_deadlines = true}, candidates,
									AIM_WAIT_FOR_ALL, statement);
}

/*
 * Fire what is due, and check all timers, of a matrix that is locked as for writing, in this
 * transaction.
 */
void
aim_timer_check_now(AimMatrix *matrix, CommandId statement)
{
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim check", ALLOCSET_DEFAULT_SIZES));
	AimCampaignScan scan = aim_campaign_scan_begin_timers(matrix->relid);
	int64 start_us = aim_monotonic_us();
	bool has_deadlines = false;
	List *groups = NIL;
	ListCell *cell;

	while (aim_campaigns_enabled && aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);

		if (campaign->check_every_us != AIM_ON_EVENTS)
			groups = aim_timers_add(groups, campaign, DT_NOBEGIN);
		else
			has_deadlines = true;
	}
	aim_campaign_scan_end(&scan);

	if (has_deadlines)
		fire_due(matrix, statement);
	foreach (cell, groups)
		aim_timer_fire(matrix, lfirst(cell), aim_timer_scan_run(matrix, lfirst(cell), statement),
					   AIM_WAIT_FOR_ALL, statement);
	if (groups != NIL)
		aim_timer_note_duration(matrix, aim_monotonic_us() - start_us);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
}
