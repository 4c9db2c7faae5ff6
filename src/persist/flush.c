/*
 * flush.c
 *		Storing dirty profiles, so that the log can be trimmed.
 *
 * A *flush round* lists the log, passes the commit barrier, stores every dirty slot, and last
 * deletes the log rows that it listed.  It stores the slots in *flush chunks*, which may each have
 * their own transaction.  README says why that is safe at any point of failure.
 *
 * If the store has a backlog, the round also stores the profiles that the log names and that memory
 * lacks.  It rebuilds each from the tables, and does not bring it into memory.
 *
 * Big profiles come after the others, since storing them needs an index of the log (flush_big.c).
 *
 * Dirty bits are cleared only after commit.  A slot's TID is only a guess, so neither a rollback
 * nor a rewrite of the table needs to correct it.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/xact.h"
#include "miscadmin.h"
#include "storage/bufmgr.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "compat.h"
#include "expr/sandbox.h"
#include "persist/budget.h"
#include "persist/fence.h"
#include "persist/flush.h"
#include "persist/flush_big.h"
#include "persist/load.h"
#include "persist/repair.h"
#include "persist/state_writer.h"
#include "persist/store_state.h"
#include "persist/stored_read.h"
#include "settings.h"
#include "shmem/fault.h"
#include "store/backlog.h"
#include "store/barrier.h"
#include "store/directory.h"
#include "store/reclaim.h"
#include "store/row.h"
#include "store/slot.h"
#include "store/swap.h"

/* A table with fewer bytes of dead rows than this is left to autovacuum. */
#define AIM_MIN_DEAD_BYTES ((int64) 1024 * 1024)

/* A profile that takes more memory than this is not copied under its group's lock. */
#define AIM_MAX_COPIED_BYTES (1024 * 1024)

/* One call of aim_flush_continue(), and what is left to do when its transaction ends. */
typedef struct Chunk
{
	AimUndoEntry undo;
	AimMatrixHandle *handle;
	AimStore *store;
	bool has_repaired_keys;
	bool ends_round;
	uint64 backlog_version; /* the one that it clears, if it ends the round */
	int64 trimmed_bytes;
	uint32 parts_to_vacuum;

	/* Valid only during the call. */
	const AimMatrix *matrix;
	AimStateWriter writer;
	Snapshot snapshot;
	MemoryContext context;
	MemoryContext scratch; /* reset after each profile */

	int nflushed;
	AimFlushedSlot flushed[FLEXIBLE_ARRAY_MEMBER];
} Chunk;

/* The chunks that this transaction has begun. */
AimUndoStack aim_flush_undo = {.roll_back = pfree, .merge = aim_undo_never_merge};

/*
 * Free the slots of removed profiles, unless a warm-up is under way, and the index of a backlog
 * that has been stored.  The caller holds the flush lock.
 */
void
aim_flush_free_slots(const AimMatrix *matrix, AimStore *store)
{
	if (!aim_backlog_exists(store))
		aim_backlog_free_index(store);
	if (!aim_handle_lock(matrix->relid, AIM_LOCK_WARM_UP, false, false))
		return;
	aim_reclaim_vacant(store);
	aim_handle_unlock(matrix->relid, AIM_LOCK_WARM_UP, false);
}

/*
 * Begin a flush round: load the matrix if need be, list its log, and wait until every listed batch
 * has marked its slots dirty.  The caller holds the flush lock until the round is over.  The
 * current memory context must last as long.
 */
AimFlushRound
aim_flush_begin(const AimMatrix *matrix)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	AimStore *store = aim_load_store(handle, matrix);
	AimFlushRound round = {.tie = matrix->parts.tie,
						   .store_serial = store->serial,
						   .backlog_version = aim_backlog_version(store),
						   .context = CurrentMemoryContext};
	Snapshot snapshot;

	aim_flush_free_slots(matrix, store);

	CommandCounterIncrement();
	LockRelationOid(matrix->parts.relids[AIM_PART_LOG], RowExclusiveLock);
	snapshot = aim_stored_read_take_snapshot(matrix);
	round.listing = aim_log_list(matrix, snapshot, false);
	if (!aim_store_state(store)->may_have_bad_keys)
		round.phase = aim_backlog_exists(store) ? AIM_FLUSH_BACKLOG : AIM_FLUSH_SLOTS;
	UnregisterSnapshot(snapshot);

	aim_barrier_pass(handle);
	aim_fault_at_step("flush listed");
	return round;
}

/*
 * Rebuild a key's profile from the tables, and store it if it differs from its row.  Returns 1, or
 * 0 if this pass over the log has dealt with the key before.
 */
static int
store_logged_key(Chunk *chunk, AimFlushRound *round, AimStoredRead *read, AimKey key)
{
	uint32 count = aim_keyset_count(round->stored_keys);
	AimStoredProfile profile;
	int64 size_bytes = 0;

	if (aim_keyset_add(round->stored_keys, &key) < count)
		return 0;
	aim_stored_read_into(read, key, &aim_local_pool, &profile);
	if (aim_store_profile_exists(profile.copy.version))
	{
		/* The record may spell the key otherwise than the profile does, as 1.00 for 1.0. */
		key.word = profile.copy.key_word;
		size_bytes = aim_state_table_size(chunk->matrix, &profile.copy);
	}
	if (profile.is_dirty && (size_bytes <= AIM_BIG_BYTES ||
							 !aim_flush_big_append(&chunk->writer, read, key, profile.copy.batch,
												   size_bytes, &profile.tid)))
		aim_state_writer_store(&chunk->writer, key, &profile.copy, size_bytes, &profile.tid);
	aim_fault_at_step("flush backlog");
	return 1;
}

/* List the log for a pass over it, unless that has been done for its present file. */
static void
begin_pass(const Chunk *chunk, AimFlushRound *round, Relation log)
{
	MemoryContext caller = MemoryContextSwitchTo(round->context);

	if (round->stored_keys == NULL || round->log_file != log->rd_locator.relNumber)
	{
		round->pass = aim_log_list(chunk->matrix, chunk->snapshot, true);
		round->log_file = log->rd_locator.relNumber;
		round->next_row = 0;
		round->stored_keys =
			round->big_keys != NULL ? round->big_keys : aim_keyset_create(chunk->matrix->key);
		round->big_keys = NULL;
	}
	aim_keyset_set_desc(round->stored_keys, chunk->matrix->key);
	MemoryContextSwitchTo(caller);
}

/*
 * Store the profiles that the next rows of the log name, about "limit" of them.  Those that are in
 * memory are left to their slots, unless this is AIM_FLUSH_LOG.  Returns false after the last.
 */
static bool
store_logged_keys(Chunk *chunk, AimFlushRound *round, int limit)
{
	Relation log = table_open(chunk->matrix->parts.relids[AIM_PART_LOG], NoLock);
	AimStoredRead *read = aim_stored_read_begin_uncached(chunk->matrix, chunk->store);
	MemoryContext caller;

	begin_pass(chunk, round, log);
	caller = MemoryContextSwitchTo(chunk->scratch);
	while (limit > 0 && round->next_row < round->pass.nrows)
	{
		const AimLogRow *row = &round->pass.rows[round->next_row++];
		AimDecoder decoder = aim_log_fetch(chunk->matrix, log, chunk->snapshot, row);
		AimRecord record;
		AimKey key;

		CHECK_FOR_INTERRUPTS();
		while (row->part >= 0 && aim_decode_record_head(&decoder, &record, &key))
			if (!aim_key_is_lost(key) &&
				(round->phase == AIM_FLUSH_LOG || aim_directory_is_uncached(chunk->store, key)))
				limit -= store_logged_key(chunk, round, read, key);
		MemoryContextReset(chunk->scratch);
	}
	MemoryContextSwitchTo(caller);
	aim_stored_read_end(read);
	table_close(log, NoLock);

	if (round->next_row < round->pass.nrows)
		return true;
	round->stored_keys = NULL;
	return false;
}

/*
 * Store the round's next dirty slots, up to "limit", deleting the rows of removed profiles.  The
 * slots of big profiles are only listed.  Returns false if it finds no more.
 */
static bool
store_dirty_slots(Chunk *chunk, AimFlushRound *round, int limit)
{
	AimStore *store = chunk->store;
	uint64 backlog_version = aim_backlog_version(store);
	MemoryContext caller = MemoryContextSwitchTo(chunk->scratch);
	int64 most_bytes = round->trusts_memory ? PG_INT64_MAX : AIM_BIG_BYTES;
	uint32 number = 0;

	if (round->end_slot == 0)
		round->end_slot = aim_store_nslots(store);
	while (chunk->nflushed < limit &&
		   (number = aim_slot_next_dirty(store, round->next_slot, round->end_slot)) != AIM_NO_SLOT)
	{
		AimFlushedSlot flushed = {.number = number};
		bool is_dirty;
		AimCopy copy;
		AimKey key;

		CHECK_FOR_INTERRUPTS();
		if (number / AIM_GROUP_SLOTS != (round->next_slot - 1) / AIM_GROUP_SLOTS)
			aim_slot_prefetch_dirty(store, number);
		is_dirty =
			aim_row_copy_dirty(store, chunk->matrix->layout, most_bytes, &flushed, &key, &copy);

		/* A key that this chunk has stored may have been evicted, and be back in this slot. */
		if (chunk->nflushed > 0 && aim_backlog_version(store) != backlog_version)
			break;
		round->next_slot = number + 1;
		if (!is_dirty)
			continue;
		if (unlikely(flushed.size_bytes > most_bytes))
		{
			MemoryContextSwitchTo(round->context);
			round->big_slots = lappend_int(round->big_slots, (int) number);
			MemoryContextSwitchTo(chunk->scratch);
			continue;
		}

		aim_state_writer_store(&chunk->writer, key, &copy, flushed.size_bytes, &flushed.tid);
		aim_fault_at_step("flush row");
		chunk->flushed[chunk->nflushed++] = flushed;
		MemoryContextReset(chunk->scratch);
	}
	MemoryContextSwitchTo(caller);
	return number != AIM_NO_SLOT;
}

/*
 * Return the whole profile that a big slot had at "flushed", or a later one, and update "flushed"
 * to match.  A small one is copied from the slot, and any other is built from the tables.  That
 * takes longer, but holds no lock that a commit needs.
 */
static AimCopy
copy_big_slot(Chunk *chunk, AimStoredRead *read, AimFlushedSlot *flushed, AimKey *key)
{
	AimFlushedSlot later = *flushed;
	AimKey later_key;
	AimCopy copy;

	if (aim_row_copy_dirty(chunk->store, chunk->matrix->layout, AIM_MAX_COPIED_BYTES, &later,
						   &later_key, &copy) &&
		later.generation == flushed->generation && copy.version != AIM_UNCACHED)
	{
		*key = later_key;
		flushed->batch = later.batch;
		flushed->size_bytes = later.size_bytes;
		return copy;
	}

	copy = aim_stored_read_as_of(read, *key, flushed->batch);
	if (aim_store_profile_exists(copy.version))
		key->word = copy.key_word;
	return copy;
}

/*
 * Take up to "limit" of the round's big slots off its list, and add those that are still dirty to
 * the chunk.  Returns their keys.  The chunk stops short if it might get a key twice.
 */
static AimKey *
take_big_slots(Chunk *chunk, AimFlushRound *round, int limit)
{
	AimKey *keys = palloc(Min(limit, list_length(round->big_slots)) * sizeof(AimKey));
	uint64 backlog_version = aim_backlog_version(chunk->store);

	while (chunk->nflushed < limit && round->big_slots != NIL)
	{
		AimFlushedSlot flushed = {.number = llast_int(round->big_slots)};
		AimCopy copy;
		bool is_dirty = aim_row_copy_dirty(chunk->store, chunk->matrix->layout, 0, &flushed,
										   &keys[chunk->nflushed], &copy);

		if (chunk->nflushed > 0 && aim_backlog_version(chunk->store) != backlog_version)
			break;
		round->big_slots = list_delete_last(round->big_slots);
		if (is_dirty)
			chunk->flushed[chunk->nflushed++] = flushed;
	}
	return keys;
}

/*
 * Store up to "limit" of the slots that had big profiles.  The log is read under a snapshot that is
 * taken after the slots have been, and so has every record that their versions include.
 */
static void
store_big_slots(Chunk *chunk, AimFlushRound *round, int limit)
{
	MemoryContext caller = MemoryContextSwitchTo(chunk->context);
	AimKey *keys = take_big_slots(chunk, round, limit);
	Snapshot snapshot = aim_stored_read_take_snapshot(chunk->matrix);
	AimStoredRead *read = aim_stored_read_begin(chunk->matrix, snapshot, AIM_SCOPE_ALL);

	MemoryContextSwitchTo(round->context);
	if (round->big_keys == NULL)
		round->big_keys = aim_keyset_create(chunk->matrix->key);
	aim_keyset_set_desc(round->big_keys, chunk->matrix->key);

	MemoryContextSwitchTo(chunk->scratch);
	aim_fault_at_step("flush big");
	for (int i = 0; i < chunk->nflushed; i++)
	{
		AimFlushedSlot *flushed = &chunk->flushed[i];

		CHECK_FOR_INTERRUPTS();
		if (!aim_flush_big_append(&chunk->writer, read, keys[i], flushed->batch,
								  flushed->size_bytes, &flushed->tid))
		{
			AimCopy copy = copy_big_slot(chunk, read, flushed, &keys[i]);

			aim_state_writer_store(&chunk->writer, keys[i], &copy, flushed->size_bytes,
								   &flushed->tid);
		}
		aim_keyset_add(round->big_keys, &keys[i]);
		aim_fault_at_step("flush row");
		MemoryContextReset(chunk->scratch);
	}
	MemoryContextSwitchTo(caller);
	aim_stored_read_end(read);
	UnregisterSnapshot(snapshot);
}

/*
 * Delete the log rows that the round listed, and write the header.  Those rows may be the only
 * record of what the header has, so both must happen in one transaction.
 */
static void
trim(Chunk *chunk, const AimFlushRound *round)
{
	AimFlushState *state = &aim_store_state(chunk->store)->flush;
	MemoryContext caller = MemoryContextSwitchTo(chunk->scratch);
	AimHeader header = {.has_counts = true, .nprofiles = aim_store_ncached(chunk->store)};

	if (round->trusts_memory)
		aim_spending_list(chunk->store, &header.spending);
	else
		header = aim_state_table_header(chunk->writer.lookup);
	if (!header.has_counts)
		header.nprofiles = state->uncounted_profiles;
	header.has_counts = true;

	chunk->trimmed_bytes = aim_log_trim(chunk->matrix, chunk->snapshot, &round->listing, &header);
	header.newest = aim_store_newest(chunk->store);
	header.last_batch = aim_handle_last_batch(chunk->handle);
	aim_budget_prepare_header(chunk->matrix, &header.spending);
	aim_state_writer_write_header(&chunk->writer, &header);
	state->dead_log_bytes +=
		chunk->trimmed_bytes + (int64) round->listing.nrows * AIM_ROW_OVERHEAD_BYTES;
	MemoryContextSwitchTo(caller);
}

/* Return what a round does once it has been through the dirty slots. */
static AimFlushPhase
phase_after_slots(const Chunk *chunk, const AimFlushRound *round)
{
	if (round->big_slots != NIL)
		return AIM_FLUSH_BIG;
	return aim_backlog_version(chunk->store) != round->backlog_version ? AIM_FLUSH_LOG
																	   : AIM_FLUSH_TRIM;
}

/*
 * Do one chunk's part of a round.  A chunk must not write a key twice, so it stays in one phase,
 * except that it may go on to the trim.
 */
static void
advance_round(Chunk *chunk, AimFlushRound *round, int limit)
{
	AimFlushPhase phase = round->phase;

	if (phase == AIM_FLUSH_KEYS)
	{
		aim_repair_keys(&chunk->writer, chunk->store, chunk->snapshot);
		chunk->has_repaired_keys = true;
		round->phase = aim_backlog_exists(chunk->store) ? AIM_FLUSH_BACKLOG : AIM_FLUSH_SLOTS;
	}
	else if (phase == AIM_FLUSH_BACKLOG && !store_logged_keys(chunk, round, limit))
		round->phase = AIM_FLUSH_SLOTS;
	else if (phase == AIM_FLUSH_SLOTS && !store_dirty_slots(chunk, round, limit))
		round->phase = phase_after_slots(chunk, round);
	else if (phase == AIM_FLUSH_BIG)
	{
		store_big_slots(chunk, round, limit);
		round->phase = phase_after_slots(chunk, round);
	}
	else if (phase == AIM_FLUSH_LOG && !store_logged_keys(chunk, round, limit))
		round->phase = AIM_FLUSH_TRIM;
	else if (phase == AIM_FLUSH_MEASURE)
	{
		aim_state_writer_measure(&chunk->writer);
		round->phase = AIM_FLUSH_TRIM;
	}

	if (round->phase == AIM_FLUSH_TRIM && phase != AIM_FLUSH_MEASURE &&
		aim_largest_is_stale(&chunk->writer.largest))
		round->phase = AIM_FLUSH_MEASURE;
	if (round->phase == AIM_FLUSH_TRIM && (round->listing.nrows > 0 || round->trusts_memory))
		trim(chunk, round);
	aim_state_writer_write_largest(&chunk->writer);
	if (round->phase != AIM_FLUSH_TRIM)
		return;
	round->phase = AIM_FLUSH_OVER;
	chunk->ends_round = true;
	chunk->backlog_version = round->backlog_version;
}

/*
 * Ask for a vacuum once a quarter of a table is dead, so that its cost is in proportion to the
 * writes.
 */
static void
consider_vacuum(Chunk *chunk, AimPart part, int64 *dead_bytes)
{
	Relation table = table_open(chunk->matrix->parts.relids[part], NoLock);

	if (*dead_bytes >= AIM_MIN_DEAD_BYTES &&
		*dead_bytes >= (int64) RelationGetNumberOfBlocks(table) * BLCKSZ / 4)
	{
		chunk->parts_to_vacuum |= 1U << part;
		*dead_bytes = 0;
	}
	table_close(table, NoLock);
}

/* Register a chunk with the transaction, lock both tables, and take a fresh snapshot. */
static Chunk *
begin_chunk(AimMatrixHandle *handle, AimStore *store, const AimMatrix *matrix, int limit)
{
	Chunk *chunk = MemoryContextAlloc(TopTransactionContext,
									  offsetof(Chunk, flushed) + limit * sizeof(AimFlushedSlot));

	*chunk = (Chunk){.handle = handle, .store = store, .matrix = matrix};
	aim_undo_push(&aim_flush_undo, &chunk->undo);

	chunk->context =
		AllocSetContextCreate(CurrentMemoryContext, "aim flush", ALLOCSET_DEFAULT_SIZES);
	chunk->scratch = AllocSetContextCreate(chunk->context, "aim flush row", ALLOCSET_DEFAULT_SIZES);
	LockRelationOid(matrix->parts.relids[AIM_PART_STATE], RowExclusiveLock);
	LockRelationOid(matrix->parts.relids[AIM_PART_LOG], RowExclusiveLock);
	CommandCounterIncrement();
	PushActiveSnapshot(GetLatestSnapshot());
	chunk->snapshot = RegisterSnapshot(GetActiveSnapshot());
	chunk->writer = aim_state_writer_begin(matrix, chunk->snapshot);
	aim_fence_check_flush(matrix, chunk->writer.table);
	aim_state_writer_read_largest(&chunk->writer);
	return chunk;
}

static void
end_chunk(Chunk *chunk)
{
	aim_state_writer_end(&chunk->writer);
	UnregisterSnapshot(chunk->snapshot);
	PopActiveSnapshot();
	MemoryContextDelete(chunk->context);
	CommandCounterIncrement();
}

/*
 * Store up to aim.flush_batch_size dirty profiles, and trim the log if those were the last.  The
 * matrix must have been locked in this transaction.  Returns false once the round is over, which it
 * also is if the matrix has been truncated or unloaded since it began.
 */
bool
aim_flush_continue(AimFlushRound *round, const AimMatrix *matrix)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	AimStore *store = aim_handle_store(handle, matrix);
	AimFlushState *state;
	AimSandbox sandbox;
	Chunk *chunk;
	bool stores_slots;
	int limit;

	if (matrix->parts.tie != round->tie || store == NULL || store->serial != round->store_serial)
		return false;

	state = &aim_store_state(store)->flush;
	limit = aim_flush_batch_size;
	stores_slots = round->phase == AIM_FLUSH_SLOTS || round->phase == AIM_FLUSH_BIG;
	if (stores_slots)
		limit = (int) Min((uint32) limit, aim_store_nslots(store) + 1);

	chunk = begin_chunk(handle, store, matrix, stores_slots ? limit : 0);
	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	advance_round(chunk, round, limit);
	aim_sandbox_leave(&sandbox);

	state->dead_state_bytes += chunk->writer.dead_bytes;
	if (chunk->ends_round)
	{
		consider_vacuum(chunk, AIM_PART_STATE, &state->dead_state_bytes);
		consider_vacuum(chunk, AIM_PART_LOG, &state->dead_log_bytes);
	}
	end_chunk(chunk);

	if (chunk->ends_round)
		aim_fault_at_step("flush trimmed");
	else
		aim_fault_at_step("flush copied");
	return !chunk->ends_round;
}

/* Run a whole round in the current transaction.  The caller holds the flush lock. */
static void
flush_now(const AimMatrix *matrix, bool trusts_memory)
{
	AimFlushRound round = aim_flush_begin(matrix);

	round.trusts_memory = trusts_memory;
	while (aim_flush_continue(&round, matrix))
		;
}

/*
 * Flush a matrix and free its memory.  The caller has locked the matrix exclusively, so memory has
 * only what is committed.  If it has all of that, it may be the only good copy.  The tables are
 * then made to match it, whatever they hold.
 */
void
aim_flush_and_unload(const AimMatrix *matrix)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	AimStore *store = aim_handle_store(handle, matrix);

	if (store == NULL)
		return;
	aim_handle_lock(matrix->relid, AIM_LOCK_FLUSH, false, true);
	flush_now(matrix, aim_repair_tables(matrix, store));
	aim_swap_unload(handle, matrix);
}

/*
 * Run a whole round for a locked matrix in the current transaction.  Waits for the flush lock, and
 * keeps it until the transaction ends.
 */
void
aim_flush_matrix(const AimMatrix *matrix)
{
	aim_handle_lock(matrix->relid, AIM_LOCK_FLUSH, false, true);
	flush_now(matrix, false);
}

/*
 * Return the size of a locked matrix's largest profile: of those in the state table, and of the
 * dirty ones in memory.  Returns -1 rather than wait for a lock on the state table.
 */
int64
aim_flush_largest_bytes(const AimMatrix *matrix, AimStore *store)
{
	int64 dirty_bytes = aim_row_largest_dirty(store, matrix->layout);
	Oid table = matrix->parts.relids[AIM_PART_STATE];
	int64 stored_bytes;
	Snapshot snapshot;
	AimHeader header;

	if (!ConditionalLockRelationOid(table, AccessShareLock))
		return -1;

	/* This comes second, so that a profile which a flush cleans meanwhile is not missed. */
	snapshot = RegisterSnapshot(GetCatalogSnapshot(table));
	header = aim_state_table_read_header(matrix, snapshot);
	UnregisterSnapshot(snapshot);

	stored_bytes = header.largest.others_bytes == AIM_UNMEASURED
					   ? aim_store_state(store)->flush.uncounted_largest_bytes
					   : aim_largest_bytes(&header.largest);
	return Max(stored_bytes, dirty_bytes);
}

/* Return true if this transaction has flushed anything. */
bool
aim_flush_is_pending(void)
{
	return !aim_undo_is_empty(&aim_flush_undo);
}

/*
 * After commit, clear the dirty bits of the stored slots that have not changed since, and update
 * the statistics.  This cannot fail, since all these slots have been mapped.
 */
void
aim_flush_at_commit(void)
{
	const Chunk *chunk;

	while ((chunk = aim_undo_pop(&aim_flush_undo)) != NULL)
	{
		AimGaugeDelta delta = {0};

		aim_fault_after_commit("flush committed");
		for (int i = 0; i < chunk->nflushed; i++)
			aim_slot_mark_clean(chunk->store, &chunk->flushed[i], &delta);
		aim_store_move_gauges(chunk->store, &delta);
		aim_store_add_log_bytes(chunk->store, -chunk->trimmed_bytes);
		pg_atomic_fetch_or_u64(&chunk->handle->variables[AIM_VARIABLE_PARTS_TO_VACUUM],
							   chunk->parts_to_vacuum);
		if (chunk->ends_round)
		{
			aim_backlog_clear(chunk->store, chunk->backlog_version);
			aim_handle_set(chunk->handle, AIM_VARIABLE_LAST_FLUSH_AT, GetCurrentTimestamp());
		}
		if (chunk->has_repaired_keys)
			aim_store_state(chunk->store)->may_have_bad_keys = false;
		aim_store_note_flush(chunk->store, chunk->ends_round);
	}
}
