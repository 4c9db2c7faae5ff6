/*
 * pending.c
 *		Telling whether a pending attribute is still being filled.
 *
 * aim_add_attribute_concurrently() stores its attribute in the definition as *pending*.  It then
 * has no column, but writers keep its accumulators like any others.  The session that fills it
 * holds a lock meanwhile, which the server releases if the call fails or the session ends.  Without
 * that lock the attribute is *abandoned*: everyone leaves it out, and the next change of definition
 * removes it.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compat.h"
#include "matrix/pending.h"

/* The last field of the lock's tag.  It is none of those in AimMatrixLock. */
#define AIM_PENDING_LOCK 100

static LOCKTAG
lock_tag(Oid matrix)
{
	LOCKTAG tag;

	SET_LOCKTAG_OBJECT(tag, MyDatabaseId, RelationRelationId, matrix, AIM_PENDING_LOCK);
	return tag;
}

/*
 * Take the lock which shows that this session is filling a matrix's pending attribute.  The caller
 * must have locked the matrix exclusively.
 */
void
aim_pending_begin(Oid matrix)
{
	LOCKTAG tag = lock_tag(matrix);

	(void) LockAcquire(&tag, AccessExclusiveLock, true, false);
}

/* Return true if this session is filling a matrix's pending attribute. */
bool
aim_pending_is_mine(Oid matrix)
{
	LOCKTAG tag = lock_tag(matrix);

	return LockHeldByMe(&tag, AccessExclusiveLock, false);
}

/* Undo aim_pending_begin(), if this session has called that. */
void
aim_pending_end(Oid matrix)
{
	LOCKTAG tag = lock_tag(matrix);

	if (aim_pending_is_mine(matrix))
		LockRelease(&tag, AccessExclusiveLock, true);
}

/* Return true if any session is filling a matrix's pending attribute.  On a standby none is. */
bool
aim_pending_is_alive(Oid matrix)
{
	LOCKTAG tag = lock_tag(matrix);

	if (aim_pending_is_mine(matrix) ||
		LockAcquire(&tag, AccessShareLock, false, true) == LOCKACQUIRE_NOT_AVAIL)
		return true;
	LockRelease(&tag, AccessShareLock, false);
	return false;
}
