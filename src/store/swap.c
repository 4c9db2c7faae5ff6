/*
 * swap.c
 *		Giving a matrix a new store.
 *
 * A load fills a store that no one else can see, and installs it for good.  TRUNCATE installs an
 * empty one at once, which its exclusive lock makes safe, and keeps the old one for a rollback.
 */
#include "postgres.h"

#include "access/xact.h"
#include "utils/memutils.h"

#include "shmem/area.h"
#include "shmem/launch.h"
#include "store/stripe.h"
#include "store/swap.h"

typedef struct Swap
{
	struct Swap *earlier;
	int level; /* of the subtransaction that would undo it */
	AimResident *resident;
	AimStore *loading;	/* NULL if the swap has been made */
	AimStore *replaced; /* may be NULL */
} Swap;

/* The latest of this transaction. */
static Swap *swaps;

static Swap *
begin_swap(AimResident *resident, AimStore *replaced)
{
	Swap *swap = MemoryContextAlloc(TopTransactionContext, sizeof(Swap));

	*swap = (Swap){swaps, GetCurrentTransactionNestLevel(), resident, .replaced = replaced};

	/* Eviction finds only the stores that are installed. */
	if (swap->replaced != NULL)
		aim_stripes_evict(swap->replaced);
	return swap;
}

static AimStore *
create_store(AimResident *resident, const AimMatrix *matrix)
{
	uint64 serial = pg_atomic_add_fetch_u64(&resident->shared->last_serial, 1);

	return aim_resident_attach_store(aim_store_create(serial), matrix);
}

static void
install(AimResident *resident, AimStore *store)
{
	LWLockAcquire(&aim_area_root()->lock, LW_EXCLUSIVE);
	resident->shared->store = store != NULL ? store->pointer : InvalidDsaPointer;
	LWLockRelease(&aim_area_root()->lock);
	resident->store = store;
}

/* From here on anyone may free the store. */
static void
retire(AimStore *store)
{
	AimAreaRoot *root = aim_area_root();

	Assert(store->writes == NULL && !store->pool.has_freed);

	LWLockAcquire(&root->lock, LW_EXCLUSIVE);
	store->shared->next_retired = root->retired;
	root->retired = store->pointer;
	LWLockRelease(&root->lock);
	pg_atomic_write_u32(&root->garbage, 1);
	aim_launch_wake_worker();
}

/* A store of our own.  What is stored may be loaded whatever aim.max_memory says. */
AimStore *
aim_swap_begin_load(AimResident *resident, const AimMatrix *matrix)
{
	Swap *swap = begin_swap(resident, NULL);

	swap->loading = create_store(resident, matrix);
	swap->loading->pool.limited = false;
	swaps = swap;
	return swap->loading;
}

/* The caller holds the load lock. */
void
aim_swap_finish_load(AimResident *resident, AimStore *store)
{
	Assert(swaps != NULL && swaps->loading == store);
	swaps = swaps->earlier;
	store->pool.limited = true;
	aim_pool_return_freed();
	install(resident, store);
}

void
aim_swap_discard_load(AimStore *store)
{
	Assert(swaps != NULL && swaps->loading == store);
	swaps = swaps->earlier;
	aim_pool_return_freed();
	retire(store);
}

/* The caller holds AccessExclusiveLock on the matrix. */
AimStore *
aim_swap_truncate(AimResident *resident, const AimMatrix *matrix)
{
	Swap *swap = begin_swap(resident, aim_resident_store(resident, matrix));

	install(resident, create_store(resident, matrix));
	swaps = swap;
	return resident->store;
}

/* Have the next user load the matrix anew.  The caller holds AccessExclusiveLock on it. */
void
aim_swap_unload(AimResident *resident, const AimMatrix *matrix)
{
	swaps = begin_swap(resident, aim_resident_store(resident, matrix));
	install(resident, NULL);
}

bool
aim_swap_is_pending(void)
{
	return swaps != NULL;
}

void
aim_swap_at_subcommit(int level)
{
	for (Swap *swap = swaps; swap != NULL && swap->level == level; swap = swap->earlier)
		swap->level--;
}

void
aim_swap_at_abort(int level)
{
	for (; swaps != NULL && swaps->level >= level; swaps = swaps->earlier)
	{
		AimStore *unwanted = swaps->loading;

		if (unwanted == NULL)
		{
			unwanted = swaps->resident->store;
			install(swaps->resident, swaps->replaced);
		}
		if (unwanted != NULL)
			retire(unwanted);
	}
}

void
aim_swap_at_commit(void)
{
	for (; swaps != NULL; swaps = swaps->earlier)
		if (swaps->replaced != NULL)
			retire(swaps->replaced);
}
