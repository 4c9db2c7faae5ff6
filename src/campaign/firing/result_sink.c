/*
 * result_sink.c
 *		The sink that returns firings from a set-returning function, and leaves no other trace.
 */
#include "postgres.h"

#include "executor/tuptable.h"

#include "campaign/firing/sink.h"

typedef struct ResultSink
{
	AimSink base;
	ReturnSetInfo *result;
	int64 campaign;
	int64 last_id;
} ResultSink;

static AimFiringDetail
wants(const AimSink *sink, const AimCampaign *campaign, AimWithheld withheld)
{
	return campaign->id == ((const ResultSink *) sink)->campaign && withheld == AIM_NOT_WITHHELD
			   ? AIM_DETAIL_ROW
			   : AIM_DETAIL_NONE;
}

static int64
next_id(AimSink *sink)
{
	return ++((ResultSink *) sink)->last_id;
}

static void
return_firings(AimSink *sink, const List *firings)
{
	const ReturnSetInfo *result = ((ResultSink *) sink)->result;
	TupleTableSlot *slot = MakeSingleTupleTableSlot(result->setDesc, &TTSOpsVirtual);
	ListCell *cell;

	foreach (cell, firings)
		tuplestore_puttupleslot(result->setResult, aim_firing_store(lfirst(cell), slot));
	ExecDropSingleTupleTableSlot(slot);
}

/*
 * Create a sink, in the current memory context, that adds one campaign's firings to a materialized
 * result.  They are numbered from 1.
 */
AimSink *
aim_result_sink_begin(ReturnSetInfo *result, int64 campaign)
{
	static const AimSinkRoutine routine = {
		.wants = wants, .next_id = next_id, .write = return_firings, .delivers = false};
	ResultSink *sink = palloc(sizeof(ResultSink));

	*sink =
		(ResultSink){.base = aim_sink_make(&routine, NULL), .result = result, .campaign = campaign};
	return &sink->base;
}
