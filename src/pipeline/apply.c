/*
 * apply.c
 *		Applying a statement's events to the profiles that it has claimed.
 *
 * Every event reaches its profiles here, whether it comes alone or with millions.  Each is applied
 * to all its matrices, and then captured for their campaigns, before the next one.  So the result
 * does not depend on how events were cut into statements.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/timestamp.h"

#include "compat.h"
#include "extension/progress.h"
#include "pipeline/apply.h"
#include "pipeline/arrival.h"
#include "pipeline/capture.h"
#include "pipeline/clock_ahead.h"
#include "pipeline/correct.h"
#include "pipeline/due.h"
#include "pipeline/features.h"
#include "pipeline/retain.h"
#include "pipeline/taken_rows.h"
#include "shmem/fault.h"
#include "settings.h"

/* How many entries have their profiles prefetched together, so that the cache misses overlap. */
#define AIM_APPLY_LOOKAHEAD 16

/* The state of applying an event buffer's events. */
struct AimApply
{
	AimEventBuffer *buffer;
	AimMatchQueue queue;
	AimQueueConsumer consume;
	void *consume_arg;
	bool is_watched;		  /* does any target capture its events? */
	bool reads_old_neighbors; /* does any of those read another matrix before the event? */
	bool may_close;			  /* can a campaign close a profile? */
	bool bypasses_campaigns;  /* is this a history, or is aim.campaigns off? */
	bool has_deadlines;		  /* can a profile have something due? */
	TimestampTz arrived_at;	  /* of live events; set only if a target has an event_id */

	/* By target. */
	AimCapture **captures; /* NULL for a target whose events no one looks at */
	AimEntry **entries;	   /* the first of the current event */
};

static inline AimClosing *
closing_of(const AimTarget *target)
{
	return target->firing != NULL ? target->firing->closing : NULL;
}

/*
 * Drop the rows of a new attribute's history that do not count, and note which restart a profile.
 * The entries must still have their key numbers.  If the target postpones keys, no row that is left
 * is newer than its profile.
 */
static void
filter_history(AimEventBuffer *buffer, AimChunk *chunk, int number)
{
	const AimTarget *target = &buffer->targets[number];

	for (int i = 0; i < chunk->nevents * target->nsets; i++)
	{
		AimEntry *entry = aim_chunk_entry(buffer, chunk, number, i);
		const AimWrite *write;
		AimBackfillVerdict verdict;

		if (entry->key_number == AIM_NO_KEY)
			continue;
		write = &target->writes->writes[target->write_numbers[entry->key_number]];
		verdict = aim_backfill_filter_judge(target->backfill_filter, entry->key_number,
											target->writes, write, target->postponed != NULL);
		entry->restarts = verdict == AIM_BACKFILL_RESTART;
		if (verdict == AIM_BACKFILL_POSTPONE)
		{
			AimKey key = aim_key_of_word(target->matrix->key, entry->key_word);

			Assert(target->postponed != NULL);
			aim_keyset_add(target->postponed->keys, &key);
			target->postponed->nrows++;
		}
		if (verdict == AIM_BACKFILL_SKIP || verdict == AIM_BACKFILL_POSTPONE)
			entry->key_number = AIM_NO_KEY;
		else if (target->postponed != NULL)
			entry->time = Min(entry->time, aim_write_last_event_at(target->writes, write));
	}
}

/* Replace the entries' key numbers by positions in the write set, and prefetch those writes. */
static void
find_writes(AimEventBuffer *buffer, AimChunk *chunk, int number)
{
	const AimTarget *target = &buffer->targets[number];

	for (int i = 0; i < chunk->nevents * target->nsets; i++)
	{
		AimEntry *entry = aim_chunk_entry(buffer, chunk, number, i);

		if (entry->key_number == AIM_NO_KEY)
			continue;
		if (target->write_numbers != NULL)
			entry->key_number = target->write_numbers[entry->key_number];
		aim_prefetch(aim_entry_write(target, entry));
	}
}

/* Return the version of an entry's profile, or NULL if there is no such entry or profile. */
static inline AimObject *
version_of(const AimEventBuffer *buffer, AimChunk *chunk, int number, int position)
{
	const AimTarget *target = &buffer->targets[number];
	const AimEntry *entry;
	AimRef version;

	if (position >= chunk->nevents * target->nsets)
		return NULL;
	entry = aim_chunk_entry(buffer, chunk, number, position);
	version =
		entry->key_number != AIM_NO_KEY ? aim_entry_write(target, entry)->version : AIM_NO_REF;
	return aim_store_profile_exists(version) ? aim_object_at(&target->writes->store->pool, version)
											 : NULL;
}

/* Prefetch the first "size_bytes" of the profiles of "count" entries. */
static inline void
prefetch_profiles(const AimEventBuffer *buffer, AimChunk *chunk, int number, int first, int count,
				  Size size_bytes)
{
	for (int i = first; i < first + count; i++)
	{
		const AimObject *version = version_of(buffer, chunk, number, i);

		if (version != NULL)
			aim_prefetch_range(version, size_bytes);
	}
}

/*
 * Prefetch the profiles of the entries after this one.  Finding a profile's page takes longest, and
 * the CPU can find several at once, so one byte of each is asked for in groups, well ahead.  The
 * whole version follows four entries ahead, and what it refers to two ahead.
 */
static inline void
look_ahead(const AimEventBuffer *buffer, AimChunk *chunk, int number, int entry)
{
	AimShape shape = buffer->targets[number].matrix->layout->shape;
	const AimObject *version = version_of(buffer, chunk, number, entry + 2);

	if (entry % AIM_APPLY_LOOKAHEAD == 0)
		prefetch_profiles(buffer, chunk, number, entry + (entry > 0 ? AIM_APPLY_LOOKAHEAD / 2 : 0),
						  AIM_APPLY_LOOKAHEAD + (entry > 0 ? 0 : AIM_APPLY_LOOKAHEAD / 2), 1);
	prefetch_profiles(buffer, chunk, number, entry + 4, 1, aim_version_bytes(shape));
	if (version != NULL)
		aim_version_prefetch_refs(&buffer->targets[number].writes->store->pool, version);
}

/* Return when an entry's event counts as having arrived. */
static inline TimestampTz
arrival_of(const AimApply *state, const AimTarget *target, const AimEntry *entry)
{
	return likely(state->buffer->mode == AIM_INGEST_LIVE) ||
				   state->buffer->mode == AIM_INGEST_DRY_RUN
			   ? state->arrived_at
			   : aim_arrival_in_history(entry->time, target->newest);
}

/*
 * Apply one entry of the current event to its profile, and set "*is_late" if the profile has taken
 * a later event.  Returns false for a repeated event, whose entry then loses its key.
 */
static inline bool
apply_entry(const AimApply *state, const AimChunk *chunk, int number, AimEntry *entry, int set,
			bool *is_late)
{
	AimTarget *target = &state->buffer->targets[number];
	AimCapture *capture = state->captures[number];
	AimWrite *write = aim_entry_write(target, entry);
	TimestampTz last_event_at = aim_write_last_event_at(target->writes, write);
	bool is_history = state->buffer->mode == AIM_INGEST_NEWEST_ATTRIBUTE;
	AimRecord record = {
		.kind = is_history ? AIM_RECORD_PARTIAL : AIM_RECORD_EVENT,
		.key_word = entry->key_word,
		.time = entry->time,
		.inputs = {entry->values, aim_entry_present(target, entry),
				   (const char *) chunk + chunk->boxes, entry->time, target->places},
	};
	AimArrival arrival;

	record.inputs.arrived_at = arrival_of(state, target, entry);
	record.inputs.bypassed_campaigns = state->bypasses_campaigns;
	if (unlikely(is_history))
		arrival = entry->restarts ? AIM_ARRIVAL_RESUMES : AIM_ARRIVAL_COUNTS;
	else
		arrival = aim_arrival_classify(target->matrix, &target->writes->store->pool, write->version,
									   last_event_at, &record.inputs, &target->newest);
	if (arrival == AIM_ARRIVAL_REPEATED)
	{
		if (state->buffer->caller != NULL && state->buffer->caller->wants != AIM_DETAIL_NONE)
			aim_repeats_add(state->buffer->caller, &target->batch, write, entry->key_word,
							&record.inputs);
		entry->key_number = AIM_NO_KEY;
		return false;
	}

	if (capture != NULL)
		aim_capture_detach(capture, entry->key_number);
	if (unlikely(arrival != AIM_ARRIVAL_COUNTS))
		aim_batch_apply_queued(
			&target->batch, write,
			&(AimRecord){arrival == AIM_ARRIVAL_RESUMES ? AIM_RECORD_EXPIRY : AIM_RECORD_RESET,
						 entry->key_word});
	if (target->retention_us != NULL)
		aim_retain_before_event(&target->batch, target->retention_us, write, &record);
	if (capture != NULL)
		aim_capture_before(capture, entry, set, &record.inputs);
	aim_batch_apply_queued(&target->batch, write, &record);

	if (unlikely(target->due != NULL))
		aim_due_take_event(target->due, entry->key_number, entry->key_word, entry->time,
						   arrival == AIM_ARRIVAL_COUNTS ? last_event_at : DT_NOBEGIN);
	*is_late |= entry->time < last_event_at;
	return true;
}

/* Apply the current event to its profiles in one target.  It is counted once for all of them. */
static inline void
apply_target(const AimApply *state, AimChunk *chunk, int number)
{
	AimEventBuffer *buffer = state->buffer;
	AimTarget *target = &buffer->targets[number];
	int first = buffer->next_number * target->nsets;
	AimEntry *entry = state->entries[number];
	bool is_taken = false;
	bool is_applied = false;
	bool is_late = false;

	for (int set = 0; set < target->nsets; set++, entry = aim_entry_next(target, entry))
	{
		look_ahead(buffer, chunk, number, first + set);
		if (entry->key_number == AIM_NO_KEY)
			continue;
		is_taken = true;
		is_applied |= apply_entry(state, chunk, number, entry, set, &is_late);
	}
	target->napplied += is_applied;
	target->nskipped += is_taken && !is_applied;
	target->nlate += is_late;
}

/* Hand the queued match contexts to the consumer, and clear the queue. */
static void
consume_queue(AimApply *state)
{
	AimTarget *end = state->buffer->targets + state->buffer->ntargets;

	/* The queued records point into the chunk, and this is the last call for some chunks. */
	for (AimTarget *target = state->buffer->targets; target < end; target++)
		aim_batch_log_queued(&target->batch);

	if (state->queue.contexts == NIL)
		return;
	state->consume(&state->queue, state->consume_arg);
	aim_match_queue_clear(&state->queue);

	for (AimTarget *target = state->buffer->targets; state->may_close && target < end; target++)
		if (closing_of(target) != NULL)
			aim_closing_evaluated(closing_of(target));
	for (AimTarget *target = state->buffer->targets; state->has_deadlines && target < end; target++)
		if (target->due != NULL)
			aim_due_note_evaluated(target->due);
}

/* Return what must be done before the next event, lest it reach a profile that is to be closed. */
static AimWait
find_wait(const AimApply *state, AimChunk *chunk)
{
	AimEventBuffer *buffer = state->buffer;
	AimWait wait = AIM_WAIT_NOTHING;

	for (int number = 0; number < buffer->ntargets; number++)
	{
		const AimTarget *target = &buffer->targets[number];
		const AimClosing *closing = closing_of(target);

		for (int set = 0; closing != NULL && set < target->nsets; set++)
		{
			const AimEntry *entry =
				aim_chunk_entry(buffer, chunk, number, buffer->next_number * target->nsets + set);

			/* Without an entry, another target may still read a profile here: any of them. */
			if (entry->key_number != AIM_NO_KEY)
				wait |= aim_closing_wait(closing, entry->key_number);
			else if (target->is_neighbor)
				wait |= aim_closing_wait_for_any(closing);
		}
	}
	return wait;
}

/*
 * Evaluate the queue if that could close a profile of the next event.  Returns false if the event
 * has to wait for actions too.
 */
static bool
finish_closings(AimApply *state, AimChunk *chunk)
{
	if (find_wait(state, chunk) == AIM_WAIT_NOTHING)
		return true;
	consume_queue(state);
	return find_wait(state, chunk) == AIM_WAIT_NOTHING;
}

/*
 * Queue what is due by a time for a profile of the target with this number, after the profile's
 * earlier events have been evaluated if that matters.  Returns false if the rest has to wait for
 * actions, which may close the profile.
 */
bool
aim_apply_due(AimApply *state, int number, uint32 write, uint64 key_word, TimestampTz through)
{
	const AimTarget *target = &state->buffer->targets[number];
	const AimCapture *capture = state->captures[number];
	const AimClosing *closing = closing_of(target);

	for (;;)
	{
		if (closing != NULL ? aim_closing_wait(closing, write) != AIM_WAIT_NOTHING
							: capture != NULL && aim_capture_may_be_queued(capture, write) &&
								  aim_due_depends_on_queue(target->due, write, through))
			consume_queue(state);
		if (closing != NULL && aim_closing_wait(closing, write) != AIM_WAIT_NOTHING)
			return false;
		if (likely(!aim_due_exists(target->due, write, through)))
			return true;
		if (state->buffer->has_corrections && target->firing->matcher.probe.binding->at_end != NIL)
			aim_correct_mend_all(state->buffer);
		aim_due_queue(target->due, write, key_word, through);
	}
}

/* Return how an entry's event will arrive at its profile. */
static AimArrival
foresee_arrival(const AimApply *state, const AimChunk *chunk, const AimTarget *target,
				AimEntry *entry)
{
	const AimWrite *write = aim_entry_write(target, entry);
	AimInputs inputs = {entry->values, aim_entry_present(target, entry),
						(const char *) chunk + chunk->boxes, entry->time,
						.arrived_at = arrival_of(state, target, entry)};
	TimestampTz newest = target->newest;

	return aim_arrival_classify(target->matrix, &target->writes->store->pool, write->version,
								aim_write_last_event_at(target->writes, write), &inputs, &newest);
}

/* Return true if an entry's profile has a version, and the event will be its first or reset it. */
static bool
will_restart(const AimApply *state, const AimChunk *chunk, const AimTarget *target, AimEntry *entry)
{
	const AimWrite *write = aim_entry_write(target, entry);

	return aim_store_profile_exists(write->version) &&
		   (aim_write_last_event_at(target->writes, write) == DT_NOBEGIN ||
			foresee_arrival(state, chunk, target, entry) != AIM_ARRIVAL_COUNTS);
}

/*
 * Queue what is due for the profiles of the next row, up to its time.  Returns false if that has to
 * wait for actions; see aim_apply_due().
 */
static pg_noinline bool
queue_due(AimApply *state, AimChunk *chunk)
{
	AimEventBuffer *buffer = state->buffer;
	int row = buffer->next_number + (buffer->next_event->kind == AIM_ROW_OLD);

	for (int number = 0; buffer->next_event->kind != AIM_ROW_REMOVED && number < buffer->ntargets;
		 number++)
	{
		const AimTarget *target = &buffer->targets[number];

		for (int set = 0; target->due != NULL && set < target->nsets; set++)
		{
			AimEntry *entry = aim_chunk_entry(buffer, chunk, number, row * target->nsets + set);

			if (entry->key_number == AIM_NO_KEY ||
				(target->matrix->layout->event_ids != NULL &&
				 foresee_arrival(state, chunk, target, entry) == AIM_ARRIVAL_REPEATED))
				continue;
			if (!aim_apply_due(state, number, entry->key_number, entry->key_word, entry->time))
				return false;

			/*
			 * A restart takes off the marks of on_change, so the earlier ends must have set theirs.
			 */
			if (aim_due_may_set_marks(target->due) && will_restart(state, chunk, target, entry))
				consume_queue(state);
		}
	}
	return true;
}

/* Return the next event's time for the first target that takes it, or DT_NOBEGIN if none does. */
static TimestampTz
next_time(const AimEventBuffer *buffer)
{
	for (int number = 0; number < buffer->ntargets; number++)
	{
		int nsets = buffer->targets[number].nsets;

		for (int set = 0; set < nsets; set++)
		{
			const AimEntry *entry = aim_chunk_entry(buffer, buffer->applying, number,
													buffer->next_number * nsets + set);

			if (entry->key_number != AIM_NO_KEY)
				return entry->time;
		}
	}
	return DT_NOBEGIN;
}

/* Point state->entries at those of the current event. */
static inline void
find_entries(const AimApply *state, AimChunk *chunk)
{
	const AimEventBuffer *buffer = state->buffer;

	for (int target = 0; target < buffer->ntargets; target++)
		state->entries[target] = aim_chunk_entry(
			buffer, chunk, target, buffer->next_number * buffer->targets[target].nsets);
}

/* Apply the current event, which is an inserted row, and capture it. */
static inline void
apply_insertion(const AimApply *state, AimChunk *chunk)
{
	AimEventBuffer *buffer = state->buffer;
	TimestampTz features_time = DT_NOEND;

	if (unlikely(buffer->has_corrections) && state->is_watched)
		aim_correct_mend_watched(buffer, aim_event_buffer_position(buffer));
	find_entries(state, chunk);
	for (int target = 0; unlikely(state->reads_old_neighbors) && target < buffer->ntargets;
		 target++)
		if (state->captures[target] != NULL)
			aim_capture_old_neighbors(state->captures[target], state->entries);
	if (unlikely(buffer->caller != NULL) && buffer->caller->feature_relids != NIL)
		features_time = next_time(buffer);

	for (int target = 0; target < buffer->ntargets; target++)
		apply_target(state, chunk, target);
	for (int target = 0; target < buffer->ntargets; target++)
		if (state->captures[target] != NULL)
			aim_capture_after(state->captures[target], state->entries);
	if (unlikely(features_time != DT_NOEND))
		aim_features_read(buffer, state->entries, features_time);
}

/* Return true if a target checks campaigns at the current row, which an update has left. */
static bool
checks_update(const AimApply *state, int number)
{
	const AimTarget *target = &state->buffer->targets[number];

	return target->firing != NULL && target->firing->matcher.probe.binding->has_on_update &&
		   state->entries[number]->key_number != AIM_NO_KEY;
}

/* Return a target's entry for one of the chunk's corrections, or NULL if it does not take that. */
static AimEntry *
correction_entry(const AimApply *state, AimChunk *chunk, int target, int number)
{
	AimEntry *entry = aim_chunk_entry(state->buffer, chunk, target, number);

	if (entry->key_number == AIM_NO_KEY)
		return NULL;
	if (state->captures[target] != NULL)
		aim_capture_detach(state->captures[target], entry->key_number);
	return entry;
}

/*
 * Correct one target.  A row that an update moves to another key or time has its period checked
 * there.
 */
static void
correct_target(AimTarget *target, const AimChunk *chunk, AimEntry *old, AimEntry *new,
			   bool is_update)
{
	bool is_moved = is_update && target->due != NULL && new != NULL &&
					(old == NULL || old->key_number != new->key_number || old->time != new->time);
	TimestampTz previous =
		is_moved ? aim_write_last_event_at(target->writes, aim_entry_write(target, new))
				 : DT_NOBEGIN;

	aim_correct_apply(target, chunk, old, new);
	if (is_moved)
		aim_due_take_event(target->due, new->key_number, new->key_word, new->time, previous);
}

/*
 * Evaluate the queue if a pattern may yet take one of its events for a profile that the current row
 * leaves.  The attempts that have taken that row must be there to be found.
 */
static void
finish_attempts(AimApply *state, AimChunk *chunk)
{
	const AimEventBuffer *buffer = state->buffer;

	for (int number = 0; number < buffer->ntargets; number++)
	{
		const AimTarget *target = &buffer->targets[number];
		uint32 write;

		if (target->corrector == NULL || target->firing == NULL ||
			state->captures[number] == NULL ||
			target->firing->matcher.probe.binding->patterns == NIL)
			continue;
		write = aim_chunk_entry(buffer, chunk, number, buffer->next_number)->key_number;
		if (write != AIM_NO_KEY && aim_capture_may_be_queued(state->captures[number], write))
			consume_queue(state);
	}
}

/*
 * Apply the current row as a correction.  The old row of an update is applied with the new one,
 * which becomes current.
 */
static pg_noinline void
apply_correction(AimApply *state, AimChunk *chunk)
{
	AimEventBuffer *buffer = state->buffer;
	uint64 position = aim_event_buffer_position(buffer);
	int first = buffer->next_number;
	AimEvent *old = aim_row_is_gone(buffer->next_event->kind) ? buffer->next_event : NULL;
	bool is_update = buffer->next_event->kind == AIM_ROW_OLD;
	bool is_checked = false;

	if (old != NULL)
		finish_attempts(state, chunk);
	if (is_update)
	{
		buffer->next_event = aim_chunk_next_event(buffer->next_event);
		buffer->next_number++;
		find_entries(state, chunk);
		for (int target = 0; target < buffer->ntargets; target++)
			is_checked |= checks_update(state, target);
	}
	if (is_checked)
		aim_correct_mend_watched(buffer, position);
	for (int target = 0; is_checked && target < buffer->ntargets; target++)
		if (checks_update(state, target))
			aim_capture_old_neighbors(state->captures[target], state->entries);

	for (int target = 0; target < buffer->ntargets; target++)
	{
		AimEntry *before = NULL;
		AimEntry *after = NULL;

		if (buffer->targets[target].corrector == NULL)
			continue;
		if (is_checked && checks_update(state, target))
			aim_capture_before_update(state->captures[target], &old->tuple, state->entries[target]);
		if (old != NULL)
			before = correction_entry(state, chunk, target, first);
		if (old == NULL || is_update)
			after = correction_entry(state, chunk, target, buffer->next_number);
		if (before != NULL)
			aim_taken_rows_correct(buffer, &buffer->targets[target], before, old, after);
		correct_target(&buffer->targets[target], chunk, before, after, is_update);
		aim_fault_at_step("correct");
	}

	if (!is_checked)
		return;
	aim_correct_mend_watched(buffer, position + 2);
	for (int target = 0; target < buffer->ntargets; target++)
		if (checks_update(state, target))
			aim_capture_after(state->captures[target], state->entries);
}

/*
 * Apply the chunk's remaining events, in order.  Returns false if one is later than "through", or
 * must wait for earlier actions.
 */
static bool
apply_chunk(AimApply *state, AimChunk *chunk, TimestampTz through)
{
	AimEventBuffer *buffer = state->buffer;

	while (buffer->next_number < chunk->nevents)
	{
		CHECK_FOR_INTERRUPTS();
		if (unlikely(through != DT_NOEND) && next_time(buffer) > through)
			return false;
		if (unlikely(state->has_deadlines) && !queue_due(state, chunk))
			return false;
		if (unlikely(state->may_close) && !finish_closings(state, chunk))
			return false;

		if (likely(buffer->next_event->kind == AIM_ROW_INSERTED))
			apply_insertion(state, chunk);
		else
			apply_correction(state, chunk);

		buffer->next_event = aim_chunk_next_event(buffer->next_event);
		if (++buffer->next_number == chunk->nevents || aim_match_queue_is_full(&state->queue))
			consume_queue(state);
	}
	return true;
}

/* Take the next chunk from the spool, and prepare to apply it.  Returns false if none is left. */
static bool
take_chunk(AimEventBuffer *buffer)
{
	MemoryContext caller = MemoryContextSwitchTo(buffer->context);
	AimChunk *chunk = buffer->applying =
		(AimChunk *) aim_spool_take(&buffer->spool, &buffer->chunk);

	MemoryContextSwitchTo(caller);
	buffer->is_applied = chunk == NULL;
	if (chunk == NULL)
		return false;

	buffer->next_event = aim_chunk_first_event(buffer, chunk);
	buffer->next_number = 0;
	for (int target = 0; target < buffer->ntargets; target++)
	{
		if (buffer->mode == AIM_INGEST_NEWEST_ATTRIBUTE)
			filter_history(buffer, chunk, target);
		find_writes(buffer, chunk, target);
		if (buffer->mode == AIM_INGEST_LIVE &&
			!aim_matrix_follows_changes(buffer->targets[target].matrix))
			aim_clock_ahead_mend(buffer, chunk, target);
	}
	return true;
}

/*
 * Prepare to apply the events of an event buffer, in the current memory context.  Each target that
 * takes any must have begun its batch.  For the targets that have a match descriptor, "consume" is
 * given the events' match contexts, a queue at a time.
 */
AimApply *
aim_apply_begin(AimEventBuffer *buffer, AimQueueConsumer consume, void *arg)
{
	AimApply *state = palloc(sizeof(AimApply));
	int capacity = 0;

	*state = (AimApply){
		.buffer = buffer,
		.consume = consume,
		.consume_arg = arg,
		.bypasses_campaigns = buffer->mode == AIM_INGEST_BACKFILL || !aim_campaigns_enabled,
		.captures = palloc0(buffer->ntargets * sizeof(AimCapture *)),
		.entries = palloc(buffer->ntargets * sizeof(AimEntry *)),
	};
	for (int i = 0; i < buffer->ntargets; i++)
	{
		AimTarget *target = &buffer->targets[i];

		if (target->desc != NULL)
			state->captures[i] = aim_capture_begin(buffer, target, &state->queue);
		if (target->firing != NULL)
			capacity =
				Max(capacity, aim_match_queue_capacity(target->firing->matcher.probe.binding));
		if (target->matrix->layout->event_ids != NULL)
			state->arrived_at = buffer->is_dequeued ? buffer->queued_at : GetCurrentTimestamp();
		if (target->firing != NULL &&
			aim_binding_has_deadlines(target->firing->matcher.probe.binding))
			target->due = aim_due_begin(target->firing, &state->queue, buffer->local_targets);
		state->has_deadlines |= target->due != NULL;
		state->may_close |= closing_of(target) != NULL;
		state->is_watched |= target->desc != NULL;
		state->reads_old_neighbors |=
			target->desc != NULL && aim_capture_has_old_neighbors(state->captures[i]);
	}
	aim_match_queue_begin(&state->queue, capacity > 0 ? capacity : AIM_MANY_MATCH_CONTEXTS);
	return state;
}

/* Return the time of the next event, DT_NOBEGIN if no target takes that, or DT_NOEND at the end. */
TimestampTz
aim_apply_next_time(AimApply *state)
{
	AimEventBuffer *buffer = state->buffer;

	if (buffer->is_applied || (buffer->applying == NULL && !take_chunk(buffer)))
		return DT_NOEND;
	return next_time(buffer);
}

/*
 * Apply the next events, up to the first that is later than "through".  The last of them may not
 * have been consumed yet.  The buffer's "is_applied" is set once all are done.
 *
 * This also stops if an event has to wait for actions.  The caller must then run those, begin new
 * batches, and start again with aim_apply_begin().
 */
void
aim_apply_through(AimApply *state, TimestampTz through)
{
	AimEventBuffer *buffer = state->buffer;

	while (!buffer->is_applied && (buffer->applying != NULL || take_chunk(buffer)))
	{
		MemoryContext caller = MemoryContextSwitchTo(buffer->econtext->ecxt_per_tuple_memory);
		bool is_done = apply_chunk(state, buffer->applying, through);

		MemoryContextSwitchTo(caller);
		if (!is_done)
			return;
		ResetExprContext(buffer->econtext);
		buffer->ntaken += buffer->applying->nevents;
		aim_progress_advance(AIM_PHASE_APPLYING_EVENTS, buffer->applying->nevents);
		buffer->applying = NULL;
	}
}

/* Have the consumer take the match contexts that are still queued. */
void
aim_apply_finish(AimApply *state)
{
	consume_queue(state);
}

/* Have the consumer take the queued match contexts if the queue is full. */
void
aim_apply_consume_if_full(AimApply *state)
{
	if (aim_match_queue_is_full(&state->queue))
		consume_queue(state);
}
