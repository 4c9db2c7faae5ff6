/*
 * session.h
 *		Windows that cover a session: finding, beginning and joining sessions.
 */
#ifndef AIM_AGGREGATE_SESSION_H
#define AIM_AGGREGATE_SESSION_H

#include "aggregate/retention.h"
#include "aggregate/session_bounds.h"

extern AimObject *aim_session_find(const AimRetention *window, TimestampTz time);
extern AimObject *aim_session_open(const AimRetention *window, AimSessionBounds bounds,
								   TimestampTz horizon);

/* Return the bounds of a window's session in a version or a closed period. */
static inline AimSessionBounds
aim_session_bounds(const AimRetention *window, AimObject *holder)
{
	return aim_session_bounds_load(window->group->bounds, window->pool, holder);
}

#endif
