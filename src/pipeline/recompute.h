/*
 * recompute.h
 *		Rebuilding profiles, or one attribute of them, from a table.
 */
#ifndef AIM_PIPELINE_RECOMPUTE_H
#define AIM_PIPELINE_RECOMPUTE_H

#include "pipeline/carry_over.h"
#include "pipeline/event_buffer.h"

extern void aim_recompute_collect(AimEventBuffer *buffer, Oid history);
extern int64 aim_recompute_all(AimMatrix *matrix, Oid history, AimIngestMode mode);
extern void aim_recompute_forget_all(const AimMatrix *matrix, AimCarryOver *carry);
extern void aim_recompute_rewind_clock(const AimMatrix *matrix);
extern void aim_recompute_from_source(AimMatrix *matrix);
extern int64 aim_recompute_keys(AimMatrix *matrix, Oid history, const char *condition_sql);
extern uint32 aim_recompute_pending(AimMatrix *matrix, AimKey *keys, uint32 nkeys,
									AimPostponed *postponed);
extern void aim_recompute_check_source_unused(Oid matrix);

#endif
