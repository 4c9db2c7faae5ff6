/*
 * marks.h
 *		What campaigns remember of a profile.
 */
#ifndef AIM_MARKS_H
#define AIM_MARKS_H

#include "datatype/timestamp.h"

#include "aggregate/version.h"

typedef struct AimMark
{
	int64 id;		/* a campaign's, or aim_match_mark() of that */
	TimestampTz at; /* R when it last fired, or when it began to match */
} AimMark;

/* Says whether a campaign's marks are still worth keeping. */
typedef bool (*AimMarkFilter)(int64 campaign, const void *arg);

extern const AimMark *aim_marks_read(AimPool *pool, const AimObject *version, int *count);
extern const AimMark *aim_marks_find(AimBox marks, int64 id);
extern void aim_marks_set(AimPool *pool, AimObject *version, const int64 *ids, int count,
						  TimestampTz at, AimMarkFilter keep, const void *arg);
extern void aim_marks_clear(AimPool *pool, AimObject *version, const int64 *ids, int count);

/* The id of the mark that says that an on_change campaign matched at its last check. */
static inline int64
aim_match_mark(int64 campaign)
{
	return -campaign;
}

static inline bool
aim_mark_is_match(const AimMark *mark)
{
	return mark->id < 0;
}

static inline int64
aim_mark_campaign(const AimMark *mark)
{
	return aim_mark_is_match(mark) ? -mark->id : mark->id;
}

static inline AimBox
aim_marks_of(AimPool *pool, AimRef version)
{
	if (version == AIM_NO_REF)
		return (AimBox){0};
	return aim_box_at(pool, aim_object_at(pool, version)->refs[AIM_REF_MARKS]);
}

#endif /* AIM_MARKS_H */
