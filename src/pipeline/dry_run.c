/*
 * dry_run.c
 *		Taking one event through copies of its profiles.
 *
 * The copies are what a writer would find now, and the event takes the same way as a live one.  But
 * as in a backtest, its batches and counts are local.  So nothing is claimed, logged or spent, and
 * no transaction id is needed.
 */
#include "postgres.h"

#include "access/xlog.h"

#include "persist/uncached.h"
#include "pipeline/dry_run.h"
#include "pipeline/retain.h"
#include "settings.h"

/* Give a target copies of the profiles of its keys, and begin its batch. */
static void
copy_profiles(AimTarget *target)
{
	const AimMatrix *matrix = target->matrix;
	uint32 nkeys;
	const AimClaim *keys = aim_keyset_finish(target->keys, &nkeys);
	AimStore *store;

	target->newest = DT_NOBEGIN;
	if (nkeys == 0)
		return;
	store = aim_uncached_open_store(matrix);
	target->writes = aim_writes_create_local(nkeys, matrix->key);
	for (const AimClaim *key = keys; key < keys + nkeys; key++)
		aim_writes_seed_local(
			target->writes, key->number,
			aim_uncached_copy_version(matrix, store, (AimKey){key->word, key->hash}));
	aim_batch_begin_local(&target->batch, matrix, target->writes);
	if (matrix->definition->idle_ttl_us != AIM_NO_IDLE_TTL)
		target->newest = aim_uncached_newest(matrix, store);
}

/*
 * Make an event buffer, in the current memory context, that has one row of a source and copies of
 * its profiles in some locked matrices of that source.  "caller" may be NULL.
 */
AimEventBuffer *
aim_dry_run_begin(const List *matrices, TupleTableSlot *row, AimCaller *caller)
{
	AimEventBuffer *buffer =
		aim_event_buffer_create(((AimMatrix *) linitial(matrices))->definition->source, matrices);

	buffer->mode = AIM_INGEST_DRY_RUN;
	aim_event_buffer_set_caller(buffer, caller);
	aim_event_buffer_add(buffer, row, 0);
	aim_event_buffer_evaluate(buffer);
	for (int i = 0; i < buffer->ntargets; i++)
		copy_profiles(&buffer->targets[i]);
	return buffer;
}

/* Have a target check the campaigns of a binding, if it takes the event. */
void
aim_dry_run_bind(const AimEventBuffer *buffer, AimTarget *target, AimBinding *binding)
{
	if (target->writes == NULL || (binding->nblocks == 0 && binding->at_end == NIL))
		return;
	target->desc = binding->nblocks > 0 ? binding->desc : NULL;
	target->firing = aim_fire_begin(
		binding, buffer->slot->tts_tupleDescriptor, &target->batch,
		aim_pending_counts_create_dry(target->matrix, aim_uncached_open_store(target->matrix)),
		&target->warnings);
}

/* Apply the event.  The other arguments are as for aim_apply_begin(). */
void
aim_dry_run_apply(AimEventBuffer *buffer, AimQueueConsumer consume, void *arg)
{
	int guc_level = aim_settings_suspend_clock();
	AimApply *apply;

	for (AimTarget *target = buffer->targets; target < buffer->targets + buffer->ntargets; target++)
		target->retention_us = aim_retain_for_dry_run(target->matrix, target->desc);
	apply = aim_apply_begin(buffer, consume, arg);
	aim_apply_through(apply, DT_NOEND);
	aim_apply_finish(apply);
	aim_settings_resume_clock(guc_level);
}

/*
 * Return true if a row is a repeat for each of some locked matrices of its source that takes it,
 * and any does.  The caller is given the firings of the first event.  Call this in
 * aim_statement_run_exclusive().
 */
bool
aim_dry_run_repeats(const List *matrices, TupleTableSlot *row, AimCaller *caller)
{
	AimEventBuffer *buffer = aim_dry_run_begin(matrices, row, caller);
	bool is_taken = false;
	bool is_new = false;

	aim_dry_run_apply(buffer, aim_fire_queue, NULL);
	for (int i = 0; i < buffer->ntargets; i++)
	{
		is_taken |= buffer->targets[i].writes != NULL;
		is_new |= buffer->targets[i].napplied > 0;
	}
	return is_taken && !is_new;
}

/*
 * Check a row against all campaigns of some locked matrices of its source, for a caller.  Call this
 * in aim_statement_run_exclusive().
 */
void
aim_dry_run_decide(const List *matrices, TupleTableSlot *row, AimCaller *caller)
{
	AimEventBuffer *buffer = aim_dry_run_begin(matrices, row, caller);
	AimTarget *end = buffer->targets + buffer->ntargets;

	for (AimTarget *target = buffer->targets; target < end; target++)
		if (target->writes != NULL)
			aim_dry_run_bind(buffer, target,
							 RecoveryInProgress()
								 ? aim_binding_open_on_standby(target->matrix)
								 : aim_binding_open(aim_handle_open(target->matrix), target->matrix,
													&target->index_version));
	aim_dry_run_apply(buffer, aim_fire_queue, aim_caller_sink_begin(caller));
	for (AimTarget *target = buffer->targets; target < end; target++)
		if (target->index_version != NULL)
			aim_index_version_close(target->index_version);
}
