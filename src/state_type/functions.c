/*
 * functions.c
 *		The SQL functions and aggregates of aim_state.
 *
 * The functions open a state and flatten it again, in time that grows with its size.  The
 * aggregates keep theirs open until the final function.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "state_type/io.h"
#include "state_type/merge.h"
#include "window/zone.h"

/* The arguments of aim_state_agg_transfn() */
enum
{
	ARG_OPEN_VALUE,
	ARG_FUNCTION,
	ARG_INPUT,
	ARG_TIME,
	ARG_OVER,
	ARG_TIME_ZONE,
};

PG_FUNCTION_INFO_V1(aim_state_add);
PG_FUNCTION_INFO_V1(aim_state_merge);
PG_FUNCTION_INFO_V1(aim_state_value);
PG_FUNCTION_INFO_V1(aim_state_agg_transfn);
PG_FUNCTION_INFO_V1(aim_state_merge_transfn);
PG_FUNCTION_INFO_V1(aim_state_finalfn);

/* Return the base type of a polymorphic argument, which is looked up once for each call site. */
static Oid
input_type(FunctionCallInfo fcinfo, int number)
{
	Oid *cached = fcinfo->flinfo->fn_extra;

	if (cached == NULL)
	{
		Oid type = get_fn_expr_argtype(fcinfo->flinfo, number);

		if (!OidIsValid(type))
			elog(ERROR, "could not determine input data type");
		cached = MemoryContextAlloc(fcinfo->flinfo->fn_mcxt, sizeof(Oid));
		*cached = getBaseType(type);
		fcinfo->flinfo->fn_extra = cached;
	}
	return *cached;
}

/* Apply the event whose input is the given argument, and whose time is the next. */
static void
add_event(AimStateValue *value, FunctionCallInfo fcinfo, int number)
{
	NullableDatum input = fcinfo->args[number];

	if (!input.isnull)
		input.value = aim_state_spec_cast(&value->spec, input.value, input_type(fcinfo, number));
	aim_state_value_add(value, input, PG_GETARG_TIMESTAMPTZ(number + 1));
}

/*
 * Implement aim_state_add(): return a state with one more event.  A NULL state stays NULL, and an
 * event without a time is ignored.
 */
Datum
aim_state_add(PG_FUNCTION_ARGS)
{
	AimStateValue *value;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (PG_ARGISNULL(2))
		return PG_GETARG_DATUM(0);

	value = aim_state_value_open(PG_GETARG_DATUM(0), CurrentMemoryContext);
	add_event(value, fcinfo, 1);
	return aim_state_value_flatten(value);
}

/*
 * Implement aim_state_merge(): return a state with the events of two.  The aggregates give NULL for
 * no events, so a NULL argument counts as a state without any.
 */
Datum
aim_state_merge(PG_FUNCTION_ARGS)
{
	AimStateValue *value;

	if (PG_ARGISNULL(0) && PG_ARGISNULL(1))
		PG_RETURN_NULL();
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		return PG_GETARG_DATUM(PG_ARGISNULL(0) ? 1 : 0);

	value = aim_state_value_open(PG_GETARG_DATUM(0), CurrentMemoryContext);
	aim_state_value_merge(value, aim_state_value_open(PG_GETARG_DATUM(1), CurrentMemoryContext));
	return aim_state_value_flatten(value);
}

/* Implement aim_state_value(): return a state's result at a time, as a numeric. */
Datum
aim_state_value(PG_FUNCTION_ARGS)
{
	const AimStateValue *value = aim_state_value_open(PG_GETARG_DATUM(0), CurrentMemoryContext);
	Datum result;

	if (!aim_state_value_read(value, PG_GETARG_TIMESTAMPTZ(1), &result))
		PG_RETURN_NULL();
	return result;
}

static MemoryContext
aggregate_context(FunctionCallInfo fcinfo)
{
	MemoryContext context;

	if (!AggCheckCallContext(fcinfo, &context))
		elog(ERROR, "transition function of aim_state called in non-aggregate context");
	return context;
}

/*
 * Return the spec that a row of aim_state_agg() asks for.  "known" is the group's spec, or NULL at
 * its first row.
 */
static AimStateSpec
spec_from_arguments(FunctionCallInfo fcinfo, const AimStateSpec *known)
{
	AimStateSpec spec;
	const char *zone;

	if (PG_ARGISNULL(ARG_FUNCTION) || PG_ARGISNULL(ARG_OVER) || PG_ARGISNULL(ARG_TIME_ZONE))
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("function, window and time zone of aim_state_agg must not be null"));

	spec.function = aim_state_spec_function(text_to_cstring(PG_GETARG_TEXT_PP(ARG_FUNCTION)));
	spec.type = aim_state_spec_type(spec.function, input_type(fcinfo, ARG_INPUT));
	spec.window = *PG_GETARG_AIM_WINDOW(ARG_OVER);

	/* Looking up a zone costs more than applying an event. */
	zone = text_to_cstring(PG_GETARG_TEXT_PP(ARG_TIME_ZONE));
	if (known != NULL && pg_strcasecmp(zone, pg_get_timezone_name(known->zone)) == 0)
		spec.zone = known->zone;
	else
		spec.zone = aim_zone_lookup(zone);
	return spec;
}

/*
 * Add a row's event to the group's open value, as the transition function of aim_state_agg().  Rows
 * without a time are ignored, and all others must ask for the same spec.
 */
Datum
aim_state_agg_transfn(PG_FUNCTION_ARGS)
{
	MemoryContext context = aggregate_context(fcinfo);
	AimStateValue *value =
		PG_ARGISNULL(ARG_OPEN_VALUE) ? NULL : (AimStateValue *) PG_GETARG_POINTER(ARG_OPEN_VALUE);

	if (!PG_ARGISNULL(ARG_TIME))
	{
		AimStateSpec spec = spec_from_arguments(fcinfo, value != NULL ? &value->spec : NULL);

		if (value == NULL)
			value = aim_state_value_create(&spec, context);
		else if (!aim_state_spec_equal(&spec, &value->spec))
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("function, window and time zone of aim_state_agg must be the same in "
						   "all rows of a group"),
					errdetail("One row has \"%s\", and another \"%s\".",
							  aim_state_spec_format(&value->spec), aim_state_spec_format(&spec)));
		add_event(value, fcinfo, ARG_INPUT);
	}

	if (value == NULL)
		PG_RETURN_NULL();
	PG_RETURN_POINTER(value);
}

/* Merge a row's state into the group's open value, as a transition function.  NULLs are ignored. */
Datum
aim_state_merge_transfn(PG_FUNCTION_ARGS)
{
	MemoryContext context = aggregate_context(fcinfo);

	if (PG_ARGISNULL(0) && PG_ARGISNULL(1))
		PG_RETURN_NULL();
	if (PG_ARGISNULL(0))
		PG_RETURN_POINTER(aim_state_value_open(PG_GETARG_DATUM(1), context));

	if (!PG_ARGISNULL(1))
		aim_state_value_merge((AimStateValue *) PG_GETARG_POINTER(0),
							  aim_state_value_open(PG_GETARG_DATUM(1), CurrentMemoryContext));
	return PG_GETARG_DATUM(0);
}

/* Flatten the group's open value, as the final function of both aggregates. */
Datum
aim_state_finalfn(PG_FUNCTION_ARGS)
{
	return aim_state_value_flatten((const AimStateValue *) PG_GETARG_POINTER(0));
}
