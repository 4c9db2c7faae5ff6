/*
 * attribute_parse.c
 *		Turning the text of an attribute into its definition.
 */
#include "postgres.h"

#include <math.h>

#include "catalog/namespace.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "parser/parse_coerce.h"
#include "utils/builtins.h"

#include "ddl/attribute_parse.h"
#include "ddl/parts/command.h"
#include "distributed/remote/sync.h"
#include "expr/parser.h"
#include "expr/sandbox.h"

/* A parsed aggregate call: aggregate(argument, ...) FILTER (WHERE filter). */
typedef struct Call
{
	const AimAggregate *aggregate; /* from aim_aggregate_lookup(): gives the name and parameters */
	Expr *inputs[AIM_MAX_AGGREGATE_ARGUMENTS];	   /* by argument; NULL for a constant or "*" */
	float8 constants[AIM_MAX_AGGREGATE_ARGUMENTS]; /* by argument; 0 for an input */
	Expr *filter;								   /* may be NULL */
} Call;

static const char *const argument_counts[] = {"no arguments", "one argument", "two arguments",
											  "three arguments", "four arguments"};

StaticAssertDecl(lengthof(argument_counts) == AIM_MAX_AGGREGATE_ARGUMENTS + 1,
				 "each number of arguments needs its words");

/*
 * Look up the aggregate of a raw expression.  Raise an error unless the expression is one call of a
 * supported aggregate, with the right number of arguments.
 */
static const AimAggregate *
check_call(const AimParser *parser, const FuncCall *call)
{
	const char *hint =
		psprintf("Write one call of %s, as in sum(cost) FILTER (WHERE long_distance).",
				 aim_aggregate_list(AIM_WINDOWS_ANY, NULL, "or"));
	const AimAggregate *aggregate;
	const char *name;
	int nparameters;
	int narguments;

	if (IsA(call, FuncCall) && call->agg_order != NIL)
		ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
				errmsg("an attribute's aggregate takes no ORDER BY"),
				errhint("Write, for example, mode(x) or array_agg(x), which is in the order of "
						"event time."));
	if (!IsA(call, FuncCall) || call->over != NULL || call->func_variadic)
		ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
				errmsg("an attribute with a window must be one plain aggregate call"),
				errhint("%s", hint));

	name = NameListToString(call->funcname);
	aggregate =
		aim_aggregate_lookup(call->agg_distinct ? psprintf("%s" AIM_DISTINCT_SUFFIX, name) : name);
	if (aggregate == NULL)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("aggregate %s(%s...) is not supported", name,
					   call->agg_distinct ? "DISTINCT " : ""),
				errhint("%s", hint), parser_errposition(parser->pstate, call->location));

	nparameters = aim_aggregate_count_parameters(aggregate);
	narguments = list_length(call->args);
	if (call->agg_star && aggregate->parameters[0].kind == AIM_PARAMETER_PRESENCE)
		narguments = 1;
	if (narguments != nparameters)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_FUNCTION),
				errmsg("aggregate %s takes %s", name, argument_counts[nparameters]),
				errhint("%s", aggregate->usage != NULL ? aggregate->usage : hint),
				parser_errposition(parser->pstate, call->location));
	return aggregate;
}

/* Build "argument IS NOT NULL", the input for count(argument).  So count takes any type. */
static Expr *
make_presence_test(Expr *argument)
{
	NullTest *test = makeNode(NullTest);

	test->arg = argument;
	test->nulltesttype = IS_NOT_NULL;
	test->location = -1;
	return (Expr *) test;
}

/* Evaluate the argument for a constant parameter of the aggregate "name", or raise an error. */
static float8
parse_constant(AimParser *parser, Node *raw, const char *name, const AimParameter *parameter)
{
	Node *node = (Node *) aim_parser_transform(parser, raw);
	const Const *constant = (Const *) eval_const_expressions(
		NULL, coerce_to_specific_type(parser->pstate, node, FLOAT8OID, name));

	if (IsA(constant, Const) && !constant->constisnull)
	{
		float8 value = DatumGetFloat8(constant->constvalue);

		if (parameter->type == INT4OID && value != floor(value))
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("%s of %s must be a whole number", parameter->name, name),
					parser_errposition(parser->pstate, exprLocation(raw)));
		if (aim_parameter_allows(parameter, value))
			return value;
	}
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("%s of %s must be a constant between %.15g and %.15g", parameter->name, name,
				   parameter->lowest, parameter->highest),
			parser_errposition(parser->pstate, exprLocation(raw)));
}

/* Parse an attribute's aggregate call, and give its expressions their stored form. */
static Call
parse_call(const AimMatrix *matrix, const char *text)
{
	Oid source = matrix->definition->source;
	Call call = {0};
	const FuncCall *raw;
	AimSandbox sandbox;
	AimParser parser;

	aim_sandbox_enter_zone(&sandbox, matrix->zone);
	aim_parser_begin_source(&parser, "an attribute", text, source);
	raw = (FuncCall *) aim_parser_raw_single(&parser);
	call.aggregate = check_call(&parser, raw);
	for (int i = 0; i < list_length(raw->args); i++)
	{
		const AimParameter *parameter = &call.aggregate->parameters[i];
		Node *argument = list_nth(raw->args, i);

		if (parameter->kind == AIM_PARAMETER_CONSTANT)
			call.constants[i] = parse_constant(&parser, argument, call.aggregate->name, parameter);
		else if (parameter->kind == AIM_PARAMETER_PRESENCE)
			call.inputs[i] = make_presence_test(aim_parser_transform(&parser, argument));
		else if (parameter->type == BOOLOID)
			call.inputs[i] = aim_parser_transform_boolean(&parser, argument);
		else
			call.inputs[i] = aim_parser_transform(&parser, argument);
	}
	if (raw->agg_filter != NULL)
		call.filter = aim_parser_transform_boolean(&parser, raw->agg_filter);
	aim_parser_end(&parser);
	aim_sandbox_leave(&sandbox);

	for (int i = 0; i < aim_aggregate_count_parameters(call.aggregate); i++)
		call.inputs[i] = aim_command_as_stored(call.inputs[i], source, matrix->owner, matrix->zone);
	call.filter = aim_command_as_stored(call.filter, source, matrix->owner, matrix->zone);
	return call;
}

/*
 * Return the id of the input that computes "expr" for events in which the input "filter" is
 * present, adding it to the definition if it is new.  Returns AIM_ALWAYS if "expr" is NULL.
 */
static int
enter_input(AimDefinition *definition, Expr *expr, int filter, bool opaque)
{
	AimInputDefinition *input;
	ListCell *cell;

	if (expr == NULL)
		return AIM_ALWAYS;

	/*
	 * The filter keeps an argument such as 1 / x from failing on the events that it excludes.  A
	 * bare column cannot fail, and without the filter more attributes can share it.
	 */
	if (IsA(expr, Var))
		filter = AIM_ALWAYS;

	foreach (cell, definition->inputs)
	{
		input = lfirst(cell);
		if (input->filter == filter && input->opaque == opaque && equal(input->expr, expr))
			return input->id;
	}
	input = palloc(sizeof(AimInputDefinition));
	*input = (AimInputDefinition){definition->next_input++, filter, opaque, expr};
	definition->inputs = lappend(definition->inputs, input);
	return input->id;
}

/* Return true if two aggregate attributes have the same arguments, filter and window. */
bool
aim_attribute_same_events(const AimAttributeDefinition *a, const AimAttributeDefinition *b)
{
	for (int i = 0; i < AIM_MAX_AGGREGATE_ARGUMENTS; i++)
		if (a->arguments[i].input != b->arguments[i].input ||
			a->arguments[i].constant != b->arguments[i].constant)
			return false;
	return a->filter == b->filter && aim_window_equal(&a->window, &b->window);
}

/* Return true if the aggregate can take the type of an argument only in AIM_FORM_OPAQUE. */
static bool
needs_opaque_input(const Call *call, int number, const AimWindow *window)
{
	AimScalar scalar;

	if (call->inputs[number] == NULL ||
		(aim_aggregate_forms(call->aggregate->name, number, window) & AIM_FORM_OPAQUE) == 0)
		return false;
	scalar = aim_scalar_describe(exprType((Node *) call->inputs[number]), -1);
	return aim_matrix_can_be_opaque(&scalar) && aim_key_type_can_be_stored(scalar.type);
}

/*
 * Fill in a new attribute's filter and arguments, and add their inputs to the definition.
 */
static void
enter_call(AimDefinition *definition, const Call *call, AimAttributeDefinition *attribute)
{
	attribute->filter = enter_input(definition, call->filter, AIM_ALWAYS, false);
	attribute->narguments = aim_aggregate_count_parameters(call->aggregate);
	for (int i = 0; i < attribute->narguments; i++)
	{
		int input = enter_input(definition, call->inputs[i], attribute->filter,
								needs_opaque_input(call, i, &attribute->window));

		attribute->arguments[i] = (AimArgumentDefinition){
			.is_constant = call->aggregate->parameters[i].kind == AIM_PARAMETER_CONSTANT,
			.input = input,
			.constant = call->constants[i],
		};
	}
}

/*
 * Return a hint on the types that an aggregate takes for an argument, given their AimForms.
 * "entry" is NULL if there is none for the forms that the call has.
 */
static const char *
describe_inputs(const AimAggregate *entry, int number, const char *name, uint32 forms)
{
	if (entry != NULL && (entry->gives_array || entry->parameters[number].sorts))
		return psprintf(
			"It takes a type that %s%s%s.  Cast the argument, for example to text.",
			entry->parameters[number].sorts ? "can be sorted" : "is not an array",
			aim_aggregate_hashes(entry, number) ? " and hashed" : "",
			entry->parameters[number].sorts && entry->gives_array ? ", and is not an array" : "");
	if ((forms & AIM_FORM_OPAQUE) != 0)
		return "Cast the argument to a type that can be stored, such as text.";
	if ((forms & AIM_FORM_TIMESTAMP) != 0)
		return psprintf("It takes a number, date, time or interval, as in %s(cost).", name);
	if ((forms & AIM_FORM_INTERVAL) != 0)
		return psprintf("It takes a number or an interval, as in %s(cost).", name);
	return psprintf("It takes a number, as in %s(cost) or %s(extract(epoch FROM duration)).", name,
					name);
}

/*
 * Return the AimAggregate for an attribute's arguments and window, or raise an error that says why
 * there is none.
 */
static const AimAggregate *
find_aggregate(const AimAttributeDefinition *attribute, const AimArgument *arguments)
{
	const char *name = aim_aggregate_display_name(attribute->aggregate);
	const AimAggregate *aggregate =
		aim_aggregate_find(attribute->aggregate, arguments, &attribute->window);

	aim_aggregate_check_window(attribute->aggregate, &attribute->window);
	for (int i = 0; i < attribute->narguments; i++)
	{
		const AimScalar *input = &arguments[i].scalar;
		uint32 forms = aim_aggregate_forms(attribute->aggregate, i, &attribute->window);

		if (attribute->arguments[i].is_constant)
			continue;
		if ((forms & input->form) == 0 ||
			(aggregate != NULL && !aim_aggregate_takes_type(aggregate, i, input->type)))
			ereport(ERROR, errcode(ERRCODE_UNDEFINED_FUNCTION),
					errmsg("aggregate %s does not take type %s", name, format_type_be(input->type)),
					errhint("%s", describe_inputs(aggregate, i, name, forms)));
	}
	if (aggregate == NULL)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_FUNCTION),
				errmsg("aggregate %s does not take these types together", name));
	return aggregate;
}

/*
 * Return the AimAggregate for an aggregate attribute, or raise an error if there is none.  This
 * sets the "scalar" of each of "arguments", which is all that the search needs.
 */
const AimAggregate *
aim_attribute_find_aggregate(const AimDefinition *definition,
							 const AimAttributeDefinition *attribute, AimArgument *arguments)
{
	for (int i = 0; i < attribute->narguments; i++)
		arguments[i].scalar = aim_matrix_input_scalar(
			aim_definition_input(definition, attribute->arguments[i].input));
	return find_aggregate(attribute, arguments);
}

static Expr *
parse_formula(const AimMatrix *matrix, const char *text)
{
	AimSandbox sandbox;
	AimParser parser;
	const FuncCall *raw;
	Expr *formula;

	aim_sandbox_enter_zone(&sandbox, matrix->zone);
	aim_parser_begin_source(&parser, "a formula", text, matrix->relid);
	raw = (FuncCall *) aim_parser_raw_single(&parser);
	if (IsA(raw, FuncCall) && aim_aggregate_lookup(NameListToString(raw->funcname)) != NULL)
		ereport(ERROR, errcode(ERRCODE_GROUPING_ERROR), errmsg("an aggregate needs a window"),
				errhint("Add one such as over => 'sliding 24 hours' or over => 'lifetime'."));
	formula = aim_parser_transform(&parser, (Node *) raw);
	aim_parser_end(&parser);
	aim_sandbox_leave(&sandbox);
	return aim_command_as_stored(formula, matrix->relid, matrix->owner, matrix->zone);
}

/*
 * Parse an aggregate over "window", or a formula if that is NULL.  Its inputs are added to the
 * definition of "matrix", the caller's own copy, but its accumulators have no places yet.
 */
AimAttributeDefinition *
aim_attribute_parse(const AimMatrix *matrix, const char *text, const AimWindow *window)
{
	AimAttributeDefinition *attribute = palloc0(sizeof(AimAttributeDefinition));
	AimArgument arguments[AIM_MAX_AGGREGATE_ARGUMENTS] = {0};
	Call call;

	if (window == NULL)
	{
		attribute->formula = parse_formula(matrix, text);
		return attribute;
	}

	call = parse_call(matrix, text);
	attribute->aggregate = pstrdup(call.aggregate->name);
	attribute->window = *window;
	if (aim_matrix_is_distributed(matrix))
		aim_sync_skip_places(matrix);
	enter_call(matrix->definition, &call, attribute);
	aim_attribute_find_aggregate(matrix->definition, attribute, arguments);
	return attribute;
}

/* Return true if two attributes of one definition compute the same. */
bool
aim_attribute_equal(const AimAttributeDefinition *a, const AimAttributeDefinition *b)
{
	return equal(a->formula, b->formula) &&
		   (a->formula != NULL ||
			(strcmp(a->aggregate, b->aggregate) == 0 && aim_attribute_same_events(a, b)));
}
