/*
 * sum.h
 *		The count, which aggregates of other families read too.
 */
#ifndef AIM_SUM_H
#define AIM_SUM_H

#include "aggregate/cell.h"

extern const AimCellKind aim_count_cell;

#endif /* AIM_SUM_H */
