/*
 * dry_row.c
 *		Making the row that an INSERT of an event would, without writing anything.
 *
 * Defaults and generated columns are computed.  But a default that may write, as nextval() does, is
 * left NULL.  No trigger runs, and no constraint of the table is checked.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tupconvert.h"
#include "catalog/pg_proc.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "rewrite/rewriteHandler.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "compat.h"
#include "expr/subquery.h"
#include "extension/relation.h"
#include "source/dry_row.h"
#include "source/json.h"

static bool
may_write(Oid function, void *unused)
{
	return function == F_NEXTVAL ||
		   (function >= FirstNormalObjectId && func_volatile(function) == PROVOLATILE_VOLATILE);
}

static bool
is_writing(Node *node, void *unused)
{
	return IsA(node, NextValueExpr) || check_functions_in_node(node, may_write, NULL);
}

/* Set a column of a virtual row to its default or its generated value. */
static void
compute_column(Relation table, TupleTableSlot *row, int column)
{
	Node *expr = build_column_default(table, column + 1);
	ExprContext *econtext;

	row->tts_isnull[column] = true;
	if (expr == NULL || aim_subquery_any_node(expr, is_writing, NULL))
		return;
	econtext = CreateStandaloneExprContext();
	econtext->ecxt_scantuple = row;
	row->tts_values[column] = ExecEvalExpr(ExecInitExpr(expression_planner((Expr *) expr), NULL),
										   econtext, &row->tts_isnull[column]);
}

/* Compute a row's stored generated columns, and return it as a row of the table's root. */
static TupleTableSlot *
finish_row(Relation table, TupleTableSlot *row)
{
	Relation root;
	TupleDesc desc;

	for (int i = 0; i < row->tts_tupleDescriptor->natts; i++)
		if (TupleDescAttr(RelationGetDescr(table), i)->attgenerated == ATTRIBUTE_GENERATED_STORED)
			compute_column(table, row, i);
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
 * Return the row of the source for a value of the row type of "table", which is it or a partition.
 */
TupleTableSlot *
aim_dry_row_from_datum(Relation table, Datum value)
{
	TupleTableSlot *row = create_row(table);

	ExecStoreHeapTupleDatum(PointerGetDatum(DatumGetHeapTupleHeader(value)), row);
	return finish_row(table, row);
}

/* Likewise for a JSON object. */
TupleTableSlot *
aim_dry_row_from_json(Relation table, Jsonb *event)
{
	TupleTableSlot *row = create_row(table);
	Bitmapset *given = aim_json_fill_row(table, event, row);

	for (int i = 0; i < row->tts_tupleDescriptor->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(RelationGetDescr(table), i);

		if (column->attisdropped || column->attgenerated)
			continue;
		if (!bms_is_member(i, given))
			compute_column(table, row, i);
		else if (get_typtype(column->atttypid) == TYPTYPE_DOMAIN)
			domain_check(row->tts_values[i], row->tts_isnull[i], column->atttypid, NULL, NULL);
	}
	return finish_row(table, row);
}
