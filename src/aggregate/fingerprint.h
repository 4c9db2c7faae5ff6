/*
 * fingerprint.h
 *		A 64-bit hash of a value that may be stored.
 */
#ifndef AIM_AGGREGATE_FINGERPRINT_H
#define AIM_AGGREGATE_FINGERPRINT_H

#include "aggregate/accumulator.h"

extern uint64 aim_fingerprint_box(const AimAccumulator *acc, const void *box);
extern uint64 aim_fingerprint_input(const AimAccumulator *acc, const AimInputs *inputs);

/* Return one ordinal for all values that are equal.  Only a float's two zeros need this. */
static inline int64
aim_canonical_ordinal(const AimScalar *scalar, int64 ordinal)
{
	return scalar->form == AIM_FORM_FLOAT && ordinal == aim_float_to_ordinal(-0.0) ? 0 : ordinal;
}

#endif
