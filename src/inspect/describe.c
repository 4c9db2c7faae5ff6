/*
 * describe.c
 *		The functions behind aim_matrices, aim_attributes and aim_indexes.
 *
 * Expressions are shown as the server writes them, so they follow renames.
 */
#include "postgres.h"

#include "common/shortest_dec.h"
#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/ruleutils.h"
#include "utils/timestamp.h"

#include "ddl/keys.h"
#include "matrix/cache.h"

PG_FUNCTION_INFO_V1(aim_matrix_oids);

/* SQL function aim_matrix_oids(): return the database's whole matrices, without locking them. */
Datum
aim_matrix_oids(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	ListCell *cell;

	InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
	foreach (cell, aim_parts_all_matrices())
	{
		Datum value = ObjectIdGetDatum(lfirst_oid(cell));
		bool isnull = false;

		tuplestore_putvalues(result->setResult, result->setDesc, &value, &isnull);
	}
	return (Datum) 0;
}

static char *
expression_text(Expr *expr, List *context)
{
	return deparse_expression((Node *) expr, context, false, false);
}

static Datum
to_interval(int64 length_us)
{
	return DirectFunctionCall1(interval_justify_hours, IntervalPGetDatum(&(Interval){length_us}));
}

PG_FUNCTION_INFO_V1(aim_describe_matrix);

/*
 * SQL function aim_describe_matrix(): return a matrix's definition as one row, or no row if the
 * matrix has been dropped.
 */
Datum
aim_describe_matrix(PG_FUNCTION_ARGS)
{
	enum
	{
		SOURCE,
		KEY,
		EVENT_TIME,
		TIME_ZONE,
		FILTER,
		DIMENSION,
		CLOCK,
		MAX_AHEAD,
		ON_BAD_TIME,
		IDLE_TTL,
		EVENT_ID,
		EVENT_ID_TTL,
		LATENESS,
		FOLLOW,
		ASYNC,
		REORDER,
		NCOLUMNS
	};
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	const AimMatrix *matrix = aim_matrix_try_open(PG_GETARG_OID(0), AccessShareLock);
	const AimDefinition *definition;
	Datum values[NCOLUMNS] = {0};
	bool nulls[NCOLUMNS] = {0};
	List *context;

	InitMaterializedSRF(fcinfo, 0);
	if (matrix == NULL)
		return (Datum) 0;

	definition = matrix->definition;
	context = deparse_context_for("event", definition->source);

	values[SOURCE] = ObjectIdGetDatum(definition->source);
	values[KEY] = CStringGetTextDatum(aim_keys_format(matrix));
	nulls[EVENT_TIME] = definition->event_time == NULL;
	values[EVENT_TIME] = CStringGetTextDatum(expression_text(definition->event_time, context));
	values[TIME_ZONE] = CStringGetTextDatum(definition->time_zone);
	nulls[FILTER] = definition->filter == NULL;
	values[FILTER] = CStringGetTextDatum(expression_text(definition->filter, context));
	nulls[DIMENSION] = !OidIsValid(definition->dimension);
	values[DIMENSION] = ObjectIdGetDatum(definition->dimension);
	values[CLOCK] = CStringGetTextDatum(definition->event_clock ? "event" : "wall");
	nulls[MAX_AHEAD] = definition->max_ahead_us == AIM_NO_MAX_AHEAD;
	values[MAX_AHEAD] = to_interval(definition->max_ahead_us);
	values[ON_BAD_TIME] = CStringGetTextDatum(definition->skip_bad_time ? "skip" : "abort");
	nulls[IDLE_TTL] = definition->idle_ttl_us == AIM_NO_IDLE_TTL;
	values[IDLE_TTL] = to_interval(definition->idle_ttl_us);
	nulls[EVENT_ID] = nulls[EVENT_ID_TTL] = definition->event_id == AIM_ALWAYS;
	values[EVENT_ID] =
		CStringGetTextDatum(expression_text(aim_definition_event_id(definition), context));
	values[EVENT_ID_TTL] = to_interval(definition->event_id_ttl_us);
	nulls[LATENESS] = definition->lateness_us == AIM_DEFAULT_LATENESS;
	values[LATENESS] = to_interval(definition->lateness_us);
	nulls[FOLLOW] = definition->follow == AIM_FOLLOW_UNSET;
	values[FOLLOW] =
		CStringGetTextDatum(aim_matrix_follows_changes(matrix) ? "changes" : "inserts");
	values[ASYNC] = BoolGetDatum(definition->is_async);
	nulls[REORDER] = definition->reorder_us == AIM_NO_REORDER;
	values[REORDER] = to_interval(definition->reorder_us);
	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	return (Datum) 0;
}

/* Deparse one argument of an aggregate. */
static const char *
argument_text(const AimDefinition *definition, const AimArgumentDefinition *argument,
			  const AimParameter *parameter, List *context)
{
	const AimInputDefinition *input = aim_definition_input(definition, argument->input);

	if (argument->is_constant)
		return double_to_shortest_decimal(argument->constant);
	if (input == NULL)
		return "*";

	/* count(x) is kept as a count of "x IS NOT NULL". */
	if (parameter->kind == AIM_PARAMETER_PRESENCE && IsA(input->expr, NullTest))
		return expression_text(((NullTest *) input->expr)->arg, context);
	return expression_text(input->expr, context);
}

/* Deparse an aggregate attribute as the call that aim_add_attribute() would take. */
static char *
call_text(const AimDefinition *definition, const AimAttributeDefinition *attribute, List *context)
{
	const AimParameter *parameters = aim_aggregate_lookup(attribute->aggregate)->parameters;
	const AimInputDefinition *filter = aim_definition_input(definition, attribute->filter);
	StringInfo arguments = makeStringInfo();
	char *text;

	for (int i = 0; i < attribute->narguments; i++)
		appendStringInfo(
			arguments, "%s%s", i > 0 ? ", " : "",
			argument_text(definition, &attribute->arguments[i], &parameters[i], context));
	text = aim_aggregate_format_call(attribute->aggregate, arguments->data);
	if (filter != NULL)
		text = psprintf("%s FILTER (WHERE %s)", text, expression_text(filter->expr, context));
	return text;
}

/* Return the time from which an attribute's window covers no time before it was added. */
static TimestampTz
complete_since(const AimMatrix *matrix, const AimAttributeDefinition *attribute)
{
	if (attribute->since_time == DT_NOBEGIN)
		return DT_NOBEGIN;
	return aim_period_clear_of(&attribute->window, matrix->zone, attribute->since_time);
}

PG_FUNCTION_INFO_V1(aim_describe_attributes);

/* SQL function aim_describe_attributes(): return a row for each attribute of a matrix. */
Datum
aim_describe_attributes(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	const AimMatrix *matrix = aim_matrix_try_open(PG_GETARG_OID(0), AccessShareLock);
	List *context;

	InitMaterializedSRF(fcinfo, 0);
	if (matrix == NULL)
		return (Datum) 0;

	context = deparse_context_for("event", matrix->definition->source);
	for (int i = 0; i < matrix->nattributes; i++)
	{
		const AimAttributeDefinition *attribute = list_nth(matrix->definition->attributes, i);
		bool is_formula = attribute->formula != NULL;
		Datum values[] = {
			CStringGetTextDatum(
				aim_matrix_column_name(matrix, aim_matrix_first_attribute(matrix) + i)),
			CStringGetTextDatum(is_formula
									? expression_text(attribute->formula,
													  deparse_context_for("profile", matrix->relid))
									: call_text(matrix->definition, attribute, context)),
			AimWindowGetDatum(&attribute->window),
			TimestampTzGetDatum(complete_since(matrix, attribute)),
		};
		bool nulls[] = {false, false, is_formula, is_formula};

		tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	}
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(aim_describe_indexes);

/* SQL function aim_describe_indexes(): return a row for each secondary index of a matrix. */
Datum
aim_describe_indexes(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	const AimMatrix *matrix = aim_matrix_try_open(PG_GETARG_OID(0), AccessShareLock);

	InitMaterializedSRF(fcinfo, 0);
	for (int i = 0; matrix != NULL && i < matrix->nsecondaries; i++)
	{
		const AimSecondary *index = &matrix->secondaries[i];
		Datum values[] = {
			CStringGetTextDatum(aim_matrix_column_name(matrix, matrix->columns[index->attno - 1])),
			CStringGetTextDatum(
				expression_text(index->predicate, deparse_context_for("profile", matrix->relid))),
		};
		bool nulls[] = {false, index->predicate == NULL};

		tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	}
	return (Datum) 0;
}
