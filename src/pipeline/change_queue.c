/*
 * change_queue.c
 *		The updated and deleted rows of a source, until they can be applied.
 *
 * A correction may have to read a key's rows from the source.  That is right only if the profiles
 * have taken every other change that this transaction has made to it.  So the changes of a
 * statement that runs inside another on the same source, as from a trigger, wait here until the
 * outer one ends.  They are then applied with its own, in the order in which they were made.
 *
 * An INSERT hands over its rows only when it ends, so it *holds* the queue from its start.
 *
 * Each row is stored with the subtransaction that changed it, and is dropped if that has rolled
 * back.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"

#include "pipeline/change_queue.h"

/* What the queue stores in front of a row. */
typedef struct Header
{
	TransactionId xid;
	CommandId cid;
	AimChangeKind kind;
	MinimalTupleData tuple pg_attribute_aligned(MAXIMUM_ALIGNOF);
} Header;

typedef struct Queue
{
	Oid source;
	TupleTableSlot *slot;  /* for one column, whose bytes are a Header */
	Tuplestorestate *rows; /* NULL if it is empty */
	bool is_distrusted;

	/* The outermost and the innermost command that have rows in it. */
	CommandId lowest_cid;
	CommandId highest_cid;
	TransactionId first_xid; /* of its first row.  If that is rolled back, so are all others. */
} Queue;

/* A running statement that holds a source's queue. */
typedef struct Hold
{
	Oid source;
	CommandId cid;
	SubTransactionId subtransaction;
	bool truncates;
} Hold;

/* Both are in TopTransactionContext.  Holds are in the order in which they were taken. */
static List *queues;
static List *holds;

static void
clear(Queue *queue)
{
	if (queue->rows != NULL)
		tuplestore_end(queue->rows);
	queue->rows = NULL;
	queue->is_distrusted = false;
}

/* Return a source's queue, or NULL if it has had none.  Rows that are all rolled back are freed. */
static Queue *
find_queue(Oid source)
{
	ListCell *cell;

	foreach (cell, queues)
	{
		Queue *queue = lfirst(cell);

		if (queue->source != source)
			continue;
		if (queue->rows != NULL && !TransactionIdIsCurrentTransactionId(queue->first_xid))
			clear(queue);
		return queue;
	}
	return NULL;
}

/* Return a source's queue, ready for a row of this command.  Call this in TopTransactionContext. */
static Queue *
open_queue(Oid source, CommandId cid)
{
	Queue *queue = find_queue(source);

	if (queue == NULL)
	{
		TupleDesc desc = CreateTemplateTupleDesc(1);

		TupleDescInitBuiltinEntry(desc, 1, "row", TEXTOID, -1, 0);
		queue = palloc(sizeof(Queue));
		*queue = (Queue){source, MakeSingleTupleTableSlot(desc, &TTSOpsMinimalTuple)};
		queues = lappend(queues, queue);
	}
	if (queue->rows == NULL)
	{
		ResourceOwner owner = CurrentResourceOwner;

		CurrentResourceOwner = TopTransactionResourceOwner;
		queue->rows = tuplestore_begin_heap(false, false, work_mem);
		CurrentResourceOwner = owner;
		queue->lowest_cid = queue->highest_cid = cid;
		queue->first_xid = GetCurrentTransactionId();
	}
	queue->lowest_cid = Min(queue->lowest_cid, cid);
	queue->highest_cid = Max(queue->highest_cid, cid);
	return queue;
}

/* Queue a row of the source's type that a command has changed. */
void
aim_change_queue_add(Oid source, CommandId cid, AimChangeKind kind, TupleTableSlot *row)
{
	bool should_free;
	MinimalTuple tuple = ExecFetchSlotMinimalTuple(row, &should_free);
	Size size_bytes = offsetof(Header, tuple) + tuple->t_len;
	Header *header = palloc0(size_bytes);
	MemoryContext caller;
	const Queue *queue;
	Datum value;

	header->xid = GetCurrentTransactionId();
	header->cid = cid;
	header->kind = kind;
	memcpy(&header->tuple, tuple, tuple->t_len);
	value = PointerGetDatum(cstring_to_text_with_len((char *) header, (int) size_bytes));

	caller = MemoryContextSwitchTo(TopTransactionContext);
	queue = open_queue(source, cid);
	MemoryContextSwitchTo(caller);
	tuplestore_putvalues(queue->rows, queue->slot->tts_tupleDescriptor, &value, &(bool){false});

	pfree(DatumGetPointer(value));
	pfree(header);
	if (should_free)
		pfree(tuple);
}

/* Return a palloc'd copy of the next row that has not been rolled back, or NULL after the last. */
static Header *
read_next(const Queue *queue)
{
	while (tuplestore_gettupleslot(queue->rows, true, false, queue->slot))
	{
		bool isnull;
		const text *bytes = DatumGetTextPP(slot_getattr(queue->slot, 1, &isnull));
		Header *header =
			memcpy(palloc(VARSIZE_ANY_EXHDR(bytes)), VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes));

		CHECK_FOR_INTERRUPTS();
		ExecClearTuple(queue->slot);
		if (TransactionIdIsCurrentTransactionId(header->xid))
			return header;
		pfree(header);
	}
	return NULL;
}

/*
 * Return true if two rows, of which the second may be NULL, are the old and new one of an update.
 */
static bool
are_pair(const Header *first, const Header *second)
{
	return second != NULL && first->cid == second->cid && first->kind == AIM_CHANGE_OLD &&
		   (second->kind == AIM_CHANGE_NEW || second->kind == AIM_CHANGE_MOVED_IN);
}

/*
 * Move a source's rows to its event buffer, or drop them if that is NULL.  The two halves of a move
 * between partitions count as an update, unless a trigger has changed other rows between them.
 */
void
aim_change_queue_drain(Oid source, AimEventBuffer *buffer)
{
	Queue *queue = find_queue(source);
	bool is_in_pair = false;
	TupleTableSlot *row;
	Header *next;

	if (buffer != NULL)
	{
		row = MakeSingleTupleTableSlot(buffer->slot->tts_tupleDescriptor, &TTSOpsMinimalTuple);
		buffer->is_distrusted |= queue->is_distrusted;
		tuplestore_rescan(queue->rows);
		for (Header *header = read_next(queue); header != NULL; header = next)
		{
			AimRowKind kind = header->kind == AIM_CHANGE_OLD || header->kind == AIM_CHANGE_REMOVED
								  ? AIM_ROW_REMOVED
								  : AIM_ROW_ADDED;

			next = read_next(queue);
			if (is_in_pair || are_pair(header, next))
				kind = is_in_pair ? AIM_ROW_NEW : AIM_ROW_OLD;
			is_in_pair = kind == AIM_ROW_OLD;
			aim_event_buffer_add_correction(
				buffer, ExecStoreMinimalTuple(&header->tuple, row, false), kind);
			pfree(header);
		}
		ExecDropSingleTupleTableSlot(row);
	}
	clear(queue);
}

/* Show "visit" the rows that a command has moved into a partition.  "row" is a slot for them. */
void
aim_change_queue_visit_moved(Oid source, CommandId cid, TupleTableSlot *row, AimRowVisitor visit,
							 void *arg)
{
	const Queue *queue = find_queue(source);
	Header *header;

	if (queue == NULL || queue->rows == NULL)
		return;
	tuplestore_rescan(queue->rows);
	while ((header = read_next(queue)) != NULL)
	{
		if (header->cid == cid && header->kind == AIM_CHANGE_MOVED_IN)
			visit(ExecStoreMinimalTuple(&header->tuple, row, false), arg);
		pfree(header);
	}
	ExecClearTuple(row);
}

/*
 * Note that profiles are being rebuilt from a source.  If changes are still queued, those profiles
 * then have them too early.  The queued rows must not be counted again, so their keys are rebuilt
 * instead.
 */
void
aim_change_queue_distrust(Oid source)
{
	Queue *queue = find_queue(source);

	if (queue != NULL && queue->rows != NULL)
		queue->is_distrusted = true;
}

/* Release the holds of this command and of later ones, and those that have been rolled back. */
void
aim_change_queue_release(CommandId cid)
{
	while (holds != NIL && (((Hold *) llast(holds))->cid >= cid ||
							!SubTransactionIsActive(((Hold *) llast(holds))->subtransaction)))
	{
		pfree(llast(holds));
		holds = list_delete_last(holds);
	}
}

/*
 * Keep a source's rows in the queue until this command ends.  "truncates" is true if the command
 * removes rows in bulk, as TRUNCATE does, and false if it inserts.
 */
void
aim_change_queue_hold(Oid source, CommandId cid, bool truncates)
{
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);
	Hold *hold = palloc(sizeof(Hold));

	/* This makes the command ids of the statements inside it higher. */
	GetCurrentCommandId(true);

	aim_change_queue_release(InvalidCommandId);
	*hold = (Hold){source, cid, GetCurrentSubTransactionId(), truncates};
	holds = lappend(holds, hold);
	MemoryContextSwitchTo(caller);
}

/*
 * Return true if a command before "cid" holds a source's queue.  If "by_truncate" is set, only one
 * that truncates counts.
 */
bool
aim_change_queue_is_held(Oid source, CommandId cid, bool by_truncate)
{
	ListCell *cell;

	aim_change_queue_release(InvalidCommandId);
	foreach (cell, holds)
	{
		const Hold *hold = lfirst(cell);

		if (hold->source == source && hold->cid < cid && (hold->truncates || !by_truncate))
			return true;
	}
	return false;
}

/*
 * List the sources whose queued rows a command may take: all the rows are from it or from later
 * commands, and no earlier command holds the queue.
 */
List *
aim_change_queue_list_ready(CommandId cid)
{
	List *sources = NIL;
	ListCell *cell;

	foreach (cell, queues)
	{
		const Queue *queue = find_queue(((Queue *) lfirst(cell))->source);

		if (queue->rows != NULL && queue->lowest_cid >= cid &&
			!aim_change_queue_is_held(queue->source, cid, false))
			sources = lappend_oid(sources, queue->source);
	}
	return sources;
}

/* Return true if a source has rows of any command after "cid". */
bool
aim_change_queue_has_later(Oid source, CommandId cid)
{
	const Queue *queue = find_queue(source);

	return queue != NULL && queue->rows != NULL && queue->highest_cid > cid;
}

/* Free the queues before a commit, when what is left in them has been rolled back. */
void
aim_change_queue_close_all(void)
{
	ListCell *cell;

	foreach (cell, queues)
		clear(lfirst(cell));
}

/* Forget the queues and holds, when the transaction ends. */
void
aim_change_queue_at_end(void)
{
	queues = holds = NIL;
}
