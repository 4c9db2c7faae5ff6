/*
 * statement.h
 *		The statements whose events and removals are yet to be applied.
 */
#ifndef AIM_PIPELINE_STATEMENT_H
#define AIM_PIPELINE_STATEMENT_H

#include "executor/execdesc.h"

#include "pipeline/event_buffer.h"
#include "pipeline/removal.h"
#include "xact/undo.h"

/* Work that aim_statement_run() does in place of applying events. */
typedef void (*AimStatementWork)(AimSink *sink, void *arg);

extern AimUndoStack aim_statement_undo;

extern void aim_statement_init(void);

extern AimEventBuffer *aim_statement_event_buffer(CommandId cid, Relation relation);
extern AimEventBuffer *aim_statement_event_buffer_for(CommandId cid, const List *matrices);
extern AimRemoval *aim_statement_removal(CommandId cid, Oid matrix);
extern AimRemoval *aim_statement_find_removal(Oid matrix);
extern const QueryDesc *aim_statement_finishing(CommandId cid);
extern void aim_statement_take_own_changes(CommandId cid, Oid source);
extern void aim_statement_end(CommandId cid);
extern void aim_statement_run(CommandId cid, Oid matrix, AimStatementWork work, void *arg);
extern void aim_statement_run_exclusive(void (*work)(void *arg), void *arg);
extern void aim_statement_check_idle(Oid matrix);

extern void aim_statement_before_commit(void);
extern void aim_statement_before_subcommit(int level);
extern void aim_statement_check_not_applying(void);

#endif
