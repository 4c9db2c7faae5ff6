/*
 * dry_run.h
 *		Taking one event through copies of its profiles.
 */
#ifndef AIM_PIPELINE_DRY_RUN_H
#define AIM_PIPELINE_DRY_RUN_H

#include "pipeline/apply.h"

extern AimEventBuffer *aim_dry_run_begin(const List *matrices, TupleTableSlot *row,
										 AimCaller *caller);
extern void aim_dry_run_bind(const AimEventBuffer *buffer, AimTarget *target, AimBinding *binding);
extern void aim_dry_run_apply(AimEventBuffer *buffer, AimQueueConsumer consume, void *arg);
extern bool aim_dry_run_repeats(const List *matrices, TupleTableSlot *row, AimCaller *caller);
extern void aim_dry_run_decide(const List *matrices, TupleTableSlot *row, AimCaller *caller);

#endif
