/*
 * fired.h
 *		This transaction's firings, for aim_fired() and aim_ingest().
 */
#ifndef AIM_CAMPAIGN_FIRING_FIRED_H
#define AIM_CAMPAIGN_FIRING_FIRED_H

#include "fmgr.h"

#include "matrix/matrix.h"

extern void aim_fired_begin_statement(CommandId statement, CommandId outer);
extern void aim_fired_remember(CommandId statement, int64 id);
extern void aim_fired_remember_matrix(const AimMatrix *matrix);
extern void aim_fired_check_rights(Oid matrix, Oid source);
extern void aim_fired_check_all_rights(void);
extern void aim_fired_visit(CommandId statement, void (*visit)(int64 first, int64 last, void *arg),
							void *arg);
extern bool aim_fired_is_of(CommandId statement, int64 id);
extern void aim_fired_return(FunctionCallInfo fcinfo, CommandId statement);
extern void aim_fired_at_end(void);
extern bool aim_fired_any(void);

#endif
