/*
 * value.h
 *		An aim_state, opened: one attribute of one profile, outside any matrix.
 */
#ifndef AIM_STATE_TYPE_VALUE_H
#define AIM_STATE_TYPE_VALUE_H

#include "aggregate/aggregate.h"
#include "aggregate/layout.h"
#include "state_type/spec.h"

typedef struct AimStateValue
{
	AimStateSpec spec;
	MemoryContext context; /* holds this struct and all that it points to */
	AimLayout *layout;
	AimArgument arguments[AIM_MAX_AGGREGATE_ARGUMENTS];
	AimAttribute attribute;
	AimRef version; /* can be read through aim_local_pool */
} AimStateValue;

extern AimStateValue *aim_state_value_create(const AimStateSpec *spec, MemoryContext context);
extern AimPool *aim_state_value_pool(const AimStateValue *value);
extern void aim_state_value_add(AimStateValue *value, NullableDatum input, TimestampTz time);

extern bool aim_state_value_is_valid(const AimStateValue *value);
extern bool aim_state_value_read(const AimStateValue *value, TimestampTz clock, Datum *numeric);

/* Return the version that holds a value's accumulators. */
static inline AimObject *
aim_state_value_version(const AimStateValue *value)
{
	return aim_object_at(&aim_local_pool, value->version);
}

/* Return the time of a value's last event. */
static inline TimestampTz
aim_state_value_last_event_at(const AimStateValue *value)
{
	return aim_version_words(aim_state_value_version(value))[AIM_WORD_LAST_EVENT_AT];
}

#endif
