/*
 * scan.c
 *		Reading the rows or the keys of a history.
 */
#include "postgres.h"

#include "access/relation.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"

#include "expr/sandbox.h"
#include "history/scan.h"
#include "history/source_index.h"
#include "matrix/cache.h"

/* The name by which a query reads the keys that it is limited to. */
#define AIM_KEYS_RELATION "aim_wanted_keys"

/* The state of listing a history's keys. */
typedef struct KeyListing
{
	const AimKeyDesc *desc;
	AimKeyCountVisitor visit;
	void *arg;
	MemoryContext scratch;
} KeyListing;

/* Raise an error unless the history has all the source's columns. */
static void
check_history(Oid history, TupleDesc source)
{
	Relation relation = try_relation_open(history, AccessShareLock);

	if (relation == NULL)
		aim_matrix_report_missing(history);
	for (int i = 0; i < source->natts; i++)
	{
		const char *name = NameStr(TupleDescAttr(source, i)->attname);

		if (!TupleDescAttr(source, i)->attisdropped && get_attnum(history, name) <= 0)
			ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
					errmsg("history \"%s\" lacks the source's column \"%s\"",
						   RelationGetRelationName(relation), name));
	}
	relation_close(relation, NoLock);
}

/* Return a subquery named "event", which has a history's rows with the source's columns. */
static char *
events_sql(const AimDefinition *definition, Oid history, TupleDesc source)
{
	StringInfo columns = makeStringInfo();

	for (int i = 0; i < source->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(source, i);
		const char *name = quote_identifier(NameStr(column->attname));

		appendStringInfoString(columns, i > 0 ? ", " : "");
		if (column->attisdropped)
			appendStringInfoString(columns, "NULL");
		else if (OidIsValid(column->attcollation))
			appendStringInfo(columns, "%s::%s COLLATE %s AS %s", name,
							 format_type_with_typemod(column->atttypid, column->atttypmod),
							 generate_collation_name(column->attcollation), name);
		else
			appendStringInfo(columns, "%s::%s AS %s", name,
							 format_type_with_typemod(column->atttypid, column->atttypmod), name);
	}
	return psprintf("(SELECT %s FROM %s) event", columns->data,
					aim_query_table_sql(definition, history));
}

/* Let the queries of this SPI connection read some keys, and return the store that has them. */
static Tuplestorestate *
register_keys(const AimKeyDesc *desc, const AimClaim *keys, uint32 nkeys)
{
	Tuplestorestate *store = tuplestore_begin_heap(false, false, work_mem);
	EphemeralNamedRelation relation = palloc(sizeof(EphemeralNamedRelationData));
	bool nulls[AIM_MAX_KEY_COLUMNS] = {0};

	for (uint32 i = 0; i < nkeys; i++)
	{
		Datum values[AIM_MAX_KEY_COLUMNS];

		aim_key_deform(desc, keys[i].word, values);
		tuplestore_putvalues(store, desc->tupdesc, values, nulls);
	}
	*relation = (EphemeralNamedRelationData){{.name = AIM_KEYS_RELATION,
											  .tupdesc = desc->tupdesc,
											  .enrtype = ENR_NAMED_TUPLESTORE,
											  .enrtuples = nkeys},
											 store};
	SPI_register_relation(relation);
	return store;
}

/* Append the condition that an event has one of the registered keys. */
static void
append_keys_test(StringInfo sql, const AimMatrix *matrix)
{
	appendStringInfoString(sql, " AND EXISTS (SELECT FROM " AIM_KEYS_RELATION " wanted WHERE true");
	for (int i = 0; i < matrix->key->ncolumns; i++)
		aim_query_append_key_test(
			sql, matrix, i,
			psprintf("wanted.%s", quote_identifier(aim_matrix_column_name(matrix, i))));
	appendStringInfoChar(sql, ')');
}

/* Build the query of aim_history_scan(). */
static char *
scan_sql(const AimHistoryScan *scan, bool has_keys)
{
	const AimMatrix *first = linitial(scan->matrices);
	StringInfo sql = makeStringInfo();
	ListCell *cell;

	appendStringInfo(
		sql,
		"SELECT * FROM (SELECT *, row_number() OVER () AS \"aim arrival\" FROM %s WHERE (false",
		events_sql(first->definition, scan->history, scan->source));
	foreach (cell, scan->matrices)
		appendStringInfo(sql, " OR %s",
						 aim_query_filter_sql(((AimMatrix *) lfirst(cell))->definition));
	appendStringInfoChar(sql, ')');
	if (has_keys)
		append_keys_test(sql, first);
	appendStringInfoString(sql, ") event");

	if (first->definition->event_time != NULL)
		appendStringInfo(
			sql, " ORDER BY COALESCE(%s), \"aim arrival\"",
			aim_query_expression_sql(first->definition, first->definition->event_time));
	return sql->data;
}

/* Return true if aim_history_scan() finds the rows of given keys without reading all others. */
bool
aim_history_is_indexed(const AimMatrix *matrix, Oid history)
{
	return history == matrix->definition->source && !matrix->key->is_cube &&
		   aim_source_index_exists(matrix->definition, NIL);
}

/*
 * Show "visit" the rows that any of a scan's matrices would take, by the first one's event time.
 * They are read under the active snapshot, as that matrix's owner.
 */
void
aim_history_scan(const AimHistoryScan *scan, AimRowVisitor visit, void *arg)
{
	const AimMatrix *matrix = linitial(scan->matrices);
	Tuplestorestate *keys = NULL;
	AimSandbox sandbox;

	check_history(scan->history, scan->source);
	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	aim_query_fix_settings(matrix->definition);
	SPI_connect();

	if (scan->keys != NULL && !matrix->key->is_cube && matrix->key->ncolumns > 0)
		keys = register_keys(matrix->key, scan->keys, scan->nkeys);

	/* The caller holds up these keys' writers, and must not read the whole table for each batch. */
	if (keys != NULL && aim_history_is_indexed(matrix, scan->history))
	{
		aim_query_set("enable_hashjoin", "off");
		aim_query_set("enable_mergejoin", "off");
		aim_query_set("jit", "off");
	}
	aim_query_run(SPI_prepare_cursor(scan_sql(scan, keys != NULL), 0, NULL, CURSOR_OPT_NO_SCROLL),
				  NULL, MakeSingleTupleTableSlot(scan->source, &TTSOpsVirtual), visit, arg);

	if (keys != NULL)
		tuplestore_end(keys);
	SPI_finish();
	aim_sandbox_leave(&sandbox);
}

/*
 * Build a query for the keys of one grouping set that meet a condition, and their numbers of rows.
 */
static char *
keys_sql(const AimMatrix *matrix, const char *events, AimKeyNulls rolled_up,
		 const char *condition_sql)
{
	StringInfo columns = makeStringInfo();
	StringInfo names = makeStringInfo();
	StringInfo tests = makeStringInfo();

	for (int i = 0; i < matrix->key->ncolumns; i++)
	{
		const char *name = quote_identifier(aim_matrix_column_name(matrix, i));
		const char *value = aim_query_key_sql(matrix->definition, i);
		bool is_null = aim_key_is_null(rolled_up, i);

		appendStringInfo(columns, is_null ? "CASE WHEN false THEN %s END AS %s, " : "%s AS %s, ",
						 value, name);
		appendStringInfo(names, "profile.%s, ", name);
		if (!is_null)
			appendStringInfo(tests, " AND num_nulls(profile.%s) = 0", name);
	}
	return psprintf("SELECT %s count(*) FROM (SELECT %s NULL FROM %s WHERE %s) profile WHERE "
					"(%s)%s GROUP BY %s () HAVING count(*) > 0",
					names->data, columns->data, events, aim_query_filter_sql(matrix->definition),
					condition_sql, tests->data, names->data);
}

/* An AimRowVisitor: pass on a row of a key's columns and a count. */
static void
visit_key(TupleTableSlot *row, void *arg)
{
	const KeyListing *listing = arg;
	MemoryContext caller = MemoryContextSwitchTo(listing->scratch);
	AimKeyNulls nulls = 0;

	for (int i = 0; i < listing->desc->ncolumns; i++)
		nulls |= row->tts_isnull[i] ? aim_key_bit(i) : 0;
	listing->visit(aim_key_make(listing->desc, row->tts_values, nulls),
				   DatumGetInt64(row->tts_values[listing->desc->ncolumns]), listing->arg);
	MemoryContextSwitchTo(caller);
	MemoryContextReset(listing->scratch);
}

/* Run a query for a key's columns and a count, and show its rows to "visit". */
static void
list_keys(const AimMatrix *matrix, const char *sql, AimKeyCountVisitor visit, void *arg)
{
	const AimKeyDesc *key = matrix->key;
	KeyListing listing = {key, visit, arg};
	TupleDesc desc;

	SPI_connect();
	listing.scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim keys", ALLOCSET_DEFAULT_SIZES);
	desc = CreateTemplateTupleDesc(key->ncolumns + 1);
	for (int attno = 1; attno <= key->ncolumns; attno++)
		TupleDescCopyEntry(desc, (AttrNumber) attno, key->tupdesc, (AttrNumber) attno);
	TupleDescInitEntry(desc, (AttrNumber) desc->natts, "count", INT8OID, -1, 0);

	aim_query_run(SPI_prepare_cursor(sql, 0, NULL, CURSOR_OPT_NO_SCROLL), NULL,
				  MakeSingleTupleTableSlot(desc, &TTSOpsVirtual), visit_key, &listing);
	SPI_finish();
}

/*
 * Show "visit" each key that has rows in a history and meets a condition, under the active
 * snapshot.  "condition_sql" names the matrix's key columns as those of "profile".
 */
void
aim_history_list_keys(const AimMatrix *matrix, Oid history, const char *condition_sql,
					  AimKeyCountVisitor visit, void *arg)
{
	TupleDesc source = aim_matrix_event_slot(matrix)->tts_tupleDescriptor;
	AimSandbox sandbox;
	const char *events;

	check_history(history, source);
	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	aim_query_fix_settings(matrix->definition);
	events = events_sql(matrix->definition, history, source);
	for (int set = 0; set < matrix->key->nsets; set++)
		list_keys(matrix, keys_sql(matrix, events, matrix->key->sets[set], condition_sql), visit,
				  arg);
	aim_sandbox_leave(&sandbox);
}

/*
 * Like aim_history_list_keys(), for the keys of the matrix's own profiles.  Each counts as 0 rows.
 */
void
aim_history_list_profiles(const AimMatrix *matrix, const char *condition_sql,
						  AimKeyCountVisitor visit, void *arg)
{
	StringInfo names = makeStringInfo();
	AimSandbox sandbox;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	aim_query_fix_settings(matrix->definition);
	for (int i = 0; i < matrix->key->ncolumns; i++)
		appendStringInfo(names, "%s, ", quote_identifier(aim_matrix_column_name(matrix, i)));
	list_keys(matrix,
			  psprintf("SELECT %s 0::bigint FROM %s profile WHERE %s", names->data,
					   aim_relation_sql(matrix->relid), condition_sql),
			  visit, arg);
	aim_sandbox_leave(&sandbox);
}
