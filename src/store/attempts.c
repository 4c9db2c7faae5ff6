/*
 * attempts.c
 *		What campaigns have begun for a profile, and have yet to finish.
 *
 * An *attempt* is a pattern's partial match, or a period that a campaign is to check at its end.
 * This file knows when each ends, but not what its data means.
 *
 * A *list* of attempts is a box that has them one after the other, in the order of their campaigns
 * and numbers.  A version's list is in one object, which comes before its runs of marks.  So
 * attempts last as marks do: they outlive the profile's events, and go when it is removed or
 * closed.  That object is never changed, only replaced.  A change is a list too, of the attempts to
 * set and to drop.
 */
#include "postgres.h"

#include "store/attempts.h"

/* Append an attempt to a list.  Its size and data are those of "data". */
void
aim_attempts_append(StringInfo list, const AimAttempt *attempt, AimBox data)
{
	Size size_bytes = MAXALIGN(offsetof(AimAttempt, data) + data.size_bytes);
	AimAttempt *added;

	enlargeStringInfo(list, (int) size_bytes);
	added = memset(list->data + list->len, 0, size_bytes);
	memcpy(added, attempt, offsetof(AimAttempt, data));
	added->size_bytes = data.size_bytes;
	if (data.size_bytes > 0)
		memcpy(added->data, data.data, data.size_bytes);
	list->len += (int) size_bytes;
}

/* Append to a list of changes that an attempt is to be dropped. */
void
aim_attempts_append_drop(StringInfo changes, const AimAttempt *attempt)
{
	aim_attempts_append(
		changes, &(AimAttempt){attempt->campaign, attempt->number, .state = AIM_ATTEMPT_DROPPED},
		(AimBox){0});
}

/* Append a copy of an attempt to a list, and lower the times in that list's header to its end. */
static void
keep(StringInfo list, AimAttemptsHeader *header, const AimAttempt *attempt)
{
	aim_attempts_append(list, attempt, aim_attempt_data(attempt));
	header->ends_at = Min(header->ends_at, attempt->ends_at);
	if (attempt->state == AIM_ATTEMPT_DUE)
		header->due_at = Min(header->due_at, attempt->ends_at);
}

/* Replace the attempts of a version by a list, which may be empty. */
static void
store_list(AimPool *pool, AimObject *version, const AimAttemptsHeader *header,
		   const StringInfoData *list)
{
	AimRef *place = &version->refs[AIM_REF_MARKS];
	AimRef marks = aim_version_newest_run(pool, version);

	if (list->len > 0)
	{
		AimRef ref =
			aim_object_clone(pool, AIM_NO_REF, AIM_ATTEMPTS_REFS, sizeof(*header) + list->len);
		AimObject *object = aim_object_at(pool, ref);
		AimAttemptsHeader *payload = aim_object_payload(object);

		*payload = *header;
		memcpy(payload + 1, list->data, list->len);

		/* The new object takes over the version's hold first, so that an error leaks nothing. */
		object->refs[0] = *place;
		*place = ref;
		place = &object->refs[0];
	}
	if (*place == marks)
		return;
	if (marks != AIM_NO_REF)
		aim_object_hold(pool, marks);
	aim_object_replace(pool, place, marks);
}

/*
 * Set and drop attempts as a list of changes says, in a version that the caller alone holds.  An
 * empty list drops them all.
 */
void
aim_attempts_change(AimPool *pool, AimObject *version, AimBox changes)
{
	AimBox old = changes.size_bytes > 0 ? aim_version_attempts(pool, version) : (AimBox){0};
	const AimAttempt *next = aim_attempts_first(old);
	AimAttemptsHeader header = {DT_NOEND, DT_NOEND};
	StringInfoData list;

	initStringInfo(&list);
	AIM_ATTEMPTS_FOREACH (change, changes)
	{
		for (; next != NULL && aim_attempt_compare(next, change) <= 0;
			 next = aim_attempts_next(old, next))
			if (aim_attempt_compare(next, change) < 0)
				keep(&list, &header, next);
		if (change->state != AIM_ATTEMPT_DROPPED)
			keep(&list, &header, change);
	}
	for (; next != NULL; next = aim_attempts_next(old, next))
		keep(&list, &header, next);
	store_list(pool, version, &header, &list);
	pfree(list.data);
}

/* Make each attempt of a version end "length_us" earlier, except those that never end. */
void
aim_attempts_move_back(AimPool *pool, AimObject *version, int64 length_us)
{
	AimBox old = aim_version_attempts(pool, version);
	StringInfoData moved;

	initStringInfo(&moved);
	AIM_ATTEMPTS_FOREACH (attempt, old)
	{
		AimAttempt head = *attempt;

		if (head.ends_at != DT_NOEND)
			head.ends_at = Max(aim_time_before(head.ends_at, length_us), MIN_TIMESTAMP);
		aim_attempts_append(&moved, &head, aim_attempt_data(attempt));
	}
	aim_attempts_change(pool, version, (AimBox){moved.data, moved.len});
}
