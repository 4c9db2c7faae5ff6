/*
 * matcher.c
 *		Asking the index about each event.  matcher.h describes the three passes.
 *
 * Matches are counted 64 campaigns at a time: bit n of a campaign's count is its bit in plane n,
 * and an event is added as in a binary adder.  So nothing here loops over matches that cannot fire.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "utils/memutils.h"

#include "campaign/cache.h"
#include "campaign/policy.h"
#include "campaign/residual.h"
#include "settings.h"

/* The DDL that could break this rebuilds the index, but event triggers can be switched off. */
static void
check_event_column(const AimMatcher *matcher, const AimValue *value, TupleDesc source)
{
	Form_pg_attribute column = TupleDescAttr(source, value->number);
	AimScalar scalar = aim_scalar_describe(column->atttypid, column->atttypmod);

	if (scalar.type != value->scalar.type || scalar.typmod != value->scalar.typmod)
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("column \"%s\" has changed under the campaigns of matrix \"%s\"",
					   NameStr(column->attname), matcher->matrix->name),
				errhint("Update any of its campaigns to have them compiled again."));
}

/*
 * NULL if there is nothing to check.  The profiles must have been claimed: then no mark on them is
 * of a campaign that is newer than the edition, and it is safe to drop those it does not have.
 */
AimMatcher *
aim_matcher_begin(AimMatrix *matrix, AimWriteSet *writes, AimMarksLogger log_marks, void *log,
				  TupleDesc source)
{
	AimEdition *edition = aim_campaigns_enabled ? aim_edition_open(writes->resident, matrix) : NULL;
	const AimValue *values;
	AimMatcher *matcher;

	if (edition == NULL || edition->index->nblocks == 0)
		return NULL;

	matcher = palloc(sizeof(AimMatcher));
	*matcher = (AimMatcher){matrix, writes, log_marks, log, edition, edition->index};
	matcher->distrusted = aim_campaign_distrusted(matrix, edition);
	matcher->probe = aim_index_create_probe(matcher->index);
	matcher->periods = palloc0(matcher->index->nwindows * sizeof(AimPeriod));
	matcher->counts = palloc0(matcher->index->nblocks * sizeof(*matcher->counts));

	values = aim_index_at(matcher->index, matcher->index->values);
	for (int i = 0; i < matcher->index->nvalues; i++)
	{
		if (values[i].kind != AIM_VALUE_EVENT_COLUMN)
			continue;
		check_event_column(matcher, &values[i], source);
		matcher->reads_event = true;
	}
	return matcher;
}

static inline void
read_values(AimMatcher *matcher, const AimSighting *sighting, const int64 *words,
			TupleTableSlot *event)
{
	const AimValue *values = aim_index_at(matcher->index, matcher->index->values);
	const AimAttribute *attributes = matcher->matrix->attributes;
	int64 *ordinals = matcher->probe.ordinals;
	bool *nulls = matcher->probe.nulls;
	int nvalues = matcher->index->nvalues;

	if (matcher->reads_event)
		slot_getallattrs(ExecStoreMinimalTuple(sighting->event, event, false));

	for (int i = 0; i < nvalues; i++)
	{
		int number = values[i].number;

		nulls[i] = false;
		if (likely(values[i].kind == AIM_VALUE_ATTRIBUTE))
			nulls[i] =
				!attributes[number].aggregate->ordinal(&attributes[number], words, &ordinals[i]);
		else if (values[i].kind == AIM_VALUE_EVENT_TIME)
			ordinals[i] = sighting->time;
		else if (values[i].kind == AIM_VALUE_LAST_EVENT_AT)
			ordinals[i] = words[AIM_WORD_LAST_EVENT_AT];
		else if (event->tts_isnull[number])
			nulls[i] = true;
		else
			ordinals[i] = aim_scalar_to_ordinal(&values[i].scalar, event->tts_values[number]);
	}
}

/* One word of the campaigns of a block that are valid at a time. */
static uint64
valid_campaigns(const AimIndex *index, const AimBlock *block, int word, TimestampTz time)
{
	uint64 valid = 0;

	for (int i = word * 64; i < Min(block->ncampaigns, (word + 1) * 64); i++)
	{
		const AimCampaign *campaign = aim_index_campaign(index, block->campaigns[i]);

		if (campaign->valid_from <= time && time < campaign->valid_to)
			valid |= UINT64CONST(1) << i % 64;
	}
	return valid;
}

static inline void
count_matches(uint64 planes[AIM_COUNT_PLANES][AIM_BLOCK_WORDS], const uint64 *matches)
{
	uint64 carry[AIM_BLOCK_WORDS];

	memcpy(carry, matches, sizeof(carry));
	for (int plane = 0; plane < AIM_COUNT_PLANES; plane++)
	{
		for (int word = 0; word < AIM_BLOCK_WORDS; word++)
		{
			uint64 before = planes[plane][word];

			planes[plane][word] = before ^ carry[word];
			carry[word] &= before;
		}
	}
}

static void
tally_word(AimMatcher *matcher, int block_number, int word)
{
	const AimBlock *block = aim_index_block(matcher->index, block_number);
	uint64(*planes)[AIM_BLOCK_WORDS] = matcher->counts[block_number];
	int nplanes = pg_leftmost_one_pos32(matcher->ncounted) + 1;
	uint64 counted = 0;

	for (int plane = 0; plane < nplanes; plane++)
		counted |= planes[plane][word];

	for (; counted != 0; counted &= counted - 1)
	{
		int bit = pg_rightmost_one_pos64(counted);
		int64 count = 0;

		for (int plane = 0; plane < nplanes; plane++)
			count |= (int64) (planes[plane][word] >> bit & 1) << plane;
		aim_tally_counts(&matcher->edition->tally, block->campaigns[word * 64 + bit])->matches +=
			count;
	}
}

/* Move the counts from their planes to the tally. */
static void
tally_counts(AimMatcher *matcher)
{
	if (matcher->ncounted == 0)
		return;
	for (int block = 0; block < matcher->index->nblocks; block++)
		for (int word = 0; word < AIM_BLOCK_WORDS; word++)
			tally_word(matcher, block, word);
	memset(matcher->counts, 0, matcher->index->nblocks * sizeof(*matcher->counts));
	matcher->ncounted = 0;
}

void
aim_matcher_end(AimMatcher *matcher)
{
	tally_counts(matcher);
}

/* Make sure that an array has room for element "count". */
static inline void *
make_room(const AimSightings *kept, void *array, int count, int *capacity, Size element_bytes)
{
	if (likely(count < *capacity))
		return array;
	*capacity = Max(16, *capacity * 2);
	if (array == NULL)
		return MemoryContextAlloc(kept->statement_context, *capacity * element_bytes);
	return repalloc(array, *capacity * element_bytes);
}

/* A match that a mark already rules out is dropped here, before anything is copied for it. */
static void
add_candidates(AimSightings *kept, AimMatcher *matcher, const uint32 *campaigns, uint64 sure,
			   uint64 unsure, AimObject *version)
{
	TimestampTz at = aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];

	for (uint64 bits = sure | unsure; bits != 0; bits &= bits - 1)
	{
		int bit = pg_rightmost_one_pos64(bits);
		bool matches = (sure >> bit & 1) != 0;

		if (matches &&
			!aim_policy_allows(matcher, aim_index_campaign(matcher->index, campaigns[bit]), version,
							   at))
			continue;
		kept->candidates = make_room(kept, kept->candidates, kept->ncandidates,
									 &kept->candidates_capacity, sizeof(AimCandidate));
		kept->candidates[kept->ncandidates++] =
			(AimCandidate){campaigns[bit], kept->nsightings, matches};
		kept->any_unsure |= !matches;
	}
}

static int
compare_candidates(const void *a, const void *b)
{
	return (int) ((const AimCandidate *) a)->campaign - (int) ((const AimCandidate *) b)->campaign;
}

static void
keep_sighting(AimSightings *kept, const AimSighting *sighting, AimObject *version, int first)
{
	const AimMatcher *matcher = sighting->matcher;
	AimSighting *copy;
	MemoryContext caller;

	kept->sightings = make_room(kept, kept->sightings, kept->nsightings, &kept->sightings_capacity,
								sizeof(AimSighting));
	copy = &kept->sightings[kept->nsightings++];
	*copy = *sighting;
	copy->first_candidate = first;
	copy->ncandidates = kept->ncandidates - first;
	qsort(kept->candidates + first, copy->ncandidates, sizeof(AimCandidate), compare_candidates);

	caller = MemoryContextSwitchTo(kept->context);
	copy->profile = aim_profile_create(matcher->matrix->layout->shape);
	aim_reading_copy_all(matcher->matrix->layout, &matcher->writes->store->pool, version,
						 copy->profile);
	if (!matcher->matrix->key->direct)
		copy->key_word = PointerGetDatum(copy->profile->boxes[AIM_REF_KEY].data);
	MemoryContextSwitchTo(caller);
}

/* The event's tuple must stay where it is until the sightings are settled. */
void
aim_matcher_see(AimSightings *kept, const AimSighting *sighting, AimObject *version)
{
	AimMatcher *matcher = sighting->matcher;
	const AimIndex *index = matcher->index;
	int first = kept->ncandidates;

	read_values(matcher, sighting, aim_version_words(version), kept->event_slot);

	for (int number = 0; number < index->nblocks; number++)
	{
		const AimBlock *block = aim_index_block(index, number);
		const uint64 *distrusted = matcher->distrusted + (Size) number * AIM_BLOCK_WORDS;
		AimBlockMatch match;
		uint64 any = 0;

		aim_index_match(index, block, &matcher->probe, &match);
		for (int word = 0; word < AIM_BLOCK_WORDS; word++)
		{
			uint64 bypassed = aim_campaign_index_enabled ? distrusted[word] : PG_UINT64_MAX;

			if (unlikely(bypassed != 0))
			{
				match.sure[word] &= ~bypassed;
				match.unsure[word] &= ~bypassed;
				match.unsure[word] |=
					bypassed & valid_campaigns(index, block, word, sighting->time);
			}
			any |= match.unsure[word] | (match.sure[word] & block->live[word]);
		}
		count_matches(matcher->counts[number], match.sure);

		for (int word = 0; any != 0 && word < AIM_BLOCK_WORDS; word++)
			add_candidates(kept, matcher, block->campaigns + (Size) word * 64,
						   match.sure[word] & block->live[word], match.unsure[word], version);
	}

	if (++matcher->ncounted == (1 << AIM_COUNT_PLANES) - 1)
		tally_counts(matcher);
	if (kept->ncandidates > first)
		keep_sighting(kept, sighting, version, first);
}

/* The current memory context must last for the statement.  The slot is for minimal tuples. */
void
aim_sightings_begin(AimSightings *kept, TupleTableSlot *event_slot, AimFiringWriter *firings)
{
	*kept = (AimSightings){
		.statement_context = CurrentMemoryContext,
		.context =
			AllocSetContextCreate(CurrentMemoryContext, "aim sightings", ALLOCSET_DEFAULT_SIZES),
		.event_slot = event_slot,
		.firings = firings,
	};
}

void
aim_sightings_settle(AimSightings *kept)
{
	MemoryContext caller;

	if (kept->nsightings == 0)
		return;

	caller = MemoryContextSwitchTo(kept->context);
	if (kept->any_unsure)
		aim_residuals_decide(kept);
	aim_policy_fire(kept);
	MemoryContextSwitchTo(caller);

	MemoryContextReset(kept->context);
	kept->nsightings = kept->ncandidates = 0;
	kept->any_unsure = false;
}
