/*
 * decide.c
 *		aim_decide(): one event in, and one decision out.
 *
 * It inserts the event as aim_ingest() does, or has dry_run.c check it, and sums up the firings.
 * What could not be checked is an error, since an empty decision would read as approval.
 */
#include "postgres.h"

#include "access/table.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "campaign/firing/privileges.h"
#include "campaign/firing/repeats.h"
#include "campaign/table/table.h"
#include "compat.h"
#include "distributed/placement/shard.h"
#include "distributed/placement/share.h"
#include "extension/arguments.h"
#include "matrix/cache.h"
#include "matrix/matrix.h"
#include "matrix/rights.h"
#include "pipeline/dry_run.h"
#include "pipeline/statement.h"
#include "settings.h"
#include "source/dry_row.h"
#include "source/ingest.h"
#include "source/json.h"

typedef enum DecisionColumn
{
	DECISION_CAMPAIGN,
	DECISION_REWARD,
	DECISION_SCORE,
	DECISION_FIRED,
	DECISION_FEATURES,
	DECISION_REPEATED,
	DECISION_NCOLUMNS
} DecisionColumn;

/* The arguments of a call. */
typedef struct Request
{
	Oid source;
	Oid row_type; /* invalid if the event is a jsonb */
	Datum event;
	ArrayType *features; /* may be NULL */
	bool is_dry_run;
} Request;

/* The argument of run_dry(). */
typedef struct DryRun
{
	const List *matrices;
	TupleTableSlot *row;
	AimCaller *caller;
} DryRun;

/* Lock the matrices of a source, and list those that check an event in its writer's transaction. */
static List *
open_matrices(Relation source, LOCKMODE lockmode)
{
	Oid root = aim_relation_root(source);
	List *matrices = NIL;
	ListCell *cell;

	foreach (cell, aim_ingest_lock_matrices(source, lockmode))
	{
		AimMatrix *matrix = aim_matrix_open(lfirst_oid(cell), NoLock);

		if (matrix->definition->source == root && !aim_matrix_is_async(matrix))
			matrices = lappend(matrices, matrix);
	}
	if (matrices == NIL)
		ereport(
			ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("cannot decide on an event of \"%s\"", RelationGetRelationName(source)),
			errdetail("Its matrices are asynchronous, and check an event only after its commit."));
	return matrices;
}

/*
 * Lock a matrix that "features" names, and raise an error if the current user cannot have its
 * attributes.
 */
static void
check_feature(Oid relid, Oid source)
{
	const AimMatrix *matrix;

	if (!aim_role_reads_all(relid, GetUserId()))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for table %s", get_rel_name(relid)),
				errdetail("Features take the right to read all of their matrix."));
	matrix = aim_matrix_open(relid, AccessShareLock);
	if (aim_matrix_is_async(matrix) && matrix->definition->source == source)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot return features of asynchronous matrix \"%s\"", matrix->name),
				errdetail("It takes the event only after its commit."));
	if (aim_matrix_is_distributed(matrix))
		aim_shard_refuse("features", "Its profiles are on its nodes.");
}

/* Give a caller the distinct matrices of the argument "features". */
static void
ask_for_features(AimCaller *caller, ArrayType *features, Oid source)
{
	Datum *elements;
	int count;

	if (array_contains_nulls(features))
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("array of features must not contain nulls"));
	deconstruct_array(features, REGCLASSOID, sizeof(Oid), true, TYPALIGN_INT, &elements, NULL,
					  &count);
	for (int i = 0; i < count; i++)
	{
		check_feature(DatumGetObjectId(elements[i]), source);
		caller->feature_relids =
			list_append_unique_oid(caller->feature_relids, DatumGetObjectId(elements[i]));
	}
	caller->features = palloc0(count * sizeof(Datum));
}

static void
run_dry(void *arg)
{
	const DryRun *run = arg;

	aim_dry_run_decide(run->matrices, run->row, run->caller);
}

/*
 * Raise an error, as an INSERT would, if a matrix reads a NOT NULL column that is NULL in a row of
 * its source.  That constraint is how a key is made a required one.
 */
static void
check_required(const AimMatrix *matrix, TupleTableSlot *row)
{
	Relation source = table_open(matrix->definition->source, AccessShareLock);

	for (int attno = -1; (attno = bms_next_member(matrix->source_attnos, attno)) >= 0;)
	{
		Form_pg_attribute column = TupleDescAttr(RelationGetDescr(source), attno - 1);

		if (column->attnotnull && !column->attgenerated && slot_attisnull(row, attno))
			ereport(
				ERROR, errcode(ERRCODE_NOT_NULL_VIOLATION),
				errmsg(
					"null value in column \"%s\" of relation \"%s\" violates not-null constraint",
					NameStr(column->attname), RelationGetRelationName(source)),
				errtablecol(source, attno));
	}
	table_close(source, NoLock);
}

/* Check the event without inserting it, and close the source.  This takes the same rights. */
static void
decide_dry(const Request *request, Relation source, const List *matrices, AimCaller *caller)
{
	DryRun run = {matrices, .caller = caller};
	AclResult allowed = pg_class_aclcheck(request->source, GetUserId(), ACL_INSERT);
	ListCell *cell;

	if (allowed != ACLCHECK_OK)
		aclcheck_error(allowed, OBJECT_TABLE, RelationGetRelationName(source));
	foreach (cell, matrices)
	{
		const AimMatrix *matrix = lfirst(cell);

		aim_privileges_check_firings(matrix->relid, matrix->definition->source);
		aim_share_refuse(matrix, "add events to");
		if (aim_matrix_is_distributed(matrix))
			aim_shard_refuse("a dry run", "Its profiles are on its nodes.");
	}
	run.row = OidIsValid(request->row_type)
				  ? aim_dry_row_from_datum(source, request->event)
				  : aim_dry_row_from_json(source, DatumGetJsonbP(request->event), matrices);
	table_close(source, NoLock);
	foreach (cell, matrices)
		check_required(lfirst(cell), run.row);
	aim_statement_run_exclusive(run_dry, &run);
}

/* Insert the event, and close the source. */
static void
decide_live(const Request *request, Relation source, AimCaller *caller)
{
	bool is_json = !OidIsValid(request->row_type);

	if (is_json)
		aim_json_check_single(DatumGetJsonbP(request->event));
	aim_ingest_insert(caller, source, is_json ? JSONBOID : request->row_type, request->event);
}

static int
compare_firings(const ListCell *a, const ListCell *b)
{
	const AimFiringSummary *left = lfirst(a);
	const AimFiringSummary *right = lfirst(b);
	int order = aim_campaign_compare_ranks(left->priority, left->campaign, right->priority,
										   right->campaign);

	if (order != 0 || left->matrix == right->matrix)
		return order;
	return strcmp(aim_relation_sql(left->matrix), aim_relation_sql(right->matrix));
}

/*
 * Return a matrix's name among the features.  It has its schema only if another has the same name.
 */
static char *
name_of_feature(const List *relids, Oid relid)
{
	char *name = aim_matrix_open(relid, NoLock)->name;
	ListCell *cell;

	foreach (cell, relids)
		if (lfirst_oid(cell) != relid &&
			strcmp(aim_matrix_open(lfirst_oid(cell), NoLock)->name, name) == 0)
			return aim_relation_sql(relid);
	return name;
}

/* Return the jsonb of all features. */
static Datum
join_features(const AimCaller *caller)
{
	int count = list_length(caller->feature_relids);
	char **names = palloc(count * sizeof(char *));

	for (int i = 0; i < count; i++)
		names[i] = name_of_feature(caller->feature_relids, list_nth_oid(caller->feature_relids, i));
	return aim_json_from_objects(count, names, caller->features);
}

/* Return the descriptor of the result, which is the same for all calls. */
static TupleDesc
result_type(FunctionCallInfo fcinfo)
{
	static TupleDesc desc;

	if (unlikely(desc == NULL))
	{
		MemoryContext caller = MemoryContextSwitchTo(CacheMemoryContext);

		get_call_result_type(fcinfo, NULL, &desc);
		MemoryContextSwitchTo(caller);
	}
	return BlessTupleDesc(desc);
}

/* Make the result from what a caller has collected. */
static Datum
make_decision(FunctionCallInfo fcinfo, AimCaller *caller, bool has_features)
{
	List *firings = list_concat(caller->fired, aim_repeats_list(caller));
	Datum *names = palloc(list_length(firings) * sizeof(Datum));
	Datum values[DECISION_NCOLUMNS] = {[DECISION_SCORE] = NumericGetDatum(int64_to_numeric(0)),
									   [DECISION_REPEATED] = BoolGetDatum(caller->has_repeated)};
	bool nulls[DECISION_NCOLUMNS] = {0};
	ListCell *cell;

	list_sort(firings, compare_firings);
	foreach (cell, firings)
	{
		const AimFiringSummary *firing = lfirst(cell);

		names[foreach_current_index(cell)] = CStringGetTextDatum(firing->campaign);
		if (firing->score != (Datum) 0)
			values[DECISION_SCORE] =
				DirectFunctionCall2(numeric_add, values[DECISION_SCORE], firing->score);
	}
	if (firings != NIL)
	{
		values[DECISION_CAMPAIGN] = names[0];
		values[DECISION_REWARD] = ((const AimFiringSummary *) linitial(firings))->reward;
	}
	values[DECISION_FIRED] = PointerGetDatum(
		construct_array(names, list_length(firings), TEXTOID, -1, false, TYPALIGN_INT));
	if (has_features)
		values[DECISION_FEATURES] = join_features(caller);

	nulls[DECISION_CAMPAIGN] = firings == NIL;
	nulls[DECISION_REWARD] = values[DECISION_REWARD] == (Datum) 0;
	nulls[DECISION_FEATURES] = !has_features;
	return HeapTupleGetDatum(heap_form_tuple(result_type(fcinfo), values, nulls));
}

/* Insert or dry-run the event of a request, and return the decision. */
static Datum
decide(FunctionCallInfo fcinfo, const Request *request)
{
	LOCKMODE lockmode = request->is_dry_run ? AccessShareLock : RowExclusiveLock;
	const List *matrices;
	Relation source;
	AimCaller caller;

	if (!request->is_dry_run)
		PreventCommandIfReadOnly("aim_decide() without dry_run");
	if (!aim_campaigns_enabled)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("cannot decide while aim.campaigns is off"));
	source = aim_ingest_open_source(request->source, lockmode);
	matrices = open_matrices(source, lockmode);

	aim_caller_init(&caller, AIM_DETAIL_SUMMARY);
	if (request->features != NULL)
		ask_for_features(&caller, request->features,
						 ((const AimMatrix *) linitial(matrices))->definition->source);
	if (request->is_dry_run)
		decide_dry(request, source, matrices, &caller);
	else
		decide_live(request, source, &caller);
	if (!caller.has_event)
		ereport(ERROR, errcode(ERRCODE_DATA_EXCEPTION),
				errmsg("cannot decide on an event that no matrix has taken"),
				errdetail("Its key is NULL, or a trigger or a rule has dropped it."));

	return make_decision(fcinfo, &caller, request->features != NULL);
}

PG_FUNCTION_INFO_V1(aim_decide_row);

/*
 * aim_decide(event anyelement, features regclass[], dry_run boolean): decide on an event that is a
 * row of its source.
 */
Datum
aim_decide_row(PG_FUNCTION_ARGS)
{
	Oid type = get_fn_expr_argtype(fcinfo->flinfo, 0);
	Request request = {get_typ_typrelid(type), type};

	if (!OidIsValid(request.source))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("cannot decide on a value of type %s", format_type_be(type)),
				errhint("Cast one row to its source's type, as in ROW(...)::payments."));
	request.event = aim_argument(fcinfo, 0, "event");
	request.features = PG_ARGISNULL(1) ? NULL : PG_GETARG_ARRAYTYPE_P(1);
	request.is_dry_run = DatumGetBool(aim_argument(fcinfo, 2, "dry_run"));
	return decide(fcinfo, &request);
}

PG_FUNCTION_INFO_V1(aim_decide_json);

/*
 * aim_decide(source regclass, event jsonb, features regclass[], dry_run boolean): decide on an
 * event that is a JSON object.
 */
Datum
aim_decide_json(PG_FUNCTION_ARGS)
{
	Request request = {DatumGetObjectId(aim_argument(fcinfo, 0, "source"))};

	request.event = aim_argument(fcinfo, 1, "event");
	request.features = PG_ARGISNULL(2) ? NULL : PG_GETARG_ARRAYTYPE_P(2);
	request.is_dry_run = DatumGetBool(aim_argument(fcinfo, 3, "dry_run"));
	return decide(fcinfo, &request);
}

PG_FUNCTION_INFO_V1(aim_decide_text);

/* Like aim_decide_json(), with the first three arguments as text. */
Datum
aim_decide_text(PG_FUNCTION_ARGS)
{
	Request request = {DatumGetObjectId(
		DirectFunctionCall1(regclassin, CStringGetDatum(aim_argument_text(fcinfo, 0, "source"))))};
	char *features = aim_argument_optional_text(fcinfo, 2);

	request.event =
		DirectFunctionCall1(jsonb_in, CStringGetDatum(aim_argument_text(fcinfo, 1, "event")));
	if (features != NULL)
		request.features =
			DatumGetArrayTypeP(OidInputFunctionCall(F_ARRAY_IN, features, REGCLASSOID, -1));
	request.is_dry_run = DatumGetBool(aim_argument(fcinfo, 3, "dry_run"));
	return decide(fcinfo, &request);
}
