/*
 * queue.h
 *		The queue table of an asynchronous matrix: events that have yet to be applied.
 */
#ifndef AIM_PERSIST_QUEUE_H
#define AIM_PERSIST_QUEUE_H

#include "catalog/indexing.h"

#include "matrix/matrix.h"
#include "matrix/packed_row.h"
#include "store/handle.h"

/* A row is closed at this size, which leaves room for one more ordinary event in its page. */
#define AIM_QUEUE_ROW_BYTES (BLCKSZ - 512)

/* About what a row takes besides its body. */
#define AIM_QUEUE_ROW_OVERHEAD_BYTES 64

/* The columns of a queue, from 0. */
typedef enum AimQueueColumn
{
	AIM_QUEUE_SUBQUEUE,
	AIM_QUEUE_SORT_TIME,
	AIM_QUEUE_NUMBER,
	AIM_QUEUE_QUEUED_AT,
	AIM_QUEUE_EVENTS,
	AIM_QUEUE_CHECKSUM,
	AIM_QUEUE_BODY,
	AIM_QUEUE_NCOLUMNS
} AimQueueColumn;

typedef struct AimQueueRow
{
	ItemPointerData tid;
	bool is_own; /* has this transaction inserted it? */
	int subqueue;
	AimQueueKey key;
	TimestampTz queued_at; /* for a matrix without an event_time, also the events' time */
	bool checks_campaigns; /* the writer's aim.campaigns */
	int chain_depth;	   /* how many actions have led to these events */
	int32 nskipped;		   /* further events, which had a NULL key or a bad time */
	int32 nevents;
	AimSignature signature;
	StringInfoData events; /* packed, from its cursor on; or what its subqueue holds instead */
} AimQueueRow;

typedef struct AimQueueWriter
{
	const AimMatrix *matrix;
	AimMatrixHandle *handle;
	Relation table;
	MemoryContext context;	   /* in which "indexes" is opened */
	CatalogIndexState indexes; /* NULL until a row is inserted */
	int64 deleted_bytes;
} AimQueueWriter;

typedef struct AimQueueSize
{
	int64 nevents;
	TimestampTz oldest_at; /* when the oldest row was queued; infinity if there is none */
	bool has_own_events;   /* are some of this transaction? */
} AimQueueSize;

extern Relation aim_queue_open_index(const AimMatrix *matrix);
extern AimQueueWriter aim_queue_begin_writing(const AimMatrix *matrix);
extern int64 aim_queue_draw_number(const AimQueueWriter *writer);
extern void aim_queue_put_body(StringInfo out, const AimQueueRow *row);
extern bool aim_queue_get_body(AimQueueRow *row);
extern void aim_queue_insert(AimQueueWriter *writer, const AimQueueRow *row);
extern void aim_queue_delete(AimQueueWriter *writer, const AimQueueRow *row);
extern void aim_queue_end_writing(AimQueueWriter *writer);
extern void aim_queue_rewind(const AimMatrix *matrix);
extern void aim_queue_note_restored(const AimMatrix *matrix);
extern AimQueueRow *aim_queue_read_row(const AimMatrix *matrix, TupleTableSlot *slot);
extern AimQueueSize aim_queue_measure(const AimMatrix *matrix);
extern void aim_queue_discard_events(const AimMatrix *matrix);
extern void aim_queue_drop_columns(const AimMatrix *matrix, const Bitmapset *positions);

#endif
