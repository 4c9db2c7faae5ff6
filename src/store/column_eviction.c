/*
 * column_eviction.c
 *		Evicting column caches when memory is short.
 *
 * Profiles are allocated as if the cache were not there, so no event ever fails because of it.  If
 * both together then pass aim.max_memory, the writer evicts its database's caches at the end of its
 * statement, and the workers of other databases do at their next turn.
 *
 * The area's lock keeps the stores in place meanwhile.  No matrix is locked or opened, so a writer
 * holds up no DDL on matrices that it has nothing to do with, nor is it hindered by any.
 */
#include "postgres.h"

#include "shmem/area.h"
#include "shmem/memory.h"
#include "store/column_eviction.h"
#include "store/handle_internal.h"
#include "store/store_internal.h"
#include "store/stripe.h"

/*
 * Evict this database's column caches, a matrix at a time, until memory is within aim.max_memory
 * again.  No LWLock may be held.
 */
void
aim_column_eviction_make_room(void)
{
	AimAreaRoot *root;
	AimStore *store;

	if (likely(!aim_memory_needs_eviction()))
		return;

	root = aim_area_root();
	store = palloc(sizeof(AimStore));
	LWLockAcquire(&root->lock, LW_SHARED);
	for (dsa_pointer next = root->handles; DsaPointerIsValid(next) && aim_memory_needs_eviction();)
	{
		const AimSharedMatrix *shared = aim_area_address(next);

		if (DsaPointerIsValid(shared->store))
		{
			aim_store_attach(store, shared->store);
			aim_stripes_evict(store);
		}
		next = shared->next;
	}
	LWLockRelease(&root->lock);
	pfree(store);
}
