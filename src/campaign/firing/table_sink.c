/*
 * table_sink.c
 *		The sink that inserts firings into aim_firing or aim_withheld, and has them delivered.
 *
 * Rows are inserted many at a time.  The tables are ordinary ones, so if they have been given row
 * triggers or constraints, those are honoured, row by row.  fired.c is told of each id, for
 * aim_fired().
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/xact.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/rel.h"

#include "campaign/firing/deferred.h"
#include "campaign/firing/fired.h"
#include "campaign/firing/sink.h"
#include "compat.h"
#include "extension/extension.h"
#include "extension/ids.h"
#include "extension/inserter.h"
#include "shmem/fault.h"

#define AIM_FIRINGS_PER_INSERT 256

#define AIM_IDS_PER_RESERVATION 1024

/* One of the two tables, while it is open. */
typedef struct Table
{
	AimInserter inserter;
	int nwaiting; /* slots that have yet to be inserted */
	TupleTableSlot *slots[AIM_FIRINGS_PER_INSERT];
} Table;

typedef struct TableSink
{
	AimSink base;
	MemoryContext context;

	/* Each is opened for its first row. */
	Table *fired;
	Table *withheld;
	List *opened; /* the same, latest first, which is the order in which they must be closed */
} TableSink;

static AimFiringDetail
wants(const AimSink *sink, const AimCampaign *campaign, AimWithheld withheld)
{
	return campaign->keeps_firings || withheld != AIM_NOT_WITHHELD ? AIM_DETAIL_ROW
																   : AIM_DETAIL_NONE;
}

/* Take the next id from the range that this session has reserved of the tables' sequence. */
int64
aim_table_sink_next_id(AimSink *sink)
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
	aim_fired_remember(next);
	if (sink->caller != NULL)
		aim_caller_note_id(sink->caller, next);
	return next++;
}

static Table *
open_table(TableSink *sink, Oid relid)
{
	MemoryContext caller = MemoryContextSwitchTo(sink->context);
	Table *table = palloc0(sizeof(Table));

	LockRelationOid(relid, RowExclusiveLock);
	table->inserter = aim_inserter_open(relid);
	aim_deferred_intercept(table->inserter.estate, table->inserter.target);
	sink->opened = lcons(table, sink->opened);
	MemoryContextSwitchTo(caller);
	return table;
}

/* Insert a table's waiting slots: all at once, unless the table has been changed by a user. */
static void
insert_waiting(Table *table)
{
	ResultRelInfo *target = table->inserter.target;
	EState *estate = table->inserter.estate;
	TupleDesc desc = RelationGetDescr(target->ri_RelationDesc);
	const TriggerDesc *triggers = target->ri_RelationDesc->trigdesc;
	bool has_row_triggers =
		triggers != NULL && (triggers->trig_insert_before_row || triggers->trig_insert_after_row);

	if (table->nwaiting == 0)
		return;
	CHECK_FOR_INTERRUPTS();
	if (has_row_triggers || (desc->constr != NULL && desc->constr->num_check > 0) ||
		TupleDescAttr(desc, AIM_FIRING_REWARD)->attnotnull ||
		TupleDescAttr(desc, AIM_FIRING_EVENT)->attnotnull)
	{
		for (int i = 0; i < table->nwaiting; i++)
			ExecSimpleRelationInsert(target, estate, table->slots[i]);
	}
	else
	{
		table_multi_insert(target->ri_RelationDesc, table->slots, table->nwaiting,
						   GetCurrentCommandId(true), 0, NULL);
		for (int i = 0; i < table->nwaiting; i++)
			ExecInsertIndexTuples(target, table->slots[i], estate, false, false, NULL, NIL, false);
	}
	ResetPerTupleExprContext(estate);
	table->nwaiting = 0;
	aim_fault_at_step("firing rows");
}

/* Store a firing in a table's next slot, and return that. */
static TupleTableSlot *
add_row(const TableSink *sink, Table *table, const AimFiring *firing)
{
	if (table->nwaiting == AIM_FIRINGS_PER_INSERT)
		insert_waiting(table);
	if (table->slots[table->nwaiting] == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(sink->context);

		table->slots[table->nwaiting] = table_slot_create(table->inserter.target->ri_RelationDesc,
														  &table->inserter.estate->es_tupleTable);
		MemoryContextSwitchTo(caller);
	}
	return aim_firing_store(firing, table->slots[table->nwaiting++]);
}

static void
add_withheld(TableSink *sink, const AimFiring *firing)
{
	TupleTableSlot *slot;

	if (sink->withheld == NULL)
		sink->withheld = open_table(sink, aim_extension()->withheld_table);
	slot = add_row(sink, sink->withheld, firing);
	slot->tts_values[AIM_FIRING_NCOLUMNS] =
		CStringGetTextDatum(firing->withheld == AIM_WITHHELD_SHADOW ? "shadow" : "holdout");
	slot->tts_isnull[AIM_FIRING_NCOLUMNS] = false;
}

static void
insert_firings(AimSink *base, const List *firings)
{
	TableSink *sink = (TableSink *) base;
	ListCell *cell;

	foreach (cell, firings)
	{
		const AimFiring *firing = lfirst(cell);

		if (firing->withheld != AIM_NOT_WITHHELD)
			add_withheld(sink, firing);
		else if (firing->campaign->keeps_firings)
		{
			if (sink->fired == NULL)
				sink->fired = open_table(sink, aim_extension()->firing_table);
			add_row(sink, sink->fired, firing);
		}
	}
	foreach (cell, sink->opened)
		insert_waiting(lfirst(cell));
}

/* Close the tables, and run their AFTER triggers, which may add events. */
static void
close_tables(AimSink *sink)
{
	ListCell *cell;

	foreach (cell, ((TableSink *) sink)->opened)
		aim_inserter_close(&((Table *) lfirst(cell))->inserter);
}

/* Create a sink for a statement's firings, in the current memory context.  "caller" may be NULL. */
AimSink *
aim_table_sink_begin(AimCaller *caller)
{
	static const AimSinkRoutine routine = {.wants = wants,
										   .next_id = aim_table_sink_next_id,
										   .write = insert_firings,
										   .end = close_tables,
										   .delivers = true};
	TableSink *sink = palloc(sizeof(TableSink));

	*sink = (TableSink){.base = aim_sink_make(&routine, caller), .context = CurrentMemoryContext};
	return &sink->base;
}
