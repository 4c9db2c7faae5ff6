/*
 * ingest.c
 *		aim_ingest(): an INSERT that returns its firings.
 *
 * It runs a real INSERT as the caller, or what comes to the same (see direct.c), so privileges,
 * defaults, triggers and partitions work as they do for any other.  The session keeps the plans,
 * and finds one by what decides its text: the source, the argument's type, and the JSON fields.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "campaign/firing/fired.h"
#include "campaign/firing/privileges.h"
#include "campaign/firing/repeats.h"
#include "distributed/remote/call.h"
#include "distributed/remote/firings.h"
#include "matrix/cache.h"
#include "source/direct.h"
#include "source/ingest.h"
#include "source/json.h"
#include "source/retry.h"

/* Enough for a chain of actions that each call aim_ingest(). */
#define AIM_KEPT_PLANS 32

typedef struct KeptPlan
{
	Oid source;
	Oid argument_type;
	char *fields; /* see aim_json_rows(); empty for rows of the source */
	SPIPlanPtr plan;
	List *matrices;
	Oid root;			  /* the matrices' source; "source" may be a partition of it */
	bool stale;			  /* the text may no longer fit the source */
	bool has_domains;	  /* it may hold a domain's default, whose changes the server misses */
	bool skips_conflicts; /* it has ON CONFLICT DO NOTHING; see retry.c */
	bool has_partitions;  /* whether it may have that depends on the source's partitions too */
	int users;			  /* how many calls are running the plan */
} KeptPlan;

static KeptPlan kept_plans[AIM_KEPT_PLANS];
static int next_victim;

/* Relcache callback: mark the plans for a relation as stale, or all if the OID is invalid. */
static void
invalidate(Datum arg, Oid relid)
{
	for (int i = 0; i < AIM_KEPT_PLANS; i++)
		if (!OidIsValid(relid) || kept_plans[i].source == relid || kept_plans[i].has_partitions)
			kept_plans[i].stale = true;
}

/* Syscache callback for pg_type: mark the plans that may hold a domain's default as stale. */
static void
invalidate_domains(Datum arg, int cache, uint32 hash)
{
	for (int i = 0; i < AIM_KEPT_PLANS; i++)
		kept_plans[i].stale |= kept_plans[i].has_domains;
}

/* Register the callbacks that invalidate the kept plans. */
void
aim_ingest_init(void)
{
	CacheRegisterRelcacheCallback(invalidate, (Datum) 0);
	CacheRegisterSyscacheCallback(TYPEOID, invalidate_domains, (Datum) 0);
}

/*
 * Build the INSERT for $1, which is a row of the source or an array of them.  Like COPY, it takes
 * the given values of identity columns, and computes generated ones.
 */
static char *
rows_sql(Relation source, bool is_array)
{
	TupleDesc desc = RelationGetDescr(source);
	StringInfo columns = makeStringInfo();
	StringInfo values = makeStringInfo();

	for (int i = 0; i < desc->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(desc, i);
		const char *name = quote_identifier(NameStr(column->attname));
		const char *comma = columns->len > 0 ? ", " : "";

		if (column->attisdropped || column->attgenerated)
			continue;
		appendStringInfo(columns, "%s%s", comma, name);
		appendStringInfo(values, "%s%s.%s", comma, is_array ? "event" : "($1)", name);
	}
	return psprintf("INSERT INTO %s %s OVERRIDING SYSTEM VALUE SELECT %s%s",
					aim_relation_sql(RelationGetRelid(source)),
					columns->len > 0 ? psprintf("(%s)", columns->data) : "", values->data,
					is_array ? " FROM pg_catalog.unnest($1) event" : "");
}

static void
forget_plan(KeptPlan *kept)
{
	if (kept->plan != NULL)
	{
		SPI_freeplan(kept->plan);
		pfree(kept->fields);
		list_free(kept->matrices);
	}
	*kept = (KeptPlan){0};
}

/* Empty the next entry whose plan is not running, in round-robin order, and return that entry. */
static KeptPlan *
vacate_plan(void)
{
	for (int tries = 0; tries < AIM_KEPT_PLANS; tries++)
	{
		KeptPlan *kept = &kept_plans[next_victim++ % AIM_KEPT_PLANS];

		next_victim %= AIM_KEPT_PLANS;
		if (kept->users == 0)
		{
			forget_plan(kept);
			return kept;
		}
	}
	ereport(ERROR, errcode(ERRCODE_STATEMENT_TOO_COMPLEX),
			errmsg("calls of aim_ingest() cannot be nested more than %d deep", AIM_KEPT_PLANS));
}

static bool
has_domain_column(TupleDesc desc)
{
	for (int i = 0; i < desc->natts; i++)
		if (get_typtype(TupleDescAttr(desc, i)->atttypid) == TYPTYPE_DOMAIN)
			return true;
	return false;
}

/* Lock the matrices that a source feeds, and list their OIDs.  Raises an error if there is none. */
List *
aim_ingest_lock_matrices(Relation source, LOCKMODE lockmode)
{
	List *matrices = aim_feed_matrices(source);

	if (matrices == NIL)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("table \"%s\" has no matrix", RelationGetRelationName(source)),
				errhint("Call aim_create_matrix() first."));
	aim_matrix_lock_all(matrices, lockmode);
	return matrices;
}

/* Prepare the INSERT for a source, whose text ends in "clause".  The caller is connected to SPI. */
static SPIPlanPtr
prepare(Relation source, Oid type, const char *fields, const char *clause)
{
	SPIPlanPtr plan;

	if (type == RECORDARRAYOID)
		plan = aim_json_prepare(source, fields, clause);
	else
		plan = SPI_prepare_cursor(psprintf("%s%s", rows_sql(source, type_is_array(type)), clause),
								  1, &type, CURSOR_OPT_GENERIC_PLAN);
	if (plan == NULL)
		elog(ERROR, "could not prepare to insert events: %s", SPI_result_code_string(SPI_result));
	return plan;
}

/* Prepare and keep the INSERT for a source.  Raises an error if the source has no matrix. */
static KeptPlan *
make_plan(Relation source, Oid type, const char *fields)
{
	List *matrices = aim_ingest_lock_matrices(source, RowExclusiveLock);
	bool wants_retries = aim_retry_is_wanted(source, matrices);
	bool skips_conflicts = wants_retries && aim_retry_is_possible(source);
	MemoryContext caller;
	SPIPlanPtr plan;
	KeptPlan *kept;
	Oid root;

	root = aim_matrix_open(linitial_oid(matrices), AccessShareLock)->definition->source;

	SPI_connect();
	plan = prepare(source, type, fields, skips_conflicts ? " ON CONFLICT DO NOTHING" : "");

	kept = vacate_plan();
	caller = MemoryContextSwitchTo(TopMemoryContext);
	*kept = (KeptPlan){RelationGetRelid(source), type, pstrdup(fields), plan,
					   list_copy(matrices),		 root};
	MemoryContextSwitchTo(caller);
	SPI_keepplan(plan);
	kept->skips_conflicts = skips_conflicts;
	kept->has_partitions = wants_retries && source->rd_rel->relkind == RELKIND_PARTITIONED_TABLE;
	kept->has_domains = type == RECORDARRAYOID && has_domain_column(RelationGetDescr(source));
	SPI_finish();
	return kept;
}

/*
 * Return a valid kept plan, making one if need be.  An invalid plan is not reused, since the server
 * would parse its text again when its names may mean something else.
 */
static KeptPlan *
find_plan(Relation source, Oid type, const char *fields)
{
	for (KeptPlan *kept = kept_plans; kept < kept_plans + AIM_KEPT_PLANS; kept++)
		if (kept->source == RelationGetRelid(source) && !kept->stale &&
			SPI_plan_is_valid(kept->plan) && kept->argument_type == type &&
			strcmp(kept->fields, fields) == 0)
			return kept;
	return make_plan(source, type, fields);
}

/* Open and lock a source that the current user is to insert into. */
Relation
aim_ingest_open_source(Oid relid, LOCKMODE lockmode)
{
	AclResult allowed = pg_class_aclcheck(relid, GetUserId(), ACL_SELECT | ACL_INSERT);

	/* The full checks come later.  This one keeps a role with no privilege from taking the lock. */
	if (allowed != ACLCHECK_OK)
		aclcheck_error(allowed, OBJECT_TABLE, get_rel_name(relid));
	return table_open(relid, lockmode);
}

/* Run an INSERT from prepare(), and return how many rows it has stored. */
static uint64
execute(SPIPlanPtr plan, Oid type, Datum events)
{
	ParamListInfo parameters = makeParamList(1);
	int result;

	parameters->params[0] = (ParamExternData){events, false, PARAM_FLAG_CONST, type};
	result = SPI_execute_plan_with_paramlist(plan, parameters, false, 0);
	if (result < 0)
		elog(ERROR, "could not insert events: %s", SPI_result_code_string(result));
	return SPI_processed;
}

/* An insertion of events. */
typedef struct Insertion
{
	Oid source;
	Oid type; /* that of "rows": the source's, an array of that, or record[] */
	Datum rows;
	const char *fields; /* as in KeptPlan */

	/* The events as the caller has given them, for retry.c. */
	Oid given_type;
	Datum given;

	KeptPlan *kept;
	uint64 nstored;
} Insertion;

/* Insert by the short way of direct.c. */
static void
insert_directly(void *arg)
{
	const Insertion *insertion = arg;

	aim_direct_insert(insertion->source, insertion->rows);
}

/* Insert by the kept plan. */
static void
insert_by_plan(void *arg)
{
	Insertion *insertion = arg;

	SPI_connect();
	insertion->kept->users++;
	PG_TRY();
	{
		insertion->nstored = execute(insertion->kept->plan, insertion->type, insertion->rows);
	}
	PG_FINALLY();
	{
		insertion->kept->users--;
	}
	PG_END_TRY();
	SPI_finish();
}

/* Insert without ON CONFLICT, so that the server reports a duplicate key. */
static void
insert_plainly(void *arg)
{
	const Insertion *insertion = arg;
	Relation source = table_open(insertion->source, NoLock);
	SPIPlanPtr plan;

	SPI_connect();
	plan = prepare(source, insertion->type, insertion->fields, "");
	table_close(source, NoLock);
	execute(plan, insertion->type, insertion->rows);
	SPI_finish();
}

/* Run one of the three functions above, as a statement whose firings go to a caller. */
static void
run_insert(AimCaller *caller, void (*insert)(void *arg), Insertion *insertion)
{
	CommandCounterIncrement();
	aim_caller_run(caller, GetCurrentCommandId(false), insert, insertion);
}

/* If ON CONFLICT has left rows out, answer them as repeats, or else raise an error. */
static void
settle_conflicts(AimCaller *caller, Insertion *insertion)
{
	int count = aim_retry_count_events(insertion->given_type, insertion->given);
	int unknown;

	if (likely(insertion->nstored == count))
		return;
	unknown = aim_retry_answer(caller, insertion->source, list_copy(insertion->kept->matrices),
							   insertion->given_type, insertion->given);
	if (unknown != 0 && count == 1)
		run_insert(caller, insert_plainly, insertion);
	else if (unknown != 0)
		ereport(ERROR, errcode(ERRCODE_UNIQUE_VIOLATION),
				errmsg("duplicate key value violates a unique constraint of \"%s\"",
					   get_rel_name(insertion->source)),
				errdetail("No matrix remembers event %d, so the duplicates may not be repeats.",
						  unknown),
				errhint("Send the events one at a time."));
}

/*
 * Insert events for a caller, and close the source.  As "type" says, they are a row of the source,
 * an array of those, or a jsonb.
 */
void
aim_ingest_insert(AimCaller *caller, Relation source, Oid type, Datum events)
{
	Insertion insertion = {RelationGetRelid(source), type, events, "", type, events};
	bool is_direct = type == source->rd_rel->reltype && aim_direct_is_possible(source);
	ListCell *cell;

	if (type == JSONBOID)
	{
		char *fields;

		insertion.type = RECORDARRAYOID;
		insertion.rows = aim_json_rows(source, DatumGetJsonbP(events), &fields);
		insertion.fields = fields;
	}
	insertion.kept = find_plan(source, insertion.type, insertion.fields);
	table_close(source, NoLock);
	foreach (cell, insertion.kept->matrices)
		aim_privileges_check_firings(lfirst_oid(cell), insertion.kept->root);

	run_insert(caller, is_direct ? insert_directly : insert_by_plan, &insertion);
	if (!is_direct && insertion.kept->skips_conflicts)
		settle_conflicts(caller, &insertion);
}

/*
 * Call aim_ingest_insert().  The function's result is the firings of the earlier events that these
 * repeat, and then the statement's own.
 */
static void
ingest(FunctionCallInfo fcinfo, Relation source, Oid type, Datum events)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	AimCaller caller;

	aim_caller_init(&caller, AIM_DETAIL_ROW);
	aim_ingest_insert(&caller, source, type, events);

	InitMaterializedSRF(fcinfo, 0);
	aim_repeats_return(&caller, result);
	aim_caller_return_rows(&caller, result);
	aim_call_return_rows(result, caller.remote_rows);
}

static void
refuse_null_arguments(FunctionCallInfo fcinfo)
{
	for (int i = 0; i < PG_NARGS(); i++)
		if (PG_ARGISNULL(i))
			ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
					errmsg("arguments of aim_ingest() must not be null"));
}

PG_FUNCTION_INFO_V1(aim_ingest_rows);

/* aim_ingest(event anyelement): insert a row or an array of rows, and return their firings. */
Datum
aim_ingest_rows(PG_FUNCTION_ARGS)
{
	Oid type = get_fn_expr_argtype(fcinfo->flinfo, 0);
	Oid element = get_element_type(type);
	Oid relid = get_typ_typrelid(OidIsValid(element) ? element : type);

	if (!OidIsValid(relid))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("cannot ingest a value of type %s", format_type_be(type)),
				errhint("Cast the row to its source's type, as in ROW(...)::calls."));
	refuse_null_arguments(fcinfo);
	if (OidIsValid(element) && array_contains_nulls(PG_GETARG_ARRAYTYPE_P(0)))
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("array of events must not contain nulls"));

	ingest(fcinfo, aim_ingest_open_source(relid, RowExclusiveLock), type, PG_GETARG_DATUM(0));
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(aim_ingest_json);

/* aim_ingest(source regclass, events jsonb): insert JSON events, and return their firings. */
Datum
aim_ingest_json(PG_FUNCTION_ARGS)
{
	refuse_null_arguments(fcinfo);
	ingest(fcinfo, aim_ingest_open_source(PG_GETARG_OID(0), RowExclusiveLock), JSONBOID,
		   JsonbPGetDatum(PG_GETARG_JSONB_P(1)));
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(aim_fired);

/* aim_fired(): return the firings of the current transaction, as rows of aim_firing. */
Datum
aim_fired(PG_FUNCTION_ARGS)
{
	aim_fired_check_all_rights();
	InitMaterializedSRF(fcinfo, 0);
	aim_fired_return((ReturnSetInfo *) fcinfo->resultinfo);
	aim_remote_firings_return((ReturnSetInfo *) fcinfo->resultinfo);
	return (Datum) 0;
}
