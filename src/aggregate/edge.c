/*
 * edge.c
 *		first and last.
 *
 * An accumulator is an event's time and its input: two words, or a box that starts with the time.
 * Of two events with the same time, the one that arrived earlier is first.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "aggregate/aggregate.h"

enum
{
	WORD_TIME, /* see aim_time_to_word() */
	WORD_VALUE,
};

static void
word_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	partial->words[WORD_TIME] = aim_time_to_word(inputs->time);
	partial->words[WORD_VALUE] = inputs->values[acc->input];
}

static void
box_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	const void *value = aim_accumulator_boxed_input(acc, inputs);

	partial->box = aim_timed_box(inputs->time, value, aim_scalar_box_bytes(acc->scalar, value));
}

/* Return the time of a state's event, or DT_NOBEGIN if the state is empty. */
static inline TimestampTz
time_of(const AimPartial *partial)
{
	if (partial->box.data != NULL)
		return *(const TimestampTz *) partial->box.data;
	return aim_time_from_word(partial->words[WORD_TIME]);
}

static void
first_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	if (time_of(into) == DT_NOBEGIN ||
		(time_of(later) != DT_NOBEGIN && time_of(later) < time_of(into)))
		*into = *later;
}

static void
last_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	if (time_of(later) >= time_of(into))
		*into = *later;
}

/*
 * Take an event out of a state.  Nothing changes unless the event has the state's time.  If it
 * does, the state is emptied, which is exact only if a replacement follows.
 */
static bool
retract(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
		const AimPartial *replacement)
{
	if (time_of(from) != time_of(removed))
		return time_of(from) != DT_NOBEGIN;
	*from = (AimPartial){0};
	return time_of(replacement) != DT_NOBEGIN;
}

static void
widen(const AimAccumulator *acc, const AimAccumulator *narrow, const AimPartial *from,
	  AimPartial *to)
{
	if (time_of(from) != DT_NOBEGIN)
		aim_accumulator_lift_narrow(acc, narrow, from->words[WORD_VALUE], time_of(from), to);
}

static bool
is_valid(const AimAccumulator *acc, const int64 *words)
{
	return aim_time_is_valid(aim_time_from_word(words[WORD_TIME])) &&
		   aim_scalar_ordinal_is_valid(acc->scalar, words[WORD_VALUE]);
}

static const AimAccumulatorKind first_accumulator = {
	.nwords = 2,
	.lift = word_lift,
	.merge = first_merge,
	.is_valid = is_valid,
	.retract = retract,
	.widen = widen,
	.ntime_words = 1,
};

static const AimAccumulatorKind last_accumulator = {
	.nwords = 2,
	.lift = word_lift,
	.merge = last_merge,
	.is_valid = is_valid,
	.retract = retract,
	.widen = widen,
	.ntime_words = 1,
};

static const AimAccumulatorKind first_box_accumulator = {
	.lift = box_lift,
	.merge = first_merge,
	.retract = retract,
	.widen = widen,
	.timed = true,
};

static const AimAccumulatorKind last_box_accumulator = {
	.lift = box_lift,
	.merge = last_merge,
	.retract = retract,
	.widen = widen,
	.timed = true,
};

static bool
word_ordinal(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	*ordinal = words[attribute->at[0] + WORD_VALUE];
	return words[attribute->at[0] + WORD_TIME] != 0;
}

static bool
box_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	const TimestampTz *box = profile->boxes[attribute->at[0]].data;

	if (box != NULL)
		*value = aim_scalar_unbox(&attribute->result, box + 1);
	return box != NULL;
}

#define AIM_FORMS_WORD (AIM_FORMS_ORDINAL & ~AIM_FORM_BOOLEAN)

static const AimAggregate aggregates[] = {
	{
		.name = "first",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_WORD)},
		.accumulators = {&first_accumulator},
		.ordinal = word_ordinal,
	},
	{
		.name = "first",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_BOXED)},
		.accumulators = {&first_box_accumulator},
		.gives_timed_box = true,
		.value = box_value,
	},
	{
		.name = "last",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_WORD)},
		.accumulators = {&last_accumulator},
		.ordinal = word_ordinal,
	},
	{
		.name = "last",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_BOXED)},
		.accumulators = {&last_box_accumulator},
		.gives_timed_box = true,
		.value = box_value,
	},
	{NULL},
};

const AimFamily aim_edge_family = {AIM_WINDOWS_UNWEIGHTED, aggregates};
