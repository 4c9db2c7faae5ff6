/*
 * firings.h
 *		This transaction's firings on nodes.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_FIRINGS_H
#define AIM_DISTRIBUTED_REMOTE_FIRINGS_H

#include "fmgr.h"

#include "distributed/placement/placement.h"

extern void aim_remote_firings_remember(const AimNode *node, int64 first, int64 last);
extern void aim_remote_firings_return(const ReturnSetInfo *result);
extern void aim_remote_firings_at_end(void);

#endif
