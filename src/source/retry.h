/*
 * retry.h
 *		Answering a repeated event whose row a unique index of its source keeps out.
 */
#ifndef AIM_SOURCE_RETRY_H
#define AIM_SOURCE_RETRY_H

#include "campaign/firing/caller.h"

extern bool aim_retry_is_wanted(Relation source, const List *matrices);
extern bool aim_retry_is_possible(Relation source);
extern int aim_retry_count_events(Oid type, Datum events);
extern int aim_retry_answer(AimCaller *caller, Oid source, const List *matrices, Oid type,
							Datum events);

#endif
