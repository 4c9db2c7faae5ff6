/*
 * widen.c
 *		Converting a profile after the type of an input has been widened.
 *
 * If the wider type is held in another form, or with more decimal places, the input's attributes
 * get new accumulators.  Each takes over the state of an old one, with its tree or collection and
 * with what is retained of it.  The kinds' widen() callbacks convert single states.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "aggregate/input_value.h"
#include "aggregate/retention.h"
#include "aggregate/widen.h"
#include "compat.h"

/* The argument of the visitors that copy a tree or a collection. */
typedef struct Copy
{
	const AimWidening *widening;
	AimTree tree;
	AimCollection collection;
} Copy;

static AimPartial
widen_state(const AimWidening *widening, const AimPartial *from)
{
	AimPartial to = {0};

	if (widening->wide->kind->widen == NULL)
		return *from;
	widening->wide->kind->widen(widening->wide, widening->narrow, from, &to);
	return to;
}

/* An AimTreeVisitor: add an entry to the new tree. */
static void
copy_entry(TimestampTz time, const AimPartial *partial, void *arg)
{
	const Copy *copy = arg;
	AimPartial wide = widen_state(copy->widening, partial);

	CHECK_FOR_INTERRUPTS();
	aim_tree_insert(&copy->tree, time, &wide, false);
}

/* An AimMemberVisitor: add a member to the new collection, converting it if it is a value. */
static void
copy_member(const AimMember *member, void *arg)
{
	const Copy *copy = arg;
	const AimAccumulator *acc = copy->widening->wide;
	AimMember wide = *member;

	CHECK_FOR_INTERRUPTS();
	if (acc->kind->collection->holds_values && member->nwords > 0)
	{
		AimBox value = aim_input_value_widen(acc->arguments, copy->widening->narrow->arguments,
											 aim_member_value(&wide));

		if (aim_scalar_is_boxed(acc->scalar))
			wide = (AimMember){member->time, .box = value, .repeats = member->repeats};
		else
			wide.words[0] = *(const int64 *) value.data;
	}
	if (!acc->kind->collection->restore(&copy->collection, &wide))
		elog(ERROR, "could not widen a member of a collection");
}

static void
copy_collection(const AimWidening *widening, AimCollection from, AimCollection to)
{
	widening->narrow->kind->collection->list(&from, copy_member,
											 &(Copy){widening, .collection = to});
	*to.arrivals = Max(*to.arrivals, *from.arrivals);
}

/* Fill a new accumulator from its old one, within a version or a closed period. */
static void
widen_accumulator(const AimWidening *widening, AimObject *holder)
{
	const AimAccumulator *narrow = widening->narrow;
	const AimAccumulator *wide = widening->wide;
	AimPool *pool = &aim_local_pool;
	AimPartial partial = aim_accumulator_load(narrow, pool, holder);

	partial = widen_state(widening, &partial);
	aim_accumulator_store(wide, pool, holder, &partial);

	if (!narrow->has_tree && narrow->eviction == AIM_EVICT_WHEN_FULL)
		aim_version_words(holder)[wide->extra] = aim_version_words(holder)[narrow->extra];
	if (!narrow->has_tree || holder->refs[narrow->extra] == AIM_NO_REF)
		return;
	if (narrow->kind->collection != NULL)
		copy_collection(widening, aim_collection_open(narrow, pool, holder->refs[narrow->extra]),
						aim_collection_own(wide, pool, holder));
	else
		aim_tree_visit(&(AimTree){narrow, pool, &holder->refs[narrow->extra]}, copy_entry,
					   &(Copy){widening, .tree = {wide, pool, &holder->refs[wide->extra]}});
}

/* Fill what a retention has for a new accumulator.  "original" is the version as it was decoded. */
static void
widen_retained(const AimWidening *widening, const AimRetention *retention, AimObject *original)
{
	AimRetention before = *retention;
	AimCollection collection;
	ListCell *cell;

	before.version = original;
	if (!aim_window_moves(retention->group->eviction))
	{
		foreach (cell, aim_retention_list_periods(retention))
			widen_accumulator(widening,
							  aim_retention_own_period(retention, *(TimestampTz *) lfirst(cell)));
	}
	else if (widening->narrow->kind->collection != NULL &&
			 aim_retention_open_collection(&before, widening->narrow, &collection))
		copy_collection(widening, collection,
						aim_retention_own_collection(retention, widening->wide));
}

/*
 * Return a version for the new layout, given one for the old and a list of AimWidening.  Both
 * versions are in the local pool.  The result still has the old accumulators, and so is good only
 * for encoding.  A distinct count may call its type's functions.
 */
AimRef
aim_widen(const AimLayout *layout, const List *widenings, AimRef original)
{
	AimRef result = aim_version_clone(&aim_local_pool, original, layout->shape);
	AimObject *version = aim_object_at(&aim_local_pool, result);
	ListCell *cell;

	foreach (cell, widenings)
	{
		const AimWidening *widening = lfirst(cell);
		const AimWindowGroup *group = &layout->groups[widening->group];

		widen_accumulator(widening, version);
		if (aim_retention_limits(group, &aim_local_pool, version) != NULL)
			widen_retained(widening, &(AimRetention){layout, group, &aim_local_pool, version},
						   aim_object_at(&aim_local_pool, original));
	}
	return result;
}
