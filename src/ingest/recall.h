/*
 * recall.h
 *		The profiles that one DELETE removes from a distributed matrix.
 */
#ifndef AIM_RECALL_H
#define AIM_RECALL_H

#include "access/tableam.h"

#include "catalog/columns.h"

typedef struct AimRecall AimRecall;

extern AimRecall *aim_recall_create(const AimMatrix *matrix);
extern void aim_recall_note_columns(AimRecall *recall, const AimColumns *columns);
extern void aim_recall_note_row(AimRecall *recall, TupleTableSlot *row);
extern void aim_recall_fetch_row(const AimRecall *recall, ItemPointer tid, TupleTableSlot *row);
extern TM_Result aim_recall_add(AimRecall *recall, ItemPointer tid);
extern void aim_recall_apply(const AimRecall *recall);

#endif /* AIM_RECALL_H */
