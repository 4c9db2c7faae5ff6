/*
 * batch.h
 *		Changing profiles and logging the changes, in one step.
 */
#ifndef AIM_PERSIST_BATCH_H
#define AIM_PERSIST_BATCH_H

#include "expr/sandbox.h"
#include "persist/log.h"
#include "store/marks.h"
#include "store/row.h"
#include "store/writes.h"

/* A series of changes to the claimed profiles of one matrix, under one batch number. */
typedef struct AimBatch
{
	const AimMatrix *matrix;
	AimWriteSet *writes;

	/* The rest is private to batch.c. */
	uint64 number;
	TimestampTz newest; /* the latest event time that it has applied */
	AimMarkFilter keep_mark;
	const void *keep_mark_arg;

	bool is_serializable;
	bool is_logged;
	AimLogWriter log;

	bool needs_sandbox; /* to encode or decode records */
	bool in_sandbox;
	AimSandbox sandbox;

	/* Changes that have been applied, and wait to be logged in the sandbox. */
	AimRecord *queued;
	int nqueued;
	int queued_capacity;
	MemoryContext context;
} AimBatch;

extern void aim_batch_begin(AimBatch *batch, const AimMatrix *matrix, AimWriteSet *writes);
extern void aim_batch_begin_local(AimBatch *batch, const AimMatrix *matrix, AimWriteSet *writes);
extern void aim_batch_begin_next(AimBatch *batch, const AimBatch *previous);
extern void aim_batch_set_mark_filter(AimBatch *batch, AimMarkFilter keep, const void *arg);
extern void aim_batch_enter_sandbox(AimBatch *batch);
extern void aim_batch_leave_sandbox(AimBatch *batch);
extern void aim_batch_end(AimBatch *batch);

extern void aim_batch_apply(AimBatch *batch, AimWrite *write, const AimRecord *record);
extern void aim_batch_apply_queued(AimBatch *batch, AimWrite *write, const AimRecord *record);
extern void aim_batch_log_queued(AimBatch *batch);
extern void aim_batch_free_dropped(AimBatch *batch, AimWrite *write, uint64 key_word);

extern void aim_batch_write_spending(const AimMatrix *matrix, AimWriteSet *writes,
									 const AimSpending *spending);
extern void aim_batch_rewind_clock(const AimMatrix *matrix, AimWriteSet *writes);

extern void aim_batch_replay(const AimMatrix *matrix, AimPool *pool, AimCopy *copy, uint64 number,
							 const AimRecord *record);
extern void aim_batch_replay_version(const AimMatrix *matrix, AimPool *pool, AimObject *version,
									 uint64 number, const AimRecord *record);
extern TimestampTz aim_batch_record_time(const AimMatrix *matrix, const AimRecord *record);
extern bool aim_batch_record_erases(const AimMatrix *matrix, const AimRecord *record);
extern void aim_batch_forget_events(AimBatch *batch, AimWrite *write, uint64 key_word);
extern void aim_batch_move_marks_back(AimBatch *batch, AimWrite *write, uint64 key_word,
									  TimestampTz time);
extern void aim_batch_change_attempts(AimBatch *batch, AimWrite *write, uint64 key_word,
									  TimestampTz time, const StringInfoData *changes);

#endif
