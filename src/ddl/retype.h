/*
 * retype.h
 *		Giving a matrix's columns the types that a changed definition needs.
 */
#ifndef AIM_DDL_RETYPE_H
#define AIM_DDL_RETYPE_H

#include "matrix/column_type.h"
#include "matrix/matrix.h"

extern AimColumnType aim_retype_of_attribute(const AimDefinition *definition,
											 const AimAttributeDefinition *attribute);
extern void aim_retype_store(const AimMatrix *matrix);

#endif
