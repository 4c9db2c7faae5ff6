/*
 * deparse.c
 *		Turning a parsed condition or pattern back into text.
 *
 * The server's deparser can qualify a column by one name only, and a column of another matrix needs
 * a schema too.  So we have it write the condition with parameters in place of columns and
 * subqueries, and then substitute those.
 */
#include "postgres.h"

#include "common/string.h"
#include "lib/stringinfo.h"
#include "nodes/nodeFuncs.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"
#include "utils/timestamp.h"

#include "campaign/table/deparse.h"
#include "expr/subquery.h"

typedef struct Deparser
{
	StringInfo out;
	const AimMatrix *matrix;
	const AimPattern *pattern; /* NULL for a condition */
	const char *step;		   /* in the argument of a pattern's value, what stands for "event" */
	bool is_in_subquery;	   /* there a bare name could come to mean a table's column */
	List *parameters;		   /* what those of the current expression stand for */
} Deparser;

static void append_expression(const Deparser *deparser, Expr *expr);

static void
append_value(const Deparser *deparser, const AimPatternValue *value)
{
	const char *aggregate = aim_pattern_aggregate_name(value);
	Deparser inner = *deparser;

	inner.step = quote_identifier(deparser->pattern->variables[value->variable].name);
	if (aggregate != NULL)
		appendStringInfo(inner.out, "%s(", aggregate);
	if (value->argument != NULL)
		append_expression(&inner, value->argument);
	else
		appendStringInfo(inner.out, "%s.*", inner.step);
	if (aggregate != NULL)
		appendStringInfoChar(inner.out, ')');
}

static void
append_column(const Deparser *deparser, AimColumnRef column)
{
	static const char *const qualifiers[] = {
		[AIM_SCOPE_PROFILE] = "",
		[AIM_SCOPE_OLD] = "old.",
		[AIM_SCOPE_EVENT] = "event.",
		[AIM_SCOPE_OLD_EVENT] = "old_event.",
		[AIM_SCOPE_DIMENSION] = "dimension.",
	};
	Oid relid = aim_condition_relation(deparser->matrix, column.scope);

	Assert(column.scope != AIM_SCOPE_TIME);
	if (column.scope == AIM_SCOPE_ATTEMPT)
	{
		append_value(deparser, list_nth(deparser->pattern->values, column.attno - 1));
		return;
	}
	if (aim_scope_is_other_matrix(column.scope))
		appendStringInfo(deparser->out, "%s%s.", column.is_old ? "old." : "",
						 aim_relation_sql(relid));
	else if (column.scope == AIM_SCOPE_PROFILE && deparser->is_in_subquery)
		appendStringInfoString(deparser->out, "new.");
	else if (column.scope == AIM_SCOPE_EVENT && deparser->step != NULL)
		appendStringInfo(deparser->out, "%s.", deparser->step);
	else
		appendStringInfoString(deparser->out, qualifiers[column.scope]);
	appendStringInfoString(deparser->out,
						   quote_identifier(get_attname(relid, (AttrNumber) column.attno, false)));
}

/* An AimParameterWriter for a Deparser. */
static void
append_parameter(StringInfo out, int number, const void *arg)
{
	const Deparser *deparser = arg;
	Node *node = list_nth(deparser->parameters, number - 1);

	if (IsA(node, Var))
		append_column(deparser, aim_var_column((Var *) node));
	else
		append_expression(deparser, (Expr *) node);
}

/* List the names that may qualify the arguments of a subquery, which its tables must not take. */
static List *
list_qualifiers(const Deparser *deparser, const FuncExpr *wrapper)
{
	List *names = list_make5("new", "old", "event", "old_event", "dimension");
	ListCell *cell;

	for (int i = 0; deparser->pattern != NULL && i < deparser->pattern->nvariables; i++)
		names =
			lappend(names, unconstify(char *, (const char *) deparser->pattern->variables[i].name));
	foreach (cell, aim_condition_neighbors((Expr *) wrapper->args))
		names = lappend(names, get_rel_name(lfirst_oid(cell)));
	return names;
}

/* Tree mutator: replace the columns and the subqueries of an expression by parameters. */
static Node *
extract_parameters(Node *node, List **parameters)
{
	if (node == NULL || !(IsA(node, Var) || aim_subquery_is_wrapper(node)))
		return expression_tree_mutator(node, extract_parameters, parameters);
	*parameters = lappend(*parameters, node);
	return aim_condition_make_param(node, PARAM_EXTERN, list_length(*parameters));
}

/* Append the text of an expression, or of a wrapped subquery. */
static void
append_expression(const Deparser *deparser, Expr *expr)
{
	Deparser inner = *deparser;
	List *reserved = NIL;
	Node *node;

	inner.parameters = NIL;
	if (aim_subquery_is_wrapper((Node *) expr))
	{
		node = linitial(((FuncExpr *) expr)->args);
		inner.parameters = list_copy_tail(((FuncExpr *) expr)->args, 1);
		inner.is_in_subquery = true;
		reserved = list_qualifiers(deparser, (FuncExpr *) expr);
	}
	else
		node = extract_parameters((Node *) expr, &inner.parameters);
	aim_subquery_append_sql(inner.out, node, reserved, append_parameter, &inner);
}

static void
append_step(StringInfo out, const AimPattern *pattern, const AimPatternStep *step)
{
	appendStringInfo(out, "%s%s%s%s", step > pattern->steps ? " " : "",
					 step->is_relaxed ? "-> " : "", step->is_negated ? "NOT " : "",
					 quote_identifier(pattern->variables[step->variable].name));
	if (step->most == AIM_ANY_REPEATS)
		appendStringInfo(out, "{%d,}", step->least);
	else if (step->least != step->most && !step->is_negated)
		appendStringInfo(out, "{%d,%d}", step->least, step->most);
	else if (step->most > 1)
		appendStringInfo(out, "{%d}", step->most);
}

/* Append a pattern.  Its conditions are in parentheses, lest a column be taken for a keyword. */
static void
append_pattern(const Deparser *deparser)
{
	const AimPattern *pattern = deparser->pattern;
	StringInfo out = deparser->out;
	const char *separator = " DEFINE";
	ListCell *cell;

	appendStringInfoString(out, "PATTERN (");
	for (int i = 0; i < pattern->nsteps; i++)
		append_step(out, pattern, &pattern->steps[i]);
	appendStringInfo(
		out, ") WITHIN '%s'%s",
		DatumGetCString(DirectFunctionCall1(interval_out, IntervalPGetDatum(pattern->within))),
		pattern->overlaps ? " AFTER MATCH SKIP TO NEXT ROW" : "");

	for (int i = 0; i < pattern->nvariables; i++)
	{
		if (pattern->variables[i].condition == NULL)
			continue;
		appendStringInfo(out, "%s %s AS (", separator,
						 quote_identifier(pattern->variables[i].name));
		append_expression(deparser, pattern->variables[i].condition);
		appendStringInfoChar(out, ')');
		separator = ",";
	}
	foreach (cell, pattern->measures)
	{
		appendStringInfoString(out, foreach_current_index(cell) == 0 ? " MEASURES " : ", ");
		append_expression(deparser, lfirst_node(TargetEntry, cell)->expr);
		appendStringInfo(out, " AS %s", quote_identifier(lfirst_node(TargetEntry, cell)->resname));
	}
}

/*
 * Return the text of a condition, or of a part of one, palloc'd.  Call this under the sandbox's
 * settings, which make the server qualify every name.
 */
char *
aim_deparse_condition(const AimMatrix *matrix, Expr *condition)
{
	Deparser deparser = {makeStringInfo(), matrix};

	append_expression(&deparser, condition);
	return deparser.out->data;
}

/*
 * Return the resolved texts of a rule, with NULL for the action.  Call this under the sandbox's
 * settings.
 */
AimCampaignTexts
aim_deparse_rule(const AimMatrix *matrix, const AimRule *rule)
{
	Deparser deparser = {makeStringInfo(), matrix, rule->pattern};
	AimCampaignTexts texts = {0};
	ListCell *cell;

	if (rule->pattern != NULL)
		append_pattern(&deparser);
	else
		append_expression(&deparser, rule->condition);
	texts.condition = deparser.out->data;
	if (rule->emit == NIL)
		return texts;

	deparser.out = makeStringInfo();
	foreach (cell, rule->emit)
	{
		const TargetEntry *entry = lfirst(cell);

		appendStringInfoString(deparser.out, deparser.out->len > 0 ? ", " : "");
		append_expression(&deparser, entry->expr);
		appendStringInfo(deparser.out, " AS %s",
						 quote_identifier(OidIsValid(rule->emit_to)
											  ? get_attname(rule->emit_to, entry->resno, false)
											  : entry->resname));
	}
	texts.emit_to = OidIsValid(rule->emit_to) ? aim_relation_sql(rule->emit_to) : NULL;
	texts.emit = deparser.out->data;
	return texts;
}
