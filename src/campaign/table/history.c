/*
 * history.c
 *		Numbering the versions of campaigns, and writing aim_campaign_history.
 *
 * A name's versions go on rising when its campaign is deleted and made again, so that a firing's
 * matrix, campaign and version find one definition.  A deletion takes a number too.
 *
 * A share has no history: its campaigns come from the coordinator with their versions.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tableam.h"
#include "catalog/pg_collation.h"
#include "commands/trigger.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/fmgroids.h"
#include "utils/snapmgr.h"

#include "campaign/table/history.h"
#include "campaign/table/table.h"
#include "compat.h"
#include "expr/sandbox.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "extension/inserter.h"
#include "extension/relation.h"
#include "matrix/restoring.h"

typedef enum HistoryColumn
{
	HISTORY_MATRIX,
	HISTORY_NAME,
	HISTORY_VERSION,
	HISTORY_CHANGED_AT,
	HISTORY_CHANGED_BY,
	HISTORY_DEFINITION,
	HISTORY_NCOLUMNS
} HistoryColumn;

/*
 * Return a copy of the last row of the history whose first "nkeys" columns have these values, or
 * NULL.  Uncommitted rows count, since their numbers may be taken.
 */
static HeapTuple
find_last(Relation table, const Datum *values, int nkeys)
{
	static const RegProcedure equals[] = {F_OIDEQ, F_TEXTEQ, F_INT4EQ, F_TIMESTAMPTZ_EQ};
	Relation index = aim_extension_open_index(AIM_HISTORY_BY_NAME);
	ScanKeyData keys[lengthof(equals)];
	SnapshotData snapshot;
	SysScanDesc scan;
	HeapTuple last;

	for (int i = 0; i < nkeys; i++)
		ScanKeyEntryInitialize(&keys[i], 0, (AttrNumber) (i + 1), BTEqualStrategyNumber, InvalidOid,
							   DEFAULT_COLLATION_OID, equals[i], values[i]);
	InitDirtySnapshot(snapshot);
	scan = systable_beginscan_ordered(table, index, &snapshot, nkeys, keys);
	last = heap_copytuple(systable_getnext_ordered(scan, BackwardScanDirection));
	systable_endscan_ordered(scan);
	index_close(index, AccessShareLock);
	return last;
}

/*
 * Return the next version number for a matrix's campaign.  "name" is a text, and "version" is the
 * campaign's current one, or 0 if it is new.
 */
int32
aim_campaign_history_next_version(Oid matrix, Datum name, int32 version)
{
	Relation table = table_open(aim_extension()->history_table, AccessShareLock);
	HeapTuple last = find_last(table, (Datum[]){ObjectIdGetDatum(matrix), name}, HISTORY_VERSION);
	bool isnull;

	if (last != NULL)
		version = Max(version, DatumGetInt32(heap_getattr(last, HISTORY_VERSION + 1,
														  RelationGetDescr(table), &isnull)));
	table_close(table, AccessShareLock);
	return DatumGetInt32(DirectFunctionCall2(int4pl, Int32GetDatum(version), Int32GetDatum(1)));
}

/* Return true if the history already has this row, which is being restored. */
bool
aim_campaign_history_has_row(const TupleTableSlot *row)
{
	Relation table = table_open(aim_extension()->history_table, AccessShareLock);
	bool found = find_last(table, row->tts_values, HISTORY_CHANGED_BY) != NULL;

	table_close(table, AccessShareLock);
	return found;
}

/* Return a jsonb of those columns of a campaign's row that users write, but for its primary key. */
static Datum
definition_of(Relation campaigns, HeapTuple row)
{
	TupleDesc desc = RelationGetDescr(campaigns);
	ArrayBuildState *left_out = initArrayResult(TEXTOID, CurrentMemoryContext, false);
	AimSandbox sandbox;
	Datum json;

	for (AimCampaignColumn column = 0; column < AIM_CAMPAIGN_NCOLUMNS; column++)
		if (column <= AIM_CAMPAIGN_NAME || aim_campaign_column_is_maintained(column))
			accumArrayResult(left_out,
							 CStringGetTextDatum(NameStr(TupleDescAttr(desc, column)->attname)),
							 false, TEXTOID, CurrentMemoryContext);

	aim_sandbox_enter_settings(&sandbox, pg_tzset("GMT"));
	json = DirectFunctionCall1(row_to_json, heap_copy_tuple_as_datum(row, desc));
	aim_sandbox_leave(&sandbox);
	return DirectFunctionCall2(
		jsonb_delete_array,
		DirectFunctionCall1(jsonb_in, CStringGetDatum(TextDatumGetCString(json))),
		makeArrayResult(left_out, CurrentMemoryContext));
}

/*
 * Return the version under which a new row of aim_campaign is recorded.  Its number was chosen
 * before the row was stored.  If the deletion of a namesake has taken that since, it gets another.
 */
static int32
confirm_version(Oid matrix, Datum name, int32 version)
{
	int32 next = aim_campaign_history_next_version(matrix, name, version - 1);

	if (next != version)
		aim_campaign_set_version(matrix, TextDatumGetCString(name), next);
	return next;
}

/* Add a row to the history for a row of aim_campaign, or for its deletion. */
static void
record(Relation campaigns, HeapTuple row, bool is_deleted)
{
	Datum values[AIM_CAMPAIGN_NCOLUMNS];
	bool nulls[AIM_CAMPAIGN_NCOLUMNS];
	AimInserter history;
	TupleTableSlot *slot;
	Oid matrix;

	aim_campaign_deform(campaigns, row, values, nulls);
	matrix = DatumGetObjectId(values[AIM_CAMPAIGN_MATRIX]);
	if (aim_extension_has_rows(AIM_SHARES_BY_MATRIX, matrix))
		return;
	if (is_deleted)
		values[AIM_CAMPAIGN_VERSION] = Int32GetDatum(aim_campaign_history_next_version(
			matrix, values[AIM_CAMPAIGN_NAME], DatumGetInt32(values[AIM_CAMPAIGN_VERSION])));
	else if (!aim_session_is_restore())
		values[AIM_CAMPAIGN_VERSION] = Int32GetDatum(confirm_version(
			matrix, values[AIM_CAMPAIGN_NAME], DatumGetInt32(values[AIM_CAMPAIGN_VERSION])));

	LockRelationOid(aim_extension()->history_table, RowExclusiveLock);
	history = aim_inserter_open(aim_extension()->history_table);
	slot = table_slot_create(history.target->ri_RelationDesc, &history.estate->es_tupleTable);
	memset(slot->tts_isnull, false, HISTORY_NCOLUMNS);
	slot->tts_values[HISTORY_MATRIX] = values[AIM_CAMPAIGN_MATRIX];
	slot->tts_values[HISTORY_NAME] = values[AIM_CAMPAIGN_NAME];
	slot->tts_values[HISTORY_VERSION] = values[AIM_CAMPAIGN_VERSION];
	slot->tts_values[HISTORY_CHANGED_AT] = TimestampTzGetDatum(GetCurrentTimestamp());
	slot->tts_values[HISTORY_CHANGED_BY] =
		DirectFunctionCall1(namein, CStringGetDatum(GetUserNameFromId(GetUserId(), false)));
	slot->tts_values[HISTORY_DEFINITION] = is_deleted ? (Datum) 0 : definition_of(campaigns, row);
	slot->tts_isnull[HISTORY_DEFINITION] = is_deleted;
	ExecSimpleRelationInsert(history.target, history.estate, ExecStoreVirtualTuple(slot));
	aim_inserter_close(&history);
}

/* Call record() for every campaign. */
static void
record_all(bool are_deleted)
{
	AimCampaignScan scan = aim_campaign_scan_begin(InvalidOid, AccessShareLock);

	while (aim_campaign_scan_next(&scan))
	{
		MemoryContext caller = MemoryContextSwitchTo(scan.scratch);

		record(scan.table, scan.tuple, are_deleted);
		MemoryContextReset(MemoryContextSwitchTo(caller));
	}
	aim_campaign_scan_end(&scan);
}

/* Return true if two rows of aim_campaign have the same value in a column. */
static bool
is_same(Relation campaigns, HeapTuple a, HeapTuple b, AimCampaignColumn column)
{
	TupleDesc desc = RelationGetDescr(campaigns);
	NullableDatum left;
	NullableDatum right;

	left.value = heap_getattr(a, (int) column + 1, desc, &left.isnull);
	right.value = heap_getattr(b, (int) column + 1, desc, &right.isnull);
	if (left.isnull || right.isnull)
		return left.isnull == right.isnull;
	return datum_image_eq(left.value, right.value, TupleDescAttr(desc, column)->attbyval,
						  TupleDescAttr(desc, column)->attlen);
}

/* Record an update.  One that gives a campaign another name or matrix ends the old one. */
static void
record_update(Relation campaigns, HeapTuple old, HeapTuple new)
{
	bool has_moved = !is_same(campaigns, old, new, AIM_CAMPAIGN_MATRIX) ||
					 !is_same(campaigns, old, new, AIM_CAMPAIGN_NAME);

	if (has_moved)
		record(campaigns, old, true);
	if (has_moved || !is_same(campaigns, old, new, AIM_CAMPAIGN_VERSION))
		record(campaigns, new, false);
}

PG_FUNCTION_INFO_V1(aim_record_campaign);

/*
 * Record a change to aim_campaign in the history.  This trigger runs after each change to a row,
 * and before TRUNCATE.
 */
Datum
aim_record_campaign(PG_FUNCTION_ARGS)
{
	const TriggerData *trigger = (TriggerData *) fcinfo->context;

	if (!CALLED_AS_TRIGGER(fcinfo) ||
		RelationGetRelid(trigger->tg_relation) != aim_extension()->campaign_table ||
		(!TRIGGER_FIRED_BY_TRUNCATE(trigger->tg_event) &&
		 !TRIGGER_FIRED_FOR_ROW(trigger->tg_event)))
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("aim_record_campaign() must be a trigger on aim_campaign"));

	if (TRIGGER_FIRED_BY_TRUNCATE(trigger->tg_event))
		record_all(true);
	else if (TRIGGER_FIRED_BY_UPDATE(trigger->tg_event))
		record_update(trigger->tg_relation, trigger->tg_trigtuple, trigger->tg_newtuple);
	else
		record(trigger->tg_relation, trigger->tg_trigtuple,
			   TRIGGER_FIRED_BY_DELETE(trigger->tg_event));
	return PointerGetDatum(NULL);
}

PG_FUNCTION_INFO_V1(aim_record_all_campaigns);

/* For the upgrade script: begin the history with the campaigns that there are. */
Datum
aim_record_all_campaigns(PG_FUNCTION_ARGS)
{

	record_all(false);
	PG_RETURN_VOID();
}

/* Delete the history of a matrix that has been dropped, lest another table get its OID. */
void
aim_campaign_history_delete_rows(Oid matrix)
{
	if (aim_extension_is_current() && aim_extension_has_rows(AIM_HISTORY_BY_NAME, matrix))
		aim_sql_run_privileged(psprintf("DELETE FROM %s WHERE matrix = '%u'::regclass",
										aim_relation_sql(aim_extension()->history_table), matrix));
}
