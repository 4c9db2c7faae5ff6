/*
 * job.h
 *		Pieces of work in the background processes of a database, and their transactions.
 */
#ifndef AIM_WORKER_JOB_H
#define AIM_WORKER_JOB_H

#include "matrix/matrix.h"
#include "worker/process.h"

typedef void (*AimJob)(Oid relid);

/* How long a job may occupy the process that runs it. */
typedef enum AimJobLimit
{
	AIM_JOB_UNLIMITED,
	AIM_JOB_BRIEF_WAITS, /* it is given up if it has to wait for a lock for more than a moment */
	AIM_JOB_DEADLINE,	 /* it is cancelled at the deadline */
} AimJobLimit;

extern AimLaunchArguments aim_job_connect(void);
extern void aim_job_sleep(long timeout_ms, uint32 wait_event);

extern void aim_job_set_limit(AimJobLimit limit, long deadline_in_ms);
extern bool aim_job_is_overdue(void);

extern void aim_job_recover(void);
extern bool aim_job_attempt(AimJob job, Oid relid, const char *activity);
extern bool aim_job_attempt_quietly(AimJob job, Oid relid, const char *activity);
extern bool aim_job_gave_up_waiting(void);

extern void aim_job_begin(void);
extern void aim_job_begin_durable(void);
extern void aim_job_limit_lock_waits(int64 timeout_ms);
extern void aim_job_waive_durability(void);
extern void aim_job_commit(void);
extern AimMatrix *aim_job_try_matrix(Oid relid, LOCKMODE lockmode);
extern AimMatrix *aim_job_await_matrix(Oid relid);

/* The current memory context between transactions, and reset by aim_job_sleep(). */
extern MemoryContext aim_job_context;

#endif
