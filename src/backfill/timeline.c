/*
 * timeline.c
 *		Running the histories of several sources through local profiles, merged by event time.
 *
 * A backtest must not read the future.  So every matrix that it reads starts empty in local memory,
 * and takes its own source's rows only as the backtest's time reaches them.  On a tie, the rows of
 * other sources come first.
 *
 * The matrices of the backtest's own source share an event buffer, as they do live.  Each other
 * matrix has one to itself, since its history is sorted by its own event time.  The events take the
 * same way as live ones, through the same code.  But their batches are local, so nothing is
 * claimed, logged or stored.
 */
#include "postgres.h"

#include "backfill/timeline.h"
#include "extension/progress.h"
#include "pipeline/recompute.h"
#include "pipeline/retain.h"

/* Raise an error unless a matrix's rows have times, by which to merge them or to run a timer. */
static void
check_has_event_time(const AimMatrix *matrix, const char *detail)
{
	if (matrix->definition->event_time == NULL)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("cannot tell when the events of matrix \"%s\" happened", matrix->name),
				errdetail_internal("%s", detail), errhint("Use a matrix that has an event_time."));
}

/* Read a history into a new event buffer for some matrices of one source. */
static AimEventBuffer *
collect(const List *matrices, Oid history)
{
	AimEventBuffer *buffer =
		aim_event_buffer_create(((AimMatrix *) linitial(matrices))->definition->source, matrices);

	buffer->mode = AIM_INGEST_BACKTEST;
	aim_recompute_collect(buffer, history);
	aim_event_buffer_evaluate(buffer);
	for (int i = 0; i < buffer->ntargets; i++)
		buffer->local_targets = lappend(buffer->local_targets, &buffer->targets[i]);
	return buffer;
}

/*
 * Read the histories of the matrices that a descriptor names, in the current memory context.  The
 * caller may then add keys to the target's key set, and must call aim_timeline_create_profiles().
 */
AimTimeline *
aim_timeline_collect(AimMatchDesc *desc, const AimHistories *histories)
{
	AimTimeline *timeline = palloc0(sizeof(AimTimeline));
	List *own = list_make1(desc->matrix);
	List *others = NIL;
	List *other_histories = NIL;
	ListCell *cell;

	/* Whatever may be refused is looked at before any row is read. */
	if (desc->is_timed)
		check_has_event_time(desc->matrix, "A timer is checked between its history's rows.");
	for (int i = AIM_FIRST_OTHER_INPUT; i < desc->ninputs; i++)
	{
		AimMatrix *matrix = desc->inputs[i].matrix;

		if (matrix->definition->source == desc->matrix->definition->source)
			own = list_append_unique_ptr(own, matrix);
		else
			others = list_append_unique_ptr(others, matrix);
	}
	foreach (cell, others != NIL ? lcons(desc->matrix, list_copy(others)) : NIL)
		check_has_event_time(lfirst(cell), "The histories of several sources are merged by time.");
	foreach (cell, others)
		other_histories = lappend_oid(other_histories, aim_histories_find(histories, lfirst(cell)));

	aim_progress_set_phase(AIM_PHASE_READING_HISTORY, AIM_UNKNOWN_TOTAL);
	timeline->desc = desc;
	timeline->scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim timeline", ALLOCSET_SMALL_SIZES);
	timeline->buffer = collect(own, histories->own);
	timeline->target = &timeline->buffer->targets[0];
	foreach (cell, others)
	{
		AimEventBuffer *buffer = collect(
			list_make1(lfirst(cell)), list_nth_oid(other_histories, foreach_current_index(cell)));

		timeline->other_buffers = lappend(timeline->other_buffers, buffer);
		timeline->buffer->local_targets =
			list_concat(timeline->buffer->local_targets, buffer->local_targets);
	}
	aim_progress_set_phase(AIM_PHASE_APPLYING_EVENTS, aim_progress_done());
	return timeline;
}

/* Give each matrix an empty profile for each of its keys, and begin its batch. */
void
aim_timeline_create_profiles(AimTimeline *timeline)
{
	ListCell *cell;

	foreach (cell, timeline->buffer->local_targets)
	{
		AimTarget *target = lfirst(cell);

		target->writes =
			aim_writes_create_local(aim_keyset_count(target->keys), target->matrix->key);
		aim_batch_begin_local(&target->batch, target->matrix, target->writes);
		target->newest = DT_NOBEGIN;
		target->retention_us = aim_retain_for_backtest(target->matrix, timeline->desc);
	}
}

/* Prepare to apply the events.  The arguments are as for aim_apply_begin(). */
void
aim_timeline_begin(AimTimeline *timeline, AimQueueConsumer consume, void *arg)
{
	ListCell *cell;

	timeline->apply = aim_apply_begin(timeline->buffer, consume, arg);
	foreach (cell, timeline->other_buffers)
		timeline->other_applies =
			lappend(timeline->other_applies, aim_apply_begin(lfirst(cell), consume, arg));
}

/* Return the time of the next event of the backtest's own source, or DT_NOEND if none is left. */
TimestampTz
aim_timeline_next_time(AimTimeline *timeline)
{
	aim_apply_through(timeline->apply, DT_NOBEGIN);
	return aim_apply_next_time(timeline->apply);
}

/* Apply the other sources' events up to a time.  Returns the time of their next, or DT_NOEND. */
static TimestampTz
advance_others(const AimTimeline *timeline, TimestampTz through)
{
	TimestampTz next = DT_NOEND;
	ListCell *cell;

	foreach (cell, timeline->other_applies)
	{
		TimestampTz own_next;

		aim_apply_through(lfirst(cell), through);
		own_next = aim_apply_next_time(lfirst(cell));
		next = Min(next, own_next);
	}
	return next;
}

/*
 * Apply the events of all sources up to a time, that included.  DT_NOEND stands for the last event
 * of the backtest's own source.
 */
void
aim_timeline_advance(AimTimeline *timeline, TimestampTz through)
{
	TimestampTz time;

	while ((time = aim_timeline_next_time(timeline)) <= through && time != DT_NOEND)
	{
		TimestampTz next_other = advance_others(timeline, time);

		aim_apply_through(timeline->apply,
						  next_other == DT_NOEND ? through : Min(through, next_other - 1));
	}
	if (through != DT_NOEND)
		advance_others(timeline, through);
}

/* Fire what is due at a time for a profile, once all sources have come to the instant before. */
void
aim_timeline_fire_due(AimTimeline *timeline, uint32 write, uint64 key_word, TimestampTz time)
{
	MemoryContext caller;

	aim_timeline_advance(timeline, time - 1);
	caller = MemoryContextSwitchTo(timeline->scratch);
	aim_apply_due(timeline->apply, 0, write, key_word, time);
	aim_apply_consume_if_full(timeline->apply);
	MemoryContextReset(MemoryContextSwitchTo(caller));
}
