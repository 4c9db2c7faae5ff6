/*
 * load.c
 *		Giving a matrix a store, after a restart.
 *
 * This is all that events and queries wait for.  It reads the state table's header and the log, for
 * the event clock, spending and the counts, and it indexes the log by key as the store's backlog.
 * It brings in no profile: those come when they are wanted (uncached.c), or by warm_up.c.  It is
 * done by whoever first needs the store, and since every writer needs that, none can be at work
 * meanwhile.
 */
#include "postgres.h"

#include "access/table.h"
#include "miscadmin.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "expr/sandbox.h"
#include "persist/budget.h"
#include "persist/load.h"
#include "persist/log.h"
#include "persist/log_entry.h"
#include "persist/store_state.h"
#include "persist/stored_read.h"
#include "persist/unreadable.h"
#include "shmem/fault.h"
#include "store/backlog.h"
#include "store/swap.h"

typedef struct Load
{
	const AimMatrix *matrix;
	Snapshot snapshot;
	MemoryContext context;
	MemoryContext scratch; /* reset after each row */

	AimHeader totals;	   /* the header, with what the log adds to it */
	int64 logged_profiles; /* the log's part of totals.nprofiles */
	int64 largest_bytes;   /* if count_profiles() has run */
	int64 log_bytes;
	AimBacklogContents backlog;
	Size entries_capacity;

	/* For the context of errors. */
	const char *table_names[AIM_NPARTS];
	AimPart reading;
} Load;

/*
 * Work out the counts for a header that has none, by reading all profiles.  That is needed only
 * until the first flush: of a new matrix, or of one that aim 1.0 has written.
 */
static void
count_profiles(Load *load)
{
	const AimMatrix *matrix = load->matrix;
	AimStoredRead *read = aim_stored_read_begin(matrix, load->snapshot, AIM_SCOPE_ALL);
	AimStateTableLookup *lookup = aim_state_table_begin_lookup(matrix, load->snapshot);
	bool may_have_duplicates = aim_unreadable_may_affect_keys(matrix);
	AimStoredProfile profile;
	AimKey key;

	aim_stored_read_rewind(read);
	MemoryContextSwitchTo(load->scratch);
	for (; aim_stored_read_next(read, &key, &profile); MemoryContextReset(load->scratch))
	{
		load->totals.last_batch = Max(load->totals.last_batch, profile.copy.batch);
		if (!aim_store_profile_exists(profile.copy.version) ||
			(may_have_duplicates && ItemPointerIsValid(&profile.tid) &&
			 aim_state_table_is_shadowed(lookup, &(AimStateTableRow){profile.tid}, key)))
			continue;
		load->totals.nprofiles++;
		load->largest_bytes = Max(load->largest_bytes, aim_state_table_size(matrix, &profile.copy));
		load->totals.newest =
			Max(load->totals.newest,
				aim_version_words(
					aim_object_at(&aim_local_pool, profile.copy.version))[AIM_WORD_LAST_EVENT_AT]);
	}
	MemoryContextSwitchTo(load->context);
	aim_state_table_end_lookup(lookup);
	aim_stored_read_end(read);
}

static inline void
add_entry(Load *load, AimLogEntry entry)
{
	AimBacklogContents *backlog = &load->backlog;

	if (unlikely(backlog->nentries == load->entries_capacity))
	{
		load->entries_capacity *= 2;
		backlog->entries =
			repalloc_huge(backlog->entries, load->entries_capacity * sizeof(AimLogEntry));
	}
	backlog->entries[backlog->nentries++] = entry;
}

/* Go through the log in order, adding to the totals and the backlog. */
static void
read_log(Load *load)
{
	Relation log = table_open(load->matrix->parts.relids[AIM_PART_LOG], NoLock);
	AimLogListing listing = aim_log_list(load->matrix, load->snapshot, true);

	/* Few records take less than this. */
	load->entries_capacity = listing.size_bytes / 8 + 1;
	load->backlog = (AimBacklogContents){
		log->rd_locator.relNumber, listing.rows, listing.nrows,
		palloc_extended(load->entries_capacity * sizeof(AimLogEntry), MCXT_ALLOC_HUGE)};
	load->log_bytes = listing.size_bytes;

	for (Size i = 0; i < listing.nrows; i++)
	{
		const AimLogRow *row = &listing.rows[i];
		AimDecoder decoder;
		AimLogEntry entry;

		CHECK_FOR_INTERRUPTS();
		aim_fault_at_step("replay row");
		MemoryContextSwitchTo(load->scratch);
		decoder = aim_log_fetch(load->matrix, log, load->snapshot, row);
		while (row->part >= 0 && aim_log_entry_next(&decoder, i, &entry, &load->totals.newest))
			add_entry(load, entry);
		MemoryContextSwitchTo(load->context);

		if (row->part == AIM_SPENDING_PART)
			aim_decode_spending(&decoder, &load->totals.spending);
		else if (row->part == AIM_REWIND_PART)
			load->totals.newest = DT_NOBEGIN;
		load->logged_profiles += decoder.nprofiles;
		load->totals.last_batch = Max(load->totals.last_batch, row->batch);
		MemoryContextReset(load->scratch);
	}
	table_close(log, NoLock);
}

static void
report_context(void *arg)
{
	const Load *load = arg;

	errcontext("while loading matrix \"%s\" from table \"%s\"", load->matrix->name,
			   load->table_names[load->reading]);
}

/* Read the header and the log, in the current memory context and in the matrix's sandbox. */
static void
read_tables(Load *load)
{
	ErrorContextCallback context = {error_context_stack, report_context, load};

	for (int part = 0; part < load->matrix->parts.count; part++)
		load->table_names[part] = get_rel_name(load->matrix->parts.relids[part]);
	load->context = CurrentMemoryContext;
	load->scratch = AllocSetContextCreate(CurrentMemoryContext, "aim load", ALLOCSET_DEFAULT_SIZES);
	load->reading = AIM_PART_STATE;
	error_context_stack = &context;

	load->totals = aim_state_table_read_header(load->matrix, load->snapshot);
	aim_fault_at_step("load halfway");
	load->reading = AIM_PART_LOG;
	read_log(load);

	load->reading = AIM_PART_STATE;
	if (load->totals.has_counts)
		load->totals.nprofiles += load->logged_profiles;
	else
		count_profiles(load);

	error_context_stack = context.previous;
	MemoryContextDelete(load->scratch);
}

/*
 * Return the header as it would be if the whole log were trimmed.  Call this in the matrix's
 * sandbox.  Leaves garbage in the current memory context.
 */
AimHeader
aim_load_totals(const AimMatrix *matrix, Snapshot snapshot)
{
	Load load = {matrix, snapshot};

	read_tables(&load);
	return load.totals;
}

/* Set up a new store from what has been read. */
static void
set_up_store(const Load *load, AimStore *store)
{
	aim_store_raise_newest(store, load->totals.newest);
	aim_budget_load(store, &load->totals.spending);
	aim_store_add_log_bytes(store, load->log_bytes);
	aim_store_move_gauges(store, &(AimGaugeDelta){.nprofiles = load->totals.nprofiles});
	aim_store_state(store)->flush.uncounted_largest_bytes = load->largest_bytes;
	if (!load->totals.has_counts)
	{
		aim_store_state(store)->flush.uncounted_profiles =
			load->totals.nprofiles - load->logged_profiles;
		aim_store_state(store)->may_have_bad_keys =
			load->totals.last_batch > 0 && aim_unreadable_may_affect_keys(load->matrix);
	}

	if (load->backlog.nentries > 0)
	{
		aim_backlog_create(store, &load->backlog);
		aim_store_state(store)->first_backlog_batch = load->backlog.rows[0].batch;
	}
	if (load->totals.has_counts || load->totals.last_batch > 0)
		aim_store_mark_incomplete(store);
}

/* Make a new store for a matrix, and publish it.  The caller holds the load lock. */
static AimStore *
load_tables(AimMatrixHandle *handle, const AimMatrix *matrix)
{
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim backlog", ALLOCSET_DEFAULT_SIZES));
	Load load = {matrix, aim_stored_read_take_snapshot(matrix)};
	AimSandbox sandbox;
	AimStore *store;

	PushActiveSnapshot(load.snapshot);
	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	read_tables(&load);
	aim_sandbox_leave(&sandbox);
	PopActiveSnapshot();
	UnregisterSnapshot(load.snapshot);

	store = aim_swap_begin_load(handle, matrix);
	set_up_store(&load, store);

	/* The nodes of a distributed matrix may have taken events since its last attribute. */
	aim_handle_raise_last_batch(handle,
								Max(load.totals.last_batch, matrix->layout->newest_since_batch) +
									aim_matrix_is_distributed(matrix));
	aim_swap_finish_load(handle, store);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
	return store;
}

/* Return the matrix's store, making one first if it has none. */
AimStore *
aim_load_store(AimMatrixHandle *handle, const AimMatrix *matrix)
{
	AimStore *store = aim_handle_store(handle, matrix);

	if (likely(store != NULL))
		return store;

	aim_handle_lock(matrix->relid, AIM_LOCK_LOAD, false, true);
	store = aim_handle_store(handle, matrix);
	if (store == NULL)
		store = load_tables(handle, matrix);
	aim_handle_unlock(matrix->relid, AIM_LOCK_LOAD, false);
	return store;
}
