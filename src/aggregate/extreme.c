/*
 * extreme.c
 *		min and max.
 *
 * An accumulator holds the best ordinal so far XORed with a bias, chosen so that better is greater
 * as an unsigned number.  One loop then serves both aggregates, and a word of zero is the worst
 * possible ordinal.  Most types never reach that ordinal, so for them zero means "no input".  The
 * others need a count beside the accumulator.
 */
#include "postgres.h"

#include "aggregate/aggregate.h"
#include "aggregate/sum.h"

static void
ordinal_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	partial->words[0] = inputs->values[acc->input] ^ acc->kind->bias;
}

static void
ordinal_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	if ((uint64) later->words[0] > (uint64) into->words[0])
		into->words[0] = later->words[0];
}

static void
ordinal_update(const AimAccumulator *accumulators, int naccumulators, const AimInputs *inputs,
			   int64 *version_words)
{
	uint64 *words = (uint64 *) version_words;
	int64 bias = accumulators->kind->bias;

	for (const AimAccumulator *acc = accumulators; acc < accumulators + naccumulators; acc++)
	{
		uint64 offered = (inputs->values[acc->input] ^ bias) & -aim_accumulator_takes(acc, inputs);

		words[acc->at] = Max(words[acc->at], offered);
	}
}

static bool
ordinal_is_valid(const AimAccumulator *acc, const int64 *words)
{
	return aim_scalar_ordinal_is_valid(acc->scalar, words[0] ^ acc->kind->bias);
}

/*
 * Return whether the state stays exact without an event.  It does if a better value stays, or the
 * replacement is at least as good as the best.
 */
static bool
ordinal_retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
				const AimPartial *replacement)
{
	uint64 best = (uint64) from->words[0];

	return (uint64) removed->words[0] < best || (uint64) replacement->words[0] >= best;
}

static void
widen(const AimAccumulator *acc, const AimAccumulator *narrow, const AimPartial *from,
	  AimPartial *to)
{
	if (from->words[0] != 0)
		aim_accumulator_lift_narrow(acc, narrow, from->words[0] ^ narrow->kind->bias, 0, to);
}

static void
min_box_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	if (into->box.data == NULL ||
		(later->box.data != NULL &&
		 aim_scalar_compare_boxes(acc->scalar, later->box.data, into->box.data) < 0))
		into->box = later->box;
}

static void
max_box_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	if (into->box.data == NULL ||
		(later->box.data != NULL &&
		 aim_scalar_compare_boxes(acc->scalar, later->box.data, into->box.data) > 0))
		into->box = later->box;
}

/* Return true if the state "a" has a value, and that is better than any of "b". */
static bool
box_is_better(const AimAccumulator *acc, const AimPartial *a, AimPartial b)
{
	acc->kind->merge(acc, &b, a);
	return a->box.data != NULL && b.box.data == a->box.data;
}

static bool
box_retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
			const AimPartial *replacement)
{
	return box_is_better(acc, from, *removed) || box_is_better(acc, replacement, *from);
}

static const AimAccumulatorKind min_accumulator = {
	.nwords = 1,
	.bias = PG_INT64_MAX,
	.lift = ordinal_lift,
	.merge = ordinal_merge,
	.is_valid = ordinal_is_valid,
	.retract = ordinal_retract,
	.widen = widen,
	.update = ordinal_update,
};

static const AimAccumulatorKind max_accumulator = {
	.nwords = 1,
	.bias = PG_INT64_MIN,
	.lift = ordinal_lift,
	.merge = ordinal_merge,
	.is_valid = ordinal_is_valid,
	.retract = ordinal_retract,
	.widen = widen,
	.update = ordinal_update,
};

static const AimAccumulatorKind min_box_accumulator = {
	.lift = aim_accumulator_lift_box,
	.merge = min_box_merge,
	.retract = box_retract,
	.widen = widen,
};

static const AimAccumulatorKind max_box_accumulator = {
	.lift = aim_accumulator_lift_box,
	.merge = max_box_merge,
	.retract = box_retract,
	.widen = widen,
};

/* Read the result for a type in which a word of zero can only mean no input. */
static bool
best_ordinal(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	*ordinal = words[attribute->at[0]] ^ attribute->aggregate->accumulators[0]->bias;
	return words[attribute->at[0]] != 0;
}

static void
best_ordinals(const AimAttribute *attribute, const int64 *const *profiles, int count,
			  int64 *ordinals, bool *known)
{
	aim_attribute_read_each(attribute, profiles, count, ordinals, known, best_ordinal);
}

/* Read the result for a type that needs the count to tell whether there was input. */
static bool
counted_ordinal(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	best_ordinal(attribute, words, ordinal);
	return words[attribute->at[1]] != 0;
}

static bool
box_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	*value = PointerGetDatum(profile->boxes[attribute->at[0]].data);
	return profile->boxes[attribute->at[0]].data != NULL;
}

/* The forms whose ordinals never reach the ends of int64, and those whose ordinals do */
#define AIM_FORMS_PART_RANGE                                                                       \
	(AIM_FORM_INTEGER | AIM_FORM_SCALED | AIM_FORM_FLOAT | AIM_FORM_DATE_OR_TIME)
#define AIM_FORMS_FULL_RANGE (AIM_FORM_BIGINT | AIM_FORM_TIMESTAMP)

static const AimAggregate aggregates[] = {
	{
		.name = "min",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_PART_RANGE)},
		.accumulators = {&min_accumulator},
		.ordinal = best_ordinal,
		.ordinals = best_ordinals,
	},
	{
		.name = "min",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_FULL_RANGE)},
		.accumulators = {&min_accumulator, &aim_count_accumulator},
		.ordinal = counted_ordinal,
	},
	{
		.name = "min",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_SORTED_BOX)},
		.accumulators = {&min_box_accumulator},
		.value = box_value,
	},
	{
		.name = "max",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_PART_RANGE)},
		.accumulators = {&max_accumulator},
		.ordinal = best_ordinal,
		.ordinals = best_ordinals,
	},
	{
		.name = "max",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_FULL_RANGE)},
		.accumulators = {&max_accumulator, &aim_count_accumulator},
		.ordinal = counted_ordinal,
	},
	{
		.name = "max",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_SORTED_BOX)},
		.accumulators = {&max_box_accumulator},
		.value = box_value,
	},
	{NULL},
};

const AimFamily aim_extreme_family = {AIM_WINDOWS_UNWEIGHTED, aggregates};
