/*
 * recompute.c
 *		Rebuilding profiles, or one attribute of them, from a table.
 *
 * The steps are always the same: claim the keys, empty what is to be rebuilt, and read the keys'
 * rows under a snapshot that is taken after the claims.  The rows then go the way of all events, as
 * one statement, but past the campaigns.  If they are for one attribute, backfill_filter.c says
 * which count.  To mend a single profile in the middle of a statement is the job of refill.c.
 *
 * If the table is the source, a row that is written meanwhile counts exactly once.  Its writer
 * claims the profile before it commits, so the row is either seen and has been applied, or it is
 * unseen and will be applied later.  To rebuild all keys, the caller keeps all writers out by a
 * lock instead.
 *
 * The writers of an asynchronous matrix claim nothing.  There the keys' queued events are applied
 * first, and the rows are read under the same snapshot as the queue was.
 */
#include "postgres.h"

#include "access/relation.h"
#include "commands/tablecmds.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/inval.h"
#include "utils/snapmgr.h"

#include "aggregate/places.h"
#include "extension/progress.h"
#include "history/scan.h"
#include "persist/load.h"
#include "persist/snapshot_read.h"
#include "persist/uncached.h"
#include "pipeline/change_queue.h"
#include "pipeline/dequeue.h"
#include "pipeline/recompute.h"
#include "pipeline/statement.h"
#include "pipeline/taken_rows.h"
#include "shmem/fault.h"

/*
 * Raise an error if a running statement writes to the matrix's source.  Its rows would be read now,
 * and fed again when it ends.
 */
void
aim_recompute_check_source_unused(Oid matrix)
{
	ListCell *cell;

	foreach (cell, aim_feed_relations(matrix))
	{
		Relation relation = relation_open(lfirst_oid(cell), AccessShareLock);

		if (CheckRelationLockedByMe(relation, RowExclusiveLock, false))
			CheckTableNotInUse(relation, "read the events of");
		relation_close(relation, NoLock);
	}
}

/* An AimRowVisitor: add a row to an event buffer. */
static void
collect_row(TupleTableSlot *row, void *buffer)
{
	aim_event_buffer_add(buffer, row, 0);
	aim_progress_advance(AIM_PHASE_READING_HISTORY, 1);
}

static void
collect(AimEventBuffer *buffer, Oid history, const AimClaim *keys, uint32 nkeys)
{
	AimHistoryScan scan = {buffer->matrices, buffer->slot->tts_tupleDescriptor, history, keys,
						   nkeys};

	aim_history_scan(&scan, collect_row, buffer);
}

/* Add all of a history's rows to an event buffer, under the active snapshot. */
void
aim_recompute_collect(AimEventBuffer *buffer, Oid history)
{
	collect(buffer, history, NULL, 0);
}

/* The keys to rebuild, and how to read their rows. */
typedef struct Scope
{
	const AimClaim *keys; /* NULL for all */
	uint32 nkeys;
	Snapshot snapshot;		 /* from apply_queued(); NULL to take one after the claims */
	AimPostponed *postponed; /* see aim_recompute_pending() */
} Scope;

/*
 * If a matrix is asynchronous, apply the queued events of some keys, and return the snapshot under
 * which to read their rows.  Otherwise return NULL.
 */
static Snapshot
apply_queued(AimMatrix *matrix, const AimKeySet *keys)
{
	if (!aim_matrix_is_async(matrix))
		return NULL;
	aim_dequeue_await_worker(matrix);
	return aim_dequeue_keys(matrix, keys);
}

/* Apply a history's rows, and return how many events the matrix took. */
static int64
apply_history(AimMatrix *matrix, Oid history, AimIngestMode mode, Scope scope)
{
	CommandId statement;
	AimEventBuffer *buffer;
	AimKeySet *only_keys = scope.nkeys > 0 ? aim_keyset_create(matrix->key) : NULL;
	bool shows_progress = aim_progress_begin(AIM_COMMAND_HISTORY, matrix->relid);
	int64 nused = 0;

	aim_recompute_check_source_unused(matrix->relid);
	for (uint32 i = 0; i < scope.nkeys; i++)
		aim_keyset_add(only_keys, &(AimKey){scope.keys[i].word, scope.keys[i].hash});
	aim_change_queue_distrust(matrix->definition->source);

	statement = GetCurrentCommandId(true);
	buffer = aim_statement_event_buffer_for(statement, list_make1(matrix));
	buffer->mode = mode;
	buffer->nused = &nused;
	if (buffer->ntargets > 0)
	{
		buffer->targets[0].only_keys = only_keys;
		buffer->targets[0].postponed = scope.postponed;
	}

	aim_progress_set_phase(AIM_PHASE_READING_HISTORY, AIM_UNKNOWN_TOTAL);
	AcceptInvalidationMessages();
	CommandCounterIncrement();
	PushActiveSnapshot(scope.snapshot != NULL ? scope.snapshot : GetLatestSnapshot());
	UnregisterSnapshot(scope.snapshot);
	collect(buffer, history, scope.keys, scope.nkeys);
	aim_fault_at_step("recompute read");
	aim_progress_set_phase(AIM_PHASE_APPLYING_EVENTS, aim_progress_done());
	aim_statement_end(statement);
	PopActiveSnapshot();
	aim_progress_end(shows_progress);
	return nused;
}

/*
 * Apply all of a history to a matrix whose writers are kept out, and return how many events it
 * took.  The attributes that "mode" fills must be empty.
 */
int64
aim_recompute_all(AimMatrix *matrix, Oid history, AimIngestMode mode)
{
	return apply_history(matrix, history, mode, (Scope){0});
}

/*
 * Empty some claimed profiles, as one batch: the accumulators at "places", or all if that is NULL.
 * "carry" is as for aim_recompute_forget_all().
 */
static void
empty_claimed(const AimMatrix *matrix, AimWriteSet *set, const AimClaim *keys, uint32 nkeys,
			  const uint32 *writes, const Bitmapset *places, AimCarryOver *carry)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim recompute", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller;
	AimBatch batch;
	AimTakenRows lookup = {&batch};

	aim_uncached_fetch(matrix, set);
	aim_fault_at_step("recompute claimed");
	aim_batch_begin(&batch, matrix, set);
	caller = MemoryContextSwitchTo(scratch);
	aim_batch_enter_sandbox(&batch);
	for (const AimClaim *key = keys; key < keys + nkeys; key++)
	{
		AimWrite *write = &set->writes[writes[key->number]];

		CHECK_FOR_INTERRUPTS();
		if (carry != NULL)
			aim_carry_over_add(carry, &batch, write, key->word);
		if (places == NULL && aim_matrix_follows_changes(matrix))
			aim_taken_rows_verify(&lookup, write, key->word);
		if (places == NULL)
			aim_batch_forget_events(&batch, write, key->word);
		else if (aim_store_profile_exists(write->version))
			aim_batch_apply(&batch, write,
							&(AimRecord){AIM_RECORD_EMPTYING, key->word, .inputs.places = places,
										 .entry_time = DT_NOBEGIN, .last_event_at = DT_NOBEGIN});
		MemoryContextReset(scratch);
	}
	aim_taken_rows_end(&lookup);
	aim_batch_leave_sandbox(&batch);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
	aim_batch_end(&batch);
}

static AimWriteSet *
open_writes(const AimMatrix *matrix)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);

	aim_statement_check_not_applying();
	return aim_writes_open(handle, aim_load_store(handle, matrix));
}

/* Claim distinct keys, numbered from 0, and forget their profiles' events.  Marks are kept. */
static void
forget_events(const AimMatrix *matrix, AimClaim *keys, uint32 nkeys, AimCarryOver *carry)
{
	AimWriteSet *set = open_writes(matrix);
	uint32 *writes = palloc_extended(nkeys * sizeof(uint32), MCXT_ALLOC_HUGE);

	aim_claim_keys(set, keys, nkeys, writes);
	empty_claimed(matrix, set, keys, nkeys, writes, NULL, carry);
	pfree(writes);
}

/* An AimKeyVisitor or AimKeyCountVisitor: add a key to the set that "arg" points to. */
static void
add_key(AimKey key, int64 unused, void *arg)
{
	aim_keyset_add(arg, &key);
}

/*
 * Forget the events of all profiles of a matrix that is locked for writing, and whose source's
 * writers are kept out.  "carry" notes what the profiles had, unless it is NULL.  The current
 * memory context must then last as long as that.
 */
void
aim_recompute_forget_all(const AimMatrix *matrix, AimCarryOver *carry)
{
	AimKeySet *set = aim_keyset_create(matrix->key);
	AimClaim *keys;
	uint32 nkeys;

	aim_snapshot_read_visit_keys(matrix, add_key, set);
	keys = aim_keyset_finish(set, &nkeys);
	if (nkeys > 0)
		forget_events(matrix, keys, nkeys, carry);
	pfree(keys);
}

/* Have a local matrix forget its newest event time, before aim_recompute_all() finds it anew. */
void
aim_recompute_rewind_clock(const AimMatrix *matrix)
{
	aim_batch_rewind_clock(matrix, open_writes(matrix));
}

/*
 * Rebuild all profiles of a matrix that follows changes from its source.  The locks are as for
 * aim_recompute_forget_all().
 */
void
aim_recompute_from_source(AimMatrix *matrix)
{
	aim_recompute_forget_all(matrix, NULL);
	aim_recompute_all(matrix, matrix->definition->source, AIM_INGEST_BACKFILL);
}

/*
 * Rebuild the profiles whose keys meet a condition, and return how many events they took.  The
 * matrix is locked for writing, and "condition_sql" is as for aim_history_list_keys().
 */
int64
aim_recompute_keys(AimMatrix *matrix, Oid history, const char *condition_sql)
{
	AimKeySet *set = aim_keyset_create(matrix->key);
	AimCarryOver *carry;
	Snapshot snapshot;
	AimClaim *keys;
	uint32 nkeys;
	int64 nused;

	CommandCounterIncrement();
	PushActiveSnapshot(GetLatestSnapshot());
	aim_history_list_profiles(matrix, condition_sql, add_key, set);
	aim_history_list_keys(matrix, history, condition_sql, add_key, set);
	PopActiveSnapshot();

	if (aim_keyset_count(set) == 0)
		return 0;
	snapshot = apply_queued(matrix, set);
	keys = aim_keyset_finish(set, &nkeys);
	carry = aim_carry_over_create();
	forget_events(matrix, keys, nkeys, carry);
	nused = apply_history(matrix, history, AIM_INGEST_BACKFILL, (Scope){keys, nkeys, snapshot});
	aim_carry_over_finish(carry, matrix);
	return nused;
}

/*
 * Fill the pending attribute of some distinct keys from the source.  Only the first key is waited
 * for, so this cannot deadlock with writers.  The keys that writers have are moved to the front of
 * the array, and their number is returned.
 *
 * Keys whose rows would change what readers see are added to "postponed" instead of being filled,
 * unless that is NULL.
 */
uint32
aim_recompute_pending(AimMatrix *matrix, AimKey *keys, uint32 nkeys, AimPostponed *postponed)
{
	AimKeySet *wanted = aim_keyset_create(matrix->key);
	AimClaim *claimed = palloc_extended(nkeys * sizeof(AimClaim), MCXT_ALLOC_HUGE);
	uint32 *writes = palloc_extended(nkeys * sizeof(uint32), MCXT_ALLOC_HUGE);
	uint32 nclaimed = 1;
	uint32 nleft = 0;
	Snapshot snapshot;
	AimWriteSet *set;

	for (uint32 i = 0; i < nkeys; i++)
		aim_keyset_add(wanted, &(AimKey){keys[i].word, keys[i].hash});
	snapshot = apply_queued(matrix, wanted);

	set = open_writes(matrix);
	claimed[0] = (AimClaim){keys[0].word, keys[0].hash, 0};
	aim_claim_keys(set, claimed, 1, writes);
	for (uint32 i = 1; i < nkeys; i++)
	{
		const AimWrite *write = aim_claim_try_key(set, keys[i]);

		CHECK_FOR_INTERRUPTS();
		if (write == NULL)
		{
			keys[nleft++] = keys[i];
			continue;
		}
		writes[nclaimed] = (uint32) (write - set->writes);
		claimed[nclaimed] = (AimClaim){keys[i].word, keys[i].hash, nclaimed};
		nclaimed++;
	}

	empty_claimed(matrix, set, claimed, nclaimed, writes,
				  aim_places_added_at(matrix->layout, matrix->layout->pending_since_batch), NULL);
	apply_history(matrix, matrix->definition->source, AIM_INGEST_NEWEST_ATTRIBUTE,
				  (Scope){claimed, nclaimed, snapshot, postponed});
	return nleft;
}
