/*
 * emit.h
 *		Computing the rows that campaigns emit, and inserting them.
 */
#ifndef AIM_CAMPAIGN_FIRING_EMIT_H
#define AIM_CAMPAIGN_FIRING_EMIT_H

#include "campaign/match/queue.h"
#include "expr/guard.h"

/* The most rows that one INSERT takes. */
#define AIM_MAX_EMITTED_ROWS 1000

/* All that the rows of one INSERT have in common. */
typedef struct AimEmitTarget
{
	Oid relid;
	Oid owner;
	pg_tz *zone;
	TupleDesc desc; /* the columns that get values */
} AimEmitTarget;

/* What a match is to emit if it fires. */
typedef struct AimEmitted
{
	const AimEmitTarget *target; /* NULL unless there is a row */
	int sqlerrcode;				 /* 0 unless computing the row has failed */
	AimBox data;				 /* the row as a minimal tuple, or the error's message */
} AimEmitted;

extern void aim_emit_compute(const AimMatchQueue *queue, const List *candidates, List **targets,
							 MemoryContext context);
extern void aim_emit_insert(AimGuard *guard, const List *rows);

#endif
