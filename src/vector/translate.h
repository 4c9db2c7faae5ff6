/*
 * translate.h
 *		Turning SQL expressions into vectors.
 */
#ifndef AIM_TRANSLATE_H
#define AIM_TRANSLATE_H

#include "vector/vector.h"

extern AimVector *aim_translate(AimTile *tile, Expr *expr, PlanState *node);
extern List *aim_translate_all(AimTile *tile, const List *exprs, PlanState *node);

#endif /* AIM_TRANSLATE_H */
