/*
 * kind.c
 *		Finding a window's kind, and the callbacks that several kinds share.
 */
#include "postgres.h"

#include "window/kind.h"

#define AIM_RETURN_KIND(id, kind)                                                                  \
	case id:                                                                                       \
		return &(kind);

/* Return the table of callbacks and properties for a window's kind. */
const AimWindowKind *
aim_window_kind(const AimWindow *window)
{
	switch (window->kind_id)
	{
		AIM_FOR_EACH_WINDOW_KIND(AIM_RETURN_KIND)
		default:
			elog(ERROR, "unrecognized window kind: %d", window->kind_id);
	}
}

#define AIM_RETURN_ID(id, candidate)                                                               \
	if (kind == &(candidate))                                                                      \
		return id;

/* Return the kind_id of a kind's windows. */
int32
aim_window_kind_id(const AimWindowKind *kind)
{
	AIM_FOR_EACH_WINDOW_KIND(AIM_RETURN_ID)
	elog(ERROR, "window kind \"%s\" has no id", kind->keyword);
}

/* Return the whole time axis as one period. */
AimPeriod
aim_window_endless_period(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return (AimPeriod){.start = DT_NOBEGIN, .end = DT_NOEND};
}

/* Return a horizon that no event is before. */
TimestampTz
aim_window_no_horizon(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return DT_NOBEGIN;
}

/* Return t itself as the clear_of() time, since waiting takes no event out of the window. */
TimestampTz
aim_window_clear_at_once(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return t;
}

/* Return 0 as the longest stay, which lets the window go with any idle_ttl. */
int64
aim_window_no_stay(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return 0;
}

/* Return the horizon of a window that events leave once they are "size" microseconds old. */
TimestampTz
aim_window_sliding_horizon(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return aim_window_saturate(t - window->size + 1);
}

/* Return the time at which an event at t leaves a window that keeps it for "size" microseconds. */
TimestampTz
aim_window_sliding_clear_of(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return aim_window_time_after(t, window->size);
}

/* Return how long each event stays in a window that keeps it for "size" microseconds. */
int64
aim_window_sliding_stay_us(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return window->size;
}
