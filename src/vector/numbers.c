/*
 * numbers.c
 *		Vectors for arithmetic, casts and comparisons of numbers.
 *
 * A numeric is held as an integer scaled by a power of ten.  A result gets the scale that the
 * server would give it: the larger of the operands' scales for a sum, and their total for a
 * product.  The scale of a quotient depends on its value, so a quotient is only approximated, by a
 * float.
 *
 * A function here returns NULL for an operation that cannot be vectorized.
 */
#include "postgres.h"

#include "catalog/pg_type.h"

#include "vector/numbers.h"

#define AIM_MAX_SCALE 18

static bool
is_integer(const AimScalar *scalar)
{
	return scalar->form == AIM_FORM_INTEGER || scalar->form == AIM_FORM_BIGINT;
}

static bool
is_whole_or_scaled(const AimVector *vector)
{
	return is_integer(&vector->scalar) || vector->scalar.form == AIM_FORM_SCALED;
}

/* Return the range of a type's ordinals that are ordinary numbers: not NaN, infinite or special. */
static AimRange
range_of(const AimScalar *scalar)
{
	if (scalar->form == AIM_FORM_SCALED)
		return (AimRange){-AIM_SCALED_NAN + 2, AIM_SCALED_NAN - 2};
	return (AimRange){Max(scalar->lowest, AIM_UNUSUAL + 1), scalar->highest};
}

static int64
power_of_ten(int exponent)
{
	int64 power = 1;

	while (exponent-- > 0)
		power *= 10;
	return power;
}

static AimVector *
make_integer_arithmetic(AimArithmetic operation, AimVector *a, AimVector *b, AimScalar scalar)
{
	AimVector *vector = aim_vector_create(AIM_VECTOR_INTEGER_ARITHMETIC, scalar, a, b);

	vector->operation = operation;
	vector->range = range_of(&scalar);
	vector->is_rescaled = a->is_rescaled || b->is_rescaled;
	return vector;
}

static AimVector *
make_float_arithmetic(AimArithmetic operation, AimVector *a, AimVector *b)
{
	AimVector *vector = aim_vector_create(AIM_VECTOR_FLOAT_ARITHMETIC, a->scalar, a, b);

	vector->operation = operation;
	return vector;
}

/* Return a vector for a number converted to float8. */
static AimVector *
to_float(AimVector *operand)
{
	AimVector *vector;

	if (operand->scalar.form == AIM_FORM_FLOAT)
		return operand;

	/*
	 * Skip a cast from integer to numeric: the float is the same, and the cast's range is narrower.
	 */
	if (operand->kind == AIM_VECTOR_CONFINE && is_integer(&operand->operands[0]->scalar) &&
		operand->scalar.form == AIM_FORM_SCALED)
		operand = operand->operands[0];
	vector =
		aim_vector_create(AIM_VECTOR_TO_FLOAT, aim_scalar_describe(FLOAT8OID, -1), operand, NULL);
	vector->constant = power_of_ten(operand->scalar.scale);
	return vector;
}

/*
 * Return a vector for the operand cast to "type", or NULL.  The casts supported are those to
 * float8, and those from an integer to another integer or to numeric.
 */
AimVector *
aim_numbers_cast(AimVector *operand, Oid type)
{
	AimScalar scalar = type == NUMERICOID ? aim_scalar_scaled(0) : aim_scalar_describe(type, -1);
	AimRange from = range_of(&operand->scalar);
	AimRange to = range_of(&scalar);

	if (type == FLOAT8OID && is_whole_or_scaled(operand))
		return to_float(operand);
	if (type == FLOAT8OID && operand->scalar.type == FLOAT4OID)
		return aim_vector_create(AIM_VECTOR_SAME, scalar, operand, NULL);
	if (!is_integer(&operand->scalar) || !(is_integer(&scalar) || type == NUMERICOID))
		return NULL;
	if (from.low >= to.low && from.high <= to.high)
		return aim_vector_create(AIM_VECTOR_SAME, scalar, operand, NULL);
	return aim_vector_confine(operand, scalar, to);
}

/* Return a vector for a scaled numeric brought up to a larger scale. */
static AimVector *
rescale(AimVector *operand, int scale)
{
	AimScalar scalar = aim_scalar_scaled(scale);

	if (operand->scalar.scale == scale)
		return operand;
	return make_integer_arithmetic(
		AIM_MULTIPLY, operand,
		aim_vector_constant(scalar, power_of_ten(scale - operand->scalar.scale)), scalar);
}

/*
 * Replace *a and *b, where needed, so that equal ordinals mean equal values: numerics get a common
 * scale, and both become floats if either is approximate.  Returns false if the types differ in a
 * way that cannot be bridged.
 */
bool
aim_numbers_align(AimVector **a, AimVector **b)
{
	const AimScalar *left = &(*a)->scalar;
	const AimScalar *right = &(*b)->scalar;
	int scale = Max(left->scale, right->scale);

	if ((*a)->is_approximate || (*b)->is_approximate)
	{
		*a = to_float(*a);
		*b = to_float(*b);
		return true;
	}
	if (left->form == AIM_FORM_SCALED && right->form == AIM_FORM_SCALED)
	{
		*a = rescale(*a, scale);
		*b = rescale(*b, scale);
		return true;
	}
	return left->type == right->type || (is_integer(left) && is_integer(right)) ||
		   (left->form == AIM_FORM_FLOAT && right->form == AIM_FORM_FLOAT);
}

/* Return a vector for an operation on two scaled numerics, or NULL if there can be none. */
static AimVector *
operate_on_numerics(AimArithmetic operation, AimVector *a, AimVector *b)
{
	int scale = a->scalar.scale + b->scalar.scale;
	AimVector *quotient;

	switch (operation)
	{
		case AIM_ADD:
		case AIM_SUBTRACT:
			aim_numbers_align(&a, &b);
			return make_integer_arithmetic(operation, a, b, a->scalar);
		case AIM_MULTIPLY:
			return scale <= AIM_MAX_SCALE
					   ? make_integer_arithmetic(operation, a, b, aim_scalar_scaled(scale))
					   : NULL;
		case AIM_DIVIDE:
			quotient = make_float_arithmetic(operation, to_float(a), to_float(b));
			quotient->is_approximate = true;
			return quotient;
		default:
			return NULL;
	}
}

/* Return a vector for "a operation b", whose result has this type, or NULL if there can be none. */
AimVector *
aim_numbers_operate(AimArithmetic operation, AimVector *a, AimVector *b, Oid type)
{
	AimScalar scalar = aim_scalar_describe(type, -1);

	if (a->is_approximate || b->is_approximate)
		return NULL;
	if (is_integer(&a->scalar) && is_integer(&b->scalar) && is_integer(&scalar))
		return make_integer_arithmetic(operation, a, b, scalar);
	if (a->scalar.form == AIM_FORM_SCALED && b->scalar.form == AIM_FORM_SCALED)
		return operate_on_numerics(operation, a, b);
	if (a->scalar.form == AIM_FORM_FLOAT && b->scalar.form == AIM_FORM_FLOAT && type == FLOAT8OID &&
		operation != AIM_MODULO)
		return make_float_arithmetic(operation, aim_vector_create(AIM_VECTOR_SAME, scalar, a, NULL),
									 b);
	return NULL;
}
