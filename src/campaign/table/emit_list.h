/*
 * emit_list.h
 *		Parsing a campaign's emit_to and emit.
 */
#ifndef AIM_CAMPAIGN_TABLE_EMIT_LIST_H
#define AIM_CAMPAIGN_TABLE_EMIT_LIST_H

#include "expr/parser.h"
#include "matrix/matrix.h"

extern Oid aim_emit_list_find_target(const char *name);
extern List *aim_emit_list_add(List *entries, AimParser *parser, Oid target, const ResTarget *item);
extern List *aim_emit_list_parse(const AimMatrix *matrix, Oid target, const char *text,
								 bool is_resolved);
extern void aim_emit_list_check_rights(Oid target, const List *entries, Oid role);

#endif
