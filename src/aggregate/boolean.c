/*
 * boolean.c
 *		bool_and and bool_or.
 *
 * Both read one accumulator, which counts the true inputs and the false ones.
 */
#include "postgres.h"

#include "catalog/pg_type.h"

#include "aggregate/aggregate.h"

enum
{
	WORD_FALSE,
	WORD_TRUE,
};

static void
truth_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	bool value =
		DatumGetBool(aim_scalar_unbox(acc->scalar, aim_accumulator_boxed_input(acc, inputs)));

	partial->words[value ? WORD_TRUE : WORD_FALSE] = 1;
}

static void
truth_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	into->words[WORD_FALSE] += later->words[WORD_FALSE];
	into->words[WORD_TRUE] += later->words[WORD_TRUE];
}

static bool
truth_is_valid(const AimAccumulator *acc, const int64 *words)
{
	return (uint64) words[WORD_FALSE] <= AIM_HEADROOM && (uint64) words[WORD_TRUE] <= AIM_HEADROOM;
}

static bool
truth_retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
			  const AimPartial *replacement)
{
	int word = removed->words[WORD_TRUE] != 0 ? WORD_TRUE : WORD_FALSE;

	if (from->words[word] == 0)
		return false;
	from->words[word]--;
	return true;
}

static const AimAccumulatorKind truth_accumulator = {
	.nwords = 2,
	.lift = truth_lift,
	.merge = truth_merge,
	.is_valid = truth_is_valid,
	.retract = truth_retract,
};

static bool
and_ordinal(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	const int64 *counts = words + attribute->at[0];

	*ordinal = counts[WORD_FALSE] == 0;
	return counts[WORD_FALSE] != 0 || counts[WORD_TRUE] != 0;
}

static bool
or_ordinal(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	const int64 *counts = words + attribute->at[0];

	*ordinal = counts[WORD_TRUE] != 0;
	return counts[WORD_FALSE] != 0 || counts[WORD_TRUE] != 0;
}

static const AimAggregate aggregates[] = {
	{
		.name = "bool_and",
		.parameters = {AIM_BOOLEAN_PARAMETER},
		.result_type = BOOLOID,
		.accumulators = {&truth_accumulator},
		.ordinal = and_ordinal,
	},
	{
		.name = "bool_or",
		.parameters = {AIM_BOOLEAN_PARAMETER},
		.result_type = BOOLOID,
		.accumulators = {&truth_accumulator},
		.ordinal = or_ordinal,
	},
	{NULL},
};

const AimFamily aim_boolean_family = {AIM_WINDOWS_UNWEIGHTED, aggregates};
