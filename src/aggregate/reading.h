/*
 * reading.h
 *		Copying a version into a profile, as it reads at some time.
 */
#ifndef AIM_AGGREGATE_READING_H
#define AIM_AGGREGATE_READING_H

#include "nodes/pg_list.h"

#include "aggregate/aggregate.h"
#include "aggregate/layout.h"

typedef struct AimReading AimReading;

extern AimReading *aim_reading_create(const AimLayout *layout, TimestampTz clock);
extern void aim_reading_set_clock(AimReading *reading, TimestampTz clock);
extern void aim_reading_set_event(AimReading *reading, TimestampTz time);
extern void aim_reading_set_due(AimReading *reading, TimestampTz due_at);
extern const List *aim_reading_groups(const AimReading *reading);
extern void aim_reading_add(AimReading *reading, const AimAttribute *attribute);
extern AimSearch *aim_reading_add_search(AimReading *reading, const AimAttribute *attribute);
extern bool aim_reading_has_search(AimReading *reading, const AimAttribute *attribute);
extern bool aim_reading_can_borrow(const AimReading *reading);
extern void aim_reading_add_marks(AimReading *reading);
extern void aim_reading_prefetch(const AimReading *reading, AimPool *pool,
								 const AimObject *version);
extern void aim_reading_copy(const AimReading *reading, AimPool *pool, AimObject *version,
							 AimProfile *profile);
extern TimestampTz aim_reading_copy_moving(const AimReading *reading, AimPool *pool,
										   AimObject *version, int64 *words);
extern AimProfile *aim_reading_empty(const AimReading *reading, TimestampTz time);
extern AimProfile *aim_reading_borrow_latest(const AimReading *reading, AimPool *pool,
											 AimObject *version);

#endif
