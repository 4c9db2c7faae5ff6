/*
 * caller_reply.h
 *		Passing what a statement has fired on a node to its caller on the coordinator.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_CALLER_REPLY_H
#define AIM_DISTRIBUTED_REMOTE_CALLER_REPLY_H

#include "campaign/firing/caller.h"
#include "distributed/placement/placement.h"

extern void aim_caller_reply_put(StringInfo reply, AimCaller *caller);
extern const AimMatrix *aim_caller_reply_find_matrix(const List *matrices, const List *row);
extern void aim_caller_reply_take(StringInfo reply, const AimNode *node, const List *matrices,
								  AimCaller *caller);

#endif
