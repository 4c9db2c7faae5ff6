/*
 * exec.c
 *		Running a scan of a matrix.
 *
 * Lookups and vectors only say which slots are worth reading.  All clauses are checked on each.
 */
#include "postgres.h"

#include "commands/explain.h"
#include "executor/executor.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/rel.h"
#include "lib/qunique.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/memutils.h"
#include "catalog/pg_type.h"

#include "ingest/statement.h"
#include "scan/cursor.h"
#include "scan/exec.h"
#include "scan/report.h"
#include "vector/translate.h"

typedef struct MatrixScanState
{
	CustomScanState base;
	AimScanKind kind;
	const AimMatrix *matrix;
	AimCursor *cursor; /* NULL if there is nothing to read */
	List *key_values;  /* of ExprState */
	bool deleting;	   /* is this the target of a DELETE? */
	AimBatchCounts counts;

	/* From the first row to the last, or to a rescan. */
	bool started;
	MemoryContext context; /* made when first needed */
	uint32 *slots;		   /* of a list of keys */
	int nslots;
	AimBatch *batch;
	List *filters;
	uint32 next; /* of those slots, or stripe */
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

	state->kind = linitial_int(plan->custom_private);
	if (state->kind != AIM_SCAN_VECTORS)
		state->key_values = ExecInitExprList(plan->custom_exprs, &node->ss.ps);
	state->deleting = ExecRelationIsTargetRelation(estate, plan->scan.scanrelid);
	if ((flags & EXEC_FLAG_EXPLAIN_ONLY) == 0)
		state->matrix = aim_cursor_matrix(node->ss.ss_currentRelation);
	if (state->matrix != NULL)
		state->cursor = aim_cursor_open(
			aim_columns_choose(state->matrix, needed_attnos(&plan->scan)), estate->es_snapshot);
	if (state->cursor != NULL && aim_cursor_store(state->cursor) == NULL)
		state->kind = AIM_SCAN_ALL;
}

/* An integer key may be compared with an integer of another width.  False if it cannot be that. */
static bool
convert_key(const AimScalar *scalar, Oid type, Datum *value)
{
	AimScalar given;
	int64 number;

	if (scalar->form != AIM_FORM_INTEGER && scalar->form != AIM_FORM_BIGINT)
		return true;
	given = aim_scalar_describe(type, -1);
	number = aim_scalar_to_ordinal(&given, *value);
	*value = aim_scalar_from_ordinal(scalar, number);
	return aim_scalar_ordinal_is_valid(scalar, number);
}

static uint32
find_key(MatrixScanState *state)
{
	Datum values[AIM_MAX_KEY_COLUMNS];

	for (int i = 0; i < list_length(state->key_values); i++)
	{
		ExprState *value = list_nth(state->key_values, i);
		bool isnull;

		values[i] = ExecEvalExprSwitchContext(value, state->base.ss.ps.ps_ExprContext, &isnull);
		if (isnull || !convert_key(&state->matrix->key->scalars[i], exprType((Node *) value->expr),
								   &values[i]))
			return AIM_NO_SLOT;
	}
	return aim_cursor_find_key(state->cursor, values);
}

static int
compare_slots(const void *a, const void *b)
{
	return (*(const uint32 *) a > *(const uint32 *) b) -
		   (*(const uint32 *) a < *(const uint32 *) b);
}

/* A key that is listed twice is read once. */
static void
find_listed_keys(MatrixScanState *state)
{
	bool isnull;
	Datum value =
		ExecEvalExpr(linitial(state->key_values), state->base.ss.ps.ps_ExprContext, &isnull);
	ArrayType *array = isnull ? construct_empty_array(INT4OID) : DatumGetArrayTypeP(value);
	ArrayIterator iterator = array_create_iterator(array, 0, NULL);

	state->slots = palloc(ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array)) * sizeof(uint32));
	state->nslots = 0;
	while (array_iterate(iterator, &value, &isnull))
	{
		CHECK_FOR_INTERRUPTS();
		if (!isnull && convert_key(state->matrix->key->scalars, ARR_ELEMTYPE(array), &value))
			state->slots[state->nslots++] = aim_cursor_find_key(state->cursor, &value);
	}
	qsort(state->slots, state->nslots, sizeof(uint32), compare_slots);
	state->nslots = (int) qunique(state->slots, state->nslots, sizeof(uint32), compare_slots);
}

static void
begin_vectors(MatrixScanState *state)
{
	PlanState *node = &state->base.ss.ps;

	state->batch = aim_batch_create(state->matrix);
	state->filters =
		aim_translate_all(state->batch, ((CustomScan *) node->plan)->custom_exprs, node);
	aim_batch_begin(state->batch, aim_cursor_store(state->cursor),
					aim_cursor_viewpoint(state->cursor));
}

static void
start(MatrixScanState *state)
{
	MemoryContext caller;

	state->started = true;
	if (state->kind == AIM_SCAN_KEY)
		aim_cursor_seek_found(state->cursor, find_key(state));
	if (state->kind == AIM_SCAN_ALL || state->kind == AIM_SCAN_KEY)
		return;

	if (state->context == NULL)
		state->context = AllocSetContextCreate(state->base.ss.ps.state->es_query_cxt, "aim scan",
											   ALLOCSET_DEFAULT_SIZES);
	caller = MemoryContextSwitchTo(state->context);
	if (state->kind == AIM_SCAN_KEY_LIST)
		find_listed_keys(state);
	else
		begin_vectors(state);
	MemoryContextSwitchTo(caller);
	state->next = 0;
	aim_cursor_seek_found(state->cursor, AIM_NO_SLOT);
}

static void
stop(MatrixScanState *state)
{
	if (state->batch != NULL)
		aim_batch_add_counts(&state->counts, &state->batch->counts);
	if (state->context != NULL)
		MemoryContextReset(state->context);
	state->batch = NULL;
	state->started = false;
}

static uint32
next_filtered(MatrixScanState *state)
{
	uint32 nstripes = aim_stripes_count(aim_cursor_viewpoint(state->cursor)->nslots);
	uint32 slot;

	while ((slot = aim_batch_take_ejected(state->batch)) == AIM_NO_SLOT && state->next < nstripes)
	{
		CHECK_FOR_INTERRUPTS();
		aim_batch_open(state->batch, state->next++);
		aim_vector_filter(state->filters, state->batch);
		aim_batch_eject_all(state->batch);
		aim_batch_close(state->batch);
	}
	return slot;
}

/* Move the cursor to the next slot that is worth reading.  False if there is none. */
static bool
seek_next(MatrixScanState *state)
{
	uint32 slot = AIM_NO_SLOT;

	if (state->kind == AIM_SCAN_KEY_LIST && state->next < (uint32) state->nslots)
		aim_cursor_seek_found(state->cursor, slot = state->slots[state->next++]);
	if (state->kind == AIM_SCAN_VECTORS)
		aim_cursor_seek_slot(state->cursor, slot = next_filtered(state));
	return slot != AIM_NO_SLOT;
}

static TupleTableSlot *
next_row(ScanState *node)
{
	MatrixScanState *state = (MatrixScanState *) node;
	TupleTableSlot *slot = node->ss_ScanTupleSlot;

	if (state->cursor == NULL)
		return ExecClearTuple(slot);
	if (!state->started)
		start(state);
	while (!aim_cursor_next(state->cursor, slot) && seek_next(state))
		;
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
	stop(state);
	if (state->cursor != NULL && (state->kind == AIM_SCAN_ALL || state->kind == AIM_SCAN_VECTORS))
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
	MatrixScanState *state = (MatrixScanState *) node;
	CustomScan *plan = (CustomScan *) node->ss.ps.plan;
	bool has_vectors = linitial_int(plan->custom_private) == AIM_SCAN_VECTORS;

	aim_report_expressions(has_vectors ? "Vectorized Filter" : "Lookup Key", plan->custom_exprs,
						   &node->ss.ps, ancestors, explain);
	stop(state);
	if (has_vectors)
		aim_report_counts(&state->counts, explain);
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
