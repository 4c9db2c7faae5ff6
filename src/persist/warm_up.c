/*
 * warm_up.c
 *		Filling free memory with the profiles that are not in it.
 *
 * A maintenance process does this after a restart, and whenever memory has room again.  So does a
 * scan, if all profiles fit, since that costs no more than to read them.  It evicts nothing.  If it
 * gets through all profiles with no eviction meanwhile, the store is complete.
 *
 * It goes in steps, each with its own snapshot, and the store remembers how far it has come.  No
 * slot is freed during a step, or else the step ends.  So a key that is still uncached has not
 * changed since the snapshot.
 *
 * It makes one pass over the state table, and replays the backlog on each row.  A flush can move a
 * row behind that pass, but only of a profile that is in memory or in the backlog.  So the keys of
 * the backlog come second.  If that has been trimmed by then, the warm-up starts again.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "access/table.h"
#include "miscadmin.h"
#include "storage/ipc.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "expr/sandbox.h"
#include "persist/damage.h"
#include "persist/flush.h"
#include "persist/log.h"
#include "persist/store_state.h"
#include "persist/stored_read.h"
#include "persist/unreadable.h"
#include "persist/warm_up.h"
#include "shmem/fault.h"
#include "shmem/memory.h"
#include "shmem/monotonic.h"
#include "store/backlog.h"
#include "store/directory.h"
#include "store/slot.h"
#include "matrix/cache.h"

/* How long a step takes, roughly. */
#define AIM_STEP_MS 200

/* No warm-up begins this soon after an eviction. */
#define AIM_QUIET_MS 1000

/* After so many profiles, a step checks that the rest are still worth bringing in. */
#define AIM_PROFILES_PER_CHECK 256

/* With fewer profiles in memory than this, their average size is not known. */
#define AIM_FEW_CACHED 100

/* How a step ends. */
typedef enum Outcome
{
	OUTCOME_PAUSED, /* there is more to do */
	OUTCOME_STOPPED,
	OUTCOME_DONE,
} Outcome;

typedef struct Step
{
	const AimMatrix *matrix;
	AimStore *store;
	AimWarmUpState *state;
	bool wants_all; /* should it stop as soon as the rest is known not to fit? */
	int64 start_us;
	int64 nfilled;
	uint64 pool_bytes; /* the pool's size when the area last had room, or the step began */
	AimStoredRead *read;
	MemoryContext scratch;
	AimStoredProfile profile; /* has the version that is being built, if any */
	AimGaugeDelta delta;

	/* The pool's settings before the step. */
	void (*make_room)(AimPool *pool, Size size_bytes);
	bool was_limited;
} Step;

/* Return how much memory a matrix could fill without evicting anything. */
static uint64
room_for(const AimMatrixStatus *status)
{
	return aim_memory_room_bytes() + Max(status->free_bytes - status->retained_bytes, 0);
}

/* Return true if the profiles that are not in memory seem to fit there. */
static bool
rest_fits(const AimMatrixStatus *status)
{
	int64 used_bytes = status->memory_bytes - status->free_bytes - status->cache_bytes -
					   status->secondary_bytes - status->backlog_bytes;

	return status->cached_profiles < AIM_FEW_CACHED ||
		   (double) used_bytes / (double) status->cached_profiles *
				   (double) (status->profiles - status->cached_profiles) <=
			   (double) room_for(status);
}

/*
 * Return true if a matrix lacks profiles that are worth bringing in.  Unless all of them fit, a
 * quarter of the memory is left to the profiles that events ask for, of whichever matrix.
 */
static bool
is_worthwhile(const AimMatrixStatus *status, bool wants_all)
{
	const AimStoreState *state = (const AimStoreState *) &status->store_special;

	return status->loaded && !status->is_complete && !status->wants_flush &&
		   aim_monotonic_has_passed(status->evicted_us, AIM_QUIET_MS) &&
		   room_for(status) > state->warm_up.min_room_bytes &&
		   (rest_fits(status) ||
			(!wants_all && aim_memory_room_bytes() > aim_memory_limit_bytes() / 4));
}

/* Return true if a maintenance process should call aim_warm_up_continue() for a matrix. */
bool
aim_warm_up_is_due(const AimMatrixStatus *status)
{
	return is_worthwhile(status, false);
}

/* Return true if a scan of an incomplete store would first try to bring in all other profiles. */
bool
aim_warm_up_precedes_scan(const AimMatrixStatus *status)
{
	return is_worthwhile(status, true);
}

/* Add the step's changes to the store's gauges, and return the matrix's status. */
static AimMatrixStatus
read_status(Step *step)
{
	AimMatrixStatus status;

	aim_store_move_gauges(step->store, &step->delta);
	step->delta = (AimGaugeDelta){0};
	aim_status_read(step->matrix->relid, &status);
	return status;
}

/*
 * Return true if there is room for a profile that takes "size_bytes".  If there is not, no warm-up
 * is tried again until there is clearly more.
 */
static bool
has_room(Step *step, Size size_bytes)
{
	AimPool *pool = &step->store->pool;
	AimMatrixStatus status;

	/* A profile has pieces of other sizes too, so the pool may have had to take some headroom. */
	if (aim_memory_room_bytes() > 0)
		step->pool_bytes = pool->shared->size_bytes;
	if (likely(aim_pool_has_room(pool, aim_version_bytes(step->matrix->layout->shape))) &&
		pool->shared->size_bytes == step->pool_bytes && aim_memory_is_within_limit(0) &&
		(size_bytes == 0 || size_bytes <= aim_memory_room_bytes() + aim_pool_free_bytes(pool)))
		return true;
	status = read_status(step);
	step->state->min_room_bytes = room_for(&status) + room_for(&status) / 4 + BLCKSZ;
	return false;
}

/* Hand the profile that has been built to a key's slot.  Returns false if the step must stop. */
static bool
fill(Step *step, AimKey key)
{
	AimMatrixStatus status;

	aim_fault_at_step("warm up");
	if (!aim_directory_fill(step->store, key, &step->profile, step->state->nevictions,
							&step->delta))
	{
		aim_object_replace(&step->store->pool, &step->profile.copy.version, AIM_NO_REF);
		return aim_store_nevictions(step->store) == step->state->nevictions;
	}
	step->profile.copy.version = AIM_NO_REF;
	if (++step->nfilled % AIM_PROFILES_PER_CHECK != 0)
		return true;
	status = read_status(step);
	return is_worthwhile(&status, step->wants_all);
}

static bool
is_out_of_time(const Step *step)
{
	return aim_monotonic_has_passed(step->start_us, AIM_STEP_MS);
}

/* Bring in the keys of a log row's records.  Returns false if the step must stop. */
static bool
fill_from_records(Step *step, AimDecoder decoder)
{
	AimRecord record;
	AimKey key;

	while (aim_decode_record_head(&decoder, &record, &key))
	{
		if (aim_key_is_lost(key) || !aim_directory_is_uncached(step->store, key))
			continue;
		if (!has_room(step, 0))
			return false;
		aim_stored_read_into(step->read, key, &step->store->pool, &step->profile);
		if (!fill(step, key))
			return false;
	}
	return true;
}

/*
 * Bring in the uncached keys that the log names, from where the last step stopped.  If the log has
 * been trimmed since the load, have the warm-up start again instead.
 */
static Outcome
fill_from_log(Step *step)
{
	Snapshot snapshot = aim_stored_read_snapshot(step->read);
	AimLogListing listing = aim_log_list(step->matrix, snapshot, true);
	Relation log = table_open(step->matrix->parts.relids[AIM_PART_LOG], NoLock);
	MemoryContext caller = MemoryContextSwitchTo(step->scratch);
	Outcome outcome = OUTCOME_DONE;

	if (listing.nrows == 0 ||
		listing.rows[0].batch != aim_store_state(step->store)->first_backlog_batch)
	{
		step->state->nevictions = 0;
		outcome = OUTCOME_PAUSED;
	}

	/* A long listing must not use up the step. */
	step->start_us = aim_monotonic_us();
	for (const AimLogRow *row = listing.rows;
		 row < listing.rows + listing.nrows && outcome == OUTCOME_DONE; row++)
	{
		CHECK_FOR_INTERRUPTS();
		if (row->batch < step->state->next_batch || row->part < 0)
			continue;
		if (row->batch > step->state->next_batch && is_out_of_time(step))
			outcome = OUTCOME_PAUSED;
		else if (!fill_from_records(step, aim_log_fetch(step->matrix, log, snapshot, row)))
			outcome = OUTCOME_STOPPED;
		step->state->next_batch = row->batch;
		MemoryContextReset(step->scratch);
	}
	MemoryContextSwitchTo(caller);
	table_close(log, NoLock);
	return outcome;
}

/*
 * Estimate the memory that a row's profile takes if it is big or has a long row, or else return 0.
 */
static Size
measure(const Step *step, const AimStateTableRow *row, AimKey key)
{
	Size before_bytes;
	AimStoredProfile trial;

	if (likely(toast_raw_datum_size(row->body) <= BLCKSZ))
		return aim_state_row_head(step->matrix, row).size_bytes;
	before_bytes = MemoryContextMemAllocated(step->scratch, false);
	aim_stored_read_decode(step->matrix, row, key, &aim_local_pool, &trial);
	return MemoryContextMemAllocated(step->scratch, false) - before_bytes;
}

/* Note if a row that is not needed has a key that is lost, or that is another row's too. */
static void
check_key(Step *step, const AimStateTableRow *row, AimKey key)
{
	if (!aim_key_is_lost(key))
	{
		uint32 slot = aim_directory_find(step->store, key);
		AimStateTableLookup *lookup;
		bool is_duplicate;

		if (slot == AIM_NO_SLOT || aim_slot_may_be_stored_at(step->store, slot, &row->tid))
			return;
		lookup = aim_state_table_begin_lookup(step->matrix, aim_stored_read_snapshot(step->read));
		is_duplicate = aim_state_table_has_duplicate(lookup, row, key);
		aim_state_table_end_lookup(lookup);
		if (!is_duplicate)
			return;
		aim_unreadable_report_duplicate(step->matrix);
	}
	aim_store_state(step->store)->may_have_bad_keys = true;
}

/* Bring in a row's profile, unless it is in memory.  Returns false if the step must stop. */
static bool
fill_from_row(Step *step, AimStateTableRow *row)
{
	AimKey key = aim_state_table_key(step->matrix, row);

	if (aim_key_is_lost(key) || !aim_directory_is_uncached(step->store, key))
	{
		check_key(step, row, key);
		return true;
	}
	if (!has_room(step, measure(step, row, key)))
		return false;
	aim_stored_read_row(step->read, row, key, &step->store->pool, &step->profile);
	return fill(step, key);
}

/* Bring in the uncached profiles of the state table, from the block where the last step stopped. */
static Outcome
fill_from_table(Step *step)
{
	AimWarmUpState *state = step->state;
	Relation table = table_open(step->matrix->parts.relids[AIM_PART_STATE], NoLock);
	Outcome outcome = OUTCOME_DONE;
	AimStateTableScan scan;
	AimStateTableRow row;
	MemoryContext caller;

	if (state->state_file != table->rd_locator.relNumber)
		state->next_block = 0;
	state->state_file = table->rd_locator.relNumber;
	table_close(table, NoLock);

	scan = aim_state_table_begin_scan_at(step->matrix, aim_stored_read_snapshot(step->read),
										 state->next_block);
	caller = MemoryContextSwitchTo(step->scratch);
	while (outcome == OUTCOME_DONE && aim_state_table_next(&scan, &row))
	{
		CHECK_FOR_INTERRUPTS();
		if (ItemPointerGetBlockNumber(&row.tid) > state->next_block && is_out_of_time(step))
			outcome = OUTCOME_PAUSED;
		else if (!row.is_header && !fill_from_row(step, &row))
			outcome = OUTCOME_STOPPED;
		state->next_block = ItemPointerGetBlockNumber(&row.tid);
		MemoryContextReset(step->scratch);
	}
	MemoryContextSwitchTo(caller);
	aim_state_table_end_scan(&scan);
	return outcome;
}

/*
 * Do the work of one step, under a fresh snapshot.  The warm-up starts again if there has been an
 * eviction since the last step.  After the last profile, mark the store as complete.
 */
static Outcome
fill_some(Step *step)
{
	AimWarmUpState *state = step->state;
	uint64 nevictions = aim_store_nevictions(step->store);
	Outcome outcome = OUTCOME_PAUSED;
	ErrorContextCallback context;
	AimSandbox sandbox;

	if (state->nevictions != nevictions)
		*state = (AimWarmUpState){nevictions, .needs_log = aim_backlog_exists(step->store)};
	state->min_room_bytes = 0;

	step->read = aim_stored_read_begin_uncached(step->matrix, step->store);
	PushActiveSnapshot(aim_stored_read_snapshot(step->read));
	aim_sandbox_enter(&sandbox, step->matrix->owner, step->matrix->zone);
	aim_damage_push_context(&context, step->matrix);
	if (state->is_past_table)
		outcome = fill_from_log(step);
	else if ((outcome = fill_from_table(step)) == OUTCOME_DONE && state->needs_log)
	{
		state->is_past_table = true;
		outcome = OUTCOME_PAUSED;
	}
	error_context_stack = context.previous;
	aim_sandbox_leave(&sandbox);
	PopActiveSnapshot();
	aim_stored_read_end(step->read);

	if (outcome == OUTCOME_DONE)
		aim_store_mark_complete(step->store, nevictions);
	return outcome;
}

/* Leave the store in order after a step, also if an error or the process's exit has ended it. */
static void
end_step(int code, Datum arg)
{
	const Step *step = (const Step *) DatumGetPointer(arg);
	AimPool *pool = &step->store->pool;

	aim_object_release(pool, step->profile.copy.version);
	aim_store_move_gauges(step->store, &step->delta);
	pool->make_room = step->make_room;
	pool->limited = step->was_limited;
}

/* Take one step, if that is worthwhile.  Returns true if there is more to do. */
static bool
take_step(const AimMatrix *matrix, AimStore *store, bool wants_all)
{
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim warm-up", ALLOCSET_DEFAULT_SIZES));
	Step *step = palloc(sizeof(Step));
	AimPool *pool = &store->pool;
	volatile bool has_more = false;
	AimMatrixStatus status;

	/* A scan that waits for the warm-up lock may have the tables locked, so those come first. */
	aim_stored_read_lock_tables(matrix);
	aim_handle_lock(matrix->relid, AIM_LOCK_WARM_UP, false, true);
	*step = (Step){matrix,
				   store,
				   &aim_store_state(store)->warm_up,
				   wants_all,
				   aim_monotonic_us(),
				   .pool_bytes = pool->shared->size_bytes,
				   .make_room = pool->make_room,
				   .was_limited = pool->limited,
				   .scratch = AllocSetContextCreate(CurrentMemoryContext, "aim warm-up row",
													ALLOCSET_DEFAULT_SIZES)};
	status = read_status(step);

	/* We check for room ourselves, so that nothing is evicted and no query fails. */
	pool->make_room = NULL;
	pool->limited = false;
	PG_ENSURE_ERROR_CLEANUP(end_step, PointerGetDatum(step));
	{
		has_more = is_worthwhile(&status, wants_all) && fill_some(step) == OUTCOME_PAUSED;
	}
	PG_END_ENSURE_ERROR_CLEANUP(end_step, PointerGetDatum(step));
	end_step(0, PointerGetDatum(step));

	aim_pool_return_freed();
	aim_handle_unlock(matrix->relid, AIM_LOCK_WARM_UP, false);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
	return has_more;
}

/* Bring more of a locked matrix's profiles into memory.  Returns true if more should follow. */
bool
aim_warm_up_continue(const AimMatrix *matrix, AimStore *store)
{
	return take_step(matrix, store, false);
}

/*
 * Make the store of a locked matrix complete, if that is possible without evicting anything.  A
 * transaction that has flushed must not: it no longer sees the backlog, which a rollback restores.
 * Nor must one that has changed the definition, since it would leave out what it has dropped.
 */
void
aim_warm_up_for_scan(const AimMatrix *matrix, AimStore *store)
{
	AimMatrixStatus status;

	while (unlikely(!aim_store_is_complete(store)) && !aim_flush_is_pending() &&
		   !aim_matrix_may_be_redefined(matrix) && aim_status_read(matrix->relid, &status) &&
		   aim_warm_up_precedes_scan(&status) && take_step(matrix, store, true))
		;
}
