/*
 * history.h
 *		Feeding a matrix the rows of a table.
 */
#ifndef AIM_HISTORY_H
#define AIM_HISTORY_H

#include "ingest/intake.h"

extern void aim_history_read(AimIntake *intake, Oid history);
extern int64 aim_history_feed(AimMatrix *matrix, Oid history, AimPurpose purpose);

#endif /* AIM_HISTORY_H */
