/*
 * stored_read.c
 *		Reading profiles from the state table and the log, under a snapshot.
 *
 * A profile is its row of the state table, plus its records in the log that come after that row's
 * batch.  Both tables are under MVCC, so this is exact for any snapshot, however old, and needs
 * nothing in shared memory.
 *
 * A query wants AIM_SCOPE_OTHERS, which leaves out this transaction's own changes to the tables:
 * its flush may have stored commits that its snapshot does not see, and its events were applied to
 * the latest versions, and not to these.
 *
 * For a key that is not in memory there is a shortcut.  Under a fresh snapshot its row is all there
 * is, unless the store has a backlog (store/backlog.c).
 */
#include "postgres.h"

#include "access/table.h"
#include "miscadmin.h"
#include "storage/bufmgr.h"
#include "storage/lmgr.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "persist/batch.h"
#include "persist/damage.h"
#include "persist/log.h"
#include "persist/log_entry.h"
#include "persist/stored_read.h"
#include "store/backlog.h"

struct AimStoredRead
{
	MemoryContext context; /* holds this too */
	const AimMatrix *matrix;
	ResourceOwner owner; /* of all that it opens, even later on */
	AimStoredScope scope;
	Snapshot snapshot;
	SnapshotData committed; /* that, for AIM_SCOPE_OTHERS without this transaction's commands */

	/* These are set for AIM_SCOPE_LATEST. */
	AimStore *store;
	bool has_backlog;
	BlockNumber log_blocks;

	/* These are opened when first needed. */
	Relation log;
	AimLogIndex *index;
	AimStateTableLookup *lookup;

	bool needs_sandbox;
	AimSandbox sandbox;
	ErrorContextCallback error_context;

	/* A scan goes through the state table, and then through the keys that only the log has. */
	bool is_in_state_table;
	AimStateTableScan state;
	uint64 *replayed; /* a bit for each entry of the index whose key has been returned */
	uint32 next_entry;
};

/* The arguments of replay_record(). */
typedef struct Replay
{
	const AimMatrix *matrix;
	AimPool *pool;
	AimStoredProfile *profile;
	uint64 after_batch; /* the copy already has the records up to this batch */
	uint64 *replayed;	/* as in AimStoredRead, or NULL outside a scan */
} Replay;

/* Prepare to decode rows: enter the sandbox if need be, and name the matrix in errors. */
static inline void
begin_decoding(AimStoredRead *read)
{
	aim_damage_push_context(&read->error_context, read->matrix);
	if (read->needs_sandbox)
		aim_sandbox_enter(&read->sandbox, read->matrix->owner, read->matrix->zone);
}

static inline void
end_decoding(AimStoredRead *read)
{
	if (read->needs_sandbox)
		aim_sandbox_leave(&read->sandbox);
	error_context_stack = read->error_context.previous;
}

/*
 * Begin to read a locked matrix under an MVCC snapshot, which the caller keeps until the end.  The
 * first read indexes the log, and so takes time in proportion to that, unless the session has done
 * so before.
 */
AimStoredRead *
aim_stored_read_begin(const AimMatrix *matrix, Snapshot snapshot, AimStoredScope scope)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "aim stored read", ALLOCSET_DEFAULT_SIZES);
	AimStoredRead *read = MemoryContextAlloc(context, sizeof(AimStoredRead));

	*read = (AimStoredRead){.context = context,
							.matrix = matrix,
							.owner = CurrentResourceOwner,
							.scope = scope,
							.snapshot = snapshot,
							.committed = *snapshot,
							.needs_sandbox = aim_codec_needs_sandbox(matrix)};
	if (scope == AIM_SCOPE_OTHERS)
		read->committed.curcid = FirstCommandId;
	aim_stored_read_lock_tables(matrix);
	return read;
}

/* Lock the state and log tables.  Do so before taking a snapshot, so that no rewrite hides rows. */
void
aim_stored_read_lock_tables(const AimMatrix *matrix)
{
	LockRelationOid(matrix->parts.relids[AIM_PART_STATE], AccessShareLock);
	LockRelationOid(matrix->parts.relids[AIM_PART_LOG], AccessShareLock);
}

/* Lock a matrix's tables, and then take and register a fresh snapshot. */
Snapshot
aim_stored_read_take_snapshot(const AimMatrix *matrix)
{
	aim_stored_read_lock_tables(matrix);

	/* This is as fresh as GetLatestSnapshot(), which a parallel query may not call. */
	return RegisterSnapshot(GetCatalogSnapshot(matrix->parts.relids[AIM_PART_STATE]));
}

/*
 * Begin to read the latest profiles of keys that the caller has found to be uncached.  For any
 * other key the result may be wrong, unless the backlog has grown since the store was made.
 */
AimStoredRead *
aim_stored_read_begin_uncached(const AimMatrix *matrix, AimStore *store)
{
	bool has_backlog = aim_backlog_exists(store);
	AimStoredRead *read =
		aim_stored_read_begin(matrix, aim_stored_read_take_snapshot(matrix), AIM_SCOPE_LATEST);

	read->store = store;
	read->has_backlog = has_backlog;
	return read;
}

/* Return the snapshot of a read. */
Snapshot
aim_stored_read_snapshot(const AimStoredRead *read)
{
	return read->snapshot;
}

static void
end_state_scan(AimStoredRead *read)
{
	if (read->is_in_state_table)
		aim_state_table_end_scan(&read->state);
	read->is_in_state_table = false;
}

/* End a read, and free it. */
void
aim_stored_read_end(AimStoredRead *read)
{
	end_state_scan(read);
	if (read->lookup != NULL)
		aim_state_table_end_lookup(read->lookup);
	if (read->log != NULL)
		table_close(read->log, NoLock);
	if (read->store != NULL)
		UnregisterSnapshot(read->snapshot);
	MemoryContextDelete(read->context);
}

static AimStateTableLookup *
lookup_of(AimStoredRead *read)
{
	if (unlikely(read->lookup == NULL))
	{
		MemoryContext caller = MemoryContextSwitchTo(read->context);
		ResourceOwner owner = CurrentResourceOwner;

		CurrentResourceOwner = read->owner;
		read->lookup = aim_state_table_begin_lookup(read->matrix, &read->committed);
		CurrentResourceOwner = owner;
		MemoryContextSwitchTo(caller);
	}
	return read->lookup;
}

static Relation
log_of(AimStoredRead *read)
{
	if (unlikely(read->log == NULL))
	{
		ResourceOwner owner = CurrentResourceOwner;

		CurrentResourceOwner = read->owner;
		read->log = table_open(read->matrix->parts.relids[AIM_PART_LOG], NoLock);
		CurrentResourceOwner = owner;
		if (read->has_backlog)
			read->log_blocks = RelationGetNumberOfBlocks(read->log);
	}
	return read->log;
}

/* Return the session's index of the log.  Call this in the sandbox if the codec needs it. */
static AimLogIndex *
index_of(AimStoredRead *read)
{
	if (unlikely(read->index == NULL))
	{
		MemoryContext caller = MemoryContextSwitchTo(read->context);

		read->index = aim_log_index_open(read->matrix, log_of(read), read->scope, read->snapshot,
										 &read->committed);
		MemoryContextSwitchTo(caller);
	}
	return read->index;
}

/*
 * Decode a verified row of the state table, whose key is "key", into a new version in "pool".
 * "profile" has that version even if this fails.
 */
void
aim_stored_read_decode(const AimMatrix *matrix, const AimStateTableRow *row, AimKey key,
					   AimPool *pool, AimStoredProfile *profile)
{
	AimRef version = aim_version_clone(pool, AIM_NO_REF, matrix->layout->shape);

	*profile = (AimStoredProfile){{version, key.word, row->batch}, row->tid};
	aim_state_table_profile(matrix, row, pool, aim_object_at(pool, version));
}

/* Find a key's row of the state table, and decode it.  Leaves "profile" alone if there is none. */
static inline void
decode_row_of(const AimMatrix *matrix, AimStateTableLookup *lookup, AimKey key, AimPool *pool,
			  AimStoredProfile *profile)
{
	AimStateTableRow row;
	AimKey stored;

	if (aim_state_table_find(lookup, key, &row, &stored))
		aim_stored_read_decode(matrix, &row, stored, pool, profile);
}

/* An AimLogVisitor: apply a record to the profile, unless that has it already. */
static void
replay_record(uint32 number, uint64 batch, const AimRecord *record, void *arg)
{
	const Replay *replay = arg;

	if (replay->replayed != NULL)
		replay->replayed[number / 64] |= UINT64CONST(1) << (number % 64);
	if (batch <= replay->after_batch)
		return;
	aim_batch_replay(replay->matrix, replay->pool, &replay->profile->copy, batch, record);
	replay->profile->is_dirty = true;
}

/*
 * Replay the records that some writers have logged for a key, from the session's index of the log.
 */
static void
replay_log(AimStoredRead *read, AimKey key, AimLogWriters writers, Replay *replay)
{
	const AimLogIndex *index = index_of(read);

	aim_log_index_visit(index, read->matrix, read->log, key, writers, replay_record, replay);
}

/* Replay one of the backlog's records if it has the key.  "decoder" is at the start of its row. */
static void
replay_if_same_key(const AimBacklogRecord *place, AimDecoder decoder, AimKey key, Replay *replay)
{
	AimRecord record;
	AimKey logged;

	aim_log_entry_read(&decoder, &place->entry, &record, &logged);
	if (!aim_key_is_lost(logged) && aim_key_equal(replay->matrix->key, key.word, logged.word))
		replay_record(0, place->row.batch, &record, replay);
}

/*
 * Replay a key's records from the backlog's shared index.  Returns false if that cannot serve.  A
 * row that the snapshot does not see has been trimmed, and so the state table has its changes.
 */
static bool
replay_backlog(AimStoredRead *read, AimKey key, Replay *replay)
{
	Relation log = log_of(read);
	Buffer buffer = InvalidBuffer;
	AimBacklogRecord *places;
	AimDecoder decoder;
	Size count;

	if (!aim_backlog_find(read->store, log->rd_locator.relNumber, key.hash, replay->after_batch,
						  &places, &count))
		return false;

	for (Size i = count; i-- > 0;)
	{
		const AimLogRow *row = &places[i].row;

		CHECK_FOR_INTERRUPTS();
		if (BufferIsValid(buffer) && places[i].entry.row != places[i + 1].entry.row)
		{
			ReleaseBuffer(buffer);
			buffer = InvalidBuffer;
		}
		if (BufferIsValid(buffer) ||
			(ItemPointerGetBlockNumber(&row->tid) < read->log_blocks &&
			 aim_log_try_fetch(read->matrix, log, read->snapshot, row, &buffer, &decoder)))
			replay_if_same_key(&places[i], decoder, key, replay);
	}
	if (BufferIsValid(buffer))
		ReleaseBuffer(buffer);
	return true;
}

/* Apply to a key's stored profile the records that come after it. */
static void
replay_key(AimStoredRead *read, AimKey key, AimPool *pool, AimStoredProfile *profile)
{
	Replay replay = {read->matrix, pool, profile, profile->copy.batch};

	if (read->store == NULL ||
		(read->has_backlog && (read->index != NULL || !replay_backlog(read, key, &replay))))
		replay_log(read, key, AIM_LOG_COMMITTED, &replay);
}

/*
 * Like aim_stored_read_into(), for a caller that has found and verified the key's row under the
 * read's snapshot.  Call this in the matrix's sandbox.
 */
void
aim_stored_read_row(AimStoredRead *read, const AimStateTableRow *row, AimKey key, AimPool *pool,
					AimStoredProfile *profile)
{
	aim_stored_read_decode(read->matrix, row, key, pool, profile);
	replay_key(read, key, pool, profile);
}

/*
 * Read a key's profile into a new version in "pool", if it has one.  "profile" has that version
 * even if this fails.  Its key, and some garbage, are made in the current memory context.
 */
void
aim_stored_read_into(AimStoredRead *read, AimKey key, AimPool *pool, AimStoredProfile *profile)
{
	AimStateTableLookup *lookup = lookup_of(read);

	*profile = (AimStoredProfile){{AIM_NO_REF}};
	begin_decoding(read);
	decode_row_of(read->matrix, lookup, key, pool, profile);
	replay_key(read, key, pool, profile);
	end_decoding(read);
}

/*
 * Return a key's profile, in the current memory context.  The copy has no version if there is no
 * such profile.
 */
AimCopy
aim_stored_read_key(AimStoredRead *read, AimKey key)
{
	AimStoredProfile profile;

	aim_stored_read_into(read, key, &aim_local_pool, &profile);
	return profile.copy;
}

/* The arguments of replay_through(). */
typedef struct BoundedReplay
{
	Replay replay;
	uint64 through_batch;
	MemoryContext scratch;
} BoundedReplay;

/* An AimLogVisitor: call replay_record() unless the record is too new, and free the garbage. */
static void
replay_through(uint32 number, uint64 batch, const AimRecord *record, void *arg)
{
	BoundedReplay *bounded = arg;
	MemoryContext caller = MemoryContextSwitchTo(bounded->scratch);

	if (batch <= bounded->through_batch)
		replay_record(number, batch, record, &bounded->replay);
	MemoryContextReset(MemoryContextSwitchTo(caller));
}

/*
 * Like aim_stored_read_key(), but leave out the log's records that come after "batch".  This frees
 * its garbage as it goes, and so suits a big profile.  Call it in the matrix's sandbox.
 */
AimCopy
aim_stored_read_as_of(AimStoredRead *read, AimKey key, uint64 batch)
{
	AimPool *pool = palloc0(sizeof(AimPool));
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim replay", ALLOCSET_DEFAULT_SIZES);
	AimStoredProfile profile = {{AIM_NO_REF}};

	/* Unlike the local pool, this one frees what the records replace. */
	pool->context = CurrentMemoryContext;
	decode_row_of(read->matrix, lookup_of(read), key, pool, &profile);
	aim_stored_read_visit_log(
		read, key, replay_through,
		&(BoundedReplay){{read->matrix, pool, &profile, profile.copy.batch}, batch, scratch});
	MemoryContextDelete(scratch);
	profile.copy.batch = Max(profile.copy.batch, batch);
	return profile.copy;
}

/* Show "visit" a key's committed records in the log, in order.  Call this in the sandbox. */
void
aim_stored_read_visit_log(AimStoredRead *read, AimKey key, AimLogVisitor visit, void *arg)
{
	const AimLogIndex *index = index_of(read);

	aim_log_index_visit(index, read->matrix, read->log, key, AIM_LOG_COMMITTED, visit, arg);
}

/* Start a scan of all profiles, or start it again. */
void
aim_stored_read_rewind(AimStoredRead *read)
{
	MemoryContext caller = MemoryContextSwitchTo(read->context);
	Size size_bytes;

	Assert(read->store == NULL);
	begin_decoding(read);
	size_bytes = (aim_log_index_count(index_of(read)) / 64 + 1) * sizeof(uint64);
	end_decoding(read);

	end_state_scan(read);
	if (read->replayed == NULL)
		read->replayed = palloc(size_bytes);
	memset(read->replayed, 0, size_bytes);
	read->next_entry = 0;
	read->state = aim_state_table_begin_scan(read->matrix, &read->committed);
	read->is_in_state_table = true;
	MemoryContextSwitchTo(caller);
}

/* Find the scan's next key, with its stored profile if it has one.  Returns false at the end. */
static bool
next_key(AimStoredRead *read, AimKey *key, AimStoredProfile *profile)
{
	AimStateTableRow row;

	while (read->is_in_state_table && aim_state_table_next(&read->state, &row))
	{
		if (row.is_header || aim_key_is_lost(*key = aim_state_table_key(read->matrix, &row)))
			continue;
		aim_stored_read_decode(read->matrix, &row, *key, &aim_local_pool, profile);
		return true;
	}
	end_state_scan(read);

	*profile = (AimStoredProfile){{AIM_NO_REF}};
	while (read->next_entry < aim_log_index_count(read->index))
	{
		uint32 number = read->next_entry++;

		if ((read->replayed[number / 64] & UINT64CONST(1) << (number % 64)) == 0 &&
			aim_log_index_key(read->index, read->matrix, read->log, number, key))
			return true;
	}
	return false;
}

/*
 * Read the scan's next key and its profile, in the current memory context.  That has no version if
 * it has been removed.  Returns false at the end.
 */
bool
aim_stored_read_next(AimStoredRead *read, AimKey *key, AimStoredProfile *profile)
{
	bool found;

	CHECK_FOR_INTERRUPTS();
	begin_decoding(read);
	found = next_key(read, key, profile);
	if (found)
		replay_log(
			read, *key, AIM_LOG_COMMITTED,
			&(Replay){read->matrix, &aim_local_pool, profile, profile->copy.batch, read->replayed});
	end_decoding(read);
	return found;
}

/* Return the latest event time of the committed transactions, or DT_NOBEGIN. */
TimestampTz
aim_stored_read_newest(AimStoredRead *read)
{
	TimestampTz newest = aim_state_table_header(lookup_of(read)).newest;

	begin_decoding(read);
	newest = aim_log_index_newest(index_of(read), AIM_LOG_COMMITTED, newest);
	end_decoding(read);
	return newest;
}

/*
 * Apply to a copy of a key's profile what this transaction logged for it before the snapshot.  The
 * copy must be of the version that the transaction found when it claimed the key.
 */
void
aim_stored_read_add_own(AimStoredRead *read, AimKey key, AimCopy *copy)
{
	AimStoredProfile profile = {*copy};

	if (aim_store_profile_exists(copy->version))
		aim_object_replace(
			&aim_local_pool, &profile.copy.version,
			aim_version_clone(&aim_local_pool, copy->version, read->matrix->layout->shape));
	begin_decoding(read);
	replay_log(read, key, read->scope == AIM_SCOPE_OTHERS ? AIM_LOG_OWN : AIM_LOG_COMMITTED,
			   &(Replay){read->matrix, &aim_local_pool, &profile, copy->batch});
	end_decoding(read);
	*copy = profile.copy;
}

/* Return the event clock after what this transaction logged before the snapshot. */
TimestampTz
aim_stored_read_own_newest(AimStoredRead *read, TimestampTz committed)
{
	TimestampTz newest;

	if (read->scope != AIM_SCOPE_OTHERS)
		return aim_stored_read_newest(read);
	begin_decoding(read);
	newest = aim_log_index_newest(index_of(read), AIM_LOG_OWN, committed);
	end_decoding(read);
	return newest;
}
