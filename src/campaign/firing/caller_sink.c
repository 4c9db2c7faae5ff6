/*
 * caller_sink.c
 *		The sink of a dry run, whose firings go to its caller alone.
 */
#include "postgres.h"

#include "campaign/firing/sink.h"

static AimFiringDetail
wants(const AimSink *sink, const AimCampaign *campaign, AimWithheld withheld)
{
	return AIM_DETAIL_NONE;
}

/* No firing has this id, so none of a repeated event is taken for the statement's own. */
static int64
next_id(AimSink *sink)
{
	return 0;
}

static void
discard(AimSink *sink, const List *firings)
{
}

/* Create such a sink in the current memory context. */
AimSink *
aim_caller_sink_begin(AimCaller *caller)
{
	static const AimSinkRoutine routine = {
		.wants = wants, .next_id = next_id, .write = discard, .delivers = false};
	AimSink *sink = palloc(sizeof(AimSink));

	*sink = aim_sink_make(&routine, caller);
	return sink;
}
