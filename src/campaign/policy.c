/*
 * policy.c
 *		Which matches fire.
 *
 * A match of a live campaign fires unless its once_per window covers the profile's mark for it, or
 * its budget is spent.  Both the window and the mark go by the profile's last_event_at, never by a
 * clock, and the mark is part of the version, so it commits, rolls back and recovers with the event
 * that set it.
 *
 * A campaign with an action has fired only if that succeeds.  Its matches are put by, and are
 * decided when the actions run; see ingest/deliver.c.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "aggregate/advance.h"
#include "campaign/policy.h"
#include "catalog/sandbox.h"
#include "store/marks.h"

/* A mark is a time, which a window of events knows nothing of.  A half-life covers all times. */
bool
aim_policy_takes_window(const AimWindow *once_per)
{
	return once_per->kind == AIM_WINDOW_TUMBLING || once_per->kind == AIM_WINDOW_STEPWISE ||
		   once_per->kind == AIM_WINDOW_SLIDING || once_per->kind == AIM_WINDOW_LIFETIME;
}

static TimestampTz
horizon_of(AimMatcher *matcher, const AimWindow *window, TimestampTz at)
{
	uint32 count = Min(matcher->nwindows, AIM_KEPT_HORIZONS);
	uint32 i = 0;

	while (i < count && !aim_window_equal(&matcher->windows[i], window))
		i++;
	if (i == count)
	{
		i = matcher->nwindows++ % AIM_KEPT_HORIZONS;
		matcher->windows[i] = *window;
		matcher->horizons[i] = (AimHorizon){0};
	}
	return aim_period_move_horizon(&matcher->horizons[i], window, matcher->matrix->zone, at);
}

/* Does once_per let the campaign fire for a profile that is read at "at"? */
bool
aim_policy_allows(AimMatcher *matcher, const AimCampaign *campaign, const AimWrite *write,
				  TimestampTz at)
{
	AimPool *pool = &matcher->writes->store->pool;
	const AimMark *mark;

	if (!campaign->has_once_per || write->version == AIM_NO_REF)
		return true;
	mark = aim_marks_find(pool, aim_object_at(pool, write->version), campaign->id);
	return mark == NULL || mark->fired_at < horizon_of(matcher, &campaign->once_per, at);
}

/* Would any of a version's marks keep its campaign from firing at that time? */
bool
aim_policy_has_live_mark(const AimIndex *index, pg_tz *zone, AimPool *pool,
						 const AimObject *version, TimestampTz at)
{
	int nmarks;
	const AimMark *marks = aim_marks_read(pool, version, &nmarks);

	for (int i = 0; i < nmarks; i++)
	{
		const AimCampaign *campaign = aim_index_find_campaign(index, marks[i].campaign);

		if (campaign != NULL && campaign->has_once_per &&
			marks[i].fired_at >= aim_period_horizon(&campaign->once_per, zone, at))
			return true;
	}
	return false;
}

static bool
still_exists(int64 campaign, const void *index)
{
	return aim_index_find_campaign(index, campaign) != NULL;
}

/*
 * Mark campaigns, whose ids rise.  With "prunes", drop the marks of those that the edition lacks.
 */
void
aim_policy_mark(AimMatcher *matcher, AimObject *version, const int64 *campaigns, int count,
				TimestampTz at, bool prunes)
{
	AimPool *pool = &matcher->writes->store->pool;

	aim_marks_set(pool, version, campaigns, count, at, prunes ? still_exists : NULL,
				  prunes ? &matcher->edition->index : NULL);
	aim_advance_check_size(matcher->matrix->layout, pool, version);
}

static int
compare_candidates(const void *a, const void *b)
{
	int64 left = ((const AimCandidate *) a)->id;
	int64 right = ((const AimCandidate *) b)->id;

	return (left > right) - (left < right);
}

/* True if it has fired now. */
static bool
fire_candidate(AimFiringWriter *writer, AimOccasion *occasion, const AimCandidate *candidate)
{
	const AimCampaign *campaign = aim_candidate_campaign(candidate);
	const AimBlock *block = aim_candidate_block(candidate)->block;
	const AimSighting *sighting = candidate->sighting;
	AimMatcher *matcher = sighting->matcher;

	CHECK_FOR_INTERRUPTS();
	if (matcher->tally != NULL && campaign->action != 0)
	{
		if (aim_tally_has_budget(matcher->tally, campaign))
			aim_firing_defer(writer,
							 aim_firing_make(writer, occasion, block, aim_candidate_bit(candidate)),
							 &(AimDeferral){matcher, campaign, candidate->seat, sighting->write,
											aim_sighting_now(sighting)});
		return false;
	}

	if (matcher->tally != NULL ? !aim_tally_firing(matcher->tally, campaign)
							   : matcher->nrehearsed++ >= campaign->budget)
		return false;
	aim_firing_add(writer, aim_firing_make(writer, occasion, block, aim_candidate_bit(candidate)));
	return true;
}

/* The candidates are those of one sighting. */
static void
fire_sighting(AimFiringWriter *writer, AimCandidate *candidates, int count)
{
	AimSighting *sighting = candidates->sighting;
	AimMatcher *matcher = sighting->matcher;
	const AimWrite *write = &matcher->writes->writes[sighting->write];
	TimestampTz at = aim_sighting_now(sighting);
	AimOccasion occasion = {matcher->probe.reader};
	int64 *marked = palloc(count * sizeof(int64));
	int nmarked = 0;

	aim_reader_turn_to(occasion.reader, sighting);
	qsort(candidates, count, sizeof(AimCandidate), compare_candidates);
	for (const AimCandidate *candidate = candidates; candidate < candidates + count; candidate++)
		if (fire_candidate(writer, &occasion, candidate) &&
			aim_candidate_campaign(candidate)->has_once_per)
			marked[nmarked++] = candidate->id;
	if (nmarked == 0)
		return;

	aim_policy_mark(matcher, aim_object_at(&matcher->writes->store->pool, write->version), marked,
					nmarked, at, matcher->edition != NULL);
	if (matcher->log_marks != NULL)
		matcher->log_marks(matcher->log, sighting->views[AIM_SUBJECT_PROFILE].key_word, at, marked,
						   nmarked);
}

/*
 * Of the first candidate's sighting: move those that once_per allows to the front, and count both.
 */
static int
sort_out(AimCandidate *candidates, const AimCandidate *end, int *nallowed)
{
	const AimSighting *sighting = candidates->sighting;
	const AimWrite *write = &sighting->matcher->writes->writes[sighting->write];
	int count = 0;

	for (*nallowed = 0; candidates + count < end && candidates[count].sighting == sighting; count++)
		if (aim_policy_allows(sighting->matcher, aim_candidate_campaign(&candidates[count]), write,
							  aim_sighting_now(sighting)))
			candidates[(*nallowed)++] = candidates[count];
	return count;
}

/* Turning values into JSON can run a user's casts, and depends on the time zone. */
void
aim_policy_fire(AimSightings *kept)
{
	const AimCandidate *end = kept->candidates + kept->ncandidates;
	Oid sandboxed = InvalidOid;
	MemoryContext scratch;
	MemoryContext caller;
	AimSandbox sandbox;

	if (kept->ncandidates == 0)
		return;
	scratch = AllocSetContextCreate(CurrentMemoryContext, "aim firings", ALLOCSET_DEFAULT_SIZES);
	caller = MemoryContextSwitchTo(scratch);

	for (AimCandidate *next = kept->candidates; next < end;)
	{
		const AimMatrix *matrix = next->sighting->matcher->matrix;
		int nallowed;
		int count = sort_out(next, end, &nallowed);

		if (nallowed > 0 && matrix->relid != sandboxed)
		{
			if (OidIsValid(sandboxed))
				aim_sandbox_leave(&sandbox);
			aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
			sandboxed = matrix->relid;
		}
		if (nallowed > 0)
			fire_sighting(kept->firings, next, nallowed);
		next += count;
	}
	if (OidIsValid(sandboxed))
		aim_sandbox_leave(&sandbox);

	aim_firing_write(kept->firings);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}
