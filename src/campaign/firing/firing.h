/*
 * firing.h
 *		Making the rows of aim_firing.
 */
#ifndef AIM_CAMPAIGN_FIRING_FIRING_H
#define AIM_CAMPAIGN_FIRING_FIRING_H

#include "campaign/firing/to_json.h"
#include "campaign/index/block.h"
#include "campaign/match/queue.h"
#include "campaign/match/reader.h"

/* The columns of aim_firing, from 0. */
typedef enum AimFiringColumn
{
	AIM_FIRING_ID,
	AIM_FIRING_MATRIX,
	AIM_FIRING_CAMPAIGN,
	AIM_FIRING_REWARD,
	AIM_FIRING_KEY,
	AIM_FIRING_EVENT_TIME,
	AIM_FIRING_FIRED_AT,
	AIM_FIRING_EVENT,
	AIM_FIRING_ATTRIBUTES,
} AimFiringColumn;

#define AIM_FIRING_NCOLUMNS (AIM_FIRING_ATTRIBUTES + 1)

/* A row of aim_firing.  Only the reward and the event can be NULL, which is stored as 0. */
typedef struct AimFiring
{
	Datum values[AIM_FIRING_NCOLUMNS];
} AimFiring;

/* The state for making the rows of one match context. */
typedef struct AimFiringBuilder
{
	AimJsonBuilder *json;
	AimReader *reader; /* set to read that match context */

	/* These start as 0.  They are made for the first row, and shared by the rest. */
	Datum key_json;
	Datum event_json;
} AimFiringBuilder;

extern AimFiring *aim_firing_make(AimFiringBuilder *builder, int64 id,
								  const AimCandidate *candidate);
extern TupleTableSlot *aim_firing_store(const AimFiring *firing, TupleTableSlot *slot);
extern TupleDesc aim_firing_row_type(void);
extern Datum aim_firing_to_datum(const AimFiring *firing);

#endif
