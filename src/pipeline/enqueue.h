/*
 * enqueue.h
 *		Putting a statement's events into the queue of an asynchronous matrix.
 */
#ifndef AIM_PIPELINE_ENQUEUE_H
#define AIM_PIPELINE_ENQUEUE_H

#include "nodes/execnodes.h"

#include "matrix/matrix.h"

typedef struct AimEnqueuer AimEnqueuer;

extern AimEnqueuer *aim_enqueue_create(AimMatrix *matrix, TupleDesc source);
extern const AimMatrix *aim_enqueue_matrix(const AimEnqueuer *enqueuer);
extern void aim_enqueue_begin(AimEnqueuer *enqueuer, TimestampTz started_at);
extern void aim_enqueue_add(AimEnqueuer *enqueuer, ExprContext *econtext);
extern void aim_enqueue_end(AimEnqueuer *enqueuer);
extern void aim_enqueue_finish(AimEnqueuer *enqueuer);

#endif
