/*
 * residual.c
 *		Running the conditions that the index could not decide.
 *
 * The executor runs the whole condition, not just the part that the index left out, so that a test
 * that protects another ("b <> 0 AND a / b > 1") still does.
 */
#include "postgres.h"

#include "campaign/match/residual.h"
#include "campaign/table/rule.h"
#include "matrix/rights.h"

/* Return a campaign's condition, prepared on first use.  Call this in its owner's sandbox. */
static AimPreparedExpr *
condition_of(const AimCandidate *candidate, const AimCampaign *campaign)
{
	const AimReader *reader = candidate->match->matcher->probe.reader;
	AimBoundBlock *bound = aim_candidate_block(candidate);
	AimPreparedExpr **condition;

	if (bound->conditions == NULL)
		bound->conditions = MemoryContextAllocZero(
			reader->desc->context, bound->block->ncampaigns * sizeof(AimPreparedExpr *));

	condition = &bound->conditions[aim_candidate_bit(candidate)];
	if (*condition == NULL)
	{
		MemoryContext scratch = AllocSetContextCreate(reader->econtext->ecxt_per_tuple_memory,
													  "aim condition", ALLOCSET_DEFAULT_SIZES);
		MemoryContext caller = MemoryContextSwitchTo(scratch);

		if (campaign->closes_profile)
			aim_matrix_check_closer(reader->desc->matrix, campaign->owner);
		*condition = aim_reader_prepare_condition(
			reader->desc, aim_rule_of(reader->desc->matrix, campaign).condition, campaign->owner);
		MemoryContextSwitchTo(caller);
		MemoryContextDelete(scratch);
	}
	return *condition;
}

/* Run the condition of the candidate with this number, if the index was unsure of it. */
static void
decide(AimGuard *guard, int number, void *arg)
{
	AimCandidate *candidate = &((AimMatchQueue *) arg)->candidates[number];
	AimReader *reader = candidate->match->matcher->probe.reader;
	const AimCampaign *campaign = aim_candidate_campaign(candidate);
	Datum result;

	if (number == 0 || candidate[-1].match != candidate->match)
		aim_reader_set_current(reader, candidate->match);
	if (candidate->outcome == AIM_OUTCOME_UNSURE && campaign->is_pattern)
		candidate->outcome = AIM_OUTCOME_MAY_START;
	if (candidate->outcome != AIM_OUTCOME_UNSURE)
		return;

	aim_guard_become(guard, campaign->owner, reader->desc->matrix->zone);
	if (aim_reader_run(reader, condition_of(candidate, campaign), &result) && DatumGetBool(result))
		candidate->outcome = AIM_OUTCOME_CONFIRMED;
}

/* Report the error of a candidate's condition.  An on_change campaign keeps its match mark. */
static void
failed(ErrorData *error, int number, void *arg)
{
	const AimCandidate *candidate = &((AimMatchQueue *) arg)->candidates[number];

	aim_matcher_report(candidate->match->matcher, candidate->position,
					   aim_candidate_campaign(candidate), candidate->match->event != NULL, error);
	aim_match_context_keep_match(candidate->match, candidate->id);
	aim_match_context_note_failure(candidate->match, aim_candidate_campaign(candidate));
	aim_match_queue_recover(arg);
}

/*
 * Run the conditions of a queue's unsure candidates, and count those that match.  Afterwards the
 * queue's candidates are the matches of live and shadow campaigns, and the patterns that may start.
 */
void
aim_residuals_decide(AimMatchQueue *queue)
{
	const AimCandidate *end = queue->candidates + queue->ncandidates;

	aim_guard_run(queue->ncandidates, decide, failed, queue);

	queue->ncandidates = 0;
	for (const AimCandidate *candidate = queue->candidates; candidate < end; candidate++)
	{
		const AimMatcher *matcher = candidate->match->matcher;

		if (candidate->outcome == AIM_OUTCOME_CONFIRMED &&
			matcher->counting == AIM_COUNT_MATCHES_AND_ERRORS)
			aim_pending_counts_matches(matcher->pending, candidate->id, 1);
		if (candidate->outcome == AIM_OUTCOME_MAY_START ||
			(candidate->outcome != AIM_OUTCOME_UNSURE &&
			 aim_campaign_can_fire(aim_candidate_campaign(candidate))))
			queue->candidates[queue->ncandidates++] = *candidate;
	}
}
