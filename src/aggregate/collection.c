/*
 * collection.c
 *		Cells whose state is too big to copy: sets of values, and sketches of them.
 *
 * Such a cell is one word, its result as of the profile's last event, and that is all that
 * campaigns and most reads look at.  Behind it, where other cells have their time tree, is an
 * object with two maps.  One describes the window as a whole.  The other, which only a moving
 * window has, says what is to be taken out of the first as time passes.
 */
#include "postgres.h"

#include "aggregate/collection.h"
#include "aggregate/layout.h"

enum
{
	MAP_WHOLE,
	MAP_BY_TIME,
	NMAPS
};

/* The object's payload.  Its references are the roots of the maps. */
typedef struct Header
{
	AimMapTotals totals[NMAPS];
	int64 arrivals;
} Header;

AimCollection
aim_collection_open(const AimCell *cell, AimPool *pool, AimRef ref)
{
	AimObject *object = aim_object_at(pool, ref);
	Header *header = aim_object_payload(object);

	return (AimCollection){cell,
						   {pool, &object->refs[MAP_WHOLE], &header->totals[MAP_WHOLE]},
						   {pool, &object->refs[MAP_BY_TIME], &header->totals[MAP_BY_TIME]},
						   &header->arrivals};
}

/* Open a collection for changing, after making or copying its object if need be. */
AimCollection
aim_collection_own(const AimCell *cell, AimPool *pool, AimObject *version)
{
	AimRef *place = &version->refs[cell->extra];

	if (*place == AIM_NO_REF || aim_object_at(pool, *place)->holders > 1)
		aim_object_replace(pool, place, aim_object_clone(pool, *place, NMAPS, sizeof(Header)));
	return aim_collection_open(cell, pool, *place);
}

bool
aim_collection_moves(const AimCollection *collection)
{
	return aim_layout_needs_tree(&(AimWindow){collection->cell->window_kind});
}

/* Find the oldest entry by time.  False unless that is before the horizon. */
bool
aim_collection_oldest(const AimCollection *collection, TimestampTz horizon, AimMapEntry *entry)
{
	return horizon != DT_NOBEGIN && aim_map_seek(&collection->by_time, AIM_MAP_START, entry) &&
		   entry->key.major < horizon;
}

/*
 * Apply an event.  A moving window files it under "time" and then begins at "horizon"; for any
 * other they are 0 and DT_NOBEGIN.  Starting a new tumbling period is up to the caller.  Unless the
 * cell is "fed" the event, that only moves its window on.
 */
void
aim_collection_advance(const AimCell *cell, AimPool *pool, AimObject *version,
					   const AimInputs *inputs, bool fed, TimestampTz time, TimestampTz horizon)
{
	const AimCollectionKind *kind = cell->kind->collection;
	AimRef *place = &version->refs[cell->extra];
	bool in_groups = fed && cell->window_kind == AIM_WINDOW_TUMBLING_EVENTS;
	bool enters = fed && (cell->window_kind == AIM_WINDOW_LAST_EVENTS ||
						  (aim_cell_takes(cell, inputs) && time >= horizon));
	bool changed = false;
	AimCollection collection;
	AimMapEntry oldest;

	if (!enters && !in_groups && (*place == AIM_NO_REF || horizon == DT_NOBEGIN))
		return;

	collection = aim_collection_own(cell, pool, version);
	if (in_groups && *collection.arrivals >= cell->window_size)
	{
		aim_object_replace(pool, place, AIM_NO_REF);
		collection = aim_collection_own(cell, pool, version);
		changed = true;
	}
	*collection.arrivals += in_groups;

	if (aim_collection_oldest(&collection, horizon, &oldest))
	{
		kind->evict(&collection, horizon);
		changed = true;
	}
	if (enters)
		changed |= kind->add(&collection, time, inputs);
	if (changed)
		aim_version_words(version)[cell->at] = kind->result(&collection, DT_NOBEGIN);
}

/* The cell's state without what is before a time.  Any version will do, even a short one. */
AimPartial
aim_collection_read(const AimCell *cell, AimPool *pool, AimObject *version, TimestampTz horizon)
{
	AimCollection collection;
	AimMapEntry oldest;

	if (cell->extra >= version->nrefs || version->refs[cell->extra] == AIM_NO_REF)
		return (AimPartial){0};

	collection = aim_collection_open(cell, pool, version->refs[cell->extra]);
	if (aim_collection_oldest(&collection, horizon, &oldest))
		return (AimPartial){{cell->kind->collection->result(&collection, horizon)}};
	return aim_cell_load(cell, pool, version);
}

Size
aim_collection_bytes(AimPool *pool, AimRef ref)
{
	AimObject *object;
	const Header *header;

	if (ref == AIM_NO_REF)
		return 0;
	object = aim_object_at(pool, ref);
	header = aim_object_payload(object);
	return object->size_bytes + header->totals[MAP_WHOLE].size_bytes +
		   header->totals[MAP_BY_TIME].size_bytes;
}
