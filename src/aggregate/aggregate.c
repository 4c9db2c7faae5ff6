/*
 * aggregate.c
 *		Finding an aggregate by name and input type, and reading its result.
 */
#include "postgres.h"

#include "catalog/pg_type.h"

#include "aggregate/aggregate.h"

static const AimAggregate *const families[] = {aim_sum_aggregates, aim_extreme_aggregates};

static const AimAggregate *
find(const char *name, uint32 forms)
{
	for (int i = 0; i < lengthof(families); i++)
		for (const AimAggregate *aggregate = families[i]; aggregate->name != NULL; aggregate++)
			if ((aggregate->forms & forms) != 0 && strcmp(aggregate->name, name) == 0)
				return aggregate;
	return NULL;
}

bool
aim_aggregate_exists(const char *name)
{
	return find(name, PG_UINT32_MAX) != NULL;
}

/* NULL if there is no such aggregate for this input. */
const AimAggregate *
aim_aggregate_find(const char *name, const AimScalar *input)
{
	return find(name, input->form);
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
