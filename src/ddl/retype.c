/*
 * retype.c
 *		Giving a matrix's columns the types that a changed definition needs.
 *
 * The server's own ALTER COLUMN does that, so it refuses if a view depends on a column that
 * changes.  Formulas and indexes are parsed again, and a formula's own type may change in turn.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "parser/parser.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "ddl/attribute_parse.h"
#include "ddl/parts/command.h"
#include "ddl/redefine.h"
#include "ddl/retype.h"
#include "ddl/secondary.h"
#include "expr/sandbox.h"
#include "extension/table_spec.h"
#include "pipeline/expire.h"
#include "store/handle.h"

/* Return the type of an attribute's column. */
AimColumnType
aim_retype_of_attribute(const AimDefinition *definition, const AimAttributeDefinition *attribute)
{
	AimArgument arguments[AIM_MAX_AGGREGATE_ARGUMENTS] = {0};
	Node *expr = (Node *) attribute->formula;
	AimScalar result;

	if (expr != NULL)
		result = aim_scalar_describe(exprType(expr), exprTypmod(expr));
	else
	{
		result = aim_aggregate_result(
			aim_attribute_find_aggregate(definition, attribute, arguments), arguments);
		if (result.form == AIM_FORM_OPAQUE)
			expr = (Node *) aim_definition_input(definition, attribute->arguments[0].input)->expr;
	}
	return (AimColumnType){result.type, result.typmod, exprCollation(expr)};
}

/*
 * Change the type of a column of the matrix itself.  As USING it gets the column, declared to have
 * the new type already, which no SQL can say.  So the server needs no cast, and rewrites nothing.
 */
static void
alter_matrix_column(Oid relid, AttrNumber attno, AimColumnType type, const char *action_sql)
{
	const char *sql = psprintf("ALTER TABLE %s %s", aim_relation_sql(relid), action_sql);
	AlterTableStmt *command =
		castNode(AlterTableStmt, linitial_node(RawStmt, raw_parser(sql, RAW_PARSE_DEFAULT))->stmt);

	castNode(ColumnDef, linitial_node(AlterTableCmd, command->cmds)->def)->cooked_default =
		(Node *) makeVar(1, attno, type.type, type.typmod, type.collation, 0);
	aim_command_run_parsed((Node *) command, sql);
}

/* Give a column this type if it has another, and return whether it had. */
static bool
retype_column(const AimMatrix *matrix, int column, AimColumnType type)
{
	Form_pg_attribute old = TupleDescAttr(matrix->tupdesc, matrix->attnos[column] - 1);
	const char *action;

	if (old->atttypid == type.type && old->atttypmod == type.typmod &&
		(old->attcollation == type.collation || !OidIsValid(type.collation)))
		return false;

	/* The definition names the columns that formulas and indexes read, and would be in the way. */
	aim_command_empty_view(aim_relation_sql(matrix->parts.relids[AIM_PART_DEFINITION]));

	action = psprintf("ALTER COLUMN %s TYPE %s", quote_identifier(NameStr(old->attname)),
					  aim_table_spec_type_sql(type.type, type.typmod, type.collation));
	alter_matrix_column(matrix->relid, matrix->attnos[column], type, action);
	aim_command_run(psprintf("ALTER FOREIGN TABLE %s %s",
							 aim_relation_sql(matrix->parts.relids[AIM_PART_STORED]), action));
	return true;
}

static void
report_attribute(void *name)
{
	errcontext("attribute \"%s\"", (const char *) name);
}

/*
 * Give a matrix's columns the types that the definition of this private copy needs, and store that.
 */
void
aim_retype_store(const AimMatrix *matrix)
{
	const AimDefinition *definition = matrix->definition;
	bool has_changed = false;
	AimSandbox sandbox;
	ListCell *cell;

	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	foreach (cell, definition->keys)
		has_changed |=
			retype_column(matrix, foreach_current_index(cell), aim_column_type_of(lfirst(cell)));
	foreach (cell, definition->attributes)
	{
		AimAttributeDefinition *attribute = lfirst(cell);
		int column = aim_matrix_first_attribute(matrix) + foreach_current_index(cell);
		ErrorContextCallback context = {error_context_stack, report_attribute,
										unconstify(char *, aim_matrix_column_name(matrix, column))};

		error_context_stack = &context;
		if (has_changed)
			attribute->formula = aim_command_as_stored(attribute->formula, matrix->relid,
													   matrix->owner, matrix->zone);
		has_changed |=
			retype_column(matrix, column, aim_retype_of_attribute(definition, attribute));
		error_context_stack = context.previous;
	}
	aim_sandbox_leave(&sandbox);

	aim_secondaries_reparse(matrix);
	aim_redefine_renew_stamp(matrix);
	aim_redefine_store(matrix);
	aim_expire_note_dropped(aim_handle_open(matrix));
}
