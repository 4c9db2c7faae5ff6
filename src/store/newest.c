/*
 * newest.c
 *		The time of a matrix's newest event.
 *
 * The event clock and idle_ttl go by this time.  The store records the highest time that any event
 * has had, but that can lie in the future, and is then capped here.
 */
#include "postgres.h"

#include "common/int.h"
#include "utils/timestamp.h"

#include "expr/clock.h"
#include "store/newest.h"
#include "store/writes.h"

/* Return the latest time that any event has had, this transaction's included. */
static TimestampTz
highest_time(AimStore *store)
{
	TimestampTz newest = aim_store_newest(store);

	if (store->writes == NULL)
		return newest;
	return Max(store->writes->totals.rewinds ? DT_NOBEGIN : newest, store->writes->totals.newest);
}

/* Return the latest time that an event which arrived now could have. */
static TimestampTz
latest_time(const AimMatrix *matrix)
{
	const AimDefinition *definition = matrix->definition;
	TimestampTz latest = GetCurrentTimestamp();

	/* A share's events get their time from the coordinator's clock, which may differ a little. */
	if (definition->event_time == NULL && definition->kind != AIM_MATRIX_SHARE)
		return latest;
	if (definition->max_ahead_us == AIM_NO_MAX_AHEAD ||
		pg_add_s64_overflow(latest, definition->max_ahead_us, &latest))
		return DT_NOEND;
	return latest;
}

/*
 * Return true if "time" is later than any event could have now, and set "*latest" to that limit.
 * Then the server's clock was ahead when the event came, or max_ahead has been lowered since.
 */
static inline bool
is_in_future(const AimMatrix *matrix, TimestampTz time, TimestampTz *latest)
{
	if (time <= aim_clock_now())
		return false;
	*latest = latest_time(matrix);
	return time > *latest;
}

/*
 * Return true if some profile's last event may be later than any event could be now, and set
 * "*latest" to that limit.
 */
bool
aim_newest_is_in_future(AimStore *store, const AimMatrix *matrix, TimestampTz *latest)
{
	return is_in_future(matrix, highest_time(store), latest);
}

/*
 * Return what counts as the time of a matrix's newest event, given the latest time that any has
 * had.  An event in the future counts as happening now, or idle_ttl and the event clock would leave
 * all new events behind.
 */
TimestampTz
aim_newest_cap(const AimMatrix *matrix, TimestampTz highest)
{
	TimestampTz latest;

	return is_in_future(matrix, highest, &latest) ? Min(aim_clock_now(), latest) : highest;
}

/*
 * Return the time of the matrix's newest event, this transaction's included, and capped as
 * aim_newest_cap() does.  DT_NOBEGIN if there has been none.
 */
TimestampTz
aim_newest_time(AimStore *store, const AimMatrix *matrix)
{
	return aim_newest_cap(matrix, highest_time(store));
}
