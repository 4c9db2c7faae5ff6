/*
 * percentile.c
 *		approx_percentile.
 *
 * Values are counted in buckets whose bounds rise by 2% each, as in DDSketch (Masson, Rim and Lee,
 * 2019).  The middle of a bucket is within 0.99% of all that is in it.  Zero, the infinities and
 * NaN have buckets of their own, and bucket numbers sort as float8 does.
 *
 * Only buckets in use take room: 116 for each power of ten, and under 150,000 for all of float8.
 * That is the bound on space.  Collapsing buckets to lower it would give up the 1% for some ranks.
 * The buckets are the ids of a multiset.c.
 */
#include "postgres.h"

#include <float.h>

#include "catalog/pg_type.h"

#include "aggregate/aggregate.h"
#include "aggregate/collection.h"
#include "aggregate/multiset.h"

#define AIM_GROWTH 1.02

/* Positive values have the buckets from 1 up, negative ones their mirror image, and zero has 0. */
#define AIM_BUCKET_OF_ONE 37600
#define AIM_BUCKET_INFINITY 73500
#define AIM_BUCKET_NAN (AIM_BUCKET_INFINITY + 1)

/* XORed with the result's ordinal, so that the accumulator's word is zero only for NULL. */
#define AIM_RESULT_BIAS PG_INT64_MIN

enum
{
	ARG_VALUE,
	ARG_FRACTION,
};

enum
{
	MEMBER_BUCKET,
	MEMBER_COUNT,
	MEMBER_WORDS
};

static int64
bucket_of(float8 value)
{
	int64 bucket = AIM_BUCKET_INFINITY;

	if (isnan(value))
		return AIM_BUCKET_NAN;
	if (value == 0)
		return 0;
	if (isfinite(value))
		bucket = AIM_BUCKET_OF_ONE + (int64) ceil(log(fabs(value)) / log(AIM_GROWTH));
	return value < 0 ? -bucket : bucket;
}

/* Return the value that stands for all values in a bucket. */
static float8
middle_of(int64 bucket)
{
	int64 size = llabs(bucket);
	float8 value = get_float8_infinity();

	if (bucket == AIM_BUCKET_NAN)
		return get_float8_nan();
	if (bucket == 0)
		return 0;
	if (size < AIM_BUCKET_INFINITY)
		value = fmin(
			exp((float8) (size - AIM_BUCKET_OF_ONE) * log(AIM_GROWTH) + log(2 / (1 + AIM_GROWTH))),
			DBL_MAX);
	return bucket < 0 ? -value : value;
}

/*
 * Return the multiset's member for an event.  It has no value if the accumulator does not take it.
 */
static AimMember
member_of_event(const AimAccumulator *acc, TimestampTz time, const AimInputs *inputs)
{
	if (!aim_accumulator_takes(acc, inputs))
		return (AimMember){time};
	return (AimMember){time, 1, {bucket_of(aim_accumulator_float_input(acc, inputs))}};
}

static bool
percentile_add(const AimCollection *collection, TimestampTz time, const AimInputs *inputs)
{
	AimMember member = member_of_event(collection->acc, time, inputs);

	aim_multiset_add(collection, &member);
	return true;
}

static bool
percentile_remove(const AimCollection *collection, TimestampTz time, const AimInputs *inputs)
{
	AimMember member = member_of_event(collection->acc, time, inputs);

	return aim_multiset_remove(collection, &member);
}

/* Return the bucket that holds a rank, among the events that aim_multiset_count() was asked for. */
static int64
select_bucket(const AimCollection *collection, const AimCounts *counts, int64 rank)
{
	int next = 0;

	if (counts->are_inside)
	{
		while ((rank -= counts->counts[next].count) > 0)
			next++;
		return counts->counts[next].id;
	}

	/* Each other event up to the bucket that has been found moves the rank on by one. */
	for (;;)
	{
		int64 bucket = aim_map_select(&collection->whole, rank).major;

		if (next == counts->nvalues || counts->counts[next].id > bucket)
			return bucket;
		while (next < counts->nvalues && counts->counts[next].id <= bucket)
			rank += counts->counts[next++].count;
	}
}

/*
 * Return the rank that percentile_disc() would pick among so many values, of which there are some.
 */
static int64
pick_rank(const AimCollection *collection, int64 count)
{
	int64 rank = (int64) ceil(collection->acc->arguments[ARG_FRACTION].constant * (float8) count);

	return Min(Max(rank, 1), count);
}

/* Return the accumulator's word for a bucket.  A word of 0 means that there are no values. */
static int64
word_of(int64 bucket)
{
	return aim_float_to_ordinal(middle_of(bucket)) ^ AIM_RESULT_BIAS;
}

static int64
percentile_result_between(const AimCollection *collection, TimestampTz from, TimestampTz through)
{
	AimCounts counts = aim_multiset_count(collection, from, through);
	int64 word = 0;

	if (counts.nevents > 0)
		word = word_of(select_bucket(collection, &counts, pick_rank(collection, counts.nevents)));
	if (counts.counts != NULL)
		pfree(counts.counts);
	return word;
}

static int64
percentile_result(const AimCollection *collection, TimestampTz horizon)
{
	return percentile_result_between(collection, horizon, DT_NOEND);
}

/* The visitor that percentile_list() has been given. */
typedef struct Listing
{
	AimMemberVisitor visit;
	void *arg;
} Listing;

/* Pass on a member of the multiset in its stored form, which has the count as a second word. */
static void
list_bucket(const AimMember *member, void *arg)
{
	const Listing *listing = arg;
	AimMember stored = {member->time, MEMBER_WORDS, {member->words[0], 1 + member->repeats}};

	listing->visit(aim_member_has_value(member) ? &stored : member, listing->arg);
}

static void
percentile_list(const AimCollection *collection, AimMemberVisitor visit, void *arg)
{
	aim_multiset_list(collection, list_bucket, &(Listing){visit, arg});
}

static bool
percentile_restore(const AimCollection *collection, const AimMember *member)
{
	int64 bucket = member->words[MEMBER_BUCKET];
	int64 count = member->words[MEMBER_COUNT];

	if (!aim_member_has_value(member))
		return collection->acc->eviction == AIM_EVICT_BY_COUNT &&
			   aim_multiset_restore(collection, member);
	return member->nwords == MEMBER_WORDS && bucket >= -AIM_BUCKET_INFINITY &&
		   bucket <= AIM_BUCKET_NAN && count > 0 &&
		   aim_multiset_restore(collection,
								&(AimMember){member->time, 1, {bucket}, .repeats = count - 1});
}

static const AimCollectionKind percentile_collection = {
	.add = percentile_add,
	.remove = percentile_remove,
	.evict = aim_multiset_evict,
	.result = percentile_result,
	.result_between = percentile_result_between,
	.list = percentile_list,
	.restore = percentile_restore,
};

static const AimAccumulatorKind percentile_accumulator = {
	.nwords = 1,
	.collection = &percentile_collection,
};

static bool
percentile_ordinal(const AimAttribute *attribute, const int64 *words, int64 *ordinal)
{
	*ordinal = words[attribute->at[0]] ^ AIM_RESULT_BIAS;
	return words[attribute->at[0]] != 0;
}

static const AimAggregate aggregates[] = {
	{
		.name = "approx_percentile",
		.parameters = {[ARG_VALUE] = AIM_INPUT_PARAMETER(AIM_FORMS_NUMBER),
					   [ARG_FRACTION] = AIM_CONSTANT_PARAMETER("fraction", FLOAT8OID, 0, 1)},
		.usage = "Give a value and a fraction, as in approx_percentile(cost, 0.95).",
		.result_type = FLOAT8OID,
		.accumulators = {&percentile_accumulator},
		.ordinal = percentile_ordinal,
	},
	{NULL},
};

const AimFamily aim_percentile_family = {AIM_WINDOWS_UNWEIGHTED, aggregates};
