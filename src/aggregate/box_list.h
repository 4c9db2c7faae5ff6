/*
 * box_list.h
 *		Several boxes in one: each is its size as an int64, and then its bytes, padded for
 *		alignment.
 */
#ifndef AIM_AGGREGATE_BOX_LIST_H
#define AIM_AGGREGATE_BOX_LIST_H

#include "lib/stringinfo.h"

#include "aggregate/version.h"

/* Append a copy of a box, which may be empty, to a list. */
static inline void
aim_box_list_append(StringInfo list, AimBox box)
{
	int64 size_bytes = (int64) box.size_bytes;

	appendBinaryStringInfoNT(list, (const char *) &size_bytes, sizeof(size_bytes));
	if (box.data != NULL)
		appendBinaryStringInfoNT(list, box.data, (int) size_bytes);
	appendStringInfoSpaces(list, (int) (MAXALIGN(size_bytes) - size_bytes));
}

/* Return the box at "*next" in a list, without copying it, and move on to the next. */
static inline AimBox
aim_box_list_take(const char **next)
{
	Size size_bytes = (Size) * (const int64 *) *next;
	char *data = unconstify(char *, *next + sizeof(int64));

	*next = data + MAXALIGN(size_bytes);
	return (AimBox){size_bytes > 0 ? data : NULL, size_bytes};
}

/* Return true unless "next" has come to the end of a list, which may have no data. */
static inline bool
aim_box_list_has_more(AimBox list, const char *next)
{
	return list.data != NULL && next < (const char *) list.data + list.size_bytes;
}

/* Return a palloc'd array that points to the data of each box in a list, and set "*count". */
static inline const void **
aim_box_list_unpack(AimBox list, int *count)
{
	const void **items = palloc(list.size_bytes / sizeof(int64) * sizeof(void *));

	*count = 0;
	for (const char *next = list.data; aim_box_list_has_more(list, next);)
		items[(*count)++] = aim_box_list_take(&next).data;
	return items;
}

#endif
