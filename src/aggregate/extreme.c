/*
 * extreme.c
 *		min and max.
 *
 * A cell holds the best ordinal so far XORed with a bias, chosen so that better is greater as an
 * unsigned number.  One loop then serves both aggregates, and zero is the worst ordinal there is.
 * Most types never reach it, so there zero means "no input".  The others need a count beside it.
 */
#include "postgres.h"

#include "aggregate/aggregate.h"

static void
ordinal_update(const AimCell *cells, int ncells, const AimInputs *inputs, AimPool *pool,
			   AimObject *version)
{
	uint64 *words = (uint64 *) aim_version_words(version);
	int64 bias = cells->kind->bias;

	for (const AimCell *cell = cells; cell < cells + ncells; cell++)
	{
		uint64 offered = (inputs->values[cell->input] ^ bias) & -aim_cell_takes(cell, inputs);

		words[cell->at] = Max(words[cell->at], offered);
	}
}

static bool
ordinal_is_valid(const AimCell *cell, const int64 *words)
{
	return words[0] == 0 || aim_scalar_ordinal_is_valid(cell->scalar, words[0] ^ cell->kind->bias);
}

static void
box_update(const AimCell *cells, int ncells, const AimInputs *inputs, AimPool *pool,
		   AimObject *version, bool greatest)
{
	for (const AimCell *cell = cells; cell < cells + ncells; cell++)
	{
		const void *offered;
		const void *best;

		if (!aim_cell_takes(cell, inputs))
			continue;
		offered = aim_cell_boxed_input(cell, inputs);
		best = aim_version_box(pool, version, cell->at);
		if (best == NULL || aim_scalar_compare_boxes(cell->scalar, greatest ? offered : best,
													 greatest ? best : offered) > 0)
			aim_version_set_box(pool, version, cell->at, offered,
								aim_scalar_box_bytes(cell->scalar, offered));
	}
}

static void
min_box_update(const AimCell *cells, int ncells, const AimInputs *inputs, AimPool *pool,
			   AimObject *version)
{
	box_update(cells, ncells, inputs, pool, version, false);
}

static void
max_box_update(const AimCell *cells, int ncells, const AimInputs *inputs, AimPool *pool,
			   AimObject *version)
{
	box_update(cells, ncells, inputs, pool, version, true);
}

static const AimCellKind min_cell = {1, PG_INT64_MAX, ordinal_update, ordinal_is_valid};
static const AimCellKind max_cell = {1, PG_INT64_MIN, ordinal_update, ordinal_is_valid};
static const AimCellKind min_box_cell = {0, 0, min_box_update, NULL};
static const AimCellKind max_box_cell = {0, 0, max_box_update, NULL};

static bool
best_ordinal(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	*ordinal = words[attribute->at[0]] ^ attribute->aggregate->cells[0]->bias;
	return words[attribute->at[0]] != 0;
}

static bool
counted_ordinal(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	best_ordinal(attribute, words, ordinal);
	return words[attribute->at[1]] != 0;
}

static bool
box_value(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	*value = PointerGetDatum(profile->boxes[attribute->at[0]].data);
	return profile->boxes[attribute->at[0]].data != NULL;
}

#define AIM_FORMS_SPARE                                                                            \
	(AIM_FORM_INTEGER | AIM_FORM_SCALED | AIM_FORM_FLOAT | AIM_FORM_DATE_OR_TIME)
#define AIM_FORMS_FULL (AIM_FORM_BIGINT | AIM_FORM_TIMESTAMP)

const AimAggregate aim_extreme_aggregates[] = {
	{"min", AIM_FORMS_SPARE, InvalidOid, {&min_cell}, best_ordinal, NULL},
	{"min", AIM_FORMS_FULL, InvalidOid, {&min_cell, &aim_count_cell}, counted_ordinal, NULL},
	{"min", AIM_FORMS_BOXED, InvalidOid, {&min_box_cell}, NULL, box_value},

	{"max", AIM_FORMS_SPARE, InvalidOid, {&max_cell}, best_ordinal, NULL},
	{"max", AIM_FORMS_FULL, InvalidOid, {&max_cell, &aim_count_cell}, counted_ordinal, NULL},
	{"max", AIM_FORMS_BOXED, InvalidOid, {&max_box_cell}, NULL, box_value},

	{NULL},
};
