/*
 * operand.h
 *		Operands: the subexpressions that predicates compare with constants.
 */
#ifndef AIM_CAMPAIGN_INDEX_OPERAND_H
#define AIM_CAMPAIGN_INDEX_OPERAND_H

#include "fmgr.h"

#include "campaign/table/condition.h"

/* An operand as a flat object, for storing in blocks.  Equal bytes mean the same operand. */
typedef struct AimOperandSpec
{
	uint32 size_bytes;
	AimColumnRef column; /* the scope is invalid if the operand is computed */
	Oid type;
	int32 typmod;

	/* A btree comparison function.  Without one the operand has ordinals, or no order at all. */
	Oid compare;
	Oid collation;
	bool has_ordinals;

	/* For a computed operand, whose evaluation can fail. */
	bool hides_zero_divisor;				/* true if NULL may stand for an error */
	Oid owner;								/* the role to run as; invalid if any will do */
	char expression[FLEXIBLE_ARRAY_MEMBER]; /* from nodeToString() */
} AimOperandSpec;

/* An operand as a member of an AimOperandSet, ready for comparing. */
typedef struct AimOperand
{
	const AimOperandSpec *spec;
	int number; /* in the set */
	FmgrInfo compare;
	int16 length; /* as in pg_type, but that of an int64 if there is no "compare" */
	bool by_value;
} AimOperand;

/* A place on an operand's axis: just before a value, or just after it. */
typedef struct AimCut
{
	int64 word; /* the value: an ordinal if the operand has them, or else a Datum */
	bool after; /* never for an ordinal */
} AimCut;

/* Distinct operands, numbered from 0.  Within a set, they can be compared by address. */
typedef struct AimOperandSet
{
	MemoryContext context;
	List *operands; /* by number */
	struct specs_hash *by_spec;
} AimOperandSet;

/* The campaign for which operands are being made, and the set that they go into. */
typedef struct AimOperandMaker
{
	const AimMatrix *matrix;
	Oid owner;
	AimOperandSet *set;
} AimOperandMaker;

extern AimOperandSet *aim_operand_set_create(void);
extern AimOperand *aim_operand_set_add(AimOperandSet *set, const AimOperandSpec *spec);

extern AimOperand *aim_operand_with_ordinals(const AimOperandMaker *maker, Expr *expr,
											 AimScalar *scalar, bool *saturates);
extern AimOperand *aim_operand_compared(const AimOperandMaker *maker, Expr *expr, Oid compare,
										Oid collation);

/* Return true if the executor must compute the operand, which is not a plain column. */
static inline bool
aim_operand_is_computed(const AimOperandSpec *spec)
{
	return !OidIsValid(spec->column.scope);
}

/*
 * Return true if the operand is *eager*: a column with ordinals, so cheap that it is read for every
 * event.
 */
static inline bool
aim_operand_is_eager(const AimOperandSpec *spec)
{
	return spec->has_ordinals && !aim_operand_is_computed(spec);
}

/* Compare two cuts on an operand's axis, as qsort() expects. */
static inline int
aim_operand_compare_cuts(AimOperand *operand, AimCut a, AimCut b)
{
	int order;

	if (operand->spec->has_ordinals)
		return (a.word > b.word) - (a.word < b.word);
	order = DatumGetInt32(FunctionCall2Coll(&operand->compare, operand->spec->collation,
											(Datum) a.word, (Datum) b.word));
	return order != 0 ? order : a.after - b.after;
}

/* Return true if a value of the operand lies after the cut. */
static inline bool
aim_operand_is_past(AimOperand *operand, int64 word, AimCut cut)
{
	return aim_operand_compare_cuts(operand, cut, (AimCut){word}) <= 0;
}

#endif
