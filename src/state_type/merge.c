/*
 * merge.c
 *		Merging two aim_state values.
 *
 * An event that either side has evicted is out of the merged window too, so nothing is lost.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "aggregate/collection.h"
#include "aggregate/session.h"
#include "state_type/merge.h"

/* The state of adding the events of a version, or of one of its closed sessions, to a value. */
typedef struct Merge
{
	AimRetention into;
	TimestampTz horizon; /* at the later of both values' last events */
	AimTree tree;		 /* the one that is being added to */
} Merge;

static void
merge_entry(TimestampTz time, const AimPartial *partial, void *arg)
{
	const Merge *merge = arg;

	CHECK_FOR_INTERRUPTS();
	if (time >= merge->horizon)
		aim_tree_insert(&merge->tree, time, partial,
						merge->tree.acc->eviction != AIM_EVICT_BY_COUNT);
}

static void
merge_trees(Merge *merge, const AimAccumulator *acc, AimObject *holder, AimObject *later)
{
	AimPartial partial;

	merge->tree = (AimTree){acc, merge->into.pool, &holder->refs[acc->extra]};
	aim_tree_evict(&merge->tree, merge->horizon, PG_INT64_MAX);
	aim_tree_visit(&(AimTree){acc, &aim_local_pool, &later->refs[acc->extra]}, merge_entry, merge);
	if (acc->eviction == AIM_EVICT_BY_COUNT)
		aim_tree_evict(&merge->tree, DT_NOBEGIN, acc->window_size);
	partial = aim_tree_fold(&merge->tree, DT_NOBEGIN);
	aim_accumulator_store(acc, merge->into.pool, holder, &partial);
}

static void
merge_collections(const Merge *merge, const AimAccumulator *acc, AimObject *holder,
				  AimObject *later)
{
	TimestampTz horizon = aim_window_moves(acc->eviction) ? merge->horizon : DT_NOBEGIN;
	AimCollection into = aim_collection_own(acc, merge->into.pool, holder);
	AimMapEntry oldest;

	if (aim_collection_oldest(&into, horizon, &oldest))
		acc->kind->collection->evict(&into, horizon);
	if (later->refs[acc->extra] != AIM_NO_REF)
	{
		AimCollection added = aim_collection_open(acc, &aim_local_pool, later->refs[acc->extra]);

		if (!aim_collection_merge(&into, &added, horizon))
			ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
					errmsg("aim_state value out of range"));
	}
	aim_collection_store_result(&into, holder);
}

/* Add each accumulator of "later" to that of "holder".  Each is a version or a closed session. */
static void
merge_accumulators(Merge *merge, AimObject *holder, AimObject *later)
{
	AIM_GROUP_FOREACH (acc, merge->into.group)
	{
		if (acc->kind->collection != NULL)
			merge_collections(merge, acc, holder, later);
		else if (acc->has_tree)
			merge_trees(merge, acc, holder, later);
		else
		{
			AimPartial partial = aim_accumulator_load(acc, &aim_local_pool, later);

			aim_accumulator_merge(acc, merge->into.pool, holder, &partial);
		}
	}
}

/* An AimPeriodVisitor: add a session to the one that it touches, or as a new one. */
static void
merge_session(TimestampTz start, AimObject *session, void *arg)
{
	Merge *merge = arg;
	AimSessionBounds bounds = aim_session_bounds(&merge->into, session);
	AimObject *holder;

	CHECK_FOR_INTERRUPTS();
	if (bounds.first == DT_NOBEGIN)
		return;
	holder = aim_session_open(&merge->into, bounds, DT_NOBEGIN);
	merge_accumulators(merge, holder, session);
	if (holder != merge->into.version)
		aim_retention_measure_period(&merge->into, holder);
}

/* Raise an error unless values with these specs can be merged. */
static void
check_mergeable(const AimStateSpec *a, const AimStateSpec *b)
{
	if (!aim_state_spec_equal(a, b))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("cannot merge aim_state values of different kinds"),
				errdetail("One is \"%s\", and the other \"%s\".", aim_state_spec_format(a),
						  aim_state_spec_format(b)));
	if (aim_window_kind(&a->window)->eviction == AIM_EVICT_WHEN_FULL)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot merge aim_state values over window \"%s\"",
					   aim_window_format(&a->window)),
				errdetail("The merged groups would begin at other events, which are not kept."),
				errhint("Use aim_state_add(), or a window such as \"last 10 events\"."));
}

/*
 * Add the events of "later" to "into", as if they arrived after its own.  Raises an error if the
 * specs differ, or if their window cannot be merged.
 */
void
aim_state_value_merge(AimStateValue *into, const AimStateValue *later)
{
	const AimWindowGroup *group = into->layout->groups;
	TimestampTz newest =
		Max(aim_state_value_last_event_at(into), aim_state_value_last_event_at(later));
	Merge merge = {{into->layout, group, aim_state_value_pool(into), aim_state_value_version(into)},
				   aim_period_horizon(&group->window, group->zone, newest)};

	check_mergeable(&into->spec, &later->spec);

	if (group->bounds != NULL)
	{
		aim_retention_visit_periods(&(AimRetention){later->layout, later->layout->groups,
													&aim_local_pool,
													aim_state_value_version(later)},
									merge_session, &merge);
		merge_session(DT_NOBEGIN, aim_state_value_version(later), &merge);
	}
	else if (aim_window_moves(group->eviction) ||
			 aim_state_value_last_event_at(later) >= merge.horizon)
	{
		/* Without a tree, an accumulator describes the period of its value's last event. */
		if (!aim_window_moves(group->eviction) &&
			aim_state_value_last_event_at(into) < merge.horizon)
			AIM_GROUP_FOREACH (acc, group)
				aim_accumulator_empty(acc, merge.into.pool, merge.into.version);
		merge_accumulators(&merge, merge.into.version, aim_state_value_version(later));
	}
	aim_version_words(aim_state_value_version(into))[AIM_WORD_LAST_EVENT_AT] = newest;
}
