/*
 * aggregate.c
 *		Computing count, sum, avg, min or max over a vector, as a partial aggregate state.
 *
 * We never finalize an aggregate.  We hand the server partial states, as its parallel workers
 * would, and its own functions combine and finalize them.  So the type, the rounding and the scale
 * of a result are the server's, and one group may be handed over in any number of pieces.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_type.h"
#include "libpq/pqformat.h"
#include "nodes/nodeFuncs.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/numeric.h"

#include "vector/aggregate.h"
#include "vector/translate.h"

/*
 * The executor raises an error if a sum of floats, or of their squares, overflows.  Floats larger
 * than this could cause that, so they are left to the executor.
 */
#define AIM_MAX_SUMMED_FLOAT 1e140

/* Set *kind for a built-in aggregate that we can compute.  Returns false for any other. */
static bool
find_kind(const Aggref *aggregate, AimVectorAggKind *kind)
{
	static const char *const names[] = {[AIM_VECTOR_AGG_COUNT] = "count",
										[AIM_VECTOR_AGG_SUM] = "sum",
										[AIM_VECTOR_AGG_AVG] = "avg",
										[AIM_VECTOR_AGG_MIN] = "min",
										[AIM_VECTOR_AGG_MAX] = "max"};

	if (aggregate->aggfnoid >= FirstGenbkiObjectId || aggregate->aggdistinct != NIL ||
		aggregate->aggorder != NIL)
		return false;
	for (*kind = 0; *kind < lengthof(names); (*kind)++)
		if (strcmp(get_func_name(aggregate->aggfnoid), names[*kind]) == 0)
			return true;
	return false;
}

static bool
adds_up(const AimVectorAgg *vector_agg)
{
	return vector_agg->kind == AIM_VECTOR_AGG_SUM || vector_agg->kind == AIM_VECTOR_AGG_AVG;
}

/*
 * Translate an aggregate's argument into a vector.  Returns NULL if the aggregate cannot be
 * computed exactly from vectors.  "node" is as for aim_translate().
 */
static AimVector *
translate_argument(const AimVectorAgg *vector_agg, AimVectorBatch *batch, Expr *argument,
				   PlanState *node)
{
	AimVector *vector = aim_translate(batch, argument, node);

	if (vector == NULL || vector_agg->kind == AIM_VECTOR_AGG_COUNT)
		return vector;
	if (aim_vector_is_text(vector))
		return NULL;

	/*
	 * At execution, a vector can turn out inexact because a parameter has a scale that the planner
	 * could not know.  The plan must still run, so every profile falls back to the executor.
	 */
	if (!aim_vector_is_exact(vector))
		return node != NULL ? aim_vector_constant(vector->scalar, AIM_UNUSUAL) : NULL;
	if (!adds_up(vector_agg))
		return vector;

	/* We sum only numbers, and not sum(real), which rounds to float4 after each addition. */
	if ((vector->scalar.form & AIM_FORMS_NUMBER) == 0 ||
		(vector_agg->type == FLOAT4OID && vector_agg->kind == AIM_VECTOR_AGG_SUM))
		return NULL;
	if (vector->scalar.form == AIM_FORM_FLOAT)
		return aim_vector_confine(vector, vector->scalar,
								  (AimRange){aim_float_to_ordinal(-AIM_MAX_SUMMED_FLOAT),
											 aim_float_to_ordinal(AIM_MAX_SUMMED_FLOAT)});
	return vector;
}

/*
 * Build the vector aggregate for an Aggref, in the current memory context.  Returns NULL if it
 * cannot be vectorized.  "batch" and "node" are as for aim_translate().
 */
AimVectorAgg *
aim_vector_agg_create(AimVectorBatch *batch, const Aggref *aggregate, PlanState *node)
{
	AimVectorAgg *vector_agg = palloc0(sizeof(AimVectorAgg));
	AimVector *filter;

	if (!find_kind(aggregate, &vector_agg->kind))
		return NULL;

	if (aggregate->args != NIL)
	{
		Expr *argument = linitial_node(TargetEntry, aggregate->args)->expr;

		vector_agg->type = exprType((Node *) argument);
		if ((vector_agg->input = translate_argument(vector_agg, batch, argument, node)) == NULL)
			return NULL;
	}
	if (aggregate->aggfilter == NULL)
		return vector_agg;

	if ((filter = aim_translate(batch, aggregate->aggfilter, node)) == NULL)
		return NULL;
	vector_agg->input =
		aim_vector_choose(filter, vector_agg->input != NULL ? vector_agg->input : filter, NULL);
	return vector_agg;
}

static bool
adds_floats(const AimVectorAgg *vector_agg)
{
	return vector_agg->input != NULL && adds_up(vector_agg) &&
		   vector_agg->input->scalar.form == AIM_FORM_FLOAT;
}

/* Return the mask that turns a minimum into a maximum; see the kernel "best". */
static int64
bias_of(const AimVectorAgg *vector_agg)
{
	return vector_agg->kind == AIM_VECTOR_AGG_MIN ? -1 : 0;
}

/* Return the total of no values, from which each group starts. */
AimTotal
aim_vector_agg_empty(const AimVectorAgg *vector_agg)
{
	if (adds_floats(vector_agg))
		return (AimTotal){.float_sum = -0.0};
	return (AimTotal){.best = PG_INT64_MIN};
}

/*
 * Add the vector batch's selected profiles to one total.  The caller must have removed those whose
 * input is AIM_UNUSUAL from the selection.
 */
void
aim_vector_agg_add(const AimVectorAgg *vector_agg, AimVectorBatch *batch, AimTotal *total)
{
	const int64 *values =
		vector_agg->input != NULL ? aim_vector_run(vector_agg->input, batch) : NULL;

	if (values == NULL)
		total->count += batch->count;
	else if (vector_agg->kind == AIM_VECTOR_AGG_COUNT)
		batch->kernels->count(batch->count, values, total);
	else if (!adds_up(vector_agg))
		batch->kernels->best(batch->count, bias_of(vector_agg), values, total);
	else if (!adds_floats(vector_agg))
		batch->kernels->sum(batch->count, values, total);
	else
	{
		float8 sum = total->float_sum;

		for (int i = 0; i < batch->count; i++)
			sum += values[i] != AIM_NULL ? aim_float_from_ordinal(values[i]) : -0.0;
		total->float_sum = sum;
		batch->kernels->count(batch->count, values, total);
	}
}

/*
 * Add each selected profile to the total of its group: the ith goes to totals[groups[i]].  The
 * caller must have removed those whose input is AIM_UNUSUAL from the selection.
 */
void
aim_vector_agg_add_by_group(const AimVectorAgg *vector_agg, AimVectorBatch *batch,
							const uint32 *groups, AimTotal *totals)
{
	const int64 *values =
		vector_agg->input != NULL ? aim_vector_run(vector_agg->input, batch) : NULL;
	int64 bias = bias_of(vector_agg);
	int n = batch->count;

	if (values == NULL || vector_agg->kind == AIM_VECTOR_AGG_COUNT)
	{
		for (int i = 0; i < n; i++)
			totals[groups[i]].count += values == NULL || values[i] != AIM_NULL;
	}
	else if (!adds_up(vector_agg))
	{
		for (int i = 0; i < n; i++)
		{
			AimTotal *total = &totals[groups[i]];
			int64 offered = values[i] != AIM_NULL ? values[i] ^ bias : PG_INT64_MIN;

			total->best = Max(total->best, offered);
			total->count += values[i] != AIM_NULL;
		}
	}
	else if (!adds_floats(vector_agg))
	{
		for (int i = 0; i < n; i++)
		{
			AimTotal *total = &totals[groups[i]];
			int64 is_known = values[i] != AIM_NULL;

			total->sum += values[i] & -is_known;
			total->count += is_known;
		}
	}
	else
	{
		for (int i = 0; i < n; i++)
		{
			totals[groups[i]].float_sum +=
				values[i] != AIM_NULL ? aim_float_from_ordinal(values[i]) : -0.0;
			totals[groups[i]].count += values[i] != AIM_NULL;
		}
	}
}

/*
 * Append a numeric in the form that it has in a serialized aggregate state.  That has the fields of
 * numeric_send(), but the four before the digits take 32 bits each instead of 16.
 */
static void
send_digits(StringInfo out, Numeric number)
{
	bytea *sent = DatumGetByteaP(DirectFunctionCall1(numeric_send, NumericGetDatum(number)));
	StringInfoData in = {VARDATA(sent), (int) VARSIZE(sent) - VARHDRSZ};

	pq_sendint32(out, pq_getmsgint(&in, sizeof(uint16)));
	pq_sendint32(out, (int16) pq_getmsgint(&in, sizeof(int16)));
	pq_sendint32(out, pq_getmsgint(&in, sizeof(uint16)));
	pq_sendint32(out, pq_getmsgint(&in, sizeof(uint16)));
	pq_sendbytes(out, in.data + in.cursor, in.len - in.cursor);
}

/*
 * Build the serialized state of sum() or avg() over bigint or numeric.
 *
 * For bigint this is what int8_avg_serialize() gives: the count and the sum.  For numeric it is
 * what numeric_avg_serialize() gives: the count and sum of the finite values, their largest scale,
 * how many have that scale, and the counts of NaN, +Infinity and -Infinity.
 *
 * These formats are private to the server, and the same in all the versions that compat.h accepts.
 * Check them before it accepts another.
 */
static Datum
serialize(Oid type, int64 count, Numeric sum)
{
	bool is_nan = numeric_is_nan(sum);
	bool is_infinite = numeric_is_inf(sum);
	bool is_positive = is_infinite && DatumGetFloat8(DirectFunctionCall1(numeric_float8,
																		 NumericGetDatum(sum))) > 0;
	StringInfoData out;

	if (is_nan || is_infinite)
	{
		count = 0;
		sum = int64_to_numeric(0);
	}

	pq_begintypsend(&out);
	pq_sendint64(&out, count);
	send_digits(&out, sum);
	if (type == NUMERICOID)
	{
		pq_sendint32(&out, DatumGetInt32(DirectFunctionCall1(numeric_scale, NumericGetDatum(sum))));
		pq_sendint64(&out, count);
		pq_sendint64(&out, is_nan);
		pq_sendint64(&out, is_positive);
		pq_sendint64(&out, is_infinite && !is_positive);
	}
	return PointerGetDatum(pq_endtypsend(&out));
}

/*
 * Build the partial state of a sum() or avg() from the count and the sum of its values.  "sum" is a
 * bigint for smallint and integer arguments, a numeric for bigint and numeric, and a float8 for
 * floats.
 */
static NullableDatum
state_of_sum(const AimVectorAgg *vector_agg, int64 count, Datum sum)
{
	Datum fields[] = {Int64GetDatum(count), sum, Float8GetDatum(0)};
	ArrayType *array;

	if (vector_agg->type == INT8OID || vector_agg->type == NUMERICOID)
		return (NullableDatum){count > 0 ? serialize(vector_agg->type, count, DatumGetNumeric(sum))
										 : (Datum) 0,
							   count == 0};
	if (vector_agg->kind == AIM_VECTOR_AGG_SUM)
		return (NullableDatum){sum, count == 0};

	if (vector_agg->type == INT2OID || vector_agg->type == INT4OID)
		array = construct_array(fields, 2, INT8OID, sizeof(int64), true, TYPALIGN_DOUBLE);
	else
	{
		/*
		 * The third element is for variances.  Here it only has to be NaN if the sum is not finite.
		 */
		fields[0] = Float8GetDatum((float8) count);
		fields[1] = Float8GetDatum(DatumGetFloat8(sum) + 0.0);
		if (!isfinite(DatumGetFloat8(sum)))
			fields[2] = Float8GetDatum(get_float8_nan());
		array = construct_array(fields, 3, FLOAT8OID, sizeof(float8), true, TYPALIGN_DOUBLE);
	}
	return (NullableDatum){PointerGetDatum(array)};
}

/* Convert a total into the aggregate's partial state, in the current memory context. */
NullableDatum
aim_vector_agg_state(const AimVectorAgg *vector_agg, const AimTotal *total)
{
	if (vector_agg->kind == AIM_VECTOR_AGG_COUNT)
		return (NullableDatum){Int64GetDatum(total->count)};
	if (!adds_up(vector_agg))
		return (NullableDatum){total->count > 0
								   ? aim_scalar_from_ordinal(&vector_agg->input->scalar,
															 total->best ^ bias_of(vector_agg))
								   : (Datum) 0,
							   total->count == 0};

	if (adds_floats(vector_agg))
		return state_of_sum(vector_agg, total->count, Float8GetDatum(total->float_sum));
	if (vector_agg->input->scalar.form == AIM_FORM_INTEGER)
		return state_of_sum(vector_agg, total->count, Int64GetDatum((int64) total->sum));
	return state_of_sum(vector_agg, total->count,
						aim_scalar_wide_to_numeric(total->sum, vector_agg->input->scalar.scale));
}

/*
 * Build the aggregate's partial state for a single argument value that the executor has computed.
 * Pass NULL as the value for a row that fails the aggregate's FILTER.
 */
NullableDatum
aim_vector_agg_state_of_one(const AimVectorAgg *vector_agg, NullableDatum value)
{
	if (vector_agg->kind == AIM_VECTOR_AGG_COUNT)
		return (NullableDatum){Int64GetDatum(!value.isnull)};
	if (!adds_up(vector_agg))
		return value;
	if (value.isnull)
		return state_of_sum(vector_agg, 0, (Datum) 0);

	switch (vector_agg->type)
	{
		case INT2OID:
			return state_of_sum(vector_agg, 1, Int64GetDatum(DatumGetInt16(value.value)));
		case INT4OID:
			return state_of_sum(vector_agg, 1, Int64GetDatum(DatumGetInt32(value.value)));
		case INT8OID:
			return state_of_sum(vector_agg, 1,
								NumericGetDatum(int64_to_numeric(DatumGetInt64(value.value))));
		case FLOAT4OID:
			return state_of_sum(vector_agg, 1, Float8GetDatum(DatumGetFloat4(value.value)));
		default:
			return state_of_sum(vector_agg, 1, value.value);
	}
}
