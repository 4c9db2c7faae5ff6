/*
 * apply.h
 *		Applying a statement's events to the profiles that it has claimed.
 */
#ifndef AIM_PIPELINE_APPLY_H
#define AIM_PIPELINE_APPLY_H

#include "pipeline/event_buffer.h"

/* A function that is given the match contexts of applied events, such as aim_fire_queue(). */
typedef void (*AimQueueConsumer)(AimMatchQueue *queue, void *arg);

typedef struct AimApply AimApply;

extern AimApply *aim_apply_begin(AimEventBuffer *buffer, AimQueueConsumer consume, void *arg);
extern TimestampTz aim_apply_next_time(AimApply *state);
extern void aim_apply_through(AimApply *state, TimestampTz through);
extern bool aim_apply_due(AimApply *state, int number, uint32 write, uint64 key_word,
						  TimestampTz through);
extern void aim_apply_finish(AimApply *state);
extern void aim_apply_consume_if_full(AimApply *state);

#endif
