/*
 * blueprint.h
 *		What a node needs to know in order to make its share of a matrix.
 */
#ifndef AIM_BLUEPRINT_H
#define AIM_BLUEPRINT_H

#include "lib/stringinfo.h"

#include "catalog/matrix.h"

/* A table.  Each column is a list of its name, and its type and collation as SQL. */
typedef struct AimOutline
{
	char *schema;
	char *name;
	List *columns;
} AimOutline;

typedef struct AimBlueprint
{
	AimOutline source;
	AimOutline matrix;
	char *query; /* of the definition's view */
} AimBlueprint;

extern AimOutline aim_outline_of(Oid relid);
extern char *aim_outline_columns_sql(const AimOutline *outline);
extern char *aim_column_type_sql(Oid type, int32 typmod, Oid collation);

extern StringInfo aim_blueprint_write(const AimMatrix *matrix);
extern AimBlueprint aim_blueprint_read(StringInfo message);

#endif /* AIM_BLUEPRINT_H */
