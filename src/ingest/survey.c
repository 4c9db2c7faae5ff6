/*
 * survey.c
 *		Finding the profiles for which timers have something to do.
 *
 * This is the long half of a check.  It reads as a query does, and claims nothing, so however slow
 * its conditions are they hold up no writer.  It counts the matches, and finds the profiles where a
 * campaign would fire or a mark has to change.
 *
 * The dimension is read once, and leads: each of its rows looks up its profile.  The profiles that
 * are left over have no row.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "campaign/dimension.h"
#include "campaign/policy.h"
#include "campaign/settle.h"
#include "ingest/keyset.h"
#include "ingest/statement.h"
#include "ingest/survey.h"
#include "persist/load.h"
#include "store/barrier.h"
#include "store/directory.h"
#include "store/row.h"

/* So many profiles are fetched from memory at once. */
#define AIM_SURVEY_RUN 32

typedef struct Survey
{
	AimMatrix *matrix;
	const AimTimers *timers;
	AimWatch *watch;

	/* The slots that there were at the start, as for a cursor. */
	uint32 nslots;
	uint32 reaps;
	bool *is_visited;

	/* The run that is being gathered.  Keys and rows are only for the dimension's. */
	int nwaiting;
	uint32 slots[AIM_SURVEY_RUN];
	AimKey keys[AIM_SURVEY_RUN];
	AimDimensionRow *rows[AIM_SURVEY_RUN];

	AimDimensionRow *no_row;
	bool is_listing; /* do the sightings come from the dimension? */
	List *marked;	 /* those of them that have marks */

	/* The result, in the caller's memory context. */
	MemoryContext context;
	AimKeySet *found;
	List *findings;
} Survey;

static void
add_finding(Survey *survey, const AimSighting *sighting)
{
	const AimKeyDesc *desc = survey->matrix->key;
	Datum values[AIM_MAX_KEY_COLUMNS];
	AimKeyNulls nulls =
		aim_key_deform(desc, sighting->glimpses[AIM_SUBJECT_PROFILE].key_word, values);
	AimKey key = aim_key_make(desc, values, nulls);
	MemoryContext caller = MemoryContextSwitchTo(survey->context);

	if (aim_keyset_add(survey->found, &key) == (uint32) list_length(survey->findings))
	{
		AimFinding *finding = palloc(sizeof(AimFinding));

		*finding = (AimFinding){key, survey->is_listing};
		survey->findings = lappend(survey->findings, finding);
	}
	MemoryContextSwitchTo(caller);
}

static bool
has_effect(const AimCandidate *candidate)
{
	const AimCampaign *campaign = aim_candidate_campaign(candidate);
	AimSighting *sighting = candidate->sighting;
	AimBox marks = aim_sighting_marks(sighting);

	if (!campaign->on_change)
		return aim_policy_allows(sighting->matcher, campaign, marks, aim_sighting_now(sighting)) &&
			   aim_tally_has_budget(sighting->matcher->tally, campaign);

	aim_sighting_keep_match(sighting, campaign->id);
	return aim_marks_find(marks, aim_match_mark(campaign->id)) == NULL;
}

/* The last pass over the sightings, in place of the policy. */
static void
find_effects(AimSightings *kept, void *survey)
{
	for (int i = 0; i < kept->ncandidates; i++)
		if (has_effect(&kept->candidates[i]))
			add_finding(survey, kept->candidates[i].sighting);
}

static void
settle(Survey *survey)
{
	ListCell *cell;

	aim_sightings_settle(&survey->watch->sightings);
	foreach (cell, survey->marked)
		if (aim_watch_ended_matches(survey->watch, lfirst(cell), NULL) > 0)
			add_finding(survey, lfirst(cell));
	survey->marked = NIL;
	aim_sightings_clear(&survey->watch->sightings);
}

static void
sight(Survey *survey, AimGlimpse glimpse, AimDimensionRow *row)
{
	AimSighting *sighting = aim_watch_sight(survey->watch, glimpse, survey->is_listing);

	if (survey->watch->scene->dimension_attnos != NULL)
		sighting->dimension_rows = list_make1(row);
	if (aim_sighting_marks(sighting).data != NULL)
		survey->marked = lappend(survey->marked, sighting);
}

static bool
read_key(const Survey *survey, AimRow *read, uint32 slot, AimKey key)
{
	return slot != AIM_NO_SLOT && aim_row_read(read, survey->watch->store, slot) &&
		   aim_key_equal(survey->matrix->key, read->key_word, key.word);
}

/* "slot" is a guess. */
static void
sight_listed(Survey *survey, AimRow *read, uint32 slot, AimKey key, AimDimensionRow *row)
{
	AimWatch *watch = survey->watch;
	bool exists = read_key(survey, read, slot, key);

	if (!exists && slot != AIM_NO_SLOT)
		exists = read_key(survey, read, slot = aim_directory_find(watch->store, key), key);
	if (slot < survey->nslots)
		survey->is_visited[slot] = true;
	sight(survey,
		  exists ? (AimGlimpse){read->profile, read->key_word}
				 : aim_glimpse_empty(watch->scene->subjects, &key.word, watch->clock),
		  row);
}

/* Sight the run.  This is in the sightings' memory context, and may reset it. */
static void
visit_waiting(Survey *survey)
{
	AimWatch *watch = survey->watch;
	const AimReading *reading = watch->scene->subjects[AIM_SUBJECT_PROFILE].reading;

	CHECK_FOR_INTERRUPTS();
	if (survey->is_listing)
		aim_directory_guess(watch->store, survey->keys, survey->nwaiting, survey->slots);
	aim_row_prefetch(reading, watch->store, survey->slots, survey->nwaiting);

	for (int i = 0; i < survey->nwaiting; i++)
	{
		AimRow read = {reading, aim_profile_create(survey->matrix->layout->shape)};

		if (survey->is_listing)
			sight_listed(survey, &read, survey->slots[i], survey->keys[i], survey->rows[i]);
		else if (aim_row_read(&read, watch->store, survey->slots[i]) &&
				 !aim_slot_is_reborn(read.born, survey->reaps))
			sight(survey, (AimGlimpse){read.profile, read.key_word}, survey->no_row);
	}
	survey->nwaiting = 0;
	if (aim_sightings_are_many(&watch->sightings))
		settle(survey);
}

/* An AimDimensionVisitor. */
static void
add_listed(AimKey key, AimDimensionRow *row, void *arg)
{
	Survey *survey = arg;

	survey->keys[survey->nwaiting] = key;
	survey->rows[survey->nwaiting] = row;
	if (++survey->nwaiting == AIM_SURVEY_RUN)
		visit_waiting(survey);
}

static void
finish_visits(Survey *survey)
{
	MemoryContext caller = MemoryContextSwitchTo(survey->watch->sightings.context);

	visit_waiting(survey);
	settle(survey);
	MemoryContextSwitchTo(caller);
}

static void
visit_dimension(AimGuard *guard, void *arg)
{
	Survey *survey = arg;
	AimWatch *watch = survey->watch;

	survey->is_listing = true;
	aim_guard_become(guard, survey->timers->owner, survey->matrix->zone);
	aim_dimension_scan(watch->scene, watch->sightings.context, add_listed, survey);
	finish_visits(survey);
	survey->is_listing = false;
}

static void
visit_unlisted(Survey *survey)
{
	MemoryContext caller;

	survey->no_row = aim_dimension_no_row(survey->watch->scene, survey->timers->owner);
	caller = MemoryContextSwitchTo(survey->watch->sightings.context);
	for (uint32 slot = 0; slot < survey->nslots; slot++)
	{
		if (survey->is_visited[slot])
			continue;
		survey->slots[survey->nwaiting] = slot;
		if (++survey->nwaiting == AIM_SURVEY_RUN)
			visit_waiting(survey);
	}
	MemoryContextSwitchTo(caller);
	finish_visits(survey);
}

/* The dimension could not be read, which none of the campaigns can do without. */
static void
report_to_all(const AimWatch *watch, const ErrorData *error)
{
	const AimBinding *binding = watch->matcher->probe.binding;

	for (int number = 0; number < binding->nblocks; number++)
		for (int bit = 0; bit < binding->blocks[number].block->ncampaigns; bit++)
			aim_matcher_report(watch->matcher, number * AIM_BLOCK_CAMPAIGNS + bit,
							   aim_block_campaign(binding->blocks[number].block, bit), error);
}

static void
run(AimFiringWriter *firings, void *arg)
{
	Survey *survey = arg;
	AimResident *resident = aim_resident_open(survey->matrix);
	AimStore *store = aim_load_store(resident, survey->matrix);
	const ErrorData *error = NULL;
	AimWatch *watch;

	aim_barrier_pass(resident);
	watch = survey->watch = aim_watch_begin(survey->matrix, store, survey->timers, firings);
	if (watch == NULL)
		return;
	watch->matcher->counts_matches = true;
	watch->sightings.conclude = find_effects;
	watch->sightings.conclude_arg = survey;

	survey->reaps = pg_atomic_read_u32(&store->shared->reaps);
	survey->nslots = aim_store_nslots(store);
	survey->is_visited = palloc_extended(survey->nslots, MCXT_ALLOC_HUGE | MCXT_ALLOC_ZERO);
	if (OidIsValid(survey->matrix->definition->dimension))
		error = aim_guard_try(visit_dimension, survey);

	if (error != NULL)
	{
		report_to_all(watch, error);
		survey->findings = NIL;
	}
	else
	{
		visit_unlisted(survey);
		aim_matcher_count(watch->matcher);
	}
	aim_edition_close(watch->matcher->edition);
}

/* The AimFindings of a locked matrix, each key once, in the current memory context. */
List *
aim_survey_run(AimMatrix *matrix, const AimTimers *timers, CommandId statement)
{
	Survey survey = {matrix, timers, .context = CurrentMemoryContext,
					 .found = aim_keyset_create(matrix->key)};

	aim_statement_run(statement, matrix->relid, run, &survey);
	return survey.findings;
}
