/*
 * residual.c
 *		Running the conditions that the index could not decide.
 *
 * The executor runs the whole condition, not just the part that the index left out, so that what
 * guards an expression ("b <> 0 AND a / b > 1") still does.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "campaign/cache.h"
#include "campaign/guard.h"
#include "campaign/residual.h"
#include "catalog/cache.h"

/* The executor's state for one matrix and statement. */
typedef struct AimResidualRunner
{
	ExprContext *econtext;
	MemoryContext states_context;
	ExprState **states; /* by position; NULL until one is needed, and again after an error */
	Bitmapset *warned;	/* positions */
} AimResidualRunner;

static AimResidualRunner *
runner_of(const AimSightings *kept, AimMatcher *matcher)
{
	if (matcher->residuals == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(kept->statement_context);
		AimResidualRunner *runner = palloc0(sizeof(AimResidualRunner));

		runner->econtext = CreateStandaloneExprContext();
		runner->econtext->ecxt_scantuple =
			MakeSingleTupleTableSlot(matcher->matrix->tupdesc, &TTSOpsVirtual);
		runner->econtext->ecxt_outertuple = kept->event_slot;
		runner->states_context =
			AllocSetContextCreate(CurrentMemoryContext, "aim residuals", ALLOCSET_DEFAULT_SIZES);
		matcher->residuals = runner;
		MemoryContextSwitchTo(caller);
	}
	return matcher->residuals;
}

static void
decide(AimGuard *guard, int number, void *arg)
{
	AimSightings *kept = arg;
	AimCandidate *candidate = &kept->candidates[number];
	const AimSighting *sighting = &kept->sightings[candidate->sighting];
	AimMatcher *matcher = sighting->matcher;
	AimResidualRunner *runner;
	const AimResidual *residual;
	MemoryContext caller;
	bool isnull;

	if (candidate->matches)
		return;

	runner = runner_of(kept, matcher);
	aim_guard_become(guard, aim_index_campaign(matcher->index, candidate->campaign)->owner,
					 matcher->matrix->zone);

	ResetExprContext(runner->econtext);
	caller = MemoryContextSwitchTo(runner->econtext->ecxt_per_tuple_memory);
	residual = aim_campaign_residual(matcher->matrix, matcher->edition, candidate->campaign);

	MemoryContextSwitchTo(runner->states_context);
	if (runner->states == NULL)
		runner->states = palloc0(matcher->index->ncampaigns * sizeof(ExprState *));
	if (runner->states[candidate->campaign] == NULL)
		runner->states[candidate->campaign] = ExecInitExpr(residual->expr, NULL);

	MemoryContextSwitchTo(runner->econtext->ecxt_per_tuple_memory);
	aim_columns_fill(residual->columns, sighting->profile, sighting->key_word,
					 runner->econtext->ecxt_scantuple);
	ExecStoreMinimalTuple(sighting->event, kept->event_slot, false);
	candidate->matches = DatumGetBool(ExecEvalExpr(runner->states[candidate->campaign],
												   runner->econtext, &isnull)) &&
						 !isnull;
	MemoryContextSwitchTo(caller);
}

/* The text of an error can quote a value that the writer of the event may not read. */
static void
report(int elevel, const AimMatcher *matcher, const AimCampaign *campaign, const ErrorData *error)
{
	const char *name = text_to_cstring(aim_index_at(matcher->index, campaign->name));
	bool visible = aim_matrix_shows_firings(matcher->matrix, GetUserId());

	ereport(elevel, errcode(error->sqlerrcode),
			visible
				? errmsg("campaign \"%s\" of matrix \"%s\" failed: %s", name, matcher->matrix->name,
						 error->message)
				: errmsg("campaign \"%s\" of matrix \"%s\" failed", name, matcher->matrix->name),
			elevel < ERROR ? errdetail("It is skipped for each event that it fails on.") : 0);
}

static void
failed(ErrorData *error, int number, void *arg)
{
	AimSightings *kept = arg;
	const AimCandidate *candidate = &kept->candidates[number];
	AimMatcher *matcher = kept->sightings[candidate->sighting].matcher;
	const AimCampaign *campaign = aim_index_campaign(matcher->index, candidate->campaign);
	AimResidualRunner *runner = runner_of(kept, matcher);

	if (campaign->aborts_on_error)
		report(ERROR, matcher, campaign, error);

	aim_tally_error(&matcher->edition->tally, candidate->campaign, error->message);
	if (!bms_is_member((int) candidate->campaign, runner->warned))
	{
		MemoryContext caller = MemoryContextSwitchTo(kept->statement_context);

		runner->warned = bms_add_member(runner->warned, (int) candidate->campaign);
		MemoryContextSwitchTo(caller);
		report(WARNING, matcher, campaign, error);
	}

	/* A function's cached state may point into the subtransaction that has been rolled back. */
	for (int i = 0; i < kept->nsightings; i++)
	{
		runner = kept->sightings[i].matcher->residuals;
		if (runner != NULL && runner->states != NULL)
		{
			runner->states = NULL;
			runner->econtext->ecxt_callbacks = NULL;
			MemoryContextReset(runner->states_context);
		}
	}
}

/* Find out whether each unsure candidate matches, and count those that do. */
void
aim_residuals_decide(AimSightings *kept)
{
	bool *was_sure = palloc(kept->ncandidates * sizeof(bool));

	for (int i = 0; i < kept->ncandidates; i++)
		was_sure[i] = kept->candidates[i].matches;

	aim_guard_run(kept->ncandidates, decide, failed, kept);

	for (int i = 0; i < kept->ncandidates; i++)
	{
		const AimCandidate *candidate = &kept->candidates[i];
		AimEdition *edition = kept->sightings[candidate->sighting].matcher->edition;

		if (candidate->matches && !was_sure[i])
			aim_tally_counts(&edition->tally, candidate->campaign)->matches++;
	}
}
