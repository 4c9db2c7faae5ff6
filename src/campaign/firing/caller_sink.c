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

/*
 * Return 0.  No stored firing has that id, so repeats.c never mistakes the firing of a repeated
 * event for one of this statement.
 */
static int64
next_id(AimSink *sink)
{
	return 0;
}

static void
discard(AimSink *sink, const List *firings)
{
}

/* Create the sink for a dry run, in the current memory context. */
AimSink *
aim_caller_sink_begin(AimCaller *caller)
{
	static const AimSinkRoutine routine = {
		.wants = wants, .next_id = next_id, .write = discard, .delivers = false};
	AimSink *sink = palloc(sizeof(AimSink));

	*sink = aim_sink_make(&routine, caller);
	return sink;
}
