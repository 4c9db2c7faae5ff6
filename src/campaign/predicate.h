/*
 * predicate.h
 *		The parts of a condition that the index can decide.
 */
#ifndef AIM_PREDICATE_H
#define AIM_PREDICATE_H

#include "catalog/matrix.h"

typedef enum AimValueKind
{
	AIM_VALUE_ATTRIBUTE,
	AIM_VALUE_LAST_EVENT_AT,
	AIM_VALUE_EVENT_COLUMN,
	AIM_VALUE_EVENT_TIME,
} AimValueKind;

/* Something that has an ordinal, or is NULL, at each event.  Finding it out cannot fail. */
typedef struct AimValue
{
	AimValueKind kind;
	int number; /* of the attribute or the source's column, from 0 */
	AimScalar scalar;
} AimValue;

typedef struct AimRange
{
	int64 low; /* both ends belong to it */
	int64 high;
} AimRange;

/* True where the value's ordinal is in one of the ranges. */
typedef struct AimPredicate
{
	AimValue value;
	bool holds_for_null;
	int nranges;
	AimRange ranges[FLEXIBLE_ARRAY_MEMBER];
} AimPredicate;

extern AimPredicate *aim_predicate_from_expr(const AimMatrix *matrix, Expr *expr);
extern AimPredicate *aim_predicate_for_validity(TimestampTz from, TimestampTz to);

#endif /* AIM_PREDICATE_H */
