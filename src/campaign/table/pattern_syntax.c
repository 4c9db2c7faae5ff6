/*
 * pattern_syntax.c
 *		Reading the grammar of a pattern.
 *
 *     PATTERN ( steps ) WITHIN 'interval' [ AFTER MATCH SKIP { PAST LAST ROW | TO NEXT ROW } ]
 *     [ DEFINE name AS condition [, ...] ] [ MEASURES expression AS name [, ...] ]
 *
 * The server's scanner makes the tokens, so names, strings and comments are those of SQL.
 * Expressions are only delimited here; pattern.c has the server parse them.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "parser/parse_node.h"
#include "parser/scanner.h"
#include "utils/builtins.h"
#include "utils/formatting.h"
#include "utils/timestamp.h"

#include "campaign/table/pattern_syntax.h"
#include "compat.h"
#include "expr/parser.h"
#include "window/period.h"

/* The numbers that scanner.h promises for these tokens.  Other ones are single characters. */
#define TOKEN_END 0
#define TOKEN_NAME 258
#define TOKEN_DECIMAL 260
#define TOKEN_STRING 261
#define TOKEN_OPERATOR 265
#define TOKEN_INTEGER 266

typedef struct Token
{
	int type;
	int location;
	core_YYSTYPE value;
} Token;

typedef struct Syntax
{
	ParseState *pstate;
	const Token *next;
	AimPattern *pattern;
} Syntax;

/* Return the tokens of a text.  Keywords come as names, and an operator as its characters. */
static const Token *
scan(const char *text)
{
	static const ScanKeywordList no_keywords = {0};
	core_yy_extra_type extra;
	core_yyscan_t scanner = scanner_init(text, &extra, &no_keywords, NULL);
	StringInfo tokens = makeStringInfo();
	Token token = {0};

	extra.escape_string_warning = false;
	while ((token.type = core_yylex(&token.value, &token.location, scanner)) != TOKEN_END)
	{
		CHECK_FOR_INTERRUPTS();
		if (token.type != TOKEN_OPERATOR)
			appendBinaryStringInfoNT(tokens, (const char *) &token, sizeof(Token));
		for (int i = 0; token.type == TOKEN_OPERATOR && token.value.str[i] != '\0'; i++)
			appendBinaryStringInfoNT(
				tokens, (const char *) &(Token){token.value.str[i], token.location + i},
				sizeof(Token));
	}
	appendBinaryStringInfoNT(tokens, (const char *) &(Token){TOKEN_END, (int) strlen(text)},
							 sizeof(Token));
	scanner_finish(scanner);
	return (const Token *) tokens->data;
}

pg_noreturn static void
report_expected(const Syntax *syntax, const char *expected)
{
	ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
			errmsg("syntax error in pattern: expected %s", expected),
			errhint("Write, for example, PATTERN (a -> b) WITHIN '1 hour' DEFINE a AS event.x < 2, "
					"b AS event.x > a.x."),
			parser_errposition(syntax->pstate, syntax->next->location));
}

pg_noreturn static void
report_unsupported(const Syntax *syntax, const char *what)
{
	ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("%s are not supported in a pattern", what),
			parser_errposition(syntax->pstate, syntax->next->location));
}

/* Raise an error for a pattern that is well formed, but cannot mean anything. */
pg_noreturn static void
report_invalid(const Syntax *syntax, int location, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR), errmsg("invalid pattern: %s", problem),
			parser_errposition(syntax->pstate, location));
}

static bool
accept_token(Syntax *syntax, int type)
{
	if (syntax->next->type != type)
		return false;
	syntax->next++;
	return true;
}

/* Return true if a token is this keyword, which is in lower case. */
static bool
is_keyword(const Syntax *syntax, const Token *token, const char *keyword)
{
	return token->type == TOKEN_NAME && syntax->pstate->p_sourcetext[token->location] != '"' &&
		   strcmp(token->value.str, keyword) == 0;
}

static bool
accept_keyword(Syntax *syntax, const char *keyword)
{
	return is_keyword(syntax, syntax->next, keyword) && accept_token(syntax, TOKEN_NAME);
}

static void
expect_keyword(Syntax *syntax, const char *keyword)
{
	if (!accept_keyword(syntax, keyword))
		report_expected(syntax, asc_toupper(keyword, strlen(keyword)));
}

static bool
accept_arrow(Syntax *syntax)
{
	if (syntax->next[0].type != '-' || syntax->next[1].type != '>')
		return false;
	syntax->next += 2;
	return true;
}

/* Read a step's name, and return the number of its variable, which is added if it is new. */
static int
read_variable(Syntax *syntax)
{
	static const char *const reserved[] = {"event", "old_event", "new", "old", "dimension"};
	AimPattern *pattern = syntax->pattern;
	const Token *name = syntax->next;
	int number;

	if (name->type == '(')
		report_unsupported(syntax, "groups");
	if (is_keyword(syntax, name, "not") || !accept_token(syntax, TOKEN_NAME))
		report_expected(syntax, "the name of a step");
	for (int i = 0; i < lengthof(reserved); i++)
		if (strcmp(name->value.str, reserved[i]) == 0)
			ereport(ERROR, errcode(ERRCODE_RESERVED_NAME),
					errmsg("a step cannot be named \"%s\"", reserved[i]),
					errdetail("That name qualifies columns in conditions."),
					parser_errposition(syntax->pstate, name->location));

	number = aim_pattern_find_variable(pattern, name->value.str);
	if (number >= 0)
		return number;
	pattern->variables[pattern->nvariables].name = name->value.str;
	return pattern->nvariables++;
}

static int32
read_count(Syntax *syntax)
{
	const Token *count = syntax->next;

	if (count->type == TOKEN_INTEGER
			? count->value.ival > AIM_MAX_REPEATS
			: count->type == TOKEN_DECIMAL &&
				  count->value.str[strspn(count->value.str, "0123456789")] == '\0')
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a step's count cannot be more than %d", AIM_MAX_REPEATS),
				parser_errposition(syntax->pstate, count->location));
	if (!accept_token(syntax, TOKEN_INTEGER))
		report_expected(syntax, "a count");
	return count->value.ival;
}

/* Read how often a step repeats, if that is given.  Returns whether it is. */
static bool
read_repeats(Syntax *syntax, AimPatternStep *step)
{
	int location = syntax->next->location;

	step->least = step->most = 1;
	if (accept_token(syntax, '?'))
		step->least = 0;
	else if (syntax->next->type == '*' || syntax->next->type == '+')
	{
		step->least = syntax->next++->type == '+';
		step->most = AIM_ANY_REPEATS;
	}
	else if (accept_token(syntax, '{'))
	{
		step->least = step->most = syntax->next->type != ',' ? read_count(syntax) : 0;
		if (accept_token(syntax, ','))
			step->most = syntax->next->type != '}' ? read_count(syntax) : AIM_ANY_REPEATS;
		if (!accept_token(syntax, '}'))
			report_expected(syntax, "\"}\"");
	}
	else
		return false;

	if (syntax->next->type == '?')
		report_unsupported(syntax, "reluctant repeats");
	if (step->most < Max(step->least, 1))
		report_invalid(syntax, location,
					   "the upper count of a step cannot be 0, or less than the lower");
	return true;
}

/* Read one step, with the arrow before it. */
static void
read_step(Syntax *syntax)
{
	AimPattern *pattern = syntax->pattern;
	AimPatternStep *step = &pattern->steps[pattern->nsteps];
	int location;

	if (pattern->nsteps == AIM_MAX_STEPS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("a pattern cannot have more than %d steps", AIM_MAX_STEPS),
				parser_errposition(syntax->pstate, syntax->next->location));
	step->is_relaxed = accept_arrow(syntax);
	location = syntax->next->location;
	step->is_negated = accept_keyword(syntax, "not");
	step->variable = read_variable(syntax);
	if (read_repeats(syntax, step) && step->is_negated)
		report_invalid(syntax, location, "a step with NOT cannot repeat");
	if (syntax->next->type == '|')
		report_unsupported(syntax, "alternatives");
	if (syntax->next->type == '(')
		report_unsupported(syntax, "groups");

	if (pattern->nsteps == 0 && (step->is_negated || step->least == 0))
		report_invalid(syntax, location, "the first step cannot be optional, or have NOT");
	if (!step->is_relaxed && pattern->nsteps > 0 && (step->is_negated || step[-1].is_negated))
		report_invalid(syntax, location, "a step with NOT needs \"->\" on either side");
	if (syntax->next->type == ')' && step->least != step->most)
		report_invalid(syntax, location, "the last step must have a fixed count, or NOT");

	if (step->is_negated)
		step->least = 0;
	else
		pattern->variables[step->variable].takes_events = true;
	pattern->nsteps++;
}

static void
read_within(Syntax *syntax)
{
	AimPattern *pattern = syntax->pattern;
	ParseCallbackState position;
	const Token *string;

	expect_keyword(syntax, "within");
	accept_keyword(syntax, "interval");
	string = syntax->next;
	if (!accept_token(syntax, TOKEN_STRING))
		report_expected(syntax, "an interval in quotes");

	setup_parser_errposition_callback(&position, syntax->pstate, string->location);
	pattern->within =
		DatumGetIntervalP(DirectFunctionCall3(interval_in, CStringGetDatum(string->value.str),
											  ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
	pattern->within_us = aim_interval_length_us(pattern->within);
	if (pattern->within->month != 0 || pattern->within->day < 0 || pattern->within->time < 0 ||
		pattern->within_us == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("WITHIN must be a positive interval without months or years"));
	cancel_parser_errposition_callback(&position);
}

static void
read_skip(Syntax *syntax)
{
	expect_keyword(syntax, "match");
	expect_keyword(syntax, "skip");
	if (accept_keyword(syntax, "past"))
		expect_keyword(syntax, "last");
	else if (!accept_keyword(syntax, "to"))
		report_expected(syntax, "PAST LAST ROW or TO NEXT ROW");
	else if (!accept_keyword(syntax, "next"))
		report_unsupported(syntax, "skips other than PAST LAST ROW and TO NEXT ROW");
	else
		syntax->pattern->overlaps = true;
	expect_keyword(syntax, "row");
}

/* Return true if the next token ends a condition, unless it is in brackets. */
static bool
ends_condition(const Syntax *syntax)
{
	return syntax->next->type == ',' ||
		   (is_keyword(syntax, syntax->next, "measures") && syntax->next[-1].type != '.' &&
			syntax->next[1].type != '.');
}

/* Skip a condition, and return where it is. */
static AimTextSpan
read_condition(Syntax *syntax)
{
	const Token *first = syntax->next;

	for (int depth = 0; syntax->next->type != TOKEN_END && (depth > 0 || !ends_condition(syntax));
		 syntax->next++)
	{
		depth += syntax->next->type == '(' || syntax->next->type == '[';
		depth -= syntax->next->type == ')' || syntax->next->type == ']';
	}
	if (syntax->next == first)
		report_expected(syntax, "a condition");
	return (AimTextSpan){first->location, syntax->next->location};
}

static void
read_definition(Syntax *syntax)
{
	const Token *name = syntax->next;
	int number;

	if (!accept_token(syntax, TOKEN_NAME))
		report_expected(syntax, "the name of a step");
	number = aim_pattern_find_variable(syntax->pattern, name->value.str);
	if (number < 0)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_OBJECT),
				errmsg("the pattern has no step \"%s\"", name->value.str),
				parser_errposition(syntax->pstate, name->location));
	if (syntax->pattern->variables[number].text.end > 0)
		ereport(ERROR, errcode(ERRCODE_DUPLICATE_OBJECT),
				errmsg("step \"%s\" is defined more than once", name->value.str),
				parser_errposition(syntax->pstate, name->location));
	expect_keyword(syntax, "as");
	syntax->pattern->variables[number].text = read_condition(syntax);
}

static void
read_pattern(Syntax *syntax)
{
	expect_keyword(syntax, "pattern");
	if (!accept_token(syntax, '('))
		report_expected(syntax, "\"(\"");
	do
		read_step(syntax);
	while (!accept_token(syntax, ')'));
	read_within(syntax);
	if (accept_keyword(syntax, "after"))
		read_skip(syntax);
	if (accept_keyword(syntax, "define"))
	{
		do
			read_definition(syntax);
		while (accept_token(syntax, ','));
	}

	if (!accept_keyword(syntax, "measures"))
	{
		if (syntax->next->type != TOKEN_END)
			report_expected(syntax, "AFTER MATCH SKIP, DEFINE or MEASURES, in that order");
	}
	else if (syntax->next->type == TOKEN_END)
		report_expected(syntax, "a measure");
	else
		syntax->pattern->measures_text =
			(AimTextSpan){syntax->next->location, (int) strlen(syntax->pstate->p_sourcetext)};
}

/*
 * Read a pattern's text, or raise an error with a position in it.  The result has no expressions
 * yet.
 */
AimPattern *
aim_pattern_syntax_read(const char *text)
{
	AimPattern *pattern = palloc0(sizeof(AimPattern));
	AimPatternStep steps[AIM_MAX_STEPS] = {0};
	AimPatternVariable variables[AIM_MAX_STEPS] = {0};
	AimParser parser;

	pattern->steps = steps;
	pattern->variables = variables;
	aim_parser_begin(&parser, "a pattern", text, NULL, NULL);
	read_pattern(&(Syntax){parser.pstate, scan(text), pattern});
	aim_parser_end(&parser);

	pattern->steps =
		memcpy(palloc(pattern->nsteps * sizeof(*steps)), steps, pattern->nsteps * sizeof(*steps));
	pattern->variables = memcpy(palloc(pattern->nvariables * sizeof(*variables)), variables,
								pattern->nvariables * sizeof(*variables));
	return pattern;
}

/* Return the number of a pattern's variable with this name, or -1 if it has none. */
int
aim_pattern_find_variable(const AimPattern *pattern, const char *name)
{
	for (int i = 0; i < pattern->nvariables; i++)
		if (strcmp(pattern->variables[i].name, name) == 0)
			return i;
	return -1;
}
