/*
 * period.h
 *		Placing a window of any kind on the time axis.
 */
#ifndef AIM_WINDOW_PERIOD_H
#define AIM_WINDOW_PERIOD_H

#include "window/kind.h"

/* A cached horizon of a window.  All zeros is an empty cache. */
typedef struct AimHorizon
{
	TimestampTz time;
	AimPeriod during; /* the read times for which "time" is the horizon */
} AimHorizon;

extern AimPeriod aim_period_containing(const AimWindow *window, pg_tz *zone, TimestampTz t);
extern TimestampTz aim_period_horizon(const AimWindow *window, pg_tz *zone, TimestampTz t);
extern TimestampTz aim_period_move_horizon(AimHorizon *horizon, const AimWindow *window,
										   pg_tz *zone, TimestampTz t);
extern TimestampTz aim_period_clear_of(const AimWindow *window, pg_tz *zone, TimestampTz t);
extern int64 aim_period_longest_stay_us(const AimWindow *window, pg_tz *zone, TimestampTz t);
extern int64 aim_period_shortest_stay_us(const AimWindow *window);
extern int64 aim_period_default_lateness_us(const AimWindow *window);
extern int64 aim_period_timer_delay_us(const AimWindow *window);
extern int64 aim_interval_length_us(const Interval *interval);

/* Return true if a time lies within a period. */
static inline bool
aim_period_has(AimPeriod period, TimestampTz time)
{
	return time >= period.start && time < period.end;
}

#endif
