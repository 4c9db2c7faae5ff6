/*
 * io.h
 *		The stored form of aim_state.
 */
#ifndef AIM_IO_H
#define AIM_IO_H

#include "value/value.h"

extern AimStateValue *aim_value_open(Datum state, MemoryContext context);
extern Datum aim_value_flatten(const AimStateValue *value);

#endif /* AIM_IO_H */
