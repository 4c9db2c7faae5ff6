/*
 * guard.h
 *		Running the code of many campaigns so that an error in one spares the rest.
 */
#ifndef AIM_EXPR_GUARD_H
#define AIM_EXPR_GUARD_H

#include "pgtime.h"

typedef struct AimGuard AimGuard;

/* Work to do under a guard.  It must call aim_guard_become() before running a user's code. */
typedef void (*AimGuardedWork)(AimGuard *guard, void *arg);

/* Do job "number" of a series.  It too must call aim_guard_become() before a user's code. */
typedef void (*AimGuardedJob)(AimGuard *guard, int number, void *arg);

/*
 * Handle the error of job "number".  This is called outside the guard and its sandbox, and may
 * raise an error itself.  "error" is freed afterwards.
 */
typedef void (*AimGuardFailure)(ErrorData *error, int number, void *arg);

/* Do "count" jobs of a series, from number "first" on.  They may write. */
typedef void (*AimGuardedRange)(AimGuard *guard, int first, int count, void *arg);

/* A series of jobs for aim_guard_bisect(). */
typedef struct AimBisection
{
	AimGuardedRange work;
	bool (*is_transient)(const ErrorData *error); /* is an error no job's fault? */
	AimGuardFailure failed;
	void *arg;
} AimBisection;

extern bool aim_guard_is_transient(int sqlstate);
extern ErrorData *aim_guard_catch(AimGuardedWork work, void *arg);
extern ErrorData *aim_guard_try(AimGuardedWork work, void *arg);
extern void aim_guard_run(int count, AimGuardedJob job, AimGuardFailure failed, void *arg);
extern int aim_guard_bisect(const AimBisection *series, int first, int count);
extern void aim_guard_become(AimGuard *guard, Oid role, pg_tz *zone);

#endif
