/*
 * matrix_spec.c
 *		What a node needs to know in order to make its share of a matrix.
 */
#include "postgres.h"

#include "access/relation.h"
#include "libpq/pqformat.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/ruleutils.h"

#include "distributed/remote/matrix_spec.h"
#include "distributed/remote/message.h"
#include "expr/sandbox.h"

/* Return a column's type as CREATE TABLE takes it, with COLLATE unless that is the default. */
char *
aim_column_type_sql(Oid type, int32 typmod, Oid collation)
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
							   aim_column_type_sql(type, typmod, column->attcollation)));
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

static void
put_table_spec(StringInfo message, AimTableSpec table_spec)
{
	aim_message_put_text(message, table_spec.schema);
	aim_message_put_text(message, table_spec.name);
	aim_message_put_rows(message, table_spec.columns);
}

/* Serialize the matrix spec from which a node makes its share of this matrix. */
StringInfo
aim_matrix_spec_write(const AimMatrix *matrix)
{
	AimDefinition share = *matrix->definition;
	StringInfo message = makeStringInfo();
	AimSandbox sandbox;

	/* The coordinator holds the events, and sends them in order. */
	share.reorder_us = AIM_NO_REORDER;
	share.kind = AIM_MATRIX_SHARE;
	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	put_table_spec(message, aim_table_spec_of(share.source));
	put_table_spec(message, aim_table_spec_of(matrix->relid));
	aim_message_put_text(message, aim_definition_query(&share));
	pq_sendbyte(message, aim_matrix_is_async(matrix));
	aim_sandbox_leave(&sandbox);
	return message;
}

static AimTableSpec
get_table_spec(StringInfo message)
{
	AimTableSpec table_spec;
	ListCell *cell;

	table_spec.schema = aim_message_get_text(message);
	table_spec.name = aim_message_get_text(message);
	table_spec.columns = aim_message_get_rows(message);
	foreach (cell, table_spec.columns)
		if (list_length(lfirst(cell)) != 2 || list_member_ptr(lfirst(cell), NULL))
			aim_message_fail();
	return table_spec;
}

/* Read what aim_matrix_spec_write() has written.  Raises an error if it is malformed. */
AimMatrixSpec
aim_matrix_spec_read(StringInfo message)
{
	AimMatrixSpec spec;

	spec.source = get_table_spec(message);
	spec.matrix = get_table_spec(message);
	spec.query = aim_message_get_text(message);
	spec.is_async = pq_getmsgbyte(message) != 0;
	return spec;
}
