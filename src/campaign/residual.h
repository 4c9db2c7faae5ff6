/*
 * residual.h
 *		Running the conditions that the index could not decide.
 */
#ifndef AIM_RESIDUAL_H
#define AIM_RESIDUAL_H

#include "campaign/matcher.h"

extern void aim_residuals_decide(AimSightings *kept);

#endif /* AIM_RESIDUAL_H */
