/*
 * searches.c
 *		Listing the columns that a condition reads, and finding the sets that it only searches.
 *
 * For "event.x = ANY (old.seen)" and "event.x <> ALL (old.seen)", a match context needs only those
 * of the set's values that could equal event.x.  The executor runs the expression as it is written,
 * on that smaller array, and gets the same result.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"

#include "campaign/table/searches.h"

typedef struct Listing
{
	const AimMatrix *matrix;
	StringInfoData columns; /* an array of AimColumnRef */
} Listing;

static void
enter_column(Listing *listing, AimColumnRef column)
{
	for (int at = 0; at < listing->columns.len; at += sizeof(AimColumnRef))
		if (memcmp(listing->columns.data + at, &column, sizeof(AimColumnRef)) == 0)
			return;
	appendBinaryStringInfoNT(&listing->columns, (const char *) &column, sizeof(AimColumnRef));
}

/* Return the Var that an expression is but for casts that change no bytes, or else NULL. */
static const Var *
as_var(const Expr *expr)
{
	if (IsA(expr, RelabelType))
		return as_var(((const RelabelType *) expr)->arg);
	if (IsA(expr, ArrayCoerceExpr) && IsA(((const ArrayCoerceExpr *) expr)->elemexpr, RelabelType))
		return as_var(((const ArrayCoerceExpr *) expr)->arg);
	return IsA(expr, Var) ? (const Var *) expr : NULL;
}

static inline Oid
text_for_varchar(Oid type)
{
	return type == VARCHAROID ? TEXTOID : type;
}

/*
 * Return true if a test compares values of a column with those of a set just as the set itself
 * does.
 */
static bool
compares_as_set(const ScalarArrayOpExpr *test, const Var *sought, const AimArgument *input)
{
	AimScalar scalar = aim_scalar_describe(sought->vartype, sought->vartypmod);

	return text_for_varchar(scalar.type) == text_for_varchar(input->scalar.type) &&
		   (scalar.type != NUMERICOID || aim_scalar_is_boxed(&input->scalar) ||
			(scalar.form == input->scalar.form && scalar.scale == input->scalar.scale)) &&
		   (test->useOr ? test->opno : get_negator(test->opno)) ==
			   lookup_type_cache(input->scalar.type, TYPECACHE_EQ_OPR)->eq_opr &&
		   test->inputcollid == input->collation;
}

/* If a test searches a set for a column of the event, list both and return true. */
static bool
enter_search(Listing *listing, const ScalarArrayOpExpr *test)
{
	const Var *sought = as_var(linitial(test->args));
	const Var *set = as_var(lsecond(test->args));
	const AimAttribute *attribute =
		set != NULL ? aim_condition_attribute(listing->matrix, aim_var_column(set)) : NULL;

	if (sought == NULL || aim_var_column(sought).scope != AIM_SCOPE_EVENT || attribute == NULL ||
		attribute->aggregate == NULL || attribute->aggregate->search == NULL ||
		!compares_as_set(test, sought, attribute->arguments))
		return false;
	enter_column(listing, aim_var_column(sought));
	enter_column(listing, (AimColumnRef){aim_var_column(set).scope, aim_var_column(set).attno,
										 sought->varattno, aim_var_column(set).is_old});
	return true;
}

static bool
list_columns(Node *node, Listing *listing)
{
	if (node == NULL ||
		(IsA(node, ScalarArrayOpExpr) && enter_search(listing, (ScalarArrayOpExpr *) node)))
		return false;
	if (IsA(node, Var))
		enter_column(listing, aim_var_column((Var *) node));
	return expression_tree_walker(node, list_columns, listing);
}

/*
 * Return a palloc'd array of the columns that a condition reads, and set "*count".  A set is in it
 * once for each column that it is searched for, and once more if it is also read whole.
 */
AimColumnRef *
aim_searches_list_columns(const AimMatrix *matrix, Expr *condition, int *count)
{
	Listing listing = {matrix};

	initStringInfo(&listing.columns);
	list_columns((Node *) condition, &listing);
	*count = listing.columns.len / (int) sizeof(AimColumnRef);
	return (AimColumnRef *) listing.columns.data;
}
