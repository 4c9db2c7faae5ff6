/*
 * action_queue.c
 *		The matches that wait for an action or an emitted row, until they are delivered.
 *
 * A statement can have more of them than fit in memory, so they are kept in a tuplestore.  Each is
 * one flat object there: the match with offsets in place of its pointers to memory that does not
 * last.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"

#include "campaign/firing/action_queue.h"
#include "compat.h"

typedef struct PackedMatch
{
	int32 varlena_header;
	AimQueuedMatch match;
	AimEventId event_id;
} PackedMatch;

static const AimFiringColumn varlena_columns[] = {AIM_FIRING_CAMPAIGN, AIM_FIRING_REWARD,
												  AIM_FIRING_KEY, AIM_FIRING_EVENT,
												  AIM_FIRING_ATTRIBUTES};

static void
create_store(AimActionQueue *queue)
{
	MemoryContext caller = MemoryContextSwitchTo(queue->context);
	TupleDesc desc = CreateTemplateTupleDesc(1);

	TupleDescInitEntry(desc, 1, NULL, BYTEAOID, -1, 0);
	queue->slot = MakeSingleTupleTableSlot(desc, &TTSOpsMinimalTuple);
	queue->store = tuplestore_begin_heap(false, false, work_mem);
	queue->buffer = aim_flat_begin(0);
	MemoryContextSwitchTo(caller);
}

/* Append a part of a match, and return its offset as a pointer.  NULL stays NULL. */
static inline void *
pack_part(StringInfo out, const void *data, Size size_bytes)
{
	return data != NULL ? DatumGetPointer(UInt32GetDatum(aim_flat_append(out, data, size_bytes)))
						: NULL;
}

static inline void *
unpack_part(PackedMatch *packed, const void *offset)
{
	return offset != NULL ? (char *) packed + (uintptr_t) offset : NULL;
}

/* Add a copy of a match of this matrix. */
void
aim_action_queue_put(AimActionQueue *queue, const AimQueuedMatch *match, const AimMatrix *matrix)
{
	PackedMatch packed = {.match = *match};
	StringInfo out = &queue->buffer;

	if (queue->store == NULL)
		create_store(queue);
	resetStringInfo(out);
	aim_flat_reserve(out, sizeof(packed), 1);

	for (int i = 0; i < lengthof(varlena_columns); i++)
	{
		const void *value = DatumGetPointer(match->firing.values[varlena_columns[i]]);

		if (value != NULL)
			packed.match.firing.values[varlena_columns[i]] =
				PointerGetDatum(pack_part(out, value, VARSIZE_ANY(value)));
	}
	packed.match.emitted.data.data =
		pack_part(out, match->emitted.data.data, match->emitted.data.size_bytes);
	if (match->event_id != NULL)
	{
		packed.event_id = *match->event_id;
		packed.event_id.id =
			pack_part(out, match->event_id->id,
					  aim_scalar_box_bytes(matrix->layout->event_ids->generations[0].scalar,
										   match->event_id->id));
	}

	memcpy(out->data, &packed, sizeof(packed));
	SET_VARSIZE(out->data, out->len);
	tuplestore_putvalues(queue->store, queue->slot->tts_tupleDescriptor,
						 (Datum[]){PointerGetDatum(out->data)}, (bool[]){false});
}

/*
 * Take the oldest match out of the queue, into the current memory context.  Returns NULL if there
 * is none.
 */
AimQueuedMatch *
aim_action_queue_take(AimActionQueue *queue)
{
	MemoryContext caller;
	PackedMatch *packed;
	bool found;
	bool isnull;

	if (queue->store == NULL)
		return NULL;

	caller = MemoryContextSwitchTo(queue->context);
	found = tuplestore_gettupleslot(queue->store, true, false, queue->slot);
	MemoryContextSwitchTo(caller);
	if (!found)
	{
		tuplestore_end(queue->store);
		queue->store = NULL;
		return NULL;
	}

	packed = (PackedMatch *) PG_DETOAST_DATUM_COPY(slot_getattr(queue->slot, 1, &isnull));
	for (int i = 0; i < lengthof(varlena_columns); i++)
	{
		Datum *value = &packed->match.firing.values[varlena_columns[i]];

		*value = PointerGetDatum(unpack_part(packed, DatumGetPointer(*value)));
	}
	packed->match.emitted.data.data = unpack_part(packed, packed->match.emitted.data.data);
	packed->event_id.id = unpack_part(packed, packed->event_id.id);
	if (packed->match.event_id != NULL)
		packed->match.event_id = &packed->event_id;
	return &packed->match;
}
