/*
 * operand.c
 *		Operands: the subexpressions that predicates compare with constants.
 *
 * However many campaigns use an operand, it is evaluated at most once for an event.  A column can
 * simply be read.  Anything else is *computed* by the executor.  If that fails, the index leaves
 * each campaign that depends on the operand to a run of its whole condition.
 */
#include "postgres.h"

#include "access/transam.h"
#include "common/hashfn.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"

#include "campaign/index/operand.h"
#include "expr/division.h"
#include "expr/expression.h"
#include "matrix/cache.h"

typedef struct Entry
{
	const AimOperandSpec *spec;
	AimOperand *operand;
	char status;
} Entry;

#define SH_PREFIX specs
#define SH_ELEMENT_TYPE Entry
#define SH_KEY_TYPE const AimOperandSpec *
#define SH_KEY spec
#define SH_HASH_KEY(table, key) hash_bytes((const unsigned char *) (key), (int) (key)->size_bytes)
#define SH_EQUAL(table, a, b)                                                                      \
	((a)->size_bytes == (b)->size_bytes && memcmp(a, b, (a)->size_bytes) == 0)
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

/* Make an empty set of operands.  It and its members live in the current memory context. */
AimOperandSet *
aim_operand_set_create(void)
{
	AimOperandSet *set = palloc(sizeof(AimOperandSet));

	*set = (AimOperandSet){CurrentMemoryContext, NIL, specs_create(CurrentMemoryContext, 64, NULL)};
	return set;
}

/* Return the set's operand with this spec, adding one with a copy of the spec if it is new. */
AimOperand *
aim_operand_set_add(AimOperandSet *set, const AimOperandSpec *spec)
{
	const Entry *entry = specs_lookup(set->by_spec, spec);
	MemoryContext caller;
	AimOperand *operand;
	bool found;

	if (entry != NULL)
		return entry->operand;

	caller = MemoryContextSwitchTo(set->context);
	operand = palloc(sizeof(AimOperand));
	*operand = (AimOperand){memcpy(palloc(spec->size_bytes), spec, spec->size_bytes),
							list_length(set->operands), .length = sizeof(int64), .by_value = true};
	if (OidIsValid(spec->compare))
	{
		fmgr_info(spec->compare, &operand->compare);
		get_typlenbyval(spec->type, &operand->length, &operand->by_value);
	}
	set->operands = lappend(set->operands, operand);
	specs_insert(set->by_spec, operand->spec, &found)->operand = operand;
	MemoryContextSwitchTo(caller);
	return operand;
}

/*
 * Return the spec of an expression that is a column which can be read with no query and no user's
 * code.  Returns NULL for any other, including a formula or a column of the dimension.
 */
static AimOperandSpec *
describe_column(const AimMatrix *matrix, const Expr *expr)
{
	const AimAttribute *attribute;
	AimOperandSpec *spec;
	AimColumnRef column;

	if (!IsA(expr, Var))
		return NULL;
	column = aim_var_column((const Var *) expr);
	attribute = aim_condition_attribute(matrix, column);
	if (column.scope == AIM_SCOPE_DIMENSION || (attribute != NULL && attribute->aggregate == NULL))
		return NULL;
	if (attribute != NULL && !aim_scope_is_other_matrix(column.scope))
		column.attno = aim_matrix_first_equivalent(matrix, (AttrNumber) column.attno);

	spec = palloc0(sizeof(AimOperandSpec));
	spec->size_bytes = sizeof(AimOperandSpec);
	spec->column = column;
	spec->typmod = exprTypmod((const Node *) expr);
	return spec;
}

/* Return true for a strict built-in function.  A user's function could be altered later. */
static bool
is_always_strict(Oid function)
{
	return function < FirstNormalObjectId && func_strict(function);
}

/*
 * Make the divisions in an expression give NULL for a zero divisor, wherever strict functions are
 * sure to pass that NULL to the top.  Returns true if any was changed.  "b <> 0 AND a / b > 1" is
 * common, and catching an error for each zero would be slow.
 */
static bool
hide_zero_divisors(Node *node)
{
	List *arguments = NIL;
	bool hidden = false;
	ListCell *cell;

	check_stack_depth();
	if (IsA(node, OpExpr) && is_always_strict(((OpExpr *) node)->opfuncid))
		arguments = ((OpExpr *) node)->args;
	else if (IsA(node, FuncExpr) && is_always_strict(((FuncExpr *) node)->funcid))
		arguments = ((FuncExpr *) node)->args;

	foreach (cell, arguments)
		hidden |= hide_zero_divisors(lfirst(cell));
	if (arguments != NIL && !IsA(llast(arguments), Const))
		hidden |= aim_division_null_on_zero(node);
	return hidden;
}

static bool
reads_dimension(Expr *expr)
{
	ListCell *var;

	foreach (var, aim_condition_vars(expr))
		if (aim_var_column(lfirst(var)).scope == AIM_SCOPE_DIMENSION)
			return true;
	return false;
}

/* Return the spec of an expression that the executor must compute. */
static AimOperandSpec *
describe_computed(const AimOperandMaker *maker, Expr *expr)
{
	/* The round trip drops the locations in the text, which differ between campaigns. */
	Node *copy = stringToNode(nodeToString(expr));
	bool hides_zero_divisor = hide_zero_divisors(copy);
	const char *text = nodeToString(copy);
	Size size_bytes = offsetof(AimOperandSpec, expression) + strlen(text) + 1;
	AimOperandSpec *spec = palloc0(size_bytes);

	spec->size_bytes = size_bytes;
	spec->typmod = -1;
	spec->hides_zero_divisor = hides_zero_divisor;
	if (!aim_expression_is_plain(expr) || reads_dimension(expr))
		spec->owner = maker->owner;
	memcpy(spec->expression, text, strlen(text) + 1);
	return spec;
}

static AimOperandSpec *
describe(const AimOperandMaker *maker, Expr *expr)
{
	AimOperandSpec *spec = describe_column(maker->matrix, expr);

	if (spec == NULL)
		spec = describe_computed(maker, expr);
	spec->type = exprType((Node *) expr);
	return spec;
}

/*
 * Return an expression as an operand that is searched by its ordinals, or NULL if it has none.
 * "*scalar" is set to describe the ordinals.  "*saturates" is set to whether the lowest ordinal and
 * the highest below NaN also stand for all values beyond them; see AimAggregate.value.
 */
AimOperand *
aim_operand_with_ordinals(const AimOperandMaker *maker, Expr *expr, AimScalar *scalar,
						  bool *saturates)
{
	const AimAttribute *attribute;
	AimOperandSpec *spec;

	while (IsA(expr, RelabelType) &&
		   ((RelabelType *) expr)->resulttype ==
			   getBaseType(exprType((Node *) ((RelabelType *) expr)->arg)))
		expr = ((RelabelType *) expr)->arg;

	spec = describe(maker, expr);
	attribute = aim_condition_attribute(maker->matrix, spec->column);
	if (attribute != NULL && attribute->aggregate->ordinal != NULL)
	{
		*scalar = attribute->result;
		*saturates = attribute->aggregate->value != NULL;
	}
	else
	{
		*scalar = aim_scalar_describe(spec->type, spec->typmod);
		*saturates = false;
	}
	spec->has_ordinals = true;
	return aim_scalar_has_ordinals(scalar) ? aim_operand_set_add(maker->set, spec) : NULL;
}

/*
 * Return an expression as an operand that is ordered by a btree comparison function.  "compare" may
 * be invalid, for an operand that is only tested for NULL.
 */
AimOperand *
aim_operand_compared(const AimOperandMaker *maker, Expr *expr, Oid compare, Oid collation)
{
	AimOperandSpec *spec;

	while (IsA(expr, RelabelType))
		expr = ((RelabelType *) expr)->arg;
	spec = describe(maker, expr);
	spec->compare = compare;
	spec->collation = collation;
	return aim_operand_set_add(maker->set, spec);
}
