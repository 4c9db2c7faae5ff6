/*
 * advance.h
 *		Applying an event to a version.
 */
#ifndef AIM_AGGREGATE_ADVANCE_H
#define AIM_AGGREGATE_ADVANCE_H

#include "aggregate/layout.h"

extern void aim_advance(AimLayout *layout, AimPool *pool, AimObject *version, uint64 batch,
						const AimInputs *inputs);
extern bool aim_advance_needs_pruning(const AimLayout *layout, const AimObject *version);
extern void aim_advance_prune(const AimLayout *layout, AimPool *pool, AimObject *version);

#endif
