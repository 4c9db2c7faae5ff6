/*
 * xact.c
 *		What happens when a transaction or subtransaction ends.
 *
 * All work that publishes or undoes a transaction's changes is called from here, so this file has
 * its order.  (distributed/ and worker/autostart.c have callbacks of their own, for snapshots
 * and for starting the worker.)  An error in commit() would be a PANIC, and one in roll_back()
 * nearly as bad, so neither allocates or maps memory.
 */
#include "postgres.h"

#include "access/xact.h"

#include "campaign/firing/fired.h"
#include "campaign/index/version.h"
#include "campaign/table/changes.h"
#include "distributed/remote/firings.h"
#include "expr/clock.h"
#include "expr/plan_cache.h"
#include "expr/subquery_run.h"
#include "extension/progress.h"
#include "hooks/subxact.h"
#include "hooks/xact.h"
#include "persist/flush.h"
#include "persist/log_index.h"
#include "pipeline/change_queue.h"
#include "pipeline/statement.h"
#include "shmem/fault.h"
#include "source/merge.h"
#include "source/moves.h"
#include "source/track.h"
#include "source/truncation.h"
#include "store/barrier.h"
#include "store/read_view.h"
#include "store/swap.h"
#include "xact/undo.h"

/* Every undo stack, in the order of a rollback. */
static AimUndoStack *const undo_stacks[] = {
	&aim_subquery_undo,
	&aim_statement_undo,
	&aim_changes_undo,
	&aim_index_version_undo,
	&aim_pending_counts_undo,
	&aim_writes_undo,
	&aim_flush_undo,

	/* Stores go last: once one is retired, nothing may touch it. */
	&aim_swap_undo,
};

/*
 * Do all the work of a commit that can fail.  Under SERIALIZABLE the transaction can still abort
 * after this.
 */
static void
prepare_to_commit(void)
{
	aim_statement_before_commit();
	aim_pending_counts_before_commit();
	aim_writes_before_commit();
	aim_changes_before_commit();
	if (aim_writes_exist())
		aim_fault_at_step("before commit");
}

/*
 * Show the committed transaction's work to other sessions.  Whoever claims a profile after us may
 * find marks of our new campaigns, so the campaigns come first.
 */
static void
commit(void)
{
	if (aim_writes_exist() || aim_changes_exist())
		aim_fault_after_commit("before publish");
	aim_changes_at_commit();
	aim_index_version_at_commit();
	aim_pending_counts_at_commit();
	aim_writes_at_commit();
	aim_barrier_lower_all();
	aim_flush_at_commit();
	aim_pool_return_freed();
	aim_swap_at_commit();
}

/* Undo the work of the subtransaction at "level", or with AIM_TOP_LEVEL of the transaction. */
static void
roll_back(int level)
{
	for (int i = 0; i < lengthof(undo_stacks); i++)
		aim_undo_roll_back(undo_stacks[i], level);
	aim_index_version_release_private();
	aim_progress_roll_back(level);
	aim_pool_return_freed();
}

/*
 * Refuse PREPARE TRANSACTION if there is anything to publish.  Claims and versions live in this
 * process, and could not wait for COMMIT PREPARED.
 */
static void
refuse_to_prepare(void)
{
	aim_statement_before_commit();
	if (aim_writes_exist() || aim_changes_exist() || aim_flush_is_pending() ||
		aim_swap_is_pending())
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot PREPARE a transaction that has changed a matrix or its campaigns"),
				aim_writes_exist() ? errhint("A transaction that only adds events to matrices with "
											 "async => true can be prepared.")
								   : 0);
}

static void
on_transaction(XactEvent event, void *arg)
{
	switch (event)
	{
		case XACT_EVENT_PRE_COMMIT:
			prepare_to_commit();
			return;
		case XACT_EVENT_PRE_PREPARE:
			refuse_to_prepare();
			return;
		case XACT_EVENT_PARALLEL_PRE_COMMIT:
			return;
		case XACT_EVENT_COMMIT:
		case XACT_EVENT_PARALLEL_COMMIT:
		case XACT_EVENT_PREPARE:
			aim_read_view_close_all(NULL);
			commit();
			aim_handle_at_end(true);
			break;
		case XACT_EVENT_ABORT:
		case XACT_EVENT_PARALLEL_ABORT:
			aim_read_view_close_all(NULL);
			aim_barrier_lower_all();
			roll_back(AIM_TOP_LEVEL);
			aim_handle_at_end(false);
			break;
	}
	for (int i = 0; i < lengthof(undo_stacks); i++)
		Assert(aim_undo_is_empty(undo_stacks[i]));
	aim_queue_cursor_at_end(event);
	aim_pending_counts_at_end();
	aim_log_index_at_end();
	aim_clock_at_end();
	aim_merge_at_end();
	aim_change_queue_at_end();
	aim_track_at_end();
	aim_truncation_at_end();
	aim_moves_at_end();
	aim_plan_cache_at_end();
	aim_fired_at_end();
	aim_remote_firings_at_end();
}

static void
on_subtransaction(SubXactEvent event, SubTransactionId id, SubTransactionId parent, void *arg)
{
	int level = GetCurrentTransactionNestLevel();

	switch (event)
	{
		case SUBXACT_EVENT_START_SUB:
			break;
		case SUBXACT_EVENT_PRE_COMMIT_SUB:
			aim_subquery_before_subcommit(level);
			aim_statement_before_subcommit(level);
			break;
		case SUBXACT_EVENT_COMMIT_SUB:
			for (int i = 0; i < lengthof(undo_stacks); i++)
				aim_undo_commit_level(undo_stacks[i], level);
			aim_subxact_free_memory();
			break;
		case SUBXACT_EVENT_ABORT_SUB:
			roll_back(level);
			break;
	}
}

/* Register the transaction and subtransaction callbacks, when the library is loaded. */
void
aim_xact_init(void)
{
	RegisterXactCallback(on_transaction, NULL);
	RegisterSubXactCallback(on_subtransaction, NULL);
}
