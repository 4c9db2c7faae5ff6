/*
 * pause.c
 *		Named points at which a test can hold a process.  Release builds have none.
 *
 * With aim.pause_points on, a process that reaches a point waits for as long as another holds
 *
 *		pg_advisory_lock(hashtext('aim'), hashtext(point))
 *
 * and pg_locks shows that it has arrived.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "miscadmin.h"
#include "storage/lock.h"
#include "utils/guc.h"

#include "shmem/pause.h"

#ifdef USE_ASSERT_CHECKING

/* What tells an advisory lock on two integers from one on a bigint. */
#define AIM_TWO_INTEGER_KEY 2

static bool enabled;

void
aim_pause_init(void)
{
	DefineCustomBoolVariable("aim.pause_points", "Lets tests hold processes at named points.", NULL,
							 &enabled, false, PGC_SUSET, GUC_NOT_IN_SAMPLE, NULL, NULL, NULL);
}

static uint32
hash_name(const char *name)
{
	return hash_bytes((const unsigned char *) name, (int) strlen(name));
}

/* The lock is the session's, since a point may lie outside any transaction. */
void
aim_pause_at(const char *point)
{
	LOCKTAG tag;

	if (!enabled)
		return;
	SET_LOCKTAG_ADVISORY(tag, MyDatabaseId, hash_name("aim"), hash_name(point),
						 AIM_TWO_INTEGER_KEY);
	(void) LockAcquire(&tag, ShareLock, true, false);
	LockRelease(&tag, ShareLock, true);
}

#endif /* USE_ASSERT_CHECKING */
