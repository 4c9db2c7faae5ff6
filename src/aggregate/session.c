/*
 * session.c
 *		Windows that cover a session: finding, beginning and joining sessions.
 *
 * A session's accumulators are those of a period, and one more has its *bounds*: the times of its
 * first and last events, whatever their FILTERs.  The version has the latest session.  Earlier ones
 * are the closed periods of the window's retention (retention.c), under their first times.  They
 * stay for as long as a late event can reach them, since that may join them to the next.
 *
 * Two stretches of time *touch* if there is less than the window's pause between them.  No two
 * sessions do.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "aggregate/session.h"

/* Return true if a session whose last event is at "last" is still open at "time". */
static inline bool
is_open_at(const AimRetention *window, TimestampTz last, TimestampTz time)
{
	return last != DT_NOBEGIN && last > aim_time_before(time, window->group->window.size);
}

static inline bool
has_retention(const AimRetention *window)
{
	return aim_retention_limits(window->group, window->pool, window->version) != NULL;
}

/*
 * Return the latest closed session that begins no later than "through" and is still open at "time",
 * or NULL if there is none.  Sets "*start" to the time that it is kept under.
 */
static AimObject *
find_closed(const AimRetention *window, TimestampTz through, TimestampTz time, TimestampTz *start)
{
	AimObject *closed =
		has_retention(window) ? aim_retention_period_before(window, through, start) : NULL;

	return closed != NULL && is_open_at(window, aim_session_bounds(window, closed).last, time)
			   ? closed
			   : NULL;
}

/* Return the latest time at which a session can begin that touches an event at "time". */
static inline TimestampTz
reach_of(const AimRetention *window, TimestampTz time)
{
	return aim_window_time_after(time, window->group->window.size - 1);
}

/*
 * Return the latest session that an event at this time is in, or would be in: the version itself,
 * one of its closed periods, or NULL.  This only reads.
 */
AimObject *
aim_session_find(const AimRetention *window, TimestampTz time)
{
	AimSessionBounds latest = aim_session_bounds(window, window->version);

	if (latest.first <= reach_of(window, time))
		return is_open_at(window, latest.last, time) ? window->version : NULL;
	return find_closed(window, reach_of(window, time), time, &(TimestampTz){0});
}

/* Add the collection of a closed session, if it has one, to that of "into". */
static void
join_collection(const AimRetention *window, const AimAccumulator *acc, AimObject *into,
				AimObject *closed)
{
	AimRef ref = acc->extra < closed->nrefs ? closed->refs[acc->extra] : AIM_NO_REF;
	AimCollection source;
	AimCollection joined;

	if (ref == AIM_NO_REF)
		return;
	source = aim_collection_open(acc, window->pool, ref);
	if (into->refs[acc->extra] == AIM_NO_REF)
	{
		aim_object_hold(window->pool, ref);
		into->refs[acc->extra] = ref;
		aim_collection_store_result(&source, into);
		return;
	}
	joined = aim_collection_own(acc, window->pool, into);
	aim_collection_merge(&joined, &source, DT_NOBEGIN);
	aim_collection_store_result(&joined, into);
}

/*
 * Move into "holder" each closed session that touches some bounds, other than the one under
 * "own_start".  That is DT_NOBEGIN if the holder is the version.
 */
static void
join_closed(const AimRetention *window, AimObject *holder, TimestampTz own_start,
			AimSessionBounds bounds)
{
	AimObject *closed;
	TimestampTz start;

	while ((closed = find_closed(window, reach_of(window, bounds.last), bounds.first, &start)) !=
			   NULL &&
		   start > own_start)
	{
		CHECK_FOR_INTERRUPTS();
		AIM_GROUP_FOREACH (acc, window->group)
		{
			if (acc->kind->collection != NULL)
				join_collection(window, acc, holder, closed);
			else
			{
				AimPartial partial = aim_accumulator_load_any(acc, window->pool, closed);

				aim_accumulator_merge(acc, window->pool, holder, &partial);
			}
		}
		aim_retention_drop_period(window, start);
	}
}

/* Release the closed sessions whose last events are before a horizon. */
static void
evict_closed(const AimRetention *window, TimestampTz horizon)
{
	AimObject *oldest;
	TimestampTz start;

	while ((oldest = aim_retention_oldest_period(window, &start)) != NULL &&
		   aim_session_bounds(window, oldest).last < horizon)
		aim_retention_drop_period(window, start);
}

/*
 * Return the closed session for events that are too early to touch the latest, or NULL if none is
 * kept.
 */
static AimObject *
open_closed(const AimRetention *window, AimSessionBounds bounds, TimestampTz horizon)
{
	TimestampTz own_start = bounds.first;
	bool is_kept = bounds.last >= horizon;
	AimObject *holder;
	TimestampTz start;

	/* It is kept under the earliest time of all that it joins. */
	for (TimestampTz through = reach_of(window, bounds.last);
		 find_closed(window, through, bounds.first, &start) != NULL; through = start - 1)
	{
		own_start = Min(own_start, start);
		is_kept = true;
		if (start == DT_NOBEGIN)
			break;
	}
	if (!is_kept)
		return NULL;
	holder = aim_retention_own_period(window, own_start);
	join_closed(window, holder, own_start, bounds);
	return holder;
}

/*
 * Return the session that some events belong to, so that the caller can add them: the version, or
 * else a closed period for which it must then call aim_retention_measure_period().  Returns NULL if
 * they are too late for any.  The events have no pause among them, and no closed session whose last
 * event is before "horizon" is kept; that is DT_NOEND without a retention.
 */
AimObject *
aim_session_open(const AimRetention *window, AimSessionBounds bounds, TimestampTz horizon)
{
	AimSessionBounds latest = aim_session_bounds(window, window->version);
	AimPartial partial = aim_session_bounds_partial(bounds);
	AimObject *holder = window->version;

	if (has_retention(window))
		evict_closed(window, horizon);
	if (!is_open_at(window, latest.last, bounds.first))
	{
		if (latest.last != DT_NOBEGIN && latest.last >= horizon)
			aim_retention_add_period(window, latest.first);
		AIM_GROUP_FOREACH (acc, window->group)
			aim_accumulator_empty(acc, window->pool, holder);
	}
	else if (latest.first > reach_of(window, bounds.last))
		holder = has_retention(window) ? open_closed(window, bounds, horizon) : NULL;
	else if (bounds.first < latest.first)
		join_closed(window, holder, DT_NOBEGIN, bounds);

	if (holder != NULL)
		aim_accumulator_merge(window->group->bounds, window->pool, holder, &partial);
	return holder;
}
