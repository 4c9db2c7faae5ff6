/*
 * deparse.c
 *		Turning a parsed condition or pattern back into text.
 *
 * The server's deparser can qualify a column by one name only, and a column of another matrix needs
 * a schema too.  So we have it write the condition with parameters in place of columns, and then
 * substitute the columns' names.
 */
#include "postgres.h"

#include "common/string.h"
#include "lib/stringinfo.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"
#include "utils/timestamp.h"

#include "campaign/table/deparse.h"

typedef struct Deparser
{
	StringInfo out;
	const AimMatrix *matrix;
	const AimPattern *pattern; /* NULL for a condition */
	const char *step;		   /* in the argument of a pattern's value, what stands for "event" */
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
		appendStringInfo(deparser->out, "%s.", aim_relation_sql(relid));
	else if (column.scope == AIM_SCOPE_EVENT && deparser->step != NULL)
		appendStringInfo(deparser->out, "%s.", deparser->step);
	else
		appendStringInfoString(deparser->out, qualifiers[column.scope]);
	appendStringInfoString(deparser->out,
						   quote_identifier(get_attname(relid, (AttrNumber) column.attno, false)));
}

static void
append_expression(const Deparser *deparser, Expr *expr)
{
	List *vars;
	char *next =
		deparse_expression((Node *) aim_condition_parameterize(expr, &vars), NIL, false, false);
	char quote = '\0';

	while (*next != '\0')
	{
		if (*next == '$' && quote == '\0')
		{
			append_column(deparser,
						  aim_var_column(list_nth(vars, strtoint(next + 1, &next, 10) - 1)));
			continue;
		}
		if (*next == quote)
			quote = '\0';
		else if (quote == '\0' && (*next == '\'' || *next == '"'))
			quote = *next;
		appendStringInfoCharMacro(deparser->out, *next++);
	}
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
 * Return the resolved text of a condition or a pattern, palloc'd.  Call this under the sandbox's
 * settings: they make the server qualify every name, and write no backslash before a quote.
 */
char *
aim_deparse_rule(const AimMatrix *matrix, AimRule rule)
{
	Deparser deparser = {makeStringInfo(), matrix, rule.pattern};

	if (rule.pattern != NULL)
		append_pattern(&deparser);
	else
		append_expression(&deparser, rule.expr);
	return deparser.out->data;
}
