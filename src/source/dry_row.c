/*
 * dry_row.c
 *		Making the row that an INSERT of an event would, without writing anything.
 *
 * Defaults and generated columns are computed.  A default that has to write is left NULL if nothing
 * reads it, and is otherwise an error.  No trigger runs, and no constraint of the table is checked.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "access/table.h"
#include "access/tupconvert.h"
#include "optimizer/optimizer.h"
#include "rewrite/rewriteHandler.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "campaign/table/event_columns.h"
#include "compat.h"
#include "extension/relation.h"
#include "source/dry_default.h"
#include "source/dry_row.h"
#include "source/json.h"

/* Return true if one of some matrices or their campaigns reads a column of a source's table. */
static bool
is_read(Relation table, AttrNumber attno, const List *matrices)
{
	TupleDesc desc = RelationGetDescr(table);
	AttrNumber in_root =
		get_attnum(aim_relation_root(table), NameStr(TupleDescAttr(desc, attno - 1)->attname));
	ListCell *cell;

	foreach (cell, matrices)
		if (bms_is_member(in_root, ((const AimMatrix *) lfirst(cell))->source_attnos) ||
			aim_event_columns_is_named(lfirst(cell), in_root))
			return true;
	return false;
}

/* Raise an error if a column whose value is not known is read, or one that is generated from it. */
static void
check_unread(Relation table, AttrNumber attno, const List *matrices)
{
	TupleDesc desc = RelationGetDescr(table);
	bool is_needed = is_read(table, attno, matrices);

	for (int i = 0; !is_needed && i < desc->natts; i++)
	{
		Bitmapset *named = NULL;

		if (TupleDescAttr(desc, i)->attgenerated)
			pull_varattnos(build_column_default(table, i + 1), 1, &named);
		is_needed = bms_is_member(attno - FirstLowInvalidHeapAttributeNumber, named) &&
					is_read(table, (AttrNumber) (i + 1), matrices);
	}
	if (is_needed)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot compute the default of column \"%s\" in a dry run",
					   NameStr(TupleDescAttr(desc, attno - 1)->attname)),
				errdetail("It writes to the database, or takes a privilege that you lack."),
				errhint("Give the column a value in the event."));
}

/* Compute a row's stored generated columns, and return it as a row of the table's root. */
static TupleTableSlot *
finish_row(Relation table, TupleTableSlot *row)
{
	Relation root;
	TupleDesc desc;

	for (int i = 0; i < row->tts_tupleDescriptor->natts; i++)
		if (TupleDescAttr(RelationGetDescr(table), i)->attgenerated == ATTRIBUTE_GENERATED_STORED)
			(void) aim_dry_default_compute(table, row, i);
	if (!table->rd_rel->relispartition)
		return row;

	root = table_open(aim_relation_root(table), AccessShareLock);
	desc = CreateTupleDescCopy(RelationGetDescr(root));
	table_close(root, NoLock);
	return execute_attr_map_slot(build_attrmap_by_name(row->tts_tupleDescriptor, desc, false), row,
								 MakeSingleTupleTableSlot(desc, &TTSOpsVirtual));
}

static TupleTableSlot *
create_row(Relation table)
{
	return ExecStoreAllNullTuple(
		MakeSingleTupleTableSlot(CreateTupleDescCopy(RelationGetDescr(table)), &TTSOpsVirtual));
}

/*
 * Return the row that inserting a value would give the source.  "table" is the source or one of its
 * partitions, and the value is of its row type.
 */
TupleTableSlot *
aim_dry_row_from_datum(Relation table, Datum value)
{
	TupleTableSlot *row = create_row(table);

	ExecStoreHeapTupleDatum(PointerGetDatum(DatumGetHeapTupleHeader(value)), row);
	return finish_row(table, row);
}

/*
 * Return the row that inserting a JSON object into "table" would give the source.  Raises an error
 * if one of the matrices needs a default that cannot be computed without writing.
 */
TupleTableSlot *
aim_dry_row_from_json(Relation table, Jsonb *event, const List *matrices)
{
	TupleTableSlot *row = create_row(table);
	Bitmapset *given = aim_json_fill_row(table, event, row);

	for (int i = 0; i < row->tts_tupleDescriptor->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(RelationGetDescr(table), i);

		if (column->attisdropped || column->attgenerated)
			continue;
		if (!bms_is_member(i, given) && !aim_dry_default_compute(table, row, i))
			check_unread(table, column->attnum, matrices);
		else if (bms_is_member(i, given) && get_typtype(column->atttypid) == TYPTYPE_DOMAIN)
			domain_check(row->tts_values[i], row->tts_isnull[i], column->atttypid, NULL, NULL);
	}
	return finish_row(table, row);
}
