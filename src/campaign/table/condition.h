/*
 * condition.h
 *		Parsing and inspecting a campaign's condition.
 */
#ifndef AIM_CAMPAIGN_TABLE_CONDITION_H
#define AIM_CAMPAIGN_TABLE_CONDITION_H

#include "parser/parse_node.h"

#include "expr/parser.h"
#include "matrix/matrix.h"

/*
 * The varno of a condition's Var is its *scope*: one of these, or else the OID of another matrix.
 * So a Var means the same in every condition of a matrix.
 */
#define AIM_SCOPE_PROFILE 1
#define AIM_SCOPE_OLD 2
#define AIM_SCOPE_EVENT 3
#define AIM_SCOPE_DIMENSION 4
#define AIM_SCOPE_OLD_EVENT 5
#define AIM_SCOPE_ATTEMPT 6	 /* the attno is that of an AimPatternValue, from 1 */
#define AIM_SCOPE_RELATION 7 /* in no Var; the attno is the OID of a relation to lock */
#define AIM_SCOPE_TIME 8

/* Added to the varattno of another matrix's column that is read before the event. */
#define AIM_OLD_ATTNOS 2048

/* The columns of AIM_SCOPE_TIME, which no text names. */
#define AIM_TIME_NOW 1
#define AIM_TIME_OF_EVENT 2

/* A column that a condition reads. */
typedef struct AimColumnRef
{
	Oid scope;
	int32 attno;
	int32 sought; /* if it is a set that is only searched for a column of the event, that attno;
					 else 0 */
	int32 is_old; /* true for another matrix's column as it was before the event */
} AimColumnRef;

extern void aim_condition_begin(AimParser *parser, const char *what, const AimMatrix *matrix,
								const char *text, bool is_resolved);
extern Expr *aim_condition_parse(const AimMatrix *matrix, const char *text, bool is_resolved);
extern Node *aim_condition_resolve_column(ParseState *pstate, const AimMatrix *matrix,
										  const ColumnRef *ref);
extern Oid aim_condition_relation(const AimMatrix *matrix, Oid scope);
extern const char *aim_condition_match_key(const AimMatrix *matrix, const AimMatrix *other,
										   AttrNumber *attnos);

extern void aim_condition_check_neighbor(const AimMatrix *matrix, const AimMatrix *other,
										 ParseState *pstate, int location);
extern bool aim_condition_can_read_old(const AimMatrix *matrix, const AimMatrix *other);
extern List *aim_condition_vars(Expr *condition);
extern List *aim_condition_neighbors(Expr *condition);
extern List *aim_condition_user_functions(Expr *condition);
extern Node *aim_condition_make_param(const Node *part, ParamKind kind, int id);
extern Expr *aim_condition_parameterize(Expr *condition, List **vars);
extern Expr *aim_condition_replace_now(Expr *condition);
extern void aim_condition_check_rights(const AimMatrix *matrix, Expr *condition, Oid role);
extern void aim_condition_check_without_event(const AimMatrix *matrix, Expr *condition,
											  const char *column);
extern void aim_condition_check_for_timer(const AimMatrix *matrix, Expr *condition, Oid role);
extern const AimAttribute *aim_condition_attribute(const AimMatrix *matrix, AimColumnRef column);

/* Return the scope and column number of a condition's Var. */
static inline AimColumnRef
aim_var_column(const Var *var)
{
	return (AimColumnRef){(Oid) var->varno, var->varattno % AIM_OLD_ATTNOS,
						  .is_old = var->varattno > AIM_OLD_ATTNOS};
}

/* Return true if the scope is the OID of another matrix. */
static inline bool
aim_scope_is_other_matrix(Oid scope)
{
	return scope > AIM_SCOPE_TIME;
}

/* Return true if the scope's columns are a profile's: the new or old one, or another matrix's. */
static inline bool
aim_scope_is_profile(Oid scope)
{
	return scope == AIM_SCOPE_PROFILE || scope == AIM_SCOPE_OLD || aim_scope_is_other_matrix(scope);
}

#endif
