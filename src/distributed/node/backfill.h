/*
 * backfill.h
 *		A node's part in aim_backfill(), before and after the history's events.
 */
#ifndef AIM_DISTRIBUTED_NODE_BACKFILL_H
#define AIM_DISTRIBUTED_NODE_BACKFILL_H

#include "lib/stringinfo.h"

extern void aim_node_empty(StringInfo request, StringInfo reply);
extern void aim_node_end_backfill(StringInfo request, StringInfo reply);

#endif
