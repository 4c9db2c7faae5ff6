/*
 * round.c
 *		Claiming the profiles of a statement's events, and applying those in rounds.
 *
 * All profiles are claimed first.  A round then applies events, as one batch for each matrix, and
 * is followed by the actions of its firings.  It takes all the events, unless one of them has to
 * wait for those actions; see campaign/firing/closing.c.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "aggregate/places.h"
#include "campaign/firing/policy.h"
#include "persist/load.h"
#include "persist/uncached.h"
#include "pipeline/apply.h"
#include "pipeline/correct.h"
#include "pipeline/due.h"
#include "pipeline/enqueue.h"
#include "pipeline/retain.h"
#include "pipeline/round.h"
#include "settings.h"
#include "shmem/memory.h"
#include "store/newest.h"
#include "store/slot.h"

static int
compare_targets(const ListCell *a, const ListCell *b)
{
	Oid left = ((const AimTarget *) lfirst(a))->matrix->relid;
	Oid right = ((const AimTarget *) lfirst(b))->matrix->relid;

	return (left > right) - (left < right);
}

/*
 * Refuse at once a statement that cannot fit, or it would take all memory before finding out.  Each
 * key needs a slot, and a version unless its events may be repetitions.
 */
static void
check_room(const AimTarget *target, uint64 nkeys)
{
	const AimLayout *layout = target->matrix->layout;
	Size version_bytes = layout->event_ids == NULL ? aim_version_bytes(layout->shape) : 0;

	if (nkeys > 1)
		aim_memory_check_fits(nkeys * (version_bytes + aim_slot_bytes()));
}

/* Load a target's matrix if need be, and claim the profiles of its keys. */
static void
claim_target(AimTarget *target)
{
	AimMatrixHandle *handle = aim_handle_open(target->matrix);
	uint32 nkeys;
	AimClaim *claims = aim_keyset_finish(target->keys, &nkeys);

	if (nkeys == 0 && target->nskipped == 0)
		return;

	target->writes = aim_writes_open(handle, aim_load_store(handle, target->matrix));
	if (nkeys == 0)
		return;

	check_room(target, nkeys);
	target->write_numbers = MemoryContextAllocHuge(CurrentMemoryContext, nkeys * sizeof(uint32));
	target->writes->store->counts_usage = true;
	aim_claim_keys(target->writes, claims, nkeys, target->write_numbers);
	aim_uncached_fetch(target->matrix, target->writes);
	pfree(claims);
}

/*
 * Finish some event buffers: write the rest of their queue rows, and claim the profiles of their
 * targets, waiting for other writers if need be.  Matrices are taken in the order of their OIDs,
 * whichever source they belong to, so that two statements cannot deadlock.
 */
void
aim_round_claim(const List *buffers)
{
	List *targets = NIL;
	ListCell *cell;

	foreach (cell, buffers)
	{
		AimEventBuffer *buffer = lfirst(cell);

		aim_event_buffer_evaluate(buffer);
		for (int i = 0; i < list_length(buffer->enqueuers); i++)
			aim_enqueue_finish(list_nth(buffer->enqueuers, i));
		for (int i = 0; i < buffer->ntargets; i++)
			targets = lappend(targets, &buffer->targets[i]);
	}
	list_sort(targets, compare_targets);
	foreach (cell, targets)
		claim_target(lfirst(cell));
}

/*
 * Open a target's campaigns, if it has any.  Its profiles have been claimed, so the index version
 * knows every campaign that has left a mark on them.
 */
static void
open_campaigns(const AimEventBuffer *buffer, AimTarget *target)
{
	AimMatrixHandle *handle = target->writes->handle;
	AimBinding *binding = aim_binding_open(handle, target->matrix, &target->index_version);

	if (binding->nblocks == 0 && binding->at_end == NIL)
	{
		aim_index_version_close(target->index_version);
		return;
	}
	aim_policy_drop_dead_marks(&target->batch, target->index_version);
	target->desc = binding->nblocks > 0 ? binding->desc : NULL;
	target->firing =
		aim_fire_begin(binding, buffer->slot->tts_tupleDescriptor, &target->batch,
					   aim_pending_counts_open(handle, target->writes->store), &target->warnings);
}

/* Begin a target's batch.  A history checks no campaigns, and expires profiles by its own clock. */
static void
begin_target(const AimEventBuffer *buffer, AimTarget *target)
{
	target->newest = DT_NOBEGIN;
	if (target->write_numbers == NULL)
		return;
	aim_batch_begin(&target->batch, target->matrix, target->writes);
	if (buffer->mode != AIM_INGEST_LIVE)
	{
		if (buffer->mode == AIM_INGEST_NEWEST_ATTRIBUTE)
			target->places = aim_places_added_at(target->matrix->layout,
												 target->matrix->layout->newest_since_batch);
		target->retention_us = aim_retain_for_history(target->matrix);
		return;
	}

	target->newest = aim_newest_time(target->writes->store, target->matrix);
	if (!aim_campaigns_enabled)
	{
		target->retention_us = aim_retain_for_sessions(target->matrix);
		return;
	}
	open_campaigns(buffer, target);
	target->retention_us = aim_retain_for_campaigns(target->matrix, target->desc);
}

/* End a target's batch, and add its events and matches to the transaction's counts. */
static void
end_target(const AimEventBuffer *buffer, AimTarget *target)
{
	AimTotals *totals;

	if (target->writes == NULL)
		return;
	if (target->corrector != NULL)
		aim_correct_end(buffer, target);
	if (target->firing != NULL)
		aim_matcher_count(&target->firing->matcher);
	if (target->due != NULL)
		aim_due_end(target->due);
	if (target->write_numbers != NULL)
		aim_batch_end(&target->batch);

	totals = &target->writes->totals;
	if (buffer->mode != AIM_INGEST_LIVE)
		*buffer->nused += target->napplied;
	else
	{
		totals->events += target->napplied;
		totals->late_events += target->nlate;
		totals->skipped_events += target->nskipped;
	}
	target->napplied = target->nlate = target->nskipped = 0;
}

/* Apply a buffer's events for one round, as one batch for each target. */
static void
apply_buffer(AimEventBuffer *buffer, AimSink *sink)
{
	AimTarget *end = buffer->targets + buffer->ntargets;
	AimApply *apply;

	for (AimTarget *target = buffer->targets; target < end; target++)
		begin_target(buffer, target);
	for (AimTarget *target = buffer->targets; buffer->has_corrections && target < end; target++)
		if (target->write_numbers != NULL && aim_matrix_follows_changes(target->matrix))
			aim_correct_begin(buffer, target);
	apply = aim_apply_begin(buffer, aim_fire_queue, sink);
	aim_apply_through(apply, DT_NOEND);
	aim_apply_finish(apply);
	for (AimTarget *target = buffer->targets; target < end; target++)
		end_target(buffer, target);
}

/*
 * Apply the events of some event buffers, and fire their matches into a sink.  Returns false if
 * some events are left for another round.  The caller then runs the sink's actions, and calls
 * aim_round_release().  The current memory context must last until then.
 */
bool
aim_round_run(const List *buffers, AimSink *sink)
{
	ListCell *cell;

	foreach (cell, buffers)
	{
		AimEventBuffer *buffer = lfirst(cell);

		if (!buffer->is_applied)
			apply_buffer(buffer, sink);
		if (!buffer->is_applied)
			return false;
	}
	return true;
}

/* Close the campaigns that a round has opened, once its actions have run. */
void
aim_round_release(const List *buffers)
{
	ListCell *cell;

	foreach (cell, buffers)
	{
		AimEventBuffer *buffer = lfirst(cell);

		for (int i = 0; i < buffer->ntargets; i++)
		{
			AimTarget *target = &buffer->targets[i];

			if (target->firing != NULL)
				aim_index_version_close(target->index_version);
			target->firing = NULL;
			target->due = NULL;
			target->desc = NULL;
			target->retention_us = NULL;
		}
	}
}
