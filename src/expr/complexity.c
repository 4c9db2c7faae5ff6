/*
 * complexity.c
 *		The limits on the size of an expression.
 *
 * The limits are checked on the raw tree, before parse analysis.  Analysis copies the left side of
 * BETWEEN and IN, so a short text that nests them could otherwise grow beyond all bounds.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"

#include "expr/complexity.h"

#define AIM_MAX_EXPRESSION_BYTES (1024 * 1024)
#define AIM_MAX_EXPRESSION_DEPTH 1000
#define AIM_MAX_EXPRESSION_TERMS 200000

/* The state of a walk that measures a raw expression. */
typedef struct Measure
{
	const char *what; /* names the expression in error messages */
	int depth;		  /* of the current node */
	int64 terms;	  /* nodes so far, counting the copies that analysis will make */
} Measure;

/* Raise an error if an expression's text is too long.  "what" names it in the message. */
void
aim_complexity_check_text(const char *what, const char *text)
{
	if (strlen(text) > (Size) AIM_MAX_EXPRESSION_BYTES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("%s cannot be longer than %d bytes", what, AIM_MAX_EXPRESSION_BYTES));
}

/* Return the most copies of an operator's left side that parse analysis will make. */
static int
repeats_of_left(const A_Expr *expr)
{
	switch (expr->kind)
	{
		case AEXPR_BETWEEN:
		case AEXPR_NOT_BETWEEN:
			return 2;
		case AEXPR_BETWEEN_SYM:
		case AEXPR_NOT_BETWEEN_SYM:
			return 4;
		case AEXPR_IN:
			return list_length((List *) expr->rexpr);
		default:
			return 1;
	}
}

static int
repeats_of_right(const A_Expr *expr)
{
	return expr->kind == AEXPR_BETWEEN_SYM || expr->kind == AEXPR_NOT_BETWEEN_SYM ? 2 : 1;
}

static bool measure_node(Node *node, Measure *measure);

/* Measure a subtree, and count its terms "repeats" times. */
static void
measure_repeated(Node *node, int repeats, Measure *measure)
{
	int64 before = measure->terms;

	measure_node(node, measure);
	measure->terms += (measure->terms - before) * (repeats - 1);
}

/* Raw tree walker: count a subtree's terms, and raise an error if it passes a limit. */
static bool
measure_node(Node *node, Measure *measure)
{
	const A_Expr *expr = (A_Expr *) node;

	if (node == NULL || IsA(node, List))
		return raw_expression_tree_walker(node, measure_node, measure);

	if (++measure->depth > AIM_MAX_EXPRESSION_DEPTH)
		ereport(ERROR, errcode(ERRCODE_STATEMENT_TOO_COMPLEX),
				errmsg("%s cannot be nested more than %d deep", measure->what,
					   AIM_MAX_EXPRESSION_DEPTH));
	if (IsA(node, A_Expr))
	{
		measure_repeated(expr->lexpr, repeats_of_left(expr), measure);
		measure_repeated(expr->rexpr, repeats_of_right(expr), measure);
	}
	else
		raw_expression_tree_walker(node, measure_node, measure);
	measure->depth--;

	if (++measure->terms > AIM_MAX_EXPRESSION_TERMS)
		ereport(
			ERROR, errcode(ERRCODE_STATEMENT_TOO_COMPLEX),
			errmsg("%s cannot have more than %d terms", measure->what, AIM_MAX_EXPRESSION_TERMS),
			errdetail("The left side of BETWEEN or IN counts once for each comparison."));
	return false;
}

/* Raise an error if a raw expression is nested too deep, or has too many terms. */
void
aim_complexity_check_tree(const char *what, Node *raw)
{
	measure_node(raw, &(Measure){what});
}
