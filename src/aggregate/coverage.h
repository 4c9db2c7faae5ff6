/*
 * coverage.h
 *		Finding and copying a version's state for the events that a window covers at some time.
 */
#ifndef AIM_AGGREGATE_COVERAGE_H
#define AIM_AGGREGATE_COVERAGE_H

#include "aggregate/retention.h"

/* Where the events are that a window covers at some time. */
typedef struct AimCoverage
{
	AimObject *holder; /* the version, or one of its closed periods; NULL if there are none */

	/*
	 * In a window that evicts by time, those between these times, both included.  They may be
	 * infinite.
	 */
	TimestampTz from;
	TimestampTz through;
	bool is_retained; /* are the retained collections to be read? */
} AimCoverage;

extern AimCoverage aim_coverage_at(const AimRetention *window, TimestampTz time,
								   TimestampTz horizon);
extern bool aim_coverage_earlier(const AimRetention *window, TimestampTz time, TimestampTz horizon,
								 AimCoverage *coverage);
extern bool aim_coverage_of_session(const AimRetention *window, TimestampTz time,
									AimCoverage *coverage);
extern AimPartial aim_coverage_read(const AimRetention *window, const AimCoverage *coverage,
									const AimAccumulator *acc);
extern AimBox aim_coverage_list_states(const AimRetention *window, const AimCoverage *coverage,
									   const AimAccumulator *acc);
extern AimBox aim_coverage_list_members(const AimRetention *window, const AimCoverage *coverage,
										const AimAccumulator *acc, const AimAggregate *aggregate,
										const List *searches);

#endif
