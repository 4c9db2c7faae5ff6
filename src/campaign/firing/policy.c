/*
 * policy.c
 *		The rules that say whether a match fires: on_change, once_per, budget and holdout.
 *
 * Each rule is written here once.  fire.c acts on the decisions.  The one change that this file
 * makes to a profile is to move back marks that lie in the future.
 *
 * once_per and on_change go by the profile's marks.  A firing leaves a mark with the time at which
 * the profile was read, and the campaign does not fire again while its once_per window covers that
 * time.  An on_change campaign keeps a second mark, its match mark, for as long as it matches.  A
 * campaign in a group also leaves the group's mark, and goes by the later of the two.
 */
#include "postgres.h"

#include <math.h>

#include "access/transam.h"
#include "common/hashfn.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "campaign/firing/policy.h"
#include "expr/clock.h"
#include "store/attempts.h"
#include "window/period.h"

/* The horizons of this many once_per windows are cached. */
#define AIM_CACHED_HORIZONS 8

/* Servers' clocks may differ by this much, and none be wrong. */
#define AIM_CLOCK_SLACK_US USECS_PER_MINUTE

typedef struct CachedHorizon
{
	AimWindow window;
	pg_tz *zone;
	AimHorizon horizon;
} CachedHorizon;

/*
 * Return the earliest time that a window covers at "at".  Calendar arithmetic is slow, and the
 * result mostly stays the same for a whole period, so it is cached.
 */
static TimestampTz
horizon_of(const AimWindow *window, pg_tz *zone, TimestampTz at)
{
	static CachedHorizon cache[AIM_CACHED_HORIZONS];
	static uint32 nadded;
	CachedHorizon *entry = cache;
	AimHorizon horizon;

	while (entry < cache + AIM_CACHED_HORIZONS &&
		   (entry->zone != zone || !aim_window_equal(&entry->window, window)))
		entry++;
	if (entry == cache + AIM_CACHED_HORIZONS)
	{
		entry = &cache[nadded++ % AIM_CACHED_HORIZONS];
		*entry = (CachedHorizon){.window = *window, .zone = zone};
	}

	/* Work on a copy, so that an error cannot leave half an entry. */
	horizon = entry->horizon;
	aim_period_move_horizon(&horizon, window, zone, at);
	entry->horizon = horizon;
	return horizon.time;
}

/*
 * Return whether once_per lets a campaign fire for a profile that is read at "at".  "fired_at" is
 * the time of the profile's mark for the campaign, or DT_NOBEGIN if it has none.
 */
bool
aim_policy_once_per_allows(const AimCampaign *campaign, pg_tz *zone, TimestampTz fired_at,
						   TimestampTz at)
{
	return !campaign->has_once_per || fired_at == DT_NOBEGIN ||
		   fired_at < horizon_of(&campaign->once_per, zone, at);
}

/*
 * Return whether a match passes both once_per and the budget.  The times are as for
 * aim_policy_once_per_allows().  Nothing is spent, so another session may yet take the budget.
 */
bool
aim_policy_admits(const AimMatcher *matcher, const AimCampaign *campaign, TimestampTz fired_at,
				  TimestampTz at)
{
	return aim_policy_once_per_allows(campaign, matcher->matrix->zone, fired_at, at) &&
		   aim_pending_counts_has_budget(matcher->pending, campaign);
}

static bool
is_enum(Oid type, Oid unused)
{
	return type_is_enum(type);
}

/*
 * Hash a column of a key, so that equal values have the same hash on every server.  That is true of
 * the functions for hash partitioning, but for that of enums.
 */
static uint64
hash_column(const AimKeyDesc *desc, int column, Datum value, uint64 seed)
{
	Oid type = desc->types[column]->type_id;
	FmgrInfo *function =
		&lookup_type_cache(type, TYPECACHE_HASH_EXTENDED_PROC_FINFO)->hash_extended_proc_finfo;
	const char *text;
	Oid output;
	bool is_varlena;

	if (OidIsValid(function->fn_oid) &&
		(type < FirstNormalObjectId || !aim_key_type_contains(type, is_enum, InvalidOid)))
		return DatumGetUInt64(FunctionCall2Coll(function,
												TupleDescAttr(desc->tupdesc, column)->attcollation,
												value, UInt64GetDatum(seed)));
	getTypeOutputInfo(type, &output, &is_varlena);
	text = OidOutputFunctionCall(output, value);
	return hash_bytes_extended((const unsigned char *) text, (int) strlen(text), seed);
}

/*
 * Return true if a key is in a campaign's holdout.  The keys that one picks are among those of any
 * greater one.  Call this in a sandbox.
 */
bool
aim_policy_holds_out(const AimCampaign *campaign, const AimKeyDesc *desc, uint64 key_word)
{
	Datum values[AIM_MAX_KEY_COLUMNS];
	AimKeyNulls nulls = aim_key_deform(desc, key_word, values);
	uint64 hash = campaign->holdout_seed;

	for (int i = 0; i < desc->ncolumns; i++)
		hash = hash_bytes_uint32_extended(
			i, aim_key_is_null(nulls, i) ? hash : hash_column(desc, i, values[i], hash));
	return (double) (hash >> 32) < ldexp(campaign->holdout, 32);
}

static inline TimestampTz
time_of(const AimMark *mark)
{
	return mark != NULL ? mark->at : DT_NOBEGIN;
}

static inline TimestampTz
later_of(TimestampTz time, const AimMark *mark)
{
	return mark != NULL && mark->at > time ? mark->at : time;
}

/*
 * Return the time of a claimed profile's last firing that counts for a campaign's once_per, or
 * DT_NOBEGIN if it has none.  "write" is the profile's position in the batch's write set.
 */
TimestampTz
aim_policy_fired_at(const AimBatch *batch, uint32 write, const AimCampaign *campaign)
{
	AimPool *pool = &batch->writes->store->pool;
	AimRef version = batch->writes->writes[write].version;
	TimestampTz own;

	if (!campaign->has_once_per)
		return DT_NOBEGIN;
	own = time_of(aim_marks_look_up(pool, version, campaign->id));
	if (likely(aim_campaign_group(campaign) == AIM_NO_GROUP))
		return own;
	return later_of(own, aim_marks_look_up(pool, version, campaign->group));
}

/* Like aim_policy_fired_at(), by a copy of a profile's marks. */
TimestampTz
aim_policy_fired_at_among(AimBox marks, const AimCampaign *campaign)
{
	return later_of(time_of(aim_marks_find(marks, campaign->id)),
					aim_marks_find(marks, aim_campaign_group(campaign)));
}

/*
 * Return the time of a claimed profile's match mark for an on_change campaign, or DT_NOBEGIN if the
 * campaign did not match at its previous event or check.
 */
TimestampTz
aim_policy_matched_at(const AimBatch *batch, uint32 write, const AimCampaign *campaign)
{
	const AimWriteSet *set = batch->writes;

	return time_of(aim_marks_look_up(&set->store->pool, set->writes[write].version,
									 aim_match_mark(campaign->id)));
}

/*
 * List the match marks that an event ends on its claimed profile: those of the matcher's on_change
 * campaigns, except, if "spares_kept" is set, the ones that the match context keeps or is not
 * checked for.  Returns their ids in rising order, palloc'd, and sets "*count".
 */
int64 *
aim_policy_ended_matches(const AimBatch *batch, AimMatchContext *match, bool spares_kept,
						 int *count)
{
	AimPool *pool = &batch->writes->store->pool;
	AimRef version = batch->writes->writes[match->write].version;
	AimBinding *binding = match->matcher->probe.binding;
	int64 *marks = NULL;
	int nmarks = 0;

	if (aim_store_profile_exists(version))
		marks = aim_marks_list_matches(pool, aim_object_at(pool, version), &nmarks);
	*count = 0;
	for (int i = 0; i < nmarks; i++)
	{
		int64 campaign = aim_mark_campaign(&(AimMark){marks[i]});

		if (!(spares_kept &&
			  (aim_match_context_keeps_match(match, campaign) ||
			   (match->checked != NULL && !aim_id_set_contains(&match->checked_ids, campaign)))) &&
			aim_id_set_contains(match->old_event != NULL && spares_kept
									? &binding->on_change_and_update
									: &binding->on_change,
								campaign))
			marks[(*count)++] = marks[i];
	}
	if (*count > 1)
		qsort(marks, *count, sizeof(int64), aim_id_compare);
	return marks;
}

/*
 * Return true if a mark was set while the server's clock was ahead: it is later than the time "at"
 * at which its profile is read, and than the present.  A timer leaves such a mark without an event,
 * so pipeline/clock_ahead.c does not find it.
 */
static inline bool
is_ahead(const AimMatrix *matrix, TimestampTz fired_at, TimestampTz at)
{
	return unlikely(fired_at > at) && fired_at > GetCurrentTimestamp() + AIM_CLOCK_SLACK_US &&
		   !aim_matrix_is_younger_than(matrix, aim_clock_now());
}

/*
 * Like aim_policy_fired_at(), for a match that is judged at "at".  If that firing is in the future,
 * the profile's marks are first moved back to the present, so that once_per runs from now.
 */
TimestampTz
aim_policy_mend_fired_at(AimBatch *batch, const AimMatchContext *match, const AimCampaign *campaign,
						 TimestampTz at)
{
	TimestampTz fired_at = aim_policy_fired_at(batch, match->write, campaign);

	if (!is_ahead(batch->matrix, fired_at, at))
		return fired_at;
	fired_at = Max(at, aim_clock_now());
	aim_batch_move_marks_back(batch, &batch->writes->writes[match->write],
							  match->images[AIM_INPUT_PROFILE].key_word, fired_at);
	return fired_at;
}

/*
 * Return whether a timer's match would fire, or set or move a mark.  This goes by the marks in the
 * profile image, and so needs no claim.
 */
bool
aim_policy_would_act(const AimCandidate *candidate)
{
	const AimCampaign *campaign = aim_candidate_campaign(candidate);
	AimMatchContext *match = candidate->match;
	TimestampTz at = aim_match_context_now(match);
	TimestampTz fired_at;

	if (campaign->on_change)
	{
		aim_match_context_keep_match(match, campaign->id);
		return aim_marks_find(aim_match_context_marks(match), aim_match_mark(campaign->id)) == NULL;
	}
	fired_at = aim_policy_fired_at_among(aim_match_context_marks(match), campaign);
	return aim_policy_admits(match->matcher, campaign, fired_at, at) ||
		   (campaign->has_once_per && is_ahead(match->matcher->matrix, fired_at, at));
}

/* Return whether a group's mark would keep one of its campaigns from firing at "at". */
static bool
group_mark_holds(const AimIndex *index, pg_tz *zone, const AimMark *mark, TimestampTz at)
{
	for (int number = 0; number < index->nblocks; number++)
	{
		const AimBlock *block = index->blocks[number];
		const AimGroupWindow *windows = aim_flat_at(block, block->group_windows);

		for (int i = 0; i < block->ngroup_windows; i++)
			if (windows[i].group == mark->id &&
				mark->at >= horizon_of(&windows[i].once_per, zone, at))
				return true;
	}
	return false;
}

/*
 * Return whether a version has an attempt that is due or open at "at", or a mark that would keep
 * its campaign from firing then.  The profile has ended, and its next event is a first one, so only
 * a timer's match mark still holds.
 */
bool
aim_policy_has_live_mark(const AimIndex *index, pg_tz *zone, AimPool *pool,
						 const AimObject *version, TimestampTz at)
{
	int nmarks;
	const AimMark *marks = aim_marks_read(pool, version, &nmarks);
	AimBox attempts = aim_version_attempts(pool, version);

	AIM_ATTEMPTS_FOREACH (attempt, attempts)
		if ((attempt->state == AIM_ATTEMPT_DUE || attempt->ends_at > at) &&
			aim_campaign_keeps_attempt(aim_index_find_campaign(index, attempt->campaign),
									   attempt->version))
			return true;
	for (int i = 0; i < nmarks; i++)
	{
		const AimCampaign *campaign = aim_index_find_campaign(index, aim_mark_campaign(&marks[i]));

		if (marks[i].id >= AIM_FIRST_GROUP_MARK && group_mark_holds(index, zone, &marks[i], at))
			return true;
		if (campaign == NULL)
			continue;
		if (aim_mark_is_match(&marks[i])
				? campaign->on_change && campaign->check_every_us != AIM_ON_EVENTS
				: !aim_policy_once_per_allows(campaign, zone, marks[i].at, at))
			return true;
	}
	return false;
}

/*
 * Return whether a campaign has yet to check a version at the end of a period, and so needs it
 * whole.
 */
bool
aim_policy_awaits_end(const AimIndex *index, AimPool *pool, const AimObject *version)
{
	AimBox attempts = aim_version_attempts(pool, version);

	AIM_ATTEMPTS_FOREACH (attempt, attempts)
	{
		const AimCampaign *campaign = aim_index_find_campaign(index, attempt->campaign);

		if (attempt->state == AIM_ATTEMPT_DUE &&
			aim_campaign_keeps_attempt(campaign, attempt->version) && campaign->has_at_end_of)
			return true;
	}
	return false;
}

/*
 * An AimMarkFilter.  An index that is out of date may lack a campaign that an action has added.  A
 * group's mark outlasts its campaigns, for the sake of those that take their place.
 */
static bool
may_exist(int64 campaign, const void *arg)
{
	const AimIndexVersion *index_version = arg;

	return campaign >= AIM_FIRST_GROUP_MARK ||
		   aim_index_find_campaign(&index_version->index, campaign) != NULL ||
		   !aim_index_version_is_current(index_version);
}

/*
 * Have a batch drop the marks of deleted campaigns as it sets others.  The index version must stay
 * open until the batch's actions have run.
 */
void
aim_policy_drop_dead_marks(AimBatch *batch, const AimIndexVersion *index_version)
{
	aim_batch_set_mark_filter(batch, may_exist, index_version);
}
