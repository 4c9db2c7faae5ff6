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
#include "aggregate/sum.h"

static void
ordinal_lift(const AimCell *cell, const AimInputs *inputs, AimPartial *partial)
{
	partial->words[0] = inputs->values[cell->input] ^ cell->kind->bias;
}

static void
ordinal_merge(const AimCell *cell, AimPartial *into, const AimPartial *later)
{
	if ((uint64) later->words[0] > (uint64) into->words[0])
		into->words[0] = later->words[0];
}

static void
ordinal_update(const AimCell *cells, int ncells, const AimInputs *inputs, int64 *version_words)
{
	uint64 *words = (uint64 *) version_words;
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
	return aim_scalar_ordinal_is_valid(cell->scalar, words[0] ^ cell->kind->bias);
}

static void
min_box_merge(const AimCell *cell, AimPartial *into, const AimPartial *later)
{
	if (into->box.data == NULL ||
		(later->box.data != NULL &&
		 aim_scalar_compare_boxes(cell->scalar, later->box.data, into->box.data) < 0))
		into->box = later->box;
}

static void
max_box_merge(const AimCell *cell, AimPartial *into, const AimPartial *later)
{
	if (into->box.data == NULL ||
		(later->box.data != NULL &&
		 aim_scalar_compare_boxes(cell->scalar, later->box.data, into->box.data) > 0))
		into->box = later->box;
}

static const AimCellKind min_cell = {
	1, PG_INT64_MAX, ordinal_lift, ordinal_merge, ordinal_is_valid, ordinal_update};
static const AimCellKind max_cell = {
	1, PG_INT64_MIN, ordinal_lift, ordinal_merge, ordinal_is_valid, ordinal_update};
static const AimCellKind min_box_cell = {0, 0, aim_cell_lift_box, min_box_merge};
static const AimCellKind max_box_cell = {0, 0, aim_cell_lift_box, max_box_merge};

static bool
best_ordinal(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	*ordinal = words[attribute->at[0]] ^ attribute->aggregate->cells[0]->bias;
	return words[attribute->at[0]] != 0;
}

static void
best_ordinals(const AimAttribute *attribute, const int64 *const *profiles, int count,
			  int64 *ordinals, bool *known)
{
	aim_attribute_read_each(attribute, profiles, count, ordinals, known, best_ordinal);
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

static const AimAggregate aggregates[] = {
	{"min", AIM_FORMS_SPARE, InvalidOid, {&min_cell}, best_ordinal, NULL, best_ordinals},
	{"min", AIM_FORMS_FULL, InvalidOid, {&min_cell, &aim_count_cell}, counted_ordinal, NULL},
	{"min", AIM_FORMS_SORTED_BOX, InvalidOid, {&min_box_cell}, NULL, box_value},

	{"max", AIM_FORMS_SPARE, InvalidOid, {&max_cell}, best_ordinal, NULL, best_ordinals},
	{"max", AIM_FORMS_FULL, InvalidOid, {&max_cell, &aim_count_cell}, counted_ordinal, NULL},
	{"max", AIM_FORMS_SORTED_BOX, InvalidOid, {&max_box_cell}, NULL, box_value},

	{NULL},
};

const AimFamily aim_extreme_family = {AIM_WINDOWS_UNWEIGHTED, aggregates};
