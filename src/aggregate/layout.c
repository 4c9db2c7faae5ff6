/*
 * layout.c
 *		A matrix's accumulators, grouped by window.
 */
#include "postgres.h"

#include "aggregate/layout.h"
#include "aggregate/session_bounds.h"

/*
 * Create an empty layout for versions of this shape, in the current memory context.  Add the
 * attributes, and then call aim_layout_finish().
 */
AimLayout *
aim_layout_create(pg_tz *zone, AimShape shape)
{
	AimLayout *layout = palloc0(sizeof(AimLayout));

	layout->zone = zone;
	layout->shape = shape;
	layout->word_accumulators = palloc0(shape.nwords * sizeof(AimAccumulator *));
	layout->ref_accumulators = palloc0(shape.nrefs * sizeof(AimAccumulator *));
	layout->ref_groups = palloc0(shape.nrefs * sizeof(AimWindowGroup *));
	layout->counter_words = palloc0(shape.nwords);
	return layout;
}

/*
 * Widen a shape to hold a new accumulator, and set *at and *extra to its places, as in
 * AimAccumulator.  An aim_state does not store its places but computes them here each time it is
 * opened, so the order in which they are given must never change.
 */
void
aim_layout_give_places(AimShape *shape, const AimAccumulatorKind *kind, const AimWindow *window,
					   int *at, int *extra)
{
	AimEvictionPolicy eviction = aim_window_kind(window)->eviction;

	*at = kind->nwords == 0 ? shape->nrefs++ : shape->nwords;
	shape->nwords += kind->nwords;
	if (aim_window_moves(eviction) || kind->collection != NULL)
		*extra = shape->nrefs++;
	else
		*extra = eviction == AIM_EVICT_WHEN_FULL ? shape->nwords++ : 0;
}

/* Widen a shape to hold the bounds of a session, and return their place. */
int
aim_layout_give_bounds(AimShape *shape)
{
	shape->nwords += aim_session_bounds_accumulator.nwords;
	return shape->nwords - aim_session_bounds_accumulator.nwords;
}

/* Make room for one more element of an array.  Compiling is too rare for doubling to pay. */
static void *
grow(void *array, int count, Size element_bytes)
{
	return count == 0 ? palloc(element_bytes) : repalloc(array, (count + 1) * element_bytes);
}

/* Return the number of a window's group, after adding the group if it is new. */
static int
add_window(AimLayout *layout, const AimWindow *window, int retention)
{
	const AimWindowKind *kind = aim_window_kind(window);

	for (int i = 0; i < layout->ngroups; i++)
		if (aim_window_equal(&layout->groups[i].window, window) &&
			(!aim_window_is_session(window) || layout->groups[i].retention == retention))
			return i;

	layout->groups = grow(layout->groups, layout->ngroups, sizeof(AimWindowGroup));
	layout->groups[layout->ngroups] =
		(AimWindowGroup){.window = *window,
						 .eviction = kind->eviction,
						 .aligned = kind->aligned,
						 .is_delayed = kind->undelayed != NULL,
						 .undelayed = kind->undelayed != NULL ? kind->undelayed(window) : *window,
						 .zone = layout->zone,
						 .retention = retention,
						 .shape = {AIM_FIRST_ACCUMULATOR_WORD, 0}};
	return layout->ngroups++;
}

static bool
same_arguments(const AimArgument *a, const AimArgument *b)
{
	for (int i = 0; i < AIM_MAX_AGGREGATE_ARGUMENTS; i++)
		if (a[i].input != b[i].input || a[i].constant != b[i].constant)
			return false;
	return true;
}

/* Widen a group's shape to hold an accumulator. */
static void
widen_group(AimWindowGroup *group, const AimAccumulator *acc)
{
	if (acc->kind->nwords == 0)
		group->shape.nrefs = Max(group->shape.nrefs, (int) acc->at + 1);
	else
		group->shape.nwords = Max(group->shape.nwords, (int) acc->at + acc->kind->nwords);
	if (acc->has_tree)
		group->shape.nrefs = Max(group->shape.nrefs, (int) acc->extra + 1);
	if (acc->kind->collection != NULL)
		group->collections_end = Max(group->collections_end, (int) acc->extra + 1);
}

/*
 * Add an accumulator to a group, unless another attribute has added the same one.  Return false if
 * one of the same kind is in its place and differs from it.
 */
static bool
add_accumulator(AimLayout *layout, int group_number, const AimAccumulator *acc)
{
	AimWindowGroup *group = &layout->groups[group_number];
	AimAccumulatorRange *range = NULL;

	for (int i = 0; i < group->nranges; i++)
		if (group->ranges[i].kind == acc->kind)
			range = &group->ranges[i];
	if (range == NULL)
	{
		group->ranges = grow(group->ranges, group->nranges, sizeof(AimAccumulatorRange));
		range = &group->ranges[group->nranges++];
		*range = (AimAccumulatorRange){.kind = acc->kind};
	}

	for (const AimAccumulator *known = range->accumulators;
		 known < range->accumulators + range->naccumulators; known++)
		if (known->at == acc->at)
			return same_arguments(known->arguments, acc->arguments) &&
				   known->filter == acc->filter && known->since_batch == acc->since_batch &&
				   known->extra == acc->extra;

	range->accumulators = grow(range->accumulators, range->naccumulators, sizeof(AimAccumulator));
	range->accumulators[range->naccumulators++] = *acc;
	widen_group(group, acc);
	layout->newest_since_batch = Max(layout->newest_since_batch, acc->since_batch);
	return true;
}

/*
 * Add the accumulator of a session's bounds to an attribute's group.  Returns as add_accumulator()
 * does.
 */
static bool
add_bounds(AimLayout *layout, const AimAttributeSpec *spec, int group)
{
	static const AimArgument no_arguments[AIM_MAX_AGGREGATE_ARGUMENTS];

	return add_accumulator(layout, group,
						   &(AimAccumulator){.at = spec->bounds,
											 .kind = &aim_session_bounds_accumulator,
											 .scalar = &no_arguments->scalar,
											 .since_batch = spec->since_batch,
											 .eviction = AIM_EVICT_AT_PAUSE,
											 .arguments = no_arguments});
}

/*
 * Add an attribute's window and accumulators to an unfinished layout, and fill in *attribute.
 * Return false if an earlier attribute has a different accumulator in one of the same places.
 */
bool
aim_layout_add_attribute(AimLayout *layout, const AimAttributeSpec *spec, AimAttribute *attribute)
{
	const AimAccumulatorKind *const *kinds = spec->aggregate->accumulators;
	AimEvictionPolicy eviction = aim_window_kind(spec->window)->eviction;

	*attribute = (AimAttribute){
		.aggregate = spec->aggregate,
		.arguments = spec->arguments,
		.result = aim_aggregate_result(spec->aggregate, spec->arguments),
		.group = add_window(layout, spec->window, spec->retention),
		.collection_at = spec->extra[0],
		.window_size = spec->window->size,
	};

	for (int i = 0; i < AIM_MAX_AGGREGATE_ACCUMULATORS && kinds[i] != NULL; i++)
	{
		const AimArgument *argument = &spec->arguments[kinds[i]->main_argument];
		AimAccumulator acc = {
			.at = spec->at[i],
			.input = argument->input,
			.filter = spec->filter,
			.kind = kinds[i],
			.scalar = &argument->scalar,
			.since_batch = spec->since_batch,
			.window_size = spec->window->size,
			.eviction = eviction,
			.collation = argument->collation,
			.arguments = spec->arguments,
			.has_tree = aim_window_moves(eviction) || kinds[i]->collection != NULL,
			.extra = spec->extra[i],
		};

		attribute->at[i] = acc.at;
		if (!add_accumulator(layout, attribute->group, &acc))
			return false;
	}
	if (eviction == AIM_EVICT_AT_PAUSE &&
		(spec->retention == AIM_NO_RETENTION || !add_bounds(layout, spec, attribute->group)))
		return false;
	return layout->groups[attribute->group].retention == spec->retention;
}

static bool
ref_is_free(const AimLayout *layout, uint32 at)
{
	return at >= AIM_FIRST_ACCUMULATOR_REF && at < layout->shape.nrefs &&
		   aim_layout_ref_is_dropped(layout, (int) at);
}

/* Assign a reference to an accumulator.  Return false if it is out of range or already taken. */
static bool
reserve_ref(AimLayout *layout, const AimAccumulator *acc, uint32 at)
{
	if (!ref_is_free(layout, at))
		return false;
	layout->ref_accumulators[at] = acc;
	return true;
}

/* Mark a word as taken.  Return false if it is out of range or already taken. */
static bool
reserve_word(const AimLayout *layout, uint32 at, bool *taken_words)
{
	if (at < AIM_FIRST_ACCUMULATOR_WORD || at >= layout->shape.nwords || taken_words[at])
		return false;
	taken_words[at] = true;
	return true;
}

/* Reserve all the words and references of an accumulator.  Return false if one is not free. */
static bool
reserve_places(AimLayout *layout, const AimAccumulator *acc, bool *taken_words)
{
	if (acc->has_tree && !reserve_ref(layout, acc, acc->extra))
		return false;
	if (!acc->has_tree && acc->eviction == AIM_EVICT_WHEN_FULL)
	{
		if (!reserve_word(layout, acc->extra, taken_words))
			return false;
		layout->counter_words[acc->extra] = true;
	}
	if (acc->kind->nwords == 0)
		return reserve_ref(layout, acc, acc->at);

	for (int i = 0; i < acc->kind->nwords; i++)
		if (!reserve_word(layout, acc->at + i, taken_words))
			return false;
	layout->word_accumulators[acc->at] = acc;
	return true;
}

/* Reserve the places of a group's accumulators and retention.  Return false if one is not free. */
static bool
reserve_group(AimLayout *layout, AimWindowGroup *group, bool *taken_words)
{
	if (group->retention != AIM_NO_RETENTION)
	{
		if (!ref_is_free(layout, group->retention) || !aim_window_can_miss_events(&group->window))
			return false;
		layout->ref_groups[group->retention] = group;
	}
	AIM_GROUP_FOREACH (acc, group)
	{
		bool is_bounds = acc->kind == &aim_session_bounds_accumulator;

		if (!reserve_places(layout, acc, taken_words) || (is_bounds && group->bounds != NULL))
			return false;
		unconstify(AimAccumulator *, acc)->group = group;
		unconstify(AimAccumulator *, acc)->is_delayed = group->is_delayed;
		if (is_bounds)
			group->bounds = acc;
	}
	return true;
}

/*
 * Complete a layout by indexing its accumulators by their places.  Return false if places overlap
 * or lie outside the shape.
 */
bool
aim_layout_finish(AimLayout *layout)
{
	bool *taken_words = palloc0(layout->shape.nwords);

	if (layout->event_ids != NULL && !reserve_word(layout, AIM_EVENT_IDS_WORD, taken_words))
		return false;
	for (int i = 0; layout->event_ids != NULL && i < AIM_EVENT_IDS_CLOCK_WORDS; i++)
		if (!reserve_word(layout, layout->event_ids->clock_word + i, taken_words))
			return false;
	for (int i = 0; layout->event_ids != NULL && i < AIM_EVENT_IDS_GENERATIONS; i++)
		if (!reserve_ref(layout, &layout->event_ids->generations[i], AIM_EVENT_IDS_REF + i))
			return false;

	for (AimWindowGroup *group = layout->groups; group < layout->groups + layout->ngroups; group++)
		if (!reserve_group(layout, group, taken_words))
			return false;
	pfree(taken_words);
	return true;
}
