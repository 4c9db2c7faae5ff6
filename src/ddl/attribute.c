/*
 * attribute.c
 *		aim_add_attribute(): adding an aggregate or a formula to a matrix, or replacing one.
 *
 * Unless it has a history, a new attribute touches no profile: its accumulators are placed past the
 * end of all existing versions.  It shares an accumulator with an earlier attribute instead if both
 * compute the same thing, and no event has come since the earlier one was added.  A replacement
 * gets its accumulators in the same way, and takes over the column.
 */
#include "postgres.h"

#include "common/shortest_dec.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

#include "campaign/table/follow.h"
#include "ddl/async.h"
#include "ddl/attribute.h"
#include "ddl/attribute_parse.h"
#include "ddl/following.h"
#include "ddl/options.h"
#include "ddl/parts/command.h"
#include "ddl/redefine.h"
#include "ddl/retype.h"
#include "distributed/ddl/distribute.h"
#include "expr/clock.h"
#include "expr/sandbox.h"
#include "extension/arguments.h"
#include "extension/extension.h"
#include "matrix/cache.h"
#include "persist/load.h"
#include "pipeline/dequeue.h"
#include "pipeline/recompute.h"
#include "store/newest.h"
#include "store/secondary.h"

enum
{
	ARG_MATRIX,
	ARG_NAME,
	ARG_EXPRESSION,
	ARG_OVER,
	ARG_HISTORY,
	ARG_IF_NOT_EXISTS,
	ARG_REPLACE,
};

#define AIM_MAX_FORMULA_EVALUATIONS 10000

/*
 * Return true if the matrix has an attribute with this name and the wanted definition.  Raises an
 * error if it has any other column with the name, unless "if_exists" lets that be replaced.
 */
bool
aim_attribute_exists(const AimMatrix *matrix, const char *name,
					 const AimAttributeDefinition *wanted, AimIfExists if_exists)
{
	int number = aim_matrix_find_attribute(matrix, name);

	if (get_attnum(matrix->relid, name) == InvalidAttrNumber)
		return false;
	if (if_exists == AIM_IF_EXISTS_FAIL || number < 0)
		ereport(ERROR, errcode(ERRCODE_DUPLICATE_COLUMN),
				errmsg("column \"%s\" of matrix \"%s\" already exists", name, matrix->name));
	if (aim_attribute_equal(list_nth(matrix->definition->attributes, number), wanted))
		return true;
	if (if_exists == AIM_IF_EXISTS_SKIP)
		ereport(
			ERROR, errcode(ERRCODE_DUPLICATE_COLUMN),
			errmsg("attribute \"%s\" of matrix \"%s\" already exists with a different definition",
				   name, matrix->name));
	return false;
}

/*
 * Record the batch and the time from which a new attribute counts events, so that a replay of the
 * log gives it no earlier batch.
 */
static void
set_start(const AimMatrix *matrix, AimAttributeDefinition *attribute, bool with_history)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	AimStore *store = aim_load_store(handle, matrix);

	/*
	 * With a history, draw a batch number for this attribute alone.  That keeps it from sharing
	 * accumulators, and marks it as the one that the history is for.
	 */
	if (with_history)
	{
		attribute->since_batch = aim_handle_draw_batch(handle);
		attribute->since_time = DT_NOBEGIN;
		return;
	}

	attribute->since_batch = aim_handle_last_batch(handle);
	attribute->since_time = aim_newest_time(store, matrix);
	if (!matrix->definition->event_clock)
		attribute->since_time = Max(attribute->since_time, aim_clock_now());
}

/*
 * Set at[n] and extra[n] of a new attribute: share an identical accumulator of an existing
 * attribute if there is one, and else extend the shape of the matrix's versions.
 */
static void
place_accumulator(const AimMatrix *matrix, AimAttributeDefinition *attribute, int n,
				  const AimAccumulatorKind *kind)
{
	AimShape *shape = &matrix->definition->shape;

	for (int i = 0; i < matrix->nattributes; i++)
	{
		const AimAttributeDefinition *other = list_nth(matrix->definition->attributes, i);

		for (int acc = 0; acc < AIM_MAX_AGGREGATE_ACCUMULATORS; acc++)
		{
			if (other->formula != NULL ||
				matrix->attributes[i].aggregate->accumulators[acc] != kind ||
				other->since_batch != attribute->since_batch ||
				!aim_attribute_same_events(other, attribute))
				continue;
			attribute->at[n] = other->at[acc];
			attribute->extra[n] = other->extra[acc];
			return;
		}
	}

	aim_layout_give_places(shape, kind, &attribute->window, &attribute->at[n],
						   &attribute->extra[n]);
}

/*
 * Raise an error if a live campaign closes profiles.  A history fires no campaigns, and so would
 * bring the closed profiles back.
 */
static void
check_none_closes(const AimMatrix *matrix)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);

	while (aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);

		if (campaign->closes_profile && campaign->mode == AIM_MODE_LIVE)
			ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
					errmsg("history for one attribute is not supported while campaign \"%s\" "
						   "closes profiles",
						   aim_campaign_name(campaign)),
					errhint("Add the attribute without it, and then call aim_backfill() with the "
							"events of the open profiles."));
	}
	aim_campaign_scan_end(&scan);
}

/* Validate an aggregate attribute for a matrix, and give its accumulators their places. */
void
aim_attribute_place(const AimMatrix *matrix, const char *name, AimAttributeDefinition *attribute,
					bool with_history)
{
	AimArgument arguments[AIM_MAX_AGGREGATE_ARGUMENTS] = {0};
	const AimAggregate *aggregate =
		aim_attribute_find_aggregate(matrix->definition, attribute, arguments);

	aim_option_check_idle_ttl(matrix, name, &attribute->window);
	aim_following_check_window(matrix->definition, &attribute->window);
	aim_async_check(matrix->definition);
	if (with_history)
		check_none_closes(matrix);

	aim_dequeue_before_new_inputs(matrix);
	set_start(matrix, attribute, with_history);
	for (int i = 0; i < AIM_MAX_AGGREGATE_ACCUMULATORS && aggregate->accumulators[i] != NULL; i++)
		place_accumulator(matrix, attribute, i, aggregate->accumulators[i]);
	aim_definition_place_retention(matrix->definition, attribute);
}

/*
 * Return the SQL comment for an attribute's column.  It leaves out the expressions, whose text
 * would go stale when a column is renamed.
 */
static const char *
comment_text(const AimAttributeDefinition *attribute)
{
	StringInfo arguments = makeStringInfo();

	if (attribute->formula != NULL)
		return "a formula; see aim_attributes";

	for (int i = 0; i < attribute->narguments; i++)
	{
		const AimArgumentDefinition *argument = &attribute->arguments[i];

		if (i > 0)
			appendStringInfoString(arguments, ", ");
		if (argument->is_constant)
			appendStringInfoString(arguments, double_to_shortest_decimal(argument->constant));
		else
			appendStringInfoString(arguments, argument->input == AIM_ALWAYS ? "*" : "...");
	}
	return psprintf("%s%s over %s; see aim_attributes",
					aim_aggregate_format_call(attribute->aggregate, arguments->data),
					attribute->filter != AIM_ALWAYS ? " FILTER (...)" : "",
					aim_window_format(&attribute->window));
}

/*
 * Raise an error if reading one of the matrix's formulas would evaluate too many others.
 *
 * A formula is evaluated anew for each formula that names it.  So where each names the two before
 * it, a few dozen would make a matrix that takes years to read or dump.
 */
static void
check_formula_cost(const AimMatrix *matrix)
{
	const List *attributes = matrix->definition->attributes;
	int *runs = palloc0(list_length(attributes) * sizeof(int));

	for (int i = 0; i < list_length(attributes); i++)
	{
		const AimColumns *named;

		if (((const AimAttributeDefinition *) list_nth(attributes, i))->formula == NULL)
			continue;
		named = aim_formula_columns(matrix, i);
		runs[i] = 1;
		for (int n = 0; n < named->count; n++)
			if (named->numbers[n] >= aim_matrix_first_attribute(matrix))
				runs[i] += runs[named->numbers[n] - aim_matrix_first_attribute(matrix)];
		if (runs[i] > AIM_MAX_FORMULA_EVALUATIONS)
			ereport(ERROR, errcode(ERRCODE_STATEMENT_TOO_COMPLEX),
					errmsg("reading a formula cannot run more than %d formulas",
						   AIM_MAX_FORMULA_EVALUATIONS),
					errdetail("A formula runs once for each way in which it is reached."));
	}
}

/* Append an attribute to the definition, add its column, and store the definition. */
static void
add_column(const AimMatrix *matrix, const char *name, AimAttributeDefinition *attribute)
{
	AimColumnType type = aim_retype_of_attribute(matrix->definition, attribute);
	AimSandbox sandbox;
	const char *column;

	matrix->definition->attributes = lappend(matrix->definition->attributes, attribute);
	if (attribute->formula != NULL)
		check_formula_cost(matrix);

	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	column = aim_command_column_sql(name, type.type, type.typmod, type.collation);
	aim_sandbox_leave(&sandbox);
	aim_redefine_columns(matrix, psprintf("ADD COLUMN %s", column));
	aim_redefine_store(matrix);
}

/*
 * Give the attribute with this number another definition.  Raises an error if that breaks what
 * names it.
 */
static void
replace_column(const AimMatrix *matrix, int number, AimAttributeDefinition *attribute)
{
	AttrNumber own = matrix->attnos[aim_matrix_first_attribute(matrix) + number];
	const List *campaigns;
	ListCell *cell;

	foreach (cell, pull_var_clause((Node *) attribute->formula, 0))
		if (lfirst_node(Var, cell)->varattno >= own)
			ereport(ERROR, errcode(ERRCODE_INVALID_COLUMN_REFERENCE),
					errmsg("formula \"%s\" cannot name \"%s\"",
						   get_attname(matrix->relid, own, false),
						   get_attname(matrix->relid, lfirst_node(Var, cell)->varattno, false)),
					errdetail("A formula can name only the columns before its own."));

	campaigns = aim_follow_save(matrix->relid);
	lfirst(list_nth_cell(matrix->definition->attributes, number)) = attribute;
	check_formula_cost(matrix);
	aim_definition_drop_unused_inputs(matrix->definition);
	aim_retype_store(matrix);
	aim_follow_check(campaigns);
}

/*
 * Store a definition with an attribute that has its places, under a new name or in place of an old
 * one. "matrix" is the caller's own copy, from aim_redefine_begin().  Follow this with
 * aim_attribute_publish().
 */
void
aim_attribute_store(const AimMatrix *matrix, const char *name, AimAttributeDefinition *attribute)
{
	int number = aim_matrix_find_attribute(matrix, name);

	if (number >= 0)
		replace_column(matrix, number, attribute);
	else
		add_column(matrix, name, attribute);
	aim_command_comment(matrix->relid, name, comment_text(attribute));
}

/*
 * Bring memory and any nodes in line with the definition that has been stored for a private copy.
 */
void
aim_attribute_publish(const AimMatrix *copy)
{
	if (copy->definition->secondaries != NIL)
	{
		const AimMatrix *matrix = aim_matrix_open(copy->relid, NoLock);

		aim_secondaries_prepare(aim_load_store(aim_handle_open(matrix), matrix), matrix);
	}
	aim_distribute_changes(copy->relid);
}

static AimIfExists
read_if_exists(FunctionCallInfo fcinfo)
{
	bool skips = DatumGetBool(aim_argument(fcinfo, ARG_IF_NOT_EXISTS, "if_not_exists"));
	bool replaces = DatumGetBool(aim_argument(fcinfo, ARG_REPLACE, "replace"));

	if (skips && replaces)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("arguments \"if_not_exists\" and \"replace\" cannot both be true"));
	return replaces ? AIM_IF_EXISTS_REPLACE : skips ? AIM_IF_EXISTS_SKIP : AIM_IF_EXISTS_FAIL;
}

/*
 * Raise an error if a new attribute has taken events before its history, which would have them too.
 */
static void
check_is_empty(const AimMatrix *matrix, const AimAttributeDefinition *attribute)
{
	if (aim_handle_last_batch(aim_handle_open(matrix)) != attribute->since_batch)
		ereport(ERROR, errcode(ERRCODE_OBJECT_IN_USE),
				errmsg("cannot add events to matrix \"%s\" while an attribute takes its history",
					   matrix->name),
				errhint("An event trigger may be inserting into its source."));
}

/* Add or replace an attribute, and fill it from the table "history" if that is valid. */
static void
add_attribute(const AimMatrix *matrix, const char *name, AimAttributeDefinition *attribute,
			  Oid history, AimIfExists if_exists)
{
	if (aim_attribute_exists(matrix, name, attribute, if_exists))
	{
		if (if_exists == AIM_IF_EXISTS_SKIP)
			ereport(NOTICE, errcode(ERRCODE_DUPLICATE_COLUMN),
					errmsg("attribute \"%s\" of matrix \"%s\" already exists, skipping", name,
						   matrix->name));
		if (if_exists == AIM_IF_EXISTS_SKIP || !OidIsValid(history))
			return;
	}

	if (attribute->formula == NULL)
	{
		history = aim_following_choose_history(matrix->definition, history);
		aim_attribute_place(matrix, name, attribute, OidIsValid(history));
	}
	aim_attribute_store(matrix, name, attribute);
	aim_attribute_publish(matrix);
	if (!OidIsValid(history))
		return;
	check_is_empty(matrix, attribute);
	aim_recompute_all(aim_matrix_open(matrix->relid, NoLock), history, AIM_INGEST_NEWEST_ATTRIBUTE);
}

PG_FUNCTION_INFO_V1(aim_add_attribute);

/*
 * SQL function aim_add_attribute(): add an aggregate over the window "over", or a formula if that
 * is NULL.
 */
Datum
aim_add_attribute(PG_FUNCTION_ARGS)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, ARG_MATRIX, "matrix"));
	const char *name = aim_argument_attribute_name(fcinfo, ARG_NAME, "name");
	const char *expression = aim_argument_text(fcinfo, ARG_EXPRESSION, "expression");
	const AimWindow *window = PG_ARGISNULL(ARG_OVER) ? NULL : PG_GETARG_AIM_WINDOW(ARG_OVER);
	Oid history = PG_ARGISNULL(ARG_HISTORY) ? InvalidOid : PG_GETARG_OID(ARG_HISTORY);
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim attribute", ALLOCSET_DEFAULT_SIZES));
	const AimMatrix *matrix;
	AimIfExists if_exists;

	aim_extension_check_current();
	if_exists = read_if_exists(fcinfo);
	matrix = OidIsValid(history) ? aim_redefine_begin_history(relid, "aim_add_attribute()")
								 : aim_redefine_begin_caught_up(relid, "aim_add_attribute()");
	if (OidIsValid(history) && window == NULL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a formula cannot have a history"));
	add_attribute(matrix, name, aim_attribute_parse(matrix, expression, window), history,
				  if_exists);

	MemoryContextDelete(MemoryContextSwitchTo(caller));
	PG_RETURN_VOID();
}
