/*
 * kind.h
 *		The table of callbacks and properties that describes a kind of window.
 *
 * Each kind has a file of its own, kind_*.c.  Other code asks the table and never names a kind.
 * README says how to add one.
 */
#ifndef AIM_WINDOW_KIND_H
#define AIM_WINDOW_KIND_H

#include "lib/stringinfo.h"
#include "pgtime.h"

#include "window/window.h"

/*
 * How events leave a window.  This decides what a profile keeps for the window, and so is part of
 * the stored format of a released kind.  aggregate/advance.c carries out each policy.
 */
typedef enum AimEvictionPolicy
{
	AIM_EVICT_AT_PERIOD_END, /* all together, when an event falls in a later period */
	AIM_EVICT_WHEN_FULL,	 /* all together, when an event comes after "size" others */
	AIM_EVICT_AT_PAUSE,		 /* all together, when the horizon passes the newest */
	AIM_EVICT_BY_TIME,		 /* oldest first, as the horizon passes them */
	AIM_EVICT_BY_COUNT,		 /* oldest first, so that "size" are left */
} AimEvictionPolicy;

struct AimWindowParser;

typedef struct AimWindowKind
{
	const char *keyword; /* the first word of the window's text, in lower case */
	const char *hint;	 /* the hint for an error in the rest of the text */

	/*
	 * Read what follows the keyword into a zeroed window, all but its kind_id, or raise an error.
	 * Return false to leave the text to a later kind with the same keyword.
	 */
	bool (*parse)(struct AimWindowParser *parser, AimWindow *window);

	/* Append the window's whole text, which must parse back to an equal window. */
	void (*format)(StringInfo out, const AimWindow *window);

	AimEvictionPolicy eviction;

	/*
	 * True if period() cuts the time axis into the same periods for every profile, and horizon()
	 * moves only from one of those to the next.  Both results are then cached for a whole period,
	 * and with AIM_EVICT_BY_TIME the events of one period are kept as one entry.
	 */
	bool aligned;

	/*
	 * True if the window covers exactly the times from its horizon on, each in full.  once_per
	 * requires this, since a campaign's mark holds only a time.
	 */
	bool covers_time_range;

	/* True if an event's weight halves every "size" microseconds. */
	bool decays;

	/* True if every event stays for good at its full weight.  aim_create_index() needs that. */
	bool unbounded;

	/*
	 * The rest place the window on the time axis.  They take a finite time, give an infinity for
	 * one beyond the range of timestamps, and may run under an LWLock.  The functions of period.h
	 * that call them say what each returns.
	 */
	AimPeriod (*period)(const AimWindow *window, pg_tz *zone, TimestampTz t);
	TimestampTz (*horizon)(const AimWindow *window, pg_tz *zone, TimestampTz t);
	TimestampTz (*clear_of)(const AimWindow *window, pg_tz *zone, TimestampTz t);
	int64 (*longest_stay_us)(const AimWindow *window, pg_tz *zone, TimestampTz t);

	/*
	 * Only for a *delayed* kind, which keeps its events from the horizon on, but covers just the
	 * older ones.  These give the window without its delay, and the latest time that it covers at
	 * t.
	 */
	AimWindow (*undelayed)(const AimWindow *window);
	TimestampTz (*newest)(const AimWindow *window, pg_tz *zone, TimestampTz t);
} AimWindowKind;

/*
 * All kinds, each with its kind_id.  The ids are stored on disk and must never change.  The order
 * is that in which the parser tries the kinds and its hint names them.
 */
#define AIM_FOR_EACH_WINDOW_KIND(F)                                                                \
	F(8, aim_delayed_tumbling_window)                                                              \
	F(1, aim_tumbling_window)                                                                      \
	F(5, aim_tumbling_events_window)                                                               \
	F(2, aim_stepwise_window)                                                                      \
	F(7, aim_delayed_sliding_window)                                                               \
	F(3, aim_sliding_window)                                                                       \
	F(9, aim_session_window)                                                                       \
	F(4, aim_last_events_window)                                                                   \
	F(6, aim_half_life_window)                                                                     \
	F(0, aim_lifetime_window)

#define AIM_DECLARE_WINDOW_KIND(id, kind) extern const AimWindowKind kind;
AIM_FOR_EACH_WINDOW_KIND(AIM_DECLARE_WINDOW_KIND)

extern const AimWindowKind *aim_window_kind(const AimWindow *window);
extern int32 aim_window_kind_id(const AimWindowKind *kind);

/* Callbacks for kinds whose events do not leave with time */
extern AimPeriod aim_window_endless_period(const AimWindow *window, pg_tz *zone, TimestampTz t);
extern TimestampTz aim_window_no_horizon(const AimWindow *window, pg_tz *zone, TimestampTz t);
extern TimestampTz aim_window_clear_at_once(const AimWindow *window, pg_tz *zone, TimestampTz t);
extern int64 aim_window_no_stay(const AimWindow *window, pg_tz *zone, TimestampTz t);

/* Callbacks for kinds whose events leave at a fixed age */
extern TimestampTz aim_window_sliding_horizon(const AimWindow *window, pg_tz *zone, TimestampTz t);
extern TimestampTz aim_window_sliding_clear_of(const AimWindow *window, pg_tz *zone, TimestampTz t);
extern int64 aim_window_sliding_stay_us(const AimWindow *window, pg_tz *zone, TimestampTz t);

/* Return whether an event can come so late that the window no longer covers its time. */
static inline bool
aim_window_can_miss_events(const AimWindow *window)
{
	return aim_window_kind(window)->horizon != aim_window_no_horizon;
}

/* Return whether a window covers a session. */
static inline bool
aim_window_is_session(const AimWindow *window)
{
	return aim_window_kind(window)->eviction == AIM_EVICT_AT_PAUSE;
}

/* Return whether events leave oldest first, and not all together.  Such a window is "moving". */
static inline bool
aim_window_moves(AimEvictionPolicy eviction)
{
	return eviction == AIM_EVICT_BY_TIME || eviction == AIM_EVICT_BY_COUNT;
}

#endif
