/*
 * aggregate.h
 *		The aggregates, each of which is read from some accumulators.
 */
#ifndef AIM_AGGREGATE_AGGREGATE_H
#define AIM_AGGREGATE_AGGREGATE_H

#include "catalog/pg_type.h"

#include "aggregate/accumulator.h"

#define AIM_MAX_AGGREGATE_ACCUMULATORS 3

/* The aggregate for f(DISTINCT x) is named "f distinct", in its entry and in definitions. */
#define AIM_DISTINCT_SUFFIX " distinct"

typedef enum AimParameterKind
{
	AIM_PARAMETER_NONE,		/* past the last parameter */
	AIM_PARAMETER_INPUT,	/* an expression, computed for each event */
	AIM_PARAMETER_PRESENCE, /* "*", or any expression x, whose input is "x IS NOT NULL" */
	AIM_PARAMETER_CONSTANT, /* a number that is fixed when the attribute is defined */
} AimParameterKind;

/* What an aggregate takes as one of its arguments.  Write it with one of the macros below. */
typedef struct AimParameter
{
	AimParameterKind kind;
	uint32 forms; /* the AimForms that an input may have */
	bool sorts;	  /* true if an input's type must have an order */
	Oid type;	  /* FLOAT8OID or INT4OID for a constant; if valid for an input, its only type */

	/* For a constant: its name in messages, and its range. */
	const char *name;
	float8 lowest;
	float8 highest;
} AimParameter;

/* clang-format off */
#define AIM_INPUT_PARAMETER(forms) {AIM_PARAMETER_INPUT, (forms)}
#define AIM_SORTED_PARAMETER(forms) {AIM_PARAMETER_INPUT, (forms), true}
#define AIM_BOOLEAN_PARAMETER {AIM_PARAMETER_INPUT, AIM_FORM_OPAQUE, false, BOOLOID}
#define AIM_PRESENCE_PARAMETER {AIM_PARAMETER_PRESENCE, AIM_FORM_BOOLEAN}
#define AIM_CONSTANT_PARAMETER(name, type, lowest, highest) \
	{AIM_PARAMETER_CONSTANT, 0, false, (type), (name), (lowest), (highest)}
/* clang-format on */

typedef struct AimAggregate AimAggregate;
struct AimCollection;

/* Which values of a set a reader wants: those with a range of ids, or only the first of those. */
typedef struct AimSearch
{
	int64 first_id;
	int64 last_id;
	bool wants_one;
} AimSearch;

#define AIM_SEARCH_ALL ((AimSearch){PG_INT64_MIN, PG_INT64_MAX})

/* One computed column of a matrix.  A formula has only "result". */
typedef struct AimAttribute
{
	const AimAggregate *aggregate;
	const AimArgument *arguments; /* AIM_MAX_AGGREGATE_ARGUMENTS; those not in use are zeroed */
	AimScalar result;
	uint32 at[AIM_MAX_AGGREGATE_ACCUMULATORS]; /* the places of its accumulators */
	uint32 collection_at; /* the reference of the first one's collection, if it has one */
	int group;			  /* the number of its window's group in the layout */
	int64 window_size;
} AimAttribute;

/*
 * An aggregate, for some forms of input.  Entries with the same name must have the same parameters,
 * apart from their forms.
 */
struct AimAggregate
{
	const char *name;
	AimParameter parameters[AIM_MAX_AGGREGATE_ARGUMENTS]; /* at least one */
	const char *usage;	  /* optional: the hint for a wrong number of arguments */
	Oid result_type;	  /* if invalid, the result has the first argument's type */
	bool gives_array;	  /* true if the result is instead an array of that type */
	bool gives_timed_box; /* true if it is the value in the accumulator's aim_timed_box() */

	/* Stored data knows these by their positions, so a released entry must keep them. */
	const AimAccumulatorKind *accumulators[AIM_MAX_AGGREGATE_ACCUMULATORS];

	/*
	 * Set *ordinal to the result's ordinal, or return false if the result is NULL.  Left unset if
	 * results have no ordinals.
	 */
	bool (*ordinal)(const AimAttribute *attribute, const int64 *words, int64 *ordinal);

	/*
	 * Set *value to the result, or return false if it is NULL.  Left unset if the ordinal gives the
	 * result.  Where both callbacks are set, the ordinal saturates: the lowest ordinal and the
	 * highest below NaN also stand for all results beyond them.
	 */
	bool (*value)(const AimAttribute *attribute, const AimProfile *profile, Datum *value);

	/* Optional: ordinal() for the words of several profiles, in a tight loop. */
	void (*ordinals)(const AimAttribute *attribute, const int64 *const *profiles, int count,
					 int64 *ordinals, bool *known);

	/*
	 * Optional: append to a list (box_list.h) what value() needs of a collection's events between
	 * two times, both included.  value() finds that in the profile's box at "collection_at".  This
	 * must call no user code.
	 */
	void (*copy)(const struct AimCollection *collection, TimestampTz from, TimestampTz through,
				 AimSearch search, StringInfo list);

	/*
	 * Optional, for an array: return the search for which copy() gives only so much that "value =
	 * ANY (result)" comes out as for the whole result.
	 */
	AimSearch (*search)(const AimAccumulator *acc, NullableDatum value);
};

/* What an aggregate needs to know of a window.  Each window is in exactly one of these classes. */
#define AIM_WINDOWS_PERIODIC (1U << 0)	/* events leave in whole groups, or never */
#define AIM_WINDOWS_PER_EVENT (1U << 1) /* events leave one by one */
#define AIM_WINDOWS_DECAYING (1U << 2)	/* events lose weight with age */

#define AIM_WINDOWS_UNWEIGHTED (AIM_WINDOWS_PERIODIC | AIM_WINDOWS_PER_EVENT)
#define AIM_WINDOWS_ANY (AIM_WINDOWS_UNWEIGHTED | AIM_WINDOWS_DECAYING)

/* The aggregates of one file.  README says how to add one. */
typedef struct AimFamily
{
	uint32 windows;					/* the AIM_WINDOWS_ classes that they take */
	const AimAggregate *aggregates; /* ends with a NULL name */
} AimFamily;

/* All families, in the order in which hints name aggregates.  Nothing stored depends on it. */
#define AIM_FOR_EACH_FAMILY(F)                                                                     \
	F(aim_sum_family)                                                                              \
	F(aim_decay_family)                                                                            \
	F(aim_spread_family)                                                                           \
	F(aim_extreme_family)                                                                          \
	F(aim_sorted_family)                                                                           \
	F(aim_boolean_family)                                                                          \
	F(aim_edge_family)                                                                             \
	F(aim_array_family)                                                                            \
	F(aim_frequent_family)                                                                         \
	F(aim_distinct_family)                                                                         \
	F(aim_cardinality_family)                                                                      \
	F(aim_moving_cardinality_family)                                                               \
	F(aim_percentile_family)

#define AIM_DECLARE_FAMILY(family) extern const AimFamily family;
AIM_FOR_EACH_FAMILY(AIM_DECLARE_FAMILY)

typedef bool (*AimAggregateTest)(const AimAggregate *aggregate);

extern const AimAggregate *aim_aggregate_first(const char *name, uint32 windows,
											   AimAggregateTest test);
extern const AimAggregate *aim_aggregate_lookup(const char *name);
extern const AimAggregate *aim_aggregate_find(const char *name, const AimArgument *arguments,
											  const AimWindow *window);
extern uint32 aim_aggregate_forms(const char *name, int number, const AimWindow *window);
extern void aim_aggregate_check_window(const char *name, const AimWindow *window);
extern char *aim_aggregate_list(uint32 windows, AimAggregateTest test, const char *conjunction);
extern char *aim_aggregate_format_call(const char *name, const char *arguments);
extern const char *aim_aggregate_display_name(const char *name);
extern int aim_aggregate_count_parameters(const AimAggregate *aggregate);
extern bool aim_aggregate_hashes(const AimAggregate *aggregate, int number);
extern AimScalar aim_aggregate_result(const AimAggregate *aggregate, const AimArgument *arguments);
extern bool aim_aggregate_takes_type(const AimAggregate *aggregate, int number, Oid type);
extern bool aim_parameter_allows(const AimParameter *parameter, float8 constant);
extern bool aim_attribute_read(const AimAttribute *attribute, const AimProfile *profile,
							   Datum *value);

/* Read the first word of the first accumulator as the result, as an ordinal() callback. */
static inline bool
aim_attribute_read_word(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	*ordinal = words[attribute->at[0]];
	return true;
}

/*
 * Call an ordinal() function for each of several profiles.  An ordinals() callback is made from
 * this, so that the function is inlined into the loop.
 */
static pg_attribute_always_inline void
aim_attribute_read_each(const AimAttribute *attribute, const int64 *const *profiles, int count,
						int64 *restrict ordinals, bool *restrict known,
						bool (*ordinal)(const AimAttribute *, const int64 *, int64 *))
{
	for (int i = 0; i < count; i++)
		known[i] = ordinal(attribute, profiles[i], &ordinals[i]);
}

#endif
