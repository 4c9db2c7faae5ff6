/*
 * follow.h
 *		Keeping campaigns' texts right across DDL.
 */
#ifndef AIM_CAMPAIGN_TABLE_FOLLOW_H
#define AIM_CAMPAIGN_TABLE_FOLLOW_H

#include "campaign/table/recheck.h"

typedef bool (*AimPatternTest)(const AimMatrix *matrix, const AimPattern *pattern, const void *arg);

extern void aim_follow_before(const Node *command, const AimMentionSearch *search);
extern AimDdlChange aim_follow_change(const Node *command);
extern void aim_follow_after(const Node *command, const AimDdlChange *change);
extern const char *aim_follow_find_pattern(Oid relid, AimPatternTest test, const void *arg);
extern List *aim_follow_save(Oid relid);
extern void aim_follow_check(const List *campaigns);

#endif
