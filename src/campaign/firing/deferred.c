/*
 * deferred.c
 *		Deferred constraints and triggers of the tables that an action writes.
 *
 * The server would check them at commit, when the campaign's sandbox is long left, and so refuses
 * to queue them in a security-restricted operation.  SET CONSTRAINTS is no way out: it would also
 * run the checks that the writer's own statements have left waiting.
 *
 * So an action has a queue of its own, and is to its constraints what a transaction is otherwise.
 * Each of its statements has a private copy of its tables' trigger descriptors.  There we mark the
 * deferrable triggers as immediate, and put our own function in their place.  The server calls that
 * at the end of the statement, and it notes the row.  When the action has returned, the real
 * functions are called, still in its sandbox and its subtransaction.  The server's queue, and what
 * SET CONSTRAINTS has set for the writer, are never touched.
 *
 * COPY, and a partition that a MERGE or an UPDATE routes a row to without scanning it, are out of
 * our reach.  The server refuses their deferred triggers, and the action fails.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tableam.h"
#include "access/xact.h"
#include "commands/trigger.h"
#include "executor/execPartition.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "pgstat.h"
#include "tcop/utility.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "campaign/firing/deferred.h"
#include "compat.h"

/* A call of a trigger that has been put off. */
typedef struct Check
{
	Oid table;
	Oid file; /* of the table, in which the rows lie */
	Oid trigger;
	TriggerEvent event;
	ItemPointerData row;
	ItemPointerData new_row; /* of an UPDATE */

	/* The subtransactions that wrote the row and, if any has, made the call. */
	TransactionId written_in;
	TransactionId made_in;
} Check;

typedef struct Action
{
	MemoryContext context;
	List *checks;
	List *settings; /* its ConstraintsSetStmts, in order */
} Action;

/* An action's INSERT into a partitioned table, while it runs. */
typedef struct Routing
{
	dlist_node link;
	ModifyTableState *insert;
	ExecProcNodeMtd next_row; /* what its input node does by itself */
	MemoryContextCallback at_end;
} Routing;

static Action *running; /* the innermost, if any */
static dlist_head routings = DLIST_STATIC_INIT(routings);
static ExecutorStart_hook_type previous_start_hook;
static ProcessUtility_hook_type previous_utility_hook;

/* Does a SET CONSTRAINTS name the constraint of a table's trigger? */
static bool
names_trigger(const ConstraintsSetStmt *setting, Relation table, const Trigger *trigger)
{
	ListCell *cell;

	foreach (cell, setting->constraints)
	{
		const RangeVar *name = lfirst(cell);

		if (strcmp(name->relname, get_constraint_name(trigger->tgconstraint)) == 0 &&
			(name->schemaname == NULL ||
			 strcmp(name->schemaname, get_namespace_name(RelationGetNamespace(table))) == 0))
			return true;
	}
	return setting->constraints == NIL;
}

/* Is a deferrable trigger deferred in the running action? */
static bool
is_deferred(Relation table, const Trigger *trigger)
{
	for (int i = list_length(running->settings) - 1; i >= 0; i--)
	{
		const ConstraintsSetStmt *setting = list_nth(running->settings, i);

		if (names_trigger(setting, table, trigger))
			return setting->deferred;
	}
	return trigger->tginitdeferred;
}

/* Return the trigger with this OID, or NULL if it has been dropped. */
static Trigger *
find_trigger(const TriggerDesc *triggers, Oid oid)
{
	for (int i = 0; triggers != NULL && i < triggers->numtriggers; i++)
		if (triggers->triggers[i].tgoid == oid)
			return &triggers->triggers[i];
	return NULL;
}

static void
call_trigger(TriggerData *data)
{
	LOCAL_FCINFO(call, 0);
	PgStat_FunctionCallUsage usage;
	FmgrInfo info;

	fmgr_info(data->tg_trigger->tgfoid, &info);
	InitFunctionCallInfoData(*call, &info, 0, InvalidOid, (Node *) data, NULL);
	pgstat_init_function_usage(call, &usage);
	FunctionCallInvoke(call);
	pgstat_end_function_usage(&usage, true);
}

/*
 * Stands in for the function of a deferrable trigger.  A partitioned table has no rows to come back
 * to, so its own triggers, which hear of moves between partitions, are not put off.
 */
static Datum
defer_trigger(PG_FUNCTION_ARGS)
{
	TriggerData *data = (TriggerData *) fcinfo->context;
	Relation table = data->tg_relation;
	MemoryContext caller;
	Check *check;

	if (running == NULL || table->rd_rel->relkind != RELKIND_RELATION ||
		!is_deferred(table, find_trigger(table->trigdesc, data->tg_trigger->tgoid)))
	{
		call_trigger(data);
		return PointerGetDatum(NULL);
	}

	caller = MemoryContextSwitchTo(running->context);
	check = palloc(sizeof(Check));
	*check = (Check){.table = RelationGetRelid(table),
					 .file = table->rd_locator.relNumber,
					 .trigger = data->tg_trigger->tgoid,
					 .event = data->tg_event,
					 .row = data->tg_trigslot->tts_tid,
					 .written_in = GetCurrentTransactionId()};
	if (TRIGGER_FIRED_BY_UPDATE(data->tg_event))
		check->new_row = data->tg_newslot->tts_tid;
	running->checks = lappend(running->checks, check);
	MemoryContextSwitchTo(caller);
	return PointerGetDatum(NULL);
}

/* Put defer_trigger() in the place of deferrable triggers.  False if there is none left. */
static bool
replace_triggers(const EState *estate, ResultRelInfo *target)
{
	const TriggerDesc *triggers = target->ri_TrigDesc;
	bool found = false;

	for (int i = 0; triggers != NULL && i < triggers->numtriggers; i++)
	{
		Trigger *trigger = &triggers->triggers[i];

		if (!trigger->tgdeferrable)
			continue;
		trigger->tgdeferrable = trigger->tginitdeferred = false;
		target->ri_TrigFunctions[i] = (FmgrInfo){.fn_addr = defer_trigger,
												 .fn_oid = trigger->tgfoid,
												 .fn_stats = TRACK_FUNC_ALL,
												 .fn_mcxt = estate->es_query_cxt};
		found = true;
	}
	return found;
}

/*
 * Take over the deferrable triggers of a table that is about to be written, if an action runs.  The
 * server may fire those of a partition through another descriptor than it queued them with.
 */
void
aim_deferred_intercept(EState *estate, ResultRelInfo *target)
{
	if (running != NULL && replace_triggers(estate, target))
		replace_triggers(estate, ExecGetTriggerResultRel(
									 estate, RelationGetRelid(target->ri_RelationDesc), NULL));
}

static TupleTableSlot *
fetch_row(Relation table, ItemPointer tid)
{
	TupleTableSlot *slot = table_slot_create(table, NULL);

	if (!table_tuple_fetch_row_version(table, tid, SnapshotAny, slot))
		elog(ERROR, "could not fetch a row for a deferred trigger");
	return slot;
}

/* Call a deferred trigger now, for the row that was noted. */
static void
make_check(Check *check, Relation table, Trigger *trigger)
{
	TriggerData data = {.type = T_TriggerData,
						.tg_event = check->event,
						.tg_relation = table,
						.tg_trigger = trigger};

	if (check->file != table->rd_locator.relNumber)
		ereport(ERROR, errcode(ERRCODE_OBJECT_IN_USE),
				errmsg("cannot truncate or rewrite \"%s\" while it has pending trigger events",
					   RelationGetRelationName(table)));

	data.tg_trigslot = fetch_row(table, &check->row);
	data.tg_trigtuple = ExecFetchSlotHeapTuple(data.tg_trigslot, false, NULL);
	if (TRIGGER_FIRED_BY_UPDATE(check->event))
	{
		data.tg_newslot = fetch_row(table, &check->new_row);
		data.tg_newtuple = ExecFetchSlotHeapTuple(data.tg_newslot, false, NULL);
	}

	/* The trigger may itself set constraints, and must not be called again by that. */
	check->made_in = GetCurrentTransactionId();
	call_trigger(&data);

	ExecDropSingleTupleTableSlot(data.tg_trigslot);
	if (data.tg_newslot != NULL)
		ExecDropSingleTupleTableSlot(data.tg_newslot);
}

/*
 * Make the running action's checks that are due, which at its end are all, and those that they give
 * rise to.  Rows that have been rolled back are passed over, as are dropped tables and triggers.
 */
static void
make_checks(bool at_end)
{
	MemoryContext scratch;
	MemoryContext caller;

	if (running->checks == NIL)
		return;
	scratch = AllocSetContextCreate(running->context, "aim deferred check", ALLOCSET_DEFAULT_SIZES);
	caller = MemoryContextSwitchTo(scratch);
	CommandCounterIncrement();
	PushActiveSnapshot(GetTransactionSnapshot());

	for (int i = 0; i < list_length(running->checks); i++)
	{
		Check *check = list_nth(running->checks, i);
		Relation table;
		Trigger *trigger;

		CHECK_FOR_INTERRUPTS();
		if (!TransactionIdIsCurrentTransactionId(check->written_in) ||
			TransactionIdIsCurrentTransactionId(check->made_in) ||
			(table = try_table_open(check->table, AccessShareLock)) == NULL)
			continue;
		trigger = find_trigger(CopyTriggerDesc(table->trigdesc), check->trigger);
		if (trigger != NULL && (at_end || !is_deferred(table, trigger)))
			make_check(check, table, trigger);
		table_close(table, NoLock);
		MemoryContextReset(scratch);
	}

	PopActiveSnapshot();
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}

/*
 * Stands in for the input node of an INSERT into a partitioned table.  The executor opens a
 * partition only for its first row, and then goes straight on to queue its triggers.  So the row is
 * routed here first.
 */
static TupleTableSlot *
route_next_row(PlanState *input)
{
	dlist_iter iterator;

	dlist_foreach (iterator, &routings)
	{
		const Routing *routing = dlist_container(Routing, link, iterator.cur);
		ModifyTableState *insert = routing->insert;
		TupleTableSlot *row;

		if (outerPlanState(insert) != input)
			continue;
		row = routing->next_row(input);
		if (!TupIsNull(row))
			aim_deferred_intercept(input->state,
								   ExecFindPartition(insert, insert->rootResultRelInfo,
													 insert->mt_partition_tuple_routing, row,
													 input->state));
		return row;
	}
	elog(ERROR, "could not find the INSERT of a plan node");
}

static void
end_routing(void *routing)
{
	dlist_delete(&((Routing *) routing)->link);
}

/* Take over the deferrable triggers of all tables that a plan node writes. */
static void
intercept_node(PlanState *node)
{
	ModifyTableState *modify = (ModifyTableState *) node;
	Routing *routing;

	if (!IsA(node, ModifyTableState))
		return;
	aim_deferred_intercept(node->state, modify->rootResultRelInfo);
	for (int i = 0; i < modify->mt_nrels; i++)
		aim_deferred_intercept(node->state, &modify->resultRelInfo[i]);
	if (modify->operation != CMD_INSERT || modify->mt_partition_tuple_routing == NULL)
		return;

	routing = MemoryContextAlloc(node->state->es_query_cxt, sizeof(Routing));
	*routing = (Routing){.insert = modify,
						 .next_row = outerPlanState(node)->ExecProcNodeReal,
						 .at_end = {end_routing, routing}};
	dlist_push_head(&routings, &routing->link);
	MemoryContextRegisterResetCallback(node->state->es_query_cxt, &routing->at_end);
	ExecSetExecProcNode(outerPlanState(node), route_next_row);
}

/* ExecutorStart hook: take over the deferrable triggers of the tables that an action writes. */
static void
start_executor(QueryDesc *query, int flags)
{
	ListCell *cell;

	if (previous_start_hook != NULL)
		previous_start_hook(query, flags);
	else
		standard_ExecutorStart(query, flags);
	if (running == NULL)
		return;

	intercept_node(query->planstate);
	foreach (cell, query->estate->es_auxmodifytables)
		intercept_node(lfirst(cell));
}

/* ProcessUtility hook: apply an action's SET CONSTRAINTS to its own queue, until it returns. */
static void
process_utility(PlannedStmt *statement, const char *text, bool is_read_only,
				ProcessUtilityContext context, ParamListInfo parameters,
				QueryEnvironment *environment, DestReceiver *receiver, QueryCompletion *completion)
{
	if (running != NULL && IsA(statement->utilityStmt, ConstraintsSetStmt))
	{
		MemoryContext caller = MemoryContextSwitchTo(running->context);

		running->settings = lappend(running->settings, copyObject(statement->utilityStmt));
		MemoryContextSwitchTo(caller);
		make_checks(false);
	}
	else
		(previous_utility_hook != NULL ? previous_utility_hook : standard_ProcessUtility)(
			statement, text, is_read_only, context, parameters, environment, receiver, completion);
}

/* Install the hooks on first use, so that only sessions that run an action pay for them. */
static void
install_hooks(void)
{
	static bool installed;

	if (installed)
		return;
	installed = true;
	previous_start_hook = ExecutorStart_hook;
	ExecutorStart_hook = start_executor;
	previous_utility_hook = ProcessUtility_hook;
	ProcessUtility_hook = process_utility;
}

/*
 * Run an action, and then the deferred triggers of what it has written.  The queue is kept in the
 * current memory context.
 */
void
aim_deferred_run(void (*action)(void *arg), void *arg)
{
	Action *outer = running;
	Action inner = {.context = CurrentMemoryContext};

	install_hooks();
	running = &inner;
	PG_TRY();
	{
		action(arg);
		make_checks(true);
	}
	PG_FINALLY();
	{
		running = outer;
	}
	PG_END_TRY();
}
