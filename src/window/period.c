/*
 * period.c
 *		Placing a window of any kind on the time axis.
 *
 * These functions call the kind's callbacks.  The time that they take must be finite.  A result
 * outside the range of timestamps is returned as an infinity, so they never fail.
 */
#include "postgres.h"

#include "window/period.h"

/*
 * Return the period that an event at t belongs to: that of a tumbling window, or the step of a
 * stepwise one.  A window without periods gives the whole time axis.
 */
AimPeriod
aim_period_containing(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return aim_window_kind(window)->period(window, zone, t);
}

/*
 * Return a window's horizon: the earliest time that it covers when it is read at t.  That is
 * DT_NOBEGIN for a window whose events do not leave with time.
 */
TimestampTz
aim_period_horizon(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return aim_window_kind(window)->horizon(window, zone, t);
}

/*
 * Return a window's horizon at t, and keep it in *horizon.  For an aligned window, later calls
 * compute nothing as long as t stays in the same period.
 */
TimestampTz
aim_period_move_horizon(AimHorizon *horizon, const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	if (t < horizon->during.start || t >= horizon->during.end)
	{
		const AimWindowKind *kind = aim_window_kind(window);

		horizon->time = kind->horizon(window, zone, t);
		if (kind->aligned)
			horizon->during = kind->period(window, zone, t);
	}
	return horizon->time;
}

/*
 * Return the earliest read time at which a window covers no time up to t.  A window whose events do
 * not leave with time gives t.
 */
TimestampTz
aim_period_clear_of(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return aim_window_kind(window)->clear_of(window, zone, t);
}

/*
 * Return the longest that an event from t on can stay in a window, which is the least idle_ttl that
 * the window allows.  A window that decays gives its half-life, and any other whose events do not
 * leave with time gives 0.
 */
int64
aim_period_longest_stay_us(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return aim_window_kind(window)->longest_stay_us(window, zone, t);
}

/* Return the least that so many of a window's units can last, in any zone. */
static int64
shortest_length_us(const AimWindow *window, int64 count)
{
	if (window->unit == AIM_UNIT_MICROSECONDS)
		return count;
	return count * (window->unit == AIM_UNIT_DAYS ? 22 * USECS_PER_HOUR : 27 * USECS_PER_DAY);
}

/*
 * Return the least time that can pass between an event and the first reading that does not cover
 * it.  The window must be one for which aim_window_can_miss_events() holds.
 */
int64
aim_period_shortest_stay_us(const AimWindow *window)
{
	if (aim_window_kind(window)->aligned)
		return shortest_length_us(window, window->size - window->step) + 1;
	return shortest_length_us(window, window->size);
}

/* Return ten times so many of a window's units, or an hour if that is less. */
static int64
tenfold_us(const AimWindow *window, int64 count)
{
	return 10 * Min(shortest_length_us(window, count), USECS_PER_HOUR / 10);
}

/*
 * Return a window's lateness in a matrix that sets none: ten times its length, and at most an hour.
 * The window must be one for which aim_window_can_miss_events() holds.
 */
int64
aim_period_default_lateness_us(const AimWindow *window)
{
	return tenfold_us(window, window->size);
}

/*
 * Return for how long after the end of a period or step a timer can still judge it: ten steps, and
 * at most an hour.  The window must be aligned.
 */
int64
aim_period_timer_delay_us(const AimWindow *window)
{
	return tenfold_us(window, window->step);
}

/*
 * Return an interval's length in microseconds, taking a day as 24 hours and a month as 30 days.
 * The result saturates.
 */
int64
aim_interval_length_us(const Interval *interval)
{
	int128 length_us = ((int128) interval->month * DAYS_PER_MONTH + interval->day) * USECS_PER_DAY +
					   interval->time;

	return (int64) Max(Min(length_us, PG_INT64_MAX), PG_INT64_MIN);
}
