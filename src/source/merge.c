/*
 * merge.c
 *		Telling the rows that a MERGE inserts from those that it moves between partitions.
 *
 * That takes the executor's state, which a feed gets from our ExecutorFinish hook.  But a WITH
 * query that nothing reads runs inside ExecutorFinish.  If it is what loads this library, the hook
 * has been missed.  Its feeds then take the rows, and the statement is judged at ExecutorEnd, where
 * an error still undoes it.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "compat.h"
#include "matrix/row_image.h"
#include "pipeline/change_queue.h"
#include "pipeline/statement.h"
#include "source/merge.h"

/* A statement's rows for a source, which were taken without a look at its executor. */
typedef struct Unchecked
{
	CommandId statement;
	Oid source;
} Unchecked;

/* True until the transaction that loaded the library ends.  No other has any Unchecked. */
static bool is_first_transaction = true;
static List *unchecked; /* in TopTransactionContext */
static ExecutorEnd_hook_type previous_end_hook;

/*
 * Return true if a table that the query writes has a BEFORE INSERT trigger that could drop a row.
 */
static bool
may_suppress_inserts(const EState *estate)
{
	ListCell *cell;

	foreach (cell, list_concat_copy(estate->es_opened_result_relations,
									estate->es_tuple_routing_result_relations))
	{
		const TriggerDesc *triggers = ((ResultRelInfo *) lfirst(cell))->ri_TrigDesc;

		if (triggers != NULL && triggers->trig_insert_before_row)
			return true;
	}
	return false;
}

/* Return true if a plan node is a MERGE into the source that has updated rows. */
static bool
is_updating_merge(const PlanState *node, Oid source)
{
	const ModifyTableState *merge = (const ModifyTableState *) node;

	return IsA(node, ModifyTableState) && merge->operation == CMD_MERGE &&
		   RelationGetRelid(merge->rootResultRelInfo->ri_RelationDesc) == source &&
		   merge->mt_merge_updated > 0;
}

/* Return true if a MERGE assigns to a column of a partition key. */
static bool
may_move_rows(const PlanState *merge)
{
	return ((const ModifyTable *) merge->plan)->partColsUpdated;
}

/* Raise the error for a statement whose inserted rows cannot be told from its moved ones. */
pg_noreturn static void
refuse_merge(Oid source)
{
	ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("cannot both insert rows and move rows between partitions of source \"%s\" "
				   "in one statement with a MERGE",
				   get_rel_name(source)),
			errhint("Change the partition key in an UPDATE of its own."));
}

/* Refuse a statement with a MERGE in WITH that may have moved rows of the source. */
static void
check_with_queries(const QueryDesc *query, Oid source)
{
	ListCell *cell;

	foreach (cell, query->estate->es_auxmodifytables)
		if (is_updating_merge(lfirst(cell), source) && may_move_rows(lfirst(cell)))
			refuse_merge(source);
}

/*
 * Do the work of aim_merge_has_only_moved_rows(), given the statement's executor.
 *
 * Unlike UPDATE, MERGE does put the rows that it moves between partitions among the inserted ones,
 * and nothing tells them apart.  Its own count of insertions shows whether there are any, unless a
 * trigger can drop a row that it has counted, or a WITH query can add one that it has not.
 */
static bool
has_only_moved_rows(const QueryDesc *query, const TriggerData *trigger)
{
	Oid source = RelationGetRelid(trigger->tg_relation);
	double ninserted;
	bool has_cte;

	check_with_queries(query, source);
	if (!is_updating_merge(query->planstate, source))
		return false;

	ninserted = castNode(ModifyTableState, query->planstate)->mt_merge_inserted;
	has_cte = query->plannedstmt->hasModifyingCTE;
	if (!has_cte && ninserted == 0)
		return true;

	if ((!has_cte && (double) tuplestore_tuple_count(trigger->tg_newtable) > ninserted) ||
		(may_move_rows(query->planstate) && (has_cte || may_suppress_inserts(query->estate))))
		refuse_merge(source);
	return false;
}

/* ExecutorEnd hook: make the checks that check_at_end() has put off for this query. */
static void
end_executor(QueryDesc *query)
{
	ListCell *cell;

	foreach (cell, query->plannedstmt->hasModifyingCTE ? unchecked : NIL)
	{
		const Unchecked *rows = lfirst(cell);

		if (rows->statement == query->estate->es_output_cid)
			check_with_queries(query, rows->source);
	}

	if (previous_end_hook != NULL)
		previous_end_hook(query);
	else
		standard_ExecutorEnd(query);
}

/* Have our ExecutorEnd hook check a statement.  A COPY never gets there, and needs no check. */
static void
check_at_end(CommandId statement, Oid source)
{
	static bool has_hook;
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);
	Unchecked *rows = palloc(sizeof(Unchecked));

	*rows = (Unchecked){.statement = statement, .source = source};
	unchecked = lappend(unchecked, rows);
	MemoryContextSwitchTo(caller);

	if (!has_hook)
	{
		has_hook = true;
		previous_end_hook = ExecutorEnd_hook;
		ExecutorEnd_hook = end_executor;
	}
}

/*
 * Return true if all the rows in a feed's transition table are ones that a MERGE has moved between
 * partitions, and so are no events.  Raises an error if some may be, and others not.
 */
bool
aim_merge_has_only_moved_rows(CommandId statement, const TriggerData *trigger)
{
	const QueryDesc *query = aim_statement_finishing(statement);

	if (trigger->tg_relation->rd_rel->relkind != RELKIND_PARTITIONED_TABLE)
		return false;
	if (query != NULL)
		return has_only_moved_rows(query, trigger);
	if (is_first_transaction)
		check_at_end(statement, RelationGetRelid(trigger->tg_relation));
	return false;
}

/* Forget the unchecked statements.  Call this when a transaction commits or aborts. */
void
aim_merge_at_end(void)
{
	is_first_transaction = false;
	unchecked = NIL;
}

/* An AimRowVisitor: count a moved row. */
static void
count_moved(TupleTableSlot *row, void *arg)
{
	AimMovedRows *moved = arg;

	aim_row_image_add(moved->counts, aim_row_image_digest(row, moved->attnos));
	moved->nrows++;
}

/* Count the rows that a statement has queued as moved between the partitions of a source. */
static void
count_moved_rows(CommandId statement, Oid source, AimMovedRows *moved)
{
	TupleDesc desc = lookup_rowtype_tupdesc_copy(get_rel_type_id(source), -1);

	*moved = (AimMovedRows){source, aim_row_image_create_counts(), aim_row_image_all_columns(desc)};

	/* In the transition table, a moved row's generated columns may have their former values. */
	for (int i = 0; i < desc->natts; i++)
		if (TupleDescAttr(desc, i)->attgenerated != '\0')
			moved->attnos = bms_del_member(moved->attnos, i + 1);
	aim_change_queue_visit_moved(
		source, statement, MakeSingleTupleTableSlot(desc, &TTSOpsMinimalTuple), count_moved, moved);
}

/*
 * Raise the error for a statement in which a trigger may have dropped a row that was moving.  The
 * next inserted row then looks like that one to the trackers.
 */
pg_noreturn static void
refuse_dropped_move(Oid source)
{
	ereport(
		ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
		errmsg("cannot tell the rows that a statement has inserted into source \"%s\" from those "
			   "that it has moved between partitions",
			   get_rel_name(source)),
		errdetail("A BEFORE INSERT trigger may have dropped a moving row."),
		errhint("Change the partition key in an UPDATE of its own."));
}

/*
 * Find the rows in a feed's transition table that a MERGE has moved, if a matrix follows the
 * source's changes.  Those rows have then been queued.  Returns false if no matrix does so, or the
 * statement is no such MERGE.  Either way, if "moved->counts" is then set, each row of the
 * transition table must pass aim_merge_take_moved_row().
 */
bool
aim_merge_find_moved_rows(CommandId statement, const TriggerData *trigger, AimMovedRows *moved)
{
	const QueryDesc *query = aim_statement_finishing(statement);
	Relation table = trigger->tg_relation;
	bool is_merge = query != NULL && is_updating_merge(query->planstate, RelationGetRelid(table));
	bool may_drop = query != NULL
						? query->plannedstmt->hasModifyingCTE && may_suppress_inserts(query->estate)
						: is_first_transaction;
	double ninserted;

	if (!(is_merge || may_drop) ||
		(table->rd_rel->relkind != RELKIND_PARTITIONED_TABLE && !table->rd_rel->relispartition) ||
		!aim_change_queue_is_held(aim_relation_root(table), statement + 1, false))
		return false;
	count_moved_rows(statement, aim_relation_root(table), moved);
	if (moved->nrows == 0)
		moved->counts = NULL;
	if (!is_merge)
		return false;

	check_with_queries(query, RelationGetRelid(table));
	ninserted = castNode(ModifyTableState, query->planstate)->mt_merge_inserted;
	if (moved->nrows > 0 && ninserted > 0 &&
		(double) (tuplestore_tuple_count(trigger->tg_newtable) - moved->nrows) < ninserted)
		refuse_dropped_move(moved->source);
	moved->is_merge = true;
	return true;
}

/*
 * Return true if a row of the transition table is one of the moved ones.  Only a MERGE puts those
 * there, so for another statement that is an error.
 */
bool
aim_merge_take_moved_row(const AimMovedRows *moved, TupleTableSlot *row)
{
	if (aim_row_image_take(moved->counts, aim_row_image_digest(row, moved->attnos)) == NULL)
		return false;
	if (!moved->is_merge)
		refuse_dropped_move(moved->source);
	return true;
}
