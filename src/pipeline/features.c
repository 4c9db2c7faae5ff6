/*
 * features.c
 *		Reading the attributes that aim_decide() is to return.
 *
 * They are read as a condition reads another matrix, just after the event has been applied.  So
 * they are what the campaigns see, also of a profile that is then closed.
 */
#include "postgres.h"

#include "campaign/match/unchecked.h"
#include "matrix/cache.h"
#include "pipeline/features.h"
#include "pipeline/neighbor.h"

/* What is needed to read some matrices for the events of one source. */
typedef struct Prepared
{
	AimMatchDesc *desc; /* its context holds all the rest */
	uint64 serial;		/* of its matrix */
	List *relids;
	List *fields; /* for each of those, a list of AimJsonField */
} Prepared;

/* A session mostly asks for the same features each time. */
static Prepared cached;

/* Return the number of a descriptor's input for a matrix that has attributes. */
static int
input_of(const AimMatchDesc *desc, Oid relid)
{
	int number = AIM_FIRST_OTHER_INPUT;

	while (desc->inputs[number].scope != relid)
		number++;
	return number;
}

/* Add a matrix's attributes to a descriptor, and return their sorted fields. */
static List *
add_attributes(AimMatchDesc *desc, Oid relid)
{
	const AimMatrix *matrix = aim_matrix_open(relid, AccessShareLock);
	List *fields = NIL;

	aim_condition_check_neighbor(desc->matrix, matrix, NULL, -1);
	for (int column = aim_matrix_first_attribute(matrix); column < matrix->ncolumns; column++)
	{
		aim_match_desc_add_column(desc, (AimColumnRef){relid, matrix->attnos[column]});
		fields = lappend(
			fields, aim_json_field(desc, (AimPlace){relid, input_of(desc, relid), column}, NULL));
	}
	return aim_json_sort_fields(fields);
}

/* Return true if "cached" is for these matrices, as they are now, and the source of "matrix". */
static bool
is_cached(const AimMatrix *matrix, const List *relids)
{
	if (cached.desc == NULL || cached.serial != matrix->serial || !equal(cached.relids, relids) ||
		!aim_match_desc_lock(cached.desc))
		return false;

	/* A matrix without attributes is no input of the descriptor, and may have got some. */
	return !list_member_ptr(cached.fields, NIL);
}

/* Make "cached" fit some locked matrices.  "matrix" is any of the event's source. */
static void
prepare(AimMatrix *matrix, const List *relids)
{
	Prepared prepared = {.serial = matrix->serial};
	MemoryContext caller;
	ListCell *cell;

	if (likely(is_cached(matrix, relids)))
		return;
	if (cached.desc != NULL)
		MemoryContextDelete(cached.desc->context);
	cached.desc = NULL;

	caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim features", ALLOCSET_START_SMALL_SIZES));
	prepared.desc = aim_match_desc_create(matrix);
	prepared.relids = list_copy(relids);
	foreach (cell, relids)
		prepared.fields = lappend(prepared.fields, add_attributes(prepared.desc, lfirst_oid(cell)));
	aim_match_desc_finish(prepared.desc);
	MemoryContextSetParent(MemoryContextSwitchTo(caller), CacheMemoryContext);
	cached = prepared;
}

/*
 * Return the numbers of an input's columns that cannot be read, since the event is too late for
 * them.
 */
static Bitmapset *
find_unknown(const AimMatchInput *input, const AimProfile *profile)
{
	Bitmapset *numbers = NULL;

	for (int group = -1; (group = bms_next_member(profile->unavailable, group)) >= 0;)
	{
		const Bitmapset *attnos = aim_unchecked_dependent_columns(input, group);

		for (int attno = -1; (attno = bms_next_member(attnos, attno)) >= 0;)
			numbers = bms_add_member(numbers, input->matrix->columns[attno - 1]);
	}
	return numbers;
}

/* Convert some fields of one matrix, in the reader's match context, to a jsonb object. */
static Datum
read_fields(AimCaller *caller, AimReader *reader, Oid relid, const List *fields)
{
	const AimMatrix *matrix = aim_matrix_open(relid, NoLock);
	int number = fields != NIL ? input_of(reader->desc, relid) : 0;
	const Bitmapset *unknown = fields != NIL
								   ? find_unknown(&reader->desc->inputs[number],
												  reader->match_context->images[number].profile)
								   : NULL;
	AimSandbox sandbox;
	Datum json;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	json = aim_json_from_fields(&caller->json, reader, fields, unknown);
	aim_sandbox_leave(&sandbox);
	return json;
}

/*
 * Give a buffer's caller its features, once all targets have taken the current event.  "entries"
 * are that event's by target, and "time" is its time, or DT_NOBEGIN if no target has taken it.
 */
void
aim_features_read(AimEventBuffer *buffer, AimEntry *const *entries, TimestampTz time)
{
	AimCaller *caller = buffer->caller;
	MemoryContext context = MemoryContextSwitchTo(caller->json.context);
	AimMatchContext *match;
	AimReader *reader;

	if (time == DT_NOBEGIN)
		time = buffer->started_at;
	prepare(buffer->targets[0].matrix, caller->feature_relids);
	match = aim_match_context_create(cached.desc, time, &buffer->next_event->tuple);
	aim_match_desc_set_event(cached.desc, time);
	aim_neighbors_capture(aim_neighbors_open(cached.desc, buffer, NIL, false), match, buffer->slot,
						  entries, time);

	reader = aim_reader_create(cached.desc, buffer->slot->tts_tupleDescriptor);
	aim_reader_set_current(reader, match);
	for (int i = 0; i < list_length(cached.relids); i++)
		caller->features[i] =
			read_fields(caller, reader, list_nth_oid(cached.relids, i), list_nth(cached.fields, i));
	MemoryContextSwitchTo(context);
}
