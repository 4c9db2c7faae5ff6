/*
 * marks.c
 *		What campaigns remember of a profile: when they last fired, and that they match.
 *
 * Marks hold times rather than a bit per period, so they stay right when a campaign's once_per is
 * changed.  A version keeps them in *runs*, each an object with marks in the order of their ids.
 * Most profiles have one run.  Where there are many marks, copying them all for each new one would
 * take quadratic time.  So a run may refer to an older one, more than twice as long, whose marks it
 * overrides.  Runs are never changed, only merged, and a mark is copied O(log n) times in all.
 */
#include "postgres.h"

#include "store/marks.h"
#include "store/store.h"

/* A run of up to so many marks is always merged with a newer one. */
#define AIM_SHORT_RUN 64

static inline int
count_marks(AimBox marks)
{
	return (int) (marks.size_bytes / sizeof(AimMark));
}

/*
 * Return all of a version's marks in the order of their ids, and set "*count".  The result may
 * point into the version, and is then good until its marks are next set.
 */
const AimMark *
aim_marks_read(AimPool *pool, const AimObject *version, int *count)
{
	AimBox box = aim_version_marks(pool, version);

	*count = count_marks(box);
	return box.data;
}

static int
compare_mark(const void *id, const void *mark)
{
	int64 wanted = *(const int64 *) id;
	int64 found = ((const AimMark *) mark)->id;

	return (wanted > found) - (wanted < found);
}

/* Return the mark with this id among marks that are in order, or NULL if there is none. */
const AimMark *
aim_marks_find(AimBox marks, int64 id)
{
	int count = count_marks(marks);

	return count > 0 ? bsearch(&id, marks.data, count, sizeof(AimMark), compare_mark) : NULL;
}

/* Return a version's mark with this id, or NULL if it has none or there is no profile. */
const AimMark *
aim_marks_look_up(AimPool *pool, AimRef version, int64 id)
{
	AimRef run = aim_store_profile_exists(version)
					 ? aim_version_newest_run(pool, aim_object_at(pool, version))
					 : AIM_NO_REF;
	const AimMark *mark = NULL;

	for (; mark == NULL && run != AIM_NO_REF; run = aim_version_older_run(pool, run))
		mark = aim_marks_find(aim_box_at(pool, run), id);
	return mark;
}

/* Return the ids of a version's match marks, in no order, in a palloc'd array or NULL if none. */
int64 *
aim_marks_list_matches(AimPool *pool, const AimObject *version, int *count)
{
	int64 *ids = NULL;

	*count = 0;
	for (AimRef run = aim_version_newest_run(pool, version); run != AIM_NO_REF;
		 run = aim_version_older_run(pool, run))
	{
		AimBox box = aim_box_at(pool, run);
		const AimMark *marks = box.data;
		int nmatches = 0;

		while (nmatches < count_marks(box) && aim_mark_is_match(&marks[nmatches]))
			nmatches++;
		if (nmatches == 0)
			continue;
		ids = ids == NULL ? palloc(nmatches * sizeof(int64))
						  : repalloc(ids, (*count + nmatches) * sizeof(int64));
		for (int i = 0; i < nmatches; i++)
			ids[(*count)++] = marks[i].id;
	}
	return ids;
}

/*
 * Replace a version's marks by a run of "marks" on top of "older", which is one of the version's
 * runs or AIM_NO_REF.  Frees "marks".
 */
static void
store_marks(AimPool *pool, AimObject *version, AimMark *marks, int count, AimRef older)
{
	AimRef *place = &version->refs[AIM_REF_MARKS];

	if (aim_version_attempts_header(pool, version) != NULL)
	{
		aim_object_unshare(pool, place);
		place = &aim_object_at(pool, *place)->refs[0];
	}
	if (count == 0 && older == AIM_NO_REF)
		aim_object_replace(pool, place, AIM_NO_REF);
	else if (older == AIM_NO_REF)
		aim_object_replace(pool, place, aim_object_box(pool, marks, count * sizeof(AimMark)));
	else
	{
		AimRef ref = aim_object_clone(pool, AIM_NO_REF, 1, count * sizeof(AimMark));
		AimObject *run = aim_object_at(pool, ref);

		/* The new run takes over the version's hold first, so that an error leaks nothing. */
		memcpy(aim_object_payload(run), marks, count * sizeof(AimMark));
		run->refs[0] = *place;
		*place = ref;
		aim_object_hold(pool, older);
		aim_object_replace(pool, &run->refs[0], older);
	}
	pfree(marks);
}

/*
 * Set the marks with these ids, which must be in rising order, to the time "at".  The version must
 * be one that the caller may change.
 *
 * If "keep" is given, the other marks for which it returns false are dropped from the runs that get
 * merged.  With no ids, all runs are merged.
 */
void
aim_marks_set(AimPool *pool, AimObject *version, const int64 *ids, int count, TimestampTz at,
			  AimMarkFilter keep, const void *arg)
{
	AimBox merged = {palloc(count * sizeof(AimMark)), count * sizeof(AimMark)};
	AimRef older = aim_version_newest_run(pool, version);
	AimMark *marks = merged.data;
	int nkept = 0;

	for (int i = 0; i < count; i++)
		marks[i] = (AimMark){ids[i], at};

	for (; older != AIM_NO_REF; older = aim_version_older_run(pool, older))
	{
		AimBox run = aim_box_at(pool, older);

		if (count > 0 && count_marks(run) > Max(AIM_SHORT_RUN, 2 * count_marks(merged)))
			break;
		merged = aim_version_merge_marks(merged, run);
		pfree(marks);
		marks = merged.data;
	}

	for (int i = 0, next = 0; i < count_marks(merged); i++)
	{
		bool is_new = next < count && marks[i].id == ids[next];

		next += is_new;
		if (is_new || keep == NULL || keep(aim_mark_campaign(&marks[i]), arg))
			marks[nkept++] = marks[i];
	}
	store_marks(pool, version, marks, nkept, older);
}

/* Remove the marks with these ids, which must be in rising order, from a version. */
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
	store_marks(pool, version, kept, nkept, AIM_NO_REF);
}

/* Set each of a version's marks that is later than "time" to that time. */
void
aim_marks_move_back(AimPool *pool, AimObject *version, TimestampTz time)
{
	int count;
	const AimMark *old = aim_marks_read(pool, version, &count);
	AimMark *moved = palloc(count * sizeof(AimMark));

	for (int i = 0; i < count; i++)
		moved[i] = (AimMark){old[i].id, Min(old[i].at, time)};
	store_marks(pool, version, moved, count, AIM_NO_REF);
}
