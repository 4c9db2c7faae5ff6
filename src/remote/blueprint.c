/*
 * blueprint.c
 *		What a node needs to know in order to make its share of a matrix.
 */
#include "postgres.h"

#include "access/relation.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/ruleutils.h"

#include "catalog/sandbox.h"
#include "remote/blueprint.h"
#include "remote/message.h"

/* As CREATE TABLE takes it. */
char *
aim_column_type_sql(Oid type, int32 typmod, Oid collation)
{
	char *sql = format_type_with_typemod(type, typmod);

	if (OidIsValid(collation) && collation != get_typcollation(type))
		sql = psprintf("%s COLLATE %s", sql, generate_collation_name(collation));
	return sql;
}

/* A domain's checks have been met before a node sees a value, so it has the base type. */
AimOutline
aim_outline_of(Oid relid)
{
	Relation relation = relation_open(relid, AccessShareLock);
	TupleDesc desc = RelationGetDescr(relation);
	AimOutline outline = {get_namespace_name(RelationGetNamespace(relation)), get_rel_name(relid)};

	for (int i = 0; i < desc->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(desc, i);
		int32 typmod = column->atttypmod;
		Oid type;

		if (column->attisdropped)
			continue;
		type = getBaseTypeAndTypmod(column->atttypid, &typmod);
		outline.columns = lappend(
			outline.columns, list_make2(pstrdup(NameStr(column->attname)),
										aim_column_type_sql(type, typmod, column->attcollation)));
	}
	relation_close(relation, NoLock);
	return outline;
}

char *
aim_outline_columns_sql(const AimOutline *outline)
{
	StringInfo sql = makeStringInfo();
	ListCell *cell;

	foreach (cell, outline->columns)
		appendStringInfo(sql, "%s%s %s", sql->len > 0 ? ", " : "",
						 quote_identifier(linitial(lfirst(cell))), (char *) lsecond(lfirst(cell)));
	return sql->data;
}

static void
put_outline(StringInfo message, AimOutline outline)
{
	aim_message_put_text(message, outline.schema);
	aim_message_put_text(message, outline.name);
	aim_message_put_rows(message, outline.columns);
}

StringInfo
aim_blueprint_write(const AimMatrix *matrix)
{
	AimDefinition share = *matrix->definition;
	StringInfo message = makeStringInfo();
	AimSandbox sandbox;

	share.kind = AIM_MATRIX_SHARE;
	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	put_outline(message, aim_outline_of(share.source));
	put_outline(message, aim_outline_of(matrix->relid));
	aim_message_put_text(message, aim_definition_query(&share));
	aim_sandbox_leave(&sandbox);
	return message;
}

static AimOutline
get_outline(StringInfo message)
{
	AimOutline outline;
	ListCell *cell;

	outline.schema = aim_message_get_text(message);
	outline.name = aim_message_get_text(message);
	outline.columns = aim_message_get_rows(message);
	foreach (cell, outline.columns)
		if (list_length(lfirst(cell)) != 2 || list_member_ptr(lfirst(cell), NULL))
			aim_message_fail();
	return outline;
}

AimBlueprint
aim_blueprint_read(StringInfo message)
{
	AimBlueprint blueprint;

	blueprint.source = get_outline(message);
	blueprint.matrix = get_outline(message);
	blueprint.query = aim_message_get_text(message);
	return blueprint;
}
