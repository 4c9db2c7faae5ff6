/*
 * queue_cursor.h
 *		Where the next search of a subqueue has to begin.
 */
#ifndef AIM_STORE_QUEUE_CURSOR_H
#define AIM_STORE_QUEUE_CURSOR_H

#include "access/xact.h"
#include "datatype/timestamp.h"
#include "port/atomics.h"
#include "storage/spin.h"
#include "utils/snapshot.h"

/* How many open transactions a cursor tells apart.  The rows of later ones are searched again. */
#define AIM_MAX_OPEN_WRITERS 64

/* How many events a worker takes at first, and by which factor that changes. */
#define AIM_FIRST_BATCH_EVENTS 256
#define AIM_BATCH_GROWTH 4

/* The order of a queue's rows. */
typedef struct AimQueueKey
{
	TimestampTz time; /* of the row's events if they are reordered, and else -infinity */
	int64 number;	  /* rises in the order in which rows are written */
} AimQueueKey;

#define AIM_QUEUE_START ((AimQueueKey){DT_NOBEGIN, PG_INT64_MIN})
#define AIM_QUEUE_END ((AimQueueKey){DT_NOEND, PG_INT64_MAX})

/* A transaction that had rows in the queue, and had not ended. */
typedef struct AimOpenWriter
{
	TransactionId xid;
	AimQueueKey first;
} AimOpenWriter;

/* How far a search has come. */
typedef struct AimQueueProgress
{
	AimQueueKey resume;
	TimestampTz search_at; /* when there may be more to apply, even if no row is added */
	int batch_events;	   /* how many events the next batch may have */
	int nopen;
	AimOpenWriter open[AIM_MAX_OPEN_WRITERS];
} AimQueueProgress;

/*
 * What a matrix keeps in shared memory about one subqueue.  "last_number" and "is_async" are of the
 * whole queue, and count only in the first.
 */
typedef struct AimQueueCursor
{
	pg_atomic_uint64 last_number; /* 0 until it has been read from the table */

	slock_t mutex; /* protects the rest */
	bool is_async; /* may be true for a while after the queue has gone */
	uint32 nmoves;
	AimQueueKey lowest_added;
	AimQueueProgress progress;
} AimQueueCursor;

/* What can be said of a queue without locking its matrix. */
typedef struct AimQueueStatus
{
	bool is_async;
	TimestampTz search_at;
	uint32 nmoves; /* changes whenever a worker has searched it */
} AimQueueStatus;

/* Return true if the row with key "a" is applied before that with "b". */
static inline bool
aim_queue_key_precedes(AimQueueKey a, AimQueueKey b)
{
	return a.time < b.time || (a.time == b.time && a.number < b.number);
}

extern void aim_queue_cursor_init(AimQueueCursor *cursor, bool is_async);
extern void aim_queue_cursor_note_added(AimQueueCursor *cursor, AimQueueKey key);
extern void aim_queue_cursor_note_gone(AimQueueCursor *cursor);
extern AimQueueStatus aim_queue_cursor_status(AimQueueCursor *cursor);
extern AimQueueProgress aim_queue_cursor_read(AimQueueCursor *cursor, Snapshot snapshot,
											  bool will_move);
extern void aim_queue_cursor_move(AimQueueCursor *cursor, const AimQueueProgress *progress);
extern void aim_queue_cursor_at_end(XactEvent event);

#endif
