/*
 * version.c
 *		One state of a profile: in a pool ("version"), or copied out of it ("profile").
 *
 * A version is an object whose payload is an array of 64-bit words, and whose references lead to
 * boxes: values that do not fit in words.  An accumulator keeps its place for good and zero means
 * empty, so a version from before an attribute was added is merely too short, and reads as empty
 * there.
 */
#include "postgres.h"

#include "aggregate/version.h"

/*
 * Copy a version, widened to at least this shape, or start a profile's first if "original" is
 * AIM_NO_REF.  The caller holds the result.
 */
AimRef
aim_version_clone(AimPool *pool, AimRef original, AimShape shape)
{
	AimRef ref = aim_object_clone(pool, original, shape.nrefs, shape.nwords * sizeof(int64));

	if (original == AIM_NO_REF)
		aim_version_words(aim_object_at(pool, ref))[AIM_WORD_LAST_EVENT_AT] = DT_NOBEGIN;
	return ref;
}

/* Put a copy of some bytes at a reference of a version that the caller alone holds. */
void
aim_version_set_box(AimPool *pool, AimObject *version, int at, const void *data, Size size_bytes)
{
	Assert(at < version->nrefs && version->holders == 1);
	aim_object_replace(pool, &version->refs[at], aim_object_box(pool, data, size_bytes));
}

/*
 * Forget all events of a version that the caller alone holds, but keep the key, the marks and the
 * attempts.  Readers treat the result as no profile.
 */
void
aim_version_reset(AimPool *pool, AimObject *version)
{
	Assert(version->holders == 1);
	memset(aim_version_words(version), 0, aim_object_payload_bytes(version));
	aim_version_words(version)[AIM_WORD_LAST_EVENT_AT] = DT_NOBEGIN;
	for (int at = AIM_FIRST_ACCUMULATOR_REF; at < version->nrefs; at++)
		aim_object_replace(pool, &version->refs[at], AIM_NO_REF);
}

/* Merge two runs of marks into one in local memory.  Where both have an id, the newer one wins. */
AimBox
aim_version_merge_marks(AimBox newer, AimBox older)
{
	const AimMark *news = newer.data;
	const AimMark *olds = older.data;
	Size nnew = newer.size_bytes / sizeof(AimMark);
	Size nold = older.size_bytes / sizeof(AimMark);
	AimMark *merged = palloc(newer.size_bytes + older.size_bytes);
	Size count = 0;
	Size next = 0;

	for (Size i = 0; i < nold; i++)
	{
		while (next < nnew && news[next].id < olds[i].id)
			merged[count++] = news[next++];
		if (next == nnew || news[next].id != olds[i].id)
			merged[count++] = olds[i];
	}
	while (next < nnew)
		merged[count++] = news[next++];
	return (AimBox){merged, count * sizeof(AimMark)};
}

/*
 * Return all of a version's marks as one sorted run.  If the version has only one run, the result
 * points into the pool; otherwise it is palloc'd.
 */
AimBox
aim_version_marks(AimPool *pool, const AimObject *version)
{
	AimRef run = aim_version_newest_run(pool, version);
	AimBox marks = aim_box_at(pool, run);

	while (run != AIM_NO_REF && (run = aim_version_older_run(pool, run)) != AIM_NO_REF)
		marks = aim_version_merge_marks(marks, aim_box_at(pool, run));
	return marks;
}

/* Return an empty profile of this shape, palloc'd in one piece. */
AimProfile *
aim_profile_create(AimShape shape)
{
	AimProfile *profile =
		palloc0(sizeof(AimProfile) + shape.nwords * sizeof(int64) + shape.nrefs * sizeof(AimBox));

	profile->last_event_at = DT_NOBEGIN;
	profile->words = (int64 *) (profile + 1);
	profile->boxes = (AimBox *) (profile->words + shape.nwords);
	return profile;
}

/* Return a palloc'd box that holds a time, followed by a copy of a value's bytes. */
AimBox
aim_timed_box(TimestampTz time, const void *data, Size size_bytes)
{
	TimestampTz *box = palloc(sizeof(time) + size_bytes);

	*box = time;
	memcpy(box + 1, data, size_bytes);
	return (AimBox){box, sizeof(time) + size_bytes};
}
