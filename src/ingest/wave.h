/*
 * wave.h
 *		Taking a statement's intakes from the claims to the actions.
 */
#ifndef AIM_WAVE_H
#define AIM_WAVE_H

#include "ingest/intake.h"

extern void aim_wave_claim(const List *intakes);
extern bool aim_wave_run(const List *intakes, AimFiringWriter *firings);
extern void aim_wave_release(const List *intakes);

#endif /* AIM_WAVE_H */
