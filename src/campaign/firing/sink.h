/*
 * sink.h
 *		Where firings go.
 *
 * A sink numbers the firings of one statement, and takes those that it wants.  Live events and
 * timers use the table sink or the outbox sink, backtests the result sink, and dry runs the caller
 * sink.  Any of them also passes the firings on to a caller that has asked for them.
 */
#ifndef AIM_CAMPAIGN_FIRING_SINK_H
#define AIM_CAMPAIGN_FIRING_SINK_H

#include "campaign/firing/caller.h"
#include "nodes/execnodes.h"

#include "campaign/firing/action_queue.h"

typedef struct AimSink AimSink;

typedef struct AimSinkRoutine
{
	/* Return how much it needs of a campaign's firing. */
	AimFiringDetail (*wants)(const AimSink *sink, const AimCampaign *campaign,
							 AimWithheld withheld);

	/* Return the id for a new firing. */
	int64 (*next_id)(AimSink *sink);

	/*
	 * Take a list of AimFirings, of which it may not want all.  This is called outside any sandbox.
	 */
	void (*write)(AimSink *sink, const List *firings);

	/* Finish writing, which may run triggers.  NULL if there is nothing to do. */
	void (*end)(AimSink *sink);

	/* If false, a campaign with an action or emit fires as if it had neither. */
	bool delivers;
} AimSinkRoutine;

/* Each kind of sink has this as its first member. */
struct AimSink
{
	const AimSinkRoutine *routine;
	AimCaller *caller; /* NULL if none has asked */
	AimJsonBuilder json;
	List *emit_targets;		/* see emit.c */
	List *unwritten;		/* firings that wait for aim_sink_write() */
	AimActionQueue actions; /* matches that wait for aim_deliver_actions() */
};

/* table_sink.c */
extern AimSink *aim_table_sink_begin(AimCaller *caller);
extern int64 aim_table_sink_next_id(AimSink *sink);

/* outbox_sink.c */
extern AimSink *aim_outbox_sink_begin(const AimMatrix *share, AimCaller *caller);

/* result_sink.c */
extern AimSink *aim_result_sink_begin(ReturnSetInfo *result, int64 campaign);

/* caller_sink.c */
extern AimSink *aim_caller_sink_begin(AimCaller *caller);

/* Return the common part of a new sink, which allocates in the current memory context. */
static inline AimSink
aim_sink_make(const AimSinkRoutine *routine, AimCaller *caller)
{
	return (AimSink){.routine = routine,
					 .caller = caller,
					 .json.context = CurrentMemoryContext,
					 .actions.context = CurrentMemoryContext};
}

/*
 * Create the sink for a live statement.  "matrix" is any of those whose campaigns it checks, or
 * NULL if there is none.
 */
static inline AimSink *
aim_sink_begin_live(const AimMatrix *matrix, AimCaller *caller)
{
	return matrix != NULL && aim_matrix_has_outbox(matrix) ? aim_outbox_sink_begin(matrix, caller)
														   : aim_table_sink_begin(caller);
}

/* Return how much a sink and its caller need of a campaign's firing. */
static inline AimFiringDetail
aim_sink_wants(const AimSink *sink, const AimCampaign *campaign, AimWithheld withheld)
{
	AimFiringDetail own = sink->routine->wants(sink, campaign, withheld);

	return sink->caller != NULL && withheld == AIM_NOT_WITHHELD ? Max(own, sink->caller->wants)
																: own;
}

/* Return the id for a new firing. */
static inline int64
aim_sink_next_id(AimSink *sink)
{
	return sink->routine->next_id(sink);
}

/* Give a firing to a sink.  It and the current memory context must last until aim_sink_write(). */
static inline void
aim_sink_add(AimSink *sink, AimFiring *firing)
{
	sink->unwritten = lappend(sink->unwritten, firing);
}

/* Write the firings that have been added.  Call this outside any sandbox. */
static inline void
aim_sink_write(AimSink *sink)
{
	if (sink->unwritten != NIL)
		sink->routine->write(sink, sink->unwritten);
	for (int i = 0; sink->caller != NULL && i < list_length(sink->unwritten); i++)
		aim_caller_add(sink->caller, list_nth(sink->unwritten, i));
	sink->unwritten = NIL;
}

/* End a sink that has written all its firings.  Its action queue stays valid. */
static inline void
aim_sink_end(AimSink *sink)
{
	Assert(sink->unwritten == NIL);
	if (sink->routine->end != NULL)
		sink->routine->end(sink);
}

#endif
