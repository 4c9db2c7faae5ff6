/*
 * table.c
 *		Reading and rewriting the rows of aim_campaign.
 *
 * They are read as the server reads its catalogs: bypassing row security, and under a fresh
 * snapshot whatever the isolation level, since a change to a campaign holds for everyone from its
 * commit.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/xact.h"
#include "catalog/pg_collation.h"
#include "common/hashfn.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "port/pg_bswap.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/jsonb.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/numeric.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"
#include "utils/varlena.h"

#include "campaign/table/flat.h"
#include "campaign/table/table.h"
#include "compat.h"
#include "extension/extension.h"
#include "extension/inserter.h"
#include "store/marks.h"
#include "window/period.h"

/* Extract a row's columns into arrays of AIM_CAMPAIGN_NCOLUMNS, indexed by AimCampaignColumn. */
void
aim_campaign_deform(Relation table, HeapTuple tuple, Datum *values, bool *nulls)
{
	TupleDesc desc = RelationGetDescr(table);

	/* Until ALTER EXTENSION has been run, the table lacks the last columns. */
	for (int i = 0; i < AIM_CAMPAIGN_NCOLUMNS; i++)
	{
		nulls[i] = true;
		values[i] = i < desc->natts ? heap_getattr(tuple, i + 1, desc, &nulls[i]) : (Datum) 0;
	}
}

/* Return true for the columns that aim sets, whatever a user writes into them. */
bool
aim_campaign_column_is_maintained(AimCampaignColumn column)
{
	return column == AIM_CAMPAIGN_ID || column == AIM_CAMPAIGN_VERSION ||
		   column == AIM_CAMPAIGN_ATTEMPTS_VERSION || column == AIM_CAMPAIGN_RESOLVED_CONDITION ||
		   column == AIM_CAMPAIGN_RESOLVED_ACTION || column == AIM_CAMPAIGN_RESOLVED_EMIT_TO ||
		   column == AIM_CAMPAIGN_RESOLVED_EMIT;
}

/* Parse a "notify" column as LISTEN would, and return the channel's name, or raise an error. */
char *
aim_campaign_parse_channel(const char *text)
{
	List *names;

	if (!SplitIdentifierString(pstrdup(text), '.', &names) || list_length(names) != 1 ||
		*(char *) linitial(names) == '\0')
		ereport(ERROR, errcode(ERRCODE_INVALID_NAME), errmsg("invalid channel name \"%s\"", text),
				errhint("Write it as for LISTEN."));
	return linitial(names);
}

/*
 * Start a scan of an index of aim_campaign.  It covers all matrices if "matrix" is invalid, and
 * only one campaign if "name" is not NULL.
 */
static AimCampaignScan
begin_scan(AimExtensionIndex index, Oid matrix, const char *name, LOCKMODE lockmode)
{
	AimCampaignScan scan = {.lockmode = lockmode};
	ScanKeyData keys[2];

	scan.scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim campaign", ALLOCSET_DEFAULT_SIZES);
	scan.table = table_open(aim_extension()->campaign_table, lockmode);
	scan.index = aim_extension_open_index(index);
	ScanKeyInit(&keys[0], AIM_CAMPAIGN_MATRIX + 1, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(matrix));
	if (name != NULL)
		ScanKeyEntryInitialize(&keys[1], 0, AIM_CAMPAIGN_NAME + 1, BTEqualStrategyNumber,
							   InvalidOid, DEFAULT_COLLATION_OID, F_TEXTEQ,
							   CStringGetTextDatum(name));

	CommandCounterIncrement();
	scan.snapshot = RegisterSnapshot(GetLatestSnapshot());
	scan.scan = systable_beginscan_ordered(scan.table, scan.index, scan.snapshot,
										   OidIsValid(matrix) + (name != NULL), keys);
	return scan;
}

/*
 * Start a scan of a matrix's campaigns in the order of their ids.  The table is locked in
 * "lockmode"; any mode but AccessShareLock is kept until the transaction ends.
 */
AimCampaignScan
aim_campaign_scan_begin(Oid matrix, LOCKMODE lockmode)
{
	return begin_scan(AIM_CAMPAIGNS_BY_ID, matrix, NULL, lockmode);
}

/*
 * Start a scan of a matrix's campaigns that are not off, and can fire without an event: timers,
 * those with at_end_of, and patterns that have a NOT.  If "matrix" is invalid, the scan returns
 * those of each matrix in turn.
 */
AimCampaignScan
aim_campaign_scan_begin_timers(Oid matrix)
{
	return begin_scan(AIM_TIMERS_BY_ID, matrix, NULL, AccessShareLock);
}

/* Start a scan of the campaigns, of all matrices, whose conditions may name another matrix. */
AimCampaignScan
aim_campaign_scan_begin_readers(void)
{
	return begin_scan(AIM_CAMPAIGNS_NAMING_MATRICES, InvalidOid, NULL, AccessShareLock);
}

/* Advance to the next row.  Returns false at the end. */
bool
aim_campaign_scan_next(AimCampaignScan *scan)
{
	CHECK_FOR_INTERRUPTS();
	scan->tuple = systable_getnext_ordered(scan->scan, ForwardScanDirection);
	return scan->tuple != NULL;
}

/* End a scan, and free what aim_campaign_scan_peek() returned. */
void
aim_campaign_scan_end(AimCampaignScan *scan)
{
	systable_endscan_ordered(scan->scan);
	UnregisterSnapshot(scan->snapshot);
	MemoryContextDelete(scan->scratch);
	index_close(scan->index, AccessShareLock);
	table_close(scan->table, scan->lockmode == AccessShareLock ? AccessShareLock : NoLock);
}

/* Return the current row's campaign id. */
int64
aim_campaign_scan_id(const AimCampaignScan *scan)
{
	bool isnull;

	return DatumGetInt64(
		heap_getattr(scan->tuple, AIM_CAMPAIGN_ID + 1, RelationGetDescr(scan->table), &isnull));
}

/* Return the OID of the current row's matrix. */
Oid
aim_campaign_scan_matrix(const AimCampaignScan *scan)
{
	bool isnull;

	return DatumGetObjectId(
		heap_getattr(scan->tuple, AIM_CAMPAIGN_MATRIX + 1, RelationGetDescr(scan->table), &isnull));
}

/* Return a hash of the current row, by which to tell whether it has changed.  Never 0. */
uint64
aim_campaign_scan_stamp(const AimCampaignScan *scan)
{
	return hash_bytes_extended(scan->tuple->t_data->t_bits,
							   (int) (scan->tuple->t_len - SizeofHeapTupleHeader), 0) |
		   1;
}

static AimOffset
append_string(StringInfo out, const char *string)
{
	return aim_flat_append(out, string, strlen(string) + 1);
}

static bool
is_word(Datum value, const char *word)
{
	return strcmp(TextDatumGetCString(value), word) == 0;
}

static AimCampaignMode
read_mode(Datum word)
{
	if (is_word(word, "live"))
		return AIM_MODE_LIVE;
	if (is_word(word, "shadow"))
		return AIM_MODE_SHADOW;
	return is_word(word, "count") ? AIM_MODE_COUNT : AIM_MODE_OFF;
}

/* Return the first 64 bits of a text's SHA-256, which are the same on every platform. */
static uint64
hash_name(Datum name)
{
	uint64 hash;

	memcpy(&hash, VARDATA(DatumGetByteaP(DirectFunctionCall1(sha256_bytea, name))), sizeof(hash));
	return pg_ntoh64(hash);
}

static AimOffset
append_text(StringInfo out, const Datum *values, const bool *nulls, AimCampaignColumn column)
{
	return nulls[column] ? 0 : append_string(out, TextDatumGetCString(values[column]));
}

/* Fill in the fields that say what becomes of a campaign's firings. */
static void
flatten_firing_columns(AimCampaign *campaign, StringInfo out, const Datum *values,
					   const bool *nulls)
{
	campaign->version = DatumGetInt32(values[AIM_CAMPAIGN_VERSION]);
	campaign->priority = DatumGetInt32(values[AIM_CAMPAIGN_PRIORITY]);
	campaign->keeps_firings = DatumGetBool(values[AIM_CAMPAIGN_KEEP_FIRINGS]);
	campaign->action = append_text(out, values, nulls, AIM_CAMPAIGN_RESOLVED_ACTION);
	campaign->emit_to = append_text(out, values, nulls, AIM_CAMPAIGN_RESOLVED_EMIT_TO);
	campaign->emit = append_text(out, values, nulls, AIM_CAMPAIGN_RESOLVED_EMIT);
	campaign->group_name = append_text(out, values, nulls, AIM_CAMPAIGN_GROUP_NAME);
	if (campaign->group_name != 0)
		campaign->group = aim_group_mark(hash_name(values[AIM_CAMPAIGN_GROUP_NAME]));
	if (!nulls[AIM_CAMPAIGN_HOLDOUT])
	{
		campaign->holdout = DatumGetFloat4(values[AIM_CAMPAIGN_HOLDOUT]);
		campaign->holdout_seed = hash_name(values[AIM_CAMPAIGN_NAME]);
	}
	if (!nulls[AIM_CAMPAIGN_NOTIFY])
		campaign->channel = append_string(
			out, aim_campaign_parse_channel(TextDatumGetCString(values[AIM_CAMPAIGN_NOTIFY])));
	if (!nulls[AIM_CAMPAIGN_REWARD])
	{
		const Jsonb *reward = DatumGetJsonbP(values[AIM_CAMPAIGN_REWARD]);

		campaign->reward = aim_flat_append(out, reward, VARSIZE(reward));
	}
	if (!nulls[AIM_CAMPAIGN_SCORE])
	{
		Numeric score = DatumGetNumeric(values[AIM_CAMPAIGN_SCORE]);

		campaign->score = aim_flat_append(out, score, VARSIZE(score));
	}
}

/* Build an AimCampaign from the current row, in the current memory context. */
static AimCampaign *
flatten_row(const AimCampaignScan *scan)
{
	Datum values[AIM_CAMPAIGN_NCOLUMNS];
	bool nulls[AIM_CAMPAIGN_NCOLUMNS];
	AimCampaign campaign = {
		.valid_from = DT_NOBEGIN, .valid_to = DT_NOEND, .budget = AIM_NO_BUDGET};
	StringInfoData out = aim_flat_begin(sizeof(campaign));

	aim_campaign_deform(scan->table, scan->tuple, values, nulls);
	campaign.id = DatumGetInt64(values[AIM_CAMPAIGN_ID]);
	campaign.owner = DatumGetObjectId(values[AIM_CAMPAIGN_OWNER]);
	campaign.aborts_on_error = is_word(values[AIM_CAMPAIGN_ON_ERROR], "abort");
	campaign.mode = read_mode(values[AIM_CAMPAIGN_MODE]);
	if (!nulls[AIM_CAMPAIGN_VALID_FROM])
		campaign.valid_from = DatumGetTimestampTz(values[AIM_CAMPAIGN_VALID_FROM]);
	if (!nulls[AIM_CAMPAIGN_VALID_TO])
		campaign.valid_to = DatumGetTimestampTz(values[AIM_CAMPAIGN_VALID_TO]);
	if (!nulls[AIM_CAMPAIGN_BUDGET])
		campaign.budget = DatumGetInt64(values[AIM_CAMPAIGN_BUDGET]);
	if (!nulls[AIM_CAMPAIGN_CHECK_EVERY])
		campaign.check_every_us =
			Max(aim_interval_length_us(DatumGetIntervalP(values[AIM_CAMPAIGN_CHECK_EVERY])),
				AIM_MIN_CHECK_EVERY_US);
	campaign.on_change = DatumGetBool(values[AIM_CAMPAIGN_ON_CHANGE]);
	campaign.on_update = DatumGetBool(values[AIM_CAMPAIGN_ON_UPDATE]);
	campaign.closes_profile = DatumGetBool(values[AIM_CAMPAIGN_CLOSES_PROFILE]);
	campaign.has_once_per = !nulls[AIM_CAMPAIGN_ONCE_PER];
	if (campaign.has_once_per)
		campaign.once_per = *DatumGetAimWindow(values[AIM_CAMPAIGN_ONCE_PER]);
	campaign.has_at_end_of = !nulls[AIM_CAMPAIGN_AT_END_OF];
	if (campaign.has_at_end_of)
		campaign.at_end_of = *DatumGetAimWindow(values[AIM_CAMPAIGN_AT_END_OF]);
	campaign.is_pattern = !nulls[AIM_CAMPAIGN_PATTERN];
	campaign.attempts_version = DatumGetInt32(values[AIM_CAMPAIGN_ATTEMPTS_VERSION]);

	campaign.name = append_string(&out, TextDatumGetCString(values[AIM_CAMPAIGN_NAME]));
	campaign.condition =
		append_string(&out, TextDatumGetCString(values[AIM_CAMPAIGN_RESOLVED_CONDITION]));
	flatten_firing_columns(&campaign, &out, values, nulls);
	campaign.size_bytes = out.len;
	return memcpy(out.data, &campaign, sizeof(campaign));
}

/* Return the current row as an AimCampaign, good until the scan's next peek, read or end. */
const AimCampaign *
aim_campaign_scan_peek(const AimCampaignScan *scan)
{
	MemoryContext caller = MemoryContextSwitchTo(scan->scratch);
	const AimCampaign *campaign;

	MemoryContextReset(scan->scratch);
	campaign = flatten_row(scan);
	MemoryContextSwitchTo(caller);
	return campaign;
}

/* Return the current row as an AimCampaign in the current memory context. */
AimCampaign *
aim_campaign_scan_read(const AimCampaignScan *scan)
{
	const AimCampaign *campaign = aim_campaign_scan_peek(scan);

	return memcpy(palloc(campaign->size_bytes), campaign, campaign->size_bytes);
}

/*
 * Replace the current row with "tuple", firing no trigger.  The executor updates the indexes, since
 * a user may have added one of any kind.
 */
static void
update_row(const AimCampaignScan *scan, HeapTuple tuple)
{
	AimInserter table = aim_inserter_open(RelationGetRelid(scan->table));
	TupleTableSlot *slot = table_slot_create(scan->table, &table.estate->es_tupleTable);
	TU_UpdateIndexes indexes;

	ExecForceStoreHeapTuple(tuple, slot, false);
	simple_table_tuple_update(scan->table, &scan->tuple->t_self, slot, scan->snapshot, &indexes);
	if (indexes != TU_None)
		ExecInsertIndexTuples(table.target, slot, table.estate, false, false, NULL, NIL,
							  indexes != TU_All);
	aim_inserter_close(&table);
}

/*
 * Replace those of the current row's texts that are not NULL in "texts".  The typed and the
 * resolved column get the same text.  No trigger fires, so the caller must note the change.
 */
void
aim_campaign_scan_rewrite(const AimCampaignScan *scan, const AimCampaignTexts *texts)
{
	bool is_pattern = !heap_attisnull(scan->tuple, AIM_CAMPAIGN_PATTERN + 1, NULL);
	const struct
	{
		const char *text;
		AimCampaignColumn typed;
		AimCampaignColumn resolved;
	} changes[] = {
		{texts->condition, is_pattern ? AIM_CAMPAIGN_PATTERN : AIM_CAMPAIGN_CONDITION,
		 AIM_CAMPAIGN_RESOLVED_CONDITION},
		{texts->action, AIM_CAMPAIGN_ACTION, AIM_CAMPAIGN_RESOLVED_ACTION},
		{texts->emit_to, AIM_CAMPAIGN_EMIT_TO, AIM_CAMPAIGN_RESOLVED_EMIT_TO},
		{texts->emit, AIM_CAMPAIGN_EMIT, AIM_CAMPAIGN_RESOLVED_EMIT},
	};
	Datum values[AIM_CAMPAIGN_NCOLUMNS] = {0};
	bool nulls[AIM_CAMPAIGN_NCOLUMNS] = {0};
	bool replaces[AIM_CAMPAIGN_NCOLUMNS] = {0};

	for (int i = 0; i < lengthof(changes); i++)
	{
		if (changes[i].text == NULL)
			continue;
		values[changes[i].typed] = values[changes[i].resolved] =
			CStringGetTextDatum(changes[i].text);
		replaces[changes[i].typed] = replaces[changes[i].resolved] = true;
	}
	update_row(scan, heap_modify_tuple(scan->tuple, RelationGetDescr(scan->table), values, nulls,
									   replaces));
}

/* Return a palloc'd copy of a matrix's campaign with this name, or NULL if "missing_ok". */
AimCampaign *
aim_campaign_find(Oid matrix, const char *name, bool missing_ok)
{
	AimCampaignScan scan = begin_scan(AIM_CAMPAIGNS_BY_NAME, matrix, name, AccessShareLock);
	AimCampaign *campaign = aim_campaign_scan_next(&scan) ? aim_campaign_scan_read(&scan) : NULL;

	if (campaign == NULL && !missing_ok)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_OBJECT),
				errmsg("matrix \"%s\" has no campaign \"%s\"", get_rel_name(matrix), name));
	aim_campaign_scan_end(&scan);
	return campaign;
}

/* Delete the campaigns of a matrix that has been dropped.  No trigger fires. */
void
aim_campaign_delete_rows(Oid matrix)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix, RowExclusiveLock);

	while (aim_campaign_scan_next(&scan))
		simple_heap_delete(scan.table, &scan.tuple->t_self);
	aim_campaign_scan_end(&scan);
}

/* Give the campaign with this name another version.  No trigger fires. */
void
aim_campaign_set_version(Oid matrix, const char *name, int32 version)
{
	AimCampaignScan scan = begin_scan(AIM_CAMPAIGNS_BY_NAME, matrix, name, RowExclusiveLock);
	int attno = AIM_CAMPAIGN_VERSION + 1;
	Datum value = Int32GetDatum(version);
	bool isnull = false;

	if (aim_campaign_scan_next(&scan))
		update_row(&scan, heap_modify_tuple_by_cols(scan.tuple, RelationGetDescr(scan.table), 1,
													&attno, &value, &isnull));
	aim_campaign_scan_end(&scan);
}
