/*
 * command.c
 *		Running the DDL that a matrix is made of.
 *
 * Parts are made by ordinary statements, so privileges are checked as usual, and what we create is
 * exactly what a dump will create again.  All SQL is written and run under the sandbox's settings.
 */
#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_class.h"
#include "commands/comment.h"
#include "executor/spi.h"
#include "optimizer/optimizer.h"
#include "tcop/utility.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"

#include "ddl/parts/command.h"
#include "expr/expression.h"
#include "expr/parser.h"
#include "expr/sandbox.h"
#include "extension/table_spec.h"

static bool running;

/*
 * Run DDL statements as the current user.  Our event triggers ignore them, because a matrix is
 * inconsistent between one statement and the next.
 */
void
aim_command_run(const char *sql)
{
	bool was_running = running;

	SPI_connect();
	running = true;
	PG_TRY();
	{
		int result = SPI_execute(sql, false, 0);

		if (result < 0)
			elog(ERROR, "could not run \"%s\": %s", sql, SPI_result_code_string(result));
	}
	PG_FINALLY();
	{
		running = was_running;
	}
	PG_END_TRY();
	SPI_finish();
	CommandCounterIncrement();
}

/* Like aim_command_run(), for one utility statement that the caller has parsed from "sql". */
void
aim_command_run_parsed(Node *statement, const char *sql)
{
	PlannedStmt *plan = makeNode(PlannedStmt);
	bool was_running = running;

	plan->commandType = CMD_UTILITY;
	plan->utilityStmt = statement;
	running = true;
	PG_TRY();
	{
		ProcessUtility(plan, sql, false, PROCESS_UTILITY_QUERY, NULL, NULL, None_Receiver, NULL);
	}
	PG_FINALLY();
	{
		running = was_running;
	}
	PG_END_TRY();
	CommandCounterIncrement();
}

/* Return true while aim_command_run() is executing a statement. */
bool
aim_command_is_running(void)
{
	return running;
}

/* Make or replace the view that keeps a definition. */
void
aim_command_store_view(const char *view_sql, const char *query)
{
	aim_command_run(psprintf("CREATE OR REPLACE VIEW %s AS %s", view_sql, query));
}

/* Make a definition's view depend on nothing, until a definition is stored in it again. */
void
aim_command_empty_view(const char *view_sql)
{
	aim_command_store_view(view_sql,
						   "SELECT NULL::jsonb AS definition, NULL::boolean[] AS expressions");
}

/*
 * Comment on a relation that we have just made, or on its new column if "column" is set.  Nothing
 * changes the text later, so it must have no name or option that can change.
 */
void
aim_command_comment(Oid relid, const char *column, const char *text)
{
	CreateComments(relid, RelationRelationId, column != NULL ? get_attnum(relid, column) : 0, text);
}

/* Return a column's definition as CREATE TABLE takes it: name, type and collation. */
char *
aim_command_column_sql(const char *name, Oid type, int32 typmod, Oid collation)
{
	return psprintf("%s %s", quote_identifier(name),
					aim_table_spec_type_sql(type, typmod, collation));
}

/*
 * Return an expression over "source" in the form in which it will be read back from a definition,
 * by deparsing and parsing it again.  So equal() can compare it with the expressions that are
 * stored already.  Returns NULL for NULL.
 *
 * This also checks the privileges of "owner" and plans the expression, to raise now the errors that
 * the first event would otherwise meet.
 */
Expr *
aim_command_as_stored(Expr *expr, Oid source, Oid owner, pg_tz *zone)
{
	AimSandbox sandbox;
	AimParser parser;

	if (expr == NULL)
		return NULL;

	aim_expression_check_execute(expr, owner);
	aim_sandbox_enter(&sandbox, owner, zone);
	aim_parser_begin_source(
		&parser, "an expression",
		deparse_expression((Node *) expr, deparse_context_for("event", source), true, true),
		source);
	parser.is_resolved = true;
	expr = aim_parser_transform(&parser, aim_parser_raw_single(&parser));
	aim_parser_end(&parser);
	expression_planner(expr);
	aim_sandbox_leave(&sandbox);
	return expr;
}

/* Record that an object depends on a relation, without duplicating an existing record. */
void
aim_command_record_dependency(Oid classid, Oid object, Oid relid, DependencyType type)
{
	ObjectAddress dependent;
	ObjectAddress referenced;

	ObjectAddressSet(dependent, classid, object);
	ObjectAddressSet(referenced, RelationRelationId, relid);
	deleteDependencyRecordsForSpecific(classid, object, (char) type, RelationRelationId, relid);
	recordDependencyOn(&dependent, &referenced, type);
}
