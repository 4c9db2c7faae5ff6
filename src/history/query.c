/*
 * query.c
 *		Writing and running the queries that read events from a table.
 *
 * A *history* is a table or view with the columns of a source, and often the source itself.  Its
 * queries contain a matrix's expressions, and so are written and run in that matrix's sandbox.
 * They call the history's row "event".
 */
#include "postgres.h"

#include "access/relation.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"

#include "history/query.h"

#define AIM_FETCHED_ROWS 1000

/* Give a setting a value until the sandbox is left. */
void
aim_query_set(const char *name, const char *value)
{
	set_config_option(name, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
}

/* Fix the settings that could hide rows or reorder them.  Call this in the sandbox. */
void
aim_query_fix_settings(const AimDefinition *definition)
{
	Oid role;
	int context;

	/*
	 * A matrix that follows changes has every row of its source, and must be able to read them
	 * again.  As for a foreign key's check, FORCE ROW LEVEL SECURITY does not bind the owner then.
	 */
	GetUserIdAndSecContext(&role, &context);
	if (definition->follow == AIM_FOLLOW_CHANGES)
		SetUserIdAndSecContext(role, context | SECURITY_NOFORCE_RLS);

	/* As for pg_dump: better an error than some of the rows. */
	aim_query_set("row_security", "off");

	/* A big table would be read from wherever another scan has got to, which reorders ties. */
	aim_query_set("synchronize_seqscans", "off");
}

/* Return the SQL of an expression over a matrix's source. */
char *
aim_query_expression_sql(const AimDefinition *definition, Expr *expr)
{
	return psprintf("(%s)", deparse_expression((Node *) expr,
											   deparse_context_for("event", definition->source),
											   true, true));
}

/* Return the SQL of a matrix's filter, which is "true" if it has none. */
const char *
aim_query_filter_sql(const AimDefinition *definition)
{
	return definition->filter != NULL ? aim_query_expression_sql(definition, definition->filter)
									  : "true";
}

/*
 * Return the SQL of an expression for a WHERE clause.  The filter may be there to keep it from
 * failing, and the planner orders conditions as it likes, so it is computed only if that passes.
 */
char *
aim_query_guarded_sql(const AimDefinition *definition, Expr *expr)
{
	if (definition->filter == NULL || IsA(expr, Var))
		return aim_query_expression_sql(definition, expr);
	return psprintf("(CASE WHEN %s THEN %s END)", aim_query_filter_sql(definition),
					aim_query_expression_sql(definition, expr));
}

/*
 * Return the SQL of a key column for a WHERE clause.  One that the source's index has needs no
 * guard, since it has been computed for every row.
 */
char *
aim_query_key_sql(const AimDefinition *definition, int column)
{
	Expr *expr = list_nth(definition->keys, column);

	if (definition->follow == AIM_FOLLOW_CHANGES && !contain_mutable_functions((Node *) expr))
		return aim_query_expression_sql(definition, expr);
	return aim_query_guarded_sql(definition, expr);
}

/* Append " AND", and the condition that a key column equals "value_sql", which is of its type. */
void
aim_query_append_key_test(StringInfo sql, const AimMatrix *matrix, int column,
						  const char *value_sql)
{
	appendStringInfoString(sql, " AND ");
	generate_operator_clause(sql, aim_query_key_sql(matrix->definition, column),
							 exprType(list_nth(matrix->definition->keys, column)),
							 matrix->key->types[column]->eq_opr, value_sql,
							 matrix->key->scalars[column].type);
}

/* Return what follows FROM to read a history.  Rows of a source's child tables are no events. */
char *
aim_query_table_sql(const AimDefinition *definition, Oid history)
{
	bool is_only = get_rel_relkind(history) == RELKIND_RELATION &&
				   (history == definition->source || get_rel_relispartition(history));

	return psprintf("%s%s", is_only ? "ONLY " : "", aim_relation_sql(history));
}

/* Raise an error if a plan reads a stream, even through a view: that would read as empty. */
static void
check_reads_no_stream(const PlannedStmt *plan)
{
	ListCell *cell;

	foreach (cell, plan->relationOids)
	{
		Relation relation = relation_open(lfirst_oid(cell), AccessShareLock);

		if (aim_is_stream(relation))
			ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
					errmsg("stream \"%s\" cannot be a history", RelationGetRelationName(relation)),
					errdetail("A stream keeps no rows."));
		relation_close(relation, NoLock);
	}
}

/*
 * Run a prepared query under the active snapshot, and show its rows to "visit".  "row" is a virtual
 * slot for their leading columns.  "parameters" may be NULL if there are none.
 */
void
aim_query_run(SPIPlanPtr plan, Datum *parameters, TupleTableSlot *row, AimRowVisitor visit,
			  void *arg)
{
	MemoryContext caller = CurrentMemoryContext;
	Portal portal = SPI_cursor_open(NULL, plan, parameters, NULL, true);
	uint64 count = AIM_FETCHED_ROWS;

	if (parameters == NULL)
		check_reads_no_stream(linitial_node(PlannedStmt, portal->stmts));
	while (count == AIM_FETCHED_ROWS)
	{
		SPITupleTable *table;

		SPI_cursor_fetch(portal, true, AIM_FETCHED_ROWS);
		MemoryContextSwitchTo(caller);
		table = SPI_tuptable;
		count = table->numvals;
		for (uint64 i = 0; i < count; i++)
		{
			CHECK_FOR_INTERRUPTS();
			ExecClearTuple(row);
			for (int column = 0; column < row->tts_tupleDescriptor->natts; column++)
				row->tts_values[column] = heap_getattr(table->vals[i], column + 1, table->tupdesc,
													   &row->tts_isnull[column]);
			visit(ExecStoreVirtualTuple(row), arg);
		}
		SPI_freetuptable(table);
	}
	SPI_cursor_close(portal);
}
