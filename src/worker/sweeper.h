/*
 * sweeper.h
 *		Freeing the memory of a database that is dropped.
 */
#ifndef AIM_SWEEPER_H
#define AIM_SWEEPER_H

#include "fmgr.h"

extern void aim_sweeper_stand_in(void);

extern PGDLLEXPORT void aim_sweeper_main(Datum arg);

#endif /* AIM_SWEEPER_H */
