/*
 * index_match.c
 *		Finding the campaigns of a block that an event matches.
 *
 * Each axis is searched for the interval that its value is in, and the rows of those intervals are
 * ANDed.  The cost does not depend on how many campaigns match.
 */
#include "postgres.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "campaign/index.h"
#include "settings.h"

AimProbe
aim_index_create_probe(const AimIndex *index)
{
	return (AimProbe){
		.ordinals = palloc0(index->nvalues * sizeof(int64)),
		.nulls = palloc(index->nvalues * sizeof(bool)),
		.rows = palloc((index->nvalues + 1) * sizeof(uint64 *)),
	};
}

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

/* List the row of conjuncts that exist, and the row that each axis has for the event. */
static pg_attribute_always_inline void
find_rows(const AimIndex *index, const AimBlock *block, const AimProbe *probe,
		  int (*search)(const int64 *cuts, int ncuts, int64 ordinal))
{
	const AimAxis *axes = aim_index_at(index, block->axes);

	probe->rows[0] = aim_index_at(index, block->all);
	for (int i = 0; i < block->naxes; i++)
	{
		const AimAxis *axis = &axes[i];
		int interval =
			search(aim_index_at(index, axis->cuts), axis->ncuts, probe->ordinals[axis->value]);

		interval = probe->nulls[axis->value] ? axis->ncuts + 1 : interval;
		probe->rows[i + 1] =
			(const uint64 *) aim_index_at(index, axis->rows) + (Size) interval * block->row_words;
	}
}

static void
find_holding_portable(const AimIndex *index, const AimBlock *block, const AimProbe *probe,
					  uint64 *holding)
{
	find_rows(index, block, probe, search_portable);
	memcpy(holding, probe->rows[0], block->row_words * sizeof(uint64));
	for (int row = 1; row <= block->naxes; row++)
		for (int word = 0; word < block->row_words; word++)
			holding[word] &= probe->rows[row][word];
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
find_holding_avx2(const AimIndex *index, const AimBlock *block, const AimProbe *probe,
				  uint64 *holding)
{
	find_rows(index, block, probe, search_avx2);
	for (int word = 0; word < block->row_words; word += AIM_VECTOR_WORDS)
	{
		__m256i bits = load_vector(probe->rows[0] + word);

		for (int row = 1; row <= block->naxes; row++)
			bits = _mm256_and_si256(bits, load_vector(probe->rows[row] + word));
		_mm256_storeu_si256((__m256i *) (holding + word), bits);
	}
}
#endif

/* The conjuncts that no value rules out. */
static inline void
find_holding(const AimIndex *index, const AimBlock *block, const AimProbe *probe, uint64 *holding)
{
#ifdef __x86_64__
	if (aim_simd_enabled && __builtin_cpu_supports("avx2"))
	{
		find_holding_avx2(index, block, probe, holding);
		return;
	}
#endif
	find_holding_portable(index, block, probe, holding);
}

void
aim_index_match(const AimIndex *index, const AimBlock *block, const AimProbe *probe,
				AimBlockMatch *match)
{
	const uint64 *exact = aim_index_at(index, block->exact);
	uint64 holding[AIM_MAX_ROW_WORDS];
	int word = 0;

	find_holding(index, block, probe, holding);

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

static int
compare_id(const void *id, const void *campaign)
{
	int64 wanted = *(const int64 *) id;
	int64 found = ((const AimCampaign *) campaign)->id;

	return (wanted > found) - (wanted < found);
}

/* NULL if there is none with this id. */
const AimCampaign *
aim_index_find_campaign(const AimIndex *index, int64 id)
{
	return bsearch(&id, aim_index_campaign(index, 0), index->ncampaigns, sizeof(AimCampaign),
				   compare_id);
}
