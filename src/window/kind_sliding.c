/*
 * kind_sliding.c
 *		The window "sliding length".
 *
 * Read at a time t, it covers the times after t - size.  Its size is in microseconds.
 */
#include "postgres.h"

#include "window/format.h"
#include "window/kind.h"
#include "window/parse.h"

static bool
sliding_parse(AimWindowParser *parser, AimWindow *window)
{
	window->unit = AIM_UNIT_MICROSECONDS;
	window->size = aim_window_read_duration(parser);
	return true;
}

static void
sliding_format(StringInfo out, const AimWindow *window)
{
	aim_window_append_duration(out, "sliding", window->size);
}

const AimWindowKind aim_sliding_window = {
	.keyword = "sliding",
	.hint = "Write, for example, \"sliding 24 hours\".",
	.parse = sliding_parse,
	.format = sliding_format,
	.eviction = AIM_EVICT_BY_TIME,
	.covers_time_range = true,
	.period = aim_window_endless_period,
	.horizon = aim_window_sliding_horizon,
	.clear_of = aim_window_sliding_clear_of,
	.longest_stay_us = aim_window_sliding_stay_us,
};
