/*
 * column_type.h
 *		Telling whether one type has every value of another, so that what is stored stays right.
 */
#ifndef AIM_MATRIX_COLUMN_TYPE_H
#define AIM_MATRIX_COLUMN_TYPE_H

#include "nodes/primnodes.h"

typedef struct AimColumnType
{
	Oid type;
	int32 typmod;
	Oid collation;
} AimColumnType;

extern AimColumnType aim_column_type_of(const Expr *expr);
extern int aim_column_type_numeric_places(int32 typmod);
extern bool aim_column_type_keeps_values(AimColumnType from, AimColumnType to);

#endif
