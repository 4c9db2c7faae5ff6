/*
 * dry_row.h
 *		Making the row that an INSERT of an event would, without writing anything.
 */
#ifndef AIM_SOURCE_DRY_ROW_H
#define AIM_SOURCE_DRY_ROW_H

#include "executor/tuptable.h"
#include "utils/jsonb.h"
#include "utils/rel.h"

extern TupleTableSlot *aim_dry_row_from_datum(Relation table, Datum value);
extern TupleTableSlot *aim_dry_row_from_json(Relation table, Jsonb *event, const List *matrices);

#endif
