/*
 * sieve.h
 *		Finding the campaigns of a block that an event matches.
 */
#ifndef AIM_SIEVE_H
#define AIM_SIEVE_H

#include "campaign/probe.h"

/* By campaign of a block. */
typedef struct AimBlockMatch
{
	uint64 sure[AIM_BLOCK_WORDS];	/* its condition is true */
	uint64 unsure[AIM_BLOCK_WORDS]; /* it may be */
} AimBlockMatch;

extern bool aim_sieve_block(AimProbe *probe, const AimBoundBlock *bound, AimBlockMatch *match);
extern void aim_sieve_batch(const AimQuickValues *quick, const AimBoundBlock *bound,
							AimBlockMatch *matches);

#endif /* AIM_SIEVE_H */
