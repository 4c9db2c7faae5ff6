/*
 * block.h
 *		A block of the campaign index: up to 512 campaigns, compiled into one flat object.
 *
 * A block has an *axis* for each operand that its campaigns compare with constants.  The constants
 * *cut* the axis into intervals, and each interval has a *row*: a bitset of the conjuncts that it
 * does not rule out.  See campaign/README.
 */
#ifndef AIM_CAMPAIGN_INDEX_BLOCK_H
#define AIM_CAMPAIGN_INDEX_BLOCK_H

#include "campaign/index/compile.h"

#define AIM_BLOCK_CAMPAIGNS 512
#define AIM_BLOCK_WORDS (AIM_BLOCK_CAMPAIGNS / 64)
#define AIM_VECTOR_WORDS 4
#define AIM_MAX_ROW_WORDS (AIM_MAX_CONJUNCTS * AIM_BLOCK_WORDS)

/* Rows are laid out for a block that starts on a multiple of this. */
#define AIM_BLOCK_ALIGNMENT 64

/* How many cuts an ordinal is compared with, without branching, once its bucket is known. */
#define AIM_NEAR_CUTS 2

#define AIM_NO_ENTRY (-1)

/*
 * The cuts and rows of one operand in a block.
 *
 * If the operand has ordinals, the cuts are int64s, followed by AIM_NEAR_CUTS of PG_INT64_MAX.
 * From the first cut to past the last, the axis is divided into buckets of equal width, and
 * "bucket_starts" says how many cuts come before each.
 *
 * Otherwise the cuts are AimCuts, in which a Datum that is a pointer is stored as an offset.
 */
typedef struct AimAxis
{
	int32 ncuts;
	AimOffset cuts;
	AimOffset rows;	   /* one before the first cut, one after each, and one for NULL */
	AimOffset users;   /* a row: the conjuncts that have a predicate on it */
	AimOffset operand; /* an AimOperandSpec */

	AimOffset bucket_starts; /* an int32 for each bucket, and one more */
	uint32 last_bucket;
	int32 bucket_bits; /* log2 of a bucket's width */
	int64 origin;	   /* the start of the first bucket, which also takes all below it */
} AimAxis;

/*
 * A conjunct's predicate on an eager axis, in a form that can be tested without that axis's rows.
 * One with more than two cuts is no range, and does need them.
 */
typedef struct AimRangeTest
{
	int64 low; /* the range has both these ordinals */
	int64 high;
	int32 axis;
	bool is_range;
	bool holds_outside; /* it holds outside the range, and not in it */
	bool holds_for_null;
} AimRangeTest;

/* Where in a block one campaign's AimCampaign and columns are. */
typedef struct AimBlockMember
{
	int64 id;
	AimOffset campaign;
	AimOffset columns; /* an AimColumnRef for each column that it names */
	int32 ncolumns;
	int32 nshown; /* as in AimCompiled */
	AimPatternSummary summary;
} AimBlockMember;

/* A once_per that some campaign of a block judges by its group's mark. */
typedef struct AimGroupWindow
{
	int64 group;
	AimWindow once_per;
} AimGroupWindow;

/*
 * The header of a block.
 *
 * A row has a bit for each conjunct, and is divided into *planes*: plane n has the nth conjunct of
 * each campaign, at that campaign's bit.  The campaigns with the most conjuncts come first, so each
 * plane can end with the last campaign that needs it.
 */
typedef struct AimBlock
{
	uint32 size_bytes;
	int32 ncampaigns;
	int32 naxes;
	int32 neager;	 /* the axes of eager operands come first, and computed ones last */
	int32 entry;	 /* an axis on which every conjunct is bounded, or AIM_NO_ENTRY */
	int32 row_words; /* a multiple of AIM_VECTOR_WORDS */
	int32 nplanes;
	uint8 plane_words[AIM_MAX_CONJUNCTS];
	AimOffset axes;
	AimOffset all;	 /* a row: the conjuncts that exist */
	AimOffset exact; /* a row: the conjuncts that are exact */
	AimOffset
		tests; /* if there is an entry: an AimRangeTest for each other eager predicate, by bit */
	AimOffset test_starts; /* then too: an int32 for each bit of a row, and one more */
	AimOffset members;	   /* an AimBlockMember for each campaign, by bit */
	AimOffset columns;	   /* every column that the campaigns name, once each */
	int32 ncolumns;
	AimOffset group_windows; /* each distinct AimGroupWindow */
	int32 ngroup_windows;
	bool closes_profiles;			  /* true if a live campaign has closes_profile */
	bool has_groups;				  /* likewise a group */
	bool has_emit;					  /* likewise emit */
	uint64 can_fire[AIM_BLOCK_WORDS]; /* the live and shadow campaigns that are checked on events */
	uint64 on_change[AIM_BLOCK_WORDS]; /* those of them that have on_change */
	uint64 on_update[AIM_BLOCK_WORDS]; /* the campaigns, live or not, that have on_update */
	uint64 limited[AIM_BLOCK_WORDS];   /* the campaigns with a valid_from or a valid_to */
} AimBlock;

extern AimBlock *aim_block_build(List *members, const AimOperand *entry);

/* Return a block's axis by its number. */
static inline const AimAxis *
aim_block_axis(const AimBlock *block, int number)
{
	return (const AimAxis *) aim_flat_at(block, block->axes) + number;
}

/* Return the member that has this bit. */
static inline const AimBlockMember *
aim_block_member(const AimBlock *block, int bit)
{
	return (const AimBlockMember *) aim_flat_at(block, block->members) + bit;
}

/* Return the campaign that has this bit.  It points into the block. */
static inline const AimCampaign *
aim_block_campaign(const AimBlock *block, int bit)
{
	return aim_flat_at(block, aim_block_member(block, bit)->campaign);
}

/* Return an ordinal's bucket.  One outside the axis's range goes to the first or last bucket. */
static inline uint32
aim_axis_bucket(const AimAxis *axis, int64 ordinal)
{
	uint64 bucket = ((uint64) Max(ordinal, axis->origin) - axis->origin) >> axis->bucket_bits;

	return Min(bucket, axis->last_bucket);
}

/* Return a cut of an axis, by its number.  "operand" must be the axis's operand. */
static inline AimCut
aim_block_cut(const AimBlock *block, const AimAxis *axis, const AimOperand *operand, int number)
{
	AimCut cut;

	if (operand->spec->has_ordinals)
		return (AimCut){((const int64 *) aim_flat_at(block, axis->cuts))[number]};
	cut = ((const AimCut *) aim_flat_at(block, axis->cuts))[number];
	if (!operand->by_value)
		cut.word = (int64) PointerGetDatum(aim_flat_at(block, cut.word));
	return cut;
}

/* Return the mask for a bit of a bitset, within its word number / 64. */
static inline uint64
aim_bit(int number)
{
	return UINT64CONST(1) << number % 64;
}

#endif
