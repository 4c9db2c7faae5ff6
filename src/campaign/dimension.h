/*
 * dimension.h
 *		Reading a profile's row of the dimension table.
 */
#ifndef AIM_DIMENSION_H
#define AIM_DIMENSION_H

#include "campaign/scene.h"

extern bool aim_dimension_read(AimScene *scene, AimSighting *sighting, AttrNumber attno,
							   Datum *value);

#endif /* AIM_DIMENSION_H */
