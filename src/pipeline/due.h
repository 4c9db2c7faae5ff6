/*
 * due.h
 *		Firing what has come due for a claimed profile: absences, and the ends of periods.
 */
#ifndef AIM_PIPELINE_DUE_H
#define AIM_PIPELINE_DUE_H

#include "campaign/firing/fire.h"

typedef struct AimDue AimDue;

/* A function that is told of each event: its profile, and the time of that one's last event. */
typedef void (*AimDueWatcher)(uint32 write, uint64 key_word, TimestampTz now, void *arg);

extern AimDue *aim_due_begin(AimFiringState *firing, AimMatchQueue *queue,
							 const List *local_targets);
extern void aim_due_end(AimDue *due);
extern void aim_due_watch(AimDue *due, AimDueWatcher watch, void *arg);
extern bool aim_due_exists(const AimDue *due, uint32 write, TimestampTz through);
extern bool aim_due_depends_on_queue(const AimDue *due, uint32 write, TimestampTz through);
extern bool aim_due_may_set_marks(const AimDue *due);
extern void aim_due_note_evaluated(AimDue *due);
extern void aim_due_queue(AimDue *due, uint32 write, uint64 key_word, TimestampTz through);
extern TimestampTz aim_due_end_of(AimStateful *stateful, pg_tz *zone, TimestampTz now);
extern void aim_due_take_event(AimDue *due, uint32 write, uint64 key_word, TimestampTz time,
							   TimestampTz previous);

#endif
