/*
 * arm.c
 *		One child of a sweep: reading it, and putting its rows beside a profile.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "nodes/nodeFuncs.h"

#include "compat.h"
#include "scan/arm.h"

/* The grouped columns of a row. */
typedef struct Likeness
{
	MinimalTuple columns;
	int32 row;
} Likeness;

/* An integer of any width; false for NULL. */
static bool
evaluate_key(ExprState *key, ExprContext *econtext, int64 *result)
{
	Oid type = exprType((Node *) key->expr);
	bool isnull;
	Datum value = ExecEvalExprSwitchContext(key, econtext, &isnull);

	*result = type == INT2OID	? DatumGetInt16(value)
			  : type == INT4OID ? DatumGetInt32(value)
								: DatumGetInt64(value);
	return !isnull;
}

static void
copy_columns(const AimArm *arm, TupleTableSlot *from, TupleTableSlot *scan)
{
	int count = from->tts_tupleDescriptor->natts;

	slot_getallattrs(from);
	memcpy(scan->tts_values + arm->first_column, from->tts_values, count * sizeof(Datum));
	memcpy(scan->tts_isnull + arm->first_column, from->tts_isnull, count * sizeof(bool));
}

/* Put a row's columns in the sweep's scan tuple. */
void
aim_arm_show(AimArm *arm, int32 row, TupleTableSlot *scan)
{
	arm->row = row;
	copy_columns(arm, ExecStoreMinimalTuple(arm->join->rows[row], arm->slot, false), scan);
}

static int
compare_likenesses(const void *a, const void *b)
{
	MinimalTuple left = ((const Likeness *) a)->columns;
	MinimalTuple right = ((const Likeness *) b)->columns;

	return left->t_len != right->t_len ? (int) left->t_len - (int) right->t_len
									   : memcmp(left, right, left->t_len);
}

/* Bytes are compared, which can only make the groups finer than the query's. */
static void
find_likes(AimArm *arm)
{
	int nrows = arm->join->nrows;
	TupleDesc desc = arm->slot->tts_tupleDescriptor;
	Likeness *sorted = palloc(nrows * sizeof(Likeness));
	bool *nulls = palloc(desc->natts * sizeof(bool));

	for (int row = 0; row < nrows; row++)
	{
		slot_getallattrs(ExecStoreMinimalTuple(arm->join->rows[row], arm->slot, false));
		for (int i = 0; i < desc->natts; i++)
			nulls[i] = arm->slot->tts_isnull[i] || !bms_is_member(i, arm->grouped);
		sorted[row] =
			(Likeness){heap_form_minimal_tuple(desc, arm->slot->tts_values, nulls, 0), row};
	}
	qsort(sorted, nrows, sizeof(Likeness), compare_likenesses);

	arm->likes = palloc(nrows * sizeof(int32));
	arm->words = palloc(sizeof(int64[AIM_VECTOR_SIZE]));
	for (int i = 0; i < nrows; i++)
		arm->likes[sorted[i].row] = i > 0 && compare_likenesses(&sorted[i - 1], &sorted[i]) == 0
										? arm->likes[sorted[i - 1].row]
										: sorted[i].row;
	for (int i = 0; i < nrows; i++)
		pfree(sorted[i].columns);
	pfree(sorted);
}

/* Read all the child's rows into the current memory context. */
void
aim_arm_read(AimArm *arm, ExprContext *econtext)
{
	MemoryContext context = CurrentMemoryContext;

	arm->join = aim_join_create();
	for (;;)
	{
		TupleTableSlot *row;
		int64 key;

		MemoryContextSwitchTo(arm->child->state->es_query_cxt);
		row = ExecProcNode(arm->child);
		MemoryContextSwitchTo(context);
		if (TupIsNull(row))
			break;

		ResetExprContext(econtext);
		copy_columns(arm, row, econtext->ecxt_scantuple);
		if (evaluate_key(arm->own_key, econtext, &key))
			aim_join_add_row(arm->join, key, row);
	}
	aim_join_finish(arm->join);
	if (arm->grouped != NULL)
		find_likes(arm);
}

/* For each selected profile, a row that stands for its own in a group. */
const int64 *
aim_arm_words(const AimArm *arm, const AimTile *tile)
{
	for (int i = 0; i < tile->count; i++)
		arm->words[i] = arm->likes[arm->join->matches[tile->selection[i]]];
	return arm->words;
}

/* Join the profile in the scan tuple to the first rows that it has.  False if an arm has none. */
bool
aim_arms_join_first(List *arms, ExprContext *econtext)
{
	ListCell *cell;

	foreach (cell, arms)
	{
		AimArm *arm = lfirst(cell);
		int64 key;

		if (!evaluate_key(arm->matrix_key, econtext, &key) ||
			(arm->first_row = aim_join_find(arm->join, key)) == AIM_NO_ROW)
			return false;
		aim_arm_show(arm, arm->first_row, econtext->ecxt_scantuple);
	}
	return true;
}

/* Go on to the next combination, as an odometer does.  False after the last. */
bool
aim_arms_join_next(List *arms, TupleTableSlot *scan)
{
	ListCell *cell;

	foreach (cell, arms)
	{
		AimArm *arm = lfirst(cell);
		int32 next = arm->join->next[arm->row];

		aim_arm_show(arm, next != AIM_NO_ROW ? next : arm->first_row, scan);
		if (next != AIM_NO_ROW)
			return true;
	}
	return false;
}
