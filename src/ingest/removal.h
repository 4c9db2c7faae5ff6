/*
 * removal.h
 *		The profiles that one DELETE removes from one matrix, until the statement ends.
 */
#ifndef AIM_REMOVAL_H
#define AIM_REMOVAL_H

#include "access/tableam.h"

#include "catalog/matrix.h"
#include "ingest/recall.h"

typedef struct AimRemoval AimRemoval;

extern AimRemoval *aim_removal_create(const AimMatrix *matrix);
extern Oid aim_removal_matrix(const AimRemoval *removal);
extern AimRecall *aim_removal_recall(const AimRemoval *removal);
extern void aim_removal_note_seen(AimRemoval *removal, ItemPointer tid, uint64 batch);
extern TM_Result aim_removal_add(AimRemoval *removal, ItemPointer tid);
extern void aim_removal_apply(AimRemoval *removal);

#endif /* AIM_REMOVAL_H */
