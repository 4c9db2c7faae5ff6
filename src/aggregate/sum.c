/*
 * sum.c
 *		count, sum and avg.
 *
 * An average has no state of its own: it reads the accumulators of a sum and a count.  The loops
 * over integer accumulators use masks, because whether a FILTER holds cannot be predicted.
 *
 * Any part of a tree's entries may be added up, in any order, by a read or a restart, which must
 * not fail.  So an accumulator with a tree refuses the event that could make that overflow.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "common/int.h"
#include "utils/builtins.h"
#include "utils/numeric.h"
#include "utils/timestamp.h"

#include "aggregate/aggregate.h"
#include "aggregate/precise.h"
#include "aggregate/sum.h"
#include "compat.h"

/*
 * A narrow sum is 64 bits, and a wide sum 128, low word first.  An event moves the high word by one
 * at most, so a wide sum cannot overflow.  NaN is a high word so far beyond AIM_WIDE_LIMIT that no
 * later events can bring it back.
 */
#define AIM_WIDE_LIMIT (INT64CONST(1) << 57)
#define AIM_WIDE_NAN (INT64CONST(1) << 62)

static inline int128
wide_read(const int64 *words)
{
	return (int128) ((uint128) words[1] << 64 | (uint64) words[0]);
}

static inline bool
wide_is_nan(const int64 *words)
{
	return words[1] > AIM_WIDE_LIMIT;
}

static inline Interval
interval_read(const int64 *words)
{
	return (Interval){.time = words[0], .day = (int32) words[1], .month = (int32) (words[1] >> 32)};
}

static void
count_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	partial->words[0] = 1;
}

static bool
count_is_valid(const AimAccumulator *acc, const int64 *words)
{
	return words[0] >= 0 && words[0] < AIM_WIDE_LIMIT;
}

static void
count_update(const AimAccumulator *accumulators, int naccumulators, const AimInputs *inputs,
			 int64 *words)
{
	for (const AimAccumulator *acc = accumulators; acc < accumulators + naccumulators; acc++)
		words[acc->at] += aim_accumulator_takes(acc, inputs);
}

static bool
count_retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
			  const AimPartial *replacement)
{
	if (from->words[0] == 0)
		return false;
	from->words[0]--;
	return true;
}

/*
 * Widen a count, or make one for a min or max that had none.  Such a count only says whether there
 * is input, so it starts higher than any number of corrections is likely to take away.
 */
static void
count_widen(const AimAccumulator *acc, const AimAccumulator *narrow, const AimPartial *from,
			AimPartial *to)
{
	if (narrow->kind == acc->kind)
		*to = *from;
	else if (from->words[0] != 0)
		to->words[0] = PG_UINT32_MAX;
}

static inline void
narrow_add(int64 *sum, int64 addend)
{
	if (unlikely(pg_add_s64_overflow(*sum, addend, sum)))
		ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE), errmsg("bigint out of range"));
}

static void
narrow_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	partial->words[0] = inputs->values[acc->input];
}

static void
narrow_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	narrow_add(into->words, later->words[0]);
}

static bool
narrow_retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
			   const AimPartial *replacement)
{
	return !pg_sub_s64_overflow(from->words[0], removed->words[0], &from->words[0]);
}

static void
narrow_merge_many(AimPartial *into, const int64 *words, int stride, int count)
{
	int64 sum = into->words[0];

	for (; count > 0; count--, words += stride)
		narrow_add(&sum, *words);
	into->words[0] = sum;
}

static void
narrow_update(const AimAccumulator *accumulators, int naccumulators, const AimInputs *inputs,
			  int64 *words)
{
	for (const AimAccumulator *acc = accumulators; acc < accumulators + naccumulators; acc++)
		narrow_add(&words[acc->at],
				   inputs->values[acc->input] & -aim_accumulator_takes(acc, inputs));
}

static inline void
wide_write(int64 *words, int128 sum)
{
	words[0] = (int64) sum;
	words[1] = (int64) (sum >> 64);
}

static inline void
wide_add(const AimAccumulator *acc, int64 *words, int64 addend)
{
	wide_write(words, wide_read(words) + addend);
	if (unlikely(addend == AIM_SCALED_NAN) && acc->scalar->form == AIM_FORM_SCALED)
		words[1] = AIM_WIDE_NAN;
}

static void
wide_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	wide_add(acc, partial->words, inputs->values[acc->input]);
}

static void
wide_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	if (wide_is_nan(into->words) || wide_is_nan(later->words))
		into->words[1] = AIM_WIDE_NAN;
	else
		wide_write(into->words, wide_read(into->words) + wide_read(later->words));
}

static bool
wide_retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
			 const AimPartial *replacement)
{
	if (wide_is_nan(removed->words))
		return false;
	wide_write(from->words, wide_read(from->words) - wide_read(removed->words));
	return true;
}

/* Widen a narrow sum, or a wide one with fewer decimal places. */
static void
wide_widen(const AimAccumulator *acc, const AimAccumulator *narrow, const AimPartial *from,
		   AimPartial *to)
{
	int128 sum = narrow->kind->nwords == 1 ? from->words[0] : wide_read(from->words);

	if (narrow->kind->nwords > 1 && wide_is_nan(from->words))
	{
		*to = *from;
		return;
	}
	for (int scale = narrow->scalar->scale; scale < acc->scalar->scale; scale++)
		sum *= 10;
	wide_write(to->words, sum);
}

static bool
wide_is_valid(const AimAccumulator *acc, const int64 *words)
{
	if (wide_is_nan(words))
		return words[1] > AIM_WIDE_NAN - AIM_WIDE_LIMIT && words[1] < AIM_WIDE_NAN + AIM_WIDE_LIMIT;
	return words[1] > -AIM_WIDE_LIMIT;
}

static void
wide_update(const AimAccumulator *accumulators, int naccumulators, const AimInputs *inputs,
			int64 *words)
{
	for (const AimAccumulator *acc = accumulators; acc < accumulators + naccumulators; acc++)
		wide_add(acc, words + acc->at,
				 inputs->values[acc->input] & -aim_accumulator_takes(acc, inputs));
}

static void
float_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	aim_accumulator_check_headroom(acc, aim_float_from_ordinal(inputs->values[acc->input]));
	narrow_lift(acc, inputs, partial);
}

static inline void
interval_write(int64 *words, const Interval *interval)
{
	words[0] = interval->time;
	words[1] = (int64) ((uint64) interval->month << 32 | (uint32) interval->day);
}

/*
 * Lift an interval, but refuse an infinite one.  Intervals have no NaN, so a part of the window
 * that held both infinities would have no sum.
 */
static void
interval_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	const Interval *input = aim_accumulator_boxed_input(acc, inputs);

	if (INTERVAL_NOT_FINITE(input))
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("cannot add an infinite interval to a sum"),
				errhint("Leave it out with FILTER (WHERE isfinite(...))."));
	interval_write(partial->words, input);
}

/*
 * Lift the absolute values of an interval's fields, if the window has a tree.  Their sum is never
 * read.  It is kept for its overflow error: as long as it fits, so does the sum of any part of the
 * tree.
 */
static void
magnitude_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	const Interval *input = aim_accumulator_boxed_input(acc, inputs);

	if (!acc->has_tree)
		return;
	if (input->time == PG_INT64_MIN || input->day == PG_INT32_MIN || input->month == PG_INT32_MIN)
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("interval out of range"));
	interval_write(partial->words,
				   &(Interval){llabs(input->time), abs(input->day), abs(input->month)});
}

static void
interval_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	Interval a = interval_read(into->words);
	Interval b = interval_read(later->words);
	Interval *sum = DatumGetIntervalP(
		DirectFunctionCall2(interval_pl, IntervalPGetDatum(&a), IntervalPGetDatum(&b)));

	interval_write(into->words, sum);
	pfree(sum);
}

static bool
interval_retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
				 const AimPartial *replacement)
{
	Interval sum = interval_read(from->words);
	Interval term = interval_read(removed->words);

	if (pg_sub_s64_overflow(sum.time, term.time, &sum.time) ||
		pg_sub_s32_overflow(sum.day, term.day, &sum.day) ||
		pg_sub_s32_overflow(sum.month, term.month, &sum.month))
		return false;
	interval_write(from->words, &sum);
	return true;
}

static void
numeric_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	aim_accumulator_lift_box(acc, inputs, partial);

	/* The product is unused: this raises an error if a sum of such inputs could overflow. */
	if (acc->has_tree)
		numeric_mul_opt_error(partial->box.data, int64_to_numeric(AIM_HEADROOM), NULL);
}

static void
numeric_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	if (into->box.data == NULL)
		into->box = later->box;
	else if (later->box.data != NULL)
	{
		into->box.data = numeric_add_opt_error(into->box.data, later->box.data, NULL);
		into->box.size_bytes = VARSIZE(into->box.data);
	}
}

static bool
numeric_retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
				const AimPartial *replacement)
{
	if (from->box.data == NULL || numeric_is_nan(removed->box.data) ||
		numeric_is_inf(removed->box.data))
		return false;
	from->box.data = numeric_sub_opt_error(from->box.data, removed->box.data, NULL);
	from->box.size_bytes = VARSIZE(from->box.data);
	return true;
}

/* Return a wide sum of numerics with this many decimal places. */
static Datum
wide_to_numeric(const int64 *words, int scale)
{
	AimScalar scalar = aim_scalar_scaled(scale);

	if (wide_is_nan(words))
		return aim_scalar_from_ordinal(&scalar, AIM_SCALED_NAN);
	return aim_scalar_wide_to_numeric(wide_read(words), scale);
}

static void
numeric_widen(const AimAccumulator *acc, const AimAccumulator *narrow, const AimPartial *from,
			  AimPartial *to)
{
	to->box.data = DatumGetPointer(wide_to_numeric(from->words, narrow->scalar->scale));
	to->box.size_bytes = VARSIZE(to->box.data);
}

const AimAccumulatorKind aim_count_accumulator = {
	.nwords = 1,
	.lift = count_lift,
	.merge = narrow_merge,
	.is_valid = count_is_valid,
	.retract = count_retract,
	.widen = count_widen,
	.update = count_update,
	.merge_many = narrow_merge_many,
};

static const AimAccumulatorKind narrow_accumulator = {
	.nwords = 1,
	.lift = narrow_lift,
	.merge = narrow_merge,
	.retract = narrow_retract,
	.update = narrow_update,
	.merge_many = narrow_merge_many,
};

static const AimAccumulatorKind wide_accumulator = {
	.nwords = 2,
	.lift = wide_lift,
	.merge = wide_merge,
	.is_valid = wide_is_valid,
	.retract = wide_retract,
	.widen = wide_widen,
	.update = wide_update,
};

static const AimAccumulatorKind float_accumulator = {
	.nwords = 2,
	.lift = float_lift,
	.merge = aim_precise_merge,
	.is_valid = aim_precise_is_valid,
	.retract = aim_precise_retract,
};

static const AimAccumulatorKind interval_accumulator = {
	.nwords = 2,
	.lift = interval_lift,
	.merge = interval_merge,
	.retract = interval_retract,
};

static const AimAccumulatorKind magnitude_accumulator = {
	.nwords = 2,
	.lift = magnitude_lift,
	.merge = interval_merge,
	.retract = interval_retract,
};

static const AimAccumulatorKind numeric_accumulator = {
	.lift = numeric_lift,
	.merge = numeric_merge,
	.retract = numeric_retract,
	.widen = numeric_widen,
};

static void
word_ordinals(const AimAttribute *attribute, const int64 *const *profiles, int count,
			  int64 *ordinals, bool *known)
{
	aim_attribute_read_each(attribute, profiles, count, ordinals, known, aim_attribute_read_word);
}

/* Read a wide sum as a scaled ordinal, which saturates; wide_value() gives the exact sum. */
static inline bool
wide_ordinal(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	int128 sum = wide_read(words + attribute->at[0]);

	if (likely(sum > -AIM_SCALED_NAN && sum < AIM_SCALED_NAN))
		*ordinal = (int64) sum;
	else if (wide_is_nan(words + attribute->at[0]))
		*ordinal = AIM_SCALED_NAN;
	else
		*ordinal = sum < 0 ? -AIM_SCALED_NAN + 1 : AIM_SCALED_NAN - 1;
	return true;
}

static void
wide_ordinals(const AimAttribute *attribute, const int64 *const *profiles, int count,
			  int64 *ordinals, bool *known)
{
	aim_attribute_read_each(attribute, profiles, count, ordinals, known, wide_ordinal);
}

static bool
wide_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	*value = wide_to_numeric(profile->words + attribute->at[0], attribute->result.scale);
	return true;
}

static bool
interval_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	Interval *sum = palloc(sizeof(Interval));

	*sum = interval_read(profile->words + attribute->at[0]);
	*value = IntervalPGetDatum(sum);
	return true;
}

static bool
numeric_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	Numeric sum = profile->boxes[attribute->at[0]].data;

	*value = NumericGetDatum(sum != NULL ? sum : int64_to_numeric(0));
	return true;
}

/*
 * Set *ordinal to the average of this sum, or return false if the count is 0.  There is only one
 * division, so that an average that a float8 can hold comes out exactly.
 */
static inline bool
average(const AimAttribute *attribute, const int64 *words, float8 sum, int64 *ordinal)
{
	float8 divisor = (float8) words[attribute->at[1]];

	if (divisor == 0)
		return false;
	for (int i = 0; i < attribute->arguments[0].scalar.scale; i++)
		divisor *= 10;
	*ordinal = aim_float_to_ordinal(sum / divisor);
	return true;
}

static bool
narrow_average(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	return average(attribute, words, (float8) words[attribute->at[0]], ordinal);
}

static bool
wide_average(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	const int64 *sum = words + attribute->at[0];

	return average(attribute, words, wide_is_nan(sum) ? get_float8_nan() : (float8) wide_read(sum),
				   ordinal);
}

static bool
float_average(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	return average(attribute, words, aim_float_from_ordinal(words[attribute->at[0]]), ordinal);
}

/*
 * Read the average of numerics.  One beyond float8's range reads as infinite, because an error for
 * one profile would break a whole scan.
 */
static bool
numeric_average(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	Numeric sum = profile->boxes[attribute->at[0]].data;
	int64 count = profile->words[attribute->at[1]];
	Numeric quotient;

	if (sum == NULL || count == 0)
		return false;
	quotient = numeric_div_opt_error(sum, int64_to_numeric(count), NULL);
	*value = DirectFunctionCall1(numeric_float8_no_overflow, NumericGetDatum(quotient));
	return true;
}

#define AIM_FORMS_WIDE (AIM_FORM_BIGINT | AIM_FORM_SCALED)

static const AimAggregate aggregates[] = {
	{
		.name = "count",
		.parameters = {AIM_PRESENCE_PARAMETER},
		.result_type = INT8OID,
		.accumulators = {&aim_count_accumulator},
		.ordinal = aim_attribute_read_word,
		.ordinals = word_ordinals,
	},
	{
		.name = "sum",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORM_INTEGER)},
		.result_type = INT8OID,
		.accumulators = {&narrow_accumulator},
		.ordinal = aim_attribute_read_word,
		.ordinals = word_ordinals,
	},
	{
		.name = "sum",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_WIDE)},
		.result_type = NUMERICOID,
		.accumulators = {&wide_accumulator},
		.ordinal = wide_ordinal,
		.value = wide_value,
		.ordinals = wide_ordinals,
	},
	{
		.name = "sum",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORM_FLOAT)},
		.result_type = FLOAT8OID,
		.accumulators = {&float_accumulator},
		.ordinal = aim_attribute_read_word,
		.ordinals = word_ordinals,
	},
	{
		.name = "sum",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORM_NUMERIC)},
		.result_type = NUMERICOID,
		.accumulators = {&numeric_accumulator},
		.value = numeric_value,
	},
	{
		.name = "sum",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORM_INTERVAL)},
		.result_type = INTERVALOID,
		.accumulators = {&interval_accumulator, &magnitude_accumulator},
		.value = interval_value,
	},
	{
		.name = "avg",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORM_INTEGER)},
		.result_type = FLOAT8OID,
		.accumulators = {&narrow_accumulator, &aim_count_accumulator},
		.ordinal = narrow_average,
	},
	{
		.name = "avg",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_WIDE)},
		.result_type = FLOAT8OID,
		.accumulators = {&wide_accumulator, &aim_count_accumulator},
		.ordinal = wide_average,
	},
	{
		.name = "avg",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORM_FLOAT)},
		.result_type = FLOAT8OID,
		.accumulators = {&float_accumulator, &aim_count_accumulator},
		.ordinal = float_average,
	},
	{
		.name = "avg",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORM_NUMERIC)},
		.result_type = FLOAT8OID,
		.accumulators = {&numeric_accumulator, &aim_count_accumulator},
		.value = numeric_average,
	},
	{NULL},
};

const AimFamily aim_sum_family = {AIM_WINDOWS_UNWEIGHTED, aggregates};
