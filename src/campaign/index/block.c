/*
 * block.c
 *		Building a block of the campaign index.
 *
 * block.h describes the layout, and campaign/README the method.
 */
#include "postgres.h"

#include "lib/qunique.h"
#include "miscadmin.h"
#include "utils/datum.h"

#include "campaign/index/block.h"

/* The most buckets per cut.  Evenly spread cuts then rarely put over AIM_NEAR_CUTS in a bucket. */
#define AIM_BUCKETS_PER_CUT 4

/* A predicate, and the bit of the conjunct that it is in. */
typedef struct Use
{
	const AimPredicate *predicate;
	int bit;
	int axis; /* set by write_axes() */
} Use;

/* A cut at which a conjunct's bit flips: the conjunct starts or stops being ruled out. */
typedef struct Toggle
{
	AimCut cut;
	int bit;
} Toggle;

/* The working state of aim_block_build(). */
typedef struct Builder
{
	AimBlock block; /* the header, copied to the start of "out" at the end */
	StringInfoData out;
	uint64 all[AIM_MAX_ROW_WORDS];
	uint64 exact[AIM_MAX_ROW_WORDS];
	List *uses; /* a Use for each predicate of each conjunct */
} Builder;

static Size
row_bytes(const Builder *builder)
{
	return builder->block.row_words * sizeof(uint64);
}

/* Sort campaigns with more conjuncts first, and otherwise by the caller's position. */
static int
compare_members(const ListCell *a, const ListCell *b)
{
	const AimCompiled *left = lfirst(a);
	const AimCompiled *right = lfirst(b);

	if (list_length(left->conjuncts) != list_length(right->conjuncts))
		return list_length(right->conjuncts) - list_length(left->conjuncts);
	return left->position - right->position;
}

static int
compare_columns(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(AimColumnRef));
}

/* Write each distinct pair of a group and a once_per among the members. */
static void
write_group_windows(Builder *builder, const List *members)
{
	AimGroupWindow *windows = palloc0(list_length(members) * sizeof(AimGroupWindow));
	int count = 0;
	ListCell *cell;

	foreach (cell, members)
	{
		const AimCampaign *campaign = ((const AimCompiled *) lfirst(cell))->campaign;
		int number = 0;

		if (campaign->group == AIM_NO_GROUP || !campaign->has_once_per)
			continue;
		while (number < count &&
			   (windows[number].group != campaign->group ||
				!aim_window_equal(&windows[number].once_per, &campaign->once_per)))
			number++;
		windows[number] = (AimGroupWindow){campaign->group, campaign->once_per};
		count = Max(count, number + 1);
	}
	builder->block.group_windows =
		aim_flat_append(&builder->out, windows, count * sizeof(AimGroupWindow));
	builder->block.ngroup_windows = count;
}

/* Give each campaign its bit, and write the campaigns and the columns that they name. */
static void
write_members(Builder *builder, const List *members)
{
	AimBlock *block = &builder->block;
	AimBlockMember *places = palloc(list_length(members) * sizeof(AimBlockMember));
	StringInfoData columns;

	initStringInfo(&columns);
	block->ncampaigns = list_length(members);
	for (int bit = 0; bit < block->ncampaigns; bit++)
	{
		AimCompiled *member = list_nth(members, bit);
		Size columns_bytes = member->ncolumns * sizeof(AimColumnRef);

		member->bit = bit;
		places[bit] = (AimBlockMember){
			member->campaign->id,
			aim_flat_append(&builder->out, member->campaign, member->campaign->size_bytes),
			0,
			member->ncolumns,
			member->nshown,
			member->summary};
		if (member->ncolumns > 0)
		{
			places[bit].columns = aim_flat_append(&builder->out, member->columns, columns_bytes);
			appendBinaryStringInfoNT(&columns, (const char *) member->columns, (int) columns_bytes);
		}
		if (member->campaign->valid_from != DT_NOBEGIN || member->campaign->valid_to != DT_NOEND)
			block->limited[bit / 64] |= aim_bit(bit);
		if (member->campaign->on_update && aim_campaign_is_indexed(member->campaign))
			block->on_update[bit / 64] |= aim_bit(bit);
		if (!aim_campaign_can_fire(member->campaign) || !aim_campaign_is_indexed(member->campaign))
			continue;
		block->can_fire[bit / 64] |= aim_bit(bit);
		if (member->campaign->on_change)
			block->on_change[bit / 64] |= aim_bit(bit);
		if (member->campaign->mode != AIM_MODE_LIVE)
			continue;
		block->closes_profiles |= member->campaign->closes_profile;
		block->has_groups |= member->campaign->group != AIM_NO_GROUP;
		block->has_emit |= member->campaign->emit != 0;
	}
	block->members =
		aim_flat_append(&builder->out, places, block->ncampaigns * sizeof(AimBlockMember));

	write_group_windows(builder, members);

	qsort(columns.data, columns.len / sizeof(AimColumnRef), sizeof(AimColumnRef), compare_columns);
	block->ncolumns = (int) qunique(columns.data, columns.len / sizeof(AimColumnRef),
									sizeof(AimColumnRef), compare_columns);
	block->columns =
		aim_flat_append(&builder->out, columns.data, block->ncolumns * sizeof(AimColumnRef));
}

/* Give a conjunct a bit of the rows, and add its predicates to the builder's uses. */
static void
place_conjunct(Builder *builder, const AimConjunct *conjunct, int bit)
{
	ListCell *cell;

	builder->all[bit / 64] |= aim_bit(bit);
	if (conjunct->exact)
		builder->exact[bit / 64] |= aim_bit(bit);
	foreach (cell, conjunct->predicates)
	{
		Use *use = palloc(sizeof(Use));

		*use = (Use){lfirst(cell), bit};
		builder->uses = lappend(builder->uses, use);
	}
}

/* Lay out the planes of a row, and give each conjunct its bit.  "members" must be sorted. */
static void
place_conjuncts(Builder *builder, const List *members)
{
	AimBlock *block = &builder->block;

	block->nplanes = list_length(((AimCompiled *) linitial(members))->conjuncts);
	for (int plane = 0; plane < block->nplanes; plane++)
	{
		int count = 0;

		for (; count < block->ncampaigns; count++)
		{
			const List *conjuncts = ((AimCompiled *) list_nth(members, count))->conjuncts;

			if (list_length(conjuncts) <= plane)
				break;
			place_conjunct(builder, list_nth(conjuncts, plane), block->row_words * 64 + count);
		}
		block->plane_words[plane] = (count + 63) / 64;
		block->row_words += block->plane_words[plane];
	}
	block->row_words = TYPEALIGN(AIM_VECTOR_WORDS, block->row_words);
	block->all = aim_flat_append(&builder->out, builder->all, row_bytes(builder));
	block->exact = aim_flat_append(&builder->out, builder->exact, row_bytes(builder));
}

/* Divide an axis of ordinals into buckets, and write how many cuts come before each. */
static void
write_buckets(Builder *builder, AimAxis *axis, const AimCut *cuts)
{
	uint64 span = axis->ncuts > 0 ? (uint64) cuts[axis->ncuts - 1].word - cuts[0].word : 0;
	int32 *starts;

	axis->origin = axis->ncuts > 0 ? cuts[0].word : 0;
	while (span >> axis->bucket_bits > (uint64) axis->ncuts * AIM_BUCKETS_PER_CUT)
		axis->bucket_bits++;
	axis->last_bucket = (span >> axis->bucket_bits) + 1;
	axis->bucket_starts =
		aim_flat_reserve(&builder->out, (axis->last_bucket + 2) * sizeof(int32), sizeof(int32));

	starts = (int32 *) (builder->out.data + axis->bucket_starts);
	for (int i = 0; i < axis->ncuts; i++)
		starts[aim_axis_bucket(axis, cuts[i].word) + 1]++;
	for (uint32 i = 0; i <= axis->last_bucket; i++)
		starts[i + 1] += starts[i];
}

/* Write the cuts of an axis of ordinals, padded so that a search may read past the last. */
static AimOffset
write_ordinal_cuts(Builder *builder, const AimCut *cuts, int ncuts)
{
	AimOffset offset =
		aim_flat_reserve(&builder->out, (ncuts + AIM_NEAR_CUTS) * sizeof(int64), sizeof(int64));
	int64 *words = (int64 *) (builder->out.data + offset);

	for (int i = 0; i < ncuts + AIM_NEAR_CUTS; i++)
		words[i] = i < ncuts ? cuts[i].word : PG_INT64_MAX;
	return offset;
}

/* Write the cuts of an axis without ordinals.  Datums that are pointers become offsets. */
static AimOffset
write_compared_cuts(Builder *builder, const AimOperand *operand, AimCut *cuts, int ncuts)
{
	for (int i = 0; !operand->by_value && i < ncuts; i++)
	{
		Datum datum = (Datum) cuts[i].word;

		cuts[i].word = aim_flat_append(&builder->out, DatumGetPointer(datum),
									   datumGetSize(datum, false, operand->length));
	}
	return aim_flat_append(&builder->out, cuts, ncuts * sizeof(AimCut));
}

static int
compare_toggles(const void *a, const void *b, void *operand)
{
	return aim_operand_compare_cuts(operand, ((const Toggle *) a)->cut, ((const Toggle *) b)->cut);
}

/* Return the cuts of all the predicates on one operand, in rising order. */
static Toggle *
sort_toggles(const ListCell *uses, int nuses, AimOperand *operand, int *ntoggles)
{
	Toggle *toggles;

	*ntoggles = 0;
	for (int i = 0; i < nuses; i++)
		*ntoggles += ((Use *) lfirst(uses + i))->predicate->ncuts;
	toggles = palloc(*ntoggles * sizeof(Toggle));

	for (int i = 0, next = 0; i < nuses; i++)
	{
		const Use *use = lfirst(uses + i);

		for (int cut = 0; cut < use->predicate->ncuts; cut++)
			toggles[next++] = (Toggle){use->predicate->cuts[cut], use->bit};
	}
	qsort_arg(toggles, *ntoggles, sizeof(Toggle), compare_toggles, operand);
	return toggles;
}

/*
 * Write the axis of an operand, given the predicates that use it.  The rows are made in one sweep
 * along the axis: each is the row before it, with the bits flipped that toggle at its cut.
 */
static AimAxis
write_axis(Builder *builder, AimOperand *operand, const ListCell *uses, int nuses)
{
	uint64 row[AIM_MAX_ROW_WORDS];
	uint64 null_row[AIM_MAX_ROW_WORDS];
	uint64 users[AIM_MAX_ROW_WORDS] = {0};
	int ntoggles;
	const Toggle *toggles = sort_toggles(uses, nuses, operand, &ntoggles);
	AimCut *cuts = palloc(ntoggles * sizeof(AimCut));
	AimAxis axis = {.rows = aim_flat_reserve(&builder->out, 0, AIM_BLOCK_ALIGNMENT)};

	memcpy(row, builder->all, row_bytes(builder));
	memcpy(null_row, builder->all, row_bytes(builder));
	for (int i = 0; i < nuses; i++)
	{
		const Use *use = lfirst(uses + i);

		users[use->bit / 64] |= aim_bit(use->bit);
		if (!use->predicate->holds_at_first)
			row[use->bit / 64] ^= aim_bit(use->bit);
		if (!use->predicate->holds_for_null)
			null_row[use->bit / 64] ^= aim_bit(use->bit);
	}

	for (const Toggle *toggle = toggles; toggle < toggles + ntoggles; toggle++)
	{
		if (toggle == toggles || compare_toggles(toggle - 1, toggle, operand) != 0)
		{
			aim_flat_append(&builder->out, row, row_bytes(builder));
			cuts[axis.ncuts++] = toggle->cut;
		}
		row[toggle->bit / 64] ^= aim_bit(toggle->bit);
	}
	aim_flat_append(&builder->out, row, row_bytes(builder));
	aim_flat_append(&builder->out, null_row, row_bytes(builder));

	axis.users = aim_flat_append(&builder->out, users, row_bytes(builder));
	axis.operand = aim_flat_append(&builder->out, operand->spec, operand->spec->size_bytes);
	if (operand->spec->has_ordinals)
		write_buckets(builder, &axis, cuts);
	axis.cuts = operand->spec->has_ordinals
					? write_ordinal_cuts(builder, cuts, axis.ncuts)
					: write_compared_cuts(builder, operand, cuts, axis.ncuts);
	return axis;
}

static AimOperand *
operand_of(const ListCell *use)
{
	return ((const Use *) lfirst(use))->predicate->operand;
}

/* Rank an operand by its cost: 0 if it is eager, 1 for any other column, 2 if it is computed. */
static int
cost_of(const AimOperand *operand)
{
	return !aim_operand_is_eager(operand->spec) + aim_operand_is_computed(operand->spec);
}

static int
compare_uses(const ListCell *a, const ListCell *b)
{
	int order = cost_of(operand_of(a)) - cost_of(operand_of(b));

	return order != 0 ? order : operand_of(a)->number - operand_of(b)->number;
}

/* Write an axis for each operand that the block's predicates use, cheapest first. */
static void
write_axes(Builder *builder, const AimOperand *entry)
{
	AimBlock *block = &builder->block;
	int nuses = list_length(builder->uses);
	AimAxis *axes = palloc(nuses * sizeof(AimAxis));

	list_sort(builder->uses, compare_uses);
	for (int first = 0, end = 0; first < nuses; first = end)
	{
		const ListCell *uses = list_nth_cell(builder->uses, first);
		AimOperand *operand = operand_of(uses);

		CHECK_FOR_INTERRUPTS();
		while (end < nuses && operand_of(list_nth_cell(builder->uses, end)) == operand)
			((Use *) list_nth(builder->uses, end++))->axis = block->naxes;
		if (operand == entry)
			block->entry = block->naxes;
		block->neager += aim_operand_is_eager(operand->spec);
		axes[block->naxes++] = write_axis(builder, operand, uses, end - first);
	}
	block->axes = aim_flat_append(&builder->out, axes, block->naxes * sizeof(AimAxis));
}

static int
compare_bits(const ListCell *a, const ListCell *b)
{
	return ((const Use *) lfirst(a))->bit - ((const Use *) lfirst(b))->bit;
}

/* Return the test of a predicate on an eager axis. */
static AimRangeTest
make_test(const Use *use)
{
	const AimPredicate *predicate = use->predicate;
	AimRangeTest test = {.low = 1,
						 .high = 0,
						 .axis = use->axis,
						 .is_range = predicate->ncuts <= 2,
						 .holds_outside = predicate->holds_at_first,
						 .holds_for_null = predicate->holds_for_null};

	if (predicate->ncuts > 0)
	{
		test.low = predicate->cuts[0].word;
		test.high = predicate->ncuts > 1 ? predicate->cuts[1].word - 1 : PG_INT64_MAX;
	}
	return test;
}

/* Write the tests of each conjunct of a block that has an entry.  This reorders the uses. */
static void
write_tests(Builder *builder)
{
	AimBlock *block = &builder->block;
	int nbits = block->row_words * 64;
	AimRangeTest *tests = palloc(list_length(builder->uses) * sizeof(AimRangeTest));
	int32 *starts = palloc0((nbits + 1) * sizeof(int32));
	int ntests = 0;
	ListCell *cell;

	list_sort(builder->uses, compare_bits);
	foreach (cell, builder->uses)
	{
		const Use *use = lfirst(cell);

		if (use->axis >= block->neager || use->axis == block->entry)
			continue;
		tests[ntests++] = make_test(use);
		starts[use->bit + 1]++;
	}
	for (int bit = 0; bit < nbits; bit++)
		starts[bit + 1] += starts[bit];
	block->tests = aim_flat_append(&builder->out, tests, ntests * sizeof(AimRangeTest));
	block->test_starts = aim_flat_append(&builder->out, starts, (nbits + 1) * sizeof(int32));
}

/*
 * Build a block from a list of AimCompiled.  Reorders the list, and sets each member's "bit".  If
 * "entry" is not NULL, every member must be bounded on that operand.  The block, and some garbage,
 * is in the current memory context.
 */
AimBlock *
aim_block_build(List *members, const AimOperand *entry)
{
	Builder builder = {{.entry = AIM_NO_ENTRY}, aim_flat_begin(sizeof(AimBlock))};

	Assert(members != NIL && list_length(members) <= AIM_BLOCK_CAMPAIGNS);

	list_sort(members, compare_members);
	write_members(&builder, members);
	place_conjuncts(&builder, members);
	write_axes(&builder, entry);
	if (builder.block.entry != AIM_NO_ENTRY)
		write_tests(&builder);
	builder.block.size_bytes = builder.out.len;
	return memcpy(builder.out.data, &builder.block, sizeof(AimBlock));
}
