/*
 * firing.h
 *		Writing the rows of aim_firing.
 */
#ifndef AIM_FIRING_H
#define AIM_FIRING_H

#include "executor/tuptable.h"

#include "campaign/index.h"

typedef struct AimFiringWriter AimFiringWriter;

/* An event and the profile that it left, for which campaigns fire. */
typedef struct AimOccasion
{
	const AimMatrix *matrix;
	const AimIndex *index;
	const AimProfile *profile;
	uint64 key_word;
	TimestampTz time;
	TupleTableSlot *event;

	/* Made for the first firing, and shared by the rest. */
	Datum key_json;
	Datum event_json;
} AimOccasion;

extern AimFiringWriter *aim_firing_begin(CommandId statement);
extern void aim_firing_add(AimFiringWriter *writer, AimOccasion *occasion,
						   const AimCampaign *campaign);
extern void aim_firing_write(AimFiringWriter *writer);
extern void aim_firing_end(AimFiringWriter *writer);

#endif /* AIM_FIRING_H */
