/*
 * queued_events.h
 *		Applying the events of some rows of a queue.
 */
#ifndef AIM_PIPELINE_QUEUED_EVENTS_H
#define AIM_PIPELINE_QUEUED_EVENTS_H

#include "store/keyset.h"

extern void aim_queued_events_apply(AimMatrix *matrix, const List *rows);
extern bool aim_queued_events_would_fail(AimMatrix *matrix, const List *rows);
extern List *aim_queued_events_select(AimMatrix *matrix, const List *rows, const AimKeySet *keys);

#endif
