/*
 * coordinator.h
 *		Serving only the coordinator that a share belongs to.
 */
#ifndef AIM_DISTRIBUTED_NODE_COORDINATOR_H
#define AIM_DISTRIBUTED_NODE_COORDINATOR_H

#include "distributed/placement/identity.h"
#include "distributed/placement/share.h"

/* The database that has made the running call. */
extern AimIdentity aim_coordinator_caller;

extern bool aim_coordinator_is_caller(const AimShare *share);
extern void aim_coordinator_check(const AimShare *share);
extern void aim_coordinator_record(AimShare *share);

#endif
