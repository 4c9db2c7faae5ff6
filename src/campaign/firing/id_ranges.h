/*
 * id_ranges.h
 *		Sets of firing ids, as lists of ranges.
 */
#ifndef AIM_CAMPAIGN_FIRING_ID_RANGES_H
#define AIM_CAMPAIGN_FIRING_ID_RANGES_H

#include "nodes/pg_list.h"

typedef struct AimIdRange
{
	int64 first;
	int64 last;
} AimIdRange;

extern List *aim_id_ranges_add(List *ranges, int64 id, MemoryContext context);
extern bool aim_id_ranges_contain(const List *ranges, int64 id);

#endif
