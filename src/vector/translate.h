/*
 * translate.h
 *		Turning SQL expressions into vectors.
 */
#ifndef AIM_TRANSLATE_H
#define AIM_TRANSLATE_H

#include "vector/vector.h"

extern AimVector *aim_translate(AimBatch *batch, Expr *expr, PlanState *node);
extern List *aim_translate_all(AimBatch *batch, const List *exprs, PlanState *node);

#endif /* AIM_TRANSLATE_H */
