/*
 * reshape.h
 *		Giving a table that keeps no rows the name and the columns of another.
 */
#ifndef AIM_DDL_PARTS_RESHAPE_H
#define AIM_DDL_PARTS_RESHAPE_H

#include "nodes/pg_list.h"

extern bool aim_reshape_columns(Oid relid, const List *wanted, bool may_retype);
extern bool aim_reshape_name(Oid relid, const char *schema, const char *name);

#endif
