/*
 * residual.c
 *		Running the conditions that the index could not decide.
 *
 * The executor runs the whole condition, not just the part that the index left out, so that what
 * guards an expression ("b <> 0 AND a / b > 1") still does.
 */
#include "postgres.h"

#include "campaign/policy.h"
#include "campaign/residual.h"

/* Call this in the sandbox of the campaign's owner. */
static AimRunnable *
condition_of(const AimCandidate *candidate, const AimCampaign *campaign)
{
	const AimReader *reader = candidate->sighting->matcher->probe.reader;
	AimBoundBlock *bound = aim_candidate_block(candidate);
	AimRunnable **condition;

	if (bound->conditions == NULL)
		bound->conditions = MemoryContextAllocZero(
			reader->scene->context, bound->block->ncampaigns * sizeof(AimRunnable *));

	condition = &bound->conditions[aim_candidate_bit(candidate)];
	if (*condition == NULL)
	{
		MemoryContext scratch = AllocSetContextCreate(reader->econtext->ecxt_per_tuple_memory,
													  "aim condition", ALLOCSET_DEFAULT_SIZES);
		MemoryContext caller = MemoryContextSwitchTo(scratch);

		if (campaign->closes_profile)
			aim_policy_check_closer(reader->scene->matrix, campaign->owner);
		*condition = aim_runnable_create(
			reader->scene,
			aim_condition_parse(reader->scene->matrix, aim_campaign_condition(campaign)),
			campaign->owner);
		MemoryContextSwitchTo(caller);
		MemoryContextDelete(scratch);
	}
	return *condition;
}

static void
decide(AimGuard *guard, int number, void *arg)
{
	AimCandidate *candidate = &((AimSightings *) arg)->candidates[number];
	AimReader *reader = candidate->sighting->matcher->probe.reader;
	const AimCampaign *campaign = aim_candidate_campaign(candidate);
	Datum result;

	if (number == 0 || candidate[-1].sighting != candidate->sighting)
		aim_reader_turn_to(reader, candidate->sighting);
	if (candidate->outcome != AIM_OUTCOME_UNSURE)
		return;

	aim_guard_become(guard, campaign->owner, reader->scene->matrix->zone);
	if (aim_reader_run(reader, condition_of(candidate, campaign), &result) && DatumGetBool(result))
		candidate->outcome = AIM_OUTCOME_CONFIRMED;
}

static void
failed(ErrorData *error, int number, void *arg)
{
	const AimCandidate *candidate = &((AimSightings *) arg)->candidates[number];

	aim_matcher_report(candidate->sighting->matcher, candidate->seat,
					   aim_candidate_campaign(candidate), error);
	aim_sighting_keep_match(candidate->sighting, candidate->id);
	aim_sightings_recover(arg);
}

/* Count the unsure candidates that match, and keep only the candidates that may fire. */
void
aim_residuals_decide(AimSightings *kept)
{
	const AimCandidate *end = kept->candidates + kept->ncandidates;

	aim_guard_run(kept->ncandidates, decide, failed, kept);

	kept->ncandidates = 0;
	for (const AimCandidate *candidate = kept->candidates; candidate < end; candidate++)
	{
		const AimMatcher *matcher = candidate->sighting->matcher;

		if (candidate->outcome == AIM_OUTCOME_CONFIRMED && matcher->counts_matches)
			aim_tally_matches(matcher->tally, candidate->id, 1);
		if (candidate->outcome != AIM_OUTCOME_UNSURE &&
			aim_candidate_campaign(candidate)->mode == AIM_MODE_LIVE)
			kept->candidates[kept->ncandidates++] = *candidate;
	}
}
