/*
 * event_buffer.c
 *		The events that one statement adds to one source, until the statement ends.
 *
 * Rows gather in a chunk.  When it is full, each matrix runs its program over all of them, so that
 * its sandbox is entered once, and the chunk is spooled.  No profile is touched yet: claims can be
 * taken in a safe order only when all keys are known.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "campaign/table/event_columns.h"
#include "expr/clock.h"
#include "expr/sandbox.h"
#include "matrix/row_image.h"
#include "pipeline/copy_context.h"
#include "pipeline/enqueue.h"
#include "pipeline/event_buffer.h"
#include "settings.h"

/* A chunk should stay in the CPU's cache while the targets go over it. */
#define AIM_CHUNK_BYTES (128 * 1024)
#define AIM_CHUNK_TARGET_ENTRIES AIM_MAX_GROUPING_SETS

/* The row that is being evaluated, for the context of errors. */
typedef struct Position
{
	const AimEventBuffer *buffer;
	const AimMatrix *matrix;
	const AimEvent *event;
	int number;
} Position;

/* Create an event buffer for some locked matrices of a source, in the current memory context. */
AimEventBuffer *
aim_event_buffer_create(Oid source, const List *matrices)
{
	AimEventBuffer *buffer =
		palloc0(offsetof(AimEventBuffer, targets) + list_length(matrices) * sizeof(AimTarget));
	Relation relation = table_open(source, AccessShareLock);

	buffer->source = source;
	buffer->matrices = list_copy(matrices);
	buffer->started_at = aim_clock_now();
	buffer->context = CurrentMemoryContext;
	buffer->slot = MakeSingleTupleTableSlot(CreateTupleDescCopy(RelationGetDescr(relation)),
											&TTSOpsMinimalTuple);
	buffer->virtuals = aim_virtuals_prepare(relation);
	table_close(relation, NoLock);
	buffer->econtext = CreateStandaloneExprContext();
	buffer->econtext->ecxt_scantuple = buffer->slot;
	buffer->most_waiting = AIM_CHUNK_EVENTS;

	for (; buffer->ntargets < list_length(matrices); buffer->ntargets++)
	{
		AimTarget *target = &buffer->targets[buffer->ntargets];

		target->matrix = list_nth(matrices, buffer->ntargets);
		target->program = aim_program_prepare(target->matrix);
		target->entry_bytes = MAXALIGN(offsetof(AimEntry, values) +
									   target->matrix->ninputs * (sizeof(int64) + sizeof(uint8)));
		target->nsets = target->matrix->key->nsets;
		buffer->most_waiting = Min(buffer->most_waiting, AIM_CHUNK_TARGET_ENTRIES / target->nsets);
		target->keys = aim_keyset_create(target->matrix->key);
		target->latest = DT_NOBEGIN;
		target->warnings.context = buffer->context;
	}
	return buffer;
}

/* Have the firings of the buffer's events go to a caller too, which may be NULL. */
void
aim_event_buffer_set_caller(AimEventBuffer *buffer, AimCaller *caller)
{
	buffer->caller = caller;
	for (int i = 0; i < buffer->ntargets; i++)
		buffer->targets[i].warnings.is_decision = aim_event_buffer_is_decision(buffer);
}

/* Send the rows to the nodes of these matrices too.  "token" is as for aim_router_create(). */
void
aim_event_buffer_route(AimEventBuffer *buffer, const List *distributed, uint64 token)
{
	buffer->matrices = list_concat(buffer->matrices, distributed);
	buffer->router = aim_router_create(distributed, buffer->econtext, token);
}

/* Put the rows into the queue of this asynchronous matrix too. */
void
aim_event_buffer_enqueue(AimEventBuffer *buffer, AimMatrix *matrix)
{
	buffer->matrices = lappend(buffer->matrices, matrix);
	buffer->enqueuers =
		lappend(buffer->enqueuers, aim_enqueue_create(matrix, buffer->slot->tts_tupleDescriptor));
}

/* Add so many bytes to the chunk, which may move it, and return where they start. */
static inline void *
extend(StringInfo chunk, Size size_bytes)
{
	if (unlikely(chunk->len + size_bytes >= (Size) chunk->maxlen))
		enlargeStringInfo(chunk, (int) Min(size_bytes, MaxAllocSize));
	chunk->len += (int) size_bytes;
	return chunk->data + chunk->len - size_bytes;
}

static void
begin_chunk(AimEventBuffer *buffer)
{
	if (buffer->chunk.data == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(buffer->context);

		initStringInfo(&buffer->chunk);
		MemoryContextSwitchTo(caller);
	}
	extend(&buffer->chunk,
		   MAXALIGN(offsetof(AimChunk, targets) + buffer->ntargets * sizeof(int32)));
}

static inline void
add_row(AimEventBuffer *buffer, TupleTableSlot *row, AimRowKind kind, uint64 line)
{
	bool should_free;
	MinimalTuple tuple;
	AimEvent *event;

	if (unlikely(buffer->virtuals != NULL))
		row = aim_virtuals_fill(buffer->virtuals, row);
	tuple = ExecFetchSlotMinimalTuple(row, &should_free);
	if (buffer->nwaiting == 0)
		begin_chunk(buffer);
	event = extend(&buffer->chunk, offsetof(AimEvent, tuple) + MAXALIGN(tuple->t_len));
	event->line = line;
	event->kind = kind;
	memcpy(&event->tuple, tuple, tuple->t_len);
	if (should_free)
		pfree(tuple);

	/*
	 * A TOAST pointer hides how big its value is, so a chunk of such rows could take any amount of
	 * memory once its inputs are computed.  Such a row therefore ends its chunk.
	 */
	if ((++buffer->nwaiting >= buffer->most_waiting || buffer->chunk.len >= AIM_CHUNK_BYTES ||
		 (event->tuple.t_infomask & HEAP_HASEXTERNAL) != 0) &&
		kind != AIM_ROW_OLD)
		aim_event_buffer_evaluate(buffer);
}

/* Add a copy of an inserted row of the source's type.  "line" is as in AimEvent. */
void
aim_event_buffer_add(AimEventBuffer *buffer, TupleTableSlot *row, uint64 line)
{
	add_row(buffer, row, AIM_ROW_INSERTED, line);
}

/* Add a copy of a row that corrects the matrices that follow changes. */
void
aim_event_buffer_add_correction(AimEventBuffer *buffer, TupleTableSlot *row, AimRowKind kind)
{
	buffer->has_corrections = true;
	add_row(buffer, row, kind, 0);
}

static void
report_position(void *arg)
{
	const Position *position = arg;
	const char *source = get_rel_name(position->buffer->source);

	if (position->buffer->is_dequeued)
		errcontext("queued row of %s, for matrix \"%s\"", source, position->matrix->name);
	else if (position->event->kind != AIM_ROW_INSERTED)
		errcontext("changed row of %s, for matrix \"%s\"", source, position->matrix->name);
	else if (position->event->line != 0)
		errcontext("COPY %s, line " UINT64_FORMAT ", for matrix \"%s\"", source,
				   (uint64) position->event->line, position->matrix->name);
	else
		errcontext("row " UINT64_FORMAT " inserted into %s, for matrix \"%s\"",
				   position->buffer->nevaluated + position->number + 1, source,
				   position->matrix->name);
}

/* Fill in an event's entries, one for each grouping set.  The first already has the inputs. */
static inline void
fill_entries(const AimTarget *target, AimEntry *first, const AimProgramOutput *output,
			 bool is_taken)
{
	AimEntry *entry = first;

	for (int set = 0; set < target->nsets; set++, entry = aim_entry_next(target, entry))
	{
		AimKey key = output->keys[set];
		bool counts = is_taken && aim_key_set_takes(target->matrix->key, set, output->nulls);

		if (set > 0)
			memcpy(entry, first, target->entry_bytes);
		*entry = (AimEntry){output->time, key.word, {key.hash}, counts ? 0 : AIM_NO_KEY};
		aim_keyset_prefetch(target->keys, key.hash);
	}
}

/*
 * Return true if a target takes a correction, whose row is in the buffer's slot.  For an old row
 * this looks at the new one, and sets "*is_changed" to whether they differ in a column that
 * concerns the target.
 */
static pg_noinline bool
takes_correction(const AimEventBuffer *buffer, const AimTarget *target, AimEvent *event,
				 bool *is_changed)
{
	if (!aim_matrix_follows_changes(target->matrix))
		return false;
	if (event->kind == AIM_ROW_OLD)
	{
		TupleTableSlot *new =
			MakeSingleTupleTableSlot(buffer->slot->tts_tupleDescriptor, &TTSOpsMinimalTuple);

		slot_getallattrs(ExecStoreMinimalTuple(&aim_chunk_next_event(event)->tuple, new, false));
		*is_changed = aim_row_image_find_difference(buffer->slot, new,
													aim_event_columns_for_update(target->matrix)) !=
					  InvalidAttrNumber;
		ExecDropSingleTupleTableSlot(new);
	}
	return *is_changed || event->kind == AIM_ROW_ADDED || event->kind == AIM_ROW_REMOVED;
}

/* Run a target's program over a chunk's events, and add their keys to its key set. */
static void
evaluate_target(AimEventBuffer *buffer, int number, AimChunk *chunk, StringInfo boxes)
{
	AimTarget *target = &buffer->targets[number];
	TimestampTz latest_time =
		buffer->is_dequeued ? DT_NOEND : aim_program_latest_time(target->program);
	AimEvent *event = aim_chunk_first_event(buffer, chunk);
	AimKey *keys = palloc0(target->nsets * sizeof(AimKey));
	Position position = {buffer, target->matrix};
	bool is_changed = false;
	ErrorContextCallback *outer = error_context_stack;
	ErrorContextCallback context = {aim_copy_skip_context(outer), report_position, &position};

	for (; position.number < chunk->nevents; position.number++, event = aim_chunk_next_event(event))
	{
		AimEntry *entry = aim_chunk_entry(buffer, chunk, number, position.number * target->nsets);
		AimProgramOutput output = {keys,
								   .time = buffer->started_at,
								   .values = entry->values,
								   .present = aim_entry_present(target, entry),
								   .boxes = boxes,
								   .refuses_bad_time = target->warnings.is_decision &&
													   event->kind == AIM_ROW_INSERTED};
		AimVerdict verdict = AIM_VERDICT_FILTERED;

		CHECK_FOR_INTERRUPTS();
		position.event = event;
		error_context_stack = &context;
		slot_getallattrs(ExecStoreMinimalTuple(&event->tuple, buffer->slot, false));
		if (likely(event->kind == AIM_ROW_INSERTED))
		{
			if (target->takes == NULL || target->takes[position.number])
				verdict = aim_program_run(target->program, buffer->econtext, latest_time, &output);
			target->nskipped += verdict == AIM_VERDICT_SKIPPED;
			if (unlikely(buffer->caller != NULL))
				buffer->caller->has_event |= verdict != AIM_VERDICT_SKIPPED;
		}
		else if (takes_correction(buffer, target, event, &is_changed))
			verdict =
				aim_program_run(target->program, buffer->econtext,
								aim_row_is_gone(event->kind) ? DT_NOEND : latest_time, &output);
		fill_entries(target, entry, &output, verdict == AIM_VERDICT_TAKEN);
	}
	error_context_stack = outer;

	for (int i = 0; i < chunk->nevents * target->nsets; i++)
	{
		AimEntry *entry = aim_chunk_entry(buffer, chunk, number, i);
		AimKey key = {entry->key_word, entry->key_hash};

		if (unlikely(target->only_keys != NULL) && entry->key_number != AIM_NO_KEY &&
			aim_keyset_find(target->only_keys, key) == AIM_NO_KEY)
			entry->key_number = AIM_NO_KEY;
		if (entry->key_number == AIM_NO_KEY)
			continue;
		entry->key_number = aim_keyset_add(target->keys, &key);
		entry->key_word = key.word;
		target->latest = Max(target->latest, entry->time);
	}
}

/* Show the rows of a new attribute's history to its filter, and drop those that repeat an id. */
static void
note_history(AimEventBuffer *buffer, int number, AimChunk *chunk, const char *boxes)
{
	AimTarget *target = &buffer->targets[number];

	if (target->backfill_filter == NULL)
		target->backfill_filter = aim_backfill_filter_create(target->matrix, buffer->context);
	for (int i = 0; i < chunk->nevents * target->nsets; i++)
	{
		AimEntry *entry = aim_chunk_entry(buffer, chunk, number, i);
		AimInputs inputs = {entry->values, aim_entry_present(target, entry), boxes, entry->time};

		if (entry->key_number != AIM_NO_KEY &&
			!aim_backfill_filter_note(target->backfill_filter, entry->key_number, &inputs))
			entry->key_number = AIM_NO_KEY;
	}
}

/* Give a chunk's inserted rows to the router, which sends them to their nodes. */
static void
route_chunk(AimEventBuffer *buffer, AimChunk *chunk)
{
	MinimalTuple *rows = palloc(chunk->nevents * sizeof(MinimalTuple));
	AimEvent *event = aim_chunk_first_event(buffer, chunk);
	ErrorContextCallback *outer = error_context_stack;
	int nrows = 0;

	for (int i = 0; i < chunk->nevents; i++, event = aim_chunk_next_event(event))
		if (event->kind == AIM_ROW_INSERTED)
			rows[nrows++] = &event->tuple;
	if (nrows == 0)
		return;
	error_context_stack = aim_copy_skip_context(outer);
	if (aim_router_add(buffer->router, rows, nrows, buffer->mode) && buffer->caller != NULL)
		buffer->caller->has_event = true;
	error_context_stack = outer;
}

/* Put a chunk's inserted rows into the queue of one asynchronous matrix. */
static void
enqueue_chunk(AimEventBuffer *buffer, AimEnqueuer *enqueuer, AimChunk *chunk)
{
	AimEvent *event = aim_chunk_first_event(buffer, chunk);
	Position position = {buffer, aim_enqueue_matrix(enqueuer), event};
	ErrorContextCallback *outer = error_context_stack;
	ErrorContextCallback context = {aim_copy_skip_context(outer), report_position, &position};

	aim_enqueue_begin(enqueuer, buffer->started_at);
	error_context_stack = &context;
	for (; position.number < chunk->nevents; position.number++, event = aim_chunk_next_event(event))
	{
		CHECK_FOR_INTERRUPTS();
		if (event->kind != AIM_ROW_INSERTED)
			continue;
		position.event = event;
		slot_getallattrs(ExecStoreMinimalTuple(&event->tuple, buffer->slot, false));
		aim_enqueue_add(enqueuer, buffer->econtext);
	}
	error_context_stack = outer;
	aim_enqueue_end(enqueuer);
}

/* Compute the entries of the rows that are waiting, and move their chunk to the spool. */
void
aim_event_buffer_evaluate(AimEventBuffer *buffer)
{
	StringInfoData boxes;
	MemoryContext caller;
	AimChunk *chunk;
	int guc_level;

	if (buffer->nwaiting == 0)
		return;
	CHECK_FOR_INTERRUPTS();

	for (int i = 0; i < buffer->ntargets; i++)
	{
		((AimChunk *) buffer->chunk.data)->targets[i] = buffer->chunk.len;
		extend(&buffer->chunk,
			   buffer->targets[i].entry_bytes * buffer->targets[i].nsets * buffer->nwaiting);
	}
	chunk = (AimChunk *) buffer->chunk.data;
	chunk->nevents = buffer->nwaiting;
	chunk->boxes = buffer->chunk.len;

	caller = MemoryContextSwitchTo(buffer->econtext->ecxt_per_tuple_memory);
	guc_level = aim_settings_suspend_clock();
	initStringInfo(&boxes);
	for (int i = 0; i < buffer->ntargets; i++)
	{
		const AimTarget *target = &buffer->targets[i];
		AimSandbox sandbox;

		if (aim_program_needs_sandbox(target->program))
			aim_sandbox_enter(&sandbox, target->matrix->owner, target->matrix->zone);
		evaluate_target(buffer, i, chunk, &boxes);
		if (aim_program_needs_sandbox(target->program))
			aim_sandbox_leave(&sandbox);
		if (buffer->mode == AIM_INGEST_NEWEST_ATTRIBUTE)
			note_history(buffer, i, chunk, boxes.data);
	}
	for (int i = 0; i < list_length(buffer->enqueuers); i++)
		enqueue_chunk(buffer, list_nth(buffer->enqueuers, i), chunk);
	if (buffer->router != NULL)
		route_chunk(buffer, chunk);
	aim_settings_resume_clock(guc_level);
	memcpy(extend(&buffer->chunk, boxes.len), boxes.data, boxes.len);

	MemoryContextSwitchTo(buffer->context);
	if (buffer->ntargets > 0)
		aim_spool_put(&buffer->spool, &buffer->chunk);
	else
		resetStringInfo(&buffer->chunk);
	MemoryContextSwitchTo(caller);

	ResetExprContext(buffer->econtext);
	buffer->nevaluated += buffer->nwaiting;
	buffer->nwaiting = 0;
}
