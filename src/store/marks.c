/*
 * marks.c
 *		When each once_per campaign last fired for a profile.
 *
 * Marks are one box of a version, in the order of campaign ids.  They hold times rather than a bit
 * per period, so they stay right when a campaign's once_per is changed.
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
	int64 found = ((const AimMark *) mark)->campaign;

	return (wanted > found) - (wanted < found);
}

/* NULL if the campaign has none. */
const AimMark *
aim_marks_find(AimPool *pool, const AimObject *version, int64 campaign)
{
	int count;
	const AimMark *marks = aim_marks_read(pool, version, &count);

	return count > 0 ? bsearch(&campaign, marks, count, sizeof(AimMark), compare_mark) : NULL;
}

/* Mark the campaigns, whose ids rise.  Other marks stay, unless "keep" is given and says no. */
void
aim_marks_set(AimPool *pool, AimObject *version, const int64 *campaigns, int count,
			  TimestampTz fired_at, AimMarkFilter keep, const void *arg)
{
	int nold;
	const AimMark *old = aim_marks_read(pool, version, &nold);
	AimMark *merged = palloc((nold + count) * sizeof(AimMark));
	int nmerged = 0;
	int next = 0;

	for (int i = 0; i < nold; i++)
	{
		while (next < count && campaigns[next] < old[i].campaign)
			merged[nmerged++] = (AimMark){campaigns[next++], fired_at};
		if ((next == count || campaigns[next] != old[i].campaign) &&
			(keep == NULL || keep(old[i].campaign, arg)))
			merged[nmerged++] = old[i];
	}
	while (next < count)
		merged[nmerged++] = (AimMark){campaigns[next++], fired_at};

	aim_version_set_box(pool, version, AIM_REF_MARKS, merged, nmerged * sizeof(AimMark));
	pfree(merged);
}
