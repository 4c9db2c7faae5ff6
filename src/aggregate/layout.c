/*
 * layout.c
 *		A matrix's cells, grouped by window.
 */
#include "postgres.h"

#include "aggregate/layout.h"

AimLayout *
aim_layout_create(pg_tz *zone, AimShape shape)
{
	AimLayout *layout = palloc0(sizeof(AimLayout));

	layout->zone = zone;
	layout->shape = shape;
	layout->word_cells = palloc0(shape.nwords * sizeof(AimCell *));
	layout->ref_cells = palloc0(shape.nrefs * sizeof(AimCell *));
	layout->counter_words = palloc0(shape.nwords);
	return layout;
}

/*
 * Widen a shape by the places of a new cell, which are as in AimCell.  An aim_state does not store
 * them but has them given anew, so their order must never change.
 */
void
aim_layout_give_places(AimShape *shape, const AimCellKind *kind, const AimWindow *window, int *at,
					   int *extra)
{
	*at = kind->nwords == 0 ? shape->nrefs++ : shape->nwords;
	shape->nwords += kind->nwords;
	if (aim_layout_needs_tree(window) || kind->collection != NULL)
		*extra = shape->nrefs++;
	else
		*extra = aim_layout_needs_counter(window) ? shape->nwords++ : 0;
}

/* Make room for one more element.  A matrix is compiled too rarely for this to be clever. */
static void *
grow(void *array, int count, Size element_bytes)
{
	return count == 0 ? palloc(element_bytes) : repalloc(array, (count + 1) * element_bytes);
}

/* The number of the window's group. */
int
aim_layout_add_window(AimLayout *layout, const AimWindow *window)
{
	for (int i = 0; i < layout->ngroups; i++)
		if (aim_window_equal(&layout->groups[i].window, window))
			return i;

	layout->groups = grow(layout->groups, layout->ngroups, sizeof(AimGroup));
	layout->groups[layout->ngroups] = (AimGroup){.window = *window,
												 .by_period = !aim_layout_needs_tree(window) &&
															  !aim_layout_needs_counter(window)};
	return layout->ngroups++;
}

/* Add a cell, unless another attribute brought it.  False if it contradicts those before it. */
bool
aim_layout_add_cell(AimLayout *layout, int group_number, const AimCell *cell)
{
	AimGroup *group = &layout->groups[group_number];
	AimRun *run = NULL;

	for (int i = 0; i < group->nruns; i++)
		if (group->runs[i].kind == cell->kind)
			run = &group->runs[i];
	if (run == NULL)
	{
		group->runs = grow(group->runs, group->nruns, sizeof(AimRun));
		run = &group->runs[group->nruns++];
		*run = (AimRun){.kind = cell->kind};
	}

	for (const AimCell *known = run->cells; known < run->cells + run->ncells; known++)
		if (known->at == cell->at)
			return known->input == cell->input && known->filter == cell->filter &&
				   known->since_batch == cell->since_batch && known->extra == cell->extra &&
				   known->fraction == cell->fraction;

	run->cells = grow(run->cells, run->ncells, sizeof(AimCell));
	run->cells[run->ncells++] = *cell;
	layout->newest_since_batch = Max(layout->newest_since_batch, cell->since_batch);
	return true;
}

static bool
take_ref(AimLayout *layout, const AimCell *cell, uint32 at)
{
	if (at < AIM_FIRST_CELL_REF || at >= layout->shape.nrefs || layout->ref_cells[at] != NULL)
		return false;
	layout->ref_cells[at] = cell;
	return true;
}

static bool
take_word(const AimLayout *layout, uint32 at, bool *taken_words)
{
	if (at < AIM_FIRST_CELL_WORD || at >= layout->shape.nwords || taken_words[at])
		return false;
	taken_words[at] = true;
	return true;
}

static bool
place_cell(AimLayout *layout, const AimGroup *group, const AimCell *cell, bool *taken_words)
{
	if (cell->has_tree && !take_ref(layout, cell, cell->extra))
		return false;
	if (!cell->has_tree && aim_layout_needs_counter(&group->window))
	{
		if (!take_word(layout, cell->extra, taken_words))
			return false;
		layout->counter_words[cell->extra] = true;
	}
	if (cell->kind->nwords == 0)
		return take_ref(layout, cell, cell->at);

	for (int i = 0; i < cell->kind->nwords; i++)
		if (!take_word(layout, cell->at + i, taken_words))
			return false;
	layout->word_cells[cell->at] = cell;
	return true;
}

/* Index the cells by their places.  False if they overlap or lie outside the shape. */
bool
aim_layout_finish(AimLayout *layout)
{
	bool *taken_words = palloc0(layout->shape.nwords);

	if (layout->seen != NULL && !take_word(layout, AIM_SEEN_WORD, taken_words))
		return false;
	for (int i = 0; layout->seen != NULL && i < AIM_SEEN_GENERATIONS; i++)
		if (!take_ref(layout, &layout->seen->generations[i], AIM_SEEN_REF + i))
			return false;

	for (AimGroup *group = layout->groups; group < layout->groups + layout->ngroups; group++)
		for (AimRun *run = group->runs; run < group->runs + group->nruns; run++)
			for (int i = 0; i < run->ncells; i++)
				if (!place_cell(layout, group, &run->cells[i], taken_words))
					return false;
	pfree(taken_words);
	return true;
}
