/*
 * layout.h
 *		A matrix's cells, grouped by window.
 */
#ifndef AIM_LAYOUT_H
#define AIM_LAYOUT_H

#include "nodes/pg_list.h"

#include "aggregate/seen.h"
#include "window/period.h"

/* Cells of one kind. */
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
	AimPeriod period;	/* of the last event applied here; the next is mostly in it too */
	bool by_period;		/* are its cells all there is to it? */
	AimHorizon horizon; /* likewise, as of the last profile */
	int nruns;
	AimRun *runs;
} AimGroup;

typedef struct AimLayout
{
	pg_tz *zone;
	AimShape shape;
	uint64 newest_since_batch; /* of all cells */
	const AimSeen *seen;	   /* NULL without an event_id */
	int ngroups;
	AimGroup *groups;
	const AimCell **word_cells; /* by first word; NULL where none starts */
	const AimCell **ref_cells;	/* by the reference of their box or their tree */
	bool *counter_words;		/* those that count a cell's events */
} AimLayout;

extern AimLayout *aim_layout_create(pg_tz *zone, AimShape shape);
extern int aim_layout_add_window(AimLayout *layout, const AimWindow *window);
extern bool aim_layout_add_cell(AimLayout *layout, int group, const AimCell *cell);
extern bool aim_layout_finish(AimLayout *layout);
extern void aim_layout_give_places(AimShape *shape, const AimCellKind *kind,
								   const AimWindow *window, int *at, int *extra);

static inline bool
aim_layout_needs_tree(const AimWindow *window)
{
	return window->kind == AIM_WINDOW_SLIDING || window->kind == AIM_WINDOW_STEPWISE ||
		   window->kind == AIM_WINDOW_LAST_EVENTS;
}

static inline bool
aim_layout_needs_counter(const AimWindow *window)
{
	return window->kind == AIM_WINDOW_TUMBLING_EVENTS;
}

/* The cell that has a place, which must be within the shape.  NULL if it has been dropped. */
static inline const AimCell *
aim_layout_cell(const AimLayout *layout, const AimCellKind *kind, uint32 at)
{
	return kind->nwords == 0 ? layout->ref_cells[at] : layout->word_cells[at];
}

/* The cell whose box a reference is, if it is one. */
static inline const AimCell *
aim_layout_box_cell(const AimLayout *layout, int at)
{
	const AimCell *cell = layout->ref_cells[at];

	return cell != NULL && cell->kind->nwords == 0 && cell->at == at ? cell : NULL;
}

#endif /* AIM_LAYOUT_H */
