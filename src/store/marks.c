/*
 * marks.c
 *		What campaigns remember of a profile: when they last fired, and that a timer matches.
 *
 * Marks are one box of a version, in the order of their ids.  They hold times rather than a bit per
 * period, so they stay right when a campaign's once_per is changed.
 */
#include "postgres.h"

#include "store/marks.h"

/* The result is good until the version's marks are next set. */
const AimMark *
aim_marks_read(AimPool *pool, const AimObject *version, int *count)
{
	AimBox box = aim_box_at(pool, version->refs[AIM_REF_MARKS]);

	*count = (int) (box.size_bytes / sizeof(AimMark));
	return box.data;
}

static int
compare_mark(const void *id, const void *mark)
{
	int64 wanted = *(const int64 *) id;
	int64 found = ((const AimMark *) mark)->id;

	return (wanted > found) - (wanted < found);
}

/* NULL if there is none. */
const AimMark *
aim_marks_find(AimBox marks, int64 id)
{
	Size count = marks.size_bytes / sizeof(AimMark);

	return count > 0 ? bsearch(&id, marks.data, count, sizeof(AimMark), compare_mark) : NULL;
}

static void
store_marks(AimPool *pool, AimObject *version, AimMark *marks, int count)
{
	if (count > 0)
		aim_version_set_box(pool, version, AIM_REF_MARKS, marks, count * sizeof(AimMark));
	else
		aim_object_replace(pool, &version->refs[AIM_REF_MARKS], AIM_NO_REF);
	pfree(marks);
}

/* Set marks, whose ids rise.  Others stay, unless "keep" is given and says no. */
void
aim_marks_set(AimPool *pool, AimObject *version, const int64 *ids, int count, TimestampTz at,
			  AimMarkFilter keep, const void *arg)
{
	int nold;
	const AimMark *old = aim_marks_read(pool, version, &nold);
	AimMark *merged = palloc((nold + count) * sizeof(AimMark));
	int nmerged = 0;
	int next = 0;

	for (int i = 0; i < nold; i++)
	{
		while (next < count && ids[next] < old[i].id)
			merged[nmerged++] = (AimMark){ids[next++], at};
		if ((next == count || ids[next] != old[i].id) &&
			(keep == NULL || keep(aim_mark_campaign(&old[i]), arg)))
			merged[nmerged++] = old[i];
	}
	while (next < count)
		merged[nmerged++] = (AimMark){ids[next++], at};
	store_marks(pool, version, merged, nmerged);
}

/* Take marks off, whose ids rise. */
void
aim_marks_clear(AimPool *pool, AimObject *version, const int64 *ids, int count)
{
	int nold;
	const AimMark *old = aim_marks_read(pool, version, &nold);
	AimMark *kept = palloc(nold * sizeof(AimMark));
	int nkept = 0;

	for (int i = 0, next = 0; i < nold; i++)
	{
		while (next < count && ids[next] < old[i].id)
			next++;
		if (next == count || ids[next] != old[i].id)
			kept[nkept++] = old[i];
	}
	store_marks(pool, version, kept, nkept);
}
