/*
 * multiset.h
 *		A collection that counts how often each value occurs.
 */
#ifndef AIM_AGGREGATE_MULTISET_H
#define AIM_AGGREGATE_MULTISET_H

#include "aggregate/collection.h"

/* How often the value with an id occurs. */
typedef struct AimCount
{
	int64 id;
	int64 count;
} AimCount;

/* The result of aim_multiset_count(). */
typedef struct AimCounts
{
	int64 nevents;	 /* between the two times */
	bool are_inside; /* are the counts those of these events, or those of all others? */
	int nvalues;
	AimCount *counts; /* in the order of their ids; may be NULL if there are none */
} AimCounts;

extern void aim_multiset_add(const AimCollection *collection, const AimMember *member);
extern bool aim_multiset_restore(const AimCollection *collection, const AimMember *member);
extern bool aim_multiset_remove(const AimCollection *collection, const AimMember *member);
extern void aim_multiset_evict(const AimCollection *collection, TimestampTz horizon);
extern void aim_multiset_list(const AimCollection *collection, AimMemberVisitor visit, void *arg);
extern AimCounts aim_multiset_count(const AimCollection *collection, TimestampTz from,
									TimestampTz through);
extern int64 aim_multiset_count_of(const AimCounts *counts, int64 id);

#endif
