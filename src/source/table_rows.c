/*
 * table_rows.c
 *		Reading the rows of a source or a partition below the executor, as rows of the source.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "access/table.h"
#include "miscadmin.h"
#include "utils/snapmgr.h"

#include "source/table_rows.h"

/*
 * Prepare to read a table's rows, in the current memory context.  The table is "source" or one of
 * its partitions, and both are locked.
 */
AimTableRows *
aim_table_rows_create(Relation table, Oid source)
{
	AimTableRows *rows = palloc0(sizeof(AimTableRows));
	TupleDesc desc = CreateTupleDescCopyConstr(RelationGetDescr(table));
	Relation root = table_open(source, AccessShareLock);

	rows->stored = MakeSingleTupleTableSlot(desc, table_slot_callbacks(table));
	if (RelationGetRelid(table) != source)
		rows->map = build_attrmap_by_name_if_req(desc, RelationGetDescr(root), false);
	rows->row = MakeSingleTupleTableSlot(
		rows->map != NULL ? CreateTupleDescCopy(RelationGetDescr(root)) : desc, &TTSOpsVirtual);
	rows->virtuals = aim_virtuals_prepare(root);
	table_close(root, NoLock);
	return rows;
}

/*
 * Return the row in "rows->stored" as a deformed row of the source, which is good as long as that
 * is.  Columns that were added after the row was written get their defaults.
 */
TupleTableSlot *
aim_table_rows_convert(const AimTableRows *rows)
{
	TupleTableSlot *row = ExecClearTuple(rows->row);
	int natts = row->tts_tupleDescriptor->natts;

	if (rows->map != NULL)
		execute_attr_map_slot(rows->map, rows->stored, row);
	else
	{
		slot_getallattrs(rows->stored);
		memcpy(row->tts_values, rows->stored->tts_values, natts * sizeof(Datum));
		memcpy(row->tts_isnull, rows->stored->tts_isnull, natts * sizeof(bool));
		ExecStoreVirtualTuple(row);
	}
	for (int i = 0; i < natts; i++)
		row->tts_isnull[i] |= TupleDescAttr(row->tts_tupleDescriptor, i)->attisdropped;
	return row;
}

/* Replace a virtual row's TOAST pointers by their values, in the current memory context. */
static TupleTableSlot *
fetch_toasted(TupleTableSlot *row)
{
	for (int i = 0; i < row->tts_tupleDescriptor->natts; i++)
		if (!row->tts_isnull[i] && TupleDescAttr(row->tts_tupleDescriptor, i)->attlen == -1 &&
			VARATT_IS_EXTERNAL(DatumGetPointer(row->tts_values[i])))
			row->tts_values[i] = PointerGetDatum(
				detoast_external_attr((struct varlena *) DatumGetPointer(row->tts_values[i])));
	return row;
}

/*
 * Queue all rows of a partition that joins or leaves a source, as changes of the command "cid". The
 * caller has locked out the partition's writers.  Returns false if it has no row.
 */
bool
aim_table_rows_queue_all(Oid partition, Oid source, CommandId cid, AimChangeKind kind)
{
	Relation table = table_open(partition, AccessShareLock);
	const AimTableRows *rows = aim_table_rows_create(table, source);
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim partition", ALLOCSET_DEFAULT_SIZES);
	bool has_rows = false;
	TableScanDesc scan;

	CommandCounterIncrement();
	PushActiveSnapshot(GetLatestSnapshot());
	scan = table_beginscan(table, GetActiveSnapshot(), 0, NULL);
	while (table_scan_getnextslot(scan, ForwardScanDirection, rows->stored))
	{
		MemoryContext caller = MemoryContextSwitchTo(scratch);

		/* The TOAST table may be gone by the time that the row is applied. */
		aim_change_queue_add(source, cid, kind, fetch_toasted(aim_table_rows_convert(rows)));
		MemoryContextSwitchTo(caller);
		MemoryContextReset(scratch);
		has_rows = true;
		CHECK_FOR_INTERRUPTS();
	}
	ExecClearTuple(rows->stored);
	table_endscan(scan);
	PopActiveSnapshot();
	MemoryContextDelete(scratch);
	table_close(table, NoLock);
	return has_rows;
}
