/*
 * kind_half_life.c
 *		The window "half-life length".
 *
 * It covers every event, with a weight that halves each time the event's age grows by the size,
 * which is in microseconds.  The accumulators of aggregate/decay.c do the weighting.
 */
#include "postgres.h"

#include "window/format.h"
#include "window/kind.h"
#include "window/parse.h"

static bool
half_life_parse(AimWindowParser *parser, AimWindow *window)
{
	window->unit = AIM_UNIT_MICROSECONDS;
	window->size = aim_window_read_duration(parser);
	return true;
}

static void
half_life_format(StringInfo out, const AimWindow *window)
{
	aim_window_append_duration(out, "half-life", window->size);
}

/* Return the half-life.  No event ever leaves, so that stands in as the least idle_ttl to allow. */
static int64
half_life_longest_stay_us(const AimWindow *window, pg_tz *zone, TimestampTz t)
{
	return window->size;
}

const AimWindowKind aim_half_life_window = {
	.keyword = "half-life",
	.hint = "Write, for example, \"half-life 10 minutes\".",
	.parse = half_life_parse,
	.format = half_life_format,
	.eviction = AIM_EVICT_AT_PERIOD_END,
	.aligned = true,
	.decays = true,
	.period = aim_window_endless_period,
	.horizon = aim_window_no_horizon,
	.clear_of = aim_window_clear_at_once,
	.longest_stay_us = half_life_longest_stay_us,
};
