/*
 * input_value.h
 *		The values of inputs, for accumulators that keep them whatever their form.
 */
#ifndef AIM_AGGREGATE_INPUT_VALUE_H
#define AIM_AGGREGATE_INPUT_VALUE_H

#include "aggregate/accumulator.h"

/*
 * An event's time, and its values of an accumulator's first two arguments.  Either may be absent.
 */
typedef struct AimPair
{
	TimestampTz time;
	AimBox values[2];
} AimPair;

extern AimBox aim_input_value_read(const AimArgument *argument, const AimInputs *inputs);
extern Datum aim_input_value_datum(const AimArgument *argument, const void *value);
extern int aim_input_value_compare(const AimArgument *argument, const void *a, const void *b);
extern AimBox aim_input_value_widen(const AimArgument *wide, const AimArgument *narrow,
									AimBox value);
extern Datum aim_input_value_array(const AimArgument *argument, const void *const *values,
								   int count);
extern AimBox aim_input_value_pair(const AimPair *pair);
extern AimPair aim_input_value_unpair(const void *box);

#endif
