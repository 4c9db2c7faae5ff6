/*
 * sweeper.h
 *		Looking after the databases whose workers have had to go.
 */
#ifndef AIM_SWEEPER_H
#define AIM_SWEEPER_H

#include "fmgr.h"

extern void aim_sweeper_stand_in(bool has_timers);

extern PGDLLEXPORT void aim_sweeper_main(Datum arg);

#endif /* AIM_SWEEPER_H */
