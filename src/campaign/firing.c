/*
 * firing.c
 *		Writing the rows of aim_firing.
 *
 * Rows are made in the matrix's sandbox and written outside it, many at a time.  The table is an
 * ordinary one, so if it has been given triggers or constraints they are honoured, row by row.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/xact.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/timestamp.h"

#include "campaign/fired.h"
#include "campaign/firing.h"
#include "campaign/to_json.h"
#include "catalog/columns.h"
#include "catalog/extension.h"
#include "catalog/ids.h"
#include "catalog/inserter.h"

/* As in aim--1.0.sql. */
enum
{
	FIRING_ID,
	FIRING_MATRIX,
	FIRING_CAMPAIGN,
	FIRING_REWARD,
	FIRING_KEY,
	FIRING_EVENT_TIME,
	FIRING_FIRED_AT,
	FIRING_EVENT,
	FIRING_ATTRIBUTES,
	FIRING_NCOLUMNS
};

#define AIM_FIRINGS_PER_INSERT 256

#define AIM_IDS_PER_RESERVATION 1024

struct AimFiringWriter
{
	MemoryContext context;
	CommandId statement;
	AimJsonBuilder json;
	List *pending; /* of Datum[FIRING_NCOLUMNS], in the context that aim_firing_add() ran in */

	/* Set up for the first firing. */
	AimInserter table;
	TupleTableSlot *slots[AIM_FIRINGS_PER_INSERT];
};

/* The current memory context must last until aim_firing_end(). */
AimFiringWriter *
aim_firing_begin(CommandId statement)
{
	AimFiringWriter *writer = palloc(sizeof(AimFiringWriter));

	memset(writer, 0, offsetof(AimFiringWriter, slots));
	writer->context = writer->json.context = CurrentMemoryContext;
	writer->statement = statement;
	return writer;
}

static Datum
attributes_to_json(AimFiringWriter *writer, const AimOccasion *occasion,
				   const AimCampaign *campaign)
{
	const AimMatrix *matrix = occasion->matrix;
	const int32 *numbers = aim_index_at(occasion->index, campaign->attributes);

	aim_json_begin_object(&writer->json);
	for (int i = 0; i < campaign->nattributes; i++)
	{
		AttrNumber attno = matrix->attnos[aim_matrix_first_attribute(matrix) + numbers[i]];
		Datum value;
		bool known = aim_columns_read_attribute(matrix, numbers[i], occasion->profile,
												occasion->key_word, &value);

		aim_json_add_column(&writer->json, TupleDescAttr(matrix->tupdesc, attno - 1),
							known ? &value : NULL);
	}
	return aim_json_end_object(&writer->json);
}

/* Make a firing, in the current memory context.  That must last until aim_firing_write(). */
void
aim_firing_add(AimFiringWriter *writer, AimOccasion *occasion, const AimCampaign *campaign)
{
	const AimMatrix *matrix = occasion->matrix;
	Datum *row = palloc0(FIRING_NCOLUMNS * sizeof(Datum));

	if (occasion->key_json == (Datum) 0)
	{
		TupleTableSlot *event = occasion->event;
		Datum key[AIM_MAX_KEY_COLUMNS];

		aim_key_deform(matrix->key, occasion->key_word, key);
		occasion->key_json = aim_json_from_row(&writer->json, matrix->key->tupdesc, key, NULL);
		slot_getallattrs(event);
		occasion->event_json = aim_json_from_row(&writer->json, event->tts_tupleDescriptor,
												 event->tts_values, event->tts_isnull);
	}

	row[FIRING_MATRIX] = ObjectIdGetDatum(matrix->relid);
	row[FIRING_CAMPAIGN] = PointerGetDatum(aim_index_at(occasion->index, campaign->name));
	if (campaign->reward != 0)
		row[FIRING_REWARD] = PointerGetDatum(aim_index_at(occasion->index, campaign->reward));
	row[FIRING_KEY] = occasion->key_json;
	row[FIRING_EVENT_TIME] = TimestampTzGetDatum(occasion->time);
	row[FIRING_EVENT] = occasion->event_json;
	row[FIRING_ATTRIBUTES] = attributes_to_json(writer, occasion, campaign);
	writer->pending = lappend(writer->pending, row);
}

static void
open_table(AimFiringWriter *writer)
{
	MemoryContext caller = MemoryContextSwitchTo(writer->context);

	LockRelationOid(aim_extension()->firing_table, RowExclusiveLock);
	writer->table = aim_inserter_open(aim_extension()->firing_table);
	memset(writer->slots, 0, sizeof(writer->slots));
	MemoryContextSwitchTo(caller);
}

static int64
draw_id(void)
{
	static Oid sequence;
	static int64 next;
	static int64 end;

	if (next == end || sequence != aim_extension()->firing_sequence)
	{
		next = aim_ids_reserve(aim_extension()->firing_sequence, AIM_IDS_PER_RESERVATION);
		end = next + AIM_IDS_PER_RESERVATION;
		sequence = aim_extension()->firing_sequence;
	}
	return next++;
}

static void
fill_slot(AimFiringWriter *writer, int number, const Datum *row, TimestampTz now)
{
	int64 id = draw_id();
	TupleTableSlot *slot = writer->slots[number];

	if (slot == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(writer->context);

		slot = writer->slots[number] = table_slot_create(writer->table.target->ri_RelationDesc,
														 &writer->table.estate->es_tupleTable);
		MemoryContextSwitchTo(caller);
	}

	ExecStoreAllNullTuple(slot);
	memcpy(slot->tts_values, row, FIRING_NCOLUMNS * sizeof(Datum));
	memset(slot->tts_isnull, false, FIRING_NCOLUMNS);
	slot->tts_isnull[FIRING_REWARD] = row[FIRING_REWARD] == (Datum) 0;
	slot->tts_values[FIRING_ID] = Int64GetDatum(id);
	slot->tts_values[FIRING_FIRED_AT] = TimestampTzGetDatum(now);
	aim_fired_remember(writer->statement, id);
}

static void
insert_slots(AimFiringWriter *writer, int count)
{
	Relation relation = writer->table.target->ri_RelationDesc;
	const TupleConstr *constraints = RelationGetDescr(relation)->constr;

	if (relation->trigdesc != NULL || RelationGetNumberOfAttributes(relation) != FIRING_NCOLUMNS ||
		(constraints != NULL && constraints->num_check > 0))
	{
		for (int i = 0; i < count; i++)
			ExecSimpleRelationInsert(writer->table.target, writer->table.estate, writer->slots[i]);
	}
	else
	{
		table_multi_insert(relation, writer->slots, count, GetCurrentCommandId(true), 0, NULL);
		for (int i = 0; i < count; i++)
			ExecInsertIndexTuples(writer->table.target, writer->slots[i], writer->table.estate,
								  false, false, NULL, NIL);
	}
	ResetPerTupleExprContext(writer->table.estate);
}

/* Write the firings that have been added. */
void
aim_firing_write(AimFiringWriter *writer)
{
	int total = list_length(writer->pending);
	TimestampTz now = GetCurrentTimestamp();

	if (total > 0 && writer->table.estate == NULL)
		open_table(writer);

	for (int done = 0; done < total; done += AIM_FIRINGS_PER_INSERT)
	{
		int count = Min(total - done, AIM_FIRINGS_PER_INSERT);

		CHECK_FOR_INTERRUPTS();
		for (int i = 0; i < count; i++)
			fill_slot(writer, i, list_nth(writer->pending, done + i), now);
		insert_slots(writer, count);
	}
	writer->pending = NIL;
}

/* This runs the table's AFTER triggers, which may add events. */
void
aim_firing_end(AimFiringWriter *writer)
{
	Assert(writer->pending == NIL);
	if (writer->table.estate != NULL)
		aim_inserter_close(&writer->table);
}
