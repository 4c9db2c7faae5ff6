/*
 * version.h
 *		One state of a profile: in a pool ("version"), or copied out of it ("profile").
 */
#ifndef AIM_VERSION_H
#define AIM_VERSION_H

#include "shmem/object.h"

/* The words and references that every version starts with.  Cells follow. */
#define AIM_WORD_LAST_EVENT_AT 0
#define AIM_FIRST_CELL_WORD 1

#define AIM_REF_MARKS 0 /* see store/marks.c */
#define AIM_REF_KEY 1	/* the key as this profile spells it, unless that is one word */
#define AIM_FIRST_CELL_REF 2

/* How many words and references a matrix's versions have at most.  Both only grow. */
typedef struct AimShape
{
	int nwords;
	int nrefs;
} AimShape;

typedef struct AimBox
{
	void *data; /* NULL if empty */
	Size size_bytes;
} AimBox;

/* A version in local memory, at its matrix's full shape. */
typedef struct AimProfile
{
	AimShape shape;
	int64 *words;
	AimBox *boxes; /* by reference number */
} AimProfile;

extern AimRef aim_version_clone(AimPool *pool, AimRef original, AimShape shape);
extern void aim_version_set_box(AimPool *pool, AimObject *version, int at, const void *data,
								Size size_bytes);
extern void aim_version_check_size(AimPool *pool, AimRef version);
extern void aim_version_from_profile(AimPool *pool, AimObject *version, const AimProfile *profile);

extern AimProfile *aim_profile_create(AimShape shape);
extern void aim_profile_clear(AimProfile *profile);
extern void aim_profile_from_version(AimProfile *profile, AimPool *pool, AimObject *version,
									 bool with_marks);

static inline int64 *
aim_version_words(AimObject *version)
{
	return aim_object_payload(version);
}

static inline bool
aim_version_has_shape(const AimObject *version, AimShape shape)
{
	return version->nrefs >= shape.nrefs &&
		   aim_object_payload_bytes(version) >= shape.nwords * sizeof(int64);
}

/* NULL if that box is empty. */
static inline void *
aim_version_box(AimPool *pool, const AimObject *version, int at)
{
	if (version->refs[at] == AIM_NO_REF)
		return NULL;
	return aim_object_payload(aim_object_at(pool, version->refs[at]));
}

#endif /* AIM_VERSION_H */
