/*
 * history.h
 *		Numbering the versions of campaigns, and writing aim_campaign_history.
 */
#ifndef AIM_CAMPAIGN_TABLE_HISTORY_H
#define AIM_CAMPAIGN_TABLE_HISTORY_H

#include "executor/tuptable.h"

extern int32 aim_campaign_history_next_version(Oid matrix, Datum name, int32 version);
extern bool aim_campaign_history_has_row(const TupleTableSlot *row);
extern void aim_campaign_history_delete_rows(Oid matrix);

#endif
