/*
 * statement.h
 *		The statements whose events and removals are yet to be applied.
 */
#ifndef AIM_STATEMENT_H
#define AIM_STATEMENT_H

#include "executor/execdesc.h"

#include "ingest/intake.h"
#include "ingest/removal.h"

typedef void (*AimStatementWork)(AimFiringWriter *firings, void *arg);

extern void aim_statement_init(void);

extern AimIntake *aim_statement_intake(CommandId cid, Relation relation);
extern AimIntake *aim_statement_intake_for(CommandId cid, const List *matrices);
extern AimRemoval *aim_statement_removal(CommandId cid, Oid matrix);
extern AimRecall *aim_statement_find_recall(Oid matrix);
extern const QueryDesc *aim_statement_finishing(CommandId cid);
extern void aim_statement_end(CommandId cid);
extern void aim_statement_run(CommandId cid, Oid matrix, AimStatementWork work, void *arg);
extern void aim_statement_check_idle(Oid matrix);

extern void aim_statement_before_commit(void);
extern void aim_statement_before_subcommit(int level);
extern void aim_statement_at_abort(int level);

#endif /* AIM_STATEMENT_H */
