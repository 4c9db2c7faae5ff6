/*
 * aggregate.c
 *		Finding an aggregate by name and input type, and reading its result.
 */
#include "postgres.h"

#include "catalog/pg_type.h"

#include "aggregate/aggregate.h"
#include "aggregate/collection.h"

static const AimAggregate *const families[] = {aim_sum_aggregates, aim_extreme_aggregates,
											   aim_spread_aggregates, aim_edge_aggregates,
											   aim_distinct_aggregates};

/* These keep a sketch for each period, so they take no window that moves event by event. */
static const AimAggregate *const sketches[] = {aim_cardinality_aggregates,
											   aim_percentile_aggregates};

static const AimAggregate *
find_in_family(const AimAggregate *aggregate, const char *name, uint32 forms)
{
	for (; aggregate->name != NULL; aggregate++)
		if ((aggregate->forms & forms) != 0 && strcmp(aggregate->name, name) == 0)
			return aggregate;
	return NULL;
}

/* NULL if there is no such aggregate for any of these forms of input, over this window. */
const AimAggregate *
aim_aggregate_find(const char *name, uint32 forms, const AimWindow *window)
{
	const AimAggregate *aggregate = NULL;
	bool has_periods = window->kind == AIM_WINDOW_LIFETIME || window->kind == AIM_WINDOW_TUMBLING ||
					   window->kind == AIM_WINDOW_STEPWISE;

	if (window->kind == AIM_WINDOW_HALF_LIFE)
		return find_in_family(aim_decay_aggregates, name, forms);
	for (int i = 0; aggregate == NULL && i < lengthof(families); i++)
		aggregate = find_in_family(families[i], name, forms);
	for (int i = 0; aggregate == NULL && has_periods && i < lengthof(sketches); i++)
		aggregate = find_in_family(sketches[i], name, forms);
	return aggregate;
}

bool
aim_aggregate_exists(const char *name)
{
	return aim_aggregate_find(name, PG_UINT32_MAX, &(AimWindow){AIM_WINDOW_LIFETIME}) != NULL;
}

/* Must the type of its input have a hash and an equality? */
bool
aim_aggregate_hashes(const AimAggregate *aggregate)
{
	const AimCollectionKind *collection = aggregate->cells[0]->collection;

	return collection != NULL && collection->hashes;
}

AimScalar
aim_aggregate_result(const AimAggregate *aggregate, const AimScalar *input)
{
	if (!OidIsValid(aggregate->result_type))
		return *input;
	if (aggregate->result_type == NUMERICOID && aggregate->ordinal != NULL)
		return aim_scalar_scaled(input->scale);
	return aim_scalar_describe(aggregate->result_type, -1);
}

/* The attribute's value, which may point into the profile; false for NULL. */
bool
aim_attribute_read(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	int64 ordinal;

	if (attribute->aggregate->value != NULL)
		return attribute->aggregate->value(attribute, profile, value);
	if (!attribute->aggregate->ordinal(attribute, profile->words, &ordinal))
		return false;
	*value = aim_scalar_from_ordinal(&attribute->result, ordinal);
	return true;
}
