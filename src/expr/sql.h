/*
 * sql.h
 *		Running SQL that we have written, and reading its result as text.
 */
#ifndef AIM_EXPR_SQL_H
#define AIM_EXPR_SQL_H

#include "executor/spi.h"
#include "nodes/bitmapset.h"
#include "nodes/pg_list.h"

/*
 * Each of these returns a list of rows, in the current memory context.  A row is a list of strings,
 * with a null pointer for NULL.
 */
extern List *aim_sql_run(const char *sql);
extern List *aim_sql_run_cached(SPIPlanPtr *plan, const char *sql);
extern List *aim_sql_run_fresh(const char *sql);
extern List *aim_sql_run_privileged(const char *sql);
extern List *aim_sql_select_privileged(const char *sql, Snapshot snapshot);

extern char *aim_sql_from_set(const Bitmapset *set);
extern Bitmapset *aim_sql_to_set(const char *array, int limit);

/*
 * Return a column of a result row, counted from 0, as an integer.  Raises an error if it is NULL,
 * as it can be in a row that a node has sent.
 */
static inline int64
aim_sql_number(const List *row, int column)
{
	if (list_nth(row, column) == NULL)
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("a query of aim has returned null instead of a number"));
	return strtoi64(list_nth(row, column), NULL, 10);
}

/* Return a column of a result row as an OID, or InvalidOid if it is NULL. */
static inline Oid
aim_sql_oid(const List *row, int column)
{
	return list_nth(row, column) != NULL ? (Oid) aim_sql_number(row, column) : InvalidOid;
}

#endif
