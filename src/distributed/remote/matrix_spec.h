/*
 * matrix_spec.h
 *		What a node needs to know in order to make its share of a matrix.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_MATRIX_SPEC_H
#define AIM_DISTRIBUTED_REMOTE_MATRIX_SPEC_H

#include "lib/stringinfo.h"

#include "matrix/matrix.h"

/* A table's name and columns.  A column is a list of two strings: its name, and its type as SQL. */
typedef struct AimTableSpec
{
	char *schema;
	char *name;
	List *columns;
} AimTableSpec;

/* A matrix, described without OIDs so that another database can create it. */
typedef struct AimMatrixSpec
{
	AimTableSpec source;
	AimTableSpec matrix;
	char *query; /* of the definition's view */
	bool is_async;
} AimMatrixSpec;

extern AimTableSpec aim_table_spec_of(Oid relid);
extern char *aim_table_spec_columns_sql(const AimTableSpec *table_spec);
extern char *aim_column_type_sql(Oid type, int32 typmod, Oid collation);

extern StringInfo aim_matrix_spec_write(const AimMatrix *matrix);
extern AimMatrixSpec aim_matrix_spec_read(StringInfo message);

#endif
