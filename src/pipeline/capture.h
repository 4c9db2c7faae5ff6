/*
 * capture.h
 *		Building the match contexts of events as they are applied.
 */
#ifndef AIM_PIPELINE_CAPTURE_H
#define AIM_PIPELINE_CAPTURE_H

#include "pipeline/event_buffer.h"

typedef struct AimCapture AimCapture;

extern AimCapture *aim_capture_begin(AimEventBuffer *buffer, AimTarget *target,
									 AimMatchQueue *queue);
extern void aim_capture_detach(AimCapture *capture, uint32 write);
extern bool aim_capture_has_old_neighbors(const AimCapture *capture);
extern void aim_capture_old_neighbors(AimCapture *capture, AimEntry *const *entries);
extern void aim_capture_before(AimCapture *capture, const AimEntry *entry, int set,
							   const AimInputs *inputs);
extern void aim_capture_before_update(AimCapture *capture, MinimalTuple old_row,
									  const AimEntry *entry);
extern void aim_capture_after(AimCapture *capture, AimEntry *const *entries);
extern bool aim_capture_may_be_queued(const AimCapture *capture, uint32 write);

#endif
