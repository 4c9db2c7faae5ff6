/*
 * partial.c
 *		The rows that a vector scan gives to a Finalize Aggregate.
 *
 * A group's key has a word for each group key that reads the matrix, which is its ordinal or code.
 * It has another for each join inner that the other group keys read, which is a row number.  A
 * profile that is left to the executor joins no group, and is returned as a partial result of its
 * own.
 */
#include "postgres.h"

#include "executor/executor.h"

#include "scan/partial.h"
#include "vector/groups.h"
#include "vector/translate.h"

struct AimPartials
{
	const List *outputs;
	const AimTexts *texts;
	List *keys; /* vectors for the group keys that read the matrix */
	List *vector_aggs;
	List *vectors;		 /* the keys and the aggregates' inputs */
	List *inners;		 /* the join inners that group keys read */
	const int64 **words; /* room for the vectors of a group's key */
	AimGroups *groups;
	bool is_draining; /* the groups are being returned */
	uint32 next_group;
};

/*
 * Translate a group key.  It can turn out inexact because a parameter has a scale that the planner
 * could not know, and then every profile falls back to the executor.
 */
static AimVector *
translate_key(AimVectorBatch *batch, Expr *expr, PlanState *node)
{
	AimVector *vector = aim_translate(batch, expr, node);

	return aim_vector_is_exact(vector) ? vector : aim_vector_constant(vector->scalar, AIM_UNUSUAL);
}

/*
 * Set up the partial aggregation for a list of AimOutput, in the current memory context.  This adds
 * the columns that it reads to the vector batch.
 */
AimPartials *
aim_partials_create(const List *outputs, const List *inners, AimVectorBatch *batch, PlanState *node)
{
	AimPartials *partials = palloc0(sizeof(AimPartials));
	int nwords;
	ListCell *cell;

	partials->outputs = outputs;
	partials->texts = batch->texts;
	foreach (cell, outputs)
	{
		const AimOutput *output = lfirst(cell);

		if (IsA(output->expr, Aggref))
			partials->vector_aggs = lappend(
				partials->vector_aggs, aim_vector_agg_create(batch, (Aggref *) output->expr, node));
		else if (output->reads_matrix)
			partials->keys = lappend(partials->keys, translate_key(batch, output->expr, node));
	}

	partials->vectors = list_copy(partials->keys);
	foreach (cell, partials->vector_aggs)
		if (((AimVectorAgg *) lfirst(cell))->input != NULL)
			partials->vectors = lappend(partials->vectors, ((AimVectorAgg *) lfirst(cell))->input);
	foreach (cell, inners)
		if (((AimJoinInner *) lfirst(cell))->grouped != NULL)
			partials->inners = lappend(partials->inners, lfirst(cell));

	nwords = list_length(partials->keys) + list_length(partials->inners);
	partials->words = palloc(nwords * sizeof(int64 *));
	partials->groups = aim_groups_create(nwords, partials->vector_aggs);
	return partials;
}

/*
 * Add the selected profiles to their groups.  Those with an AIM_UNUSUAL key or aggregate input are
 * left to the executor.
 */
void
aim_partials_add(AimPartials *partials, AimVectorBatch *batch)
{
	int word = 0;
	ListCell *cell;

	aim_vector_fall_back_unusual(partials->vectors, batch);
	foreach (cell, partials->keys)
		partials->words[word++] = aim_vector_run(lfirst(cell), batch);
	foreach (cell, partials->inners)
		partials->words[word++] = aim_join_inner_words(lfirst(cell), batch);
	aim_groups_add(partials->groups, batch, partials->words);
}

static NullableDatum
evaluate(ExprState *state, ExprContext *econtext)
{
	NullableDatum result;

	result.value = ExecEvalExpr(state, econtext, &result.isnull);
	return result;
}

static void
set_output(const AimOutput *output, NullableDatum datum, ExprContext *econtext)
{
	econtext->ecxt_scantuple->tts_values[output->position] = datum.value;
	econtext->ecxt_scantuple->tts_isnull[output->position] = datum.isnull;
}

static NullableDatum
key_datum(const AimPartials *partials, const AimVector *key, int64 word)
{
	if (word == AIM_NULL)
		return (NullableDatum){0, true};
	if (aim_vector_is_text(key))
		return (NullableDatum){aim_texts_decode(partials->texts, word)};
	return (NullableDatum){aim_scalar_from_ordinal(&key->scalar, word)};
}

/* Put a group's keys and partial states in the scan tuple. */
static void
store_group(const AimPartials *partials, uint32 group, ExprContext *econtext)
{
	const AimGroups *groups = partials->groups;
	const int64 *words = groups->words + (Size) group * groups->nwords;
	int key = 0;
	int vector_agg = 0;
	ListCell *cell;

	foreach (cell, partials->inners)
		aim_join_inner_store_row(
			lfirst(cell), (int32) words[list_length(partials->keys) + foreach_current_index(cell)],
			econtext->ecxt_scantuple);

	foreach (cell, partials->outputs)
	{
		const AimOutput *output = lfirst(cell);

		if (IsA(output->expr, Aggref))
		{
			set_output(output,
					   aim_vector_agg_state(list_nth(partials->vector_aggs, vector_agg),
											&groups->totals[vector_agg][group]),
					   econtext);
			vector_agg++;
		}
		else if (output->reads_matrix)
		{
			set_output(output, key_datum(partials, list_nth(partials->keys, key), words[key]),
					   econtext);
			key++;
		}
		else
			set_output(output, evaluate(output->value, econtext), econtext);
	}
}

/*
 * Put the next group in the scan tuple, with values in the current memory context.  Groups are
 * returned once they or their texts outgrow work_mem, or after the last stripe ("is_last"). Returns
 * false if it is not yet time, or all have been returned; they are then cleared.
 */
bool
aim_partials_take_group(AimPartials *partials, bool is_last, ExprContext *econtext)
{
	partials->is_draining |=
		is_last || aim_groups_are_many(partials->groups) || aim_texts_are_many(partials->texts);
	if (!partials->is_draining)
		return false;
	if (partials->next_group < partials->groups->count)
	{
		store_group(partials, partials->next_group++, econtext);
		return true;
	}

	aim_groups_clear(partials->groups);
	partials->next_group = 0;
	partials->is_draining = false;
	return false;
}

/* Evaluate an aggregate's argument: NULL if its FILTER fails, and any other value for count(*). */
static NullableDatum
argument_of(const AimOutput *aggregate, ExprContext *econtext)
{
	if (!ExecQual(aggregate->filter, econtext))
		return (NullableDatum){0, true};
	return aggregate->value != NULL ? evaluate(aggregate->value, econtext) : (NullableDatum){0};
}

/*
 * Compute the group keys and partial states for the single joined row in the scan tuple, and put
 * them in that tuple.  This is how a profile that was left to the executor is aggregated.
 */
void
aim_partials_of_row(const AimPartials *partials, ExprContext *econtext)
{
	int vector_agg = 0;
	ListCell *cell;

	foreach (cell, partials->outputs)
	{
		const AimOutput *output = lfirst(cell);

		if (IsA(output->expr, Aggref))
			set_output(output,
					   aim_vector_agg_state_of_one(list_nth(partials->vector_aggs, vector_agg++),
												   argument_of(output, econtext)),
					   econtext);
		else
			set_output(output, evaluate(output->value, econtext), econtext);
	}
}
