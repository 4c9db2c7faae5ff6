/*
 * apply.c
 *		Applying a statement's events: claim, apply, log, match.
 *
 * This is the only way into a profile for an event, whether it comes alone or with millions.  Each
 * event is applied to all its matrices and then sighted for their campaigns, before the next one,
 * so the result does not depend on how events were cut into statements.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/memutils.h"

#include "aggregate/advance.h"
#include "catalog/sandbox.h"
#include "compat.h"
#include "ingest/apply.h"
#include "ingest/bulk.h"
#include "ingest/neighbor.h"
#include "persist/load.h"
#include "shmem/fault.h"
#include "store/row.h"

/* How many events ahead a profile is asked for, so that it is in the cache in time. */
#define AIM_APPLY_LOOKAHEAD 4

/* The events of one intake on their way. */
typedef struct Run
{
	AimIntake *intake;
	AimSightings *sightings;
	AimObserver observer; /* may be NULL */
	void *observer_arg;
	AimEntry **entries; /* the current event's, by lane */
} Run;

static int
compare_lanes(const ListCell *a, const ListCell *b)
{
	Oid left = ((const AimLane *) lfirst(a))->matrix->relid;
	Oid right = ((const AimLane *) lfirst(b))->matrix->relid;

	return (left > right) - (left < right);
}

/*
 * Refuse at once a statement that cannot fit, or it would take all memory before finding out.  Each
 * key needs a version, unless the transaction has one or its events are repetitions.
 */
static void
check_room(const AimLane *lane, int64 nkeys)
{
	const AimLayout *layout = lane->matrix->layout;
	AimStore *store = lane->writes->store;
	int64 nversions = layout->seen == NULL ? nkeys - (int64) lane->writes->nwrites : 0;
	int64 nslots = nkeys - aim_store_nslots(store);
	Size version_bytes =
		sizeof(AimObject) + (layout->shape.nrefs + layout->shape.nwords) * sizeof(int64);

	nversions = Max(nversions, nslots);
	if (nversions > 1)
		aim_pool_check_room(&store->pool,
							nversions * version_bytes + Max(nslots, 0) * sizeof(AimSlot));
}

static void
claim_lane(AimLane *lane)
{
	AimResident *resident = aim_resident_open(lane->matrix);
	uint32 nkeys;
	AimClaim *claims = aim_keyset_finish(lane->keys, &nkeys);

	if (nkeys == 0 && lane->nskipped == 0)
		return;

	lane->writes = aim_writes_open(resident, aim_load_store(resident, lane->matrix));
	if (nkeys == 0)
		return;

	check_room(lane, nkeys);
	lane->write_numbers = MemoryContextAllocHuge(CurrentMemoryContext, nkeys * sizeof(uint32));
	aim_claim_keys(lane->writes, claims, nkeys, lane->write_numbers);
	pfree(claims);
	lane->batch = aim_writes_draw_batch(lane->writes);
	aim_log_begin(&lane->log, lane->matrix, lane->batch);
}

/* Matrices are taken in the order of their OIDs, whichever source they belong to. */
static void
claim_all(const List *intakes)
{
	List *lanes = NIL;
	ListCell *cell;

	foreach (cell, intakes)
	{
		AimIntake *intake = lfirst(cell);

		for (int i = 0; i < intake->nlanes; i++)
			lanes = lappend(lanes, &intake->lanes[i]);
	}
	list_sort(lanes, compare_lanes);
	foreach (cell, lanes)
		claim_lane(lfirst(cell));
}

static inline AimWrite *
write_of(const AimLane *lane, const AimEntry *entry)
{
	return &lane->writes->writes[entry->key_number];
}

static inline AimInputs
inputs_of(const AimIntake *intake, const AimLane *lane, const AimChunk *chunk, AimEntry *entry)
{
	return (AimInputs){entry->values, aim_entry_present(lane, entry),
					   (const char *) chunk + chunk->boxes, entry->time,
					   intake->purpose == AIM_FOR_NEWEST_ATTRIBUTE};
}

/* Make the entries refer to their writes, and ask for those well before they are needed. */
static void
find_writes(AimIntake *intake, AimChunk *chunk, int number)
{
	const AimLane *lane = &intake->lanes[number];

	for (int i = 0; i < chunk->nevents; i++)
	{
		AimEntry *entry = aim_chunk_entry(intake, chunk, number, i);

		if (entry->key_number == AIM_NO_KEY)
			continue;
		if (lane->write_numbers != NULL)
			entry->key_number = lane->write_numbers[entry->key_number];
		aim_prefetch(write_of(lane, entry));
	}
}

static inline int64
logged_bytes(const AimLane *lane)
{
	return lane->log.size_bytes + lane->log.row.len;
}

/* Log what became of the events in [first, end). */
static void
log_lane(AimIntake *intake, AimChunk *chunk, int number, int first, int end)
{
	AimLane *lane = &intake->lanes[number];
	AimRecordKind kind =
		intake->purpose == AIM_FOR_NEWEST_ATTRIBUTE ? AIM_RECORD_HISTORY : AIM_RECORD_EVENT;
	bool sandboxed = aim_codec_needs_sandbox(lane->matrix);
	int weight = aim_bulk_weight(lane->matrix);
	AimSandbox sandbox;

	if (sandboxed)
		aim_sandbox_enter(&sandbox, lane->matrix->owner, lane->matrix->zone);
	for (int i = first; i < end; i++)
	{
		AimEntry *entry = aim_chunk_entry(intake, chunk, number, i);
		int64 size_bytes;

		if (entry->key_number == AIM_NO_KEY)
			continue;
		CHECK_FOR_INTERRUPTS();
		if (entry->found_idle)
			aim_log_add(&lane->log, &(AimRecord){AIM_RECORD_RESET, entry->key_word});

		size_bytes = logged_bytes(lane);
		aim_log_add(&lane->log, &(AimRecord){kind, entry->key_word, entry->time,
											 inputs_of(intake, lane, chunk, entry)});
		size_bytes = logged_bytes(lane) - size_bytes;
		if (weight > 0 || unlikely(size_bytes > (int64) AIM_MAX_RECORD_BYTES))
			aim_bulk_check(lane->matrix, &lane->writes->store->pool, write_of(lane, entry)->version,
						   size_bytes, weight);
	}
	if (sandboxed)
		aim_sandbox_leave(&sandbox);
}

static inline void
prefetch_profile(const AimLane *lane, const AimEntry *entry)
{
	AimRef version = entry->key_number != AIM_NO_KEY ? write_of(lane, entry)->version : AIM_NO_REF;
	AimShape shape = lane->matrix->layout->shape;

	if (version != AIM_NO_REF)
		aim_prefetch_range(aim_object_at(&lane->writes->store->pool, version),
						   sizeof(AimObject) + (shape.nrefs + shape.nwords) * sizeof(int64));
}

/* Begin an event's sighting with the profile as it is without it. */
static inline void
sight_before(const Run *run, AimLane *lane, const AimEntry *entry, AimEvent *event,
			 AimObject *version)
{
	const AimSubject *old = &lane->scene->subjects[AIM_SUBJECT_OLD];
	MemoryContext caller = MemoryContextSwitchTo(run->sightings->context);

	lane->sighting = aim_sighting_create(lane->scene, entry->time, &event->tuple);
	lane->sighting->matcher = lane->matcher;
	lane->sighting->write = entry->key_number;
	if (aim_scene_has_old(lane->scene))
		lane->sighting->views[AIM_SUBJECT_OLD] =
			aim_view_at(old, &lane->writes->store->pool, version, entry->key_word, entry->time);
	MemoryContextSwitchTo(caller);
}

/* Complete it, once all lanes have taken the event. */
static inline void
sight_after(const Run *run, const AimLane *lane, const AimEntry *entry)
{
	AimPool *pool = &lane->writes->store->pool;
	MemoryContext caller = MemoryContextSwitchTo(run->sightings->context);

	lane->sighting->views[AIM_SUBJECT_PROFILE] =
		aim_view_latest(&lane->scene->subjects[AIM_SUBJECT_PROFILE], pool,
						aim_object_at(pool, write_of(lane, entry)->version), entry->key_word);
	if (lane->neighbors != NIL)
		aim_neighbors_sight(lane->neighbors, lane->sighting, run->intake->slot, run->entries);
	run->sightings->sightings = lappend(run->sightings->sightings, lane->sighting);
	MemoryContextSwitchTo(caller);
}

/* A repeated event becomes one that the lane does not take. */
static inline void
apply_entry(const Run *run, AimLane *lane, const AimChunk *chunk, AimEntry *entry, AimEvent *event)
{
	AimLayout *layout = lane->matrix->layout;
	AimPool *pool = &lane->writes->store->pool;
	AimInputs inputs = inputs_of(run->intake, lane, chunk, entry);
	AimWrite *write = write_of(lane, entry);
	TimestampTz last_event_at = DT_NOBEGIN;
	AimObject *version;

	entry->found_idle = false;
	if (write->version != AIM_NO_REF)
	{
		version = aim_object_at(pool, write->version);
		last_event_at = aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];
		if (layout->seen != NULL &&
			last_event_at > aim_matrix_idle_through(lane->matrix, lane->newest) &&
			aim_seen_contains(layout->seen, pool, version, &inputs))
		{
			entry->key_number = AIM_NO_KEY;
			lane->nskipped++;
			return;
		}
	}

	lane->newest = Max(lane->newest, entry->time);
	version = aim_writes_change(lane->writes, write, lane->batch, entry->key_word, layout->shape);
	if (unlikely(last_event_at <= aim_matrix_idle_through(lane->matrix, lane->newest)) &&
		last_event_at != DT_NOBEGIN)
	{
		entry->found_idle = true;
		aim_version_reset(pool, version);
	}
	if (lane->scene != NULL)
		sight_before(run, lane, entry, event, version);

	lane->napplied++;
	lane->nlate += entry->time < last_event_at;
	aim_advance(layout, pool, version, lane->batch, &inputs);
	aim_advance_check_size(layout, pool, version);
	aim_fault_at_step("apply");
}

/* Marks are logged when sightings are settled, and must come after their events, [first, end). */
static void
settle(const Run *run, AimChunk *chunk, int first, int end)
{
	for (int lane = 0; run->intake->purpose != AIM_FOR_REHEARSAL && lane < run->intake->nlanes;
		 lane++)
		log_lane(run->intake, chunk, lane, first, end);

	if (run->observer != NULL)
		run->observer(run->sightings->sightings, run->observer_arg);
	else
		aim_sightings_settle(run->sightings);
	aim_sightings_clear(run->sightings);
}

static void
apply_chunk(const Run *run, AimChunk *chunk)
{
	AimIntake *intake = run->intake;
	AimEvent *event = aim_chunk_first_event(intake, chunk);
	int nsettled = 0;

	for (int lane = 0; lane < intake->nlanes; lane++)
		find_writes(intake, chunk, lane);

	for (int i = 0; i < chunk->nevents; i++, event = aim_chunk_next_event(event))
	{
		CHECK_FOR_INTERRUPTS();
		for (int lane = 0; lane < intake->nlanes; lane++)
		{
			AimEntry *entry = run->entries[lane] = aim_chunk_entry(intake, chunk, lane, i);

			if (i + AIM_APPLY_LOOKAHEAD < chunk->nevents)
				prefetch_profile(&intake->lanes[lane],
								 aim_chunk_entry(intake, chunk, lane, i + AIM_APPLY_LOOKAHEAD));
			if (entry->key_number != AIM_NO_KEY)
				apply_entry(run, &intake->lanes[lane], chunk, entry, event);
		}

		for (int lane = 0; lane < intake->nlanes; lane++)
			if (run->entries[lane]->key_number != AIM_NO_KEY && intake->lanes[lane].scene != NULL)
				sight_after(run, &intake->lanes[lane], run->entries[lane]);

		if (aim_sightings_are_many(run->sightings) || i == chunk->nevents - 1)
		{
			settle(run, chunk, nsettled, i + 1);
			nsettled = i + 1;
		}
	}
}

/*
 * Apply all events of an intake whose lanes have their writes, and their scenes if they need any.
 */
void
aim_apply_events(AimIntake *intake, AimSightings *sightings, AimObserver observer, void *arg)
{
	Run run = {intake, sightings, observer, arg, palloc(intake->nlanes * sizeof(AimEntry *))};
	char *chunk;

	for (AimLane *lane = intake->lanes; lane < intake->lanes + intake->nlanes; lane++)
		if (lane->scene != NULL)
			lane->neighbors = aim_neighbors_open(lane->scene, intake);

	while ((chunk = aim_spool_take(&intake->spool, &intake->chunk)) != NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(intake->econtext->ecxt_per_tuple_memory);

		apply_chunk(&run, (AimChunk *) chunk);
		MemoryContextSwitchTo(caller);
		ResetExprContext(intake->econtext);
	}
}

/* History is taken as it came, so it goes by its own clock. */
static void
begin_lane(const AimIntake *intake, AimLane *lane)
{
	lane->newest = DT_NOBEGIN;
	if (lane->write_numbers == NULL || intake->purpose != AIM_FOR_EVERYTHING)
		return;
	lane->newest = aim_row_newest(lane->writes->store);
	lane->matcher = aim_matcher_begin(lane->matrix, lane->writes, intake->slot->tts_tupleDescriptor,
									  aim_log_marks, &lane->log);
	if (lane->matcher != NULL)
		lane->scene = lane->matcher->probe.binding->scene;
}

static void
end_lane(const AimIntake *intake, AimLane *lane)
{
	AimTotals *totals;

	if (lane->writes == NULL)
		return;
	if (lane->matcher != NULL)
		aim_matcher_count(lane->matcher);

	totals = &lane->writes->totals;
	totals->newest = Max(totals->newest, lane->newest);
	if (lane->write_numbers != NULL)
		totals->log_bytes += aim_log_finish(&lane->log);

	if (intake->purpose != AIM_FOR_EVERYTHING)
		*intake->nused += lane->napplied;
	else
	{
		totals->events += lane->napplied;
		totals->late_events += lane->nlate;
		totals->skipped_events += lane->nskipped;
	}
}

static void
apply_intake(AimIntake *intake, AimFiringWriter *firings)
{
	AimLane *end = intake->lanes + intake->nlanes;
	AimSightings sightings;

	aim_sightings_begin(&sightings, firings);
	for (AimLane *lane = intake->lanes; lane < end; lane++)
		begin_lane(intake, lane);
	aim_apply_events(intake, &sightings, NULL, NULL);
	for (AimLane *lane = intake->lanes; lane < end; lane++)
		end_lane(intake, lane);
}

/* The current memory context must be the statement's. */
void
aim_apply_intakes(const List *intakes, AimFiringWriter *firings)
{
	ListCell *cell;

	foreach (cell, intakes)
		aim_intake_evaluate(lfirst(cell));
	claim_all(intakes);
	foreach (cell, intakes)
		apply_intake(lfirst(cell), firings);
}

/* Let go of their campaigns, once the actions have run. */
void
aim_apply_release(const List *intakes)
{
	ListCell *cell;

	foreach (cell, intakes)
	{
		const AimIntake *intake = lfirst(cell);

		for (int i = 0; i < intake->nlanes; i++)
			if (intake->lanes[i].matcher != NULL)
				aim_edition_close(intake->lanes[i].matcher->edition);
	}
}
