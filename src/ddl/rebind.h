/*
 * rebind.h
 *		Binding a definition to source columns that have another table or type.
 */
#ifndef AIM_DDL_REBIND_H
#define AIM_DDL_REBIND_H

#include "ddl/retype.h"
#include "matrix/matrix.h"

extern bool aim_rebind(const AimMatrix *old, AimMatrix *copy, Oid source);
extern void aim_rebind_check_column(const AimMatrix *matrix, const char *name, AimColumnType old,
									AimColumnType new);

#endif
