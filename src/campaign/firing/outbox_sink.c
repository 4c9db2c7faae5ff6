/*
 * outbox_sink.c
 *		Writing a share's outbox, in the format that outbox.h describes.
 *
 * Firings and notifications come through a sink.  Emitted rows come from deliver.c, and when a
 * share becomes asynchronous, the firings that wait in its tables are moved here.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "utils/fmgrprotos.h"
#include "utils/jsonb.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "campaign/firing/outbox.h"
#include "campaign/firing/sink.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "extension/relation.h"
#include "matrix/text_form.h"
#include "persist/queue.h"

/* A row of the outbox is closed at this size. */
#define AIM_OUTBOX_ROW_BYTES (256 * 1024)

typedef struct OutboxSink
{
	AimSink base;
	const AimMatrix *share;
} OutboxSink;

static void
put_text(StringInfo records, const char *text)
{
	pq_sendbyte(records, text != NULL);
	if (text != NULL)
		pq_sendbytes(records, text, (int) strlen(text) + 1);
}

static void
put_json(StringInfo records, Datum json)
{
	pq_sendbyte(records, json != (Datum) 0);
	if (json == (Datum) 0)
		return;
	JsonbToCString(records, &DatumGetJsonbP(json)->root, 0);
	pq_sendbyte(records, 0);
}

/* Insert records into the outbox as one row, unless there are none, and empty the buffer. */
static void
store(const AimMatrix *share, StringInfo records)
{
	AimQueueWriter writer;
	AimQueueRow row = {
		.subqueue = AIM_SUBQUEUE_OUTBOX, .queued_at = GetCurrentTimestamp(), .events = *records};

	if (records->len == 0)
		return;
	writer = aim_queue_begin_writing(share);
	row.key = (AimQueueKey){DT_NOBEGIN, aim_queue_draw_number(&writer)};
	aim_queue_insert(&writer, &row);
	aim_queue_end_writing(&writer);
	resetStringInfo(records);
}

static inline bool
has_row(const AimCampaign *campaign, AimWithheld withheld)
{
	return campaign->keeps_firings || withheld != AIM_NOT_WITHHELD;
}

static AimFiringDetail
wants(const AimSink *sink, const AimCampaign *campaign, AimWithheld withheld)
{
	if (has_row(campaign, withheld))
		return AIM_DETAIL_ROW;
	return campaign->channel != 0 ? AIM_DETAIL_SUMMARY : AIM_DETAIL_NONE;
}

static void
put_firing(StringInfo records, const AimFiring *firing)
{
	pq_sendbyte(records, AIM_OUTBOX_FIRING);
	pq_sendbyte(records, firing->withheld);
	pq_sendint32(records, firing->campaign->version);
	pq_sendint64(records, DatumGetTimestampTz(firing->values[AIM_FIRING_EVENT_TIME]));
	pq_sendint64(records, DatumGetTimestampTz(firing->values[AIM_FIRING_FIRED_AT]));
	put_text(records, aim_campaign_name(firing->campaign));
	put_json(records, firing->values[AIM_FIRING_REWARD]);
	put_json(records, firing->values[AIM_FIRING_KEY]);
	put_json(records, firing->values[AIM_FIRING_EVENT]);
	put_json(records, firing->values[AIM_FIRING_ATTRIBUTES]);
}

static void
write_firings(AimSink *base, const List *firings)
{
	const AimMatrix *share = ((OutboxSink *) base)->share;
	const AimCampaign *notified = NULL;
	StringInfo records = makeStringInfo();
	ListCell *cell;

	foreach (cell, firings)
	{
		const AimFiring *firing = lfirst(cell);
		const AimCampaign *campaign = firing->campaign;

		if (has_row(campaign, firing->withheld))
			put_firing(records, firing);
		if (campaign->channel != 0 && firing->withheld == AIM_NOT_WITHHELD && campaign != notified)
		{
			pq_sendbyte(records, AIM_OUTBOX_NOTIFICATION);
			put_text(records, aim_campaign_text(campaign, campaign->channel));
			notified = campaign;
		}
		if (records->len >= AIM_OUTBOX_ROW_BYTES)
			store(share, records);
	}
	store(share, records);
}

/* Create a sink for a statement's firings on a share, in the current memory context. */
AimSink *
aim_outbox_sink_begin(const AimMatrix *share, AimCaller *caller)
{
	static const AimSinkRoutine routine = {.wants = wants,
										   .next_id = aim_table_sink_next_id,
										   .write = write_firings,
										   .delivers = true};
	OutboxSink *sink = palloc(sizeof(OutboxSink));

	*sink = (OutboxSink){aim_sink_make(&routine, caller), share};
	return &sink->base;
}

/*
 * Put the rows of those AimQueuedMatches that emit one into the outbox, instead of inserting them.
 */
void
aim_outbox_add_emitted(AimGuard *guard, const AimMatrix *share, const List *matches,
					   int chain_depth)
{
	StringInfo records = makeStringInfo();
	TupleTableSlot *slot = NULL;
	ListCell *cell;

	foreach (cell, matches)
	{
		const AimQueuedMatch *match = lfirst(cell);
		const AimEmitTarget *target = match->emitted.target;

		if (target == NULL)
			continue;
		if (slot == NULL || slot->tts_tupleDescriptor != target->desc)
			slot = MakeSingleTupleTableSlot(target->desc, &TTSOpsMinimalTuple);
		slot_getallattrs(ExecStoreMinimalTuple(match->emitted.data.data, slot, false));
		aim_guard_become(guard, target->owner, target->zone);

		pq_sendbyte(records, AIM_OUTBOX_EMITTED);
		put_text(records, aim_campaign_name(match->firing.campaign));
		pq_sendint32(records, match->firing.campaign->version);
		pq_sendbyte(records, chain_depth);
		pq_sendint16(records, target->desc->natts);
		for (int i = 0; i < target->desc->natts; i++)
			put_text(records, slot->tts_isnull[i]
								  ? NULL
								  : aim_text_form_write(TupleDescAttr(target->desc, i)->atttypid,
														slot->tts_values[i]));
	}
	store(share, records);
}

/* Append a time that is given as text. */
static void
put_time(StringInfo records, const char *text)
{
	pq_sendint64(records, DatumGetTimestampTz(DirectFunctionCall3(
							  timestamptz_in, CStringGetDatum(text), ObjectIdGetDatum(InvalidOid),
							  Int32GetDatum(-1))));
}

/*
 * Move a share's rows of aim_firing or aim_withheld to its outbox, oldest first.  "withheld_sql"
 * gives a row's AimWithheld.
 */
static void
take_table(const AimMatrix *share, Oid relid, const char *withheld_sql)
{
	const char *sql = psprintf(
		"WITH taken AS (DELETE FROM %1$s WHERE id IN (SELECT id FROM %1$s WHERE matrix = "
		"'%2$u'::regclass ORDER BY id LIMIT 1000 FOR UPDATE) AND matrix = '%2$u'::regclass "
		"RETURNING *) "
		"SELECT %3$s, coalesce(version, 0), event_time, fired_at, campaign, reward, key, event, "
		"attributes FROM taken ORDER BY id",
		aim_relation_sql(relid), share->relid, withheld_sql);
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim outbox", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	const List *rows;

	while ((rows = aim_sql_run_privileged(sql)) != NIL)
	{
		StringInfo records = makeStringInfo();
		ListCell *cell;

		foreach (cell, rows)
		{
			const List *row = lfirst(cell);

			pq_sendbyte(records, AIM_OUTBOX_FIRING);
			pq_sendbyte(records, (uint8) aim_sql_number(row, 0));
			pq_sendint32(records, (uint32) aim_sql_number(row, 1));
			put_time(records, lthird(row));
			put_time(records, lfourth(row));
			for (int i = 4; i < list_length(row); i++)
				put_text(records, list_nth(row, i));
			if (records->len >= AIM_OUTBOX_ROW_BYTES)
				store(share, records);
		}
		store(share, records);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}

/*
 * Move the firings that wait on a node to the outbox of their share, which has just become
 * asynchronous.  Its consumers will look for them on the coordinator.  Call this in a sandbox.
 */
void
aim_outbox_take_waiting(const AimMatrix *share)
{
	take_table(share, aim_extension()->firing_table, psprintf("%d", AIM_NOT_WITHHELD));
	take_table(share, aim_extension()->withheld_table,
			   psprintf("CASE reason WHEN 'shadow' THEN %d ELSE %d END", AIM_WITHHELD_SHADOW,
						AIM_WITHHELD_HOLDOUT));
}
