/*
 * block_probe.c
 *		Finding the campaigns of a block that an event matches.
 *
 * Each axis is searched for the interval that holds its operand's value, and the rows of those
 * intervals are ANDed.  The cost does not depend on how many campaigns match.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "campaign/match/block_probe.h"
#include "compat.h"
#include "settings.h"

/* How many axes are taken together.  The addresses of their rows fit the CPU's registers. */
#define AIM_AXES_AT_ONCE 8

/* Up to this many cuts, comparing each with a vector of ordinals is faster than searching. */
#define AIM_FEW_CUTS 24

typedef int64 Vector __attribute__((vector_size(AIM_VECTOR_WORDS * sizeof(int64)), aligned(8)));

/* Count the sorted cuts that are at or below the ordinal.  There must be at least one cut. */
static inline int
bisect(const int64 *cuts, int ncuts, int64 ordinal)
{
	const int64 *base = cuts;

	while (ncuts > 1)
	{
		int half = ncuts / 2;

		base = base[half] <= ordinal ? base + half : base;
		ncuts -= half;
	}
	return (int) (base - cuts) + (*base <= ordinal);
}

/* Return the number of an ordinal's interval: how many cuts of the axis are at or below it. */
static inline int
search(const AimBlock *block, const AimAxis *axis, int64 ordinal)
{
	const int32 *starts =
		(const int32 *) aim_flat_at(block, axis->bucket_starts) + aim_axis_bucket(axis, ordinal);
	const int64 *near = (const int64 *) aim_flat_at(block, axis->cuts) + starts[0];
	int count = starts[1] - starts[0];

	/* The highest ordinal would be counted against the padding. */
	StaticAssertStmt(AIM_NEAR_CUTS == 2, "two cuts are compared");
	if (unlikely(count > AIM_NEAR_CUTS || ordinal == PG_INT64_MAX))
		return starts[0] + (count > 0 ? bisect(near, count, ordinal) : 0);
	return starts[0] + (near[0] <= ordinal) + (near[1] <= ordinal);
}

static inline const uint64 *
row_at(const AimBlock *block, const AimAxis *axis, int interval)
{
	return (const uint64 *) aim_flat_at(block, axis->rows) + (Size) interval * block->row_words;
}

/* Prefetch all rows of an axis.  Reading all in order is faster than reading a few at random. */
static inline void
prefetch_rows(const AimBlock *block, const AimAxis *axis)
{
	aim_prefetch_range(aim_flat_at(block, axis->rows),
					   (Size) (axis->ncuts + 2) * block->row_words * sizeof(uint64));
}

/*
 * Do the work of find_eager_rows() by comparing a vector of events with every cut.  Returns how
 * many events were done; those that do not fill a last vector are left to the caller.
 */
static pg_attribute_always_inline int
compare_with_cuts(const AimBlock *block, const AimAxis *axis, const int64 *words, const bool *known,
				  int count, int64 *restrict rows)
{
	const int64 *cuts = aim_flat_at(block, axis->cuts);
	int64 row_bytes = block->row_words * (int64) sizeof(uint64);
	int64 last_row = axis->rows + axis->ncuts * row_bytes;
	int i = 0;

	StaticAssertStmt(AIM_VECTOR_WORDS == 4, "a vector is made of four flags");
	for (; i + AIM_VECTOR_WORDS <= count; i += AIM_VECTOR_WORDS)
	{
		Vector ordinals = *(const Vector *) (words + i);
		Vector is_null = (Vector){known[i], known[i + 1], known[i + 2], known[i + 3]} - 1;
		Vector past = {0};

		for (int cut = 0; cut < axis->ncuts; cut++)
			past += (ordinals < cuts[cut]) & row_bytes;
		*(Vector *) (rows + i) = last_row - (past & ~is_null) + (is_null & row_bytes);
	}
	return i;
}

/*
 * For each event, store in "rows" the offset of its row on axis "number".  Past the last eager
 * axis, store that of the row "all", which rules nothing out.
 */
static pg_attribute_always_inline void
find_eager_rows(const AimEagerOperands *eager, const AimBoundBlock *bound, int number,
				int64 *restrict rows)
{
	const AimBlock *block = bound->block;
	int64 row_bytes = block->row_words * (int64) sizeof(uint64);
	int count = eager->count;
	int i = 0;
	const int64 *words;
	const bool *known;
	AimAxis axis;

	if (number >= block->neager)
	{
		for (; i < count; i++)
			rows[i] = block->all;
		return;
	}

	axis = *aim_block_axis(block, number);
	words = eager->words + (Size) bound->operands[number] * count;
	known = eager->known + (Size) bound->operands[number] * count;
	if (bound->is_one_of_many && count > axis.ncuts)
		prefetch_rows(block, &axis);
	if (axis.ncuts <= AIM_FEW_CUTS)
		i = compare_with_cuts(block, &axis, words, known, count, rows);

	/* The CPU cannot predict which values are NULL, so choose their row by a mask, not a branch. */
	for (; i < count; i++)
	{
		int interval = search(block, &axis, words[i]);

		interval += (axis.ncuts + 1 - interval) & (known[i] - 1);
		rows[i] = axis.rows + interval * row_bytes;
	}
}

/*
 * The body of probe_eager_axes(), compiled with and without AVX2.  A block may not fit the CPU's
 * own cache, so all the events go through a few axes before any goes on to the next few.
 */
static pg_attribute_always_inline void
probe_eager_axes_body(const AimEagerOperands *eager, const AimBoundBlock *bound,
					  int64 *restrict rows, uint64 *restrict holdings)
{
	const AimBlock *block = bound->block;
	int nvectors = block->row_words / AIM_VECTOR_WORDS;
	Size count = eager->count;

	for (int first = 0; first == 0 || first < block->neager; first += AIM_AXES_AT_ONCE)
	{
		for (int place = 0; place < AIM_AXES_AT_ONCE; place++)
			find_eager_rows(eager, bound, first + place, rows + place * count);

		for (Size i = 0; i < count; i++)
		{
			Vector *holding = (Vector *) holdings + i * nvectors;
			const Vector *earlier = first > 0 ? holding : aim_flat_at(block, block->all);

			for (int vector = 0; vector < nvectors; vector++)
			{
				Vector bits = earlier[vector];

#pragma GCC unroll 8
				for (int place = 0; place < AIM_AXES_AT_ONCE; place++)
					bits &=
						((const Vector *) ((const char *) block + rows[place * count + i]))[vector];
				holding[vector] = bits;
			}
		}
	}
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void
probe_eager_axes_avx2(const AimEagerOperands *eager, const AimBoundBlock *bound, int64 *rows,
					  uint64 *holdings)
{
	probe_eager_axes_body(eager, bound, rows, holdings);
}
#endif

/*
 * For each event, store in "holdings" a row of the conjuncts that its eager operands do not rule
 * out.  "rows" is scratch space for AIM_AXES_AT_ONCE offsets an event.
 */
static void
probe_eager_axes(const AimEagerOperands *eager, const AimBoundBlock *bound, int64 *rows,
				 uint64 *holdings)
{
#ifdef __x86_64__
	if (aim_simd_enabled && __builtin_cpu_supports("avx2"))
	{
		probe_eager_axes_avx2(eager, bound, rows, holdings);
		return;
	}
#endif
	probe_eager_axes_body(eager, bound, rows, holdings);
}

/* Return the current event's row on any axis, or NULL if computing its operand has failed. */
static const uint64 *
find_row(AimProbe *probe, const AimBoundBlock *bound, int number)
{
	const AimBlock *block = bound->block;
	const AimAxis *axis = aim_block_axis(block, number);
	AimOperand *operand = probe->binding->operands[bound->operands[number]].operand;
	AimOperandState state = aim_probe_state(probe, operand->number);
	int64 word = probe->words[operand->number];
	int low = 0;

	if (state != AIM_OPERAND_KNOWN)
		return state == AIM_OPERAND_NULL ? row_at(block, axis, axis->ncuts + 1) : NULL;
	if (operand->spec->has_ordinals)
		return row_at(block, axis, search(block, axis, word));

	for (int high = axis->ncuts; low < high;)
	{
		int middle = low + (high - low) / 2;

		if (aim_operand_is_past(operand, word, aim_block_cut(block, axis, operand, middle)))
			low = middle + 1;
		else
			high = middle;
	}
	return row_at(block, axis, low);
}

static inline bool
overlap(const uint64 *a, const uint64 *b, int nwords)
{
	uint64 common = 0;

	for (int word = 0; word < nwords; word++)
		common |= a[word] & b[word];
	return common != 0;
}

/*
 * AND into "holding" the row of an axis that is not eager.  The operand is fetched only if a
 * conjunct that uses it still holds.  If it has failed, it rules nothing out, and its conjuncts are
 * cleared from "exact" so that the executor decides them.
 */
static void
probe_other_axis(AimProbe *probe, const AimBoundBlock *bound, int number, uint64 *holding,
				 uint64 *exact)
{
	const AimBlock *block = bound->block;
	const uint64 *users = aim_flat_at(block, aim_block_axis(block, number)->users);
	const uint64 *row;

	if (!overlap(holding, users, block->row_words))
		return;

	row = find_row(probe, bound, number);
	for (int word = 0; word < block->row_words; word++)
	{
		if (row != NULL)
			holding[word] &= row[word];
		else
			exact[word] &= ~users[word];
	}
}

/*
 * Turn a row of conjuncts into bitsets of campaigns.  A campaign is sure to match if an exact
 * conjunct of it holds, and unsure if only inexact ones do.
 */
static inline void
fold_planes(const AimBlock *block, const uint64 *holding, const uint64 *exact, AimBlockMatch *match)
{
	int word = 0;

	*match = (AimBlockMatch){0};
	for (int plane = 0; plane < block->nplanes; plane++)
	{
		for (int i = 0; i < block->plane_words[plane]; i++, word++)
		{
			/* NOLINTNEXTLINE(clang-analyzer-core.Undef*): the planes add up to row_words at most */
			match->sure[i] |= holding[word] & exact[word];
			match->unsure[i] |= holding[word];
		}
	}
	for (int i = 0; i < AIM_BLOCK_WORDS; i++)
		match->unsure[i] &= ~match->sure[i];
}

/* Return true if no eager operand of the current event rules out the conjunct with this bit. */
static inline bool
passes_tests(const AimProbe *probe, const AimBoundBlock *bound, int bit)
{
	const AimBlock *block = bound->block;
	const AimRangeTest *tests = aim_flat_at(block, block->tests);
	const int32 *starts = aim_flat_at(block, block->test_starts);
	bool passes = true;

	for (const AimRangeTest *test = tests + starts[bit]; test < tests + starts[bit + 1]; test++)
	{
		int operand = bound->operands[test->axis];
		int64 ordinal = probe->own_eager.words[operand];

		if (!probe->own_eager.known[operand])
			passes &= test->holds_for_null;
		else if (likely(test->is_range))
			passes &= ((ordinal >= test->low) & (ordinal <= test->high)) != test->holds_outside;
		else
		{
			const AimAxis *axis = aim_block_axis(block, test->axis);
			const uint64 *row = row_at(block, axis, search(block, axis, ordinal));

			passes &= (row[bit / 64] & aim_bit(bit)) != 0;
		}
	}
	return passes;
}

/*
 * Do the work of probe_eager_axes() for the current event, by testing each conjunct that its row on
 * the entry axis leaves.  That reads far less of a block, which among many is in no cache of the
 * CPU.  Returns false, with nothing done, if there are more such conjuncts than eager axes.
 */
static bool
test_conjuncts(const AimProbe *probe, const AimBoundBlock *bound, const uint64 *row,
			   uint64 *holding)
{
	const AimBlock *block = bound->block;
	const AimRangeTest *tests = aim_flat_at(block, block->tests);
	const int32 *starts = aim_flat_at(block, block->test_starts);

	if (pg_popcount((const char *) row, block->row_words * (int) sizeof(uint64)) > block->neager)
		return false;
	for (int word = 0; word < block->row_words; word++)
		for (uint64 bits = row[word]; bits != 0; bits &= bits - 1)
			aim_prefetch_range(tests + starts[word * 64 + pg_rightmost_one_pos64(bits)],
							   sizeof(AimRangeTest[2]));

	for (int word = 0; word < block->row_words; word++)
	{
		holding[word] = 0;
		for (uint64 bits = row[word]; bits != 0; bits &= bits - 1)
		{
			int bit = pg_rightmost_one_pos64(bits);

			holding[word] |= (uint64) passes_tests(probe, bound, word * 64 + bit) << bit;
		}
	}
	return true;
}

/*
 * Find the campaigns of a block that the probe's current event matches, or may match.  Returns
 * false, without setting "*match", if the entry axis or the eager ones rule all out.  Computing an
 * operand can raise an error; see aim_probe_fetch().
 */
bool
aim_block_probe(AimProbe *probe, const AimBoundBlock *bound, AimBlockMatch *match)
{
	const AimBlock *block = bound->block;
	const uint64 *all = aim_flat_at(block, block->all);
	uint64 holding[AIM_MAX_ROW_WORDS];
	uint64 exact[AIM_MAX_ROW_WORDS];
	int64 rows[AIM_AXES_AT_ONCE];
	const uint64 *entry_row =
		block->entry != AIM_NO_ENTRY ? find_row(probe, bound, block->entry) : NULL;

	if (entry_row != NULL && !overlap(entry_row, all, block->row_words))
		return false;
	if (entry_row == NULL || !test_conjuncts(probe, bound, entry_row, holding))
		probe_eager_axes(&probe->own_eager, bound, rows, holding);
	if (!overlap(holding, all, block->row_words))
		return false;

	memcpy(exact, aim_flat_at(block, block->exact), block->row_words * sizeof(uint64));
	for (int number = block->neager; number < block->naxes; number++)
		probe_other_axis(probe, bound, number, holding, exact);
	fold_planes(block, holding, exact, match);
	return true;
}

/*
 * Match many events against a block whose operands are all eager, and fill in one element of
 * "matches" for each.  No user's code runs, so no campaign can fail.
 */
void
aim_block_probe_batch(const AimEagerOperands *eager, const AimBoundBlock *bound,
					  AimBlockMatch *matches)
{
	const AimBlock *block = bound->block;
	Size nwords = block->row_words;
	uint64 *holdings = palloc(eager->count * nwords * sizeof(uint64));
	int64 *rows = palloc((Size) eager->count * AIM_AXES_AT_ONCE * sizeof(int64));

	probe_eager_axes(eager, bound, rows, holdings);
	for (int i = 0; i < eager->count; i++)
		fold_planes(block, holdings + i * nwords, aim_flat_at(block, block->exact), &matches[i]);
	pfree(rows);
	pfree(holdings);
}
