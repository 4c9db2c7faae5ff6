/*
 * reshape.c
 *		Giving a table that keeps no rows the name and the columns of another.
 *
 * With no data to keep, any series of ALTER TABLEs that ends in the right order, names and types
 * would do.  We still change as few columns as we can, since other objects may depend on them, and
 * the server's limit on columns counts the dropped ones too.  Everything here runs under the
 * sandbox's settings.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "ddl/parts/command.h"
#include "ddl/parts/reshape.h"
#include "extension/relation.h"
#include "extension/table_spec.h"

static const char *
name_at(const List *columns, int number)
{
	return linitial(list_nth(columns, number));
}

static const char *
type_at(const List *columns, int number)
{
	return lsecond(list_nth(columns, number));
}

/* Return true if a column after position "number" has this name. */
static bool
comes_later(const List *columns, int number, const char *name)
{
	while (++number < list_length(columns))
		if (strcmp(name_at(columns, number), name) == 0)
			return true;
	return false;
}

static void
alter(Oid relid, const char *action)
{
	aim_command_run(psprintf("ALTER TABLE %s %s", aim_relation_sql(relid), action));
}

/*
 * Alter a table until it has the "wanted" columns, which are as in AimTableSpec.  A column of the
 * right name and the wrong type is retyped if "may_retype", and else dropped.  Returns true if any
 * column that the table had was changed or dropped.
 */
bool
aim_reshape_columns(Oid relid, const List *wanted, bool may_retype)
{
	const List *found = aim_table_spec_of(relid).columns;
	bool has_changed = false;
	int next = 0;

	for (int i = 0; i < list_length(found); i++)
	{
		const char *name = quote_identifier(name_at(found, i));
		bool is_left = next < list_length(wanted) && !comes_later(found, i, name_at(wanted, next));
		bool same_name = is_left && strcmp(name_at(found, i), name_at(wanted, next)) == 0;
		bool same_type = is_left && strcmp(type_at(found, i), type_at(wanted, next)) == 0;

		has_changed |= !same_name || !same_type;
		if (!same_type && !(same_name && may_retype))
		{
			alter(relid, psprintf("DROP COLUMN %s", name));
			continue;
		}
		if (!same_type)
			alter(relid,
				  psprintf("ALTER COLUMN %s TYPE %s USING NULL", name, type_at(wanted, next)));
		if (!same_name)
			alter(relid, psprintf("RENAME COLUMN %s TO %s", name,
								  quote_identifier(name_at(wanted, next))));
		next++;
	}

	for (; next < list_length(wanted); next++)
		alter(relid, psprintf("ADD COLUMN %s %s", quote_identifier(name_at(wanted, next)),
							  type_at(wanted, next)));
	return has_changed;
}

/* Give a table this schema and name.  Returns true if either was different. */
bool
aim_reshape_name(Oid relid, const char *schema, const char *name)
{
	bool moves = strcmp(get_namespace_name(get_rel_namespace(relid)), schema) != 0;
	bool renames = strcmp(get_rel_name(relid), name) != 0;

	if (moves)
		alter(relid, psprintf("SET SCHEMA %s", quote_identifier(schema)));
	if (renames)
		alter(relid, psprintf("RENAME TO %s", quote_identifier(name)));
	return moves || renames;
}
