/*
 * exec.c
 *		Running a scan of a matrix.
 */
#include "postgres.h"

#include "commands/explain.h"
#include "executor/executor.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/rel.h"
#include "utils/ruleutils.h"

#include "ingest/statement.h"
#include "scan/cursor.h"
#include "scan/exec.h"

typedef struct MatrixScanState
{
	CustomScanState base;
	const AimMatrix *matrix;
	AimCursor *cursor; /* NULL if there is nothing to read */
	List *key_values;  /* of ExprState */
	bool deleting;	   /* is this the target of a DELETE? */
	bool started;
	bool empty;
} MatrixScanState;

/* The columns that a scan node refers to, as pull_varattnos() gives them. */
static Bitmapset *
needed_attnos(const Scan *scan)
{
	Bitmapset *attnos = NULL;

	pull_varattnos((Node *) scan->plan.targetlist, scan->scanrelid, &attnos);
	pull_varattnos((Node *) scan->plan.qual, scan->scanrelid, &attnos);
	return attnos;
}

static void
begin_scan(CustomScanState *node, EState *estate, int flags)
{
	MatrixScanState *state = (MatrixScanState *) node;
	const CustomScan *plan = (CustomScan *) node->ss.ps.plan;

	state->key_values = ExecInitExprList(plan->custom_exprs, &node->ss.ps);
	state->deleting = ExecRelationIsTargetRelation(estate, plan->scan.scanrelid);
	if ((flags & EXEC_FLAG_EXPLAIN_ONLY) == 0)
		state->matrix = aim_cursor_matrix(node->ss.ss_currentRelation);
	if (state->matrix != NULL)
		state->cursor = aim_cursor_open(
			aim_columns_choose(state->matrix, needed_attnos(&plan->scan)), estate->es_snapshot);
}

/* False if no profile can have the key. */
static bool
seek_key(MatrixScanState *state)
{
	Datum values[AIM_MAX_KEY_COLUMNS];

	for (int i = 0; i < list_length(state->key_values); i++)
	{
		const AimScalar *scalar = &state->matrix->key->scalars[i];
		ExprState *value = list_nth(state->key_values, i);
		bool isnull;

		values[i] = ExecEvalExprSwitchContext(value, state->base.ss.ps.ps_ExprContext, &isnull);
		if (isnull)
			return false;

		/* An integer key may be compared with an integer of another width. */
		if (scalar->form == AIM_FORM_INTEGER || scalar->form == AIM_FORM_BIGINT)
		{
			AimScalar given = aim_scalar_describe(exprType((Node *) value->expr), -1);
			int64 number = aim_scalar_to_ordinal(&given, values[i]);

			if (!aim_scalar_ordinal_is_valid(scalar, number))
				return false;
			values[i] = aim_scalar_from_ordinal(scalar, number);
		}
	}
	aim_cursor_seek_key(state->cursor, values);
	return true;
}

static TupleTableSlot *
next_row(ScanState *node)
{
	MatrixScanState *state = (MatrixScanState *) node;
	TupleTableSlot *slot = node->ss_ScanTupleSlot;

	if (!state->started)
	{
		state->started = true;
		state->empty = state->cursor == NULL || (state->key_values != NIL && !seek_key(state));
	}
	if (state->empty || !aim_cursor_next(state->cursor, slot))
		return ExecClearTuple(slot);
	return slot;
}

/* The scan's clauses include those of the lookup, so there is nothing more to check. */
static bool
recheck_row(ScanState *node, TupleTableSlot *slot)
{
	return true;
}

static TupleTableSlot *
exec_scan(CustomScanState *node)
{
	MatrixScanState *state = (MatrixScanState *) node;
	const EState *estate = node->ss.ps.state;
	TupleTableSlot *result = ExecScan(&node->ss, next_row, recheck_row);

	if (state->deleting && !TupIsNull(result) && estate->es_epq_active == NULL)
		aim_removal_note_seen(aim_statement_removal(estate->es_output_cid, state->matrix->relid),
							  &node->ss.ss_ScanTupleSlot->tts_tid, aim_cursor_batch(state->cursor));
	return result;
}

static void
rescan(CustomScanState *node)
{
	MatrixScanState *state = (MatrixScanState *) node;

	ExecScanReScan(&node->ss);
	state->started = false;
	if (state->cursor != NULL && state->key_values == NIL)
		aim_cursor_rewind(state->cursor);
}

static void
end_scan(CustomScanState *node)
{
	if (((MatrixScanState *) node)->cursor != NULL)
		aim_cursor_close(((MatrixScanState *) node)->cursor);
}

static void
explain_scan(CustomScanState *node, List *ancestors, ExplainState *explain)
{
	CustomScan *plan = (CustomScan *) node->ss.ps.plan;
	List *context = set_deparse_context_plan(explain->deparse_cxt, &plan->scan.plan, ancestors);

	if (plan->custom_exprs != NIL)
		ExplainPropertyText("Lookup Key",
							deparse_expression((Node *) plan->custom_exprs, context, true, false),
							explain);
}

static const CustomExecMethods exec_methods = {
	.CustomName = "aim",
	.BeginCustomScan = begin_scan,
	.ExecCustomScan = exec_scan,
	.ReScanCustomScan = rescan,
	.EndCustomScan = end_scan,
	.ExplainCustomScan = explain_scan,
};

static Node *
create_state(CustomScan *plan)
{
	MatrixScanState *state = palloc0(sizeof(MatrixScanState));

	NodeSetTag(state, T_CustomScanState);
	state->base.methods = &exec_methods;
	return (Node *) state;
}

const CustomScanMethods aim_exec_scan_methods = {.CustomName = "aim",
												 .CreateCustomScanState = create_state};
