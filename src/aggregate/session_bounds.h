/*
 * session_bounds.h
 *		The accumulator that has the times of the first and last events of a session.
 */
#ifndef AIM_AGGREGATE_SESSION_BOUNDS_H
#define AIM_AGGREGATE_SESSION_BOUNDS_H

#include "aggregate/accumulator.h"

/* The times of the first and the last event of a session. */
typedef struct AimSessionBounds
{
	TimestampTz first;
	TimestampTz last;
} AimSessionBounds;

extern const AimAccumulatorKind aim_session_bounds_accumulator;

extern AimPartial aim_session_bounds_partial(AimSessionBounds bounds);
extern AimSessionBounds aim_session_bounds_load(const AimAccumulator *acc, AimPool *pool,
												AimObject *holder);

#endif
