/*
 * formula.c
 *		Attributes that are computed from other columns when they are read.
 *
 * A formula has no state.  It is made ready for the executor when it is first read, and is kept
 * with its matrix, which is compiled anew whenever a function changes.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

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

static bool
is_division(const Node *node)
{
	const char *name = NULL;

	if (IsA(node, OpExpr) && ((const OpExpr *) node)->opno < FirstNormalObjectId)
		name = get_opname(((const OpExpr *) node)->opno);
	else if (IsA(node, FuncExpr) && ((const FuncExpr *) node)->funcid < FirstNormalObjectId)
		name = get_func_name(((const FuncExpr *) node)->funcid);

	return name != NULL && (strcmp(name, "/") == 0 || strcmp(name, "%") == 0 ||
							strcmp(name, "div") == 0 || strcmp(name, "mod") == 0);
}

/* NULLIF(divisor, 0) */
static Node *
make_nonzero(Node *divisor)
{
	Oid type = exprType(divisor);
	const TypeCacheEntry *entry = lookup_type_cache(type, TYPECACHE_EQ_OPR);
	Oid input_function;
	Oid parameter;
	Const *zero;
	Expr *test;

	getTypeInputInfo(type, &input_function, &parameter);
	zero =
		makeConst(type, -1, InvalidOid, entry->typlen,
				  OidInputFunctionCall(input_function, "0", parameter, -1), false, entry->typbyval);
	test = make_opclause(entry->eq_opr, type, false, (Expr *) divisor, (Expr *) zero, InvalidOid,
						 InvalidOid);
	NodeSetTag(test, T_NullIfExpr);
	return (Node *) test;
}

/* One profile with nothing in a window must not make the whole matrix unreadable. */
static Node *
guard_divisions(Node *node, void *context)
{
	List *arguments;
	char category;
	bool preferred;

	node = expression_tree_mutator(node, guard_divisions, context);
	if (node == NULL || !is_division(node))
		return node;

	arguments = IsA(node, OpExpr) ? ((OpExpr *) node)->args : ((FuncExpr *) node)->args;
	get_type_category_preferred(exprType(llast(arguments)), &category, &preferred);
	if (category == TYPCATEGORY_NUMERIC)
		llast(arguments) = make_nonzero(llast(arguments));
	return node;
}

static AimFormula *
prepare(const AimMatrix *matrix, int attribute)
{
	const AimAttributeDefinition *definition = list_nth(matrix->definition->attributes, attribute);
	MemoryContext caller;
	Bitmapset *attnos = NULL;
	AimFormula *formula;
	AimSandbox sandbox;

	if (likely(matrix->formulas[attribute] != NULL))
		return matrix->formulas[attribute];

	caller = MemoryContextSwitchTo(matrix->context);
	formula = palloc(sizeof(AimFormula));
	pull_varattnos((Node *) definition->formula, 1, &attnos);
	formula->columns = aim_columns_choose(matrix, attnos);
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

const AimColumns *
aim_formula_columns(const AimMatrix *matrix, int attribute)
{
	return prepare(matrix, attribute)->columns;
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
