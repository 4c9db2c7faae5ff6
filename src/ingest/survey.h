/*
 * survey.h
 *		Finding the profiles for which timers have something to do.
 */
#ifndef AIM_SURVEY_H
#define AIM_SURVEY_H

#include "ingest/watch.h"

/* Such a profile. */
typedef struct AimFinding
{
	AimKey key;
	bool is_listed; /* in the dimension */
} AimFinding;

extern List *aim_survey_run(AimMatrix *matrix, const AimTimers *timers, CommandId statement);

#endif /* AIM_SURVEY_H */
