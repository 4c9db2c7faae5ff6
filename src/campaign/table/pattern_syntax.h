/*
 * pattern_syntax.h
 *		Reading the grammar of a pattern.
 */
#ifndef AIM_CAMPAIGN_TABLE_PATTERN_SYNTAX_H
#define AIM_CAMPAIGN_TABLE_PATTERN_SYNTAX_H

#include "datatype/timestamp.h"
#include "nodes/primnodes.h"

#define AIM_MAX_STEPS 100
#define AIM_MAX_REPEATS 1000000

/* In place of the most repeats: there is no limit. */
#define AIM_ANY_REPEATS PG_INT32_MAX

/* Some bytes of a pattern's text.  Both are 0 for what it does not have. */
typedef struct AimTextSpan
{
	int start;
	int end;
} AimTextSpan;

/* A name that one step or more have, with its definition. */
typedef struct AimPatternVariable
{
	const char *name;
	bool takes_events; /* false if all its steps have NOT */
	AimTextSpan text;
	Expr *condition; /* NULL if any event fits */
} AimPatternVariable;

typedef struct AimPatternStep
{
	int variable;
	int32 least; /* repeats; 0 with NOT */
	int32 most;
	bool is_relaxed; /* true after "->": other events may come before each of its own */
	bool is_negated;
} AimPatternStep;

typedef struct AimPattern
{
	int nsteps;
	AimPatternStep *steps;
	int nvariables;
	AimPatternVariable *variables;
	Interval *within;
	int64 within_us;
	bool overlaps; /* true for TO NEXT ROW */
	AimTextSpan measures_text;

	/* Set by pattern.c, as are the variables' conditions. */
	List *measures; /* of TargetEntry */
	List *values;	/* of AimPatternValue */
} AimPattern;

extern AimPattern *aim_pattern_syntax_read(const char *text);
extern int aim_pattern_find_variable(const AimPattern *pattern, const char *name);

#endif
