/*
 * queue_cursor.c
 *		Where the next search of a subqueue has to begin.
 *
 * Applied rows stay in the queue's index for as long as any snapshot is old enough to see them.  To
 * search from the start each time would then take quadratic time.  But rows do not become visible
 * in order either, since transactions commit when they like.  So the cursor keeps this invariant.
 * Each row that has yet to be applied
 *
 * - is at or after "resume"; or
 * - belongs to one of the open transactions that a search has come across, and is at or after the
 * key noted for that; or
 * - is at or after "lowest_added", which a writer lowers after it has inserted and before it
 * commits.
 *
 * A search takes its snapshot first, and then asks the cursor where to begin.  So it finds every
 * row that its snapshot sees.  Writers need do nothing at commit, which is what lets them be
 * prepared.
 *
 * Only a worker's commit moves the cursor forward.  After a restart it is at the start.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "nodes/pg_list.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "shmem/launch.h"
#include "store/queue_cursor.h"

/* A cursor that this transaction will move when it commits, and where to. */
typedef struct Move
{
	AimQueueCursor *cursor;
	AimQueueProgress progress;
} Move;

/* In TopTransactionContext. */
static List *moves;

/* Has this session queued events that no worker has been woken for? */
static bool must_wake;

static inline AimQueueKey
lesser(AimQueueKey a, AimQueueKey b)
{
	return aim_queue_key_precedes(b, a) ? b : a;
}

/* Initialize a cursor in shared memory. */
void
aim_queue_cursor_init(AimQueueCursor *cursor, bool is_async)
{
	SpinLockInit(&cursor->mutex);
	pg_atomic_init_u64(&cursor->last_number, 0);
	cursor->lowest_added = AIM_QUEUE_END;
	cursor->progress = (AimQueueProgress){
		.resume = AIM_QUEUE_START, .search_at = DT_NOBEGIN, .batch_events = AIM_FIRST_BATCH_EVENTS};
	cursor->is_async = is_async;
}

/* Note that this transaction has inserted rows, of which "key" is the lowest. */
void
aim_queue_cursor_note_added(AimQueueCursor *cursor, AimQueueKey key)
{
	SpinLockAcquire(&cursor->mutex);
	cursor->lowest_added = lesser(cursor->lowest_added, key);
	cursor->is_async = true;
	SpinLockRelease(&cursor->mutex);
	must_wake = true;
}

/* Note that the matrix has no queue any more.  The caller has locked it. */
void
aim_queue_cursor_note_gone(AimQueueCursor *cursor)
{
	SpinLockAcquire(&cursor->mutex);
	cursor->is_async = false;
	SpinLockRelease(&cursor->mutex);
}

/* Return whether the matrix may have a queue, and when a worker should next search it. */
AimQueueStatus
aim_queue_cursor_status(AimQueueCursor *cursor)
{
	AimQueueStatus status;

	SpinLockAcquire(&cursor->mutex);
	status = (AimQueueStatus){cursor->is_async,
							  aim_queue_key_precedes(cursor->lowest_added, AIM_QUEUE_END)
								  ? DT_NOBEGIN
								  : cursor->progress.search_at,
							  cursor->nmoves};
	SpinLockRelease(&cursor->mutex);
	return status;
}

/*
 * Return where a search under "snapshot" must begin, with the open transactions whose rows begin
 * before that.  A caller that will move the cursor is the only one to take from the subqueue, and
 * sets "will_move". That makes the next batch smaller, in case this one never commits.
 */
AimQueueProgress
aim_queue_cursor_read(AimQueueCursor *cursor, Snapshot snapshot, bool will_move)
{
	AimQueueProgress progress;
	int nkept = 0;

	SpinLockAcquire(&cursor->mutex);
	progress = cursor->progress;
	progress.resume = lesser(progress.resume, cursor->lowest_added);
	if (will_move)
	{
		cursor->progress.resume = progress.resume;
		cursor->progress.search_at = DT_NOBEGIN;
		cursor->progress.batch_events = Max(progress.batch_events / AIM_BATCH_GROWTH, 1);
		cursor->lowest_added = AIM_QUEUE_END;
	}
	SpinLockRelease(&cursor->mutex);

	/* They are in the order of their keys, and the search finds the later ones again. */
	while (nkept < progress.nopen &&
		   aim_queue_key_precedes(progress.open[nkept].first, progress.resume) &&
		   !TransactionIdIsCurrentTransactionId(progress.open[nkept].xid) &&
		   XidInMVCCSnapshot(progress.open[nkept].xid, snapshot))
		nkept++;
	if (nkept < progress.nopen)
		progress.resume = lesser(progress.resume, progress.open[nkept].first);
	progress.nopen = nkept;
	return progress;
}

/* Have the cursor moved if this transaction commits.  It must not be in a subtransaction. */
void
aim_queue_cursor_move(AimQueueCursor *cursor, const AimQueueProgress *progress)
{
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);
	Move *move = palloc(sizeof(Move));

	*move = (Move){cursor, *progress};
	moves = lappend(moves, move);
	MemoryContextSwitchTo(caller);
}

/*
 * At the end of a transaction, move its cursors and wake a queue worker, if it has committed.  The
 * matrices are still locked.  After PREPARE TRANSACTION the worker is woken at this session's next
 * commit, which is usually COMMIT PREPARED.  Otherwise the worker notices within a tick.
 */
void
aim_queue_cursor_at_end(XactEvent event)
{
	for (int i = 0; i < list_length(moves) && event == XACT_EVENT_COMMIT; i++)
	{
		const Move *move = list_nth(moves, i);

		SpinLockAcquire(&move->cursor->mutex);
		move->cursor->progress = move->progress;
		move->cursor->nmoves++;
		SpinLockRelease(&move->cursor->mutex);
	}
	moves = NIL;

	if (must_wake && event == XACT_EVENT_COMMIT)
	{
		aim_launch_wake_queue_worker();
		must_wake = false;
	}
}
