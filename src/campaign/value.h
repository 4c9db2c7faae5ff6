/*
 * value.h
 *		What predicates compare with constants, and how it is ordered.
 */
#ifndef AIM_CAMPAIGN_VALUE_H
#define AIM_CAMPAIGN_VALUE_H

#include "fmgr.h"

#include "campaign/condition.h"

/* A value, as flat bytes.  Two are the same if their bytes are. */
typedef struct AimValueSpec
{
	uint32 size_bytes;
	AimColumnRef column; /* the scope is invalid if it is computed */
	Oid type;
	int32 typmod;

	/* A btree comparison function.  Without one the value has ordinals, or no order at all. */
	Oid compare;
	Oid collation;
	bool has_ordinals;

	/* For one that is computed, which can fail. */
	bool hides_zero_divisor;				/* might NULL stand for an error? */
	Oid owner;								/* whom it runs as; invalid if that cannot matter */
	char expression[FLEXIBLE_ARRAY_MEMBER]; /* from nodeToString() */
} AimValueSpec;

/* A member of an AimValueSet. */
typedef struct AimValue
{
	const AimValueSpec *spec;
	int number; /* in the set */
	FmgrInfo compare;
	int16 length; /* as in pg_type, but of a word if the value is not compared */
	bool by_value;
} AimValue;

/*
 * A place on a value's axis: just before a word, or just after.  A word is an ordinal or a Datum.
 */
typedef struct AimCut
{
	int64 word;
	bool after; /* never for an ordinal */
} AimCut;

typedef struct AimValueSet
{
	MemoryContext context;
	List *values; /* by number */
	struct specs_hash *by_spec;
} AimValueSet;

/* What the values of one campaign are made for. */
typedef struct AimValueMaker
{
	const AimMatrix *matrix;
	Oid owner;
	AimValueSet *set;
} AimValueMaker;

extern AimValueSet *aim_value_set_create(void);
extern AimValue *aim_value_set_add(AimValueSet *set, const AimValueSpec *spec);

extern const AimAttribute *aim_value_attribute(const AimMatrix *matrix, AimColumnRef column);
extern AimValue *aim_value_with_ordinals(const AimValueMaker *maker, Expr *expr, AimScalar *scalar,
										 bool *saturates);
extern AimValue *aim_value_compared(const AimValueMaker *maker, Expr *expr, Oid compare,
									Oid collation);

static inline bool
aim_value_is_computed(const AimValueSpec *spec)
{
	return !OidIsValid(spec->column.scope);
}

/* Is it so cheap that it is read for every event? */
static inline bool
aim_value_is_quick(const AimValueSpec *spec)
{
	return spec->has_ordinals && !aim_value_is_computed(spec);
}

static inline int
aim_value_compare_cuts(AimValue *value, AimCut a, AimCut b)
{
	int order;

	if (value->spec->has_ordinals)
		return (a.word > b.word) - (a.word < b.word);
	order = DatumGetInt32(
		FunctionCall2Coll(&value->compare, value->spec->collation, (Datum) a.word, (Datum) b.word));
	return order != 0 ? order : a.after - b.after;
}

/* Does the cut come before the word? */
static inline bool
aim_value_is_past(AimValue *value, int64 word, AimCut cut)
{
	return aim_value_compare_cuts(value, cut, (AimCut){word}) <= 0;
}

#endif /* AIM_CAMPAIGN_VALUE_H */
