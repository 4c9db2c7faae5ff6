/*
 * summand.h
 *		One of the server's aggregates over a vector, and its partial state.
 */
#ifndef AIM_SUMMAND_H
#define AIM_SUMMAND_H

#include "vector/vector.h"

typedef enum AimSummandKind
{
	AIM_SUMMAND_COUNT,
	AIM_SUMMAND_SUM,
	AIM_SUMMAND_AVG,
	AIM_SUMMAND_MIN,
	AIM_SUMMAND_MAX,
} AimSummandKind;

typedef struct AimSummand
{
	AimSummandKind kind;
	Oid type;		  /* of its argument; invalid for count(*) */
	AimVector *input; /* NULL where the FILTER does not hold; may itself be NULL for count(*) */
} AimSummand;

extern AimSummand *aim_summand_create(AimTile *tile, const Aggref *aggregate, PlanState *node);
extern AimTotal aim_summand_empty(const AimSummand *summand);
extern void aim_summand_add(const AimSummand *summand, AimTile *tile, AimTotal *total);
extern void aim_summand_add_by_group(const AimSummand *summand, AimTile *tile, const uint32 *groups,
									 AimTotal *totals);
extern NullableDatum aim_summand_state(const AimSummand *summand, const AimTotal *total);
extern NullableDatum aim_summand_state_of_one(const AimSummand *summand, NullableDatum value);

#endif /* AIM_SUMMAND_H */
