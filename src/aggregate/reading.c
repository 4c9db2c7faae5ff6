/*
 * reading.c
 *		Copying a version into a profile, as it reads at some time.
 *
 * A version's accumulators hold their windows as of its last event.  At a later time a tumbling
 * window may be empty, and a moving one may have lost its oldest events, so its state is merged
 * again from its tree.  Copying runs under the lock that keeps the version in place, and calls none
 * of a user's code.
 *
 * Campaigns read some windows at an earlier time than the rest of the profile: those that do not
 * cover a late event, and those whose period or step ends just when a timer is due.  That may take
 * what the version retains (retention.c).  A window for which that is not enough is *unavailable*.
 */
#include "postgres.h"

#include "aggregate/collection.h"
#include "aggregate/coverage.h"
#include "aggregate/reading.h"
#include "aggregate/retention.h"
#include "aggregate/session.h"
#include "aggregate/tree.h"
#include "compat.h"

/* How much to prefetch of a key and of a tree's root, whose real sizes are in those objects */
#define AIM_SMALL_KEY_BYTES 48
#define AIM_SMALL_TREE_BYTES 256

/* An accumulator that is to be copied, with the number of its group */
typedef struct Wanted
{
	const AimAccumulator *acc;
	int group;
	bool is_plain; /* can read_accumulator() do all that it needs? */

	/* The aggregate that copies parts of its collection, if any, and an AimSearch for each part. */
	const AimAggregate *copier;
	List *searches;
} Wanted;

/* What a reading keeps for a window. */
typedef struct GroupTimes
{
	AimHorizon horizon; /* at the clock */

	/* For a timer that is due when a period or step ends, what the window covered just before. */
	bool has_ended;
	TimestampTz ended_horizon;
} GroupTimes;

struct AimReading
{
	const AimLayout *layout;
	TimestampTz clock;
	TimestampTz event_time; /* of the event that is being judged, or DT_NOEND */
	TimestampTz due_at;		/* of the timer that is being checked */
	bool any_has_ended;
	bool wants_marks;
	bool needs_copy; /* see aim_reading_can_borrow() */
	List *wanted;	 /* of Wanted */
	List *boxed;	 /* the wanted accumulators that are boxed */
	List *groups;	 /* the numbers of the wanted accumulators' groups */

	GroupTimes times[FLEXIBLE_ARRAY_MEMBER]; /* by group */
};

/* Bring a group's horizon up to date with the reading's clock. */
static void
move_horizon(AimReading *reading, int group)
{
	if (reading->clock == DT_NOBEGIN)
		reading->times[group].horizon = (AimHorizon){DT_NOBEGIN};
	else
		aim_period_move_horizon(&reading->times[group].horizon,
								&reading->layout->groups[group].window, reading->layout->zone,
								reading->clock);
}

/*
 * Create a reading, in the current memory context, that has no attributes yet.  It reads each
 * profile at the later of "clock" and the profile's last event.
 */
AimReading *
aim_reading_create(const AimLayout *layout, TimestampTz clock)
{
	AimReading *reading =
		palloc0(offsetof(AimReading, times) + layout->ngroups * sizeof(GroupTimes));

	reading->layout = layout;
	reading->clock = clock;
	reading->event_time = DT_NOEND;
	return reading;
}

/* Change the time at which a reading reads profiles. */
void
aim_reading_set_clock(AimReading *reading, TimestampTz clock)
{
	ListCell *group;

	reading->clock = clock;
	foreach (group, reading->groups)
		move_horizon(reading, lfirst_int(group));
}

/* Have the reading judge an event with this time, so that no window is read which misses it. */
void
aim_reading_set_event(AimReading *reading, TimestampTz time)
{
	reading->event_time = time;
}

/*
 * Have the reading judge the period or step that ends when a timer is due, in each window that has
 * one.  "due_at" must not be after the clock, and is DT_NOBEGIN if there is no such time.
 */
void
aim_reading_set_due(AimReading *reading, TimestampTz due_at)
{
	const AimLayout *layout = reading->layout;
	ListCell *cell;

	reading->due_at = due_at;
	reading->any_has_ended = false;
	foreach (cell, reading->groups)
	{
		const AimWindowGroup *group = &layout->groups[lfirst_int(cell)];
		GroupTimes *times = &reading->times[lfirst_int(cell)];

		times->has_ended =
			due_at > MIN_TIMESTAMP && group->retention != AIM_NO_RETENTION && group->aligned &&
			aim_period_containing(&group->window, layout->zone, due_at).start == due_at;
		if (times->has_ended)
			times->ended_horizon = aim_period_horizon(&group->window, layout->zone, due_at - 1);
		reading->any_has_ended |= times->has_ended;
	}
}

/* Return the numbers of the groups whose accumulators the reading copies. */
const List *
aim_reading_groups(const AimReading *reading)
{
	return reading->groups;
}

/* Return the reading's entry for an attribute's nth accumulator, after adding it if it is new. */
static Wanted *
enter_wanted(AimReading *reading, const AimAttribute *attribute, int n)
{
	const AimAccumulator *acc = aim_layout_accumulator(
		reading->layout, attribute->aggregate->accumulators[n], attribute->at[n]);
	Wanted *wanted;
	ListCell *cell;

	foreach (cell, reading->wanted)
		if (((Wanted *) lfirst(cell))->acc == acc)
			return lfirst(cell);

	reading->groups = list_append_unique_int(reading->groups, attribute->group);
	move_horizon(reading, attribute->group);
	reading->needs_copy |= acc->group->is_delayed || acc->kind->merges_late;
	wanted = palloc(sizeof(Wanted));
	*wanted =
		(Wanted){acc, attribute->group,
				 !acc->group->is_delayed && acc->group->bounds == NULL && !acc->kind->merges_late};
	reading->wanted = lappend(reading->wanted, wanted);
	if (acc->kind->nwords == 0)
		reading->boxed = lappend(reading->boxed, unconstify(AimAccumulator *, acc));
	return wanted;
}

/*
 * Have the reading copy the part of an attribute's collection that the result asks for, which at
 * first is all.  The caller may change that before each copy.  If it adds several, the copy has the
 * parts of all.
 */
AimSearch *
aim_reading_add_search(AimReading *reading, const AimAttribute *attribute)
{
	Wanted *wanted = enter_wanted(reading, attribute, 0);
	AimSearch *search = palloc(sizeof(AimSearch));

	*search = AIM_SEARCH_ALL;
	wanted->copier = attribute->aggregate;
	wanted->searches = lappend(wanted->searches, search);
	wanted->is_plain = false;
	reading->needs_copy = true;
	return search;
}

/* Return true if the reading copies anything of an attribute's collection. */
bool
aim_reading_has_search(AimReading *reading, const AimAttribute *attribute)
{
	return enter_wanted(reading, attribute, 0)->searches != NIL;
}

/*
 * Have the reading copy an attribute's accumulators.  No other attribute can be read from a copy.
 */
void
aim_reading_add(AimReading *reading, const AimAttribute *attribute)
{
	enter_wanted(reading, attribute, 0);
	for (int i = 1;
		 i < AIM_MAX_AGGREGATE_ACCUMULATORS && attribute->aggregate->accumulators[i] != NULL; i++)
		enter_wanted(reading, attribute, i);
	if (attribute->aggregate->copy != NULL && !aim_reading_has_search(reading, attribute))
		aim_reading_add_search(reading, attribute);
}

/* Return true if aim_reading_borrow_latest() can serve the reading. */
bool
aim_reading_can_borrow(const AimReading *reading)
{
	return !reading->needs_copy;
}

/* Have aim_reading_copy() copy the marks too. */
void
aim_reading_add_marks(AimReading *reading)
{
	reading->wants_marks = true;
}

static AimBox
copy_box(AimBox box)
{
	if (box.data != NULL)
		box.data = memcpy(palloc(box.size_bytes), box.data, box.size_bytes);
	return box;
}

static void
put_accumulator(const AimAccumulator *acc, const AimPartial *partial, AimProfile *profile)
{
	if (acc->kind->nwords == 0)
		profile->boxes[acc->at] = copy_box(partial->box);
	for (int i = 0; i < acc->kind->nwords; i++)
		profile->words[acc->at + i] = partial->words[i];
}

static void
copy_key(AimPool *pool, const AimObject *version, AimProfile *profile)
{
	profile->boxes[AIM_REF_KEY] = copy_box(aim_box_at(pool, version->refs[AIM_REF_KEY]));
}

/* Prefetch the objects that aim_reading_copy() will follow from a version first. */
void
aim_reading_prefetch(const AimReading *reading, AimPool *pool, const AimObject *version)
{
	ListCell *item;

	if (version->refs[AIM_REF_KEY] != AIM_NO_REF)
		aim_prefetch_range(aim_object_at(pool, version->refs[AIM_REF_KEY]), AIM_SMALL_KEY_BYTES);
	foreach (item, reading->wanted)
	{
		const AimAccumulator *acc = ((Wanted *) lfirst(item))->acc;

		if (acc->has_tree && acc->extra < version->nrefs && version->refs[acc->extra] != AIM_NO_REF)
			aim_prefetch_range(aim_object_at(pool, version->refs[acc->extra]),
							   AIM_SMALL_TREE_BYTES);
	}
}

/* Return an accumulator's state at a time that is not before the version's last event. */
static inline AimPartial
read_accumulator(const AimAccumulator *acc, AimPool *pool, AimObject *version, TimestampTz time,
				 TimestampTz horizon)
{
	TimestampTz last_event_at = aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];

	if (last_event_at < horizon)
		return (AimPartial){0};
	if (acc->kind->collection != NULL)
		return aim_collection_read(acc, pool, version, horizon);
	if (acc->has_tree && time > last_event_at && acc->extra < version->nrefs)
		return aim_tree_fold(&(AimTree){acc, pool, &version->refs[acc->extra]}, horizon);
	return aim_accumulator_load_any(acc, pool, version);
}

/* Copy what a window covers of a wanted accumulator. */
static void
copy_covered(const Wanted *wanted, const AimRetention *window, const AimCoverage *coverage,
			 AimProfile *profile)
{
	const AimAccumulator *acc = wanted->acc;

	if (acc->kind->merges_late)
		profile->boxes[acc->at] = aim_coverage_list_states(window, coverage, acc);
	else
	{
		AimPartial partial = aim_coverage_read(window, coverage, acc);

		put_accumulator(acc, &partial, profile);
	}
	if (wanted->copier != NULL)
		profile->boxes[acc->extra] =
			aim_coverage_list_members(window, coverage, acc, wanted->copier, wanted->searches);
}

/* Copy one group's wanted accumulators again, for other events than its window covers now. */
static void
copy_group(const AimReading *reading, const AimRetention *window, const AimCoverage *coverage,
		   AimProfile *profile)
{
	ListCell *item;

	foreach (item, reading->wanted)
		if (((const Wanted *) lfirst(item))->acc->group == window->group)
			copy_covered(lfirst(item), window, coverage, profile);
}

/*
 * Copy one group's wanted accumulators again, as they read at "through", whose horizon is "from".
 * Returns false, and copies nothing, if the version has not retained enough for that.
 */
static bool
copy_earlier(const AimReading *reading, const AimRetention *window, TimestampTz from,
			 TimestampTz through, AimProfile *profile)
{
	AimCoverage coverage;

	if (!aim_coverage_earlier(window, through, from, &coverage))
		return false;
	copy_group(reading, window, &coverage, profile);
	return true;
}

/*
 * Copy a session window's wanted accumulators again, for the session of the event that is being
 * judged.  Returns false, and copies nothing, if the version has not retained enough for that.
 */
static bool
copy_session(const AimReading *reading, const AimRetention *window, AimProfile *profile)
{
	AimCoverage coverage;

	if (!aim_coverage_of_session(window, reading->event_time, &coverage))
		return false;
	copy_group(reading, window, &coverage, profile);
	return true;
}

/*
 * Return true if a window that is read at "now", without its delay if it has one, covers the event
 * that is being judged.
 */
static bool
covers_event(const AimReading *reading, const AimRetention *window, TimestampTz now)
{
	const AimWindowGroup *group = window->group;
	AimHorizon unknown = {0};
	AimHorizon cache = group->is_delayed ? unknown : group->horizon;
	TimestampTz horizon = aim_period_move_horizon(&cache, &group->undelayed, group->zone, now);

	if (group->bounds == NULL || window->version == NULL)
		return reading->event_time >= horizon;
	return aim_session_find(window, reading->event_time) == window->version &&
		   aim_session_bounds(window, window->version).last >= horizon;
}

/*
 * Judge a late event by one group's window.  If that misses the event, it is copied again as it
 * reads at the event's time, or at the end of the event's period, step or session.  "version" is
 * NULL for an empty profile.
 */
static void
judge_late_event(const AimReading *reading, int number, AimPool *pool, AimObject *version,
				 AimProfile *profile)
{
	const AimLayout *layout = reading->layout;
	const AimWindowGroup *group = &layout->groups[number];
	AimRetention window = {layout, group, pool, version};
	TimestampTz now = profile->words[AIM_WORD_LAST_EVENT_AT];
	TimestampTz time = reading->event_time;
	TimestampTz through = time;
	bool is_available = time >= aim_time_before(now, aim_layout_lateness_us(layout, group));

	if (group->retention == AIM_NO_RETENTION || time >= now || covers_event(reading, &window, now))
		return;
	if (group->aligned)
		through = aim_period_containing(&group->window, layout->zone, time).end - 1;
	if (is_available && version != NULL && group->bounds != NULL)
		is_available = copy_session(reading, &window, profile);
	else if (is_available && version != NULL)
		is_available =
			copy_earlier(reading, &window, aim_period_horizon(&group->window, layout->zone, time),
						 through, profile);
	if (!is_available)
		profile->unavailable = bms_add_member(profile->unavailable, number);
}

/*
 * Copy a group again as it read just before the timer was due, when its period or step ended.  If
 * the profile has not retained that, the window is unavailable.  The exception is a moving window
 * of a profile that is ahead of the clock, which stays as it reads at the profile's last event.
 */
static void
judge_ended_period(const AimReading *reading, int number, AimPool *pool, AimObject *version,
				   AimProfile *profile)
{
	AimRetention window = {reading->layout, &reading->layout->groups[number], pool, version};
	bool is_ahead = profile->last_event_at > reading->clock;

	if (!copy_earlier(reading, &window, reading->times[number].ended_horizon, reading->due_at - 1,
					  profile) &&
		!(is_ahead && aim_window_moves(aim_window_kind(&window.group->undelayed)->eviction)))
		profile->unavailable = bms_add_member(profile->unavailable, number);
}

/* Copy again the windows that an event or a timer must find at an earlier time than the rest. */
static pg_noinline void
copy_earlier_windows(const AimReading *reading, AimPool *pool, AimObject *version,
					 AimProfile *profile)
{
	ListCell *cell;

	foreach (cell, reading->groups)
	{
		if (reading->times[lfirst_int(cell)].has_ended)
			judge_ended_period(reading, lfirst_int(cell), pool, version, profile);
		else if (reading->event_time != DT_NOEND)
			judge_late_event(reading, lfirst_int(cell), pool, version, profile);
	}
}

/* Copy a wanted accumulator that is not plain, as it reads at the profile's time. */
static pg_noinline void
copy_at(const AimReading *reading, const Wanted *wanted, AimPool *pool, AimObject *version,
		AimProfile *profile)
{
	const AimWindowGroup *group = wanted->acc->group;
	AimRetention window = {reading->layout, group, pool, version};
	TimestampTz now = profile->words[AIM_WORD_LAST_EVENT_AT];
	AimHorizon cache = reading->times[wanted->group].horizon;
	AimCoverage coverage = {0};

	if (now != DT_NOBEGIN)
		coverage = aim_coverage_at(
			&window, now, aim_period_move_horizon(&cache, &group->window, group->zone, now));
	copy_covered(wanted, &window, &coverage, profile);
}

/*
 * Copy a version's key and wanted accumulators into a profile of the layout's shape, as they read
 * at the later of the clock and the last event.  Boxes are copied into the current memory context.
 */
void
aim_reading_copy(const AimReading *reading, AimPool *pool, AimObject *version, AimProfile *profile)
{
	TimestampTz last_event_at = aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];
	TimestampTz now = Max(last_event_at, reading->clock);
	ListCell *item;

	profile->last_event_at = last_event_at;
	profile->words[AIM_WORD_LAST_EVENT_AT] = now;
	profile->unavailable = NULL;
	copy_key(pool, version, profile);
	if (reading->wants_marks)
		profile->boxes[AIM_REF_MARKS] = copy_box(aim_version_marks(pool, version));

	foreach (item, reading->wanted)
	{
		const Wanted *wanted = lfirst(item);
		AimPartial partial;

		if (unlikely(!wanted->is_plain))
		{
			copy_at(reading, wanted, pool, version, profile);
			continue;
		}
		partial = read_accumulator(wanted->acc, pool, version, now,
								   reading->times[wanted->group].horizon.time);
		put_accumulator(wanted->acc, &partial, profile);
	}
	if (unlikely(reading->event_time < now || reading->any_has_ended))
		copy_earlier_windows(reading, pool, version, profile);
}

/* Return the first time from the horizon on in an accumulator's moving window, or DT_NOEND. */
static TimestampTz
find_oldest(const AimAccumulator *acc, AimPool *pool, AimObject *version, TimestampTz horizon)
{
	AimCollection collection;
	AimMapEntry entry;

	if (acc->extra >= version->nrefs || version->refs[acc->extra] == AIM_NO_REF)
		return DT_NOEND;
	if (acc->kind->collection == NULL)
		return aim_tree_oldest(&(AimTree){acc, pool, &version->refs[acc->extra]}, horizon);
	collection = aim_collection_open(acc, pool, version->refs[acc->extra]);
	if (!aim_map_seek(&collection.by_time, (AimMapKey){horizon, PG_INT64_MIN}, &entry))
		return DT_NOEND;
	return entry.key.major;
}

/*
 * Copy just the words of the wanted accumulators, as aim_reading_copy() would.  Their windows must
 * evict by time, without a delay.  Returns the first later clock at which the words may differ.
 */
TimestampTz
aim_reading_copy_moving(const AimReading *reading, AimPool *pool, AimObject *version, int64 *words)
{
	TimestampTz last_event_at = aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];
	TimestampTz now = Max(last_event_at, reading->clock);
	TimestampTz until = DT_NOEND;
	ListCell *item;

	foreach (item, reading->wanted)
	{
		const Wanted *wanted = lfirst(item);
		const AimAccumulator *acc = wanted->acc;
		TimestampTz horizon = reading->times[wanted->group].horizon.time;
		AimPartial partial = read_accumulator(acc, pool, version, now, horizon);
		TimestampTz oldest = find_oldest(acc, pool, version, horizon);

		memcpy(&words[acc->at], partial.words, acc->kind->nwords * sizeof(int64));
		if (oldest != DT_NOEND)
		{
			TimestampTz leaves_at =
				aim_period_clear_of(&acc->group->window, acc->group->zone, oldest);

			until = Min(until, leaves_at);
		}

		/* After the last event the tree is merged anew, which can round floats differently. */
		if (now == last_event_at && acc->scalar != NULL && acc->scalar->form == AIM_FORM_FLOAT)
			until = Min(until, last_event_at + 1);
	}
	return until;
}

/* Return a palloc'd profile that has had no event, as it reads at this time. */
AimProfile *
aim_reading_empty(const AimReading *reading, TimestampTz time)
{
	AimProfile *profile = aim_profile_create(reading->layout->shape);
	ListCell *cell;

	profile->words[AIM_WORD_LAST_EVENT_AT] = time;
	foreach (cell, reading->event_time < time ? reading->groups : NIL)
		judge_late_event(reading, lfirst_int(cell), NULL, NULL, profile);
	return profile;
}

/*
 * Return a palloc'd profile that reads a version at its last event, and not at the clock.  The
 * version must have the layout's shape, and the event that is judged must not be late.  See also
 * aim_reading_can_borrow().
 *
 * This is faster than aim_reading_copy(), because the profile points at the version's words.  The
 * caller must give it words of its own before the version changes or is released.
 */
AimProfile *
aim_reading_borrow_latest(const AimReading *reading, AimPool *pool, AimObject *version)
{
	AimProfile *profile = aim_profile_create((AimShape){0, reading->layout->shape.nrefs});
	ListCell *item;

	profile->words = aim_version_words(version);
	profile->last_event_at = profile->words[AIM_WORD_LAST_EVENT_AT];
	copy_key(pool, version, profile);
	foreach (item, reading->boxed)
	{
		uint32 at = ((const AimAccumulator *) lfirst(item))->at;

		profile->boxes[at] = copy_box(aim_box_at(pool, version->refs[at]));
	}
	return profile;
}
