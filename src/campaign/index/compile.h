/*
 * compile.h
 *		Compiling campaigns into the conjuncts from which blocks are built.
 */
#ifndef AIM_CAMPAIGN_INDEX_COMPILE_H
#define AIM_CAMPAIGN_INDEX_COMPILE_H

#include "campaign/index/normalize.h"
#include "campaign/table/table.h"

/* What the writers of a matrix must know of a pattern without parsing it.  Zero for a condition. */
typedef struct AimPatternSummary
{
	int64 within_us;
	bool matches_at_limit; /* does it end in NOT? */
	bool overlaps;		   /* true for TO NEXT ROW */
} AimPatternSummary;

/* A campaign on its way into a block. */
typedef struct AimCompiled
{
	const AimCampaign *campaign;
	int position; /* a number of the caller's choice */

	/* Set by aim_compile_all().  A timer, or a campaign that is off, has neither list. */
	List *conjuncts;
	AimColumnRef *columns; /* the columns and relations that it names */
	int ncolumns;
	int nshown; /* how many of those, at the start, its condition names */
	AimPatternSummary summary;
	bool is_broken; /* true if its condition could not be parsed */

	/* Set by aim_block_build(). */
	int bit;
} AimCompiled;

extern AimCompiled *aim_compiled_create(const AimCampaign *campaign, int position);
extern void aim_compile_all(const AimMatrix *matrix, AimOperandSet *operands,
							const List *campaigns);

#endif
