/*
 * census.h
 *		What the views show of a distributed matrix.
 */
#ifndef AIM_CENSUS_H
#define AIM_CENSUS_H

#include "nodes/execnodes.h"

#include "catalog/matrix.h"

extern void aim_census_matrix(const AimMatrix *matrix, const ReturnSetInfo *result);
extern void aim_census_campaigns(const AimMatrix *matrix, bool shows_errors,
								 const ReturnSetInfo *result);

#endif /* AIM_CENSUS_H */
