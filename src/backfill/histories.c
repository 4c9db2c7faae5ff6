/*
 * histories.c
 *		Choosing the history of each source that a backtest reads.
 *
 * A matrix's history is read as that matrix's owner, since the query has its expressions.  The
 * caller need not own any of the matrices.  So the caller must be able to read those histories, and
 * cannot have another role read a relation whose code that role does not trust, or which may show
 * that role more.
 */
#include "postgres.h"

#include "access/relation.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "backfill/histories.h"
#include "compat.h"
#include "matrix/cache.h"
#include "matrix/parts.h"
#include "matrix/rights.h"
#include "extension/relation.h"

pg_noreturn static void
refuse_shape(void)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("argument \"histories\" must be an object with a table's name for each source"),
			errhint("Write, for example, '{\"logins\": \"login_archive\"}'."));
}

/* Return the relation that a JSON string names, as a regclass would. */
static Oid
find_relation(const JsonbValue *name)
{
	if (name->type != jbvString)
		refuse_shape();
	return DatumGetObjectId(DirectFunctionCall1(
		regclassin, CStringGetDatum(pnstrdup(name->val.string.val, name->val.string.len))));
}

/* Add a source's history.  Raises an error if it is no source, or if it has another history. */
static void
add_history(AimHistories *histories, Oid source, Oid table)
{
	ListCell *cell;

	if (aim_parts_matrices_of_source(source) == NIL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("\"%s\" is not the source of a matrix", get_rel_name(source)),
				errhint("The keys of \"histories\" are sources, and its values their histories."));
	foreach (cell, histories->sources)
		if (lfirst_oid(cell) == source &&
			list_nth_oid(histories->tables, foreach_current_index(cell)) != table)
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("source \"%s\" is given more than one history", get_rel_name(source)));
	histories->sources = lappend_oid(histories->sources, source);
	histories->tables = lappend_oid(histories->tables, table);
}

/* Raise an error unless the current user may have a matrix's owner read this history for them. */
static void
check_rights(const AimMatrix *matrix, Oid history)
{
	if (!aim_role_reads_all(history, GetUserId()))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for table %s", get_rel_name(history)),
				errdetail("A backtest reads all of it, as the history of matrix \"%s\".",
						  matrix->name));
	if (history == matrix->definition->source || member_can_set_role(GetUserId(), matrix->owner))
		return;
	if (!member_can_set_role(aim_relation_owner(history), matrix->owner))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied to use \"%s\" as the history of matrix \"%s\"",
					   get_rel_name(history), matrix->name),
				errdetail("A history is read as its matrix's owner, so you or the history's owner "
						  "must be able to SET ROLE to that role."));
	if (!aim_relation_stores_rows(history))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied to use \"%s\" as the history of matrix \"%s\"",
					   get_rel_name(history), matrix->name),
				errdetail("A history is read as its matrix's owner, to whom a view or a foreign "
						  "table may show more than to you."),
				errhint("Use a table or a materialized view."));
}

/*
 * Read the arguments of a backtest of this matrix, and check the rights to its own history.  "json"
 * may be NULL.
 */
AimHistories
aim_histories_read(const AimMatrix *matrix, Oid history, Jsonb *json)
{
	AimHistories histories = {history, list_make1_oid(matrix->definition->source),
							  list_make1_oid(history)};
	JsonbIterator *iterator;
	JsonbValue name;

	if (!has_privs_of_role(GetUserId(), matrix->owner))
	{
		Relation relation = try_relation_open(history, AccessShareLock);

		if (relation == NULL)
			aim_matrix_report_missing(history);
		relation_close(relation, NoLock);
		check_rights(matrix, history);
	}
	if (json == NULL)
		return histories;
	if (!JB_ROOT_IS_OBJECT(json))
		refuse_shape();
	iterator = JsonbIteratorInit(&json->root);
	JsonbIteratorNext(&iterator, &name, true);
	while (JsonbIteratorNext(&iterator, &name, true) == WJB_KEY)
	{
		Oid source = find_relation(&name);

		JsonbIteratorNext(&iterator, &name, true);
		add_history(&histories, source, find_relation(&name));
	}
	return histories;
}

/*
 * Return the history for a matrix of another source, and lock it: the one that was given, or else
 * the source itself.  Raises an error if that is a stream.
 */
Oid
aim_histories_find(const AimHistories *histories, const AimMatrix *matrix)
{
	Oid source = matrix->definition->source;
	Oid history = source;
	Relation relation;
	ListCell *cell;

	foreach (cell, histories->sources)
		if (lfirst_oid(cell) == source)
			history = list_nth_oid(histories->tables, foreach_current_index(cell));
	relation = relation_open(history, AccessShareLock);
	if (history == source && aim_is_stream(relation))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("stream \"%s\" needs a history, since matrix \"%s\" is read",
					   get_rel_name(source), matrix->name),
				errdetail("A stream keeps no rows, and the matrix as it is now knows the future."),
				errhint("Name a table of its past rows in the argument \"histories\", as in "
						"'{\"%s\": \"its_archive\"}'.",
						get_rel_name(source)));
	relation_close(relation, NoLock);
	check_rights(matrix, history);
	return history;
}
