/*
 * apply.h
 *		Applying a statement's events.
 */
#ifndef AIM_APPLY_H
#define AIM_APPLY_H

#include "ingest/intake.h"

/* Is shown sightings in place of the campaigns. */
typedef void (*AimObserver)(const List *sightings, void *arg);

extern void aim_apply_events(AimIntake *intake, AimSightings *sightings, AimObserver observer,
							 void *arg);

#endif /* AIM_APPLY_H */
