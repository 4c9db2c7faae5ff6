/*
 * table_spec.c
 *		Describing a table's columns as SQL, so that DDL can create or compare them.
 */
#include "postgres.h"

#include "access/relation.h"
#include "lib/stringinfo.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/ruleutils.h"

#include "extension/table_spec.h"

/* Return a column's type as CREATE TABLE takes it, with COLLATE unless that is the default. */
char *
aim_table_spec_type_sql(Oid type, int32 typmod, Oid collation)
{
	char *sql = format_type_with_typemod(type, typmod);

	if (OidIsValid(collation) && collation != get_typcollation(type))
		sql = psprintf("%s COLLATE %s", sql, generate_collation_name(collation));
	return sql;
}

/*
 * Describe a table.  A domain is replaced by its base type, since its checks have passed before a
 * node sees a value.
 */
AimTableSpec
aim_table_spec_of(Oid relid)
{
	Relation relation = relation_open(relid, AccessShareLock);
	TupleDesc desc = RelationGetDescr(relation);
	AimTableSpec table_spec = {get_namespace_name(RelationGetNamespace(relation)),
							   get_rel_name(relid)};

	for (int i = 0; i < desc->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(desc, i);
		int32 typmod = column->atttypmod;
		Oid type;

		if (column->attisdropped)
			continue;
		type = getBaseTypeAndTypmod(column->atttypid, &typmod);
		table_spec.columns =
			lappend(table_spec.columns,
					list_make2(pstrdup(NameStr(column->attname)),
							   aim_table_spec_type_sql(type, typmod, column->attcollation)));
	}
	relation_close(relation, NoLock);
	return table_spec;
}

/* Return a table spec's columns as the list that CREATE TABLE takes, without parentheses. */
char *
aim_table_spec_columns_sql(const AimTableSpec *table_spec)
{
	StringInfo sql = makeStringInfo();
	ListCell *cell;

	foreach (cell, table_spec->columns)
		appendStringInfo(sql, "%s%s %s", sql->len > 0 ? ", " : "",
						 quote_identifier(linitial(lfirst(cell))), (char *) lsecond(lfirst(cell)));
	return sql->data;
}
