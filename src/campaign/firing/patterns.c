/*
 * patterns.c
 *		Taking the events of a match queue through their profiles' attempts.
 *
 * The index has found the patterns that each event may start.  Here each event is tried on the open
 * attempts of its profile, oldest first, and then on a new attempt for each of those patterns.
 * That runs users' code, under one guard for all events, in which nothing may be written.  So it
 * works on local lists of attempts, and each profile is changed once afterwards.
 *
 * An attempt that raises an error stays as it was.  One that is due at its end is left to
 * pipeline/due.c, which has taken out those that are due before it lets an event be applied.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "miscadmin.h"
#include "utils/datum.h"

#include "campaign/firing/patterns.h"
#include "campaign/firing/to_json.h"
#include "campaign/match/steps.h"
#include "campaign/match/unchecked.h"
#include "matrix/row_image.h"
#include "store/attempts.h"

#define AIM_MAX_ATTEMPTS 1000

/* A profile whose attempts have been looked at. */
typedef struct Profile
{
	AimWrite *write;
	char status;
	bool has_changed;
	AimMatchContext *match; /* its latest */
	AimBox stored;			/* the attempts that its version has */
	List *attempts;			/* those that it has now: some of the former, and palloc'd ones */
} Profile;

#define SH_PREFIX profiles
#define SH_ELEMENT_TYPE Profile
#define SH_KEY_TYPE AimWrite *
#define SH_KEY write
#define SH_HASH_KEY(table, key) murmurhash32((uint32) ((uintptr_t) (key) / sizeof(AimWrite)))
#define SH_EQUAL(table, a, b) ((a) == (b))
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

/* An attempt that the current event is to be tried on, or the chance to start one. */
typedef struct Trial
{
	int64 campaign;
	int64 number;			  /* PG_INT64_MAX for a start */
	AimStateful *pattern;	  /* NULL if the event is not for this attempt */
	const AimAttempt *before; /* NULL for a start */
	const AimAttempt *after;  /* NULL if there is none afterwards */
} Trial;

typedef struct Run
{
	AimMatchQueue *queue;
	AimBatchOf batch_of;
	profiles_hash *profiles;
	AimJsonBuilder json;
	Bitmapset *identity; /* of the source's rows; found when first needed */

	/* What has yet to be done. */
	int next_context;
	const AimCandidate *next_candidate;
	const AimCandidate *end_candidate;
	StringInfoData matches; /* the result: an array of AimCandidate */

	/* The current match context, if one has been begun. */
	Profile *profile;
	StringInfoData trials; /* an array of Trial, in the order of a list of attempts */
	int next_trial;
	int first_of_campaign; /* the first trial with the same campaign as that */
	int64 new_number;	   /* for an attempt of that campaign which this event starts */
	AimBox event_json;	   /* made when first needed */
	AimTakenRow row;	   /* likewise; its time is DT_NOBEGIN until then */
} Run;

static inline int
count_trials(const Run *run)
{
	return run->trials.len / (int) sizeof(Trial);
}

static inline Trial *
trial_at(const Run *run, int number)
{
	return (Trial *) run->trials.data + number;
}

static inline bool
is_same_campaign(const Run *run, int number)
{
	return number < count_trials(run) &&
		   trial_at(run, number)->campaign == trial_at(run, run->first_of_campaign)->campaign;
}

static int
compare_trials(const void *a, const void *b)
{
	const Trial *left = a;
	const Trial *right = b;

	return left->campaign != right->campaign ? aim_id_compare(&left->campaign, &right->campaign)
											 : aim_id_compare(&left->number, &right->number);
}

/* Return true if a pattern sees the event of a match context. */
static bool
sees_event(const AimStateful *pattern, const AimMatchContext *match)
{
	return pattern->campaign->is_pattern &&
		   (match->old_event == NULL ||
			(aim_match_context_checked(
				 match, pattern->position /
							AIM_BLOCK_CAMPAIGNS)[pattern->position % AIM_BLOCK_CAMPAIGNS / 64] &
			 aim_bit(pattern->position)) != 0) &&
		   (match->unchecked == NULL ||
			(match->unchecked[pattern->position / 64] & aim_bit(pattern->position)) == 0);
}

/* Add a trial for an attempt, which drops it if its time is up or its campaign has changed. */
static void
add_trial(Run *run, const AimMatchContext *match, const AimAttempt *attempt)
{
	AimStateful *stateful =
		aim_binding_find_stateful(match->matcher->probe.binding, attempt->campaign);
	Trial trial = {attempt->campaign, attempt->number, NULL, attempt, attempt};
	bool has_ended = attempt->ends_at <= aim_match_context_now(match);

	if (stateful == NULL || !aim_campaign_keeps_attempt(stateful->campaign, attempt->version) ||
		(has_ended && stateful->campaign->is_pattern && attempt->state == AIM_ATTEMPT_OPEN))
		trial.after = NULL;
	else if (!has_ended && sees_event(stateful, match))
		trial.pattern = stateful;
	appendBinaryStringInfoNT(&run->trials, (const char *) &trial, sizeof(trial));
}

/*
 * Return the entry for a match context's profile, or NULL if that has no attempt and "starts" is
 * false.
 */
static Profile *
find_profile(const Run *run, AimMatchContext *match, bool starts)
{
	const AimWriteSet *set = run->batch_of(match)->writes;
	AimWrite *write = &set->writes[match->write];
	Profile *profile = profiles_lookup(run->profiles, write);
	AimBox stored = aim_write_attempts(set, write);
	bool found;

	if (profile == NULL && (starts || stored.data != NULL))
	{
		profile = profiles_insert(run->profiles, write, &found);
		*profile = (Profile){write, profile->status, .stored = stored};
		AIM_ATTEMPTS_FOREACH (attempt, stored)
			profile->attempts = lappend(profile->attempts, unconstify(AimAttempt *, attempt));
	}
	if (profile != NULL)
		profile->match = match;
	return profile;
}

/*
 * Pass on a match context's candidates.  If it has trials, list those, and make its profile the
 * current one.
 */
static void
begin_context(Run *run, AimMatchContext *match)
{
	const AimBinding *binding = match->matcher->probe.binding;
	ListCell *cell;

	resetStringInfo(&run->trials);
	for (; run->next_candidate < run->end_candidate && run->next_candidate->match == match;
		 run->next_candidate++)
	{
		int64 id = run->next_candidate->id;

		if (run->next_candidate->outcome == AIM_OUTCOME_MAY_START)
			appendBinaryStringInfoNT(
				&run->trials,
				(const char *) &(Trial){id, PG_INT64_MAX, aim_binding_find_stateful(binding, id)},
				sizeof(Trial));
		else
			appendBinaryStringInfoNT(&run->matches, (const char *) run->next_candidate,
									 sizeof(AimCandidate));
	}
	if (binding->patterns == NIL || match->absences != NIL ||
		(run->profile = find_profile(run, match, count_trials(run) > 0)) == NULL)
		return;

	foreach (cell, run->profile->attempts)
		add_trial(run, match, lfirst(cell));
	if (count_trials(run) > list_length(run->profile->attempts))
		qsort(run->trials.data, count_trials(run), sizeof(Trial), compare_trials);
	run->next_trial = run->first_of_campaign = 0;
	run->event_json = (AimBox){0};
	run->row.time = DT_NOBEGIN;
	aim_reader_set_current(match->matcher->probe.reader, match);
}

/*
 * Begin the trials of the next campaign: find a number that is higher than any that its attempts
 * know.
 */
static void
begin_campaign(Run *run)
{
	run->first_of_campaign = run->next_trial;
	run->new_number = 0;
	for (int i = run->first_of_campaign; is_same_campaign(run, i); i++)
	{
		const Trial *trial = trial_at(run, i);

		if (trial->before != NULL)
			run->new_number =
				Max(run->new_number,
					1 + (trial->pattern != NULL ? aim_attempt_data_read(trial->before).covers
												: trial->number));
	}
}

/* Free an attempt, which may be NULL, unless it is in the profile's version. */
static void
free_attempt(const Profile *profile, const AimAttempt *attempt)
{
	if (attempt != NULL &&
		(uintptr_t) attempt - (uintptr_t) profile->stored.data >= profile->stored.size_bytes)
		pfree(unconstify(AimAttempt *, attempt));
}

/* Raise an error unless the current campaign may have one more attempt. */
static void
check_room(const Run *run)
{
	int count = 0;

	for (int i = run->first_of_campaign; i < run->next_trial; i++)
		count += trial_at(run, i)->after != NULL;
	if (count >= AIM_MAX_ATTEMPTS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a pattern cannot have more than %d open attempts for one profile",
					   AIM_MAX_ATTEMPTS));
}

static Datum
measures_to_json(Run *run, const AimStateful *pattern)
{
	const TupleTableSlot *measures =
		aim_steps_measure(run->profile->match->matcher->probe.reader, pattern);

	return aim_json_from_row(&run->json, measures->tts_tupleDescriptor, measures->tts_values,
							 measures->tts_isnull);
}

/* Give an attempt that awaits its limit what its firing will need of the current event. */
static void
keep_firing(Run *run, AimGuard *guard, const AimStateful *pattern, AimAttemptData *data)
{
	AimMatcher *matcher = run->profile->match->matcher;

	data->measures_json = aim_attempt_data_from_jsonb(measures_to_json(run, pattern));
	if (run->event_json.data == NULL)
	{
		const TupleTableSlot *event = aim_reader_event(matcher->probe.reader);

		aim_guard_become(guard, matcher->matrix->owner, matcher->matrix->zone);
		run->event_json = aim_attempt_data_from_jsonb(aim_json_from_row(
			&run->json, event->tts_tupleDescriptor, event->tts_values, event->tts_isnull));
	}
	data->event_json = run->event_json;
}

/* Add the current event to the rows that an attempt has taken; see pipeline/taken_rows.c. */
static void
list_row(Run *run, AimAttemptData *data)
{
	const AimMatchContext *match = run->profile->match;

	if (run->identity == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(run->json.context);

		run->identity = aim_row_image_identity(match->matcher->matrix->definition->source);
		MemoryContextSwitchTo(caller);
	}
	if (run->row.time == DT_NOBEGIN)
		run->row = aim_taken_row_of(aim_reader_event(match->matcher->probe.reader), run->identity,
									match->time);
	data->taken_rows = aim_taken_rows_add(data->taken_rows, run->row);
}

/*
 * Add the match of the current trial to the result.  With PAST LAST ROW that ends all the
 * campaign's trials.
 */
static void
complete(Run *run, Trial *trial, Datum measures, const AimAttemptData *data)
{
	AimPatternMatch *found = palloc(sizeof(AimPatternMatch));

	*found = (AimPatternMatch){trial->number, .measures = datumCopy(measures, false, -1)};
	if (trial->pattern->campaign->emit != 0)
		found->data = aim_attempt_data_copy_values(data);
	appendBinaryStringInfoNT(&run->matches,
							 (const char *) &(AimCandidate){run->profile->match, trial->campaign,
															trial->pattern->position,
															AIM_OUTCOME_CONFIRMED, found},
							 sizeof(AimCandidate));
	trial->after = NULL;

	for (int i = run->first_of_campaign;
		 !trial->pattern->summary.overlaps && is_same_campaign(run, i); i++)
	{
		Trial *other = trial_at(run, i);

		if (other->after != other->before)
			free_attempt(run->profile, other->after);
		other->after = NULL;
		run->next_trial = i;
	}
}

/* Try the current event on the attempt of the next trial, or on a new one. */
static void
run_trial(Run *run, AimGuard *guard, Trial *trial)
{
	AimMatchContext *match = run->profile->match;
	AimReader *reader = match->matcher->probe.reader;
	AimStateful *pattern = trial->pattern;
	AimAttempt head = {
		trial->campaign, run->new_number,
		aim_window_time_after(aim_match_context_now(match), pattern->summary.within_us),
		pattern->campaign->attempts_version, AIM_ATTEMPT_OPEN};
	AimAttemptData data = {0};
	MemoryContext caller = MemoryContextSwitchTo(reader->econtext->ecxt_per_tuple_memory);
	AimStepOutcome outcome;
	Datum measures = 0;

	if (trial->before != NULL)
	{
		head = *trial->before;
		data = aim_attempt_data_read(trial->before);
		data.predates_emit = head.version != pattern->campaign->attempts_version;
	}
	aim_guard_become(guard, pattern->campaign->owner, match->matcher->matrix->zone);
	outcome = aim_steps_try(reader, pattern, &data);
	if (outcome == AIM_STEP_COMPLETES)
		measures = measures_to_json(run, pattern);
	else if (outcome == AIM_STEP_AWAITS_LIMIT)
	{
		keep_firing(run, guard, pattern, &data);
		head.state = AIM_ATTEMPT_DUE;
	}
	if ((outcome == AIM_STEP_TAKES || outcome == AIM_STEP_AWAITS_LIMIT) &&
		aim_matrix_follows_changes(match->matcher->matrix))
		list_row(run, &data);
	MemoryContextSwitchTo(caller);

	if (outcome == AIM_STEP_COMPLETES)
		complete(run, trial, measures, &data);
	else if (outcome == AIM_STEP_ENDS)
		trial->after = NULL;
	else if (outcome != AIM_STEP_IGNORES)
	{
		if (trial->before == NULL)
			check_room(run);
		if (outcome != AIM_STEP_SKIPS)
			data.covers = run->new_number;
		if (!data.predates_emit)
			head.version = pattern->campaign->attempts_version;
		trial->after = aim_attempt_data_make(&head, &data);
	}
}

/* Give the current profile the attempts that the trials have left. */
static void
end_context(Run *run)
{
	Profile *profile = run->profile;

	list_free(profile->attempts);
	profile->attempts = NIL;
	for (int i = 0; i < count_trials(run); i++)
	{
		const Trial *trial = trial_at(run, i);

		if (trial->after != NULL)
			profile->attempts = lappend(profile->attempts, unconstify(AimAttempt *, trial->after));
		if (trial->after != trial->before)
		{
			profile->has_changed = true;
			free_attempt(profile, trial->before);
		}
	}
	run->profile = NULL;
}

/*
 * Go to the next match context that has trials, unless one has been begun.  Returns false at the
 * end.
 */
static bool
find_context(Run *run)
{
	while (run->profile == NULL && run->next_context < run->queue->next_context)
		begin_context(run, list_nth(run->queue->contexts, run->next_context++));
	return run->profile != NULL;
}

/*
 * Guarded work: run all trials.  If this is called again after an error, it goes on from where it
 * was.
 */
static void
run_trials(AimGuard *guard, void *arg)
{
	Run *run = arg;

	while (find_context(run))
	{
		for (; run->next_trial < count_trials(run); run->next_trial++)
		{
			CHECK_FOR_INTERRUPTS();
			if (run->next_trial == 0 || !is_same_campaign(run, run->next_trial))
				begin_campaign(run);
			if (trial_at(run, run->next_trial)->pattern != NULL)
				run_trial(run, guard, trial_at(run, run->next_trial));
		}
		end_context(run);
	}
}

/* Report the error of the current trial, and go past that. */
static void
report(Run *run, ErrorData *error)
{
	const AimStateful *pattern = run->profile != NULL && run->next_trial < count_trials(run)
									 ? trial_at(run, run->next_trial)->pattern
									 : NULL;

	if (pattern == NULL)
		ReThrowError(error);
	aim_matcher_report(run->profile->match->matcher, pattern->position, pattern->campaign, true,
					   error);
	aim_match_context_keep_match(run->profile->match, pattern->campaign->id);
	aim_match_context_note_failure(run->profile->match, pattern->campaign);
	aim_match_queue_recover(run->queue);
	FreeErrorData(error);
	run->json = (AimJsonBuilder){CurrentMemoryContext};
	run->next_trial++;
}

/* Give a profile's version the attempts that it has now, by a record of those that differ. */
static void
store_attempts(AimBatch *batch, const Profile *profile)
{
	const AimAttempt *old = aim_attempts_first(profile->stored);
	StringInfoData changes;
	ListCell *cell;

	initStringInfo(&changes);
	foreach (cell, profile->attempts)
	{
		const AimAttempt *attempt = lfirst(cell);

		for (; old != NULL && aim_attempt_compare(old, attempt) < 0;
			 old = aim_attempts_next(profile->stored, old))
			aim_attempts_append_drop(&changes, old);
		if (attempt != old)
			aim_attempts_append(&changes, attempt, aim_attempt_data(attempt));
		if (old != NULL && aim_attempt_compare(old, attempt) == 0)
			old = aim_attempts_next(profile->stored, old);
	}
	for (; old != NULL; old = aim_attempts_next(profile->stored, old))
		aim_attempts_append_drop(&changes, old);
	aim_batch_change_attempts(batch, profile->write,
							  profile->match->images[AIM_INPUT_PROFILE].key_word,
							  profile->match->time, &changes);
}

/* Write the changed lists of attempts to their profiles, and log them. */
static void
store_profiles(const Run *run)
{
	List *batches = NIL;
	profiles_iterator iterator;
	const Profile *profile;
	ListCell *cell;

	profiles_start_iterate(run->profiles, &iterator);
	while ((profile = profiles_iterate(run->profiles, &iterator)) != NULL)
	{
		if (!profile->has_changed)
			continue;
		batches = list_append_unique_ptr(batches, run->batch_of(profile->match));
		store_attempts(run->batch_of(profile->match), profile);
	}
	foreach (cell, batches)
		aim_batch_log_queued(lfirst(cell));
}

/*
 * Count the patterns' matches among some candidates, and keep those that may fire, in place.  Of
 * several at one event, only the first can if the campaign's firing rules out another.  Returns how
 * many candidates are left.
 */
static int
count_matches(AimCandidate *candidates, int count)
{
	int nkept = 0;

	for (const AimCandidate *candidate = candidates; candidate < candidates + count; candidate++)
	{
		const AimCampaign *campaign = aim_candidate_campaign(candidate);

		if (candidate->found != NULL && candidate->match->absences == NIL)
		{
			bool is_another = nkept > 0 && candidates[nkept - 1].match == candidate->match &&
							  candidates[nkept - 1].id == candidate->id;

			if (!aim_campaign_is_valid_at(campaign, candidate->match->time))
				continue;
			aim_pending_counts_matches(candidate->match->matcher->pending, candidate->id, 1);
			if (!aim_campaign_can_fire(campaign) ||
				(is_another && (campaign->has_once_per || campaign->closes_profile)))
				continue;
		}
		candidates[nkept++] = *candidate;
	}
	return nkept;
}

/*
 * Advance the attempts for a queue's match contexts, from the one at "first" to those that have
 * been evaluated.  "candidates" are theirs.  Returns them in the current memory context, with the
 * matches of live and shadow patterns in place of the patterns that may start, and updates
 * "*count".
 */
AimCandidate *
aim_patterns_advance(AimMatchQueue *queue, int first, const AimCandidate *candidates, int *count,
					 AimBatchOf batch_of)
{
	Run run = {
		.queue = queue,
		.batch_of = batch_of,
		.profiles = profiles_create(CurrentMemoryContext,
									Min(queue->next_context - first, *count + 8), NULL),
		.json.context = CurrentMemoryContext,
		.next_context = first,
		.next_candidate = candidates,
		.end_candidate = candidates + *count,
	};
	ErrorData *error;

	initStringInfo(&run.matches);
	initStringInfo(&run.trials);
	while (find_context(&run) && (error = aim_guard_try(run_trials, &run)) != NULL)
		report(&run, error);
	store_profiles(&run);
	*count = count_matches((AimCandidate *) run.matches.data,
						   run.matches.len / (int) sizeof(AimCandidate));
	return (AimCandidate *) run.matches.data;
}
