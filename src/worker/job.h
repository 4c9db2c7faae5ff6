/*
 * job.h
 *		What all background processes of a database have in common.
 */
#ifndef AIM_JOB_H
#define AIM_JOB_H

#include "catalog/matrix.h"

/* DROP DATABASE gives other sessions five seconds to go away. */
#define AIM_TICK_MS 200

typedef void (*AimJob)(Oid relid);

extern void aim_job_connect(Oid database);
extern void aim_job_rest(long timeout_ms, uint32 wait_event);
extern bool aim_job_attempt(AimJob job, Oid relid, const char *activity);

extern void aim_job_begin(void);
extern void aim_job_commit(void);
extern AimMatrix *aim_job_try_matrix(Oid relid, LOCKMODE lockmode);

/* Current between transactions, and reset by aim_job_rest(). */
extern MemoryContext aim_job_context;

#endif /* AIM_JOB_H */
