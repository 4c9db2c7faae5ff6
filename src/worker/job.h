/*
 * job.h
 *		What all background processes of a database have in common.
 */
#ifndef AIM_JOB_H
#define AIM_JOB_H

#include "postmaster/bgworker.h"

#include "catalog/matrix.h"

/* DROP DATABASE gives other sessions five seconds to go away. */
#define AIM_TICK_MS 200

typedef void (*AimJob)(Oid relid);

extern void aim_job_connect(Oid database);
extern void aim_job_rest(long timeout_ms, uint32 wait_event);
extern void aim_job_recover(void);
extern bool aim_job_attempt(AimJob job, Oid relid, const char *activity);

extern void aim_job_begin(void);
extern void aim_job_begin_durable(void);
extern void aim_job_commit(void);
extern AimMatrix *aim_job_try_matrix(Oid relid, LOCKMODE lockmode);

extern BackgroundWorkerHandle *aim_job_start_process(const char *name, const char *function,
													 const void *extra, Size extra_bytes);
extern bool aim_job_reap_process(BackgroundWorkerHandle **handle);

/* Current between transactions, and reset by aim_job_rest(). */
extern MemoryContext aim_job_context;

#endif /* AIM_JOB_H */
