/*
 * errand.h
 *		Long jobs that the worker gives to a process of their own.
 */
#ifndef AIM_ERRAND_H
#define AIM_ERRAND_H

#include "fmgr.h"

typedef enum AimErrand
{
	AIM_ERRAND_LOAD,
	AIM_ERRAND_SHRINK,
	AIM_ERRAND_VACUUM_STATE,
	AIM_ERRAND_VACUUM_LOG,
} AimErrand;

extern void aim_errand_queue(AimErrand errand, Oid relid);
extern bool aim_errand_dispatch(void);
extern void aim_errand_cancel(void);

extern PGDLLEXPORT void aim_errand_main(Datum database);

#endif /* AIM_ERRAND_H */
