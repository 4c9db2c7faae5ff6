/*
 * router.h
 *		Sending a statement's events to the nodes that have their keys.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_ROUTER_H
#define AIM_DISTRIBUTED_REMOTE_ROUTER_H

#include "nodes/execnodes.h"

#include "matrix/matrix.h"

typedef struct AimRouter AimRouter;

extern AimRouter *aim_router_create(const List *matrices, ExprContext *econtext, uint64 token);
extern bool aim_router_add(AimRouter *router, MinimalTuple *rows, int count, int mode);
extern int64 aim_router_finish(const List *routers, CommandId statement);

#endif
