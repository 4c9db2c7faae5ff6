/*
 * tile.h
 *		The profiles of one stripe at a time, as vectors.
 */
#ifndef AIM_TILE_H
#define AIM_TILE_H

#include "aggregate/reading.h"
#include "vector/kernels.h"

/* What all who share a scan must agree on. */
typedef struct AimViewpoint
{
	TimestampTz clock;
	TimestampTz idle_through; /* see aim_matrix_idle_through() */
	uint32 reaps;			  /* the store's, and its number of slots */
	uint32 nslots;
} AimViewpoint;

/* In slots.  EXPLAIN shows them. */
typedef struct AimTileCounts
{
	int64 cached;
	int64 refreshed; /* of those, first read from their profiles */
	int64 uncached;
	int64 ejected;
} AimTileCounts;

typedef struct AimTile
{
	const AimMatrix *matrix;
	const AimKernels *kernels;
	AimTileCounts counts;

	/* The slots still in play, as rising offsets from "first_slot".  Vectors follow this order. */
	uint32 first_slot;
	int count;
	uint16 selection[AIM_VECTOR_SIZE];
	uint64 generation; /* rises when the selection changes */

	/* By offset, the slots that are left to the executor. */
	uint64 ejected[AIM_STRIPE_BLOCKS];

	struct AimTileSource *source;
} AimTile;

extern AimTile *aim_tile_create(const AimMatrix *matrix);
extern int aim_tile_add_column(AimTile *tile, const AimColumnSource *source);
extern bool aim_tile_can_cache(const AimTile *tile);
extern bool aim_tile_is_private(const AimMatrix *matrix, const AimStore *store);
extern void aim_tile_begin(AimTile *tile, AimStore *store, const AimViewpoint *viewpoint);

extern void aim_tile_open(AimTile *tile, uint32 stripe);
extern const int64 *aim_tile_load(AimTile *tile, int column);
extern void aim_tile_keep(AimTile *tile, const int64 *truth);
extern bool aim_tile_eject_unusual(AimTile *tile, const int64 *values);
extern void aim_tile_eject_all(AimTile *tile);
extern void aim_tile_close(AimTile *tile);
extern uint32 aim_tile_take_ejected(AimTile *tile);

static inline void
aim_tile_add_counts(AimTileCounts *sum, const AimTileCounts *counts)
{
	sum->cached += counts->cached;
	sum->refreshed += counts->refreshed;
	sum->uncached += counts->uncached;
	sum->ejected += counts->ejected;
}

/* The caller must take it out of the selection. */
static inline void
aim_tile_eject(AimTile *tile, int offset)
{
	tile->ejected[offset / AIM_BLOCK_SLOTS] |= aim_slot_bit(offset);
}

/* After the caller has changed the selection itself. */
static inline void
aim_tile_set_count(AimTile *tile, int count)
{
	tile->generation += count != tile->count;
	tile->count = count;
}

#endif /* AIM_TILE_H */
