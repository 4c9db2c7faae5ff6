/*
 * sorted.c
 *		arg_min and arg_max, and the min and max of the types that extreme.c does not know.
 *
 * The state is a box with the best event so far: its value for min and max, and else its time and
 * both arguments.  Comparing may call the type's own function, so these kinds merge late.  Their
 * "bias" is 1 if greater is better, and -1 if less is.
 */
#include "postgres.h"

#include "aggregate/aggregate.h"
#include "aggregate/box_list.h"
#include "aggregate/input_value.h"

enum
{
	ARG_VALUE,
	ARG_BY,
};

/* Compare two states that are not empty.  The result is positive if "a" is the better. */
static int
rank(const AimAccumulatorKind *kind, const AimArgument *arguments, const void *a, const void *b)
{
	AimPair left;
	AimPair right;
	int order;

	if (kind->bias < 0 && !kind->is_pair)
		return aim_input_value_compare(&arguments[ARG_VALUE], b, a);
	if (!kind->is_pair)
		return aim_input_value_compare(&arguments[ARG_VALUE], a, b);

	left = aim_input_value_unpair(a);
	right = aim_input_value_unpair(b);
	order = aim_input_value_compare(&arguments[ARG_BY], left.values[ARG_BY].data,
									right.values[ARG_BY].data);
	if (order != 0)
		return order > 0 ? (int) kind->bias : (int) -kind->bias;
	return (left.time < right.time) - (left.time > right.time);
}

/* Return true if the state "a" has an event, and that is better than any of "b". */
static bool
is_better(const AimAccumulator *acc, const AimPartial *a, const AimPartial *b)
{
	return a->box.data != NULL &&
		   (b->box.data == NULL || rank(acc->kind, acc->arguments, a->box.data, b->box.data) > 0);
}

static void
best_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	if (is_better(acc, later, into))
		into->box = later->box;
}

/*
 * Return whether the state stays exact without an event.  It does if a better event stays, or the
 * replacement is better than the best.
 */
static bool
best_retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
			 const AimPartial *replacement)
{
	return is_better(acc, from, removed) || is_better(acc, replacement, from);
}

static void
pair_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	partial->box =
		aim_input_value_pair(&(AimPair){inputs->time,
										{aim_input_value_read(&acc->arguments[ARG_VALUE], inputs),
										 aim_input_value_read(&acc->arguments[ARG_BY], inputs)}});
}

static void
pair_widen(const AimAccumulator *acc, const AimAccumulator *narrow, const AimPartial *from,
		   AimPartial *to)
{
	AimPair pair;

	if (from->box.data == NULL)
		return;
	pair = aim_input_value_unpair(from->box.data);
	for (int i = 0; i < lengthof(pair.values); i++)
		pair.values[i] =
			aim_input_value_widen(&acc->arguments[i], &narrow->arguments[i], pair.values[i]);
	to->box = aim_input_value_pair(&pair);
}

static const AimAccumulatorKind min_accumulator = {
	.bias = -1,
	.lift = aim_accumulator_lift_box,
	.merge = best_merge,
	.retract = best_retract,
	.merges_late = true,
};

static const AimAccumulatorKind max_accumulator = {
	.bias = 1,
	.lift = aim_accumulator_lift_box,
	.merge = best_merge,
	.retract = best_retract,
	.merges_late = true,
};

static const AimAccumulatorKind arg_min_accumulator = {
	.main_argument = ARG_BY,
	.bias = -1,
	.lift = pair_lift,
	.merge = best_merge,
	.retract = best_retract,
	.widen = pair_widen,
	.timed = true,
	.is_pair = true,
	.merges_late = true,
};

static const AimAccumulatorKind arg_max_accumulator = {
	.main_argument = ARG_BY,
	.bias = 1,
	.lift = pair_lift,
	.merge = best_merge,
	.retract = best_retract,
	.widen = pair_widen,
	.timed = true,
	.is_pair = true,
	.merges_late = true,
};

/* Merge the states that have been copied to a profile, and return the best one's value. */
static bool
best_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	const AimAccumulatorKind *kind = attribute->aggregate->accumulators[0];
	AimBox states = profile->boxes[attribute->at[0]];
	const void *best = NULL;

	for (const char *next = states.data; aim_box_list_has_more(states, next);)
	{
		const void *state = aim_box_list_take(&next).data;

		if (best == NULL || rank(kind, attribute->arguments, state, best) > 0)
			best = state;
	}
	if (best != NULL && kind->is_pair)
		best = aim_input_value_unpair(best).values[ARG_VALUE].data;
	if (best != NULL)
		*value = aim_input_value_datum(&attribute->arguments[ARG_VALUE], best);
	return best != NULL;
}

static const AimAggregate aggregates[] = {
	{
		.name = "min",
		.parameters = {AIM_SORTED_PARAMETER(AIM_FORM_OPAQUE)},
		.accumulators = {&min_accumulator},
		.value = best_value,
	},
	{
		.name = "max",
		.parameters = {AIM_SORTED_PARAMETER(AIM_FORM_OPAQUE)},
		.accumulators = {&max_accumulator},
		.value = best_value,
	},
	{
		.name = "arg_min",
		.parameters = {[ARG_VALUE] = AIM_INPUT_PARAMETER(AIM_FORMS_VALUE),
					   [ARG_BY] = AIM_SORTED_PARAMETER(AIM_FORMS_VALUE)},
		.usage = "Give the value to keep and the one to go by, as in arg_min(callee, cost).",
		.accumulators = {&arg_min_accumulator},
		.value = best_value,
	},
	{
		.name = "arg_max",
		.parameters = {[ARG_VALUE] = AIM_INPUT_PARAMETER(AIM_FORMS_VALUE),
					   [ARG_BY] = AIM_SORTED_PARAMETER(AIM_FORMS_VALUE)},
		.usage = "Give the value to keep and the one to go by, as in arg_max(callee, cost).",
		.accumulators = {&arg_max_accumulator},
		.value = best_value,
	},
	{NULL},
};

const AimFamily aim_sorted_family = {AIM_WINDOWS_UNWEIGHTED, aggregates};
