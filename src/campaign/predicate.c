/*
 * predicate.c
 *		The parts of a condition that the index can decide.
 *
 * "value op constant" becomes ranges of the value's ordinals.  We do not work out for ourselves
 * how a bigint compares with a numeric, or where NaN belongs.  We bisect the ordinals, and at each
 * step ask the server's own casts and comparison function.  So the ranges agree with the executor
 * by construction, provided only that those functions never reverse an order.
 */
#include "postgres.h"

#include "access/nbtree.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "utils/array.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "campaign/condition.h"
#include "campaign/predicate.h"

/* Each element of an IN list costs the index two rows. */
#define AIM_MAX_INDEXED_LIST 64

/* A value, perhaps cast, as one side of a comparison. */
typedef struct Comparison
{
	AimValue value;
	bool saturates; /* see AimAggregate.value */
	FmgrInfo cast;	/* fn_oid is invalid if there is none */
	FmgrInfo compare;
	int strategy; /* a btree's, or ROWCOMPARE_NE */
} Comparison;

/* Casts that keep the order, and cannot fail for a value that has an ordinal. */
static bool
cast_keeps_order(Oid function)
{
	switch (function)
	{
		case F_INT4_INT2:
		case F_INT8_INT2:
		case F_INT8_INT4:
		case F_NUMERIC_INT2:
		case F_NUMERIC_INT4:
		case F_NUMERIC_INT8:
		case F_FLOAT8_INT2:
		case F_FLOAT8_INT4:
		case F_FLOAT8_INT8:
		case F_FLOAT8_FLOAT4:
		case F_FLOAT8_NUMERIC:
			return true;
		default:
			return false;
	}
}

/* Attributes that read the same cells in the same way are one value: that of the first. */
static int
first_alike(const AimMatrix *matrix, const AimAttribute *attribute)
{
	int number = 0;

	while (matrix->attributes[number].aggregate != attribute->aggregate ||
		   memcmp(matrix->attributes[number].at, attribute->at, sizeof(attribute->at)) != 0)
		number++;
	return number;
}

static bool
find_value(const AimMatrix *matrix, Expr *expr, AimValue *value)
{
	const Var *var;
	int number;

	while (IsA(expr, RelabelType) &&
		   ((RelabelType *) expr)->resulttype ==
			   getBaseType(exprType((Node *) ((RelabelType *) expr)->arg)))
		expr = ((RelabelType *) expr)->arg;
	if (!IsA(expr, Var))
		return false;

	var = (Var *) expr;
	*value = (AimValue){AIM_VALUE_EVENT_COLUMN, var->varattno - 1,
						aim_scalar_describe(var->vartype, var->vartypmod)};
	if (var->varno == AIM_VAR_EVENT)
		return aim_scalar_has_ordinals(&value->scalar);

	number = matrix->columns[var->varattno - 1] - aim_matrix_first_attribute(matrix);
	if (number < 0)
	{
		value->kind = AIM_VALUE_LAST_EVENT_AT;
		return number == -1;
	}
	if (matrix->attributes[number].aggregate == NULL)
		return false;
	*value = (AimValue){AIM_VALUE_ATTRIBUTE, first_alike(matrix, &matrix->attributes[number]),
						matrix->attributes[number].result};
	return matrix->attributes[number].aggregate->ordinal != NULL;
}

/* Is this "operand op <constant>" in the natural order of a value? */
static bool
find_comparison(const AimMatrix *matrix, Expr *operand, Oid opno, Comparison *comparison)
{
	Oid family;
	ListCell *cell;

	if (!OidIsValid(opno) || op_volatile(opno) != PROVOLATILE_IMMUTABLE)
		return false;
	family = lookup_type_cache(exprType((Node *) operand), TYPECACHE_BTREE_OPFAMILY)->btree_opf;

	*comparison = (Comparison){0};
	if (IsA(operand, FuncExpr) && cast_keeps_order(((FuncExpr *) operand)->funcid))
	{
		fmgr_info(((FuncExpr *) operand)->funcid, &comparison->cast);
		operand = linitial(((FuncExpr *) operand)->args);
	}
	if (!find_value(matrix, operand, &comparison->value))
		return false;
	comparison->saturates = comparison->value.kind == AIM_VALUE_ATTRIBUTE &&
							matrix->attributes[comparison->value.number].aggregate->value != NULL;

	foreach (cell, get_op_btree_interpretation(opno))
	{
		const OpBtreeInterpretation *meaning = lfirst(cell);
		Oid function =
			get_opfamily_proc(family, meaning->oplefttype, meaning->oprighttype, BTORDER_PROC);

		if (meaning->opfamily_id == family && OidIsValid(function))
		{
			fmgr_info(function, &comparison->compare);
			comparison->strategy = meaning->strategy;
			return true;
		}
	}
	return false;
}

static int
compare_at(Comparison *comparison, int64 ordinal, Datum constant)
{
	Datum value = aim_scalar_from_ordinal(&comparison->value.scalar, ordinal);

	if (OidIsValid(comparison->cast.fn_oid))
		value = FunctionCall1(&comparison->cast, value);
	return DatumGetInt32(FunctionCall2(&comparison->compare, value, constant));
}

/*
 * The first ordinal from "low" on that compares as at least "least", or one past the highest.  It
 * is sought outwards from "guess", since constants are mostly small.
 */
static int128
find_boundary(Comparison *comparison, Datum constant, int least, int128 low, int128 guess)
{
	int128 high = (int128) comparison->value.scalar.highest + 1;
	int128 stride = 1;

	while (low < high)
	{
		if (guess < low || guess >= high)
		{
			guess = low + (high - low) / 2;
			stride = 0;
		}
		if (compare_at(comparison, (int64) guess, constant) >= least)
		{
			high = guess;
			guess -= stride;
		}
		else
		{
			low = guess + 1;
			guess += stride;
		}
		stride *= 16;
	}
	return low;
}

/* Add the ordinals from "low" up to but without "end". */
static void
add_range(AimPredicate *predicate, int128 low, int128 end)
{
	if (low < end)
		predicate->ranges[predicate->nranges++] = (AimRange){(int64) low, (int64) (end - 1)};
}

/* Add up to two ranges in which the comparison holds.  False if ordinals cannot tell. */
static bool
add_comparison(AimPredicate *predicate, Comparison *comparison, Datum constant)
{
	int strategy = comparison->strategy;
	int128 start = comparison->value.scalar.lowest;
	int128 end = (int128) comparison->value.scalar.highest + 1;
	int128 equal = find_boundary(comparison, constant, 0, start, 0);
	int128 greater = find_boundary(comparison, constant, 1, equal, equal);

	if (comparison->saturates && (equal == start || greater >= AIM_SCALED_NAN))
		return false;

	if (strategy == BTLessStrategyNumber || strategy == ROWCOMPARE_NE)
		add_range(predicate, start, equal);
	if (strategy == BTGreaterStrategyNumber || strategy == ROWCOMPARE_NE)
		add_range(predicate, greater, end);
	if (strategy == BTLessEqualStrategyNumber)
		add_range(predicate, start, greater);
	if (strategy == BTGreaterEqualStrategyNumber)
		add_range(predicate, equal, end);
	if (strategy == BTEqualStrategyNumber)
		add_range(predicate, equal, greater);
	return true;
}

static AimPredicate *
create_predicate(const AimValue *value, int most_ranges)
{
	AimPredicate *predicate =
		palloc0(offsetof(AimPredicate, ranges) + most_ranges * sizeof(AimRange));

	predicate->value = *value;
	return predicate;
}

static AimPredicate *
from_operator(const AimMatrix *matrix, const OpExpr *expr)
{
	Comparison comparison;
	AimPredicate *predicate;
	const Const *constant;
	bool commuted;

	if (list_length(expr->args) != 2)
		return NULL;
	commuted = IsA(linitial(expr->args), Const);
	constant = list_nth(expr->args, commuted ? 0 : 1);
	if (!IsA(constant, Const) || constant->constisnull ||
		!find_comparison(matrix, list_nth(expr->args, commuted ? 1 : 0),
						 commuted ? get_commutator(expr->opno) : expr->opno, &comparison))
		return NULL;

	predicate = create_predicate(&comparison.value, 2);
	return add_comparison(predicate, &comparison, constant->constvalue) ? predicate : NULL;
}

/* "value op ANY (constants)" */
static AimPredicate *
from_list(const AimMatrix *matrix, const ScalarArrayOpExpr *expr)
{
	const Const *constant = lsecond(expr->args);
	Comparison comparison;
	AimPredicate *predicate;
	ArrayIterator iterator;
	ArrayType *array;
	int count;
	Datum element;
	bool isnull;

	if (!expr->useOr || !IsA(constant, Const) || constant->constisnull ||
		!find_comparison(matrix, linitial(expr->args), expr->opno, &comparison))
		return NULL;
	array = DatumGetArrayTypeP(constant->constvalue);
	count = ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));
	if (count > AIM_MAX_INDEXED_LIST)
		return NULL;

	predicate = create_predicate(&comparison.value, 2 * count);
	iterator = array_create_iterator(array, 0, NULL);
	while (array_iterate(iterator, &element, &isnull))
		if (!isnull && !add_comparison(predicate, &comparison, element))
			return NULL;
	return predicate;
}

/* A test for one range, and for NULL, of an expression that may be a value. */
static AimPredicate *
from_test(const AimMatrix *matrix, Expr *operand, int128 low, int128 end, bool holds_for_null)
{
	AimPredicate *predicate;
	AimValue value;

	if (!find_value(matrix, operand, &value))
		return NULL;
	predicate = create_predicate(&value, 1);
	predicate->holds_for_null = holds_for_null;
	add_range(predicate, low, end);
	return predicate;
}

/* The predicate that holds exactly where a planned expression is true, or NULL if there is none. */
AimPredicate *
aim_predicate_from_expr(const AimMatrix *matrix, Expr *expr)
{
	if (IsA(expr, OpExpr))
		return from_operator(matrix, (OpExpr *) expr);
	if (IsA(expr, ScalarArrayOpExpr))
		return from_list(matrix, (ScalarArrayOpExpr *) expr);
	if (IsA(expr, NullTest))
	{
		const NullTest *test = (NullTest *) expr;

		if (test->nulltesttype == IS_NULL)
			return from_test(matrix, test->arg, 0, 0, true);
		return from_test(matrix, test->arg, PG_INT64_MIN, (int128) PG_INT64_MAX + 1, false);
	}
	if (is_notclause(expr))
		return from_test(matrix, get_notclausearg(expr), 0, 1, false);
	return from_test(matrix, expr, 1, 2, false);
}

/* from <= event time < to */
AimPredicate *
aim_predicate_for_validity(TimestampTz from, TimestampTz to)
{
	AimValue value = {AIM_VALUE_EVENT_TIME, 0, aim_scalar_describe(TIMESTAMPTZOID, -1)};
	AimPredicate *predicate = create_predicate(&value, 1);

	add_range(predicate, from, to);
	return predicate;
}
