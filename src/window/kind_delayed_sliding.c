/*
 * kind_delayed_sliding.c
 *		The window "sliding length delay length".
 *
 * It covers what the sliding window covers at a time that is earlier by the delay.  Its step is the
 * delay, and its size is the sum of both lengths, in microseconds.
 */
#include "postgres.h"

#include "window/format.h"
#include "window/kind.h"
#include "window/parse.h"

static bool
delayed_sliding_parse(AimWindowParser *parser, AimWindow *window)
{
	int64 length_us = aim_window_read_duration(parser);

	if (!aim_window_accept_word(parser, "delay"))
		return false;
	parser->hint = "Write, for example, \"sliding 1 day delay 7 days\".";
	window->unit = AIM_UNIT_MICROSECONDS;
	window->step = aim_window_read_duration(parser);
	window->size = length_us + window->step;
	return true;
}

static void
delayed_sliding_format(StringInfo out, const AimWindow *window)
{
	aim_window_append_duration(out, "sliding", window->size - window->step);
	aim_window_append_duration(out, " delay", window->step);
}

static AimWindow
delayed_sliding_undelayed(const AimWindow *window)
{
	return (AimWindow){aim_window_kind_id(&aim_sliding_window), window->unit,
					   window->size - window->step};
}

static TimestampTz
delayed_sliding_newest(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return aim_window_saturate(t - window->step);
}

const AimWindowKind aim_delayed_sliding_window = {
	.keyword = "sliding",
	.hint = "Write, for example, \"sliding 24 hours\".",
	.parse = delayed_sliding_parse,
	.format = delayed_sliding_format,
	.eviction = AIM_EVICT_BY_TIME,
	.period = aim_window_endless_period,
	.horizon = aim_window_sliding_horizon,
	.clear_of = aim_window_sliding_clear_of,
	.longest_stay_us = aim_window_sliding_stay_us,
	.undelayed = delayed_sliding_undelayed,
	.newest = delayed_sliding_newest,
};
