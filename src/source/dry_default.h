/*
 * dry_default.h
 *		Computing a column's default without writing anything.
 */
#ifndef AIM_SOURCE_DRY_DEFAULT_H
#define AIM_SOURCE_DRY_DEFAULT_H

#include "executor/tuptable.h"
#include "utils/rel.h"

extern bool aim_dry_default_compute(Relation table, TupleTableSlot *row, int column);

#endif
