/*
 * deadlines.c
 *		Finding the profiles that have something due, without looking at the others.
 *
 * Each group of slots has a lower bound on each deadline of its profiles, and each stripe one on
 * those of its groups.  A new version lowers them if need be, which mostly it does not.  A search
 * skips what is bounded by a later time than it looks for, and sets the bounds of the rest to their
 * true values.  So nothing is stored, and a writer neither allocates nor takes another lock.
 *
 * For profiles that are not in memory there is one more bound, on their attempts.  It begins as
 * unknown, eviction lowers it, and a scan of the tables sets it.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compat.h"
#include "store/deadlines.h"
#include "store/deadlines_internal.h"

/* Atomically lower a bound to "time", unless it is that early already. */
static inline void
lower_bound(pg_atomic_uint64 *bound, TimestampTz time)
{
	uint64 old = pg_atomic_read_u64(bound);

	while (time < (TimestampTz) old && !pg_atomic_compare_exchange_u64(bound, &old, (uint64) time))
		;
}

/* Return a deadline of a slot's version.  An uncached one counts as due, so that it is fetched. */
static inline TimestampTz
deadline_of(AimStore *store, AimRef ref, AimDeadline deadline)
{
	const AimAttemptsHeader *attempts;

	if (!aim_store_profile_exists(ref))
		return ref == AIM_UNCACHED && deadline == AIM_DEADLINE_ATTEMPT ? DT_NOBEGIN : DT_NOEND;
	if (deadline == AIM_DEADLINE_LAST_EVENT)
		return aim_version_words(aim_object_at(&store->pool, ref))[AIM_WORD_LAST_EVENT_AT];
	attempts = aim_version_attempts_header(&store->pool, aim_object_at(&store->pool, ref));
	return attempts != NULL ? attempts->due_at : DT_NOEND;
}

/* Lower the bounds for a slot's new version.  The caller has locked its group exclusively. */
void
aim_deadlines_enter(AimStore *store, AimSlotGroup *group, uint32 number)
{
	for (AimDeadline deadline = 0; deadline < AIM_NDEADLINES; deadline++)
	{
		TimestampTz time =
			deadline_of(store, group->slots[number % AIM_GROUP_SLOTS].version, deadline);

		if (likely(time >= group->deadlines[deadline]))
			continue;
		group->deadlines[deadline] = time;
		lower_bound(&aim_store_stripe(store, number / AIM_STRIPE_SLOTS)->deadlines[deadline], time);
	}
}

/* Note that a version is leaving memory.  The caller has locked its partition of the directory. */
void
aim_deadlines_note_eviction(AimStore *store, AimRef version)
{
	lower_bound(&store->shared->evicted_due_at, deadline_of(store, version, AIM_DEADLINE_ATTEMPT));
}

/*
 * Return a bitmap of a locked group's slots whose deadline is no later than a time, and set its
 * bound.
 */
static uint64
search_group(AimStore *store, AimSlotGroup *group, AimDeadline deadline, TimestampTz through)
{
	TimestampTz earliest = DT_NOEND;
	uint64 found = 0;

	for (int i = 0; i < AIM_GROUP_SLOTS; i++)
		if (aim_store_profile_exists(group->slots[i].version))
			aim_prefetch(aim_object_at(&store->pool, group->slots[i].version));
	for (int i = 0; deadline == AIM_DEADLINE_ATTEMPT && i < AIM_GROUP_SLOTS; i++)
		if (aim_store_profile_exists(group->slots[i].version))
			aim_version_prefetch_refs(&store->pool,
									  aim_object_at(&store->pool, group->slots[i].version));
	for (int i = 0; i < AIM_GROUP_SLOTS; i++)
	{
		TimestampTz time = deadline_of(store, group->slots[i].version, deadline);

		earliest = Min(earliest, time);
		found |= (uint64) (time <= through) << i;
	}
	group->deadlines[deadline] = earliest;
	return found;
}

/*
 * Set the bitmap in "found" of each of a stripe's groups that has such slots, and set the stripe's
 * bound.  A writer that comes to a group after us lowers that itself.  The caller holds the lock
 * of the deadlines, so no search sees the bound before it is complete.
 */
static void
search_stripe(AimStore *store, uint32 stripe, AimDeadline deadline, TimestampTz through,
			  uint64 *found)
{
	pg_atomic_uint64 *bound = &aim_store_stripe(store, stripe)->deadlines[deadline];
	TimestampTz old = (TimestampTz) pg_atomic_exchange_u64(bound, DT_NOEND);

	PG_TRY();
	{
		uint32 end = Min(aim_store_nslots(store), (stripe + 1) * AIM_STRIPE_SLOTS);

		for (uint32 first = stripe * AIM_STRIPE_SLOTS; first < end; first += AIM_GROUP_SLOTS)
		{
			AimSlotGroup *group = aim_store_group(store, first);

			LWLockAcquire(&group->lock, LW_EXCLUSIVE);
			if (group->deadlines[deadline] <= through)
				found[first % AIM_STRIPE_SLOTS / AIM_GROUP_SLOTS] =
					search_group(store, group, deadline, through);
			lower_bound(bound, group->deadlines[deadline]);
			LWLockRelease(&group->lock);
		}
	}
	PG_CATCH();
	{
		/* Mapping more of the pool can fail. */
		lower_bound(bound, old);
		PG_RE_THROW();
	}
	PG_END_TRY();
}

/*
 * List up to "limit" slots, from "*next_slot" on, whose committed versions have a deadline no later
 * than "through".  "*next_slot" is set to where the next call should go on, or to AIM_NO_SLOT after
 * the last.  Any of them may have changed by the time that it is claimed.
 */
List *
aim_deadlines_find(AimStore *store, AimDeadline deadline, TimestampTz through, uint32 *next_slot,
				   int limit)
{
	uint32 nstripes = aim_stripes_count(aim_store_nslots(store));
	List *slots = NIL;

	for (uint32 stripe = *next_slot / AIM_STRIPE_SLOTS; stripe < nstripes; stripe++)
	{
		uint64 found[AIM_STRIPE_GROUPS] = {0};

		CHECK_FOR_INTERRUPTS();
		LWLockAcquire(&store->shared->deadlines_lock, LW_EXCLUSIVE);
		while (stripe < nstripes &&
			   (TimestampTz) pg_atomic_read_u64(
				   &aim_store_stripe(store, stripe)->deadlines[deadline]) > through)
			stripe++;
		if (stripe < nstripes)
			search_stripe(store, stripe, deadline, through, found);
		LWLockRelease(&store->shared->deadlines_lock);

		for (int group = 0; group < AIM_STRIPE_GROUPS; group++)
		{
			for (uint64 bits = found[group]; bits != 0; bits &= bits - 1)
			{
				uint32 slot = stripe * AIM_STRIPE_SLOTS + group * AIM_GROUP_SLOTS +
							  pg_rightmost_one_pos64(bits);

				if (slot < *next_slot)
					continue;
				slots = lappend_int(slots, (int) slot);
				*next_slot = slot + 1;
				if (list_length(slots) >= limit)
					return slots;
			}
		}
	}
	*next_slot = AIM_NO_SLOT;
	return slots;
}

/*
 * Begin a scan of the tables for attempts that are due by "through", and return its number.
 * Returns 0 if no profile outside memory can have one.  The caller takes its snapshot afterwards.
 */
uint64
aim_deadlines_begin_stored(AimStore *store, TimestampTz through)
{
	AimSharedStore *shared = store->shared;
	uint64 number = 0;

	LWLockAcquire(&shared->deadlines_lock, LW_EXCLUSIVE);
	if (Min(shared->stored_due_at, (TimestampTz) pg_atomic_read_u64(&shared->evicted_due_at)) <=
		through)
	{
		TimestampTz evicted =
			(TimestampTz) pg_atomic_exchange_u64(&shared->evicted_due_at, DT_NOEND);

		shared->stored_due_at = Min(shared->stored_due_at, evicted);
		number = ++shared->nstored_scans;
	}
	LWLockRelease(&shared->deadlines_lock);
	return number;
}

/*
 * End the scan of the tables that has this number, and record that no profile outside memory has an
 * attempt due before "due_at".  The result is ignored if another scan has begun since, because that
 * one has reset the bound for the evictions in between.
 */
void
aim_deadlines_end_stored(AimStore *store, uint64 number, TimestampTz due_at)
{
	LWLockAcquire(&store->shared->deadlines_lock, LW_EXCLUSIVE);
	if (store->shared->nstored_scans == number)
		store->shared->stored_due_at = due_at;
	LWLockRelease(&store->shared->deadlines_lock);
}
