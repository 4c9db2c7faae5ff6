/*
 * translate.c
 *		Turning SQL expressions into vectors.
 *
 * The planner translates an expression to see whether that is possible, and the executor translates
 * it again, with the values of parameters.  Translation must then succeed whatever those values
 * are.  So a value that vectors cannot hold becomes the constant AIM_UNUSUAL, which leaves the
 * profiles to the executor.
 *
 * Each from_* and make_* function returns NULL for what it cannot translate.  The make_* functions
 * also take NULL for an operand, and pass it on.
 */
#include "postgres.h"

#include "access/nbtree.h"
#include "access/transam.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "parser/parse_coerce.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/numeric.h"

#include "aggregate/ordering.h"
#include "matrix/columns.h"
#include "vector/numbers.h"
#include "vector/translate.h"

/* The limit on the nodes of one expression.  Each needs an array, and a pass over it. */
#define AIM_MAX_TERMS 256

/* The largest scale of a numeric constant.  More would leave too little for its products. */
#define AIM_MAX_CONSTANT_SCALE 9

typedef struct Translator
{
	AimVectorBatch *batch;
	PlanState *node;   /* NULL while planning */
	const Expr *whole; /* the root of the expression */
	int nterms;
} Translator;

static AimVector *from_expr(Translator *translator, Expr *expr);

static AimScalar
boolean(void)
{
	return aim_scalar_describe(BOOLOID, -1);
}

/*
 * Return true if a subexpression may be evaluated once, before the first profile is read.
 *
 * Constants and external parameters always may.  Anything else could raise an error, so it
 * qualifies only as one side of a comparison that is the whole expression, as an index's scan key
 * does.  Deeper down, a CASE or an AND may be meant to keep it from being evaluated.
 */
static bool
is_constant(const Translator *translator, Expr *expr)
{
	const OpExpr *whole = (const OpExpr *) translator->whole;

	if (IsA(expr, Const) || (IsA(expr, Param) && ((Param *) expr)->paramkind == PARAM_EXTERN))
		return true;
	return IsA(whole, OpExpr) && whole->opresulttype == BOOLOID &&
		   list_member_ptr(whole->args, expr) && !contain_var_clause((Node *) expr) &&
		   !contain_volatile_functions((Node *) expr) && !contain_subplans((Node *) expr);
}

/*
 * Evaluate an expression that is_constant() has accepted.  Returns false if it is NULL, and while
 * planning also if it is not a Const.
 */
static bool
evaluate(const Translator *translator, Expr *expr, Datum *value)
{
	bool isnull;

	if (IsA(expr, Const))
	{
		*value = ((Const *) expr)->constvalue;
		return !((Const *) expr)->constisnull;
	}
	if (translator->node == NULL)
		return false;

	/* Give it no parent node, or JIT would compile it, and again at each rescan. */
	*value = ExecEvalExpr(ExecInitExpr(expr, NULL), translator->node->ps_ExprContext, &isnull);
	return !isnull;
}

/* Return a vector for a text of the query.  Every text vector has this type, even for varchar. */
static AimVector *
make_text(const Translator *translator, const Datum *value)
{
	return aim_vector_constant(
		aim_scalar_describe(TEXTOID, -1),
		value != NULL ? aim_texts_encode_constant(translator->batch->texts, *value) : AIM_NULL);
}

/* Translate an expression that is_constant() has accepted. */
static AimVector *
from_constant(const Translator *translator, Expr *expr)
{
	Oid type = getBaseType(exprType((Node *) expr));
	AimVector *vector = aim_vector_constant(
		type == NUMERICOID ? aim_scalar_scaled(0) : aim_scalar_describe(type, -1), AIM_NULL);
	bool fits = true;
	Datum value;

	if (aim_type_is_text(type))
		return make_text(translator, evaluate(translator, expr, &value) ? &value : NULL);
	if (!aim_scalar_has_ordinals(&vector->scalar))
		return NULL;
	if (!evaluate(translator, expr, &value))
		return vector;

	if (type == NUMERICOID && !numeric_is_nan(DatumGetNumeric(value)) &&
		!numeric_is_inf(DatumGetNumeric(value)))
	{
		int scale = DatumGetInt32(DirectFunctionCall1(numeric_scale, value));

		fits = scale <= AIM_MAX_CONSTANT_SCALE;
		vector->scalar.scale = fits ? scale : 0;
	}
	if (fits && aim_vector_ordinal_of(vector, value, &vector->constant))
		return vector;
	vector->constant = AIM_UNUSUAL;
	return IsA(expr, Const) ? NULL : vector;
}

/*
 * Translate a column of the matrix, adding it to the vector batch.  A formula is replaced by its
 * expression.
 */
static AimVector *
from_column(Translator *translator, const Var *var)
{
	const AimMatrix *matrix = translator->batch->matrix;
	int number = var->varattno > 0
					 ? matrix->columns[var->varattno - 1] - aim_matrix_first_attribute(matrix)
					 : -1;
	AimColumnSource source;
	AimVector *vector;

	Assert(var->varattno <= matrix->tupdesc->natts);
	if (number >= 0 && matrix->attributes[number].aggregate == NULL)
	{
		Expr *formula = aim_formula_plain_expression(matrix, number);

		return formula != NULL ? from_expr(translator, formula) : NULL;
	}
	if (var->varattno <= 0 ||
		!aim_column_source_describe(matrix, aim_matrix_first_equivalent(matrix, var->varattno),
									&source))
		return NULL;

	vector = aim_vector_create(AIM_VECTOR_COLUMN,
							   source.attribute != NULL ? source.attribute->result
														: aim_scalar_describe(var->vartype, -1),
							   NULL, NULL);
	if (source.is_text)
		vector->scalar = aim_scalar_describe(TEXTOID, -1);
	vector->column = aim_vector_batch_add_column(translator->batch, &source);
	return vector;
}

/* Build "a OR b" if "decisive" is true, and "a AND b" if it is false. */
static AimVector *
make_logic(bool decisive, AimVector *a, AimVector *b)
{
	AimVector *vector;

	if (a == NULL || b == NULL)
		return NULL;
	vector = aim_vector_create(AIM_VECTOR_LOGIC, boolean(), a, b);
	vector->constant = decisive;
	return vector;
}

/* Build the test "low <= operand < end" on ordinals, or its negation. */
static AimVector *
make_between(AimVector *operand, int128 low, int128 end, bool negated)
{
	AimVector *vector;

	if (operand == NULL)
		return NULL;
	vector = aim_vector_create(AIM_VECTOR_BETWEEN, boolean(), operand, NULL);
	vector->range = low < end ? (AimRange){(int64) low, (int64) (end - 1)} : (AimRange){1, 0};
	vector->negated = negated;
	return vector;
}

static AimVector *
make_null_test(AimVector *operand, bool negated)
{
	AimVector *vector;

	if (operand == NULL)
		return NULL;
	vector = aim_vector_create(AIM_VECTOR_IS_NULL, boolean(), operand, NULL);
	vector->negated = negated;
	return vector;
}

/*
 * Build a comparison with a constant, as a test for a range of ordinals.  The server's own btree
 * comparison "function" finds the range, so the constant may be of another type.  "constant" is
 * NULL for SQL's NULL.
 */
static AimVector *
compare_with_constant(AimVector *operand, Oid function, int strategy, const Datum *constant)
{
	AimOrdering ordering = {operand->scalar};
	int128 start = operand->scalar.lowest;
	int128 end = (int128) operand->scalar.highest + 1;
	AimBoundaries at;

	if (constant == NULL)
		return aim_vector_choose(make_between(operand, 0, 0, false),
								 aim_vector_constant(boolean(), AIM_NULL), NULL);

	fmgr_info(function, &ordering.compare);
	at = aim_ordering_locate(&ordering, *constant);
	switch (strategy)
	{
		case BTLessStrategyNumber:
			return make_between(operand, start, at.equal, false);
		case BTLessEqualStrategyNumber:
			return make_between(operand, start, at.greater, false);
		case BTGreaterEqualStrategyNumber:
			return make_between(operand, at.equal, end, false);
		case BTGreaterStrategyNumber:
			return make_between(operand, at.greater, end, false);
		default:
			return make_between(operand, at.equal, at.greater, strategy == AIM_NOT_EQUAL_STRATEGY);
	}
}

/* Build a comparison of two vectors, for a btree strategy number or AIM_NOT_EQUAL_STRATEGY. */
static AimVector *
compare_vectors(AimVector *a, AimVector *b, int strategy)
{
	bool is_approximate = b != NULL && (a->is_approximate || b->is_approximate);
	AimVector *vector;

	if (b == NULL || !aim_numbers_align(&a, &b))
		return NULL;
	vector = aim_vector_create(AIM_VECTOR_COMPARE, boolean(), a, b);
	vector->how = (AimComparing){
		.if_less = strategy <= BTLessEqualStrategyNumber || strategy == AIM_NOT_EQUAL_STRATEGY,
		.if_equal =
			strategy >= BTLessEqualStrategyNumber && strategy <= BTGreaterEqualStrategyNumber,
		.if_greater = strategy >= BTGreaterEqualStrategyNumber,
		.of_floats = a->scalar.form == AIM_FORM_FLOAT,
		.is_approximate = is_approximate,
	};
	return vector;
}

/*
 * Build a comparison of two texts.  Only "=" and "<>" qualify, and only in a collation under which
 * equal texts have equal bytes.
 */
static AimVector *
compare_texts(AimVector *a, AimVector *b, Oid opno, Oid collation)
{
	Oid function = get_opcode(opno);

	if ((function != F_TEXTEQ && function != F_TEXTNE) || !OidIsValid(collation) ||
		!get_collation_isdeterministic(collation))
		return NULL;
	return compare_vectors(a, b,
						   function == F_TEXTEQ ? BTEqualStrategyNumber : AIM_NOT_EQUAL_STRATEGY);
}

/* Translate "left opno right".  "operand" is the translation of "left". */
static AimVector *
from_comparison(Translator *translator, Oid opno, Oid collation, Expr *left, AimVector *operand,
				Expr *right)
{
	AimOperator meaning;
	Oid function = aim_ordering_of_operator(opno, exprType((Node *) left), &meaning);
	Datum constant;

	if (operand == NULL || !OidIsValid(function))
		return NULL;
	if (aim_vector_is_text(operand))
		return compare_texts(operand, from_expr(translator, right), opno, collation);
	if (operand->is_approximate || !is_constant(translator, right))
		return compare_vectors(operand, from_expr(translator, right), meaning.strategy);
	return compare_with_constant(operand, function, meaning.strategy,
								 evaluate(translator, right, &constant) ? &constant : NULL);
}

/* Translate a binary arithmetic operator, or a unary minus. */
static AimVector *
from_arithmetic(Translator *translator, const OpExpr *expr, AimArithmetic operation)
{
	AimVector *b = from_expr(translator, llast(expr->args));
	AimVector *a = NULL;
	AimVector *result;

	if (b != NULL && list_length(expr->args) == 2)
		a = from_expr(translator, linitial(expr->args));
	else if (b != NULL && operation == AIM_SUBTRACT)
		a = aim_vector_constant(b->scalar,
								b->scalar.form == AIM_FORM_FLOAT ? aim_float_to_ordinal(-0.0) : 0);
	if (a == NULL)
		return NULL;

	/* At execution this can fail for a parameter whose scale the planner could not know. */
	result = aim_numbers_operate(operation, a, b, expr->opresulttype);
	if (result == NULL && translator->node != NULL && expr->opresulttype == NUMERICOID)
		return aim_vector_constant(aim_scalar_scaled(0), AIM_UNUSUAL);
	return result;
}

/*
 * Translate an arithmetic or comparison operator.  A comparison's constant is moved to the right.
 */
static AimVector *
from_operator(Translator *translator, const OpExpr *expr)
{
	static const char *const names[] = {[AIM_ADD] = "+",
										[AIM_SUBTRACT] = "-",
										[AIM_MULTIPLY] = "*",
										[AIM_DIVIDE] = "/",
										[AIM_MODULO] = "%"};
	bool commuted = is_constant(translator, linitial(expr->args));
	Expr *left = commuted ? llast(expr->args) : linitial(expr->args);

	for (int i = 0; expr->opno < FirstGenbkiObjectId && i < lengthof(names); i++)
		if (strcmp(get_opname(expr->opno), names[i]) == 0)
			return from_arithmetic(translator, expr, i);

	if (list_length(expr->args) != 2)
		return NULL;
	return from_comparison(translator, commuted ? get_commutator(expr->opno) : expr->opno,
						   expr->inputcollid, left, from_expr(translator, left),
						   commuted ? linitial(expr->args) : llast(expr->args));
}

/* Translate "operand op ANY (constants)", or ALL, into a chain of ORs or ANDs. */
static AimVector *
from_list(Translator *translator, const ScalarArrayOpExpr *expr)
{
	const Const *array = lsecond(expr->args);
	AimVector *operand = from_expr(translator, linitial(expr->args));
	AimOperator meaning;
	Oid function = aim_ordering_of_operator(expr->opno, exprType(linitial(expr->args)), &meaning);
	AimVector *result = NULL;
	ArrayIterator iterator;
	Datum element;
	bool isnull;

	if (operand == NULL || operand->is_approximate || !OidIsValid(function) || !IsA(array, Const) ||
		array->constisnull)
		return NULL;

	iterator = array_create_iterator(DatumGetArrayTypeP(array->constvalue), 0, NULL);
	while (array_iterate(iterator, &element, &isnull))
	{
		const Datum *constant = isnull ? NULL : &element;
		AimVector *test =
			aim_vector_is_text(operand)
				? compare_texts(operand, make_text(translator, constant), expr->opno,
								expr->inputcollid)
				: compare_with_constant(operand, function, meaning.strategy, constant);

		if (test == NULL || (translator->nterms += 2) > AIM_MAX_TERMS)
			return NULL;
		result = result != NULL ? make_logic(expr->useOr, result, test) : test;
	}
	return result;
}

/* Translate AND, OR or NOT. */
static AimVector *
from_logic(Translator *translator, const BoolExpr *expr)
{
	AimVector *result = from_expr(translator, linitial(expr->args));

	if (expr->boolop == NOT_EXPR)
		return make_between(result, false, true, false);
	for (int i = 1; result != NULL && i < list_length(expr->args); i++)
		result = make_logic(expr->boolop == OR_EXPR, result,
							from_expr(translator, list_nth(expr->args, i)));
	return result;
}

/*
 * Build CASE WHEN condition THEN a ELSE otherwise END.  Numerics of different scales are brought to
 * a common one, and the result is then marked as rescaled.
 */
static AimVector *
make_choice(Translator *translator, AimVector *condition, AimVector *a, Expr *otherwise)
{
	AimVector *result;
	AimVector *b;
	bool differ;

	if (condition == NULL || a == NULL)
		return NULL;
	if (IsA(otherwise, Const) && ((Const *) otherwise)->constisnull)
		return aim_vector_choose(condition, a, NULL);

	b = from_expr(translator, otherwise);
	if (b == NULL || a->is_approximate || b->is_approximate)
		return NULL;
	differ = a->scalar.scale != b->scalar.scale;
	if (!aim_numbers_align(&a, &b))
		return NULL;
	result = aim_vector_choose(condition, a, b);
	result->is_rescaled |= differ;
	return result;
}

static AimVector *
from_case(Translator *translator, const CaseExpr *expr)
{
	const CaseWhen *first = linitial(expr->args);
	CaseExpr rest = *expr;

	if (expr->arg != NULL)
		return NULL;
	rest.args = list_copy_tail(expr->args, 1);
	return make_choice(translator, from_expr(translator, first->expr),
					   from_expr(translator, first->result),
					   rest.args != NIL ? (Expr *) &rest : expr->defresult);
}

static AimVector *
from_coalesce(Translator *translator, const CoalesceExpr *expr)
{
	AimVector *first = from_expr(translator, linitial(expr->args));
	CoalesceExpr rest = *expr;

	rest.args = list_copy_tail(expr->args, 1);
	return rest.args != NIL
			   ? make_choice(translator, make_null_test(first, true), first, (Expr *) &rest)
			   : first;
}

static AimVector *
from_null_if(Translator *translator, const NullIfExpr *expr)
{
	AimVector *value = from_expr(translator, linitial(expr->args));
	AimVector *equal = from_comparison(translator, expr->opno, expr->inputcollid,
									   linitial(expr->args), value, lsecond(expr->args));
	AimVector *null;

	if (equal == NULL)
		return NULL;
	null = aim_vector_constant(value->scalar, AIM_NULL);
	null->is_approximate = value->is_approximate;
	return aim_vector_choose(equal, null, value);
}

/* Translate a function call.  Only built-in casts qualify, even if they are written as calls. */
static AimVector *
from_call(Translator *translator, const FuncExpr *expr)
{
	AimVector *operand;
	Oid cast;

	if (list_length(expr->args) != 1 || expr->funcid >= FirstGenbkiObjectId ||
		find_coercion_pathway(expr->funcresulttype, exprType(linitial(expr->args)),
							  COERCION_EXPLICIT, &cast) != COERCION_PATH_FUNC ||
		cast != expr->funcid)
		return NULL;
	operand = from_expr(translator, linitial(expr->args));
	return operand != NULL && !operand->is_approximate
			   ? aim_numbers_cast(operand, expr->funcresulttype)
			   : NULL;
}

/* Translate a change of type that leaves a text as it is, such as from varchar. */
static AimVector *
from_relabeling(Translator *translator, const RelabelType *expr)
{
	AimVector *operand =
		aim_type_is_text(expr->resulttype) ? from_expr(translator, expr->arg) : NULL;

	return operand != NULL && aim_vector_is_text(operand) ? operand : NULL;
}

/* Translate any subexpression, by its node type. */
static AimVector *
from_expr(Translator *translator, Expr *expr)
{
	check_stack_depth();
	if (++translator->nterms > AIM_MAX_TERMS)
		return NULL;
	if (is_constant(translator, expr))
		return from_constant(translator, expr);

	switch (nodeTag(expr))
	{
		case T_Var:
			return from_column(translator, (Var *) expr);
		case T_OpExpr:
			return from_operator(translator, (OpExpr *) expr);
		case T_ScalarArrayOpExpr:
			return from_list(translator, (ScalarArrayOpExpr *) expr);
		case T_BoolExpr:
			return from_logic(translator, (BoolExpr *) expr);
		case T_NullTest:
			return make_null_test(from_expr(translator, ((NullTest *) expr)->arg),
								  ((NullTest *) expr)->nulltesttype == IS_NOT_NULL);
		case T_CaseExpr:
			return from_case(translator, (CaseExpr *) expr);
		case T_CoalesceExpr:
			return from_coalesce(translator, (CoalesceExpr *) expr);
		case T_NullIfExpr:
			return from_null_if(translator, (NullIfExpr *) expr);
		case T_FuncExpr:
			return from_call(translator, (FuncExpr *) expr);
		case T_RelabelType:
			return from_relabeling(translator, (RelabelType *) expr);
		default:
			return NULL;
	}
}

/*
 * Translate a planned expression into a vector, in the current memory context, and add the columns
 * that it reads to the vector batch.  All its Vars must be of the vector batch's matrix.
 *
 * While planning, "node" is NULL, and the result is NULL if the expression cannot be translated.
 * At execution, "node" supplies the parameters, and a failure is an internal error.
 */
AimVector *
aim_translate(AimVectorBatch *batch, Expr *expr, PlanState *node)
{
	AimVector *vector = from_expr(&(Translator){batch, node, expr}, expr);

	if (vector == NULL && node != NULL)
		elog(ERROR, "could not translate an expression that was planned as a vector");
	return vector;
}

/* Translate each of a list of expressions at execution, and return the list of vectors. */
List *
aim_translate_all(AimVectorBatch *batch, const List *exprs, PlanState *node)
{
	List *vectors = NIL;
	ListCell *cell;

	foreach (cell, exprs)
		vectors = lappend(vectors, aim_translate(batch, lfirst(cell), node));
	return vectors;
}
