/*
 * matcher.h
 *		What a statement keeps while its events are checked against campaigns.
 *
 * settle.c does the checking, and describes its three passes.
 */
#ifndef AIM_MATCHER_H
#define AIM_MATCHER_H

#include "utils/memutils.h"

#include "campaign/closing.h"
#include "campaign/counts.h"
#include "campaign/firing.h"
#include "campaign/journal.h"
#include "campaign/probe.h"
#include "campaign/tally.h"
#include "store/writes.h"
#include "window/period.h"

/* The most that are settled together, for each of a matcher's first few blocks. */
#define AIM_MANY_SIGHTINGS 256

/* So many once_per windows have their horizons remembered. */
#define AIM_KEPT_HORIZONS 8

/* One matrix's part in a statement. */
typedef struct AimMatcher
{
	MemoryContext context;
	AimMatrix *matrix;
	AimWriteSet *writes;
	AimProbe probe; /* its binding is good only until the statement's actions run */
	AimJournal journal;
	AimClosing *closing; /* NULL if there are no events, or no campaign closes a profile */
	bool is_timed;
	bool counts_matches;
	int most_sightings; /* that should be settled together */
	Bitmapset *warned;	/* the seats of the campaigns whose errors have been reported */

	/* A rehearsal has neither of these. */
	AimEdition *edition;
	AimTally *tally;

	/* For matcher.c and settle.c alone. */
	bool uses_index;	/* a condition could change the setting */
	int *visits;		/* the blocks for the current sighting */
	AimCounts **counts; /* by block; made when first needed */
	int ncounted;		/* events in them */

	/* For policy.c alone. */
	AimWindow windows[AIM_KEPT_HORIZONS];
	AimHorizon horizons[AIM_KEPT_HORIZONS];
	uint32 nwindows;
	int64 nrehearsed; /* firings */
} AimMatcher;

typedef enum AimOutcome
{
	AIM_OUTCOME_SURE, /* the index says that it matches */
	AIM_OUTCOME_UNSURE,
	AIM_OUTCOME_CONFIRMED, /* the executor does */
} AimOutcome;

typedef struct AimCandidate
{
	AimSighting *sighting;
	int64 id;
	int seat; /* the number of its block in the binding, and its bit, in one number */
	AimOutcome outcome;
} AimCandidate;

/* The sightings of one source's events that are yet to be settled. */
typedef struct AimSightings
{
	MemoryContext context; /* for them; reset when they have been */
	AimFiringWriter *firings;
	List *sightings;

	/* The last pass, if it is not just the policy's. */
	void (*conclude)(struct AimSightings *kept, void *arg);
	void *conclude_arg;

	/* Where asking the index stands. */
	int next_sighting;
	bool has_turned;
	int nvisits; /* negative until they are listed */
	int next_visit;

	AimCandidate *candidates;
	int ncandidates;
	int candidates_capacity;
	bool any_unsure;
} AimSightings;

extern AimMatcher *aim_matcher_begin(AimMatrix *matrix, AimWriteSet *writes, TupleDesc source,
									 AimJournal journal);
extern AimMatcher *aim_matcher_begin_timers(AimBinding *binding, AimEdition *edition,
											AimStore *store);
extern AimMatcher *aim_matcher_begin_rehearsal(AimBinding *binding, AimWriteSet *writes,
											   TupleDesc source);
extern void aim_matcher_count(AimMatcher *matcher);
extern void aim_matcher_report(AimMatcher *matcher, int seat, const AimCampaign *campaign,
							   const ErrorData *error);
extern void aim_matcher_warn(const AimMatrix *matrix, const char *campaign, const ErrorData *error,
							 bool is_timed);

/* Hears of each warning, so that a node can pass it on. */
typedef void (*AimWarningHook)(const AimMatrix *matrix, const char *campaign,
							   const ErrorData *error);
extern AimWarningHook aim_matcher_warning_hook;

extern void aim_sightings_begin(AimSightings *kept, AimFiringWriter *firings);
extern void aim_sightings_recover(const AimSightings *kept);
extern void aim_sightings_clear(AimSightings *kept);

static inline AimBoundBlock *
aim_candidate_block(const AimCandidate *candidate)
{
	return &candidate->sighting->matcher->probe.binding
				->blocks[candidate->seat / AIM_BLOCK_CAMPAIGNS];
}

static inline int
aim_candidate_bit(const AimCandidate *candidate)
{
	return candidate->seat % AIM_BLOCK_CAMPAIGNS;
}

static inline const AimCampaign *
aim_candidate_campaign(const AimCandidate *candidate)
{
	return aim_block_campaign(aim_candidate_block(candidate)->block, aim_candidate_bit(candidate));
}

/* They should be settled once this says so, while they are still in the CPU's cache. */
static inline bool
aim_sightings_are_many(const AimSightings *kept)
{
	const AimMatcher *matcher =
		kept->sightings != NIL ? ((const AimSighting *) llast(kept->sightings))->matcher : NULL;

	return list_length(kept->sightings) >=
			   (matcher != NULL ? matcher->most_sightings : AIM_MANY_SIGHTINGS) ||
		   MemoryContextMemAllocated(kept->context, false) > (Size) 4 * 1024 * 1024;
}

#endif /* AIM_MATCHER_H */
