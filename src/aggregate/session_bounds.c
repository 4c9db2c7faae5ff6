/*
 * session_bounds.c
 *		The accumulator that has the times of the first and last events of a session.
 */
#include "postgres.h"

#include "aggregate/session_bounds.h"

enum
{
	WORD_FIRST,
	WORD_LAST,
};

/* Return the state of the accumulator for some bounds. */
AimPartial
aim_session_bounds_partial(AimSessionBounds bounds)
{
	return (AimPartial){{[WORD_FIRST] = aim_time_to_word(bounds.first),
						 [WORD_LAST] = aim_time_to_word(bounds.last)}};
}

static inline AimSessionBounds
bounds_from_words(const int64 *words)
{
	return (AimSessionBounds){aim_time_from_word(words[WORD_FIRST]),
							  aim_time_from_word(words[WORD_LAST])};
}

static void
bounds_lift(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial)
{
	*partial = aim_session_bounds_partial((AimSessionBounds){inputs->time, inputs->time});
}

static void
bounds_merge(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
	AimSessionBounds a = bounds_from_words(into->words);
	AimSessionBounds b = bounds_from_words(later->words);

	if (a.first == DT_NOBEGIN)
		*into = *later;
	else if (b.first != DT_NOBEGIN)
		*into = aim_session_bounds_partial(
			(AimSessionBounds){Min(a.first, b.first), Max(a.last, b.last)});
}

static bool
bounds_are_valid(const AimAccumulator *acc, const int64 *words)
{
	AimSessionBounds bounds = bounds_from_words(words);

	return aim_time_is_valid(bounds.first) && aim_time_is_valid(bounds.last) &&
		   bounds.first <= bounds.last;
}

const AimAccumulatorKind aim_session_bounds_accumulator = {
	.nwords = 2,
	.bias = DT_NOBEGIN,
	.lift = bounds_lift,
	.merge = bounds_merge,
	.is_valid = bounds_are_valid,
	.ntime_words = 2,
};

/* Return the bounds in a version or a closed period.  Both are DT_NOBEGIN if it has no session. */
AimSessionBounds
aim_session_bounds_load(const AimAccumulator *acc, AimPool *pool, AimObject *holder)
{
	AimPartial partial = aim_accumulator_load_any(acc, pool, holder);

	return bounds_from_words(partial.words);
}
