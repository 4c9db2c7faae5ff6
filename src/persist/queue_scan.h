/*
 * queue_scan.h
 *		Reading the rows of a subqueue in the order in which they are to be applied.
 */
#ifndef AIM_PERSIST_QUEUE_SCAN_H
#define AIM_PERSIST_QUEUE_SCAN_H

#include "access/sdir.h"
#include "utils/snapshot.h"

#include "matrix/matrix.h"
#include "persist/queue.h"
#include "store/queue_cursor.h"

typedef struct AimQueueScan AimQueueScan;

extern AimQueueScan *aim_queue_scan_begin(const AimMatrix *matrix, int subqueue, Snapshot snapshot,
										  bool will_move);
extern bool aim_queue_scan_has_next(AimQueueScan *scan, TimestampTz through);
extern List *aim_queue_scan_read(AimQueueScan *scan, TimestampTz through, int max_events,
								 int64 max_bytes, int *nevents);
extern TimestampTz aim_queue_scan_newest(AimQueueScan *scan);
extern int aim_queue_scan_batch_events(const AimQueueScan *scan);
extern AimQueueProgress aim_queue_scan_end(AimQueueScan *scan);

extern TimestampTz aim_queue_scan_earliest(const AimMatrix *matrix, int subqueue, Snapshot snapshot,
										   TimestampTz limit);
extern AimQueueRow *aim_queue_scan_find(const AimMatrix *matrix, int subqueue, Snapshot snapshot,
										AimQueueKey key, ScanDirection direction);

#endif
