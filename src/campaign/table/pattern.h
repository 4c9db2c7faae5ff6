/*
 * pattern.h
 *		Parsing the expressions of a pattern.
 */
#ifndef AIM_CAMPAIGN_TABLE_PATTERN_H
#define AIM_CAMPAIGN_TABLE_PATTERN_H

#include "campaign/table/pattern_syntax.h"
#include "matrix/matrix.h"

typedef enum AimPatternValueKind
{
	AIM_VALUE_COLUMN, /* of the step's latest event, be it NULL; the aggregates pass over NULLs */
	AIM_VALUE_COUNT,
	AIM_VALUE_FIRST,
	AIM_VALUE_LAST,
	AIM_VALUE_SUM,
	AIM_VALUE_MIN,
	AIM_VALUE_MAX,
} AimPatternValueKind;

/* Something that an attempt keeps of the events which a variable's steps have taken. */
typedef struct AimPatternValue
{
	AimPatternValueKind kind;
	int variable;
	Expr *argument; /* in which such an event is "event"; NULL for count(step.*) */
	Var *var;		/* by which expressions read it */
} AimPatternValue;

extern AimPattern *aim_pattern_parse(const AimMatrix *matrix, const char *text, bool is_resolved);
extern List *aim_pattern_parse_emit(AimPattern *pattern, const AimMatrix *matrix, Oid target,
									const char *text, bool is_resolved);
extern List *aim_pattern_expressions(const AimPattern *pattern);
extern List *aim_pattern_kept_columns(const AimPattern *pattern);
extern const char *aim_pattern_aggregate_name(const AimPatternValue *value);
extern Const *aim_pattern_initial_value(const AimPatternValue *value);
extern Expr *aim_pattern_update(const AimPatternValue *value);
extern Expr *aim_pattern_start_condition(const AimPattern *pattern);

#endif
