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
	AIM_FIRING_VERSION,
} AimFiringColumn;

#define AIM_FIRING_NCOLUMNS (AIM_FIRING_VERSION + 1)

/* Why a firing is withheld, if it is. */
typedef enum AimWithheld
{
	AIM_NOT_WITHHELD,
	AIM_WITHHELD_SHADOW,
	AIM_WITHHELD_HOLDOUT,
} AimWithheld;

/* How much of a firing has to be made, in rising order of cost. */
typedef enum AimFiringDetail
{
	AIM_DETAIL_NONE,	/* nothing: it is only counted and marked */
	AIM_DETAIL_SUMMARY, /* all but the key, the event and the attributes */
	AIM_DETAIL_ROW,
} AimFiringDetail;

/* A firing, as sinks get it. */
typedef struct AimFiring
{
	Datum values[AIM_FIRING_NCOLUMNS]; /* its row; 0 for a jsonb that is NULL or not made */
	const AimCampaign
		*campaign; /* in the index, and so valid until the statement's actions have run */
	AimWithheld withheld;
	bool is_of_insert; /* is it that of an inserted event, and not of an update or a time? */
} AimFiring;

/* The state for making the rows of one match context. */
typedef struct AimFiringBuilder
{
	AimJsonBuilder *json;
	AimReader *reader; /* its matcher's */

	/* These start as 0.  They are made for the first row, and shared by the rest. */
	Datum key_json;
	Datum event_json;
} AimFiringBuilder;

extern AimFiring *aim_firing_make(AimFiringBuilder *builder, int64 id,
								  const AimCandidate *candidate, AimFiringDetail detail);
extern TupleTableSlot *aim_firing_store(const AimFiring *firing, TupleTableSlot *slot);
extern TupleDesc aim_firing_row_type(void);
extern Datum aim_firing_to_datum(const AimFiring *firing);

#endif
