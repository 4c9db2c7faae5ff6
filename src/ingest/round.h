/*
 * round.h
 *		Taking a statement's intakes from the claims to the actions.
 */
#ifndef AIM_ROUND_H
#define AIM_ROUND_H

#include "ingest/intake.h"

extern void aim_round_claim(const List *intakes);
extern bool aim_round_run(const List *intakes, AimFiringWriter *firings);
extern void aim_round_release(const List *intakes);

#endif /* AIM_ROUND_H */
