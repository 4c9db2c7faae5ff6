/*
 * queued_events.c
 *		Applying the events of some rows of a queue.
 *
 * They take the way of all events, as one statement if they can.  If an event makes that fail, each
 * half is tried by itself, until the event is found.  It is skipped, counted and logged.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/guc_tables.h"

#include "campaign/firing/deliver.h"
#include "campaign/firing/fired.h"
#include "compat.h"
#include "expr/guard.h"
#include "matrix/packed_row.h"
#include "matrix/text_form.h"
#include "persist/load.h"
#include "persist/queue.h"
#include "pipeline/event_buffer.h"
#include "pipeline/queued_events.h"
#include "pipeline/statement.h"
#include "settings.h"
#include "shmem/memory.h"

/* The events of one statement arrive together, for event_id_ttl, if they were queued this close. */
#define AIM_SAME_ARRIVAL_US USECS_PER_SEC

typedef struct QueuedEvent
{
	const AimQueueRow *row;
	int offset; /* in its events */
} QueuedEvent;

/* Some consecutive events. */
typedef struct Range
{
	AimMatrix *matrix;
	const QueuedEvent *events;
	int count;
} Range;

/* What it takes to unpack a matrix's events. */
typedef struct Unpacking
{
	AimPacker *packer;
	TupleTableSlot *slot;
} Unpacking;

/* Prepare to unpack rows of a source.  "needed" is as for aim_packer_allow_dangling(). */
static Unpacking
begin_unpacking(TupleDesc source, const Bitmapset *needed)
{
	Unpacking unpacking = {aim_packer_create(source),
						   MakeSingleTupleTableSlot(source, &TTSOpsVirtual)};

	aim_packer_allow_dangling(unpacking.packer, needed);
	return unpacking;
}

static TupleTableSlot *
unpack(const Unpacking *unpacking, const QueuedEvent *event)
{
	StringInfoData in = event->row->events;

	in.cursor = event->offset;
	return aim_packer_get_row(unpacking->packer, &event->row->signature, &in, unpacking->slot);
}

/* Begin a statement of our own, and return its event buffer. */
static AimEventBuffer *
begin_statement(AimMatrix *matrix, CommandId *statement)
{
	AimEventBuffer *buffer;

	GetCurrentCommandId(true);
	CommandCounterIncrement();
	*statement = GetCurrentCommandId(true);
	buffer = aim_statement_event_buffer_for(*statement, list_make1(matrix));
	buffer->is_dequeued = true;
	aim_fired_remember_matrix(matrix);
	return buffer;
}

/* Return true if the events of two rows can be applied in one statement. */
static bool
go_together(const AimMatrix *matrix, const AimQueueRow *first, const AimQueueRow *row)
{
	return row->checks_campaigns == first->checks_campaigns &&
		   row->chain_depth == first->chain_depth &&
		   (matrix->layout->event_ids == NULL ||
			row->queued_at - first->queued_at < AIM_SAME_ARRIVAL_US);
}

/*
 * Return when the events of a row count as having arrived.  That never goes back unless the clock
 * does, since profiles would take it for that, and shorten the lives of their event ids.
 */
static TimestampTz
find_arrival(const AimMatrix *matrix, const AimQueueRow *row)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	TimestampTz last = (TimestampTz) aim_handle_get(handle, AIM_VARIABLE_LAST_DEQUEUED_AT);
	TimestampTz arrival = Min(Max(last, row->queued_at), GetCurrentTimestamp());

	aim_handle_set(handle, AIM_VARIABLE_LAST_DEQUEUED_AT, (uint64) arrival);
	return arrival;
}

/* Add as many of a range's first events to a buffer as go together, and return their number. */
static int
collect(AimEventBuffer *buffer, const Range *range)
{
	const AimMatrix *matrix = range->matrix;
	const QueuedEvent *events = range->events;
	MemoryContext scratch =
		AllocSetContextCreate(buffer->context, "aim queued event", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(buffer->context);
	Unpacking unpacking = begin_unpacking(buffer->slot->tts_tupleDescriptor, matrix->source_attnos);
	AimSandbox sandbox;
	int count = 0;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	MemoryContextSwitchTo(scratch);
	for (; count < range->count && go_together(matrix, events->row, events[count].row); count++)
	{
		/* The events of a chunk that have no time of their own all get the same. */
		if (matrix->definition->event_time == NULL &&
			buffer->started_at != events[count].row->queued_at)
		{
			aim_event_buffer_evaluate(buffer);
			buffer->started_at = events[count].row->queued_at;
		}
		aim_event_buffer_add(buffer, unpack(&unpacking, &events[count]), 0);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	aim_sandbox_leave(&sandbox);
	return count;
}

/*
 * Return true if aim.campaigns is off for the whole server or database, as for a copy that must not
 * fire.  What a session or its role has set concerns only its own events.
 */
static bool
are_campaigns_off_for_all(void)
{
	return find_option("aim.campaigns", false, false, ERROR)->reset_source <= PGC_S_DATABASE &&
		   strcmp(GetConfigOptionResetString("aim.campaigns"), "off") == 0;
}

/* End a statement under what was in force for the writer of a row. */
static void
end_statement(CommandId statement, const AimQueueRow *row)
{
	bool were_enabled = aim_campaigns_enabled;
	int outer_depth = aim_deliver_inherited_depth;

	aim_campaigns_enabled = row->checks_campaigns && !are_campaigns_off_for_all();
	aim_deliver_inherited_depth = row->chain_depth;
	PG_TRY();
	{
		aim_statement_end(statement);
	}
	PG_FINALLY();
	{
		aim_campaigns_enabled = were_enabled;
		aim_deliver_inherited_depth = outer_depth;
	}
	PG_END_TRY();
}

/* An AimGuardedRange: apply some events of a Range, in as few statements as may be. */
static void
apply_range(AimGuard *guard, int first, int nevents, void *arg)
{
	const Range *all = arg;

	for (Range rest = {all->matrix, all->events + first, nevents}; rest.count > 0;)
	{
		CommandId statement;
		AimEventBuffer *buffer = begin_statement(rest.matrix, &statement);
		int count = collect(buffer, &rest);

		buffer->queued_at = find_arrival(rest.matrix, rest.events[count - 1].row);
		end_statement(statement, rest.events->row);
		rest.events += count;
		rest.count -= count;
	}
}

/* The argument and the result of describe_event(). */
typedef struct Description
{
	const AimMatrix *matrix;
	const QueuedEvent *event;
	const char *text;
} Description;

/* Guarded work: write an event as a row of its source. */
static void
describe_event(AimGuard *guard, void *arg)
{
	Description *description = arg;
	const AimMatrix *matrix = description->matrix;
	Unpacking unpacking = begin_unpacking(aim_matrix_event_slot(matrix)->tts_tupleDescriptor, NULL);

	aim_guard_become(guard, matrix->owner, matrix->zone);
	description->text = aim_text_form_write(
		RECORDOID, ExecFetchSlotHeapTupleDatum(unpack(&unpacking, description->event)));
}

/* An AimGuardFailure: log that an event is skipped, with its row, so that it can be sent again. */
static void
report_skipped(ErrorData *error, int number, void *arg)
{
	const Range *range = arg;
	Description description = {range->matrix, &range->events[number]};

	(void) aim_guard_try(describe_event, &description);
	ereport(
		LOG_SERVER_ONLY, errcode(error->sqlerrcode),
		errmsg("skipping a queued event of matrix \"%s\": %s", range->matrix->name, error->message),
		description.text != NULL ? errdetail("Its row is %s.", description.text) : 0,
		errhidestmt(true));
}

/*
 * Return true if events that failed with this error may succeed later.  Damage can be mended.  But
 * an event that passes a limit such as aim.max_profile_size or temp_file_limit would do so every
 * time.
 */
static bool
is_worth_a_retry(const ErrorData *error)
{
	if (error->sqlerrcode == ERRCODE_CONFIGURATION_LIMIT_EXCEEDED)
		return aim_memory_is_limit_error(error);
	return error->sqlerrcode == ERRCODE_DATA_CORRUPTED ||
		   error->sqlerrcode == ERRCODE_INDEX_CORRUPTED ||
		   aim_guard_is_transient(error->sqlerrcode);
}

/* Put the events of a row into an array, and return where the next would go. */
static QueuedEvent *
list_events(const AimQueueRow *row, QueuedEvent *next)
{
	StringInfoData in = row->events;

	for (int i = 0; i < row->nevents; i++)
	{
		*next++ = (QueuedEvent){row, in.cursor};
		aim_packed_row_skip(&in, row->signature.ncolumns);
	}
	return next;
}

/*
 * Apply the events of a list of AimQueueRows, in order, and check the campaigns.  The caller has
 * locked the matrix for writing.  An error that is no event's fault is raised, and skips none.
 * This leaks into the current memory context.
 */
void
aim_queued_events_apply(AimMatrix *matrix, const List *rows)
{
	int64 nskipped = 0;
	QueuedEvent *events;
	QueuedEvent *next;
	int count = 0;
	ListCell *cell;

	foreach (cell, rows)
	{
		count += ((AimQueueRow *) lfirst(cell))->nevents;
		nskipped += ((AimQueueRow *) lfirst(cell))->nskipped;
	}
	next = events = palloc(count * sizeof(QueuedEvent));
	foreach (cell, rows)
		next = list_events(lfirst(cell), next);

	/* If either of these failed under the guard, it would look like the fault of every event. */
	aim_load_store(aim_handle_open(matrix), matrix);
	aim_program_prepare(matrix);

	if (count > 0)
	{
		Range all = {matrix, events, count};
		AimBisection series = {apply_range, is_worth_a_retry, report_skipped, &all};

		nskipped += aim_guard_bisect(&series, 0, count);
	}
	if (nskipped > 0)
	{
		CommandId statement;

		begin_statement(matrix, &statement)->targets[0].nskipped = nskipped;
		aim_statement_end(statement);
	}
}

/* The state of aim_queued_events_select(). */
typedef struct Selection
{
	const AimMatrix *matrix;
	const AimProgram *program;
	const AimKeySet *keys;
	const List *rows;
	Unpacking unpacking;
	ExprContext *econtext;
	List *selected;
} Selection;

/* Guarded job: select a row if one of its events has one of the keys. */
static void
select_row(AimGuard *guard, int number, void *arg)
{
	Selection *selection = arg;
	const AimKeyDesc *desc = selection->matrix->key;
	AimQueueRow *row = list_nth(selection->rows, number);
	AimProgramOutput output = {palloc(desc->nsets * sizeof(AimKey))};
	StringInfoData in = row->events;
	bool found = false;

	aim_guard_become(guard, selection->matrix->owner, selection->matrix->zone);
	for (int i = 0; i < row->nevents && !found; i++)
	{
		aim_packer_get_row(selection->unpacking.packer, &row->signature, &in,
						   selection->unpacking.slot);
		if (!aim_program_run_key(selection->program, selection->econtext, &output))
			continue;
		for (int set = 0; set < desc->nsets; set++)
			found |= aim_key_set_takes(desc, set, output.nulls) &&
					 aim_keyset_find(selection->keys, output.keys[set]) != AIM_NO_KEY;
	}
	if (found)
		selection->selected = lappend(selection->selected, row);
}

/* An AimGuardFailure: select a row whose keys are not known, since it may have one of them. */
static void
select_failed_row(ErrorData *error, int number, void *arg)
{
	Selection *selection = arg;

	selection->selected = lappend(selection->selected, list_nth(selection->rows, number));
}

/*
 * Return those of a list of AimQueueRows that have an event for one of these keys.  This leaks into
 * the current memory context.
 */
List *
aim_queued_events_select(AimMatrix *matrix, const List *rows, const AimKeySet *keys)
{
	Selection selection = {
		matrix,
		aim_program_prepare(matrix),
		keys,
		rows,
		begin_unpacking(aim_matrix_event_slot(matrix)->tts_tupleDescriptor, matrix->source_attnos),
		CreateStandaloneExprContext()};

	selection.econtext->ecxt_scantuple = selection.unpacking.slot;
	aim_guard_run(list_length(rows), select_row, select_failed_row, &selection);
	return selection.selected;
}

/* The argument of compute_events(). */
typedef struct Trial
{
	AimMatrix *matrix;
	const AimProgram *program;
	const List *rows;
} Trial;

/* Guarded work: run a matrix's program on all events of some rows, and discard the results. */
static void
compute_events(AimGuard *guard, void *arg)
{
	const Trial *trial = arg;
	const AimMatrix *matrix = trial->matrix;
	Unpacking unpacking =
		begin_unpacking(aim_matrix_event_slot(matrix)->tts_tupleDescriptor, matrix->source_attnos);
	ExprContext *econtext = CreateStandaloneExprContext();
	AimProgramOutput output = {palloc0(matrix->key->nsets * sizeof(AimKey)),
							   .values = palloc(matrix->ninputs * sizeof(int64)),
							   .present = palloc(matrix->ninputs), .boxes = makeStringInfo()};
	MemoryContext caller;
	ListCell *cell;

	aim_guard_become(guard, matrix->owner, matrix->zone);
	econtext->ecxt_scantuple = unpacking.slot;
	caller = MemoryContextSwitchTo(econtext->ecxt_per_tuple_memory);
	foreach (cell, trial->rows)
	{
		const AimQueueRow *row = lfirst(cell);
		StringInfoData in = row->events;

		for (int i = 0; i < row->nevents; i++)
		{
			CHECK_FOR_INTERRUPTS();
			resetStringInfo(output.boxes);
			aim_packer_get_row(unpacking.packer, &row->signature, &in, unpacking.slot);
			(void) aim_program_run(trial->program, econtext, DT_NOEND, &output);
			ResetExprContext(econtext);
		}
	}
	MemoryContextSwitchTo(caller);
}

/*
 * Return true if a matrix cannot compute an event of a list of AimQueueRows.  This leaks into the
 * current memory context.
 */
bool
aim_queued_events_would_fail(AimMatrix *matrix, const List *rows)
{
	return aim_guard_try(compute_events, &(Trial){matrix, aim_program_prepare(matrix), rows}) !=
		   NULL;
}
