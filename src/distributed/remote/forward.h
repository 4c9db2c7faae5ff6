/*
 * forward.h
 *		Taking the events of a distributed matrix from its queue to its nodes.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_FORWARD_H
#define AIM_DISTRIBUTED_REMOTE_FORWARD_H

#include "distributed/remote/exchange.h"

/* Return some of a list of AimQueueRows.  This may leak into the current memory context. */
typedef List *(*AimRowSelector)(AimMatrix *matrix, List *rows, const void *arg);

extern TimestampTz aim_forward_search_at(const AimMatrix *matrix, const AimNode *node);
extern AimExchange *aim_forward_batch(const AimMatrix *matrix, Oid calls, bool polls);

extern void aim_forward_fetch(const AimMatrix *matrix, TimestampTz clock);
extern void aim_forward_catch_up_node(AimMatrix *matrix, const AimNode *node,
									  AimRowSelector select_held, const void *arg);
extern bool aim_forward_catch_up(AimMatrix *matrix, AimRowSelector select_held, const void *arg);
extern void aim_forward_await_nodes(const AimMatrix *matrix);

#endif
