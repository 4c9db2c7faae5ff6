/*
 * cache.h
 *		What a session derives from a matrix's campaigns, and keeps with the matrix.
 */
#ifndef AIM_CAMPAIGN_CACHE_H
#define AIM_CAMPAIGN_CACHE_H

#include "campaign/edition.h"
#include "catalog/columns.h"

/* A condition as the executor needs it: the profile is the scan tuple, the event the outer one. */
typedef struct AimResidual
{
	Expr *expr;
	AimColumns *columns;
} AimResidual;

extern const char *aim_campaign_deparse(AimMatrix *matrix, Expr *condition);
extern const uint64 *aim_campaign_distrusted(AimMatrix *matrix, const AimEdition *edition);
extern const AimResidual *aim_campaign_residual(AimMatrix *matrix, const AimEdition *edition,
												uint32 position);

#endif /* AIM_CAMPAIGN_CACHE_H */
