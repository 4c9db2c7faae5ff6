/*
 * id_ranges.c
 *		Sets of firing ids, as lists of ranges.
 *
 * A session takes its ids in rising runs, so the ids of a big COPY need next to no memory.
 */
#include "postgres.h"

#include "campaign/firing/id_ranges.h"

/* Add an id that is higher than the others to a list of AimIdRange, which lives in "context". */
List *
aim_id_ranges_add(List *ranges, int64 id, MemoryContext context)
{
	if (ranges == NIL || ((AimIdRange *) llast(ranges))->last != id - 1)
	{
		MemoryContext caller = MemoryContextSwitchTo(context);

		ranges = lappend(ranges, palloc(sizeof(AimIdRange)));
		((AimIdRange *) llast(ranges))->first = id;
		MemoryContextSwitchTo(caller);
	}
	((AimIdRange *) llast(ranges))->last = id;
	return ranges;
}

/* Return true if a list of AimIdRange has this id. */
bool
aim_id_ranges_contain(const List *ranges, int64 id)
{
	for (int i = list_length(ranges) - 1; i >= 0; i--)
		if (id >= ((AimIdRange *) list_nth(ranges, i))->first &&
			id <= ((AimIdRange *) list_nth(ranges, i))->last)
			return true;
	return false;
}
