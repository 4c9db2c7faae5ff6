/*
 * index_build.c
 *		Compiling a matrix's campaigns into the index.
 *
 * A condition that cannot be compiled, say because a function is gone, is entered as one that may
 * always be true.  The executor then raises the error for each event, and on_error applies.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "lib/qunique.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "campaign/condition.h"
#include "campaign/guard.h"
#include "campaign/index.h"

typedef struct Compiled
{
	const AimCampaignRow *row;
	uint32 position;
	List *conjuncts;
	Bitmapset *attnos; /* the matrix's columns that it names */
} Compiled;

/* A predicate, and the bit of the conjunct that it is in. */
typedef struct Use
{
	const AimPredicate *predicate;
	int bit;
} Use;

typedef struct Builder
{
	const AimMatrix *matrix;
	Compiled *campaigns;
	int ncampaigns;
	List *values;  /* of AimValue */
	List *windows; /* of AimWindow */
	StringInfoData out;
} Builder;

static void
compile_campaign(AimGuard *guard, int number, void *arg)
{
	Builder *builder = arg;
	Compiled *campaign = &builder->campaigns[number];
	Expr *condition;

	if (campaign->row->mode == AIM_MODE_OFF)
		return;

	aim_guard_become(guard, campaign->row->owner, builder->matrix->zone);
	condition = aim_condition_parse(builder->matrix, campaign->row->condition);
	pull_varattnos((Node *) condition, AIM_VAR_PROFILE, &campaign->attnos);
	campaign->conjuncts =
		aim_normalize(builder->matrix, aim_condition_plan_for_index(builder->matrix, condition));
}

static void
compile_failed(ErrorData *error, int number, void *arg)
{
	((Builder *) arg)->campaigns[number].conjuncts = aim_normalize_unknown();
}

static void
add_validity(const Compiled *campaign)
{
	AimPredicate *validity;
	ListCell *cell;

	if (campaign->row->valid_from == DT_NOBEGIN && campaign->row->valid_to == DT_NOEND)
		return;

	validity = aim_predicate_for_validity(campaign->row->valid_from, campaign->row->valid_to);
	foreach (cell, campaign->conjuncts)
	{
		AimConjunct *conjunct = lfirst(cell);

		conjunct->predicates = lappend(conjunct->predicates, validity);
	}
}

/* Add zeroed room to the index.  This moves it, so take addresses only afterwards. */
static AimOffset
reserve(Builder *builder, Size size_bytes, int alignment)
{
	StringInfo out = &builder->out;
	Size start = TYPEALIGN(alignment, out->len);

	if (!AllocSizeIsValid(start + size_bytes + AIM_INDEX_ALIGNMENT))
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("campaigns of matrix \"%s\" need an index of more than 1 GB",
					   builder->matrix->name));
	enlargeStringInfo(out, (int) (start + size_bytes - out->len));
	memset(out->data + out->len, 0, start + size_bytes - out->len);
	out->len = (int) (start + size_bytes);
	return start;
}

static void *
address(const Builder *builder, AimOffset offset)
{
	return builder->out.data + offset;
}

static AimOffset
append(Builder *builder, const void *data, Size size_bytes)
{
	AimOffset offset = reserve(builder, size_bytes, MAXIMUM_ALIGNOF);

	memcpy(address(builder, offset), data, size_bytes);
	return offset;
}

static AimOffset
append_list(Builder *builder, const List *list, Size element_bytes)
{
	AimOffset offset = reserve(builder, list_length(list) * element_bytes, MAXIMUM_ALIGNOF);

	for (int i = 0; i < list_length(list); i++)
		memcpy(address(builder, offset + i * element_bytes), list_nth(list, i), element_bytes);
	return offset;
}

static int
number_value(Builder *builder, const AimValue *value)
{
	for (int i = 0; i < list_length(builder->values); i++)
	{
		const AimValue *known = list_nth(builder->values, i);

		if (known->kind == value->kind && known->number == value->number)
			return i;
	}
	builder->values = lappend(builder->values, (void *) value);
	return list_length(builder->values) - 1;
}

static int
number_window(Builder *builder, AimWindow *window)
{
	if (window == NULL)
		return AIM_NO_ONCE_PER;
	for (int i = 0; i < list_length(builder->windows); i++)
		if (aim_window_equal(list_nth(builder->windows, i), window))
			return i;
	builder->windows = lappend(builder->windows, window);
	return list_length(builder->windows) - 1;
}

static AimCampaign
write_campaign(Builder *builder, const Compiled *compiled)
{
	const AimMatrix *matrix = builder->matrix;
	const AimCampaignRow *row = compiled->row;
	const text *name = cstring_to_text(row->name);
	int32 *attributes = palloc(bms_num_members(compiled->attnos) * sizeof(int32));
	AimCampaign campaign = {row->id,	row->valid_from, row->valid_to,
							row->owner, row->mode,		 row->aborts_on_error};

	for (int member = -1; (member = bms_next_member(compiled->attnos, member)) >= 0;)
	{
		int number = matrix->columns[member + FirstLowInvalidHeapAttributeNumber - 1] -
					 aim_matrix_first_attribute(matrix);

		if (number >= 0)
			attributes[campaign.nattributes++] = number;
	}

	campaign.once_per = number_window(builder, row->once_per);
	campaign.name = append(builder, name, VARSIZE(name));
	campaign.condition = append(builder, row->condition, strlen(row->condition) + 1);
	campaign.reward = row->reward != NULL ? append(builder, row->reward, VARSIZE(row->reward)) : 0;
	campaign.attributes = append(builder, attributes, campaign.nattributes * sizeof(int32));
	return campaign;
}

static int
compare_ordinals(const void *a, const void *b)
{
	int64 left = *(const int64 *) a;
	int64 right = *(const int64 *) b;

	return (left > right) - (left < right);
}

/* The ordinals at which some predicate starts or stops to hold. */
static int64 *
find_cuts(const List *uses, int *ncuts)
{
	Size count = 0;
	int64 *cuts;
	ListCell *cell;

	foreach (cell, uses)
		count += ((Use *) lfirst(cell))->predicate->nranges;
	cuts = palloc(2 * count * sizeof(int64));

	count = 0;
	foreach (cell, uses)
	{
		const AimPredicate *predicate = ((Use *) lfirst(cell))->predicate;

		for (int i = 0; i < predicate->nranges; i++)
		{
			if (predicate->ranges[i].low > predicate->value.scalar.lowest)
				cuts[count++] = predicate->ranges[i].low;
			if (predicate->ranges[i].high < predicate->value.scalar.highest)
				cuts[count++] = predicate->ranges[i].high + 1;
		}
	}
	qsort(cuts, count, sizeof(int64), compare_ordinals);
	*ncuts = (int) qunique(cuts, count, sizeof(int64), compare_ordinals);
	return cuts;
}

static AimOffset
write_cuts(Builder *builder, const int64 *cuts, int ncuts)
{
	int npadded = TYPEALIGN(AIM_NODE_CUTS, Max(ncuts, 1));
	AimOffset offset =
		reserve(builder, (AIM_NODE_CUTS + npadded) * sizeof(int64), AIM_INDEX_ALIGNMENT);
	int64 *root = address(builder, offset);

	for (int i = 0, first = AIM_NODE_CUTS; i < AIM_NODE_CUTS; i++, first += AIM_NODE_CUTS)
		root[i] = first < ncuts ? cuts[first] : PG_INT64_MAX;
	for (int i = 0; i < npadded; i++)
		root[AIM_NODE_CUTS + i] = i < ncuts ? cuts[i] : PG_INT64_MAX;
	return offset + AIM_NODE_CUTS * sizeof(int64);
}

static bool
holds_at(const AimPredicate *predicate, int64 ordinal)
{
	for (int i = 0; i < predicate->nranges; i++)
		if (predicate->ranges[i].low <= ordinal && ordinal <= predicate->ranges[i].high)
			return true;
	return false;
}

/* No predicate changes within an interval, so its first ordinal speaks for it. */
static AimAxis
write_axis(Builder *builder, int value, const List *uses, int row_words)
{
	AimAxis axis = {.value = value};
	const int64 *cuts = find_cuts(uses, &axis.ncuts);
	Size rows_bytes = (Size) (axis.ncuts + 2) * row_words * sizeof(uint64);
	uint64 *row;

	axis.cuts = write_cuts(builder, cuts, axis.ncuts);
	axis.rows = reserve(builder, rows_bytes, AIM_INDEX_ALIGNMENT);
	row = memset(address(builder, axis.rows), 0xFF, rows_bytes);

	for (int interval = 0; interval <= axis.ncuts + 1; interval++, row += row_words)
	{
		ListCell *cell;

		CHECK_FOR_INTERRUPTS();
		foreach (cell, uses)
		{
			const Use *use = lfirst(cell);
			bool holds = use->predicate->holds_for_null;

			if (interval <= axis.ncuts)
				holds =
					holds_at(use->predicate, interval > 0 ? cuts[interval - 1]
														  : use->predicate->value.scalar.lowest);
			if (!holds)
				row[use->bit / 64] &= ~(UINT64CONST(1) << use->bit % 64);
		}
	}
	return axis;
}

/* Give each conjunct its bit, and say by value which predicates decide it. */
static List *
place_conjuncts(Builder *builder, AimBlock *block, Compiled *const *members, uint64 *all,
				uint64 *exact)
{
	List *uses_by_value = NIL;

	block->nplanes = list_length(members[0]->conjuncts);
	for (int plane = 0; plane < block->nplanes; plane++)
	{
		int i;

		for (i = 0; i < block->ncampaigns && list_length(members[i]->conjuncts) > plane; i++)
		{
			const AimConjunct *conjunct = list_nth(members[i]->conjuncts, plane);
			int bit = block->row_words * 64 + i;
			ListCell *cell;

			all[bit / 64] |= UINT64CONST(1) << bit % 64;
			exact[bit / 64] |= (uint64) conjunct->exact << bit % 64;
			foreach (cell, conjunct->predicates)
			{
				Use *use = palloc(sizeof(Use));
				int value;

				*use = (Use){lfirst(cell), bit};
				value = number_value(builder, &use->predicate->value);
				while (list_length(uses_by_value) <= value)
					uses_by_value = lappend(uses_by_value, NIL);
				lfirst(list_nth_cell(uses_by_value, value)) =
					lappend(list_nth(uses_by_value, value), use);
			}
		}
		block->plane_words[plane] = (i + 63) / 64;
		block->row_words += block->plane_words[plane];
	}
	block->row_words = TYPEALIGN(AIM_VECTOR_WORDS, block->row_words);
	return uses_by_value;
}

static int
compare_conjunct_counts(const void *a, const void *b)
{
	const Compiled *left = *(Compiled *const *) a;
	const Compiled *right = *(Compiled *const *) b;

	return list_length(right->conjuncts) - list_length(left->conjuncts);
}

static AimBlock *
write_block(Builder *builder, Compiled **members, int count)
{
	AimBlock *block = palloc0(sizeof(AimBlock));
	uint64 all[AIM_MAX_ROW_WORDS] = {0};
	uint64 exact[AIM_MAX_ROW_WORDS] = {0};
	List *uses_by_value;
	AimAxis *axes;

	qsort(members, count, sizeof(Compiled *), compare_conjunct_counts);
	block->ncampaigns = count;
	for (int i = 0; i < count; i++)
	{
		block->campaigns[i] = members[i]->position;
		block->live[i / 64] |= (uint64) (members[i]->row->mode == AIM_MODE_LIVE) << i % 64;
	}

	uses_by_value = place_conjuncts(builder, block, members, all, exact);
	axes = palloc(list_length(uses_by_value) * sizeof(AimAxis));
	for (int value = 0; value < list_length(uses_by_value); value++)
		if (list_nth(uses_by_value, value) != NIL)
			axes[block->naxes++] =
				write_axis(builder, value, list_nth(uses_by_value, value), block->row_words);

	block->axes = append(builder, axes, block->naxes * sizeof(AimAxis));
	block->all = append(builder, all, block->row_words * sizeof(uint64));
	block->exact = append(builder, exact, block->row_words * sizeof(uint64));
	return block;
}

/* Campaigns that are off, or can never match, are in no block. */
static List *
write_blocks(Builder *builder)
{
	Compiled *members[AIM_BLOCK_CAMPAIGNS];
	List *blocks = NIL;
	int count = 0;

	for (int i = 0; i < builder->ncampaigns; i++)
	{
		if (builder->campaigns[i].conjuncts != NIL)
			members[count++] = &builder->campaigns[i];
		if (count == AIM_BLOCK_CAMPAIGNS || (count > 0 && i == builder->ncampaigns - 1))
		{
			blocks = lappend(blocks, write_block(builder, members, count));
			count = 0;
		}
	}
	return blocks;
}

/* Compile the campaigns as they are now.  Leaves much garbage in the current memory context. */
AimIndex *
aim_index_build(const AimMatrix *matrix)
{
	const List *rows = aim_campaign_rows(matrix->relid);
	Builder builder = {.matrix = matrix, .ncampaigns = list_length(rows)};
	AimIndex header = {.ncampaigns = builder.ncampaigns};
	AimCampaign *campaigns = palloc(builder.ncampaigns * sizeof(AimCampaign));
	const List *blocks;

	builder.campaigns = palloc(builder.ncampaigns * sizeof(Compiled));
	for (int i = 0; i < builder.ncampaigns; i++)
		builder.campaigns[i] = (Compiled){list_nth(rows, i), i};
	aim_guard_run(builder.ncampaigns, compile_campaign, compile_failed, &builder);

	initStringInfo(&builder.out);
	reserve(&builder, sizeof(AimIndex), MAXIMUM_ALIGNOF);
	for (int i = 0; i < builder.ncampaigns; i++)
	{
		add_validity(&builder.campaigns[i]);
		campaigns[i] = write_campaign(&builder, &builder.campaigns[i]);
	}
	blocks = write_blocks(&builder);

	header.campaigns = append(&builder, campaigns, builder.ncampaigns * sizeof(AimCampaign));
	header.nvalues = list_length(builder.values);
	header.values = append_list(&builder, builder.values, sizeof(AimValue));
	header.nwindows = list_length(builder.windows);
	header.windows = append_list(&builder, builder.windows, sizeof(AimWindow));
	header.nblocks = list_length(blocks);
	header.blocks = append_list(&builder, blocks, sizeof(AimBlock));
	header.size_bytes = builder.out.len;
	return memcpy(builder.out.data, &header, sizeof(header));
}
