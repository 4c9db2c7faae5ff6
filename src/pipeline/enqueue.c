/*
 * enqueue.c
 *		Putting a statement's events into the queue of an asynchronous matrix.
 *
 * The matrix's program is run on each event, so that a bad key, time or input fails the writer's
 * statement.  But only the source's row is queued.  Campaigns need all of that, and the definition
 * may have changed by the time that it is applied.
 */
#include "postgres.h"

#include "campaign/firing/deliver.h"
#include "expr/sandbox.h"
#include "matrix/program.h"
#include "persist/queue.h"
#include "pipeline/enqueue.h"
#include "settings.h"

struct AimEnqueuer
{
	AimMatrix *matrix;
	AimProgram *program;
	AimPacker *packer;
	AimProgramOutput output; /* only its time is used */

	/* From aim_enqueue_begin() to aim_enqueue_end(). */
	AimSandbox sandbox;
	AimQueueWriter writer;
	AimQueueRow row; /* the one that is being filled */
	TimestampTz latest_time;
};

/* Prepare to queue events for a locked matrix, in the current memory context. */
AimEnqueuer *
aim_enqueue_create(AimMatrix *matrix, TupleDesc source)
{
	AimEnqueuer *enqueuer = palloc0(sizeof(AimEnqueuer));

	enqueuer->matrix = matrix;
	enqueuer->program = aim_program_prepare(matrix);
	enqueuer->packer = aim_packer_create(source);
	enqueuer->output = (AimProgramOutput){.keys = palloc0(matrix->key->nsets * sizeof(AimKey)),
										  .values = palloc(matrix->ninputs * sizeof(int64)),
										  .present = palloc(matrix->ninputs),
										  .boxes = makeStringInfo()};
	return enqueuer;
}

/* Return the matrix that an enqueuer is for. */
const AimMatrix *
aim_enqueue_matrix(const AimEnqueuer *enqueuer)
{
	return enqueuer->matrix;
}

static bool
needs_sandbox(const AimEnqueuer *enqueuer)
{
	return aim_program_needs_sandbox(enqueuer->program) ||
		   aim_packer_needs_sandbox(enqueuer->packer);
}

/*
 * Begin to add some events of a statement that started at "started_at".  Until aim_enqueue_end(),
 * this may be in the matrix's sandbox, and it leaks into the current memory context.
 */
void
aim_enqueue_begin(AimEnqueuer *enqueuer, TimestampTz started_at)
{
	const AimMatrix *matrix = enqueuer->matrix;

	enqueuer->writer = aim_queue_begin_writing(matrix);
	enqueuer->row = (AimQueueRow){
		.key.time = DT_NOBEGIN,
		.queued_at = matrix->definition->event_time != NULL ? GetCurrentTimestamp() : started_at,
		.checks_campaigns = aim_campaigns_enabled,
		.chain_depth = aim_deliver_chain_depth(),
		.signature = *aim_packer_signature(enqueuer->packer),
	};
	initStringInfo(&enqueuer->row.events);
	enqueuer->output.time = started_at;
	enqueuer->latest_time = aim_program_latest_time(enqueuer->program);
	if (needs_sandbox(enqueuer))
		aim_sandbox_enter(&enqueuer->sandbox, matrix->owner, matrix->zone);
}

/* Insert the row that is being filled, unless it is empty, and begin the next. */
static void
write_row(AimEnqueuer *enqueuer)
{
	AimQueueRow *row = &enqueuer->row;

	if (row->nevents + row->nskipped == 0)
		return;
	row->key.number = aim_queue_draw_number(&enqueuer->writer);
	aim_queue_insert(&enqueuer->writer, row);
	resetStringInfo(&row->events);
	row->nevents = row->nskipped = 0;
}

/* Add the context's scan tuple, which is fully deformed, if the matrix takes it. */
void
aim_enqueue_add(AimEnqueuer *enqueuer, ExprContext *econtext)
{
	AimQueueRow *row = &enqueuer->row;
	AimVerdict verdict;

	enqueuer->output.boxes->len = 0;
	verdict =
		aim_program_run(enqueuer->program, econtext, enqueuer->latest_time, &enqueuer->output);
	row->nskipped += verdict == AIM_VERDICT_SKIPPED;
	if (verdict != AIM_VERDICT_TAKEN)
		return;

	if (enqueuer->matrix->definition->reorder_us != AIM_NO_REORDER &&
		enqueuer->output.time != row->key.time)
	{
		write_row(enqueuer);
		row->key.time = enqueuer->output.time;
	}
	aim_packer_put_row(enqueuer->packer, &row->events, econtext->ecxt_scantuple);
	row->nevents++;
	if (row->events.len + row->signature.ncolumns >= AIM_QUEUE_ROW_BYTES)
		write_row(enqueuer);
}

/* Insert the rest of the events that have been added. */
void
aim_enqueue_end(AimEnqueuer *enqueuer)
{
	write_row(enqueuer);
	if (needs_sandbox(enqueuer))
		aim_sandbox_leave(&enqueuer->sandbox);
	aim_queue_end_writing(&enqueuer->writer);
}
