/*
 * matcher.h
 *		Checking a statement's events against campaigns.
 *
 * It goes in three passes.  aim_matcher_see() asks the index about each event as it is applied,
 * and keeps a copy of the profile if a campaign may fire.  When enough such *sightings* have
 * gathered, aim_residuals_decide() has the executor settle what the index could not, all in one
 * subtransaction.  Then aim_policy_fire() goes through them in order and writes the firings.
 */
#ifndef AIM_MATCHER_H
#define AIM_MATCHER_H

#include "nodes/execnodes.h"

#include "campaign/edition.h"
#include "campaign/firing.h"
#include "store/writes.h"

/* Match counts are added up in this many bit planes before they go to the tally. */
#define AIM_COUNT_PLANES 8

/* Told of the marks that an event sets, so that they can be logged.  Runs in the sandbox. */
typedef void (*AimMarksLogger)(void *log, uint64 key_word, TimestampTz fired_at,
							   const int64 *campaigns, int count);

/* One matrix's share of a statement. */
typedef struct AimMatcher
{
	AimMatrix *matrix;
	AimWriteSet *writes;
	AimMarksLogger log_marks;
	void *log;
	AimEdition *edition;
	const AimIndex *index;
	const uint64 *distrusted;

	AimProbe probe;
	bool reads_event;
	AimPeriod *periods; /* by once_per window, the last that was needed */
	uint64 (*counts)[AIM_COUNT_PLANES][AIM_BLOCK_WORDS]; /* by block */
	int ncounted;										 /* events in them */

	struct AimResidualRunner *residuals;
} AimMatcher;

/* An event that has just been applied to a profile. */
typedef struct AimSighting
{
	AimMatcher *matcher;
	AimWrite *write;
	uint64 key_word;
	TimestampTz time;
	MinimalTuple event;

	/* Set if it is kept. */
	AimProfile *profile;
	int first_candidate;
	int ncandidates;
} AimSighting;

typedef struct AimCandidate
{
	uint32 campaign; /* its position in the index */
	uint32 sighting;
	bool matches; /* false until that is known */
} AimCandidate;

/* The sightings of one source's events that are yet to be settled. */
typedef struct AimSightings
{
	MemoryContext statement_context;
	MemoryContext context; /* reset when they have been */
	TupleTableSlot *event_slot;
	AimFiringWriter *firings;

	AimSighting *sightings;
	int nsightings;
	int sightings_capacity;
	AimCandidate *candidates;
	int ncandidates;
	int candidates_capacity;
	bool any_unsure;
} AimSightings;

extern AimMatcher *aim_matcher_begin(AimMatrix *matrix, AimWriteSet *writes,
									 AimMarksLogger log_marks, void *log, TupleDesc source);
extern void aim_matcher_see(AimSightings *kept, const AimSighting *sighting, AimObject *version);
extern void aim_matcher_end(AimMatcher *matcher);

extern void aim_sightings_begin(AimSightings *kept, TupleTableSlot *event_slot,
								AimFiringWriter *firings);
extern void aim_sightings_settle(AimSightings *kept);

/* Memory is bounded by settling once this says so. */
static inline bool
aim_sightings_are_many(const AimSightings *kept)
{
	return kept->ncandidates >= 16384;
}

#endif /* AIM_MATCHER_H */
