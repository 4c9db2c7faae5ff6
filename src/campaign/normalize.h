/*
 * normalize.h
 *		A condition in disjunctive normal form.
 */
#ifndef AIM_NORMALIZE_H
#define AIM_NORMALIZE_H

#include "campaign/predicate.h"

#define AIM_MAX_CONJUNCTS 16

/* Where a condition is true, all predicates of one of its conjuncts hold. */
typedef struct AimConjunct
{
	List *predicates;
	bool exact; /* and where they all hold, it is true */
} AimConjunct;

extern List *aim_normalize(const AimMatrix *matrix, Expr *condition);
extern List *aim_normalize_unknown(void);

#endif /* AIM_NORMALIZE_H */
