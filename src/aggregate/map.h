/*
 * map.h
 *		A copy-on-write ordered map from pairs of numbers to weights.
 */
#ifndef AIM_AGGREGATE_MAP_H
#define AIM_AGGREGATE_MAP_H

#include "shmem/object.h"

typedef struct AimMapKey
{
	int64 major;
	int64 minor;
} AimMapKey;

#define AIM_MAP_START ((AimMapKey){PG_INT64_MIN, PG_INT64_MIN})

typedef struct AimMapEntry
{
	AimMapKey key;
	int64 weight; /* above zero */
	AimRef box;
} AimMapEntry;

typedef struct AimMapTotals
{
	int64 nentries;
	int64 weight;
	int64 size_bytes; /* of nodes and boxes */
} AimMapTotals;

/* A handle on a map: pointers to its root and its totals.  If both are all zeros, it is empty. */
typedef struct AimMap
{
	AimPool *pool;
	AimRef *root;
	AimMapTotals *totals;
} AimMap;

/*
 * These change the map, so the caller alone must hold the object with its root and totals.  After
 * an error the map is good only for releasing.
 */
extern void aim_map_add(const AimMap *map, AimMapKey key, int64 weight);
extern AimRef *aim_map_add_boxed(const AimMap *map, AimMapKey key, int64 weight);
extern void aim_map_set_box(const AimMap *map, AimRef *place, AimRef box);

/* These only read, so the map may be shared with other versions. */
extern bool aim_map_seek(const AimMap *map, AimMapKey key, AimMapEntry *entry);
extern bool aim_map_seek_before(const AimMap *map, AimMapKey key, AimMapEntry *entry);
extern bool aim_map_next(const AimMap *map, AimMapEntry *entry);
extern int64 aim_map_weight_before(const AimMap *map, AimMapKey key);
extern AimMapKey aim_map_select(const AimMap *map, int64 rank);

#define aim_map_foreach(entry, map, from)                                                          \
	for (bool entry##_found = aim_map_seek(map, from, &(entry)); entry##_found;                    \
		 entry##_found = aim_map_next(map, &(entry)))

/* Remove an entry, which must have been fetched since its weight last changed. */
static inline void
aim_map_remove(const AimMap *map, const AimMapEntry *entry)
{
	aim_map_add(map, entry->key, -entry->weight);
}

#endif
