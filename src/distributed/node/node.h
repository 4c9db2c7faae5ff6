/*
 * node.h
 *		What a node does for its coordinator.
 *
 * distributed/remote/message.h lists the requests and their replies.
 */
#ifndef AIM_DISTRIBUTED_NODE_NODE_H
#define AIM_DISTRIBUTED_NODE_NODE_H

#include "distributed/placement/share.h"
#include "distributed/remote/message.h"
#include "distributed/remote/query_snapshot.h"

/* A locked share, which the current role owns. */
typedef struct AimOpenShare
{
	AimMatrix *matrix;
	AimShare *share;
} AimOpenShare;

extern void aim_node_init(void);
extern void aim_node_keep_snapshots(const List *numbers, AimNodeSnapshot kind);

extern AimOpenShare aim_node_open(int64 uid, LOCKMODE lockmode);
pg_noreturn extern void aim_node_report_lack(const AimMatrix *matrix);

/* The handlers of requests.  Each reads what follows the common header, and writes the reply. */
extern void aim_node_define(StringInfo request, StringInfo reply);
extern void aim_node_drop(StringInfo request, StringInfo reply);
extern void aim_node_leave(StringInfo request, StringInfo reply);
extern void aim_node_take_campaigns(StringInfo request, StringInfo reply);
extern void aim_node_take_events(StringInfo request, StringInfo reply);
extern void aim_node_keep(StringInfo request, StringInfo reply);
extern void aim_node_export(StringInfo request, StringInfo reply);
extern void aim_node_import(StringInfo request, StringInfo reply);
extern void aim_node_exchange(StringInfo request, StringInfo reply);
extern void aim_node_await(StringInfo request, StringInfo reply);

#endif
