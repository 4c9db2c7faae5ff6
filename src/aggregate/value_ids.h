/*
 * value_ids.h
 *		Numbering the values of a collection, since the keys of its maps are numbers.
 */
#ifndef AIM_AGGREGATE_VALUE_IDS_H
#define AIM_AGGREGATE_VALUE_IDS_H

#include "aggregate/aggregate.h"
#include "aggregate/collection.h"

extern bool aim_value_ids_fetch(const AimMap *whole, int64 id, AimMapEntry *entry);
extern AimMapEntry aim_value_ids_find(const AimCollection *collection, const AimMember *member);
extern AimSearch aim_value_ids_search(const AimAccumulator *acc, NullableDatum value);
extern AimMember aim_value_ids_member_of_event(const AimAccumulator *acc, TimestampTz time,
											   const AimInputs *inputs);
extern AimMember aim_value_ids_member_of_entry(const AimMap *whole, const AimMapEntry *entry,
											   TimestampTz time);
extern bool aim_value_ids_member_is_valid(const AimAccumulator *acc, const AimMember *member);

#endif
