/*
 * pattern.c
 *		Parsing the expressions of a pattern.
 *
 * They are conditions that can also name the events which an attempt has taken, as "step.column" or
 * in an aggregate.  An attempt does not keep those events.  Each different such term becomes one of
 * its *values*, which the expression reads as a Var of AIM_SCOPE_ATTEMPT, and which is updated
 * whenever its step takes an event.  The update is an expression too, so the executor does all the
 * arithmetic.
 */
#include "postgres.h"

#include "catalog/namespace.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "parser/parse_target.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "campaign/table/condition.h"
#include "campaign/table/emit_list.h"
#include "campaign/table/pattern.h"
#include "compat.h"
#include "expr/complexity.h"
#include "expr/parser.h"
#include "matrix/text_form.h"

#define AIM_MAX_PATTERN_VALUES 1000
#define AIM_MAX_MEASURES 1000

/* For each AimPatternValueKind: its aggregate, and its update of $1 by the argument $2. */
static const struct
{
	const char *name;
	const char *update;
} kinds[] = {
	[AIM_VALUE_COLUMN] = {NULL, "$2"},
	[AIM_VALUE_COUNT] = {"count", "$1 + num_nonnulls($2)"},
	[AIM_VALUE_FIRST] = {"first", "COALESCE($1, $2)"},
	[AIM_VALUE_LAST] = {"last", "COALESCE($2, $1)"},
	[AIM_VALUE_SUM] = {"sum", "COALESCE($1 + $2, $1)"},
	[AIM_VALUE_MIN] = {"min", "LEAST($1, $2)"},
	[AIM_VALUE_MAX] = {"max", "GREATEST($1, $2)"},
};

/*
 * avg is computed from two values, a sum ($1) and a count ($2).  The operators are qualified, since
 * this is parsed under any search_path.
 */
#define AVERAGE_SQL                                                                                \
	"CASE WHEN $2 OPERATOR(pg_catalog.>) 0 THEN $1::double precision OPERATOR(pg_catalog./) "      \
	"$2::double precision END"

#define NO_VARIABLE (-1)

typedef struct Analysis
{
	const AimMatrix *matrix;
	AimPattern *pattern;
	AimParser parser;
	int defined;	/* the variable whose condition is being parsed, if any */
	int aggregated; /* the variable of the aggregate whose argument is being parsed, if any */
	List *calls;	/* the expression for each call of an aggregate; see replace_calls() */
} Analysis;

static Node *
resolve_template_parameter(ParseState *pstate, ParamRef *ref)
{
	return copyObject((Node *) list_nth(aim_parser_state(pstate), ref->number - 1));
}

/* Parse some SQL of ours, with two expressions in place of $1 and $2. */
static Expr *
fill_template(const char *sql, void *first, void *second)
{
	AimParser parser;
	Expr *expr;

	aim_parser_begin(&parser, "a pattern", sql, NULL, list_make2(first, second));
	parser.allows_now = parser.is_resolved = true;
	parser.pstate->p_paramref_hook = resolve_template_parameter;
	expr = aim_parser_transform(&parser, aim_parser_raw_single(&parser));
	aim_parser_end(&parser);
	return expr;
}

/* Return the type in which values of a type are added up, or InvalidOid if they cannot be. */
static Oid
type_of_sum(Oid type)
{
	switch (getBaseType(type))
	{
		case INT2OID:
		case INT4OID:
			return INT8OID;
		case INT8OID:
		case NUMERICOID:
			return NUMERICOID;
		case FLOAT4OID:
		case FLOAT8OID:
			return FLOAT8OID;
		case INTERVALOID:
			return INTERVALOID;
		default:
			return InvalidOid;
	}
}

pg_noreturn static void
report_type(const Analysis *analysis, const char *aggregate, const Expr *argument, int location)
{
	ereport(ERROR, errcode(ERRCODE_UNDEFINED_FUNCTION),
			errmsg("aggregate %s does not take type %s", aggregate,
				   format_type_be(exprType((const Node *) argument))),
			parser_errposition(analysis->parser.pstate, location));
}

/* Return the Var of a new value, or raise an error if its kind does not take its argument. */
static Var *
make_value_var(const Analysis *analysis, AimPatternValueKind kind, const Expr *argument,
			   int location)
{
	AttrNumber attno = (AttrNumber) (list_length(analysis->pattern->values) + 1);
	Oid type = exprType((const Node *) argument);

	if (kind == AIM_VALUE_COUNT || (kind == AIM_VALUE_SUM && OidIsValid(type_of_sum(type))))
		return makeVar(AIM_SCOPE_ATTEMPT, attno,
					   kind == AIM_VALUE_SUM ? type_of_sum(type) : INT8OID, -1, InvalidOid, 0);
	if (!aim_key_type_can_be_stored(type))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("a pattern cannot keep values of type %s", format_type_be(type)),
				errdetail("They name objects that may be renamed or dropped."),
				errhint("Cast them to text, as in last(a.x::text)."),
				parser_errposition(analysis->parser.pstate, location));
	if (kind == AIM_VALUE_SUM || get_typtype(type) == TYPTYPE_PSEUDO ||
		((kind == AIM_VALUE_MIN || kind == AIM_VALUE_MAX) &&
		 !OidIsValid(lookup_type_cache(type, TYPECACHE_CMP_PROC)->cmp_proc)))
		report_type(analysis, kinds[kind].name, argument, location);
	return makeVar(AIM_SCOPE_ATTEMPT, attno, type, exprTypmod((const Node *) argument),
				   exprCollation((const Node *) argument), 0);
}

/* Return a Var for a value of the pattern, after adding that if it is new. */
static Var *
enter_value(const Analysis *analysis, AimPatternValue wanted, int location)
{
	AimPattern *pattern = analysis->pattern;
	ListCell *cell;

	foreach (cell, pattern->values)
	{
		const AimPatternValue *value = lfirst(cell);

		if (value->kind == wanted.kind && value->variable == wanted.variable &&
			equal(value->argument, wanted.argument))
			return copyObject(value->var);
	}
	if (list_length(pattern->values) == AIM_MAX_PATTERN_VALUES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a pattern cannot name more than %d columns and aggregates of its steps",
					   AIM_MAX_PATTERN_VALUES),
				parser_errposition(analysis->parser.pstate, location));
	wanted.var = make_value_var(analysis, wanted.kind, wanted.argument, location);
	pattern->values =
		lappend(pattern->values, memcpy(palloc(sizeof(wanted)), &wanted, sizeof(wanted)));
	return copyObject(wanted.var);
}

/* Return the variable whose step qualifies a column reference, or NO_VARIABLE. */
static int
variable_of(const Analysis *analysis, const ColumnRef *ref)
{
	int number = list_length(ref->fields) == 2
					 ? aim_pattern_find_variable(analysis->pattern, strVal(linitial(ref->fields)))
					 : NO_VARIABLE;

	if (number != NO_VARIABLE && !analysis->pattern->variables[number].takes_events)
		ereport(ERROR, errcode(ERRCODE_INVALID_COLUMN_REFERENCE),
				errmsg("cannot name a column of step \"%s\"", strVal(linitial(ref->fields))),
				errdetail("A step with NOT takes no event."),
				errhint("The event that is being tried is \"event\"."),
				parser_errposition(analysis->parser.pstate, ref->location));
	return number;
}

/* The parser's hook for column references.  In an aggregate's argument, a step's is the event's. */
static Node *
resolve_column(ParseState *pstate, ColumnRef *ref)
{
	const Analysis *analysis = aim_parser_state(pstate);
	Oid source = analysis->matrix->definition->source;
	int variable = variable_of(analysis, ref);
	Node *var = variable != NO_VARIABLE
					? aim_parser_column(pstate, source, AIM_SCOPE_EVENT, ref)
					: aim_condition_resolve_column(pstate, analysis->matrix, ref);

	if (var == NULL)
		ereport(
			ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
			errmsg("column \"%s\" does not exist", NameListToString(ref->fields)),
			aim_parser_hint_column(psprintf("%s.", quote_identifier(strVal(linitial(ref->fields)))),
								   aim_parser_similar_column(source, ref)),
			parser_errposition(pstate, ref->location));
	if (analysis->aggregated == NO_VARIABLE)
		return variable == NO_VARIABLE
				   ? var
				   : (Node *) enter_value(
						 analysis, (AimPatternValue){AIM_VALUE_COLUMN, variable, (Expr *) var},
						 ref->location);
	if (variable != analysis->aggregated && aim_var_column((Var *) var).scope == AIM_SCOPE_EVENT)
		ereport(ERROR, errcode(ERRCODE_GROUPING_ERROR),
				errmsg("an aggregate in a pattern can name the events of only one step"),
				parser_errposition(pstate, ref->location));
	return var;
}

/* The parser's hook for parameters, all of which replace_calls() has put in. */
static Node *
resolve_call(ParseState *pstate, ParamRef *ref)
{
	const Analysis *analysis = aim_parser_state(pstate);

	if (analysis->aggregated != NO_VARIABLE)
		ereport(ERROR, errcode(ERRCODE_GROUPING_ERROR),
				errmsg("aggregate function calls cannot be nested"),
				parser_errposition(pstate, ref->location));
	return copyObject((Node *) list_nth(analysis->calls, ref->number - 1));
}

/*
 * Raw tree walker: set analysis->aggregated to the first step that is named, and return true if any
 * is.
 */
static bool
find_aggregated(Node *node, Analysis *analysis)
{
	if (node != NULL && IsA(node, ColumnRef))
		return (analysis->aggregated = variable_of(analysis, (ColumnRef *) node)) != NO_VARIABLE;
	return node != NULL && raw_expression_tree_walker(node, find_aggregated, analysis);
}

/*
 * Return the expression for a call of an aggregate over analysis->aggregated.  avg has the kind of
 * sum.
 */
static Expr *
analyze_call(Analysis *analysis, const FuncCall *call, AimPatternValueKind kind, bool is_average)
{
	AimPatternValue value = {kind, analysis->aggregated};
	Node *argument = linitial(call->args);
	Var *sum;

	if (list_length(call->args) > 1 || call->agg_distinct || call->agg_order != NIL ||
		call->agg_filter != NULL || call->over != NULL || call->func_variadic)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("an aggregate in a pattern takes one argument, and no further clause"),
				parser_errposition(analysis->parser.pstate, call->location));
	if (kind != AIM_VALUE_COUNT || !IsA(argument, ColumnRef) ||
		!IsA(llast(((ColumnRef *) argument)->fields), A_Star))
		value.argument = aim_parser_transform(&analysis->parser, argument);
	if (!is_average)
		return (Expr *) enter_value(analysis, value, call->location);

	if (!OidIsValid(type_of_sum(exprType((Node *) value.argument))) ||
		type_of_sum(exprType((Node *) value.argument)) == INTERVALOID)
		report_type(analysis, "avg", value.argument, call->location);
	sum = enter_value(analysis, value, call->location);
	value.kind = AIM_VALUE_COUNT;
	return fill_template(AVERAGE_SQL, sum, enter_value(analysis, value, call->location));
}

/*
 * Return the kind of value that an aggregate of this name has, or AIM_VALUE_COLUMN if there is
 * none.
 */
static AimPatternValueKind
kind_named(const char *name)
{
	for (AimPatternValueKind kind = AIM_VALUE_COUNT; kind < lengthof(kinds); kind++)
		if (strcmp(name, kinds[kind].name) == 0)
			return kind;
	return strcmp(name, "avg") == 0 ? AIM_VALUE_SUM : AIM_VALUE_COLUMN;
}

/* Return true if a call names functions, and all of those are aggregates. */
static bool
is_aggregate(const FuncCall *call)
{
	FuncCandidateList first =
		FuncnameGetCandidates(call->funcname, -1, NIL, false, false, false, true);

	for (FuncCandidateList candidate = first; candidate != NULL; candidate = candidate->next)
		if (!OidIsValid(candidate->oid) || get_func_prokind(candidate->oid) != PROKIND_AGGREGATE)
			return false;
	return first != NULL;
}

/* Return true if variable "named" may have taken an event when "tried" is tried on another. */
static bool
can_come_before(const AimPattern *pattern, int named, int tried)
{
	bool has_come = false;

	for (const AimPatternStep *step = pattern->steps; step < pattern->steps + pattern->nsteps;
		 step++)
	{
		if (step->variable == tried && (has_come || (named == tried && step->most != 1)))
			return true;
		has_come |= step->variable == named && !step->is_negated;
	}
	return false;
}

/*
 * Warn if a condition names a step that cannot have taken an event yet.  In the SQL standard, a
 * step's own name means the event that is being tried, so users write that by habit.
 */
static void
warn_if_always_null(const Analysis *analysis, const ColumnRef *ref)
{
	int named = variable_of(analysis, ref);

	if (named != NO_VARIABLE && IsA(lsecond(ref->fields), String) &&
		!can_come_before(analysis->pattern, named, analysis->defined))
		ereport(WARNING,
				errmsg("\"%s\" is always NULL in the condition of step \"%s\"",
					   NameListToString(ref->fields),
					   analysis->pattern->variables[analysis->defined].name),
				errdetail("A step's name means the events that it has already taken."),
				errhint("The event that is being tried is \"event\"."),
				parser_errposition(analysis->parser.pstate, ref->location));
}

/* Raw tree walker: raise an error for a parameter that the user has written. */
static bool
refuse_parameters(Node *node, Analysis *analysis)
{
	if (node != NULL && IsA(node, ParamRef))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_PARAMETER),
				errmsg("a pattern cannot have parameters"),
				parser_errposition(analysis->parser.pstate, ((ParamRef *) node)->location));
	return node != NULL && raw_expression_tree_walker(node, refuse_parameters, analysis);
}

StaticAssertDecl(sizeof(ParamRef) <= sizeof(FuncCall), "a parameter takes the place of a call");

/*
 * Raw tree walker: analyze each aggregate over a step, and overwrite its node by a parameter.  The
 * parser has a hook for those, but none for calls.  A user's own parameters are refused.
 */
static bool
replace_calls(Node *node, Analysis *analysis)
{
	const FuncCall *call = (FuncCall *) node;
	ParamRef parameter = {T_ParamRef};
	AimPatternValueKind kind;
	const char *name;

	if (node == NULL)
		return false;
	if (IsA(node, ParamRef))
		return refuse_parameters(node, analysis);

	/* The aggregates in a subquery are its own. */
	if (IsA(node, SubLink))
		return replace_calls(((SubLink *) node)->testexpr, analysis) ||
			   refuse_parameters(((SubLink *) node)->subselect, analysis);
	raw_expression_tree_walker(node, replace_calls, analysis);
	if (IsA(node, ColumnRef) && analysis->defined != NO_VARIABLE && !analysis->parser.is_resolved)
		warn_if_always_null(analysis, (ColumnRef *) node);
	if (!IsA(node, FuncCall))
		return false;
	name = strVal(llast(call->funcname));
	kind = list_length(call->funcname) == 1 ? kind_named(name) : AIM_VALUE_COLUMN;
	if (kind == AIM_VALUE_COLUMN && is_aggregate(call))
		ereport(
			ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("aggregate %s is not supported in a pattern", NameListToString(call->funcname)),
			errhint("Those that are supported are count, sum, avg, min, max, first and last."),
			parser_errposition(analysis->parser.pstate, call->location));
	if (kind == AIM_VALUE_COLUMN)
		return false;
	if (!find_aggregated((Node *) call->args, analysis))
		ereport(ERROR, errcode(ERRCODE_GROUPING_ERROR),
				errmsg("an aggregate in a pattern must name the columns of a step"),
				errhint("Write, for example, count(a.*) or sum(a.amount)."),
				parser_errposition(analysis->parser.pstate, call->location));

	analysis->calls =
		lappend(analysis->calls, analyze_call(analysis, call, kind, strcmp(name, "avg") == 0));
	analysis->aggregated = NO_VARIABLE;
	parameter.number = list_length(analysis->calls);
	parameter.location = call->location;
	memcpy(node, &parameter, sizeof(parameter));
	return false;
}

/* Begin to parse a part of the pattern's text.  The caller ends with aim_parser_end(). */
static void
begin_part(Analysis *analysis, const char *what, const char *text, AimTextSpan span,
		   bool is_resolved)
{
	AimParser *parser = &analysis->parser;

	aim_parser_begin(parser, what, pnstrdup(text + span.start, span.end - span.start),
					 resolve_column, analysis);
	parser->allows_now = parser->allows_subqueries = true;
	parser->is_resolved = is_resolved;
	parser->whole_text = text;
	parser->offset_bytes = span.start;
	parser->pstate->p_paramref_hook = resolve_call;
}

/* Add a measure to the pattern, or raise an error if it has no name of its own. */
static void
add_measure(Analysis *analysis, const ResTarget *target)
{
	AimPattern *pattern = analysis->pattern;
	ParseState *pstate = analysis->parser.pstate;
	ListCell *cell;

	if (target->name == NULL)
		ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR), errmsg("a measure must have a name"),
				errhint("Write \"expression AS name\"."),
				parser_errposition(pstate, target->location));
	if (list_length(pattern->measures) == AIM_MAX_MEASURES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a pattern cannot have more than %d measures", AIM_MAX_MEASURES),
				parser_errposition(pstate, target->location));
	foreach (cell, pattern->measures)
		if (strcmp(lfirst_node(TargetEntry, cell)->resname, target->name) == 0)
			ereport(ERROR, errcode(ERRCODE_DUPLICATE_COLUMN),
					errmsg("measure \"%s\" is named more than once", target->name),
					parser_errposition(pstate, target->location));

	replace_calls(target->val, analysis);
	pattern->measures = lappend(
		pattern->measures,
		makeTargetEntry(aim_parser_transform(&analysis->parser, target->val),
						(AttrNumber) (list_length(pattern->measures) + 1), target->name, false));
}

/* Parse a pattern, as aim_condition_parse() does a condition. */
AimPattern *
aim_pattern_parse(const AimMatrix *matrix, const char *text, bool is_resolved)
{
	Analysis analysis = {matrix, .defined = NO_VARIABLE, .aggregated = NO_VARIABLE};
	AimPattern *pattern;
	ListCell *cell;

	if (!is_resolved)
		aim_complexity_check_text("a pattern", text);
	pattern = analysis.pattern = aim_pattern_syntax_read(text);

	for (AimPatternVariable *variable = pattern->variables;
		 variable < pattern->variables + pattern->nvariables; variable++)
	{
		Node *raw;

		if (variable->text.end == 0)
			continue;
		begin_part(&analysis, "a condition", text, variable->text, is_resolved);
		analysis.defined = (int) (variable - pattern->variables);
		raw = aim_parser_raw_single(&analysis.parser);
		replace_calls(raw, &analysis);
		variable->condition = aim_parser_transform_boolean(&analysis.parser, raw);
		aim_parser_end(&analysis.parser);
	}

	analysis.defined = NO_VARIABLE;
	if (pattern->measures_text.end == 0)
		return pattern;
	begin_part(&analysis, "a measure", text, pattern->measures_text, is_resolved);
	foreach (cell, aim_parser_raw_list(&analysis.parser))
		add_measure(&analysis, lfirst(cell));
	aim_parser_end(&analysis.parser);
	return pattern;
}

/*
 * Parse a select list for a target, which can name what a pattern's measures can.  This may add
 * values.
 */
List *
aim_pattern_parse_emit(AimPattern *pattern, const AimMatrix *matrix, Oid target, const char *text,
					   bool is_resolved)
{
	Analysis analysis = {matrix, pattern, .defined = NO_VARIABLE, .aggregated = NO_VARIABLE};
	List *entries = NIL;
	ListCell *cell;

	begin_part(&analysis, "emit", text, (AimTextSpan){0, (int) strlen(text)}, is_resolved);
	foreach (cell, aim_parser_raw_list(&analysis.parser))
	{
		ResTarget *item = lfirst(cell);

		if (item->name == NULL)
			item->name = FigureIndexColname(item->val);
		replace_calls(item->val, &analysis);
		entries = aim_emit_list_add(entries, &analysis.parser, target, item);
	}
	aim_parser_end(&analysis.parser);
	return entries;
}

/*
 * List all that a pattern evaluates: its conditions, its measures, and the arguments of its values.
 */
List *
aim_pattern_expressions(const AimPattern *pattern)
{
	List *expressions = NIL;
	ListCell *cell;

	for (int i = 0; i < pattern->nvariables; i++)
		if (pattern->variables[i].condition != NULL)
			expressions = lappend(expressions, pattern->variables[i].condition);
	foreach (cell, pattern->measures)
		expressions = lappend(expressions, lfirst_node(TargetEntry, cell)->expr);
	foreach (cell, pattern->values)
		if (((AimPatternValue *) lfirst(cell))->argument != NULL)
			expressions = lappend(expressions, ((AimPatternValue *) lfirst(cell))->argument);
	return expressions;
}

/* List a Var for each column from which a pattern's attempts compute their values. */
List *
aim_pattern_kept_columns(const AimPattern *pattern)
{
	List *arguments = NIL;
	ListCell *cell;

	foreach (cell, pattern->values)
		arguments = lappend(arguments, ((AimPatternValue *) lfirst(cell))->argument);
	return aim_condition_vars((Expr *) arguments);
}

/* Return the name of a value's aggregate, or NULL if it is a column. */
const char *
aim_pattern_aggregate_name(const AimPatternValue *value)
{
	return kinds[value->kind].name;
}

/*
 * Return what a value is before its step has taken an event: 0 for a count or a sum, and else NULL.
 */
Const *
aim_pattern_initial_value(const AimPatternValue *value)
{
	Const *initial =
		makeNullConst(value->var->vartype, value->var->vartypmod, value->var->varcollid);

	if (value->kind == AIM_VALUE_COUNT || value->kind == AIM_VALUE_SUM)
	{
		initial->constvalue = aim_text_form_read(initial->consttype, pstrdup("0"));
		initial->constisnull = false;
	}
	return initial;
}

/*
 * Return the expression for what a value is once its step has taken the event.  Call this in a
 * sandbox.
 */
Expr *
aim_pattern_update(const AimPatternValue *value)
{
	return fill_template(kinds[value->kind].update, value->var,
						 value->argument != NULL ? (Node *) value->argument
												 : makeBoolConst(true, false));
}

static Node *
replace_values(Node *node, List *values)
{
	if (node != NULL && IsA(node, Var) && aim_var_column((Var *) node).scope == AIM_SCOPE_ATTEMPT)
		return (Node *) aim_pattern_initial_value(list_nth(values, ((Var *) node)->varattno - 1));
	return expression_tree_mutator(node, replace_values, values);
}

/* Return the condition under which an event starts an attempt.  It names no value. */
Expr *
aim_pattern_start_condition(const AimPattern *pattern)
{
	Expr *condition = pattern->variables[pattern->steps[0].variable].condition;

	return (Expr *) (condition != NULL ? replace_values((Node *) condition, pattern->values)
									   : makeBoolConst(true, false));
}
