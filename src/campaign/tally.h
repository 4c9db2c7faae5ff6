/*
 * tally.h
 *		What a transaction has to add to its campaigns' counters.
 */
#ifndef AIM_TALLY_H
#define AIM_TALLY_H

#define AIM_LAST_ERROR_BYTES 160

typedef struct AimCounter
{
	int64 campaign; /* its id */
	int64 matches;
	int64 firings;
	int64 errors;
	char last_error[AIM_LAST_ERROR_BYTES];
} AimCounter;

typedef struct AimCounts
{
	int64 matches;
	int64 firings;
	int64 errors;
	const char *last_error; /* may be NULL */
} AimCounts;

/* A stack with an entry for each subtransaction that has counted.  NULL is the empty one. */
typedef struct AimTally AimTally;

extern AimCounts *aim_tally_counts(AimTally **tally, uint32 position);
extern void aim_tally_error(AimTally **tally, uint32 position, const char *message);
extern void aim_tally_at_subcommit(AimTally **tally, int level);
extern void aim_tally_at_abort(AimTally **tally, int level);
extern void aim_tally_add_to(const AimTally *tally, AimCounter *counters);
extern void aim_counter_add(AimCounter *counter, const AimCounts *counts);

#endif /* AIM_TALLY_H */
