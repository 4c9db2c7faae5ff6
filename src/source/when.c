/*
 * when.c
 *		Sparing each INSERT the parsing of its feed trigger's WHEN clause.
 *
 * That clause is always true, and is there to record a dependency.  The server would read and plan
 * it anew for each statement, which takes a tenth of the time of an INSERT of one row.
 */
#include "postgres.h"

#include "catalog/pg_trigger.h"
#include "executor/executor.h"
#include "nodes/makefuncs.h"
#include "utils/memutils.h"

#include "extension/extension.h"
#include "matrix/parts.h"
#include "source/when.h"

static ExecutorStart_hook_type previous_start_hook;

/* Return an expression that is always true, which lasts for the session. */
static ExprState *
always_true(void)
{
	static ExprState *state;

	if (unlikely(state == NULL))
	{
		MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);

		state = ExecInitQual(list_make1(makeBoolConst(true, false)), NULL);
		MemoryContextSwitchTo(caller);
	}
	return state;
}

/* Supply the compiled WHEN clauses of our statement triggers on the target of an INSERT. */
static void
supply_clauses(ResultRelInfo *target)
{
	for (int i = 0; target->ri_TrigDesc != NULL && i < target->ri_TrigDesc->numtriggers; i++)
	{
		const Trigger *trigger = &target->ri_TrigDesc->triggers[i];

		if (trigger->tgqual != NULL && !TRIGGER_FOR_ROW(trigger->tgtype) &&
			aim_extension_is_current() && OidIsValid(aim_feed_matrix(trigger)))
			target->ri_TrigWhenExprs[i] = always_true();
	}
}

/* ExecutorStart hook: supply the WHEN clauses for the targets of an INSERT. */
static void
start_executor(QueryDesc *query, int eflags)
{
	ListCell *cell;

	if (previous_start_hook != NULL)
		previous_start_hook(query, eflags);
	else
		standard_ExecutorStart(query, eflags);

	if (query->operation == CMD_INSERT && (eflags & EXEC_FLAG_EXPLAIN_ONLY) == 0)
		foreach (cell, query->estate->es_opened_result_relations)
			supply_clauses(lfirst(cell));
}

/* Install the executor hook. */
void
aim_when_init(void)
{
	previous_start_hook = ExecutorStart_hook;
	ExecutorStart_hook = start_executor;
}
