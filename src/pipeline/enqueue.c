/*
 * enqueue.c
 *		Putting a statement's events into the queue of an asynchronous matrix.
 *
 * The matrix's program is run on each event, so that a bad key, time or input fails the writer's
 * statement.  But only the source's row is queued.  Campaigns need all of that, and the definition
 * may have changed by the time that it is applied.
 *
 * A distributed matrix has a subqueue for each shard, and a row is being filled for each of them.
 */
#include "postgres.h"

#include "campaign/firing/deliver.h"
#include "distributed/placement/shard.h"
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

	MemoryContext context;
	AimQueueRow **rows; /* by subqueue: the one that is being filled, or NULL until there is one */

	/* From aim_enqueue_begin() to aim_enqueue_end(). */
	AimSandbox sandbox;
	AimQueueWriter writer; /* its table is NULL until a row is written */
	TimestampTz queued_at;
	TimestampTz latest_time;
};

/* Prepare to queue events for a locked matrix, in the current memory context. */
AimEnqueuer *
aim_enqueue_create(AimMatrix *matrix, TupleDesc source)
{
	AimEnqueuer *enqueuer = palloc0(sizeof(AimEnqueuer));

	enqueuer->matrix = matrix;
	enqueuer->context = CurrentMemoryContext;
	enqueuer->rows = palloc0(aim_matrix_count_subqueues(matrix) * sizeof(AimQueueRow *));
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

	enqueuer->queued_at =
		matrix->definition->event_time != NULL ? GetCurrentTimestamp() : started_at;
	enqueuer->output.time = started_at;
	enqueuer->latest_time = aim_program_latest_time(enqueuer->program);
	if (needs_sandbox(enqueuer))
		aim_sandbox_enter(&enqueuer->sandbox, matrix->owner, matrix->zone);
}

/* Insert a row that is being filled, unless it is empty, and begin the next. */
static void
write_row(AimEnqueuer *enqueuer, AimQueueRow *row)
{
	if (row->nevents + row->nskipped == 0)
		return;
	if (enqueuer->writer.table == NULL)
		enqueuer->writer = aim_queue_begin_writing(enqueuer->matrix);
	row->key.number = aim_queue_draw_number(&enqueuer->writer);
	aim_queue_insert(&enqueuer->writer, row);
	resetStringInfo(&row->events);
	row->nevents = row->nskipped = 0;
}

static void
end_writing(AimEnqueuer *enqueuer)
{
	if (enqueuer->writer.table != NULL)
		aim_queue_end_writing(&enqueuer->writer);
	enqueuer->writer.table = NULL;
}

/* Return the row of a subqueue that takes an event with this sort time. */
static inline AimQueueRow *
open_row(AimEnqueuer *enqueuer, int subqueue, TimestampTz time)
{
	AimQueueRow *row = enqueuer->rows[subqueue];

	if (unlikely(row == NULL))
	{
		MemoryContext caller = MemoryContextSwitchTo(enqueuer->context);

		row = enqueuer->rows[subqueue] = palloc(sizeof(AimQueueRow));
		*row = (AimQueueRow){
			.subqueue = subqueue,
			.checks_campaigns = aim_campaigns_enabled,
			.chain_depth = aim_deliver_chain_depth(),
			.signature = *aim_packer_signature(enqueuer->packer),
		};
		initStringInfo(&row->events);
		MemoryContextSwitchTo(caller);
	}
	if (row->key.time != time)
		write_row(enqueuer, row);
	if (row->nevents + row->nskipped == 0)
	{
		row->key.time = time;
		row->queued_at = enqueuer->queued_at;
	}
	return row;
}

/* Add the context's scan tuple, which is fully deformed, if the matrix takes it. */
void
aim_enqueue_add(AimEnqueuer *enqueuer, ExprContext *econtext)
{
	const AimMatrix *matrix = enqueuer->matrix;
	AimProgramOutput *output = &enqueuer->output;
	AimQueueRow *row;
	AimVerdict verdict;

	output->boxes->len = 0;
	verdict = aim_program_run(enqueuer->program, econtext, enqueuer->latest_time, output);
	if (verdict == AIM_VERDICT_SKIPPED)
		open_row(enqueuer, 0, enqueuer->rows[0] != NULL ? enqueuer->rows[0]->key.time : DT_NOBEGIN)
			->nskipped++;
	if (verdict != AIM_VERDICT_TAKEN)
		return;

	row = open_row(enqueuer,
				   aim_matrix_is_distributed(matrix) ? aim_shard_of_key(matrix, output->keys->word)
													 : AIM_SUBQUEUE_EVENTS,
				   matrix->definition->reorder_us != AIM_NO_REORDER ? output->time : DT_NOBEGIN);
	aim_packer_put_row(enqueuer->packer, &row->events, econtext->ecxt_scantuple);
	row->nevents++;
	if (row->events.len + row->signature.ncolumns >= AIM_QUEUE_ROW_BYTES)
		write_row(enqueuer, row);
}

/* End what aim_enqueue_begin() has begun.  Some events may still wait for their rows to fill. */
void
aim_enqueue_end(AimEnqueuer *enqueuer)
{
	if (needs_sandbox(enqueuer))
		aim_sandbox_leave(&enqueuer->sandbox);
	end_writing(enqueuer);
}

/*
 * Insert the rest of the events, as their statement ends.  This leaks into the current memory
 * context.
 */
void
aim_enqueue_finish(AimEnqueuer *enqueuer)
{
	for (int i = 0; i < aim_matrix_count_subqueues(enqueuer->matrix); i++)
		if (enqueuer->rows[i] != NULL)
			write_row(enqueuer, enqueuer->rows[i]);
	end_writing(enqueuer);
}
