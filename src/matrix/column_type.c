/*
 * column_type.c
 *		Telling whether one type has every value of another, so that what is stored stays right.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"

#include "compat.h"
#include "matrix/column_type.h"

/*
 * Return the type in which an expression's values are kept: for a domain its base, which has no
 * constraints.
 */
AimColumnType
aim_column_type_of(const Expr *expr)
{
	int32 typmod = exprTypmod((const Node *) expr);
	Oid type = getBaseTypeAndTypmod(exprType((const Node *) expr), &typmod);

	return (AimColumnType){type, typmod, exprCollation((const Node *) expr)};
}

static int
integer_rank(Oid type)
{
	return type == INT2OID ? 1 : type == INT4OID ? 2 : type == INT8OID ? 3 : 0;
}

static bool
is_string(Oid type)
{
	return type == VARCHAROID || type == TEXTOID;
}

/* Return the scale in a numeric's typmod, which has it in its low 11 bits, with a sign. */
int
aim_column_type_numeric_places(int32 typmod)
{
	int bits = (typmod - VARHDRSZ) % 2048;

	return bits < 1024 ? bits : bits - 2048;
}

/* Return how many digits a numeric's typmod allows before the point. */
static int
numeric_whole_digits(int32 typmod)
{
	return ((typmod - VARHDRSZ) >> 16) - aim_column_type_numeric_places(typmod);
}

/* Return true if the type "to" is "from", or has each of its values. */
bool
aim_column_type_keeps_values(AimColumnType from, AimColumnType to)
{
	if (from.collation != to.collation)
		return false;
	if (from.type != to.type)
		return (integer_rank(from.type) > 0 && integer_rank(to.type) > integer_rank(from.type)) ||
			   (to.typmod < 0 && is_string(from.type) && is_string(to.type));
	if (from.typmod == to.typmod ||
		(to.typmod < 0 && (to.type == NUMERICOID || to.type == VARCHAROID)))
		return true;
	if (from.typmod >= 0 && to.type == NUMERICOID)
		return aim_column_type_numeric_places(to.typmod) >=
				   aim_column_type_numeric_places(from.typmod) &&
			   numeric_whole_digits(to.typmod) >= numeric_whole_digits(from.typmod);
	return from.typmod >= 0 && to.type == VARCHAROID && to.typmod > from.typmod;
}
