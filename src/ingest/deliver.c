/*
 * deliver.c
 *		Calling the actions of a statement's firings.
 *
 * They run once all its events have been applied, in the order of those.  Each firing is one
 * subtransaction: it takes from the budget, marks or closes the profile, writes the row and calls
 * the action.  So if the action fails the campaign has not fired at all, and the next match may.
 * And an event that the action adds finds the mark already there.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "campaign/action.h"
#include "campaign/policy.h"
#include "catalog/sandbox.h"
#include "ingest/deliver.h"
#include "persist/log.h"
#include "shmem/fault.h"

#define AIM_MAX_CHAIN_DEPTH 16

typedef struct Delivery
{
	AimDeferral match;
	AimFiring *firing;
	bool has_fired;
} Delivery;

/* A once_per campaign that has fired for a profile, which an action may delete with its marks. */
typedef struct Fired
{
	struct
	{
		const AimCampaign *campaign;
		uint64 write;
	} key;
	TimestampTz at;
} Fired;

/* How many actions are running. */
static int depth;

/* It is a batch of its own, since earlier actions may have changed the profile. */
static void
change_profile(const AimDeferral *match, AimNoteKind kind, int64 mark)
{
	AimMatcher *matcher = match->matcher;
	const AimMatrix *matrix = matcher->matrix;
	AimWriteSet *set = aim_writes_open(matcher->writes->resident, matcher->writes->store);
	const AimSlot *slot = aim_store_slot(set->store, set->writes[match->write].slot);
	AimLogWriter log;
	AimJournal journal;
	AimSandbox sandbox;

	aim_log_begin(&log, matrix, aim_writes_draw_batch(set));
	journal = aim_log_journal(&log);
	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	aim_policy_apply(matcher, &journal, match->write,
					 (AimNote){kind, aim_slot_key_word(set->store, slot), match->at, &mark, 1});
	aim_sandbox_leave(&sandbox);
	set->totals.log_bytes += aim_log_finish(&log);
}

/* A profile that has been closed or deleted since its match takes no mark. */
static void
follow_firing(const AimDeferral *match)
{
	const AimCampaign *campaign = match->campaign;
	bool has_events = aim_policy_has_events(match->matcher, match->write);

	if (campaign->closes_profile && has_events)
		change_profile(match, AIM_NOTE_CLOSE, 0);
	else if (campaign->has_once_per && (has_events || match->is_empty))
		change_profile(match, AIM_NOTE_MARK, campaign->id);
}

static void
write_firing(AimFiring *firing)
{
	AimFiringWriter *writer = aim_firing_begin(InvalidCommandId);

	aim_firing_add(writer, firing);
	aim_firing_write(writer);
	aim_firing_end(writer);
}

static void
deliver(AimGuard *guard, void *arg)
{
	Delivery *delivery = arg;
	const AimCampaign *campaign = delivery->match.campaign;
	const AimMatrix *matrix = delivery->match.matcher->matrix;
	Oid function;

	if (depth > AIM_MAX_CHAIN_DEPTH)
		ereport(ERROR, errcode(ERRCODE_STATEMENT_TOO_COMPLEX),
				errmsg("actions cannot be chained more than %d deep", AIM_MAX_CHAIN_DEPTH));
	if (!aim_tally_firing(delivery->match.matcher->tally, campaign))
		return;
	follow_firing(&delivery->match);
	write_firing(delivery->firing);
	delivery->has_fired = true;
	aim_fault_at_step("action");

	aim_guard_become(guard, campaign->owner, matrix->zone);
	function = aim_action_find(aim_flat_at(campaign, campaign->action));
	aim_action_check_rights(matrix, function, campaign->owner);
	CommandCounterIncrement();
	PushActiveSnapshot(GetTransactionSnapshot());
	aim_action_call(function, aim_firing_to_datum(delivery->firing));
	PopActiveSnapshot();
}

static bool
may_fire(const AimDeferral *match, const Fired *before)
{
	AimMatcher *matcher = match->matcher;

	return (before == NULL || before->at < aim_period_horizon(&match->campaign->once_per,
															  matcher->matrix->zone, match->at)) &&
		   aim_policy_allows(matcher, match->campaign, aim_policy_marks(matcher, match->write),
							 match->at) &&
		   aim_tally_has_budget(matcher->tally, match->campaign);
}

static void
deliver_one(Delivery *delivery, HTAB *fired)
{
	const AimDeferral *match = &delivery->match;
	Fired entry = {{match->campaign, match->write}, match->at};
	const ErrorData *error;

	if (!may_fire(match, hash_search(fired, &entry.key, HASH_FIND, NULL)))
		return;

	delivery->has_fired = false;
	error = aim_guard_try(deliver, delivery);
	if (error != NULL)
	{
		aim_matcher_report(match->matcher, match->seat, match->campaign, error);

		/* The next check is to try again. */
		if (match->campaign->on_change)
			change_profile(match, AIM_NOTE_UNMARK, aim_match_mark(match->campaign->id));
	}
	else if (delivery->has_fired && match->campaign->has_once_per)
		*(Fired *) hash_search(fired, &entry.key, HASH_ENTER, NULL) = entry;
}

static void
deliver_all(AimFiringWriter *firings, Delivery *delivery)
{
	HASHCTL control = {
		.keysize = offsetof(Fired, at), .entrysize = sizeof(Fired), .hcxt = CurrentMemoryContext};
	HTAB *fired = hash_create("aim actions", 16, &control, HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim action", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);

	for (; delivery->firing != NULL;
		 delivery->firing = aim_firing_take_deferred(firings, &delivery->match))
	{
		CHECK_FOR_INTERRUPTS();
		deliver_one(delivery, fired);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
}

/* Decide the matches that were put by.  Their matchers' editions must still be open. */
void
aim_deliver_actions(AimFiringWriter *firings)
{
	Delivery delivery;

	delivery.firing = aim_firing_take_deferred(firings, &delivery.match);
	if (likely(delivery.firing == NULL))
		return;

	check_stack_depth();
	depth++;
	PG_TRY();
	{
		deliver_all(firings, &delivery);
	}
	PG_FINALLY();
	{
		depth--;
	}
	PG_END_TRY();
}
