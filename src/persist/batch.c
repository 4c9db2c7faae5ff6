/*
 * batch.c
 *		Changing profiles and logging the changes, in one step.
 *
 * This is the only code that changes a profile.  A caller describes a change as a log record, and
 * one call both makes the change and logs the record, so neither can be forgotten.  That call is
 * aim_batch_apply(), or for events aim_batch_apply_queued(), which may put off the encoding until
 * the end of the batch.  A stored read calls aim_batch_replay(), which gives the same record to the
 * same function, change_version().  To add a kind of change, add a kind of record: its bytes to
 * encode.c and decode.c, and its effect here.
 *
 * A batch has a number, which is drawn after its profiles have been claimed.  So the batches of one
 * profile have rising numbers, in the order of their commits, and that is the order of replay.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "utils/timestamp.h"

#include "aggregate/advance.h"
#include "aggregate/places.h"
#include "aggregate/profile_size.h"
#include "aggregate/retention.h"
#include "aggregate/retract.h"
#include "persist/batch.h"
#include "persist/serializable.h"
#include "shmem/fault.h"
#include "store/attempts.h"

/* An event must fit in a row of the log, and each of its values in a piece of a profile. */
#define AIM_MAX_RECORD_BYTES (32 * 1024 * 1024)

/* Return whether a record leaves its key with no profile.  "exists" says whether it has one now. */
static inline bool
leaves_no_profile(const AimRecord *record, bool exists)
{
	return record->kind == AIM_RECORD_REMOVAL ||
		   (!exists && !aim_record_is_event(record->kind) && record->kind != AIM_RECORD_MARKS &&
			record->kind != AIM_RECORD_PROFILE && record->kind != AIM_RECORD_RETENTION &&
			record->kind != AIM_RECORD_ATTEMPTS && record->kind != AIM_RECORD_FIRING);
}

/* Apply an event that 1.0 logged for the one attribute that was added just before its batch. */
static void
advance_history(const AimBatch *batch, AimPool *pool, AimObject *version, AimInputs inputs)
{
	inputs.places = aim_places_added_at(batch->matrix->layout, batch->number - 1);
	aim_advance(batch->matrix->layout, pool, version, batch->number, &inputs);
}

/* Apply an AIM_RECORD_RETRACTION to a version, and tell the caller what it leaves inexact. */
static void
retract(const AimBatch *batch, AimPool *pool, AimObject *version, const AimRecord *record)
{
	AimInexact inexact;

	/* A version without events has no windows.  Only a damaged log would ask for this. */
	if (aim_version_words(version)[AIM_WORD_LAST_EVENT_AT] == DT_NOBEGIN)
		return;
	inexact = aim_retract(batch->matrix->layout, pool, version, batch->number, &record->inputs,
						  record->replacement);
	if (record->inexact != NULL)
		*record->inexact = inexact;
}

/*
 * Apply an AIM_RECORD_EMPTYING to a version: empty whole accumulators, or one entry of their trees.
 */
static void
empty(const AimLayout *layout, AimPool *pool, AimObject *version, const AimRecord *record)
{
	int64 *last_event_at = &aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];

	if (record->entry_time == DT_NOBEGIN)
		aim_places_empty(layout, pool, version, record->inputs.places);
	else if (*last_event_at != DT_NOBEGIN)
		aim_retract_empty_entries(layout, pool, version, record->inputs.places, record->entry_time);
	if (record->last_event_at != DT_NOBEGIN)
		*last_event_at = record->last_event_at;
}

/*
 * Make the change that a record describes, to a version that no one else can see.  Returns the
 * event time that the record brings to the matrix's clock, or DT_NOBEGIN if it brings none.
 */
static inline TimestampTz
change_version(const AimBatch *batch, AimPool *pool, AimObject *version, const AimRecord *record)
{
	AimLayout *layout = batch->matrix->layout;

	switch (record->kind)
	{
		case AIM_RECORD_EVENT:
		case AIM_RECORD_PARTIAL:
			aim_advance(layout, pool, version, batch->number, &record->inputs);
			return record->time;
		case AIM_RECORD_HISTORY:
			advance_history(batch, pool, version, record->inputs);
			return record->time;
		case AIM_RECORD_RETRACTION:
			retract(batch, pool, version, record);
			break;
		case AIM_RECORD_EMPTYING:
			empty(layout, pool, version, record);
			break;
		case AIM_RECORD_MARKS:
			aim_marks_set(pool, version, record->marks, record->nmarks, record->time,
						  batch->keep_mark, batch->keep_mark_arg);
			break;
		case AIM_RECORD_UNMARKS:
			aim_marks_clear(pool, version, record->marks, record->nmarks);
			break;
		case AIM_RECORD_ATTEMPTS:
			aim_attempts_change(pool, version, record->attempts);
			break;
		case AIM_RECORD_RESET:
			aim_version_reset(pool, version);
			break;
		case AIM_RECORD_EXPIRY:
			aim_event_ids_reset_profile(layout->event_ids, pool, version);
			break;
		case AIM_RECORD_CLOSING:
			aim_event_ids_reset_profile(layout->event_ids, pool, version);
			aim_object_replace(pool, &version->refs[AIM_REF_MARKS], AIM_NO_REF);
			break;
		case AIM_RECORD_RETENTION:
			if (layout->ref_groups[record->retention] != NULL)
				aim_retention_set_length(
					&(AimRetention){layout, layout->ref_groups[record->retention], pool, version},
					record->retention_us);
			break;
		case AIM_RECORD_FIRING:
			aim_event_ids_add(layout->event_ids, pool, version, record->firing);
			break;
		case AIM_RECORD_PROFILE:
			aim_version_reset(pool, version);
			aim_object_replace(pool, &version->refs[AIM_REF_MARKS], AIM_NO_REF);
			aim_decode_moved_profile(batch->matrix, record, pool, version);
			return aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];
		case AIM_RECORD_REMOVAL:
			elog(ERROR, "a removal has no version to change");
	}
	return DT_NOBEGIN;
}

/*
 * Begin a batch.  The profiles that it will change must have been claimed, and "writes" opened in
 * the current subtransaction.  The current memory context must last until aim_batch_end().
 */
void
aim_batch_begin(AimBatch *batch, const AimMatrix *matrix, AimWriteSet *writes)
{
	*batch = (AimBatch){
		.matrix = matrix,
		.writes = writes,
		.number = aim_writes_draw_batch(writes),
		.newest = DT_NOBEGIN,
		.is_logged = true,
		.is_serializable = IsolationIsSerializable(),
		.needs_sandbox = aim_codec_needs_sandbox(matrix),
		.context = CurrentMemoryContext,
	};
	aim_log_begin(&batch->log, matrix, batch->number);
}

/* Begin a batch for a backtest, whose profiles are local.  It logs nothing, and needs no end. */
void
aim_batch_begin_local(AimBatch *batch, const AimMatrix *matrix, AimWriteSet *writes)
{
	*batch = (AimBatch){.matrix = matrix, .writes = writes, .number = AIM_MAX_BATCH};
}

/*
 * Begin a batch with the matrix, claims and mark filter of one that has ended.  The current
 * subtransaction may be another.
 */
void
aim_batch_begin_next(AimBatch *batch, const AimBatch *previous)
{
	aim_batch_begin(batch, previous->matrix,
					aim_writes_open(previous->writes->handle, previous->writes->store));
	aim_batch_set_mark_filter(batch, previous->keep_mark, previous->keep_mark_arg);
}

/*
 * Let the batch drop the marks that "keep" rejects, whenever it sets others on a profile.  This is
 * not logged, so the filter may reject only marks that no one will look for again.
 */
void
aim_batch_set_mark_filter(AimBatch *batch, AimMarkFilter keep, const void *arg)
{
	batch->keep_mark = keep;
	batch->keep_mark_arg = arg;
}

/*
 * Enter the sandbox of the batch's matrix.  The batch would enter it for each record that needs it,
 * so this saves time for a caller that applies many, or that needs the sandbox itself.
 */
void
aim_batch_enter_sandbox(AimBatch *batch)
{
	Assert(!batch->in_sandbox);
	aim_sandbox_enter(&batch->sandbox, batch->matrix->owner, batch->matrix->zone);
	batch->in_sandbox = true;
}

/* Leave the sandbox that aim_batch_enter_sandbox() entered. */
void
aim_batch_leave_sandbox(AimBatch *batch)
{
	Assert(batch->in_sandbox);
	aim_sandbox_leave(&batch->sandbox);
	batch->in_sandbox = false;
}

/* Note that a profile is being closed, and leaves event ids for the worker to free. */
static void
note_closing(const AimBatch *batch, AimWrite *write)
{
	AimMatrixHandle *handle = batch->writes->handle;

	write->incarnation += aim_write_has_events(batch->writes, write);
	if (batch->is_logged && aim_handle_get(handle, AIM_VARIABLE_IDS_LEFT_AT) == 0)
		aim_handle_set(handle, AIM_VARIABLE_IDS_LEFT_AT, GetCurrentTimestamp());
}

/* Make a record's change to the transaction's own version of a profile. */
static inline void
change_profile(AimBatch *batch, AimWrite *write, const AimRecord *record)
{
	const AimLayout *layout = batch->matrix->layout;
	AimPool *pool = &batch->writes->store->pool;
	bool existed = aim_store_profile_exists(write->version);
	AimObject *version;
	TimestampTz time;

	if (unlikely(batch->is_serializable) && write->first_command == InvalidCommandId)
		aim_serializable_before_write(batch->matrix, batch->writes, write);
	if (unlikely(leaves_no_profile(record, existed)))
	{
		batch->log.nprofiles -= existed;
		aim_writes_remove(batch->writes, write, batch->number);
		return;
	}

	batch->log.nprofiles += !existed;
	write->moves_deadlines |= !existed || record->kind != AIM_RECORD_EVENT;
	if (unlikely(record->kind == AIM_RECORD_CLOSING))
		note_closing(batch, write);
	version =
		aim_writes_change(batch->writes, write, batch->number, record->key_word, layout->shape);
	time = change_version(batch, pool, version, record);
	batch->newest = Max(batch->newest, time);
	if (aim_record_is_event(record->kind) || record->kind == AIM_RECORD_MARKS)
		aim_profile_size_check(layout, pool, version);
}

/* Add a record to the log, and raise an error if it is an event's and too big. */
static inline void
log_record(AimBatch *batch, const AimRecord *record)
{
	int64 size_bytes = aim_log_add(&batch->log, record);

	if (unlikely(size_bytes > (int64) AIM_MAX_RECORD_BYTES) && aim_record_is_event(record->kind))
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("an event cannot take more than %d bytes in the log of matrix \"%s\"",
					   AIM_MAX_RECORD_BYTES, batch->matrix->name),
				errdetail("Its key and inputs have " INT64_FORMAT " bytes in their text form.",
						  size_bytes));
}

/* Log the changes that aim_batch_apply_queued() has left waiting, if any. */
void
aim_batch_log_queued(AimBatch *batch)
{
	bool enters = !batch->in_sandbox;

	if (batch->nqueued == 0)
		return;
	if (enters)
		aim_batch_enter_sandbox(batch);
	for (int i = 0; i < batch->nqueued; i++)
	{
		CHECK_FOR_INTERRUPTS();
		log_record(batch, &batch->queued[i]);
	}
	batch->nqueued = 0;
	if (enters)
		aim_batch_leave_sandbox(batch);
}

/*
 * Change a claimed profile as a record says, and log the record.  The profile is created if the
 * record needs one.  Leaves garbage in the current memory context.
 */
void
aim_batch_apply(AimBatch *batch, AimWrite *write, const AimRecord *record)
{
	bool enters = batch->needs_sandbox && !batch->in_sandbox;

	if (enters)
		aim_batch_enter_sandbox(batch);
	aim_batch_log_queued(batch);
	change_profile(batch, write, record);
	if (batch->is_logged)
		log_record(batch, record);
	if (enters)
		aim_batch_leave_sandbox(batch);
}

/* Keep a copy of a record for aim_batch_log_queued().  What it points to is not copied. */
static pg_noinline void
queue_change(AimBatch *batch, const AimRecord *record)
{
	if (batch->nqueued == batch->queued_capacity)
	{
		Size size_bytes;

		batch->queued_capacity = Max(16, batch->queued_capacity * 2);
		size_bytes = batch->queued_capacity * sizeof(AimRecord);
		batch->queued = batch->queued == NULL ? MemoryContextAlloc(batch->context, size_bytes)
											  : repalloc(batch->queued, size_bytes);
	}
	batch->queued[batch->nqueued++] = *record;
}

/*
 * Like aim_batch_apply(), for records that alternate between matrices, so that the caller cannot
 * stay in one sandbox.  If logging needs the sandbox, the record waits in a queue.  What it points
 * to must then stay valid until aim_batch_log_queued(), aim_batch_apply() or aim_batch_end().
 */
void
aim_batch_apply_queued(AimBatch *batch, AimWrite *write, const AimRecord *record)
{

	change_profile(batch, write, record);
	aim_fault_at_step("apply");
	if (unlikely(batch->needs_sandbox))
		queue_change(batch, record);
	else if (likely(batch->is_logged))
		log_record(batch, record);
}

/*
 * Free what a claimed profile still holds of attributes that have been dropped.  This needs no
 * record, because decoding leaves that state out anyway.  But the batch's number must be in the
 * log, lest it be drawn again after a crash.
 */
void
aim_batch_free_dropped(AimBatch *batch, AimWrite *write, uint64 key_word)
{
	const AimLayout *layout = batch->matrix->layout;

	batch->log.needs_row = true;
	aim_advance_prune(
		layout, &batch->writes->store->pool,
		aim_writes_change(batch->writes, write, batch->number, key_word, layout->shape));
}

/* Write the rest of the batch to the log, and advance the transaction's event clock. */
void
aim_batch_end(AimBatch *batch)
{
	Assert(batch->is_logged && !batch->in_sandbox);

	aim_batch_log_queued(batch);
	batch->writes->totals.log_bytes += aim_log_finish(&batch->log);
	aim_writes_move_clock(batch->writes, batch->newest, false);
}

/* Log what campaigns have spent of their budgets, as a batch of its own. */
void
aim_batch_write_spending(const AimMatrix *matrix, AimWriteSet *writes, const AimSpending *spending)
{
	writes->totals.log_bytes +=
		aim_log_write_spending(matrix, aim_writes_draw_batch(writes), spending);
}

/* Make the matrix forget its newest event time, and log that as a batch of its own. */
void
aim_batch_rewind_clock(const AimMatrix *matrix, AimWriteSet *writes)
{
	writes->totals.log_bytes += aim_log_write_rewind(matrix, aim_writes_draw_batch(writes));
	aim_writes_move_clock(writes, DT_NOBEGIN, true);
}

/*
 * Apply a record of the batch with this number to a copy of a profile, which is in "pool" and is
 * changed in place.  The copy has no version if there is no profile, and otherwise one of the full
 * shape.  Call this in the matrix's sandbox if the codec needs it.
 */
void
aim_batch_replay(const AimMatrix *matrix, AimPool *pool, AimCopy *copy, uint64 number,
				 const AimRecord *record)
{
	AimBatch batch = {.matrix = matrix, .number = number};
	bool exists = aim_store_profile_exists(copy->version);

	copy->batch = number;
	if (leaves_no_profile(record, exists))
	{
		aim_object_replace(pool, &copy->version, AIM_NO_REF);
		return;
	}
	if (!exists)
	{
		copy->version = aim_version_clone(pool, AIM_NO_REF, matrix->layout->shape);
		copy->key_word = record->key_word;
	}
	change_version(&batch, pool, aim_object_at(pool, copy->version), record);
}

/*
 * Return the event time that a record brings to the matrix's clock, or DT_NOBEGIN if it brings
 * none.
 */
TimestampTz
aim_batch_record_time(const AimMatrix *matrix, const AimRecord *record)
{
	const uint8 *start = (const uint8 *) record->profile;

	if (record->kind != AIM_RECORD_PROFILE)
		return aim_record_is_event(record->kind) ? record->time : DT_NOBEGIN;
	return aim_decode_last_event_at(
		&(AimDecoder){matrix, AIM_PART_LOG, start, start + record->profile_bytes});
}

/* Like aim_batch_replay(), for a version that exists and a record that does not remove it. */
void
aim_batch_replay_version(const AimMatrix *matrix, AimPool *pool, AimObject *version, uint64 number,
						 const AimRecord *record)
{
	change_version(&(AimBatch){.matrix = matrix, .number = number}, pool, version, record);
}

/*
 * Return true if a record erases what may be personal data, so that the next flush must leave no
 * copy of it.  That is so if it drops all attempts, or retracts an event with an opaque input, such
 * as a text, which the replacement does not have too.
 */
bool
aim_batch_record_erases(const AimMatrix *matrix, const AimRecord *record)
{
	for (int i = 1; record->kind == AIM_RECORD_RETRACTION && i < matrix->ninputs; i++)
		if (matrix->inputs[i].scalar.form == AIM_FORM_OPAQUE && record->inputs.present[i] &&
			(record->replacement == NULL ||
			 !aim_inputs_agree(&record->inputs, record->replacement, i, &matrix->inputs[i].scalar)))
			return true;
	return record->kind == AIM_RECORD_ATTEMPTS && record->attempts.size_bytes == 0;
}

/*
 * Forget all events of a claimed profile.  It is removed, unless it has marks or attempts to keep.
 */
void
aim_batch_forget_events(AimBatch *batch, AimWrite *write, uint64 key_word)
{
	const AimObject *version;

	if (!aim_store_profile_exists(write->version))
		return;
	version = aim_object_at(&batch->writes->store->pool, write->version);
	aim_batch_apply(batch, write,
					&(AimRecord){version->refs[AIM_REF_MARKS] != AIM_NO_REF ? AIM_RECORD_RESET
																			: AIM_RECORD_REMOVAL,
								 key_word});
}

/*
 * Set each mark of a claimed profile that is later than "time" to that.  Leaves garbage in the
 * current memory context.
 */
void
aim_batch_move_marks_back(AimBatch *batch, AimWrite *write, uint64 key_word, TimestampTz time)
{
	AimPool *pool = &batch->writes->store->pool;
	AimRecord record = {AIM_RECORD_MARKS, key_word, time};
	const AimMark *marks;
	int64 *ids;
	int count;

	if (!aim_store_profile_exists(write->version))
		return;
	marks = aim_marks_read(pool, aim_object_at(pool, write->version), &count);
	record.marks = ids = palloc(count * sizeof(int64));
	for (int i = 0; i < count; i++)
		if (marks[i].at > time)
			ids[record.nmarks++] = marks[i].id;
	if (record.nmarks > 0)
		aim_batch_apply(batch, write, &record);
}

/*
 * Change the attempts of a claimed profile as a list says, like aim_batch_apply_queued().  A
 * version that is left with nothing in it is removed.
 */
void
aim_batch_change_attempts(AimBatch *batch, AimWrite *write, uint64 key_word, TimestampTz time,
						  const StringInfoData *changes)
{
	AimObject *version;

	if (changes->len == 0)
		return;
	aim_batch_apply_queued(batch, write,
						   &(AimRecord){AIM_RECORD_ATTEMPTS, key_word, time,
										.attempts = {changes->data, changes->len}});
	version = aim_object_at(&batch->writes->store->pool, write->version);
	if (version->refs[AIM_REF_MARKS] == AIM_NO_REF && !aim_write_has_events(batch->writes, write) &&
		!aim_event_ids_exist(batch->matrix->layout->event_ids, version))
		aim_batch_apply_queued(batch, write, &(AimRecord){AIM_RECORD_REMOVAL, key_word});
}
