/*
 * recheck.h
 *		Refusing DDL that breaks a campaign.
 */
#ifndef AIM_RECHECK_H
#define AIM_RECHECK_H

#include "campaign/table.h"
#include "catalog/matrix.h"
#include "compat.h"

extern List *aim_recheck_find_mentions(Oid matrix, const List *names);
extern Expr *aim_recheck_campaign(const AimMatrix *matrix, const AimCampaign *campaign);
pg_noreturn extern void aim_recheck_refuse(const AimMatrix *matrix, const AimCampaign *campaign,
										   const char *problem);
extern void aim_recheck_mentions(const List *names, List *dropped_functions);
extern void aim_recheck_matrix(const AimMatrix *matrix);
extern void aim_recheck_readers(Oid relid);

#endif /* AIM_RECHECK_H */
