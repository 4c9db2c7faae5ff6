/*
 * deliver.c
 *		Calling the actions of a statement's firings.
 *
 * They run once all its events have been applied, in the order of those.  Each firing is one
 * subtransaction: it takes from the budget, sets the mark, writes the row and calls the action.  So
 * if the action fails the campaign has not fired at all, and the next match may.  And an event that
 * the action adds finds the mark already there.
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

#define AIM_MAX_CHAIN_DEPTH 16

typedef struct Delivery
{
	AimDeferral match;
	AimFiring *firing;
} Delivery;

/* How many actions are running. */
static int depth;

/* It is a batch of its own, since earlier actions may have changed the profile. */
static void
set_mark(const AimDeferral *match)
{
	AimMatcher *matcher = match->matcher;
	const AimMatrix *matrix = matcher->matrix;
	AimWriteSet *set = aim_writes_open(matcher->writes->resident, matcher->writes->store);
	AimWrite *write = &set->writes[match->write];
	uint64 key_word = aim_slot_key_word(set->store, aim_store_slot(set->store, write->slot));
	AimLogWriter log;
	AimSandbox sandbox;

	/* One of them may even have deleted it. */
	if (write->version == AIM_NO_REF)
		return;

	aim_log_begin(&log, matrix, aim_writes_draw_batch(set));
	aim_policy_mark(matcher,
					aim_writes_change(set, write, log.batch, key_word, matrix->layout->shape),
					&match->campaign->id, 1, match->at, aim_edition_is_current(matcher->edition));
	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	aim_log_marks(&log, key_word, match->at, &match->campaign->id, 1);
	aim_sandbox_leave(&sandbox);
	set->totals.log_bytes += aim_log_finish(&log);
}

static void
write_firing(AimFiring *firing, const AimCampaign *campaign)
{
	AimFiringWriter *writer = aim_firing_begin(InvalidCommandId);

	aim_firing_add(writer, firing, campaign);
	aim_firing_write(writer);
	aim_firing_end(writer);
}

static void
deliver(AimGuard *guard, void *arg)
{
	const Delivery *delivery = arg;
	const AimCampaign *campaign = delivery->match.campaign;
	const AimMatrix *matrix = delivery->match.matcher->matrix;
	Oid function;

	if (depth > AIM_MAX_CHAIN_DEPTH)
		ereport(ERROR, errcode(ERRCODE_STATEMENT_TOO_COMPLEX),
				errmsg("actions cannot be chained more than %d deep", AIM_MAX_CHAIN_DEPTH));
	if (!aim_tally_firing(delivery->match.matcher->tally, campaign))
		return;
	if (campaign->has_once_per)
		set_mark(&delivery->match);
	write_firing(delivery->firing, campaign);

	aim_guard_become(guard, campaign->owner, matrix->zone);
	function = aim_action_find(aim_flat_at(campaign, campaign->action));
	aim_action_check_rights(matrix, function, campaign->owner);
	CommandCounterIncrement();
	PushActiveSnapshot(GetTransactionSnapshot());
	aim_action_call(function, aim_firing_to_datum(delivery->firing));
	PopActiveSnapshot();
}

static void
deliver_all(AimFiringWriter *firings, Delivery *delivery)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim action", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	const AimDeferral *match = &delivery->match;

	for (; delivery->firing != NULL;
		 delivery->firing = aim_firing_take_deferred(firings, &delivery->match))
	{
		AimMatcher *matcher = match->matcher;
		const ErrorData *error = NULL;

		CHECK_FOR_INTERRUPTS();
		if (aim_policy_allows(matcher, match->campaign, &matcher->writes->writes[match->write],
							  match->at) &&
			aim_tally_has_budget(matcher->tally, match->campaign))
			error = aim_guard_try(deliver, delivery);
		if (error != NULL)
			aim_matcher_report(matcher, match->seat, match->campaign, error);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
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
