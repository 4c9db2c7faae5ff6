/*
 * due_fire.c
 *		Firing what is due for the profiles that due_scan.c has found.
 *
 * The scan takes no claims, so each profile is looked at again here, once timer.c has claimed it.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "campaign/firing/policy.h"
#include "distributed/placement/shard.h"
#include "pipeline/due.h"
#include "store/keyset.h"
#include "timer/due_fire.h"
#include "timer/due_scan.h"

static void
evaluate(AimMatchQueue *queue, AimBatch *batch, AimSink *sink)
{
	aim_batch_log_queued(batch);
	aim_fire_queue(queue, sink);
	aim_match_queue_clear(queue);
}

/*
 * Fire what is due for some profiles, as one batch, which this begins and ends.  "writes" has their
 * positions in the write set, or AIM_NO_KEY for those that have not been claimed.  That is also set
 * for one that needs another call, after the actions.  The caller then closes the returned index
 * version.
 */
AimIndexVersion *
aim_due_fire_profiles(AimMatrix *matrix, AimWriteSet *set, uint32 *writes, int count,
					  AimBatch *batch, AimSink *sink)
{
	AimIndexVersion *index_version;
	AimBinding *binding = aim_binding_open(set->handle, matrix, &index_version);
	TimestampTz through = aim_due_scan_through(matrix, set->store);
	AimWarnings *warnings = palloc0(sizeof(AimWarnings));
	const AimShare *share = matrix->definition->kind == AIM_MATRIX_SHARE
								? aim_share_find(matrix->definition->uid)
								: NULL;
	AimMatchQueue queue;
	MemoryContext caller;
	AimDue *due;

	warnings->context = CurrentMemoryContext;
	aim_batch_begin(batch, matrix, set);
	aim_policy_drop_dead_marks(batch, index_version);
	aim_match_queue_begin(&queue, AIM_MANY_MATCH_CONTEXTS);
	due = aim_due_begin(aim_fire_begin(binding, NULL, batch,
									   aim_pending_counts_open(set->handle, set->store), warnings),
						&queue, NIL);

	caller = MemoryContextSwitchTo(queue.context);
	for (int i = 0; i < count; i++)
	{
		uint64 key_word;

		CHECK_FOR_INTERRUPTS();
		if (writes[i] == AIM_NO_KEY || !aim_due_exists(due, writes[i], through))
			continue;
		key_word = aim_slot_key_word(set->store, set->writes[writes[i]].slot);
		if (matrix->definition->kind == AIM_MATRIX_SHARE &&
			(share == NULL || !bms_is_member(aim_shard_of_key(matrix, key_word), share->timed)))
			continue;
		aim_due_queue(due, writes[i], key_word, through);
		if (aim_due_exists(due, writes[i], through))
			writes[i] = AIM_NO_KEY;
		if (aim_match_queue_is_full(&queue))
			evaluate(&queue, batch, sink);
	}
	evaluate(&queue, batch, sink);
	MemoryContextSwitchTo(caller);
	aim_due_end(due);
	aim_batch_end(batch);
	return index_version;
}
