/*
 * backtest.c
 *		Finding what a campaign would have fired for a history.
 *
 * The events (timeline.c) and the timer's checks take the same way as live ones, so what they show
 * is what would have happened.  But the counts are local, and the sink is the function's result.
 *
 * A timer is checked at each time when it comes due, from the history's first row to its last,
 * after the events of that very time.  The dimension is read once, before the first check.
 *
 * Absences and the ends of periods likewise come up to the last row.  pipeline/due.c decides what
 * is due and fires it, as it does live, and this file only lists when to ask for which profile.  It
 * cannot use store/deadlines.c, which searches the committed slots of a shared store in no order of
 * time.  A backtest's profiles have no slots, and must fire in order, between the events.
 *
 * A campaign with a group competes with the group's live ones, so those are run too.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "backfill/backtest.h"
#include "backfill/timeline.h"
#include "campaign/match/dimension.h"
#include "expr/sandbox.h"
#include "pipeline/due.h"
#include "store/store.h"
#include "timer/context.h"

#define AIM_MAX_BACKTEST_CHECKS 10000000

/* A key that a timer looks at: one of the history, or of the dimension. */
typedef struct TimerKey
{
	uint64 word;
	AimDimensionRow *row; /* NULL if the dimension does not list it */
} TimerKey;

typedef struct TimerBacktest
{
	const AimCampaign *campaign;
	AimTimeline *timeline;
	AimTimerContext *context;
	AimFiringState *firing;
	AimSink *sink;

	List *listed; /* a TimerKey for each row of the dimension */
	AimDimensionRow *no_row;
	uint32 nkeys;
	TimerKey *keys; /* by position in the write set */
} TimerBacktest;

/* An AimDimensionVisitor: add a row's key to those of the history. */
static void
add_listed(AimKey key, AimDimensionRow *row, void *arg)
{
	TimerBacktest *backtest = arg;
	TimerKey *listed = palloc(sizeof(TimerKey));

	aim_keyset_add(backtest->timeline->target->keys, &key);
	*listed = (TimerKey){key.word, row};
	backtest->listed = lappend(backtest->listed, listed);
}

/* Read the dimension as the timer's owner, if the matrix has one. */
static void
read_dimension(TimerBacktest *backtest, const AimMatchDesc *desc)
{
	AimSandbox sandbox;

	backtest->no_row = aim_dimension_no_row(desc, backtest->campaign->owner);
	if (!OidIsValid(desc->matrix->definition->dimension))
		return;
	aim_sandbox_enter(&sandbox, backtest->campaign->owner, desc->matrix->zone);
	aim_dimension_scan(desc, CurrentMemoryContext, add_listed, backtest);
	aim_sandbox_leave(&sandbox);
}

/* List the keys by the positions of their profiles.  This uses up the target's key set. */
static void
list_keys(TimerBacktest *backtest)
{
	AimTarget *target = backtest->timeline->target;
	AimClaim *claims;
	ListCell *cell;

	backtest->keys = palloc_extended(aim_keyset_count(target->keys) * sizeof(TimerKey),
									 MCXT_ALLOC_HUGE | MCXT_ALLOC_ZERO);
	foreach (cell, backtest->listed)
	{
		const TimerKey *listed = lfirst(cell);
		AimKey key = aim_key_of_word(target->matrix->key, listed->word);

		backtest->keys[aim_keyset_find(target->keys, key)].row = listed->row;
	}
	claims = aim_keyset_finish(target->keys, &backtest->nkeys);
	for (uint32 i = 0; i < backtest->nkeys; i++)
		backtest->keys[claims[i].number].word = claims[i].word;
	pfree(claims);
}

/* Check the timer for every profile, and every row of the dimension, at a time when it is due. */
static void
check_timer(TimerBacktest *backtest, TimestampTz due_at)
{
	AimTimerContext *context = backtest->context;
	AimTarget *target = backtest->timeline->target;
	MemoryContext caller = MemoryContextSwitchTo(context->queue.context);
	List *matches = NIL;

	aim_timer_context_set_clock(context, due_at, due_at, target->newest);
	for (uint32 write = 0; write < backtest->nkeys; write++)
	{
		const TimerKey *key = &backtest->keys[write];
		AimMatchContext *match;

		CHECK_FOR_INTERRUPTS();
		if (key->row == NULL && !aim_store_profile_exists(target->writes->writes[write].version))
			continue;
		match = aim_timer_context_queue(context, &backtest->firing->matcher,
										aim_profile_image_claimed(aim_timer_context_input(context),
																  target->writes, write, key->word,
																  due_at),
										key->row != NULL);
		match->write = write;
		match->dimension_rows = list_make1(key->row != NULL ? key->row : backtest->no_row);
		matches = lappend(matches, match);
		if (aim_match_queue_is_full(&context->queue))
		{
			aim_timer_context_fire(context, &target->batch, matches, backtest->sink);
			matches = NIL;
		}
	}
	aim_timer_context_fire(context, &target->batch, matches, backtest->sink);
	MemoryContextSwitchTo(caller);
}

/* Raise an error if a timer comes due too often between two times. */
static void
check_count(const AimCampaign *timer, TimestampTz first, TimestampTz last)
{
	if (first <= last &&
		((uint64) last - (uint64) first) / timer->check_every_us >= AIM_MAX_BACKTEST_CHECKS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a backtest cannot check campaign \"%s\" more than %d times",
					   aim_campaign_name(timer), AIM_MAX_BACKTEST_CHECKS),
				errdetail("It is checked at each multiple of its check_every from %s on.",
						  timestamptz_to_str(first)),
				errhint("Use a shorter history, or a longer check_every."));
}

static void
backtest_timer(AimBinding *binding, AimCampaign *campaign, AimTimeline *timeline, AimSink *sink)
{
	TimerBacktest backtest = {.campaign = campaign, .timeline = timeline, .sink = sink};
	AimTarget *target = timeline->target;
	TimestampTz first;
	TimestampTz due_at;

	read_dimension(&backtest, binding->desc);
	aim_timeline_create_profiles(timeline);
	list_keys(&backtest);
	backtest.context =
		aim_timer_context_create(binding, list_make1(campaign), timeline->buffer->local_targets);
	backtest.firing = aim_fire_begin(binding, NULL, &target->batch,
									 aim_pending_counts_create_local(), &target->warnings);
	aim_timeline_begin(timeline, aim_fire_queue, sink);

	first = aim_timeline_next_time(timeline);
	if (first == DT_NOEND)
		return;
	due_at =
		aim_window_time_after(aim_campaign_last_due(campaign, first - 1), campaign->check_every_us);
	check_count(campaign, due_at, target->latest);
	for (; due_at <= target->latest;
		 due_at = aim_window_time_after(due_at, campaign->check_every_us))
	{
		CHECK_FOR_INTERRUPTS();
		aim_timeline_advance(timeline, due_at);
		check_timer(&backtest, due_at);
	}
}

/* A time at which a profile may have something due. */
typedef struct Deadline
{
	dlist_node link;
	TimestampTz time;
	uint32 write;
	uint64 key_word; /* an image follows the struct */
} Deadline;

/*
 * The deadlines of one campaign of a backtest.  A history is in order, so each comes no earlier
 * than those before.
 */
typedef struct Deadlines
{
	AimStateful *stateful;
	const AimMatrix *matrix;
	MemoryContext context;
	dlist_head list;
} Deadlines;

/* Note when what an event may have begun would be due. */
static void
add_deadline(Deadlines *deadlines, uint32 write, uint64 key_word, TimestampTz now)
{
	AimStateful *stateful = deadlines->stateful;
	Size key_bytes = deadlines->matrix->key->direct ? 0 : aim_key_image(key_word)->t_len;
	Deadline *deadline = MemoryContextAlloc(deadlines->context, sizeof(Deadline) + key_bytes);

	*deadline = (Deadline){.write = write, .key_word = key_word};
	if (!deadlines->matrix->key->direct)
		deadline->key_word =
			PointerGetDatum(memcpy(deadline + 1, aim_key_image(key_word), key_bytes));
	deadline->time = stateful->campaign->is_pattern
						 ? aim_window_time_after(now, stateful->summary.within_us)
						 : aim_due_end_of(stateful, deadlines->matrix->zone, now);
	dlist_push_tail(&deadlines->list, &deadline->link);
}

/* An AimDueWatcher: call add_deadline() for each of a list of Deadlines. */
static void
add_deadlines(uint32 write, uint64 key_word, TimestampTz now, void *all)
{
	ListCell *cell;

	foreach (cell, (List *) all)
		add_deadline(lfirst(cell), write, key_word, now);
}

/* Return the earliest deadline in a list of Deadlines, or NULL if there is none. */
static Deadline *
find_earliest(const List *all)
{
	Deadline *earliest = NULL;
	ListCell *cell;

	foreach (cell, all)
	{
		dlist_head *list = &((Deadlines *) lfirst(cell))->list;
		Deadline *first = !dlist_is_empty(list) ? dlist_head_element(Deadline, link, list) : NULL;

		if (first != NULL && (earliest == NULL || first->time < earliest->time))
			earliest = first;
	}
	return earliest;
}

/*
 * Apply a history's events, and fire what comes due between them when it does, before the events of
 * that time.
 */
static void
advance_with_deadlines(AimTimeline *timeline, const AimBinding *binding)
{
	List *all = NIL;
	TimestampTz time;
	ListCell *cell;

	foreach (cell, list_concat_copy(binding->patterns, binding->at_end))
	{
		Deadlines *deadlines = palloc(sizeof(Deadlines));

		*deadlines = (Deadlines){lfirst(cell), timeline->target->matrix, CurrentMemoryContext};
		dlist_init(&deadlines->list);
		if (deadlines->stateful->campaign->has_at_end_of ||
			deadlines->stateful->summary.matches_at_limit)
			all = lappend(all, deadlines);
	}
	aim_due_watch(timeline->target->due, add_deadlines, all);
	while ((time = aim_timeline_next_time(timeline)) != DT_NOEND)
	{
		Deadline *next = find_earliest(all);

		CHECK_FOR_INTERRUPTS();
		if (next == NULL || next->time > time)
		{
			aim_timeline_advance(timeline, time);
			continue;
		}
		aim_timeline_fire_due(timeline, next->write, next->key_word, next->time);
		dlist_delete(&next->link);
		pfree(next);
	}
}

static void
backtest_events(AimBinding *binding, AimTimeline *timeline, AimSink *sink)
{
	AimTarget *target = timeline->target;

	aim_timeline_create_profiles(timeline);
	target->desc = binding->nblocks > 0 ? binding->desc : NULL;
	target->firing =
		aim_fire_begin(binding, timeline->buffer->slot->tts_tupleDescriptor, &target->batch,
					   aim_pending_counts_create_local(), &target->warnings);
	aim_timeline_begin(timeline, aim_fire_queue, sink);
	if (target->due != NULL)
		advance_with_deadlines(timeline, binding);
	else
		aim_timeline_advance(timeline, DT_NOEND);
}

/*
 * Make what the first of a list of live campaigns would have fired for a history the result of a
 * set-returning function.  If there are others, none has check_every or at_end_of.
 */
void
aim_backtest_campaign(AimMatrix *matrix, const List *campaigns, const AimHistories *histories,
					  ReturnSetInfo *result)
{
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim backtest", ALLOCSET_DEFAULT_SIZES));
	AimCampaign *campaign = linitial(campaigns);
	AimBinding *binding = aim_binding_for(matrix, campaigns);
	AimTimeline *timeline = aim_timeline_collect(
		binding->end_binding != NULL ? binding->end_binding->desc : binding->desc, histories);
	AimSink *sink = aim_result_sink_begin(result, campaign->id);

	if (binding->desc->is_timed)
		backtest_timer(binding, campaign, timeline, sink);
	else
		backtest_events(binding, timeline, sink);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
}
