/*
 * collection.h
 *		Accumulators whose state is too big to copy: sets of values, and sketches of them.
 */
#ifndef AIM_AGGREGATE_COLLECTION_H
#define AIM_AGGREGATE_COLLECTION_H

#include "aggregate/accumulator.h"
#include "aggregate/map.h"

/*
 * An accumulator's collection, opened.  Its kind decides what the maps' keys mean, within the
 * limits given here.
 */
typedef struct AimCollection
{
	const AimAccumulator *acc;
	AimMap whole;	 /* all that is in the window */
	AimMap by_time;	 /* only if the window moves; a key's major part is a time */
	int64 *arrivals; /* a count of events, only if the window counts them */

	/*
	 * A *retained* collection also has events that its window, which evicts by time, does not
	 * cover: those that have left (see retention.c), or those that a delayed window has yet to
	 * reach.  It is read only with result_between().
	 */
	bool is_retained;
	AimMap third; /* only if it is retained, or its kind ranks its values */
} AimCollection;

/* A collection is stored as a flat list of these.  Each has a box, or else some words. */
typedef struct AimMember
{
	TimestampTz time; /* 0 unless the window moves, or the kind keeps times */
	int nwords;
	int64 words[AIM_MAX_ACCUMULATOR_WORDS];
	AimBox box;
	int64 repeats; /* for a kind that counts values, how many more times it occurs */
} AimMember;

typedef void (*AimMemberVisitor)(const AimMember *member, void *arg);

struct AimCollectionKind
{
	bool hashes;	   /* true if the input's type must have a hash and an equality */
	bool holds_values; /* true if a member is a value of that type, not portable bytes or words */
	bool ranks;		   /* true if the third map has the values by their counts; see multiset.c */
	bool keeps_times; /* true if the map by time has each event under its own time, in any window */

	/*
	 * Add an event that the accumulator takes, or with AIM_EVICT_BY_COUNT any event.  Return false
	 * if that cannot have changed the result.
	 */
	bool (*add)(const AimCollection *collection, TimestampTz time, const AimInputs *inputs);

	/* Optional: take out an event that add() has had.  Return false if it is not there. */
	bool (*remove)(const AimCollection *collection, TimestampTz time, const AimInputs *inputs);

	/* Drop all that is before a time. */
	void (*evict)(const AimCollection *collection, TimestampTz horizon);

	/*
	 * Compute the accumulator's word from the events at or after the horizon.  This must change
	 * nothing and call no user code.  A kind without it leaves the word at 0.
	 */
	int64 (*result)(const AimCollection *collection, TimestampTz horizon);

	/*
	 * Like result(), for the events of a retained collection between two times, both included.
	 * Those are the times that the window covers at "through".
	 */
	int64 (*result_between)(const AimCollection *collection, TimestampTz from, TimestampTz through);

	/* Call "visit" for each member, so that the collection can be stored. */
	void (*list)(const AimCollection *collection, AimMemberVisitor visit, void *arg);

	/* Add a stored member, which may be damaged.  Return false if list() cannot have given it. */
	bool (*restore)(const AimCollection *collection, const AimMember *member);
};

extern void aim_collection_advance(const AimAccumulator *acc, AimPool *pool, AimObject *version,
								   const AimInputs *inputs, bool in_batch, TimestampTz time,
								   TimestampTz horizon);
extern AimCollection aim_collection_own(const AimAccumulator *acc, AimPool *pool,
										AimObject *version);

extern AimCollection aim_collection_open(const AimAccumulator *acc, AimPool *pool, AimRef ref);
extern AimCollection aim_collection_own_retained(const AimAccumulator *acc, AimPool *pool,
												 AimObject *holder);
extern AimCollection aim_collection_open_retained(const AimAccumulator *acc, AimPool *pool,
												  AimRef ref);
extern void aim_collection_store_result(const AimCollection *collection, AimObject *version);
extern bool aim_collection_merge(const AimCollection *into, const AimCollection *later,
								 TimestampTz horizon);
extern Size aim_collection_bytes(AimPool *pool, AimRef ref);

extern AimPartial aim_collection_read(const AimAccumulator *acc, AimPool *pool, AimObject *version,
									  TimestampTz horizon);
extern bool aim_collection_moves(const AimCollection *collection);
extern bool aim_collection_oldest(const AimCollection *collection, TimestampTz horizon,
								  AimMapEntry *entry);

/* Return false for an event without an input, which only a window of the last n has. */
static inline bool
aim_member_has_value(const AimMember *member)
{
	return member->nwords > 0 || member->box.data != NULL;
}

/*
 * Return a member's value in the form of input_value.c.  It points into the member, or to its box.
 */
static inline AimBox
aim_member_value(AimMember *member)
{
	return member->nwords > 0 ? (AimBox){member->words, sizeof(int64)} : member->box;
}

#endif
