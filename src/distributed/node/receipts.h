/*
 * receipts.h
 *		What a share remembers of its latest batches.
 */
#ifndef AIM_DISTRIBUTED_NODE_RECEIPTS_H
#define AIM_DISTRIBUTED_NODE_RECEIPTS_H

#include "persist/queue.h"

extern int64 aim_receipts_first(const AimMatrix *share);
extern int64 aim_receipts_last(const AimMatrix *share);
extern const StringInfoData *aim_receipts_read(const AimMatrix *share, int64 batch);
extern void aim_receipts_add(AimQueueWriter *writer, int64 batch, const StringInfoData *receipt);
extern void aim_receipts_trim(AimQueueWriter *writer, int64 last);

#endif
