/*
 * rebalance.c
 *		aim_rebalance(), which moves shards between nodes.
 *
 * At any moment a shard is on the node that aim_node names.  Other nodes may have stale copies of
 * it, but only while their is_settled flag is false, and then readers filter by shard.  The work is
 * done in phases of one or more transactions.  Any of those may fail, even with only some of its
 * servers committed.
 *
 * 1. Add the new nodes, and clear is_settled for all.  Wait for the readers that still saw it set.
 * 2. Remove the stale copies that an earlier call has left.
 * 3. For each shard that has to move: lock it, have its node apply the queued events and give up
 *    its firings, stop its timers, copy it, and record its new node.  After that commit,
 *    start its timers there.  So they never run in two places.
 * 4. Wait for the readers that saw the old placement.  Remove the stale copies.
 * 5. Set is_settled, and drop the nodes that are leaving.
 *
 * Matrices whose conditions read each other must stay colocated, and so move together.
 */
#include "postgres.h"

#include "access/xact.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "campaign/table/condition.h"
#include "campaign/table/rule.h"
#include "campaign/table/table.h"
#include "distributed/ddl/distribute.h"
#include "distributed/ddl/servers.h"
#include "distributed/remote/call.h"
#include "distributed/remote/forward.h"
#include "distributed/remote/sync.h"
#include "expr/sandbox.h"
#include "extension/arguments.h"
#include "extension/extension.h"
#include "extension/progress.h"
#include "matrix/cache.h"
#include "matrix/rights.h"
#include "pipeline/dequeue.h"
#include "shmem/fault.h"
#include "store/handle.h"

typedef struct Rebalance
{
	Oid relid;			   /* the matrix that the user named */
	List *servers;		   /* the OIDs of those that are to have its shards */
	List *colocated;	   /* the OIDs of the matrices to move, in ascending order */
	int shard;			   /* that is being moved */
	Oid target;			   /* the server that it goes to */
	bool has_stale_copies; /* has a node left some for another transaction? */
} Rebalance;

/* Does one phase's work for one matrix. */
typedef void (*Phase)(Rebalance *work, AimMatrix *matrix);

/* Return the OIDs of a matrix and of the matrices that its campaigns read. */
static List *
find_neighbors(Oid relid)
{
	const AimMatrix *matrix = aim_matrix_open(relid, AccessShareLock);
	AimCampaignScan scan = aim_campaign_scan_begin(relid, AccessShareLock);
	List *relids = list_make1_oid(relid);

	while (aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);
		AimSandbox sandbox;

		aim_sandbox_enter(&sandbox, campaign->owner, matrix->zone);
		relids = list_concat_unique_oid(
			relids, aim_condition_neighbors(aim_rule_of(matrix, campaign).expr));
		aim_sandbox_leave(&sandbox);
	}
	aim_campaign_scan_end(&scan);
	return relids;
}

/*
 * Return the sorted OIDs of a matrix and of all that are connected to it by campaigns, directly or
 * not, and whichever of the two reads the other.
 */
static List *
find_colocated(Oid relid)
{
	List *colocated = list_make1_oid(relid);
	List *neighborhoods = NIL;
	ListCell *cell;

	foreach (cell, aim_placement_matrices())
		neighborhoods = lappend(neighborhoods, find_neighbors(lfirst_oid(cell)));
	for (int i = 0; i < list_length(colocated); i++)
		foreach (cell, neighborhoods)
			if (list_member_oid(lfirst(cell), list_nth_oid(colocated, i)))
				colocated = list_concat_unique_oid(colocated, lfirst(cell));
	list_sort(colocated, list_oid_cmp);
	return colocated;
}

/*
 * Return a copy, which the caller may change, of the matrix's node on a server.  NULL if it has
 * none.
 */
static AimNode *
find_node(const AimMatrix *matrix, Oid server)
{
	ListCell *cell;

	foreach (cell, aim_placement_read(matrix))
		if (((AimNode *) lfirst(cell))->server == server)
			return lfirst(cell);
	return NULL;
}

static bool
is_leaving(const Rebalance *work, const AimNode *node)
{
	return bms_is_empty(node->shards) && !list_member_oid(work->servers, node->server);
}

/* Phase 1: add the missing nodes, mark all nodes as not settled, and send them the definition. */
static void
add_nodes(Rebalance *work, AimMatrix *matrix)
{
	List *nodes = aim_placement_read(matrix);
	ListCell *cell;

	foreach (cell, work->servers)
		if (find_node(matrix, lfirst_oid(cell)) == NULL)
			nodes = lappend(nodes, aim_distribute_add_node(matrix, lfirst_oid(cell)));
	foreach (cell, nodes)
	{
		((AimNode *) lfirst(cell))->is_settled = false;
		aim_placement_store(matrix, lfirst(cell));
	}
	aim_servers_check_databases(nodes);
	foreach (cell, nodes)
		aim_sync_definition(lfirst(cell));
}

static void
send_campaigns(Rebalance *work, AimMatrix *matrix)
{
	aim_sync_matrix(matrix->relid);
}

/*
 * Phases 2 and 4: have each node keep, and check timers for, just the shards that are placed on it.
 */
static void
remove_stale_copies(Rebalance *work, AimMatrix *matrix)
{
	ListCell *cell;

	foreach (cell, aim_placement_read(matrix))
	{
		const AimNode *node = lfirst(cell);

		work->has_stale_copies |= aim_distribute_tell_shards(node, AIM_REQUEST_KEEP, node->shards);
		aim_distribute_tell_shards(node, AIM_REQUEST_TIMERS, node->shards);
	}
}

/* Copy a shard's profiles between two nodes, a message at a time, by way of this server. */
static void
copy_profiles(const AimMatrix *matrix, int shard, const AimNode *from, const AimNode *to)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim move", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	uint32 next_slot = 0;

	do
	{
		StringInfo export = aim_message_request_for(AIM_REQUEST_EXPORT, matrix->definition->uid);
		StringInfo import = aim_message_request_for(AIM_REQUEST_IMPORT, matrix->definition->uid);
		StringInfo records;

		pq_sendint32(export, shard);
		pq_sendint32(export, next_slot);
		records = aim_call(from, export);
		next_slot = pq_getmsgint(records, sizeof(uint32));

		pq_sendint32(import, shard);
		pq_sendbytes(import, records->data + records->cursor, records->len - records->cursor);
		aim_call(to, import);
		aim_fault_at_step("move copied");
		MemoryContextReset(scratch);
	} while (next_slot != 0);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}

/* Before phase 3: leave long backlogs of queued events to the workers. */
static void
await_workers(Rebalance *work, AimMatrix *matrix)
{
	aim_dequeue_await_worker(matrix);
}

/* Phase 3: move work->shard to work->target.  The old node is left with a stale copy. */
static void
move_shard(Rebalance *work, AimMatrix *matrix)
{
	AimNode *from;
	AimNode *to;

	aim_placement_lock_shard(work->shard, ExclusiveLock);
	from = find_node(matrix,
					 aim_placement_find(aim_placement_nodes(matrix->relid), work->shard)->server);
	to = find_node(matrix, work->target);
	aim_placement_lock_node(from->server < to->server ? from : to, true);
	aim_placement_lock_node(from->server < to->server ? to : from, true);
	aim_sync_node(from);
	aim_sync_node(to);

	/* A node without shards may have left before, or have had its share made anew. */
	if (bms_is_empty(to->shards))
		aim_sync_last_batch(to);
	if (aim_matrix_is_async(matrix))
		aim_forward_catch_up_node(matrix, from, NULL, NULL);

	from->shards = bms_del_member(from->shards, work->shard);
	to->shards = bms_add_member(to->shards, work->shard);
	aim_distribute_tell_shards(from, AIM_REQUEST_TIMERS, from->shards);
	copy_profiles(matrix, work->shard, from, to);
	aim_placement_store(matrix, from);
	aim_placement_store(matrix, to);
}

/* The end of phase 3: start the moved shard's timers on its new node. */
static void
start_timers(Rebalance *work, AimMatrix *matrix)
{
	const AimNode *node = find_node(matrix, work->target);

	aim_fault_at_step("move committed");
	aim_distribute_tell_shards(node, AIM_REQUEST_TIMERS, node->shards);
}

/* Phase 5: mark the nodes that stay as settled, and remove those that are leaving. */
static void
settle_nodes(Rebalance *work, AimMatrix *matrix)
{
	ListCell *cell;

	foreach (cell, aim_placement_read(matrix))
	{
		AimNode *node = lfirst(cell);

		node->is_settled = true;
		if (is_leaving(work, node))
			aim_distribute_remove_node(matrix, node);
		else
			aim_placement_store(matrix, node);
	}
}

/* Return a copy of the nodes of the matrix that the user named.  The next commit frees it. */
static List *
read_nodes(const Rebalance *work)
{
	MemoryContext caller = MemoryContextSwitchTo(CurTransactionContext);
	List *nodes = aim_placement_read(aim_matrix_open(work->relid, AccessShareLock));

	MemoryContextSwitchTo(caller);
	return nodes;
}

/*
 * Set work->shard and work->target for the next move: from a node that is leaving, or else from the
 * fullest, to the emptiest that stays.  Returns false if the shards are balanced.  Otherwise
 * "nodes", which is from read_nodes(), is left as it will be after that move.
 */
static bool
choose_move(Rebalance *work, List *nodes)
{
	AimNode *fullest = NULL;
	AimNode *emptiest = NULL;
	bool must_leave = false;
	ListCell *cell;

	foreach (cell, nodes)
	{
		AimNode *node = lfirst(cell);
		int count = bms_num_members(node->shards);
		bool stays = list_member_oid(work->servers, node->server);

		if (stays && (emptiest == NULL || count < bms_num_members(emptiest->shards)))
			emptiest = node;
		if (count > 0 && !must_leave &&
			(!stays || fullest == NULL || count > bms_num_members(fullest->shards)))
		{
			fullest = node;
			must_leave = !stays;
		}
	}
	if (fullest == NULL || emptiest == NULL ||
		(!must_leave && bms_num_members(fullest->shards) <= bms_num_members(emptiest->shards) + 1))
		return false;
	work->shard = bms_prev_member(fullest->shards, -1);
	work->target = emptiest->server;
	fullest->shards = bms_del_member(fullest->shards, work->shard);
	emptiest->shards = bms_add_member(emptiest->shards, work->shard);
	return true;
}

/* Return how many moves it takes to balance the shards. */
static int
count_moves(Rebalance *work)
{
	List *nodes = read_nodes(work);
	int count = 0;

	while (choose_move(work, nodes))
		count++;
	return count;
}

/* Run a phase for each colocated matrix.  The locks keep out DDL and changes of campaigns. */
static void
run_phase(Rebalance *work, Phase phase)
{
	MemoryContext caller = MemoryContextSwitchTo(CurTransactionContext);
	ListCell *cell;

	PushActiveSnapshot(GetTransactionSnapshot());
	foreach (cell, work->colocated)
	{
		aim_relation_check_owner(lfirst_oid(cell));
		aim_matrix_open(lfirst_oid(cell), AccessShareLock);
		aim_sync_lock(lfirst_oid(cell));
	}
	foreach (cell, work->colocated)
		phase(work, aim_matrix_open(lfirst_oid(cell), NoLock));
	PopActiveSnapshot();
	MemoryContextSwitchTo(caller);
}

/*
 * Commit, and wait for the disk, since a later phase destroys copies that only this commit has made
 * stale.
 */
static void
commit(void)
{
	ForceSyncCommit();
	SPI_commit();
}

/* Wait for the transactions that now have a lock on any of the colocated matrices. */
static void
wait_for_readers(const Rebalance *work)
{
	ListCell *cell;

	aim_progress_set_phase(AIM_PHASE_WAITING_FOR_READERS, AIM_UNKNOWN_TOTAL);
	foreach (cell, work->colocated)
	{
		LOCKTAG tag;

		SET_LOCKTAG_RELATION(tag, MyDatabaseId, lfirst_oid(cell));
		WaitForLockers(tag, AccessExclusiveLock, false);
	}
}

/*
 * Raise an error if a new campaign has connected another matrix to those being moved.  That is
 * refused once the nodes are not settled, but may have happened just before.
 */
static void
check_colocated(const Rebalance *work)
{
	List *colocated;

	PushActiveSnapshot(GetTransactionSnapshot());
	colocated = find_colocated(work->relid);
	PopActiveSnapshot();
	if (list_difference_oid(colocated, work->colocated) != NIL)
		ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
				errmsg("could not rebalance because of a concurrent change of campaigns"),
				errhint("Call aim_rebalance() again."));
}

/* Remove the stale copies of all the matrices, in as many transactions as the nodes need. */
static void
remove_all_stale_copies(Rebalance *work)
{
	aim_progress_set_phase(AIM_PHASE_REMOVING_COPIES, AIM_UNKNOWN_TOTAL);
	do
	{
		work->has_stale_copies = false;
		run_phase(work, remove_stale_copies);
		commit();
	} while (work->has_stale_copies);
}

static void
rebalance(Rebalance *work)
{
	run_phase(work, add_nodes);
	run_phase(work, send_campaigns);
	commit();
	wait_for_readers(work);
	check_colocated(work);
	remove_all_stale_copies(work);

	aim_progress_set_phase(AIM_PHASE_MOVING_SHARDS, count_moves(work));
	while (choose_move(work, read_nodes(work)))
	{
		run_phase(work, await_workers);
		commit();
		run_phase(work, move_shard);
		commit();
		run_phase(work, start_timers);
		commit();
		aim_progress_advance(AIM_PHASE_MOVING_SHARDS, 1);
	}
	commit();

	wait_for_readers(work);
	remove_all_stale_copies(work);
	run_phase(work, settle_nodes);
	commit();
}

PG_FUNCTION_INFO_V1(aim_rebalance);

/*
 * aim_rebalance(matrix regclass, servers name[]): spread a matrix's shards evenly over these
 * servers.  It is a procedure that commits as it goes, and may be called again after a failure.
 */
Datum
aim_rebalance(PG_FUNCTION_ARGS)
{
	Rebalance work = {DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"))};
	bool shows_progress = aim_progress_begin(AIM_COMMAND_REBALANCE, work.relid);
	Oid everything = aim_extension()->campaign_table;
	const AimMatrix *matrix;

	aim_arguments_check_can_commit(fcinfo, "aim_rebalance()");
	aim_relation_check_owner(work.relid);
	SPI_connect_ext(SPI_OPT_NONATOMIC);

	/* Only one rebalance runs at a time in a database.  An error releases this lock too. */
	aim_handle_lock(everything, AIM_LOCK_REBALANCE, true, true);
	matrix = aim_matrix_open(work.relid, AccessShareLock);
	if (!aim_matrix_is_distributed(matrix))
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("matrix \"%s\" is not distributed", matrix->name));
	work.servers =
		aim_servers_read(aim_argument(fcinfo, 1, "servers"), matrix->definition->nshards);
	work.colocated = find_colocated(work.relid);

	rebalance(&work);
	aim_handle_unlock(everything, AIM_LOCK_REBALANCE, true);
	SPI_finish();
	aim_progress_end(shows_progress);
	PG_RETURN_VOID();
}
