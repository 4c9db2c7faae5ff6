/*
 * accumulator.h
 *		Accumulators: the running states from which aggregates are read.
 *
 * A kind of accumulator is two operations: lift() makes the state of one event, and merge()
 * combines two states.  Those are enough to keep it over any window.
 */
#ifndef AIM_AGGREGATE_ACCUMULATOR_H
#define AIM_AGGREGATE_ACCUMULATOR_H

#include "aggregate/scalar.h"
#include "aggregate/version.h"
#include "window/kind.h"

#define AIM_MAX_ACCUMULATOR_WORDS 2

/* Only the size of some arrays: nothing stored depends on it, so it can be raised. */
#define AIM_MAX_AGGREGATE_ARGUMENTS 4

/* Input 0 is always present.  It stands for "*" and for no FILTER. */
#define AIM_ALWAYS 0

/*
 * An event as accumulators see it: the value of each input expression of its matrix.  A NULL is not
 * present, and neither is a false boolean.
 */
typedef struct AimInputs
{
	const int64 *values;  /* an ordinal, or the offset of the value in "boxes" */
	const uint8 *present; /* 0 or 1 */
	const char *boxes;
	TimestampTz time;

	/* If set, only the accumulators at these places take the event; see places.c. */
	const Bitmapset *places;

	/* If it has an event id: when it arrived, or DT_NOBEGIN if that is not known. */
	TimestampTz arrived_at;
	bool bypassed_campaigns; /* is stored with its id; see AimEventId */
} AimInputs;

/* One argument of an aggregate call, compiled: an input or a constant. */
typedef struct AimArgument
{
	int input;		  /* its position in AimInputs; AIM_ALWAYS for a constant or "*" */
	Oid collation;	  /* of the input */
	AimScalar scalar; /* how the input is held */
	float8 constant;  /* 0 for an input */
} AimArgument;

typedef struct AimAccumulatorKind AimAccumulatorKind;
typedef struct AimCollectionKind AimCollectionKind;

/*
 * One running computation of a layout: where a version keeps its state, and which events it takes.
 * A state of all zeros is that before any input.
 *
 * Of the call's arguments, the kind names one as the accumulator's main input.  Its details are
 * copied here for the inner loops.  An event without the main input or the filter is not taken.
 */
typedef struct AimAccumulator
{
	uint32 at;	   /* its first word in a version, or its reference if boxed */
	uint16 input;  /* the position of the main input in AimInputs */
	uint16 filter; /* the position of the FILTER in AimInputs */
	const AimAccumulatorKind *kind;
	const AimScalar *scalar; /* how the main input is held */
	uint64 since_batch;		 /* it takes only the events of later batches */
	int64 window_size;
	AimEvictionPolicy eviction;			/* of its window */
	Oid collation;						/* of the main input */
	const AimArgument *arguments;		/* those of its attribute */
	const struct AimWindowGroup *group; /* set by aim_layout_finish() */
	bool is_delayed;					/* likewise, from that group */
	bool has_tree;						/* true if it has a time tree or a collection */
	uint32 extra; /* the reference of either, or else the word that counts its events, or 0 */
} AimAccumulator;

/* An accumulator's state for some of its events, held outside any version or tree. */
typedef struct AimPartial
{
	int64 words[AIM_MAX_ACCUMULATOR_WORDS];
	AimBox box; /* if the kind is boxed; the bytes are borrowed, not owned */
} AimPartial;

struct AimAccumulatorKind
{
	int nwords; /* 0 for a boxed accumulator */

	/*
	 * Which argument is the main input, counted from 0.  If there are other inputs, lift() must
	 * check for itself whether they are present.
	 */
	int main_argument;

	/*
	 * XORed with a word, this gives a number that tends to be small and so stores well.  The boxed
	 * kinds of sorted.c have no words, and keep their sort direction here.
	 */
	int64 bias;

	/* Set an empty state to that of one event.  Called only if the accumulator takes the event. */
	void (*lift)(const AimAccumulator *acc, const AimInputs *inputs, AimPartial *partial);

	/*
	 * Add "later" to "into".  Either may be empty.  Between events with equal times, those of
	 * "later" arrived later.
	 */
	void (*merge)(const AimAccumulator *acc, AimPartial *into, const AimPartial *later);

	/*
	 * Optional: return whether events could have produced these stored words, which are not all
	 * zero.  Without it, any words are valid.
	 */
	bool (*is_valid)(const AimAccumulator *acc, const int64 *words);

	/*
	 * Optional: take the state of one event out of "from", and return whether that is exact.
	 * "replacement" is the state, perhaps empty, of an event with the same time that the caller
	 * will merge next.  The result counts as exact if it will be so after that.  What is done to
	 * "from" must not depend on how exact it is, and must leave a valid state.
	 */
	bool (*retract)(const AimAccumulator *acc, AimPartial *from, const AimPartial *removed,
					const AimPartial *replacement);

	/*
	 * Optional: convert the state of "narrow", the accumulator that this one replaces now that its
	 * input has a wider type.  "to" is empty.  Without this the state is copied.
	 */
	void (*widen)(const AimAccumulator *acc, const AimAccumulator *narrow, const AimPartial *from,
				  AimPartial *to);

	/* Optional: lift and merge one event into several accumulators, in a tight loop. */
	void (*update)(const AimAccumulator *accumulators, int naccumulators, const AimInputs *inputs,
				   int64 *words);

	/* Optional: merge states that lie "stride" words apart, in a tight loop. */
	void (*merge_many)(AimPartial *into, const int64 *words, int stride, int count);

	bool timed;		 /* true if the box begins with an event's time, as an aim_timed_box() does */
	bool is_pair;	 /* true if it has both arguments; see aim_input_value_pair() */
	int ntime_words; /* how many of the first words are aim_time_to_word() of an event's time */

	/*
	 * True if merge() calls a type's functions, which a reader under its lock must not.  The
	 * profile's box is then a list (box_list.h) of states, which the aggregate's value() has to
	 * merge.
	 */
	bool merges_late;

	/* If set, this does the work of all the callbacks above; see collection.c. */
	const AimCollectionKind *collection;
};

extern void aim_accumulator_lift_box(const AimAccumulator *acc, const AimInputs *inputs,
									 AimPartial *partial);
extern float8 aim_accumulator_float_input(const AimAccumulator *acc, const AimInputs *inputs);
extern void aim_accumulator_lift_narrow(const AimAccumulator *acc, const AimAccumulator *narrow,
										int64 ordinal, TimestampTz time, AimPartial *partial);
extern bool aim_inputs_agree(const AimInputs *a, const AimInputs *b, int input,
							 const AimScalar *scalar);

/* Return 1 if the event has the accumulator's main input and passes its filter, else 0. */
static inline int64
aim_accumulator_takes(const AimAccumulator *acc, const AimInputs *inputs)
{
	return inputs->present[acc->input] & inputs->present[acc->filter];
}

/* Return the state of an event alone, which is empty if the accumulator does not take it. */
static inline AimPartial
aim_accumulator_lift(const AimAccumulator *acc, const AimInputs *inputs)
{
	AimPartial partial = {0};

	if (aim_accumulator_takes(acc, inputs))
		acc->kind->lift(acc, inputs, &partial);
	return partial;
}

/* Return the member that stands for an accumulator in a set of places; see places.c. */
static inline int
aim_accumulator_place(const AimAccumulator *acc)
{
	return (int) acc->at * 2 + (acc->kind->nwords == 0);
}

/* A bound on the number of events that one accumulator will ever take */
#define AIM_HEADROOM (INT64CONST(1) << 57)

/*
 * Raise an error if a sum of AIM_HEADROOM terms of this size would overflow, unless the accumulator
 * has no tree.  A read adds up parts of a tree, and must not fail.
 */
static inline void
aim_accumulator_check_headroom(const AimAccumulator *acc, float8 term)
{
	if (acc->has_tree && isfinite(term) && isinf(term * (float8) AIM_HEADROOM))
		float_overflow_error();
}

/* Return the bytes of the accumulator's main input, which must be boxed and present. */
static inline const void *
aim_accumulator_boxed_input(const AimAccumulator *acc, const AimInputs *inputs)
{
	return inputs->boxes + inputs->values[acc->input];
}

StaticAssertDecl(AIM_MAX_ACCUMULATOR_WORDS == 2, "states are copied word by word");

/*
 * Load a state: from the box at *ref if its kind is boxed, and else from "words".  A box is not
 * copied.
 */
static inline AimPartial
aim_partial_load(const AimAccumulatorKind *kind, AimPool *pool, const int64 *words,
				 const AimRef *ref)
{
	if (kind->nwords == 0)
		return (AimPartial){.box = aim_box_at(pool, *ref)};
	return (AimPartial){{words[0], kind->nwords > 1 ? words[1] : 0}};
}

/*
 * Store a state: in "words", or if its kind is boxed in a new box that replaces the one at *ref.  A
 * box that is already there is left alone.
 */
static inline void
aim_partial_store(const AimAccumulatorKind *kind, AimPool *pool, const AimPartial *partial,
				  int64 *words, AimRef *ref)
{
	const AimBox *box = &partial->box;

	if (kind->nwords > 0)
		words[0] = partial->words[0];
	if (kind->nwords > 1)
		words[1] = partial->words[1];
	if (kind->nwords == 0 && box->data != aim_box_at(pool, *ref).data)
		aim_object_replace(pool, ref,
						   box->data != NULL ? aim_object_box(pool, box->data, box->size_bytes)
											 : AIM_NO_REF);
}

/* Load an accumulator's state from a version, which must be long enough to have it. */
static inline AimPartial
aim_accumulator_load(const AimAccumulator *acc, AimPool *pool, AimObject *version)
{
	return aim_partial_load(acc->kind, pool, aim_version_words(version) + acc->at,
							version->refs + acc->at);
}

/* Load an accumulator's state, which is empty if the version is from before it was added. */
static inline AimPartial
aim_accumulator_load_any(const AimAccumulator *acc, AimPool *pool, AimObject *version)
{
	int nwords = acc->kind->nwords;
	AimShape needed =
		nwords > 0 ? (AimShape){(int) acc->at + nwords, 0} : (AimShape){0, (int) acc->at + 1};

	if (!aim_version_has_shape(version, needed))
		return (AimPartial){0};
	return aim_accumulator_load(acc, pool, version);
}

/* Store an accumulator's state in a version that the caller alone holds. */
static inline void
aim_accumulator_store(const AimAccumulator *acc, AimPool *pool, AimObject *version,
					  const AimPartial *partial)
{
	aim_partial_store(acc->kind, pool, partial, aim_version_words(version) + acc->at,
					  version->refs + acc->at);
}

/* Add a state to an accumulator's own, in a version that the caller alone holds. */
static inline void
aim_accumulator_merge(const AimAccumulator *acc, AimPool *pool, AimObject *version,
					  const AimPartial *later)
{
	AimPartial partial = aim_accumulator_load(acc, pool, version);

	acc->kind->merge(acc, &partial, later);
	aim_accumulator_store(acc, pool, version, &partial);
}

/* Reset an accumulator whose window does not move, and release its collection if it has one. */
static inline void
aim_accumulator_empty(const AimAccumulator *acc, AimPool *pool, AimObject *version)
{
	aim_accumulator_store(acc, pool, version, &(AimPartial){0});
	if (unlikely(acc->kind->collection != NULL))
		aim_object_replace(pool, &version->refs[acc->extra], AIM_NO_REF);
}

#endif
