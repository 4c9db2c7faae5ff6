/*
 * watch.h
 *		Showing profiles to timer campaigns.
 */
#ifndef AIM_WATCH_H
#define AIM_WATCH_H

#include "campaign/matcher.h"
#include "catalog/share.h"

/* Timers of one matrix that have one owner, and so see the same rows of the dimension. */
typedef struct AimTimers
{
	Oid owner;
	int count;
	int64 *ids;	 /* in rising order */
	bool aborts; /* on an error; then it is the only one, so as to spoil no other's check */
} AimTimers;

/* Such timers at one moment.  It lasts for a statement. */
typedef struct AimWatch
{
	AimSightings sightings;
	AimMatrix *matrix;
	AimStore *store;
	AimMatcher *matcher;
	AimScene *scene;
	List *campaigns; /* those that are still timers of that owner */
	TimestampTz clock;

	/* For watch.c alone. */
	TimestampTz idle_through;
	List *neighbors;
	const AimShare *share;
	TupleTableSlot *event;
} AimWatch;

extern AimWatch *aim_watch_begin(AimMatrix *matrix, AimStore *store, const AimTimers *timers,
								 AimFiringWriter *firings);
extern AimSighting *aim_watch_sight(AimWatch *watch, AimGlimpse glimpse, bool is_listed);
extern int aim_watch_ended_matches(const AimWatch *watch, const AimSighting *sighting,
								   int64 *marks);

static inline AimBox
aim_sighting_marks(const AimSighting *sighting)
{
	return sighting->glimpses[AIM_SUBJECT_PROFILE].profile->boxes[AIM_REF_MARKS];
}

#endif /* AIM_WATCH_H */
