/*
 * kernel_bodies.h
 *		The kernels, as loops that the compiler can vectorize.
 *
 * kernels.c includes this once for each kind of CPU, with AIM_KERNEL() giving the functions their
 * names and AIM_TARGET their instruction set.  So there is no include guard.
 */

/* Copy the first n values of a cached column into a vector. */
AIM_TARGET static void
AIM_KERNEL(widen)(int n, AimCachedColumn column, int64 *restrict out)
{
	if (column.width == sizeof(int16))
		for (int i = 0; i < n; i++)
			out[i] = from_narrow(((const int16 *) column.data)[i], PG_INT16_MIN);
	else if (column.width == sizeof(int32))
		for (int i = 0; i < n; i++)
			out[i] = from_narrow(((const int32 *) column.data)[i], PG_INT32_MIN);
	else
		memcpy(out, column.data, n * sizeof(int64));
}

/*
 * Copy the selected values of a cached column into a vector.  The special values are converted in a
 * second pass, which the compiler can vectorize.
 */
AIM_TARGET static void
AIM_KERNEL(gather)(int n, AimCachedColumn column, const uint16 *selection, int64 *restrict out)
{
	int64 lowest = column.width == sizeof(int16) ? PG_INT16_MIN : PG_INT32_MIN;

	if (column.width == sizeof(int16))
		for (int i = 0; i < n; i++)
			out[i] = ((const int16 *) column.data)[selection[i]];
	else if (column.width == sizeof(int32))
		for (int i = 0; i < n; i++)
			out[i] = ((const int32 *) column.data)[selection[i]];
	else
		for (int i = 0; i < n; i++)
			out[i] = ((const int64 *) column.data)[selection[i]];

	if (column.width != sizeof(int64))
		for (int i = 0; i < n; i++)
			out[i] = from_narrow(out[i], lowest);
}

/* Replace by "empty" the value of each profile whose last event is before the horizon. */
AIM_TARGET static void
AIM_KERNEL(expire)(int n, const int64 *times, int64 horizon, int64 empty, int64 *restrict values)
{
	for (int i = 0; i < n; i++)
		values[i] = pick(times[i] < horizon, empty, values[i]);
}

/*
 * Compute a op b on integers.  Overflow, division by zero and results outside the range give
 * AIM_UNUSUAL.
 */
AIM_TARGET static void
AIM_KERNEL(integer_arithmetic)(int n, AimArithmetic operation, AimRange range, const int64 *a,
							   const int64 *b, int64 *restrict out)
{
	if (operation == AIM_ADD)
		for (int i = 0; i < n; i++)
			out[i] = strict(a[i], b[i], confined(add(a[i], b[i]), range));
	else if (operation == AIM_SUBTRACT)
		for (int i = 0; i < n; i++)
			out[i] = strict(a[i], b[i], confined(add(a[i], (int64) - (uint64) b[i]), range));
	else if (operation == AIM_MULTIPLY)
		for (int i = 0; i < n; i++)
			out[i] = strict(a[i], b[i], confined(multiply(a[i], b[i]), range));
	else
		for (int i = 0; i < n; i++)
			out[i] =
				strict(a[i], b[i], confined(divide(a[i], b[i], operation == AIM_MODULO), range));
}

/* Compute a op b on floats.  Underflow and results that are not finite give AIM_UNUSUAL. */
AIM_TARGET static void
AIM_KERNEL(float_arithmetic)(int n, AimArithmetic operation, const int64 *a, const int64 *b,
							 int64 *restrict out)
{
	if (operation == AIM_ADD)
		for (int i = 0; i < n; i++)
			out[i] = strict(a[i], b[i], finite_ordinal(to_double(a[i]) + to_double(b[i]), true));
	else if (operation == AIM_SUBTRACT)
		for (int i = 0; i < n; i++)
			out[i] = strict(a[i], b[i], finite_ordinal(to_double(a[i]) - to_double(b[i]), true));
	else if (operation == AIM_MULTIPLY)
		for (int i = 0; i < n; i++)
			out[i] = strict(
				a[i], b[i],
				finite_ordinal(to_double(a[i]) * to_double(b[i]), is_zero(a[i]) | is_zero(b[i])));
	else
		for (int i = 0; i < n; i++)
			out[i] = strict(a[i], b[i],
							finite_ordinal(to_double(a[i]) / to_double(b[i]), is_zero(a[i])));
}

/*
 * Convert integers or scaled numerics to floats, dividing by the scale's power of ten.  One
 * division of exact operands is correctly rounded, as the server's cast is.  Larger values give
 * AIM_UNUSUAL.
 */
AIM_TARGET static void
AIM_KERNEL(to_float)(int n, float8 divisor, const int64 *a, int64 *restrict out)
{
	for (int i = 0; i < n; i++)
		out[i] =
			strict(a[i], 0,
				   pick(is_small(a[i]), from_double(small_to_double(a[i]) / divisor), AIM_UNUSUAL));
}

/* Copy a vector, replacing the values outside the range by AIM_UNUSUAL.  NULL stays NULL. */
AIM_TARGET static void
AIM_KERNEL(confine)(int n, AimRange range, const int64 *a, int64 *restrict out)
{
	for (int i = 0; i < n; i++)
		out[i] = pick(a[i] == AIM_NULL, AIM_NULL, confined(a[i], range));
}

/* Compute a [NOT] BETWEEN low AND high.  AIM_NULL and AIM_UNUSUAL pass through. */
AIM_TARGET static void
AIM_KERNEL(between)(int n, AimRange range, bool negated, const int64 *a, int64 *restrict out)
{
	int64 inside = !negated;

	for (int i = 0; i < n; i++)
		out[i] = pick(a[i] <= AIM_UNUSUAL, a[i],
					  pick((a[i] < range.low) | (a[i] > range.high), 1 - inside, inside));
}

/*
 * Compare two vectors.  Among floats, -0 (whose ordinal is -1) equals 0.  Approximate values that
 * are too close to tell apart give AIM_UNUSUAL.
 */
AIM_TARGET static void
AIM_KERNEL(compare)(int n, AimComparing how, const int64 *a, const int64 *b, int64 *restrict out)
{
	int64 negative_zero = how.of_floats ? -1 : 0;
	int64 margin = how.is_approximate ? 2 * AIM_APPROXIMATION : 0;
	int64 if_less = how.if_less;
	int64 if_equal = how.if_equal;
	int64 if_greater = how.if_greater;

	for (int i = 0; i < n; i++)
	{
		int64 x = pick(a[i] == negative_zero, 0, a[i]);
		int64 y = pick(b[i] == negative_zero, 0, b[i]);
		int64 distance = (int64) ((uint64) x - (uint64) y);
		int64 truth = pick(x < y, if_less, pick(x > y, if_greater, if_equal));

		out[i] = strict(
			a[i], b[i],
			pick((distance < margin) & (distance > -margin) & ((x | y) != 0), AIM_UNUSUAL, truth));
	}
}

/*
 * Compute a AND b if "decisive" is 0, and a OR b if it is 1.  As in the executor, "b" is ignored
 * where "a" decides the result, even if "b" is AIM_UNUSUAL.
 */
AIM_TARGET static void
AIM_KERNEL(logic)(int n, int64 decisive, const int64 *a, const int64 *b, int64 *restrict out)
{
	for (int i = 0; i < n; i++)
		out[i] = pick((a[i] == decisive) | (a[i] == AIM_UNUSUAL), a[i],
					  pick(b[i] == 1 - decisive, a[i], b[i]));
}

/* Compute a IS [NOT] NULL. */
AIM_TARGET static void
AIM_KERNEL(is_null)(int n, bool negated, const int64 *a, int64 *restrict out)
{
	int64 if_null = !negated;

	for (int i = 0; i < n; i++)
		out[i] =
			pick(a[i] == AIM_UNUSUAL, AIM_UNUSUAL, pick(a[i] == AIM_NULL, if_null, 1 - if_null));
}

/* Compute CASE WHEN condition THEN a ELSE b END. */
AIM_TARGET static void
AIM_KERNEL(choose)(int n, const int64 *condition, const int64 *a, const int64 *b,
				   int64 *restrict out)
{
	for (int i = 0; i < n; i++)
		out[i] =
			pick(condition[i] == AIM_UNUSUAL, AIM_UNUSUAL, pick(condition[i] == 1, a[i], b[i]));
}

/* Return true if any value is AIM_UNUSUAL. */
AIM_TARGET static bool
AIM_KERNEL(has_unusual)(int n, const int64 *a)
{
	int64 any = 0;

	for (int i = 0; i < n; i++)
		any |= -(int64) (a[i] == AIM_UNUSUAL);
	return any != 0;
}

/* Flag the values of a boolean vector that are true.  Returns true if any is AIM_UNUSUAL. */
AIM_TARGET static bool
AIM_KERNEL(flag_true)(int n, const int64 *truth, uint8 *restrict flags)
{
	int64 any = 0;

	for (int i = 0; i < n; i++)
	{
		flags[i] = truth[i] == 1;
		any |= -(int64) (truth[i] == AIM_UNUSUAL);
	}
	return any != 0;
}

/*
 * Flag the values that are in the range, and NULLs too if "if_null" is set.  The range must exclude
 * AIM_NULL and AIM_UNUSUAL.
 */
AIM_TARGET static void
AIM_KERNEL(flag_within)(int n, AimRange range, bool if_null, const int64 *a, uint8 *restrict flags)
{
	int64 null_truth = if_null;

	for (int i = 0; i < n; i++)
		flags[i] = (uint8) pick(a[i] == AIM_NULL, null_truth,
								pick((a[i] < range.low) | (a[i] > range.high), 0, 1));
}

/*
 * Flag the first n values of a cached column of 16 or 32 bits that are [NOT] BETWEEN low AND high.
 * They are compared in their own width, many more at a time than those of a vector.  Returns true
 * if any stands for AIM_UNUSUAL.
 */
AIM_TARGET static bool
AIM_KERNEL(flag_cached)(int n, AimRange range, bool negated, AimCachedColumn column,
						uint8 *restrict flags)
{
	if (column.width == sizeof(int16))
		return flag_int16(n, clamp(range, PG_INT16_MIN, PG_INT16_MAX), negated, column.data, flags);
	return flag_int32(n, clamp(range, PG_INT32_MIN, PG_INT32_MAX), negated, column.data, flags);
}

/* Add the number of values that are not NULL to the total's count. */
AIM_TARGET static void
AIM_KERNEL(count)(int n, const int64 *a, AimTotal *total)
{
	int64 nulls = 0;

	for (int i = 0; i < n; i++)
		nulls += a[i] == AIM_NULL;
	total->count += n - nulls;
}

/*
 * Add integers to the total's sum and count.  Each value is biased by 2^63, which makes it unsigned
 * and makes NULL 0.  The high and low 32 bits are summed separately, so that nothing overflows.
 */
AIM_TARGET static void
AIM_KERNEL(sum)(int n, const int64 *a, AimTotal *total)
{
	uint64 low = 0;
	uint64 high = 0;
	int64 nulls = 0;

	for (int i = 0; i < n; i++)
	{
		uint64 biased = (uint64) (a[i] ^ AIM_NULL);

		low += biased & PG_UINT32_MAX;
		high += biased >> 32;
		nulls += a[i] == AIM_NULL;
	}
	total->sum += ((int128) high << 32) + low + (int128) AIM_NULL * (n - nulls);
	total->count += n - nulls;
}

/*
 * Update the total's maximum or minimum, and its count.  total->best is kept XORed with "bias",
 * which is 0 for a maximum and -1 for a minimum, so that a greater value is better for both.
 */
AIM_TARGET static void
AIM_KERNEL(best)(int n, int64 bias, const int64 *a, AimTotal *total)
{
	int64 best = highest(n, bias, a);

	total->best = Max(total->best, best);
	AIM_KERNEL(count)(n, a, total);
}

static const AimKernels AIM_KERNEL(kernels) = {
	.widen = AIM_KERNEL(widen),
	.gather = AIM_KERNEL(gather),
	.expire = AIM_KERNEL(expire),
	.integer_arithmetic = AIM_KERNEL(integer_arithmetic),
	.float_arithmetic = AIM_KERNEL(float_arithmetic),
	.to_float = AIM_KERNEL(to_float),
	.confine = AIM_KERNEL(confine),
	.between = AIM_KERNEL(between),
	.compare = AIM_KERNEL(compare),
	.logic = AIM_KERNEL(logic),
	.is_null = AIM_KERNEL(is_null),
	.choose = AIM_KERNEL(choose),
	.has_unusual = AIM_KERNEL(has_unusual),
	.flag_true = AIM_KERNEL(flag_true),
	.flag_within = AIM_KERNEL(flag_within),
	.flag_cached = AIM_KERNEL(flag_cached),
	.select = AIM_KERNEL(select),
	.count = AIM_KERNEL(count),
	.sum = AIM_KERNEL(sum),
	.best = AIM_KERNEL(best),
};

#undef AIM_KERNEL
#undef AIM_TARGET
