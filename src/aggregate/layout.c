/*
 * layout.c
 *		A matrix's cells, grouped by window, and what an event does to them.
 *
 * A profile is never read at a time before its last event, so of a tumbling window only the period
 * that holds last_event_at can matter.  That is the period its cells describe.  No stamp is kept:
 * an event in a later period empties the group first, one in an earlier period leaves it alone,
 * and a read in a later period takes it as empty.  "lifetime" is a single endless period.
 */
#include "postgres.h"

#include "aggregate/layout.h"

bool
aim_layout_takes_window(const AimWindow *window)
{
	return window->kind == AIM_WINDOW_TUMBLING || window->kind == AIM_WINDOW_LIFETIME;
}

AimLayout *
aim_layout_create(pg_tz *zone, AimShape shape)
{
	AimLayout *layout = palloc0(sizeof(AimLayout));

	layout->zone = zone;
	layout->shape = shape;
	layout->word_cells = palloc0(shape.nwords * sizeof(AimCell *));
	layout->ref_cells = palloc0(shape.nrefs * sizeof(AimCell *));
	return layout;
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
	layout->groups[layout->ngroups] = (AimGroup){.window = *window};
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
				   known->since_batch == cell->since_batch;
	if (run->ncells > 0 && run->cells[run->ncells - 1].since_batch > cell->since_batch)
		return false;

	run->cells = grow(run->cells, run->ncells, sizeof(AimCell));
	run->cells[run->ncells++] = *cell;
	layout->newest_since_batch = Max(layout->newest_since_batch, cell->since_batch);
	return true;
}

static bool
place_cell(AimLayout *layout, const AimCell *cell, bool *taken_words)
{
	int nwords = cell->kind->nwords;

	if (nwords == 0)
	{
		if (cell->at < AIM_FIRST_CELL_REF || cell->at >= layout->shape.nrefs ||
			layout->ref_cells[cell->at] != NULL)
			return false;
		layout->ref_cells[cell->at] = cell;
		return true;
	}

	if (cell->at < AIM_FIRST_CELL_WORD || (uint64) cell->at + nwords > layout->shape.nwords)
		return false;
	for (int i = 0; i < nwords; i++)
	{
		if (taken_words[cell->at + i])
			return false;
		taken_words[cell->at + i] = true;
	}
	layout->word_cells[cell->at] = cell;
	return true;
}

/* Index the cells by their places.  False if they overlap or lie outside the shape. */
bool
aim_layout_finish(AimLayout *layout)
{
	bool *taken_words = palloc0(layout->shape.nwords);

	for (AimGroup *group = layout->groups; group < layout->groups + layout->ngroups; group++)
		for (AimRun *run = group->runs; run < group->runs + group->nruns; run++)
			for (int i = 0; i < run->ncells; i++)
				if (!place_cell(layout, &run->cells[i], taken_words))
					return false;
	pfree(taken_words);
	return true;
}

static void
empty_group(const AimGroup *group, AimPool *pool, AimObject *version)
{
	int64 *words = aim_version_words(version);

	for (const AimRun *run = group->runs; run < group->runs + group->nruns; run++)
	{
		int nwords = run->kind->nwords;

		StaticAssertStmt(AIM_MAX_CELL_WORDS == 2, "a cell has a first word and a last one");
		for (const AimCell *cell = run->cells; cell < run->cells + run->ncells; cell++)
		{
			if (nwords == 0)
				aim_object_replace(pool, &version->refs[cell->at], AIM_NO_REF);
			else
				words[cell->at] = words[cell->at + nwords - 1] = 0;
		}
	}
}

/*
 * Apply an event of the given batch to a version that the caller alone holds, and that has the
 * layout's shape.  After an error the version is good only for releasing.
 */
void
aim_layout_apply(AimLayout *layout, AimPool *pool, AimObject *version, uint64 batch,
				 TimestampTz time, const AimInputs *inputs)
{
	TimestampTz *last_event_at = &aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];

	Assert(version->holders == 1 && aim_version_has_shape(version, layout->shape));

	for (AimGroup *group = layout->groups; group < layout->groups + layout->ngroups; group++)
	{
		if (unlikely(time < group->period.start || time >= group->period.end))
			group->period = aim_period_containing(&group->window, layout->zone, time);

		if (*last_event_at >= group->period.end)
			continue;
		if (*last_event_at < group->period.start)
			empty_group(group, pool, version);

		for (const AimRun *run = group->runs; run < group->runs + group->nruns; run++)
		{
			int ncells = run->ncells;

			/* The log may hold batches from before an attribute was added. */
			if (unlikely(batch <= layout->newest_since_batch))
				while (ncells > 0 && batch <= run->cells[ncells - 1].since_batch)
					ncells--;
			run->kind->update(run->cells, ncells, inputs, pool, version);
		}
	}
	*last_event_at = Max(*last_event_at, time);
}

/*
 * For a read at "clock", by group: a profile whose last event is before this time has nothing in
 * that window.
 */
TimestampTz *
aim_layout_horizons(const AimLayout *layout, TimestampTz clock)
{
	TimestampTz *horizons = palloc(layout->ngroups * sizeof(TimestampTz));

	for (int i = 0; i < layout->ngroups; i++)
	{
		if (TIMESTAMP_IS_NOBEGIN(clock))
			horizons[i] = DT_NOBEGIN;
		else
			horizons[i] =
				aim_period_containing(&layout->groups[i].window, layout->zone, clock).start;
	}
	return horizons;
}
