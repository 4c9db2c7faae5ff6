/*
 * scan.c
 *		Finding the profiles for which timers have something to do.
 *
 * This is the first and longer half of a check.  It reads as a query does, and claims nothing, so
 * even slow conditions hold up no writer.  It counts the matches, and finds the profiles where a
 * campaign would fire or a mark has to change.
 *
 * The dimension is read first, and each of its rows looks up its profile.  The profiles that are
 * left over have no row there, and are checked afterwards.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "campaign/firing/policy.h"
#include "campaign/match/dimension.h"
#include "campaign/match/evaluate.h"
#include "persist/load.h"
#include "persist/snapshot_read.h"
#include "pipeline/statement.h"
#include "store/barrier.h"
#include "store/directory.h"
#include "store/keyset.h"
#include "store/row.h"
#include "timer/scan.h"

/* So many profiles are fetched from memory at once. */
#define AIM_TIMER_SCAN_GROUP 32

typedef struct TimerScan
{
	AimMatrix *matrix;
	const AimTimers *timers;
	AimTimerContext *context;
	AimMatcher matcher;

	AimSnapshotRead *read;

	/* What the dimension has led to: slots if the scan goes through those, and otherwise keys. */
	uint32 nslots;
	bool *is_visited;
	AimKeySet *visited_keys;

	/* The profiles that are to be read next.  Only the dimension's have keys and rows. */
	int nwaiting;
	uint32 slots[AIM_TIMER_SCAN_GROUP];
	AimKey keys[AIM_TIMER_SCAN_GROUP];
	AimDimensionRow *rows[AIM_TIMER_SCAN_GROUP];

	AimDimensionRow *no_row;
	bool is_listing; /* do the match contexts come from the dimension? */
	List *marked;	 /* those of them that have marks */

	/* The result, in the caller's memory context. */
	MemoryContext result_context;
	AimKeySet *found;
	List *candidates;
} TimerScan;

/* Add a match context's key to the result, unless it is there. */
static void
add_candidate(TimerScan *scan, const AimMatchContext *match)
{
	AimKey key = aim_key_of_word(scan->matrix->key, match->images[AIM_INPUT_PROFILE].key_word);
	MemoryContext caller = MemoryContextSwitchTo(scan->result_context);

	if (aim_keyset_add(scan->found, &key) == (uint32) list_length(scan->candidates))
	{
		AimTimerCandidate *candidate = palloc(sizeof(AimTimerCandidate));

		*candidate = (AimTimerCandidate){key, scan->is_listing};
		scan->candidates = lappend(scan->candidates, candidate);
	}
	MemoryContextSwitchTo(caller);
}

/* An AimMatchReceiver that fires nothing, and only notes the profiles where firing would act. */
static void
note_matches(AimCandidate *matches, int count, void *scan)
{
	for (int i = 0; i < count; i++)
		if (aim_policy_would_act(&matches[i]))
			add_candidate(scan, matches[i].match);
}

/* Evaluate the queue, and note the profiles where a campaign would fire or a mark would change. */
static void
evaluate(TimerScan *scan)
{
	ListCell *cell;

	aim_match_queue_evaluate(&scan->context->queue, note_matches, scan);
	foreach (cell, scan->marked)
		if (aim_timer_context_ended_matches(scan->context, lfirst(cell), NULL) > 0)
			add_candidate(scan, lfirst(cell));
	scan->marked = NIL;
	aim_match_queue_clear(&scan->context->queue);
}

/* Make a profile's match context, with its row of the dimension, and note if it has marks. */
static void
queue_profile(TimerScan *scan, AimProfileImage image, AimDimensionRow *row)
{
	AimMatchContext *match =
		aim_timer_context_queue(scan->context, &scan->matcher, image, scan->is_listing);

	if (scan->context->binding->desc->dimension_attnos != NULL)
		match->dimension_rows = list_make1(row);
	if (aim_match_context_marks(match).data != NULL)
		scan->marked = lappend(scan->marked, match);
}

/* Queue the profile of a row of the dimension, or an empty one.  "slot" is a guess at its slot. */
static void
queue_listed(TimerScan *scan, AimRow *read, uint32 slot, AimKey key, AimDimensionRow *row)
{
	AimTimerContext *context = scan->context;
	bool exists = slot < scan->nslots && aim_snapshot_read_slot(scan->read, read, slot) &&
				  aim_key_equal(scan->matrix->key, read->key_word, key.word);

	if (!exists && (slot != AIM_NO_SLOT || scan->visited_keys != NULL))
	{
		exists = aim_snapshot_read_key(scan->read, read, key);
		slot = aim_directory_find(context->store, key);
	}
	if (exists && scan->visited_keys != NULL)
		aim_keyset_add(scan->visited_keys, &(AimKey){key.word, key.hash});
	else if (exists && slot < scan->nslots)
		scan->is_visited[slot] = true;
	queue_profile(scan,
				  exists ? (AimProfileImage){read->profile, read->key_word}
						 : aim_profile_image_empty(aim_timer_context_input(context), &key.word,
												   context->clock),
				  row);
}

/*
 * Read and queue the waiting profiles.  Call this in the queue's memory context, which it may
 * reset.
 */
static void
visit_waiting(TimerScan *scan)
{
	AimTimerContext *context = scan->context;
	const AimReading *reading = aim_timer_context_input(context)->reading;

	CHECK_FOR_INTERRUPTS();
	if (scan->is_listing)
		aim_directory_guess(context->store, scan->keys, scan->nwaiting, scan->slots);
	aim_row_prefetch(reading, context->store, scan->slots, scan->nwaiting);

	for (int i = 0; i < scan->nwaiting; i++)
	{
		AimRow read = {reading, aim_profile_create(scan->matrix->layout->shape)};

		if (scan->is_listing)
			queue_listed(scan, &read, scan->slots[i], scan->keys[i], scan->rows[i]);
		else if (aim_snapshot_read_slot(scan->read, &read, scan->slots[i]))
			queue_profile(scan, (AimProfileImage){read.profile, read.key_word}, scan->no_row);
	}
	scan->nwaiting = 0;
	if (aim_match_queue_is_full(&context->queue))
		evaluate(scan);
}

/* An AimDimensionVisitor: add a row of the dimension to those that wait. */
static void
add_listed(AimKey key, AimDimensionRow *row, void *arg)
{
	TimerScan *scan = arg;

	scan->keys[scan->nwaiting] = key;
	scan->rows[scan->nwaiting] = row;
	if (++scan->nwaiting == AIM_TIMER_SCAN_GROUP)
		visit_waiting(scan);
}

/* Read the profiles that are still waiting, and evaluate the queue. */
static void
finish_visits(TimerScan *scan)
{
	MemoryContext caller = MemoryContextSwitchTo(scan->context->queue.context);

	visit_waiting(scan);
	evaluate(scan);
	MemoryContextSwitchTo(caller);
}

/* Check the profile of each row of the dimension, which is read as the timers' owner. */
static void
visit_dimension(AimGuard *guard, void *arg)
{
	TimerScan *scan = arg;
	AimTimerContext *context = scan->context;

	scan->is_listing = true;
	aim_guard_become(guard, scan->timers->owner, scan->matrix->zone);
	aim_dimension_scan(context->binding->desc, context->queue.context, add_listed, scan);
	finish_visits(scan);
	scan->is_listing = false;
}

/*
 * Queue the profiles that have not been visited, from a scan of the tables.  Call this in the
 * queue's memory context, which it may reset.
 */
static void
visit_stored(TimerScan *scan)
{
	AimTimerContext *context = scan->context;

	for (;;)
	{
		AimRow read = {aim_timer_context_input(context)->reading};
		MemoryContext row_context =
			AllocSetContextCreate(context->queue.context, "aim timer row", ALLOCSET_SMALL_SIZES);

		read.profile = aim_profile_create(scan->matrix->layout->shape);
		MemoryContextSwitchTo(row_context);
		if (!aim_snapshot_read_next_stored(scan->read, &read))
			break;
		MemoryContextSwitchTo(context->queue.context);

		if (aim_keyset_find(scan->visited_keys,
							aim_key_of_word(scan->matrix->key, read.key_word)) == AIM_NO_KEY)
			queue_profile(scan, (AimProfileImage){read.profile, read.key_word}, scan->no_row);
		else
		{
			MemoryContextDelete(row_context);
			pfree(read.profile);
		}
		if (aim_match_queue_is_full(&context->queue))
			evaluate(scan);
	}
}

/* Check the profiles that no row of the dimension has led to. */
static void
visit_unlisted(TimerScan *scan)
{
	MemoryContext caller;

	scan->no_row = aim_dimension_no_row(scan->context->binding->desc, scan->timers->owner);
	caller = MemoryContextSwitchTo(scan->context->queue.context);
	if (scan->visited_keys != NULL)
		visit_stored(scan);
	for (uint32 slot = 0; slot < scan->nslots; slot++)
	{
		if (scan->is_visited[slot])
			continue;
		scan->slots[scan->nwaiting] = slot;
		if (++scan->nwaiting == AIM_TIMER_SCAN_GROUP)
			visit_waiting(scan);
	}
	MemoryContextSwitchTo(caller);
	finish_visits(scan);
}

/* Report an error in reading the dimension as that of each campaign, since all depend on it. */
static void
report_to_all(AimMatcher *matcher, const ErrorData *error)
{
	const AimBinding *binding = matcher->probe.binding;

	for (int number = 0; number < binding->nblocks; number++)
		for (int bit = 0; bit < binding->blocks[number].block->ncampaigns; bit++)
			aim_matcher_report(matcher, number * AIM_BLOCK_CAMPAIGNS + bit,
							   aim_block_campaign(binding->blocks[number].block, bit), false,
							   error);
}

/* An AimStatementWork: the whole scan. */
static void
run_scan(AimSink *sink, void *arg)
{
	TimerScan *scan = arg;
	AimMatrixHandle *handle = aim_handle_open(scan->matrix);
	AimStore *store = aim_load_store(handle, scan->matrix);
	const ErrorData *error = NULL;
	AimTimerContext *context;

	aim_barrier_pass(handle);
	context = scan->context = aim_timer_context_begin(scan->matrix, store, scan->timers);
	if (context == NULL)
		return;
	aim_matcher_init(&scan->matcher, context->binding, NULL, context->pending,
					 AIM_COUNT_MATCHES_AND_ERRORS, &context->warnings);

	scan->read = aim_snapshot_read_begin_latest(scan->matrix);
	if (aim_snapshot_read_begin_scan(scan->read))
		scan->nslots = aim_store_nslots(store);
	else
		scan->visited_keys = aim_keyset_create(scan->matrix->key);
	scan->is_visited = palloc_extended(scan->nslots, MCXT_ALLOC_HUGE | MCXT_ALLOC_ZERO);
	if (OidIsValid(scan->matrix->definition->dimension))
		error = aim_guard_try(visit_dimension, scan);

	if (error != NULL)
	{
		report_to_all(&scan->matcher, error);
		scan->candidates = NIL;
	}
	else
	{
		visit_unlisted(scan);
		aim_matcher_count(&scan->matcher);
	}
	aim_snapshot_read_end(scan->read);
	aim_index_version_close(context->index_version);
}

/*
 * Scan a locked matrix for some of its timers.  Returns a list of AimTimerCandidates, with each key
 * at most once, in the current memory context.
 */
List *
aim_timer_scan_run(AimMatrix *matrix, const AimTimers *timers, CommandId statement)
{
	TimerScan scan = {matrix, timers, .result_context = CurrentMemoryContext,
					  .found = aim_keyset_create(matrix->key)};

	aim_statement_run(statement, matrix->relid, run_scan, &scan);
	return scan.candidates;
}
