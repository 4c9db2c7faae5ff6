/*
 * fire.c
 *		The one path from a match to a firing.
 *
 * The matches of events, patterns, timers and backtests all take these steps:
 *
 * 1. policy.c decides on_change and once_per, and looks at the budget.
 * 2. The matches of a group are put in the order of their priorities, and only one goes on.
 *    policy.c says whether it is withheld, and firing.c makes as much of its row as is wanted.
 * 3. aim_fire_one() spends from the budget, and gives the firing to the sink.
 * 4. aim_fire_change_profile() marks or closes the profile, and keeps the firing with its event's
 *    id.  It does so through the batch, so all that commits, rolls back and is replayed together
 *    with the event that caused it.
 *
 * A campaign with an action or emit has fired only if that succeeds.  If the sink delivers those,
 * such a match is queued in step 2, and so are all matches of its group, lest they overtake it.
 * deliver.c later repeats step 1, and takes the rest in a subtransaction.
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
	state->crossings = (AimCrossings){0};
	state->closing = binding->closes_profiles && !is_timed ? aim_closing_create() : NULL;
	return state;
}

/*
 * Begin to fire the campaigns with at_end_of, given the state for those that are checked on events.
 * They have a binding of their own, whose positions differ, so they need their own warnings.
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
 * Fire a campaign whose match the policy has admitted: spend from its budget, give its firing to
 * the sink, and note what it does to the profile.  A withheld one only leaves its marks.  "firing"
 * is NULL if no one wants it.  Returns false if the budget has run out meanwhile.  Those campaigns
 * of one profile that have no group must come in the order of their ids.
 */
bool
aim_fire_one(AimProfileFirings *firings, const AimCampaign *campaign, AimWithheld withheld,
			 AimFiring *firing)
{
	if (withheld == AIM_NOT_WITHHELD)
	{
		if (!aim_pending_counts_firing(firings->state->matcher.pending, campaign))
			return false;
		if (firings->event_id != NULL)
			firings->fired = lappend(firings->fired, firing);
		firings->closes |= campaign->closes_profile && firings->has_events;
	}

	if (firing != NULL)
		aim_sink_add(firings->sink, firing);
	if (campaign->has_once_per)
		firings->marks[firings->nmarks++] = campaign->id;
	if (aim_campaign_group(campaign) != AIM_NO_GROUP)
	{
		firings->marks[firings->nmarks++] = campaign->group;
		firings->has_group_marks = true;
	}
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
	{
		if (firings->has_group_marks)
			qsort(firings->marks, firings->nmarks, sizeof(int64), aim_id_compare);
		set_marks(batch, firings->write, firings->key_word, firings->at, firings->marks,
				  firings->nmarks);
	}
	foreach (cell, firings->fired)
		aim_repeats_remember(batch, &batch->writes->writes[firings->write], firings->key_word,
							 firings->event_id, lfirst(cell));
}

/*
 * Make at least this much of a match's firing, and all that is wanted.  Returns NULL if that is
 * nothing.
 */
static inline AimFiring *
make_firing(const AimProfileFirings *firings, AimFiringBuilder *builder,
			const AimCandidate *candidate, AimWithheld withheld, AimFiringDetail least)
{
	AimFiringDetail wanted =
		aim_sink_wants(firings->sink, aim_candidate_campaign(candidate), withheld);
	AimFiring *firing;

	if (wanted == AIM_DETAIL_NONE && least == AIM_DETAIL_NONE)
		return NULL;
	firing =
		aim_firing_make(builder, aim_sink_next_id(firings->sink), candidate, Max(wanted, least));
	firing->withheld = withheld;
	return firing;
}

/* Return true if a match is of an attempt that lacks what its campaign's new emit needs. */
static inline bool
predates_emit(const AimCandidate *candidate)
{
	return candidate->found != NULL && candidate->found->data.predates_emit;
}

/*
 * Queue a match for deliver.c.  An action may free the binding, so the match refers to the campaign
 * in the index.
 */
static void
queue_match(const AimProfileFirings *firings, AimFiringBuilder *builder,
			const AimCandidate *candidate, AimWithheld withheld, bool has_fallback)
{
	AimFiringState *state = firings->state;
	const AimCampaign *campaign = aim_candidate_campaign(candidate);
	AimQueuedMatch match = {
		.state = state,
		.firing = *make_firing(firings, builder, candidate, withheld,
							   campaign->action != 0 ? AIM_DETAIL_ROW : AIM_DETAIL_SUMMARY),
		.position = candidate->position,
		.incarnation = state->batch->writes->writes[firings->write].incarnation,
		.has_fallback = has_fallback,
		.predates_emit = predates_emit(candidate),
		.has_events = firings->has_events,
		.write = firings->write,
		.at = firings->at,
		.event_id = firings->event_id,
	};

	if (state->shared != NULL)
		match.firing.campaign = aim_binding_find_stateful(state->shared, candidate->id)->campaign;
	if (candidate->emitted != NULL && withheld == AIM_NOT_WITHHELD)
		match.emitted = *candidate->emitted;
	if (campaign->on_change && aim_campaign_is_delivered(campaign))
	{
		match.crossing = aim_crossing_find(&state->crossings, firings->write, campaign->id);
		match.is_retry = match.crossing->nqueued++ > 0;
		if (!match.is_retry)
			match.crossing->at = match.at;
	}
	aim_action_queue_put(&firings->sink->actions, &match, state->matcher.matrix);
	if (state->closing != NULL)
		aim_closing_fired(state->closing, firings->write,
						  campaign->closes_profile && withheld == AIM_NOT_WITHHELD, true);
}

/*
 * Return true if a campaign's matches must be queued for deliver.c.  That includes withheld
 * matches, since they depend on the budget that the queued ones leave.
 */
static inline bool
must_wait(const AimProfileFirings *firings, const AimCampaign *campaign)
{
	const AimFiringState *state = firings->state;

	if (likely(aim_campaign_group(campaign) == AIM_NO_GROUP))
		return aim_campaign_is_delivered(campaign) && firings->sink->routine->delivers;
	return firings->sink->routine->delivers &&
		   aim_id_set_contains(
			   &(state->shared != NULL ? state->shared : state->matcher.probe.binding)
					->delivered_groups,
			   campaign->group);
}

/* Fire the first of a group's matches that can fire, or a single match without a group. */
static inline void
fire_first(AimProfileFirings *firings, AimFiringBuilder *builder, const AimCandidate *candidate,
		   const AimCandidate *end)
{
	AimFiringDetail least = firings->event_id != NULL ? AIM_DETAIL_SUMMARY : AIM_DETAIL_NONE;

	for (; candidate < end; candidate++)
	{
		const AimCampaign *campaign = aim_candidate_campaign(candidate);
		AimWithheld withheld =
			aim_policy_withholds(campaign, firings->state->matcher.matrix->key, firings->key_word);

		if (must_wait(firings, campaign))
			queue_match(firings, builder, candidate, withheld, candidate + 1 < end);
		else if (aim_fire_one(firings, campaign, withheld,
							  make_firing(firings, builder, candidate, withheld,
										  withheld == AIM_NOT_WITHHELD ? least : AIM_DETAIL_NONE)))
			return;
	}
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

/* Like compare_candidates(), but put the matches of each group together, with the best first. */
static int
compare_in_groups(const void *a, const void *b)
{
	const AimCampaign *left = aim_candidate_campaign(a);
	const AimCampaign *right = aim_candidate_campaign(b);

	if (aim_campaign_group(left) != aim_campaign_group(right))
		return aim_campaign_group(left) < aim_campaign_group(right) ? -1 : 1;
	if (aim_campaign_group(left) == AIM_NO_GROUP || left == right)
		return compare_candidates(a, b);
	return aim_campaign_compare_ranks(left->priority, aim_campaign_name(left), right->priority,
									  aim_campaign_name(right));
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
		.marks = palloc(sizeof(int64) * 2 * count),
		.event_id = match->event_id,
	};

	qsort(candidates, count, sizeof(AimCandidate),
		  state->matcher.probe.binding->has_groups ? compare_in_groups : compare_candidates);
	for (int first = 0, end = 0; first < count; first = end)
	{
		int64 group = aim_campaign_group(aim_candidate_campaign(&candidates[end++]));

		CHECK_FOR_INTERRUPTS();
		while (group != AIM_NO_GROUP && end < count &&
			   aim_campaign_group(aim_candidate_campaign(&candidates[end])) == group)
			end++;
		fire_first(&firings, &builder, &candidates[first], &candidates[end]);
	}

	if (firings.closes && state->closing != NULL)
		aim_closing_fired(state->closing, match->write, true, false);
	aim_fire_change_profile(&firings, state->batch);
}

/* Return true if an on_change match that is not new may have to stand in for one that is queued. */
static inline bool
is_retry(const AimFiringState *state, uint32 write, const AimCampaign *campaign)
{
	const AimCrossing *crossing;

	if (likely(!aim_campaign_is_delivered(campaign)) || aim_campaign_aborts(campaign))
		return false;
	crossing = aim_crossing_find(&state->crossings, write, campaign->id);
	return crossing != NULL && crossing->nqueued > 0;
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
		if (aim_policy_matched_at(state->batch, match->write, campaign) == DT_NOBEGIN)
		{
			set_marks(state->batch, match->write, match->images[AIM_INPUT_PROFILE].key_word, at,
					  &mark, 1);
			if (aim_campaign_is_delivered(campaign))
				aim_crossing_begin(&state->crossings, state->matcher.context, match->write,
								   campaign->id);
		}
		else if (!is_retry(state, match->write, campaign))
			return false;
	}
	return aim_policy_admits(&state->matcher, campaign,
							 aim_policy_mend_fired_at(state->batch, match, campaign, at), at);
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

	if (unlikely(match->failed != NULL))
		aim_repeats_remember_failure(batch_of(match), match->write,
									 match->images[AIM_INPUT_PROFILE].key_word, match->event_id,
									 match->failed);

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

/*
 * Apply the policy to the match contexts before "next", or to all that are left if it is NULL.
 * They have no matches, but may end those of on_change campaigns.
 */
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
 * Compute the rows of the matches that may emit one.  Marks that are set later can only rule out
 * more matches, so no row that is needed is missed.
 */
static void
compute_emitted(const QueueFiring *run, AimCandidate *matches, int count)
{
	List *emitting = NIL;

	for (AimCandidate *candidate = matches; candidate < matches + count; candidate++)
	{
		const AimCampaign *campaign = aim_candidate_campaign(candidate);
		const AimMatchContext *match = candidate->match;

		if (campaign->emit != 0 && campaign->mode == AIM_MODE_LIVE && !predates_emit(candidate) &&
			aim_policy_admits(match->matcher, campaign,
							  aim_policy_fired_at(batch_of(match), match->write, campaign),
							  aim_match_context_now(match)))
			emitting = lappend(emitting, candidate);
	}
	aim_emit_compute(run->queue, emitting, &run->sink->emit_targets, run->sink->actions.context);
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

	if (unlikely(run->queue->has_emit) && run->sink->routine->delivers)
		compute_emitted(run, matches, count);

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
