/*
 * input_value.c
 *		The values of inputs, for accumulators that keep them whatever their form.
 *
 * Such a value is held as bytes: those of its ordinal if it has one, and else its box.
 */
#include "postgres.h"

#include "utils/array.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "aggregate/box_list.h"
#include "aggregate/fingerprint.h"
#include "aggregate/input_value.h"

/*
 * Return an input's value in an event, without copying it.  It has no data if the input is absent.
 */
AimBox
aim_input_value_read(const AimArgument *argument, const AimInputs *inputs)
{
	const void *data = &inputs->values[argument->input];

	if (!inputs->present[argument->input])
		return (AimBox){0};
	if (!aim_scalar_is_boxed(&argument->scalar))
		return (AimBox){unconstify(void *, data), sizeof(int64)};
	data = inputs->boxes + inputs->values[argument->input];
	return (AimBox){unconstify(void *, data), aim_scalar_box_bytes(&argument->scalar, data)};
}

/* Return a value as a Datum, which may point into its bytes. */
Datum
aim_input_value_datum(const AimArgument *argument, const void *value)
{
	if (aim_scalar_is_boxed(&argument->scalar))
		return aim_scalar_unbox(&argument->scalar, value);
	return aim_scalar_from_ordinal(&argument->scalar, *(const int64 *) value);
}

/* Compare two values as a btree function does.  For an opaque type this calls that type's own. */
int
aim_input_value_compare(const AimArgument *argument, const void *a, const void *b)
{
	const AimScalar *scalar = &argument->scalar;
	int64 left;
	int64 right;

	if (scalar->form == AIM_FORM_OPAQUE)
		return DatumGetInt32(FunctionCall2Coll(
			&lookup_type_cache(scalar->type, TYPECACHE_CMP_PROC_FINFO)->cmp_proc_finfo,
			argument->collation, aim_scalar_unbox(scalar, a), aim_scalar_unbox(scalar, b)));
	if (aim_scalar_is_boxed(scalar))
		return aim_scalar_compare_boxes(scalar, a, b);
	left = aim_canonical_ordinal(scalar, *(const int64 *) a);
	right = aim_canonical_ordinal(scalar, *(const int64 *) b);
	return (left > right) - (left < right);
}

/*
 * Convert a value of the argument "narrow" to the wider type of "wide".  A value that is absent or
 * boxed is returned as it is.
 */
AimBox
aim_input_value_widen(const AimArgument *wide, const AimArgument *narrow, AimBox value)
{
	Datum datum;
	int64 *ordinal;

	if (value.data == NULL || aim_scalar_is_boxed(&narrow->scalar))
		return value;
	datum = aim_input_value_datum(narrow, value.data);
	if (aim_scalar_is_boxed(&wide->scalar))
		return (AimBox){DatumGetPointer(datum), VARSIZE(DatumGetPointer(datum))};
	ordinal = palloc(sizeof(int64));
	*ordinal = aim_scalar_to_ordinal(&wide->scalar, datum);
	return (AimBox){ordinal, sizeof(int64)};
}

/* Return an array of some values of an argument, in the current memory context. */
Datum
aim_input_value_array(const AimArgument *argument, const void *const *values, int count)
{
	Datum *elements = palloc(count * sizeof(Datum));
	int16 length;
	bool by_value;
	char alignment;

	for (int i = 0; i < count; i++)
		elements[i] = aim_input_value_datum(argument, values[i]);
	get_typlenbyvalalign(argument->scalar.type, &length, &by_value, &alignment);
	return PointerGetDatum(
		construct_array(elements, count, argument->scalar.type, length, by_value, alignment));
}

/* Return a palloc'd box that has a time, and then the values of two arguments as a list. */
AimBox
aim_input_value_pair(const AimPair *pair)
{
	StringInfoData out;

	initStringInfo(&out);
	appendBinaryStringInfoNT(&out, (const char *) &pair->time, sizeof(TimestampTz));
	for (int i = 0; i < lengthof(pair->values); i++)
		aim_box_list_append(&out, pair->values[i]);
	return (AimBox){out.data, out.len};
}

/* Take apart a box from aim_input_value_pair().  The values point into it. */
AimPair
aim_input_value_unpair(const void *box)
{
	AimPair pair = {*(const TimestampTz *) box};
	const char *next = (const char *) box + sizeof(TimestampTz);

	for (int i = 0; i < lengthof(pair.values); i++)
		pair.values[i] = aim_box_list_take(&next);
	return pair;
}
