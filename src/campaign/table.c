/*
 * table.c
 *		The rows of aim_campaign.
 *
 * They are read as the server reads its catalogs: below row security, and under a fresh snapshot
 * whatever the isolation level, since a change holds for everyone from its commit.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/heapam.h"
#include "access/xact.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "campaign/table.h"
#include "catalog/extension.h"

typedef void (*Visitor)(Relation table, HeapTuple tuple, void *arg);

void
aim_campaign_deform(Relation table, HeapTuple tuple, Datum *values, bool *nulls)
{
	for (int i = 0; i < AIM_CAMPAIGN_NCOLUMNS; i++)
		values[i] = heap_getattr(tuple, i + 1, RelationGetDescr(table), &nulls[i]);
}

/* Visit a matrix's campaigns in the order of their ids. */
static void
visit_rows(Oid matrix, LOCKMODE lockmode, Visitor visit, void *arg)
{
	Relation table = table_open(aim_extension()->campaign_table, lockmode);
	Relation index = index_open(aim_extension()->campaign_index, AccessShareLock);
	Snapshot snapshot;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;

	CommandCounterIncrement();
	snapshot = RegisterSnapshot(GetLatestSnapshot());
	ScanKeyInit(&key, AIM_CAMPAIGN_MATRIX + 1, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(matrix));
	scan = systable_beginscan_ordered(table, index, snapshot, 1, &key);
	while ((tuple = systable_getnext_ordered(scan, ForwardScanDirection)) != NULL)
		visit(table, tuple, arg);
	systable_endscan_ordered(scan);
	UnregisterSnapshot(snapshot);
	index_close(index, AccessShareLock);
	table_close(table, lockmode == AccessShareLock ? lockmode : NoLock);
}

static void
collect_row(Relation table, HeapTuple tuple, void *rows)
{
	AimCampaignRow *row = palloc0(sizeof(AimCampaignRow));
	Datum values[AIM_CAMPAIGN_NCOLUMNS];
	bool nulls[AIM_CAMPAIGN_NCOLUMNS];
	const char *mode;

	aim_campaign_deform(table, tuple, values, nulls);
	row->id = DatumGetInt64(values[AIM_CAMPAIGN_ID]);
	row->name = TextDatumGetCString(values[AIM_CAMPAIGN_NAME]);
	row->condition = TextDatumGetCString(values[AIM_CAMPAIGN_RESOLVED_CONDITION]);
	row->owner = DatumGetObjectId(values[AIM_CAMPAIGN_OWNER]);
	row->valid_from = nulls[AIM_CAMPAIGN_VALID_FROM]
						  ? DT_NOBEGIN
						  : DatumGetTimestampTz(values[AIM_CAMPAIGN_VALID_FROM]);
	row->valid_to = nulls[AIM_CAMPAIGN_VALID_TO]
						? DT_NOEND
						: DatumGetTimestampTz(values[AIM_CAMPAIGN_VALID_TO]);
	if (!nulls[AIM_CAMPAIGN_ONCE_PER])
	{
		row->once_per = palloc(sizeof(AimWindow));
		*row->once_per = *DatumGetAimWindow(values[AIM_CAMPAIGN_ONCE_PER]);
	}
	if (!nulls[AIM_CAMPAIGN_REWARD])
		row->reward = DatumGetJsonbPCopy(values[AIM_CAMPAIGN_REWARD]);

	mode = TextDatumGetCString(values[AIM_CAMPAIGN_MODE]);
	if (strcmp(mode, "live") != 0)
		row->mode = strcmp(mode, "count") == 0 ? AIM_MODE_COUNT : AIM_MODE_OFF;
	row->aborts_on_error = strcmp(TextDatumGetCString(values[AIM_CAMPAIGN_ON_ERROR]), "abort") == 0;

	*(List **) rows = lappend(*(List **) rows, row);
}

/* A matrix's campaigns, in the order of their ids. */
List *
aim_campaign_rows(Oid matrix)
{
	List *rows = NIL;

	visit_rows(matrix, AccessShareLock, collect_row, &rows);
	return rows;
}

static void
delete_row(Relation table, HeapTuple tuple, void *arg)
{
	simple_heap_delete(table, &tuple->t_self);
}

/* For a matrix that has been dropped. */
void
aim_campaign_delete_rows(Oid matrix)
{
	visit_rows(matrix, RowExclusiveLock, delete_row, NULL);
}
