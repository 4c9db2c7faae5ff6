/*
 * index.h
 *		The campaign index: all campaigns of a matrix, compiled into one flat piece of memory.
 *
 * It holds offsets from its own start instead of pointers, so it can be copied to shared memory
 * as it is.  README explains how it works.
 */
#ifndef AIM_INDEX_H
#define AIM_INDEX_H

#include "campaign/normalize.h"
#include "campaign/table.h"

#define AIM_BLOCK_CAMPAIGNS 512
#define AIM_BLOCK_WORDS (AIM_BLOCK_CAMPAIGNS / 64)
#define AIM_VECTOR_WORDS 4
#define AIM_MAX_ROW_WORDS (AIM_MAX_CONJUNCTS * AIM_BLOCK_WORDS)

/* Rows are laid out for an index that starts on a multiple of this. */
#define AIM_INDEX_ALIGNMENT 64

/* How many cuts are compared with an ordinal in one go. */
#define AIM_NODE_CUTS 16

#define AIM_NO_ONCE_PER (-1)

typedef uint32 AimOffset;

typedef struct AimCampaign
{
	int64 id;
	TimestampTz valid_from;
	TimestampTz valid_to;
	Oid owner;
	AimMode mode;
	bool aborts_on_error;
	int32 once_per;		  /* a position in AimIndex.windows */
	AimOffset name;		  /* a text */
	AimOffset condition;  /* a C string */
	AimOffset reward;	  /* a jsonb; 0 for NULL */
	AimOffset attributes; /* the int32 numbers of those that it names */
	int32 nattributes;
} AimCampaign;

/*
 * What one value says about the conjuncts of a block.  The cuts are padded to whole nodes with the
 * highest ordinal.  One more node comes before them, with the first cut of each node but the first.
 */
typedef struct AimAxis
{
	int32 value; /* a position in AimIndex.values */
	int32 ncuts;
	AimOffset cuts; /* rising int64 ordinals; each starts an interval */
	AimOffset rows; /* one below the first cut, one from each, and one for NULL */
} AimAxis;

/*
 * A row has a bit for each conjunct.  Plane n is the words for the nth conjuncts of the campaigns.
 * Those with the most conjuncts come first, so that each plane can end where its campaigns do.
 */
typedef struct AimBlock
{
	int32 ncampaigns;
	int32 naxes;
	int32 row_words; /* a multiple of AIM_VECTOR_WORDS */
	int32 nplanes;
	uint8 plane_words[AIM_MAX_CONJUNCTS];
	AimOffset axes;
	AimOffset all;						   /* a row: the conjuncts that exist */
	AimOffset exact;					   /* a row */
	uint64 live[AIM_BLOCK_WORDS];		   /* by campaign */
	uint32 campaigns[AIM_BLOCK_CAMPAIGNS]; /* by bit, positions in AimIndex.campaigns */
} AimBlock;

typedef struct AimIndex
{
	uint32 size_bytes;
	int32 ncampaigns;
	int32 nvalues;
	int32 nwindows;
	int32 nblocks;
	AimOffset campaigns; /* in the order of their ids, with those that are off */
	AimOffset values;
	AimOffset windows;
	AimOffset blocks;
} AimIndex;

/* Room for matching an event. */
typedef struct AimProbe
{
	int64 *ordinals; /* by value; the caller fills in these two */
	bool *nulls;
	const uint64 **rows;
} AimProbe;

/* By campaign of a block. */
typedef struct AimBlockMatch
{
	uint64 sure[AIM_BLOCK_WORDS];	/* its condition is true */
	uint64 unsure[AIM_BLOCK_WORDS]; /* it may be */
} AimBlockMatch;

extern AimIndex *aim_index_build(const AimMatrix *matrix);
extern AimProbe aim_index_create_probe(const AimIndex *index);
extern void aim_index_match(const AimIndex *index, const AimBlock *block, const AimProbe *probe,
							AimBlockMatch *match);
extern const AimCampaign *aim_index_find_campaign(const AimIndex *index, int64 id);

static inline const void *
aim_index_at(const AimIndex *index, AimOffset offset)
{
	return (const char *) index + offset;
}

static inline const AimCampaign *
aim_index_campaign(const AimIndex *index, uint32 position)
{
	return (const AimCampaign *) aim_index_at(index, index->campaigns) + position;
}

static inline const AimBlock *
aim_index_block(const AimIndex *index, int number)
{
	return (const AimBlock *) aim_index_at(index, index->blocks) + number;
}

#endif /* AIM_INDEX_H */
