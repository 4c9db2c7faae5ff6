/*
 * kernels.c
 *		The kernels: tight loops that each do one operation on whole vectors.
 *
 * The loops are written once, in kernel_bodies.h, and compiled twice: for any CPU and for AVX2.
 * This file has the operations on single elements that they use, which avoid branches so that the
 * loops can be vectorized.
 */
#include "postgres.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "common/int.h"

#include "settings.h"
#include "vector/kernels.h"

#define AIM_ELEMENTWISE static pg_attribute_always_inline

/* highest() keeps this many independent maxima, since each update of one waits for the last. */
#define AIM_LANES 16

/* Return a or b.  The caller computes both, so the compiler needs no branch. */
AIM_ELEMENTWISE int64
pick(bool condition, int64 a, int64 b)
{
	return condition ? a : b;
}

/*
 * Widen a 16- or 32-bit cached value.  "lowest" and "lowest" + 1, the two lowest numbers of its
 * type, stand for AIM_NULL and AIM_UNUSUAL.
 */
AIM_ELEMENTWISE int64
from_narrow(int64 value, int64 lowest)
{
	return pick(value <= lowest + 1, AIM_NULL | (value & 1), value);
}

/* Return a strict operator's result, unless an operand is AIM_UNUSUAL or AIM_NULL. */
AIM_ELEMENTWISE int64
strict(int64 a, int64 b, int64 result)
{
	return pick((a == AIM_UNUSUAL) | (b == AIM_UNUSUAL), AIM_UNUSUAL,
				pick((a == AIM_NULL) | (b == AIM_NULL), AIM_NULL, result));
}

/*
 * Return the value if it is in the range, else AIM_UNUSUAL.  The range must exclude AIM_NULL and
 * AIM_UNUSUAL.
 */
AIM_ELEMENTWISE int64
confined(int64 value, AimRange range)
{
	return pick((value < range.low) | (value > range.high), AIM_UNUSUAL, value);
}

/* Return a + b, or AIM_UNUSUAL on overflow. */
AIM_ELEMENTWISE int64
add(int64 a, int64 b)
{
	int64 sum = (int64) ((uint64) a + (uint64) b);

	return pick(((a ^ sum) & (b ^ sum)) < 0, AIM_UNUSUAL, sum);
}

/* Return a * b, or AIM_UNUSUAL on overflow. */
AIM_ELEMENTWISE int64
multiply(int64 a, int64 b)
{
	int64 product;

	return pg_mul_s64_overflow(a, b, &product) ? AIM_UNUSUAL : product;
}

/* Return a / b or a % b, or AIM_UNUSUAL where the division could trap. */
AIM_ELEMENTWISE int64
divide(int64 a, int64 b, bool wants_remainder)
{
	if (b == 0 || a == AIM_NULL)
		return AIM_UNUSUAL;
	return wants_remainder ? a % b : a / b;
}

/* Reinterpret 64 bits as a double. */
AIM_ELEMENTWISE float8
bits_to_double(int64 bits)
{
	float8 value;

	memcpy(&value, &bits, sizeof(value));
	return value;
}

/*
 * Convert an ordinal to its float, as aim_float_from_ordinal() does.  NaN needs no special case,
 * since its ordinal is the bit pattern of a NaN.
 */
AIM_ELEMENTWISE float8
to_double(int64 ordinal)
{
	return bits_to_double(pick(ordinal < 0, ordinal ^ PG_INT64_MAX, ordinal));
}

/* Convert a float other than NaN to its ordinal. */
AIM_ELEMENTWISE int64
from_double(float8 value)
{
	int64 bits;

	memcpy(&bits, &value, sizeof(bits));
	return pick(bits < 0, bits ^ PG_INT64_MAX, bits);
}

/* Return true for the ordinals of the floats 0 and -0. */
AIM_ELEMENTWISE bool
is_zero(int64 ordinal)
{
	return (ordinal == 0) | (ordinal == -1);
}

/*
 * Return the ordinal of an operator's float result, or AIM_UNUSUAL if it is not finite or has
 * underflowed to zero.  The executor decides whether those are errors.
 */
AIM_ELEMENTWISE int64
finite_ordinal(float8 value, bool may_be_zero)
{
	int64 ordinal = from_double(value);

	return pick(is_zero(ordinal) & !may_be_zero, AIM_UNUSUAL,
				confined(ordinal, (AimRange){-AIM_FLOAT_INFINITY, AIM_FLOAT_INFINITY - 1}));
}

/* Return true if small_to_double() can convert this integer. */
AIM_ELEMENTWISE bool
is_small(int64 value)
{
	return (value > -(INT64CONST(1) << 51)) & (value < INT64CONST(1) << 51);
}

/*
 * Convert an integer of magnitude below 2^51 to a double, which AVX2 has no instruction for.
 * Around 1.5 * 2^52 consecutive doubles differ by 1, so add the integer to that number's bits and
 * then subtract the number.
 */
AIM_ELEMENTWISE float8
small_to_double(int64 value)
{
	const uint64 magic = UINT64CONST(0x4338000000000000);

	return bits_to_double((int64) (magic + (uint64) value)) - bits_to_double((int64) magic);
}

/* Return the maximum of a[i] XOR bias, or PG_INT64_MIN if all values are NULL. */
AIM_ELEMENTWISE int64
highest(int n, int64 bias, const int64 *a)
{
	int64 lanes[AIM_LANES];
	int64 best = PG_INT64_MIN;
	int i = 0;

	for (int lane = 0; lane < AIM_LANES; lane++)
		lanes[lane] = PG_INT64_MIN;
	for (; i + AIM_LANES <= n; i += AIM_LANES)
	{
		for (int lane = 0; lane < AIM_LANES; lane++)
		{
			int64 offered = pick(a[i + lane] == AIM_NULL, PG_INT64_MIN, a[i + lane] ^ bias);

			lanes[lane] = Max(lanes[lane], offered);
		}
	}
	for (; i < n; i++)
		if (a[i] != AIM_NULL)
			best = Max(best, a[i] ^ bias);
	for (int lane = 0; lane < AIM_LANES; lane++)
		best = Max(best, lanes[lane]);
	return best;
}

/* Return the part of a range that lies between two numbers.  It may be empty. */
AIM_ELEMENTWISE AimRange
clamp(AimRange range, int64 least, int64 most)
{
	AimRange part = {Max(range.low, least), Min(range.high, most)};

	if (part.low > part.high)
		return (AimRange){1, 0};
	return part;
}

/* Do the work of the kernel flag_cached for 16-bit values.  The range must fit them. */
AIM_ELEMENTWISE bool
flag_int16(int n, AimRange range, uint8 negated, const int16 *values, uint8 *restrict flags)
{
	int16 low = (int16) range.low;
	int16 high = (int16) range.high;
	uint8 any = 0;

	for (int i = 0; i < n; i++)
	{
		flags[i] =
			(((values[i] >= low) & (values[i] <= high)) ^ negated) & (values[i] > PG_INT16_MIN + 1);
		any |= values[i] == PG_INT16_MIN + 1;
	}
	return any != 0;
}

/* Do the work of the kernel flag_cached for 32-bit values.  The range must fit them. */
AIM_ELEMENTWISE bool
flag_int32(int n, AimRange range, uint8 negated, const int32 *values, uint8 *restrict flags)
{
	int32 low = (int32) range.low;
	int32 high = (int32) range.high;
	uint8 any = 0;

	for (int i = 0; i < n; i++)
	{
		flags[i] =
			(((values[i] >= low) & (values[i] <= high)) ^ negated) & (values[i] > PG_INT32_MIN + 1);
		any |= values[i] == PG_INT32_MIN + 1;
	}
	return any != 0;
}

/*
 * Compact the flagged members of a selection from "first" on, placing them after the
 * "count" members that have been kept already.  Returns the new count.
 */
AIM_ELEMENTWISE int
select_from(int first, int n, const uint8 *flags, uint16 *selection, int count)
{
	for (int i = first; i < n; i++)
	{
		selection[count] = selection[i];
		count += flags[i];
	}
	return count;
}

static int
select_portable(int n, const uint8 *flags, uint16 *selection)
{
	return select_from(0, n, flags, selection, 0);
}

#define AIM_KERNEL(name) name##_portable
#define AIM_TARGET
#include "vector/kernel_bodies.h"

#ifdef __x86_64__
#define AIM_AVX2 __attribute__((target("avx2,popcnt")))

/* For each subset of eight members of a selection, the byte shuffle that moves it to the front. */
static uint16 compactions[256][8];

static void
set_up_compactions(void)
{
	for (int set = 0; set < lengthof(compactions); set++)
		for (int member = 0, count = 0; member < 8; member++)
			if ((set >> member & 1) != 0)
				compactions[set][count++] = (2 * member) | (2 * member + 1) << 8;
}

/* The kernel "select", compacting eight members at a time. */
AIM_AVX2 static int
select_avx2(int n, const uint8 *flags, uint16 *selection)
{
	int count = 0;
	int i = 0;

	for (; i + 8 <= n; i += 8)
	{
		int set =
			_mm_movemask_epi8(_mm_slli_epi64(_mm_loadl_epi64((const __m128i *) (flags + i)), 7));

		_mm_storeu_si128((__m128i *) (selection + count),
						 _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *) (selection + i)),
										  _mm_loadu_si128((const __m128i *) compactions[set])));
		count += __builtin_popcount(set);
	}
	return select_from(i, n, flags, selection, count);
}

#define AIM_KERNEL(name) name##_avx2
#define AIM_TARGET AIM_AVX2
#include "vector/kernel_bodies.h"
#endif

/* Return the AVX2 kernels if the CPU and the settings allow them, else the portable ones. */
const AimKernels *
aim_kernels_choose(void)
{
#ifdef __x86_64__
	if (aim_simd_enabled && __builtin_cpu_supports("avx2"))
	{
		if (compactions[1][0] == 0)
			set_up_compactions();
		return &kernels_avx2;
	}
#endif
	return &kernels_portable;
}
