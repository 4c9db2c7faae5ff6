/*
 * options.c
 *		The options of a matrix that can be changed after it is made.
 *
 * aim_create_matrix() and aim_alter_matrix() both set them through this file, and so validate them
 * alike.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "ddl/options.h"
#include "expr/clock.h"
#include "window/period.h"

static void
require(const char *option, const void *value)
{
	if (value == NULL)
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("argument \"%s\" must not be null", option));
}

/* Return true if "word" is "yes" and false if it is "no", in any case; else raise an error. */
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

/*
 * Validate and set max_ahead, idle_ttl, reorder, lateness or event_id_ttl in a definition.  A NULL
 * "value" turns the first three off, gives each window its default lateness, and is an error for
 * the last.
 */
void
aim_option_set_interval(AimDefinition *definition, const char *option, const Interval *value)
{
	if (strcmp(option, "max_ahead") == 0)
		definition->max_ahead_us =
			value != NULL ? to_microseconds(option, value, true) : AIM_NO_MAX_AHEAD;
	else if (strcmp(option, "idle_ttl") == 0)
		definition->idle_ttl_us =
			value != NULL ? to_microseconds(option, value, false) : AIM_NO_IDLE_TTL;
	else if (strcmp(option, "reorder") == 0)
		definition->reorder_us =
			value != NULL ? to_microseconds(option, value, true) : AIM_NO_REORDER;
	else if (strcmp(option, "lateness") == 0)
		definition->lateness_us =
			value != NULL ? to_microseconds(option, value, true) : AIM_DEFAULT_LATENESS;
	else
		definition->event_id_ttl_us = to_microseconds(option, value, false);
}

/*
 * Validate and set an option in a definition from its text, which is NULL for SQL's NULL.  Raises
 * an error for an option that cannot be altered.  The source and the dimension are set elsewhere.
 */
void
aim_option_set_text(AimDefinition *definition, const char *option, const char *value)
{
	if (strcmp(option, "clock") == 0)
		definition->event_clock = choose(option, value, "wall", "event");
	else if (strcmp(option, "on_bad_time") == 0)
		definition->skip_bad_time = choose(option, value, "abort", "skip");
	else if (strcmp(option, "follow") == 0)
		definition->follow = value == NULL								   ? AIM_FOLLOW_UNSET
							 : choose(option, value, "inserts", "changes") ? AIM_FOLLOW_CHANGES
																		   : AIM_FOLLOW_INSERTS;
	else if (strcmp(option, "async") == 0)
	{
		require(option, value);
		definition->is_async = DatumGetBool(DirectFunctionCall1(boolin, CStringGetDatum(value)));
	}
	else if (strcmp(option, "max_ahead") == 0 || strcmp(option, "reorder") == 0 ||
			 strcmp(option, "idle_ttl") == 0 || strcmp(option, "event_id_ttl") == 0 ||
			 strcmp(option, "lateness") == 0)
	{
		const Interval *interval = NULL;

		if (value != NULL)
			interval = DatumGetIntervalP(DirectFunctionCall3(interval_in, CStringGetDatum(value),
															 ObjectIdGetDatum(InvalidOid),
															 Int32GetDatum(-1)));
		aim_option_set_interval(definition, option, interval);
	}
	else
		ereport(
			ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("cannot alter option \"%s\" of a matrix", option),
			errhint(
				"The options that can be altered are source, follow, dimension, clock, "
				"max_ahead, on_bad_time, idle_ttl, event_id_ttl, lateness, async and reorder."));
}

static char *
format_length(int64 length_us)
{
	Interval length = {.day = (int32) (length_us / USECS_PER_DAY),
					   .time = length_us % USECS_PER_DAY};

	return DatumGetCString(DirectFunctionCall1(interval_out, IntervalPGetDatum(&length)));
}

/*
 * Refuse an attribute whose window could still hold events when idle_ttl forgets their profile.
 * "lifetime" and the windows of events are allowed: ending those is what idle_ttl is for.
 */
void
aim_option_check_idle_ttl(const AimMatrix *matrix, const char *attribute, const AimWindow *window)
{
	int64 ttl_us = matrix->definition->idle_ttl_us;
	int64 stay_us;

	if (ttl_us == AIM_NO_IDLE_TTL)
		return;
	stay_us = aim_period_longest_stay_us(window, matrix->zone, aim_clock_now());
	if (stay_us > ttl_us)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("window of attribute \"%s\" outlasts the idle_ttl of matrix \"%s\"",
					   attribute, matrix->name),
				errdetail(
					"A profile would be forgotten after %s, with events that are still in \"%s\".",
					format_length(ttl_us), aim_window_format(window)),
				aim_window_kind(window)->decays
					? errhint("Set idle_ttl to several times the half-life.")
					: errhint("Set idle_ttl to at least '%s', or use a shorter window.",
							  format_length(stay_us)));
}

/* Refuse an idle_ttl that one of the matrix's windows outlasts. */
void
aim_option_check_windows(const AimMatrix *matrix)
{
	for (int i = 0; i < matrix->nattributes; i++)
	{
		const AimAttributeDefinition *attribute = list_nth(matrix->definition->attributes, i);

		if (attribute->formula == NULL)
			aim_option_check_idle_ttl(
				matrix, aim_matrix_column_name(matrix, aim_matrix_first_attribute(matrix) + i),
				&attribute->window);
	}
}
