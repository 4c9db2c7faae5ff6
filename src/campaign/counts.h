/*
 * counts.h
 *		How often each campaign of a block has matched.
 */
#ifndef AIM_COUNTS_H
#define AIM_COUNTS_H

#include "campaign/block.h"

/* The counts must be read and cleared before there are 2 to this power events in them. */
#define AIM_COUNT_SLICES 16

typedef struct AimCounts AimCounts;

extern AimCounts *aim_counts_create(MemoryContext context);
extern void aim_counts_clear(AimCounts *counts);
extern void aim_counts_add(AimCounts *counts, const uint64 *matches);
extern uint64 aim_counts_read(const AimCounts *counts, int word, int64 *by_bit);

#endif /* AIM_COUNTS_H */
