/*
 * seen.h
 *		The ids of the events that a profile has lately taken.
 */
#ifndef AIM_SEEN_H
#define AIM_SEEN_H

#include "aggregate/tree.h"

/* A matrix with an event_id has these places before those of any cell. */
#define AIM_SEEN_WORD AIM_FIRST_CELL_WORD
#define AIM_SEEN_REF AIM_FIRST_CELL_REF
#define AIM_SEEN_GENERATIONS 2

typedef struct AimSeen
{
	int64 ttl_us;
	AimCell generations[AIM_SEEN_GENERATIONS]; /* the newer one first */
} AimSeen;

extern AimSeen *aim_seen_create(int input, const AimScalar *scalar, int64 ttl_us);
extern bool aim_seen_contains(const AimSeen *seen, AimPool *pool, AimObject *version,
							  const AimInputs *inputs);
extern void aim_seen_remember(const AimSeen *seen, AimPool *pool, AimObject *version,
							  const AimInputs *inputs);

/* For storing them.  An id is an aim_timed_box(). */
extern void aim_seen_visit(const AimSeen *seen, AimPool *pool, AimObject *version,
						   AimTreeVisitor visit, void *arg);
extern void aim_seen_add(const AimSeen *seen, AimPool *pool, AimObject *version, AimBox id);

#endif /* AIM_SEEN_H */
