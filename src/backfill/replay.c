/*
 * replay.c
 *		Listing each event of a history, with its profiles before and after.
 *
 * This is aim_replay().  It captures the same match contexts as a campaign would that names every
 * column, and turns those into JSON instead of checking them.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "backfill/replay.h"
#include "backfill/timeline.h"
#include "campaign/firing/to_json.h"
#include "expr/sandbox.h"
#include "extension/relation.h"
#include "matrix/cache.h"
#include "matrix/rights.h"

/* The state for making the rows of aim_replay(). */
typedef struct Replay
{
	AimReader *reader;
	AimJsonBuilder json;
	List *old_fields; /* of AimJsonField */
	List *new_fields;
	ReturnSetInfo *result;
} Replay;

/*
 * Lock another matrix, and raise an error unless each event has a profile there that may be read.
 */
static const AimMatrix *
open_other(const AimMatrix *matrix, Oid relid)
{
	const AimMatrix *other = aim_matrix_open(relid, AccessShareLock);

	if (!aim_role_reads_all(relid, GetUserId()))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for table %s", other->name));
	if (relid == matrix->relid)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("matrix \"%s\" cannot be replayed with itself", matrix->name));
	aim_condition_check_neighbor(matrix, other, NULL, -1);
	return other;
}

/* Return what goes before another matrix's attributes: its name, with its schema if ambiguous. */
static const char *
qualifier_of(const AimMatchDesc *desc, const AimMatrix *other)
{
	for (const AimMatchInput *input = desc->inputs; input < desc->inputs + desc->ninputs; input++)
		if (input->matrix != other && strcmp(input->matrix->name, other->name) == 0)
			return aim_relation_sql(other->relid);
	return other->name;
}

/* Add an input's columns to a list of fields.  Of another matrix, only attributes are taken. */
static List *
add_fields(List *fields, const AimMatchDesc *desc, int number)
{
	const AimMatchInput *input = &desc->inputs[number];
	bool is_other = aim_scope_is_other_matrix(input->scope);

	for (int column = is_other ? aim_matrix_first_attribute(input->matrix) : 0;
		 column < input->matrix->ncolumns; column++)
		fields =
			lappend(fields, aim_json_field(desc, (AimPlace){input->scope, number, column},
										   is_other ? qualifier_of(desc, input->matrix) : NULL));
	return fields;
}

static void
add_columns(AimMatchDesc *desc, const AimMatrix *matrix, Oid scope, bool is_old)
{
	for (int column = 0; column < matrix->ncolumns; column++)
		aim_match_desc_add_column(desc,
								  (AimColumnRef){scope, matrix->attnos[column], .is_old = is_old});
}

/* Make the descriptor of all columns of the matrices, before and after, and list their fields. */
static AimMatchDesc *
describe(Replay *replay, AimMatrix *matrix, const List *with_matrices)
{
	AimMatchDesc *desc = aim_match_desc_create(matrix);
	ListCell *cell;
	int end;

	add_columns(desc, matrix, AIM_SCOPE_PROFILE, false);
	add_columns(desc, matrix, AIM_SCOPE_OLD, false);
	foreach (cell, with_matrices)
		add_columns(desc, open_other(matrix, lfirst_oid(cell)), lfirst_oid(cell), false);

	replay->old_fields = add_fields(NIL, desc, AIM_INPUT_OLD);
	replay->new_fields = add_fields(NIL, desc, AIM_INPUT_PROFILE);
	end = desc->ninputs;
	for (int input = AIM_FIRST_OTHER_INPUT; input < end; input++)
	{
		const AimMatrix *other = desc->inputs[input].matrix;
		bool takes_event = other->definition->source == matrix->definition->source;

		if (takes_event)
			add_columns(desc, other, other->relid, true);
		replay->old_fields =
			add_fields(replay->old_fields, desc, takes_event ? desc->ninputs - 1 : input);
		replay->new_fields = add_fields(replay->new_fields, desc, input);
	}
	replay->old_fields = aim_json_sort_fields(replay->old_fields);
	replay->new_fields = aim_json_sort_fields(replay->new_fields);
	aim_match_desc_finish(desc);
	return desc;
}

static void
return_event(Replay *replay, AimMatchContext *match)
{
	const TupleTableSlot *event;
	Datum values[3];
	bool nulls[lengthof(values)] = {0};
	MemoryContext caller;

	aim_reader_set_current(replay->reader, match);
	caller = MemoryContextSwitchTo(replay->reader->econtext->ecxt_per_tuple_memory);
	event = aim_reader_event(replay->reader);
	values[0] = aim_json_from_row(&replay->json, event->tts_tupleDescriptor, event->tts_values,
								  event->tts_isnull);
	values[1] = aim_json_from_fields(&replay->json, replay->reader, replay->old_fields, NULL);
	values[2] = aim_json_from_fields(&replay->json, replay->reader, replay->new_fields, NULL);
	tuplestore_putvalues(replay->result->setResult, replay->result->setDesc, values, nulls);
	MemoryContextSwitchTo(caller);
}

/* An AimQueueConsumer: add a row to the result for each event. */
static void
return_queue(AimMatchQueue *queue, void *arg)
{
	const AimMatrix *matrix = ((Replay *) arg)->reader->desc->matrix;
	AimSandbox sandbox;
	ListCell *cell;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	foreach (cell, queue->contexts)
		return_event(arg, lfirst(cell));
	aim_sandbox_leave(&sandbox);
}

/*
 * Make each event of a history, with its profile before and after, the result of a set-returning
 * function.  Those also get the attributes of "with_matrices", a list of OIDs.
 */
void
aim_replay_history(AimMatrix *matrix, const List *with_matrices, const AimHistories *histories,
				   ReturnSetInfo *result)
{
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim backtest", ALLOCSET_DEFAULT_SIZES));
	Replay replay = {.json.context = CurrentMemoryContext, .result = result};
	AimMatchDesc *desc = describe(&replay, matrix, with_matrices);
	AimTimeline *timeline = aim_timeline_collect(desc, histories);

	aim_timeline_create_profiles(timeline);
	timeline->target->desc = desc;
	replay.reader = aim_reader_create(desc, timeline->buffer->slot->tts_tupleDescriptor);
	aim_timeline_begin(timeline, return_queue, &replay);
	aim_timeline_advance(timeline, DT_NOEND);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
}
