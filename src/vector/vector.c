/*
 * vector.c
 *		Expressions over a matrix's columns that are computed for a whole vector batch at once.
 *
 * Running a vector calls no SQL function and fails on no value, so it may be done under a stripe's
 * LWLock.  Where the executor would raise an error, the value is AIM_UNUSUAL, and that profile is
 * left to the executor.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/builtins.h"

#include "vector/vector.h"

/*
 * Create a node with up to two operands, in the current memory context.  The caller sets the fields
 * that its kind needs.
 */
AimVector *
aim_vector_create(AimVectorKind kind, AimScalar scalar, AimVector *a, AimVector *b)
{
	AimVector *vector = palloc(sizeof(AimVector));

	*vector = (AimVector){kind, scalar, {a, b}, .context = CurrentMemoryContext};
	return vector;
}

/* Create a vector that has one ordinal, AIM_NULL or AIM_UNUSUAL for all profiles. */
AimVector *
aim_vector_constant(AimScalar scalar, int64 value)
{
	AimVector *vector = aim_vector_create(AIM_VECTOR_CONSTANT, scalar, NULL, NULL);

	vector->constant = value;
	return vector;
}

/* Create a vector that equals the operand inside the range, and is AIM_UNUSUAL outside it. */
AimVector *
aim_vector_confine(AimVector *operand, AimScalar scalar, AimRange range)
{
	AimVector *vector = aim_vector_create(AIM_VECTOR_CONFINE, scalar, operand, NULL);

	vector->range = range;
	return vector;
}

/*
 * Create a vector for CASE WHEN condition THEN a ELSE b END.  Equal ordinals of "a" and "b" must
 * mean equal values.  If "b" is NULL, the ELSE is SQL's NULL.
 */
AimVector *
aim_vector_choose(AimVector *condition, AimVector *a, AimVector *b)
{
	AimVector *vector = aim_vector_create(AIM_VECTOR_CHOOSE, a->scalar, condition, a);

	vector->operands[2] = b != NULL ? b : aim_vector_constant(a->scalar, AIM_NULL);
	vector->is_approximate = a->is_approximate;
	vector->is_rescaled = a->is_rescaled || vector->operands[2]->is_rescaled;
	return vector;
}

/*
 * Convert a non-null datum of the vector's SQL type into the ordinal that the vector would hold for
 * it.  Returns false if the vector cannot represent it.
 */
bool
aim_vector_ordinal_of(const AimVector *vector, Datum datum, int64 *ordinal)
{
	if (vector->is_approximate || vector->scalar.type == NUMERICOID)
	{
		float8 rough = DatumGetFloat8(DirectFunctionCall1(numeric_float8_no_overflow, datum));

		*ordinal = aim_float_to_ordinal(rough);
		if (vector->is_approximate)
			return isfinite(rough);
		if (!(fabs(rough) * pow(10, vector->scalar.scale) < 0.9 * (float8) AIM_SCALED_NAN) ||
			DatumGetInt32(DirectFunctionCall1(numeric_scale, datum)) > vector->scalar.scale)
			return false;
	}
	*ordinal = aim_scalar_to_ordinal(&vector->scalar, datum);
	return *ordinal > AIM_UNUSUAL;
}

/* Run a node's kernel on its operands' values, into vector->values. */
static void
compute(const AimVector *vector, const AimKernels *kernels, int n, const int64 *const *operands)
{
	int64 *out = vector->values;

	switch (vector->kind)
	{
		case AIM_VECTOR_INTEGER_ARITHMETIC:
			kernels->integer_arithmetic(n, vector->operation, vector->range, operands[0],
										operands[1], out);
			break;
		case AIM_VECTOR_FLOAT_ARITHMETIC:
			kernels->float_arithmetic(n, vector->operation, operands[0], operands[1], out);
			break;
		case AIM_VECTOR_TO_FLOAT:
			kernels->to_float(n, (float8) vector->constant, operands[0], out);
			break;
		case AIM_VECTOR_CONFINE:
			kernels->confine(n, vector->range, operands[0], out);
			break;
		case AIM_VECTOR_BETWEEN:
			kernels->between(n, vector->range, vector->negated, operands[0], out);
			break;
		case AIM_VECTOR_COMPARE:
			kernels->compare(n, vector->how, operands[0], operands[1], out);
			break;
		case AIM_VECTOR_LOGIC:
			kernels->logic(n, vector->constant, operands[0], operands[1], out);
			break;
		case AIM_VECTOR_IS_NULL:
			kernels->is_null(n, vector->negated, operands[0], out);
			break;
		default:
			Assert(vector->kind == AIM_VECTOR_CHOOSE);
			kernels->choose(n, operands[0], operands[1], operands[2], out);
			break;
	}
}

/*
 * Compute a vector for the vector batch's current selection, and return its values.  They are
 * cached, and stay valid until the selection has changed and any vector is run again.
 */
const int64 *
aim_vector_run(AimVector *vector, AimVectorBatch *batch)
{
	const int64 *operands[lengthof(vector->operands)] = {0};

	if (vector->kind == AIM_VECTOR_COLUMN)
		return aim_vector_batch_load(batch, vector->column);
	if (vector->kind == AIM_VECTOR_SAME)
		return aim_vector_run(vector->operands[0], batch);

	if (vector->values == NULL)
	{
		vector->values = MemoryContextAlloc(vector->context, sizeof(int64[AIM_VECTOR_SIZE]));
		for (int i = 0; vector->kind == AIM_VECTOR_CONSTANT && i < AIM_VECTOR_SIZE; i++)
			vector->values[i] = vector->constant;
	}
	if (vector->kind == AIM_VECTOR_CONSTANT || vector->generation == batch->generation)
		return vector->values;

	for (int i = 0; i < lengthof(operands) && vector->operands[i] != NULL; i++)
		operands[i] = aim_vector_run(vector->operands[i], batch);
	compute(vector, batch->kernels, batch->count, operands);
	vector->generation = batch->generation;
	return vector->values;
}

/* Narrow the selection by a boolean vector. */
static void
keep(AimVector *condition, AimVectorBatch *batch)
{
	const AimVector *operand = condition->operands[0];

	while (operand != NULL && operand->kind == AIM_VECTOR_SAME)
		operand = operand->operands[0];
	if (condition->kind == AIM_VECTOR_BETWEEN && operand != NULL &&
		operand->kind == AIM_VECTOR_COLUMN &&
		aim_vector_batch_keep_between(batch, operand->column, condition->range, condition->negated))
		return;
	aim_vector_batch_keep(batch, aim_vector_run(condition, batch));
}

/* Narrow the selection by each of a list of boolean vectors in turn. */
void
aim_vector_filter(const List *conditions, AimVectorBatch *batch)
{
	for (int i = 0; i < list_length(conditions) && batch->count > 0; i++)
		keep(list_nth(conditions, i), batch);
}

/*
 * Move each profile for which one of the vectors is AIM_UNUSUAL from the selection to the executor.
 */
void
aim_vector_fall_back_unusual(const List *vectors, AimVectorBatch *batch)
{
	ListCell *cell;

	foreach (cell, vectors)
		aim_vector_batch_fall_back_unusual(batch, aim_vector_run(lfirst(cell), batch));
}
