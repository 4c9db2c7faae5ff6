/*
 * dimension.c
 *		Reading a profile's row of the dimension table.
 *
 * It is an ordinary query under the statement's snapshot, so privileges, row security and
 * partitions work as always.  It runs only when a condition gets as far as needing the row, and
 * once for each event and campaign owner.
 */
#include "postgres.h"

#include "executor/spi.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "campaign/dimension.h"

/* Kept with the scene. */
typedef struct RoleQuery
{
	Oid role;
	SPIPlanPtr plan; /* may be NULL */
	MemoryContextCallback on_reset;
} RoleQuery;

/* Kept with the sighting. */
typedef struct RoleRow
{
	Oid role;
	NullableDatum columns[FLEXIBLE_ARRAY_MEMBER]; /* by attno */
} RoleRow;

static void
forget_plan(void *arg)
{
	RoleQuery *query = arg;

	if (query->plan != NULL)
		SPI_freeplan(query->plan);
	query->plan = NULL;
}

static RoleQuery *
query_for(AimScene *scene, Oid role)
{
	MemoryContext caller;
	RoleQuery *query;
	ListCell *cell;

	foreach (cell, scene->dimension_queries)
		if (((RoleQuery *) lfirst(cell))->role == role)
			return lfirst(cell);

	caller = MemoryContextSwitchTo(scene->context);
	query = palloc(sizeof(RoleQuery));
	*query = (RoleQuery){role, NULL, {forget_plan, query}};
	MemoryContextRegisterResetCallback(scene->context, &query->on_reset);
	scene->dimension_queries = lappend(scene->dimension_queries, query);
	MemoryContextSwitchTo(caller);
	return query;
}

static const char *
column_sql(Oid relid, AttrNumber attno)
{
	return quote_identifier(get_attname(relid, attno, false));
}

/* Other owners' campaigns may name columns that this role cannot read.  Those are NULL. */
static void
append_columns(StringInfo sql, const AimScene *scene, Oid role)
{
	Oid relid = scene->matrix->definition->dimension;
	bool reads_all = pg_class_aclcheck(relid, role, ACL_SELECT) == ACLCHECK_OK;
	const char *comma = "";

	for (int attno = 0; (attno = bms_next_member(scene->dimension_attnos, attno)) >= 0;
		 comma = ", ")
		appendStringInfo(sql, "%s%s", comma,
						 reads_all || pg_attribute_aclcheck(relid, (AttrNumber) attno, role,
															ACL_SELECT) == ACLCHECK_OK
							 ? column_sql(relid, (AttrNumber) attno)
							 : "NULL");
}

static SPIPlanPtr
prepare(const AimScene *scene, Oid role)
{
	const AimKeyDesc *key = scene->matrix->key;
	const AimDefinition *definition = scene->matrix->definition;
	Oid types[AIM_MAX_KEY_COLUMNS];
	StringInfo sql = makeStringInfo();
	SPIPlanPtr plan;

	appendStringInfoString(sql, "SELECT ");
	append_columns(sql, scene, role);
	appendStringInfo(sql, " FROM %s WHERE true", aim_relation_sql(definition->dimension));
	for (int i = 0; i < key->ncolumns; i++)
	{
		const Var *column = list_nth(definition->dimension_keys, i);
		const char *name = column_sql(definition->dimension, column->varattno);

		types[i] = key->types[i]->type_id;
		appendStringInfoString(sql, " AND ");
		if (getBaseType(column->vartype) == types[i])
			generate_operator_clause(sql, name, column->vartype, key->types[i]->eq_opr,
									 psprintf("$%d", i + 1), types[i]);
		else
			appendStringInfo(sql, "%s = $%d", name, i + 1);
	}

	plan = SPI_prepare_cursor(sql->data, key->ncolumns, types, CURSOR_OPT_GENERIC_PLAN);
	if (plan == NULL || SPI_keepplan(plan) != 0)
		elog(ERROR, "could not prepare \"%s\": %s", sql->data, SPI_result_code_string(SPI_result));
	return plan;
}

static void
copy_result(const AimScene *scene, RoleRow *row)
{
	TupleDesc desc = SPI_tuptable->tupdesc;

	for (int attno = 0, i = 0; (attno = bms_next_member(scene->dimension_attnos, attno)) >= 0; i++)
	{
		NullableDatum *column = &row->columns[attno];

		column->value = SPI_getbinval(SPI_tuptable->vals[0], desc, i + 1, &column->isnull);
		if (!column->isnull)
			column->value = SPI_datumTransfer(column->value, TupleDescAttr(desc, i)->attbyval,
											  TupleDescAttr(desc, i)->attlen);
	}
}

static RoleRow *
fetch_row(AimScene *scene, uint64 key_word, Oid role)
{
	int count = bms_prev_member(scene->dimension_attnos, -1) + 1;
	RoleRow *row = palloc(offsetof(RoleRow, columns) + count * sizeof(NullableDatum));
	RoleQuery *query = query_for(scene, role);
	Datum key[AIM_MAX_KEY_COLUMNS];

	row->role = role;
	for (int i = 0; i < count; i++)
		row->columns[i] = (NullableDatum){0, true};
	aim_key_deform(scene->matrix->key, key_word, key);

	SPI_connect();

	/* The server would parse an invalid plan's text again, when its names may mean something else.
	 */
	if (query->plan == NULL || !SPI_plan_is_valid(query->plan))
	{
		forget_plan(query);
		query->plan = prepare(scene, role);
	}
	if (SPI_execute_plan(query->plan, key, NULL, true, 2) != SPI_OK_SELECT)
		elog(ERROR, "could not read the dimension of matrix \"%s\"", scene->matrix->name);
	if (SPI_processed > 1)
		ereport(ERROR, errcode(ERRCODE_CARDINALITY_VIOLATION),
				errmsg("dimension \"%s\" has more than one row for a key",
					   get_rel_name(scene->matrix->definition->dimension)));
	if (SPI_processed == 1)
		copy_result(scene, row);
	SPI_finish();
	return row;
}

/* A column, as the current role sees it; false for NULL.  Call this in that role's sandbox. */
bool
aim_dimension_read(AimScene *scene, AimSighting *sighting, AttrNumber attno, Datum *value)
{
	RoleRow *row = NULL;
	ListCell *cell;

	foreach (cell, sighting->dimension_rows)
		if (((RoleRow *) lfirst(cell))->role == GetUserId())
			row = lfirst(cell);

	if (row == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(GetMemoryChunkContext(sighting));

		row = fetch_row(scene, sighting->views[AIM_SUBJECT_PROFILE].key_word, GetUserId());
		sighting->dimension_rows = lappend(sighting->dimension_rows, row);
		MemoryContextSwitchTo(caller);
	}
	*value = row->columns[attno].value;
	return !row->columns[attno].isnull;
}
