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
		.ordinals = palloc(index->nvalues * sizeof(int64)),
		.nulls = palloc(index->nvalues * sizeof(bool)),
		.rows = palloc((index->nvalues + 1) * sizeof(uint64 *)),
	};
}

/* How many cuts are at or below the ordinal.  No branch depends on it, so searches overlap. */
static inline int
find_interval(const int64 *cuts, int ncuts, int64 ordinal)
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

static void
intersect_portable(const uint64 **rows, int nrows, int nwords, uint64 *result)
{
	memcpy(result, rows[0], nwords * sizeof(uint64));
	for (int row = 1; row < nrows; row++)
		for (int word = 0; word < nwords; word++)
			result[word] &= rows[row][word];
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void
intersect_avx2(const uint64 **rows, int nrows, int nwords, uint64 *result)
{
	for (int word = 0; word < nwords; word += AIM_VECTOR_WORDS)
	{
		__m256i bits = _mm256_loadu_si256((const __m256i *) (rows[0] + word));

		for (int row = 1; row < nrows; row++)
			bits = _mm256_and_si256(bits, _mm256_loadu_si256((const __m256i *) (rows[row] + word)));
		_mm256_storeu_si256((__m256i *) (result + word), bits);
	}
}
#endif

static inline void
intersect(const uint64 **rows, int nrows, int nwords, uint64 *result)
{
#ifdef __x86_64__
	if (aim_simd_enabled && __builtin_cpu_supports("avx2"))
	{
		intersect_avx2(rows, nrows, nwords, result);
		return;
	}
#endif
	intersect_portable(rows, nrows, nwords, result);
}

void
aim_index_match(const AimIndex *index, const AimBlock *block, const AimProbe *probe,
				AimBlockMatch *match)
{
	const AimAxis *axes = aim_index_at(index, block->axes);
	const uint64 *exact = aim_index_at(index, block->exact);
	uint64 holding[AIM_MAX_ROW_WORDS];
	int word = 0;

	probe->rows[0] = aim_index_at(index, block->all);
	for (int i = 0; i < block->naxes; i++)
	{
		const AimAxis *axis = &axes[i];
		int interval = probe->nulls[axis->value]
						   ? axis->ncuts + 1
						   : find_interval(aim_index_at(index, axis->cuts), axis->ncuts,
										   probe->ordinals[axis->value]);

		probe->rows[i + 1] =
			(const uint64 *) aim_index_at(index, axis->rows) + (Size) interval * block->row_words;
	}
	intersect(probe->rows, block->naxes + 1, block->row_words, holding);

	*match = (AimBlockMatch){0};
	for (int plane = 0; plane < block->nplanes; plane++)
	{
		for (int i = 0; i < block->plane_words[plane]; i++, word++)
		{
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

/* An AimMarkFilter. */
bool
aim_index_has_campaign(int64 id, const void *index)
{
	return bsearch(&id, aim_index_campaign(index, 0), ((const AimIndex *) index)->ncampaigns,
				   sizeof(AimCampaign), compare_id) != NULL;
}
