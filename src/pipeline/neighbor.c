/*
 * neighbor.c
 *		Finding the profiles of other matrices that conditions read.
 *
 * A matrix of the same source has mostly taken the event too, unless one of the two is
 * asynchronous, and then its profile is at hand.  Any other is read as a query would read it: it is
 * not claimed, and no writer is waited for.  In a backtest, each has its profiles in local memory
 * instead.
 */
#include "postgres.h"

#include "executor/executor.h"

#include "expr/guard.h"
#include "matrix/cache.h"
#include "persist/uncached.h"
#include "pipeline/neighbor.h"

typedef struct Neighbor
{
	const AimMatchInput *input;
	int number; /* of that input */
	AimEventBuffer *buffer;
	AimTarget *target;		/* NULL unless it is fed by the same event buffer */
	const AimTarget *local; /* in a backtest, the target that has its profiles */
	AimStore *store;		/* if it is not local, and this is no standby */

	/* For a key that is computed. */
	const AimProgram *program; /* NULL unless the events are rows of its source */
	AimKey key;
	bool has_key;
} Neighbor;

static AimTarget *
find_target(AimEventBuffer *buffer, Oid matrix)
{
	for (int i = 0; buffer != NULL && i < buffer->ntargets; i++)
		if (buffer->targets[i].matrix->relid == matrix)
			return &buffer->targets[i];
	return NULL;
}

/*
 * Prepare to read each other matrix that a match descriptor names, before or after the event as
 * "are_old" says, and return the list of these neighbors.  "buffer" has the events; timers and
 * aim_explain() have none, and pass NULL.  A backtest has an AimTarget for each in "local_targets".
 */
List *
aim_neighbors_open(const AimMatchDesc *desc, AimEventBuffer *buffer, const List *local_targets,
				   bool are_old)
{
	List *neighbors = NIL;

	for (int i = AIM_FIRST_OTHER_INPUT; i < desc->ninputs; i++)
	{
		const AimMatrix *matrix = desc->inputs[i].matrix;
		Neighbor *neighbor;
		ListCell *cell;

		if (desc->inputs[i].is_old != are_old)
			continue;
		neighbor = palloc(sizeof(Neighbor));
		*neighbor = (Neighbor){&desc->inputs[i], i, buffer, find_target(buffer, matrix->relid)};
		if (neighbor->target != NULL)
		{
			neighbor->target->is_neighbor = true;
			neighbor->program = neighbor->target->program;
		}
		else if (buffer != NULL && buffer->source == matrix->definition->source)
			neighbor->program = aim_program_prepare(aim_matrix_open(matrix->relid, NoLock));
		foreach (cell, local_targets)
			if (((const AimTarget *) lfirst(cell))->matrix == matrix)
				neighbor->local = lfirst(cell);
		if (neighbor->local == NULL)
			neighbor->store = aim_uncached_open_store(matrix);
		neighbors = lappend(neighbors, neighbor);
	}
	return neighbors;
}

static void
run_key(AimGuard *guard, void *arg)
{
	Neighbor *neighbor = arg;
	const AimMatrix *matrix = neighbor->input->matrix;

	aim_guard_become(guard, matrix->owner, matrix->zone);
	neighbor->has_key = aim_program_run_key(neighbor->program, neighbor->buffer->econtext,
											&(AimProgramOutput){&neighbor->key});
}

/*
 * Compute the key that an event would have in a matrix that did not take it.  Its filter may be
 * there to keep that from failing, so an error only means that there is no key.
 */
static bool
compute_key(Neighbor *neighbor, AimKey *key)
{
	if (neighbor->program == NULL || aim_guard_try(run_key, neighbor) != NULL)
		return false;
	*key = neighbor->key;
	return neighbor->has_key;
}

/* Find an event's key in the neighbor's matrix.  Returns false if it has none. */
static bool
find_key(Neighbor *neighbor, TupleTableSlot *event, AimKey *key)
{
	const AimMatchInput *input = neighbor->input;
	const AimKeyDesc *desc = input->matrix->key;
	Datum values[AIM_MAX_KEY_COLUMNS];

	slot_getallattrs(event);
	for (int i = 0; i < desc->ncolumns; i++)
	{
		if (input->key_attnos[i] == InvalidAttrNumber)
			return compute_key(neighbor, key);
		if (event->tts_isnull[input->key_attnos[i] - 1])
			return false;

		values[i] = event->tts_values[input->key_attnos[i] - 1];
		if (!aim_key_convert(desc, i, &input->key_scalars[i], &values[i]))
			return false;
	}
	*key = aim_key_make(desc, values, 0);
	return true;
}

/* Read a profile of a local neighbor, whose keys have the positions of their writes as numbers. */
static AimProfileImage
read_local(const Neighbor *neighbor, AimKey key, TimestampTz at)
{
	uint32 write = aim_keyset_find(neighbor->local->keys, key);

	if (write == AIM_NO_KEY)
		return aim_profile_image_empty(neighbor->input, &key.word, at);
	return aim_profile_image_claimed(neighbor->input, neighbor->local->writes, write, key.word, at);
}

/* Read the neighbor's profile for an event.  "entry" is the event's, if it feeds that matrix. */
static AimProfileImage
read_neighbor(Neighbor *neighbor, TupleTableSlot *event, const AimEntry *entry, TimestampTz at)
{
	const AimMatchInput *input = neighbor->input;
	const AimTarget *fed = neighbor->local != NULL ? neighbor->local : neighbor->target;
	TimestampTz newest = fed != NULL ? fed->newest : DT_NOBEGIN;
	AimProfileImage image;
	AimKey key;

	if (entry != NULL && entry->key_number != AIM_NO_KEY)
	{
		image = aim_profile_image_claimed(input, neighbor->target->writes, entry->key_number,
										  entry->key_word, at);
		newest = Max(newest, entry->time);
	}
	else if (!find_key(neighbor, event, &key))
		return aim_profile_image_empty(input, NULL, at);
	else if (neighbor->local != NULL)
		image = read_local(neighbor, key, at);
	else
		image = aim_profile_image_look_up(input, neighbor->store, key, at);

	if (neighbor->local == NULL && input->matrix->definition->idle_ttl_us != AIM_NO_IDLE_TTL)
		newest = Max(newest, aim_uncached_newest(input->matrix, neighbor->store));
	if (image.profile->last_event_at <= aim_matrix_idle_through(input->matrix, newest))
		return aim_profile_image_empty(input, &image.key_word, at);
	return image;
}

/*
 * Make a row of the source that stands in for an event, where there is only a profile.  It has the
 * key's values in those columns that the key consists of, and NULL in the rest.
 */
MinimalTuple
aim_neighbors_event_of_key(const AimMatrix *matrix, TupleTableSlot *event, uint64 key_word)
{
	Datum values[AIM_MAX_KEY_COLUMNS] = {0};
	AimKeyNulls nulls = aim_key_deform(matrix->key, key_word, values);

	ExecStoreAllNullTuple(event);
	for (int i = 0; i < matrix->key->ncolumns; i++)
	{
		const Var *column = list_nth(matrix->definition->keys, i);

		if (!IsA(column, Var))
			continue;
		event->tts_values[column->varattno - 1] = values[i];
		event->tts_isnull[column->varattno - 1] = aim_key_is_null(nulls, i);
	}
	return heap_form_minimal_tuple(event->tts_tupleDescriptor, event->tts_values, event->tts_isnull,
								   0);
}

/*
 * Give a match context the profile images of some neighbors, read no earlier than "at".  "event" is
 * a slot for the source's rows, and "entries" are the event's by target, if there is an event
 * buffer.
 */
void
aim_neighbors_capture(const List *neighbors, AimMatchContext *match, TupleTableSlot *event,
					  AimEntry *const *entries, TimestampTz at)
{
	ListCell *cell;

	ExecStoreMinimalTuple(match->event, event, false);
	foreach (cell, neighbors)
	{
		Neighbor *neighbor = lfirst(cell);
		const AimEntry *entry =
			neighbor->target != NULL ? entries[neighbor->target - neighbor->buffer->targets] : NULL;

		match->images[neighbor->number] = read_neighbor(neighbor, event, entry, at);
	}
}
