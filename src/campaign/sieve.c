/*
 * sieve.c
 *		Finding the campaigns of a block that an event matches.
 *
 * Each axis is searched for the interval that its value is in, and the rows of those intervals are
 * ANDed.  The cost does not depend on how many campaigns match.
 */
#include "postgres.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "campaign/sieve.h"
#include "compat.h"
#include "settings.h"

/* How many rows are looked up before any is read, so that their cache misses overlap. */
#define AIM_ROWS_AT_ONCE 48

/* How many axes of a plain block a batch goes through together.  Their rows fit the CPU's cache. */
#define AIM_AXES_AT_ONCE 6

typedef int (*Search)(const int64 *cuts, int ncuts, int64 ordinal);

/* How many cuts are at or below the ordinal. */
static inline int
search_portable(const int64 *cuts, int ncuts, int64 ordinal)
{
	const int64 *base = cuts;

	if (ncuts == 0)
		return 0;
	while (ncuts > 1)
	{
		int half = ncuts / 2;

		base = base[half] <= ordinal ? base + half : base;
		ncuts -= half;
	}
	return (int) (base - cuts) + (*base <= ordinal);
}

static inline const uint64 *
row_at(const AimBlock *block, const AimAxis *axis, int interval)
{
	return (const uint64 *) aim_flat_at(block, axis->rows) + (Size) interval * block->row_words;
}

/* List the rows of "count" quick axes from "first" on. */
static pg_attribute_always_inline void
find_quick_rows(const AimProbe *probe, const AimBoundBlock *bound, int first, int count,
				const uint64 **rows, Search search)
{
	const AimBlock *block = bound->block;

	for (int i = 0; i < count; i++)
	{
		const AimAxis *axis = aim_block_axis(block, first + i);
		int value = bound->values[first + i];
		int interval = search(aim_flat_at(block, axis->cuts), axis->ncuts, probe->words[value]);

		rows[i] = row_at(block, axis,
						 probe->states[value] == AIM_VALUE_NULL ? axis->ncuts + 1 : interval);
	}
}

static void
sieve_quick_portable(const AimProbe *probe, const AimBoundBlock *bound, int first, int count,
					 uint64 *holding)
{
	const uint64 *rows[AIM_ROWS_AT_ONCE];

	find_quick_rows(probe, bound, first, count, rows, search_portable);
	for (int row = 0; row < count; row++)
		for (int word = 0; word < bound->block->row_words; word++)
			holding[word] &= rows[row][word];
}

#ifdef __x86_64__
#define AIM_AVX2 __attribute__((target("avx2,popcnt")))

AIM_AVX2 static inline __m256i
load_vector(const void *address)
{
	return _mm256_loadu_si256(address);
}

/* How many of a node's cuts are at or below the ordinal.  Packing mixes them up, but keeps all. */
AIM_AVX2 static inline int
search_node(const int64 *node, __m256i ordinal)
{
	__m256i low = _mm256_packs_epi32(_mm256_cmpgt_epi64(load_vector(node), ordinal),
									 _mm256_cmpgt_epi64(load_vector(node + 4), ordinal));
	__m256i high = _mm256_packs_epi32(_mm256_cmpgt_epi64(load_vector(node + 8), ordinal),
									  _mm256_cmpgt_epi64(load_vector(node + 12), ordinal));

	StaticAssertStmt(AIM_NODE_CUTS == 16, "a node is four vectors");
	return AIM_NODE_CUTS -
		   __builtin_popcount(_mm256_movemask_epi8(_mm256_packs_epi16(low, high))) / 2;
}

AIM_AVX2 static inline int
search_avx2(const int64 *cuts, int ncuts, int64 ordinal)
{
	__m256i wanted = _mm256_set1_epi64x(ordinal);
	int first;

	/* The highest ordinal would be counted against the padding. */
	if (unlikely(ncuts > (AIM_NODE_CUTS + 1) * AIM_NODE_CUTS || ordinal == PG_INT64_MAX))
		return search_portable(cuts, ncuts, ordinal);

	first = search_node(cuts - AIM_NODE_CUTS, wanted) * AIM_NODE_CUTS;
	return first + search_node(cuts + first, wanted);
}

AIM_AVX2 static void
sieve_quick_avx2(const AimProbe *probe, const AimBoundBlock *bound, int first, int count,
				 uint64 *holding)
{
	const uint64 *rows[AIM_ROWS_AT_ONCE];

	find_quick_rows(probe, bound, first, count, rows, search_avx2);
	for (int word = 0; word < bound->block->row_words; word += AIM_VECTOR_WORDS)
	{
		__m256i bits = load_vector(holding + word);

		for (int row = 0; row < count; row++)
			bits = _mm256_and_si256(bits, load_vector(rows[row] + word));
		_mm256_storeu_si256((__m256i *) (holding + word), bits);
	}
}
#endif

static inline void
sieve_quick(const AimProbe *probe, const AimBoundBlock *bound, int first, int count,
			uint64 *holding)
{
#ifdef __x86_64__
	if (aim_simd_enabled && __builtin_cpu_supports("avx2"))
	{
		sieve_quick_avx2(probe, bound, first, count, holding);
		return;
	}
#endif
	sieve_quick_portable(probe, bound, first, count, holding);
}

/* The row of any axis, or NULL if its value has failed. */
static const uint64 *
find_row(AimProbe *probe, const AimBoundBlock *bound, int number)
{
	const AimBlock *block = bound->block;
	const AimAxis *axis = aim_block_axis(block, number);
	AimValue *value = probe->binding->values[bound->values[number]].value;
	AimValueState state = aim_probe_state(probe, value->number);
	int64 word = probe->words[value->number];
	int low = 0;

	if (state != AIM_VALUE_KNOWN)
		return state == AIM_VALUE_NULL ? row_at(block, axis, axis->ncuts + 1) : NULL;
	if (value->spec->has_ordinals)
		return row_at(block, axis,
					  search_portable(aim_flat_at(block, axis->cuts), axis->ncuts, word));

	for (int high = axis->ncuts; low < high;)
	{
		int middle = low + (high - low) / 2;

		if (aim_value_is_past(value, word, aim_block_cut(block, axis, value, middle)))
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

/* A value that has failed rules nothing out, and leaves its conjuncts to the executor. */
static void
sieve_slow(AimProbe *probe, const AimBoundBlock *bound, int number, uint64 *holding, uint64 *exact)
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

/* A campaign matches if any of its conjuncts holds. */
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

/* False, with "match" not set, if nothing can match.  Errors are as for aim_probe_fetch(). */
bool
aim_sieve_block(AimProbe *probe, const AimBoundBlock *bound, AimBlockMatch *match)
{
	const AimBlock *block = bound->block;
	const uint64 *all = aim_flat_at(block, block->all);
	uint64 holding[AIM_MAX_ROW_WORDS];
	uint64 exact[AIM_MAX_ROW_WORDS];

	if (block->entry != AIM_NO_ENTRY)
	{
		const uint64 *row = find_row(probe, bound, block->entry);

		if (row != NULL && !overlap(row, all, block->row_words))
			return false;
	}

	memcpy(holding, all, block->row_words * sizeof(uint64));
	for (int first = 0; first < block->nquick; first += AIM_ROWS_AT_ONCE)
		sieve_quick(probe, bound, first, Min(block->nquick - first, AIM_ROWS_AT_ONCE), holding);
	if (!overlap(holding, all, block->row_words))
		return false;

	memcpy(exact, aim_flat_at(block, block->exact), block->row_words * sizeof(uint64));
	for (int number = block->nquick; number < block->naxes; number++)
		sieve_slow(probe, bound, number, holding, exact);
	fold_planes(block, holding, exact, match);
	return true;
}

/* Memory gives all rows in order sooner than a few of them at random. */
static inline void
prefetch_rows(const AimBlock *block, const AimAxis *axis)
{
	aim_prefetch_range(aim_flat_at(block, axis->rows),
					   (Size) (axis->ncuts + 2) * block->row_words * sizeof(uint64));
}

/*
 * The same for a plain block and many probes.  It cannot fail.  "holdings" is room for a row each.
 *
 * A block is larger than the CPU's own cache, so all probes go through a few axes, then the next.
 */
void
aim_sieve_plain(const AimProbe *probes, int count, const AimBoundBlock *bound, uint64 *holdings,
				AimBlockMatch *matches)
{
	const AimBlock *block = bound->block;
	Size nwords = block->row_words;

	for (int i = 0; i < count; i++)
		memcpy(holdings + i * nwords, aim_flat_at(block, block->all), nwords * sizeof(uint64));
	for (int first = 0; first < block->nquick; first += AIM_AXES_AT_ONCE)
	{
		int naxes = Min(block->nquick - first, AIM_AXES_AT_ONCE);

		for (int axis = first; axis < first + naxes; axis++)
			if (count > aim_block_axis(block, axis)->ncuts)
				prefetch_rows(block, aim_block_axis(block, axis));
		for (int i = 0; i < count; i++)
			sieve_quick(&probes[i], bound, first, naxes, holdings + i * nwords);
	}
	for (int i = 0; i < count; i++)
		fold_planes(block, holdings + i * nwords, aim_flat_at(block, block->exact), &matches[i]);
}
