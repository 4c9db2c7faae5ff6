/*
 * budget.c
 *		Keeping what campaigns have spent of their budgets.
 *
 * A transaction logs its firings of each campaign in one row, just before it commits.  Whoever
 * trims such rows adds them to the header in the same transaction.  So at any moment the header and
 * the log add up to the committed firings, whatever open transactions have in memory.
 */
#include "postgres.h"

#include "access/table.h"
#include "utils/snapmgr.h"

#include "extension/campaign_ids.h"
#include "matrix/cache.h"
#include "persist/batch.h"
#include "persist/budget.h"
#include "persist/log.h"
#include "persist/state_table.h"

/*
 * Log a transaction's firings in a store, just before it commits.  Does nothing if the matrix has
 * been dropped or truncated since they fired.
 */
void
aim_budget_log(AimMatrixHandle *handle, AimStore *store, AimSpending *spending)
{
	const AimMatrix *matrix = aim_matrix_try_open(handle->relid, NoLock);

	if (matrix == NULL || handle->store != store)
		return;

	aim_spending_sum_up(spending);
	PushActiveSnapshot(GetTransactionSnapshot());
	aim_batch_write_spending(matrix, store->writes, spending);
	PopActiveSnapshot();
}

/*
 * Reduce spending to what the state table's header stores: one total for each campaign that still
 * exists.  The highest id stays even if it is deleted, for aim_budget_last_campaign().
 */
void
aim_budget_prepare_header(const AimMatrix *matrix, AimSpending *spending)
{
	const AimSpent *end;
	const int64 *ids;
	int nids;

	aim_spending_sum_up(spending);
	if (spending->count == 0)
		return;

	/* If there is no campaign at all, a data-only restore may be about to bring them. */
	ids = aim_campaign_ids(matrix->relid, &nids);
	if (nids == 0)
		return;

	end = spending->items + spending->count;
	spending->count = 0;
	for (const AimSpent *spent = spending->items; spent < end; spent++)
	{
		for (; nids > 0 && *ids < spent->campaign; nids--)
			ids++;
		if ((nids > 0 && *ids == spent->campaign) || spent == end - 1)
			spending->items[spending->count++] = *spent;
	}
}

/* Add stored spending to the counters of a store that is being loaded. */
void
aim_budget_load(AimStore *store, const AimSpending *spending)
{
	for (int i = 0; i < spending->count; i++)
		pg_atomic_fetch_add_u64(aim_spending_counter(store, spending->items[i].campaign),
								spending->items[i].firings);
}

static void
add_logged_spending(const AimMatrix *matrix, Snapshot snapshot, AimSpending *spending)
{
	AimLogListing listing = aim_log_list(matrix, snapshot, true);
	Relation log = table_open(matrix->parts.relids[AIM_PART_LOG], NoLock);

	for (const AimLogRow *row = listing.rows; row < listing.rows + listing.nrows; row++)
		if (row->part == AIM_SPENDING_PART)
		{
			AimDecoder decoder = aim_log_fetch(matrix, log, snapshot, row);

			aim_decode_spending(&decoder, spending);
		}
	table_close(log, NoLock);
	pfree(listing.rows);
}

/* Return the committed firings of each campaign, as the tables have them now. */
static AimSpending
read_spending(const AimMatrix *matrix)
{
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	AimSpending spending = aim_state_table_read_header(matrix, snapshot).spending;

	add_logged_spending(matrix, snapshot, &spending);
	UnregisterSnapshot(snapshot);
	aim_spending_sum_up(&spending);
	return spending;
}

/* Return the highest id of a campaign that has fired and so may have left marks, or 0. */
int64
aim_budget_last_campaign(const AimMatrix *matrix)
{
	AimSpending spending = read_spending(matrix);

	return spending.count > 0 ? spending.items[spending.count - 1].campaign : 0;
}

/* Return how often a campaign has fired.  On a standby the store is NULL, and the tables tell. */
int64
aim_budget_spent(const AimMatrix *matrix, AimStore *store, int64 campaign)
{
	AimSpending spending;

	if (store != NULL)
		return aim_spending_read(store, campaign);
	spending = read_spending(matrix);
	for (int i = 0; i < spending.count; i++)
		if (spending.items[i].campaign == campaign)
			return spending.items[i].firings;
	return 0;
}
