/*
 * edition.c
 *		The campaigns of a matrix as of some moment, with their counters.
 *
 * A commit that changes campaigns only raises a number in the resident.  The next statement that
 * finds no edition as of that number builds one under a fresh snapshot, and puts its index in
 * shared memory for everyone.  A transaction with changes of its own builds a private edition, of
 * which only the counters are shared.
 *
 * A transaction pins the editions that it uses, so that at commit it can add to their counters
 * without allocating or searching.  A new shared edition takes over the counts of the unpinned
 * ones and frees them.  Until then a campaign's counts are spread over several.
 */
#include "postgres.h"

#include "access/xact.h"
#include "utils/memutils.h"

#include "campaign/edition.h"
#include "store/barrier.h"

/* Under the resident's edition_lock.  The list starts with the newest. */
typedef struct AimSharedEdition
{
	AimRef next;
	Size size_bytes;
	uint64 serial;
	uint64 as_of; /* the resident's campaign_changes */
	bool is_private;
	int pins;
	int ncounters;
	AimCounter counters[FLEXIBLE_ARRAY_MEMBER]; /* as in the index, which follows unless private */
} AimSharedEdition;

/* This transaction has changed a matrix's campaigns. */
typedef struct Change
{
	struct Change *next;
	int level;
	AimResident *resident;
} Change;

/* Both lists start with the innermost subtransaction. */
static AimEdition *editions;
static Change *changes;

/* Rises whenever this session's own view of any campaign may have changed. */
static uint64 own_changes;

static Size
counters_end(int ncounters)
{
	return offsetof(AimSharedEdition, counters) + ncounters * sizeof(AimCounter);
}

static void *
shared_index(AimSharedEdition *shared)
{
	char *start = (char *) shared + counters_end(shared->ncounters);

	return start + (-(uintptr_t) start & (AIM_INDEX_ALIGNMENT - 1));
}

static AimSharedEdition *
edition_at(AimResident *resident, AimRef ref)
{
	return ref != AIM_NO_REF ? aim_pool_address(&resident->pool, ref) : NULL;
}

static bool
has_own_changes(const AimResident *resident)
{
	for (const Change *change = changes; change != NULL; change = change->next)
		if (change->resident == resident)
			return true;
	return false;
}

static void
pin(AimEdition *edition, AimSharedEdition *shared)
{
	Assert(LWLockHeldByMeInMode(&edition->resident->shared->edition_lock, LW_EXCLUSIVE));

	shared->pins++;
	edition->shared = shared;
	edition->serial = shared->serial;
	if (!shared->is_private)
		edition->index = shared_index(shared);
	edition->next = editions;
	editions = edition;
}

/* Pin the shared edition that is up to date, if there is one. */
static bool
pin_current(AimEdition *edition)
{
	AimResident *resident = edition->resident;
	AimSharedEdition *shared;

	LWLockAcquire(&resident->shared->edition_lock, LW_EXCLUSIVE);
	shared = edition_at(resident, resident->shared->editions);
	while (shared != NULL && shared->is_private)
		shared = edition_at(resident, shared->next);
	if (shared != NULL && shared->as_of == pg_atomic_read_u64(&resident->shared->campaign_changes))
		pin(edition, shared);
	LWLockRelease(&resident->shared->edition_lock);
	return edition->shared != NULL;
}

/* Add the counts of those campaigns that both arrays have.  Both are in the order of ids. */
static void
merge_counters(AimCounter *into, int ninto, const AimCounter *from, int nfrom)
{
	const AimCounter *end = from + nfrom;

	for (AimCounter *counter = into; counter < into + ninto; counter++)
	{
		while (from < end && from->campaign < counter->campaign)
			from++;
		if (from < end && from->campaign == counter->campaign)
		{
			/* We go from newer editions to older, and so the first error seen is the last. */
			const char *last_error = counter->errors > 0 ? NULL : from->last_error;

			aim_counter_add(counter,
							&(AimCounts){from->matches, from->firings, from->errors, last_error});
		}
	}
}

/*
 * Take over the counts of older editions, and free them.  A transaction announces its changes
 * before it unpins, so if there has been none since "heir" was built, no campaign is missing in it.
 */
static void
inherit(AimResident *resident, AimSharedEdition *heir)
{
	AimRef *link = &heir->next;
	AimSharedEdition *old;

	if (heir->as_of != pg_atomic_read_u64(&resident->shared->campaign_changes))
		return;

	while ((old = edition_at(resident, *link)) != NULL)
	{
		AimRef ref = *link;

		if (old->pins > 0)
		{
			link = &old->next;
			continue;
		}
		merge_counters(heir->counters, heir->ncounters, old->counters, old->ncounters);
		*link = old->next;
		aim_pool_free(&resident->pool, ref, old->size_bytes);
	}
}

static void
install(AimEdition *edition, const AimIndex *index, uint64 as_of, bool is_private)
{
	AimResident *resident = edition->resident;
	Size size_bytes = counters_end(index->ncampaigns) +
					  (is_private ? 0 : index->size_bytes + AIM_INDEX_ALIGNMENT);
	AimRef ref = aim_pool_allocate(&resident->pool, size_bytes);
	AimSharedEdition *shared = aim_pool_address(&resident->pool, ref);

	memset(shared, 0, counters_end(index->ncampaigns));
	shared->size_bytes = size_bytes;
	shared->serial = pg_atomic_add_fetch_u64(&resident->shared->last_serial, 1);
	shared->as_of = as_of;
	shared->is_private = is_private;
	shared->ncounters = index->ncampaigns;
	for (int i = 0; i < index->ncampaigns; i++)
		shared->counters[i].campaign = aim_index_campaign(index, i)->id;
	if (!is_private)
		memcpy(shared_index(shared), index, index->size_bytes);

	LWLockAcquire(&resident->shared->edition_lock, LW_EXCLUSIVE);
	shared->next = resident->shared->editions;
	resident->shared->editions = ref;
	pin(edition, shared);
	if (!is_private)
		inherit(resident, shared);
	LWLockRelease(&resident->shared->edition_lock);
}

static void
build(AimEdition *edition, const AimMatrix *matrix, bool is_private)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim index build", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	uint64 as_of = pg_atomic_read_u64(&edition->resident->shared->campaign_changes);
	const AimIndex *index = aim_index_build(matrix);

	if (is_private)
		edition->index = memcpy(MemoryContextAlloc(TopTransactionContext, index->size_bytes), index,
								index->size_bytes);
	install(edition, index, as_of, is_private);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}

/*
 * The campaigns as this transaction should see them now.  The index is good until the next call,
 * or the end of the subtransaction.
 */
AimEdition *
aim_edition_open(AimResident *resident, const AimMatrix *matrix)
{
	bool is_private = has_own_changes(resident);
	AimEdition *edition;

	aim_barrier_pass(resident);

	for (edition = editions; edition != NULL; edition = edition->next)
	{
		if (edition->resident != resident || edition->index == NULL)
			continue;
		if (edition->shared->as_of == pg_atomic_read_u64(&resident->shared->campaign_changes) &&
			edition->shared->is_private == is_private &&
			(!is_private || edition->own_changes == own_changes))
			return edition;
		if (edition->shared->is_private)
			pfree(unconstify(AimIndex *, edition->index));
		edition->index = NULL;
	}

	edition = MemoryContextAllocZero(TopTransactionContext, sizeof(AimEdition));
	edition->level = GetCurrentTransactionNestLevel();
	edition->resident = resident;
	edition->own_changes = own_changes;

	if (is_private)
		build(edition, matrix, true);
	else if (!pin_current(edition))
	{
		aim_resident_lock(matrix->relid, AIM_LOCK_CAMPAIGNS, false, true);
		if (!pin_current(edition))
			build(edition, matrix, false);
		aim_resident_unlock(matrix->relid, AIM_LOCK_CAMPAIGNS, false);
	}
	return edition;
}

/* This transaction changes the campaigns of a locked matrix, or what they mean. */
void
aim_edition_outdate(const AimMatrix *matrix)
{
	AimResident *resident = aim_resident_open(matrix);
	int level = GetCurrentTransactionNestLevel();
	Change *change;

	own_changes++;
	for (change = changes; change != NULL && change->level == level; change = change->next)
		if (change->resident == resident)
			return;

	change = MemoryContextAlloc(TopTransactionContext, sizeof(Change));
	*change = (Change){changes, level, resident};
	changes = change;
}

/* Fill in the committed counts of the campaigns whose ids, in rising order, the counters have. */
void
aim_edition_read_counters(AimResident *resident, AimCounter *counters, int count)
{
	aim_barrier_pass(resident);

	LWLockAcquire(&resident->shared->edition_lock, LW_SHARED);
	for (const AimSharedEdition *shared = edition_at(resident, resident->shared->editions);
		 shared != NULL; shared = edition_at(resident, shared->next))
		merge_counters(counters, count, shared->counters, shared->ncounters);
	LWLockRelease(&resident->shared->edition_lock);
}

bool
aim_edition_has_changes(void)
{
	return changes != NULL;
}

void
aim_edition_at_subcommit(int level)
{
	for (AimEdition *edition = editions; edition != NULL; edition = edition->next)
	{
		aim_tally_at_subcommit(&edition->tally, level);
		edition->level = Min(edition->level, level - 1);
	}
	for (Change *change = changes; change != NULL && change->level == level; change = change->next)
		change->level--;
}

void
aim_edition_before_commit(void)
{
	for (const Change *change = changes; change != NULL; change = change->next)
		aim_barrier_raise(change->resident);
}

/* Changes are announced after a rollback too, so that their private editions get freed. */
static void
end_level(int level)
{
	for (; changes != NULL && changes->level >= level; changes = changes->next)
	{
		pg_atomic_fetch_add_u64(&changes->resident->shared->campaign_changes, 1);
		own_changes++;
	}

	for (; editions != NULL && editions->level >= level; editions = editions->next)
	{
		LWLockAcquire(&editions->resident->shared->edition_lock, LW_EXCLUSIVE);
		aim_tally_add_to(editions->tally, editions->shared->counters);
		editions->shared->pins--;
		LWLockRelease(&editions->resident->shared->edition_lock);
	}
}

void
aim_edition_at_abort(int level)
{
	for (AimEdition *edition = editions; edition != NULL; edition = edition->next)
		aim_tally_at_abort(&edition->tally, level);
	end_level(level);
}

void
aim_edition_at_commit(void)
{
	end_level(1);
}
