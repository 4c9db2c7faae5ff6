/*
 * version.h
 *		One state of a profile: in a pool ("version"), or copied out of it ("profile").
 */
#ifndef AIM_AGGREGATE_VERSION_H
#define AIM_AGGREGATE_VERSION_H

#include "datatype/timestamp.h"
#include "nodes/bitmapset.h"

#include "compat.h"
#include "shmem/object.h"

/* The words and references that every version starts with.  Accumulators follow. */
#define AIM_WORD_LAST_EVENT_AT 0
#define AIM_FIRST_ACCUMULATOR_WORD 1

#define AIM_REF_MARKS 0 /* see store/marks.c and store/attempts.c */
#define AIM_REF_KEY 1	/* the key, in the bytes that this profile got; none for a one-word key */
#define AIM_FIRST_ACCUMULATOR_REF 2

/* How many words and references a matrix's versions have at most.  Both only grow. */
typedef struct AimShape
{
	int nwords;
	int nrefs;
} AimShape;

/* The bytes of a value that does not fit in words */
typedef struct AimBox
{
	void *data; /* NULL if empty */
	Size size_bytes;
} AimBox;

/* What a campaign remembers of a profile; see store/marks.c. */
typedef struct AimMark
{
	int64 id;		/* a campaign's, or aim_match_mark() of that */
	TimestampTz at; /* the read time when it last fired, or when it began to match */
} AimMark;

/* The start of the payload of the object that has a version's attempts; see store/attempts.c. */
typedef struct AimAttemptsHeader
{
	TimestampTz ends_at; /* the earliest end of any */
	TimestampTz due_at;	 /* the earliest end of those that are due then, or DT_NOEND */
} AimAttemptsHeader;

/*
 * The object with the attempts has this many references, which tells it from a run of marks.  Its
 * first reference leads to the newest run.
 */
#define AIM_ATTEMPTS_REFS 2

/* A version's accumulators in local memory, as they read at some time. */
typedef struct AimProfile
{
	TimestampTz last_event_at; /* DT_NOBEGIN if it has had none */
	bool is_keyless;		   /* true if it stands in for the profile of a NULL key */
	int64 *words;			   /* as in a version, but the first is the time at which it is read */
	AimBox *boxes;			   /* by reference number */
	Bitmapset *unavailable;	   /* the groups whose windows could not be read; see reading.c */
} AimProfile;

extern AimRef aim_version_clone(AimPool *pool, AimRef original, AimShape shape);
extern void aim_version_set_box(AimPool *pool, AimObject *version, int at, const void *data,
								Size size_bytes);
extern void aim_version_reset(AimPool *pool, AimObject *version);
extern AimBox aim_version_marks(AimPool *pool, const AimObject *version);
extern AimBox aim_version_merge_marks(AimBox newer, AimBox older);
extern AimProfile *aim_profile_create(AimShape shape);
extern AimBox aim_timed_box(TimestampTz time, const void *data, Size size_bytes);

/* Return a version's array of words. */
static inline int64 *
aim_version_words(AimObject *version)
{
	return aim_object_payload(version);
}

/* Return the size of a version of this shape, without what it refers to. */
static inline Size
aim_version_bytes(AimShape shape)
{
	return sizeof(AimObject) + (shape.nrefs + shape.nwords) * sizeof(int64);
}

/* Return whether a version has at least the words and references of a shape. */
static inline bool
aim_version_has_shape(const AimObject *version, AimShape shape)
{
	return version->nrefs >= shape.nrefs &&
		   aim_object_payload_bytes(version) >= shape.nwords * sizeof(int64);
}

/* Return the payload of an object as a box, without copying it.  AIM_NO_REF gives an empty box. */
static inline AimBox
aim_box_at(AimPool *pool, AimRef ref)
{
	AimObject *object;

	if (ref == AIM_NO_REF)
		return (AimBox){0};
	object = aim_object_at(pool, ref);
	return (AimBox){aim_object_payload(object), aim_object_payload_bytes(object)};
}

/* Prefetch the start of each object that a version refers to. */
static inline void
aim_version_prefetch_refs(AimPool *pool, const AimObject *version)
{
	for (int at = 0; at < version->nrefs; at++)
		if (version->refs[at] != AIM_NO_REF)
			aim_prefetch_range(aim_object_at(pool, version->refs[at]), PG_CACHE_LINE_SIZE / 2);
}

/* Return the header of a version's attempts, or NULL if it has none. */
static inline const AimAttemptsHeader *
aim_version_attempts_header(AimPool *pool, const AimObject *version)
{
	AimObject *first = version->refs[AIM_REF_MARKS] != AIM_NO_REF
						   ? aim_object_at(pool, version->refs[AIM_REF_MARKS])
						   : NULL;

	return first != NULL && first->nrefs == AIM_ATTEMPTS_REFS ? aim_object_payload(first) : NULL;
}

/* Return the list of a version's attempts, without copying it. */
static inline AimBox
aim_version_attempts(AimPool *pool, const AimObject *version)
{
	AimBox all;

	if (aim_version_attempts_header(pool, version) == NULL)
		return (AimBox){0};
	all = aim_box_at(pool, version->refs[AIM_REF_MARKS]);
	return (AimBox){(AimAttemptsHeader *) all.data + 1, all.size_bytes - sizeof(AimAttemptsHeader)};
}

/* Return a version's newest run of marks, or AIM_NO_REF. */
static inline AimRef
aim_version_newest_run(AimPool *pool, const AimObject *version)
{
	AimRef first = version->refs[AIM_REF_MARKS];

	return aim_version_attempts_header(pool, version) != NULL ? aim_object_at(pool, first)->refs[0]
															  : first;
}

/* Return the next older run of marks, which this run overrides, or AIM_NO_REF. */
static inline AimRef
aim_version_older_run(AimPool *pool, AimRef run)
{
	const AimObject *object = aim_object_at(pool, run);

	return object->nrefs > 0 ? object->refs[0] : AIM_NO_REF;
}

/* Return the time that is a length before another, or DT_NOBEGIN if that would underflow. */
static inline TimestampTz
aim_time_before(TimestampTz time, int64 length_us)
{
	return time < DT_NOBEGIN + length_us ? DT_NOBEGIN : time - length_us;
}

/* Encode a time as a word of an accumulator, so that zero stands for DT_NOBEGIN: no time. */
static inline int64
aim_time_to_word(TimestampTz time)
{
	return time ^ DT_NOBEGIN;
}

/* Decode a word that aim_time_to_word() made. */
static inline TimestampTz
aim_time_from_word(int64 word)
{
	return word ^ DT_NOBEGIN;
}

/*
 * Return whether a stored event can have this time.  Rounding the last timestamp up gives
 * END_TIMESTAMP, which is out of range, but which release 1.0 accepted and stored.
 */
static inline bool
aim_time_is_valid(TimestampTz time)
{
	return IS_VALID_TIMESTAMP(time) || time == END_TIMESTAMP;
}

#endif
