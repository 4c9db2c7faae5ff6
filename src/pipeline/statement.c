/*
 * statement.c
 *		The statements whose events and removals are yet to be applied.
 *
 * A statement is known by its command id.  One that runs inside another, from a trigger or a
 * function, has a higher id and ends first.  No single hook sees every statement end, so
 * aim_statement_end() is called from several places, and the first to find work does it:
 *
 * - the end of ExecutorFinish, which comes after all sources of a statement have had their turn;
 * - ExecutorEnd, for a WITH query that loaded this library too late for that hook;
 * - a source's feed trigger, for COPY, and where this library was loaded too late for the hook;
 * - the end of a bulk insert, for COPY past a disabled trigger;
 * - those who make a statement of their own: source/direct.c, recompute.c, queued_events.c, and
 *   replication (source/replica.c);
 * - commit, for other rows that arrive below the executor.
 *
 * Updated and deleted rows wait in change_queue.c, and join the first statement that may apply
 * them.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "executor/executor.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "campaign/firing/deliver.h"
#include "campaign/firing/fired.h"
#include "distributed/placement/share.h"
#include "matrix/cache.h"
#include "persist/subscription.h"
#include "pipeline/change_queue.h"
#include "pipeline/round.h"
#include "pipeline/statement.h"
#include "settings.h"
#include "store/column_eviction.h"

typedef enum Phase
{
	PHASE_COLLECTING,
	PHASE_APPLYING,	  /* it holds pointers into the write sets, so no other statement may write */
	PHASE_DELIVERING, /* its actions, and triggers on aim_firing, may run further statements */
} Phase;

typedef struct Statement
{
	AimUndoEntry undo;
	CommandId cid;
	uint64 token; /* identifies it to nodes; unlike a command id, it is never used again */
	Phase phase;
	MemoryContext context; /* holds this struct too */
	List *buffers;
	List *removals;

	/* For a statement of aim_statement_run(), which has no buffers or removals. */
	Oid matrix;
	AimStatementWork work;
	void *work_arg;
} Statement;

static const QueryDesc *finishing;
static ExecutorFinish_hook_type previous_finish_hook;
static ExecutorEnd_hook_type previous_end_hook;

/* Free a statement that is off the stack, with any events and removals that it still has. */
static void
free_statement(void *entry)
{
	MemoryContextDelete(((Statement *) entry)->context);
}

/* The statements that have not ended.  None outlives the subtransaction in which it began. */
AimUndoStack aim_statement_undo = {.roll_back = free_statement, .merge = aim_undo_never_merge};

/* Return the statement that began last and has not ended, or NULL. */
static inline Statement *
innermost(void)
{
	return aim_undo_top(&aim_statement_undo);
}

/* Raise an error if events are being applied, when no other statement may change a profile. */
void
aim_statement_check_not_applying(void)
{
	AIM_UNDO_FOREACH (const Statement, statement, &aim_statement_undo)
		if (statement->phase == PHASE_APPLYING)
			ereport(ERROR, errcode(ERRCODE_OBJECT_IN_USE),
					errmsg("cannot change profiles while events are being applied"),
					errhint("Use a campaign's action to add further events."));
}

static Statement *
push_statement(CommandId cid)
{
	static uint64 last_token;
	MemoryContext context;
	Statement *statement;

	aim_statement_check_not_applying();
	context = AllocSetContextCreate(TopTransactionContext, "aim statement", ALLOCSET_DEFAULT_SIZES);
	statement = MemoryContextAlloc(context, sizeof(Statement));
	*statement = (Statement){
		.cid = cid, .token = ++last_token, .phase = PHASE_COLLECTING, .context = context};
	aim_undo_push(&aim_statement_undo, &statement->undo);
	return statement;
}

/* Return the statement that is collecting under this command id, beginning one if need be. */
static Statement *
statement_for(CommandId cid)
{
	Statement *statement = innermost();

	if (likely(statement != NULL && statement->cid == cid && statement->phase == PHASE_COLLECTING &&
			   statement->undo.level == GetCurrentTransactionNestLevel()))
		return statement;
	return push_statement(cid);
}

/*
 * Lock the matrices that a relation feeds.  Anyone can put a feed trigger on a table of their own,
 * so one counts only if the matrix agrees.
 */
static List *
open_matrices(Relation relation, Oid source)
{
	List *relids = aim_feed_matrices(relation);
	List *matrices = NIL;
	ListCell *cell;

	aim_matrix_lock_all(relids, RowExclusiveLock);
	foreach (cell, relids)
	{
		AimMatrix *matrix = aim_matrix_open(lfirst_oid(cell), RowExclusiveLock);

		if (matrix->definition->source != source)
			continue;
		aim_share_refuse(matrix, "add events to");
		aim_subscription_check(matrix);
		matrices = lappend(matrices, matrix);
		aim_fired_remember_matrix(matrix);
	}
	return matrices;
}

/*
 * Give a statement an event buffer for these matrices.  Unless "may_queue" is set, asynchronous
 * ones take its events at once too.  Call this in the statement's memory context.
 */
static AimEventBuffer *
add_buffer(Statement *statement, Oid source, const List *matrices, bool may_queue)
{
	List *queued = NIL;
	List *distributed = NIL;
	List *local = NIL;
	AimEventBuffer *buffer;
	ListCell *cell;

	foreach (cell, matrices)
	{
		List **list = may_queue && aim_matrix_is_async(lfirst(cell)) ? &queued
					  : aim_matrix_is_distributed(lfirst(cell))		 ? &distributed
																	 : &local;

		*list = lappend(*list, lfirst(cell));
	}
	buffer = aim_event_buffer_create(source, local);
	aim_event_buffer_set_caller(buffer, aim_caller_of(statement->cid));
	for (int i = 0; i < buffer->ntargets; i++)
		buffer->targets[i].warnings.statement = statement->token;
	if (distributed != NIL)
		aim_event_buffer_route(buffer, distributed, statement->token);
	foreach (cell, queued)
		aim_event_buffer_enqueue(buffer, lfirst(cell));
	statement->buffers = lappend(statement->buffers, buffer);
	return buffer;
}

/*
 * Return the event buffer for the rows that a statement adds to a source or one of its partitions.
 * The first call locks the source's matrices.  Returns NULL if it has none.
 */
AimEventBuffer *
aim_statement_event_buffer(CommandId cid, Relation relation)
{
	Statement *statement = statement_for(cid);
	Oid source = aim_relation_root(relation);
	AimEventBuffer *buffer = NULL;
	MemoryContext caller;
	List *matrices;
	ListCell *cell;

	foreach (cell, statement->buffers)
		if (((AimEventBuffer *) lfirst(cell))->source == source)
			return lfirst(cell);

	caller = MemoryContextSwitchTo(statement->context);
	matrices = open_matrices(relation, source);
	if (matrices != NIL)
		buffer = add_buffer(statement, source, matrices, true);
	MemoryContextSwitchTo(caller);
	return buffer;
}

/*
 * Give a statement a new event buffer that feeds just these locked matrices of one source, and goes
 * past their queues.
 */
AimEventBuffer *
aim_statement_event_buffer_for(CommandId cid, const List *matrices)
{
	Statement *statement = statement_for(cid);
	MemoryContext caller = MemoryContextSwitchTo(statement->context);
	AimEventBuffer *buffer = add_buffer(
		statement, ((AimMatrix *) linitial(matrices))->definition->source, matrices, false);

	MemoryContextSwitchTo(caller);
	return buffer;
}

/* Return the removal of a DELETE from a matrix, creating it if need be.  The matrix is locked. */
AimRemoval *
aim_statement_removal(CommandId cid, Oid matrix)
{
	Statement *statement = statement_for(cid);
	MemoryContext caller;
	ListCell *cell;

	foreach (cell, statement->removals)
		if (aim_removal_matrix(lfirst(cell)) == matrix)
			return lfirst(cell);

	caller = MemoryContextSwitchTo(statement->context);
	statement->removals =
		lappend(statement->removals, aim_removal_create(aim_matrix_open(matrix, NoLock)));
	MemoryContextSwitchTo(caller);
	return llast(statement->removals);
}

/* Return the removal of the innermost running DELETE from a matrix, or NULL if there is none. */
AimRemoval *
aim_statement_find_removal(Oid matrix)
{
	ListCell *cell;

	AIM_UNDO_FOREACH (const Statement, statement, &aim_statement_undo)
		foreach (cell, statement->removals)
			if (aim_removal_matrix(lfirst(cell)) == matrix)
				return lfirst(cell);
	return NULL;
}

/* Send the rest of a statement's events for distributed matrices, and wait for the nodes. */
static void
send_to_nodes(const Statement *statement)
{
	List *routers = NIL;
	int64 *nused = NULL;
	int64 nused_there;
	ListCell *cell;

	foreach (cell, statement->buffers)
	{
		const AimEventBuffer *buffer = lfirst(cell);

		if (buffer->router != NULL)
			routers = lappend(routers, buffer->router);
		nused = buffer->nused;
	}
	nused_there = routers != NIL ? aim_router_finish(routers, statement->cid) : 0;
	if (nused != NULL)
		*nused += nused_there;
}

static void apply_innermost(void);

/* Return one of the matrices whose campaigns a statement checks, or NULL. */
static inline const AimMatrix *
find_any_matrix(const Statement *statement)
{
	const AimEventBuffer *buffer = statement->buffers != NIL ? linitial(statement->buffers) : NULL;

	if (OidIsValid(statement->matrix))
		return aim_matrix_open(statement->matrix, NoLock);
	return buffer != NULL && buffer->ntargets > 0 ? buffer->targets->matrix : NULL;
}

/* Run one round of a statement, and its actions.  Returns true if no event is left. */
static bool
run_round(Statement *statement)
{
	AimSink *sink = aim_sink_begin_live(find_any_matrix(statement), aim_caller_of(statement->cid));
	bool is_last;

	statement->phase = PHASE_APPLYING;
	if (statement->work != NULL)
		statement->work(sink, statement->work_arg);
	is_last = aim_round_run(statement->buffers, sink);

	statement->phase = PHASE_DELIVERING;
	aim_sink_end(sink);
	aim_deliver_actions(sink);
	aim_round_release(statement->buffers);

	/* An AFTER trigger on aim_firing may have left work of its own. */
	while (innermost() != statement)
		apply_innermost();
	return is_last;
}

/* Apply the removals and events of the innermost statement, and end it. */
static void
apply_innermost(void)
{
	Statement *statement = innermost();
	MemoryContext caller = MemoryContextSwitchTo(statement->context);
	bool needs_snapshot = !ActiveSnapshotSet();
	int guc_level;
	ListCell *cell;

	if (needs_snapshot)
		PushActiveSnapshot(GetTransactionSnapshot());

	statement->phase = PHASE_APPLYING;
	foreach (cell, statement->removals)
		aim_removal_apply(lfirst(cell));

	/* Removals go by aim.clock, as their scan did, and so does the "work" of timers. */
	guc_level = statement->work == NULL ? aim_settings_suspend_clock() : 0;
	aim_round_claim(statement->buffers);
	send_to_nodes(statement);

	/* The first round is mostly the only one, and does without a memory context of its own. */
	if (!run_round(statement))
	{
		MemoryContextSwitchTo(
			AllocSetContextCreate(statement->context, "aim round", ALLOCSET_DEFAULT_SIZES));
		while (!run_round(statement))
			MemoryContextReset(CurrentMemoryContext);
	}
	aim_column_eviction_make_room();

	aim_settings_resume_clock(guc_level);
	if (needs_snapshot)
		PopActiveSnapshot();
	MemoryContextSwitchTo(caller);
	free_statement(aim_undo_pop(&aim_statement_undo));
}

/*
 * Call "work" as a statement of its own on a locked matrix.  It is given the sink for its firings,
 * whose actions run afterwards.
 */
void
aim_statement_run(CommandId cid, Oid matrix, AimStatementWork work, void *arg)
{
	Statement *statement = push_statement(cid);

	statement->matrix = matrix;
	statement->work = work;
	statement->work_arg = arg;
	apply_innermost();
}

/*
 * Call "work", which checks campaigns but changes nothing.  Meanwhile no other statement may begin,
 * since it could replace the bindings.
 */
void
aim_statement_run_exclusive(void (*work)(void *arg), void *arg)
{
	Statement *statement = push_statement(GetCurrentCommandId(false));
	MemoryContext caller = MemoryContextSwitchTo(statement->context);

	statement->phase = PHASE_APPLYING;
	work(arg);
	MemoryContextSwitchTo(caller);
	free_statement(aim_undo_pop(&aim_statement_undo));
}

/* Return whether the innermost statement is collecting, and began at this level or deeper. */
static bool
innermost_is_waiting(int level)
{
	const Statement *statement = innermost();

	return statement != NULL && statement->phase == PHASE_COLLECTING &&
		   statement->undo.level >= level;
}

/*
 * Return true if a statement before "cid" has rows of a source that its profiles have yet to take.
 */
static bool
is_behind(Oid source, CommandId cid)
{
	AIM_UNDO_FOREACH (const Statement, statement, &aim_statement_undo)
	{
		ListCell *cell;

		foreach (cell, statement->cid < cid || statement->phase != PHASE_COLLECTING
						   ? statement->buffers
						   : NIL)
			if (((AimEventBuffer *) lfirst(cell))->source == source &&
				!((AimEventBuffer *) lfirst(cell))->is_applied)
				return true;
	}
	return false;
}

/* Move a source's queued changes to a statement's event buffer. */
static void
take_changes(CommandId cid, Oid source)
{
	Relation relation = try_table_open(source, AccessShareLock);

	aim_change_queue_drain(source,
						   relation != NULL ? aim_statement_event_buffer(cid, relation) : NULL);
	if (relation != NULL)
		table_close(relation, NoLock);
}

/*
 * Before an INSERT hands over its rows, take the changes that it has itself made to the source, as
 * by ON CONFLICT.  But if a statement inside it has made any, they may be to those very rows, and
 * all come afterwards.
 */
void
aim_statement_take_own_changes(CommandId cid, Oid source)
{
	if (list_member_oid(aim_change_queue_list_ready(cid), source) &&
		!aim_change_queue_has_later(source, cid) && !is_behind(source, cid))
		take_changes(cid, source);
}

/* Give a statement the queued changes that it may apply.  Returns false if there are none. */
static bool
take_ready_changes(CommandId cid)
{
	List *sources = aim_change_queue_list_ready(cid);
	bool has_taken = false;
	ListCell *cell;

	if (likely(sources == NIL))
		return false;

	/* Their values may be in TOAST tables. */
	PushActiveSnapshot(ActiveSnapshotSet() ? GetActiveSnapshot() : GetTransactionSnapshot());
	foreach (cell, sources)
	{
		if (is_behind(lfirst_oid(cell), cid))
			continue;
		take_changes(cid, lfirst_oid(cell));
		has_taken = true;
	}
	PopActiveSnapshot();
	list_free(sources);
	return has_taken;
}

/* Apply what this statement, and any inside it, has collected or queued. */
void
aim_statement_end(CommandId cid)
{
	int level = GetCurrentTransactionNestLevel();

	aim_change_queue_release(cid);
	while (innermost_is_waiting(level) && innermost()->cid > cid)
		apply_innermost();

	/* Its actions may leave more changes, if they have run before all its events were applied. */
	while (take_ready_changes(cid) || (innermost_is_waiting(level) && innermost()->cid == cid))
		if (innermost_is_waiting(level) && innermost()->cid == cid)
			apply_innermost();
}

/* Return a statement's query if our ExecutorFinish hook is running for it and will end it. */
const QueryDesc *
aim_statement_finishing(CommandId cid)
{
	return finishing != NULL && finishing->estate->es_output_cid == cid ? finishing : NULL;
}

static void
finish_as_usual(QueryDesc *query)
{
	if (previous_finish_hook != NULL)
		previous_finish_hook(query);
	else
		standard_ExecutorFinish(query);
}

/* The ExecutorFinish hook: end a statement that writes, after its AFTER triggers have run. */
static void
finish_executor(QueryDesc *query)
{
	const QueryDesc *outer = finishing;

	if (query->operation == CMD_SELECT && !query->plannedstmt->hasModifyingCTE)
	{
		finish_as_usual(query);
		return;
	}

	finishing = query;
	PG_TRY();
	{
		finish_as_usual(query);
	}
	PG_FINALLY();
	{
		finishing = outer;
	}
	PG_END_TRY();
	/* A foreign key's action is a part of the statement that has caused it. */
	if (outer != NULL && (query->estate->es_top_eflags & EXEC_FLAG_SKIP_TRIGGERS) != 0 &&
		!(innermost() != NULL && innermost()->cid == query->estate->es_output_cid))
		return;
	aim_statement_end(query->estate->es_output_cid);
}

/* The ExecutorEnd hook: apply the changes of a WITH query, if the hook above has missed them. */
static void
end_executor(QueryDesc *query)
{
	if (query->plannedstmt->hasModifyingCTE && query->estate->es_finished)
		aim_statement_end(query->estate->es_output_cid);
	if (previous_end_hook != NULL)
		previous_end_hook(query);
	else
		standard_ExecutorEnd(query);
}

/* Install the executor hooks. */
void
aim_statement_init(void)
{
	previous_finish_hook = ExecutorFinish_hook;
	ExecutorFinish_hook = finish_executor;
	previous_end_hook = ExecutorEnd_hook;
	ExecutorEnd_hook = end_executor;
}

/* Raise an error if a running statement works on a matrix that is to be altered or dropped. */
void
aim_statement_check_idle(Oid matrix)
{
	AIM_UNDO_FOREACH (const Statement, statement, &aim_statement_undo)
	{
		ListCell *cell;

		if (statement->matrix == matrix)
			ereport(ERROR, errcode(ERRCODE_OBJECT_IN_USE),
					errmsg("cannot change matrix \"%s\" while its timers are being checked",
						   get_rel_name(matrix)));
		foreach (cell, statement->buffers)
		{
			ListCell *fed;

			foreach (fed, ((const AimEventBuffer *) lfirst(cell))->matrices)
				if (((AimMatrix *) lfirst(fed))->relid == matrix)
					ereport(ERROR, errcode(ERRCODE_OBJECT_IN_USE),
							errmsg("cannot change matrix \"%s\" while a statement is adding "
								   "events to it",
								   ((AimMatrix *) lfirst(fed))->name));
		}
	}
}

/* Apply whatever has been collected and not applied, as the transaction is about to commit. */
void
aim_statement_before_commit(void)
{
	while (innermost_is_waiting(AIM_TOP_LEVEL))
		apply_innermost();
	aim_statement_end(FirstCommandId);
	aim_change_queue_close_all();
}

/*
 * Raise an error if a subtransaction that is about to commit has events waiting.  It is too late to
 * apply them, since that may need a subtransaction of its own.
 */
void
aim_statement_before_subcommit(int level)
{
	if (innermost_is_waiting(level))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("cannot release a savepoint with events that have not been applied"),
				errhint("Enable the stream's aim_feed triggers."));
}
