/*
 * normalize.c
 *		A condition in disjunctive normal form.
 *
 * Planning has pushed NOT down to the leaves, so only "true" matters here and NULL counts as false.
 * What is no predicate, or would make too many conjuncts, is left out.  That makes its conjuncts
 * inexact: they hold more often than they should, and the executor has the last word on them.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/nodeFuncs.h"

#include "campaign/normalize.h"

static AimConjunct *
make_conjunct(List *predicates, bool exact)
{
	AimConjunct *conjunct = palloc(sizeof(AimConjunct));

	*conjunct = (AimConjunct){predicates, exact};
	return conjunct;
}

/* The form of a condition about which nothing is known. */
List *
aim_normalize_unknown(void)
{
	return list_make1(make_conjunct(NIL, false));
}

static List *
multiply(const List *left, const List *right)
{
	List *product = NIL;
	ListCell *a;
	ListCell *b;

	foreach (a, left)
	{
		foreach (b, right)
		{
			const AimConjunct *x = lfirst(a);
			const AimConjunct *y = lfirst(b);

			product = lappend(product, make_conjunct(list_concat_copy(x->predicates, y->predicates),
													 x->exact && y->exact));
		}
	}
	return product;
}

/* The conjuncts of a planned condition.  NIL if it is never true. */
List *
aim_normalize(const AimMatrix *matrix, Expr *condition)
{
	List *conjuncts = NIL;
	AimPredicate *predicate;
	ListCell *cell;

	check_stack_depth();
	CHECK_FOR_INTERRUPTS();

	if (is_orclause(condition))
	{
		foreach (cell, ((BoolExpr *) condition)->args)
		{
			conjuncts = list_concat(conjuncts, aim_normalize(matrix, lfirst(cell)));
			if (list_length(conjuncts) > AIM_MAX_CONJUNCTS)
				return aim_normalize_unknown();
		}
		return conjuncts;
	}

	if (is_andclause(condition))
	{
		conjuncts = list_make1(make_conjunct(NIL, true));
		foreach (cell, ((BoolExpr *) condition)->args)
		{
			List *factor = aim_normalize(matrix, lfirst(cell));

			if (list_length(conjuncts) * list_length(factor) > AIM_MAX_CONJUNCTS)
				factor = aim_normalize_unknown();
			conjuncts = multiply(conjuncts, factor);
		}
		return conjuncts;
	}

	if (IsA(condition, Const))
	{
		const Const *constant = (Const *) condition;

		if (constant->constisnull || !DatumGetBool(constant->constvalue))
			return NIL;
		return list_make1(make_conjunct(NIL, true));
	}

	predicate = aim_predicate_from_expr(matrix, condition);
	if (predicate == NULL)
		return aim_normalize_unknown();
	return list_make1(make_conjunct(list_make1(predicate), true));
}
