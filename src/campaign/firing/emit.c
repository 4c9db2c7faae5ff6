/*
 * emit.c
 *		Computing the rows that campaigns emit, and inserting them.
 *
 * A row is computed when its campaign matches, from the match context, and waits in the action
 * queue.  deliver.c then has many inserted at once, by an ordinary INSERT from a tuplestore.  So
 * privileges, defaults, triggers and partitions work as for any other, and a source takes them as
 * one statement.
 */
#include "postgres.h"

#include "executor/spi.h"
#include "miscadmin.h"
#include "utils/builtins.h"

#include "campaign/firing/deferred.h"
#include "campaign/firing/emit.h"
#include "campaign/match/steps.h"
#include "campaign/table/rule.h"
#include "compat.h"
#include "expr/plan_cache.h"
#include "shmem/fault.h"

#define ROWS_NAME "aim_emitted"

/* A campaign's emit, ready to run over the match contexts of a binding. */
typedef struct AimPreparedEmit
{
	Oid relid;
	TupleDesc desc;
	AimPreparedExpr **values; /* NULL for a pattern, whose attempts compute them */
} AimPreparedEmit;

/* The state of aim_emit_compute(). */
typedef struct Computation
{
	List **targets;
	MemoryContext targets_context;
	MemoryContext context; /* for the rows */
	const AimMatchQueue *queue;
	const List *candidates;

	/* What the last row had. */
	const AimMatchContext *match;
	const AimPreparedEmit *prepared;
	const AimEmitTarget *target;
} Computation;

/* The argument of insert_rows(). */
typedef struct Insertion
{
	const AimEmitTarget *target;
	Tuplestorestate *rows;
} Insertion;

/*
 * Parse and plan a campaign's emit in its owner's sandbox.  The result lives as long as the
 * descriptor.
 */
static AimPreparedEmit *
prepare(const AimMatchDesc *desc, const AimCampaign *campaign)
{
	AimRule rule = aim_rule_of(desc->matrix, campaign);
	MemoryContext caller = MemoryContextSwitchTo(desc->context);
	AimPreparedEmit *prepared = palloc(sizeof(AimPreparedEmit));
	ListCell *cell;

	*prepared = (AimPreparedEmit){rule.emit_to, ExecTypeFromTL(rule.emit)};
	if (rule.pattern == NULL)
		prepared->values = palloc(list_length(rule.emit) * sizeof(AimPreparedExpr *));
	MemoryContextSwitchTo(caller);

	foreach (cell, rule.pattern == NULL ? rule.emit : NIL)
		prepared->values[foreach_current_index(cell)] =
			aim_reader_prepare(desc, lfirst_node(TargetEntry, cell)->expr, campaign->owner);
	return prepared;
}

/* Return the emit of a candidate's campaign, prepared on first use. */
static const AimPreparedEmit *
prepared_of(const AimCandidate *candidate)
{
	const AimMatchDesc *desc = candidate->match->matcher->probe.binding->desc;
	AimBoundBlock *bound = aim_candidate_block(candidate);
	int bit = aim_candidate_bit(candidate);

	if (bound->emits == NULL)
		bound->emits = MemoryContextAllocZero(desc->context,
											  bound->block->ncampaigns * sizeof(AimPreparedEmit *));
	if (bound->emits[bit] == NULL)
		bound->emits[bit] = prepare(desc, aim_candidate_campaign(candidate));
	return bound->emits[bit];
}

static bool
is_same_target(const AimEmitTarget *a, const AimEmitTarget *b)
{
	bool is_same = a->relid == b->relid && a->owner == b->owner && a->zone == b->zone &&
				   a->desc->natts == b->desc->natts;

	for (int i = 0; is_same && i < a->desc->natts; i++)
		is_same = strcmp(NameStr(TupleDescAttr(a->desc, i)->attname),
						 NameStr(TupleDescAttr(b->desc, i)->attname)) == 0;
	return is_same;
}

/* Return the listed target that equals "wanted", after adding a copy if there is none. */
static const AimEmitTarget *
enter_target(const Computation *computation, AimEmitTarget wanted)
{
	MemoryContext caller;
	ListCell *cell;

	foreach (cell, *computation->targets)
		if (is_same_target(lfirst(cell), &wanted))
			return lfirst(cell);
	caller = MemoryContextSwitchTo(computation->targets_context);
	wanted.desc = CreateTupleDescCopy(wanted.desc);
	*computation->targets =
		lappend(*computation->targets, memcpy(palloc(sizeof(wanted)), &wanted, sizeof(wanted)));
	MemoryContextSwitchTo(caller);
	return llast(*computation->targets);
}

/* Guarded job: compute the row of one candidate. */
static void
compute_row(AimGuard *guard, int number, void *arg)
{
	Computation *computation = arg;
	AimCandidate *candidate = list_nth(computation->candidates, number);
	const AimCampaign *campaign = aim_candidate_campaign(candidate);
	const AimMatcher *matcher = candidate->match->matcher;
	AimReader *reader = matcher->probe.reader;
	const AimPreparedEmit *prepared;
	MinimalTuple row;
	Datum *values;
	bool *nulls;

	if (computation->match != candidate->match)
		aim_reader_set_current(reader, candidate->match);
	computation->match = candidate->match;
	aim_guard_become(guard, campaign->owner, matcher->matrix->zone);
	MemoryContextSwitchTo(reader->econtext->ecxt_per_tuple_memory);

	prepared = prepared_of(candidate);
	if (prepared != computation->prepared)
		computation->target =
			enter_target(computation, (AimEmitTarget){prepared->relid, campaign->owner,
													  matcher->matrix->zone, prepared->desc});
	computation->prepared = prepared;

	values = palloc(prepared->desc->natts * sizeof(Datum));
	nulls = palloc(prepared->desc->natts * sizeof(bool));
	if (campaign->is_pattern)
		aim_steps_read_emitted(reader->desc,
							   aim_binding_find_stateful(matcher->probe.binding, campaign->id),
							   &candidate->found->data, values, nulls);
	for (int i = 0; !campaign->is_pattern && i < prepared->desc->natts; i++)
		nulls[i] = !aim_reader_run(reader, prepared->values[i], &values[i]);

	MemoryContextSwitchTo(computation->context);
	row = heap_form_minimal_tuple(prepared->desc, values, nulls, 0);
	candidate->emitted = palloc(sizeof(AimEmitted));
	*candidate->emitted = (AimEmitted){.target = computation->target, .data = {row, row->t_len}};
}

/* Keep the error of a candidate's row.  It counts only if the candidate's turn to fire comes. */
static void
keep_error(ErrorData *error, int number, void *arg)
{
	const Computation *computation = arg;
	AimCandidate *candidate = list_nth(computation->candidates, number);

	candidate->emitted = palloc(sizeof(AimEmitted));
	*candidate->emitted =
		(AimEmitted){.sqlerrcode = error->sqlerrcode,
					 .data = {pstrdup(error->message), strlen(error->message) + 1}};
	aim_match_queue_recover(computation->queue);
}

/*
 * Set "emitted" in a list of a queue's candidates, in the current memory context.  Their targets
 * are taken from the list "*targets", which lives in "context", or added to it.
 */
void
aim_emit_compute(const AimMatchQueue *queue, const List *candidates, List **targets,
				 MemoryContext context)
{
	Computation computation = {targets, context, CurrentMemoryContext, queue, candidates};

	aim_guard_run(list_length(candidates), compute_row, keep_error, &computation);
}

/* Run the INSERT for the rows of an Insertion. */
static void
insert_rows(void *arg)
{
	const Insertion *insertion = arg;
	TupleDesc desc = insertion->target->desc;
	EphemeralNamedRelationData rows = {
		.md = {.name = ROWS_NAME,
			   .tupdesc = desc,
			   .enrtype = ENR_NAMED_TUPLESTORE,
			   .enrtuples = AIM_MAX_EMITTED_ROWS},
		.reldata = insertion->rows,
	};
	StringInfo sql = makeStringInfo();
	int result;

	appendStringInfo(sql, "INSERT INTO %s (", aim_relation_sql(insertion->target->relid));
	for (int i = 0; i < desc->natts; i++)
		appendStringInfo(sql, "%s%s", i > 0 ? ", " : "",
						 quote_identifier(NameStr(TupleDescAttr(desc, i)->attname)));
	appendStringInfoString(sql, ") SELECT * FROM " ROWS_NAME);

	SPI_connect();
	SPI_register_relation(&rows);
	result = SPI_execute_plan(aim_plan_cache_get(sql->data, 0, NULL), NULL, NULL, false, 0);
	if (result < 0)
		elog(ERROR, "could not run \"%s\": %s", sql->data, SPI_result_code_string(result));
	SPI_finish();
}

/*
 * Insert and free the rows of an insertion, if it has begun, and check their deferred constraints.
 */
static void
finish_insertion(AimGuard *guard, Insertion *insertion)
{
	if (insertion->rows == NULL)
		return;
	aim_fault_at_step("emit");
	aim_guard_become(guard, insertion->target->owner, insertion->target->zone);
	aim_deferred_run(insert_rows, insertion);
	tuplestore_end(insertion->rows);
}

/*
 * Insert a list of AimEmitted, none of which is an error, each as its campaign's owner.  The rows
 * for one table keep their order, and take one INSERT for as long as their columns and owner are
 * the same.
 */
void
aim_emit_insert(AimGuard *guard, const List *rows)
{
	while (rows != NIL)
	{
		Oid relid = ((const AimEmitted *) linitial(rows))->target->relid;
		Insertion insertion = {0};
		TupleTableSlot *slot = NULL;
		List *others = NIL;
		ListCell *cell;

		foreach (cell, rows)
		{
			const AimEmitted *row = lfirst(cell);

			if (row->target->relid != relid)
			{
				others = lappend(others, lfirst(cell));
				continue;
			}
			if (row->target != insertion.target)
			{
				finish_insertion(guard, &insertion);
				insertion = (Insertion){row->target, tuplestore_begin_heap(false, false, work_mem)};
				slot = MakeSingleTupleTableSlot(row->target->desc, &TTSOpsMinimalTuple);
			}
			tuplestore_puttupleslot(insertion.rows,
									ExecStoreMinimalTuple(row->data.data, slot, false));
		}
		finish_insertion(guard, &insertion);
		rows = others;
	}
}
