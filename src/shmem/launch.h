/*
 * launch.h
 *		Starting and waking a database's background worker.
 */
#ifndef AIM_LAUNCH_H
#define AIM_LAUNCH_H

#include "postmaster/bgworker.h"

extern void aim_launch_describe(BackgroundWorker *worker, const char *name, const char *function);
extern bool aim_launch_worker(Oid database);
extern void aim_launch_ensure_worker(void);
extern void aim_launch_wake_worker(void);

extern bool aim_launch_take_seat(void);
extern bool aim_launch_is_seated(void);
extern void aim_launch_leave_seat(void);

#endif /* AIM_LAUNCH_H */
