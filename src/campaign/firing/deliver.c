/*
 * deliver.c
 *		Running the actions of a statement's matches.
 *
 * Actions run once the statement's events have been applied, in the order of those events.  Each
 * has a subtransaction, in which its campaign first fires as any other does (see fire.c), and the
 * action is then called.  So if the action fails, the campaign has not fired at all, and its next
 * match may.  And an event that the action adds finds the once_per mark already there.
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
#include "campaign/firing/policy.h"
#include "campaign/table/action.h"
#include "shmem/fault.h"
#include "store/slot.h"

#define AIM_MAX_CHAIN_DEPTH 16

typedef struct Delivery
{
	AimQueuedMatch match;
	AimFiring *firing;
	bool has_fired;
} Delivery;

/*
 * A firing that rules out another of its campaign for the same profile.  It stands in for the
 * profile's mark once the profile is gone.
 */
typedef struct PastFiring
{
	struct
	{
		int64 campaign;
		const AimWriteSet *set;
		uint32 write;
		uint32 incarnation;
	} key;
	TimestampTz at;
} PastFiring;

/* How many actions are running, one inside another, and the PastFirings of all their statements. */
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

/*
 * Fire a match, and write its row.  Returns false if the budget has run out.  The change to the
 * profile is a batch of its own, since it must follow what earlier actions have logged.
 */
static bool
fire(const AimQueuedMatch *match, AimFiring *firing)
{
	int64 mark;
	AimProfileFirings firings = {
		.state = match->state,
		.sink = aim_table_sink_begin(InvalidCommandId),
		.write = match->write,
		.key_word = key_word_of(match),
		.at = match->at,
		.has_events = match->has_events,
		.marks = &mark,
		.event_id = match->event_id,
	};

	if (!aim_fire_one(&firings, match->campaign, firing))
		return false;
	if (!profile_remains(match))
	{
		firings.closes = false;
		firings.nmarks = 0;
	}
	if (firings.closes || firings.nmarks > 0 || firings.fired != NIL)
	{
		AimBatch batch;

		aim_batch_begin_next(&batch, match->state->batch);
		aim_fire_change_profile(&firings, &batch);
		aim_batch_end(&batch);
	}
	aim_sink_write(firings.sink);
	aim_table_sink_end(firings.sink);
	return true;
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

/* Fire a match and call its action.  This runs in a subtransaction. */
static void
fire_and_call(AimGuard *guard, void *arg)
{
	Delivery *delivery = arg;
	const AimCampaign *campaign = delivery->match.campaign;
	const AimMatrix *matrix = delivery->match.state->matcher.matrix;
	Oid function;

	if (aim_deliver_chain_depth() > AIM_MAX_CHAIN_DEPTH)
		ereport(ERROR, errcode(ERRCODE_STATEMENT_TOO_COMPLEX),
				errmsg("actions cannot be chained more than %d deep", AIM_MAX_CHAIN_DEPTH));
	delivery->has_fired = fire(&delivery->match, delivery->firing);
	if (!delivery->has_fired)
		return;
	aim_fault_at_step("action");

	aim_guard_become(guard, campaign->owner, matrix->zone);
	function = aim_action_find(aim_flat_at(campaign, campaign->action));
	aim_action_check_rights(matrix, function, campaign->owner);
	CommandCounterIncrement();
	PushActiveSnapshot(GetTransactionSnapshot());
	call_action(function, aim_firing_to_datum(delivery->firing));
	PopActiveSnapshot();
}

/* Ask the policy again, since the actions before this one may have fired the same campaign. */
static bool
is_still_admitted(const AimQueuedMatch *match, const PastFiring *wanted)
{
	const AimCampaign *campaign = match->campaign;
	TimestampTz fired_at;

	if (profile_remains(match))
		fired_at = aim_policy_fired_at(match->state->batch, match->write, campaign);
	else
	{
		const PastFiring *past = hash_search(past_firings, &wanted->key, HASH_FIND, NULL);

		if (past != NULL && campaign->closes_profile)
			return false;
		fired_at = past != NULL ? past->at : DT_NOBEGIN;
	}
	return aim_policy_admits(&match->state->matcher, campaign, fired_at, match->at);
}

/*
 * Take off the match mark of an on_change campaign, so that its next event or check tries again.
 * The mark stays if it is that of a later match.
 */
static void
forget_match(const AimQueuedMatch *match)
{
	int64 mark = aim_match_mark(match->campaign->id);
	AimBatch batch;

	if (aim_policy_matched_at(match->state->batch, match->write, match->campaign) != match->at)
		return;
	aim_batch_begin_next(&batch, match->state->batch);
	aim_fire_clear_marks(&batch, match->write, key_word_of(match), match->at, &mark, 1);
	aim_batch_end(&batch);
}

static void
deliver_one(Delivery *delivery)
{
	const AimQueuedMatch *match = &delivery->match;
	const AimCampaign *campaign = match->campaign;
	PastFiring entry = {
		{campaign->id, match->state->batch->writes, match->write, match->incarnation}, match->at};
	const ErrorData *error;

	if (!is_still_admitted(match, &entry))
		return;

	error = aim_guard_try(fire_and_call, delivery);
	if (error != NULL)
	{
		aim_matcher_report(&match->state->matcher, match->position, campaign, error);
		if (campaign->on_change)
			forget_match(match);
		return;
	}

	/*
	 * A statement's own events wait for a closing (see closing.c).  So only an event that an action
	 * has added can close a profile for which the same campaign still has a match in the queue.
	 */
	if (delivery->has_fired && (campaign->has_once_per || (campaign->closes_profile && depth > 1)))
		*(PastFiring *) hash_search(past_firings, &entry.key, HASH_ENTER, NULL) = entry;
}

/* Deliver the match that has been taken from the queue, and then the rest. */
static void
deliver_all(AimActionQueue *queue, Delivery *delivery)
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
	for (; delivery->firing != NULL;
		 delivery->firing = aim_action_queue_take(queue, &delivery->match))
	{
		CHECK_FOR_INTERRUPTS();
		deliver_one(delivery);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
}

/*
 * Fire the matches in a sink's action queue, and run their actions.  Their batches must have ended,
 * and their index versions must still be open.
 */
void
aim_deliver_actions(AimSink *sink)
{
	Delivery delivery;

	delivery.firing = aim_action_queue_take(&sink->actions, &delivery.match);
	if (likely(delivery.firing == NULL))
		return;

	check_stack_depth();
	depth++;
	PG_TRY();
	{
		deliver_all(&sink->actions, &delivery);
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
