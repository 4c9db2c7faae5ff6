/*
 * version.c
 *		One state of a profile: in a pool ("version"), or copied out of it ("profile").
 *
 * A version is an object whose payload is an array of 64-bit words, and whose references lead to
 * boxes: values that do not fit in words.  A cell keeps its place for good and zero means empty,
 * so a version from before an attribute was added is merely too short, and reads as empty there.
 */
#include "postgres.h"

#include "datatype/timestamp.h"

#include "aggregate/version.h"
#include "settings.h"

/* Copy a version, or start the first one of a profile.  The caller holds the result. */
AimRef
aim_version_clone(AimPool *pool, AimRef original, AimShape shape)
{
	AimRef ref = aim_object_clone(pool, original, shape.nrefs, shape.nwords * sizeof(int64));

	if (original == AIM_NO_REF)
		aim_version_words(aim_object_at(pool, ref))[AIM_WORD_LAST_EVENT_AT] = DT_NOBEGIN;
	return ref;
}

void
aim_version_set_box(AimPool *pool, AimObject *version, int at, const void *data, Size size_bytes)
{
	Assert(at < version->nrefs && version->holders == 1);
	aim_object_replace(pool, &version->refs[at], aim_object_box(pool, data, size_bytes));
}

void
aim_version_check_size(AimPool *pool, AimRef version)
{
	Size size_bytes = aim_object_total_bytes(pool, version);

	if (size_bytes > (Size) aim_max_profile_size_kb * 1024)
		ereport(ERROR, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
				errmsg("profile would be larger than aim.max_profile_size"),
				errdetail("It needs %zu bytes, and the limit is %d kB.", size_bytes,
						  aim_max_profile_size_kb));
}

/* Fill a new version of the profile's shape. */
void
aim_version_from_profile(AimPool *pool, AimObject *version, const AimProfile *profile)
{
	memcpy(aim_version_words(version), profile->words, profile->shape.nwords * sizeof(int64));
	for (int i = 0; i < profile->shape.nrefs; i++)
		if (profile->boxes[i].data != NULL)
			aim_version_set_box(pool, version, i, profile->boxes[i].data,
								profile->boxes[i].size_bytes);
}

/* An empty profile. */
AimProfile *
aim_profile_create(AimShape shape)
{
	AimProfile *profile =
		palloc(sizeof(AimProfile) + shape.nwords * sizeof(int64) + shape.nrefs * sizeof(AimBox));

	profile->shape = shape;
	profile->words = (int64 *) (profile + 1);
	profile->boxes = (AimBox *) (profile->words + shape.nwords);
	aim_profile_clear(profile);
	return profile;
}

/* Boxes belong to the memory context that they were made in, and are not freed here. */
void
aim_profile_clear(AimProfile *profile)
{
	memset(profile->words, 0, profile->shape.nwords * sizeof(int64));
	memset(profile->boxes, 0, profile->shape.nrefs * sizeof(AimBox));
}

/* Overwrite the profile.  Its boxes are made in the current memory context. */
void
aim_profile_from_version(AimProfile *profile, AimPool *pool, AimObject *version, bool with_marks)
{
	Size full_bytes = profile->shape.nwords * sizeof(int64);
	Size copied_bytes = Min(full_bytes, aim_object_payload_bytes(version));

	memcpy(profile->words, aim_version_words(version), copied_bytes);
	memset((char *) profile->words + copied_bytes, 0, full_bytes - copied_bytes);

	for (int i = 0; i < profile->shape.nrefs; i++)
	{
		AimBox *box = &profile->boxes[i];
		AimObject *object;

		*box = (AimBox){0};
		if (i >= version->nrefs || version->refs[i] == AIM_NO_REF ||
			(i == AIM_REF_MARKS && !with_marks))
			continue;
		object = aim_object_at(pool, version->refs[i]);
		box->size_bytes = aim_object_payload_bytes(object);
		box->data = memcpy(palloc(box->size_bytes), aim_object_payload(object), box->size_bytes);
	}
}
