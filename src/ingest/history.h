/*
 * history.h
 *		Applying the rows of a table to a matrix.
 */
#ifndef AIM_HISTORY_H
#define AIM_HISTORY_H

#include "ingest/intake.h"

extern void aim_history_read(AimIntake *intake, Oid history);
extern int64 aim_history_apply(AimMatrix *matrix, Oid history, AimPurpose purpose);

#endif /* AIM_HISTORY_H */
