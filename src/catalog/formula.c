/*
 * formula.c
 *		Attributes that are computed from other columns when they are read.
 *
 * A formula has no state.  It is made ready for the executor when it is first read, and is kept
 * with its matrix, which is compiled anew whenever a function changes.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"

#include "catalog/division.h"
#include "catalog/expression.h"
#include "catalog/formula.h"
#include "catalog/sandbox.h"

typedef struct AimFormula
{
	AimColumns *columns; /* those that it names */
	bool plain;
	ExprState *state;
	ExprContext *econtext;
} AimFormula;

/* One profile with nothing in a window must not make the whole matrix unreadable. */
static Node *
guard_divisions(Node *node, void *context)
{
	node = expression_tree_mutator(node, guard_divisions, context);
	if (node != NULL)
		aim_division_guard(node);
	return node;
}

/* The columns that a formula names, in the current memory context. */
AimColumns *
aim_formula_columns(const AimMatrix *matrix, int attribute)
{
	const AimAttributeDefinition *definition = list_nth(matrix->definition->attributes, attribute);
	Bitmapset *attnos = NULL;

	pull_varattnos((Node *) definition->formula, 1, &attnos);
	return aim_columns_choose(matrix, attnos);
}

static AimFormula *
prepare(const AimMatrix *matrix, int attribute)
{
	const AimAttributeDefinition *definition = list_nth(matrix->definition->attributes, attribute);
	MemoryContext caller;
	AimFormula *formula;
	AimSandbox sandbox;

	if (likely(matrix->formulas[attribute] != NULL))
		return matrix->formulas[attribute];

	caller = MemoryContextSwitchTo(matrix->context);
	formula = palloc(sizeof(AimFormula));
	formula->columns = aim_formula_columns(matrix, attribute);
	formula->plain = aim_expression_is_plain(definition->formula);
	formula->econtext = CreateStandaloneExprContext();
	formula->econtext->ecxt_scantuple = MakeSingleTupleTableSlot(matrix->tupdesc, &TTSOpsVirtual);

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	formula->state = ExecInitExpr(
		expression_planner((Expr *) guard_divisions((Node *) definition->formula, NULL)), NULL);
	aim_sandbox_leave(&sandbox);
	MemoryContextSwitchTo(caller);
	return matrix->formulas[attribute] = formula;
}

/*
 * The formula as it is run, or NULL unless it can be run anywhere; see aim_expression_is_plain().
 */
Expr *
aim_formula_plain_expression(const AimMatrix *matrix, int attribute)
{
	const AimAttributeDefinition *definition = list_nth(matrix->definition->attributes, attribute);

	return aim_expression_is_plain(definition->formula) ? prepare(matrix, attribute)->state->expr
														: NULL;
}

/* The formula's value, made in the current memory context; false for NULL. */
bool
aim_formula_read(const AimMatrix *matrix, int attribute, const AimProfile *profile, uint64 key_word,
				 Datum *value)
{
	const AimFormula *formula = prepare(matrix, attribute);
	AimSandbox sandbox;
	bool isnull;

	check_stack_depth();
	CHECK_FOR_INTERRUPTS();
	aim_columns_fill(formula->columns, profile, key_word, formula->econtext->ecxt_scantuple);

	if (!formula->plain)
		aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	*value = ExecEvalExpr(formula->state, formula->econtext, &isnull);
	if (!formula->plain)
		aim_sandbox_leave(&sandbox);
	return !isnull;
}
