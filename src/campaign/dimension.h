/*
 * dimension.h
 *		Reading the dimension table: a profile's row, or for timers all rows.
 */
#ifndef AIM_DIMENSION_H
#define AIM_DIMENSION_H

#include "campaign/scene.h"

/* The columns that a scene names, as one role sees them. */
typedef struct AimDimensionRow AimDimensionRow;

typedef void (*AimDimensionVisitor)(AimKey key, AimDimensionRow *row, void *arg);

extern AimDimensionRow *aim_dimension_no_row(const AimScene *scene, Oid role);
extern void aim_dimension_scan(const AimScene *scene, MemoryContext context,
							   AimDimensionVisitor visit, void *arg);
extern bool aim_dimension_read(AimScene *scene, AimSighting *sighting, AttrNumber attno,
							   Datum *value);

#endif /* AIM_DIMENSION_H */
