/*
 * layout.h
 *		A matrix's cells, grouped by window, and what an event does to them.
 */
#ifndef AIM_LAYOUT_H
#define AIM_LAYOUT_H

#include "nodes/pg_list.h"

#include "aggregate/aggregate.h"
#include "window/period.h"

/* Cells of one kind, in the order in which they were added. */
typedef struct AimRun
{
	const AimCellKind *kind;
	int ncells;
	AimCell *cells;
} AimRun;

/* The cells over one window. */
typedef struct AimGroup
{
	AimWindow window;
	AimPeriod period; /* of the last event applied here; the next is mostly in it too */
	int nruns;
	AimRun *runs;
} AimGroup;

typedef struct AimLayout
{
	pg_tz *zone;
	AimShape shape;
	uint64 newest_since_batch; /* of all cells */
	int ngroups;
	AimGroup *groups;
	const AimCell **word_cells; /* by first word; NULL where none starts */
	const AimCell **ref_cells;	/* by reference number */
} AimLayout;

extern bool aim_layout_takes_window(const AimWindow *window);
extern AimLayout *aim_layout_create(pg_tz *zone, AimShape shape);
extern int aim_layout_add_window(AimLayout *layout, const AimWindow *window);
extern bool aim_layout_add_cell(AimLayout *layout, int group, const AimCell *cell);
extern bool aim_layout_finish(AimLayout *layout);

extern void aim_layout_apply(AimLayout *layout, AimPool *pool, AimObject *version, uint64 batch,
							 TimestampTz time, const AimInputs *inputs);
extern TimestampTz *aim_layout_horizons(const AimLayout *layout, TimestampTz clock);

#endif /* AIM_LAYOUT_H */
