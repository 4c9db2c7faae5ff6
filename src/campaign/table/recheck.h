/*
 * recheck.h
 *		Refusing DDL that breaks a campaign.
 */
#ifndef AIM_CAMPAIGN_TABLE_RECHECK_H
#define AIM_CAMPAIGN_TABLE_RECHECK_H

#include "campaign/table/mentions.h"
#include "campaign/table/rule.h"
#include "campaign/table/table.h"
#include "compat.h"
#include "matrix/matrix.h"

/* What a DDL command has done that can affect campaigns. */
typedef struct AimDdlChange
{
	List *names;			 /* of what it has dropped, renamed or retyped; "" stands for any */
	List *dropped_functions; /* unqualified names of dropped functions and operators */
	List *broken;			 /* campaigns that already failed, which do not block the command */
	AimMentionSearch search; /* finds the matrices whose campaigns it may affect */
} AimDdlChange;

extern AimRule aim_recheck_campaign(const AimMatrix *matrix, const AimCampaign *campaign);
pg_noreturn extern void aim_recheck_refuse(const AimMatrix *matrix, const AimCampaign *campaign,
										   const char *problem);
extern void aim_recheck_mentions(const AimDdlChange *change);
extern void aim_recheck_matrix(const AimMatrix *matrix, const AimDdlChange *change);
extern void aim_recheck_readers(Oid relid, const AimDdlChange *change);

#endif
