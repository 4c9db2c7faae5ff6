/*
 * restore.c
 *		Following a restore of only the data, or of only some tables.
 *
 * A data-only restore fills the tables of a matrix that is already whole, and may be in memory.  It
 * needs --disable-triggers, so the ALTER TABLEs around each table's data tell us of it.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "commands/trigger.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "campaign/check.h"
#include "catalog/cache.h"
#include "catalog/extension.h"
#include "catalog/ids.h"
#include "ddl/assemble.h"
#include "ddl/restore.h"
#include "ingest/statement.h"
#include "persist/budget.h"
#include "settings.h"
#include "store/swap.h"

static bool
has_rows(Oid relid)
{
	Relation table = table_open(relid, NoLock);
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	TableScanDesc scan = table_beginscan(table, snapshot, 0, NULL);
	bool found = heap_getnext(scan, ForwardScanDirection) != NULL;

	table_endscan(scan);
	UnregisterSnapshot(snapshot);
	table_close(table, NoLock);
	return found;
}

/* The table's triggers have been disabled.  Two sets of stored profiles cannot be merged. */
void
aim_restore_before_table(Oid relid)
{
	Oid matrix = aim_parts_matrix_of(relid);

	if (aim_settings_restoring() && OidIsValid(matrix) &&
		get_rel_relkind(relid) == RELKIND_RELATION && has_rows(relid))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("cannot restore data into matrix \"%s\", which has taken events",
					   get_rel_name(matrix)),
				errhint("TRUNCATE the matrix first."));
}

/* The profiles may have come without their campaigns, whose marks a new one must not inherit. */
void
aim_restore_after_data(const AimMatrix *matrix)
{
	aim_ids_pass(aim_extension()->campaign_sequence, aim_budget_last_campaign(matrix));
}

/* ENABLE TRIGGER ALL leaves every trigger firing only outside of replication. */
static void
fire_in_replication(Oid relid)
{
	Relation relation = table_open(relid, NoLock);
	const TriggerDesc *desc = CopyTriggerDesc(relation->trigdesc);

	table_close(relation, NoLock);
	for (int i = 0; desc != NULL && i < desc->numtriggers; i++)
	{
		const Trigger *trigger = &desc->triggers[i];
		bool is_feed = OidIsValid(aim_feed_matrix(trigger));
		char mode =
			is_feed && aim_feed_is_relay(trigger) ? TRIGGER_FIRES_ON_REPLICA : TRIGGER_FIRES_ALWAYS;

		if ((is_feed || trigger->tgfoid == aim_extension()->fence_function ||
			 trigger->tgfoid == aim_extension()->check_function ||
			 trigger->tgfoid == aim_extension()->send_function) &&
			trigger->tgenabled != TRIGGER_DISABLED && trigger->tgenabled != mode)
			aim_assemble_enable_trigger(relid, trigger->tgname, mode);
	}
}

/* The table's triggers have been enabled, so what memory has of it may be out of date. */
void
aim_restore_after_table(Oid relid)
{
	Oid owning = aim_parts_matrix_of(relid);

	fire_in_replication(relid);
	if (relid == aim_extension()->campaign_table)
		aim_campaign_outdate_all();
	if (OidIsValid(owning) && aim_settings_restoring())
	{
		const AimMatrix *matrix = aim_matrix_open(owning, AccessExclusiveLock);

		aim_statement_check_idle(owning);
		aim_swap_unload(aim_resident_open(matrix), matrix);
		aim_restore_after_data(matrix);
	}
}
