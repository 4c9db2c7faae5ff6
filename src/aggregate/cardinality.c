/*
 * cardinality.c
 *		approx_count_distinct.
 *
 * A HyperLogLog sketch of 4096 registers, whose standard error is 1.04 / sqrt(4096) = 1.6%.  It is
 * read with the improved estimator of Ertl ("New cardinality estimation algorithms for HyperLogLog
 * sketches", 2017), which needs no table of biases.
 *
 * A value is first cut down to a *code*: 26 bits of its fingerprint, and the rank of the rest.  A
 * sketch with few codes is a sorted list of them, and counting that is nearly always exact.  Either
 * way it depends on nothing but the set of codes, so the order of arrival does not matter.
 *
 * Sketches are the boxes of the collection's maps: one for the whole window, and one for each step.
 * A retained collection has only the latter.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "port/pg_bswap.h"

#include "aggregate/aggregate.h"
#include "aggregate/collection.h"
#include "aggregate/fingerprint.h"

#define AIM_REGISTER_BITS 12
#define AIM_REGISTERS (1 << AIM_REGISTER_BITS)
#define AIM_MAX_RANK (64 - AIM_REGISTER_BITS + 1)

#define AIM_RANK_BITS 6
#define AIM_RANK_MASK ((1U << AIM_RANK_BITS) - 1)
#define AIM_PREFIX_BITS (32 - AIM_RANK_BITS)
#define AIM_MAX_CODE_RANK (64 - AIM_PREFIX_BITS + 1)

/* A list takes fewer bytes than the registers, so the size of a stored sketch tells its form. */
#define AIM_MAX_CODES 1000
#define AIM_DENSE (-1)

/*
 * A list of codes, or the registers.  In a pool, a list has only as much room as its box gives it.
 */
typedef struct Sketch
{
	int32 ncodes; /* or AIM_DENSE */
	union
	{
		uint32 codes[AIM_MAX_CODES];
		uint8 registers[AIM_REGISTERS];
	};
} Sketch;

static const AimMapKey whole_key = {0, 0};

/* Return the size of a sketch with room for this many codes. */
static inline Size
bytes_for(int ncodes)
{
	if (ncodes == AIM_DENSE || ncodes > AIM_MAX_CODES)
		return sizeof(Sketch);
	return offsetof(Sketch, codes) + ncodes * sizeof(uint32);
}

/* Cut a fingerprint down to its code.  A rank is the position of the first set bit, from 1. */
static inline uint32
code_of(uint64 fingerprint)
{
	uint64 rest = fingerprint << AIM_PREFIX_BITS;
	uint32 rank = rest != 0 ? 64 - pg_leftmost_one_pos64(rest) : AIM_MAX_CODE_RANK;

	return ((uint32) (fingerprint >> 32) & ~AIM_RANK_MASK) | rank;
}

static inline uint32
register_of(uint32 code)
{
	return code >> (32 - AIM_REGISTER_BITS);
}

/* Return the rank of the fingerprint's bits that follow the register's number. */
static inline uint8
rank_of(uint32 code)
{
	uint32 rest = (code & ~AIM_RANK_MASK) << AIM_REGISTER_BITS;

	if (rest != 0)
		return 32 - pg_leftmost_one_pos32(rest);
	return AIM_PREFIX_BITS - AIM_REGISTER_BITS + (code & AIM_RANK_MASK);
}

/* Return how many codes of a list are less than this one. */
static int
count_before(const Sketch *sketch, uint32 code)
{
	int low = 0;
	int high = sketch->ncodes;

	while (low < high)
	{
		int middle = (low + high) / 2;

		if (sketch->codes[middle] < code)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Return whether adding the code would leave the sketch unchanged. */
static bool
covers(const Sketch *sketch, uint32 code)
{
	int number;

	if (sketch->ncodes == AIM_DENSE)
		return sketch->registers[register_of(code)] >= rank_of(code);
	number = count_before(sketch, code);
	return number < sketch->ncodes && sketch->codes[number] == code;
}

static inline void
raise_register(Sketch *sketch, uint32 number, uint8 rank)
{
	sketch->registers[number] = Max(sketch->registers[number], rank);
}

/* Convert a list of codes to registers.  The sketch must have the full size. */
static void
make_dense(Sketch *sketch)
{
	uint32 codes[AIM_MAX_CODES];
	int ncodes = sketch->ncodes;

	memcpy(codes, sketch->codes, ncodes * sizeof(uint32));
	memset(sketch->registers, 0, AIM_REGISTERS);
	sketch->ncodes = AIM_DENSE;
	for (int i = 0; i < ncodes; i++)
		raise_register(sketch, register_of(codes[i]), rank_of(codes[i]));
}

/* Add a code to a sketch, which must have room for one more. */
static void
add_code(Sketch *sketch, uint32 code)
{
	int number;

	if (covers(sketch, code))
		return;
	if (sketch->ncodes == AIM_MAX_CODES)
		make_dense(sketch);
	if (sketch->ncodes == AIM_DENSE)
	{
		raise_register(sketch, register_of(code), rank_of(code));
		return;
	}

	number = count_before(sketch, code);
	memmove(&sketch->codes[number + 1], &sketch->codes[number],
			(sketch->ncodes++ - number) * sizeof(uint32));
	sketch->codes[number] = code;
}

/* Add all of another sketch to "into", which must have the full size. */
static void
merge_sketch(Sketch *into, const Sketch *other)
{
	if (other->ncodes != AIM_DENSE)
	{
		for (int i = 0; i < other->ncodes; i++)
			add_code(into, other->codes[i]);
		return;
	}

	if (into->ncodes != AIM_DENSE)
		make_dense(into);
	for (int i = 0; i < AIM_REGISTERS; i++)
		raise_register(into, i, other->registers[i]);
}

/* Compute Ertl's sigma: the weight of the registers that are zero, given their share of all. */
static float8
weigh_zeros(float8 share)
{
	float8 sum = share;

	/* Squaring makes any share below 1 negligible within these rounds. */
	for (int round = 0; round < 2 * AIM_REGISTER_BITS; round++)
	{
		share *= share;
		sum += ldexp(share, round);
	}
	return sum;
}

/* Return the estimated number of distinct values in a sketch. */
static int64
estimate(const Sketch *sketch)
{
	int by_rank[AIM_MAX_RANK + 1] = {0};
	float8 sum = 0;
	float8 count;

	if (sketch->ncodes != AIM_DENSE)
		return sketch->ncodes;

	for (int i = 0; i < AIM_REGISTERS; i++)
		by_rank[sketch->registers[i]]++;
	for (int rank = AIM_MAX_RANK; rank > 0; rank--)
		sum = (sum + by_rank[rank]) / 2;
	sum += AIM_REGISTERS * weigh_zeros((float8) by_rank[0] / AIM_REGISTERS);
	count = rint(AIM_REGISTERS / (2 * M_LN2) * AIM_REGISTERS / sum);

	/* The sketch has outgrown the list, so the count must not fall below what the list held. */
	return (int64) fmin(fmax(count, AIM_MAX_CODES + 1), 0x1p62);
}

static inline Sketch *
sketch_at(const AimMap *map, AimRef box)
{
	return aim_box_at(map->pool, box).data;
}

/* Return the sketch under a key, or NULL if there is none. */
static const Sketch *
find_sketch(const AimMap *map, AimMapKey key)
{
	AimMapEntry entry;

	if (!aim_map_seek(map, key, &entry) || entry.key.major != key.major)
		return NULL;
	return sketch_at(map, entry.box);
}

/*
 * Add a code to the sketch under a key, and return whether that changed it.  The sketch is copied
 * only if another version has it too, or to double its room.
 */
static bool
add_to_map(const AimMap *map, AimMapKey key, uint32 code)
{
	const Sketch *known = find_sketch(map, key);
	int ncodes = known != NULL ? known->ncodes : 0;
	AimRef *place;

	if (known != NULL && covers(known, code))
		return false;

	place = aim_map_add_boxed(map, key, 1);
	if (ncodes != AIM_DENSE && aim_box_at(map->pool, *place).size_bytes < bytes_for(ncodes + 1))
		aim_map_set_box(map, place,
						aim_object_clone(map->pool, *place, 0, bytes_for(2 * ncodes + 1)));
	else if (aim_object_at(map->pool, *place)->holders > 1)
		aim_map_set_box(map, place, aim_object_clone(map->pool, *place, 0, 0));
	add_code(sketch_at(map, *place), code);
	return true;
}

/* Add all of another sketch to the one under a key, which is created if need be. */
static void
merge_into_map(const AimMap *map, AimMapKey key, const Sketch *other)
{
	AimRef *place = aim_map_add_boxed(map, key, 1);
	Sketch sum = {0};

	if (*place != AIM_NO_REF)
		merge_sketch(&sum, sketch_at(map, *place));
	merge_sketch(&sum, other);
	aim_map_set_box(map, place, aim_object_box(map->pool, &sum, bytes_for(sum.ncodes)));
}

/* Add the sketches of the steps between two times, both included, to "into". */
static void
merge_steps(const AimCollection *collection, TimestampTz from, TimestampTz through, Sketch *into)
{
	AimMapKey first = {from, 0};
	AimMapEntry step;

	aim_map_foreach (step, &collection->by_time, first)
	{
		if (step.key.major > through)
			break;
		merge_sketch(into, sketch_at(&collection->by_time, step.box));
	}
}

static bool
cardinality_add(const AimCollection *collection, TimestampTz time, const AimInputs *inputs)
{
	uint32 code = code_of(aim_fingerprint_input(collection->acc, inputs));

	if (aim_collection_moves(collection))
		add_to_map(&collection->by_time, (AimMapKey){time, 0}, code);
	return collection->is_retained || add_to_map(&collection->whole, whole_key, code);
}

/*
 * Drop the steps before the horizon.  Nothing can be taken out of a sketch, so that of the whole
 * window is rebuilt from the steps that stay.
 */
static void
cardinality_evict(const AimCollection *collection, TimestampTz horizon)
{
	Sketch rest = {0};
	AimMapEntry entry;

	while (aim_collection_oldest(collection, horizon, &entry))
		aim_map_remove(&collection->by_time, &entry);
	if (collection->is_retained)
		return;
	if (aim_map_seek(&collection->whole, whole_key, &entry))
		aim_map_remove(&collection->whole, &entry);

	merge_steps(collection, horizon, DT_NOEND, &rest);
	if (rest.ncodes != 0)
		merge_into_map(&collection->whole, whole_key, &rest);
}

static int64
estimate_steps(const AimCollection *collection, TimestampTz from, TimestampTz through)
{
	Sketch rest = {0};

	merge_steps(collection, from, through, &rest);
	return estimate(&rest);
}

static int64
cardinality_result(const AimCollection *collection, TimestampTz horizon)
{
	const Sketch *whole = find_sketch(&collection->whole, whole_key);

	if (horizon != DT_NOBEGIN)
		return estimate_steps(collection, horizon, DT_NOEND);
	return whole != NULL ? estimate(whole) : 0;
}

/* List each sketch as a member: its registers, or its codes with the highest byte first. */
static void
cardinality_list(const AimCollection *collection, AimMemberVisitor visit, void *arg)
{
	const AimMap *map =
		aim_collection_moves(collection) ? &collection->by_time : &collection->whole;
	AimMapEntry entry;

	aim_map_foreach (entry, map, AIM_MAP_START)
	{
		Sketch *sketch = sketch_at(map, entry.box);
		AimBox box = {sketch->registers, AIM_REGISTERS};
		uint32 codes[AIM_MAX_CODES];

		for (int i = 0; i < sketch->ncodes; i++)
			codes[i] = pg_hton32(sketch->codes[i]);
		if (sketch->ncodes != AIM_DENSE)
			box = (AimBox){codes, sketch->ncodes * sizeof(uint32)};
		visit(&(AimMember){entry.key.major, .box = box}, arg);
	}
}

/* Read a sketch from the bytes that cardinality_list() gave.  Return false if they are invalid. */
static bool
read_sketch(AimBox box, Sketch *sketch)
{
	bool valid = true;

	if (box.size_bytes == AIM_REGISTERS)
	{
		sketch->ncodes = AIM_DENSE;
		memcpy(sketch->registers, box.data, AIM_REGISTERS);
		for (int i = 0; i < AIM_REGISTERS; i++)
			valid &= sketch->registers[i] <= AIM_MAX_RANK;
		return valid;
	}

	if (box.size_bytes == 0 || box.size_bytes > sizeof(sketch->codes) ||
		box.size_bytes % sizeof(uint32) != 0)
		return false;
	sketch->ncodes = (int32) (box.size_bytes / sizeof(uint32));
	memcpy(sketch->codes, box.data, box.size_bytes);
	for (int i = 0; i < sketch->ncodes; i++)
	{
		uint32 code = sketch->codes[i] = pg_ntoh32(sketch->codes[i]);

		valid &= (code & AIM_RANK_MASK) >= 1 && (code & AIM_RANK_MASK) <= AIM_MAX_CODE_RANK &&
				 (i == 0 || code > sketch->codes[i - 1]);
	}
	return valid;
}

static bool
cardinality_restore(const AimCollection *collection, const AimMember *member)
{
	Sketch sketch = {0};

	if (!read_sketch(member->box, &sketch))
		return false;
	if (aim_collection_moves(collection))
		merge_into_map(&collection->by_time, (AimMapKey){member->time, 0}, &sketch);
	if (!collection->is_retained)
		merge_into_map(&collection->whole, whole_key, &sketch);
	return true;
}

static const AimCollectionKind cardinality_collection = {
	.hashes = true,
	.add = cardinality_add,
	.evict = cardinality_evict,
	.result = cardinality_result,
	.result_between = estimate_steps,
	.list = cardinality_list,
	.restore = cardinality_restore,
};

static const AimAccumulatorKind cardinality_accumulator = {
	.nwords = 1,
	.collection = &cardinality_collection,
};

static const AimAggregate aggregates[] = {
	{
		.name = "approx_count_distinct",
		.parameters = {AIM_INPUT_PARAMETER(AIM_FORMS_VALUE)},
		.result_type = INT8OID,
		.accumulators = {&cardinality_accumulator},
		.ordinal = aim_attribute_read_word,
	},
	{NULL},
};

const AimFamily aim_cardinality_family = {AIM_WINDOWS_PERIODIC, aggregates};
