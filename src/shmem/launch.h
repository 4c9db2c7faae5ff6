/*
 * launch.h
 *		Starting and waking a database's background worker.
 */
#ifndef AIM_SHMEM_LAUNCH_H
#define AIM_SHMEM_LAUNCH_H

#include "postmaster/bgworker.h"

#include "shmem/area.h"

/* What a process that is to connect to a database finds in its bgw_extra. */
typedef struct AimLaunchArguments
{
	Oid database;
	Oid owner; /* see aim_launch_database_owner() */

	/* For a maintenance task. */
	int task;
	Oid matrix;

	bool is_extra; /* for a queue worker: was it started because the others were held up? */
} AimLaunchArguments;

extern void aim_launch_describe(BackgroundWorker *worker, const char *name, const char *function);
extern bool aim_launch_process(const char *name, const char *function,
							   const AimLaunchArguments *arguments,
							   BackgroundWorkerHandle **handle);
extern Oid aim_launch_database_owner(Oid database);

extern bool aim_launch_worker(Oid database, Oid owner);
extern void aim_launch_request_worker(void);
extern void aim_launch_ensure_worker(void);
extern void aim_launch_wake_worker(void);

extern bool aim_launch_register_worker(void);
extern void aim_launch_unregister_worker(AimWorkerState state);
extern void aim_launch_wake_queue_worker(void);

#endif
