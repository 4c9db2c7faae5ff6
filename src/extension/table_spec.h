/*
 * table_spec.h
 *		Describing a table's columns as SQL, so that DDL can create or compare them.
 */
#ifndef AIM_EXTENSION_TABLE_SPEC_H
#define AIM_EXTENSION_TABLE_SPEC_H

#include "nodes/pg_list.h"

/* A table's name and columns.  A column is a list of two strings: its name, and its type as SQL. */
typedef struct AimTableSpec
{
	char *schema;
	char *name;
	List *columns;
} AimTableSpec;

extern AimTableSpec aim_table_spec_of(Oid relid);
extern char *aim_table_spec_columns_sql(const AimTableSpec *table_spec);
extern char *aim_table_spec_type_sql(Oid type, int32 typmod, Oid collation);

#endif
