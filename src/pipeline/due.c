/*
 * due.c
 *		Firing what has come due for a claimed profile: absences, and the ends of periods.
 *
 * Both are attempts of the profile (store/attempts.c).  Whoever claims it and finds one due takes
 * that out and queues a match context for it, in one transaction, and so it fires exactly once.
 * That is the profile's next event, before it is applied, or else the timer worker or aim_check().
 *
 * A campaign with at_end_of has one attempt, for the period or session of the profile's last event.
 * After the check that stays, but is no longer due, so that a late event does not bring it again.
 * A session's end is moved only when it seems to have come, so most events change nothing.
 */
#include "postgres.h"

#include "port/pg_bswap.h"

#include "campaign/firing/policy.h"
#include "campaign/match/attempt_data.h"
#include "pipeline/due.h"
#include "pipeline/neighbor.h"
#include "shmem/fault.h"
#include "store/attempts.h"

struct AimDue
{
	AimFiringState *firing; /* of the campaigns that are checked on events */
	AimBinding *binding;	/* likewise */
	AimWriteSet *set;
	AimMatchQueue *queue;
	const List *local_targets;
	MemoryContext context;
	TimestampTz queued_from;   /* no event in the queue is read earlier */
	bool has_queued_on_change; /* is an end in the queue for a campaign with on_change? */
	AimDueWatcher watch;
	void *watch_arg;

	/* For the ends of periods.  These are set up for the first. */
	AimFiringState *ends;
	AimWarnings warnings;
	List *neighbors;
	TupleTableSlot *event;
};

/*
 * The data of an attempt of at_end_of.  Each time is stored as its distance before the attempt's
 * end, in 8 bytes, highest first.  So it moves with that end if the server's clock is corrected.
 */
typedef struct Period
{
	TimestampTz checked_through; /* the end that was last checked, or MIN_TIMESTAMP */
	TimestampTz first; /* the start of the period, or the time of the session's first event */
} Period;

/* An attempt of the profile that is being looked at, and what is to become of it. */
typedef struct Change
{
	const AimAttempt *attempt;
	const AimStateful *stateful; /* NULL if its campaign is gone, or has changed */
	TimestampTz ends_at;
	AimAttemptState state;
} Change;

/* The state of one call of aim_due_queue(). */
typedef struct Visit
{
	AimDue *due;
	uint32 write;
	uint64 key_word;
	TimestampTz last_event_at;
	int count;
	Change *changes;		  /* one for each attempt, in their order */
	AimMatchContext *end;	  /* the last that has been queued for the end of a period */
	AimMatchContext *grouped; /* likewise for the absences of campaigns that have a group */
} Visit;

/*
 * Prepare to queue what is due for the profiles of a firing state, in the current memory context.
 * "local_targets" is as for aim_neighbors_open().  The caller ends with aim_due_end().
 */
AimDue *
aim_due_begin(AimFiringState *firing, AimMatchQueue *queue, const List *local_targets)
{
	AimDue *due = palloc(sizeof(AimDue));

	*due = (AimDue){firing,
					firing->matcher.probe.binding,
					firing->batch->writes,
					queue,
					local_targets,
					CurrentMemoryContext,
					DT_NOEND};
	return due;
}

/* Add the matches at the ends of periods to the transaction's counts, after the last evaluation. */
void
aim_due_end(AimDue *due)
{
	if (due->ends != NULL)
		aim_matcher_count(&due->ends->matcher);
}

/* Have aim_due_take_event() call a function for each event. */
void
aim_due_watch(AimDue *due, AimDueWatcher watch, void *arg)
{
	due->watch = watch;
	due->watch_arg = arg;
}

static inline const AimAttemptsHeader *
header_of(const AimDue *due, uint32 write)
{
	AimPool *pool = &due->set->store->pool;
	AimRef version = due->set->writes[write].version;

	return aim_store_profile_exists(version)
			   ? aim_version_attempts_header(pool, aim_object_at(pool, version))
			   : NULL;
}

/* Return true if a profile may have something due by a time. */
bool
aim_due_exists(const AimDue *due, uint32 write, TimestampTz through)
{
	const AimAttemptsHeader *header = header_of(due, write);

	return header != NULL && header->due_at <= through;
}

/*
 * Return true if events of a profile that are still in the queue could change what is due by a
 * time.
 */
bool
aim_due_depends_on_queue(const AimDue *due, uint32 write, TimestampTz through)
{
	const AimAttemptsHeader *header = header_of(due, write);

	return due->binding->shortest_absence_us != PG_INT64_MAX &&
		   ((header != NULL && header->ends_at <= through) ||
			due->queued_from <= aim_time_before(through, due->binding->shortest_absence_us));
}

/* Return true if the queue has an end of a period that may leave a mark for on_change. */
bool
aim_due_may_set_marks(const AimDue *due)
{
	return due->has_queued_on_change;
}

/* Note that the queue has been evaluated. */
void
aim_due_note_evaluated(AimDue *due)
{
	due->queued_from = DT_NOEND;
	due->has_queued_on_change = false;
}

/* Return the data of an attempt of at_end_of.  For NULL, both times are MIN_TIMESTAMP. */
static Period
read_period(const AimAttempt *attempt)
{
	uint64 before[2];

	if (attempt == NULL || attempt->size_bytes != sizeof(before))
		return (Period){MIN_TIMESTAMP, MIN_TIMESTAMP};
	memcpy(before, attempt->data, sizeof(before));
	return (Period){attempt->state == AIM_ATTEMPT_DUE
						? (TimestampTz) ((uint64) attempt->ends_at - pg_ntoh64(before[0]))
						: attempt->ends_at,
					(TimestampTz) ((uint64) attempt->ends_at - pg_ntoh64(before[1]))};
}

static void
append_period(StringInfo list, const AimAttempt *head, Period period)
{
	uint64 before[] = {pg_hton64((uint64) head->ends_at - (uint64) period.checked_through),
					   pg_hton64((uint64) head->ends_at - (uint64) period.first)};

	aim_attempts_append(list, head, (AimBox){before, sizeof(before)});
}

static void
enqueue(const Visit *visit, AimMatchContext *match)
{
	AimDue *due = visit->due;

	match->write = visit->write;
	due->queue->contexts = lappend(due->queue->contexts, match);
	if (due->firing->closing != NULL)
		aim_closing_queued(due->firing->closing, visit->write);
}

/*
 * Return the match context for an absence of a campaign at a time.  The members of a group share
 * one, so that they compete.
 */
static AimMatchContext *
context_for_absence(Visit *visit, const AimCampaign *campaign, TimestampTz time)
{
	const AimMatchDesc *desc = visit->due->binding->desc;
	bool is_grouped = aim_campaign_group(campaign) != AIM_NO_GROUP;
	AimMatchContext *match;

	if (is_grouped && visit->grouped != NULL && visit->grouped->time == time)
		return visit->grouped;

	match = aim_match_context_create(desc, time, NULL);
	match->matcher = &visit->due->firing->matcher;
	match->images[AIM_INPUT_PROFILE] = aim_profile_image_of_key(
		&desc->inputs[AIM_INPUT_PROFILE], visit->due->set, visit->write, visit->key_word, time);
	enqueue(visit, match);
	if (is_grouped)
		visit->grouped = match;
	return match;
}

/* Take out an attempt that has matched at its limit, and queue a match context if that may fire. */
static void
queue_absence(Visit *visit, Change *change)
{
	AimMatcher *matcher = &visit->due->firing->matcher;
	const AimCampaign *campaign = change->stateful->campaign;
	AimAttemptData data = aim_attempt_data_read(change->attempt);
	AimPatternMatch *found;
	AimCandidate *candidate;
	AimMatchContext *match;

	change->state = AIM_ATTEMPT_DROPPED;
	for (Change *later = change + 1;
		 !change->stateful->summary.overlaps && later < visit->changes + visit->count &&
		 later->attempt->campaign == campaign->id && later->attempt->number <= data.covers;
		 later++)
		later->state = AIM_ATTEMPT_DROPPED;
	if (!aim_campaign_is_valid_at(campaign, change->ends_at))
		return;
	aim_pending_counts_matches(matcher->pending, campaign->id, 1);
	if (!aim_campaign_can_fire(campaign))
		return;

	found = palloc(sizeof(AimPatternMatch));
	*found = (AimPatternMatch){change->attempt->number,
							   aim_attempt_data_to_jsonb(&data, data.event_json),
							   aim_attempt_data_to_jsonb(&data, data.measures_json)};
	data.predates_emit = change->attempt->version != campaign->attempts_version;
	if (campaign->emit != 0)
		found->data = aim_attempt_data_copy_values(&data);
	match = context_for_absence(visit, campaign, change->ends_at);
	candidate = palloc(sizeof(AimCandidate));
	*candidate =
		(AimCandidate){match, campaign->id, change->stateful->position, AIM_OUTCOME_SURE, found};
	match->absences = lappend(match->absences, candidate);
}

/* Set up the firing state and the neighbors for the campaigns with at_end_of. */
static void
begin_ends(AimDue *due)
{
	MemoryContext caller = MemoryContextSwitchTo(due->context);

	due->warnings =
		(AimWarnings){due->context, .statement = due->firing->matcher.warnings->statement};
	due->ends = aim_fire_begin_ends(due->firing, &due->warnings);
	due->neighbors =
		aim_neighbors_open(due->binding->end_binding->desc, NULL, due->local_targets, false);
	if (due->neighbors != NIL)
		due->event = aim_matrix_event_slot(due->ends->matcher.matrix);
	MemoryContextSwitchTo(caller);
}

/* Queue a match context of the profile at the last instant before an end, for no campaign yet. */
static AimMatchContext *
queue_last_instant(const Visit *visit, TimestampTz end)
{
	AimDue *due = visit->due;
	const AimBinding *binding = due->binding->end_binding;
	AimMatchContext *match = aim_match_context_create(binding->desc, end, NULL);

	if (due->ends == NULL)
		begin_ends(due);
	match->matcher = &due->ends->matcher;
	match->checked = palloc0(sizeof(uint64) * AIM_BLOCK_WORDS * binding->nblocks);
	aim_match_desc_set_event(binding->desc, end - 1);
	match->images[AIM_INPUT_PROFILE] =
		aim_profile_image_claimed(&binding->desc->inputs[AIM_INPUT_PROFILE], due->set, visit->write,
								  visit->key_word, end - 1);
	if (due->neighbors != NIL)
	{
		match->event =
			aim_neighbors_event_of_key(binding->desc->matrix, due->event, visit->key_word);
		aim_neighbors_capture(due->neighbors, match, due->event, NULL, end - 1);
		match->event = NULL;
	}
	enqueue(visit, match);
	return match;
}

/* Have a campaign checked at the end of its period, with the others whose periods end then. */
static void
queue_end(Visit *visit, Change *change)
{
	const AimStateful *stateful = change->stateful;

	change->state = AIM_ATTEMPT_OPEN;

	/* Corrections may have taken all of its events. */
	if (visit->last_event_at < read_period(change->attempt).first || stateful->position < 0)
		return;

	/* Events that checked no campaigns have moved the profile on. */
	if (visit->last_event_at >= change->ends_at)
	{
		aim_matcher_report_past_end(&visit->due->firing->matcher, stateful->campaign);
		return;
	}
	if (visit->end == NULL || visit->end->time != change->ends_at)
		visit->end = queue_last_instant(visit, change->ends_at);
	visit->end->checked[stateful->position / 64] |= aim_bit(stateful->position);
	visit->due->has_queued_on_change |= stateful->campaign->on_change;
	if (stateful->campaign->on_change)
		aim_id_set_add(&visit->end->checked_ids, stateful->campaign->id, CurrentMemoryContext);
}

/*
 * Begin the change to an attempt: drop it if its campaign has changed, and give a session its true
 * end.
 */
static Change
begin_change(const Visit *visit, const AimAttempt *attempt)
{
	const AimStateful *stateful = aim_binding_find_stateful(visit->due->binding, attempt->campaign);
	Change change = {attempt, stateful, attempt->ends_at, attempt->state};

	if (stateful == NULL || !aim_campaign_keeps_attempt(stateful->campaign, attempt->version))
		return (Change){attempt, .state = AIM_ATTEMPT_DROPPED};
	if (stateful->campaign->has_at_end_of &&
		aim_window_is_session(&stateful->campaign->at_end_of) &&
		attempt->state == AIM_ATTEMPT_DUE && visit->last_event_at >= read_period(attempt).first)
		change.ends_at =
			aim_window_time_after(visit->last_event_at, stateful->campaign->at_end_of.size);
	return change;
}

static int
compare_ends(const ListCell *a, const ListCell *b)
{
	const Change *left = lfirst(a);
	const Change *right = lfirst(b);

	if (left->ends_at != right->ends_at)
		return left->ends_at < right->ends_at ? -1 : 1;
	return (left > right) - (left < right);
}

/* Write the attempts that a visit has changed or dropped to the profile. */
static void
store_changes(const Visit *visit, TimestampTz time)
{
	StringInfoData list;

	initStringInfo(&list);
	for (const Change *change = visit->changes; change < visit->changes + visit->count; change++)
	{
		AimAttempt head = *change->attempt;

		head.ends_at = change->ends_at;
		head.state = change->state;
		if (change->state == AIM_ATTEMPT_DROPPED)
			aim_attempts_append_drop(&list, change->attempt);
		else if (change->ends_at != change->attempt->ends_at ||
				 change->state != change->attempt->state)
			append_period(&list, &head, read_period(change->attempt));
	}
	aim_batch_change_attempts(visit->due->firing->batch, &visit->due->set->writes[visit->write],
							  visit->key_word, time, &list);
}

/*
 * Queue what is due for a profile by a time, earliest first.  If campaigns can close profiles, this
 * takes only the earliest instant, since a closing would drop the rest.  The batch's queued records
 * must be logged before the current memory context is reset.
 */
void
aim_due_queue(AimDue *due, uint32 write, uint64 key_word, TimestampTz through)
{
	AimBox attempts = aim_write_attempts(due->set, &due->set->writes[write]);
	Visit visit = {due, write, key_word,
				   aim_write_last_event_at(due->set, &due->set->writes[write])};
	List *ending = NIL;
	MemoryContext caller;
	ListCell *cell;

	visit.changes = palloc(attempts.size_bytes / sizeof(AimAttempt) * sizeof(Change));
	AIM_ATTEMPTS_FOREACH (attempt, attempts)
	{
		Change *change = &visit.changes[visit.count++];

		*change = begin_change(&visit, attempt);
		if (change->state == AIM_ATTEMPT_DUE && change->ends_at <= through)
			ending = lappend(ending, change);
	}
	list_sort(ending, compare_ends);

	caller = MemoryContextSwitchTo(due->queue->context);
	foreach (cell, ending)
	{
		Change *change = lfirst(cell);

		if (due->firing->closing != NULL &&
			change->ends_at > ((Change *) linitial(ending))->ends_at)
			break;
		if (change->state == AIM_ATTEMPT_DUE && change->stateful->campaign->is_pattern)
			queue_absence(&visit, change);
		else if (change->state == AIM_ATTEMPT_DUE)
			queue_end(&visit, change);
	}
	MemoryContextSwitchTo(caller);
	store_changes(&visit, through);
	pfree(visit.changes);
	list_free(ending);
	aim_fault_at_step("due");
}

/* Return the end of a campaign's period or session, for a profile whose last event is at "now". */
TimestampTz
aim_due_end_of(AimStateful *stateful, pg_tz *zone, TimestampTz now)
{
	const AimWindow *window = &stateful->campaign->at_end_of;

	if (aim_window_is_session(window))
		return aim_window_time_after(now, window->size);
	if (now < stateful->period.start || now >= stateful->period.end)
		stateful->period = aim_period_containing(window, zone, now);
	return stateful->period.end;
}

/* An event that a profile has just taken. */
typedef struct Arrival
{
	TimestampTz time;
	TimestampTz previous;	/* the profile's last event before, or DT_NOBEGIN */
	TimestampTz now;		/* and after */
	StringInfoData changes; /* to the profile's attempts; made when first needed */
} Arrival;

/* Add an attempt of at_end_of, which is due at "ends_at", to an arrival's changes. */
static void
open_attempt(Arrival *arrival, const AimCampaign *campaign, TimestampTz ends_at, Period period)
{
	if (arrival->changes.data == NULL)
		initStringInfo(&arrival->changes);
	append_period(
		&arrival->changes,
		&(AimAttempt){campaign->id, 0, ends_at, campaign->attempts_version, AIM_ATTEMPT_DUE},
		period);
}

/*
 * Have an event's period checked at its end.  "old" may be NULL.  Returns false if it is too late
 * for that.
 */
static bool
open_period(Arrival *arrival, const AimStateful *stateful, const AimAttempt *old,
			TimestampTz ends_at)
{
	TimestampTz checked_through;

	if (arrival->time < stateful->period.start)
		return false;
	if (old != NULL && old->ends_at == ends_at)
		return old->state == AIM_ATTEMPT_DUE;
	checked_through = read_period(old).checked_through;
	if (ends_at <= checked_through)
		return false;
	open_attempt(arrival, stateful->campaign, ends_at,
				 (Period){checked_through, Max(stateful->period.start, MIN_TIMESTAMP)});
	return true;
}

/*
 * Have an event's session checked at its end.  "old" may be NULL.  Returns false if it is too late
 * for that.  If a late event has extended a session that was checked, the first event after that
 * check's time brings another check.
 */
static bool
open_session(Arrival *arrival, const AimStateful *stateful, const AimAttempt *old,
			 TimestampTz ends_at)
{
	int64 pause_us = stateful->campaign->at_end_of.size;
	Period period = read_period(old);
	bool is_open = old != NULL && old->state == AIM_ATTEMPT_DUE &&
				   arrival->previous >= period.first &&
				   arrival->previous > aim_time_before(arrival->time, pause_us);

	if (is_open && arrival->time >= period.first)
		return true;
	if (is_open ? arrival->time <= aim_time_before(period.first, pause_us)
				: arrival->time < period.checked_through)
		return false;
	period.first = arrival->time;
	open_attempt(arrival, stateful->campaign, ends_at, period);
	return true;
}

/*
 * Take off the match marks that an earlier profile with the same key has left at the ends of
 * periods.
 */
static void
forget_matches(const AimDue *due, uint32 write, uint64 key_word, TimestampTz now)
{
	ListCell *cell;

	foreach (cell, due->binding->at_end)
	{
		const AimCampaign *campaign = ((AimStateful *) lfirst(cell))->campaign;
		int64 mark = aim_match_mark(campaign->id);

		if (campaign->on_change &&
			aim_policy_matched_at(due->firing->batch, write, campaign) != DT_NOBEGIN)
			aim_fire_clear_marks(due->firing->batch, write, key_word, now, &mark, 1);
	}
}

/*
 * Note that a profile has taken an event, and have its periods checked at their ends.  "previous"
 * is the time of its last event before, or DT_NOBEGIN.  Memory is used as by aim_due_queue().
 */
void
aim_due_take_event(AimDue *due, uint32 write, uint64 key_word, TimestampTz time,
				   TimestampTz previous)
{
	AimMatcher *matcher = &due->firing->matcher;
	Arrival arrival = {time, previous, Max(time, previous)};
	const AimAttempt *next;
	AimBox attempts;
	ListCell *cell;

	due->queued_from = Min(due->queued_from, arrival.now);
	if (due->watch != NULL)
		due->watch(write, key_word, arrival.now, due->watch_arg);
	if (due->binding->at_end == NIL)
		return;
	if (previous == DT_NOBEGIN)
		forget_matches(due, write, key_word, arrival.now);

	attempts = aim_write_attempts(due->set, &due->set->writes[write]);
	next = aim_attempts_first(attempts);
	foreach (cell, due->binding->at_end)
	{
		AimStateful *stateful = lfirst(cell);
		const AimCampaign *campaign = stateful->campaign;
		TimestampTz ends_at = aim_due_end_of(stateful, matcher->matrix->zone, arrival.now);
		const AimAttempt *old;

		while (next != NULL && next->campaign < campaign->id)
			next = aim_attempts_next(attempts, next);
		old = next != NULL && next->campaign == campaign->id &&
					  next->version == campaign->attempts_version
				  ? next
				  : NULL;
		if (time < campaign->valid_to &&
			!(aim_window_is_session(&campaign->at_end_of) ? open_session : open_period)(
				&arrival, stateful, old, ends_at) &&
			time >= campaign->valid_from)
			aim_matcher_report_past_end(matcher, campaign);
	}
	aim_batch_change_attempts(due->firing->batch, &due->set->writes[write], key_word, arrival.now,
							  &arrival.changes);
}
