/*
 * steps.c
 *		Trying one event on one attempt of a pattern.
 *
 * An attempt is at the step that took its last event.  The next event is tried on that step, unless
 * it is full, and then on the later ones, for as long as those before have had their least count.
 * The first that fits takes it, or if it has NOT ends the attempt.  A step without "->" is passed
 * over once the attempt has skipped an event.  Nothing is ever given back, so an attempt has just
 * one state.
 *
 * An attempt outlasts a change of its campaign's emit.  It can emit the new row if it takes another
 * event, unless that row needs more of the events that it had taken before than it has kept.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "nodes/nodeFuncs.h"

#include "campaign/match/steps.h"
#include "campaign/table/pattern.h"
#include "campaign/table/rule.h"
#include "matrix/rights.h"

/* A pattern that is ready to run over the match contexts of a binding. */
struct AimPreparedPattern
{
	int nsteps;
	AimPatternStep *steps;
	AimPreparedExpr **conditions; /* by variable; NULL if any event fits */
	bool *reads_values;			  /* by variable: does its condition? */

	/* By value. */
	int nvalues;
	int nown_values; /* the rest are for emit alone */
	int *variables;
	AimPreparedExpr **updates;
	Const **initial;
	AimPacker *packer;
	TupleTableSlot
		*values; /* followed by those to emit, which are NULL until it needs no further event */

	int nemitted;
	AimPreparedExpr **emitted;

	AimPreparedExpr **measures;
	TupleTableSlot *measured;
};

static bool
reads_values(Expr *expr)
{
	ListCell *var;

	foreach (var, aim_condition_vars(expr))
		if (aim_var_column(lfirst(var)).scope == AIM_SCOPE_ATTEMPT)
			return true;
	return false;
}

/* Make the parts of a prepared pattern that need no planning, in the current memory context. */
static AimPreparedPattern *
create_prepared(const AimRule *rule, Const *const *initial)
{
	const AimPattern *pattern = rule->pattern;
	AimPreparedPattern *prepared = palloc0(sizeof(AimPreparedPattern));
	int nvalues = list_length(pattern->values);
	TupleDesc desc = CreateTemplateTupleDesc(nvalues + list_length(rule->emit));

	*prepared = (AimPreparedPattern){
		.nsteps = pattern->nsteps,
		.steps = memcpy(palloc(pattern->nsteps * sizeof(AimPatternStep)), pattern->steps,
						pattern->nsteps * sizeof(AimPatternStep)),
		.conditions = palloc0(pattern->nvariables * sizeof(AimPreparedExpr *)),
		.reads_values = palloc0(pattern->nvariables * sizeof(bool)),
		.nvalues = nvalues,
		.nown_values = nvalues - rule->nemit_values,
		.variables = palloc(nvalues * sizeof(int)),
		.updates = palloc(nvalues * sizeof(AimPreparedExpr *)),
		.initial = palloc(nvalues * sizeof(Const *)),
		.nemitted = list_length(rule->emit),
		.emitted = palloc(list_length(rule->emit) * sizeof(AimPreparedExpr *)),
		.measures = palloc(list_length(pattern->measures) * sizeof(AimPreparedExpr *)),
		.measured = MakeSingleTupleTableSlot(ExecTypeFromTL(pattern->measures), &TTSOpsVirtual),
	};
	for (int i = 0; i < nvalues; i++)
	{
		prepared->variables[i] = ((const AimPatternValue *) list_nth(pattern->values, i))->variable;
		prepared->initial[i] = copyObject(initial[i]);
		TupleDescInitEntry(desc, (AttrNumber) (i + 1), NULL, initial[i]->consttype,
						   initial[i]->consttypmod, 0);
	}
	for (int i = 0; i < prepared->nemitted; i++)
	{
		const Node *expr = (Node *) list_nth_node(TargetEntry, rule->emit, i)->expr;

		TupleDescInitEntry(desc, (AttrNumber) (nvalues + i + 1), NULL, exprType(expr),
						   exprTypmod(expr), 0);
	}
	prepared->packer = aim_packer_create(desc);
	aim_packer_allow_dangling(prepared->packer, NULL);
	prepared->values = MakeSingleTupleTableSlot(desc, &TTSOpsVirtual);
	return prepared;
}

/*
 * Parse and plan a pattern.  The result lives as long as the descriptor; garbage goes to the
 * current memory context.
 */
static AimPreparedPattern *
prepare(const AimMatchDesc *desc, const AimCampaign *campaign)
{
	AimRule rule = aim_rule_of(desc->matrix, campaign);
	const AimPattern *pattern = rule.pattern;
	Const **initial = palloc(list_length(pattern->values) * sizeof(Const *));
	AimPreparedPattern *prepared;
	MemoryContext caller;
	ListCell *cell;

	if (campaign->closes_profile)
		aim_matrix_check_closer(desc->matrix, campaign->owner);
	aim_condition_check_rights(desc->matrix, rule.expr, campaign->owner);
	foreach (cell, pattern->values)
		initial[foreach_current_index(cell)] = aim_pattern_initial_value(lfirst(cell));
	caller = MemoryContextSwitchTo(desc->context);
	prepared = create_prepared(&rule, initial);
	MemoryContextSwitchTo(caller);

	for (int i = 0; i < pattern->nvariables; i++)
	{
		if (pattern->variables[i].condition == NULL)
			continue;
		prepared->conditions[i] =
			aim_reader_prepare_condition(desc, pattern->variables[i].condition, InvalidOid);
		prepared->reads_values[i] = reads_values(pattern->variables[i].condition);
	}
	foreach (cell, pattern->values)
		prepared->updates[foreach_current_index(cell)] =
			aim_reader_prepare(desc, aim_pattern_update(lfirst(cell)), InvalidOid);
	foreach (cell, pattern->measures)
		prepared->measures[foreach_current_index(cell)] =
			aim_reader_prepare(desc, lfirst_node(TargetEntry, cell)->expr, InvalidOid);
	foreach (cell, rule.emit)
		prepared->emitted[foreach_current_index(cell)] =
			aim_reader_prepare(desc, lfirst_node(TargetEntry, cell)->expr, InvalidOid);
	return prepared;
}

/* Unpack an attempt's values for the reader, unless that has been done. */
static void
load_values(AimReader *reader, const AimPreparedPattern *prepared, const AimAttemptData *data)
{
	TupleTableSlot *values = prepared->values;
	StringInfoData packed = {data->values.data, (int) data->values.size_bytes};
	AimSignature signature = data->signature;
	int nkept = data->count > 0 ? prepared->nvalues : 0;

	if (reader->attempt != NULL)
		return;
	if (unlikely(data->predates_emit))
		nkept = signature.ncolumns = Min(signature.ncolumns, prepared->nown_values);
	if (data->count > 0)
		aim_packer_get_row(prepared->packer, &signature, &packed, values);
	for (int i = nkept; i < prepared->nvalues; i++)
	{
		values->tts_values[i] = prepared->initial[i]->constvalue;
		values->tts_isnull[i] = prepared->initial[i]->constisnull;
	}
	reader->attempt = values;
}

/* Return true if the current event meets the condition of a pattern's variable. */
static bool
fits(AimReader *reader, const AimPreparedPattern *prepared, const AimAttemptData *data,
	 int variable)
{
	Datum result;

	if (prepared->reads_values[variable])
		load_values(reader, prepared, data);
	return prepared->conditions[variable] == NULL ||
		   (aim_reader_run(reader, prepared->conditions[variable], &result) &&
			DatumGetBool(result));
}

/* Return true if an attempt needs no further event. */
static bool
is_satisfied(const AimPreparedPattern *prepared, const AimAttemptData *data)
{
	for (int i = data->step + 1; i < prepared->nsteps; i++)
		if (prepared->steps[i].least > 0)
			return false;
	return data->count >= prepared->steps[data->step].least;
}

/* Return true if emit alone needs a value of a step that an attempt has come to. */
static bool
emit_needs_past(const AimPreparedPattern *prepared, const AimAttemptData *data)
{
	for (int i = prepared->nown_values; i < prepared->nvalues; i++)
		for (int step = 0; step <= data->step; step++)
			if (prepared->steps[step].variable == prepared->variables[i])
				return true;
	return false;
}

/* Have the step with this number take the event. */
static AimStepOutcome
take(AimReader *reader, const AimPreparedPattern *prepared, AimAttemptData *data, int number)
{
	TupleTableSlot *values = prepared->values;
	AimStepOutcome outcome = AIM_STEP_TAKES;
	StringInfoData packed;

	/* An update reads no value but its own. */
	load_values(reader, prepared, data);
	data->predates_emit = data->predates_emit && emit_needs_past(prepared, data);
	for (int i = 0; i < prepared->nvalues; i++)
	{
		Datum value;

		if (prepared->variables[i] != prepared->steps[number].variable)
			continue;
		values->tts_isnull[i] = !aim_reader_run(reader, prepared->updates[i], &value);
		values->tts_values[i] = value;
	}

	data->count = number == data->step ? Min(data->count + 1, AIM_ANY_REPEATS - 1) : 1;
	data->step = number;
	data->has_skipped = false;
	if (is_satisfied(prepared, data))
		outcome = prepared->steps[prepared->nsteps - 1].is_negated ? AIM_STEP_AWAITS_LIMIT
																   : AIM_STEP_COMPLETES;
	if (outcome == AIM_STEP_COMPLETES && prepared->nemitted == 0)
		return outcome;

	for (int i = 0, at = prepared->nvalues; i < prepared->nemitted; i++, at++)
		values->tts_isnull[at] =
			outcome == AIM_STEP_TAKES || data->predates_emit ||
			!aim_reader_run(reader, prepared->emitted[i], &values->tts_values[at]);
	initStringInfo(&packed);
	aim_packer_put_row(prepared->packer, &packed, values);
	data->values = (AimBox){packed.data, packed.len};
	data->signature = *aim_packer_signature(prepared->packer);
	return outcome;
}

/*
 * Try the event of the reader's match context on an attempt, and change "*data" as the result says.
 * Call this in the sandbox of the pattern's owner.  It allocates in the current memory context.
 */
AimStepOutcome
aim_steps_try(AimReader *reader, AimStateful *pattern, AimAttemptData *data)
{
	const AimPreparedPattern *prepared;
	bool can_wait = false;
	bool passes_strict = false;
	int number;

	if (unlikely(pattern->prepared == NULL))
		pattern->prepared = prepare(reader->desc, pattern->campaign);
	prepared = pattern->prepared;

	reader->attempt = NULL;
	for (number = data->step; number < prepared->nsteps; number++)
	{
		const AimPatternStep *step = &prepared->steps[number];
		int32 count = number == data->step ? data->count : 0;

		if (count < step->most && (step->is_relaxed || !data->has_skipped))
		{
			if (fits(reader, prepared, data, step->variable))
				return step->is_negated ? AIM_STEP_ENDS : take(reader, prepared, data, number);
			can_wait |= step->is_relaxed && !step->is_negated;
			passes_strict |= !step->is_relaxed;
		}
		if (count < step->least)
			break;
	}

	/* One that has got past all steps waits for the time limit. */
	if (data->count == 0 || (!can_wait && number < prepared->nsteps))
		return AIM_STEP_ENDS;
	data->has_skipped |= passes_strict;
	return passes_strict ? AIM_STEP_SKIPS : AIM_STEP_IGNORES;
}

/*
 * Compute the measures of the attempt that has just taken an event in aim_steps_try().  The slot
 * has their names, and is good until the next call.
 */
const TupleTableSlot *
aim_steps_measure(AimReader *reader, const AimStateful *pattern)
{
	TupleTableSlot *measured = pattern->prepared->measured;

	for (int i = 0; i < measured->tts_tupleDescriptor->natts; i++)
		measured->tts_isnull[i] =
			!aim_reader_run(reader, pattern->prepared->measures[i], &measured->tts_values[i]);
	return measured;
}

/*
 * Unpack the values that an attempt which has matched is to emit, in the current memory context.
 * Call this in the sandbox of the pattern's owner.
 */
void
aim_steps_read_emitted(const AimMatchDesc *desc, AimStateful *pattern, const AimAttemptData *data,
					   Datum *values, bool *nulls)
{
	StringInfoData packed = {data->values.data, (int) data->values.size_bytes};
	const AimPreparedPattern *prepared;

	if (unlikely(pattern->prepared == NULL))
		pattern->prepared = prepare(desc, pattern->campaign);
	prepared = pattern->prepared;
	aim_packer_get_row(prepared->packer, &data->signature, &packed, prepared->values);
	memcpy(values, prepared->values->tts_values + prepared->nvalues,
		   prepared->nemitted * sizeof(Datum));
	memcpy(nulls, prepared->values->tts_isnull + prepared->nvalues,
		   prepared->nemitted * sizeof(bool));
}
