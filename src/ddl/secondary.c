/*
 * secondary.c
 *		aim_create_index() and aim_drop_index()
 *
 * These functions change the definition, and store/secondary.c builds the indexes.  A profile's
 * entry in an index may change only when its version does, so an index can read nothing that
 * depends on the clock.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "ddl/parts/command.h"
#include "ddl/redefine.h"
#include "ddl/secondary.h"
#include "distributed/ddl/distribute.h"
#include "expr/parser.h"
#include "expr/sandbox.h"
#include "extension/arguments.h"
#include "matrix/cache.h"
#include "persist/load.h"
#include "store/secondary.h"

/*
 * Raise an error unless an expression over the matrix is immutable and reads only "lifetime"
 * attributes, directly or through formulas.  "checked" has the attributes that have been visited
 * already.
 */
static void
check_time_independent(const AimMatrix *matrix, Expr *expr, Bitmapset **checked)
{
	ListCell *cell;

	check_stack_depth();
	if (contain_mutable_functions((Node *) expr))
		ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
				errmsg("functions that an index depends on must be marked IMMUTABLE"));

	foreach (cell, pull_var_clause((Node *) expr, 0))
	{
		AttrNumber attno = lfirst_node(Var, cell)->varattno;
		int number = matrix->columns[attno - 1] - aim_matrix_first_attribute(matrix);
		const AimAttributeDefinition *attribute;

		if (number < 0 || bms_is_member(number, *checked))
			continue;
		*checked = bms_add_member(*checked, number);
		attribute = list_nth(matrix->definition->attributes, number);
		if (attribute->formula != NULL)
			check_time_independent(matrix, attribute->formula, checked);
		else if (!aim_window_kind(&attribute->window)->unbounded)
			ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
					errmsg("an index cannot depend on attribute \"%s\"",
						   get_attname(matrix->relid, attno, false)),
					errdetail("Its window is \"%s\", and only \"lifetime\" will do.",
							  aim_window_format(&attribute->window)));
	}
}

/* Raise an error unless the matrix can have an index. */
static void
check_index(const AimMatrix *matrix, const AimSecondaryDefinition *index)
{
	Bitmapset *checked = NULL;

	if (!aim_key_type_is_hashable(index->attribute->vartype))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("cannot index attribute \"%s\" of type %s",
					   get_attname(matrix->relid, index->attribute->varattno, false),
					   format_type_be(index->attribute->vartype)),
				errdetail("It needs a type that can be hashed."));
	check_time_independent(matrix, (Expr *) index->attribute, &checked);
	check_time_independent(matrix, index->predicate, &checked);
}

/* Return a Var for the attribute with this name, or raise an error. */
static Var *
find_attribute(const AimMatrix *matrix, const char *name)
{
	int number = aim_matrix_find_attribute(matrix, name);
	Form_pg_attribute column;

	if (number < 0)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
				errmsg("matrix \"%s\" has no attribute \"%s\"", matrix->name, name));
	column = TupleDescAttr(matrix->tupdesc,
						   matrix->attnos[aim_matrix_first_attribute(matrix) + number] - 1);
	return makeVar(1, column->attnum, column->atttypid, column->atttypmod, column->attcollation, 0);
}

/* Parse an index predicate into its stored form.  Returns NULL if "text" is NULL. */
static Expr *
parse_predicate(const AimMatrix *matrix, const char *text)
{
	AimSandbox sandbox;
	AimParser parser;
	Expr *predicate;

	if (text == NULL)
		return NULL;

	aim_sandbox_enter_zone(&sandbox, matrix->zone);
	aim_parser_begin_source(&parser, "an index predicate", text, matrix->relid);
	predicate = aim_parser_transform_boolean(&parser, aim_parser_raw_single(&parser));
	aim_parser_end(&parser);
	aim_sandbox_leave(&sandbox);
	return aim_command_as_stored(predicate, matrix->relid, matrix->owner, matrix->zone);
}

/*
 * Store a changed list of indexes, and pass it on to any nodes.  This only makes room for a new
 * index.  The worker or a lookup builds it later, when no writer has to wait for that.
 */
static void
store_change(const AimMatrix *matrix)
{
	aim_redefine_renew_stamp(matrix);
	aim_redefine_store(matrix);
	matrix = aim_matrix_open(matrix->relid, NoLock);
	aim_secondaries_prepare(aim_load_store(aim_handle_open(matrix), matrix), matrix);
	aim_distribute_changes(matrix->relid);
}

PG_FUNCTION_INFO_V1(aim_create_index);

/* SQL function aim_create_index(): add a secondary index on one attribute. */
Datum
aim_create_index(PG_FUNCTION_ARGS)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	const char *name = aim_argument_attribute_name(fcinfo, 1, "attribute");
	const AimMatrix *matrix = aim_redefine_begin(relid, "aim_create_index()");
	AimSecondaryDefinition index = {find_attribute(matrix, name),
									parse_predicate(matrix, aim_argument_optional_text(fcinfo, 2))};

	if (aim_matrix_find_secondary(matrix, index.attribute->varattno) >= 0)
		ereport(
			ERROR, errcode(ERRCODE_DUPLICATE_OBJECT),
			errmsg("attribute \"%s\" of matrix \"%s\" already has an index", name, matrix->name));
	if (matrix->nsecondaries == AIM_MAX_SECONDARIES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a matrix cannot have more than %d indexes", AIM_MAX_SECONDARIES));
	check_index(matrix, &index);

	matrix->definition->secondaries = lappend(matrix->definition->secondaries, &index);
	store_change(matrix);
	PG_RETURN_VOID();
}

PG_FUNCTION_INFO_V1(aim_drop_index);

/* SQL function aim_drop_index(): remove the secondary index on an attribute. */
Datum
aim_drop_index(PG_FUNCTION_ARGS)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	const char *name = aim_argument_attribute_name(fcinfo, 1, "attribute");
	const AimMatrix *matrix = aim_redefine_begin(relid, "aim_drop_index()");
	int number = aim_matrix_find_secondary(matrix, find_attribute(matrix, name)->varattno);

	if (number < 0)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_OBJECT),
				errmsg("attribute \"%s\" of matrix \"%s\" has no index", name, matrix->name));
	matrix->definition->secondaries = list_delete_nth_cell(matrix->definition->secondaries, number);
	store_change(matrix);
	PG_RETURN_VOID();
}

/*
 * Remove from the definition every index whose attribute or predicate names a column that is being
 * dropped, as the server does on a table.  The caller stores the definition.
 */
void
aim_secondaries_drop_users(const AimMatrix *matrix, AttrNumber attno)
{
	AimDefinition *definition = matrix->definition;
	ListCell *cell;

	foreach (cell, definition->secondaries)
	{
		const AimSecondaryDefinition *index = lfirst(cell);
		Bitmapset *attnos = NULL;

		pull_varattnos((Node *) list_make2(index->attribute, index->predicate), 1, &attnos);
		if (!bms_is_member(attno - FirstLowInvalidHeapAttributeNumber, attnos))
			continue;
		definition->secondaries = foreach_delete_current(definition->secondaries, cell);
		aim_redefine_renew_stamp(matrix);
	}
}

/*
 * Parse a definition's indexes again, for the types that the matrix's columns have now, and
 * validate them.
 */
void
aim_secondaries_reparse(const AimMatrix *matrix)
{
	ListCell *cell;

	foreach (cell, matrix->definition->secondaries)
	{
		AimSecondaryDefinition *index = lfirst(cell);

		index->attribute = (Var *) aim_command_as_stored((Expr *) index->attribute, matrix->relid,
														 matrix->owner, matrix->zone);
		index->predicate =
			aim_command_as_stored(index->predicate, matrix->relid, matrix->owner, matrix->zone);
		if (index->predicate != NULL && getBaseType(exprType((Node *) index->predicate)) != BOOLOID)
			ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
					errmsg("predicate of the index on \"%s\" would not be of type boolean",
						   get_attname(matrix->relid, index->attribute->varattno, false)));
		check_index(matrix, index);
	}
}
