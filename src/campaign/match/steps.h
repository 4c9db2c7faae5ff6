/*
 * steps.h
 *		Trying one event on one attempt of a pattern.
 */
#ifndef AIM_CAMPAIGN_MATCH_STEPS_H
#define AIM_CAMPAIGN_MATCH_STEPS_H

#include "campaign/match/attempt_data.h"
#include "campaign/match/binding.h"

typedef struct AimPreparedPattern AimPreparedPattern;

/* What an event does to an attempt. */
typedef enum AimStepOutcome
{
	AIM_STEP_IGNORES, /* nothing */
	AIM_STEP_SKIPS,	  /* it is passed over, and the attempt has to remember that */
	AIM_STEP_ENDS,	  /* the attempt cannot match any more, or does not start */
	AIM_STEP_TAKES,
	AIM_STEP_AWAITS_LIMIT, /* it is taken; the attempt matches at its end, unless a NOT fits */
	AIM_STEP_COMPLETES,	   /* it is taken, and the attempt matches */
} AimStepOutcome;

extern AimStepOutcome aim_steps_try(AimReader *reader, AimStateful *pattern, AimAttemptData *data);
extern const TupleTableSlot *aim_steps_measure(AimReader *reader, const AimStateful *pattern);
extern void aim_steps_read_emitted(const AimMatchDesc *desc, AimStateful *pattern,
								   const AimAttemptData *data, Datum *values, bool *nulls);

#endif
