/*
 * kind_delayed_tumbling.c
 *		The window "tumbling length delay length [from origin]".
 *
 * It covers one whole period, some periods before the one in which it is read.  Its step is the
 * period, and its size is the period plus the delay, in microseconds, days or months.  So it keeps
 * what a stepwise window would, and only the oldest step of that is read.
 */
#include "postgres.h"

#include "window/format.h"
#include "window/kind.h"
#include "window/parse.h"
#include "window/step.h"

/* Read a delay, which must be a whole number of periods. */
static AimLength
read_delay(AimWindowParser *parser, AimLength period)
{
	AimLength delay;

	parser->hint = "Write, for example, \"tumbling 1 week delay 2 weeks\".";
	delay = aim_window_read_length(parser);
	if (aim_length_has_base(delay, AIM_UNIT_EVENTS) ||
		aim_length_has_base(delay, AIM_UNIT_MONTHS) !=
			aim_length_has_base(period, AIM_UNIT_MONTHS) ||
		delay.amount % period.amount != 0)
		aim_window_value_error(parser, "delay is not a multiple of the period", parser->hint);
	return delay;
}

/* Read the window.  The delay may come before or after an origin. */
static bool
delayed_tumbling_parse(AimWindowParser *parser, AimWindow *window)
{
	AimLength period = aim_window_read_length(parser);
	AimLength delay = {0};

	if (aim_length_has_base(period, AIM_UNIT_EVENTS))
		return false;
	if (aim_window_accept_word(parser, "delay"))
		delay = read_delay(parser, period);
	aim_window_finish_steps(parser, window, period, period);
	if (delay.amount == 0 && aim_window_accept_word(parser, "delay"))
		delay = read_delay(parser, period);
	window->size += delay.amount / period.amount * window->step;
	return delay.amount > 0;
}

static void
delayed_tumbling_format(StringInfo out, const AimWindow *window)
{
	aim_window_append_length(out, "tumbling", window->step, window->unit);
	aim_window_append_length(out, " delay", window->size - window->step, window->unit);
	aim_window_append_origin(out, window);
}

static AimWindow
delayed_tumbling_undelayed(const AimWindow *window)
{
	return (AimWindow){aim_window_kind_id(&aim_tumbling_window), window->unit, window->step,
					   window->step, window->origin};
}

/* Return the instant before the periods of the delay begin. */
static TimestampTz
delayed_tumbling_newest(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	AimWindow delay = *window;

	delay.size -= window->step;
	t = aim_step_horizon(&delay, zone, t);
	return t != DT_NOBEGIN ? t - 1 : t;
}

const AimWindowKind aim_delayed_tumbling_window = {
	.keyword = "tumbling",
	.hint = "Write, for example, \"tumbling 1 day\" or \"tumbling 10 events\".",
	.parse = delayed_tumbling_parse,
	.format = delayed_tumbling_format,
	.eviction = AIM_EVICT_BY_TIME,
	.aligned = true,
	.period = aim_step_containing,
	.horizon = aim_step_horizon,
	.clear_of = aim_step_clear_of,
	.longest_stay_us = aim_step_longest_stay_us,
	.undelayed = delayed_tumbling_undelayed,
	.newest = delayed_tumbling_newest,
};
