/*
 * subquery.h
 *		Subqueries in a campaign's expressions, as they are parsed.
 */
#ifndef AIM_EXPR_SUBQUERY_H
#define AIM_EXPR_SUBQUERY_H

#include "lib/stringinfo.h"
#include "nodes/primnodes.h"

typedef bool (*AimNodeTest)(Node *node, void *arg);

/* A function that appends the SQL for the parameter with this number. */
typedef void (*AimParameterWriter)(StringInfo out, int number, const void *arg);

extern bool aim_subquery_any_node(Node *expr, AimNodeTest test, void *arg);
extern List *aim_subquery_relations(Node *expr);
extern List *aim_subquery_base_relations(Node *expr);
extern void aim_subquery_check_rights(Expr *expr, Oid role);
extern Node *aim_subquery_parameter(List **expressions, Node *expr);
extern Expr *aim_subquery_wrap_all(Node *expr, List *outer_columns);
extern bool aim_subquery_is_wrapper(const Node *node);
extern bool aim_subquery_exists(Expr *expr);
extern void aim_subquery_append_sql(StringInfo out, Node *expr, const List *reserved,
									AimParameterWriter append_parameter, const void *arg);

#endif
