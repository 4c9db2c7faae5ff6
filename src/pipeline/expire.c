/*
 * expire.c
 *		Freeing the profiles that are past their idle_ttl.
 *
 * A profile past its idle_ttl is already gone for reads and events, which both check for that.
 * This only frees its memory and its stored row, as a logged batch like any other change.  One with
 * a mark or an attempt that still holds is kept as a version with nothing else in it.  One that has
 * yet to be checked at the end of a period stays whole until then.
 *
 * An idle or closed profile also keeps a version for the event ids that have recently arrived.
 * Since those ids expire by the wall clock, a pass also comes event_id_ttl after any were left
 * behind.
 *
 * The profiles in memory are found by their deadlines.  After an attribute has been dropped, one
 * pass goes over them all, and frees what they still hold of that.  That needs no record, since
 * decoding leaves it out anyway.
 *
 * The other profiles are found by a scan of the state table.  That takes long, so it is repeated
 * only once the event clock has moved by an eighth of idle_ttl.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "aggregate/advance.h"
#include "campaign/firing/policy.h"
#include "persist/batch.h"
#include "persist/load.h"
#include "persist/snapshot_read.h"
#include "persist/stored_read.h"
#include "persist/uncached.h"
#include "pipeline/expire.h"
#include "shmem/fault.h"
#include "store/claim.h"
#include "store/deadlines.h"
#include "store/directory.h"
#include "store/newest.h"
#include "store/row.h"
#include "store/shortage.h"
#include "store/slot.h"

#define AIM_STORED_EXPIRY_DIVISOR 8

/* One transaction reads no more of the state table than this. */
#define AIM_STORED_EXPIRY_BLOCKS 8192

typedef struct Expiry
{
	AimMatrix *matrix;
	AimMatrixHandle *handle;
	MemoryContext context;
	AimStore *store;
	TimestampTz through;  /* profiles whose last event is no later than this go */
	TimestampTz marks_at; /* marks are kept if they hold at this time */
	TimestampTz ids_at;	  /* event ids are kept if they count at this time, by their arrival */

	bool *leaves_ids; /* set if a version is kept for its ids */
	AimWriteSet *writes;
	List *claimed; /* positions in the write set */
} Expiry;

static bool
is_idle(const Expiry *expiry, AimObject *version)
{
	return aim_version_words(version)[AIM_WORD_LAST_EVENT_AT] <= expiry->through;
}

/* Return whether an idle or closed profile's version must stay for its event ids, and note that. */
static bool
keeps_ids(const Expiry *expiry, AimObject *version)
{
	bool keeps =
		aim_event_ids_are_recent(expiry->matrix->layout->event_ids, version, expiry->ids_at);

	*expiry->leaves_ids |= keeps;
	return keeps;
}

/* Return whether a version has anything to free.  This is an AimVersionTest. */
static bool
is_worth_claiming(AimObject *version, const void *arg)
{
	const Expiry *expiry = arg;

	if (aim_version_words(version)[AIM_WORD_LAST_EVENT_AT] == DT_NOBEGIN &&
		keeps_ids(expiry, version))
		return false;
	return is_idle(expiry, version) || aim_advance_needs_pruning(expiry->matrix->layout, version);
}

static AimWriteSet *
writes_of(Expiry *expiry)
{
	if (expiry->writes == NULL)
		expiry->writes = aim_writes_open(expiry->handle, expiry->store);
	return expiry->writes;
}

/* Add a write to the claimed ones.  It is NULL if a writer has the profile, which is so in use. */
static void
note_claim(Expiry *expiry, const AimWrite *write)
{
	MemoryContext caller = MemoryContextSwitchTo(expiry->context);

	if (write != NULL)
		expiry->claimed = lappend_int(expiry->claimed, (int) (write - expiry->writes->writes));
	MemoryContextSwitchTo(caller);
}

/* An AimKeyVisitor: claim a profile if it is idle. */
static void
claim_if_idle(AimKey key, TimestampTz last_event_at, void *arg)
{
	Expiry *expiry = arg;

	if (last_event_at <= expiry->through)
		note_claim(expiry, aim_claim_try_key(writes_of(expiry), key));
}

/*
 * Claim about "limit" profiles that the state table shows as idle, from one of its blocks on.  That
 * includes those in memory, which a warm-up may have brought there since it was searched.  Returns
 * false at the table's end.
 */
static bool
claim_stored(Expiry *expiry, BlockNumber *next_block, int limit)
{
	const AimMatrix *matrix = expiry->matrix;
	Snapshot snapshot = aim_stored_read_take_snapshot(matrix);
	AimStateTableScan scan = aim_state_table_begin_scan_at(matrix, snapshot, *next_block);
	BlockNumber end_block = *next_block + AIM_STORED_EXPIRY_BLOCKS;
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim expiry", ALLOCSET_DEFAULT_SIZES));
	AimStateTableRow row;
	AimSandbox sandbox;
	bool has_more;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	while ((has_more = aim_state_table_next(&scan, &row)))
	{
		bool is_new_block = ItemPointerGetBlockNumber(&row.tid) > *next_block;
		AimKey key;

		CHECK_FOR_INTERRUPTS();
		*next_block = ItemPointerGetBlockNumber(&row.tid);
		if (is_new_block && (list_length(expiry->claimed) >= limit || *next_block >= end_block))
			break;
		if (!row.is_header && !aim_key_is_lost(key = aim_state_table_key(matrix, &row)) &&
			aim_state_table_last_event_at(matrix, &row) <= expiry->through)
			claim_if_idle(key, DT_NOBEGIN, expiry);
		MemoryContextReset(CurrentMemoryContext);
	}
	aim_sandbox_leave(&sandbox);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
	aim_state_table_end_scan(&scan);
	UnregisterSnapshot(snapshot);
	return has_more;
}

/* Claim up to "limit" profiles in memory that have anything to free.  False after the last. */
static bool
claim_cached(Expiry *expiry, AimExpiryPosition *position, int limit)
{
	TimestampTz through = position->prunes ? DT_NOEND - 1 : expiry->through;

	while (position->next_slot != AIM_NO_SLOT && list_length(expiry->claimed) < limit)
	{
		List *slots =
			aim_deadlines_find(expiry->store, AIM_DEADLINE_LAST_EVENT, through,
							   &position->next_slot, limit - list_length(expiry->claimed));
		ListCell *slot;

		foreach (slot, slots)
			if (aim_row_test(expiry->store, lfirst_int(slot), is_worth_claiming, expiry))
				note_claim(expiry, aim_claim_try_slot(writes_of(expiry), lfirst_int(slot)));
		list_free(slots);
	}
	return position->next_slot != AIM_NO_SLOT;
}

/* Remove, empty or prune a claimed profile.  It may have changed before the claim. */
static void
expire_write(const Expiry *expiry, AimBatch *batch, AimWrite *write, const AimIndex *index)
{
	AimStore *store = expiry->store;
	uint64 key_word = aim_slot_key_word(store, write->slot);
	AimObject *version;

	if (!aim_store_profile_exists(write->version))
		return;
	version = aim_object_at(&store->pool, write->version);

	if (!is_idle(expiry, version) || aim_policy_awaits_end(index, &store->pool, version))
	{
		if (aim_advance_needs_pruning(expiry->matrix->layout, version))
			aim_batch_free_dropped(batch, write, key_word);
	}
	else if (keeps_ids(expiry, version))
	{
		if (aim_write_has_events(expiry->writes, write))
			aim_batch_apply(batch, write, &(AimRecord){AIM_RECORD_EXPIRY, key_word});
	}
	else if (!aim_policy_has_live_mark(index, expiry->matrix->zone, &store->pool, version,
									   expiry->marks_at))
		aim_batch_apply(batch, write, &(AimRecord){AIM_RECORD_REMOVAL, key_word});
	else if (aim_write_has_events(expiry->writes, write) ||
			 aim_event_ids_exist(expiry->matrix->layout->event_ids, version))
		aim_batch_apply(batch, write, &(AimRecord){AIM_RECORD_RESET, key_word});
}

/* Expire the profiles that have been claimed, as one batch. */
static void
expire_claimed(const Expiry *expiry)
{
	AimIndexVersion *index_version;
	MemoryContext scratch;
	MemoryContext caller;
	AimBatch batch;
	ListCell *cell;

	if (expiry->claimed == NIL)
		return;
	aim_uncached_fetch(expiry->matrix, expiry->writes);

	index_version = aim_index_version_open(expiry->handle, expiry->matrix);
	aim_batch_begin(&batch, expiry->matrix, expiry->writes);
	scratch = AllocSetContextCreate(CurrentMemoryContext, "aim expiry", ALLOCSET_DEFAULT_SIZES);
	caller = MemoryContextSwitchTo(scratch);
	aim_batch_enter_sandbox(&batch);
	foreach (cell, expiry->claimed)
	{
		CHECK_FOR_INTERRUPTS();
		expire_write(expiry, &batch, &expiry->writes->writes[lfirst_int(cell)],
					 &index_version->index);
		aim_fault_at_step("expire");
		MemoryContextReset(scratch);
	}
	aim_batch_leave_sandbox(&batch);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
	aim_index_version_close(index_version);

	aim_batch_end(&batch);
}

/* Prepare to expire the profiles that are past the idle_ttl. */
static Expiry
begin_expiry(AimMatrix *matrix)
{
	Expiry expiry = {matrix, aim_handle_open(matrix), CurrentMemoryContext};

	expiry.store = aim_load_store(expiry.handle, matrix);

	/* An event may be as late as idle_ttl, and must find the marks that hold at its own time. */
	expiry.through = aim_matrix_idle_through(matrix, aim_newest_time(expiry.store, matrix));
	expiry.marks_at = Max(expiry.through, MIN_TIMESTAMP);
	expiry.ids_at = GetCurrentTimestamp();
	expiry.leaves_ids = palloc0(sizeof(bool));
	return expiry;
}

/* Return true if it is time to look for idle profiles in the state table, and note how far. */
static bool
begins_stored(const Expiry *expiry, AimExpiryPosition *position)
{
	uint64 last = aim_handle_get(expiry->handle, AIM_VARIABLE_EXPIRED_THROUGH);
	uint64 through = (uint64) expiry->through - (uint64) DT_NOBEGIN;

	if (aim_store_is_complete(expiry->store) || expiry->through == DT_NOBEGIN ||
		(through >= last && through - last < (uint64) expiry->matrix->definition->idle_ttl_us /
												 AIM_STORED_EXPIRY_DIVISOR))
		return false;
	position->stored_through = through;
	return true;
}

/* Expire the next profiles of a pass, and return true if there may be more. */
static bool
continue_pass(Expiry *expiry, AimExpiryPosition *position, int limit)
{
	bool has_more;

	if (position->is_past_memory)
		has_more = claim_stored(expiry, &position->next_block, limit);
	else if (!(has_more = claim_cached(expiry, position, limit)))
		has_more = position->is_past_memory =
			begins_stored(expiry, position) ||
			(position->frees_ids && !aim_store_is_complete(expiry->store));
	expire_claimed(expiry);

	/* A scan that has been cut short, as by a lock on the matrix, does not count. */
	if (!has_more && position->stored_through != 0)
		aim_handle_set(expiry->handle, AIM_VARIABLE_EXPIRED_THROUGH, position->stored_through);
	if (*expiry->leaves_ids && aim_handle_get(expiry->handle, AIM_VARIABLE_IDS_LEFT_AT) == 0)
		aim_handle_set(expiry->handle, AIM_VARIABLE_IDS_LEFT_AT, expiry->ids_at);
	return has_more;
}

/* Return true if event ids were left behind event_id_ttl ago, or before the clock was set back. */
static bool
ids_have_expired(const AimMatrix *matrix)
{
	TimestampTz left_at =
		(TimestampTz) aim_handle_get(aim_handle_open(matrix), AIM_VARIABLE_IDS_LEFT_AT);
	TimestampTz now = GetCurrentTimestamp();

	return left_at != 0 && (now < left_at || now - left_at >= matrix->definition->event_id_ttl_us);
}

/* Return true if a pass of aim_expire_idle() may find anything to free in a locked matrix. */
bool
aim_expire_is_wanted(const AimMatrix *matrix)
{
	return matrix->definition->idle_ttl_us != AIM_NO_IDLE_TTL ||
		   aim_handle_get(aim_handle_open(matrix), AIM_VARIABLE_WANTS_EXPIRY) != 0 ||
		   ids_have_expired(matrix);
}

/*
 * Free about "limit" profiles that are past the idle_ttl, from a position on, and say whether there
 * may be more.  The matrix is locked as for writing.
 */
bool
aim_expire_idle(AimMatrix *matrix, AimExpiryPosition *position, int limit)
{
	Expiry expiry = begin_expiry(matrix);
	volatile bool more = false;

	if (position->next_slot == 0)
		position->prunes = aim_handle_get(expiry.handle, AIM_VARIABLE_WANTS_PRUNING) != 0;
	if (position->next_slot == 0 && ids_have_expired(matrix))
	{
		position->frees_ids = true;
		aim_handle_set(expiry.handle, AIM_VARIABLE_IDS_LEFT_AT, 0);
	}
	if (!position->frees_ids && !aim_expire_is_wanted(matrix))
		return false;

	/* This is what makes room, so the little that it needs may pass aim.max_memory. */
	expiry.store->pool.limited = expiry.handle->pool.limited = false;
	PG_TRY();
	{
		more = continue_pass(&expiry, position, aim_shortage_limit_claims(expiry.store, limit));
	}
	PG_FINALLY();
	{
		expiry.store->pool.limited = expiry.handle->pool.limited = true;
	}
	PG_END_TRY();
	if (!more && position->prunes)
		aim_handle_set(expiry.handle, AIM_VARIABLE_WANTS_PRUNING, 0);
	if (!more)
		aim_handle_set(expiry.handle, AIM_VARIABLE_WANTS_EXPIRY,
					   aim_handle_get(expiry.handle, AIM_VARIABLE_WANTS_PRUNING));
	return more;
}

/* Free every profile that is past the idle_ttl, at once.  The matrix is locked exclusively. */
void
aim_expire_all_idle(AimMatrix *matrix)
{
	Expiry expiry = begin_expiry(matrix);

	if (matrix->definition->idle_ttl_us == AIM_NO_IDLE_TTL)
		return;
	aim_snapshot_read_visit_keys(matrix, claim_if_idle, &expiry);
	expire_claimed(&expiry);
}

/*
 * Note that a matrix's profiles may hold what has been dropped, so that a pass looks at them all.
 */
void
aim_expire_note_dropped(AimMatrixHandle *handle)
{
	aim_handle_set(handle, AIM_VARIABLE_WANTS_PRUNING, 1);
	aim_handle_set(handle, AIM_VARIABLE_WANTS_EXPIRY, 1);
}
