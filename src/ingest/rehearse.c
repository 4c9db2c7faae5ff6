/*
 * rehearse.c
 *		Running a table of events through empty profiles in local memory.
 *
 * This is aim_backtest() and aim_replay().  The events take the same way as live ones, through the
 * same code, so what they show is what would have happened.  But their write sets belong to no
 * store, and nothing is claimed or logged.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "campaign/to_json.h"
#include "catalog/sandbox.h"
#include "catalog/shard.h"
#include "ingest/apply.h"
#include "ingest/history.h"
#include "ingest/rehearse.h"

typedef struct Replay
{
	AimReader *reader;
	AimJsonBuilder json;
	ReturnSetInfo *result;
} Replay;

/* The scene's matrix is the first lane.  Those of the same source that it reads start empty too. */
static AimIntake *
take_history(AimScene *scene, Oid history)
{
	Oid source = scene->matrix->definition->source;
	List *matrices = list_make1(scene->matrix);
	AimIntake *intake;

	for (int i = AIM_FIRST_OTHER_SUBJECT; i < scene->nsubjects; i++)
		if (scene->subjects[i].matrix->definition->source == source)
			matrices = lappend(matrices, scene->subjects[i].matrix);
		else if (aim_matrix_is_distributed(scene->subjects[i].matrix))
			aim_shard_refuse("a backtest that reads another source's matrix",
							 "It runs here, and those profiles are on the nodes.");

	intake = aim_intake_create(source, matrices);
	intake->purpose = AIM_FOR_REHEARSAL;
	aim_history_read(intake, history);
	aim_intake_evaluate(intake);

	for (AimLane *lane = intake->lanes; lane < intake->lanes + intake->nlanes; lane++)
	{
		lane->writes = aim_writes_create_local(aim_keyset_count(lane->keys), lane->matrix->key);
		lane->batch = AIM_MAX_BATCH;
		lane->newest = DT_NOBEGIN;
	}
	intake->lanes->scene = scene;
	return intake;
}

static MemoryContext
enter_context(void)
{
	return MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim rehearsal", ALLOCSET_DEFAULT_SIZES));
}

/* Make what a live campaign would have fired the result of a set-returning function. */
void
aim_rehearse_campaign(AimMatrix *matrix, const AimCampaign *campaign, Oid history,
					  ReturnSetInfo *result)
{
	MemoryContext caller = enter_context();
	AimBinding *binding =
		aim_binding_for(matrix, lappend(NIL, unconstify(AimCampaign *, campaign)));
	AimIntake *intake = take_history(binding->scene, history);
	AimSightings sightings;

	intake->lanes->matcher = aim_matcher_begin_rehearsal(binding, intake->lanes->writes,
														 intake->slot->tts_tupleDescriptor);
	aim_sightings_begin(&sightings, aim_firing_begin_rehearsal(result));
	aim_apply_events(intake, &sightings, NULL, NULL);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
}

static Datum
profile_to_json(Replay *replay, int subject)
{
	const AimScene *scene = replay->reader->scene;

	aim_json_begin_object(&replay->json);
	for (int number = 0; number < scene->matrix->ncolumns; number++)
		aim_json_add_place(&replay->json, replay->reader,
						   &(AimPlace){scene->subjects[subject].scope, subject, number}, NULL);
	return aim_json_end_object(&replay->json);
}

static void
return_sighting(Replay *replay, AimSighting *sighting)
{
	const TupleTableSlot *event;
	Datum values[3];
	bool nulls[lengthof(values)] = {0};
	MemoryContext caller;

	aim_reader_turn_to(replay->reader, sighting);
	caller = MemoryContextSwitchTo(replay->reader->econtext->ecxt_per_tuple_memory);
	event = aim_reader_event(replay->reader);
	values[0] = aim_json_from_row(&replay->json, event->tts_tupleDescriptor, event->tts_values,
								  event->tts_isnull);
	values[1] = profile_to_json(replay, AIM_SUBJECT_OLD);
	values[2] = profile_to_json(replay, AIM_SUBJECT_PROFILE);
	tuplestore_putvalues(replay->result->setResult, replay->result->setDesc, values, nulls);
	MemoryContextSwitchTo(caller);
}

static void
return_sightings(const List *sightings, void *arg)
{
	const AimMatrix *matrix = ((Replay *) arg)->reader->scene->matrix;
	AimSandbox sandbox;
	ListCell *cell;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	foreach (cell, sightings)
		return_sighting(arg, lfirst(cell));
	aim_sandbox_leave(&sandbox);
}

/* Likewise for each event, with its profile before and after. */
void
aim_rehearse_profiles(AimMatrix *matrix, Oid history, ReturnSetInfo *result)
{
	MemoryContext caller = enter_context();
	AimScene *scene = aim_scene_create(matrix);
	Replay replay = {.json.context = CurrentMemoryContext, .result = result};
	AimSightings sightings;
	AimIntake *intake;

	for (int number = 0; number < matrix->ncolumns; number++)
	{
		aim_scene_add_column(scene, (AimColumnRef){AIM_SCOPE_PROFILE, matrix->attnos[number]});
		aim_scene_add_column(scene, (AimColumnRef){AIM_SCOPE_OLD, matrix->attnos[number]});
	}
	aim_scene_finish(scene);

	intake = take_history(scene, history);
	replay.reader = aim_reader_create(scene, intake->slot->tts_tupleDescriptor);
	aim_sightings_begin(&sightings, NULL);
	aim_apply_events(intake, &sightings, return_sightings, &replay);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
}
