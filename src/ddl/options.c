/*
 * options.c
 *		The options of a matrix that can be changed after it is made.
 *
 * aim_create_matrix() and aim_alter_matrix() both set them through here, and so check them alike.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "ddl/options.h"
#include "window/period.h"

static void
require(const char *option, const void *value)
{
	if (value == NULL)
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("argument \"%s\" must not be null", option));
}

/* One of two words, in any case. */
static bool
choose(const char *option, const char *word, const char *no, const char *yes)
{
	require(option, word);
	if (pg_strcasecmp(word, no) != 0 && pg_strcasecmp(word, yes) != 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("invalid value for argument \"%s\": \"%s\"", option, word),
				errhint("It must be '%s' or '%s'.", no, yes));
	return pg_strcasecmp(word, yes) == 0;
}

static int64
to_microseconds(const char *option, const Interval *interval, bool may_be_zero)
{
	int64 length_us;

	require(option, interval);
	length_us = aim_interval_length_us(interval);
	if (length_us < 0 || (length_us == 0 && !may_be_zero))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				may_be_zero ? errmsg("argument \"%s\" must not be negative", option)
							: errmsg("argument \"%s\" must be positive", option));
	return length_us;
}

void
aim_option_set_interval(AimDefinition *definition, const char *option, const Interval *value)
{
	if (strcmp(option, "max_ahead") == 0)
		definition->max_ahead_us =
			value != NULL ? to_microseconds(option, value, true) : AIM_NO_MAX_AHEAD;
	else if (strcmp(option, "idle_ttl") == 0)
		definition->idle_ttl_us =
			value != NULL ? to_microseconds(option, value, false) : AIM_NO_IDLE_TTL;
	else
		definition->event_id_ttl_us = to_microseconds(option, value, false);
}

void
aim_option_set_text(AimDefinition *definition, const char *option, const char *value)
{
	if (strcmp(option, "clock") == 0)
		definition->event_clock = choose(option, value, "wall", "event");
	else if (strcmp(option, "on_bad_time") == 0)
		definition->skip_bad_time = choose(option, value, "abort", "skip");
	else if (strcmp(option, "max_ahead") == 0 || strcmp(option, "idle_ttl") == 0 ||
			 strcmp(option, "event_id_ttl") == 0)
	{
		const Interval *interval = NULL;

		if (value != NULL)
			interval = DatumGetIntervalP(DirectFunctionCall3(interval_in, CStringGetDatum(value),
															 ObjectIdGetDatum(InvalidOid),
															 Int32GetDatum(-1)));
		aim_option_set_interval(definition, option, interval);
	}
	else
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("cannot alter option \"%s\" of a matrix", option),
				errhint("The options that can be altered are dimension, clock, max_ahead, "
						"on_bad_time, idle_ttl and event_id_ttl."));
}
