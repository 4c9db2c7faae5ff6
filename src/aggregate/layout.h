/*
 * layout.h
 *		A matrix's accumulators, grouped by window.
 *
 * An accumulator's "places" are the numbers of the words and references that it has in a version.
 */
#ifndef AIM_AGGREGATE_LAYOUT_H
#define AIM_AGGREGATE_LAYOUT_H

#include "nodes/pg_list.h"

#include "aggregate/aggregate.h"
#include "aggregate/event_ids.h"
#include "window/period.h"

/* The accumulators of one kind in a group, which one call of update() can serve. */
typedef struct AimAccumulatorRange
{
	const AimAccumulatorKind *kind;
	int naccumulators;
	AimAccumulator *accumulators;
} AimAccumulatorRange;

/* In place of a reference: the window has no retention, as no event can miss it. */
#define AIM_NO_RETENTION 0

/* In place of a length: each window has its default lateness. */
#define AIM_DEFAULT_LATENESS (-1)

/*
 * The accumulators over one window.  Those over a session that were added at different batches may
 * have seen different sessions, and so are separate groups.
 */
typedef struct AimWindowGroup
{
	AimWindow window;
	AimEvictionPolicy eviction; /* copied from the window's kind */
	bool aligned;				/* copied from the window's kind */
	bool is_delayed;
	AimWindow undelayed; /* the window without its delay; the same unless it is delayed */
	pg_tz *zone;
	const AimAccumulator *bounds; /* of a session; see session_bounds.c */
	AimPeriod period;	/* cache: that of the last event, which mostly holds the next too */
	AimHorizon horizon; /* cache: that of the profile which had the last event */
	int nranges;
	AimAccumulatorRange *ranges;

	/* For retention.c. */
	int retention;		 /* the reference of its retention, or AIM_NO_RETENTION */
	AimShape shape;		 /* just enough for its own accumulators */
	int collections_end; /* past the last reference of its collections, or 0 if it has none */
	AimHorizon retained_horizon; /* cache: as "horizon", of the retention */
	AimHorizon previous_horizon; /* cache: as "horizon", before that event */
} AimWindowGroup;

/* Loop over a group's accumulators.  The body must not use "break". */
#define AIM_GROUP_FOREACH(acc, group)                                                              \
	for (const AimAccumulatorRange *acc##_range = (group)->ranges;                                 \
		 acc##_range < (group)->ranges + (group)->nranges; acc##_range++)                          \
		for (const AimAccumulator *(acc) = acc##_range->accumulators;                              \
			 (acc) < acc##_range->accumulators + acc##_range->naccumulators; (acc)++)

/* Where a matrix's versions keep each accumulator.  Each backend builds its own. */
typedef struct AimLayout
{
	pg_tz *zone;
	AimShape shape;
	uint64 newest_since_batch;	  /* the greatest since_batch of any accumulator */
	uint64 pending_since_batch;	  /* that of the attribute that is being filled, or 0 */
	const AimEventIds *event_ids; /* NULL without an event_id */
	int64 lateness_us;			  /* or AIM_DEFAULT_LATENESS */
	int ngroups;
	AimWindowGroup *groups;
	const AimAccumulator **word_accumulators; /* by first word; NULL where none starts */
	const AimAccumulator **ref_accumulators;  /* by the reference of their box or their tree */
	const AimWindowGroup **ref_groups;		  /* by the reference of their retention */
	bool *counter_words; /* by word: true if it counts an accumulator's events */
} AimLayout;

/* What a layout must be told of an attribute */
typedef struct AimAttributeSpec
{
	const AimAggregate *aggregate;
	const AimArgument *arguments; /* as in AimAttribute; must last as long as the layout */
	const AimWindow *window;
	int filter;			/* the position of its FILTER in AimInputs */
	uint64 since_batch; /* it takes only the events of later batches */
	const int *at;		/* for each accumulator, as from aim_layout_give_places() */
	const int *extra;
	int retention; /* as in AimWindowGroup */
	int bounds;	   /* for a session, the place of AimWindowGroup.bounds */
} AimAttributeSpec;

extern AimLayout *aim_layout_create(pg_tz *zone, AimShape shape);
extern bool aim_layout_add_attribute(AimLayout *layout, const AimAttributeSpec *spec,
									 AimAttribute *attribute);
extern bool aim_layout_finish(AimLayout *layout);
extern int aim_layout_give_bounds(AimShape *shape);
extern void aim_layout_give_places(AimShape *shape, const AimAccumulatorKind *kind,
								   const AimWindow *window, int *at, int *extra);

/*
 * Return the accumulator of this kind at a place, which must be within the shape.  Return NULL if
 * the accumulator has been dropped.
 */
static inline const AimAccumulator *
aim_layout_accumulator(const AimLayout *layout, const AimAccumulatorKind *kind, uint32 at)
{
	return kind->nwords == 0 ? layout->ref_accumulators[at] : layout->word_accumulators[at];
}

/* Return how late an event can be, and still be judged by a group's window at an earlier time. */
static inline int64
aim_layout_lateness_us(const AimLayout *layout, const AimWindowGroup *group)
{
	return layout->lateness_us != AIM_DEFAULT_LATENESS
			   ? layout->lateness_us
			   : aim_period_default_lateness_us(&group->undelayed);
}

/* Return whether a reference, which must be within the shape, is one of a dropped attribute. */
static inline bool
aim_layout_ref_is_dropped(const AimLayout *layout, int at)
{
	return layout->ref_accumulators[at] == NULL && layout->ref_groups[at] == NULL;
}

/* Return the accumulator whose box is at this reference, or NULL if it is a tree's or unused. */
static inline const AimAccumulator *
aim_layout_box_accumulator(const AimLayout *layout, int at)
{
	const AimAccumulator *acc = layout->ref_accumulators[at];

	return acc != NULL && acc->kind->nwords == 0 && acc->at == at ? acc : NULL;
}

#endif
