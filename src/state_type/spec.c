/*
 * spec.c
 *		What an aim_state computes: a function, its input type, a window and a time zone.
 *
 * As text, that is "sum(bigint);sliding 24 hours;UTC".  All integers are taken as bigint, and
 * numeric without its typmod, so that states from columns of different widths can be merged.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "common/string.h"
#include "utils/builtins.h"
#include "utils/formatting.h"

#include "aggregate/aggregate.h"
#include "state_type/spec.h"
#include "window/zone.h"

static const struct
{
	Oid type;
	const char *name;
} types[] = {
	{ANYOID, "any"},	 {INT8OID, "bigint"},	{NUMERICOID, "numeric"},
	{FLOAT4OID, "real"}, {FLOAT8OID, "float8"},
};

/* The server's implicit casts to those types.  They are built in, so pg_cast need not be read. */
static const struct
{
	Oid source;
	Oid target;
	PGFunction function;
} casts[] = {
	{INT2OID, INT8OID, int28},
	{INT2OID, NUMERICOID, int2_numeric},
	{INT2OID, FLOAT4OID, i2tof},
	{INT2OID, FLOAT8OID, i2tod},
	{INT4OID, INT8OID, int48},
	{INT4OID, NUMERICOID, int4_numeric},
	{INT4OID, FLOAT4OID, i4tof},
	{INT4OID, FLOAT8OID, i4tod},
	{INT8OID, NUMERICOID, int8_numeric},
	{INT8OID, FLOAT4OID, i8tof},
	{INT8OID, FLOAT8OID, i8tod},
	{NUMERICOID, FLOAT4OID, numeric_float4},
	{NUMERICOID, FLOAT8OID, numeric_float8},
	{FLOAT4OID, FLOAT8OID, ftod},
};

static bool
is_count(const char *function)
{
	return strcmp(function, "count") == 0;
}

/*
 * Return whether aim_state supports an aggregate's entry.  A state takes one number and gives one,
 * and has no way to write DISTINCT.
 */
static bool
fits_state(const AimAggregate *aggregate)
{
	Oid result = aggregate->result_type;

	return aim_aggregate_count_parameters(aggregate) == 1 &&
		   ((aggregate->parameters[0].forms & AIM_FORM_BIGINT) != 0 || is_count(aggregate->name)) &&
		   (!OidIsValid(result) || result == INT8OID || result == NUMERICOID ||
			result == FLOAT8OID) &&
		   !aggregate->gives_array && !pg_str_endswith(aggregate->name, AIM_DISTINCT_SUFFIX);
}

/*
 * Return the canonical name of an aggregate, given in any case, or raise an error if aim_state does
 * not support it.  Results can be compared as pointers.
 */
const char *
aim_state_spec_function(const char *name)
{
	const char *lower = asc_tolower(name, strlen(name));
	const AimAggregate *aggregate = aim_aggregate_first(lower, AIM_WINDOWS_PERIODIC, fits_state);

	if (aggregate == NULL)
		ereport(
			ERROR, errcode(ERRCODE_UNDEFINED_FUNCTION),
			errmsg("aim_state does not take aggregate \"%s\"", name),
			errhint("It takes %s.", aim_aggregate_list(AIM_WINDOWS_PERIODIC, fits_state, "and")));
	return aggregate->name;
}

/*
 * Return the input type of a spec whose function is given arguments of this base type.  Raises an
 * error if the function takes no such type.
 */
Oid
aim_state_spec_type(const char *function, Oid argument_type)
{
	if (is_count(function))
		return ANYOID;

	switch (argument_type)
	{
		case INT2OID:
		case INT4OID:
		case INT8OID:
			return INT8OID;
		case NUMERICOID:
		case FLOAT4OID:
		case FLOAT8OID:
			return argument_type;
		default:
			ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
					errmsg("aim_state of %s does not take type %s", function,
						   format_type_be(argument_type)),
					errhint("It takes integers, numeric, real and double precision."));
	}
}

/* Convert an argument of a base type to the spec's type, or raise an error. */
Datum
aim_state_spec_cast(const AimStateSpec *spec, Datum argument, Oid argument_type)
{
	if (spec->type == argument_type || spec->type == ANYOID)
		return argument;
	for (int i = 0; i < lengthof(casts); i++)
		if (casts[i].source == argument_type && casts[i].target == spec->type)
			return DirectFunctionCall1(casts[i].function, argument);
	ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
			errmsg("cannot add a value of type %s to an aim_state of type %s",
				   format_type_be(argument_type), format_type_be(spec->type)),
			errhint("Cast the value."));
}

/* Return whether two specs are the same. */
bool
aim_state_spec_equal(const AimStateSpec *a, const AimStateSpec *b)
{
	return a->function == b->function && a->type == b->type &&
		   aim_window_equal(&a->window, &b->window) && a->zone == b->zone;
}

static const char *
type_name(Oid type)
{
	for (int i = 0; i < lengthof(types); i++)
		if (types[i].type == type)
			return types[i].name;
	elog(ERROR, "unexpected input type of aim_state: %u", type);
}

/* Return a spec's text, palloc'd.  It is ASCII, and depends on no setting. */
char *
aim_state_spec_format(const AimStateSpec *spec)
{
	return psprintf("%s(%s);%s;%s", spec->function, type_name(spec->type),
					aim_window_format(&spec->window), pg_get_timezone_name(spec->zone));
}

/*
 * End a string at the first delimiter, and return what follows it.  Return NULL if there is no
 * delimiter, or no string.
 */
static char *
split_at(char *string, const char *delimiter)
{
	char *end = string != NULL ? strstr(string, delimiter) : NULL;

	if (end == NULL)
		return NULL;
	*end = '\0';
	return end + strlen(delimiter);
}

/*
 * Fill *spec from its text.  Return false if the text does not have the form of a spec, or names a
 * wrong type.  A wrong function, window or zone raises its own error.
 */
bool
aim_state_spec_parse(const char *input, AimStateSpec *spec)
{
	char *function = pstrdup(input);
	char *type = split_at(function, "(");
	char *window = split_at(type, ");");
	const char *zone = split_at(window, ";");

	if (zone == NULL)
		return false;

	spec->function = aim_state_spec_function(function);
	aim_window_parse(window, &spec->window);
	spec->zone = aim_zone_lookup(zone);
	for (int i = 0; i < lengthof(types); i++)
	{
		spec->type = types[i].type;
		if (strcmp(type, types[i].name) == 0)
			return (spec->type == ANYOID) == is_count(spec->function);
	}
	return false;
}
