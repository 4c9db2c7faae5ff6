/*
 * matcher.c
 *		The state for checking one matrix's campaigns during a statement.
 *
 * evaluate.c does the checking.  This file counts the matches, and reports the errors.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "port/pg_bitutils.h"

#include "campaign/match/matcher.h"
#include "matrix/rights.h"
#include "settings.h"

AimWarningHook aim_matcher_warning_hook;

/*
 * Set up a matcher for a binding's campaigns.  "source" describes the rows of the events; timers
 * have none, and pass NULL.  The matcher allocates in the current memory context.
 */
void
aim_matcher_init(AimMatcher *matcher, AimBinding *binding, TupleDesc source,
				 AimPendingCounts *pending, AimCounting counting, AimWarnings *warnings)
{
	*matcher = (AimMatcher){
		.context = CurrentMemoryContext,
		.matrix = binding->desc->matrix,
		.probe = aim_probe_create(binding, aim_reader_create(binding->desc, source)),
		.is_timed = binding->desc->is_timed,
		.pending = pending,
		.counting = counting,
		.warnings = warnings,
		.uses_index = aim_campaign_index_enabled,
		.visits = palloc(binding->nblocks * sizeof(int)),
		.counts = palloc0(binding->nblocks * sizeof(AimBitCounters *)),
	};
}

/* A function that adds to one of a campaign's pending counts. */
typedef void (*CountAdder)(AimPendingCounts *pending, int64 campaign, int64 count);

/* Move a block's bit counters, which may be NULL, to the pending counts. */
static inline void
move_counts(const AimMatcher *matcher, int number, AimBitCounters *counters, CountAdder add)
{
	const AimBlock *block = matcher->probe.binding->blocks[number].block;

	if (counters == NULL)
		return;
	for (int word = 0;
		 matcher->counting == AIM_COUNT_MATCHES_AND_ERRORS && word * 64 < block->ncampaigns; word++)
	{
		int64 counts[64];

		for (uint64 counted = aim_bit_counters_read(counters, word, counts); counted != 0;
			 counted &= counted - 1)
		{
			int bit = pg_rightmost_one_pos64(counted);

			add(matcher->pending, aim_block_member(block, word * 64 + bit)->id, counts[bit]);
		}
	}
	aim_bit_counters_clear(counters);
}

/*
 * Move the matches that the index has found, and the unchecked events, from the matcher's bit
 * counters to the transaction's pending counts.  Call this after the last evaluation.
 */
void
aim_matcher_count(AimMatcher *matcher)
{
	for (int number = 0; matcher->ncounted > 0 && number < matcher->probe.binding->nblocks;
		 number++)
	{
		move_counts(matcher, number, matcher->counts[number], aim_pending_counts_matches);
		if (unlikely(matcher->unchecked_counts != NULL))
			move_counts(matcher, number, matcher->unchecked_counts[number],
						aim_pending_counts_unchecked);
	}
	matcher->ncounted = 0;
}

/*
 * Warn that a campaign could not be checked, unless the last such warning was for this statement.
 * "statement" is a number that no other statement of the session has, or else 0.
 */
void
aim_matcher_warn_unchecked(const AimMatrix *matrix, const char *campaign, bool is_timed,
						   uint64 statement)
{
	static uint64 last_statement;

	if (statement != 0 && statement == last_statement)
		return;
	last_statement = statement;
	if (aim_matcher_warning_hook != NULL)
		aim_matcher_warning_hook(matrix, campaign,
								 &(ErrorData){.sqlerrcode = ERRCODE_WARNING, .message = ""});
	if (is_timed)
		ereport(WARNING,
				errmsg("campaign \"%s\" of matrix \"%s\" was not checked for a profile", campaign,
					   matrix->name),
				errdetail("The profile has moved too far past the period that ended when the timer "
						  "was due."));
	else
		ereport(
			WARNING,
			errmsg("campaign \"%s\" of matrix \"%s\" was not checked for a late event", campaign,
				   matrix->name),
			errdetail("The event is later than the lateness of a window that the campaign names, "
					  "or older than what that has kept, or too late for its WITHIN or at_end_of."),
			errhint(
				"aim_stat_campaigns.unchecked counts all such events. If a window is the cause, "
				"raise the matrix's lateness."));
}

static void
warn_unchecked_once(const AimMatcher *matcher, const AimCampaign *campaign)
{
	if (matcher->warnings->has_unchecked)
		return;
	matcher->warnings->has_unchecked = true;
	aim_matcher_warn_unchecked(matcher->matrix, aim_campaign_name(campaign), matcher->is_timed,
							   matcher->warnings->statement);
}

/* Raise an error if one of these campaigns of a block, which are unchecked, is live. */
static void
refuse_unchecked(const AimMatcher *matcher, const AimBlock *block, const uint64 *campaigns)
{
	for (int bit = 0; bit < block->ncampaigns; bit++)
		if ((campaigns[bit / 64] & aim_bit(bit)) != 0 &&
			aim_block_campaign(block, bit)->mode == AIM_MODE_LIVE)
			ereport(ERROR, errcode(ERRCODE_DATA_EXCEPTION),
					errmsg("cannot decide on an event that is too late for campaign \"%s\" of "
						   "matrix \"%s\"",
						   aim_campaign_name(aim_block_campaign(block, bit)),
						   matcher->matrix->name),
					errdetail(
						"The event is later than the lateness of a window that the campaign names, "
						"or older than what that has kept, or too late for its WITHIN."),
					errhint("If a window is the cause, raise the matrix's lateness. Otherwise add "
							"the event with INSERT."));
}

/* Count a match context as unchecked for some of a block's campaigns, and warn of the first. */
void
aim_matcher_report_unchecked(AimMatcher *matcher, int block, const uint64 *campaigns)
{
	const AimBinding *binding = matcher->probe.binding;
	int word = 0;

	while (word < AIM_BLOCK_WORDS && campaigns[word] == 0)
		word++;
	if (word == AIM_BLOCK_WORDS || matcher->counting != AIM_COUNT_MATCHES_AND_ERRORS)
		return;
	if (matcher->warnings->is_decision && !matcher->is_timed)
		refuse_unchecked(matcher, binding->blocks[block].block, campaigns);
	if (matcher->unchecked_counts == NULL)
		matcher->unchecked_counts =
			MemoryContextAllocZero(matcher->context, binding->nblocks * sizeof(AimBitCounters *));
	if (matcher->unchecked_counts[block] == NULL)
		matcher->unchecked_counts[block] = aim_bit_counters_create(matcher->context);
	aim_bit_counters_add(matcher->unchecked_counts[block], campaigns);

	warn_unchecked_once(matcher,
						aim_block_campaign(binding->blocks[block].block,
										   word * 64 + pg_rightmost_one_pos64(campaigns[word])));
}

/* Count and report an event that has come after the end of a campaign's at_end_of. */
void
aim_matcher_report_past_end(const AimMatcher *matcher, const AimCampaign *campaign)
{
	aim_pending_counts_unchecked(matcher->pending, campaign->id, 1);
	warn_unchecked_once(matcher, campaign);
}

/* Count and report that a pattern has fired without a row, as its attempt predates its emit. */
void
aim_matcher_report_no_row(const AimMatcher *matcher, const AimCampaign *campaign)
{
	aim_pending_counts_error(matcher->pending, campaign->id,
							 "an attempt from before emit was changed has fired without a row");
	if (matcher->warnings->has_no_row)
		return;
	matcher->warnings->has_no_row = true;
	ereport(
		WARNING,
		errmsg("campaign \"%s\" of matrix \"%s\" has fired without emitting a row",
			   aim_campaign_name(campaign), matcher->matrix->name),
		errdetail("Its attempt began before emit was changed, and has not kept what that needs."));
}

/* Return whether the current user may see error messages, which can quote a profile's values. */
static bool
may_show_errors(const AimMatrix *matrix)
{
	return aim_matrix_shows_firings(matrix, GetUserId()) &&
		   (!InSecurityRestrictedOperation() || aim_matrix_shows_firings(matrix, GetOuterUserId()));
}

static int
describe_failure(const AimMatrix *matrix, const char *campaign, const char *message)
{
	if (!may_show_errors(matrix))
		return errmsg("campaign \"%s\" of matrix \"%s\" failed", campaign, matrix->name);
	return errmsg("campaign \"%s\" of matrix \"%s\" failed: %s", campaign, matrix->name, message);
}

static int
hint_failure(const ErrorData *error)
{
	if (error->sqlerrcode != ERRCODE_UNDEFINED_TABLE &&
		error->sqlerrcode != ERRCODE_UNDEFINED_FUNCTION &&
		error->sqlerrcode != ERRCODE_UNDEFINED_OBJECT)
		return 0;
	return errhint("A campaign's functions run with search_path set to pg_catalog, so the names in "
				   "their bodies need a schema.");
}

/* Warn that a campaign has failed, and is skipped for an event or a profile. */
void
aim_matcher_warn(const AimMatrix *matrix, const char *campaign, const ErrorData *error,
				 bool is_timed)
{
	ereport(
		WARNING, errcode(error->sqlerrcode), describe_failure(matrix, campaign, error->message),
		errdetail("It is skipped for each %s that it fails on.", is_timed ? "profile" : "event"),
		hint_failure(error));
}

/*
 * Return true if an error of a campaign fails the statement.  "has_event" is false for what was
 * due.
 */
bool
aim_matcher_aborts(const AimMatcher *matcher, const AimCampaign *campaign, bool has_event)
{
	return aim_campaign_aborts(campaign) ||
		   (matcher->warnings->is_decision && has_event && campaign->mode == AIM_MODE_LIVE);
}

/*
 * Deal with an error that a campaign's condition, action or emit has raised: raise an error if it
 * aborts, or else count it, and warn if the campaign has not failed before in this statement.
 */
void
aim_matcher_report(AimMatcher *matcher, int position, const AimCampaign *campaign, bool has_event,
				   const ErrorData *error)
{
	const char *name = aim_campaign_name(campaign);
	bool aborts = aim_matcher_aborts(matcher, campaign, has_event);
	AimWarnings *warnings = matcher->warnings;
	MemoryContext caller;

	/* In a chain of actions, the campaign that failed first is the one to name. */
	if (aborts && error->funcname != NULL && strcmp(error->funcname, __func__) == 0 &&
		may_show_errors(matcher->matrix))
		ReThrowError(unconstify(ErrorData *, error));

	if (aborts)
		ereport(ERROR, errcode(error->sqlerrcode),
				describe_failure(matcher->matrix, name, error->message), hint_failure(error));

	aim_pending_counts_error(matcher->pending, campaign->id, error->message);
	if (bms_is_member(position, warnings->positions))
		return;

	caller = MemoryContextSwitchTo(warnings->context);
	warnings->positions = bms_add_member(warnings->positions, position);
	MemoryContextSwitchTo(caller);

	if (aim_matcher_warning_hook != NULL)
		aim_matcher_warning_hook(matcher->matrix, name, error);
	aim_matcher_warn(matcher->matrix, name, error, matcher->is_timed);
}
