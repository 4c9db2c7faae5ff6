/*
 * sync.h
 *		Keeping the definitions and campaigns of nodes equal to the coordinator's.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_SYNC_H
#define AIM_DISTRIBUTED_REMOTE_SYNC_H

#include "compat.h"
#include "distributed/placement/placement.h"
#include "distributed/placement/share.h"

/* The third attempt should succeed: by then the node is synced, and locked against changes. */
#define AIM_MAX_SEND_ATTEMPTS 10

extern char *aim_sync_campaign_columns_sql(const char *matrix_sql, const char *owner_sql);
extern int64 aim_sync_definition_fingerprint(AimMatrix *matrix);
extern AimFingerprints aim_sync_fingerprints(AimMatrix *matrix);
extern void aim_sync_lock(Oid relid);
extern void aim_sync_confirm(const AimMatrix *matrix, AimNode *node);
extern void aim_sync_definition(const AimNode *node);
extern void aim_sync_node(const AimNode *node);
extern void aim_sync_matrix(Oid relid);
extern void aim_sync_skip_places(const AimMatrix *matrix);
extern int64 aim_sync_last_batch(const AimNode *node);
pg_noreturn extern void aim_sync_report_lost_batches(const AimMatrix *matrix, const AimNode *node,
													 int64 theirs, int64 ours);
pg_noreturn extern void aim_sync_report_outdated(const AimNode *node);

#endif
