/*
 * deliver.h
 *		Calling the actions of a statement's firings.
 */
#ifndef AIM_DELIVER_H
#define AIM_DELIVER_H

#include "campaign/firing.h"

extern void aim_deliver_actions(AimFiringWriter *firings);

#endif /* AIM_DELIVER_H */
