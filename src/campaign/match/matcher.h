/*
 * matcher.h
 *		The state for checking one matrix's campaigns during a statement.
 */
#ifndef AIM_CAMPAIGN_MATCH_MATCHER_H
#define AIM_CAMPAIGN_MATCH_MATCHER_H

#include "campaign/counters/pending_counts.h"
#include "campaign/match/bit_counters.h"
#include "campaign/match/probe.h"

/* What a statement has warned of, so that it gives each warning only once. */
typedef struct AimWarnings
{
	MemoryContext context; /* for "positions" */
	Bitmapset *positions;  /* of the campaigns that have failed, as in AimCandidate */
	bool has_unchecked;
	bool has_no_row;  /* see aim_matcher_report_no_row() */
	uint64 statement; /* as for aim_matcher_warn_unchecked() */
	bool is_decision; /* if so, it is an error if a live campaign cannot judge an event */
} AimWarnings;

/* What a matcher adds to the counters of its campaigns. */
typedef enum AimCounting
{
	AIM_COUNT_MATCHES_AND_ERRORS,
	AIM_COUNT_ERRORS, /* for a timer's recheck, whose matches its scan has counted */
} AimCounting;

typedef struct AimMatcher
{
	MemoryContext context;
	AimMatrix *matrix;
	AimProbe probe; /* its binding is valid only until the statement's actions run */
	bool is_timed;	/* are its campaigns timers? */
	AimPendingCounts *pending;
	AimCounting counting;
	AimWarnings *warnings;

	/* The rest is private to matcher.c and evaluate.c. */
	bool uses_index;		 /* aim.campaign_index, read once: a condition could change it */
	int *visits;			 /* the blocks to probe for the current match context */
	AimBitCounters **counts; /* matches that "pending" lacks, by block; made when first needed */
	AimBitCounters **unchecked_counts; /* likewise; the array too is made when first needed */
	int ncounted;					   /* how many match contexts those counts are of */
} AimMatcher;

/*
 * A function that is told of each warning, so that a node can pass it on to its coordinator.  One
 * of an unchecked campaign has ERRCODE_WARNING.
 */
typedef void (*AimWarningHook)(const AimMatrix *matrix, const char *campaign,
							   const ErrorData *error);
extern AimWarningHook aim_matcher_warning_hook;

extern void aim_matcher_init(AimMatcher *matcher, AimBinding *binding, TupleDesc source,
							 AimPendingCounts *pending, AimCounting counting,
							 AimWarnings *warnings);
extern void aim_matcher_count(AimMatcher *matcher);
extern bool aim_matcher_aborts(const AimMatcher *matcher, const AimCampaign *campaign,
							   bool has_event);
extern void aim_matcher_report(AimMatcher *matcher, int position, const AimCampaign *campaign,
							   bool has_event, const ErrorData *error);
extern void aim_matcher_report_unchecked(AimMatcher *matcher, int block, const uint64 *campaigns);
extern void aim_matcher_report_past_end(const AimMatcher *matcher, const AimCampaign *campaign);
extern void aim_matcher_report_no_row(const AimMatcher *matcher, const AimCampaign *campaign);
extern void aim_matcher_warn_unchecked(const AimMatrix *matrix, const char *campaign, bool is_timed,
									   uint64 statement);
extern void aim_matcher_warn(const AimMatrix *matrix, const char *campaign, const ErrorData *error,
							 bool is_timed);

/* Note that a campaign has failed for a match context, or is unchecked; see firing/repeats.c. */
static inline void
aim_match_context_note_failure(AimMatchContext *match, const AimCampaign *campaign)
{
	if (match->event_id != NULL && campaign->mode == AIM_MODE_LIVE)
		match->failed = campaign;
}

#endif
