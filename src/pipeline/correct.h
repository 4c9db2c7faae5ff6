/*
 * correct.h
 *		Applying updated and deleted rows to the profiles that a statement has claimed.
 */
#ifndef AIM_PIPELINE_CORRECT_H
#define AIM_PIPELINE_CORRECT_H

#include "pipeline/event_buffer.h"

extern void aim_correct_begin(const AimEventBuffer *buffer, AimTarget *target);
extern void aim_correct_apply(AimTarget *target, const AimChunk *chunk, AimEntry *old,
							  AimEntry *new);
extern void aim_correct_mend_watched(AimEventBuffer *buffer, uint64 position);
extern void aim_correct_mend_all(AimEventBuffer *buffer);
extern void aim_correct_end(const AimEventBuffer *buffer, AimTarget *target);

#endif
