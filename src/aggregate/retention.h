/*
 * retention.h
 *		Keeping what has left a window, so that a late event can be judged by it.
 */
#ifndef AIM_AGGREGATE_RETENTION_H
#define AIM_AGGREGATE_RETENTION_H

#include "aggregate/collection.h"
#include "aggregate/layout.h"

/*
 * A handle on what a version retains of one window.  To change that, the caller alone must hold the
 * version, and the version must have the layout's shape.
 */
typedef struct AimRetention
{
	const AimLayout *layout;
	const AimWindowGroup *group;
	AimPool *pool;
	AimObject *version;
} AimRetention;

/* How much a version retains of a window.  This is the start of the retention's object. */
typedef struct AimRetentionLimits
{
	int64 length_us;   /* it serves readings up to this long before the profile's last event */
	TimestampTz since; /* events before this time may have been lost before it began */
} AimRetentionLimits;

typedef void (*AimPeriodVisitor)(TimestampTz start, AimObject *period, void *arg);

extern void aim_retention_set_length(const AimRetention *retention, int64 length_us);
extern void aim_retention_restore(const AimRetention *retention, AimRetentionLimits limits);
extern TimestampTz aim_retention_horizon(const AimRetention *retention, TimestampTz last_event_at,
										 AimHorizon *cache);

/* For a window that evicts at the end of a period, or of a session. */
extern void aim_retention_add_period(const AimRetention *retention, TimestampTz start);
extern AimObject *aim_retention_own_period(const AimRetention *retention, TimestampTz start);
extern void aim_retention_measure_period(const AimRetention *retention, AimObject *period);
extern AimObject *aim_retention_oldest_period(const AimRetention *retention, TimestampTz *start);
extern AimObject *aim_retention_period_before(const AimRetention *retention, TimestampTz through,
											  TimestampTz *start);
extern void aim_retention_drop_period(const AimRetention *retention, TimestampTz start);
extern void aim_retention_evict_periods(const AimRetention *retention, TimestampTz horizon);
extern void aim_retention_visit_periods(const AimRetention *retention, AimPeriodVisitor visit,
										void *arg);

/* For the collections of a window that evicts by time. */
extern bool aim_retention_open_collection(const AimRetention *retention, const AimAccumulator *acc,
										  AimCollection *collection);
extern AimCollection aim_retention_own_collection(const AimRetention *retention,
												  const AimAccumulator *acc);
extern void aim_retention_advance_collection(const AimRetention *retention,
											 const AimAccumulator *acc, const AimInputs *inputs,
											 bool in_batch, TimestampTz time, TimestampTz horizon);

extern Size aim_retention_bytes(const AimRetention *retention);
extern List *aim_retention_list_periods(const AimRetention *retention);
extern void aim_retention_release_collection(const AimRetention *retention,
											 const AimAccumulator *acc);
extern void aim_retention_restart(const AimRetention *retention);
extern TimestampTz aim_retention_held_from(const AimRetention *retention);

/* Return how much a version retains of a group's window, or NULL if it retains nothing. */
static inline const AimRetentionLimits *
aim_retention_limits(const AimWindowGroup *group, AimPool *pool, const AimObject *version)
{
	if (group->retention == AIM_NO_RETENTION || group->retention >= version->nrefs ||
		likely(version->refs[group->retention] == AIM_NO_REF))
		return NULL;
	return aim_object_payload(aim_object_at(pool, version->refs[group->retention]));
}

#endif
