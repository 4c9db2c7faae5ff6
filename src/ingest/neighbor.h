/*
 * neighbor.h
 *		Finding the profiles of other matrices that conditions read.
 */
#ifndef AIM_NEIGHBOR_H
#define AIM_NEIGHBOR_H

#include "campaign/scene.h"
#include "ingest/intake.h"

extern List *aim_neighbors_open(const AimScene *scene, AimIntake *intake);
extern MinimalTuple aim_neighbors_event_of_key(const AimMatrix *matrix, TupleTableSlot *event,
											   uint64 key_word);
extern void aim_neighbors_sight(const List *neighbors, AimSighting *sighting, TupleTableSlot *event,
								AimEntry *const *entries);

#endif /* AIM_NEIGHBOR_H */
