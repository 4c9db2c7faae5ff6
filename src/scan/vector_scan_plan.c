/*
 * vector_scan_plan.c
 *		Offering the planner a vector scan.
 *
 * A vector scan never finishes a query's work.  For aggregates it gives partial states to an
 * ordinary Finalize Aggregate, and for ORDER BY with LIMIT it gives candidates to an ordinary Sort.
 * Either way a Gather can go in between.
 */
#include "postgres.h"

#include "access/xlog.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/planner.h"
#include "optimizer/prep.h"
#include "optimizer/tlist.h"
#include "utils/selfuncs.h"
#include "utils/typcache.h"

#include "scan/cursor.h"
#include "scan/star.h"
#include "scan/vector_scan.h"
#include "scan/vector_scan_plan.h"
#include "settings.h"
#include "vector/aggregate.h"
#include "vector/top.h"
#include "vector/translate.h"

/* The cost of one vector operation for one profile, as a fraction of cpu_operator_cost. */
#define AIM_VECTOR_COST_FACTOR 0.03

/* A vector scan being planned; the custom_private of its paths. */
typedef struct VectorScan
{
	AimStar star;
	RelOptInfo *input;
	PathTarget *target;
	List *matrix_vars;
	List *sort_keys;
	List *sort_flags;
	List *limits;
	double rows; /* that each process returns */
} VectorScan;

/*
 * Return true if vectors may be planned: the setting is on, and this is not a standby, which has no
 * profiles in memory.
 */
bool
aim_vector_scan_is_enabled(void)
{
	return aim_vectorized_scan_enabled && !RecoveryInProgress();
}

/*
 * Estimate the cost, for one profile, of this many vector operations over the vector batch's
 * columns.
 */
Cost
aim_vector_scan_cost_per_profile(const AimVectorBatch *batch, int noperations)
{
	return (noperations + 1) * cpu_operator_cost * AIM_VECTOR_COST_FACTOR +
		   (aim_vector_batch_can_cache(batch) ? 0 : cpu_tuple_cost);
}

static int
position_in(const List *tlist, Expr *expr)
{
	return tlist_member(expr, unconstify(List *, tlist))->resno - 1;
}

/* Turn a path into a CustomScan, laid out as vector_scan.h describes. */
static Plan *
make_plan(PlannerInfo *root, RelOptInfo *rel, CustomPath *path, List *targets, List *clauses,
		  List *children)
{
	const VectorScan *vector_scan = linitial(path->custom_private);
	const AimStar *star = &vector_scan->star;
	CustomScan *scan = makeNode(CustomScan);
	List *tlist = add_to_flat_tlist(NIL, vector_scan->matrix_vars);
	List *outputs = NIL;
	ListCell *cell;

	foreach (cell, children)
		tlist =
			add_to_flat_tlist(tlist, get_tlist_exprs(((Plan *) lfirst(cell))->targetlist, true));
	foreach (cell, vector_scan->sort_keys == NIL ? vector_scan->target->exprs : NIL)
	{
		tlist = add_to_flat_tlist(tlist, list_make1(lfirst(cell)));
		outputs = lappend_int(outputs, position_in(tlist, lfirst(cell)));
	}

	scan->scan.plan.targetlist = targets;
	scan->flags = path->flags;
	scan->custom_plans = children;
	scan->custom_scan_tlist = tlist;
	scan->custom_exprs = list_make5(star->filters, star->matrix_keys, star->inner_keys,
									vector_scan->sort_keys, vector_scan->limits);
	scan->custom_private = list_make3(
		list_make2_int((int) star->batch->matrix->relid, list_length(vector_scan->matrix_vars)),
		outputs, vector_scan->sort_flags);
	scan->methods = &aim_vector_scan_methods;
	return &scan->scan.plan;
}

static const CustomPathMethods path_methods = {.CustomName = "aim vector scan",
											   .PlanCustomPath = make_plan};

/*
 * Collect the matrix's Vars that the scan needs.  Returns false if one is a whole row or a system
 * column.
 */
static bool
find_matrix_vars(VectorScan *vector_scan)
{
	const AimStar *star = &vector_scan->star;
	List *exprs =
		list_concat(list_concat_copy(star->filters, star->matrix_keys), vector_scan->target->exprs);
	ListCell *cell;

	foreach (cell, pull_var_clause((Node *) exprs, PVC_RECURSE_AGGREGATES))
	{
		Var *var = lfirst(cell);

		if (var->varno != star->rel->relid)
			continue;
		if (var->varattno <= 0)
			return false;
		vector_scan->matrix_vars = list_append_unique(vector_scan->matrix_vars, var);
	}
	return true;
}

/* Build and cost a path, which is parallel if "nworkers" is above 0. */
static Path *
make_path(VectorScan *vector_scan, int nworkers)
{
	const AimStar *star = &vector_scan->star;
	CustomPath *custom = makeNode(CustomPath);
	Path *path = &custom->path;
	int noperations = list_length(star->filters) + list_length(star->inners) +
					  list_length(vector_scan->matrix_vars);
	double nprocesses = nworkers > 0 ? nworkers + parallel_leader_participation : 1;
	ListCell *cell;

	path->pathtype = T_CustomScan;
	path->parent = vector_scan->input;
	path->pathtarget = vector_scan->target;
	path->parallel_aware = path->parallel_safe = nworkers > 0;
	path->parallel_workers = nworkers;
	path->rows = vector_scan->rows;
	path->startup_cost = AIM_VECTOR_STARTUP_COST;
	foreach (cell, star->inners)
	{
		Path *inner = ((RelOptInfo *) lfirst(cell))->cheapest_total_path;

		custom->custom_paths = lappend(custom->custom_paths, inner);
		path->startup_cost += inner->total_cost + inner->rows * cpu_operator_cost;
	}
	path->total_cost = path->startup_cost +
					   star->rel->tuples *
						   aim_vector_scan_cost_per_profile(star->batch, noperations) / nprocesses +
					   path->rows * cpu_tuple_cost;
	custom->flags = CUSTOMPATH_SUPPORT_PROJECTION;
	custom->custom_private = list_make1(vector_scan);
	custom->methods = &path_methods;
	return path;
}

/*
 * Return true if the scan is parallel safe.  Each formula that it reads must be a vector, since any
 * other might call a function that is unsafe in a worker.
 */
static bool
can_run_in_workers(PlannerInfo *root, const VectorScan *vector_scan)
{
	const AimStar *star = &vector_scan->star;
	const AimMatrix *matrix = star->batch->matrix;
	List *exprs = list_make5(star->filters, star->matrix_keys, star->inner_keys,
							 vector_scan->target->exprs, vector_scan->limits);
	ListCell *cell;

	if (!root->glob->parallelModeOK || !is_parallel_safe(root, (Node *) exprs))
		return false;
	foreach (cell, star->inners)
		if (!((RelOptInfo *) lfirst(cell))->cheapest_total_path->parallel_safe)
			return false;
	foreach (cell, vector_scan->matrix_vars)
	{
		int number = matrix->columns[((Var *) lfirst(cell))->varattno - 1] -
					 aim_matrix_first_attribute(matrix);

		if (number >= 0 && matrix->attributes[number].aggregate == NULL &&
			!aim_star_is_vector(root, star, lfirst(cell)))
			return false;
	}
	return true;
}

/*
 * Return a serial path, and one under a Gather if that is possible.  Returns NIL if the scan cannot
 * supply the columns needed.
 */
static List *
make_paths(PlannerInfo *root, VectorScan *vector_scan)
{
	int nworkers = (int) Min(max_parallel_workers_per_gather,
							 vector_scan->star.rel->tuples / AIM_STRIPE_SLOTS);
	double rows = vector_scan->rows * (nworkers + 1);
	List *paths;

	if (!find_matrix_vars(vector_scan))
		return NIL;
	paths = list_make1(make_path(vector_scan, 0));
	if (nworkers > 0 && can_run_in_workers(root, vector_scan))
		paths = lappend(paths, create_gather_path(root, vector_scan->input,
												  make_path(vector_scan, nworkers),
												  vector_scan->target, NULL, &rows));
	return paths;
}

/*
 * Start planning a vector scan of "input".  Returns NULL unless the query is a star join that costs
 * more than a few lookups, and the matrix fits in memory.
 */
static VectorScan *
begin_vector_scan(PlannerInfo *root, RelOptInfo *input)
{
	VectorScan vector_scan = {.input = input};

	if (!aim_vector_scan_is_enabled() ||
		input->cheapest_total_path->total_cost < AIM_VECTOR_STARTUP_COST ||
		!aim_star_find(root, input, &vector_scan.star) ||
		aim_cursor_exceeds_memory(vector_scan.star.batch->matrix))
		return NULL;
	return memcpy(palloc(sizeof(vector_scan)), &vector_scan, sizeof(vector_scan));
}

/*
 * Return true if the scan can group by this expression.  It must be an exact vector over the matrix
 * alone, or not read the matrix at all.  The second kind is evaluated once for each group, from the
 * rows of the join inners.
 */
static bool
can_be_group_key(PlannerInfo *root, const AimStar *star, Expr *expr)
{
	Relids relids = pull_varnos(root, (Node *) expr);
	const AimVector *vector;

	if (!bms_overlap(relids, star->rel->relids))
		return !contain_volatile_functions((Node *) expr) && !contain_subplans((Node *) expr);
	vector = bms_equal(relids, star->rel->relids) ? aim_translate(star->batch, expr, NULL) : NULL;
	return vector != NULL && aim_vector_is_exact(vector);
}

/*
 * Build the scan's output for an aggregation: the group keys, the other columns that are named
 * outside aggregates, and the aggregates, marked as partial.
 */
static PathTarget *
make_partial_target(PlannerInfo *root, const PathTarget *final, Node *having)
{
	PathTarget *target = create_empty_pathtarget();
	List *rest = having != NULL ? list_make1(having) : NIL;
	ListCell *cell;

	foreach (cell, final->exprs)
	{
		Index ref = get_pathtarget_sortgroupref(final, foreach_current_index(cell));

		if (ref != 0 && get_sortgroupref_clause_noerr(ref, root->parse->groupClause) != NULL)
			add_column_to_pathtarget(target, lfirst(cell), ref);
		else
			rest = lappend(rest, lfirst(cell));
	}

	foreach (cell, pull_var_clause((Node *) rest, PVC_INCLUDE_AGGREGATES | PVC_RECURSE_WINDOWFUNCS))
	{
		Expr *expr = copyObject(lfirst(cell));

		if (IsA(expr, Aggref))
			mark_partial_aggref((Aggref *) expr, AGGSPLIT_INITIAL_SERIAL);
		add_new_column_to_pathtarget(target, expr);
	}
	return set_pathtarget_cost_width(root, target);
}

/* Return true if the scan can compute this group key or partial aggregate. */
static bool
can_output(PlannerInfo *root, const AimStar *star, Expr *expr)
{
	if (!IsA(expr, Aggref))
		return !IsA(expr, GroupingFunc) && can_be_group_key(root, star, expr);
	return bms_is_subset(pull_varnos(root, (Node *) expr), star->rel->relids) &&
		   aim_vector_agg_create(star->batch, (Aggref *) expr, NULL) != NULL;
}

/*
 * If the query aggregates a star join in a way that vectors can, add paths to the grouped relation
 * "output" that put a Finalize Aggregate over a vector scan.
 */
void
aim_vector_scan_add_grouping_paths(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output,
								   const GroupPathExtraData *extra)
{
	List *groups = root->parse->groupClause;
	AggClauseCosts costs = {0};
	VectorScan *vector_scan;
	ListCell *cell;

	if ((extra->flags & GROUPING_CAN_PARTIAL_AGG) == 0 || !grouping_is_hashable(groups) ||
		(vector_scan = begin_vector_scan(root, input)) == NULL)
		return;

	vector_scan->target = make_partial_target(root, output->reltarget, extra->havingQual);
	foreach (cell, vector_scan->target->exprs)
		if (!can_output(root, &vector_scan->star, lfirst(cell)))
			return;

	vector_scan->rows = estimate_num_groups(
		root, get_sortgrouplist_exprs(groups, extra->targetList), input->rows, NULL, NULL);
	get_agg_clause_costs(root, AGGSPLIT_FINAL_DESERIAL, &costs);
	foreach (cell, make_paths(root, vector_scan))
		add_path(output, (Path *) create_agg_path(
							 root, output, lfirst(cell), output->reltarget,
							 groups != NIL ? AGG_HASHED : AGG_PLAIN, AGGSPLIT_FINAL_DESERIAL,
							 groups, (List *) extra->havingQual, &costs, vector_scan->rows));
}

/*
 * Add an ORDER BY key to those that the scan prunes by, if it can be a vector.  Returns false if no
 * further key may be added, because this one was not or is only approximate.
 */
static bool
add_sort_key(PlannerInfo *root, VectorScan *vector_scan, SortGroupClause *clause)
{
	Expr *expr = (Expr *) get_sortgroupclause_expr(clause, root->processed_tlist);
	const TypeCacheEntry *type =
		lookup_type_cache(exprType((Node *) expr), TYPECACHE_LT_OPR | TYPECACHE_GT_OPR);

	if (list_length(vector_scan->sort_keys) == AIM_MAX_TOP_KEYS ||
		(clause->sortop != type->lt_opr && clause->sortop != type->gt_opr) ||
		!aim_star_is_vector(root, &vector_scan->star, expr) ||
		aim_vector_is_text(aim_translate(vector_scan->star.batch, expr, NULL)))
		return false;

	vector_scan->sort_keys = lappend(vector_scan->sort_keys, expr);
	vector_scan->sort_flags = lappend_int(
		vector_scan->sort_flags, (clause->sortop == type->gt_opr ? AIM_SORT_DESCENDING : 0) |
									 (clause->nulls_first ? AIM_SORT_NULLS_FIRST : 0));
	return !aim_translate(vector_scan->star.batch, expr, NULL)->is_approximate;
}

/*
 * Record LIMIT and OFFSET.  Returns false unless it is safe for the scan to evaluate them, as well
 * as the Limit node.
 */
static bool
find_limits(const Query *query, VectorScan *vector_scan)
{
	Node *offset = query->limitOffset != NULL ? query->limitOffset
											  : (Node *) makeNullConst(INT8OID, -1, InvalidOid);

	vector_scan->limits = list_make2(query->limitCount, offset);
	return !contain_volatile_functions((Node *) vector_scan->limits) &&
		   !contain_subplans((Node *) vector_scan->limits);
}

/*
 * If the query is a star join with ORDER BY and LIMIT, add paths to the ordered relation "output"
 * that put a Sort over a vector scan, which prunes the rows that cannot make the limit.
 */
void
aim_vector_scan_add_ordered_paths(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output)
{
	const Query *query = root->parse;
	PathTarget *final = ((Path *) linitial(output->pathlist))->pathtarget;
	VectorScan *vector_scan;
	ListCell *cell;

	if (query->limitCount == NULL || root->sort_pathkeys == NIL ||
		root->limit_tuples > AIM_MAX_TOP_ROWS ||
		(vector_scan = begin_vector_scan(root, input)) == NULL || !find_limits(query, vector_scan))
		return;

	foreach (cell, query->sortClause)
		if (!add_sort_key(root, vector_scan, lfirst(cell)))
			break;
	if (vector_scan->sort_keys == NIL)
		return;
	if (list_length(vector_scan->sort_keys) < list_length(query->sortClause) ||
		query->limitOption == LIMIT_OPTION_WITH_TIES)
		llast_int(vector_scan->sort_flags) |= AIM_SORT_NEEDS_TIES;

	/* If rows come in random order, about this many are among the best so far when they come. */
	vector_scan->target = input->cheapest_total_path->pathtarget;
	vector_scan->rows =
		clamp_row_est(Min(input->rows, Max(root->limit_tuples, 10) * log(input->rows + 1)));
	foreach (cell, make_paths(root, vector_scan))
	{
		Path *sorted = (Path *) create_sort_path(root, output, lfirst(cell), root->sort_pathkeys,
												 root->limit_tuples);

		add_path(output, apply_projection_to_path(root, output, sorted, final));
	}
}
