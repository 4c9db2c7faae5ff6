/*
 * dequeue.h
 *		Taking events from the queue of an asynchronous matrix.
 */
#ifndef AIM_PIPELINE_DEQUEUE_H
#define AIM_PIPELINE_DEQUEUE_H

#include "store/keyset.h"

extern bool aim_dequeue_is_running(Oid relid);
extern bool aim_dequeue_batch(AimMatrix *matrix);
extern void aim_dequeue_await_worker(AimMatrix *matrix);
extern void aim_dequeue_catch_up(const AimMatrix *matrix);
extern void aim_dequeue_drain(const AimMatrix *matrix);
extern void aim_dequeue_before_new_inputs(const AimMatrix *copy);
extern Snapshot aim_dequeue_keys(const AimMatrix *matrix, const AimKeySet *keys);
extern TimestampTz aim_dequeue_applied_through(const AimMatrix *matrix, TimestampTz clock);

#endif
