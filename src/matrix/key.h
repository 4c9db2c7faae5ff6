/*
 * key.h
 *		The key of a profile: making, hashing and comparing it.
 */
#ifndef AIM_MATRIX_KEY_H
#define AIM_MATRIX_KEY_H

#include "access/htup_details.h"
#include "access/tupdesc.h"
#include "storage/block.h"
#include "utils/typcache.h"

#include "aggregate/scalar.h"

#define AIM_MAX_KEY_COLUMNS 32
#define AIM_MAX_CUBE_COLUMNS 12
#define AIM_MAX_GROUPING_SETS (1 << AIM_MAX_CUBE_COLUMNS)

/* A bit for each column of a key that is NULL. */
typedef uint32 AimKeyNulls;

/* What is needed to make, hash and compare the keys of one matrix or secondary index. */
typedef struct AimKeyDesc
{
	int ncolumns;
	bool direct; /* true if a key is held in one word, with no image */
	bool is_cube;
	int nsets;				 /* 1 if it is no cube */
	const AimKeyNulls *sets; /* the columns that each grouping set rolls up, in rising order */
	TupleDesc tupdesc;
	TypeCacheEntry *types[AIM_MAX_KEY_COLUMNS];
	AimScalar scalars[AIM_MAX_KEY_COLUMNS];
} AimKeyDesc;

/* A key with its hash, in this process's memory. */
typedef struct AimKey
{
	uint64 word; /* the value if direct, else the address of its image */
	uint32 hash; /* InvalidBlockNumber only in AIM_LOST_KEY */
} AimKey;

/* Stands for a stored key that cannot be read.  It equals no other, and has no image. */
#define AIM_LOST_KEY ((AimKey){0, InvalidBlockNumber})

extern bool aim_key_type_is_word(Oid type);
extern bool aim_key_type_is_hashable(Oid type);
extern bool aim_key_type_contains(Oid type, bool (*test)(Oid type, Oid arg), Oid arg);
extern bool aim_key_type_is_built_on(Oid type, Oid part);
extern bool aim_key_type_can_be_stored(Oid type);
extern bool aim_key_types_match(Oid a, Oid b);
extern AimKeyDesc *aim_key_describe(TupleDesc columns, const List *sets);
extern bool aim_key_has_set(const AimKeyDesc *desc, AimKeyNulls nulls);

extern bool aim_key_convert(const AimKeyDesc *desc, int column, const AimScalar *given,
							Datum *value);
extern AimKey aim_key_make(const AimKeyDesc *desc, const Datum *values, AimKeyNulls nulls);
extern bool aim_key_make_all(const AimKeyDesc *desc, const Datum *values, AimKeyNulls nulls,
							 AimKey *keys);
extern AimKeyNulls aim_key_deform(const AimKeyDesc *desc, uint64 word, Datum *values);
extern AimKey aim_key_of_word(const AimKeyDesc *desc, uint64 word);
extern bool aim_key_images_equal(const AimKeyDesc *desc, MinimalTuple a, MinimalTuple b);
extern char *aim_key_format(const AimKeyDesc *desc, uint64 word);

/* Return true if the key is AIM_LOST_KEY. */
static inline bool
aim_key_is_lost(AimKey key)
{
	return key.hash == InvalidBlockNumber;
}

/* Return the bit of a key column in AimKeyNulls. */
static inline AimKeyNulls
aim_key_bit(int column)
{
	return (AimKeyNulls) 1 << column;
}

/* Return true if "nulls" has the bit of this key column. */
static inline bool
aim_key_is_null(AimKeyNulls nulls, int column)
{
	return (nulls & aim_key_bit(column)) != 0;
}

/* Return true if a grouping set takes an event: it rolls up every column that is NULL. */
static inline bool
aim_key_set_takes(const AimKeyDesc *desc, int set, AimKeyNulls nulls)
{
	return (nulls & ~desc->sets[set]) == 0;
}

/* Return the image that the word of a key points to.  The key must not be direct. */
static inline MinimalTuple
aim_key_image(uint64 word)
{
	return (MinimalTuple) DatumGetPointer(word);
}

/*
 * Return true if two images have the same bytes, which is safe to ask under an LWLock.  Such keys
 * are equal, but others may be too: 2.5 equals 2.50.
 */
static inline bool
aim_key_images_identical(MinimalTuple a, MinimalTuple b)
{
	return a->t_len == b->t_len && memcmp(a, b, a->t_len) == 0;
}

/* Return true if the keys with these words are equal.  Unless they are direct, hold no LWLock. */
static inline bool
aim_key_equal(const AimKeyDesc *desc, uint64 a, uint64 b)
{
	return a == b ||
		   (!desc->direct && aim_key_images_equal(desc, aim_key_image(a), aim_key_image(b)));
}

#endif
