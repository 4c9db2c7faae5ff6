/*
 * policy.c
 *		Which matches fire.
 *
 * A match of a live campaign fires unless its once_per window covers the profile's mark for it.
 * Both the window and the mark go by the profile's last_event_at, never by a clock, and the mark is
 * part of the version, so it commits, rolls back and recovers with the event that set it.
 */
#include "postgres.h"

#include "aggregate/advance.h"
#include "campaign/policy.h"
#include "catalog/sandbox.h"
#include "store/marks.h"

bool
aim_policy_takes_window(const AimWindow *once_per)
{
	return once_per->kind == AIM_WINDOW_TUMBLING || once_per->kind == AIM_WINDOW_LIFETIME ||
		   once_per->kind == AIM_WINDOW_SLIDING;
}

static int
compare_mark(const void *id, const void *mark)
{
	int64 wanted = *(const int64 *) id;
	int64 found = ((const AimMark *) mark)->campaign;

	return (wanted > found) - (wanted < found);
}

/* May the campaign fire for a profile that is read at "at"? */
bool
aim_policy_allows(AimMatcher *matcher, const AimCampaign *campaign, const AimObject *version,
				  TimestampTz at)
{
	const AimWindow *window;
	const AimMark *mark;
	AimPeriod *period;
	int nmarks;

	if (campaign->once_per == AIM_NO_ONCE_PER)
		return true;

	mark = aim_marks_read(&matcher->writes->store->pool, version, &nmarks);
	if (nmarks > 0)
		mark = bsearch(&campaign->id, mark, nmarks, sizeof(AimMark), compare_mark);
	if (mark == NULL)
		return true;

	window = (const AimWindow *) aim_index_at(matcher->index, matcher->index->windows) +
			 campaign->once_per;
	if (window->kind == AIM_WINDOW_SLIDING)
		return mark->fired_at < aim_period_horizon(window, matcher->matrix->zone, at);

	period = &matcher->periods[campaign->once_per];
	if (at < period->start || at >= period->end)
		*period = aim_period_containing(window, matcher->matrix->zone, at);
	return mark->fired_at < period->start;
}

/* Would any of a version's marks keep its campaign from firing at that time? */
bool
aim_policy_has_live_mark(const AimIndex *index, pg_tz *zone, AimPool *pool,
						 const AimObject *version, TimestampTz at)
{
	const AimWindow *windows = aim_index_at(index, index->windows);
	int nmarks;
	const AimMark *marks = aim_marks_read(pool, version, &nmarks);

	for (int i = 0; i < nmarks; i++)
	{
		const AimCampaign *campaign = aim_index_find_campaign(index, marks[i].campaign);

		if (campaign != NULL && campaign->once_per != AIM_NO_ONCE_PER &&
			marks[i].fired_at >= aim_period_horizon(&windows[campaign->once_per], zone, at))
			return true;
	}
	return false;
}

static bool
still_exists(int64 campaign, const void *index)
{
	return aim_index_find_campaign(index, campaign) != NULL;
}

static void
set_marks(const AimSighting *sighting, AimObject *version, const int64 *campaigns, int count)
{
	const AimMatcher *matcher = sighting->matcher;
	AimPool *pool = &matcher->writes->store->pool;
	TimestampTz at = sighting->profile->last_event_at;

	aim_marks_set(pool, version, campaigns, count, at, still_exists, matcher->index);
	aim_advance_check_size(matcher->matrix->layout, pool, version);
	matcher->log_marks(matcher->log, sighting->key_word, at, campaigns, count);
}

static void
fire_sighting(AimSightings *kept, const AimSighting *sighting)
{
	AimMatcher *matcher = sighting->matcher;
	const AimCandidate *candidates = kept->candidates + sighting->first_candidate;
	AimObject *version = aim_object_at(&matcher->writes->store->pool, sighting->write->version);
	TimestampTz at = sighting->profile->last_event_at;
	int64 *marked = palloc(sighting->ncandidates * sizeof(int64));
	int nmarked = 0;
	AimOccasion occasion = {matcher->matrix,	matcher->index, sighting->profile,
							sighting->key_word, sighting->time, kept->event_slot};

	ExecStoreMinimalTuple(sighting->event, kept->event_slot, false);
	for (int i = 0; i < sighting->ncandidates; i++)
	{
		const AimCampaign *campaign = aim_index_campaign(matcher->index, candidates[i].campaign);

		if (!candidates[i].matches || campaign->mode != AIM_MODE_LIVE ||
			!aim_policy_allows(matcher, campaign, version, at))
			continue;

		aim_firing_add(kept->firings, &occasion, campaign);
		aim_tally_counts(&matcher->edition->tally, candidates[i].campaign)->firings++;
		if (campaign->once_per != AIM_NO_ONCE_PER)
			marked[nmarked++] = campaign->id;
	}
	if (nmarked > 0)
		set_marks(sighting, version, marked, nmarked);
}

/* Turning values into JSON can run a user's casts, and depends on the time zone. */
void
aim_policy_fire(AimSightings *kept)
{
	for (int i = 0; i < kept->nsightings;)
	{
		const AimMatrix *matrix = kept->sightings[i].matcher->matrix;
		AimSandbox sandbox;

		aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
		for (; i < kept->nsightings && kept->sightings[i].matcher->matrix == matrix; i++)
			fire_sighting(kept, &kept->sightings[i]);
		aim_sandbox_leave(&sandbox);
	}
	aim_firing_write(kept->firings);
}
