/*
 * deliver.c
 *		Running the actions of a statement's matches, and emitting their rows.
 *
 * Both happen once the statement's events have been applied, in the order of those events.  Each
 * delivery has a subtransaction, in which its campaigns first fire as any others do (see fire.c).
 * Their rows are then inserted, and the action is called.  So if that fails, they have not fired at
 * all, and their next matches may.  And an event that it adds finds the once_per marks already
 * there.
 *
 * A match with an action is delivered alone.  The others go together, and are taken apart only if
 * that fails, to find the one that is to blame.  aim_guard_bisect() would not do for that: a
 * group's matches must stay together, and each outcome decides how the later matches are tried.
 *
 * By the time that a match has its turn, an earlier action may have closed or deleted its profile,
 * and a new one may have begun under the same key.  AimWrite.incarnation tells the two apart.  The
 * match then still fires, but it neither marks nor closes the new profile.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "pgstat.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "campaign/firing/deferred.h"
#include "campaign/firing/deliver.h"
#include "campaign/firing/fire.h"
#include "campaign/firing/outbox.h"
#include "campaign/firing/policy.h"
#include "campaign/firing/repeats.h"
#include "campaign/table/action.h"
#include "shmem/fault.h"
#include "store/slot.h"

#define AIM_MAX_CHAIN_DEPTH 16

/* Matches are delivered together up to about this size. */
#define AIM_DELIVERY_BYTES (1024 * 1024)

/*
 * A firing that rules out another of its campaign or group for the same profile.  It stands in for
 * the profile's mark once the profile is gone.
 */
typedef struct PastFiring
{
	struct
	{
		int64 mark;
		const AimWriteSet *set;
		uint32 write;
		uint32 incarnation;
	} key;
	TimestampTz at; /* DT_NOBEGIN if it has been rolled back */
} PastFiring;

/* Some matches that are delivered in one subtransaction. */
typedef struct Delivery
{
	AimQueuedMatch *const *matches;
	int count;

	List *fired;	/* those of them that have fired */
	List *batches;	/* an AimBatch for each matrix whose profiles those have changed */
	List *replaced; /* copies of the PastFirings as they were before, the latest last */
} Delivery;

/*
 * How many deliveries are running, one inside another, and the PastFirings of all their statements.
 */
static int depth;
static HTAB *past_firings;

int aim_deliver_inherited_depth;

static const AimWrite *
write_of(const AimQueuedMatch *match)
{
	return &match->state->batch->writes->writes[match->write];
}

static uint64
key_word_of(const AimQueuedMatch *match)
{
	AimStore *store = match->state->batch->writes->store;

	return aim_slot_key_word(store, write_of(match)->slot);
}

/* Return whether the profile that matched has been neither closed nor deleted since. */
static bool
profile_remains(const AimQueuedMatch *match)
{
	return write_of(match)->incarnation == match->incarnation;
}

/* Look up or add the PastFiring of a mark, for the profile that matched. */
static PastFiring *
find_past(const AimQueuedMatch *match, int64 mark, HASHACTION action)
{
	PastFiring wanted = {{mark, match->state->batch->writes, match->write, match->incarnation}};
	bool found;
	PastFiring *past = hash_search(past_firings, &wanted.key, action, &found);

	if (past != NULL && !found)
		past->at = DT_NOBEGIN;
	return past;
}

static TimestampTz
past_time(const AimQueuedMatch *match, int64 mark)
{
	const PastFiring *past = find_past(match, mark, HASH_FIND);

	return past != NULL ? past->at : DT_NOBEGIN;
}

/* Record a firing as a PastFiring, and save the previous one in case the delivery fails. */
static void
note_past(Delivery *delivery, const AimQueuedMatch *match, int64 mark)
{
	PastFiring *past = find_past(match, mark, HASH_ENTER);

	delivery->replaced =
		lappend(delivery->replaced, memcpy(palloc(sizeof(PastFiring)), past, sizeof(PastFiring)));
	past->at = match->at;
}

/* Ask the policy again, since the deliveries before this one may have fired the same campaign. */
static bool
is_still_admitted(const AimQueuedMatch *match)
{
	const AimCampaign *campaign = match->firing.campaign;
	TimestampTz fired_at;

	if (match->is_retry && !match->crossing->has_failed)
		return false;

	/* It has no row if its budget was spent when the rows were computed. */
	if (campaign->emit != 0 && match->firing.withheld == AIM_NOT_WITHHELD &&
		match->emitted.data.data == NULL && !match->predates_emit)
		return false;
	if (profile_remains(match))
		fired_at = aim_policy_fired_at(match->state->batch, match->write, campaign);
	else
	{
		TimestampTz by_group = past_time(match, aim_campaign_group(campaign));

		fired_at = past_time(match, campaign->id);
		if (fired_at != DT_NOBEGIN && campaign->closes_profile)
			return false;
		fired_at = Max(fired_at, by_group);
	}
	return aim_policy_admits(&match->state->matcher, campaign, fired_at, match->at);
}

/*
 * Return the delivery's batch for a match's matrix.  It is not the statement's, since it must
 * follow what earlier deliveries have logged.
 */
static AimBatch *
batch_for(Delivery *delivery, const AimQueuedMatch *match)
{
	AimBatch *batch;
	ListCell *cell;

	foreach (cell, delivery->batches)
		if (((AimBatch *) lfirst(cell))->writes == match->state->batch->writes)
			return lfirst(cell);
	batch = palloc(sizeof(AimBatch));
	aim_batch_begin_next(batch, match->state->batch);
	delivery->batches = lappend(delivery->batches, batch);
	return batch;
}

/* Fire a match into a sink.  Returns false if the budget has run out. */
static bool
fire(Delivery *delivery, AimQueuedMatch *match, AimSink *sink)
{
	const AimCampaign *campaign = match->firing.campaign;
	int64 marks[2];
	AimProfileFirings firings = {
		.state = match->state,
		.sink = sink,
		.write = match->write,
		.key_word = key_word_of(match),
		.at = match->at,
		.has_events = match->has_events,
		.marks = marks,
		.event_id = match->event_id,
	};

	if (!aim_fire_one(&firings, campaign, match->firing.withheld, &match->firing))
		return false;
	delivery->fired = lappend(delivery->fired, match);
	for (int i = 0; i < firings.nmarks; i++)
		note_past(delivery, match, marks[i]);

	/*
	 * A statement's own events wait for a closing (see closing.c).  So only an event that a
	 * delivery has added can close a profile for which the same campaign still has a match in the
	 * queue.
	 */
	if (firings.closes && depth > 1)
		note_past(delivery, match, campaign->id);

	if (!profile_remains(match))
	{
		firings.closes = false;
		firings.nmarks = 0;
	}
	if (firings.closes || firings.nmarks > 0 || firings.fired != NIL)
		aim_fire_change_profile(&firings, batch_for(delivery, match));
	return true;
}

/* Fire those of a delivery's matches that the policy still admits, and write their rows. */
static void
fire_all(Delivery *delivery)
{
	AimSink *sink = aim_sink_begin_live(delivery->matches[0]->state->matcher.matrix, NULL);
	bool is_decided = false;
	ListCell *cell;

	for (int i = 0; i < delivery->count; i++)
	{
		AimQueuedMatch *match = delivery->matches[i];

		is_decided = (is_decided || (is_still_admitted(match) && fire(delivery, match, sink))) &&
					 match->has_fallback;
	}
	foreach (cell, delivery->batches)
		aim_batch_end(lfirst(cell));
	aim_sink_write(sink);
	aim_sink_end(sink);
}

/* Call a function, counting the call for track_functions. */
static void
invoke(void *call)
{
	PgStat_FunctionCallUsage usage;

	pgstat_init_function_usage(call, &usage);
	FunctionCallInvoke((FunctionCallInfo) call);
	pgstat_end_function_usage(&usage, true);
}

/* Call an action, and check the deferred constraints of what it wrote.  Its result is ignored. */
static void
call_action(Oid function, Datum firing)
{
	LOCAL_FCINFO(call, 1);
	FmgrInfo info;

	fmgr_info(function, &info);
	InitFunctionCallInfoData(*call, &info, 1, InvalidOid, NULL, NULL);
	call->args[0] = (NullableDatum){firing, false};
	aim_deferred_run(invoke, call);
}

static inline bool
runs_action(const AimQueuedMatch *match)
{
	return match->firing.campaign->action != 0 && match->firing.withheld == AIM_NOT_WITHHELD;
}

/* Call a match's action as its campaign's owner, under a new snapshot. */
static void
run_action(AimGuard *guard, const AimQueuedMatch *match)
{
	const AimCampaign *campaign = match->firing.campaign;
	const AimMatrix *matrix = match->state->matcher.matrix;
	Oid function;

	aim_fault_at_step("action");
	aim_guard_become(guard, campaign->owner, matrix->zone);
	function = aim_action_find(aim_flat_at(campaign, campaign->action));
	aim_action_check_rights(matrix, function, campaign->owner);
	CommandCounterIncrement();
	PushActiveSnapshot(GetTransactionSnapshot());
	call_action(function, aim_firing_to_datum(&match->firing));
	PopActiveSnapshot();
}

/* Guarded work: fire a delivery's matches, insert their rows, and run any action. */
static void
run_delivery(AimGuard *guard, void *arg)
{
	Delivery *delivery = arg;
	const AimQueuedMatch *first = delivery->matches[0];
	const AimMatrix *matrix = first->state->matcher.matrix;
	List *rows = NIL;
	ListCell *cell;

	if (aim_deliver_chain_depth() > AIM_MAX_CHAIN_DEPTH)
		ereport(ERROR, errcode(ERRCODE_STATEMENT_TOO_COMPLEX),
				errmsg("actions cannot be chained more than %d deep", AIM_MAX_CHAIN_DEPTH));
	if (first->emitted.sqlerrcode != 0)
		ereport(ERROR, errcode(first->emitted.sqlerrcode),
				errmsg_internal("%s", (const char *) first->emitted.data.data));

	fire_all(delivery);
	foreach (cell, delivery->fired)
		if (((AimQueuedMatch *) lfirst(cell))->emitted.target != NULL)
			rows = lappend(rows, &((AimQueuedMatch *) lfirst(cell))->emitted);
	if (rows != NIL && aim_matrix_has_outbox(matrix))
		aim_outbox_add_emitted(guard, matrix, delivery->fired, aim_deliver_chain_depth());
	else
		aim_emit_insert(guard, rows);
	if (delivery->fired != NIL && runs_action(first))
		run_action(guard, first);
}

/*
 * Try to deliver some matches, and give those that fire to the sink's caller.  Returns how many
 * have fired.  If that fails, it has had no effect, and "*error" is set.
 */
static int
try_delivery(const AimSink *sink, AimQueuedMatch *const *matches, int count,
			 const ErrorData **error)
{
	Delivery delivery = {matches, count};

	*error = aim_guard_try(run_delivery, &delivery);
	for (int i = list_length(delivery.replaced) - 1; *error != NULL && i >= 0; i--)
		*(PastFiring *) hash_search(past_firings, list_nth(delivery.replaced, i), HASH_FIND, NULL) =
			*(const PastFiring *) list_nth(delivery.replaced, i);
	if (*error != NULL)
		return 0;

	for (int i = 0; i < list_length(delivery.fired); i++)
	{
		const AimQueuedMatch *match = list_nth(delivery.fired, i);

		if (sink->caller != NULL)
			aim_caller_add(sink->caller, &match->firing);
		if (unlikely(match->predates_emit) && match->firing.withheld == AIM_NOT_WITHHELD)
			aim_matcher_report_no_row(&match->state->matcher, match->firing.campaign);
	}
	return list_length(delivery.fired);
}

/* Report the error of a match, and keep it for a repeat of its event. */
static void
report(const AimQueuedMatch *match, const ErrorData *error)
{
	const AimCampaign *campaign = match->firing.campaign;
	AimBatch batch;

	aim_matcher_report(&match->state->matcher, match->position, campaign,
					   match->firing.is_of_insert, error);
	if (match->event_id == NULL || campaign->mode != AIM_MODE_LIVE)
		return;
	aim_batch_begin_next(&batch, match->state->batch);
	aim_repeats_remember_failure(&batch, match->write, key_word_of(match), match->event_id,
								 campaign);
	aim_batch_end(&batch);
}

/*
 * Note that a match has had its turn.  If it was the last of a crossing and has failed, the profile
 * loses its match mark, so that its next event or check tries again.  But the mark stays if it is
 * that of a later crossing.
 */
static void
settle_crossing(const AimQueuedMatch *match, bool has_failed)
{
	AimCrossing *crossing = match->crossing;
	int64 mark = aim_match_mark(match->firing.campaign->id);
	AimBatch batch;

	if (crossing == NULL)
		return;
	crossing->has_failed = has_failed;
	if (--crossing->nqueued > 0 || !has_failed || crossing->is_over ||
		aim_policy_matched_at(match->state->batch, match->write, match->firing.campaign) !=
			crossing->at)
		return;
	aim_batch_begin_next(&batch, match->state->batch);
	aim_fire_clear_marks(&batch, match->write, key_word_of(match), match->at, &mark, 1);
	aim_batch_end(&batch);
}

/* Deliver matches one at a time.  If one fails, the next of its group takes its place. */
static void
deliver_singly(const AimSink *sink, AimQueuedMatch *const *matches, int count)
{
	bool is_decided = false;

	for (int i = 0; i < count; i++)
	{
		const ErrorData *error = NULL;

		CHECK_FOR_INTERRUPTS();
		is_decided = (is_decided || (is_still_admitted(matches[i]) &&
									 try_delivery(sink, &matches[i], 1, &error) > 0)) &&
					 matches[i]->has_fallback;
		if (error != NULL)
			report(matches[i], error);
		settle_crossing(matches[i], error != NULL);
	}
}

/*
 * Deliver matches that run no action and have their rows, all at once if that works, and else by
 * halves.  If an error ends the statement anyway, halving would only repeat it at each link of a
 * chain.
 */
static void
deliver_together(const AimSink *sink, AimQueuedMatch *const *matches, int count)
{
	const ErrorData *error = NULL;
	bool goes_whole = count > 1;
	bool aborts = false;
	int half = count / 2;

	/* Whether a retry is needed depends on the one before, so those take their turns alone. */
	for (int i = 0; goes_whole && i < count; i++)
		goes_whole = !matches[i]->is_retry || !matches[i]->crossing->has_failed;
	if (goes_whole)
		try_delivery(sink, matches, count, &error);
	if (goes_whole && error == NULL)
	{
		for (int i = 0; i < count; i++)
			settle_crossing(matches[i], false);
		return;
	}

	for (int i = 0; i < count; i++)
		aborts |= aim_matcher_aborts(&matches[i]->state->matcher, matches[i]->firing.campaign,
									 matches[i]->firing.is_of_insert);
	while (half > 0 && matches[half - 1]->has_fallback)
		half--;
	if (aborts || half == 0 || aim_deliver_chain_depth() > AIM_MAX_CHAIN_DEPTH)
		deliver_singly(sink, matches, count);
	else
	{
		deliver_together(sink, matches, half);
		deliver_together(sink, matches + half, count - half);
	}
}

/*
 * Take some matches from a sink's queue, and deliver them.  Returns false if the queue is empty
 * then.
 */
static bool
deliver_some(AimSink *sink)
{
	List *taken = NIL;
	AimQueuedMatch **matches;
	AimQueuedMatch *match = NULL;
	bool goes_alone = false;
	int ntogether = 0; /* the matches before the group that is being taken */

	while ((match = aim_action_queue_take(&sink->actions)) != NULL)
	{
		taken = lappend(taken, match);
		goes_alone |= runs_action(match) || match->emitted.sqlerrcode != 0;
		if (match->has_fallback)
			continue;
		if (goes_alone)
			break;
		ntogether = list_length(taken);
		if (ntogether >= AIM_MAX_EMITTED_ROWS ||
			MemoryContextMemAllocated(CurrentMemoryContext, false) > (Size) AIM_DELIVERY_BYTES)
			break;
	}
	if (taken == NIL)
		return false;

	matches = palloc(list_length(taken) * sizeof(AimQueuedMatch *));
	for (int i = 0; i < list_length(taken); i++)
		matches[i] = list_nth(taken, i);
	deliver_together(sink, matches, ntogether);
	deliver_singly(sink, matches + ntogether, list_length(taken) - ntogether);
	return match != NULL;
}

/* Deliver all matches in a sink's action queue. */
static void
deliver_all(AimSink *sink)
{
	HASHCTL control = {.keysize = offsetof(PastFiring, at),
					   .entrysize = sizeof(PastFiring),
					   .hcxt = CurrentMemoryContext};
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim action", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);

	if (depth == 1)
		past_firings =
			hash_create("aim actions", 16, &control, HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
	while (deliver_some(sink))
		MemoryContextReset(scratch);
	MemoryContextSwitchTo(caller);
}

/*
 * Fire the matches in a sink's action queue, emit their rows and run their actions.  Their batches
 * must have ended, and their index versions must still be open.
 */
void
aim_deliver_actions(AimSink *sink)
{
	if (likely(sink->actions.store == NULL))
		return;

	check_stack_depth();
	depth++;
	PG_TRY();
	{
		deliver_all(sink);
	}
	PG_FINALLY();
	{
		depth--;
	}
	PG_END_TRY();
}

/* Return how many actions have led to what this session is doing now. */
int
aim_deliver_chain_depth(void)
{
	return Min(aim_deliver_inherited_depth + depth, AIM_MAX_CHAIN_DEPTH + 1);
}
