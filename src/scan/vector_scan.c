/*
 * vector_scan.c
 *		Executing the vector scan, which filters, joins, and aggregates or prunes for a top n.
 *
 * Each stripe is processed as vectors, under its lock.  A profile that vectors cannot handle
 * exactly falls back to the executor: after the lock is released it is read as a row, and filtered,
 * joined and aggregated by ordinary expressions.  The candidates for a top n go the same way.
 *
 * If memory no longer has what the snapshot sees, all profiles come from the matrix's tables, and
 * all fall back.
 *
 * Parallel workers take stripes from a shared counter, and each reads the join inners for itself.
 */
#include "postgres.h"

#include "access/parallel.h"
#include "access/sysattr.h"
#include "access/table.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "matrix/cache.h"
#include "scan/cursor.h"
#include "scan/partial.h"
#include "scan/report.h"
#include "scan/vector_scan.h"
#include "vector/top.h"
#include "vector/translate.h"

/* The state of a parallel scan, in dynamic shared memory. */
typedef struct SharedVectorScan
{
	AimScanParams params;
	pg_atomic_uint32 next_stripe;
	slock_t mutex;				 /* protects "counts" */
	AimVectorBatchCounts counts; /* of the workers that have finished */
} SharedVectorScan;

/* The state of one pass over the matrix, which a rescan discards. */
typedef struct Pass
{
	AimVectorBatch *batch;
	List *filters; /* these two are vectors */
	List *matrix_keys;
	AimPartials *partials; /* NULL unless it aggregates */
	AimTop *top;		   /* NULL unless it prunes for a top n */
	uint32 next_stripe;
	bool stripes_done; /* no stripe is left to scan */
	bool reads_tables; /* the rest of the profiles come from the cursor, and not from stripes */
	bool is_joining;   /* the profile in the scan tuple may have more matches */
} Pass;

typedef struct VectorScanState
{
	CustomScanState base;
	Relation relation;		 /* open, so that this session cannot alter it meanwhile */
	const AimMatrix *matrix; /* NULL if there is nothing to read */
	int nvars;				 /* the number of the matrix's Vars in the scan tuple */
	AimCursor *cursor;
	bool has_slots; /* what the cursor said when it was last rewound */
	TupleTableSlot *profile;
	List *inners;
	List *outputs;
	ExprState *filter;
	List *sort_keys;
	List *limits;

	SharedVectorScan *shared; /* NULL unless there may be workers */
	AimVectorBatchCounts counts;
	MemoryContext pass_context;
	Pass *pass;
} VectorScanState;

static CustomScan *
plan_of(const VectorScanState *state)
{
	return (CustomScan *) state->base.ss.ps.plan;
}

static List *
numbers_of(const VectorScanState *state, AimVectorScanNumbers which)
{
	return list_nth(plan_of(state)->custom_private, which);
}

static Oid
matrix_of(const VectorScanState *state)
{
	return (Oid) linitial_int(numbers_of(state, AIM_VECTOR_SCAN_MATRIX));
}

/* Return the expression for a column of the scan tuple, counted from 0. */
static Expr *
column_at(const VectorScanState *state, int position)
{
	return list_nth_node(TargetEntry, plan_of(state)->custom_scan_tlist, position)->expr;
}

/*
 * Replace an expression's references to the scan tuple by what those columns stand for.  The
 * planner has made such a reference of everything in custom_scan_tlist, even of whole expressions.
 */
static Node *
to_original(Node *node, VectorScanState *state)
{
	if (node != NULL && IsA(node, Var))
		return (Node *) column_at(state, ((Var *) node)->varattno - 1);
	return expression_tree_mutator(node, to_original, state);
}

/* Return one member of custom_exprs, with its original Vars. */
static List *
exprs_of(VectorScanState *state, AimVectorScanExprs which)
{
	return (List *) to_original(list_nth(plan_of(state)->custom_exprs, which), state);
}

/* Return the position of an original Var in the scan tuple, counted from 0. */
static int
position_of(const VectorScanState *state, const Var *var)
{
	for (int position = 0;; position++)
	{
		const Var *column = castNode(Var, column_at(state, position));

		if (column->varno == var->varno && column->varattno == var->varattno)
			return position;
	}
}

/* Replace an expression's original Vars, and nothing else, by references to the scan tuple. */
static Node *
to_scanned(Node *node, VectorScanState *state)
{
	const Var *var = (Var *) node;

	if (node != NULL && IsA(node, Var))
		return (Node *) makeVar(INDEX_VAR, (AttrNumber) (position_of(state, var) + 1), var->vartype,
								var->vartypmod, var->varcollid, 0);
	return expression_tree_mutator(node, to_scanned, state);
}

/* Compile an expression with original Vars, to be evaluated over the scan tuple. */
static ExprState *
prepare(VectorScanState *state, Expr *expr)
{
	return ExecInitExpr((Expr *) to_scanned((Node *) expr, state), &state->base.ss.ps);
}

static ExprState *
prepare_filter(VectorScanState *state, List *conditions)
{
	return ExecInitQual((List *) to_scanned((Node *) conditions, state), &state->base.ss.ps);
}

/* Initialize the child plans, and make an AimJoinInner for each. */
static void
begin_inners(VectorScanState *state, EState *estate, int flags)
{
	const List *matrix_keys = exprs_of(state, AIM_VECTOR_SCAN_MATRIX_KEYS);
	const List *inner_keys = exprs_of(state, AIM_VECTOR_SCAN_JOIN_INNER_KEYS);
	int column = state->nvars;

	for (int i = 0; i < list_length(inner_keys); i++)
	{
		PlanState *child = ExecInitNode(list_nth(plan_of(state)->custom_plans, i), estate, flags);
		AimJoinInner *inner = palloc(sizeof(AimJoinInner));

		*inner = (AimJoinInner){
			child, ExecInitExtraTupleSlot(estate, ExecGetResultType(child), &TTSOpsMinimalTuple),
			column, prepare(state, list_nth(matrix_keys, i)),
			prepare(state, list_nth(inner_keys, i))};
		column += ExecGetResultType(child)->natts;
		state->inners = lappend(state->inners, inner);
		state->base.custom_ps = lappend(state->base.custom_ps, child);
	}
}

/* Record whether a group key reads the matrix, and which columns of the join inners it reads. */
static void
note_grouped(VectorScanState *state, AimOutput *key)
{
	ListCell *var;
	ListCell *cell;

	foreach (var, pull_var_clause((Node *) key->expr, 0))
	{
		int position = position_of(state, lfirst(var));

		key->reads_matrix |= position < state->nvars;
		foreach (cell, state->inners)
		{
			AimJoinInner *inner = lfirst(cell);

			if (position >= inner->first_column &&
				position < inner->first_column + inner->slot->tts_tupleDescriptor->natts)
				inner->grouped = bms_add_member(inner->grouped, position - inner->first_column);
		}
	}
}

/* Compile the group key or partial aggregate at this position of the scan tuple. */
static AimOutput *
begin_output(VectorScanState *state, int position)
{
	AimOutput *output = palloc(sizeof(AimOutput));
	const Aggref *aggregate = (Aggref *) column_at(state, position);

	*output = (AimOutput){position, column_at(state, position)};
	if (!IsA(aggregate, Aggref))
	{
		output->value = prepare(state, output->expr);
		note_grouped(state, output);
		return output;
	}
	if (aggregate->args != NIL)
		output->value = prepare(state, linitial_node(TargetEntry, aggregate->args)->expr);
	if (aggregate->aggfilter != NULL)
		output->filter = prepare_filter(state, list_make1(aggregate->aggfilter));
	return output;
}

static AimColumns *
choose_columns(const VectorScanState *state)
{
	Bitmapset *attnos = NULL;

	for (int i = 0; i < state->nvars; i++)
		attnos = bms_add_member(attnos, ((Var *) column_at(state, i))->varattno -
											FirstLowInvalidHeapAttributeNumber);
	return aim_columns_choose(state->matrix, attnos);
}

static void
begin_scan(CustomScanState *node, EState *estate, int flags)
{
	VectorScanState *state = (VectorScanState *) node;
	ListCell *cell;

	/* The scan tuple is filled in place, so always project, and never return the tuple itself. */
	if (node->ss.ps.ps_ProjInfo == NULL)
		ExecAssignProjectionInfo(&node->ss.ps, node->ss.ss_ScanTupleSlot->tts_tupleDescriptor);

	state->relation = table_open(matrix_of(state), AccessShareLock);
	state->nvars = lsecond_int(numbers_of(state, AIM_VECTOR_SCAN_MATRIX));
	begin_inners(state, estate, flags & ~(EXEC_FLAG_BACKWARD | EXEC_FLAG_MARK));
	if ((flags & EXEC_FLAG_EXPLAIN_ONLY) != 0 ||
		(state->matrix = aim_matrix_try_open(matrix_of(state), NoLock)) == NULL)
		return;

	state->filter = prepare_filter(state, exprs_of(state, AIM_VECTOR_SCAN_FILTERS));
	state->limits = ExecInitExprList(exprs_of(state, AIM_VECTOR_SCAN_LIMITS), &node->ss.ps);
	foreach (cell, exprs_of(state, AIM_VECTOR_SCAN_SORT_KEYS))
		state->sort_keys = lappend(state->sort_keys, prepare(state, lfirst(cell)));
	foreach (cell, numbers_of(state, AIM_VECTOR_SCAN_OUTPUTS))
		state->outputs = lappend(state->outputs, begin_output(state, lfirst_int(cell)));

	state->profile = ExecInitExtraTupleSlot(estate, state->matrix->tupdesc, &TTSOpsVirtual);
	state->pass_context =
		AllocSetContextCreate(CurrentMemoryContext, "aim vector scan", ALLOCSET_DEFAULT_SIZES);
	if (!IsParallelWorker())
		state->cursor = aim_cursor_open(choose_columns(state), estate->es_snapshot);
}

/*
 * Evaluate LIMIT and OFFSET, and set up top-n pruning.  Returns NULL if there is no limit, or one
 * too high to gain from.  A negative one is for the Limit node above to refuse.
 */
static AimTop *
begin_top(VectorScanState *state, AimVectorBatch *batch)
{
	PlanState *node = &state->base.ss.ps;
	const List *vectors =
		aim_translate_all(batch, exprs_of(state, AIM_VECTOR_SCAN_SORT_KEYS), node);
	const List *flags = numbers_of(state, AIM_VECTOR_SCAN_SORT_FLAGS);
	AimTopKey keys[AIM_MAX_TOP_KEYS];
	bool no_count;
	bool no_offset;
	int128 limit =
		DatumGetInt64(ExecEvalExpr(linitial(state->limits), node->ps_ExprContext, &no_count));
	int64 offset =
		DatumGetInt64(ExecEvalExpr(lsecond(state->limits), node->ps_ExprContext, &no_offset));

	limit += no_offset ? 0 : offset;
	if (no_count || limit <= 0 || limit > AIM_MAX_TOP_ROWS)
		return NULL;
	for (int i = 0; i < list_length(vectors); i++)
		keys[i] =
			(AimTopKey){list_nth(vectors, i), (list_nth_int(flags, i) & AIM_SORT_DESCENDING) != 0,
						(list_nth_int(flags, i) & AIM_SORT_NULLS_FIRST) != 0};
	return aim_top_create(keys, list_length(vectors), (llast_int(flags) & AIM_SORT_NEEDS_TIES) != 0,
						  (int64) limit);
}

/* Read the join inners, and translate the expressions with the current values of parameters. */
static Pass *
begin_pass(VectorScanState *state)
{
	PlanState *node = &state->base.ss.ps;
	MemoryContext caller = MemoryContextSwitchTo(state->pass_context);
	Pass *pass = palloc0(sizeof(Pass));
	ListCell *cell;

	if (state->shared == NULL)
		state->has_slots = aim_cursor_rewind(state->cursor);
	foreach (cell, state->inners)
	{
		aim_join_inner_read(lfirst(cell), node->ps_ExprContext);
		pass->stripes_done |= ((AimJoinInner *) lfirst(cell))->join->nrows == 0;
	}

	pass->reads_tables = !state->has_slots && !pass->stripes_done;
	pass->stripes_done |= !state->has_slots;

	pass->batch = aim_vector_batch_create(state->matrix);
	pass->filters = aim_translate_all(pass->batch, exprs_of(state, AIM_VECTOR_SCAN_FILTERS), node);
	pass->matrix_keys =
		aim_translate_all(pass->batch, exprs_of(state, AIM_VECTOR_SCAN_MATRIX_KEYS), node);
	if (state->sort_keys == NIL)
		pass->partials = aim_partials_create(state->outputs, state->inners, pass->batch, node);
	else
		pass->top = begin_top(state, pass->batch);
	aim_vector_batch_begin(pass->batch, aim_cursor_view(state->cursor),
						   aim_cursor_params(state->cursor));
	MemoryContextSwitchTo(caller);
	return pass;
}

static void
end_pass(VectorScanState *state)
{
	if (state->pass == NULL)
		return;
	aim_vector_batch_add_counts(&state->counts, &state->pass->batch->counts);
	state->pass = NULL;
	MemoryContextReset(state->pass_context);
}

/*
 * Filter and join the next stripe as vectors, then aggregate it or choose its candidates for the
 * top n.  Sets pass->stripes_done if there is none.  The stripe's lock is released before
 * returning.
 */
static void
scan_next_stripe(VectorScanState *state, Pass *pass)
{
	uint32 stripe = state->shared != NULL ? pg_atomic_fetch_add_u32(&state->shared->next_stripe, 1)
										  : pass->next_stripe++;
	AimVectorBatch *batch = pass->batch;

	pass->stripes_done = stripe >= aim_stripes_count(aim_cursor_params(state->cursor)->nslots);
	if (pass->stripes_done)
		return;

	aim_vector_batch_open(batch, stripe);
	aim_vector_filter(pass->filters, batch);
	for (int i = 0; i < list_length(state->inners); i++)
		aim_join_probe(((AimJoinInner *) list_nth(state->inners, i))->join,
					   list_nth(pass->matrix_keys, i), batch);

	if (pass->partials != NULL)
		aim_partials_add(pass->partials, batch);
	else if (pass->top != NULL)
		aim_top_choose(pass->top, batch);
	else
		aim_vector_batch_fall_back_all(batch);
	aim_vector_batch_close(batch);
}

/*
 * Put the profile that the cursor has read in the scan tuple, and join it to its first matching
 * rows.  Returns false if it fails the filters, or has no match.
 */
static bool
join_profile(VectorScanState *state)
{
	ExprContext *econtext = state->base.ss.ps.ps_ExprContext;
	TupleTableSlot *scan = econtext->ecxt_scantuple;

	for (int i = 0; i < state->nvars; i++)
		scan->tts_values[i] = slot_getattr(state->profile, ((Var *) column_at(state, i))->varattno,
										   &scan->tts_isnull[i]);
	return ExecQual(state->filter, econtext) && aim_join_inners_first(state->inners, econtext);
}

/*
 * Compute the partial aggregates of the joined row in the scan tuple, or tell the top-n pruning of
 * its sort keys.
 */
static void
finish_row(const VectorScanState *state, const Pass *pass)
{
	ExprContext *econtext = state->base.ss.ps.ps_ExprContext;
	NullableDatum keys[AIM_MAX_TOP_KEYS];

	if (pass->partials != NULL)
		aim_partials_of_row(pass->partials, econtext);
	if (pass->top == NULL)
		return;
	for (int i = 0; i < list_length(state->sort_keys); i++)
		keys[i].value = ExecEvalExpr(list_nth(state->sort_keys, i), econtext, &keys[i].isnull);
	aim_top_note_row(pass->top, keys);
}

/*
 * Put the next result in the scan tuple, with values in the current memory context.  Returns false
 * after the last.
 *
 * In order of preference, that is the current profile's next match, a profile that fell back, a
 * candidate for the top n, or a finished group.  When there is none of those, the next stripe is
 * scanned.
 */
static bool
advance(VectorScanState *state, Pass *pass)
{
	ExprContext *econtext = state->base.ss.ps.ps_ExprContext;

	pass->is_joining =
		pass->is_joining && aim_join_inners_next(state->inners, econtext->ecxt_scantuple);
	while (!pass->is_joining)
	{
		uint32 slot = aim_vector_batch_take_fallback(pass->batch);

		CHECK_FOR_INTERRUPTS();
		ResetExprContext(econtext);
		if (slot == AIM_NO_SLOT && pass->top != NULL)
			slot = aim_top_take(pass->top, pass->batch);

		if (slot != AIM_NO_SLOT)
		{
			aim_cursor_seek_slot(state->cursor, slot);
			pass->is_joining =
				aim_cursor_next(state->cursor, state->profile) && join_profile(state);
		}
		else if (pass->reads_tables)
		{
			pass->reads_tables = aim_cursor_next(state->cursor, state->profile);
			pass->is_joining = pass->reads_tables && join_profile(state);
		}
		else if (pass->partials != NULL &&
				 aim_partials_take_group(pass->partials, pass->stripes_done, econtext))
			return true;
		else if (pass->stripes_done)
			return false;
		else
			scan_next_stripe(state, pass);
	}
	finish_row(state, pass);
	return true;
}

/*
 * Add a parallel worker's counts to the shared ones.  This must happen before the leader can learn
 * that the worker is done.
 */
static void
report_worker_counts(VectorScanState *state)
{
	SpinLockAcquire(&state->shared->mutex);
	aim_vector_batch_add_counts(&state->shared->counts, &state->pass->batch->counts);
	SpinLockRelease(&state->shared->mutex);
	state->pass->batch->counts = (AimVectorBatchCounts){0};
}

/*
 * Return the next row.  ExecScan() is not used, because it would take this node for a pushed-down
 * join that EvalPlanQual can recheck.
 */
static TupleTableSlot *
exec_scan(CustomScanState *node)
{
	VectorScanState *state = (VectorScanState *) node;
	ExprContext *econtext = node->ss.ps.ps_ExprContext;
	TupleTableSlot *scan = econtext->ecxt_scantuple = node->ss.ss_ScanTupleSlot;
	MemoryContext caller;
	bool found;

	if (state->cursor == NULL)
		return NULL;
	if (TTS_EMPTY(scan))
		ExecStoreAllNullTuple(scan);
	if (state->pass == NULL)
		state->pass = begin_pass(state);

	ResetExprContext(econtext);
	caller = MemoryContextSwitchTo(econtext->ecxt_per_tuple_memory);
	found = advance(state, state->pass);
	MemoryContextSwitchTo(caller);

	if (found)
		return ExecProject(node->ss.ps.ps_ProjInfo);
	if (IsParallelWorker())
		report_worker_counts(state);
	return NULL;
}

static void
rescan(CustomScanState *node)
{
	VectorScanState *state = (VectorScanState *) node;
	ListCell *cell;

	end_pass(state);
	foreach (cell, node->custom_ps)
	{
		PlanState *child = lfirst(cell);

		if (node->ss.ps.chgParam != NULL)
			UpdateChangedParamSet(child, node->ss.ps.chgParam);
		if (child->chgParam == NULL)
			ExecReScan(child);
	}
}

static void
end_scan(CustomScanState *node)
{
	VectorScanState *state = (VectorScanState *) node;
	ListCell *cell;

	foreach (cell, node->custom_ps)
		ExecEndNode(lfirst(cell));
	if (state->cursor != NULL)
		aim_cursor_close(state->cursor);
	table_close(state->relation, NoLock);
}

static Size
estimate_shared(CustomScanState *node, ParallelContext *parallel)
{
	return sizeof(SharedVectorScan);
}

/*
 * Prepare the shared state for a pass.  If this transaction may have changed the matrix, workers
 * would not see that, so none is launched and the leader scans alone.  It also reads the tables
 * alone.
 */
static void
reset_shared(CustomScanState *node, ParallelContext *parallel, void *area)
{
	VectorScanState *state = (VectorScanState *) node;

	state->shared = area;
	pg_atomic_write_u32(&state->shared->next_stripe, 0);
	state->has_slots = state->cursor != NULL && aim_cursor_rewind(state->cursor);
	if (!state->has_slots ||
		aim_vector_batch_is_private(state->matrix,
									aim_read_view_store(aim_cursor_view(state->cursor))))
		ReinitializeParallelWorkers(parallel, 0);
	else
		state->shared->params = *aim_cursor_params(state->cursor);
}

static void
set_up_shared(CustomScanState *node, ParallelContext *parallel, void *area)
{
	SharedVectorScan *shared = memset(area, 0, sizeof(SharedVectorScan));

	pg_atomic_init_u32(&shared->next_stripe, 0);
	SpinLockInit(&shared->mutex);
	reset_shared(node, parallel, area);
}

static void
attach_worker(CustomScanState *node, shm_toc *toc, void *area)
{
	VectorScanState *state = (VectorScanState *) node;
	MemoryContext caller = MemoryContextSwitchTo(node->ss.ps.state->es_query_cxt);

	state->shared = area;
	state->has_slots = true;
	state->cursor = aim_cursor_open_for_worker(
		choose_columns(state), node->ss.ps.state->es_snapshot, &state->shared->params);
	MemoryContextSwitchTo(caller);
}

/* Collect the workers' counts in the leader, before the shared memory is released. */
static void
shut_down(CustomScanState *node)
{
	VectorScanState *state = (VectorScanState *) node;

	if (state->shared == NULL || IsParallelWorker())
		return;
	SpinLockAcquire(&state->shared->mutex);
	aim_vector_batch_add_counts(&state->counts, &state->shared->counts);
	SpinLockRelease(&state->shared->mutex);
	state->shared = NULL;
}

static void
explain_scan(CustomScanState *node, List *ancestors, ExplainState *explain)
{
	VectorScanState *state = (VectorScanState *) node;
	List *outputs[2] = {0};
	ListCell *cell;

	foreach (cell, numbers_of(state, AIM_VECTOR_SCAN_OUTPUTS))
	{
		Expr *output = column_at(state, lfirst_int(cell));

		outputs[IsA(output, Aggref)] = lappend(outputs[IsA(output, Aggref)], output);
	}

	ExplainPropertyText("Matrix", get_rel_name(matrix_of(state)), explain);
	aim_report_expressions("Vectorized Filter", exprs_of(state, AIM_VECTOR_SCAN_FILTERS),
						   &node->ss.ps, ancestors, explain);
	aim_report_expressions("Vectorized Join Key", exprs_of(state, AIM_VECTOR_SCAN_MATRIX_KEYS),
						   &node->ss.ps, ancestors, explain);
	aim_report_expressions("Vectorized Group Key", outputs[false], &node->ss.ps, ancestors,
						   explain);
	aim_report_expressions("Vectorized Aggregates", outputs[true], &node->ss.ps, ancestors,
						   explain);
	aim_report_expressions("Vectorized Top-N Key", exprs_of(state, AIM_VECTOR_SCAN_SORT_KEYS),
						   &node->ss.ps, ancestors, explain);
	end_pass(state);
	aim_report_counts(&state->counts, explain);
}

static const CustomExecMethods exec_methods = {
	.CustomName = "aim vector scan",
	.BeginCustomScan = begin_scan,
	.ExecCustomScan = exec_scan,
	.ReScanCustomScan = rescan,
	.EndCustomScan = end_scan,
	.EstimateDSMCustomScan = estimate_shared,
	.InitializeDSMCustomScan = set_up_shared,
	.ReInitializeDSMCustomScan = reset_shared,
	.InitializeWorkerCustomScan = attach_worker,
	.ShutdownCustomScan = shut_down,
	.ExplainCustomScan = explain_scan,
};

static Node *
create_state(CustomScan *plan)
{
	VectorScanState *state = palloc0(sizeof(VectorScanState));

	NodeSetTag(state, T_CustomScanState);
	state->base.methods = &exec_methods;
	return (Node *) state;
}

const CustomScanMethods aim_vector_scan_methods = {.CustomName = "aim vector scan",
												   .CreateCustomScanState = create_state};
