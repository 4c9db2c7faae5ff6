/*
 * clock_ahead.c
 *		Profiles that took an event while the server's clock was ahead.
 *
 * A profile is read no earlier than its last event.  So once the clock has been corrected, every
 * new event of such a profile would be late, and miss its windows, until the clock had caught up.
 * Instead the first new event moves the profile back to the present: whatever it holds of the
 * future, marks and event ids included, is taken to have happened just before that event.
 *
 * The result is logged as a whole profile, so replay does not depend on any clock.  Profiles that
 * get no event are not touched, in case it is now that the clock is wrong.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "aggregate/move_back.h"
#include "expr/clock.h"
#include "pipeline/clock_ahead.h"
#include "store/attempts.h"
#include "store/marks.h"
#include "store/newest.h"

/* An event that is older than this is late, and its time does not stand for the present. */
#define AIM_RECENT_US USECS_PER_MINUTE

/* Move a claimed profile back to a time.  Call this in the matrix's sandbox. */
static void
move_profile(AimBatch *batch, AimWrite *write, uint64 key_word, TimestampTz time)
{
	const AimLayout *layout = batch->matrix->layout;
	AimRef local = aim_object_copy_out(&batch->writes->store->pool, write->version);
	AimRef copy = aim_version_clone(&aim_local_pool, local, layout->shape);
	StringInfo body = makeStringInfo();

	/* The clone has room for all attributes, and must be the only holder of what it refers to. */
	aim_object_release(&aim_local_pool, local);
	aim_attempts_move_back(&aim_local_pool, aim_object_at(&aim_local_pool, copy),
						   aim_write_last_event_at(batch->writes, write) - time);
	aim_move_back(layout, aim_object_at(&aim_local_pool, copy), time);
	aim_marks_move_back(&aim_local_pool, aim_object_at(&aim_local_pool, copy), time);
	aim_encode_profile(body, layout, copy);
	aim_batch_apply(batch, write,
					&(AimRecord){AIM_RECORD_PROFILE, key_word, .profile = body->data,
								 .profile_bytes = body->len});
}

/*
 * Move back those profiles of a chunk's new events in one target whose last event is in the future.
 * The entries refer to their writes, and none has been applied.
 */
void
aim_clock_ahead_mend(AimEventBuffer *buffer, AimChunk *chunk, int target_number)
{
	AimTarget *target = &buffer->targets[target_number];
	const AimMatrix *matrix = target->matrix;
	TimestampTz latest;
	MemoryContext scratch;
	MemoryContext caller;

	if (target->write_numbers == NULL ||
		likely(!aim_newest_is_in_future(target->writes->store, matrix, &latest)) ||
		aim_matrix_is_younger_than(matrix, latest))
		return;

	scratch = AllocSetContextCreate(CurrentMemoryContext, "aim move back", ALLOCSET_DEFAULT_SIZES);
	caller = MemoryContextSwitchTo(scratch);
	for (int i = 0; i < chunk->nevents * target->nsets; i++)
	{
		const AimEntry *entry = aim_chunk_entry(buffer, chunk, target_number, i);
		AimWrite *write;

		if (entry->key_number == AIM_NO_KEY || entry->time > latest)
			continue;
		write = aim_entry_write(target, entry);
		if (aim_write_last_event_at(target->writes, write) <= latest)
			continue;

		aim_batch_enter_sandbox(&target->batch);
		move_profile(&target->batch, write, entry->key_word,
					 Max(entry->time, Min(aim_clock_now(), latest) - AIM_RECENT_US));
		aim_batch_leave_sandbox(&target->batch);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}
