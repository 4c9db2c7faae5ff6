/*
 * campaign_trigger.c
 *		Keeping the nodes in step with changes to aim_campaign.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "commands/trigger.h"
#include "fmgr.h"
#include "utils/rel.h"

#include "campaign/table/changes.h"
#include "campaign/table/table.h"
#include "campaign/table/validate.h"
#include "distributed/remote/forward.h"
#include "distributed/remote/sync.h"
#include "extension/extension.h"
#include "matrix/cache.h"

/*
 * Fetch what the nodes of a matrix have fired, and keep them from firing more until this
 * transaction ends.  A campaign's rows must be emitted before it changes, since only its present
 * version can say where they may go.
 */
static void
fetch_firings(Oid relid)
{
	AimMatrix *matrix = aim_matrix_try_open(relid, AccessShareLock);

	if (matrix == NULL || !aim_matrix_is_distributed(matrix) || !aim_matrix_is_async(matrix))
		return;

	/* after_statement() will need this lock, and a rebalance takes it before those of shards. */
	aim_sync_lock(relid);
	aim_forward_fetch(matrix, DT_NOBEGIN);
}

static Datum
column_of(const TriggerData *trigger, HeapTuple row, AimCampaignColumn column)
{
	bool isnull;

	return heap_getattr(row, column + 1, RelationGetDescr(trigger->tg_relation), &isnull);
}

/*
 * Fetch the nodes' firings before a campaign that emits is deleted or gets a new version.  Returns
 * the row that the trigger is to return.
 */
static HeapTuple
before_row(const TriggerData *trigger)
{
	HeapTuple old = trigger->tg_trigtuple;

	if (TRIGGER_FIRED_BY_DELETE(trigger->tg_event) ||
		column_of(trigger, old, AIM_CAMPAIGN_VERSION) !=
			column_of(trigger, trigger->tg_newtuple, AIM_CAMPAIGN_VERSION) ||
		column_of(trigger, old, AIM_CAMPAIGN_MATRIX) !=
			column_of(trigger, trigger->tg_newtuple, AIM_CAMPAIGN_MATRIX))
		fetch_firings(DatumGetObjectId(column_of(trigger, old, AIM_CAMPAIGN_MATRIX)));
	return TRIGGER_FIRED_BY_DELETE(trigger->tg_event) ? old : trigger->tg_newtuple;
}

/* After a statement, send the campaigns of the changed matrices to their nodes. */
static void
after_statement(void)
{
	ListCell *cell;

	/* A restore sends nothing.  The nodes are restored from their own dumps, perhaps later. */
	foreach (cell, aim_campaign_last_was_restored() ? NIL : aim_changes_matrices())
	{
		const AimMatrix *matrix = aim_matrix_try_open(lfirst_oid(cell), NoLock);

		if (matrix != NULL && aim_matrix_is_distributed(matrix))
			aim_sync_matrix(matrix->relid);
	}
}

PG_FUNCTION_INFO_V1(aim_send_campaigns);

/* The function of those triggers on aim_campaign that concern the nodes. */
Datum
aim_send_campaigns(PG_FUNCTION_ARGS)
{
	const TriggerData *trigger = (TriggerData *) fcinfo->context;
	ListCell *cell;

	if (!CALLED_AS_TRIGGER(fcinfo) ||
		RelationGetRelid(trigger->tg_relation) != aim_extension()->campaign_table)
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("aim_send_campaigns() must be called as a trigger"));

	if (TRIGGER_FIRED_FOR_ROW(trigger->tg_event))
		return PointerGetDatum(before_row(trigger));
	if (TRIGGER_FIRED_AFTER(trigger->tg_event))
		after_statement();
	else
		foreach (cell, aim_placement_matrices())
			fetch_firings(lfirst_oid(cell));
	return PointerGetDatum(NULL);
}
