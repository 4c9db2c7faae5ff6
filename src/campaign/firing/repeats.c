/*
 * repeats.c
 *		Answering a repeated event with the firings of the first.
 *
 * A sender that has lost the answer to aim_ingest() or aim_decide() sends the events again.  They
 * are skipped by their ids, but to return no firing would read as "nothing fired".  A consumer may
 * have taken the rows of aim_firing by then, so a profile keeps a summary of each firing beside its
 * event's id.  It likewise keeps the name of a live campaign that could not judge the event, since
 * the firings are then no decision.  Nor is there one for an event that has bypassed the campaigns,
 * which its id records, or for one whose firings release 1.0 did not keep.
 *
 * Those are collected only for a statement whose caller will return them.  So a COPY of repeated
 * events takes no memory for them.
 */
#include "postgres.h"

#include "access/xact.h"
#include "executor/tuptable.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/fmgrprotos.h"
#include "utils/timestamp.h"

#include "campaign/firing/id_ranges.h"
#include "campaign/firing/repeats.h"
#include "campaign/table/table.h"

/* Keep a firing with its event's id in a claimed profile.  "event" is that event's own entry. */
void
aim_repeats_remember(AimBatch *batch, AimWrite *write, uint64 key_word, const AimEventId *event,
					 const AimFiring *firing)
{
	const AimCampaign *campaign = firing->campaign;
	Datum reward = firing->values[AIM_FIRING_REWARD];
	AimEventId entry = *event;

	entry.firing_id = DatumGetInt64(firing->values[AIM_FIRING_ID]);
	entry.version = campaign->version;
	entry.priority = campaign->priority;
	entry.campaign = aim_campaign_name(campaign);
	if (campaign->score != 0)
		entry.score = DatumGetCString(DirectFunctionCall1(
			numeric_out, PointerGetDatum(aim_flat_at(campaign, campaign->score))));
	if (reward != (Datum) 0)
		entry.reward = DatumGetCString(DirectFunctionCall1(jsonb_out, reward));
	aim_batch_apply(batch, write,
					&(AimRecord){AIM_RECORD_FIRING, key_word, event->time, .firing = &entry});
}

/*
 * Record with an event's id, in a claimed profile, that a live campaign has failed for the event or
 * was unchecked.
 */
void
aim_repeats_remember_failure(AimBatch *batch, uint32 write, uint64 key_word,
							 const AimEventId *event, const AimCampaign *campaign)
{
	AimWrite *claimed = &batch->writes->writes[write];
	AimEventId entry = *event;

	/* An action may have deleted the profile, and the event's id with it. */
	if (!aim_store_profile_exists(claimed->version))
		return;
	entry.firing_id = AIM_NO_FIRING;
	entry.version = campaign->version;
	entry.campaign = aim_campaign_name(campaign);
	aim_batch_apply(batch, claimed,
					&(AimRecord){AIM_RECORD_FIRING, key_word, event->time, .firing = &entry});
}

/*
 * Make the summary of a firing that a profile has kept, in the current memory context.  "key" is a
 * jsonb.
 */
AimFiringSummary *
aim_repeats_summarize(const AimEventId *entry, Oid matrix, Datum key)
{
	AimFiringSummary *summary = palloc(sizeof(AimFiringSummary));

	*summary = (AimFiringSummary){matrix,
								  entry->campaign,
								  entry->priority,
								  .id = entry->firing_id,
								  .version = entry->version,
								  .event_time = entry->time,
								  .key = key};
	if (entry->score != NULL)
		summary->score = DirectFunctionCall3(numeric_in, CStringGetDatum(entry->score),
											 ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1));
	if (entry->reward != NULL)
		summary->reward = DirectFunctionCall1(jsonb_in, CStringGetDatum(entry->reward));
	return summary;
}

/* Convert a profile's key to JSON, as it is spelled in its version. */
static Datum
key_to_json(AimCaller *caller, AimBatch *batch, const AimObject *version, uint64 key_word)
{
	const AimKeyDesc *desc = batch->matrix->key;
	Datum key;

	if (!desc->direct)
		key_word = PointerGetDatum(
			aim_box_at(&batch->writes->store->pool, version->refs[AIM_REF_KEY]).data);
	aim_batch_enter_sandbox(batch);
	key = aim_json_from_key(&caller->json, desc, key_word);
	aim_batch_leave_sandbox(batch);
	return key;
}

/* Raise an error if a matrix has a live campaign that is checked at events. */
static void
refuse_unknown_answer(const AimMatrix *matrix)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);

	while (aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);

		if (campaign->mode == AIM_MODE_LIVE && campaign->check_every_us == AIM_ON_EVENTS &&
			!campaign->has_at_end_of)
			ereport(
				ERROR, errcode(ERRCODE_DATA_EXCEPTION),
				errmsg("cannot decide on a repeated event for which matrix \"%s\" has no answer",
					   matrix->name),
				errdetail("An event with this id came with a history, while aim.campaigns was "
						  "off, or under release 1.0."));
	}
	aim_campaign_scan_end(&scan);
}

/*
 * Collect the firings that a claimed profile keeps for an event that it has skipped as a repeat.
 * Those of the same statement are left out.  For a decision, raises an error unless the live
 * campaigns are known to have judged the first event.  Leaves garbage in the current memory
 * context.
 */
void
aim_repeats_add(AimCaller *caller, AimBatch *batch, const AimWrite *write, uint64 key_word,
				const AimInputs *inputs)
{
	AimPool *pool = &batch->writes->store->pool;
	AimObject *version = aim_object_at(pool, write->version);
	AimAnswer answer =
		aim_event_ids_answer(batch->matrix->layout->event_ids, pool, version, inputs);
	Datum key = (Datum) 0;
	ListCell *cell;

	if (answer.is_unknown && caller->wants == AIM_DETAIL_SUMMARY)
		refuse_unknown_answer(batch->matrix);
	caller->has_repeated = true;
	foreach (cell, answer.firings)
	{
		const AimEventId *entry = lfirst(cell);

		if (entry->firing_id == AIM_NO_FIRING && caller->wants == AIM_DETAIL_SUMMARY)
			ereport(
				ERROR, errcode(ERRCODE_DATA_EXCEPTION),
				errmsg("cannot decide on a repeated event that campaign \"%s\" of matrix \"%s\" "
					   "could not judge",
					   entry->campaign, batch->matrix->name),
				errdetail("The campaign failed or was not checked when an event with this id was "
						  "inserted."));
		if (entry->firing_id == AIM_NO_FIRING)
			continue;

		/* A profile that has come from another node may have had the same id there. */
		if (entry->arrived_at >= GetCurrentStatementStartTimestamp() &&
			aim_id_ranges_contain(caller->ids, entry->firing_id))
			continue;
		if (key == (Datum) 0)
			key = key_to_json(caller, batch, version, key_word);
		aim_caller_append(caller, &caller->repeats,
						  aim_repeats_summarize(entry, batch->matrix->relid, key));
	}
}

/* Order by id.  Profiles that have moved between nodes may have ids in common. */
static int
compare_repeats(const ListCell *a, const ListCell *b)
{
	const AimFiringSummary *left = lfirst(a);
	const AimFiringSummary *right = lfirst(b);

	if (left->id != right->id)
		return left->id < right->id ? -1 : 1;
	if (left->matrix != right->matrix)
		return left->matrix < right->matrix ? -1 : 1;
	if (left->event_time != right->event_time)
		return left->event_time < right->event_time ? -1 : 1;
	if (strcmp(left->campaign, right->campaign) != 0)
		return strcmp(left->campaign, right->campaign);
	return DatumGetInt32(DirectFunctionCall2(jsonb_cmp, left->key, right->key));
}

/*
 * List the summaries of the repeats, each once: the local ones by their ids, and then those of the
 * nodes.
 */
List *
aim_repeats_list(AimCaller *caller)
{
	List *distinct = NIL;
	ListCell *cell;

	list_sort(caller->repeats, compare_repeats);
	foreach (cell, caller->repeats)
		if (distinct == NIL || compare_repeats(list_last_cell(distinct), cell) != 0)
			distinct = lappend(distinct, lfirst(cell));
	return list_concat(distinct, caller->remote_repeats);
}

/* Add the repeats to a result of type aim_firing.  The columns that are not kept are NULL. */
void
aim_repeats_return(AimCaller *caller, const ReturnSetInfo *result)
{
	TupleTableSlot *slot;
	ListCell *cell;

	if (likely(caller->repeats == NIL && caller->remote_repeats == NIL))
		return;
	slot = MakeSingleTupleTableSlot(result->setDesc, &TTSOpsVirtual);
	foreach (cell, aim_repeats_list(caller))
	{
		const AimFiringSummary *repeat = lfirst(cell);
		AimFiring firing = {{
			[AIM_FIRING_ID] = Int64GetDatum(repeat->id),
			[AIM_FIRING_MATRIX] = ObjectIdGetDatum(repeat->matrix),
			[AIM_FIRING_CAMPAIGN] = CStringGetTextDatum(repeat->campaign),
			[AIM_FIRING_REWARD] = repeat->reward,
			[AIM_FIRING_KEY] = repeat->key,
			[AIM_FIRING_EVENT_TIME] = TimestampTzGetDatum(repeat->event_time),
			[AIM_FIRING_VERSION] = Int32GetDatum(repeat->version),
		}};

		CHECK_FOR_INTERRUPTS();

		aim_firing_store(&firing, slot);
		slot->tts_isnull[AIM_FIRING_FIRED_AT] = true;
		tuplestore_puttupleslot(result->setResult, slot);
	}
	ExecDropSingleTupleTableSlot(slot);
}
