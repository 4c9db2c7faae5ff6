/*
 * kernels.h
 *		The kernels: tight loops that each do one operation on whole vectors.
 */
#ifndef AIM_VECTOR_KERNELS_H
#define AIM_VECTOR_KERNELS_H

#include "store/stripe.h"

/*
 * A vector is an array of int64, with one element for each selected profile.  An element is an
 * ordinal (an integer that encodes a value and sorts as it does), AIM_NULL or AIM_UNUSUAL.  A
 * boolean's ordinals are 0 and 1.
 *
 * AIM_UNUSUAL means that only the ordinary executor can compute this element: our result might
 * differ from the executor's, or the executor would raise an error.  Whatever is computed from an
 * unusual element is unusual too.
 */
#define AIM_VECTOR_SIZE AIM_STRIPE_SLOTS

/* An approximate float is no further than this many ordinals from the true value. */
#define AIM_APPROXIMATION (INT64CONST(1) << 16)

typedef enum AimArithmetic
{
	AIM_ADD,
	AIM_SUBTRACT,
	AIM_MULTIPLY,
	AIM_DIVIDE,
	AIM_MODULO,
} AimArithmetic;

/* The ordinals from "low" to "high", both included.  It is empty if low > high. */
typedef struct AimRange
{
	int64 low;
	int64 high;
} AimRange;

/* A comparison operator: the outcomes for which it is true, and the kind of its operands. */
typedef struct AimComparing
{
	bool if_less;
	bool if_equal;
	bool if_greater;
	bool of_floats;
	bool is_approximate;
} AimComparing;

/* The running state of one aggregate for one group, over the values that are not NULL. */
typedef struct AimTotal
{
	int128 sum; /* of integers or scaled numerics */
	int64 count;
	union
	{
		int64 best; /* for min and max; see the kernel "best" */
		float8 float_sum;
	};
} AimTotal;

/*
 * The kernels for one kind of CPU.  kernel_bodies.h describes each, except for "select", which
 * keeps the members of a selection whose flag is 1 and returns their number.  A flag is 0 or 1.
 *
 * "n" is the length of the vectors.  "out" never overlaps an input.
 */
typedef struct AimKernels
{
	void (*widen)(int n, AimCachedColumn column, int64 *out);
	void (*gather)(int n, AimCachedColumn column, const uint16 *selection, int64 *out);
	void (*expire)(int n, const int64 *times, int64 horizon, int64 empty, int64 *values);

	void (*integer_arithmetic)(int n, AimArithmetic operation, AimRange range, const int64 *a,
							   const int64 *b, int64 *out);
	void (*float_arithmetic)(int n, AimArithmetic operation, const int64 *a, const int64 *b,
							 int64 *out);
	void (*to_float)(int n, float8 divisor, const int64 *a, int64 *out);
	void (*confine)(int n, AimRange range, const int64 *a, int64 *out);

	void (*between)(int n, AimRange range, bool negated, const int64 *a, int64 *out);
	void (*compare)(int n, AimComparing how, const int64 *a, const int64 *b, int64 *out);
	void (*logic)(int n, int64 decisive, const int64 *a, const int64 *b, int64 *out);
	void (*is_null)(int n, bool negated, const int64 *a, int64 *out);
	void (*choose)(int n, const int64 *condition, const int64 *a, const int64 *b, int64 *out);

	bool (*has_unusual)(int n, const int64 *a);
	bool (*flag_true)(int n, const int64 *truth, uint8 *flags);
	void (*flag_within)(int n, AimRange range, bool if_null, const int64 *a, uint8 *flags);
	bool (*flag_cached)(int n, AimRange range, bool negated, AimCachedColumn column, uint8 *flags);
	int (*select)(int n, const uint8 *flags, uint16 *selection);

	void (*count)(int n, const int64 *a, AimTotal *total);
	void (*sum)(int n, const int64 *a, AimTotal *total);
	void (*best)(int n, int64 bias, const int64 *a, AimTotal *total);
} AimKernels;

extern const AimKernels *aim_kernels_choose(void);

#endif
