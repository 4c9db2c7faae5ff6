/*
 * comparison.c
 *		The predicate for "operand op constant".
 *
 * We do not work out for ourselves how a bigint compares with a numeric, or where NaN belongs.  If
 * the operand has ordinals we bisect them, and at each step ask the server's own casts and
 * comparison function.  Otherwise the constant itself is the cut, and that function is called for
 * each event.  So predicates agree with the executor by construction, provided only that those
 * functions never reverse an order.
 */
#include "postgres.h"

#include "access/nbtree.h"
#include "access/transam.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "campaign/comparison.h"

struct AimComparison
{
	AimValue *value;
	int strategy; /* a btree's, or ROWCOMPARE_NE */

	/* If the value has ordinals. */
	AimScalar scalar;
	bool saturates;
	FmgrInfo cast; /* fn_oid is invalid if there is none */
	FmgrInfo compare;
};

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

/* What one of the server's own operators means in the natural order of a type, if anything. */
static bool
find_meaning(Oid opno, Oid type, OpBtreeInterpretation *meaning)
{
	Oid family = lookup_type_cache(type, TYPECACHE_BTREE_OPFAMILY)->btree_opf;
	Oid member = opno;

	if (!OidIsValid(opno) || opno >= FirstNormalObjectId || !OidIsValid(family) ||
		op_volatile(opno) != PROVOLATILE_IMMUTABLE)
		return false;

	if (!op_in_opfamily(opno, family))
		member = get_negator(opno);
	if (!OidIsValid(member) || !op_in_opfamily(member, family))
		return false;

	meaning->opfamily_id = family;
	get_op_opfamily_properties(member, family, false, &meaning->strategy, &meaning->oplefttype,
							   &meaning->oprighttype);
	if (member == opno)
		return true;
	if (meaning->strategy != BTEqualStrategyNumber)
		return false;
	meaning->strategy = ROWCOMPARE_NE;
	return true;
}

static bool
try_ordinals(AimComparison *comparison, const AimValueMaker *maker, Expr *operand, Oid compare)
{
	if (IsA(operand, FuncExpr) && cast_keeps_order(((FuncExpr *) operand)->funcid))
	{
		fmgr_info(((FuncExpr *) operand)->funcid, &comparison->cast);
		operand = linitial(((FuncExpr *) operand)->args);
	}
	fmgr_info(compare, &comparison->compare);
	comparison->value =
		aim_value_with_ordinals(maker, operand, &comparison->scalar, &comparison->saturates);
	return comparison->value != NULL;
}

/* NULL if the operator is not a comparison that the index can make. */
AimComparison *
aim_comparison_prepare(const AimValueMaker *maker, Expr *operand, Oid opno, Oid collation)
{
	AimComparison *comparison = palloc0(sizeof(AimComparison));
	OpBtreeInterpretation meaning;
	Oid compare;

	if (!find_meaning(opno, exprType((Node *) operand), &meaning))
		return NULL;
	compare = get_opfamily_proc(meaning.opfamily_id, meaning.oplefttype, meaning.oprighttype,
								BTORDER_PROC);
	comparison->strategy = meaning.strategy;
	if (try_ordinals(comparison, maker, operand, compare))
		return comparison;

	/* Constants must compare with each other, and comparing containers can run a user's code. */
	if (meaning.oplefttype != meaning.oprighttype ||
		(get_typtype(meaning.oplefttype) == TYPTYPE_PSEUDO && meaning.oplefttype != ANYENUMOID))
		return NULL;

	if (!type_is_collatable(meaning.oplefttype))
		collation = InvalidOid;
	else if (!OidIsValid(collation))
		return NULL;
	else if ((meaning.strategy == BTEqualStrategyNumber || meaning.strategy == ROWCOMPARE_NE) &&
			 get_collation_isdeterministic(collation))
		collation = C_COLLATION_OID;

	comparison->value = aim_value_compared(maker, operand, compare, collation);
	return comparison;
}

static int
compare_at(AimComparison *comparison, int64 ordinal, Datum constant)
{
	Datum value = aim_scalar_from_ordinal(&comparison->scalar, ordinal);

	if (OidIsValid(comparison->cast.fn_oid))
		value = FunctionCall1(&comparison->cast, value);
	return DatumGetInt32(FunctionCall2(&comparison->compare, value, constant));
}

/*
 * The first ordinal from "low" on that compares as at least "least", or one past the highest.  It
 * is sought outwards from "guess", since constants are mostly small.
 */
static int128
find_boundary(AimComparison *comparison, Datum constant, int least, int128 low, int128 guess)
{
	int128 high = (int128) comparison->scalar.highest + 1;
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

static AimPredicate *
from_ordinal_on(const AimComparison *comparison, int128 first)
{
	bool cuts = first > comparison->scalar.lowest && first <= comparison->scalar.highest;

	return aim_predicate_create(comparison->value, first <= comparison->scalar.lowest,
								&(AimCut){(int64) first}, cuts);
}

/* Find where the value is at least the constant, and where it is above.  False if we cannot tell.
 */
static bool
find_sides(AimComparison *comparison, Datum constant, AimPredicate **at_least, AimPredicate **above)
{
	AimValue *value = comparison->value;
	int128 equal;
	int128 greater;

	if (!value->spec->has_ordinals)
	{
		if (value->length == -1)
			constant = PointerGetDatum(PG_DETOAST_DATUM(constant));
		*at_least = aim_predicate_create(value, false, &(AimCut){(int64) constant, false}, 1);
		*above = aim_predicate_create(value, false, &(AimCut){(int64) constant, true}, 1);
		return true;
	}

	equal = find_boundary(comparison, constant, 0, comparison->scalar.lowest, 0);
	greater = find_boundary(comparison, constant, 1, equal, equal);
	*at_least = from_ordinal_on(comparison, equal);
	*above = from_ordinal_on(comparison, greater);
	return !comparison->saturates ||
		   (equal > comparison->scalar.lowest && greater < AIM_SCALED_NAN);
}

static AimPredicate *
invert(AimPredicate *predicate)
{
	predicate->holds_at_first = !predicate->holds_at_first;
	return predicate;
}

/* NULL if there is no predicate for this constant, which must not be NULL. */
AimPredicate *
aim_comparison_with(AimComparison *comparison, Datum constant)
{
	AimPredicate *at_least;
	AimPredicate *above;

	if (!find_sides(comparison, constant, &at_least, &above))
		return NULL;

	switch (comparison->strategy)
	{
		case BTLessStrategyNumber:
			return invert(at_least);
		case BTLessEqualStrategyNumber:
			return invert(above);
		case BTGreaterEqualStrategyNumber:
			return at_least;
		case BTGreaterStrategyNumber:
			return above;
		case BTEqualStrategyNumber:
			return aim_predicate_and(at_least, invert(above));
		default:
			return aim_predicate_or(invert(at_least), above);
	}
}

static AimCut
cut_at_bytes(const StringInfoData *bytes, bool after)
{
	return (AimCut){(int64) PointerGetDatum(cstring_to_text_with_len(bytes->data, bytes->len)),
					after};
}

/*
 * For LIKE under a deterministic collation: the texts that begin as the pattern does, in the order
 * of their bytes.  "exact" is set to whether the pattern asks no more.  NULL if it fixes nothing.
 */
AimPredicate *
aim_comparison_like(const AimValueMaker *maker, Expr *operand, const text *pattern, bool *exact)
{
	const char *next = text_to_cstring(pattern);
	StringInfoData prefix;
	AimCut cuts[2];
	int ncuts = 0;

	initStringInfo(&prefix);
	for (; *next != '\0' && *next != '%' && *next != '_'; next++)
	{
		if (*next == '\\' && *++next == '\0')
			return NULL;
		appendStringInfoChar(&prefix, *next);
	}
	*exact = next[strspn(next, "%")] == '\0';
	if (prefix.len == 0 && !*exact)
		return NULL;

	cuts[ncuts++] = cut_at_bytes(&prefix, false);
	if (*next == '\0')
		cuts[ncuts++] = cut_at_bytes(&prefix, true);
	else
	{
		/* The first bytes beyond all of them need not be valid text. */
		while (prefix.len > 0 && (uint8) prefix.data[prefix.len - 1] == PG_UINT8_MAX)
			prefix.len--;
		if (prefix.len > 0)
		{
			((uint8 *) prefix.data)[prefix.len - 1]++;
			cuts[ncuts++] = cut_at_bytes(&prefix, false);
		}
	}
	return aim_predicate_create(aim_value_compared(maker, operand, F_BTTEXTCMP, C_COLLATION_OID),
								false, cuts, ncuts);
}
