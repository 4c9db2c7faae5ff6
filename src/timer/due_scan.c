/*
 * due_scan.c
 *		Finding the profiles that have an absence or the end of a period due.
 *
 * In memory they are found by their deadlines (store/deadlines.c), whatever the number of profiles.
 * The others take a scan of the tables.  The worker spends at most a tenth of its time on that, so
 * they may fire later.
 */
#include "postgres.h"

#include "utils/snapmgr.h"

#include "persist/load.h"
#include "persist/stored_read.h"
#include "pipeline/dequeue.h"
#include "shmem/monotonic.h"
#include "store/barrier.h"
#include "store/deadlines.h"
#include "store/directory.h"
#include "store/newest.h"
#include "timer/due_scan.h"

/* After a scan of the tables, the worker waits so many times as long before the next. */
#define AIM_STORED_SCAN_PAUSE 9

/* The worker takes so many profiles from memory at a time, and the rest at its next turn. */
#define AIM_MAX_DUE_CANDIDATES 65536

typedef struct DueScan
{
	AimMatrix *matrix;
	AimMatrixHandle *handle;
	AimStore *store;
	TimestampTz through;

	/* The result, in the caller's memory context. */
	MemoryContext result_context;
	AimKeySet *found;
	List *candidates;
} DueScan;

/* Return the time by which a matrix's attempts are due now, or DT_NOBEGIN if none is. */
TimestampTz
aim_due_scan_through(AimMatrix *matrix, AimStore *store)
{
	TimestampTz clock = aim_matrix_clock(matrix, aim_newest_time(store, matrix));

	if (aim_matrix_is_async(matrix) && !matrix->definition->event_clock)
		clock = aim_dequeue_applied_through(matrix, clock);
	return Min(clock, END_TIMESTAMP - 1);
}

static void
add_candidate(DueScan *scan, AimKey key)
{
	MemoryContext caller = MemoryContextSwitchTo(scan->result_context);

	if (aim_keyset_add(scan->found, &key) == (uint32) list_length(scan->candidates))
	{
		AimTimerCandidate *candidate = palloc(sizeof(AimTimerCandidate));

		*candidate = (AimTimerCandidate){key};
		scan->candidates = lappend(scan->candidates, candidate);
	}
	MemoryContextSwitchTo(caller);
}

/* Return when a version's earliest attempt is due, or DT_NOEND if it has none. */
static TimestampTz
due_at(AimPool *pool, AimRef version)
{
	const AimAttemptsHeader *header =
		aim_store_profile_exists(version)
			? aim_version_attempts_header(pool, aim_object_at(pool, version))
			: NULL;

	return header != NULL ? header->due_at : DT_NOEND;
}

/* Find up to "limit" committed profiles in memory, and those that this transaction has changed. */
static void
scan_memory(DueScan *scan, int limit)
{
	AimStore *store = scan->store;
	const AimWriteSet *own = store->writes;
	ListCell *slot;
	AimKey key;

	foreach (slot,
			 aim_deadlines_find(store, AIM_DEADLINE_ATTEMPT, scan->through, &(uint32){0}, limit))
		if (aim_row_copy_key_of_slot(store, lfirst_int(slot), &key))
			add_candidate(scan, key);
	for (Size i = 0; own != NULL && i < own->nwrites; i++)
	{
		aim_writes_prefetch_deadlines(own, i, true);
		if (due_at(&store->pool, own->writes[i].version) <= scan->through)
			add_candidate(scan, (AimKey){aim_slot_key_word(store, own->writes[i].slot),
										 aim_slot_hash(store, own->writes[i].slot)});
	}
}

/* Find the profiles in the tables, unless none outside memory can be due. */
static void
scan_tables(DueScan *scan)
{
	uint64 number = aim_deadlines_begin_stored(scan->store, scan->through);
	int64 began_us = aim_monotonic_us();
	TimestampTz earliest = DT_NOEND;
	AimStoredProfile profile;
	AimStoredRead *read;
	MemoryContext caller;
	Snapshot snapshot;
	AimKey key;

	if (number == 0)
		return;
	snapshot = aim_stored_read_take_snapshot(scan->matrix);
	read = aim_stored_read_begin(scan->matrix, snapshot, AIM_SCOPE_LATEST);
	aim_stored_read_rewind(read);
	caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim stored profile", ALLOCSET_DEFAULT_SIZES));
	while (aim_stored_read_next(read, &key, &profile))
	{
		TimestampTz time = due_at(&aim_local_pool, profile.copy.version);

		if (time <= scan->through)
			add_candidate(scan, key);
		if (time < earliest && aim_directory_is_uncached(scan->store, key))
			earliest = time;
		MemoryContextReset(CurrentMemoryContext);
	}
	MemoryContextDelete(MemoryContextSwitchTo(caller));
	aim_stored_read_end(read);
	UnregisterSnapshot(snapshot);

	aim_deadlines_end_stored(scan->store, number, earliest);
	aim_handle_set(scan->handle, AIM_VARIABLE_NEXT_DUE_SCAN_US,
				   aim_monotonic_us() + (aim_monotonic_us() - began_us) * AIM_STORED_SCAN_PAUSE);
}

/*
 * List the profiles of a locked matrix that may have something due, as aim_timer_scan_run() does.
 * The worker may leave some for a later call.
 */
List *
aim_due_scan_run(AimMatrix *matrix, bool is_worker)
{
	DueScan scan = {matrix, aim_handle_open(matrix), .result_context = CurrentMemoryContext,
					.found = aim_keyset_create(matrix->key)};
	uint64 nevictions;
	bool was_complete;

	if (aim_matrix_is_distributed(matrix))
		return NIL;
	MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim due scan", ALLOCSET_DEFAULT_SIZES));
	scan.store = aim_load_store(scan.handle, matrix);
	aim_barrier_pass(scan.handle);
	scan.through = aim_due_scan_through(matrix, scan.store);

	nevictions = aim_store_nevictions(scan.store);
	was_complete = aim_store_is_complete(scan.store);
	scan_memory(&scan, is_worker ? AIM_MAX_DUE_CANDIDATES : PG_INT32_MAX);
	if ((!was_complete || aim_store_nevictions(scan.store) != nevictions) &&
		(!is_worker ||
		 aim_monotonic_us() >= (int64) aim_handle_get(scan.handle, AIM_VARIABLE_NEXT_DUE_SCAN_US)))
		scan_tables(&scan);
	MemoryContextDelete(MemoryContextSwitchTo(scan.result_context));
	return scan.candidates;
}
