/*
 * vector.h
 *		Expressions over a matrix's columns that are computed for a whole vector batch at once.
 */
#ifndef AIM_VECTOR_VECTOR_H
#define AIM_VECTOR_VECTOR_H

#include "nodes/execnodes.h"

#include "vector/batch.h"

/* The kinds of node.  Each but the first three is computed by the kernel of the same name. */
typedef enum AimVectorKind
{
	AIM_VECTOR_COLUMN,
	AIM_VECTOR_CONSTANT,
	AIM_VECTOR_SAME, /* its operand's values, as another type */
	AIM_VECTOR_INTEGER_ARITHMETIC,
	AIM_VECTOR_FLOAT_ARITHMETIC,
	AIM_VECTOR_TO_FLOAT,
	AIM_VECTOR_CONFINE,
	AIM_VECTOR_BETWEEN,
	AIM_VECTOR_COMPARE,
	AIM_VECTOR_LOGIC,
	AIM_VECTOR_IS_NULL,
	AIM_VECTOR_CHOOSE,
} AimVectorKind;

/* A node of an expression tree, with its values for the current selection. */
typedef struct AimVector
{
	AimVectorKind kind;
	AimScalar scalar; /* what its ordinals mean */
	struct AimVector *operands[3];

	/* Set for a quotient of numerics, which is held as a float and is good only for comparing. */
	bool is_approximate;

	/* Set for a numeric whose value is right, but whose scale may exceed the executor's. */
	bool is_rescaled;

	/* Which of these are set depends on the kind. */
	int column;
	int64 constant; /* the value, TO_FLOAT's divisor, or LOGIC's decisive value */
	AimArithmetic operation;
	AimRange range;
	AimComparing how;
	bool negated;

	MemoryContext context;
	int64 *values;	   /* the last result; allocated when first needed */
	uint64 generation; /* of the selection that they are for */
} AimVector;

extern AimVector *aim_vector_create(AimVectorKind kind, AimScalar scalar, AimVector *a,
									AimVector *b);
extern AimVector *aim_vector_constant(AimScalar scalar, int64 value);
extern AimVector *aim_vector_confine(AimVector *operand, AimScalar scalar, AimRange range);
extern AimVector *aim_vector_choose(AimVector *condition, AimVector *a, AimVector *b);
extern bool aim_vector_ordinal_of(const AimVector *vector, Datum datum, int64 *ordinal);

extern const int64 *aim_vector_run(AimVector *vector, AimVectorBatch *batch);
extern void aim_vector_filter(const List *conditions, AimVectorBatch *batch);
extern void aim_vector_fall_back_unusual(const List *vectors, AimVectorBatch *batch);

/* Return true if the vector's values are the codes of texts, which have no order. */
static inline bool
aim_vector_is_text(const AimVector *vector)
{
	return vector->scalar.type == TEXTOID;
}

/* Return true if the vector's values are just what the executor would output, scale included. */
static inline bool
aim_vector_is_exact(const AimVector *vector)
{
	return !vector->is_approximate && !vector->is_rescaled;
}

#endif
