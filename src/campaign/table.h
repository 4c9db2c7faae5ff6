/*
 * table.h
 *		The rows of aim_campaign.
 */
#ifndef AIM_CAMPAIGN_TABLE_H
#define AIM_CAMPAIGN_TABLE_H

#include "access/htup.h"
#include "utils/jsonb.h"
#include "utils/relcache.h"

#include "window/window.h"

/* As in aim--1.0.sql, from 0. */
typedef enum AimCampaignColumn
{
	AIM_CAMPAIGN_MATRIX,
	AIM_CAMPAIGN_NAME,
	AIM_CAMPAIGN_CONDITION,
	AIM_CAMPAIGN_VALID_FROM,
	AIM_CAMPAIGN_VALID_TO,
	AIM_CAMPAIGN_ONCE_PER,
	AIM_CAMPAIGN_BUDGET,
	AIM_CAMPAIGN_CHECK_EVERY,
	AIM_CAMPAIGN_ON_CHANGE,
	AIM_CAMPAIGN_REWARD,
	AIM_CAMPAIGN_ACTION,
	AIM_CAMPAIGN_NOTIFY,
	AIM_CAMPAIGN_CLOSES_PROFILE,
	AIM_CAMPAIGN_MODE,
	AIM_CAMPAIGN_ON_ERROR,
	AIM_CAMPAIGN_OWNER,
	AIM_CAMPAIGN_ID,
	AIM_CAMPAIGN_RESOLVED_CONDITION,
} AimCampaignColumn;

#define AIM_CAMPAIGN_NCOLUMNS (AIM_CAMPAIGN_RESOLVED_CONDITION + 1)

typedef enum AimMode
{
	AIM_MODE_LIVE,
	AIM_MODE_COUNT,
	AIM_MODE_OFF,
} AimMode;

typedef struct AimCampaignRow
{
	int64 id;
	char *name;
	char *condition;		/* with its names resolved */
	TimestampTz valid_from; /* infinite if open */
	TimestampTz valid_to;
	AimWindow *once_per; /* these two may be NULL */
	Jsonb *reward;
	AimMode mode;
	bool aborts_on_error;
	Oid owner;
} AimCampaignRow;

extern void aim_campaign_deform(Relation table, HeapTuple tuple, Datum *values, bool *nulls);
extern List *aim_campaign_rows(Oid matrix);
extern void aim_campaign_delete_rows(Oid matrix);

#endif /* AIM_CAMPAIGN_TABLE_H */
