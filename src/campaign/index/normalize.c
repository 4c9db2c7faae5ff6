/*
 * normalize.c
 *		Bringing a condition to disjunctive normal form: a list of conjuncts, ORed together.
 *
 * Planning pushes NOT down to the leaves, so only "true" matters here and NULL counts as false.  A
 * part that has no predicate, or would make the form too big, is left out.  That makes its
 * conjuncts *inexact*: they may hold where the condition does not, so the executor must confirm the
 * match.
 */
#include "postgres.h"

#include "access/transam.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"

#include "campaign/index/leaf.h"
#include "campaign/index/normalize.h"
#include "expr/subquery.h"

static AimConjunct *
make_conjunct(List *predicates, bool exact)
{
	AimConjunct *conjunct = palloc(sizeof(AimConjunct));

	*conjunct = (AimConjunct){predicates, exact};
	return conjunct;
}

/* Return the normal form of a condition that may always be true: one empty, inexact conjunct. */
List *
aim_normalize_unknown(void)
{
	return list_make1(make_conjunct(NIL, false));
}

/* Return a conjunct's predicate on an operand, or NULL if it has none. */
AimPredicate *
aim_conjunct_predicate(const AimConjunct *conjunct, const AimOperand *operand)
{
	ListCell *cell;

	foreach (cell, conjunct->predicates)
		if (((AimPredicate *) lfirst(cell))->operand == operand)
			return lfirst(cell);
	return NULL;
}

/* Return the conjunct "a AND b", or NULL if the two contradict each other. */
static AimConjunct *
conjoin(const AimConjunct *a, const AimConjunct *b)
{
	AimConjunct *both = make_conjunct(list_copy(a->predicates), a->exact && b->exact);
	ListCell *cell;

	foreach (cell, b->predicates)
	{
		AimPredicate *predicate = lfirst(cell);
		AimPredicate *earlier = aim_conjunct_predicate(a, predicate->operand);

		if (earlier != NULL)
		{
			both->predicates = list_delete_ptr(both->predicates, earlier);
			predicate = aim_predicate_and(earlier, predicate);
		}
		if (aim_predicate_never_holds(predicate))
			return NULL;
		both->predicates = lappend(both->predicates, predicate);
	}
	return both;
}

/* Return the normal form of "left AND right", by conjoining every pair of their conjuncts. */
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
			AimConjunct *both = conjoin(lfirst(a), lfirst(b));

			if (both != NULL)
				product = lappend(product, both);
		}
	}
	return product;
}

/* Return the normal form of "conjuncts AND predicate". */
List *
aim_normalize_restrict(const List *conjuncts, AimPredicate *predicate)
{
	return multiply(conjuncts, list_make1(make_conjunct(list_make1(predicate), true)));
}

/*
 * Count the cuts of some conjuncts.  A predicate with none counts as one, since it too costs rows.
 */
int
aim_normalize_count_cuts(const List *conjuncts)
{
	int count = 0;
	ListCell *conjunct;
	ListCell *predicate;

	foreach (conjunct, conjuncts)
		foreach (predicate, ((AimConjunct *) lfirst(conjunct))->predicates)
			count += Max(((AimPredicate *) lfirst(predicate))->ncuts, 1);
	return count;
}

/*
 * OR one more conjunct into a list.  Two that each have a single predicate on the same operand are
 * merged, so "a = 1 OR a = 2" needs only one conjunct.
 */
static List *
add_alternative(List *conjuncts, AimConjunct *next)
{
	ListCell *cell;

	foreach (cell, list_length(next->predicates) == 1 ? conjuncts : NIL)
	{
		const AimConjunct *conjunct = lfirst(cell);
		const AimPredicate *predicate = linitial(next->predicates);
		const AimPredicate *earlier = aim_conjunct_predicate(conjunct, predicate->operand);

		if (earlier != NULL && list_length(conjunct->predicates) == 1 &&
			conjunct->exact == next->exact)
		{
			lfirst(cell) =
				make_conjunct(list_make1(aim_predicate_or(earlier, predicate)), next->exact);
			return conjuncts;
		}
	}
	return lappend(conjuncts, next);
}

static List *normalize(const AimOperandMaker *maker, Expr *expr);

/* Return the normal form of an OR.  If that is too big, nothing of it is kept. */
static List *
normalize_or(const AimOperandMaker *maker, const List *arguments)
{
	List *conjuncts = NIL;
	ListCell *argument;
	ListCell *cell;

	foreach (argument, arguments)
	{
		foreach (cell, normalize(maker, lfirst(argument)))
			conjuncts = add_alternative(conjuncts, lfirst(cell));
		if (list_length(conjuncts) > AIM_MAX_CONJUNCTS ||
			aim_normalize_count_cuts(conjuncts) > AIM_MAX_CAMPAIGN_CUTS)
			return aim_normalize_unknown();
	}
	return conjuncts;
}

/* Return true if the result of multiply() is sure to be within the limits on size. */
static bool
can_multiply(const List *left, const List *right)
{
	return list_length(left) * list_length(right) <= AIM_MAX_CONJUNCTS &&
		   aim_normalize_count_cuts(left) * list_length(right) +
				   aim_normalize_count_cuts(right) * list_length(left) <=
			   AIM_MAX_CAMPAIGN_CUTS;
}

/* Return the normal form of an AND, leaving out the arguments that would make it too big. */
static List *
normalize_and(const AimOperandMaker *maker, const List *arguments)
{
	List *conjuncts = list_make1(make_conjunct(NIL, true));
	bool left_out = false;
	ListCell *argument;

	foreach (argument, arguments)
	{
		const List *factor = normalize(maker, lfirst(argument));

		if (can_multiply(conjuncts, factor))
			conjuncts = multiply(conjuncts, factor);
		else
			left_out = true;
	}
	return left_out ? multiply(conjuncts, aim_normalize_unknown()) : conjuncts;
}

/* Return the normal form of a planned expression; NIL if it is never true. */
static List *
normalize(const AimOperandMaker *maker, Expr *expr)
{
	AimPredicate *predicate;
	bool exact;

	check_stack_depth();
	CHECK_FOR_INTERRUPTS();

	if (is_orclause(expr))
		return normalize_or(maker, ((BoolExpr *) expr)->args);
	if (is_andclause(expr))
		return normalize_and(maker, ((BoolExpr *) expr)->args);

	if (IsA(expr, Const))
	{
		const Const *constant = (Const *) expr;

		if (constant->constisnull || !DatumGetBool(constant->constvalue))
			return NIL;
		return list_make1(make_conjunct(NIL, true));
	}

	predicate = aim_subquery_exists(expr) ? NULL : aim_leaf_predicate(maker, expr, &exact);
	if (predicate == NULL)
		return aim_normalize_unknown();
	return list_make1(make_conjunct(list_make1(predicate), exact));
}

static bool
is_user_function(Oid function, void *context)
{
	return function >= FirstNormalObjectId;
}

/*
 * Return true if an expression calls a user's function or casts to a domain, which DDL can change.
 */
static bool
can_be_redefined(Node *node, void *context)
{
	return node != NULL &&
		   (IsA(node, CoerceToDomain) || check_functions_in_node(node, is_user_function, NULL) ||
			expression_tree_walker(node, can_be_redefined, NULL));
}

/*
 * Replace the parts of an expression that can be redefined with parameters, so that the planner
 * leaves them alone.  Each part is appended to "*hidden", and its position is the parameter's id.
 */
static Node *
hide(Node *node, List **hidden)
{
	CHECK_FOR_INTERRUPTS();
	if (!can_be_redefined(node, NULL))
		return node;
	if (IsA(node, List) || IsA(node, BoolExpr) || IsA(node, NullTest) || IsA(node, BooleanTest) ||
		((IsA(node, OpExpr) || IsA(node, ScalarArrayOpExpr)) &&
		 !check_functions_in_node(node, is_user_function, NULL)))
		return expression_tree_mutator(node, hide, hidden);

	*hidden = lappend(*hidden, node);
	return aim_condition_make_param(node, PARAM_EXEC, list_length(*hidden) - 1);
}

/* Put back the parts that hide() replaced. */
static Node *
unhide(Node *node, List *hidden)
{
	if (node != NULL && IsA(node, Param))
		return list_nth(hidden, ((Param *) node)->paramid);
	return expression_tree_mutator(node, unhide, hidden);
}

/*
 * Return the conjuncts of a parsed condition, or NIL if it is never true.  Call this in its owner's
 * sandbox.
 *
 * Users' functions are hidden from the planner, which would fold or inline them, because the index
 * does not learn when one is replaced.
 */
List *
aim_normalize(const AimOperandMaker *maker, Expr *condition)
{
	List *hidden = NIL;

	condition =
		expression_planner((Expr *) hide((Node *) aim_condition_replace_now(condition), &hidden));
	return normalize(maker,
					 hidden != NIL ? (Expr *) unhide((Node *) condition, hidden) : condition);
}
