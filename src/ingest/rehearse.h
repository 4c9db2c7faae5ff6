/*
 * rehearse.h
 *		Running a table of events through empty profiles in local memory.
 */
#ifndef AIM_REHEARSE_H
#define AIM_REHEARSE_H

#include "nodes/execnodes.h"

#include "campaign/table.h"
#include "catalog/matrix.h"

extern void aim_rehearse_campaign(AimMatrix *matrix, const AimCampaign *campaign, Oid history,
								  ReturnSetInfo *result);
extern void aim_rehearse_profiles(AimMatrix *matrix, Oid history, ReturnSetInfo *result);

#endif /* AIM_REHEARSE_H */
