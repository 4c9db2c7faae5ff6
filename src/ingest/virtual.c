/*
 * virtual.c
 *		Computing the virtual generated columns of a source's rows.
 *
 * The server computes such a column when a query reads it, so an inserted row lacks its value.  We
 * fill it in as the row arrives, and from then on it is a column like any other.  Its expression
 * can use only the server's own immutable functions, and so needs no sandbox.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "optimizer/optimizer.h"
#include "rewrite/rewriteHandler.h"
#include "utils/rel.h"

#include "compat.h"
#include "ingest/virtual.h"

struct AimVirtuals
{
	ExprContext *econtext;						   /* its scan tuple is the filled row */
	ExprState *expressions[FLEXIBLE_ARRAY_MEMBER]; /* by attno - 1; NULL for other columns */
};

static AimVirtuals *
create_virtuals(Relation source)
{
	TupleDesc desc = CreateTupleDescCopy(RelationGetDescr(source));
	AimVirtuals *virtuals =
		palloc0(offsetof(AimVirtuals, expressions) + desc->natts * sizeof(ExprState *));

	virtuals->econtext = CreateStandaloneExprContext();
	virtuals->econtext->ecxt_scantuple = MakeSingleTupleTableSlot(desc, &TTSOpsVirtual);
	virtuals->econtext->ecxt_scantuple->tts_tableOid = RelationGetRelid(source);
	return virtuals;
}

/* NULL if the source has no such column.  The result lives in the current memory context. */
AimVirtuals *
aim_virtuals_prepare(Relation source)
{
	TupleDesc desc = RelationGetDescr(source);
	AimVirtuals *virtuals = NULL;

	for (int i = 0; i < desc->natts; i++)
	{
		if (TupleDescAttr(desc, i)->attgenerated != ATTRIBUTE_GENERATED_VIRTUAL)
			continue;
		if (virtuals == NULL)
			virtuals = create_virtuals(source);
		virtuals->expressions[i] =
			ExecInitExpr(expression_planner((Expr *) build_column_default(source, i + 1)), NULL);
	}
	return virtuals;
}

/* A row with all its columns.  It lasts until the next call, and no longer than the given one. */
TupleTableSlot *
aim_virtuals_fill(AimVirtuals *virtuals, TupleTableSlot *row)
{
	TupleTableSlot *filled = ExecClearTuple(virtuals->econtext->ecxt_scantuple);
	int natts = filled->tts_tupleDescriptor->natts;

	ResetExprContext(virtuals->econtext);
	slot_getallattrs(row);
	memcpy(filled->tts_values, row->tts_values, natts * sizeof(Datum));
	memcpy(filled->tts_isnull, row->tts_isnull, natts * sizeof(bool));
	ExecStoreVirtualTuple(filled);

	/* No generated column can refer to another. */
	for (int i = 0; i < natts; i++)
		if (virtuals->expressions[i] != NULL)
			filled->tts_values[i] = ExecEvalExprSwitchContext(
				virtuals->expressions[i], virtuals->econtext, &filled->tts_isnull[i]);
	return filled;
}
