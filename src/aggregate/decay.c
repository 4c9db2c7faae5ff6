/*
 * decay.c
 *		count, sum and avg over a half-life window.
 *
 * An accumulator is the time of its newest input, and the weighted sum as of that time.  It is
 * decayed only when read, so an average, which does not decay, stays defined however long a profile
 * is idle.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/timestamp.h"

#include "aggregate/aggregate.h"
#include "aggregate/precise.h"

enum
{
	WORD_TIME, /* see aim_time_to_word() */
	WORD_SUM,
};

/* For aim_precise_keeps_magnitude().  These sums have only the digits of a float8 to lose. */
#define AIM_BAND_BITS 10

/*
 * Return an accumulator's sum as decayed to the time "at".  If the weight has underflowed the
 * result is 0, even for an infinite sum.
 */
static float8
decayed(const int64 *words, TimestampTz at, int64 half_life_us)
{
	float8 elapsed_us = (float8) ((int128) at - aim_time_from_word(words[WORD_TIME]));
	float8 weight = exp2(-elapsed_us / (float8) half_life_us);

	return words[WORD_TIME] == 0 || weight == 0 ? 0
												: aim_float_from_ordinal(words[WORD_SUM]) * weight;
}

static void
weight_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	partial->words[WORD_TIME] = aim_time_to_word(inputs->time);
	partial->words[WORD_SUM] = aim_float_to_ordinal(1);
}

static void
sum_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	partial->words[WORD_TIME] = aim_time_to_word(inputs->time);
	partial->words[WORD_SUM] = aim_float_to_ordinal(aim_accumulator_float_input(acc, inputs));
}

/* Decay both sums to the later of their times, and add them. */
static void
merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	TimestampTz at = Max(aim_time_from_word(into->words[WORD_TIME]),
						 aim_time_from_word(later->words[WORD_TIME]));

	into->words[WORD_SUM] = aim_float_to_ordinal(float8_pl(
		decayed(into->words, at, acc->window_size), decayed(later->words, at, acc->window_size)));
	into->words[WORD_TIME] = aim_time_to_word(at);
}

/* Subtract an event's weighted input.  That counts as exact unless too many digits cancel. */
static bool
retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
		const AimPartial *replacement)
{
	TimestampTz at = aim_time_from_word(from->words[WORD_TIME]);
	float8 sum = aim_float_from_ordinal(from->words[WORD_SUM]);
	float8 term;

	if (at < aim_time_from_word(removed->words[WORD_TIME]) || !isfinite(sum))
		return false;
	term = decayed(removed->words, at, acc->window_size);
	from->words[WORD_SUM] = aim_float_to_ordinal(sum - term);
	return term == 0 ||
		   aim_precise_keeps_magnitude(
			   sum, sum - term + decayed(replacement->words, at, acc->window_size), AIM_BAND_BITS);
}

static bool
is_valid(const AimAccumulator *acc, const int64 *words)
{
	return aim_time_is_valid(aim_time_from_word(words[WORD_TIME])) &&
		   aim_float_is_ordinal(words[WORD_SUM]);
}

static const AimAccumulatorKind weight_accumulator = {
	.nwords = 2,
	.lift = weight_lift,
	.merge = merge,
	.is_valid = is_valid,
	.retract = retract,
	.ntime_words = 1,
};

static const AimAccumulatorKind sum_accumulator = {
	.nwords = 2,
	.lift = sum_lift,
	.merge = merge,
	.is_valid = is_valid,
	.retract = retract,
	.ntime_words = 1,
};

/* Read a count or a sum, decayed to the time at which the profile is read. */
static bool
weighted_sum(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	*ordinal = aim_float_to_ordinal(
		decayed(words + attribute->at[0], words[AIM_WORD_LAST_EVENT_AT], attribute->window_size));
	return true;
}

/* Read an average.  Its two accumulators have the same time, so neither needs decaying. */
static bool
weighted_average(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	const int64 *sum = words + attribute->at[0];
	const int64 *weight = words + attribute->at[1];

	if (weight[WORD_SUM] == 0)
		return false;
	*ordinal = aim_float_to_ordinal(aim_float_from_ordinal(sum[WORD_SUM]) /
									aim_float_from_ordinal(weight[WORD_SUM]));
	return true;
}

static const AimAggregate aggregates[] = {
	{
		.name = "count",
		.parameters = {AIM_PRESENCE_PARAMETER},
		.result_type = FLOAT8OID,
		.accumulators = {&weight_accumulator},
		.ordinal = weighted_sum,
	},
	{
		.name = "sum",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_NUMBER)},
		.result_type = FLOAT8OID,
		.accumulators = {&sum_accumulator},
		.ordinal = weighted_sum,
	},
	{
		.name = "avg",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_NUMBER)},
		.result_type = FLOAT8OID,
		.accumulators = {&sum_accumulator, &weight_accumulator},
		.ordinal = weighted_average,
	},
	{NULL},
};

const AimFamily aim_decay_family = {AIM_WINDOWS_DECAYING, aggregates};
