/*
 * kind_session.c
 *		The window "session length".
 *
 * It covers a profile's events since their last pause of that length or more, and none once the
 * time at which it is read is that far past the last.  Its size is the pause, in microseconds.
 *
 * The callbacks are those of a sliding window of that size: a session is open for as long as such a
 * window has its last event.
 */
#include "postgres.h"

#include "window/format.h"
#include "window/kind.h"
#include "window/parse.h"

static bool
session_parse(AimWindowParser *parser, AimWindow *window)
{
	window->unit = AIM_UNIT_MICROSECONDS;
	window->size = aim_window_read_duration(parser);
	return true;
}

static void
session_format(StringInfo out, const AimWindow *window)
{
	aim_window_append_duration(out, "session", window->size);
}

const AimWindowKind aim_session_window = {
	.keyword = "session",
	.hint = "Write, for example, \"session 30 minutes\".",
	.parse = session_parse,
	.format = session_format,
	.eviction = AIM_EVICT_AT_PAUSE,
	.period = aim_window_endless_period,
	.horizon = aim_window_sliding_horizon,
	.clear_of = aim_window_sliding_clear_of,
	.longest_stay_us = aim_window_sliding_stay_us,
};
