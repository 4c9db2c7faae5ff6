/*
 * marks.h
 *		What campaigns remember of a profile.
 */
#ifndef AIM_STORE_MARKS_H
#define AIM_STORE_MARKS_H

#include "aggregate/version.h"

/* Says whether a campaign's marks are still worth keeping. */
typedef bool (*AimMarkFilter)(int64 campaign, const void *arg);

extern const AimMark *aim_marks_read(AimPool *pool, const AimObject *version, int *count);
extern const AimMark *aim_marks_find(AimBox marks, int64 id);
extern const AimMark *aim_marks_look_up(AimPool *pool, AimRef version, int64 id);
extern int64 *aim_marks_list_matches(AimPool *pool, const AimObject *version, int *count);
extern void aim_marks_set(AimPool *pool, AimObject *version, const int64 *ids, int count,
						  TimestampTz at, AimMarkFilter keep, const void *arg);
extern void aim_marks_clear(AimPool *pool, AimObject *version, const int64 *ids, int count);
extern void aim_marks_move_back(AimPool *pool, AimObject *version, TimestampTz time);

/*
 * Return the id of the mark that says that an on_change campaign matched at its last check.  The
 * mark of a campaign's last firing has the campaign's own id.
 */
static inline int64
aim_match_mark(int64 campaign)
{
	return -campaign;
}

/* The marks of groups have ids from here on, which no campaign reaches. */
#define AIM_FIRST_GROUP_MARK (INT64CONST(1) << 61)

/* Return the id of the mark of a group's last firing, given a hash of the group's name. */
static inline int64
aim_group_mark(uint64 hash)
{
	return AIM_FIRST_GROUP_MARK + (int64) (hash >> 4);
}

/* Return true if a mark records an on_change campaign's match, and false if it records a firing. */
static inline bool
aim_mark_is_match(const AimMark *mark)
{
	return mark->id < 0;
}

/* Return the id of the campaign or group that a mark belongs to. */
static inline int64
aim_mark_campaign(const AimMark *mark)
{
	return aim_mark_is_match(mark) ? -mark->id : mark->id;
}

#endif
