/*
 * eviction.c
 *		Making the column cache give way.
 *
 * Profiles are allocated as if the cache were not there, so no event ever fails because of it.  If
 * both together then pass aim.max_memory, the writer evicts its database's caches when its
 * statement ends, and the workers of other databases do at their next turn.
 */
#include "postgres.h"

#include "storage/lmgr.h"

#include "catalog/cache.h"
#include "shmem/area.h"
#include "store/eviction.h"
#include "store/resident.h"
#include "store/stripe.h"

/* One that DDL has locked is passed over. */
static void
evict(Oid relid)
{
	const AimMatrix *matrix;
	AimStore *store;

	if (!ConditionalLockRelationOid(relid, AccessShareLock))
		return;
	matrix = aim_matrix_try_open(relid, NoLock);
	store = matrix != NULL ? aim_resident_store(aim_resident_open(matrix), matrix) : NULL;
	if (store != NULL)
		aim_stripes_evict(store);
}

/* Needs a transaction, and no LWLock may be held. */
void
aim_eviction_make_room(void)
{
	ListCell *cell;

	foreach (cell, aim_area_is_crowded() ? aim_resident_statuses() : NIL)
	{
		const AimResidentStatus *status = lfirst(cell);

		if (status->cache_bytes > 0 && aim_area_is_crowded())
			evict(status->relid);
	}
}
