/*
 * apply.h
 *		Applying a statement's events.
 */
#ifndef AIM_APPLY_H
#define AIM_APPLY_H

#include "ingest/intake.h"

extern void aim_apply_intakes(const List *intakes, AimFiringWriter *firings);

#endif /* AIM_APPLY_H */
