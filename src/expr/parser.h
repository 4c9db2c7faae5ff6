/*
 * parser.h
 *		Parsing and checking the SQL expressions that users give as text.
 */
#ifndef AIM_EXPR_PARSER_H
#define AIM_EXPR_PARSER_H

#include "parser/parse_node.h"

/*
 * The state for parsing one text.  Until aim_parser_end(), errors show their position in that text.
 * The caller may set the flags and the whole text after aim_parser_begin().
 */
typedef struct AimParser
{
	const char *what; /* "key", "condition" and so on, for messages */
	bool allows_now;  /* true if the text may call aim_now() */
	bool allows_subqueries;
	/*
	 * True if the server deparsed the text.  The limits on size do not apply then, since deparsing
	 * spells out casts.  Nor do the checks for dependence on the session's settings.
	 */
	bool is_resolved;
	/* If the text is a part of a longer one: that, and how many of its bytes come before. */
	const char *whole_text;
	int offset_bytes;

	ParseState *pstate;
	ErrorContextCallback context;
	PreParseColumnRefHook resolve;
	void *resolve_state;
	List *outer_columns; /* what the parameters in subqueries stand for, from $1 on */
} AimParser;

extern void aim_parser_begin(AimParser *parser, const char *what, const char *text,
							 PreParseColumnRefHook resolve, void *resolve_state);
extern void aim_parser_begin_source(AimParser *parser, const char *what, const char *text,
									Oid source);
extern List *aim_parser_raw_grouping(AimParser *parser);
extern List *aim_parser_raw_list(AimParser *parser);
extern Node *aim_parser_raw_single(AimParser *parser);
extern Expr *aim_parser_transform(AimParser *parser, Node *raw);
extern Expr *aim_parser_transform_boolean(AimParser *parser, Node *raw);
extern Expr *aim_parser_transform_assigned(AimParser *parser, Node *raw, Oid relid,
										   AttrNumber attno);
extern void aim_parser_end(AimParser *parser);

extern Node *aim_parser_column(ParseState *pstate, Oid relid, int varno, const ColumnRef *ref);
extern char *aim_parser_similar_column(Oid relid, const ColumnRef *ref);
extern int aim_parser_hint_column(const char *qualifier, const char *name);

/* In a parser's hook, return the "resolve_state" that aim_parser_begin() was given. */
static inline void *
aim_parser_state(const ParseState *pstate)
{
	return ((const AimParser *) pstate->p_ref_hook_state)->resolve_state;
}

#endif
