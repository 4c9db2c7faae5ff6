/*
 * fire.c
 *		The one path from a match to a firing.
 *
 * The matches of events, patterns, timers and backtests all take these steps:
 *
 * 1. policy.c decides on_change and once_per, and looks at the budget.
 * 2. firing.c makes the row.
 * 3. aim_fire_one() spends from the budget, and gives the row to the sink.
 * 4. aim_fire_change_profile() marks or closes the profile, and keeps the firing with its event's
 *    id.  It does so through the batch, so all that commits, rolls back and is replayed together
 *    with the event that caused it.
 *
 * A campaign with an action has fired only if the action succeeds.  If the sink runs actions, such
 * a match is queued after step 2.  deliver.c later repeats step 1, and takes steps 3 and 4 in the
 * action's subtransaction.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "campaign/firing/fire.h"
#include "campaign/firing/patterns.h"
#include "campaign/firing/policy.h"
#include "campaign/firing/repeats.h"
#include "campaign/match/evaluate.h"
#include "shmem/fault.h"

/*
 * Begin to fire a binding's campaigns for the profiles of a batch.  "source" is as for
 * aim_matcher_init().  The result lives in the current memory context.  It, the batch and the
 * binding's index must last until the actions have run.
 */
AimFiringState *
aim_fire_begin(AimBinding *binding, TupleDesc source, AimBatch *batch, AimPendingCounts *pending,
			   AimWarnings *warnings)
{
	AimFiringState *state = palloc(sizeof(AimFiringState));
	bool is_timed = binding->desc->is_timed;

	aim_matcher_init(&state->matcher, binding, source, pending,
					 is_timed ? AIM_COUNT_ERRORS : AIM_COUNT_MATCHES_AND_ERRORS, warnings);
	state->batch = batch;
	state->shared = NULL;
	state->closing = binding->closes_profiles && !is_timed ? aim_closing_create() : NULL;
	return state;
}

/*
 * Likewise begin to fire the campaigns with at_end_of, beside the state for the others.  Their
 * positions are other ones, so they need warnings of their own.
 */
AimFiringState *
aim_fire_begin_ends(const AimFiringState *events, AimWarnings *warnings)
{
	AimBinding *binding = events->matcher.probe.binding;
	AimFiringState *state = aim_fire_begin(binding->end_binding, NULL, events->batch,
										   events->matcher.pending, warnings);

	state->matcher.counting = AIM_COUNT_MATCHES_AND_ERRORS;
	state->closing = events->closing;
	state->shared = binding;
	return state;
}

static inline AimFiringState *
state_of(const AimMatchContext *match)
{
	return (AimFiringState *) match->matcher;
}

static AimBatch *
batch_of(const AimMatchContext *match)
{
	return state_of(match)->batch;
}

/* Return all marks of a claimed profile, in the order of their ids. */
static AimBox
marks_of(const AimBatch *batch, uint32 write)
{
	AimPool *pool = &batch->writes->store->pool;
	AimRef version = batch->writes->writes[write].version;

	return aim_store_profile_exists(version) ? aim_version_marks(pool, aim_object_at(pool, version))
											 : (AimBox){0};
}

static void
set_marks(AimBatch *batch, uint32 write, uint64 key_word, TimestampTz at, const int64 *marks,
		  int nmarks)
{
	aim_batch_apply(batch, &batch->writes->writes[write],
					&(AimRecord){AIM_RECORD_MARKS, key_word, at, .marks = marks, .nmarks = nmarks});
}

static bool
has_event_ids(const AimBatch *batch, uint32 write)
{
	AimRef version = batch->writes->writes[write].version;

	return aim_store_profile_exists(version) &&
		   aim_event_ids_exist(batch->matrix->layout->event_ids,
							   aim_object_at(&batch->writes->store->pool, version));
}

/* Forget a claimed profile, but not its event ids, since those events may yet be sent again. */
static void
remove_profile(AimBatch *batch, uint32 write, uint64 key_word)
{
	aim_batch_apply(
		batch, &batch->writes->writes[write],
		&(AimRecord){has_event_ids(batch, write) ? AIM_RECORD_CLOSING : AIM_RECORD_REMOVAL,
					 key_word});
	aim_fault_at_step("close");
}

/*
 * Take marks, whose ids rise, off a claimed profile.  A version that is left with no marks,
 * attempts, events or event ids is removed.
 */
void
aim_fire_clear_marks(AimBatch *batch, uint32 write, uint64 key_word, TimestampTz at,
					 const int64 *marks, int nmarks)
{
	AimWrite *claimed = &batch->writes->writes[write];

	if (marks_of(batch, write).data == NULL)
		return;
	aim_batch_apply(
		batch, claimed,
		&(AimRecord){AIM_RECORD_UNMARKS, key_word, at, .marks = marks, .nmarks = nmarks});
	if (marks_of(batch, write).data == NULL && !aim_write_has_events(batch->writes, claimed) &&
		!has_event_ids(batch, write) && aim_write_attempts(batch->writes, claimed).data == NULL)
		remove_profile(batch, write, key_word);
}

/*
 * Close a profile for a timer.  That drops its match marks with the rest, so put those back, or
 * the on_change campaigns that still match would fire again.
 */
static void
close_for_timer(const AimProfileFirings *firings, AimBatch *batch)
{
	AimBox box = marks_of(batch, firings->write);
	const AimMark *marks = (const AimMark *) box.data;
	int nmarks = (int) (box.size_bytes / sizeof(AimMark));
	int64 *ids = palloc(nmarks * sizeof(int64));
	int nids = 0;

	for (; nids < nmarks && aim_mark_is_match(&marks[nids]); nids++)
		ids[nids] = marks[nids].id;
	remove_profile(batch, firings->write, firings->key_word);
	if (nids > 0)
		set_marks(batch, firings->write, firings->key_word, firings->at, ids, nids);
}

/*
 * Fire a campaign whose match the policy has admitted: spend from its budget, give its row to the
 * sink, and note what it does to the profile.  Returns false if the budget has run out meanwhile.
 * The campaigns of one profile must come in the order of their ids.
 */
bool
aim_fire_one(AimProfileFirings *firings, const AimCampaign *campaign, AimFiring *firing)
{
	if (!aim_pending_counts_firing(firings->state->matcher.pending, campaign))
		return false;

	aim_sink_add(firings->sink, firing);
	if (campaign->has_once_per)
		firings->marks[firings->nmarks++] = campaign->id;
	if (firings->event_id != NULL)
		firings->fired = lappend(firings->fired, firing);
	firings->closes |= campaign->closes_profile && firings->has_events;
	return true;
}

/* Close or mark a profile as the firings of aim_fire_one() demand, and keep those for repeats. */
void
aim_fire_change_profile(const AimProfileFirings *firings, AimBatch *batch)
{
	ListCell *cell;

	if (firings->closes && firings->state->matcher.is_timed)
		close_for_timer(firings, batch);
	else if (firings->closes)
		remove_profile(batch, firings->write, firings->key_word);
	else if (firings->nmarks > 0)
		set_marks(batch, firings->write, firings->key_word, firings->at, firings->marks,
				  firings->nmarks);
	foreach (cell, firings->fired)
		aim_repeats_remember(batch, &batch->writes->writes[firings->write], firings->key_word,
							 firings->event_id, lfirst(cell));
}

/*
 * Queue a match of a campaign with an action, for deliver.c.  An action may free the binding, so
 * the match refers to the campaign in the index.
 */
static void
queue_action(const AimProfileFirings *firings, const AimCandidate *candidate,
			 const AimFiring *firing)
{
	AimFiringState *state = firings->state;
	AimQueuedMatch match = {
		.state = state,
		.campaign = state->shared != NULL
						? aim_binding_find_stateful(state->shared, candidate->id)->campaign
						: aim_candidate_campaign(candidate),
		.position = candidate->position,
		.write = firings->write,
		.incarnation = state->batch->writes->writes[firings->write].incarnation,
		.at = firings->at,
		.has_events = firings->has_events,
		.event_id = firings->event_id,
	};

	aim_action_queue_put(&firings->sink->actions, &match, state->matcher.matrix, firing);
	if (state->closing != NULL)
		aim_closing_fired(state->closing, firings->write, match.campaign->closes_profile, true);
}

/* Order matches by their campaigns, and those of one pattern by the age of their attempts. */
static int
compare_candidates(const void *a, const void *b)
{
	const AimCandidate *left = a;
	const AimCandidate *right = b;

	if (left->id != right->id || left->found == NULL)
		return aim_id_compare(&left->id, &right->id);
	return aim_id_compare(&left->found->number, &right->found->number);
}

/* Fire the admitted matches of one match context.  Call this in the matrix's sandbox. */
static void
fire_admitted(AimSink *sink, AimCandidate *candidates, int count)
{
	AimMatchContext *match = candidates->match;
	const AimProfileImage *image = &match->images[AIM_INPUT_PROFILE];
	AimFiringState *state = state_of(match);
	AimFiringBuilder builder = {&sink->json, state->matcher.probe.reader};
	AimProfileFirings firings = {
		.state = state,
		.sink = sink,
		.write = match->write,
		.key_word = image->key_word,
		.at = aim_match_context_now(match),
		.has_events = image->profile->last_event_at != DT_NOBEGIN,
		.marks = palloc(count * sizeof(int64)),
		.event_id = match->event_id,
	};

	aim_reader_set_current(builder.reader, match);
	qsort(candidates, count, sizeof(AimCandidate), compare_candidates);
	for (const AimCandidate *candidate = candidates; candidate < candidates + count; candidate++)
	{
		const AimCampaign *campaign = aim_candidate_campaign(candidate);
		AimFiring *firing;

		CHECK_FOR_INTERRUPTS();
		firing = aim_firing_make(&builder, aim_sink_next_id(sink), candidate);
		if (campaign->action != 0 && sink->routine->runs_actions)
			queue_action(&firings, candidate, firing);
		else
			aim_fire_one(&firings, campaign, firing);
	}

	if (firings.closes && state->closing != NULL)
		aim_closing_fired(state->closing, match->write, true, false);
	aim_fire_change_profile(&firings, state->batch);
}

/* Return whether the policy lets a match fire.  A new on_change match gets its mark either way. */
static inline bool
admit(const AimCandidate *candidate)
{
	const AimCampaign *campaign = aim_candidate_campaign(candidate);
	AimMatchContext *match = candidate->match;
	AimFiringState *state = state_of(match);
	TimestampTz at = aim_match_context_now(match);

	if (campaign->on_change)
	{
		int64 mark = aim_match_mark(campaign->id);

		aim_match_context_keep_match(match, campaign->id);
		if (aim_policy_matched_at(state->batch, match->write, campaign) != DT_NOBEGIN)
			return false;
		set_marks(state->batch, match->write, match->images[AIM_INPUT_PROFILE].key_word, at, &mark,
				  1);
	}
	return aim_policy_admits(&state->matcher, campaign,
							 aim_policy_fired_at(state->batch, match->write, campaign), at);
}

/* Take the match marks that an event ends off its profile; see aim_policy_ended_matches(). */
static void
end_matches(AimMatchContext *match, bool spares_kept)
{
	AimBatch *batch = state_of(match)->batch;
	int count;
	const int64 *marks = aim_policy_ended_matches(batch, match, spares_kept, &count);

	if (count > 0)
		aim_fire_clear_marks(batch, match->write, match->images[AIM_INPUT_PROFILE].key_word,
							 aim_match_context_now(match), marks, count);
}

/*
 * Apply the policy to all matches of a match context, of which there may be none.  Those that it
 * admits are moved to the front, and their number is returned.
 */
static int
admit_all(AimMatchContext *match, AimCandidate *matches, int count)
{
	bool ends_matches = match->matcher->probe.binding->on_change.count > 0 &&
						(match->event != NULL || match->checked != NULL);
	int nadmitted = 0;

	/* Such marks are left of an earlier profile with the same key. */
	if (ends_matches && match->is_first)
		end_matches(match, false);
	for (int i = 0; i < count; i++)
		if (admit(&matches[i]))
			matches[nadmitted++] = matches[i];
	if (ends_matches)
		end_matches(match, true);
	return nadmitted;
}

/* The state of one call of aim_fire_queue(). */
typedef struct QueueFiring
{
	AimMatchQueue *queue;
	AimSink *sink;
	int next_for_patterns; /* the first match context that patterns.c has not had */
	int next;			   /* the first match context that admit_all() has not had */
} QueueFiring;

/* Pass the match contexts before "next", or all if it is NULL, which have no matches. */
static void
pass_unmatched(QueueFiring *run, const AimMatchContext *next)
{
	while (run->next < list_length(run->queue->contexts))
	{
		AimMatchContext *match = list_nth(run->queue->contexts, run->next++);

		if (match == next)
			return;
		admit_all(match, NULL, 0);
	}
}

/*
 * An AimMatchReceiver: fire those matches that the policy admits, and have the sink write them.
 * Rows are made in the matrix's sandbox, because turning values into JSON can run a user's casts,
 * and depends on the time zone.  They are written outside it.
 */
static void
fire_matches(AimCandidate *matches, int count, void *arg)
{
	QueueFiring *run = arg;
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim firings", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	AimBatch *sandboxed = NULL;

	if (unlikely(run->queue->has_patterns))
	{
		matches =
			aim_patterns_advance(run->queue, run->next_for_patterns, matches, &count, batch_of);
		run->next_for_patterns = run->queue->next_context;
	}

	for (int first = 0, end = 0; first < count; first = end)
	{
		AimMatchContext *match = matches[first].match;
		AimBatch *batch = state_of(match)->batch;
		int nadmitted;

		while (end < count && matches[end].match == match)
			end++;
		pass_unmatched(run, match);
		nadmitted = admit_all(match, &matches[first], end - first);
		if (nadmitted == 0)
			continue;
		if (batch != sandboxed)
		{
			if (sandboxed != NULL)
				aim_batch_leave_sandbox(sandboxed);
			aim_batch_enter_sandbox(batch);
			sandboxed = batch;
		}
		fire_admitted(run->sink, &matches[first], nadmitted);
	}
	if (sandboxed != NULL)
		aim_batch_leave_sandbox(sandboxed);

	aim_sink_write(run->sink);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}

/*
 * Evaluate a queue, and fire its matches into "sink", an AimSink.  All its matchers must come from
 * aim_fire_begin().  The caller clears the queue afterwards.
 */
void
aim_fire_queue(AimMatchQueue *queue, void *sink)
{
	QueueFiring run = {queue, sink};
	MemoryContext caller = MemoryContextSwitchTo(queue->context);

	aim_match_queue_evaluate(queue, fire_matches, &run);
	pass_unmatched(&run, NULL);
	MemoryContextSwitchTo(caller);
}
