/*
 * unchecked.h
 *		Leaving out the campaigns that name a window which could not be read.
 */
#ifndef AIM_CAMPAIGN_MATCH_UNCHECKED_H
#define AIM_CAMPAIGN_MATCH_UNCHECKED_H

#include "campaign/match/block_probe.h"
#include "campaign/match/matcher.h"

extern Bitmapset *aim_unchecked_dependent_columns(const AimMatchInput *input, int group);
extern void aim_unchecked_find(AimMatcher *matcher, AimMatchContext *match);

/* Take a match context's unchecked campaigns out of what the index has found in one block. */
static inline void
aim_unchecked_leave_out(const AimMatchContext *match, int block, AimBlockMatch *result)
{
	for (int word = 0; unlikely(match->unchecked != NULL) && word < AIM_BLOCK_WORDS; word++)
	{
		result->sure[word] &= ~match->unchecked[block * AIM_BLOCK_WORDS + word];
		result->unsure[word] &= ~match->unchecked[block * AIM_BLOCK_WORDS + word];
	}
}

/*
 * Return the bitset of a block's campaigns that a match context is for, or NULL if it is for all.
 */
static inline const uint64 *
aim_match_context_checked(const AimMatchContext *match, int block)
{
	if (unlikely(match->checked != NULL))
		return match->checked + (Size) block * AIM_BLOCK_WORDS;
	return unlikely(match->old_event != NULL)
			   ? match->matcher->probe.binding->blocks[block].block->on_update
			   : NULL;
}

#endif
