/*
 * scalar.h
 *		How values of the types that aggregates take are held.
 */
#ifndef AIM_AGGREGATE_SCALAR_H
#define AIM_AGGREGATE_SCALAR_H

#include <math.h>

#include "utils/float.h"

/* How a value is held.  Each form is one bit, so that a set of forms is a mask. */
typedef enum AimForm
{
	AIM_FORM_OTHER = 0,

	/* Held as an ordinal. */
	AIM_FORM_BOOLEAN = 1 << 0,
	AIM_FORM_INTEGER = 1 << 1, /* smallint, integer */
	AIM_FORM_BIGINT = 1 << 2,
	AIM_FORM_SCALED = 1 << 3, /* numeric(p, s) of at most 18 digits */
	AIM_FORM_FLOAT = 1 << 4,
	AIM_FORM_DATE_OR_TIME = 1 << 5,
	AIM_FORM_TIMESTAMP = 1 << 6,

	/* Boxed: held as the type's own bytes. */
	AIM_FORM_NUMERIC = 1 << 7,
	AIM_FORM_INTERVAL = 1 << 8,
	AIM_FORM_TIMETZ = 1 << 9,
	AIM_FORM_OPAQUE = 1 << 10, /* any type, for an aggregate that does not look into it */
} AimForm;

#define AIM_FORMS_ORDINAL (AIM_FORM_NUMERIC - 1)
#define AIM_FORMS_SORTED_BOX (AIM_FORM_NUMERIC | AIM_FORM_INTERVAL | AIM_FORM_TIMETZ)
#define AIM_FORMS_BOXED (AIM_FORMS_SORTED_BOX | AIM_FORM_OPAQUE)

/* The forms that can hold any value of their types.  An aggregate that keeps values takes these. */
#define AIM_FORMS_VALUE ((AIM_FORMS_ORDINAL & ~AIM_FORM_BOOLEAN) | AIM_FORMS_BOXED)

#define AIM_FORMS_NUMBER                                                                           \
	(AIM_FORM_INTEGER | AIM_FORM_BIGINT | AIM_FORM_SCALED | AIM_FORM_FLOAT | AIM_FORM_NUMERIC)

/* The ordinal of a scaled NaN; every other lies strictly between this and its negative. */
#define AIM_SCALED_NAN INT64CONST(1000000000000000000)

/* A type, and how its values are held */
typedef struct AimScalar
{
	Oid type; /* never a domain */
	int32 typmod;
	AimForm form;
	int scale;	  /* decimal places of a scaled numeric, else 0 */
	int64 lowest; /* the range of ordinals */
	int64 highest;
	int16 length; /* as in pg_type, if boxed */
	bool by_value;
} AimScalar;

extern AimScalar aim_scalar_describe(Oid type, int32 typmod);
extern AimScalar aim_scalar_scaled(int scale);

extern int64 aim_scalar_to_ordinal(const AimScalar *scalar, Datum value);
extern Datum aim_scalar_from_ordinal(const AimScalar *scalar, int64 ordinal);
extern Datum aim_scalar_wide_to_numeric(int128 scaled, int scale);
extern bool aim_scalar_ordinal_is_valid(const AimScalar *scalar, int64 ordinal);

extern const void *aim_scalar_box(const AimScalar *scalar, const Datum *value);
extern Datum aim_scalar_unbox(const AimScalar *scalar, const void *box);
extern Size aim_scalar_box_bytes(const AimScalar *scalar, const void *box);
extern int aim_scalar_compare_boxes(const AimScalar *scalar, const void *a, const void *b);

/* Return whether values are held as their own bytes. */
static inline bool
aim_scalar_is_boxed(const AimScalar *scalar)
{
	return (scalar->form & AIM_FORMS_BOXED) != 0;
}

/* Return whether values are held as ordinals. */
static inline bool
aim_scalar_has_ordinals(const AimScalar *scalar)
{
	return scalar->form != AIM_FORM_OTHER && !aim_scalar_is_boxed(scalar);
}

/* A float's bits sort as an integer's, once all but the sign are inverted in negative values. */
#define AIM_FLOAT_INFINITY INT64CONST(0x7FF0000000000000)
#define AIM_FLOAT_NAN (AIM_FLOAT_INFINITY + 1)

/* Return a float's ordinal.  All NaNs have one, just above that of infinity. */
static inline int64
aim_float_to_ordinal(float8 value)
{
	int64 bits;

	if (unlikely(isnan(value)))
		return AIM_FLOAT_NAN;
	memcpy(&bits, &value, sizeof(bits));
	return bits < 0 ? bits ^ PG_INT64_MAX : bits;
}

/* Return the float that has an ordinal. */
static inline float8
aim_float_from_ordinal(int64 ordinal)
{
	int64 bits = ordinal < 0 ? ordinal ^ PG_INT64_MAX : ordinal;
	float8 value;

	if (unlikely(ordinal == AIM_FLOAT_NAN))
		return get_float8_nan();
	memcpy(&value, &bits, sizeof(value));
	return value;
}

/* Return whether a stored word is the ordinal of some float. */
static inline bool
aim_float_is_ordinal(int64 ordinal)
{
	return ordinal >= -AIM_FLOAT_INFINITY - 1 && ordinal <= AIM_FLOAT_NAN;
}

#endif
