/*
 * collection.c
 *		Accumulators whose state is too big to copy: sets of values, and sketches of them.
 *
 * Such an accumulator is one word as of the profile's last event.  If the result is a number, that
 * is it, and all that campaigns and most reads look at.  Behind it, where other accumulators have
 * their time tree, is an object with two maps.  One describes the window as a whole.  The other,
 * which only a moving window has, says what is to be taken out of the first as time passes.  Some
 * collections have a third map; see AimCollection.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "aggregate/collection.h"

enum
{
	MAP_WHOLE,
	MAP_BY_TIME,
	MAP_THIRD,
};

/* The object's payload.  Its references are the roots of the maps. */
typedef struct Header
{
	int64 arrivals;
	AimMapTotals totals[FLEXIBLE_ARRAY_MEMBER];
} Header;

static AimCollection
open_object(const AimAccumulator *acc, AimPool *pool, AimRef ref, bool is_retained)
{
	AimObject *object = aim_object_at(pool, ref);
	Header *header = aim_object_payload(object);
	AimCollection collection = {acc,
								{pool, &object->refs[MAP_WHOLE], &header->totals[MAP_WHOLE]},
								{pool, &object->refs[MAP_BY_TIME], &header->totals[MAP_BY_TIME]},
								&header->arrivals,
								is_retained};

	if (object->nrefs > MAP_THIRD)
		collection.third = (AimMap){pool, &object->refs[MAP_THIRD], &header->totals[MAP_THIRD]};
	return collection;
}

/*
 * Open the collection whose object is "ref", which must not be AIM_NO_REF.  To change the
 * collection, use aim_collection_own().
 */
AimCollection
aim_collection_open(const AimAccumulator *acc, AimPool *pool, AimRef ref)
{
	return open_object(acc, pool, ref, acc->is_delayed);
}

/* Make or copy the object at *place, with so many maps, unless its holder alone has it already. */
static AimRef
own_object(AimPool *pool, AimRef *place, int nmaps)
{
	if (*place == AIM_NO_REF || aim_object_at(pool, *place)->holders > 1)
		aim_object_replace(
			pool, place,
			aim_object_clone(pool, *place, nmaps,
							 offsetof(Header, totals) + nmaps * sizeof(AimMapTotals)));
	return *place;
}

/*
 * Open a collection for changing, after making or copying its object if need be.  The caller alone
 * must hold the version.
 */
AimCollection
aim_collection_own(const AimAccumulator *acc, AimPool *pool, AimObject *version)
{
	bool has_third = acc->is_delayed || acc->kind->collection->ranks;

	return aim_collection_open(acc, pool,
							   own_object(pool, &version->refs[acc->extra], MAP_THIRD + has_third));
}

/* Like aim_collection_open(), for the collection that a retention has. */
AimCollection
aim_collection_open_retained(const AimAccumulator *acc, AimPool *pool, AimRef ref)
{
	return open_object(acc, pool, ref, true);
}

/* Like aim_collection_own(), for the collection that a retention's object refers to. */
AimCollection
aim_collection_own_retained(const AimAccumulator *acc, AimPool *pool, AimObject *holder)
{
	return open_object(acc, pool, own_object(pool, &holder->refs[acc->extra], MAP_THIRD + 1), true);
}

/* Bring the accumulator's word in a version up to date with its collection, which has changed. */
void
aim_collection_store_result(const AimCollection *collection, AimObject *version)
{
	const AimAccumulator *acc = collection->acc;

	if (!collection->is_retained && acc->kind->collection->result != NULL)
		aim_version_words(version)[acc->at] = acc->kind->collection->result(collection, DT_NOBEGIN);
}

/* The state of aim_collection_merge(). */
typedef struct Merge
{
	const AimCollection *into;
	TimestampTz horizon;
	bool fits;
} Merge;

static void
merge_member(const AimMember *member, void *arg)
{
	Merge *merge = arg;

	CHECK_FOR_INTERRUPTS();
	if (member->time >= merge->horizon)
		merge->fits &= merge->into->acc->kind->collection->restore(merge->into, member);
}

/*
 * Add the members of a collection from a horizon on to another of the same kind.  Returns false if
 * a count would overflow.
 */
bool
aim_collection_merge(const AimCollection *into, const AimCollection *later, TimestampTz horizon)
{
	Merge merge = {into, horizon, true};

	later->acc->kind->collection->list(later, merge_member, &merge);
	return merge.fits;
}

/* Return whether the collection's window moves, so that the map by time is in use. */
bool
aim_collection_moves(const AimCollection *collection)
{
	return aim_window_moves(collection->acc->eviction);
}

/* Fetch the oldest entry of the map by time.  Return false unless it is before the horizon. */
bool
aim_collection_oldest(const AimCollection *collection, TimestampTz horizon, AimMapEntry *entry)
{
	return horizon != DT_NOBEGIN && aim_map_seek(&collection->by_time, AIM_MAP_START, entry) &&
		   entry->key.major < horizon;
}

/*
 * Apply an event to an accumulator with a collection, in a version that the caller alone holds.
 *
 * A moving window enters the event under "time", and then begins at "horizon"; for any other window
 * they are 0 and DT_NOBEGIN.  Starting a new period is up to the caller.  If "in_batch" is false
 * the event's batch is not meant for this accumulator, and only moves its window on.
 */
void
aim_collection_advance(const AimAccumulator *acc, AimPool *pool, AimObject *version,
					   const AimInputs *inputs, bool in_batch, TimestampTz time,
					   TimestampTz horizon)
{
	const AimCollectionKind *kind = acc->kind->collection;
	AimRef *place = &version->refs[acc->extra];
	bool counts = in_batch && acc->eviction == AIM_EVICT_WHEN_FULL;
	bool enters = in_batch && (acc->eviction == AIM_EVICT_BY_COUNT ||
							   (aim_accumulator_takes(acc, inputs) && time >= horizon));
	bool changed = false;
	AimCollection collection;
	AimMapEntry oldest;

	if (!enters && !counts && (*place == AIM_NO_REF || horizon == DT_NOBEGIN))
		return;

	collection = aim_collection_own(acc, pool, version);
	if (counts && *collection.arrivals >= acc->window_size)
	{
		aim_object_replace(pool, place, AIM_NO_REF);
		collection = aim_collection_own(acc, pool, version);
		changed = true;
	}
	*collection.arrivals += counts;

	if (aim_collection_oldest(&collection, horizon, &oldest))
	{
		kind->evict(&collection, horizon);
		changed = true;
	}
	if (enters)
		changed |= kind->add(&collection, time, inputs);
	if (changed)
		aim_collection_store_result(&collection, version);
}

/*
 * Return the accumulator's state without the events before the horizon.  The version is not
 * changed, and may be too short to have the accumulator.
 */
AimPartial
aim_collection_read(const AimAccumulator *acc, AimPool *pool, AimObject *version,
					TimestampTz horizon)
{
	AimCollection collection;
	AimMapEntry oldest;

	if (acc->extra >= version->nrefs || version->refs[acc->extra] == AIM_NO_REF)
		return (AimPartial){0};

	collection = aim_collection_open(acc, pool, version->refs[acc->extra]);
	if (aim_collection_moves(&collection) && aim_collection_oldest(&collection, horizon, &oldest))
		return (AimPartial){{acc->kind->collection->result(&collection, horizon)}};
	return aim_accumulator_load(acc, pool, version);
}

/* Return the memory that a collection takes in its pool, or 0 for AIM_NO_REF. */
Size
aim_collection_bytes(AimPool *pool, AimRef ref)
{
	AimObject *object;
	const Header *header;
	Size size_bytes;

	if (ref == AIM_NO_REF)
		return 0;
	object = aim_object_at(pool, ref);
	header = aim_object_payload(object);
	size_bytes = object->size_bytes;
	for (int i = 0; i < object->nrefs; i++)
		size_bytes += header->totals[i].size_bytes;
	return size_bytes;
}
