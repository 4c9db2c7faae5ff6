/*
 * compile.c
 *		Compiling campaigns into the conjuncts from which blocks are built.
 *
 * A condition that cannot be compiled, say because its owner is gone, is entered as one that may
 * always be true.  The executor then raises the error for each event, and on_error applies.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "utils/memutils.h"

#include "campaign/index/compile.h"
#include "campaign/table/pattern.h"
#include "campaign/table/rule.h"
#include "campaign/table/searches.h"
#include "expr/guard.h"

typedef struct Compiler
{
	const AimMatrix *matrix;
	AimOperandSet *operands;
	const List *campaigns;
	MemoryContext scratch; /* for one campaign */
} Compiler;

/* Make an AimCompiled for aim_compile_all() to fill in.  The campaign is not copied. */
AimCompiled *
aim_compiled_create(const AimCampaign *campaign, int position)
{
	AimCompiled *compiled = palloc(sizeof(AimCompiled));

	*compiled = (AimCompiled){campaign, position};
	return compiled;
}

/* Add to each conjunct that the event's time is between valid_from and valid_to. */
static List *
restrict_to_validity(const AimOperandMaker *maker, List *conjuncts, const AimCampaign *campaign)
{
	AimCut cuts[] = {{campaign->valid_from}, {campaign->valid_to}};
	bool has_start = campaign->valid_from != DT_NOBEGIN;
	bool has_end = campaign->valid_to != DT_NOEND;
	AimOperand *time;
	AimScalar scalar;
	bool saturates;

	if (campaign->valid_from == campaign->valid_to)
		return NIL;
	if (!has_start && !has_end)
		return conjuncts;

	time = aim_operand_with_ordinals(
		maker,
		(Expr *) makeVar(AIM_SCOPE_TIME, AIM_TIME_OF_EVENT, TIMESTAMPTZOID, -1, InvalidOid, 0),
		&scalar, &saturates);
	return aim_normalize_restrict(
		conjuncts, aim_predicate_create(time, !has_start, cuts + !has_start, has_start + has_end));
}

/* Copy conjuncts, with their predicates and constants, to the current memory context. */
static List *
copy_conjuncts(const List *conjuncts)
{
	List *copies = NIL;
	ListCell *cell;
	ListCell *predicate;

	foreach (cell, conjuncts)
	{
		AimConjunct *copy = memcpy(palloc(sizeof(AimConjunct)), lfirst(cell), sizeof(AimConjunct));

		copy->predicates = list_copy(copy->predicates);
		foreach (predicate, copy->predicates)
			lfirst(predicate) = aim_predicate_copy(lfirst(predicate));
		copies = lappend(copies, copy);
	}
	return copies;
}

/* List the columns and the relations that a rule names, in "context". */
static void
keep_columns(AimCompiled *compiled, const AimMatrix *matrix, const AimRule *rule,
			 MemoryContext context)
{
	const List *relids = aim_rule_relations(rule);
	int count;
	const AimColumnRef *columns = aim_searches_list_columns(matrix, rule->expr, &count);

	compiled->columns =
		memcpy(MemoryContextAlloc(context, (count + list_length(relids)) * sizeof(AimColumnRef)),
			   columns, count * sizeof(AimColumnRef));
	compiled->nshown = count;
	for (int i = 0; i < list_length(relids); i++)
		compiled->columns[count++] =
			(AimColumnRef){AIM_SCOPE_RELATION, (int32) list_nth_oid(relids, i)};
	compiled->ncolumns = count;
	if (rule->emit != NIL)
		aim_searches_list_columns(matrix, rule->condition, &compiled->nshown);
}

/*
 * Return the conjuncts for the events that may start an attempt of a pattern.  They are inexact, so
 * that the index counts no match, and campaign/firing/patterns.c gets to decide.
 */
static List *
normalize_start(const AimOperandMaker *maker, AimCompiled *compiled, const AimPattern *pattern)
{
	List *conjuncts;
	ListCell *cell;

	compiled->summary = (AimPatternSummary){
		pattern->within_us, pattern->steps[pattern->nsteps - 1].is_negated, pattern->overlaps};
	conjuncts = aim_normalize(maker, aim_pattern_start_condition(pattern));
	foreach (cell, conjuncts)
		((AimConjunct *) lfirst(cell))->exact = false;
	return conjuncts;
}

/* Compile one campaign as its owner.  Runs in a guard, which calls failed() on an error. */
static void
compile_one(AimGuard *guard, int number, void *arg)
{
	const Compiler *compiler = arg;
	AimCompiled *compiled = list_nth(compiler->campaigns, number);
	const AimCampaign *campaign = compiled->campaign;
	AimOperandMaker maker = {compiler->matrix, campaign->owner, compiler->operands};
	MemoryContext caller;
	AimRule rule;
	List *conjuncts;

	if (!aim_campaign_is_indexed(campaign))
		return;

	MemoryContextReset(compiler->scratch);
	caller = MemoryContextSwitchTo(compiler->scratch);
	compiled->is_broken = true;
	aim_guard_become(guard, campaign->owner, compiler->matrix->zone);
	rule = aim_rule_of(compiler->matrix, campaign);
	keep_columns(compiled, compiler->matrix, &rule, caller);
	compiled->is_broken = false;

	conjuncts = rule.pattern != NULL ? normalize_start(&maker, compiled, rule.pattern)
									 : aim_normalize(&maker, rule.condition);
	conjuncts = restrict_to_validity(&maker, conjuncts, campaign);
	MemoryContextSwitchTo(caller);
	compiled->conjuncts = copy_conjuncts(conjuncts);
}

/* Give a campaign that raised an error one inexact conjunct, so that the executor runs it. */
static void
failed(ErrorData *error, int number, void *arg)
{
	const Compiler *compiler = arg;
	AimCompiled *compiled = list_nth(compiler->campaigns, number);
	AimOperandMaker maker = {compiler->matrix, compiled->campaign->owner, compiler->operands};

	compiled->conjuncts = restrict_to_validity(&maker, aim_normalize_unknown(), compiled->campaign);
}

/*
 * Compile a list of AimCompiled, adding their operands to "operands".  The results are in the
 * current memory context.  A campaign's own error is caught, and leaves it to the executor.
 */
void
aim_compile_all(const AimMatrix *matrix, AimOperandSet *operands, const List *campaigns)
{
	Compiler compiler = {matrix, operands, campaigns};

	compiler.scratch = AllocSetContextCreate(CurrentMemoryContext, "aim compile", 64 * 1024,
											 64 * 1024, ALLOCSET_DEFAULT_MAXSIZE);
	aim_guard_run(list_length(campaigns), compile_one, failed, &compiler);
	MemoryContextDelete(compiler.scratch);
}
